//! A damped spring as a constraint, after Erin Catto's soft step. Frequency and damping ratio do not
//! depend on the masses, so one setting suits all bodies.

use std::f32::consts::TAU;

use super::Tuning;

/// Contact springs take this many substeps for a cycle: 30 Hz by default. Stiffer ones jitter.
const SUBSTEPS_PER_CYCLE: f32 = 8.0;
/// Heavily overdamped, so that overlap oozes out and never pops.
const CONTACT_DAMPING_RATIO: f32 = 10.0;

/// Joints are twice as stiff as contacts, and damped just enough not to ring.
const JOINT_SUBSTEPS_PER_CYCLE: f32 = 4.0;
const JOINT_DAMPING_RATIO: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Softness {
    /// Per second: the speed asked for, per unit of error.
    pub rate: f32,
    /// The impulse that the spring keeps in a substep, over the impulse that leaks away.
    pub stiffness: f32,
}

impl Softness {
    pub fn new(hertz: f32, damping_ratio: f32, substep: f32) -> Self {
        // Implicit Euler on x'' + 2ζωx' + ω²x = 0.
        let omega = TAU * hertz;
        let drag = 2.0 * damping_ratio + substep * omega;
        Self { rate: omega / drag, stiffness: substep * omega * drag }
    }

    /// The share of the rigid impulse that it applies, and that x `rate`.
    pub fn firmness_and_pull(self) -> [f32; 2] {
        let firmness = self.stiffness / (1.0 + self.stiffness);
        [firmness, firmness * self.rate]
    }

    pub fn of_joints(tuning: &Tuning) -> Self {
        Self::new(1.0 / (JOINT_SUBSTEPS_PER_CYCLE * tuning.substep), JOINT_DAMPING_RATIO, tuning.substep)
    }

    /// For contacts between moving bodies, and for those with a fixed one, which can be twice as stiff.
    pub fn of_contacts(tuning: &Tuning) -> [Self; 2] {
        let hertz = 1.0 / (SUBSTEPS_PER_CYCLE * tuning.substep);
        [hertz, 2.0 * hertz].map(|hertz| Self::new(hertz, CONTACT_DAMPING_RATIO, tuning.substep))
    }
}
