//! A damped spring as a constraint, after Erin Catto's soft step. Frequency and damping ratio do not depend on the
//! masses, so one setting suits all bodies.
//!
//! ```text
//! λ = mass_scale (λ_old - K⁻¹ (Ċ + bias_rate C))
//! ```
//!
//! See "Soft constraints" in docs/solver.md.

use std::f32::consts::TAU;

use crate::tuning::Tuning;

/// Contact springs take this many substeps for a cycle: 30 Hz by default. Stiffer ones jitter.
const CONTACT_SUBSTEPS_PER_CYCLE: f32 = 8.0;
/// Heavily overdamped, so that overlapping bodies part slowly and never pop.
const CONTACT_DAMPING_RATIO: f32 = 10.0;

/// The joints of a net are twice as stiff as contacts, and damped just enough not to ring.
const JOINT_SUBSTEPS_PER_CYCLE: f32 = 4.0;
const JOINT_DAMPING_RATIO: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Softness {
    /// Per second: the velocity asked for, per unit of position error.
    pub bias_rate: f32,
    /// hω (2ζ + hω), which has no unit. It is `a2` in Box2D's `b2MakeSoft`.
    pub stiffness: f32,
}

impl Softness {
    fn new(hertz: f32, damping_ratio: f32, substep: f32) -> Self {
        // Implicit Euler on x'' + 2ζωx' + ω²x = 0.
        let omega = TAU * hertz;
        let damping = 2.0 * damping_ratio + substep * omega;
        Self { bias_rate: omega / damping, stiffness: substep * omega * damping }
    }

    /// The share of the rigid impulse that it applies.
    pub fn mass_scale(self) -> f32 {
        self.stiffness / (1.0 + self.stiffness)
    }

    /// For the joints of a net. Those of a group are rigid.
    pub fn of_joints(tuning: &Tuning) -> Self {
        Self::new(
            1.0 / (JOINT_SUBSTEPS_PER_CYCLE * tuning.spring_substep),
            JOINT_DAMPING_RATIO,
            tuning.substep,
        )
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ContactSoftness {
    two_body: Softness,
    /// Against a fixed or kinematic body, a contact is stable at twice the frequency.
    one_body: Softness,
}

impl ContactSoftness {
    pub fn new(tuning: &Tuning) -> Self {
        let hertz = 1.0 / (CONTACT_SUBSTEPS_PER_CYCLE * tuning.spring_substep);
        let at = |hertz: f32| Softness::new(hertz, CONTACT_DAMPING_RATIO, tuning.substep);
        Self { two_body: at(hertz), one_body: at(2.0 * hertz) }
    }

    #[inline(always)]
    pub fn select(&self, is_one_body: bool) -> Softness {
        if is_one_body { self.one_body } else { self.two_body }
    }
}
