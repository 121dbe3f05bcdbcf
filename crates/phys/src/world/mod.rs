//! The world: all state, and the public calls that read and change it. Nothing below imports it.

mod bodies;
mod clock;
mod colliders;
mod contacts;
mod def;
mod explosion;
mod forces;
mod hooks;
mod queries;
mod step;
mod views;

use std::fmt;

pub use clock::Advance;
pub use contacts::{ContactPoint, ContactRef};
pub use def::WorldDef;
pub use explosion::{BlastHit, Explosion};
pub use hooks::Hooks;
pub use views::{BodyRef, ColliderRef};

use crate::body::Bodies;
use crate::broadphase::Broadphase;
use crate::contact::{Contacts, NarrowPhase, PairFinder};
use crate::error::Error;
use crate::guard::Guard;
use crate::impact::{Impact, ImpactPass};
use crate::island::Islands;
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
    slots: Vec<u32>,
    near: Vec<u32>,
}

impl Scratch {
    fn new(max_lanes: u32, tuning: &Tuning) -> Self {
        Self {
            max_lanes,
            pairs: PairFinder::default(),
            narrow_phase: NarrowPhase::default(),
            islands: Islands::default(),
            solver: Solver::new(max_lanes, tuning),
            impacts: ImpactPass::default(),
            guard: Guard::default(),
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
    tick: u64,
    /// Time that `advance` has been given and not yet stepped, in billionths of a tick.
    remainder: u64,
    impacts: Vec<Impact>,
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
            tick: 0,
            remainder: 0,
            impacts: Vec::new(),
            scratch: Scratch::new(max_lanes, &tuning),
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
        self.scratch.solver.width()
    }

    /// The impacts of the last [`step`](Self::step), or of every tick of the last
    /// [`advance`](Self::advance) or [`settle`](Self::settle), in order of time.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts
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
        let Self { tuning, bodies, broadphase, contacts, tick, remainder: _, impacts: _, scratch: _ } = self;
        tuning.settings.digest(hasher);
        bodies.digest(hasher);
        broadphase.digest(hasher);
        contacts.digest(hasher);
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
        let Self { tuning, bodies, broadphase, contacts, tick, remainder, impacts, scratch: _ } = source;
        (self.tuning, self.tick, self.remainder) = (*tuning, *tick, *remainder);
        self.bodies.clone_from(bodies);
        self.broadphase.clone_from(broadphase);
        self.contacts.clone_from(contacts);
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
