//! How a caller describes a joint.

use super::settings::{JointKind, JointLimits, JointMotor, JointSpring};
use crate::id::{BodyId, JointId};
use crate::math::Vec2;
use crate::store::digest_fields;

/// A joint to add with [`World::add_joint`](crate::World::add_joint). Points and axes are given in the world, for
/// the bodies as they are when it is added; angles and slides count from there.
///
/// | Kind | [`limits`](Self::limits) | [`spring`](Self::spring) | [`motor`](Self::motor) |
/// |---|---|---|---|
/// | revolute | angle | angle | spin |
/// | prismatic | slide | slide | slide |
/// | distance, pulley | length | length | length |
/// | wheel | slide | slide | spin |
/// | weld | | angle | |
/// | motor | | position and angle | spin |
/// | drag | | position | |
/// | gear | | | |
///
/// [`JointRef`](crate::JointRef) reads every setting back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct JointDef {
    pub(crate) kind: JointKind,
    /// A drag joint has no first body.
    pub(crate) bodies: [Option<BodyId>; 2],
    pub(crate) anchors: [Vec2; 2],
    pub(crate) axis: Vec2,
    /// Whether each anchor is in its body's frame yet.
    pub(crate) anchor_is_local: [bool; 2],
    pub(crate) axis_is_local: bool,
    pub(crate) reference_angle: Option<f32>,
    pub(crate) target: Option<f32>,
    pub(crate) limits: Option<JointLimits>,
    pub(crate) spring: Option<JointSpring>,
    pub(crate) linear_spring: Option<JointSpring>,
    pub(crate) motor: Option<JointMotor>,
    pub(crate) velocity: Vec2,
    pub(crate) max_force: f32,
    pub(crate) break_force: Option<f32>,
    pub(crate) break_torque: Option<f32>,
    pub(crate) is_rope: bool,
    /// In the world.
    pub(crate) pulley_points: [Vec2; 2],
    pub(crate) geared: Option<[JointId; 2]>,
    pub(crate) ratio: Option<f32>,
    pub(crate) collides: bool,
    pub(crate) user_data: u64,
}

