//! What a world holds, and how it is cloned and hashed.

use std::fmt;

use super::counters::Counters;
use super::def::WorldDef;
use super::redraw::Redraws;
use crate::body::{Bodies, PartId};
use crate::broadphase::{Broadphase, Refits};
use crate::character::Characters;
use crate::contact::{Contacts, Crowds, PairContext, PairFinder, Unloader};
use crate::narrow_phase::{NarrowPhase, Pushes, Tracker};

use crate::continuous::ContinuousCollision;
use crate::error::Error;
use crate::event::{Event, EventLog};
use crate::impact::{Impact, ImpactPass};
use crate::integrate::{Finalizer, SubstepForces};
use crate::island::{ConstraintGraph, Islands};
use crate::joint::Joints;
use crate::math::Vec2;
use crate::region::Regions;
use crate::saved::State;
use crate::solver::{FreeIslands, Solver};
use crate::store::{Digest, Hasher};
use crate::tuning::Tuning;

/// Working memory. It is kept to save allocations, is never cloned, and never affects a result.
pub(super) struct Scratch {
    pub(super) max_lanes: u32,
    pub(super) forces: SubstepForces,
    pub(super) pairs: PairFinder,
    pub(super) narrow_phase: NarrowPhase,
    /// The moving walls of a tick.
    pub(super) walls: Vec<u32>,
    pub(super) crowds: Crowds,
    pub(super) pushes: Pushes,
    pub(super) tracker: Tracker,
    pub(super) islands: Islands,
    pub(super) solver: Solver,
    pub(super) impacts: ImpactPass,
    pub(super) continuous: ContinuousCollision,
    pub(super) free_islands: FreeIslands,
    pub(super) finalizer: Finalizer,
    pub(super) refits: Refits,
    pub(super) unloader: Unloader,
    pub(super) slots: Vec<u32>,
    pub(super) near: Vec<PartId>,
}

impl Scratch {
    fn new(max_lanes: u32) -> Self {
        Self {
            max_lanes,
            forces: SubstepForces::default(),
            pairs: PairFinder::new(max_lanes),
            narrow_phase: NarrowPhase::default(),
            walls: Vec::new(),
            crowds: Crowds::default(),
            pushes: Pushes::default(),
            tracker: Tracker::default(),
            islands: Islands::default(),
            solver: Solver::new(max_lanes),
            impacts: ImpactPass::default(),
            continuous: ContinuousCollision::default(),
            free_islands: FreeIslands::default(),
            finalizer: Finalizer::default(),
            refits: Refits::default(),
            unloader: Unloader::default(),
            slots: Vec::new(),
            near: Vec::new(),
        }
    }
}

/// A simulation of bodies and joints. The same calls in the same order give the same bits on every machine.
///
/// A clone is a complete save: it shares fixed geometry with the original and copies the rest.
/// [`clone_from`](Clone::clone_from) restores one, and allocates nothing once its buffers have grown to fit.
pub struct World {
    pub(super) tuning: Tuning,
    pub(super) bodies: Bodies,
    pub(super) broadphase: Broadphase,
    pub(super) contacts: Contacts,
    pub(super) joints: Joints,
    pub(super) characters: Characters,
    pub(super) regions: Regions,
    pub(super) event_log: EventLog,
    pub(super) tick: u64,
    /// Time that `advance` has been given and not yet stepped, in billionths of a tick.
    pub(super) remainder: u64,
    pub(super) impacts: Vec<Impact>,
    /// Only the fields about the last tick are set.
    pub(super) counters: Counters,
    pub(super) redraws: Redraws,
    pub(super) scratch: Scratch,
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
            regions: Regions::default(),
            event_log: EventLog::default(),
            tick: 0,
            remainder: 0,
            impacts: Vec::new(),
            counters: Counters::default(),
            redraws: Redraws::default(),
            scratch: Scratch::new(max_lanes),
        }
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The length of a tick, in simulated seconds.
    pub fn tick_seconds(&self) -> f32 {
        self.tuning.tick
    }

    /// The acceleration of free fall, outside every [region](Self::gravity_at).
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

    /// The events of the last [`step`](Self::step), or of every tick of the last [`advance`](Self::advance) or
    /// [`settle`](Self::settle), in order.
    pub fn events(&self) -> &[Event] {
        &self.event_log.events[..self.event_log.delivered]
    }

    /// The size of the world, and the work of its last tick.
    pub fn counters(&self) -> Counters {
        Counters {
            bodies: self.bodies.records.count(),
            colliders: self.bodies.colliders.count(),
            joints: self.joints.table.count(),
            // Less the null contact.
            pairs: self.contacts.pool.count() - 1,
            ..self.counters
        }
    }

    pub(super) fn state(&self) -> State<'_> {
        let Self {
            tuning,
            bodies,
            broadphase,
            contacts,
            joints,
            characters,
            regions,
            event_log,
            tick,
            remainder,
            ..
        } = self;
        State {
            tuning,
            bodies,
            broadphase,
            contacts,
            joints,
            characters,
            regions,
            event_log,
            tick: *tick,
            remainder: *remainder,
        }
    }

    /// The parts of the world that sleep and waking change, and the scratch beside them.
    pub(super) fn graph(&mut self) -> (ConstraintGraph<'_>, &mut Scratch, &Tuning) {
        let Self { bodies, contacts, joints, event_log, scratch, tuning, .. } = self;
        (ConstraintGraph { bodies, contacts, joints, event_log }, scratch, tuning)
    }

    /// The parts of the world that finding pairs uses, and the scratch beside them.
    pub(super) fn pair_context(&mut self) -> (PairContext<'_>, &mut Scratch) {
        let Self { bodies, joints, broadphase, contacts, event_log, tuning, scratch, .. } = self;
        (PairContext { bodies, joints, broadphase, contacts, event_log, tuning }, scratch)
    }

    /// A hash of all the state that affects later ticks: poses, impulses, sleep timers, the next ids.
    /// Worlds with equal hashes stay equal under equal calls, so compare it between peers to detect a desync.
    /// Time left over from `advance` is not hashed, so peers with different frame rates agree tick for tick.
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
            regions,
            event_log,
            tick,
            remainder: _,
            impacts: _,
            counters: _,
            redraws: _,
            scratch: _,
        } = self;
        tuning.settings.digest(hasher);
        bodies.digest(hasher);
        broadphase.digest(hasher);
        contacts.digest(hasher);
        joints.digest(hasher);
        characters.digest(hasher);
        regions.digest(hasher);
        event_log.digest(hasher);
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
            regions,
            event_log,
            tick,
            remainder,
            impacts,
            counters,
            redraws: _,
            scratch: _,
        } = source;
        (self.tuning, self.tick, self.remainder, self.counters) = (*tuning, *tick, *remainder, *counters);
        self.bodies.clone_from(bodies);
        self.broadphase.clone_from(broadphase);
        self.contacts.clone_from(contacts);
        self.joints.clone_from(joints);
        self.characters.clone_from(characters);
        self.regions.clone_from(regions);
        self.redraws.note_everything();
        self.event_log.clone_from(event_log);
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
