//! How a caller describes a joint.

use crate::error::Error;
use crate::id::BodyId;
use crate::limits::{self, MAX_LENGTH, MAX_MAGNITUDE};
use crate::math::Vec2;
use crate::store::{digest_as_word, digest_fields};

/// What a joint lets its bodies do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// Turn about a point.
    #[default]
    Revolute,
    /// Slide along a line.
    Prismatic,
    /// Keep two points apart, as a rod, spring or rope does.
    Distance,
    /// Nothing.
    Weld,
    /// Slide along a line, and turn.
    Wheel,
    /// Anything, against a limited force.
    Motor,
    /// Follow a target on a spring.
    Drag,
}

digest_as_word!(JointKind);

/// A joint to add with [`World::add_joint`](crate::World::add_joint). Points and axes are given in the world, for
/// the bodies as they are when it is added; angles and slides count from there.
///
/// | Kind | [`limits`](Self::limits) | [`spring`](Self::spring) | [`motor`](Self::motor) |
/// |---|---|---|---|
/// | revolute | angle | angle | spin |
/// | prismatic | slide | slide | slide |
/// | distance | length | length | length |
/// | wheel | slide | slide | spin |
/// | weld | | angle | |
/// | motor | | position and angle | spin |
/// | drag | | position | |
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct JointDef {
    pub(crate) kind: JointKind,
    /// A drag joint has no first body.
    pub(crate) bodies: [Option<BodyId>; 2],
    pub(crate) anchors: [Vec2; 2],
    pub(crate) axis: Vec2,
    /// Whether each anchor, and the axis, is in its body's frame yet.
    pub(crate) is_local: [bool; 3],
    pub(crate) reference_angle: Option<f32>,
    pub(crate) target: Option<f32>,
    pub(crate) limits: Option<[f32; 2]>,
    /// Hertz and damping ratio.
    pub(crate) spring: Option<[f32; 2]>,
    pub(crate) linear_spring: Option<[f32; 2]>,
    /// Speed, and the most force or torque.
    pub(crate) motor: Option<[f32; 2]>,
    pub(crate) velocity: Vec2,
    pub(crate) max_force: f32,
    /// Force and torque.
    pub(crate) ratings: [Option<f32>; 2],
    pub(crate) collides: bool,
    pub(crate) user_data: u64,
}

digest_fields!(JointDef {
    kind,
    bodies,
    anchors,
    axis,
    is_local,
    reference_angle,
    target,
    limits,
    spring,
    linear_spring,
    motor,
    velocity,
    max_force,
    ratings,
    collides,
    user_data
});

impl JointDef {
    fn new(kind: JointKind, a: BodyId, b: BodyId, anchors: [Vec2; 2]) -> Self {
        Self { kind, bodies: [Some(a), Some(b)], anchors, axis: Vec2::X, ..Self::default() }
    }

    /// A hinge.
    pub fn revolute(a: BodyId, b: BodyId, anchor: Vec2) -> Self {
        Self::new(JointKind::Revolute, a, b, [anchor; 2])
    }

    /// `b` slides along an axis that is fixed in `a`.
    pub fn prismatic(a: BodyId, b: BodyId, anchor: Vec2, axis: Vec2) -> Self {
        Self { axis, ..Self::new(JointKind::Prismatic, a, b, [anchor; 2]) }
    }

    /// A rod between a point of each body. A spring, limits or a motor frees its length.
    pub fn distance(a: BodyId, b: BodyId, on_a: Vec2, on_b: Vec2) -> Self {
        Self::new(JointKind::Distance, a, b, [on_a, on_b])
    }

    /// A distance joint that only stops its ends from parting by more than `length`. Its bodies collide.
    pub fn rope(a: BodyId, b: BodyId, on_a: Vec2, on_b: Vec2, length: f32) -> Self {
        Self::distance(a, b, on_a, on_b).limits(0.0, length).collide_connected(true)
    }

    /// Holds two bodies together.
    pub fn weld(a: BodyId, b: BodyId, anchor: Vec2) -> Self {
        Self::new(JointKind::Weld, a, b, [anchor; 2])
    }

    /// `wheel` spins on an axle that slides along an axis of `chassis`, on a spring of 4 Hz and damping 0.7.
    pub fn wheel(chassis: BodyId, wheel: BodyId, axle: Vec2, axis: Vec2) -> Self {
        Self { axis, ..Self::new(JointKind::Wheel, chassis, wheel, [axle; 2]) }.spring(4.0, 0.7)
    }

    /// A motor joint. With at most this force and torque it drives the point `anchor` of `b` at a
    /// [`velocity`](Self::velocity) relative to `a`. That is zero at first, which gives the friction of a
    /// top-down game. With a spring it drives `b` to a [`target_point`](Self::target_point) and
    /// [`target`](Self::target) angle. Its bodies collide.
    pub fn motorized(a: BodyId, b: BodyId, anchor: Vec2, max_force: f32, max_torque: f32) -> Self {
        Self::new(JointKind::Motor, a, b, [anchor; 2])
            .max_force(max_force)
            .motor(0.0, max_torque)
            .collide_connected(true)
    }

    /// Pulls a point of a body to a [`target_point`](Self::target_point), as a mouse does, on a spring of 5 Hz
    /// and damping 0.7.
    pub fn drag(body: BodyId, grip: Vec2, max_force: f32) -> Self {
        let def = Self { bodies: [None, Some(body)], ..Self::new(JointKind::Drag, body, body, [grip; 2]) };
        def.max_force(max_force).spring(5.0, 0.7)
    }

