//! One contact in the collision of an instant, and the impulses that resolve a set of them.
//! Bounces follow Poisson: stop the approach, then give back a share of the impulse that it took.

use crate::contact::{Block, Contact, Jacobian, Masses, RELEASED};
use crate::math::{Row, inverse, max};
use crate::simd::Real;

const MAX_ITERATIONS: u32 = 24;
/// Iteration stops when no speed changes by more than this share of the fastest approach.
const CONVERGED: f32 = 1.0e-4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub contact: u32,
    pub motions: [u32; 2],
    pub gaps: [f32; 2],
    /// The points that touch at this instant.
    pub touching: [bool; 2],
    /// Zero for a contact that only bears on the collision.
    pub restitution: f32,
    jacobian: Jacobian<f32>,
    block: Block<f32>,
    masses: Masses<f32>,
    /// Each body's true velocity at the instant, less the stored one.
    lags: [Row; 2],
    friction_coefficient: f32,
    friction_mass: f32,
    surface_speed: f32,
    normal: [f32; 2],
    friction: f32,
    /// The normal impulse of the bounce, which friction may draw on too.
    rebound: f32,
    /// The normal impulse that it took before the bounce.
    compression: f32,
}

impl Link {
    pub fn new(slot: u32, contact: &Contact, inverse_masses: &[Row], gaps: [f32; 2], lags: [Row; 2]) -> Self {
        let (jacobian, masses) =
            (contact.jacobian(), Masses::of(contact.motions.map(|motion| inverse_masses[motion as usize].0)));
        Self {
            contact: slot,
            motions: contact.motions,
            gaps,
            touching: [false; 2],
            restitution: 0.0,
            jacobian,
            block: Block::new((), &jacobian, &masses),
            masses,
            lags,
            friction_coefficient: contact.friction(),
            friction_mass: inverse(jacobian.sliding_response((), &masses)),
            surface_speed: contact.surface_speed(),
            normal: [0.0; 2],
            friction: 0.0,
            rebound: 0.0,
            compression: 0.0,
        }
    }

    fn true_velocities(&self, velocities: &[Row]) -> [[f32; 4]; 2] {
        let of = |side: usize| (velocities[self.motions[side] as usize] + self.lags[side]).0;
        [of(0), of(1)]
    }

    /// The whole normal impulse that it has borne.
    pub fn borne(&self) -> f32 {
        self.compression + self.rebound + self.normal[0] + self.normal[1]
    }

    /// How fast each gap opens.
    pub fn opening(&self, velocities: &[Row]) -> [f32; 2] {
        self.jacobian.opening(&self.true_velocities(velocities))
    }

    /// The normal impulses that leave the `included` points approaching no faster than `allowed`.
    pub fn stopping_impulses(&self, velocities: &[Row], included: [bool; 2], allowed: [f32; 2]) -> [f32; 2] {
        let opening = self.opening(velocities);
        let needs = self.block.needs(self.normal, [opening[0] + allowed[0], opening[1] + allowed[1]]);
        let need = |point: usize| if included[point] { needs[point] } else { RELEASED };
        self.block.solve((), [need(0), need(1)])
    }

    pub fn apply(&self, velocities: &mut [Row], normal: [f32; 2], friction: f32) {
        let [a, b] = self.motions.map(|motion| motion as usize);
        let mut bodies = [velocities[a].0, velocities[b].0];
        self.jacobian.apply(&mut bodies, &self.masses, normal, friction);
        (velocities[a], velocities[b]) = (Row(bodies[0]), Row(bodies[1]));
    }

    /// One round of stopping the approach and the sliding. Returns how much it changed a speed.
    fn iterate(&mut self, velocities: &mut [Row]) -> f32 {
        let normal = self.stopping_impulses(velocities, self.touching, [0.0; 2]);
        let change = [normal[0] - self.normal[0], normal[1] - self.normal[1]];
        self.apply(velocities, change, 0.0);

        let limit = self.friction_coefficient * (normal[0] + normal[1] + self.rebound);
        let sliding = self.jacobian.sliding(&self.true_velocities(velocities)) + self.surface_speed;
        let friction = (self.friction - self.friction_mass * sliding).limited((), limit);
        let friction_change = friction - self.friction;
        self.apply(velocities, [0.0; 2], friction_change);

        (self.normal, self.friction) = (normal, friction);
        (change[0].abs() + change[1].abs() + friction_change.abs())
            * self.masses.along((), self.jacobian.axis[1])
    }
}

fn stop(links: &mut [Link], velocities: &mut [Row], speed: f32) {
    for _ in 0..MAX_ITERATIONS {
        let change = links.iter_mut().fold(0.0, |largest, link| max(largest, link.iterate(velocities)));
        if change <= CONVERGED * speed {
            return;
        }
    }
}

/// Resolves links that collide together, the fastest at `speed`.
pub(super) fn collide(links: &mut [Link], velocities: &mut [Row], speed: f32) {
    stop(links, velocities, speed);
    if links.iter().all(|link| link.restitution == 0.0) {
        return;
    }
    for link in links.iter_mut() {
        let rebound = link.normal.map(|impulse| link.restitution * impulse);
        link.apply(velocities, rebound, 0.0);
        link.compression = link.normal[0] + link.normal[1];
        (link.normal, link.friction, link.rebound) = ([0.0; 2], 0.0, rebound[0] + rebound[1]);
    }
    stop(links, velocities, speed);
}
