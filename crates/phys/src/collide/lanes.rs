//! Manifolds, one to a lane, and what makes them.

use super::{Manifold, ManifoldPoint};
use crate::simd::{Frame, Point, Real};

/// The fields of a [`Manifold`].
#[derive(Clone, Copy)]
pub(crate) struct Manifolds<W> {
    pub normal: Point<W>,
    pub gap: W,
    pub features: [W; 2],
    pub count: W,
    pub offsets: [Point<W>; 2],
    pub gaps: [W; 2],
}

/// Two shapes in each lane.
pub(crate) trait Couple<W: Real> {
    fn manifolds(&self, cpu: W::Cpu, frames: &[Frame<W>; 2], slop: f32) -> Manifolds<W>;
}

impl<W: Real> Manifolds<W> {
    #[inline(always)]
    pub fn rotated(self, turn: Point<W>) -> Self {
        let offsets = [self.offsets[0].rotated(turn), self.offsets[1].rotated(turn)];
        Self { normal: self.normal.rotated(turn), offsets, ..self }
    }

    #[inline(always)]
    pub fn select(mask: W::Mask, yes: &Self, no: &Self) -> Self {
        Self {
            normal: Point::select(mask, yes.normal, no.normal),
            gap: W::select(mask, yes.gap, no.gap),
            features: W::select_each(mask, yes.features, no.features),
            count: W::select(mask, yes.count, no.count),
            offsets: [
                Point::select(mask, yes.offsets[0], no.offsets[0]),
                Point::select(mask, yes.offsets[1], no.offsets[1]),
            ],
            gaps: W::select_each(mask, yes.gaps, no.gaps),
        }
    }
}

impl From<Manifolds<f32>> for Manifold {
    #[inline(always)]
    fn from(Manifolds { normal, gap, features, count, offsets, gaps }: Manifolds<f32>) -> Self {
        let point = |end: usize| ManifoldPoint { offset: offsets[end].into(), gap: gaps[end] };
        let features = [features[0] as u16, features[1] as u16];
        Self { normal: normal.into(), gap, features, count: count as u8, points: [point(0), point(1)] }
    }
}

impl From<Manifold> for Manifolds<f32> {
    #[inline(always)]
    fn from(Manifold { normal, gap, features, count, points: [a, b] }: Manifold) -> Self {
        let (features, offsets) =
            ([features[0].into(), features[1].into()], [a.offset.into(), b.offset.into()]);
        Self { normal: normal.into(), gap, features, count: count.into(), offsets, gaps: [a.gap, b.gap] }
    }
}
