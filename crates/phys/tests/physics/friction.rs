//! Sliding, sticking and rolling.

use scenes::{Body, Built, Geometry, Scene};

use crate::support::*;

/// A shape of half height 0.5 at rest on a long slope that falls to the left.
fn on_slope(geometry: Geometry, slope: f32, friction: f32) -> Built {
    let up = heading(slope).perp() * 0.5;
    let ramp = Body::rect(400.0, 1.0, -up.x, -up.y).fixed();
    Scene::new([ramp, Body::new(geometry, up.x, up.y)].map(|body| body.angle(slope).friction(friction)))
        .sleep(false)
        .build()
}

#[test]
fn box_holds_just_below_the_friction_angle() {
    for friction in [0.2, 0.6, 0.9] {
        let mut built = on_slope(Geometry::Rect(1.0, 1.0), libm::atanf(friction) - 0.01, friction);
        let start = built.last().position();
        built.run(60 * SECOND);
        let creep = built.last().position().distance(start);
        assert!(creep < 0.001, "friction {friction}: {creep}");
    }
}

#[test]
fn box_slides_just_above_the_friction_angle() {
    for (friction, excess) in [(0.2, 0.02), (0.6, 0.02), (0.6, 0.2), (0.0, 0.3)] {
        let slope = libm::atanf(friction) + excess;
        let mut built = on_slope(Geometry::Rect(1.0, 1.0), slope, friction);
        built.run(4 * SECOND);
        let along = heading(slope);
        assert_share(built.last().velocity().length() / 4.0, 10.0 * (along.y - friction * along.x), 0.01);
    }
}

#[test]
fn disc_rolls_down_at_two_thirds_of_free_sliding() {
    for slope in [0.1, 0.3, 0.6] {
        let mut built = on_slope(Geometry::Circle(0.5), slope, 0.6);
        built.run(4 * SECOND);
        let speed = built.last().velocity().length();
        assert_share(speed / 4.0, 10.0 * libm::sinf(slope) * 2.0 / 3.0, 0.01);
        assert_share(built.last().angular_velocity() * 0.5, speed, 0.01);
    }
}

#[test]
fn friction_mixes_as_the_geometric_mean() {
    let mut built = Scene::new([
        Body::ground().friction(0.9),
        Body::rect(1.0, 1.0, 0.0, 0.5).friction(0.1).moving(6.0, 0.0),
    ])
    .build();
    built.world.settle(5 * SECOND).unwrap();
    assert_share(built.last().position().x, 6.0 * 6.0 / (2.0 * 0.3 * 10.0), 0.01);
}

fn rolling_ball(resistance: f32) -> Built {
    Scene::on_ground([Body::ball(0.5, 0.0, 0.5).moving(3.0, 0.0).spin(-6.0).rolling_resistance(resistance)])
        .build()
}

#[test]
fn rolling_resistance_stops_a_ball() {
    let mut built = rolling_ball(0.1);
    assert!(built.world.settle(6 * SECOND).is_some());
    // A torque of c r m g slows a rolling disc at 2/3 c g.
    assert_share(built.last().position().x, 3.0 * 3.0 / (2.0 * 2.0 / 3.0), 0.01);
}

#[test]
fn ball_rolls_on_without_resistance() {
    let mut built = rolling_ball(0.0);
    built.run(30 * SECOND);
    assert_share(built.last().velocity().x, 3.0, 1e-3);
}
