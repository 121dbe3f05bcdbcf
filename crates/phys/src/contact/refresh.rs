//! Rebuilds one contact's manifold. Between rebuilds its normal and lever arms are frozen and the solver
//! carries its gaps along. That saves the narrow phase, and keeps a tall column of soft contacts from
//! buckling.

use super::{Contact, FAR, Jacobian};
use crate::body::Bodies;
use crate::collide::{Cast, Manifold, Sweep, Tolerance, cast, collide};
use crate::math::{Row, Vec2, max, min};
use crate::tuning::Tuning;

/// How far a pair that lies face to face may drift, as a share of the thinner shape's inner radius.
const FACE_DRIFT: f32 = 0.4;
/// The same for a pair that touches at one point, whose normal and arms change as it rolls.
const POINT_DRIFT: f32 = 0.02;
/// Radians a tick. Below this, points are taken to move in straight lines.
const SMALL_TURN: f32 = 0.1;
/// A cast that has not arrived by then leaves the rest to a speculative contact.
const CAST_STEPS: u32 = 12;
/// The cosine above which a new normal inherits the old one's impulses.
const SAME_NORMAL: f32 = 0.9;

/// A manifold in the solver's terms.
struct Geometry {
    jacobian: Jacobian<f32>,
    gaps: [f32; 2],
    features: [u16; 2],
    count: u8,
}

impl Geometry {
    /// `origin` is the first shape's, and `centers` are the centres of mass.
    #[inline(always)]
    fn new(manifold: &Manifold, origin: Vec2, centers: [Vec2; 2]) -> Self {
        let Manifold { normal, points: [first, second], features, count, .. } = *manifold;
        let (to_a, to_b) = (origin - centers[0], origin - centers[1]);
        let deepest = if first.gap <= second.gap { first.offset } else { second.offset };
        let turning = |arm: Vec2| arm.perp_dot(normal);
        let jacobian = Jacobian {
            axis: [normal.x, normal.y, normal.dot(deepest + to_a), normal.dot(deepest + to_b)],
            arms: [first.offset + to_a, first.offset + to_b, second.offset + to_a, second.offset + to_b]
                .map(turning),
        };
        Self {
            jacobian,
            gaps: [first.gap, if count == 2 { second.gap } else { FAR }],
            features,
            count: count as u8,
        }
    }

    /// The geometry at the moment of a hit, with its gaps traced back to the start of the tick.
    fn at_hit(hit: &Cast, sweeps: &[Sweep<'_>; 2]) -> Self {
        let centers = sweeps.map(|sweep| (sweep.pose + sweep.travel * hit.fraction).linear());
        let mut geometry = Self::new(&hit.manifold, sweeps[0].frame_at(hit.fraction).position, centers);
        let opened = geometry.opened(sweeps);
        geometry.gaps = [0, 1].map(|point| max(geometry.gaps[point] - opened[point] * hit.fraction, 0.0));
        geometry
    }

    #[inline(always)]
    fn opened(&self, sweeps: &[Sweep<'_>; 2]) -> [f32; 2] {
        self.jacobian.opening(&[sweeps[0].travel.0, sweeps[1].travel.0])
    }

    /// Whether a point, going straight, would close within the tick.
    #[inline(always)]
    fn closes(&self, sweeps: &[Sweep<'_>; 2], slop: f32) -> bool {
        let opened = self.opened(sweeps);
        self.gaps[0] + opened[0] < slop || self.gaps[1] + opened[1] < slop
    }
}

pub(super) fn refresh(contact: &mut Contact, bodies: &Bodies, tuning: &Tuning) {
    let (a, b) = (&bodies.colliders[contact.colliders[0]], &bodies.colliders[contact.colliders[1]]);
    let sweeps = [
        bodies.sweep(a, bodies.motions.stride(a.motion, tuning)),
        bodies.sweep(b, bodies.motions.stride(b.motion, tuning)),
    ];
    let [first, second] = &sweeps;
    let shift = (second.travel - first.travel).linear();
    let movement = shift.x.abs() + shift.y.abs() + first.swing() + second.swing();

    let tolerance = Tolerance { reach: tuning.margin + movement, slop: tuning.slop };
    let manifold = collide([&a.shape, &b.shape], [first.frame, second.frame], tolerance);
    if manifold.gap > tolerance.reach {
        return part(contact, manifold.gap, tuning);
    }
    let geometry =
        Geometry::new(&manifold, first.frame.position, [first.pose.linear(), second.pose.linear()]);

    // A speculative contact is a whole plane, and would deflect a fast shape that only passes by.
    if manifold.gap > tuning.slop && movement > 0.5 * tuning.margin {
        let closes = geometry.closes(&sweeps, tuning.slop);
        if closes || sweeps.iter().any(|sweep| sweep.reach > 0.0 && sweep.travel.angular().abs() > SMALL_TURN)
        {
            if let Some(hit) = cast(&sweeps, manifold, 0.0, tuning.slop, CAST_STEPS) {
                return touch(contact, &Geometry::at_hit(&hit, &sweeps), 0.0);
            } else if closes {
                return part(contact, 0.0, tuning);
            }
        }
    }
    if manifold.gap > tuning.margin {
        return part(contact, manifold.gap, tuning);
    }

    let face_to_face = max(geometry.gaps[0], geometry.gaps[1]) < tuning.margin;
    let share = if face_to_face { FACE_DRIFT } else { POINT_DRIFT };
    touch(contact, &geometry, min(tuning.max_drift, share * min(a.inner_radius, b.inner_radius)));
}

/// Leaves the contact without points until the pair could have come near.
#[inline]
fn part(contact: &mut Contact, gap: f32, tuning: &Tuning) {
    let fresh = Contact::default();
    (contact.count, contact.gaps, contact.impulses) = (0, fresh.gaps, fresh.impulses);
    contact.surface.0[3] = gap - 0.5 * tuning.margin;
}

#[inline]
fn touch(contact: &mut Contact, geometry: &Geometry, allowed_drift: f32) {
    let Geometry { jacobian, gaps, features, count } = *geometry;
    let same_normal = contact.normal().dot(Row(jacobian.axis).linear()) > SAME_NORMAL;
    if !same_normal {
        (contact.impulses, contact.gaps) = (Row::ZERO, Row::ZERO);
    } else if (features, count) != (contact.features, contact.count) {
        // The load is the same, but other points bear it now.
        let total = contact.impulses.0[0] + contact.impulses.0[1];
        let deepest = usize::from(gaps[1] < gaps[0]);
        (contact.impulses.0[deepest], contact.impulses.0[1 - deepest]) = (total, 0.0);
    }
    (contact.axis, contact.arms) = (Row(jacobian.axis), Row(jacobian.arms));
    let lift = contact.lift();
    (contact.gaps.0[0], contact.gaps.0[1]) = (gaps[0] - lift, gaps[1] - lift);
    (contact.features, contact.count, contact.surface.0[3]) = (features, count, allowed_drift);
}
