//! What a pair will do in the coming tick, in the solver's terms. The same code serves one pair and a lane-full.

use super::{FAR, Jacobian};
use crate::collide::{Aim, Casts, Couple, Manifolds, Path};
use crate::limits::MAX_VERTICES;
use crate::simd::{Point, Real};
use crate::tuning::Tuning;

/// How far a pair that lies face to face may drift, as a share of the thinner shape's inner radius.
const FACE_DRIFT: f32 = 0.4;
/// The same for a pair that touches at one point, whose normal and arms change as it rolls.
const POINT_DRIFT: f32 = 0.02;
/// Radians a tick. Below this, points are taken to move in straight lines.
const SMALL_TURN: f32 = 0.1;
/// A cast that has not arrived by then leaves the rest to a speculative contact.
const CAST_STEPS: u32 = 12;

/// A manifold in the solver's terms.
#[derive(Clone, Copy)]
pub(super) struct Geometry<W> {
    pub jacobian: Jacobian<W>,
    pub gaps: [W; 2],
    /// As in a contact.
    pub features: W,
    pub count: W,
}

impl<W: Real> Geometry<W> {
    /// `arms` lead from each centre of mass to the first shape's origin.
    #[inline(always)]
    fn new(cpu: W::Cpu, manifolds: &Manifolds<W>, [to_a, to_b]: [Point<W>; 2]) -> Self {
        let Manifolds { normal, offsets: [first, second], gaps, features, count, .. } = *manifolds;
        let deepest = Point::select(gaps[0].above(gaps[1]), second, first);
        let jacobian = Jacobian {
            axis: [normal.x, normal.y, normal.dot(deepest + to_a), normal.dot(deepest + to_b)],
            arms: [
                (first + to_a).cross(normal),
                (first + to_b).cross(normal),
                (second + to_a).cross(normal),
                (second + to_b).cross(normal),
            ],
        };
        let edges = features[0] * W::splat(cpu, MAX_VERTICES as f32) + features[1];
        let second_gap = W::select(count.above(W::splat(cpu, 1.0)), gaps[1], W::splat(cpu, FAR));
        Self { jacobian, gaps: [gaps[0], second_gap], features: edges + edges + count, count }
    }

    #[inline(always)]
    fn now(cpu: W::Cpu, manifolds: &Manifolds<W>, [a, b]: &[Path<W>; 2]) -> Self {
        Self::new(cpu, manifolds, [a.frame.origin - a.center(), a.frame.origin - b.center()])
    }

    /// The geometry at the moment of a hit, with its gaps traced back to the start of the tick.
    #[inline(always)]
    pub fn at_hit(cpu: W::Cpu, hit: &Casts<W>, [a, b]: &[Path<W>; 2]) -> Self {
        let origin = a.frame_at(cpu, hit.fraction).origin;
        let arms = [
            origin - (a.center() + a.shift() * hit.fraction),
            origin - (b.center() + b.shift() * hit.fraction),
        ];
        let mut geometry = Self::new(cpu, &hit.manifolds, arms);
        let opened = geometry.jacobian.opening(&[a.travel, b.travel]);
        for (gap, opened) in geometry.gaps.iter_mut().zip(opened) {
            *gap = (*gap - opened * hit.fraction).larger(W::splat(cpu, 0.0));
        }
        geometry
    }
}

/// A contact's new state.
pub(super) struct Forecast<W: Real> {
    /// As the pair is now.
    pub manifolds: Manifolds<W>,
    /// Whether it gets points.
    pub touches: W::Mask,
    pub geometry: Geometry<W>,
    /// How far it may drift before the next rebuild.
    pub allowed_drift: W,
    /// Whether a point, going straight, would close within the tick.
    closes: W::Mask,
    /// Whether only a cast can tell. A speculative contact is a whole plane, and would deflect a fast shape
    /// that only passes by.
    pub needs_cast: W::Mask,
}

impl<W: Real> Forecast<W> {
    /// `thinnest` is the smaller inner radius.
    #[inline(always)]
    pub fn new(
        cpu: W::Cpu,
        manifolds: Manifolds<W>,
        paths @ [a, b]: &[Path<W>; 2],
        thinnest: W,
        tuning: &Tuning,
    ) -> Self {
        let (margin, slop) = (W::splat(cpu, tuning.margin), W::splat(cpu, tuning.slop));
        let (geometry, gap, movement) =
            (Geometry::now(cpu, &manifolds, paths), manifolds.gap, Path::movement([a, b]));

        let opened = geometry.jacobian.opening(&[a.travel, b.travel]);
        let closes = slop.above((geometry.gaps[0] + opened[0]).smaller(geometry.gaps[1] + opened[1]));
        let small = W::splat(cpu, SMALL_TURN);
        let spins = a.swing().above(a.pose[3] * small) | b.swing().above(b.pose[3] * small);
        let is_flying = gap.above(slop)
            & movement.above(W::splat(cpu, 0.5 * tuning.margin))
            & (margin + movement).above(gap);

        let is_face_to_face = margin.above(geometry.gaps[0].larger(geometry.gaps[1]));
        let share = W::select(is_face_to_face, W::splat(cpu, FACE_DRIFT), W::splat(cpu, POINT_DRIFT));
        let touches = !gap.above(margin);
        let allowed_drift = W::select(
            touches,
            (share * thinnest).smaller(W::splat(cpu, tuning.max_drift)),
            gap - W::splat(cpu, 0.5 * tuning.margin),
        );
        Self { manifolds, touches, geometry, allowed_drift, closes, needs_cast: is_flying & (closes | spins) }
    }

    /// Settles lanes that all need a cast. What a cast decides holds for one tick.
    #[inline(always)]
    pub fn cast(
        &mut self,
        cpu: W::Cpu,
        couple: &impl Couple<W>,
        paths: &[Path<W>; 2],
        tuning: &Tuning,
    ) -> Casts<W> {
        let casts = Casts::new(
            cpu,
            couple,
            paths,
            self.manifolds,
            Aim { gap: 0.0, slop: tuning.slop, max_steps: CAST_STEPS },
        );
        let (hits, then, now) = (casts.hits, Geometry::at_hit(cpu, &casts, paths), &mut self.geometry);
        now.jacobian.axis = W::select_each(hits, then.jacobian.axis, now.jacobian.axis);
        now.jacobian.arms = W::select_each(hits, then.jacobian.arms, now.jacobian.arms);
        now.gaps = W::select_each(hits, then.gaps, now.gaps);
        [now.features, now.count] =
            W::select_each(hits, [then.features, then.count], [now.features, now.count]);
        self.touches = hits | (self.touches & !self.closes);
        self.allowed_drift = W::select(hits | self.closes, W::splat(cpu, 0.0), self.allowed_drift);
        casts
    }
}
