//! Integration, by semi-implicit Euler: velocities and delta poses in each substep, and poses when the tick ends.

mod finalize;
mod forces;
mod substep;

pub(crate) use finalize::Finalizer;
pub(crate) use forces::{ForceContext, SubstepForces};
pub(crate) use substep::{BodyArrays, HeadStart, Integrator};
