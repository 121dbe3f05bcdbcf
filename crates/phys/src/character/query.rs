//! What a character's shape would meet. Nothing here changes the world.

use std::ops::ControlFlow;

use crate::body::{Bodies, Filter, Part, PartId, STATIC_SLOT};
use crate::broadphase::{AabbCast, Broadphase};
use crate::collide::{CastTarget, Manifold, SweptShape, Tolerance, cast, closest, collide};
use crate::math::{Aabb, Rotation, Spatial, Transform, Vec2, max};
use crate::shape::Shape;
use crate::tuning::Tuning;

/// The skin, in slops; and far from the origin, in units of rounding.
const SKIN_SLOPS: f32 = 2.0;
const SKIN_ROUNDINGS: f32 = 8.0;
/// The share of a move by which rounding alone can bring it nearer to a face that it slides along.
const GLANCING: f32 = 1.0e-5;
const CAST_STEPS: u32 = 32;
/// How many parts, one above the other, a character is lifted through.
const MAX_LIFTS: u32 = 256;
/// How many overlaps a new shape is pushed out of. A wedge takes several from each side in turn.
const MAX_PUSHES: u32 = 32;

/// Where a sweep stopped, a skin short of a part.
#[derive(Clone, Copy, Debug)]
pub(super) struct SweepHit {
    pub fraction: f32,
    pub part: PartId,
    pub normal: Vec2,
}

pub(super) struct NearbyPart<'a> {
    pub part: Part<'a>,
    pub id: PartId,
    /// From the part to the character.
    pub manifold: Manifold,
}

#[derive(Clone, Copy)]
pub(crate) struct CharacterQuery<'a> {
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

impl<'a> CharacterQuery<'a> {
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

    pub(super) fn sweep(&self, at: Vec2, travel: Vec2) -> Option<SweepHit> {
        let (skin, mut first) = (self.skin(at), None::<(f32, SweepHit)>);
        let aabb_cast = AabbCast::new(self.shape.bounds(self.frame(at)).grown(skin), travel);
        self.broadphase.for_each_along(self.bodies, aabb_cast, |id| {
            if let Some((reached, hit)) = self.solid(id).and_then(|part| self.meet(id, &part, at, travel))
                && first.is_none_or(|(other, before)| (reached, id) < (other, before.part))
            {
                first = Some((reached, hit));
            }
            first.map_or(1.0, |(reached, _)| reached)
        });
        first.map(|(_, hit)| hit)
    }

    /// The fraction at which half the skin is gone, and the hit short of that.
    fn meet(&self, id: PartId, part: &Part<'_>, at: Vec2, travel: Vec2) -> Option<(f32, SweepHit)> {
        let (start, skin) = (self.manifold(part, at), self.skin(at));
        let sweeps = [
            SweptShape::straight(part.shape, part.frame, Vec2::ZERO),
            SweptShape::straight(self.shape, self.frame(at), travel),
        ];
        let hit = cast(
            &sweeps,
            start,
            CastTarget { separation: 0.5 * skin, slop: 0.2 * skin, max_steps: CAST_STEPS },
        )?;
        let (normal, closing) = (hit.manifold.normal, -hit.manifold.normal.dot(travel));
        let is_passed = part.is_one_way() && (start.separation < -skin || !part.is_solid_towards(normal));
        let is_glancing =
            closing < GLANCING * travel.abs().element_sum() && hit.manifold.separation > 0.25 * skin;
        let fraction = max(hit.fraction - max(skin - hit.manifold.separation, 0.0) / closing, 0.0);
        (closing > 0.0 && !is_passed && !is_glancing)
            .then_some((hit.fraction, SweepHit { fraction, part: id, normal }))
    }

