//! One thread's share of the pass over awake contacts: find the manifolds that have gone stale, rebuild them,
//! and list what the later stages need.

use super::refresh::Refresher;
use super::{Active, Contact, Route, Scene, latch, traits};
use crate::body::Motions;
use crate::math::min;
use crate::simd::{Kernel, Real, Wide, each_lane, padded};
use crate::store::{bits_of, for_each_bit};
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
            let moving = self.find_stale::<N, W>(cpu, piece);
            self.rebuild::<N, W>(cpu);
            piece.chunks(64).zip(moving).for_each(|(group, moving)| self.list(group, moving));
        }
    }
}

impl Survey<'_> {
    /// Returns a bit for each contact that moves fast enough for an impact.
    #[inline(always)]
    fn find_stale<const N: usize, W: Wide<N>>(&mut self, cpu: W::Cpu, piece: &[u32]) -> [u64; PIECE / 64] {
        let (by_route, contacts) = (&mut self.findings.stale, self.contacts.view());
        by_route.iter_mut().for_each(Vec::clear);
        let mut moving = [0; PIECE / 64];
        for (group, moving) in piece.chunks(64).zip(&mut moving) {
            let mut stale = 0;
            for (index, slots) in group.chunks(N).enumerate() {
                let slots = padded::<N>(slots);
                let bits = judge::<N, W>(cpu, each_lane(|lane| contacts(slots[lane])), self.scene);
                (stale, *moving) = (stale | bits[0] << (index * N), *moving | bits[1] << (index * N));
            }
            for_each_bit(stale & (u64::MAX >> (64 - group.len())), 0, |index| {
                by_route[contacts(group[index]).route as usize].push(group[index])
            });
        }
        moving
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

    /// Lists up to 64 contacts. Inlined, its loops would have no registers left.
    #[inline(never)]
    fn list(&mut self, group: &[u32], moving: u64) {
        let (contacts, Findings { active, fast, notable, .. }) = (self.contacts.view(), &mut *self.findings);
        let (mut touching, mut noted) = (0, 0);
        for contact in group.iter().rev().map(|&slot| contacts(slot)) {
            touching = 2 * touching + u64::from(contact.count > 0);
            noted = 2 * noted + u64::from(contact.is_or_has(NOTABLE, latch::REPORTED));
        }
        let mut solved = touching;
        for_each_bit(noted, 0, |index| {
            notable.push(group[index]);
            solved &= !(u64::from(contacts(group[index]).is(traits::HOOKED)) << index);
        });
        active.extend(bits_of(solved).map(move |index| Active::of(group[index], contacts(group[index]))));

        let (motions, tuning, mut striking) = (&self.scene.bodies.motions, self.scene.tuning, 0);
        for_each_bit(touching & moving, 0, |index| {
            striking |= u64::from(may_strike(contacts(group[index]), motions, tuning)) << index
        });
        for_each_bit(striking, 0, |index| fast.push(group[index]));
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
