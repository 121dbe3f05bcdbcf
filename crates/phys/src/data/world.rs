//! The forms of what is given to a world as a whole.

use super::body::LinkCollider;
use super::fields::{exclusive, required};
use super::form::form;
use crate::body::Filter;
use crate::id::BodyId;
use crate::math::Vec2;
use crate::world::{ChainDef, DebugView, Explosion, World, WorldDef};

form! {
    WorldForm for WorldDef;
    new {}
    start = |_| Ok(WorldDef::default());
    settings {
        gravity: Vec2 = WorldDef::get_gravity => WorldDef::gravity;
        units_per_metre: f32 = WorldDef::get_units_per_metre => WorldDef::units_per_metre;
        tick_rate: u32 = WorldDef::get_tick_rate => WorldDef::tick_rate;
        substeps: u32 = WorldDef::get_substeps => WorldDef::substeps;
        sleep: bool = WorldDef::get_sleep => WorldDef::sleep;
        sleep_speed: f32 = WorldDef::get_sleep_speed => WorldDef::sleep_speed;
        impact_speed: f32 = WorldDef::get_impact_speed => WorldDef::impact_speed;
        max_speed: f32 = WorldDef::get_max_speed => WorldDef::max_speed;
        max_backlog: u32 = WorldDef::get_max_backlog => WorldDef::max_backlog;
        time_scale: f32 = WorldDef::get_time_scale => WorldDef::time_scale;
        max_lanes: u32 = WorldDef::get_max_lanes => WorldDef::max_lanes;
    }
    check = |&def| World::new(def).map(drop);
}

form! {
    ChainForm for ChainDef;
    new {
        path: Vec<Vec2> = |def| def.get_path().to_vec();
        thickness: f32 = ChainDef::get_thickness;
    }
    start = |form| {
        exclusive(["link_count", "link_length"], &form.link_count, &form.link_length)?;
        Ok(ChainDef::new(required("path", form.path.as_deref())?, required("thickness", form.thickness)?))
    };
    settings {
        link_count: usize = ChainDef::get_link_count => ChainDef::link_count;
        link_length: f32 = ChainDef::get_link_length => ChainDef::link_length;
        mass: f32 = ChainDef::get_mass => ChainDef::mass;
        damping: f32 = ChainDef::get_damping => ChainDef::damping;
        collider: LinkCollider = |def| LinkCollider(def.get_collider().clone()) => |def, link| def.collider(|_| link.0);
        attach_start: BodyId = ChainDef::get_attach_start => ChainDef::attach_start;
        attach_end: BodyId = ChainDef::get_attach_end => ChainDef::attach_end;
        break_force: f32 = ChainDef::get_break_force => ChainDef::break_force;
    }
    check = |def| def.checked_count().map(drop);
}

form! {
    ExplosionForm for Explosion;
    new {
        center: Vec2 = Explosion::get_center;
        radius: f32 = Explosion::get_radius;
        impulse_per_length: f32 = Explosion::get_impulse_per_length;
    }
    start = |form| {
        let radius = required("radius", form.radius)?;
        let impulse = required("impulse_per_length", form.impulse_per_length)?;
        Ok(Explosion::new(form.center.unwrap_or_default(), radius, impulse))
    };
    settings {
        full_radius: f32 = Explosion::get_full_radius => Explosion::full_radius;
        filter: Filter = Explosion::get_filter => Explosion::filter;
        shielded: bool = Explosion::get_shielded => Explosion::shielded;
    }
    check = Explosion::check;
}

form! {
    DebugViewForm for DebugView;
    new {}
    start = |_| Ok(DebugView::default());
    settings {
        area: [Vec2; 2] = DebugView::get_area => |view, [corner, opposite]| view.area(corner, opposite);
        colliders: bool = DebugView::get_colliders => DebugView::colliders;
        joints: bool = DebugView::get_joints => DebugView::joints;
        contacts: bool = DebugView::get_contacts => DebugView::contacts;
        islands: bool = DebugView::get_islands => DebugView::islands;
        bounds: bool = DebugView::get_bounds => DebugView::bounds;
        centers: bool = DebugView::get_centers => DebugView::centers;
    }
    check = |_| Ok(());
}