    /// The parts within a skin of it, in order, each with its manifold.
    pub(super) fn near(&self, at: Vec2, found: &mut Vec<PartId>) -> impl Iterator<Item = NearbyPart<'a>> {
        self.within(at, self.skin(at), found)
    }

    /// The same, within any `reach`.
    pub(super) fn within(
        &self,
        at: Vec2,
        reach: f32,
        found: &mut Vec<PartId>,
    ) -> impl Iterator<Item = NearbyPart<'a>> {
        self.broadphase.near(self.bodies, self.shape.bounds(self.frame(at)).grown(reach), self.tuning, found);
        let measured = found.iter().filter_map(move |&id| {
            self.solid(id).map(|part| NearbyPart { part, id, manifold: self.manifold(&part, at) })
        });
        measured.filter(move |nearby| nearby.manifold.separation < reach)
    }

    /// The place on a part that is nearest to the character.
    pub(super) fn touch_point(&self, id: PartId, at: Vec2) -> Vec2 {
        let part = self.bodies.part(id);
        closest([part.shape, self.shape], [part.frame, self.frame(at)]).points[0]
    }

    /// How far its lowest point is along `up`.
    pub fn feet(&self, at: Vec2, up: Vec2) -> f32 {
        self.frame(at).apply(self.shape.support(self.rotation.undo(-up))).dot(up)
    }

    /// The first surface that a ray meets: the fraction, and the normal.
    pub(super) fn ray(&self, origin: Vec2, travel: Vec2) -> Option<(f32, Vec2)> {
        let mut first = None::<(f32, PartId, Vec2)>;
        self.broadphase.for_each_along(self.bodies, AabbCast::new(Aabb::at(origin), travel), |id| {
            if let Some((fraction, normal)) = self.solid(id).and_then(|part| part.cast_ray(origin, travel))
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
            let Some(NearbyPart { part, id, .. }) =
                self.near(place, found).find(|NearbyPart { part, manifold, .. }| {
                    self.is_terrain(part) && manifold.separation < -skin
                })
            else {
                return Some(place);
            };
            if self.manifold(&part, top).separation < 0.0 {
                return None;
            }
            place = top + (place - top) * self.meet(id, &part, top, place - top)?.1.fraction;
        }
        None
    }

    /// Whether it must never be inside a part: one that neither lets it pass nor gives way.
    fn is_terrain(&self, part: &Part<'_>) -> bool {
        !part.is_one_way() && !self.bodies.motions.details[part.collider.motion].is_dynamic
    }

    /// Its deepest overlap with terrain, if any is deeper than the skin.
    fn deepest_overlap(&self, at: Vec2) -> Option<Manifold> {
        let (bounds, mut deepest) = (self.shape.bounds(self.frame(at)), None::<Manifold>);
        let _ = self.broadphase.try_for_each_near(self.bodies, bounds, self.tuning, |id| {
            if let Some(part) = self.solid(id).filter(|part| self.is_terrain(part)) {
                let manifold = self.manifold(&part, at);
                if manifold.separation < deepest.map_or(-self.skin(at), |other| other.separation) {
                    deepest = Some(manifold);
                }
            }
            ControlFlow::<()>::Continue(())
        });
        deepest
    }

    pub fn is_buried(&self, at: Vec2) -> bool {
        self.deepest_overlap(at).is_some()
    }

    /// Where it ends up when pushed the shortest way out of each overlap with terrain, if that frees it within `limit`
    /// plus its own size. It never sinks against the normal of its `ground`, which may be one-way or dynamic.
    pub fn pushed_out(&self, at: Vec2, ground: Option<Vec2>, limit: f32) -> Option<Vec2> {
        let (mut place, size) = (at, self.shape.core_radius(Vec2::ZERO) + self.shape.radius());
        for _ in 0..MAX_PUSHES {
            let Some(Manifold { normal, separation, .. }) = self.deepest_overlap(place) else {
                return (place.distance(at) <= limit + size).then_some(place);
            };
            place += normal * (self.skin(place) - separation);
            place += ground.map_or(Vec2::ZERO, |normal| normal * max((at - place).dot(normal), 0.0));
        }
        None
    }

    /// A point inside its shape.
    pub fn center(&self, at: Vec2) -> Vec2 {
        let corners = self.shape.vertices().len() as f32;
        self.frame(at).apply(self.shape.vertices().sum::<Vec2>() / corners)
    }

    /// Whether the line between two points enters terrain.
    pub fn is_terrain_between(&self, from: Vec2, to: Vec2) -> bool {
        let mut is_blocked = false;
        self.broadphase.for_each_along(self.bodies, AabbCast::new(Aabb::at(from), to - from), |id| {
            let terrain = self.solid(id).filter(|part| self.is_terrain(part));
            is_blocked |= terrain.is_some_and(|part| part.cast_ray(from, to - from).is_some());
            1.0
        });
        is_blocked
    }

    /// How far a point of a part was moved in the tick just run. `travel` has each body's delta pose.
    pub(super) fn shift(&self, part: &Part<'_>, point: Vec2, travel: &[Spatial]) -> Vec2 {
        let motion = part.collider.motion;
        let Some(travel) = travel.get(motion as usize).filter(|_| motion != STATIC_SLOT) else {
            return Vec2::ZERO;
        };
        let arm = point - (self.bodies.motions.poses[motion as usize] - *travel).position();
        travel.linear() + (Rotation::new(travel.angular).apply(arm) - arm)
    }
}
