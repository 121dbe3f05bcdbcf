//! One move of a character: depenetrate, move up, move sideways, and move down onto the ground.

use super::def::CharacterSettings;
use super::query::{CharacterQuery, NearbyPart, SweepHit};
use super::record::{Movement, Surface};
use crate::body::{PartId, STATIC_SLOT};
use crate::math::{Rotation, Spatial, Vec2, max};

/// How many surfaces one leg of a move may slide along.
const MAX_SLIDES: u32 = 6;
/// How many overlaps one depenetration resolves.
const MAX_DEPENETRATIONS: u32 = 4;
/// The cosine by which ground may pass the slope limit, so that a 45° limit admits a 45° tile despite rounding.
const SLOPE_TOLERANCE: f32 = 2.0e-3;
/// The sine by which a surface must face down to be a ceiling.
const OVERHANG: f32 = 0.1;
/// Skins. An overlap that is deeper than this, and cannot be undone, is a crush.
const CRUSH_DEPTH: f32 = 10.0;
/// Skins. The ray that looks for a step's top starts this far in from its edge, clear of rounding at the corner.
const EDGE_INSET: f32 = 2.0;
/// Skins. That ray runs from this far above the edge to as far below.
const EDGE_REACH: f32 = 64.0;
/// The share of that ray by which the top may be off the edge's height.
const EDGE_TOLERANCE: f32 = 0.1;
/// The skin is restored once less than this share is left, which is more than a sweep leaves at its worst.
const PRESSED_SHARE: f32 = 0.75;
/// Skins. The sides of a wedge hold it from this near. A sweep stops at one skin, give or take rounding.
const WEDGE_REACH: f32 = 1.25;
/// The sine of the narrowest wedge. Sides that are more nearly parallel are a shaft.
const NARROWEST_WEDGE: f32 = 0.01;

impl CharacterSettings {
    /// Whether a surface with this normal is ground.
    pub fn can_stand_on(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= Rotation::new(self.max_slope).cos - SLOPE_TOLERANCE
    }
}

pub(crate) struct CharacterMove<'a> {
    query: CharacterQuery<'a>,
    settings: CharacterSettings,
    /// The slope limit.
    steepest: Rotation,
    /// Along the ground, with x not negative.
    right: Vec2,
    pub at: Vec2,
    /// What rounding has kept out of `at`. It is far less than the skin.
    pub residual: Vec2,
    pub movement: Movement,
    found: &'a mut Vec<PartId>,
}

impl<'a> CharacterMove<'a> {
    pub fn new(
        query: CharacterQuery<'a>,
        settings: CharacterSettings,
        at: Vec2,
        residual: Vec2,
        found: &'a mut Vec<PartId>,
    ) -> Self {
        let right = if settings.up == Vec2::ZERO {
            Vec2::X
        } else {
            settings.up.perp() * if settings.up.y > 0.0 { -1.0 } else { 1.0 }
        };
        Self {
            query,
            settings,
            steepest: Rotation::new(settings.max_slope),
            right,
            at,
            residual,
            movement: Movement::default(),
            found,
        }
    }

    /// The whole move that a caller asks for.
    pub fn run(&mut self, travel: Vec2, was_grounded: bool) {
        self.depenetrate(&[]);
        let (up, rise) = (self.settings.up, travel.dot(self.settings.up));
        if up == Vec2::ZERO {
            return self.slide(self.query, travel);
        }
        if rise > 0.0 {
            self.slide(self.query, up * rise);
        }
        let (sideways, is_walking) = (travel.dot(self.right), was_grounded && rise <= 0.0);
        self.walk_sideways(sideways, is_walking);
        if rise <= 0.0 {
            let snap = self.settings.snap_distance + sideways.abs() * self.steepest.sin / self.steepest.cos;
            self.fall(-rise, if is_walking { snap } else { 0.0 });
        }
    }

    /// Moves with its ground, and out of what has moved into it. `travel` has each body's delta pose for the tick.
    pub fn follow_ground(&mut self, ground: Option<(PartId, Vec2)>, travel: &[Spatial]) {
        if let Some((id, normal)) = ground {
            let part = self.query.bodies.part(id);
            let feet = self.at
                + self.settings.up
                    * (self.query.feet(self.at, self.settings.up) - self.at.dot(self.settings.up));
            let belt = normal.perp() * (-part.collider.material.surface_speed * self.query.tuning.tick);
            self.slide(self.query.ignoring(part.collider.body), self.query.shift(&part, feet, travel));
            self.slide(self.query, belt);
        }
        self.depenetrate(travel);
    }

    fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.settings.up) >= self.steepest.cos - SLOPE_TOLERANCE
    }

    /// Moves as far as it can. Returns what stopped it, and the translation that is left.
    fn advance(&mut self, query: CharacterQuery<'_>, travel: Vec2) -> Option<(SweepHit, Vec2)> {
        let hit = if travel == Vec2::ZERO { None } else { query.sweep(self.at, travel) };
        let step = travel * hit.map_or(1.0, |hit| hit.fraction);
        if step != Vec2::ZERO {
            let (from, step) = (self.at, step + self.residual);
            self.at += step;
            self.residual = step - (self.at - from);
        }
        hit.map(|hit| (hit, travel * (1.0 - hit.fraction)))
    }

    fn surface(&self, hit: SweepHit) -> Option<Surface> {
        Some(Surface { party: self.query.bodies.party(hit.part), normal: hit.normal })
    }

    fn note(&mut self, hit: SweepHit) {
        let (up, side) = (hit.normal.dot(self.settings.up), hit.normal.dot(self.right));
        match () {
            () if self.is_walkable(hit.normal) => {}
            () if up < -OVERHANG && -up > side.abs() => self.movement.ceiling = self.surface(hit),
            () if side > 0.0 => self.movement.left = self.surface(hit),
            () => self.movement.right = self.surface(hit),
        }
    }

    /// Moves, and lets each surface take out the part of the move that goes into it.
    fn slide(&mut self, query: CharacterQuery<'_>, wanted: Vec2) {
        let mut travel = wanted;
        for _ in 0..MAX_SLIDES {
            let Some((hit, rest)) = self.advance(query, travel) else { return };
            self.note(hit);
            travel = rest - hit.normal * rest.dot(hit.normal);
            // In a corner, the second slide would undo the first.
            if travel.dot(wanted) <= 0.0 {
                return;
            }
        }
    }

    /// Goes `distance` to the right, with no loss of horizontal speed on slopes.
    fn walk_sideways(&mut self, mut distance: f32, is_walking: bool) {
        let mut heading = self.right;
        for _ in 0..MAX_SLIDES {
            let Some((hit, rest)) = self.advance(self.query, heading * distance) else { return };
            distance = rest.dot(self.right);
            let is_overhang = hit.normal.dot(self.settings.up) < -self.steepest.cos;
            if self.is_walkable(hit.normal) || (is_overhang && !is_walking) {
                heading = self.right
                    - self.settings.up * (hit.normal.dot(self.right) / hit.normal.dot(self.settings.up));
            } else {
                if !(is_walking && self.step_up(distance)) {
                    self.note(hit);
                }
                return;
            }
        }
    }

    /// Tries to move up, forward by `distance`, and down onto a step. Returns whether it did.
    fn step_up(&mut self, distance: f32) -> bool {
        let (start, up, skin) = (self.at, self.settings.up, self.query.skin(self.at));
        let residual = self.residual;
        self.advance(self.query, up * (self.settings.step_height + skin));
        self.advance(self.query, self.right * distance);
        let (progress, height) = ((self.at - start).dot(self.right).abs(), (self.at - start).dot(up));
        let landing = self.advance(self.query, -up * height);
        let is_on_step =
            progress > skin && landing.is_none_or(|(hit, _)| self.ground_at(hit, start).is_some());
        if !is_on_step {
            (self.at, self.residual) = (start, residual);
        }
        is_on_step
    }

    /// The ground that a hit offers to a character that came `from` somewhere. A round foot meets the edge of a
    /// step at a slant, so there the step's top is what counts.
    fn ground_at(&self, hit: SweepHit, from: Vec2) -> Option<SweepHit> {
        let (up, skin) = (self.settings.up, self.query.skin(self.at));
        let point = self.query.touch_point(hit.part, self.at);
        let is_low = point.dot(up) - self.query.feet(from, up) <= self.settings.step_height + skin;
        if self.is_walkable(hit.normal) {
            return (is_low || from == self.at).then_some(hit);
        }
        let inward = self.right * (-EDGE_INSET * skin * hit.normal.dot(self.right).signum());
        let reach = EDGE_REACH * skin;
        let (fraction, normal) = self.query.ray(point + inward + up * reach, up * (-2.0 * reach))?;
        let is_edge = hit.normal.dot(up) > 0.0 && (fraction - 0.5).abs() < EDGE_TOLERANCE;
        (is_low && is_edge && self.is_walkable(normal)).then_some(SweepHit { normal, ..hit })
    }

    /// Goes down by `distance`, sliding off what is too steep; or by up to `snap` if that reaches ground.
    fn fall(&mut self, distance: f32, snap: f32) {
        let (down, skin) = (-self.settings.up, self.query.skin(self.at));
        let (top, mut travel, mut last_slope) = (self.at, down * distance, 0.0);
        for _ in 0..MAX_SLIDES {
            let Some((hit, rest)) = self.advance(self.query, travel) else { break };
            let slope = hit.normal.dot(self.right);
            if let Some(ground) = self.ground_at(hit, self.at) {
                self.movement.ground = self.surface(ground);
                return;
            }
            // A slide along the second of two slopes that face each other would undo that along the first.
            if slope * last_slope < 0.0 {
                break;
            }
            (travel, last_slope) = (rest - hit.normal * rest.dot(hit.normal), slope);
        }
        let start = (self.at, self.residual);
        let landing = self.advance(self.query, down * max(snap - distance, 2.0 * skin));
        match landing.and_then(|(hit, _)| self.ground_at(hit, self.at)) {
            Some(ground) => self.movement.ground = self.surface(ground),
            None => {
                (self.at, self.residual) = start;
                self.rest_in_wedge(top);
            }
        }
    }

    /// Two steep surfaces that face each other hold it as a floor would. If they held it at the `top` of its fall
    /// already, it stays there, and does not sink into its skin to be pushed out again.
    fn rest_in_wedge(&mut self, top: Vec2) {
        let Some(wedge) = self.wedge_at(self.at) else { return };
        let earlier = self.wedge_at(top);
        if earlier.is_some() {
            (self.at, self.residual) = (top, Vec2::ZERO);
        }
        self.movement.ground = self.surface(earlier.unwrap_or(wedge));
    }

    /// One side of the wedge that holds it at a place, with the normal of a floor.
    fn wedge_at(&mut self, at: Vec2) -> Option<SweepHit> {
        let (query, up, skin) = (self.query, self.settings.up, self.query.skin(at));
        // On each side, the surface that faces up the most.
        let mut sides: [Option<SweepHit>; 2] = [None; 2];
        for NearbyPart { part, id, manifold } in query.within(at, WEDGE_REACH * skin, self.found) {
            let normal = manifold.normal;
            let side = &mut sides[usize::from(normal.dot(self.right) > 0.0)];
            let is_passed =
                part.is_one_way() && (manifold.separation < -skin || !part.is_solid_towards(normal));
            if !is_passed && side.is_none_or(|other| normal.dot(up) > other.normal.dot(up)) {
                *side = Some(SweepHit { fraction: 0.0, part: id, normal });
            }
        }
        let [a, b] = [sides[0]?, sides[1]?];
        // They can bear its weight if up lies between their normals.
        let lift = |own: SweepHit, other: SweepHit| own.normal.dot(up) * other.normal.dot(self.right).abs();
        let lower = if a.normal.dot(up) > b.normal.dot(up) { a } else { b };
        (lift(a, b) + lift(b, a) > NARROWEST_WEDGE).then_some(SweepHit { normal: up, ..lower })
    }

    /// Restores the skin. `travel` is how bodies have just moved, if they have.
    fn depenetrate(&mut self, travel: &[Spatial]) {
        let (query, skin) = (self.query, self.query.skin(self.at));
        for attempt in 0..=MAX_DEPENETRATIONS {
            let at = self.at;
            let pressing = query.near(at, self.found).filter(|NearbyPart { part, manifold, .. }| {
                let is_dynamic = query.bodies.motions.details[part.collider.motion].is_dynamic;
                let came_by = query.shift(part, at, travel).dot(manifold.normal);
                // A one-way part only holds what was above it, and a crate only what stands on it.
                manifold.separation < PRESSED_SHARE * skin
                    && (!part.is_one_way()
                        || (part.is_solid_towards(manifold.normal) && manifold.separation + came_by > -skin))
                    && (!is_dynamic || manifold.normal.dot(self.settings.up) >= self.steepest.cos)
            });
            let Some(NearbyPart { part, manifold, .. }) = pressing.reduce(|deepest, other| {
                if other.manifold.separation < deepest.manifold.separation { other } else { deepest }
            }) else {
                return;
            };
            let is_deep = manifold.separation < -CRUSH_DEPTH * skin;
            if attempt == MAX_DEPENETRATIONS {
                self.movement.is_crushed = is_deep;
            } else if part.collider.motion == STATIC_SLOT && manifold.separation < -skin {
                // Terrain was built around it. The shallowest way out of one tile may lead into the next.
                self.at =
                    query.lifted(at, self.settings.up, self.settings.max_lift, self.found).unwrap_or(at);
            } else {
                let (noted, is_moving) = (self.movement, part.collider.motion != STATIC_SLOT);
                self.slide(
                    if is_moving { query.ignoring(part.collider.body) } else { query },
                    manifold.normal * (skin - manifold.separation),
                );
                self.movement = noted;
            }
        }
    }
}
