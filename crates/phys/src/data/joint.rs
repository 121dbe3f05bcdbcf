//! The form of a joint. Each kind starts with the settings that its constructor gives it.

use serde::{Deserialize, Serialize};

use super::fields::{Fault, exclusive, required, serde_by_remote};
use super::form::{form, is_same};
use crate::id::{BodyId, JointId};
use crate::joint::{JointDef, JointKind, JointLimits, JointMotor, JointSpring};
use crate::math::Vec2;

form! {
    JointForm for JointDef;
    new {
        kind: JointKind = JointDef::get_kind;
        body_a: BodyId = |def| def.bodies[0];
        body_b: BodyId = |def| def.bodies[1];
        rope: bool = |def| (def.is_rope && def.kind == JointKind::Distance).then_some(true);
        pulley_points: [Vec2; 2] = JointDef::get_pulley_points;
        geared_joints: [JointId; 2] = JointDef::get_geared_joints;
    }
    start = JointForm::of_its_kind;
    settings {
        anchor: Vec2 = shared_anchor => |def, anchor| JointDef { anchors: [anchor; 2], ..def };
        anchor_a: Vec2 = |def| lone_anchor(def, 0) => |def, anchor| with_anchor(def, 0, anchor, false);
        anchor_b: Vec2 = |def| lone_anchor(def, 1) => |def, anchor| with_anchor(def, 1, anchor, false);
        local_anchor_a: Vec2 = |def| def.get_local_anchors()[0] => |def, anchor| with_anchor(def, 0, anchor, true);
        local_anchor_b: Vec2 = |def| def.get_local_anchors()[1] => |def, anchor| with_anchor(def, 1, anchor, true);
        axis: Vec2 = JointDef::get_axis => |def, axis| JointDef { axis, ..def };
        local_axis: Vec2 = JointDef::get_local_axis => JointDef::local_axis;
        reference_angle: f32 = JointDef::get_reference_angle => JointDef::reference_angle;
        target: f32 = JointDef::get_target => JointDef::target;
        limits: JointLimits = JointDef::get_limits => |def, limits| def.limits(limits.lower, limits.upper);
        without_spring: bool = |def| def.spring.is_none().then_some(true)
            => |def, without| if without { def.without_spring() } else { def };
        spring: JointSpring = JointDef::get_spring => |def, spring| JointDef { spring: Some(spring), ..def };
        linear_spring: JointSpring = JointDef::get_linear_spring
            => |def, spring| JointDef { linear_spring: Some(spring), ..def };
        without_motor: bool = |def| def.motor.is_none().then_some(true)
            => |def, without| if without { def.without_motor() } else { def };
        motor: JointMotor = JointDef::get_motor => |def, motor| def.motor(motor.speed, motor.max_effort);
        velocity: Vec2 = JointDef::get_velocity => JointDef::velocity;
        max_force: f32 = JointDef::get_max_force => JointDef::max_force;
        ratio: f32 = JointDef::get_ratio => JointDef::ratio;
        break_force: f32 = JointDef::get_break_force => JointDef::break_force;
        break_torque: f32 = JointDef::get_break_torque => JointDef::break_torque;
        collide_connected: bool = JointDef::get_collide_connected => JointDef::collide_connected;
        user_data: u64 = JointDef::get_user_data => JointDef::user_data;
    }
    // Its bodies may be given later, with `between`.
    check = |def| def.between(BodyId::from_bits(0), BodyId::from_bits(1)).check();
}

impl JointForm {
    /// What the constructor of its kind makes, with anchors on the origin.
    fn of_its_kind(&self) -> Result<JointDef, Fault> {
        let kind = required("kind", self.kind)?;
        self.check_fields(kind)?;
        let (body, origin) = (BodyId::from_bits(0), Vec2::ZERO);
        let def = match kind {
            JointKind::Revolute => JointDef::revolute(body, body, origin),
            JointKind::Prismatic => JointDef::prismatic(body, body, origin, Vec2::X),
            JointKind::Distance if self.rope == Some(true) => {
                JointDef::rope(body, body, origin, origin, 0.0).without_limits()
            }
            JointKind::Distance => JointDef::distance(body, body, origin, origin),
            JointKind::Weld => JointDef::weld(body, body, origin),
            JointKind::Wheel => JointDef::wheel(body, body, origin, Vec2::X),
            JointKind::Motor => JointDef::motorized(body, body, origin, 0.0, 0.0),
            JointKind::Drag => JointDef::drag(body, origin, 0.0),
            JointKind::Pulley => {
                let [over_a, over_b] = required("pulley_points", self.pulley_points)?;
                JointDef::pulley(body, body, origin, origin, over_a, over_b)
            }
            JointKind::Gear => {
                let [first, second] = required("geared_joints", self.geared_joints)?;
                JointDef::gear(first, second, 1.0)
            }
        };
        Ok(JointDef { bodies: [self.body_a, self.body_b], ..def })
    }

