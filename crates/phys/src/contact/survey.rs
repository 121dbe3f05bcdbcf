//! One thread's share of the pass over awake contacts: find the manifolds that have gone stale, rebuild them,
//! and list what the later stages need.

use super::refresh::Refresher;
use super::{Active, Contact, Route, Scene, latch, traits};
use crate::body::Motions;
use crate::math::min;
use crate::simd::{Kernel, Real, Wide, each_lane, padded};
use crate::store::{for_each_bit, for_each_where};
use crate::threads::Window;
use crate::tuning::Tuning;

/// A pair that bears on one point only gets this share of its allowed drift. Its lever arms decide whether
/// it topples, and stale ones would feed a wobble.
const ROCKING_SHARE: f32 = 0.25;
/// A pair that approaches at under this share of the impact speed is not watched for an impact in this tick.
const WATCHED_SHARE: f32 = 0.7;
/// So many contacts go through all the steps together, while they are in the cache.
const PIECE: usize = 1024;
/// The traits that call for more than the solver.
const NOTABLE: u8 = traits::SENSOR | traits::EVENTS | traits::HOOKED | traits::CONVEYOR | traits::KINEMATIC;

/// What a survey found.
#[derive(Debug, Default)]
pub(super) struct Findings {
    /// In slot order, and without those that must be put to the hooks first.
    pub active: Vec<Active>,
    /// Those with points that approach fast enough for an impact, in slot order.
    pub fast: Vec<u32>,
    /// Those with a notable trait or an impact still latched, in slot order.
    pub notable: Vec<u32>,
    /// Those that had no points and now have, in no set order.
    pub arrivals: Vec<u32>,
    pub rebuilt: usize,
    /// By route.
    stale: [Vec<u32>; 4],
    flying: Vec<u32>,
    moving: Vec<u32>,
}

pub(super) struct Survey<'a> {
    pub scene: &'a Scene<'a>,
    pub slots: &'a [u32],
    pub contacts: Window<'a, Contact>,
    pub findings: &'a mut Findings,
}

/// A bound on how far any corner has moved, as the other body sees it, since a pair was `built_at`.
#[inline(always)]
pub(crate) fn drift<W: Real>(built_at: [W; 4], [a, b]: &[[W; 4]; 2]) -> W {
    ((b[0] - a[0] - built_at[0]).magnitude() + a[3] * (a[2] - built_at[2]).magnitude())
        + ((b[1] - a[1] - built_at[1]).magnitude() + b[3] * (b[2] - built_at[3]).magnitude())
}

impl Kernel<()> for Survey<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(mut self, cpu: W::Cpu, (): &mut ()) {
        for piece in self.slots.chunks(PIECE) {
            self.find_stale::<N, W>(cpu, piece);
            self.rebuild::<N, W>(cpu);
            self.list(piece);
        }
    }
}

