//! Desync reports: where two worlds first differ.

use std::fmt;

use super::state::World;
use crate::id::{BodyId, ColliderId, JointId, RegionId};
use crate::saved::form::{Slots, Table};
use crate::saved::{Record, State};
use crate::store::Key;

/// Characters of a value that a report keeps, from shortly before the first that differs.
const EXCERPT: usize = 120;

/// The part of a world in which a [`Difference`] was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// The settings, the clock, or the order in which slots are used.
    World,
    /// A body or character.
    Body(BodyId),
    /// A collider.
    Collider(ColliderId),
    /// A joint.
    Joint(JointId),
    /// The contact between two colliders.
    Contact([ColliderId; 2]),
    /// A region.
    Region(RegionId),
}

/// Where two worlds differ, from [`World::first_difference`]. Print it to diagnose a desync.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// What differs.
    pub subject: Subject,
    /// Which of its fields, for people to read. `"exists"` if only one world has it.
    pub field: &'static str,
    /// The field in each world, with every digit.
    pub values: [String; 2],
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subject {
            Subject::World => write!(f, "the world")?,
            Subject::Body(id) => write!(f, "{id:?}")?,
            Subject::Collider(id) => write!(f, "{id:?}")?,
            Subject::Joint(id) => write!(f, "{id:?}")?,
            Subject::Region(id) => write!(f, "{id:?}")?,
            Subject::Contact([a, b]) => write!(f, "the contact of {a:?} and {b:?}")?,
        }
        write!(f, " differs in {}: {} against {}", self.field, self.values[0], self.values[1])
    }
}

/// `Err` is the first difference, so that `?` ends the search.
type Search = Result<(), Difference>;

/// Text tells -0 from 0, and every float from its neighbour.
fn values(subject: Subject, field: &'static str, both: [&dyn fmt::Debug; 2]) -> Search {
    let [a, b] = both.map(|value| format!("{value:?}"));
    if a == b {
        return Ok(());
    }
    let agreed = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let skipped = if a.len().max(b.len()) > EXCERPT { agreed.saturating_sub(EXCERPT / 4) } else { 0 };
    Err(Difference {
        subject,
        field,
        values: [a, b].map(|text| text.chars().skip(skipped).take(EXCERPT).collect()),
    })
}

fn records<R: Record>(subject: Subject, both: [Option<&R>; 2]) -> Search {
    let [Some(a), Some(b)] = both else {
        return values(subject, "exists", [&both[0].is_some(), &both[1].is_some()]);
    };
    a.fields().into_iter().zip(b.fields()).try_for_each(|((field, a), (_, b))| values(subject, field, [a, b]))
}

fn at<R>(slots: &Slots<R>, index: usize) -> Option<&R> {
    slots.items.get(index)?.as_deref()
}

/// The record for a slot, in a list that is in the order of `Table::slots`.
fn extension<R>(list: &[R], slot: u32, slot_of: impl Fn(&R) -> u32) -> Option<&R> {
    let order = |slot: u32| (slot & 1 == 0, slot);
    list.binary_search_by_key(&order(slot), |found| order(slot_of(found))).ok().map(|index| &list[index])
}

/// Visits each slot that either table uses, with its key there.
fn tables<R>(both: [&Table<R>; 2], mut visit: impl FnMut(Key, [Option<&R>; 2]) -> Search) -> Search {
    for half in [1, 0] {
        for index in 0..both[0][half].1.len().max(both[1][half].1.len()) {
            let found = both.map(|table| at(&table[half].0, index));
            if let Some(side) = found.iter().position(Option::is_some) {
                visit(
                    Key { slot: (index << 1 | half) as u32, generation: both[side][half].1[index] },
                    found,
                )?;
            }
        }
    }
    Ok(())
}

impl World {
    /// The first thing that differs between two worlds, or `None` if their [hashes](Self::state_hash) agree.
    /// Settings come first, then regions, bodies, colliders, joints and contacts. Call it at the first tick whose hashes
    /// differ: a tick later the cause has spread.
    pub fn first_difference(&self, other: &Self) -> Option<Difference> {
        let hashes = [self.state_hash(), other.state_hash()];
        let fallback = || values(Subject::World, "hash", [&hashes[0], &hashes[1]]);
        (hashes[0] != hashes[1])
            .then(|| search([self.state(), other.state()]).and_then(|()| fallback()).err())?
    }
}

fn search(states: [State<'_>; 2]) -> Search {
    let ([a, b], caches) = (&states.map(|state| state.form()), states.map(|state| state.caches()));
    records(Subject::World, [Some(&a.settings), Some(&b.settings)])?;
    let (extensions, no_regions) = (states.map(|state| state.extensions()), Table::default());
    let extensions = extensions.each_ref();
    values(Subject::World, "time_scale", extensions.map(|all| &all.time_scale as &dyn fmt::Debug))?;
    let regions = extensions.map(|all| all.regions.as_ref().unwrap_or(&no_regions));
    tables(regions, |key, regions| records(Subject::Region(RegionId(key)), regions))?;
    tables([&a.bodies, &b.bodies], |key, bodies| {
        let (subject, motion) =
            (Subject::Body(BodyId(key)), bodies[0].map_or(0, |body| body.motion as usize));
        records(subject, bodies)?;
        records(subject, extensions.map(|all| extension(&all.bodies, key.slot, |found| found.slot)))?;
        records(subject, [a, b].map(|world| at(&world.motions, motion)))?;
        records(
            subject,
            [a, b].map(|world| world.characters.iter().find(|character| character.body == key.slot)),
        )
    })?;
    tables([&a.colliders, &b.colliders], |key, colliders| {
        let (subject, grid) =
            (Subject::Collider(ColliderId(key)), colliders[0].and_then(|collider| collider.grid));
        records(subject, colliders)?;
        records(subject, extensions.map(|all| extension(&all.colliders, key.slot, |found| found.slot)))?;
        grid.map_or(Ok(()), |grid| records(subject, [a, b].map(|world| at(&world.grids, grid as usize))))
    })?;
    let mut joint_caches = caches[0].joints.iter().zip(&caches[1].joints);
    tables([&a.joints, &b.joints], |key, joints| {
        records(Subject::Joint(JointId(key)), joints)?;
        let found = extensions.map(|all| extension(&all.joints, key.slot, |found| found.slot));
        records(Subject::Joint(JointId(key)), found)?;
        joint_caches.next().map_or(Ok(()), |(a, b)| records(Subject::Joint(JointId(key)), [Some(a), Some(b)]))
    })?;

    // From here both worlds have the same bodies and colliders.
    let bodies = states[0].bodies;
    for index in 0..caches[0].contacts.items.len().max(caches[1].contacts.items.len()) {
        let contacts = caches.each_ref().map(|caches| at(&caches.contacts, index));
        if let Some(contact) = contacts[0].or(contacts[1]) {
            records(Subject::Contact(contact.colliders.map(|slot| bodies.collider_id(slot))), contacts)?;
        }
    }
    let motions = (0..).zip(&a.motions.items).filter(|(_, motion)| motion.is_some());
    for ((motion, _), (a, b)) in motions.zip(caches[0].motions.iter().zip(&caches[1].motions)) {
        records(Subject::Body(bodies.id(bodies.motions.details[motion].body)), [Some(a), Some(b)])?;
    }
    records(Subject::World, [Some(a), Some(b)])?;
    records(Subject::World, caches.each_ref().map(Some))
}
