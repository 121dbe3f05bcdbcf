//! A large world is cut into chunks of whole islands. Each goes through all its substeps while it is in the cache,
//! on any thread. An island gives the same bits in any company, so how the cut falls never reaches a result.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::stepper::{Flight, Places, Problem, Stepper};
use crate::body::{Motions, STILL};
use crate::contact::{Active, Contacts};
use crate::joint::{Joints, Outcome};
use crate::math::Row;
use crate::store::Forest;
use crate::threads::{self, Outbox, Window};
use crate::tuning::Tuning;

/// Islands are added to a chunk until it has this many bodies.
const CHUNK_BODIES: u32 = 128;
/// A world with fewer awake bodies fits the cache whole.
const LEAST_BODIES: usize = 1024;
/// Ticks for which a cut is kept while it is valid, and for which none is tried after one that was of no use.
const PATIENCE: u32 = 64;
/// The chunk of all that is left to the main stepper.
const REST: usize = 0;

#[derive(Default)]
struct Chunk {
    bodies: Vec<u32>,
    /// Contacts, general joints and pins.
    links: [Vec<Active>; 3],
}

impl Chunk {
    fn problem(&self) -> Problem<'_> {
        Problem { bodies: &self.bodies, contacts: &self.links[0], joints: [&self.links[1], &self.links[2]] }
    }
}

/// A thread's stepper, and its results until they are handed back.
struct Worker {
    stepper: Stepper,
    /// By place: velocities, retentions and accelerations.
    rows: [Vec<Row>; 3],
    /// Velocity and travel.
    bodies: Outbox<[Row; 2]>,
    contacts: Outbox<[Row; 2]>,
    joints: Vec<(u32, Outcome)>,
    rising: Vec<u32>,
}

pub(super) struct Chunks {
    max_lanes: u32,
    chunks: Vec<Chunk>,
    /// By motion: its chunk in the last cut.
    homes: Vec<u32>,
    /// By chunk: the one that takes its work in this tick, which is itself or `REST`.
    hosts: Vec<u32>,
    /// By motion: its place in its chunk, counting from 1. Zero for all that are in none.
    places: Vec<u32>,
    forest: Forest,
    /// By root: the size of its island, and then its chunk.
    islands: Vec<u32>,
    workers: Vec<Worker>,
    patience: u32,
}

impl Chunks {
    pub fn new(max_lanes: u32) -> Self {
        let (homes, hosts, places, islands) = Default::default();
        Self {
            max_lanes,
            chunks: Vec::new(),
            homes,
            hosts,
            places,
            forest: Forest::default(),
            islands,
            workers: Vec::new(),
            patience: 0,
        }
    }

