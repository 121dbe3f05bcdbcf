//! The containers that hold a world's state. Each can be hashed, and copied into a used one without
//! allocating.

mod bitset;
mod digest;
mod forest;
mod links;
mod pool;
mod shared;
mod table;

pub(crate) use bitset::{BitSet, bits_of, for_each_bit};
pub(crate) use digest::{Digest, Hasher, digest_as_word, digest_fields};
pub(crate) use forest::Forest;
pub(crate) use links::{LinkWalk, Links};
pub(crate) use pool::Pool;
pub(crate) use shared::Shared;
pub(crate) use table::Table;

/// Implements `Clone` field by field, because a derived `clone_from` allocates anew.
macro_rules! clone_fields {
    ($name:ident $(<$param:ident>)? { $($field:ident),* $(,)? } $(scratch { $($scratch:ident),* })?) => {
        impl $(<$param: Clone>)? Clone for $name $(<$param>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* $($($scratch: Default::default(),)*)? }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

/// Implements `Clone` and `Digest` for a struct of which every field is state.
macro_rules! state_fields {
    ($($definition:tt)*) => {
        $crate::store::clone_fields!($($definition)*);
        $crate::store::digest_fields!($($definition)*);
    };
}

pub(crate) use {clone_fields, state_fields};
