//! Quick tests, in lanes, that spare most bodies and contacts the guard's casts.

use std::hint::select_unpredictable;

use crate::body::Motions;
use crate::contact::{Contact, drift, traits};
use crate::limits::MAX_LENGTH;
use crate::math::Row;
use crate::simd::{Kernel, Real, Wide, each_lane, padded, point};
use crate::store::{BitSet, for_each_bit};
use crate::tuning::Tuning;

/// A body that moves less than this share of its inner radius cannot carry its centre into anything.
pub(super) const FAST_SHARE: f32 = 0.75;
/// The share of its inner radius by which a fast collider may sink in.
const DEPTH_SHARE: f32 = 0.25;

#[inline(always)]
pub(super) fn allowed_depth<W: Real>(cpu: W::Cpu, inner_radius: W, tuning: &Tuning) -> W {
    (W::splat(cpu, DEPTH_SHARE) * inner_radius).larger(W::splat(cpu, tuning.slop))
}

/// Picks the bodies that may be fast or lost.
pub(super) struct Screen<'a> {
    pub awake: &'a [u32],
    pub motions: &'a Motions,
    pub travel: &'a [Row],
    pub picked: &'a mut Vec<u32>,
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

/// Picks the contacts whose pair may sink in too far, for all that the contact knows.
pub(super) struct Suspects<'a> {
    pub slots: &'a [u32],
    pub contacts: &'a [Contact],
    pub motions: &'a Motions,
    pub travel: &'a [Row],
    /// Bodies that have been cut short, for which the solver's gaps no longer hold.
    pub held: &'a BitSet,
    pub tuning: &'a Tuning,
    pub picked: &'a mut Vec<u32>,
}

impl Kernel<()> for Suspects<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Wide<N>>(self, cpu: W::Cpu, (): &mut ()) {
        for real in self.slots.chunks(N) {
            let slots = padded::<N>(real);
            let clear = self.clear::<N, W>(cpu, each_lane(|lane| &self.contacts[slots[lane] as usize]));
            for_each_bit(!clear & (u64::MAX >> (64 - real.len())), 0, |lane| self.picked.push(real[lane]));
        }
    }
}

impl Suspects<'_> {
    #[inline(always)]
    fn clear<const N: usize, W: Wide<N>>(&self, cpu: W::Cpu, contacts: [&Contact; N]) -> u64 {
        let (poses, count) = (&self.motions.poses[..], self.motions.poses.len());
        let (travel, courses) = (&self.travel[..count], &self.motions.courses[..count]);
        let (a, b) =
            (each_lane(|lane| contacts[lane].motions[0]), each_lane(|lane| contacts[lane].motions[1]));
        let inner_radius = |motion: u32| courses[motion as usize].inner_radius();
        let dynamic =
            |lane: usize| select_unpredictable(contacts[lane].is(traits::ANCHORED), b[lane], a[lane]);
        let thinnest = W::load(cpu, &each_lane(|lane| inner_radius(dynamic(lane))))
            .smaller(W::load(cpu, &each_lane(|lane| inner_radius(b[lane]))));
        let depth = allowed_depth(cpu, thinnest, self.tuning);

        let poses = [W::gather(cpu, poses, &a), W::gather(cpu, poses, &b)];
        let (a, b) = (W::gather(cpu, travel, &a), W::gather(cpu, travel, &b));
        let swing = poses[0][3] * a[2].magnitude() + poses[1][3] * b[2].magnitude();
        let shift = point(a[0] - b[0], a[1] - b[1]);
        let movement = shift.x.magnitude() + shift.y.magnitude() + swing;

        // The solver's gaps are those of two points, which say little of a long slide.
        let [gap_1, gap_2, ..] = W::pick(cpu, contacts, |contact| contact.gaps);
        let is_solved = (gap_1.smaller(gap_2) - swing).above(-depth) & thinnest.above(movement);
        let [normal_x, normal_y, gap, _] = W::pick(cpu, contacts, |contact| contact.axis);
        let room = gap - drift(W::pick(cpu, contacts, |contact| contact.built_at), &poses);
        let stays_apart = room.above(W::splat(cpu, 0.0))
            & (room + depth).above(shift.dot(point(normal_x, normal_y)) + swing);

        let touching = lanes_where(contacts, |contact| contact.count > 0);
        let held = lanes_where(contacts, |contact| {
            self.held.contains(contact.motions[0]) | self.held.contains(contact.motions[1])
        });
        let is_known = (W::bits(is_solved) & touching & !held) | (W::bits(stays_apart) & !touching);
        W::bits(!movement.above(depth))
            | (is_known & !lanes_where(contacts, |contact| contact.is(traits::ONE_WAY)))
    }
}

#[inline(always)]
fn lanes_where<const N: usize>(contacts: [&Contact; N], test: impl Fn(&Contact) -> bool) -> u64 {
    let mut bits = 0;
    for (lane, contact) in contacts.iter().enumerate() {
        bits |= u64::from(test(contact)) << lane;
    }
    bits
}
