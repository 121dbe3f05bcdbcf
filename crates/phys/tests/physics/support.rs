//! Measurements that several tests take.

use phys::{Vec2, World};

pub const SECOND: u32 = 60;

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_share(actual: f32, expected: f32, share: f32) {
    assert_near(actual, expected, share * expected.abs());
}

pub fn kinetic_energy(world: &World) -> f32 {
    let energy = |body: phys::BodyRef<'_>| {
        let (mass, spin) = (body.mass_properties(), body.angular_velocity());
        0.5 * (mass.mass * body.velocity().length_squared() + mass.inertia * spin * spin)
    };
    world.bodies().map(energy).sum()
}

pub fn total_energy(world: &World) -> f32 {
    kinetic_energy(world)
        - world.bodies().map(|body| body.mass() * world.gravity().dot(body.center_of_mass())).sum::<f32>()
}

pub fn momentum(world: &World) -> Vec2 {
    world.bodies().map(|body| body.velocity() * body.mass()).sum()
}

pub fn top_speed(world: &World) -> f32 {
    world.bodies().map(|body| body.velocity().length()).max_by(f32::total_cmp).unwrap_or(0.0)
}

/// Evenly spread fractions from 0 up to 1: where in a tick something arrives.
pub fn phases(count: u32) -> impl Iterator<Item = f32> {
    (0..count).map(move |phase| phase as f32 / count as f32)
}

/// The unit vector at an angle.
pub fn heading(angle: f32) -> Vec2 {
    Vec2::new(libm::cosf(angle), libm::sinf(angle))
}
