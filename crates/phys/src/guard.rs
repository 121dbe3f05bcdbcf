//! The last line against tunnelling. Contacts are planned from the velocities that a tick begins with, so a
//! body that is struck in mid-tick may fly at something that it has no contact with. Each fast body's real
//! path is therefore swept, and cut short where it would sink in. It keeps its velocity, and the next tick
//! sees the hit.

use crate::body::{Bodies, Motions, Part};
use crate::broadphase::Broadphase;
use crate::collide::{Aim, Cast, Path, Tolerance, cast, collide};
use crate::contact::{Contact, Contacts, Pair, drift, traits};
use crate::limits::{MAX_LENGTH, MAX_MAGNITUDE};
use crate::math::{Row, Vec2, max, min};
use crate::simd::{Kernel, Lanes, Wide, each_lane, padded};
use crate::store::{BitSet, for_each_bit, for_each_where};
use crate::threads::{self, BODIES_FOR_A_THREAD};
use crate::tuning::Tuning;

/// A body that moves less than this share of its inner radius cannot carry its centre into anything.
const FAST_SHARE: f32 = 0.75;
/// The share of its inner radius by which a fast collider may sink in.
const DEPTH_SHARE: f32 = 0.25;
/// Holding one body back can put it in another's way, so the sweep is repeated up to this often.
const MAX_ROUNDS: u32 = 4;
const CAST_STEPS: u32 = 48;
/// Radians in a tick. Past this, an angle has too few digits left to be wrapped.
const MAX_TURN: f32 = 4.0e6;

#[derive(Debug, Default)]
pub(crate) struct Guard {
    /// Motions whose path is not finite, or leaves the range of coordinates or speeds. They have been stopped.
    pub lost: Vec<u32>,
    /// Dynamic bodies whose paths are swept.
    fast: BitSet,
    /// Those cut short in this tick. The gaps that the solver carried along assumed the whole move.
    held: BitSet,
    /// Bodies whose contacts are to be looked at next, those contacts as a set and as a list, and the share of
    /// their travel that some bodies can make.
    changed: Vec<u32>,
    marked: BitSet,
    contacts: Vec<u32>,
    stops: Vec<(u32, f32)>,
    /// What each thread's screen found.
    picked: Vec<Vec<u32>>,
}

/// What the guard reads and changes.
pub(crate) struct Paths<'a> {
    pub bodies: &'a mut Bodies,
    pub broadphase: &'a mut Broadphase,
    pub contacts: &'a mut Contacts,
    pub tuning: &'a Tuning,
    pub awake: &'a [u32],
    /// By motion.
    pub travel: &'a mut [Row],
    /// Bodies that no longer collide.
    pub broken: &'a BitSet,
    pub allows: &'a mut dyn FnMut(&Pair) -> bool,
}

impl Guard {
    /// Finds the fast bodies, and makes their fat boxes cover their paths. Returns whether there are any.
    pub fn find_fast(&mut self, paths: &mut Paths<'_>, max_lanes: u32) -> bool {
        self.fast.clear();
        self.held.clear();
        let mut is_any = false;
        self.screen(paths, max_lanes);
        for index in 0..self.changed.len() {
            let slot = self.changed[index];
            let motions = &mut paths.bodies.motions;
            let (travel, pose, course) =
                (paths.travel[slot as usize], motions.poses[slot as usize], &motions.courses[slot as usize]);
            let velocity = &mut motions.velocities[slot as usize];
            let is_sound = (pose + travel).linear().abs().cmple(Vec2::splat(MAX_LENGTH)).all()
                & (travel.angular().abs() <= MAX_TURN)
                & (velocity.reach(1.0) <= 2.0 * MAX_MAGNITUDE);
            if !is_sound {
                *velocity = Row::ZERO;
                self.lost.push(slot);
                self.shorten(paths, slot, Row::ZERO);
            } else if travel.reach(pose.0[3]) > FAST_SHARE * course.inner_radius()
                && !paths.broken.contains(motions.details[slot].body)
            {
                // Joints and forces can pass the speed cap within a tick, which is only applied at its end.
                let allowed = course.capped(travel, 2.0 * paths.tuning.max_speed * paths.tuning.tick);
                if motions.details[slot].is_dynamic {
                    self.fast.insert(slot);
                }
                if allowed != travel {
                    self.shorten(paths, slot, allowed);
                }
                paths.broadphase.fit(paths.bodies, slot, allowed, paths.tuning);
                is_any = true;
            }
        }
        is_any
    }