    /// What `divide` left to the main stepper.
    pub fn rest(&self) -> Problem<'_> {
        self.chunks[REST].problem()
    }

    /// Returns whether it set any chunks apart. Those with one of the `tied` bodies are not: impacts are
    /// resolved on one thread, and a kinematic body may be shared by many islands.
    pub fn divide(
        &mut self,
        all: Problem<'_>,
        slots: usize,
        tied: impl Iterator<Item = u32> + Clone,
    ) -> bool {
        if all.bodies.len() < LEAST_BODIES {
            return false;
        }
        self.homes.resize(slots.max(self.homes.len()), REST as u32);
        self.places.resize(self.homes.len(), STILL);
        self.patience = self.patience.saturating_sub(1);
        if self.patience > 0 && self.hosts.is_empty() {
            return false;
        }
        if self.patience == 0 || !self.deal(all, tied.clone()) {
            if !is_even(self.cut(all), all) {
                self.hosts.clear();
                return false;
            }
            self.deal(all, tied);
        }
        let largest = self.chunks.iter().map(|chunk| chunk.bodies.len()).max().unwrap_or(0);
        if !is_even(largest, all) {
            self.hosts.clear();
        }
        !self.hosts.is_empty()
    }

    /// Finds the islands, and gives each a home. Returns the size of the largest chunk.
    fn cut(&mut self, all: Problem<'_>) -> usize {
        self.forest.make_room(self.homes.len());
        self.islands.resize(self.homes.len(), 0);
        for &motion in all.bodies {
            self.forest.plant(motion, motion);
            self.islands[motion as usize] = 0;
        }
        for link in all.links().into_iter().flatten().filter(|link| link.motions[0] != STILL) {
            self.forest.join(link.motions);
        }
        all.bodies.iter().for_each(|&motion| self.islands[self.forest.root(motion) as usize] += 1);

        self.homes.fill(REST as u32);
        let (mut chunk, mut size, mut largest) = (1, 0, 0);
        // A root is the first of its island.
        for &motion in all.bodies {
            let root = self.forest.root(motion) as usize;
            if root == motion as usize {
                (chunk, size) = if size >= CHUNK_BODIES { (chunk + 1, 0) } else { (chunk, size) };
                size += std::mem::replace(&mut self.islands[root], chunk);
                largest = largest.max(size);
            }
            self.homes[motion as usize] = self.islands[root];
        }
        self.hosts.resize(chunk as usize + 1, 0);
        self.chunks.resize_with(self.hosts.len().max(self.chunks.len()), Chunk::default);
        self.patience = PATIENCE;
        largest as usize
    }

    /// Sorts the work into its chunks. Returns false if some link now joins two.
    fn deal(&mut self, all: Problem<'_>, tied: impl Iterator<Item = u32>) -> bool {
        for chunk in &mut self.chunks {
            chunk.bodies.drain(..).for_each(|motion| self.places[motion as usize] = STILL);
            chunk.links.iter_mut().for_each(Vec::clear);
        }
        (0..).zip(&mut self.hosts).for_each(|(chunk, host)| *host = chunk);
        tied.for_each(|motion| self.hosts[self.homes[motion as usize] as usize] = REST as u32);

        let host = |motion: u32| self.hosts[self.homes[motion as usize] as usize] as usize;
        for &motion in all.bodies {
            let bodies = &mut self.chunks[host(motion)].bodies;
            bodies.push(motion);
            self.places[motion as usize] = bodies.len() as u32;
        }
        let mut is_valid = true;
        for (kind, links) in all.links().into_iter().enumerate() {
            for &link @ Active { motions: [a, b], .. } in links {
                is_valid &= (a == STILL) | (host(a) == host(b));
                self.chunks[host(b)].links[kind].push(link);
            }
        }
        is_valid
    }

    pub fn solve(&mut self, motions: &Motions, contacts: &Contacts, joints: &Joints, tuning: &Tuning) {
        let chunks = &self.chunks[REST + 1..];
        let parts = threads::parts_for(chunks.iter().map(|chunk| chunk.bodies.len()).sum(), LEAST_BODIES / 2);
        self.workers.resize_with(parts.max(self.workers.len()), || Worker::new(self.max_lanes));

        // Each thread takes the next chunk that is left, so a slow or late one holds no other up.
        let next = AtomicUsize::new(0);
        threads::for_each(self.workers[..parts].iter_mut(), |worker| {
            let taken = std::iter::from_fn(|| chunks.get(next.fetch_add(1, Ordering::Relaxed)));
            for chunk in taken.filter(|chunk| !chunk.bodies.is_empty()) {
                worker.solve(chunk.problem(), Places(&self.places), motions, contacts, joints, tuning);
            }
        });
    }

    pub fn hand_back(
        &mut self,
        motions: &mut Motions,
        contacts: &mut Contacts,
        joints: &mut Joints,
        travel: &mut [Row],
        rising: &mut Vec<u32>,
    ) {
        // Each thread takes a range of slots, and picks its results out of every worker's.
        let parts = self.workers.iter().filter(|worker| !worker.bodies.is_empty()).count().max(1);
        let windows = Window::split(&mut motions.velocities, parts)
            .zip(Window::split(travel, parts))
            .zip(Window::split(contacts.pool.slots_mut(), parts));
        threads::for_each(windows, |((mut velocities, mut travel), mut contacts)| {
            for worker in &self.workers {
                for (slot, &result) in worker.bodies.bound_for(velocities.slots()) {
                    [velocities[slot], travel[slot]] = result;
                }
                for (slot, &result) in worker.contacts.bound_for(contacts.slots()) {
                    contacts[slot].record(result);
                }
            }
        });
        for worker in &mut self.workers {
            worker.bodies.clear();
            worker.contacts.clear();
            worker.joints.drain(..).for_each(|(slot, result)| joints.table[slot].record(result));
            rising.append(&mut worker.rising);
        }
        contacts.reset_null();
    }
}

/// Whether a cut whose largest chunk has so many bodies is of any use.
fn is_even(largest: usize, all: Problem<'_>) -> bool {
    4 * largest <= 3 * all.bodies.len()
}

impl Worker {
    fn new(max_lanes: u32) -> Self {
        let (rows, bodies, contacts, joints, rising) = Default::default();
        Self { stepper: Stepper::new(max_lanes), rows, bodies, contacts, joints, rising }
    }

    fn solve(
        &mut self,
        problem: Problem<'_>,
        places: Places<'_>,
        motions: &Motions,
        contacts: &Contacts,
        joints: &Joints,
        tuning: &Tuning,
    ) {
        // Batches read contacts in no order. Touching them in slot order first lets the CPU fetch ahead.
        let touch = |link: &Active| {
            u32::from(contacts.pool[link.slot].count) ^ contacts.pool[link.slot].axis.0[0].to_bits()
        };
        std::hint::black_box(problem.contacts.iter().map(touch).fold(0, |all, bits| all ^ bits));
        for (own, all) in
            self.rows.iter_mut().zip([&motions.velocities, &motions.retentions, &motions.accelerations])
        {
            own.clear();
            own.push(all[STILL as usize]);
            own.extend(problem.bodies.iter().map(|&motion| all[motion as usize]));
        }
        let [velocities, retentions, accelerations] = &mut self.rows;
        self.stepper.make_room(velocities.len());
        self.stepper.prepare(problem, places, motions, contacts, joints, tuning);
        for _ in 0..tuning.settings.substeps {
            self.stepper.substep(Flight { velocities, retentions, accelerations }, &[], tuning);
        }

        let moves = velocities.iter().zip(&self.stepper.travel).skip(1);
        for (&motion, (&velocity, &travel)) in problem.bodies.iter().zip(moves) {
            self.bodies.push(motion, [velocity, travel]);
        }
        let risen = self.rising.len();
        self.stepper
            .report_contacts(tuning, &mut self.rising, |slot, result| self.contacts.push(slot, result));
        self.rising[risen..].iter_mut().for_each(|place| *place = problem.bodies[*place as usize - 1]);
        self.stepper.report_joints(|slot, result| self.joints.push((slot, result)));
    }
}
