//! The last line against tunnelling. Contacts are planned from the velocities that a tick begins with, so a
//! body that is struck in mid-tick may fly at something that it has no contact with. Each fast body's real
//! path is therefore swept, and cut short where it would sink in. It keeps its velocity, and the next tick
//! sees the hit.

use crate::body::{Bodies, Collider};
use crate::broadphase::Broadphase;
use crate::collide::{Tolerance, cast, collide};
use crate::contact::Contacts;
use crate::math::{Row, max, min};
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
    fast: Vec<u32>,
    near: Vec<u32>,
}

/// What the guard reads and changes.
pub(crate) struct Paths<'a> {
    pub awake: &'a [u32],
    /// By motion, for the awake ones.
    pub travel: &'a mut [Row],
    /// Bodies that no longer collide.
    pub broken: &'a BitSet,
}

impl Guard {
    pub fn run(
        &mut self,
        paths: &mut Paths<'_>,
        bodies: &mut Bodies,
        broadphase: &mut Broadphase,
        contacts: &mut Contacts,
        tuning: &Tuning,
    ) {
        self.fast.clear();
        self.fast.extend(paths.awake.iter().filter(|&&slot| {
            let (motion, reach) = (&bodies.motions.details[slot], bodies.motions.poses[slot as usize].0[3]);
            paths.travel[slot as usize].reach(reach) > FAST_SHARE * motion.inner_radius
                && !paths.broken.contains(motion.body)
        }));
        for &slot in &self.fast {
            broadphase.cover(bodies, slot, paths.travel[slot as usize], tuning);
        }

        for _ in 0..MAX_ROUNDS {
            let mut all_clear = true;
            for index in 0..self.fast.len() {
                let slot = self.fast[index];
                let fraction = self.clear_fraction(slot, paths, bodies, broadphase, tuning);
                if fraction < 1.0 {
                    paths.travel[slot as usize] = paths.travel[slot as usize] * fraction;
                    // The gaps that the solver carried along assumed the whole move.
                    contacts
                        .for_each_of(bodies, slot, |contacts, contact| contacts.pool[contact].invalidate());
                    all_clear = false;
                }
            }
            if all_clear {
                return;
            }
        }
    }

    /// The share of its travel that a body can make.
    fn clear_fraction(
        &mut self,
        slot: u32,
        paths: &Paths<'_>,
        bodies: &Bodies,
        broadphase: &Broadphase,
        tuning: &Tuning,
    ) -> f32 {
        let mut fraction = 1.0;
        for collider in bodies.colliders_of(bodies.motions.details[slot].body) {
            let own = &bodies.colliders[collider];
            broadphase.near(broadphase.proxies[own.proxy].bounds, &mut self.near);
            for other in self.near.iter().map(|&other| &bodies.colliders[other]) {
                if other.body != own.body
                    && own.filter.allows(other.filter)
                    && !paths.broken.contains(other.body)
                {
                    fraction = min(fraction, sinks_at([own, other], paths, bodies, tuning).unwrap_or(1.0));
                }
            }
        }
        fraction
    }
}

/// When the first collider's own movement sinks it into the second.
fn sinks_at(pair: [&Collider; 2], paths: &Paths<'_>, bodies: &Bodies, tuning: &Tuning) -> Option<f32> {
    let sweeps = pair.map(|collider| {
        let moved = bodies.motions.awake.contains(collider.motion);
        bodies.sweep(collider, if moved { paths.travel[collider.motion as usize] } else { Row::ZERO })
    });
    let [own, other] = &sweeps;
    let depth = max(DEPTH_SHARE * pair[0].inner_radius, tuning.slop);
    let movement = (own.travel - other.travel).reach(0.0) + own.swing() + other.swing();
    if movement <= depth {
        return None;
    }
    let tolerance = Tolerance { reach: movement, slop: tuning.slop };
    let start = collide([own.shape, other.shape], [own.frame, other.frame], tolerance);
    let hit = cast(&sweeps, start, min(start.gap, 0.0) - depth, 0.5 * depth, CAST_STEPS)?;
    // If the other is catching up from behind, holding this one back would only make it worse.
    (own.travel.linear().dot(hit.manifold.normal) + own.swing() > 0.0).then_some(hit.fraction)
}