    /// The anchors in each body's own frame, in place of those given in the world.
    pub fn local_anchors(self, on_a: Vec2, on_b: Vec2) -> Self {
        Self { anchors: [on_a, on_b], is_local: [true, true, self.is_local[2]], ..self }
    }

    /// The axis in the first body's frame.
    pub fn local_axis(self, axis: Vec2) -> Self {
        Self { axis, is_local: [self.is_local[0], self.is_local[1], true], ..self }
    }

    /// The second body's angle less the first's at which the joint's angle is zero.
    pub fn reference_angle(self, angle: f32) -> Self {
        Self { reference_angle: Some(angle), ..self }
    }

    /// The least and greatest angle, slide or length. Angles may span several turns.
    pub fn limits(self, lower: f32, upper: f32) -> Self {
        Self { limits: Some([lower, upper]), ..self }
    }

    /// Takes the limits away.
    pub fn without_limits(self) -> Self {
        Self { limits: None, ..self }
    }

    /// A spring towards the [`target`](Self::target) that swings `hertz` times a second, whatever the two bodies
    /// weigh. A damping ratio of 0 swings on, and 1 just fails to overshoot.
    pub fn spring(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { spring: Some([hertz, damping_ratio]), ..self }
    }

    /// Lets a weld's anchors part on a spring.
    pub fn linear_spring(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { linear_spring: Some([hertz, damping_ratio]), ..self }
    }

    /// Takes the springs away.
    pub fn without_spring(self) -> Self {
        Self { spring: None, linear_spring: None, ..self }
    }

    /// The angle, slide or length at which the spring rests, or a rod's length. By default, the present one.
    pub fn target(self, target: f32) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Moves the first anchor to a point in the world: where a drag or motor joint pulls to.
    pub fn target_point(mut self, point: Vec2) -> Self {
        (self.anchors[0], self.is_local[0]) = (point, false);
        self
    }

    /// Drives the second body at `speed` relative to the first, with at most this force or torque.
    /// At a speed of zero it is a brake.
    pub fn motor(self, speed: f32, max_effort: f32) -> Self {
        Self { motor: Some([speed, max_effort]), ..self }
    }

    /// Takes the motor away.
    pub fn without_motor(self) -> Self {
        Self { motor: None, ..self }
    }

    /// The velocity, in the world's axes, at which a motor joint drives its second anchor past its first.
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// The most force of a drag or motor joint.
    pub fn max_force(self, max_force: f32) -> Self {
        Self { max_force, ..self }
    }

    /// It [breaks](crate::Event::JointBroke) when its mean force over a tick passes this. What hit it keeps
    /// the momentum that the joint could not take.
    pub fn break_force(self, force: f32) -> Self {
        Self { ratings: [Some(force), self.ratings[1]], ..self }
    }

    /// It breaks when its mean torque over a tick passes this.
    pub fn break_torque(self, torque: f32) -> Self {
        Self { ratings: [self.ratings[0], Some(torque)], ..self }
    }

    /// Whether its two bodies collide with each other. For most kinds they do not.
    pub fn collide_connected(self, collides: bool) -> Self {
        Self { collides, ..self }
    }

    /// A number of the caller's. It never affects the simulation.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        use JointKind::{Distance, Drag, Motor, Weld};
        let is = |kinds: &[JointKind]| kinds.contains(&self.kind);
        Error::unless(self.bodies[0] != self.bodies[1], "joining a body to itself")?;
        Error::unless(self.limits.is_none() || !is(&[Weld, Motor, Drag]), "a limit on this kind of joint")?;
        Error::unless(self.motor.is_none() || !is(&[Weld, Drag]), "a motor on this kind of joint")?;
        Error::unless(self.linear_spring.is_none() || is(&[Weld]), "a linear spring on this kind of joint")?;
        Error::unless(self.velocity == Vec2::ZERO || is(&[Motor]), "a velocity on this kind of joint")?;
        Error::unless(self.max_force == 0.0 || is(&[Motor, Drag]), "a maximum force on this kind of joint")?;

        let lowest = if is(&[Distance]) { 0.0 } else { -MAX_LENGTH };
        let effort = |what, value| limits::within(what, value, 0.0, MAX_MAGNITUDE);
        self.anchors.into_iter().try_for_each(|anchor| limits::point("anchor", anchor))?;
        limits::direction("axis", self.axis)?;
        limits::within("reference angle", self.reference_angle.unwrap_or(0.0), -MAX_LENGTH, MAX_LENGTH)?;
        limits::within("target", self.target.unwrap_or(0.0), lowest, MAX_LENGTH)?;
        let [lower, upper] = self.limits.unwrap_or_default();
        limits::within("lower limit", lower, lowest, MAX_LENGTH)?;
        limits::within("upper limit", upper, lower, MAX_LENGTH)?;
        for [hertz, damping_ratio] in [self.spring, self.linear_spring].into_iter().flatten() {
            limits::coefficient("spring frequency", hertz)?;
            limits::coefficient("damping ratio", damping_ratio)?;
        }
        let [speed, max_effort] = self.motor.unwrap_or_default();
        limits::within("motor speed", speed, -MAX_LENGTH, MAX_LENGTH)?;
        limits::point("velocity", self.velocity)?;
        effort("motor effort", max_effort)?;
        effort("maximum force", self.max_force)?;
        self.ratings.into_iter().flatten().try_for_each(|rating| effort("break force or torque", rating))
    }
}