    /// Lists in `changed` the bodies that may be fast or lost.
    fn screen(&mut self, paths: &Paths<'_>, max_lanes: u32) {
        let parts = threads::parts_for(paths.awake.len(), BODIES_FOR_A_THREAD);
        self.picked.resize_with(parts.max(self.picked.len()), Vec::new);
        let (motions, travel) = (&paths.bodies.motions, &*paths.travel);
        threads::for_each(threads::runs(paths.awake, parts).zip(&mut self.picked), |((awake, _), picked)| {
            Lanes::<()>::new(max_lanes).run(Screen { awake, motions, travel, picked })
        });
        self.changed.clear();
        self.picked.iter_mut().for_each(|picked| self.changed.append(picked));
    }

    /// Cuts the fast bodies' paths short where they must be. Pairs must have been found since `find_fast`.
    pub fn sweep(&mut self, paths: &mut Paths<'_>) {
        self.fast.list(&mut self.changed);
        for _ in 0..MAX_ROUNDS {
            for motion in self.changed.drain(..) {
                paths
                    .contacts
                    .for_each_of(paths.bodies, motion, |_, contact| _ = self.marked.insert(contact));
            }
            self.marked.list(&mut self.contacts);
            self.marked.clear();
            self.find_stops(paths);
            // The earliest stop of each body comes last.
            self.stops.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
            while let Some((motion, fraction)) = self.stops.pop() {
                if self.changed.last() != Some(&motion) {
                    self.changed.push(motion);
                    self.shorten(paths, motion, paths.travel[motion as usize] * fraction);
                }
            }
            if self.changed.is_empty() {
                return;
            }
        }
    }

    fn shorten(&mut self, paths: &mut Paths<'_>, slot: u32, travel: Row) {
        paths.travel[slot as usize] = travel;
        self.held.insert(slot);
        paths
            .contacts
            .for_each_of(paths.bodies, slot, |contacts, contact| contacts.pool[contact].invalidate());
    }

    fn find_stops(&mut self, paths: &mut Paths<'_>) {
        let Paths { bodies, contacts, travel, tuning, broken, allows, .. } = paths;
        let moves = Moves { bodies, travel, tuning };
        let is_suspect = |slot| {
            let contact = &contacts.pool[slot];
            !moves.is_clear(
                contact,
                self.held.contains(contact.motions[0]) | self.held.contains(contact.motions[1]),
            )
        };
        for_each_where(&self.contacts, is_suspect, |slot| {
            let contact = &contacts.pool[slot];
            for side in (0..2)
                .filter(|&side| self.fast.contains(contact.motions[side]) && !contact.is(traits::SENSOR))
            {
                let ids = [contact.part(side), contact.part(1 - side)];
                let parts = [bodies.part(ids[0]), bodies.part(ids[1])];
                if !broken.contains(parts[1].collider.body)
                    && let Some(Cast { fraction, manifold }) = moves.sinks_at(parts)
                {
                    let pair = || Pair {
                        parties: ids.map(|id| bodies.party(id)),
                        normal: manifold.normal,
                        gap: manifold.gap,
                    };
                    if !contact.is(traits::HOOKED) || allows(&pair()) {
                        self.stops.push((contact.motions[side], fraction));
                    }
                }
            }
        });
    }
}

/// Picks the bodies that may be fast or lost.
struct Screen<'a> {
    awake: &'a [u32],
    motions: &'a Motions,
    travel: &'a [Row],
    picked: &'a mut Vec<u32>,
}

