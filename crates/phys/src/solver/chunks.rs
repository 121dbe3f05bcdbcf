//! A large world is cut into chunks of whole islands. Each goes through all its substeps while it is in the cache,
//! on any thread. An island gives the same bits in any company, so how the cut falls never reaches a result.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::stepper::{Places, Problem};
use super::worker::{Tables, Worker};
use crate::body::{Motions, STILL};
use crate::contact::{Active, Contacts};
use crate::joint::Joints;
use crate::math::Row;
use crate::store::Forest;
use crate::threads::{self, Striped};
use crate::tuning::Tuning;

/// Islands are added to a chunk until it has this many bodies.
const CHUNK_BODIES: u32 = 128;
/// A world with fewer awake bodies fits the cache whole.
const LEAST_BODIES: usize = 1024;
/// Ticks for which a cut is kept while it is valid, and for which none is tried after one that was of no use.
const PATIENCE: u32 = 64;
/// The chunk of all that is left to the main stepper.
const REST: usize = 0;
/// Each thread comes back for more chunks about this often, so that a slow or late one holds no other up.
const HELPINGS: usize = 32;

#[derive(Default)]
struct Chunk {
    bodies: Vec<u32>,
    /// Its runs in the world's lists of contacts, general joints and pins.
    runs: [Vec<Range<u32>>; 3],
}

impl Chunk {
    fn copy_links(&self, all: Problem<'_>, links: &mut [Vec<Active>; 3]) {
        for ((links, runs), all) in links.iter_mut().zip(&self.runs).zip(all.links()) {
            links.clear();
            runs.iter().for_each(|run| links.extend_from_slice(&all[run.start as usize..run.end as usize]));
        }
    }
}

pub(super) struct Chunks {
    max_lanes: u32,
    chunks: Vec<Chunk>,
    /// The links of `REST`.
    rest: [Vec<Active>; 3],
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
        let (rest, homes, hosts, places, islands) = Default::default();
        Self {
            max_lanes,
            chunks: Vec::new(),
            rest,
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
        Problem::new(&self.chunks[REST].bodies, &self.rest)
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
            chunk.runs.iter_mut().for_each(Vec::clear);
        }
        (0..).zip(&mut self.hosts).for_each(|(chunk, host)| *host = chunk);
        tied.for_each(|motion| self.hosts[self.homes[motion as usize] as usize] = REST as u32);

        let (hosts, homes) = (&self.hosts[..], &self.homes[..]);
        let host = |motion: u32| hosts[homes[motion as usize] as usize] as usize;
        for run in all.bodies.chunk_by(|&a, &b| homes[a as usize] == homes[b as usize]) {
            let bodies = &mut self.chunks[host(run[0])].bodies;
            (bodies.len() as u32 + 1..)
                .zip(run)
                .for_each(|(place, &motion)| self.places[motion as usize] = place);
            bodies.extend_from_slice(run);
        }
        for (kind, links) in all.links().into_iter().enumerate() {
            let mut start = 0;
            while let Some((&Active { motions: [a, b], .. }, later)) = links[start..].split_first() {
                let (chunk, home) = (host(b), homes[b as usize]);
                if a != STILL && host(a) != chunk {
                    return false;
                }
                let is_at_home = |&&Active { motions: [a, b], .. }: &&Active| {
                    (homes[b as usize] == home) & ((a == STILL) | (homes[a as usize] == home))
                };
                let end = start + 1 + later.iter().take_while(is_at_home).count();
                self.chunks[chunk].runs[kind].push(std::mem::replace(&mut start, end) as u32..end as u32);
            }
        }
        self.chunks[REST].copy_links(all, &mut self.rest);
        true
    }

    /// Steps the chunks that were cut from `all`, and writes their results.
    pub fn solve(
        &mut self,
        all: Problem<'_>,
        motions: &mut Motions,
        contacts: &mut Contacts,
        joints: &Joints,
        travel: &mut [Row],
        tuning: &Tuning,
    ) {
        let chunks = &self.chunks[REST + 1..];
        let parts = threads::parts_for(chunks.iter().map(|chunk| chunk.bodies.len()).sum(), LEAST_BODIES / 2);
        self.workers.resize_with(parts.max(self.workers.len()), || Worker::new(self.max_lanes));

        // The rest of the motions is only read.
        let mut velocities = std::mem::take(&mut motions.velocities);
        let tables = Tables {
            velocities: Striped::new(&mut velocities),
            travel: Striped::new(travel),
            contacts: Striped::new(contacts.pool.slots_mut()),
            motions,
            joints,
            places: Places(&self.places),
            tuning,
        };
        let (next, helping) = (AtomicUsize::new(0), chunks.len().div_ceil(parts * HELPINGS).max(1));
        threads::for_each(self.workers[..parts].iter_mut(), |worker| {
            let taken =
                std::iter::from_fn(|| chunks.chunks(helping).nth(next.fetch_add(1, Ordering::Relaxed)));
            for chunk in taken.flatten().filter(|chunk| !chunk.bodies.is_empty()) {
                chunk.copy_links(all, &mut worker.links);
                worker.solve(&chunk.bodies, &tables);
            }
        });
        motions.velocities = velocities;
    }

    /// The results that `solve` could not write.
    pub fn hand_back(&mut self, joints: &mut Joints, rising: &mut Vec<u32>) {
        for worker in &mut self.workers {
            worker.joints.drain(..).for_each(|(slot, result)| joints.table[slot].record(result));
            rising.append(&mut worker.rising);
        }
    }
}

/// Whether a cut whose largest chunk has so many bodies is of any use.
fn is_even(largest: usize, all: Problem<'_>) -> bool {
    4 * largest <= 3 * all.bodies.len()
}