impl Survey<'_> {
    #[inline(always)]
    fn find_stale<const N: usize, W: Wide<N>>(&mut self, cpu: W::Cpu, piece: &[u32]) {
        let Findings { stale: by_route, moving: quick, .. } = &mut *self.findings;
        by_route.iter_mut().for_each(Vec::clear);
        quick.clear();
        for group in piece.chunks(64) {
            let (mut stale, mut moving) = (0, 0);
            for (index, slots) in group.chunks(N).enumerate() {
                let slots = padded::<N>(slots);
                let bits = judge::<N, W>(cpu, each_lane(|lane| &self.contacts[slots[lane]]), self.scene);
                (stale, moving) = (stale | bits[0] << (index * N), moving | bits[1] << (index * N));
            }
            let real = u64::MAX >> (64 - group.len());
            for_each_bit(stale & real, 0, |index| {
                by_route[self.contacts[group[index]].route as usize].push(group[index])
            });
            for_each_bit(moving & real, 0, |index| quick.push(group[index]));
        }
    }

    #[inline(always)]
    fn rebuild<const N: usize, W: Wide<N>>(&mut self, cpu: W::Cpu) {
        const { assert!(Route::Quads as u8 == 0 && Route::Octagons as u8 == 1 && Route::Alone as u8 == 2) };
        let Findings { stale: [quads, octagons, alone, _], flying, arrivals, rebuilt, .. } =
            &mut *self.findings;
        *rebuilt += quads.len() + octagons.len() + alone.len();
        let mut refresher =
            Refresher { scene: self.scene, contacts: &mut self.contacts, arrivals, at_seams: alone };
        refresher.in_two_passes::<N, W, 4>(cpu, quads, flying);
        refresher.in_two_passes::<N, W, 8>(cpu, octagons, flying);
        while let Some(slot) = refresher.at_seams.pop() {
            refresher.alone(slot);
        }
    }

    #[inline(always)]
    fn list(&mut self, piece: &[u32]) {
        let (contacts, Findings { active, fast, notable, moving, .. }) =
            (&self.contacts, &mut *self.findings);
        for group in piece.chunks(64) {
            let (mut solved, mut noted) = (0, 0);
            for contact in group.iter().rev().map(|&slot| &contacts[slot]) {
                solved = solved << 1 | u64::from((contact.count > 0) & !contact.is(traits::HOOKED));
                noted = noted << 1 | u64::from(contact.is(NOTABLE) | contact.has(latch::REPORTED));
            }
            for_each_bit(solved, 0, |index| active.push(Active::of(group[index], &contacts[group[index]])));
            for_each_bit(noted, 0, |index| notable.push(group[index]));
        }
        let (motions, tuning) = (&self.scene.bodies.motions, self.scene.tuning);
        let is_fast = |slot| (contacts[slot].count > 0) & may_strike(&contacts[slot], motions, tuning);
        for_each_where(moving, is_fast, |slot| fast.push(slot));
    }
}

/// Which lanes will drift past their allowance in this tick, and which move fast enough for an impact.
#[inline(always)]
fn judge<const N: usize, W: Wide<N>>(cpu: W::Cpu, contacts: [&Contact; N], scene: &Scene<'_>) -> [u64; 2] {
    let (motions, tuning, zero) = (&scene.bodies.motions, scene.tuning, W::splat(cpu, 0.0));
    let (velocities, poses) = (&motions.velocities[..], &motions.poses[..motions.velocities.len()]);
    let (first, second) =
        (each_lane(|lane| contacts[lane].motions[0]), each_lane(|lane| contacts[lane].motions[1]));
    let poses = [W::gather(cpu, poses, &first), W::gather(cpu, poses, &second)];
    let (mut a, mut b) = (W::gather(cpu, velocities, &first), W::gather(cpu, velocities, &second));
    (a[3], b[3]) = (poses[0][3], poses[1][3]);
    let speed = drift([zero; 4], &[a, b]);

    let [load_1, load_2, ..] = W::pick(cpu, contacts, |contact| contact.impulses);
    let is_rocking = load_1.larger(load_2).above(zero) & !load_1.smaller(load_2).above(zero);
    let allowed = W::pick(cpu, contacts, |contact| contact.surface)[3];
    let allowed = W::select(is_rocking, allowed * W::splat(cpu, ROCKING_SHARE), allowed);
    let by_the_end = drift(W::pick(cpu, contacts, |contact| contact.built_at), &poses)
        + speed * W::splat(cpu, tuning.tick);
    [
        W::bits(!allowed.above(by_the_end)),
        W::bits(speed.above(W::splat(cpu, WATCHED_SHARE * tuning.impact_speed))),
    ]
}

/// Whether it is arriving fast enough for an impact, or soon may be.
#[inline(always)]
fn may_strike(contact: &Contact, motions: &Motions, tuning: &Tuning) -> bool {
    let opening = contact.opening(&motions.velocities);
    let approach = -min(opening[0], opening[1]);
    (approach > tuning.impact_speed)
        | ((approach > WATCHED_SHARE * tuning.impact_speed) & contact.may_be_struck(tuning))
}
