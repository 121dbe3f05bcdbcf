//! The world as gizmos.

use bevy::prelude::*;
use phys::{DebugDraw, DebugView, Ink};

use crate::math::ToBevy;
use crate::world::PhysicsWorld;

/// Draws colliders, joints and regions as the last tick left them, without interpolation.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsDebugPlugin;

/// The gizmo group of [`PhysicsDebugPlugin`]. Use Bevy's `GizmoConfigStore` to hide it or change its lines.
#[derive(GizmoConfigGroup, Reflect, Clone, Copy, Debug, Default)]
pub struct PhysicsGizmos;

/// What [`PhysicsDebugPlugin`] draws, such as `DebugView::default().contacts(true)`.
#[derive(Resource, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub struct PhysicsDebugView(pub DebugView);

impl Plugin for PhysicsDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<PhysicsGizmos>().init_resource::<PhysicsDebugView>().add_systems(Update, draw);
    }
}

struct Pen<'w, 's>(Gizmos<'w, 's, PhysicsGizmos>);

impl DebugDraw for Pen<'_, '_> {
    fn line(&mut self, from: phys::Vec2, to: phys::Vec2, ink: Ink) {
        let [red, green, blue] = ink.rgb();
        self.0.line_2d(from.to_bevy(), to.to_bevy(), Color::srgb_u8(red, green, blue));
    }
}

fn draw(physics: Res<PhysicsWorld>, view: Res<PhysicsDebugView>, gizmos: Gizmos<PhysicsGizmos>) {
    if gizmos.config.enabled {
        physics.engine.debug_draw(view.0, &mut Pen(gizmos));
    }
}
