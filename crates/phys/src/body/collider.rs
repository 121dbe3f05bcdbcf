//! A shape on a body, with its material and its collision filter.

use super::filter::Filter;
use super::mix::Mix;
use crate::error::Error;
use crate::limits::{self, MAX_DENSITY, MAX_LENGTH, MIN_DENSITY};
use crate::math::Vec2;
use crate::shape::{MassProperties, Shape};
use crate::simd::Real;
use crate::store::NONE;
use crate::store::digest_fields;
use crate::tiles::TileGrid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Material {
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub rolling_resistance: f32,
    pub surface_speed: f32,
    pub friction_mix: Mix,
    pub restitution_mix: Mix,
}

digest_fields!(Material {
    density,
    friction,
    restitution,
    rolling_resistance,
    surface_speed,
    friction_mix,
    restitution_mix
});

/// How a collider takes part in contacts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Role {
    /// The direction in which its solid side faces, or zero if all sides are solid.
    pub one_way: Vec2,
    pub is_sensor: bool,
    pub contact_events: bool,
    pub asks_hooks: bool,
}

digest_fields!(Role { one_way, is_sensor, contact_events, asks_hooks });

/// A collider to add with [`World::add_collider`](crate::World::add_collider).
#[derive(Clone, Debug)]
#[must_use]
pub struct ColliderDef {
    pub(crate) shape: Shape,
    pub(crate) grid: Option<TileGrid>,
    pub(crate) material: Material,
    pub(crate) role: Role,
    pub(crate) filter: Filter,
    pub(crate) user_data: u64,
}

impl ColliderDef {
    /// A collider of this shape, with density 1, friction 0.6, no restitution and no rolling resistance.
    pub fn new(shape: Shape) -> Self {
        let material = Material {
            density: 1.0,
            friction: 0.6,
            restitution: 0.0,
            rolling_resistance: 0.0,
            surface_speed: 0.0,
            friction_mix: Mix::Standard,
            restitution_mix: Mix::Standard,
        };
        Self { shape, grid: None, material, role: Role::default(), filter: Filter::default(), user_data: 0 }
    }

    /// A grid of tiles, for a fixed body. Its [shape](crate::ColliderRef::shape) is its outer rectangle.
    pub fn tiles(grid: TileGrid) -> Self {
        let size = grid.extent();
        let outline = Shape::rect(size.x, size.y).and_then(|rect| rect.placed(0.5 * size, 0.0));
        Self { grid: Some(grid), ..Self::new(outline.unwrap_or_else(|_| Shape::placeholder())) }
    }

