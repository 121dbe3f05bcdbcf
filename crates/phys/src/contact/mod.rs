//! Contacts: one for each pair of parts whose fat AABBs overlap and that may collide, unless the pair is waiting to come near. Side A is the fixed one, or
//! else the kinematic one. Each moving collider has a linked list of its contacts.

mod crowds;
mod filter;
pub(crate) mod flags;
mod graph;
mod heap;
mod material;
mod pairs;
mod record;
mod search;
mod unload;
mod waiting;

pub(crate) use crowds::{CrowdContacts, Crowds};
pub(crate) use filter::should_collide;
pub(crate) use graph::{Contacts, NULL_CONTACT};
pub use material::ContactSurface;
pub(crate) use pairs::{PairContext, PairFinder, Wanted};
pub(crate) use record::{
    Contact, ContactImpulses, ContactResult, ManifoldRoutine, NO_POINT, RelativePose, SeparatingAxis,
    SolvedContact,
};
pub(crate) use unload::{LostLoad, Unloader};
