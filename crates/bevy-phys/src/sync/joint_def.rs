//! A [`Joint`], as a definition for the engine.

use phys::{BodyId, JointDef, JointId, JointRef};

use crate::prelude::*;

/// What a joint joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ends {
    Bodies([BodyId; 2]),
    Joints([JointId; 2]),
}

pub(super) fn joint_def(joint: &Joint, ends: Ends) -> JointDef {
    let (Anchors::Local(points) | Anchors::World(points)) = joint.anchors;
    let [on_a, on_b] = points.map(ToPhys::to_phys);
    let mut def = bare_def(joint.kind, ends, [on_a, on_b]).without_limits().without_spring().without_motor();
    if let (Anchors::Local(_), false) = (joint.anchors, joint.is_gear()) {
        def = def.local_anchors(on_a, on_b);
    }
    def = match joint.spring {
        Some(Spring::Frequency { hertz, damping_ratio }) => def.spring(hertz, damping_ratio),
        Some(Spring::Stiffness { stiffness, damping }) => def.stiffness(stiffness, damping),
        None => def,
    };
    def = match joint.linear_spring {
        Some(Spring::Frequency { hertz, damping_ratio }) => def.linear_spring(hertz, damping_ratio),
        Some(Spring::Stiffness { stiffness, damping }) => def.linear_stiffness(stiffness, damping),
        None => def,
    };
    def = joint.limits.map_or(def, |[lower, upper]| def.limits(lower, upper));
    def = joint.motor.map_or(def, |motor| def.motor(motor.speed, motor.max_effort));
    def = joint.reference_angle.map_or(def, |angle| def.reference_angle(angle));
    def = joint.target.map_or(def, |target| def.target(target));
    def = joint.target_point.map_or(def, |point| def.target_point(point.to_phys()));
    def = joint.break_force.map_or(def, |force| def.break_force(force));
    def = joint.break_torque.map_or(def, |torque| def.break_torque(torque));
    def.collide_connected(joint.collide_connected)
}

/// The definition after an edit. What the engine measured from the bodies' poses is kept, unless its field has changed.
pub(super) fn edited_def(joint: &Joint, old: &Joint, present: JointRef<'_>, ends: Ends) -> JointDef {
    let mut def = joint_def(joint, ends);
    if joint.is_gear() {
        return def;
    }
    if joint.anchors == old.anchors {
        let [on_a, on_b] = present.local_anchors();
        def = def.local_anchors(on_a, on_b);
        if let Some(point) = joint.target_point.filter(|_| joint.target_point != old.target_point) {
            def = def.target_point(point.to_phys());
        }
    }
    if (joint.reference_angle, old.reference_angle) == (None, None) {
        def = def.reference_angle(present.reference_angle());
    }
    if (joint.target, old.target) == (None, None) && joint.anchors == old.anchors {
        def = def.target(present.target());
    }
    let is_plain = |joint: &Joint| (joint.limits, joint.spring, joint.motor) == (None, None, None);
    let has_same_rope =
        is_plain(joint) && is_plain(old) && (joint.kind, joint.anchors) == (old.kind, old.anchors);
    // Only a pulley has limits that it was not given.
    present.limits().filter(|_| has_same_rope).map_or(def, |limits| def.limits(limits.lower, limits.upper))
}

fn bare_def(kind: JointKind, ends: Ends, [on_a, on_b]: [phys::Vec2; 2]) -> JointDef {
    let [a, b] = match (ends, kind) {
        (Ends::Bodies(bodies), _) => bodies,
        (Ends::Joints([first, second]), JointKind::Gear { ratio }) => {
            return JointDef::gear(first, second, ratio);
        }
        (Ends::Joints(_), _) => unreachable!("only a gear joins joints"),
    };
    // Most take one point for both bodies. `target_point` then gives the first body its own.
    let def = match kind {
        JointKind::Revolute => JointDef::revolute(a, b, on_b),
        JointKind::Prismatic { axis } => {
            JointDef::prismatic(a, b, on_b, phys::Vec2::X).local_axis(axis.to_phys())
        }
        JointKind::Distance => JointDef::distance(a, b, on_a, on_b),
        JointKind::Rope => JointDef::rope(a, b, on_a, on_b, 0.0),
        JointKind::Fixed => JointDef::weld(a, b, on_b),
        JointKind::Wheel { axis } => JointDef::wheel(a, b, on_b, phys::Vec2::X).local_axis(axis.to_phys()),
        JointKind::Motorized { velocity, max_force } => {
            JointDef::motorized(a, b, on_b, max_force, 0.0).velocity(velocity.to_phys())
        }
        JointKind::Drag { max_force } => JointDef::drag(b, on_b, max_force),
        JointKind::Pulley { over, ratio } => {
            JointDef::pulley(a, b, on_a, on_b, over[0].to_phys(), over[1].to_phys()).ratio(ratio)
        }
        JointKind::Gear { .. } => unreachable!("a gear joins joints"),
    };
    def.target_point(on_a)
}
