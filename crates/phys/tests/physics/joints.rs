//! Each joint against its textbook answer.

use std::f32::consts::{PI, TAU};

use phys::{BodyId, JointDef, JointId, Vec2, World, WorldDef};
use scenes::{Body, Built, Scene};

use crate::support::*;

fn post() -> Body {
    Body::ball(0.01, 0.0, 50.0).fixed()
}

/// One body, joined to a fixed one.
fn hung(body: Body, def: impl FnOnce(BodyId, BodyId) -> JointDef) -> (Built, JointId) {
    let mut built = Scene::new([post(), body]).sleep(false).build();
    let joint = built.join([0, 1], def);
    (built, joint)
}

fn floating(body: Body, def: impl FnOnce(BodyId, BodyId) -> JointDef) -> (Built, JointId) {
    let (mut built, joint) = hung(body, def);
    built.world.set_gravity(Vec2::ZERO).unwrap();
    (built, joint)
}

/// A 2 m rod of 3 kg from the origin along x. Its inertia about that end is 4.
fn rod() -> Body {
    Body::rect(2.0, 0.02, 1.0, 0.0).mass(3.0)
}

#[test]
fn hinged_rod_swings_with_the_period_of_a_compound_pendulum() {
    let center = heading(0.05 - 0.5 * PI);
    let body = Body::rect(2.0, 0.02, center.x, center.y).angle(0.05 - 0.5 * PI);
    let (mut built, _) = hung(body, |a, b| JointDef::revolute(a, b, Vec2::ZERO));
    let id = built.ids[1];
    let measured = period(&mut built, 20 * SECOND, |world| world.body(id).unwrap().position().x);
    assert_share(measured, TAU * (2.0 * 2.0 / (3.0 * 10.0_f32)).sqrt(), 0.002);
}

#[test]
fn bob_on_a_rod_swings_with_the_period_of_a_simple_pendulum() {
    let bob = 3.0 * heading(0.05 - 0.5 * PI);
    let (mut built, _) =
        hung(Body::ball(0.1, bob.x, bob.y), |a, b| JointDef::distance(a, b, Vec2::ZERO, bob));
    let id = built.ids[1];
    let measured = period(&mut built, 20 * SECOND, |world| world.body(id).unwrap().position().x);
    assert_share(measured, TAU * 0.3_f32.sqrt(), 0.002);
}

#[test]
fn wide_swing_keeps_its_energy() {
    let joints: [fn(BodyId, BodyId) -> JointDef; 2] =
        [|a, b| JointDef::revolute(a, b, Vec2::ZERO), |a, b| JointDef::distance(a, b, Vec2::ZERO, Vec2::X)];
    for joint in joints {
        let (mut built, _) = hung(rod(), joint);
        for _ in 0..30 * SECOND {
            built.world.step();
            // It falls 1 m, which is 30 J.
            assert_near(total_energy(&built.world), 0.0, 1.5);
        }
    }
}

#[test]
fn every_spring_has_its_stated_frequency() {
    type Make = fn(BodyId, BodyId, f32) -> JointDef;
    let sliding: [Make; 6] = [
        |a, b, hertz| JointDef::prismatic(a, b, Vec2::X, Vec2::X).spring(hertz, 0.0),
        |a, b, hertz| JointDef::wheel(a, b, Vec2::X, Vec2::X).spring(hertz, 0.0),
        |a, b, hertz| JointDef::distance(a, b, Vec2::NEG_X, Vec2::X).spring(hertz, 0.0),
        |a, b, hertz| JointDef::weld(a, b, Vec2::X).linear_spring(hertz, 0.0),
        |a, b, hertz| JointDef::motorized(a, b, Vec2::X, 1.0e6, 1.0e6).spring(hertz, 0.0),
        |_, b, hertz| JointDef::drag(b, Vec2::X, 1.0e6).spring(hertz, 0.0),
    ];
    let turning: [Make; 2] = [
        |a, b, hertz| JointDef::revolute(a, b, Vec2::ZERO).spring(hertz, 0.0),
        |a, b, hertz| JointDef::weld(a, b, Vec2::ZERO).spring(hertz, 0.0),
    ];
    for (hertz, mass) in [(1.0, 3.0), (4.0, 500.0)] {
        for make in sliding {
            let (mut built, _) = floating(rod().mass(mass).moving(0.5, 0.0), |a, b| make(a, b, hertz));
            let id = built.ids[1];
            let measured = period(&mut built, 5 * SECOND, |world| world.body(id).unwrap().position().x - 1.0);
            assert_share(measured, 1.0 / hertz, 0.01);
        }
        for make in turning {
            let (mut built, joint) =
                floating(rod().mass(mass).moving(0.0, 0.5).spin(0.5), |a, b| make(a, b, hertz));
            let measured = period(&mut built, 5 * SECOND, |world| world.joint(joint).unwrap().angle());
            assert_share(measured, 1.0 / hertz, 0.01);
        }
    }
}