impl Kernel<()> for Screen<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, (): &mut ()) {
        // With one length for all, an index is checked once.
        let (poses, count) = (&self.motions.poses[..], self.motions.poses.len());
        let (velocities, courses, travel) =
            (&self.motions.velocities[..count], &self.motions.courses[..count], &self.travel[..count]);
        for real in self.awake.chunks(N) {
            let slots = padded::<N>(real);
            let ([x, y, _, reach], travel) = (W::gather(cpu, poses, &slots), W::gather(cpu, travel, &slots));
            let velocity = W::gather(cpu, velocities, &slots);
            let inner_radius = W::load(cpu, &each_lane(|lane| courses[slots[lane] as usize].inner_radius()));
            let distance = travel[0].magnitude() + travel[1].magnitude() + reach * travel[2].magnitude();
            let is_slow = (inner_radius * W::splat(cpu, FAST_SHARE)).above(distance);
            // A NaN anywhere fails this too.
            let extremes = x.magnitude()
                + y.magnitude()
                + distance
                + (velocity[0] + velocity[1] + velocity[2]).magnitude();
            let is_sound = W::splat(cpu, 0.5 * MAX_LENGTH).above(extremes);
            for_each_bit(W::bits(!(is_slow & is_sound)) & (u64::MAX >> (64 - real.len())), 0, |lane| {
                self.picked.push(real[lane])
            });
        }
    }
}

/// The bodies, and how they are about to move.
struct Moves<'a> {
    bodies: &'a Bodies,
    travel: &'a [Row],
    tuning: &'a Tuning,
}

impl Moves<'_> {
    #[inline(always)]
    fn depth(&self, inner_radius: f32) -> f32 {
        max(DEPTH_SHARE * inner_radius, self.tuning.slop)
    }

    /// Whether what a contact knows already shows that its pair sinks in no farther than it may.
    #[inline(always)]
    fn is_clear(&self, contact: &Contact, is_held: bool) -> bool {
        let (motions, [a, b]) =
            (&self.bodies.motions, [contact.motions[0] as usize, contact.motions[1] as usize]);
        let inner_radius = |motion: usize| motions.courses[motion].inner_radius();
        let thinnest = min(inner_radius(if contact.is(traits::ANCHORED) { b } else { a }), inner_radius(b));
        let (poses, depth) = ([motions.poses[a].0, motions.poses[b].0], self.depth(thinnest));
        let swing =
            poses[0][3] * self.travel[a].angular().abs() + poses[1][3] * self.travel[b].angular().abs();
        let shift = (self.travel[a] - self.travel[b]).linear();
        let movement = shift.x.abs() + shift.y.abs() + swing;

        // The solver's gaps are those of two points, which say little of a long slide.
        let least_gap = min(contact.gaps.0[0], contact.gaps.0[1]) - swing;
        let is_solved = (contact.count > 0) & !is_held & (least_gap > -depth) & (movement < thinnest);
        let room = contact.axis.0[2] - drift(contact.built_at.0, &poses);
        let stays_apart =
            (contact.count == 0) & (room > 0.0) & (shift.dot(contact.normal()) + swing < room + depth);
        (movement <= depth) | ((is_solved | stays_apart) & !contact.is(traits::ONE_WAY))
    }

    /// When the first part's own movement sinks it into the second.
    fn sinks_at<'a>(&self, parts: [Part<'a>; 2]) -> Option<Cast> {
        let sweep = |part: &Part<'a>| self.bodies.sweep(part, self.travel[part.collider.motion as usize]);
        let (sweeps, slop) = ([sweep(&parts[0]), sweep(&parts[1])], self.tuning.slop);
        let [own, other] = &sweeps;
        let tolerance = Tolerance { reach: Path::movement([&own.path, &other.path]), slop };
        let start = collide([own.shape, other.shape], [own.frame(), other.frame()], tolerance);
        let depth = self.depth(parts[0].collider.inner_radius);
        let is_one_way = parts.iter().any(Part::is_one_way);
        if is_one_way && start.gap < -slop {
            return None;
        }
        // Any deeper, and a one-way part would take it to be passing through.
        let depth = if is_one_way { min(depth, 0.5 * self.tuning.margin) } else { depth };
        let hit = cast(
            &sweeps,
            start,
            Aim { gap: min(start.gap, 0.0) - depth, slop: 0.5 * depth, max_steps: CAST_STEPS },
        )?;
        let normal = hit.manifold.normal;
        // If the other is catching up from behind, holding this one back would only make it worse.
        let is_own_doing = own.path.shift().dot(normal.into()) + own.path.swing() > 0.0;
        (is_own_doing && parts[0].is_solid_towards(normal) && parts[1].is_solid_towards(-normal))
            .then_some(hit)
    }
}
