//! The last line against tunnelling. Contacts are planned from the velocities that a tick begins with, so a
//! body that is struck in mid-tick may fly at something that it has no contact with. Each fast body's real
//! path is therefore swept, and cut short where it would sink in. It keeps its velocity, and the next tick
//! sees the hit.

mod screen;

use screen::{FAST_SHARE, Screen, Suspects, allowed_depth};

use crate::body::{Bodies, Part};
use crate::broadphase::Broadphase;
use crate::collide::{Aim, Cast, Path, Tolerance, cast, collide};
use crate::contact::{Contacts, Pair, traits};
use crate::limits::{MAX_LENGTH, MAX_MAGNITUDE};
use crate::math::{Row, Vec2, min};
use crate::simd::Lanes;
use crate::store::BitSet;
use crate::threads::{self, BODIES_FOR_A_THREAD};
use crate::tuning::Tuning;

/// With at least one awake body in this many fast, looking at every contact costs less than walking their lists.
const MANY_FAST: usize = 4;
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
    /// Those of the contacts that need a cast.
    suspects: Vec<u32>,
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
    pub fn sweep(&mut self, paths: &mut Paths<'_>, max_lanes: u32) {
        self.fast.list(&mut self.changed);
        for round in 0..MAX_ROUNDS {
            if round == 0 && MANY_FAST * self.changed.len() >= paths.awake.len() {
                paths.contacts.awake.list(&mut self.contacts);
            } else {
                self.list_contacts_of_changed(paths);
            }
            self.changed.clear();
            self.find_stops(paths, max_lanes);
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

    fn list_contacts_of_changed(&mut self, paths: &mut Paths<'_>) {
        for &motion in &self.changed {
            paths.contacts.for_each_of(paths.bodies, motion, |_, contact| _ = self.marked.insert(contact));
        }
        self.marked.list(&mut self.contacts);
        self.marked.clear();
    }

    fn shorten(&mut self, paths: &mut Paths<'_>, slot: u32, travel: Row) {
        paths.travel[slot as usize] = travel;
        self.held.insert(slot);
        paths
            .contacts
            .for_each_of(paths.bodies, slot, |contacts, contact| contacts.pool[contact].invalidate());
    }

    fn find_stops(&mut self, paths: &mut Paths<'_>, max_lanes: u32) {
        let Paths { bodies, contacts, travel, tuning, broken, allows, .. } = paths;
        let moves = Moves { bodies, travel, tuning };
        Lanes::<()>::new(max_lanes).run(Suspects {
            slots: &self.contacts,
            contacts: contacts.pool.slots(),
            motions: &bodies.motions,
            travel,
            held: &self.held,
            tuning,
            picked: &mut self.suspects,
        });
        for slot in self.suspects.drain(..) {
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
    /// When the first part's own movement sinks it into the second.
    fn sinks_at<'a>(&self, parts: [Part<'a>; 2]) -> Option<Cast> {
        let sweep = |part: &Part<'a>| self.bodies.sweep(part, self.travel[part.collider.motion as usize]);
        let (sweeps, slop) = ([sweep(&parts[0]), sweep(&parts[1])], self.tuning.slop);
        let [own, other] = &sweeps;
        let tolerance = Tolerance { reach: Path::movement([&own.path, &other.path]), slop };
        let start = collide([own.shape, other.shape], [own.frame(), other.frame()], tolerance);
        let depth = allowed_depth((), parts[0].collider.inner_radius, self.tuning);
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