    /// Refuses the fields that would otherwise be ignored, or make what no constructor can.
    fn check_fields(&self, kind: JointKind) -> Result<(), Fault> {
        exclusive(["anchor", "anchor_a"], &self.anchor, &self.anchor_a)?;
        exclusive(["anchor", "anchor_b"], &self.anchor, &self.anchor_b)?;
        exclusive(["anchor", "local_anchor_a"], &self.anchor, &self.local_anchor_a)?;
        exclusive(["anchor", "local_anchor_b"], &self.anchor, &self.local_anchor_b)?;
        exclusive(["anchor_a", "local_anchor_a"], &self.anchor_a, &self.local_anchor_a)?;
        exclusive(["anchor_b", "local_anchor_b"], &self.anchor_b, &self.local_anchor_b)?;
        exclusive(["axis", "local_axis"], &self.axis, &self.local_axis)?;
        exclusive(["spring", "without_spring"], &self.spring, &self.without_spring.filter(|&is| is))?;
        exclusive(["motor", "without_motor"], &self.motor, &self.without_motor.filter(|&is| is))?;
        let is_misplaced = [
            ("rope", self.rope.is_some() && kind != JointKind::Distance),
            ("pulley_points", self.pulley_points.is_some() && kind != JointKind::Pulley),
            ("geared_joints", self.geared_joints.is_some() && kind != JointKind::Gear),
            ("body_a", self.body_a.is_some() && kind == JointKind::Drag),
        ];
        if let Some((name, _)) = is_misplaced.into_iter().find(|&(_, is_misplaced)| is_misplaced) {
            return Err(format!("this kind of joint has no `{name}`").into());
        }
        if kind != JointKind::Drag && self.body_a.is_some() != self.body_b.is_some() {
            return Err("give both `body_a` and `body_b`, or neither".into());
        }
        Ok(())
    }
}

/// The point in the world at which both anchors are.
fn shared_anchor(def: &JointDef) -> Option<Vec2> {
    let [a, b] = def.get_anchors();
    a.filter(|_| is_same(&a, &b))
}

fn lone_anchor(def: &JointDef, side: usize) -> Option<Vec2> {
    def.get_anchors()[side].filter(|_| shared_anchor(def).is_none())
}

fn with_anchor(mut def: JointDef, side: usize, anchor: Vec2, is_local: bool) -> JointDef {
    (def.anchors[side], def.anchor_is_local[side]) = (anchor, is_local);
    def
}

// Formats with no names store a variant's index, so a new one goes last.

#[derive(Serialize, Deserialize)]
#[serde(remote = "JointKind", rename = "JointKind", rename_all = "snake_case")]
enum JointKindForm {
    Revolute,
    Prismatic,
    Distance,
    Weld,
    Wheel,
    Motor,
    Drag,
    Pulley,
    Gear,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "JointSpring", rename = "JointSpring", rename_all = "snake_case", deny_unknown_fields)]
enum JointSpringForm {
    Frequency { hertz: f32, damping_ratio: f32 },
    Stiffness { stiffness: f32, damping: f32 },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "JointLimits", rename = "JointLimits", deny_unknown_fields)]
struct JointLimitsForm {
    #[serde(default)]
    lower: f32,
    upper: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "JointMotor", rename = "JointMotor", deny_unknown_fields)]
struct JointMotorForm {
    #[serde(default)]
    speed: f32,
    max_effort: f32,
}

serde_by_remote!(JointKindForm for JointKind);
serde_by_remote!(JointSpringForm for JointSpring);
serde_by_remote!(JointLimitsForm for JointLimits);
serde_by_remote!(JointMotorForm for JointMotor);
