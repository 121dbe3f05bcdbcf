//! Water, wind and gravity in a part of the world.

use bevy::prelude::*;
use phys::Falloff;

use super::collider::Collider;
use super::node::PhysicsNode;

/// A convex shape or half-space that acts on the dynamic bodies in it. The entity's `Transform` places and scales the
/// shape, so a region that is the child of a body moves with it. Any field may be changed at any time.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, PhysicsNode)]
#[non_exhaustive]
pub struct Region {
    /// Where it acts.
    pub shape: Collider,
    /// What it does.
    pub effect: RegionEffect,
    /// The [layers](crate::CollisionLayers) that it acts on. By default, all.
    pub mask: u32,
}

/// What a [`Region`] does. Vectors turn with its entity, and are not scaled. [`phys::RegionDef`] has the formulas.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RegionEffect {
    /// Buoys bodies up, and drags them.
    Water {
        /// Mass per square world unit.
        density: f32,
        /// Its current.
        velocity: Vec2,
        /// The coefficient of the drag that grows with the square of speed.
        drag: f32,
        /// Viscous drag, per second.
        damping: f32,
    },
    /// Pushes bodies by the width that they show to it.
    Wind {
        /// Mass per square world unit.
        density: f32,
        /// The air's velocity.
        velocity: Vec2,
        /// The drag coefficient.
        drag: f32,
    },
    /// One acceleration throughout.
    Gravity {
        /// That acceleration.
        acceleration: Vec2,
        /// Whether it shuts out the world's own gravity.
        replaces_gravity: bool,
    },
    /// Pulls towards the entity's origin, as a planet does.
    PointGravity {
        /// The acceleration at the radius.
        strength: f32,
        /// The planet's radius.
        radius: f32,
        /// How it weakens farther out.
        falloff: Falloff,
        /// Whether it shuts out the world's own gravity.
        replaces_gravity: bool,
    },
}

impl Region {
    /// A region with any effect.
    pub fn new(shape: Collider, effect: RegionEffect) -> Self {
        Self { shape, effect, mask: u32::MAX }
    }

    /// Still water, with a drag and a damping of 1. A collider of half its density floats half under.
    pub fn water(shape: Collider, density: f32) -> Self {
        Self::new(shape, RegionEffect::Water { density, velocity: Vec2::ZERO, drag: 1.0, damping: 1.0 })
    }

    /// Moving air, with a drag of 1.
    pub fn wind(shape: Collider, velocity: Vec2, density: f32) -> Self {
        Self::new(shape, RegionEffect::Wind { density, velocity, drag: 1.0 })
    }

    /// An acceleration that adds to the world's gravity.
    pub fn gravity(shape: Collider, acceleration: Vec2) -> Self {
        Self::new(shape, RegionEffect::Gravity { acceleration, replaces_gravity: false })
    }

    /// A planet's pull, which is `strength` at its `radius` and falls off as 1 / r². It adds to the world's gravity.
    pub fn point_gravity(shape: Collider, strength: f32, radius: f32) -> Self {
        let falloff = Falloff::InverseSquare;
        Self::new(shape, RegionEffect::PointGravity { strength, radius, falloff, replaces_gravity: false })
    }

    /// Replaces the [`mask`](Self::mask).
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }
}
