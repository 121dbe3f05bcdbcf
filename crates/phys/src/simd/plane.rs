//! Points and frames of the plane, one to a lane.

use std::ops::{Add, Mul, Neg, Sub};

use super::Real;
use crate::math::{Rotation, Transform, Vec2};

/// A point or direction. As a turn: its cosine and sine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point<W> {
    pub x: W,
    pub y: W,
}

#[inline(always)]
pub(crate) fn point<W>(x: W, y: W) -> Point<W> {
    Point { x, y }
}

impl<W: Real> Point<W> {
    #[inline(always)]
    pub fn turn(cpu: W::Cpu, angle: W) -> Self {
        let [x, y] = angle.cos_sin(cpu);
        Self { x, y }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> W {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> W {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn rotated(self, turn: Self) -> Self {
        point(turn.x * self.x - turn.y * self.y, turn.y * self.x + turn.x * self.y)
    }

    #[inline(always)]
    pub fn unrotated(self, turn: Self) -> Self {
        point(turn.dot(self), turn.cross(self))
    }

    #[inline(always)]
    pub fn select(mask: W::Mask, yes: Self, no: Self) -> Self {
        point(W::select(mask, yes.x, no.x), W::select(mask, yes.y, no.y))
    }
}

impl<W: Real> Add for Point<W> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl<W: Real> Sub for Point<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl<W: Real> Mul<W> for Point<W> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: W) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl<W: Real> Neg for Point<W> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        point(-self.x, -self.y)
    }
}

impl From<Vec2> for Point<f32> {
    #[inline(always)]
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl From<Point<f32>> for Vec2 {
    #[inline(always)]
    fn from(Point { x, y }: Point<f32>) -> Self {
        Self { x, y }
    }
}

/// A [`Transform`] in each lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame<W> {
    pub origin: Point<W>,
    pub turn: Point<W>,
}

impl<W: Real> Frame<W> {
    #[inline(always)]
    pub fn of([x, y, cos, sin]: [W; 4]) -> Self {
        Self { origin: point(x, y), turn: point(cos, sin) }
    }

    /// `other`, as seen from this frame.
    #[inline(always)]
    pub fn relative(&self, other: &Self) -> Self {
        Self {
            origin: (other.origin - self.origin).unrotated(self.turn),
            turn: other.turn.unrotated(self.turn),
        }
    }
}

impl From<Transform> for Frame<f32> {
    #[inline(always)]
    fn from(frame: Transform) -> Self {
        Self::of(frame.row().0)
    }
}

impl From<Frame<f32>> for Transform {
    #[inline(always)]
    fn from(Frame { origin, turn }: Frame<f32>) -> Self {
        Self { position: origin.into(), rotation: Rotation { cos: turn.x, sin: turn.y } }
    }
}
