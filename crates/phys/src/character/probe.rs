//! What a character's shape would meet. Nothing here changes the world.

use crate::body::{Bodies, Filter, Part, PartId, STILL};
use crate::broadphase::{Beam, Broadphase};
use crate::collide::{Aim, Manifold, Sweep, Tolerance, cast, closest, collide};
use crate::math::{Aabb, Rotation, Row, Transform, Vec2, max};
use crate::shape::Shape;
use crate::tuning::Tuning;

/// The skin, in slops; and far from the origin, in units of rounding.
const SKIN_SLOPS: f32 = 2.0;
const SKIN_ROUNDINGS: f32 = 8.0;
const CAST_STEPS: u32 = 32;
/// How many parts, one above the other, a character is lifted through.
const MAX_LIFTS: u32 = 256;

/// Where a sweep stopped, a skin short of a part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub fraction: f32,
    pub part: PartId,
    pub normal: Vec2,
}

#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    pub bodies: &'a Bodies,
    pub broadphase: &'a Broadphase,
    pub tuning: &'a Tuning,
    pub shape: &'a Shape,
    pub rotation: Rotation,
    pub filter: Filter,
    /// Bodies that it passes through: its own, and perhaps one more.
    pub ignored: [u32; 2],
    /// A body whose one-way parts it passes through.
    pub dropping: u32,
}

impl<'a> Probe<'a> {
    pub fn skin(&self, at: Vec2) -> f32 {
        max(SKIN_SLOPS * self.tuning.slop, SKIN_ROUNDINGS * f32::EPSILON * at.abs().element_sum())
    }

    pub(super) fn ignoring(&self, body: u32) -> Self {
        Self { ignored: [self.ignored[0], body], ..*self }
    }

    fn frame(&self, position: Vec2) -> Transform {
        Transform { position, rotation: self.rotation }
    }

    fn solid(&self, id: PartId) -> Option<Part<'a>> {
        let part = self.bodies.part(id);
        let is_passed = self.ignored.contains(&part.collider.body)
            || (part.is_one_way() && part.collider.body == self.dropping);
        (!is_passed && !part.collider.role.is_sensor && self.filter.allows(part.collider.filter))
            .then_some(part)
    }

    /// From the part to the character.
    fn manifold(&self, part: &Part<'_>, at: Vec2) -> Manifold {
        collide([part.shape, self.shape], [part.frame, self.frame(at)], Tolerance::ANY)
    }

    pub(super) fn sweep(&self, at: Vec2, travel: Vec2) -> Option<Stop> {
        let (skin, mut first) = (self.skin(at), None::<(f32, Stop)>);
        let beam = Beam::new(self.shape.bounds(self.frame(at)).grown(skin), travel);
        self.broadphase.for_each_along(self.bodies, beam, |id| {
            if let Some((reached, stop)) = self.solid(id).and_then(|part| self.meet(id, &part, at, travel))
                && first.is_none_or(|(other, before)| (reached, id) < (other, before.part))
            {
                first = Some((reached, stop));
            }
            first.map_or(1.0, |(reached, _)| reached)
        });
        first.map(|(_, stop)| stop)
    }

    /// The fraction at which half the skin is gone, and the stop short of that.
    fn meet(&self, id: PartId, part: &Part<'_>, at: Vec2, travel: Vec2) -> Option<(f32, Stop)> {
        let (start, skin) = (self.manifold(part, at), self.skin(at));
        let sweeps = [
            Sweep::straight(part.shape, part.frame, Vec2::ZERO),
            Sweep::straight(self.shape, self.frame(at), travel),
        ];
        let hit = cast(&sweeps, start, Aim { gap: 0.5 * skin, slop: 0.2 * skin, max_steps: CAST_STEPS })?;
        let (normal, closing) = (hit.manifold.normal, -hit.manifold.normal.dot(travel));
        let is_passed = part.is_one_way() && (start.gap < -skin || !part.is_solid_towards(normal));
        // A slide along a face closes on it by rounding alone.
        let is_glancing = closing < 1.0e-5 * travel.abs().element_sum() && hit.manifold.gap > 0.25 * skin;
        let fraction = max(hit.fraction - max(skin - hit.manifold.gap, 0.0) / closing, 0.0);
        (closing > 0.0 && !is_passed && !is_glancing)
            .then_some((hit.fraction, Stop { fraction, part: id, normal }))
    }

    /// The parts within a skin of it, in order, each with its normal and gap.
    pub(super) fn near(
        &self,
        at: Vec2,
        found: &mut Vec<PartId>,
    ) -> impl Iterator<Item = (Part<'a>, PartId, Manifold)> {
        self.broadphase.near(
            self.bodies,
            self.shape.bounds(self.frame(at)).grown(self.skin(at)),
            self.tuning,
            found,
        );
        let measured = found
            .iter()
            .filter_map(move |&id| self.solid(id).map(|part| (part, id, self.manifold(&part, at))));
        measured.filter(move |(.., manifold)| manifold.gap < self.skin(at))
    }

    /// The place on a part that is nearest to the character.
    pub(super) fn touch_point(&self, id: PartId, at: Vec2) -> Vec2 {
        let part = self.bodies.part(id);
        closest([part.shape, self.shape], [part.frame, self.frame(at)]).points[0]
    }

    /// How far its lowest point is along `up`.
    pub(super) fn feet(&self, at: Vec2, up: Vec2) -> f32 {
        self.frame(at).apply(self.shape.support(self.rotation.undo(-up))).dot(up)
    }

    /// The first surface that a ray meets: the fraction, and the normal.
    pub(super) fn ray(&self, origin: Vec2, travel: Vec2) -> Option<(f32, Vec2)> {
        let mut first = None::<(f32, PartId, Vec2)>;
        self.broadphase.for_each_along(self.bodies, Beam::new(Aabb::at(origin), travel), |id| {
            if let Some((fraction, normal)) = self.solid(id).and_then(|part| part.meet_ray(origin, travel))
                && first.is_none_or(|(other, before, _)| (fraction, id) < (other, before))
            {
                first = Some((fraction, id, normal));
            }
            first.map_or(1.0, |(fraction, ..)| fraction)
        });
        first.map(|(fraction, _, normal)| (fraction, normal))
    }

    /// The nearest place above `at` that is clear of terrain, if there is one within `limit`.
    pub fn lifted(&self, at: Vec2, up: Vec2, limit: f32, found: &mut Vec<PartId>) -> Option<Vec2> {
        let (skin, mut place) = (self.skin(at), at);
        let top = at + up * (limit + 2.0 * skin);
        for _ in 0..MAX_LIFTS {
            let is_terrain = |part: &Part<'_>| {
                !part.is_one_way() && !self.bodies.motions.details[part.collider.motion].is_dynamic
            };
            let Some((part, id, _)) =
                self.near(place, found).find(|(part, _, manifold)| is_terrain(part) && manifold.gap < -skin)
            else {
                return Some(place);
            };
            if self.manifold(&part, top).gap < 0.0 {
                return None;
            }
            place = top + (place - top) * self.meet(id, &part, top, place - top)?.1.fraction;
        }
        None
    }

    /// How far a point of a part was moved by its body's `travel` in the tick just run.
    pub(super) fn shift(&self, part: &Part<'_>, point: Vec2, travel: &[Row]) -> Vec2 {
        let motion = part.collider.motion;
        let Some(travel) = travel.get(motion as usize).filter(|_| motion != STILL) else { return Vec2::ZERO };
        let arm = point - (self.bodies.motions.poses[motion as usize] - *travel).linear();
        travel.linear() + (Rotation::new(travel.angular()).apply(arm) - arm)
    }
}
