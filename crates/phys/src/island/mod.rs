//! Sleep. An island is a set of bodies connected by joints and by contacts with points. It sleeps and wakes whole, and
//! keeps its impulses meanwhile. Islands are found when needed and never stored.

mod graph;
mod history;
mod timer;

pub(crate) use graph::{ConstraintGraph, Islands, KeptAwake};
pub(crate) use history::{is_creeping, sample_motion};
pub(crate) use timer::{SleepCandidates, is_sleep_candidate, update_sleep_timer};
