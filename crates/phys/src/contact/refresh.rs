//! Rebuilds one contact's manifold. Between rebuilds its normal and lever arms are frozen and the solver
//! carries its gaps along. That saves the narrow phase, and keeps a tall column of soft contacts from
//! buckling.

use super::seam::Seam;
use super::{Contact, FAR, Jacobian, Scene, latch, traits};
use crate::body::Part;
use crate::collide::{Cast, Manifold, Sweep, Tolerance, cast, collide};
use crate::math::{Row, Transform, Vec2, max, min};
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

pub(super) fn refresh(contact: &mut Contact, scene: &Scene<'_>) {
    let Scene { bodies, tuning, .. } = *scene;
    let parts @ [a, b] = &[bodies.part(contact.part(0)), bodies.part(contact.part(1))];
    let sweeps = [
        bodies.sweep(a, bodies.motions.stride(contact.motions[0], tuning)),
        bodies.sweep(b, bodies.motions.stride(contact.motions[1], tuning)),
    ];
    let [first, second] = &sweeps;
    let shift = (second.travel - first.travel).linear();
    let movement = shift.x.abs() + shift.y.abs() + first.swing() + second.swing();

    let tolerance = Tolerance { reach: tuning.margin + movement, slop: tuning.slop };
    let manifold = collide([a.shape, b.shape], [a.frame, b.frame], tolerance);
    if contact.is(traits::ONE_WAY) && is_passing(contact, parts, &manifold, tuning) {
        return part(contact, 0.0, tuning);
    }
    if manifold.gap > tolerance.reach {
        return part(contact, manifold.gap, tuning);
    }
    let centers = [first.pose.linear(), second.pose.linear()];
    let geometry = Geometry::new(&manifold, a.frame.position, centers);
    let is_guarded =
        contact.is(traits::ONE_WAY) || (a.collider.may_have_seams && contact.is(traits::ANCHORED));

    // A speculative contact is a whole plane, and would deflect a fast shape that only passes by.
    if manifold.gap > tuning.slop && movement > 0.5 * tuning.margin {
        let closes = geometry.closes(&sweeps, tuning.slop);
        if closes || sweeps.iter().any(|sweep| sweep.reach > 0.0 && sweep.travel.angular().abs() > SMALL_TURN)
        {
            match cast(&sweeps, manifold, 0.0, tuning.slop, CAST_STEPS) {
                Some(Cast { fraction, manifold }) if is_guarded => {
                    return match admit(
                        contact,
                        parts,
                        manifold,
                        sweeps.map(|sweep| sweep.frame_at(fraction)),
                        scene,
                    ) {
                        Some(manifold) => {
                            touch(contact, &Geometry::at_hit(&Cast { fraction, manifold }, &sweeps), 0.0)
                        }
                        None => part(contact, 0.0, tuning),
                    };
                }
                Some(hit) => return touch(contact, &Geometry::at_hit(&hit, &sweeps), 0.0),
                None if closes => return part(contact, 0.0, tuning),
                None => {}
            }
        }
    }
    if manifold.gap > tuning.margin {
        return part(contact, manifold.gap, tuning);
    }
    let geometry = match is_guarded.then(|| admit(contact, parts, manifold, [a.frame, b.frame], scene)) {
        Some(None) => return part(contact, 0.0, tuning),
        Some(Some(manifold)) => Geometry::new(&manifold, a.frame.position, centers),
        None => geometry,
    };

    let face_to_face = max(geometry.gaps[0], geometry.gaps[1]) < tuning.margin;
    let share = if face_to_face { FACE_DRIFT } else { POINT_DRIFT };
    touch(
        contact,
        &geometry,
        min(tuning.max_drift, share * min(a.collider.inner_radius, b.collider.inner_radius)),
    );
}

/// What is left of a manifold after seams and one-way sides have had their say.
fn admit(
    contact: &Contact,
    parts: &[Part<'_>; 2],
    manifold: Manifold,
    frames: [Transform; 2],
    scene: &Scene<'_>,
) -> Option<Manifold> {
    let seam = Seam { scene, id: contact.part(0), anchor: parts[0], mover: parts[1] };
    let has_seams = parts[0].collider.may_have_seams && contact.is(traits::ANCHORED);
    let manifold = if has_seams { seam.mend(manifold, frames)? } else { manifold };
    faces_up(parts, &manifold).then_some(manifold)
}

fn faces_up([a, b]: &[Part<'_>; 2], manifold: &Manifold) -> bool {
    a.is_solid_towards(manifold.normal) && b.is_solid_towards(-manifold.normal)
}

/// Whatever has got into a one-way part passes until it is out again, so that it is never popped on top.
fn is_passing(contact: &mut Contact, parts: &[Part<'_>; 2], manifold: &Manifold, tuning: &Tuning) -> bool {
    let is_held = contact.count > 0 && faces_up(parts, manifold);
    let depth = if contact.has(latch::PASSING) { tuning.slop } else { tuning.margin };
    contact.set(latch::PASSING, !is_held && manifold.gap < -depth);
    contact.has(latch::PASSING)
}

/// Leaves the contact without points until the pair could have come near.
#[inline]
pub(super) fn part(contact: &mut Contact, gap: f32, tuning: &Tuning) {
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