digest_fields!(JointDef {
    kind,
    bodies,
    anchors,
    axis,
    anchor_is_local,
    axis_is_local,
    reference_angle,
    target,
    limits,
    spring,
    linear_spring,
    motor,
    velocity,
    max_force,
    break_force,
    break_torque,
    is_rope,
    pulley_points,
    geared,
    ratio,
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

    /// A distance joint that only pulls: it stops its ends from parting by more than `length`. Its bodies collide.
    ///
    /// To winch it, give it a [`motor`](Self::motor), or edit its upper [limit](Self::limits) in every tick. Edits in
    /// successive ticks move the load with the rope's speed; a single edit moves it and leaves it no faster. A motor keeps
    /// no slack: it holds or reels from wherever the load is, and pays out no further than `length`.
    pub fn rope(a: BodyId, b: BodyId, on_a: Vec2, on_b: Vec2, length: f32) -> Self {
        Self { is_rope: true, ..Self::distance(a, b, on_a, on_b) }.limits(0.0, length).collide_connected(true)
    }

    /// An elastic rope. It is slack up to `length`, and past that pulls with a `stiffness` in N/m and a `damping`
    /// in N·s/m. Its bodies collide.
    pub fn bungee(
        a: BodyId,
        b: BodyId,
        on_a: Vec2,
        on_b: Vec2,
        length: f32,
        stiffness: f32,
        damping: f32,
    ) -> Self {
        Self::rope(a, b, on_a, on_b, length).without_limits().target(length).stiffness(stiffness, damping)
    }

    /// A rope from `on_a` up to the fixed point `over_a`, and from `over_b` down to `on_b`. Its length is
    /// [`ratio`](Self::ratio) times the first part, plus the second, and by default is limited to what it is now.
    /// Like any rope it only pulls. Its bodies collide.
    ///
    /// The rope draws a load no nearer to its point than 5 cm, or a quarter of a small load's radius, and a shorter part
    /// counts as that long. With a spring or a motor, it has only the limits that it is given.
    pub fn pulley(a: BodyId, b: BodyId, on_a: Vec2, on_b: Vec2, over_a: Vec2, over_b: Vec2) -> Self {
        let def = Self::new(JointKind::Pulley, a, b, [on_a, on_b]);
        Self { is_rope: true, pulley_points: [over_a, over_b], ..def }.ratio(1.0).collide_connected(true)
    }

    /// Makes `second` turn or slide `ratio` times as far as `first` does. Each is a revolute, wheel or prismatic
    /// joint. Meshed wheels turn opposite ways, so their ratio is negative; a pinion and its rack have the pinion's
    /// radius as their ratio. A ratio nearer to zero than 0.0001 is refused: to hold a joint still, give it limits.
    ///
    /// The gear is removed with either joint. Its force or torque is what it gives to `second`. A body that is
    /// moved by [`set_pose`](crate::World::set_pose) meshes anew where it is put.
    pub fn gear(first: JointId, second: JointId, ratio: f32) -> Self {
        Self { kind: JointKind::Gear, axis: Vec2::X, geared: Some([first, second]), ..Self::default() }
            .ratio(ratio)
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

    /// Replaces the two bodies, as for a definition that was read from a file. A drag joint takes only `b`, and a gear
    /// gets its bodies from its joints.
    pub fn between(self, a: BodyId, b: BodyId) -> Self {
        Self { bodies: [Some(a).filter(|_| self.kind != JointKind::Drag), Some(b)], ..self }
    }

    /// The anchors in each body's own frame, in place of those given in the world.
    pub fn local_anchors(self, on_a: Vec2, on_b: Vec2) -> Self {
        Self { anchors: [on_a, on_b], anchor_is_local: [true; 2], ..self }
    }

    /// The axis in the first body's frame.
    pub fn local_axis(self, axis: Vec2) -> Self {
        Self { axis, axis_is_local: true, ..self }
    }

    /// The second body's angle less the first's at which the joint's angle is zero.
    pub fn reference_angle(self, angle: f32) -> Self {
        Self { reference_angle: Some(angle), ..self }
    }

    /// The least and greatest angle, slide or length. Angles may span several turns.
    pub fn limits(self, lower: f32, upper: f32) -> Self {
        Self { limits: Some(JointLimits { lower, upper }), ..self }
    }

    /// Takes the limits away.
    pub fn without_limits(self) -> Self {
        Self { limits: None, ..self }
    }

    /// A spring towards the [`target`](Self::target) that swings `hertz` times a second, whatever the two bodies
    /// weigh. A damping ratio of 0 swings on, and 1 just fails to overshoot. The frequency is that of these two bodies
    /// alone, as they lie when the spring is set; where it also carries others, give its [`stiffness`](Self::stiffness).
    pub fn spring(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { spring: Some(JointSpring::Frequency { hertz, damping_ratio }), ..self }
    }

    /// The same spring as [`spring`](Self::spring) sets, in N/m and N·s/m; for an angle, in N·m/rad and N·m·s/rad.
    pub fn stiffness(self, stiffness: f32, damping: f32) -> Self {
        Self { spring: Some(JointSpring::Stiffness { stiffness, damping }), ..self }
    }

    /// Lets a weld's anchors part on a spring.
    pub fn linear_spring(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { linear_spring: Some(JointSpring::Frequency { hertz, damping_ratio }), ..self }
    }

    /// The same spring as [`linear_spring`](Self::linear_spring) sets, in N/m and N·s/m.
    pub fn linear_stiffness(self, stiffness: f32, damping: f32) -> Self {
        Self { linear_spring: Some(JointSpring::Stiffness { stiffness, damping }), ..self }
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
        (self.anchors[0], self.anchor_is_local[0]) = (point, false);
        self
    }

    /// Drives the second body at `speed` relative to the first, with at most this force or torque.
    /// At a speed of zero it is a brake.
    pub fn motor(self, speed: f32, max_effort: f32) -> Self {
        Self { motor: Some(JointMotor { speed, max_effort }), ..self }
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

    /// A [gear](Self::gear)'s ratio. For a [pulley](Self::pulley), how many runs of rope the first body hangs on.
    /// An edit to that changes the [length](crate::JointRef::translation) of the rope in use, so edit its limits too.
    pub fn ratio(self, ratio: f32) -> Self {
        Self { ratio: Some(ratio), ..self }
    }

    /// It [breaks](crate::Event::JointBroke) when it would take more than this mean force over a tick. What hit it
    /// keeps the momentum that the joint could not take.
    ///
    /// A gear whose second joint turns carries only a torque, so this never breaks it.
    pub fn break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    /// It breaks when it would take more than this mean torque over a tick.
    ///
    /// It has no effect on a joint that carries no torque: a distance or drag joint, a rope, a bungee, a gear whose second
    /// joint slides, and a hinge or wheel that turns freely. A pulley refuses it.
    pub fn break_torque(self, torque: f32) -> Self {
        Self { break_torque: Some(torque), ..self }
    }

    /// Takes the break force away.
    pub fn without_break_force(self) -> Self {
        Self { break_force: None, ..self }
    }

    /// Takes the break torque away.
    pub fn without_break_torque(self) -> Self {
        Self { break_torque: None, ..self }
    }

    /// Whether its two bodies collide with each other. For most kinds they do not.
    pub fn collide_connected(self, collides: bool) -> Self {
        Self { collides, ..self }
    }

    /// A number of the caller's. It never affects the simulation.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }
}
