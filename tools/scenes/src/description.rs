//! What a scene is made of, in terms that any engine has.

use phys::{BodyKind, Vec2};

/// A shape in its body's frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// Its radius.
    Circle(f32),
    /// Its full width and height.
    Rect(f32, f32),
    /// Its two ends, and its radius.
    Capsule(Vec2, Vec2, f32),
    /// Its corners; convex.
    Polygon(Vec<Vec2>),
}

/// A collider. The fields mean what they do in [`phys::ColliderDef`].
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Part {
    pub geometry: Geometry,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub rolling_resistance: f32,
}

/// A body. The fields mean what they do in [`phys::BodyDef`].
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Body {
    pub kind: BodyKind,
    pub position: Vec2,
    pub angle: f32,
    pub velocity: Vec2,
    pub spin: f32,
    pub angular_damping: f32,
    /// Asks a peer for continuous collision against moving bodies. `phys` needs no such flag.
    pub bullet: bool,
    pub part: Part,
    /// Further colliders, of the same material.
    pub more: Vec<Geometry>,
}

macro_rules! setters {
    ($($name:ident: $type:ty => $($field:ident).+),* $(,)?) => {$(
        #[doc = concat!("Sets `", stringify!($name), "`.")]
        #[must_use]
        pub fn $name(mut self, $name: $type) -> Self {
            self.$($field).+ = $name;
            self
        }
    )*};
}

impl Body {
    /// A dynamic body at rest, of density 1 and friction 0.6.
    pub fn new(geometry: Geometry, x: f32, y: f32) -> Self {
        Self {
            kind: BodyKind::Dynamic,
            position: Vec2::new(x, y),
            angle: 0.0,
            velocity: Vec2::ZERO,
            spin: 0.0,
            angular_damping: 0.0,
            bullet: false,
            part: Part { geometry, density: 1.0, friction: 0.6, restitution: 0.0, rolling_resistance: 0.0 },
            more: Vec::new(),
        }
    }

    /// A dynamic rectangle.
    pub fn rect(width: f32, height: f32, x: f32, y: f32) -> Self {
        Self::new(Geometry::Rect(width, height), x, y)
    }

    /// A dynamic circle.
    pub fn ball(radius: f32, x: f32, y: f32) -> Self {
        Self::new(Geometry::Circle(radius), x, y)
    }

    /// A fixed floor whose top is y = 0.
    pub fn ground() -> Self {
        Self::rect(400.0, 2.0, 0.0, -1.0).fixed()
    }

    /// Makes it fixed.
    #[must_use]
    pub fn fixed(self) -> Self {
        Self { kind: BodyKind::Fixed, ..self }
    }

    /// Makes it kinematic.
    #[must_use]
    pub fn kinematic(self) -> Self {
        Self { kind: BodyKind::Kinematic, ..self }
    }

    /// Each of its colliders' shapes.
    pub fn geometries(&self) -> impl Iterator<Item = &Geometry> {
        [&self.part.geometry].into_iter().chain(&self.more)
    }

    /// Sets the velocity.
    #[must_use]
    pub fn moving(self, x: f32, y: f32) -> Self {
        Self { velocity: Vec2::new(x, y), ..self }
    }

    /// Sets the density that gives it this mass.
    #[must_use]
    pub fn mass(self, mass: f32) -> Self {
        let area = self.part.geometry.shape().mass_properties(1.0).mass;
        self.density(mass / area)
    }

    setters! {
        angle: f32 => angle,
        spin: f32 => spin,
        angular_damping: f32 => angular_damping,
        bullet: bool => bullet,
        density: f32 => part.density,
        friction: f32 => part.friction,
        restitution: f32 => part.restitution,
        rolling_resistance: f32 => part.rolling_resistance,
    }
}

/// A revolute joint. Its bodies do not collide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hinge {
    /// Indices among the scene's bodies.
    pub bodies: [usize; 2],
    /// In the world.
    pub anchor: Vec2,
}

/// Bodies, and the world that they start in.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Metres a second squared.
    pub gravity: Vec2,
    /// Whether bodies may sleep.
    pub sleep: bool,
    /// In the order in which they are added.
    pub bodies: Vec<Body>,
    /// Added after the bodies.
    pub hinges: Vec<Hinge>,
}

impl Scene {
    /// With gravity 10 and sleep on.
    pub fn new(bodies: impl IntoIterator<Item = Body>) -> Self {
        Self {
            gravity: Vec2::new(0.0, -10.0),
            sleep: true,
            bodies: bodies.into_iter().collect(),
            hinges: Vec::new(),
        }
    }

    /// With [`Body::ground`] first.
    pub fn on_ground(bodies: impl IntoIterator<Item = Body>) -> Self {
        Self::new([Body::ground()].into_iter().chain(bodies))
    }

    /// With no gravity.
    pub fn weightless(bodies: impl IntoIterator<Item = Body>) -> Self {
        Self { gravity: Vec2::ZERO, ..Self::new(bodies) }
    }

    setters! { sleep: bool => sleep, hinges: Vec<Hinge> => hinges }
}
