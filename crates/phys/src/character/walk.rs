//! One move of a character: out of what it is in, up, along, and down onto the ground.

use super::probe::{Probe, Stop};
use super::{Gait, Movement, Surface};
use crate::body::{PartId, STILL};
use crate::math::{Rotation, Row, Vec2, max};

/// How many surfaces one leg of a move may slide along.
const MAX_SLIDES: u32 = 6;
/// How many things it gets out of in one go.
const MAX_ESCAPES: u32 = 4;
/// The cosine by which ground may pass the slope limit, so that rounding keeps no 45° tile from a 45° limit.
const SLOPE_TOLERANCE: f32 = 2.0e-3;
/// The sine by which a surface must face down to be a ceiling.
const OVERHANG: f32 = 0.1;
/// Skins. An overlap that is deeper than this, and cannot be undone, is a crush.
const CRUSH_DEPTH: f32 = 10.0;

pub(crate) struct Walk<'a> {
    probe: Probe<'a>,
    gait: Gait,
    /// The slope limit.
    steepest: Rotation,
    /// Along the ground, with x not negative.
    right: Vec2,
    pub at: Vec2,
    pub movement: Movement,
    found: &'a mut Vec<PartId>,
}

impl<'a> Walk<'a> {
    pub fn new(probe: Probe<'a>, gait: Gait, at: Vec2, found: &'a mut Vec<PartId>) -> Self {
        let right = if gait.up == Vec2::ZERO {
            Vec2::X
        } else {
            gait.up.perp() * if gait.up.y > 0.0 { -1.0 } else { 1.0 }
        };
        Self {
            probe,
            gait,
            steepest: Rotation::new(gait.max_slope),
            right,
            at,
            movement: Movement::default(),
            found,
        }
    }

    /// The whole move that a caller asks for.
    pub fn go(&mut self, travel: Vec2, was_grounded: bool) {
        self.escape(&[]);
        let (up, rise) = (self.gait.up, travel.dot(self.gait.up));
        if up == Vec2::ZERO {
            return self.slide(self.probe, travel);
        }
        if rise > 0.0 {
            self.slide(self.probe, up * rise);
        }
        let (stride, is_walking) = (travel.dot(self.right), was_grounded && rise <= 0.0);
        self.stride(stride, is_walking);
        if rise <= 0.0 {
            let snap = self.gait.snap_distance + stride.abs() * self.steepest.sin / self.steepest.cos;
            self.fall(-rise, if is_walking { snap } else { 0.0 });
        }
    }

    /// After a tick in which bodies moved by `travel`: goes with its ground, and out of what has moved into it.
    pub fn ride(&mut self, ground: Option<(PartId, Vec2)>, travel: &[Row]) {
        if let Some((id, normal)) = ground {
            let part = self.probe.bodies.part(id);
            let feet =
                self.at + self.gait.up * (self.probe.feet(self.at, self.gait.up) - self.at.dot(self.gait.up));
            let belt = normal.perp() * (-part.collider.material.surface_speed * self.probe.tuning.tick);
            self.slide(self.probe.ignoring(part.collider.body), self.probe.shift(&part, feet, travel));
            self.slide(self.probe, belt);
        }
        self.escape(travel);
    }

    fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.gait.up) >= self.steepest.cos - SLOPE_TOLERANCE
    }

    /// Moves as far as it can. Returns what stopped it, and the travel that is left.
    fn advance(&mut self, probe: Probe<'_>, travel: Vec2) -> Option<(Stop, Vec2)> {
        let stop = if travel == Vec2::ZERO { None } else { probe.sweep(self.at, travel) };
        self.at += travel * stop.map_or(1.0, |stop| stop.fraction);
        stop.map(|stop| (stop, travel * (1.0 - stop.fraction)))
    }

    fn surface(&self, stop: Stop) -> Option<Surface> {
        Some(Surface { party: self.probe.bodies.party(stop.part), normal: stop.normal })
    }

    fn note(&mut self, stop: Stop) {
        let (up, side) = (stop.normal.dot(self.gait.up), stop.normal.dot(self.right));
        match () {
            () if self.is_walkable(stop.normal) => {}
            () if up < -OVERHANG && -up > side.abs() => self.movement.ceiling = self.surface(stop),
            () if side > 0.0 => self.movement.left = self.surface(stop),
            () => self.movement.right = self.surface(stop),
        }
    }

    /// Moves, and lets each surface take out the part of the move that goes into it.
    fn slide(&mut self, probe: Probe<'_>, wanted: Vec2) {
        let mut travel = wanted;
        for _ in 0..MAX_SLIDES {
            let Some((stop, rest)) = self.advance(probe, travel) else { return };
            self.note(stop);
            travel = rest - stop.normal * rest.dot(stop.normal);
            // In a corner, the second slide would undo the first.
            if travel.dot(wanted) <= 0.0 {
                return;
            }
        }
    }

    /// Goes `distance` to the right, at full pace over any ground.
    fn stride(&mut self, mut distance: f32, is_walking: bool) {
        let mut heading = self.right;
        for _ in 0..MAX_SLIDES {
            let Some((stop, rest)) = self.advance(self.probe, heading * distance) else { return };
            distance = rest.dot(self.right);
            let is_overhang = stop.normal.dot(self.gait.up) < -self.steepest.cos;
            if self.is_walkable(stop.normal) || (is_overhang && !is_walking) {
                heading =
                    self.right - self.gait.up * (stop.normal.dot(self.right) / stop.normal.dot(self.gait.up));
            } else {
                if !(is_walking && self.step_up(distance)) {
                    self.note(stop);
                }
                return;
            }
        }
    }

    /// Tries to go up, on by `distance` and down onto a step. Returns whether it did.
    fn step_up(&mut self, distance: f32) -> bool {
        let (start, up, skin) = (self.at, self.gait.up, self.probe.skin(self.at));
        self.advance(self.probe, up * (self.gait.step_height + skin));
        self.advance(self.probe, self.right * distance);
        let (progress, height) = ((self.at - start).dot(self.right).abs(), (self.at - start).dot(up));
        let landing = self.advance(self.probe, -up * height);
        let is_on_step =
            progress > skin && landing.is_none_or(|(stop, _)| self.footing(stop, start).is_some());
        if !is_on_step {
            self.at = start;
        }
        is_on_step
    }

    /// The ground that a stop offers to a character that came `from` somewhere. A round foot meets the edge of a
    /// step at a slant, so there the step's top is what counts.
    fn footing(&self, stop: Stop, from: Vec2) -> Option<Stop> {
        let (up, skin) = (self.gait.up, self.probe.skin(self.at));
        let point = self.probe.touch_point(stop.part, self.at);
        let is_low = point.dot(up) - self.probe.feet(from, up) <= self.gait.step_height + skin;
        if self.is_walkable(stop.normal) {
            return (is_low || from == self.at).then_some(stop);
        }
        let (inward, reach) =
            (self.right * (-2.0 * skin * stop.normal.dot(self.right).signum()), 64.0 * skin);
        let (fraction, normal) = self.probe.ray(point + inward + up * reach, up * (-2.0 * reach))?;
        let is_edge = stop.normal.dot(up) > 0.0 && (fraction - 0.5).abs() < 0.1;
        (is_low && is_edge && self.is_walkable(normal)).then_some(Stop { normal, ..stop })
    }

    /// Goes down by `distance`, sliding off what is too steep; or by up to `snap` if that reaches ground.
    fn fall(&mut self, distance: f32, snap: f32) {
        let (down, skin) = (-self.gait.up, self.probe.skin(self.at));
        let (mut travel, mut last_slope) = (down * distance, 0.0);
        for _ in 0..MAX_SLIDES {
            let Some((stop, rest)) = self.advance(self.probe, travel) else { break };
            let slope = stop.normal.dot(self.right);
            // Two slopes that face each other hold it as a floor would.
            let wedge = (slope * last_slope < 0.0).then_some(Stop { normal: -down, ..stop });
            if let Some(ground) = self.footing(stop, self.at).or(wedge) {
                self.movement.ground = self.surface(ground);
                return;
            }
            (travel, last_slope) = (rest - stop.normal * rest.dot(stop.normal), slope);
        }
        let start = self.at;
        let landing = self.advance(self.probe, down * max(snap - distance, 2.0 * skin));
        match landing.and_then(|(stop, _)| self.footing(stop, self.at)) {
            Some(ground) => self.movement.ground = self.surface(ground),
            None => self.at = start,
        }
    }

    /// Restores the skin. `travel` is how bodies have just moved, if they have.
    fn escape(&mut self, travel: &[Row]) {
        let (probe, skin) = (self.probe, self.probe.skin(self.at));
        for attempt in 0..=MAX_ESCAPES {
            let at = self.at;
            let pressing = probe.near(at, self.found).filter(|(part, _, manifold)| {
                let is_dynamic = probe.bodies.motions.details[part.collider.motion].is_dynamic;
                let came_by = probe.shift(part, at, travel).dot(manifold.normal);
                // A one-way part only holds what was above it, and a crate only what stands on it.
                manifold.gap < 0.75 * skin
                    && (!part.is_one_way()
                        || (part.is_solid_towards(manifold.normal) && manifold.gap + came_by > -skin))
                    && (!is_dynamic || manifold.normal.dot(self.gait.up) >= self.steepest.cos)
            });
            let Some((part, _, manifold)) =
                pressing.reduce(|deepest, other| if other.2.gap < deepest.2.gap { other } else { deepest })
            else {
                return;
            };
            let is_deep = manifold.gap < -CRUSH_DEPTH * skin;
            if attempt == MAX_ESCAPES {
                self.movement.is_crushed = is_deep;
            } else if part.collider.motion == STILL && manifold.gap < -skin {
                // Terrain was built around it. The shallowest way out of one tile may lead into the next.
                self.at = probe.lifted(at, self.gait.up, self.gait.max_lift, self.found).unwrap_or(at);
            } else {
                let (noted, is_moving) = (self.movement, part.collider.motion != STILL);
                self.slide(
                    if is_moving { probe.ignoring(part.collider.body) } else { probe },
                    manifold.normal * (skin - manifold.gap),
                );
                self.movement = noted;
            }
        }
    }
}
