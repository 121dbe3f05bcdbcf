//! When two moving shapes first come within a given gap, by conservative advancement (Mirtich): step
//! forward by the gap over the fastest that it can close, which never steps past a hit.

use super::{Couple, Manifold, Manifolds};
use crate::math::{Row, Transform, Vec2};
use crate::shape::Shape;
use crate::simd::{Frame, Point, Real, point};

/// A frame that moves and turns at an even rate, from fraction 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path<W> {
    pub frame: Frame<W>,
    /// The point that it turns about, the angle, and the reach of the farthest core corner from there.
    pub pose: [W; 4],
    pub travel: [W; 4],
}

impl<W: Real> Path<W> {
    #[inline(always)]
    pub fn center(&self) -> Point<W> {
        point(self.pose[0], self.pose[1])
    }

    #[inline(always)]
    pub fn shift(&self) -> Point<W> {
        point(self.travel[0], self.travel[1])
    }

    #[inline(always)]
    pub fn frame_at(&self, cpu: W::Cpu, fraction: W) -> Frame<W> {
        let (turn, arm) = (Point::turn(cpu, self.travel[2] * fraction), self.frame.origin - self.center());
        let origin = self.frame.origin + (self.shift() * fraction + (arm.rotated(turn) - arm));
        Frame { origin, turn: self.frame.turn.rotated(turn) }
    }

    /// The most that turning moves any corner.
    #[inline(always)]
    pub fn swing(&self) -> W {
        self.pose[3] * self.travel[2].magnitude()
    }

    /// A bound on how far any corner of one moves as seen from the other.
    #[inline(always)]
    pub fn movement([a, b]: [&Self; 2]) -> W {
        let shift = b.shift() - a.shift();
        (shift.x.magnitude() + shift.y.magnitude()) + (a.swing() + b.swing())
    }
}

/// What a cast looks for: the first moment at which the gap is within `slop` of `gap`, which may be negative.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub gap: f32,
    pub slop: f32,
    /// After this many it gives up, and counts as a hit as far along as it is known to be clear.
    pub max_steps: u32,
}

/// Where the cast of each lane stopped.
pub(crate) struct Casts<W: Real> {
    pub hits: W::Mask,
    pub fraction: W,
    pub manifolds: Manifolds<W>,
}

impl<W: Real> Casts<W> {
    /// `start` is the manifold at fraction 0.
    #[inline(always)]
    pub fn new(
        cpu: W::Cpu,
        couple: &impl Couple<W>,
        [a, b]: &[Path<W>; 2],
        start: Manifolds<W>,
        aim: Aim,
    ) -> Self {
        let (shift, swing, one) = (a.shift() - b.shift(), a.swing() + b.swing(), W::splat(cpu, 1.0));
        let mut at = Self { hits: one.above(-one), fraction: W::splat(cpu, 0.0), manifolds: start };
        for _ in 0..aim.max_steps {
            let room = at.manifolds.gap - W::splat(cpu, aim.gap);
            let closing = shift.dot(at.manifolds.normal) + swing;
            let is_short = room.above(W::splat(cpu, 0.5 * aim.slop));
            at.hits = at.hits & (!is_short | (closing * (one - at.fraction)).above(room));
            let goes_on = at.hits & is_short;
            if W::bits(goes_on) == 0 {
                break;
            }
            at.fraction = W::select(goes_on, at.fraction + room / closing, at.fraction);
            let frames = [a.frame_at(cpu, at.fraction), b.frame_at(cpu, at.fraction)];
            at.manifolds =
                Manifolds::select(goes_on, &couple.manifolds(cpu, &frames, aim.slop), &at.manifolds);
        }
        at
    }
}

/// One shape on its path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep<'a> {
    pub shape: &'a Shape,
    pub path: Path<f32>,
}

impl<'a> Sweep<'a> {
    /// A shape that moves without turning.
    pub fn straight(shape: &'a Shape, frame: Transform, travel: Vec2) -> Self {
        let (pose, travel) = (Row::new(frame.position, 0.0).0, Row::new(travel, 0.0).0);
        Self { shape, path: Path { frame: frame.into(), pose, travel } }
    }

    #[inline]
    pub fn frame(&self) -> Transform {
        self.path.frame.into()
    }

    #[inline]
    pub fn frame_at(&self, fraction: f32) -> Transform {
        self.path.frame_at((), fraction).into()
    }
}

/// Where one cast stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    pub fraction: f32,
    pub manifold: Manifold,
}

/// `start` is the manifold at fraction 0.
pub(crate) fn cast([a, b]: &[Sweep<'_>; 2], start: Manifold, aim: Aim) -> Option<Cast> {
    let at = Casts::new((), &[a.shape, b.shape], &[a.path, b.path], start.into(), aim);
    at.hits.then(|| Cast { fraction: at.fraction, manifold: at.manifolds.into() })
}
