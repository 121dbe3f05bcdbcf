//! Joints: how they are described, checked and stored, and their geometry. docs/joints.md derives the method.
//!
//! Every kind is three *rows*, each a way in which two bodies can move apart: along an axis, across it, and by
//! turning. A row is free, locked, or driven by a spring, a motor and limits. `class` says which each kind has,
//! `geometry` gives C and J, and `solver/direct` solves them.

mod class;
mod def;
mod drive;
mod geometry;
mod getters;
mod record;
mod resolve;
mod settings;
mod table;

pub(crate) use class::{ACROSS, ALONG, Class, Geometry, RowKind, TURN};
pub use def::JointDef;
pub(crate) use drive::{Drive, FAR, UNLIMITED};
pub(crate) use geometry::{EndPose, Placement};
#[cfg(feature = "serde")]
pub(crate) use record::Winch;
pub(crate) use record::{Anchors, Joint, JointImpulses, RowState, SolvedJoint};
pub use settings::{JointKind, JointLimits, JointMotor, JointSpring};
pub(crate) use table::Joints;
