//! The world: all state, and the public calls that read and change it. Nothing below imports it.

mod bodies;
mod body_ref;
mod characters;
mod clock;
mod collider_ref;
mod colliders;
mod contacts;
mod counters;
mod debug_draw;
mod def;
mod difference;
mod explosion;
mod forces;
mod hooks;
mod joint_ref;
mod joints;
mod nature;
mod presence;
mod query;
#[cfg(feature = "serde")]
mod saving;
mod step;

use std::fmt;

pub use body_ref::BodyRef;
pub use clock::Advance;
pub use collider_ref::ColliderRef;
pub use contacts::{ContactPoint, ContactRef};
pub use counters::Counters;
pub use debug_draw::{DebugDraw, DebugView, Ink};
pub use def::WorldDef;
pub use difference::{Difference, Subject};
pub use explosion::{BlastHit, Explosion};
pub use hooks::Hooks;
pub use joint_ref::JointRef;
pub use query::{Hit, QueryFilter};

use crate::body::{Bodies, PartId};
use crate::broadphase::Broadphase;
use crate::character::Characters;
use crate::contact::{Contacts, NarrowPhase, PairFinder};
use crate::error::Error;
use crate::event::{Event, Journal};
use crate::finish::Finisher;
use crate::guard::Guard;
use crate::impact::{Impact, ImpactPass};
use crate::island::{Islands, Web};
use crate::joint::Joints;
use crate::math::Vec2;
use crate::solver::Solver;
use crate::store::{Digest, Hasher};
use crate::tuning::Tuning;

/// Working memory. It is kept to save allocations, is never cloned, and never affects a result.
struct Scratch {
    max_lanes: u32,
    pairs: PairFinder,
    narrow_phase: NarrowPhase,
    islands: Islands,
    solver: Solver,
    impacts: ImpactPass,
    guard: Guard,
    finisher: Finisher,
    slots: Vec<u32>,
    near: Vec<PartId>,
}

impl Scratch {
    fn new(max_lanes: u32) -> Self {
        Self {
            max_lanes,
            pairs: PairFinder::default(),
            narrow_phase: NarrowPhase::default(),
            islands: Islands::default(),
            solver: Solver::new(max_lanes),
            impacts: ImpactPass::default(),
            guard: Guard::default(),
            finisher: Finisher::default(),
            slots: Vec::new(),
            near: Vec::new(),
        }
    }
}

/// A simulation. The same calls in the same order give the same bits on every machine.
///
/// A clone is a complete save: it shares fixed geometry with the original and copies the rest.
/// [`clone_from`](Clone::clone_from) restores one, and allocates nothing once warm.
pub struct World {
    tuning: Tuning,
    bodies: Bodies,
    broadphase: Broadphase,
    contacts: Contacts,
    joints: Joints,
    characters: Characters,
    journal: Journal,
    tick: u64,
    /// Time that `advance` has been given and not yet stepped, in billionths of a tick.
    remainder: u64,
    impacts: Vec<Impact>,
    /// The part that tells of the last tick.
    counters: Counters,
    scratch: Scratch,
}

impl World {
    /// An empty world.
    pub fn new(def: WorldDef) -> Result<Self, Error> {
        def.check()?;
        Ok(Self::empty(Tuning::new(def.settings), def.max_lanes))
    }

    fn empty(tuning: Tuning, max_lanes: u32) -> Self {
        Self {
            tuning,
            bodies: Bodies::default(),
            broadphase: Broadphase::default(),
            contacts: Contacts::default(),
            joints: Joints::default(),
            characters: Characters::default(),
            journal: Journal::default(),
            tick: 0,
            remainder: 0,
            impacts: Vec::new(),
            counters: Counters::default(),
            scratch: Scratch::new(max_lanes),
        }
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The length of a tick, in seconds.
    pub fn tick_seconds(&self) -> f32 {
        self.tuning.tick
    }

    /// The acceleration of free fall.
    pub fn gravity(&self) -> Vec2 {
        self.tuning.settings.gravity
    }

    /// How many SIMD lanes the solver uses on this CPU.
    pub fn lanes(&self) -> usize {
        self.scratch.solver.main.width()
    }

    /// The impacts of the last [`step`](Self::step), or of every tick of the last
    /// [`advance`](Self::advance) or [`settle`](Self::settle), in order of time.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    /// All else that happened in those ticks, in order.
    pub fn events(&self) -> &[Event] {
        &self.journal.events[..self.journal.delivered]
    }

    /// The bodies that those ticks moved, and so the only sprites that need a new pose.
    pub fn moved(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let motions = &self.bodies.motions;
        motions.moved.iter().map(|motion| BodyRef::new(self, motions.details[motion].body))
    }

    /// The parts of the world that sleep and waking change, and the scratch beside them.
    fn web(&mut self) -> (Web<'_>, &mut Scratch, &Tuning) {
        let Self { bodies, contacts, joints, journal, scratch, tuning, .. } = self;
        (Web { bodies, contacts, joints, journal }, scratch, tuning)
    }

    /// A hash of all that shapes the future: poses, impulses, sleep timers, the next ids. Worlds with equal
    /// hashes stay equal under equal calls. Time that `advance` still holds is left out, so peers with
    /// different frame rates agree tick for tick.
    pub fn state_hash(&self) -> u64 {
        Hasher::of(self)
    }
}

impl Digest for World {
    fn digest(&self, hasher: &mut Hasher) {
        let Self {
            tuning,
            bodies,
            broadphase,
            contacts,
            joints,
            characters,
            journal,
            tick,
            remainder: _,
            impacts: _,
            counters: _,
            scratch: _,
        } = self;
        tuning.settings.digest(hasher);
        bodies.digest(hasher);
        broadphase.digest(hasher);
        contacts.digest(hasher);
        joints.digest(hasher);
        characters.digest(hasher);
        journal.digest(hasher);
        tick.digest(hasher);
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        let mut world = Self::empty(self.tuning, self.scratch.max_lanes);
        world.clone_from(self);
        world
    }

    fn clone_from(&mut self, source: &Self) {
        let Self {
            tuning,
            bodies,
            broadphase,
            contacts,
            joints,
            characters,
            journal,
            tick,
            remainder,
            impacts,
            counters,
            scratch: _,
        } = source;
        (self.tuning, self.tick, self.remainder, self.counters) = (*tuning, *tick, *remainder, *counters);
        self.bodies.clone_from(bodies);
        self.broadphase.clone_from(broadphase);
        self.contacts.clone_from(contacts);
        self.joints.clone_from(joints);
        self.characters.clone_from(characters);
        self.journal.clone_from(journal);
        self.impacts.clone_from(impacts);
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("tick", &self.tick)
            .field("bodies", &self.bodies.records.count())
            .field("colliders", &self.bodies.colliders.count())
            .finish_non_exhaustive()
    }
}
