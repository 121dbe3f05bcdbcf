//! How a caller describes a region.

use crate::error::Error;
use crate::limits::{self, MAX_DENSITY, MIN_DENSITY};
use crate::math::Vec2;
use crate::shape::Shape;
use crate::store::{digest_as_word, digest_fields};

/// What a region holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RegionKind {
    /// A fluid that buoys bodies up, and drags them.
    Water,
    /// A fluid that only drags them.
    Wind,
    /// One acceleration throughout.
    Gravity,
    /// An acceleration towards a point.
    PointGravity,
}

/// How point gravity weakens with the distance r, outside its radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Falloff {
    /// As 1 / r², so that orbits are ellipses.
    #[default]
    InverseSquare,
    /// As 1 / r, so that every circular orbit has the same speed.
    Inverse,
    /// Not at all.
    Constant,
}

digest_as_word!(RegionKind, Falloff);

/// A region to add with [`World::add_region`](crate::World::add_region): a convex shape or half-plane that acts on the
/// dynamic bodies in it. Its shape, and every point and vector here, are in its own frame, which is the world's until
/// you give it a [`position`](Self::position) or [`angle`](Self::angle).
///
/// A setting that its kind has no use for is an error when it is added.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct RegionDef {
    pub(crate) kind: RegionKind,
    pub(crate) shape: Shape,
    pub(crate) position: Vec2,
    pub(crate) angle: f32,
    pub(crate) fluid: Fluid,
    pub(crate) field: Field,
    pub(crate) mask: u32,
    pub(crate) user_data: u64,
}

digest_fields!(RegionDef { kind, shape, position, angle, fluid, field, mask, user_data });

/// The settings of water and wind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fluid {
    pub density: f32,
    pub velocity: Vec2,
    pub drag: f32,
    pub damping: f32,
}

digest_fields!(Fluid { density, velocity, drag, damping });

/// The settings of gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Field {
    /// Of uniform gravity.
    pub acceleration: Vec2,
    /// These four are of point gravity.
    pub center: Vec2,
    pub strength: f32,
    pub radius: f32,
    pub falloff: Falloff,
    pub replaces_gravity: bool,
}

digest_fields!(Field { acceleration, center, strength, radius, falloff, replaces_gravity });

impl RegionDef {
    pub(crate) fn new(kind: RegionKind, shape: Shape) -> Self {
        let (fluid, field) = Default::default();
        Self { kind, shape, position: Vec2::ZERO, angle: 0.0, fluid, field, mask: u32::MAX, user_data: 0 }
    }

    /// Still water, or any fluid in which things float. Each collider is buoyed up by the weight of the area that it
    /// displaces, so one of half this `density` floats half under. Its [`drag`](Self::drag) and
    /// [`damping`](Self::damping) are 1.
    pub fn water(shape: Shape, density: f32) -> Self {
        let fluid = Fluid { density, velocity: Vec2::ZERO, drag: 1.0, damping: 1.0 };
        Self { fluid, ..Self::new(RegionKind::Water, shape) }
    }

    /// Air that moves at `velocity`, and pushes a body by the width that the body shows to it. Its
    /// [`drag`](Self::drag) is 1, and it has no [`damping`](Self::damping). Still air gives a terminal speed.
    pub fn wind(shape: Shape, velocity: Vec2, density: f32) -> Self {
        Self {
            fluid: Fluid { density, velocity, drag: 1.0, damping: 0.0 },
            ..Self::new(RegionKind::Wind, shape)
        }
    }

    /// Adds an `acceleration` to the gravity of each body whose centre of mass is inside.
    pub fn gravity(shape: Shape, acceleration: Vec2) -> Self {
        Self { field: Field { acceleration, ..Field::default() }, ..Self::new(RegionKind::Gravity, shape) }
    }

    /// Pulls each body whose centre of mass is inside towards `center`, as a planet of this `radius` does. At the
    /// radius the acceleration is `strength`, which is negative to repel. Farther out it [falls off](Self::falloff), and
    /// farther in it fades evenly to nothing.
    pub fn point_gravity(shape: Shape, center: Vec2, strength: f32, radius: f32) -> Self {
        let field = Field { center, strength, radius, ..Field::default() };
        Self { field, ..Self::new(RegionKind::PointGravity, shape) }
    }