    /// Replaces the shape, and keeps the other settings.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, grid: None, ..self }
    }

    /// Mass per unit of area.
    pub fn density(mut self, density: f32) -> Self {
        self.material.density = density;
        self
    }

    /// The coefficient of friction. By default a pair uses the geometric mean of its two.
    pub fn friction(mut self, friction: f32) -> Self {
        self.material.friction = friction;
        self
    }

    /// The share of the approach speed that a bounce gives back, from 0 to 1. By default a pair uses the larger.
    pub fn restitution(mut self, restitution: f32) -> Self {
        self.material.restitution = restitution;
        self
    }

    /// How its friction is mixed with that of what it touches.
    pub fn friction_mix(mut self, mix: Mix) -> Self {
        self.material.friction_mix = mix;
        self
    }

    /// How its restitution is mixed with that of what it touches.
    pub fn restitution_mix(mut self, mix: Mix) -> Self {
        self.material.restitution_mix = mix;
        self
    }

    /// Rolling is resisted by a torque of this × the radius × the normal force. A pair uses the larger coefficient
    /// and the larger radius, so it does nothing between sharp polygons.
    pub fn rolling_resistance(mut self, rolling_resistance: f32) -> Self {
        self.material.rolling_resistance = rolling_resistance;
        self
    }

    /// Makes it a conveyor. Its surface runs at this speed, clockwise when y is up: its top moves along +x.
    pub fn surface_speed(mut self, speed: f32) -> Self {
        self.material.surface_speed = speed;
        self
    }

    /// Makes it solid only to things that come from the side that `up` points to, in the body's frame.
    /// Whatever meets another side passes right through. Zero makes it solid all round again.
    pub fn one_way(mut self, up: Vec2) -> Self {
        self.role.one_way = up;
        self
    }

    /// A sensor stops nothing and has no mass. It reports what [enters and leaves](crate::Event::SensorEntered)
    /// it, at any speed, unless both are fixed.
    pub fn sensor(mut self, is_sensor: bool) -> Self {
        self.role.is_sensor = is_sensor;
        self
    }

    /// Reports when its contacts [begin and end](crate::Event::ContactBegan). Impacts are always reported.
    pub fn contact_events(mut self, contact_events: bool) -> Self {
        self.role.contact_events = contact_events;
        self
    }

    /// Passes each of its contacts to [`Hooks::allow_contact`](crate::Hooks::allow_contact) and
    /// [`Hooks::modify_surface`](crate::Hooks::modify_surface) in every tick.
    pub fn asks_hooks(mut self, asks_hooks: bool) -> Self {
        self.role.asks_hooks = asks_hooks;
        self
    }

    /// The filter that decides which colliders it collides with.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Any number of your own, such as an entity's id. It never affects the simulation.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// The definition with its direction made a unit vector, or what is wrong with it.
    pub(crate) fn checked(mut self, is_fixed: bool) -> Result<Self, Error> {
        let Material { density, friction, restitution, rolling_resistance, surface_speed, .. } =
            self.material;
        if density != 0.0 {
            limits::within("density", density, MIN_DENSITY, MAX_DENSITY)?;
        }
        limits::coefficient("friction", friction)?;
        limits::within("restitution", restitution, 0.0, 1.0)?;
        limits::coefficient("rolling resistance", rolling_resistance)?;
        limits::within("surface speed", surface_speed, -MAX_LENGTH, MAX_LENGTH)?;
        if self.role.one_way != Vec2::ZERO {
            self.role.one_way = limits::direction("one-way direction", self.role.one_way)?;
        }
        Error::unless(is_fixed || (self.grid.is_none() && self.shape.plane().is_none()), ONLY_FIXED)?;
        Ok(self)
    }
}

pub(crate) const ONLY_FIXED: &str = "a half-plane or tile grid on a body that moves";

/// Fields are in the order in which the narrow phase and the search for pairs need them.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Collider {
    pub shape: Shape,
    pub inner_radius: f32,
    pub body: u32,
    /// A copy of the body's, to save the narrow phase a lookup.
    pub motion: u32,
    /// The body's next collider.
    pub next: u32,
    /// Its slot in the broadphase while it is enabled and can move.
    pub proxy: u32,
    /// Its slot among the grids, if it is one.
    pub grid: u32,
    /// Whether a neighbour may cover part of it. It may be set needlessly.
    pub may_have_seams: bool,
    pub filter: Filter,
    pub role: Role,
    pub material: Material,
    pub mass: MassProperties,
    pub user_data: u64,
}

digest_fields!(Collider { shape, material, role, filter, user_data, body, motion, next, proxy, grid, may_have_seams } derived { mass, inner_radius });

impl Collider {
    /// Starts to bring what a manifold needs of it into the cache.
    #[inline(always)]
    pub fn prefetch<W: Real>(&self, cpu: W::Cpu) {
        W::prefetch(cpu, &self.shape);
        W::prefetch(cpu, self.shape.padded_corner(3));
        W::prefetch(cpu, &self.may_have_seams);
    }

    /// It is not yet linked to anything.
    pub fn new(def: &ColliderDef, body: u32, motion: u32) -> Self {
        let ColliderDef { ref shape, ref grid, material, role, filter, user_data } = *def;
        let mass = shape.mass_properties(if role.is_sensor { 0.0 } else { material.density });
        let inner_radius = match grid {
            Some(grid) => 0.5 * crate::math::min(grid.cell_size().x, grid.cell_size().y),
            None => shape.inner_radius(mass.center),
        };
        let (shape, may_have_seams) = (shape.clone(), grid.is_some());
        let (next, proxy, grid) = (NONE, NONE, NONE);
        Self {
            shape,
            material,
            role,
            filter,
            user_data,
            body,
            motion,
            next,
            proxy,
            grid,
            mass,
            inner_radius,
            may_have_seams,
        }
    }
}

impl Default for Collider {
    fn default() -> Self {
        Self::new(&ColliderDef::new(Shape::placeholder()), NONE, 0)
    }
}
