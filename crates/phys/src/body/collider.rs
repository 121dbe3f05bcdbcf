//! A shape on a body, with what its surface is like and what it may hit.

use crate::error::Error;
use crate::id::NONE;
use crate::limits::{self, MAX_DENSITY, MIN_DENSITY};
use crate::shape::{MassProperties, Shape};
use crate::store::digest_fields;

/// Which colliders may touch. Two in the same non-zero group always do if it is positive, and never if it
/// is negative. Otherwise each must be on a layer in the other's mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Filter {
    layers: u32,
    mask: u32,
    group: i32,
}

digest_fields!(Filter { layers, mask, group });

impl Default for Filter {
    /// On the first layer, touching every layer, in no group.
    fn default() -> Self {
        Self { layers: 1, mask: u32::MAX, group: 0 }
    }
}

impl Filter {
    /// The layers that this collider is on, one bit each.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The layers that this collider touches.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// A group, which outranks layers and masks between its members.
    pub fn group(self, group: i32) -> Self {
        Self { group, ..self }
    }

    /// Whether colliders with these two filters touch.
    #[inline]
    pub fn allows(self, other: Self) -> bool {
        if self.group != 0 && self.group == other.group {
            return self.group > 0;
        }
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Material {
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub rolling_resistance: f32,
}

digest_fields!(Material { density, friction, restitution, rolling_resistance });

/// A collider to add with [`World::add_collider`](crate::World::add_collider).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct ColliderDef {
    shape: Shape,
    material: Material,
    filter: Filter,
    user_data: u64,
}

impl ColliderDef {
    /// Density 1, friction 0.6, no restitution and no rolling resistance.
    pub fn new(shape: Shape) -> Self {
        let material = Material { density: 1.0, friction: 0.6, restitution: 0.0, rolling_resistance: 0.0 };
        Self { shape, material, filter: Filter::default(), user_data: 0 }
    }

    /// Mass per unit of area.
    pub fn density(mut self, density: f32) -> Self {
        self.material.density = density;
        self
    }

    /// The Coulomb coefficient. A pair uses the geometric mean of its two.
    pub fn friction(mut self, friction: f32) -> Self {
        self.material.friction = friction;
        self
    }

    /// The share of the approach speed that a bounce gives back, from 0 to 1. A pair uses the larger.
    pub fn restitution(mut self, restitution: f32) -> Self {
        self.material.restitution = restitution;
        self
    }

    /// Rolling is resisted by a torque of this x the radius x the load. A pair uses the larger coefficient
    /// and the larger radius, so it does nothing between sharp polygons.
    pub fn rolling_resistance(mut self, rolling_resistance: f32) -> Self {
        self.material.rolling_resistance = rolling_resistance;
        self
    }

    /// What it may touch.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// A number of the caller's. It never affects the simulation.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let Material { density, friction, restitution, rolling_resistance } = self.material;
        if density != 0.0 {
            limits::within("density", density, MIN_DENSITY, MAX_DENSITY)?;
        }
        limits::coefficient("friction", friction)?;
        limits::within("restitution", restitution, 0.0, 1.0)?;
        limits::coefficient("rolling resistance", rolling_resistance)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Collider {
    pub shape: Shape,
    pub material: Material,
    pub filter: Filter,
    pub user_data: u64,
    pub body: u32,
    /// A copy of the body's, to save the narrow phase a lookup.
    pub motion: u32,
    /// The body's next collider.
    pub next: u32,
    /// Its slot in the broadphase while it is enabled and can move.
    pub proxy: u32,
    pub mass: MassProperties,
    pub inner_radius: f32,
}

digest_fields!(Collider { shape, material, filter, user_data, body, motion, next, proxy } derived { mass, inner_radius });

impl Collider {
    pub fn new(def: ColliderDef, body: u32, motion: u32) -> Self {
        let ColliderDef { shape, material, filter, user_data } = def;
        let (mass, inner_radius) = (shape.mass_properties(material.density), shape.inner_radius());
        Self { shape, material, filter, user_data, body, motion, next: NONE, proxy: NONE, mass, inner_radius }
    }
}

impl Default for Collider {
    fn default() -> Self {
        let ColliderDef { shape, material, filter, user_data } = ColliderDef::new(Shape::placeholder());
        let mass = MassProperties::default();
        Self {
            shape,
            material,
            filter,
            user_data,
            body: NONE,
            motion: 0,
            next: NONE,
            proxy: NONE,
            mass,
            inner_radius: 0.0,
        }
    }
}
