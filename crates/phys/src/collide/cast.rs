//! When two moving shapes first come within a given gap, by conservative advancement (Mirtich): step
//! forward by the gap over the fastest that it can close, which never steps past a hit.

use super::{Manifold, Tolerance, collide};
use crate::math::{Row, Transform, Vec2};
use crate::shape::Shape;

/// A shape that moves and turns at an even rate, from fraction 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep<'a> {
    pub shape: &'a Shape,
    pub frame: Transform,
    /// The point that it turns about, in its own frame.
    pub local_center: Vec2,
    /// That point in the world, and the angle.
    pub pose: Row,
    pub travel: Row,
    /// No corner of the core is farther than this from the centre.
    pub reach: f32,
}

impl<'a> Sweep<'a> {
    /// A shape that moves without turning.
    pub fn straight(shape: &'a Shape, frame: Transform, travel: Vec2) -> Self {
        let (pose, travel) = (Row::new(frame.position, 0.0), Row::new(travel, 0.0));
        Self { shape, frame, local_center: Vec2::ZERO, pose, travel, reach: 0.0 }
    }

    #[inline]
    pub fn frame_at(&self, fraction: f32) -> Transform {
        if self.travel.angular() == 0.0 {
            return Transform {
                position: self.frame.position + self.travel.linear() * fraction,
                ..self.frame
            };
        }
        let pose = self.pose + self.travel * fraction;
        Transform::around(pose.linear(), pose.angular(), self.local_center)
    }

    /// The most that turning moves any corner.
    #[inline]
    pub fn swing(&self) -> f32 {
        self.reach * self.travel.angular().abs()
    }
}

/// Where a cast stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    pub fraction: f32,
    pub manifold: Manifold,
}

/// The first moment at which the gap is within `slop` of `target`, which may be negative. `start` is the
/// manifold at fraction 0. After `max_steps` it gives up and returns how far it is known to be clear.
pub(crate) fn cast(
    sweeps: &[Sweep<'_>; 2],
    start: Manifold,
    target: f32,
    slop: f32,
    max_steps: u32,
) -> Option<Cast> {
    let [first, second] = sweeps;
    let travel = (first.travel - second.travel).linear();
    let swing = first.swing() + second.swing();
    let tolerance = Tolerance { reach: f32::MAX, slop };

    let mut at = Cast { fraction: 0.0, manifold: start };
    for _ in 0..max_steps {
        let room = at.manifold.gap - target;
        if room <= 0.5 * slop {
            break;
        }
        let closing = travel.dot(at.manifold.normal) + swing;
        if room >= closing * (1.0 - at.fraction) {
            return None;
        }
        at.fraction += room / closing;
        let frames = [first.frame_at(at.fraction), second.frame_at(at.fraction)];
        at.manifold = collide([first.shape, second.shape], frames, tolerance);
    }
    Some(at)
}