    /// Replaces the shape, and keeps the other settings.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The position of its origin in the world.
    pub fn position(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Its angle in radians. Its velocity or acceleration turns with it.
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// A fluid's mass per unit of area.
    pub fn density(mut self, density: f32) -> Self {
        self.fluid.density = density;
        self
    }

    /// The velocity of a wind, or of a current in water.
    pub fn velocity(mut self, velocity: Vec2) -> Self {
        self.fluid.velocity = velocity;
        self
    }

    /// A fluid's drag coefficient. The force is ½ × density × drag × width × speed², where the speed is relative to the
    /// fluid, and the width is that of the body's part in the region, across that motion.
    pub fn drag(mut self, coefficient: f32) -> Self {
        self.fluid.drag = coefficient;
        self
    }

    /// A fluid's viscous drag, per second. The force is damping × displaced mass × speed, and spin is resisted in the same
    /// way. It is what brings a floating body to rest.
    pub fn damping(mut self, damping: f32) -> Self {
        self.fluid.damping = damping;
        self
    }

    /// The acceleration of uniform gravity.
    pub fn acceleration(mut self, acceleration: Vec2) -> Self {
        self.field.acceleration = acceleration;
        self
    }

    /// The acceleration of point gravity at its radius.
    pub fn strength(mut self, strength: f32) -> Self {
        self.field.strength = strength;
        self
    }

    /// How point gravity weakens outside its radius.
    pub fn falloff(mut self, falloff: Falloff) -> Self {
        self.field.falloff = falloff;
        self
    }

    /// Whether a region of gravity shuts out the world's own. That of other regions is still added.
    pub fn replaces_gravity(mut self, replaces: bool) -> Self {
        self.field.replaces_gravity = replaces;
        self
    }

    /// The [layers](crate::Filter::layers) that it acts on; by default, all. A fluid acts on each solid collider that is on
    /// one of them. Gravity acts on a whole body if any of its colliders is. A body with none is on the first layer.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Any number of your own. It never affects the simulation.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn is_fluid(&self) -> bool {
        matches!(self.kind, RegionKind::Water | RegionKind::Wind)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        limits::point("position", self.position)?;
        limits::scalar("angle", self.angle)?;
        if self.shape.radius() == 0.0 && self.shape.vertices().len() == 2 {
            return Err(Error::NoArea);
        }
        let Self { fluid, field, .. } = *self;
        if self.is_fluid() {
            limits::within("density", fluid.density, MIN_DENSITY, MAX_DENSITY)?;
            limits::point("a fluid's velocity", fluid.velocity)?;
            limits::coefficient("drag", fluid.drag)?;
            limits::coefficient("damping", fluid.damping)?;
            return Error::unless(field == Field::default(), "a setting of gravity on water or wind");
        }
        Error::unless(fluid == Fluid::default(), "a setting of water or wind on a region of gravity")?;
        if self.kind == RegionKind::Gravity {
            limits::point("acceleration", field.acceleration)?;
            let of_point = Field { acceleration: Vec2::ZERO, replaces_gravity: false, ..field };
            return Error::unless(of_point == Field::default(), "a strength or falloff on uniform gravity");
        }
        limits::point("centre", field.center)?;
        limits::within("strength", field.strength, -limits::MAX_LENGTH, limits::MAX_LENGTH)?;
        limits::size("radius", field.radius)?;
        Error::unless(field.acceleration == Vec2::ZERO, "a uniform acceleration on point gravity")
    }
}

/// What was set. A setting that its kind has no use for reads as zero.
impl RegionDef {
    /// What it holds.
    pub fn get_kind(&self) -> RegionKind {
        self.kind
    }

    /// Its shape, in its own frame.
    pub fn get_shape(&self) -> &Shape {
        &self.shape
    }

    /// The position of its origin.
    pub fn get_position(&self) -> Vec2 {
        self.position
    }

    /// Its angle in radians.
    pub fn get_angle(&self) -> f32 {
        self.angle
    }

    /// A fluid's density.
    pub fn get_density(&self) -> f32 {
        self.fluid.density
    }

    /// A fluid's velocity.
    pub fn get_velocity(&self) -> Vec2 {
        self.fluid.velocity
    }

    /// A fluid's drag coefficient.
    pub fn get_drag(&self) -> f32 {
        self.fluid.drag
    }

    /// A fluid's viscous drag.
    pub fn get_damping(&self) -> f32 {
        self.fluid.damping
    }

    /// The acceleration of uniform gravity.
    pub fn get_acceleration(&self) -> Vec2 {
        self.field.acceleration
    }

    /// The centre of point gravity.
    pub fn get_center(&self) -> Vec2 {
        self.field.center
    }

    /// The acceleration of point gravity at its radius.
    pub fn get_strength(&self) -> f32 {
        self.field.strength
    }

    /// The radius of point gravity.
    pub fn get_radius(&self) -> f32 {
        self.field.radius
    }

    /// How point gravity weakens.
    pub fn get_falloff(&self) -> Falloff {
        self.field.falloff
    }

    /// Whether it shuts out the world's gravity.
    pub fn get_replaces_gravity(&self) -> bool {
        self.field.replaces_gravity
    }

    /// The layers that it acts on.
    pub fn get_mask(&self) -> u32 {
        self.mask
    }

    /// Your own number.
    pub fn get_user_data(&self) -> u64 {
        self.user_data
    }
}
