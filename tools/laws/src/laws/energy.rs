//! With no running motor, moving wall or starting overlap, energy never rises by 2% of the scene's scale.
//!
//! The scale is the starting kinetic and elastic energy plus the work of lifting every body through the scene's size.
//! The rise counts from the lowest energy so far. What bungees hold counts as theirs to give back. Other springs,
//! contacts and the soft joints of a net store energy that is not measured, but they start with none, so in a scene that has them the rise counts
//! from the start.

#![expect(
    clippy::disallowed_methods,
    reason = "`min` and `max` only measure here, and the sign of a zero changes no verdict"
)]

use phys::{BodyKind, Vec2};
use scenes::{Built, Joint, JointKind, Random, Scene};

use crate::generate::{MAX_JOINTS, Recipe, mechanism, net};
use crate::measure::{Totals, percent, run, worse};
use crate::overlap::{colliding_pairs, overlapping_pairs};
use crate::{Bound, Law};

pub const LAW: Law = Law {
    name: "energy",
    bounds: &[Bound { name: "rise", unit: "%", limit: 2.0 }],
    tolerated_percent: 0.0,
    generate,
    applies,
    measure,
};

fn generate(seed: u64) -> Scene {
    let random = &mut Random::new(seed);
    let recipe = Recipe { is_hung: random.chance(0.75), is_powered: false, can_break: random.chance(0.05) };
    if random.chance(0.01) { net(random, recipe) } else { mechanism(random, recipe) }
}

fn applies(scene: &Scene) -> bool {
    scene.joints.iter().all(is_passive)
        && scene.bodies.iter().all(|body| body.kind != BodyKind::Kinematic)
        && overlapping_pairs(scene).is_empty()
        // With no energy there is no scale but rounding.
        && (scene.gravity != Vec2::ZERO || scene.joints.iter().any(|joint| bungee_stiffness(joint).is_some()) || scene.bodies.iter().any(|body| body.velocity != Vec2::ZERO || body.spin != 0.0))
}

/// Its stiffness, if it is an elastic rope.
fn bungee_stiffness(joint: &Joint) -> Option<f32> {
    joint.stiffness.filter(|_| matches!(joint.kind, JointKind::Rope { .. })).map(|spring| spring.stiffness)
}

/// Joules in the bungees, ½ k x². Velocities lag positions, so x is the larger of the stretch now and a substep ago.
fn elastic_energy(scene: &Scene, built: &Built, substep: f64) -> f64 {
    let energies = scene.joints.iter().zip(&built.joints).filter_map(|(described, &id)| {
        let (stiffness, joint) = (bungee_stiffness(described)?, built.world.joint(id).ok()?);
        let anchors = joint.anchors();
        let [a, b] = [0, 1].map(|side| {
            anchors[side] - built.body(described.bodies[side]).velocity_at(anchors[side]) * substep as f32
        });
        let length = f64::from(joint.translation()).max(f64::from(a.distance(b)));
        let stretch =
            (length - f64::from(joint.target())).max(0.0) / f64::from(scene.settings.units_per_metre);
        Some(0.5 * f64::from(stiffness) * stretch * stretch)
    });
    energies.sum()
}

/// No motor runs, and any spring but a bungee starts at rest.
fn is_passive(joint: &Joint) -> bool {
    let is_at_rest = match joint.kind {
        JointKind::Motor { anchor, target_point, velocity, .. } => {
            anchor == target_point && velocity == Vec2::ZERO
        }
        JointKind::Drag { anchor, target_point, .. } => anchor == target_point,
        _ => true,
    };
    is_at_rest
        && (joint.target.or(joint.reference_angle).is_none() || bungee_stiffness(joint).is_some())
        && joint.motor.is_none_or(|motor| motor.speed == 0.0)
}

/// Metres: the longer side of the box round the dynamic bodies and the anchors.
fn size(scene: &Scene) -> f64 {
    let dynamic = scene.bodies.iter().filter(|body| body.kind == BodyKind::Dynamic);
    let corners = dynamic.flat_map(|body| [body.position - body.radius(), body.position + body.radius()]);
    let points: Vec<Vec2> = corners
        .chain(
            scene
                .joints
                .iter()
                .filter(|joint| joint.geared().is_none())
                .flat_map(|joint| joint.kind.anchors()),
        )
        .collect();
    let side = |axis: usize| {
        let values = || points.iter().map(|point| f64::from(point[axis]));
        values().reduce(f64::max).zip(values().reduce(f64::min)).map_or(0.0, |(high, low)| high - low)
    };
    side(0).max(side(1)) / f64::from(scene.settings.units_per_metre)
}

fn measure(scene: &Scene) -> Vec<f64> {
    let is_unmeasured = |joint: &Joint| joint.has_spring() && bungee_stiffness(joint).is_none();
    let stores_energy = scene.joints.len() > MAX_JOINTS
        || scene.joints.iter().any(is_unmeasured)
        || colliding_pairs(scene).next().is_some();
    let substep = 1.0 / f64::from(scene.settings.tick_rate * scene.settings.substeps);
    let (mut start, mut base, mut rise) = (None, f64::INFINITY, 0.0);
    run(scene, |built| {
        let (totals, elastic) = (Totals::of(scene, built), elastic_energy(scene, built, substep));
        // In semi-implicit Euler, velocities lag positions by half a substep. So even an exact orbit reads high on
        // its way up and low on its way down, by gravity's work in that time.
        let lag = 0.5 * substep * totals.gravity_power.abs();
        if start.is_none() || !stores_energy {
            base = base.min(totals.energy() + elastic + lag);
        }
        start.get_or_insert((totals, elastic));
        rise = worse(rise, totals.energy() - lag - base);
    });
    let (start, elastic) = start.unwrap_or_default();
    let gravity = f64::from(scene.gravity.length() / scene.settings.units_per_metre);
    vec![percent(rise, start.kinetic_energy + elastic + start.mass * gravity * size(scene))]
}

#[cfg(test)]
mod tests {
    use scenes::Body;

    use super::*;

    #[test]
    fn motor_that_spins_up_a_wheel_is_measured_in_any_units() {
        // ½ I ω² = ¼ m r² ω², against m g 2r.
        let scene = Scene::new([Body::ball(0.1, 0.0, 0.0).fixed(), Body::ball(1.0, 0.0, 0.0)])
            .joints([Joint::hinge([0, 1], Vec2::ZERO).motor(4.0, 100.0)]);
        assert!(!applies(&scene));
        for units in [1.0, 50.0] {
            let rise = measure(&scene.clone().in_units(units))[0];
            assert!((rise - 20.0).abs() < 0.1, "{rise}");
        }
    }

    #[test]
    fn stretched_bungee_holds_half_k_x_squared_and_may_give_it_back() {
        let scene = Scene::weightless([Body::ball(0.1, 0.0, 5.0).fixed(), Body::ball(0.5, 3.0, 0.0)])
            .joints([Joint::bungee([0, 1], [Vec2::ZERO, 3.0 * Vec2::X], 1.0, 50.0, 0.0)]);
        for scene in [1.0, 50.0].map(|units| scene.clone().in_units(units)) {
            assert!((elastic_energy(&scene, &scene.build(), 0.01) - 100.0).abs() < 0.01);
            assert!(applies(&scene) && measure(&scene)[0] < 0.5);
        }
    }

    #[test]
    fn small_ball_in_free_flight_gains_nothing() {
        assert!(measure(&Scene::new([Body::ball(0.025, 0.0, 0.0).moving(0.0, 1.0)]))[0] < 0.5);
    }
}
