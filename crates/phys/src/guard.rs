//! The last line against tunnelling. Contacts are planned from the velocities that a tick begins with, so a
//! body that is struck in mid-tick may fly at something that it has no contact with. Each fast body's real
//! path is therefore swept, and cut short where it would sink in. It keeps its velocity, and the next tick
//! sees the hit.

use crate::body::{Bodies, Part, PartId};
use crate::broadphase::Broadphase;
use crate::collide::{Cast, Tolerance, cast, collide};
use crate::contact::{Contacts, Pair, may_meet};
use crate::joint::Joints;
use crate::limits::MAX_LENGTH;
use crate::math::{Row, Vec2, max, min};
use crate::store::BitSet;
use crate::tuning::Tuning;

/// A body that moves less than this share of its inner radius cannot carry its centre into anything.
const FAST_SHARE: f32 = 0.75;
/// The share of its inner radius by which a fast collider may sink in.
const DEPTH_SHARE: f32 = 0.25;
/// Holding one body back can put it in another's way, so the sweep is repeated up to this often.
const MAX_ROUNDS: u32 = 4;
const CAST_STEPS: u32 = 48;

#[derive(Debug, Default)]
pub(crate) struct Guard {
    /// Motions whose path is not finite, or leaves the range of coordinates. They have been stopped.
    pub lost: Vec<u32>,
    fast: Vec<u32>,
    near: Vec<PartId>,
}

/// What the guard reads and changes.
pub(crate) struct Paths<'a> {
    pub bodies: &'a mut Bodies,
    pub broadphase: &'a mut Broadphase,
    pub contacts: &'a mut Contacts,
    pub joints: &'a Joints,
    pub tuning: &'a Tuning,
    pub awake: &'a [u32],
    /// By motion.
    pub travel: &'a mut [Row],
    /// Bodies that no longer collide.
    pub broken: &'a BitSet,
    pub allows: &'a mut dyn FnMut(&Pair) -> bool,
}

impl Guard {
    pub fn run(&mut self, paths: &mut Paths<'_>) {
        self.find_fast(paths);
        for _ in 0..MAX_ROUNDS {
            let mut all_clear = true;
            for index in 0..self.fast.len() {
                let slot = self.fast[index];
                let fraction = self.clear_fraction(slot, paths);
                if fraction < 1.0 {
                    paths.shorten(slot, paths.travel[slot as usize] * fraction);
                    all_clear = false;
                }
            }
            if all_clear {
                return;
            }
        }
    }

    fn find_fast(&mut self, paths: &mut Paths<'_>) {
        self.fast.clear();
        for &slot in paths.awake {
            let motions = &mut paths.bodies.motions;
            let (travel, pose, motion) =
                (paths.travel[slot as usize], motions.poses[slot as usize], &motions.details[slot]);
            let velocity = &mut motions.velocities[slot as usize];
            let is_sound = (pose + travel).linear().abs().cmple(Vec2::splat(MAX_LENGTH)).all()
                && (travel.angular() + velocity.reach(1.0)).is_finite();
            if !is_sound {
                *velocity = Row::ZERO;
                self.lost.push(slot);
                paths.shorten(slot, Row::ZERO);
            } else if travel.reach(pose.0[3]) > FAST_SHARE * motion.inner_radius
                && !paths.broken.contains(motion.body)
            {
                // Joints and forces can pass the speed cap within a tick, which is only applied at its end.
                let allowed = motion.capped(travel, 2.0 * paths.tuning.max_speed * paths.tuning.tick);
                if motion.is_dynamic {
                    self.fast.push(slot);
                }
                if allowed != travel {
                    paths.shorten(slot, allowed);
                }
                paths.broadphase.cover(paths.bodies, slot, allowed, paths.tuning);
            }
        }
    }

    /// The share of its travel that a body can make.
    fn clear_fraction(&mut self, slot: u32, paths: &mut Paths<'_>) -> f32 {
        let (bodies, mut fraction) = (&*paths.bodies, 1.0);
        for id in
            bodies.colliders_of(bodies.motions.details[slot].body).map(|collider| PartId::new(collider, 0))
        {
            let own = bodies.part(id);
            if own.collider.role.is_sensor {
                continue;
            }
            paths.broadphase.near(
                bodies,
                paths.broadphase.proxies[own.collider.proxy].bounds,
                paths.tuning,
                &mut self.near,
            );
            for &other_id in &self.near {
                let other = bodies.part(other_id);
                let is_solid = !other.collider.role.is_sensor && !paths.broken.contains(other.collider.body);
                if is_solid
                    && may_meet(bodies, paths.joints, own.collider, other.collider)
                    && let Some(Cast { fraction: reached, manifold }) = paths.sinks_at([own, other])
                {
                    let pair = || Pair {
                        parties: [id, other_id].map(|id| bodies.party(id)),
                        normal: manifold.normal,
                        gap: manifold.gap,
                    };
                    if !(own.collider.role.asks_hooks || other.collider.role.asks_hooks)
                        || (paths.allows)(&pair())
                    {
                        fraction = min(fraction, reached);
                    }
                }
            }
        }
        fraction
    }
}

impl Paths<'_> {
    fn shorten(&mut self, slot: u32, travel: Row) {
        self.travel[slot as usize] = travel;
        // The gaps that the solver carried along assumed the whole move.
        self.contacts.for_each_of(self.bodies, slot, |contacts, contact| contacts.pool[contact].invalidate());
    }

    /// When the first part's own movement sinks it into the second.
    fn sinks_at(&self, parts: [Part<'_>; 2]) -> Option<Cast> {
        let sweeps = parts.map(|part| self.bodies.sweep(&part, self.travel[part.collider.motion as usize]));
        let ([own, other], slop) = (&sweeps, self.tuning.slop);
        let depth = max(DEPTH_SHARE * parts[0].collider.inner_radius, slop);
        let movement = (own.travel - other.travel).reach(0.0) + own.swing() + other.swing();
        if movement <= depth {
            return None;
        }
        let start =
            collide([own.shape, other.shape], [own.frame, other.frame], Tolerance { reach: movement, slop });
        let is_one_way = parts.iter().any(Part::is_one_way);
        if is_one_way && start.gap < -slop {
            return None;
        }
        // Any deeper, and a one-way part would take it to be passing through.
        let depth = if is_one_way { min(depth, 0.5 * self.tuning.margin) } else { depth };
        let hit = cast(&sweeps, start, min(start.gap, 0.0) - depth, 0.5 * depth, CAST_STEPS)?;
        let normal = hit.manifold.normal;
        // If the other is catching up from behind, holding this one back would only make it worse.
        let is_own_doing = own.travel.linear().dot(normal) + own.swing() > 0.0;
        (is_own_doing && parts[0].is_solid_towards(normal) && parts[1].is_solid_towards(-normal))
            .then_some(hit)
    }
}
