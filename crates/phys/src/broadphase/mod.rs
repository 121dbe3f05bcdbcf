//! Which colliders are near each other. A moving collider has a fat AABB that always covers where it is and
//! where the next tick would take it. Fixed colliders have a tree of their own, which clones share.

mod cast;
mod fit;
mod fixed;
mod leaf_search;
mod node;
mod ordered;
mod proxies;
mod tree;

pub(crate) use cast::AabbCast;
pub(crate) use fit::Refits;
pub(crate) use leaf_search::{LeafSearch, Neighbourhood};
pub(crate) use proxies::{Broadphase, Proxy, padded_bounds, parts_in, trace_parts};
pub(crate) use tree::Tree;