#[test]
fn damped_spring_sags_by_g_over_omega_squared() {
    let (mut built, joint) = hung(rod(), |a, b| JointDef::wheel(a, b, Vec2::X, Vec2::Y).spring(2.0, 1.0));
    built.run(3 * SECOND);
    let joint = built.world.joint(joint).unwrap();
    assert_share(joint.translation(), -10.0 / (2.0 * TAU * 2.0 * TAU), 0.005);
    assert_share(joint.force().y, 30.0, 0.001);
}

#[test]
fn hinge_motor_stalls_at_its_torque() {
    // The level rod's weight has a moment of 30.
    for (torque, rises) in [(29.5, false), (30.5, true)] {
        let (mut built, joint) = hung(rod(), |a, b| JointDef::revolute(a, b, Vec2::ZERO).motor(5.0, torque));
        built.run(SECOND / 2);
        let joint = built.world.joint(joint).unwrap();
        assert_share(joint.motor_effort(), torque, 0.001);
        assert_share(joint.angular_velocity(), if rises { 0.5 } else { -0.5 } / 4.0 * 0.5, 0.02);
    }
}

#[test]
fn motors_reach_their_speed_and_angles_count_whole_turns() {
    let joints: [fn(BodyId, BodyId) -> JointDef; 3] = [
        |a, b| JointDef::revolute(a, b, Vec2::ZERO).motor(7.0, 1.0e5),
        |a, b| JointDef::wheel(a, b, Vec2::X, Vec2::Y).motor(7.0, 1.0e5),
        |a, b| JointDef::motorized(a, b, Vec2::X, 1.0e5, 0.0).motor(7.0, 1.0e5),
    ];
    for make in joints {
        let (mut built, joint) = hung(rod(), make);
        built.run(3 * SECOND);
        assert_share(built.world.joint(joint).unwrap().angle(), 21.0, 0.002);
    }
}

#[test]
fn linear_motors_lift_what_they_can_bear() {
    let joints: [fn(BodyId, BodyId, f32) -> JointDef; 3] = [
        |a, b, force| JointDef::prismatic(a, b, Vec2::X, Vec2::Y).motor(1.0, force),
        |a, b, force| JointDef::distance(a, b, Vec2::new(1.0, 9.0), Vec2::X).motor(-1.0, force),
        |a, b, force| JointDef::motorized(a, b, Vec2::X, force, 0.0).velocity(Vec2::Y),
    ];
    for (make, (force, speed)) in
        joints.into_iter().flat_map(|make| [(make, (27.0, -1.0)), (make, (90.0, 1.0))])
    {
        let (mut built, _) = hung(rod(), |a, b| make(a, b, force));
        built.run(SECOND);
        assert_share(built.last().velocity().y, speed, 0.002);
    }
}

#[test]
fn limits_stop_at_any_speed_and_bear_the_load() {
    for speed in [0.0, 10.0, 100.0] {
        let (mut hinge, turning) = hung(rod().moving(0.0, -speed).spin(-speed), |a, b| {
            JointDef::revolute(a, b, Vec2::ZERO).limits(-PI / 3.0, 1.0)
        });
        let (mut slider, sliding) = hung(rod().moving(0.0, -speed), |a, b| {
            JointDef::prismatic(a, b, Vec2::ZERO, Vec2::Y).limits(-2.0, 1.0)
        });
        for _ in 0..3 * SECOND {
            hinge.world.step();
            slider.world.step();
            let angle = hinge.world.joint(turning).unwrap().angle();
            assert!(angle > -PI / 3.0 - 0.02, "{angle} at {speed}");
            assert!(slider.world.joint(sliding).unwrap().translation() > -2.002);
        }
        assert_near(hinge.world.joint(turning).unwrap().angle(), -PI / 3.0, 0.001);
        assert_share(hinge.world.joint(turning).unwrap().torque(), 15.0, 0.005);
        assert_near(slider.world.joint(sliding).unwrap().translation(), -2.0, 0.001);
        assert_near(slider.last().angle(), 0.0, 0.001);
    }
}

#[test]
fn slider_on_a_slope_accelerates_at_g_sine() {
    let (mut built, joint) = hung(rod(), |a, b| JointDef::prismatic(a, b, Vec2::ZERO, heading(-PI / 6.0)));
    built.run(SECOND);
    assert_share(built.last().velocity().length(), 5.0, 0.002);
    assert_share(built.world.joint(joint).unwrap().translation(), 2.5, 0.01);
}

