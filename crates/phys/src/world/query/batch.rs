//! The nearest few meetings of a cast, in order, on the stack.

use std::ops::ControlFlow;

use crate::body::PartId;
use crate::math::Vec2;

/// Where a cast met a part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub part: PartId,
    pub fraction: f32,
    /// The part's outward normal.
    pub normal: Vec2,
}

impl Meeting {
    /// Nearest first, and ties by slot. No tree's shape has a say in it.
    #[inline(always)]
    pub fn order(&self) -> (f32, PartId) {
        (self.fraction, self.part)
    }
}

/// The first `N` meetings that come after a given one, whatever order they are offered in.
pub(super) struct Batch<const N: usize> {
    after: Option<Meeting>,
    meetings: [Meeting; N],
    count: usize,
}

impl<const N: usize> Batch<N> {
    pub fn after(after: Option<Meeting>) -> Self {
        let unused = Meeting { part: PartId::new(0, 0), fraction: 0.0, normal: Vec2::ZERO };
        Self { after, meetings: [unused; N], count: 0 }
    }

    /// A meeting that is offered twice is kept once.
    pub fn offer(&mut self, meeting: Meeting) {
        let kept = &self.meetings[..self.count];
        let index = kept.partition_point(|other| other.order() < meeting.order());
        let is_known = self.after.is_some_and(|after| meeting.order() <= after.order())
            || kept.get(index).is_some_and(|other| other.part == meeting.part);
        if index < N && !is_known {
            self.count = N.min(self.count + 1);
            self.meetings.copy_within(index..self.count - 1, index + 1);
            self.meetings[index] = meeting;
        }
    }

    /// The fraction past which no meeting can get in.
    pub fn max_fraction(&self) -> f32 {
        self.last_if_full().map_or(1.0, |last| last.fraction)
    }

    /// Visits them in order. Continues with the last one, if more may follow it.
    pub fn visit<B>(&self, visit: impl FnMut(Meeting) -> ControlFlow<B>) -> ControlFlow<B, Option<Meeting>> {
        self.meetings[..self.count].iter().copied().try_for_each(visit)?;
        ControlFlow::Continue(self.last_if_full())
    }

    fn last_if_full(&self) -> Option<Meeting> {
        (self.count == N).then(|| self.meetings[N - 1])
    }
}
