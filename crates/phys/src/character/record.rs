//! What a world keeps for each character, and what a move reports.

use super::def::CharacterSettings;
use crate::event::Party;
use crate::id::BodyId;
use crate::math::Vec2;
use crate::store::{digest_fields, state_fields};

/// A surface that a character stands on or is blocked by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The collider and body that the surface belongs to.
    pub party: Party,
    /// The surface's outward unit normal.
    pub normal: Vec2,
}

digest_fields!(Surface { party, normal });

/// The result of [`World::move_character`](crate::World::move_character). Right means towards +x, so where up points
/// down, it is the character's own left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// How far the character actually moved.
    pub travel: Vec2,
    /// What it now stands on.
    pub ground: Option<Surface>,
    /// What blocked it from above.
    pub ceiling: Option<Surface>,
    /// What blocked it on the left.
    pub left: Option<Surface>,
    /// What blocked it on the right.
    pub right: Option<Surface>,
    /// Something has been pushed or built into it, and it has no room to get out.
    pub is_crushed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Character {
    pub body: u32,
    pub settings: CharacterSettings,
    pub ground: Option<Surface>,
    /// A moving one-way platform that it is dropping through, which must not catch it again.
    pub dropping: Option<BodyId>,
    /// How far it has been moved since the last tick.
    pub moved: Vec2,
}

digest_fields!(Character { body, settings, ground, dropping, moved });

#[derive(Debug, Default)]
pub(crate) struct Characters {
    /// In the order of their bodies' slots.
    pub list: Vec<Character>,
}

state_fields!(Characters { list });

impl Characters {
    /// Where a body's character is in the list, or where it would go.
    pub fn find(&self, body: u32) -> Result<usize, usize> {
        self.list.binary_search_by_key(&body, |character| character.body)
    }

    pub fn of(&self, body: u32) -> Option<&Character> {
        self.find(body).ok().map(|index| &self.list[index])
    }
}