#[test]
fn rope_is_free_until_it_is_taut() {
    let (mut built, joint) = hung(rod(), |a, b| JointDef::rope(a, b, Vec2::new(1.0, 1.0), Vec2::X, 4.0));
    built.run(SECOND / 2);
    assert_share(built.last().velocity().y, -5.0, 1.0e-4);
    built.run(2 * SECOND);
    assert_near(built.world.joint(joint).unwrap().translation(), 4.0, 0.001);
    assert_share(built.world.joint(joint).unwrap().force().y, 30.0, 0.001);
}

#[test]
fn weld_holds_a_cantilever_and_reads_its_moment() {
    let (mut built, joint) = hung(rod(), |a, b| JointDef::weld(a, b, Vec2::ZERO));
    built.run(2 * SECOND);
    let joint = built.world.joint(joint).unwrap();
    assert_near(joint.angle(), 0.0, 0.001);
    assert_share(joint.force().y, 30.0, 0.001);
    assert_share(joint.torque(), 30.0, 0.001);
}

#[test]
fn motor_joint_is_top_down_friction() {
    let (mut built, _) =
        floating(rod().moving(3.0, 4.0), |a, b| JointDef::motorized(a, b, Vec2::X, 6.0, 1.0));
    built.run(4 * SECOND);
    // v² / 2a, with a = 2.
    assert_share(built.last().position().distance(Vec2::X), 6.25, 0.005);
    assert_near(built.last().velocity().length(), 0.0, 1.0e-4);
}

#[test]
fn drag_reaches_its_target_with_no_more_than_its_force() {
    let (mut built, joint) = floating(rod(), |_, b| JointDef::drag(b, Vec2::X, 6.0));
    built.world.edit_joint(joint, |def| def.target_point(Vec2::new(1.0, 5.0))).unwrap();
    built.run(SECOND);
    assert_share(built.last().velocity().y, 2.0, 0.001);
    built.world.edit_joint(joint, |def| def.max_force(1.0e4)).unwrap();
    built.run(2 * SECOND);
    assert_near(built.last().position().distance(Vec2::new(1.0, 5.0)), 0.0, 0.001);
}

#[test]
fn free_jointed_bodies_keep_momentum_and_angular_momentum() {
    let angular = |world: &World| -> f32 {
        let each = |body: phys::BodyRef<'_>| {
            body.mass() * body.center_of_mass().perp_dot(body.velocity())
                + body.mass_properties().inertia * body.angular_velocity()
        };
        world.bodies().map(each).sum()
    };
    let joints: [fn(BodyId, BodyId) -> JointDef; 5] = [
        |a, b| JointDef::revolute(a, b, Vec2::ZERO),
        |a, b| JointDef::weld(a, b, Vec2::ZERO),
        |a, b| JointDef::prismatic(a, b, Vec2::ZERO, Vec2::X).limits(-0.5, 0.5),
        |a, b| JointDef::wheel(a, b, Vec2::ZERO, Vec2::Y),
        |a, b| JointDef::distance(a, b, Vec2::new(-0.5, 0.0), Vec2::new(0.5, 0.0)),
    ];
    for make in joints {
        let mut built =
            Scene::weightless([Body::rect(2.0, 0.5, -1.0, 0.0).moving(0.0, -2.0), rod().moving(1.0, 3.0)])
                .build();
        built.join([0, 1], make);
        let before = (momentum(&built.world), angular(&built.world), kinetic_energy(&built.world));
        built.run(5 * SECOND);
        assert_near(momentum(&built.world).distance(before.0), 0.0, 0.002);
        assert_share(angular(&built.world), before.1, 0.01);
        assert!(kinetic_energy(&built.world) <= 1.01 * before.2);
    }
}

/// The most that a chain's joints ever part in all, as a share of its length.
fn worst_stretch(mut built: Built) -> f32 {
    let stretch = |_| {
        built.world.step();
        built.world.joints().map(|joint| joint.translation()).sum::<f32>() / 10.0
    };
    (0..10 * SECOND).map(stretch).max_by(f32::total_cmp).unwrap()
}

#[test]
fn heavy_chain_barely_stretches_with_more_substeps() {
    assert!(worst_stretch(scenes::heavy_chain(100.0).build_with(WorldDef::default().substeps(16))) < 0.03);
    assert!(worst_stretch(scenes::heavy_chain(1.0).build()) < 0.03);
}

#[test]
fn chains_and_nets_never_gain_energy() {
    for scene in [
        scenes::heavy_chain(1.0),
        scenes::heavy_chain(100.0),
        scenes::heavy_chain(1000.0),
        scenes::joint_grid(20),
    ] {
        let mut built = scene.build();
        let (start, weight) =
            (total_energy(&built.world), built.world.bodies().map(|body| 10.0 * body.mass()).sum::<f32>());
        for _ in 0..20 * SECOND {
            built.world.step();
            assert!(
                total_energy(&built.world) < start + 0.05 * weight,
                "{} of {weight}",
                total_energy(&built.world) - start
            );
        }
    }
}
