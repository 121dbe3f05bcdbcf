//! The world as lines, for any renderer to show.

mod getters;

use std::f32::consts::TAU;

use super::body_ref::BodyRef;
use super::joint_ref::JointRef;
use super::query::QueryFilter;
use super::state::World;
use crate::body::{BodyKind, Part};
use crate::joint::JointKind;
use crate::limits::MAX_LENGTH;
use crate::math::{Aabb, Transform, Vec2, clamp, direction_and_length, trig};
use crate::shape::Shape;

/// The lines in a whole circle.
const CIRCLE_LINES: f32 = 32.0;
/// The corners of a spring's zigzag.
const SPRING_CORNERS: u32 = 12;
/// Metres: the length of a drawn normal and of the arms of a centre of mass, and the radius of a joint's marks.
const MARK_SIZE: f32 = 0.15;

/// What a debug line represents, so that a renderer can choose its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ink {
    /// A collider of a fixed body.
    Fixed,
    /// A collider of a kinematic body.
    Kinematic,
    /// A collider of a dynamic body that is awake.
    Awake,
    /// A collider of a dynamic body that is asleep.
    Asleep,
    /// A sensor.
    Sensor,
    /// A joint.
    Joint,
    /// A contact point's normal.
    Contact,
    /// A link between two bodies of an island.
    Island,
    /// A box in the broadphase.
    Bounds,
    /// A centre of mass, with its body's axes.
    Center,
    /// The edge of a region.
    Region,
}

impl Ink {
    /// A colour that reads on a dark background, as red, green and blue.
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Fixed => [140, 200, 140],
            Self::Kinematic => [110, 160, 255],
            Self::Awake => [255, 190, 120],
            Self::Asleep => [140, 145, 160],
            Self::Sensor => [240, 230, 110],
            Self::Joint => [90, 220, 220],
            Self::Contact => [255, 90, 90],
            Self::Island => [210, 130, 255],
            Self::Bounds => [90, 90, 120],
            Self::Center => [255, 255, 255],
            Self::Region => [70, 130, 200],
        }
    }
}

/// Implement this for your renderer, and pass it to [`World::debug_draw`]. Points are in world coordinates.
pub trait DebugDraw {
    /// Draws a line.
    fn line(&mut self, from: Vec2, to: Vec2, ink: Ink);

    /// Draws a convex `core` grown by `radius`. The core is one point for a circle, two for a capsule, or a polygon's
    /// corners counter-clockwise. The default draws its outline with [`line`](Self::line).
    fn shape(&mut self, core: &[Vec2], radius: f32, ink: Ink) {
        let corner = |index: usize| core[index % core.len()];
        let normal = |edge: usize| -direction_and_length(corner(edge + 1) - corner(edge), Vec2::Y).0.perp();
        for edge in 0..core.len() {
            let (end, out, next) = (corner(edge + 1), normal(edge), normal(edge + 1));
            if core.len() > 1 {
                self.line(corner(edge) + out * radius, end + out * radius, ink);
            }
            let turn =
                if core.len() == 1 { TAU } else { trig::atan2(out.perp_dot(next).abs(), out.dot(next)) };
            let lines = if radius > 0.0 { (turn * CIRCLE_LINES / TAU).ceil() } else { 0.0 };
            let on_arc = |line: u32| end + trig::heading(turn * line as f32 / lines).rotate(out) * radius;
            (0..lines as u32).for_each(|line| self.line(on_arc(line), on_arc(line + 1), ink));
        }
    }
}

/// What to draw. By default: colliders, regions and joints, everywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct DebugView {
    area: Aabb,
    colliders: bool,
    joints: bool,
    contacts: bool,
    islands: bool,
    bounds: bool,
    centers: bool,
}

impl Default for DebugView {
    fn default() -> Self {
        let area = Aabb::at(Vec2::ZERO).grown(MAX_LENGTH);
        Self {
            area,
            colliders: true,
            joints: true,
            contacts: false,
            islands: false,
            bounds: false,
            centers: false,
        }
    }
}

impl DebugView {
    /// Leaves out colliders that are far from the box with these opposite corners.
    pub fn area(self, corner: Vec2, opposite: Vec2) -> Self {
        let [a, b] =
            [corner, opposite].map(|point| Aabb::at(point.map(|part| clamp(part, -MAX_LENGTH, MAX_LENGTH))));
        Self { area: a.union(b), ..self }
    }

    /// Whether to draw colliders and regions. A collider's [`Ink`] tells its kind and whether it sleeps.
    pub fn colliders(self, colliders: bool) -> Self {
        Self { colliders, ..self }
    }

    /// Whether to draw joints.
    pub fn joints(self, joints: bool) -> Self {
        Self { joints, ..self }
    }

    /// Whether to draw contact points, with their normals.
    pub fn contacts(self, contacts: bool) -> Self {
        Self { contacts, ..self }
    }

    /// Whether to draw the contacts that join bodies into islands.
    pub fn islands(self, islands: bool) -> Self {
        Self { islands, ..self }
    }

    /// Whether to draw the broadphase's boxes around moving colliders.
    pub fn bounds(self, bounds: bool) -> Self {
        Self { bounds, ..self }
    }

    /// Whether to draw centres of mass.
    pub fn centers(self, centers: bool) -> Self {
        Self { centers, ..self }
    }
}

impl World {
    /// Draws the world's current state, for debugging.
    pub fn debug_draw(&self, view: DebugView, pen: &mut dyn DebugDraw) {
        let (mark, mut core) = (MARK_SIZE * self.tuning.settings.units_per_metre, Vec::new());
        for region in self.regions().map(|region| region.record) {
            if view.colliders && region.bounds().overlaps(view.area) {
                draw_shape(&region.def.shape, region.frame, Ink::Region, view.area, &mut core, pen);
            }
        }
        for part in
            self.parts_in(view.area, &QueryFilter::default().sensors(true)).map(|id| self.bodies.part(id))
        {
            if view.colliders {
                self.draw_part(&part, view.area, &mut core, pen);
            }
            if let Some(proxy) =
                self.broadphase.proxies.slots().get(part.collider.proxy as usize).filter(|_| view.bounds)
            {
                let Aabb { min, max } = proxy.bounds;
                let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
                (0..4).for_each(|side| pen.line(corners[side], corners[(side + 1) % 4], Ink::Bounds));
            }
        }
        if view.joints {
            self.joints().for_each(|joint| self.draw_joint(joint, mark, pen));
        }
        if view.contacts || view.islands {
            self.draw_contacts(view, mark, pen);
        }
        for body in
            self.bodies().filter(|body| view.centers && body.kind() == BodyKind::Dynamic && body.is_enabled())
        {
            let (center, axis) = (body.center_of_mass(), trig::heading(body.angle()) * mark);
            [axis, axis.perp()].into_iter().for_each(|arm| pen.line(center, center + arm, Ink::Center));
        }
    }

    fn draw_part(&self, part: &Part<'_>, area: Aabb, core: &mut Vec<Vec2>, pen: &mut dyn DebugDraw) {
        let body = BodyRef::new(self, part.collider.body);
        let ink = match body.kind() {
            _ if part.collider.role.is_sensor => Ink::Sensor,
            BodyKind::Fixed => Ink::Fixed,
            BodyKind::Kinematic => Ink::Kinematic,
            BodyKind::Dynamic if body.is_awake() => Ink::Awake,
            BodyKind::Dynamic => Ink::Asleep,
        };
        draw_shape(part.shape, part.frame, ink, area, core, pen);
        if let [center] = core[..] {
            pen.line(center, center + part.frame.rotation.apply(Vec2::X) * part.shape.radius(), ink);
        }
    }

    /// A pulley has a ring at each fixed point, and a gear at each of its joints. A spring or bungee is a zigzag.
    fn draw_joint(&self, joint: JointRef<'_>, mark: f32, pen: &mut dyn DebugDraw) {
        let anchors @ [a, b] = joint.anchors();
        if let Some([over_a, over_b]) = joint.pulley_points() {
            draw_path([a, over_a, over_b, b], pen);
            [over_a, over_b].into_iter().for_each(|point| pen.shape(&[point], mark, Ink::Joint));
        } else if joint.kind() == JointKind::Distance && joint.spring().is_some() {
            let side = direction_and_length(b - a, Vec2::X).0.perp() * mark;
            let corner = |index: u32| {
                let share = (index as f32 + 0.5) / SPRING_CORNERS as f32;
                a + (b - a) * share + if index.is_multiple_of(2) { side } else { -side }
            };
            draw_path([a].into_iter().chain((0..SPRING_CORNERS).map(corner)).chain([b]), pen);
        } else {
            pen.line(a, b, Ink::Joint);
        }
        for (id, anchor) in joint.bodies().into_iter().zip(anchors) {
            let body =
                id.map(|id| BodyRef::new(self, id.0.slot)).filter(|body| body.kind() != BodyKind::Fixed);
            if joint.kind() == JointKind::Gear {
                pen.shape(&[anchor], mark, Ink::Joint);
            } else if let Some(body) = body {
                pen.line(body.center_of_mass(), anchor, Ink::Joint);
            }
        }
    }

    fn draw_contacts(&self, view: DebugView, mark: f32, pen: &mut dyn DebugDraw) {
        for contact in self.contacts() {
            for point in contact.points().filter(|_| view.contacts) {
                pen.line(point.position, point.position + contact.normal() * mark, Ink::Contact);
            }
            let [a, b] = contact.bodies().map(|id| BodyRef::new(self, id.0.slot));
            if view.islands && a.kind() == BodyKind::Dynamic {
                pen.line(a.center_of_mass(), b.center_of_mass(), Ink::Island);
            }
        }
    }
}

fn draw_path(points: impl IntoIterator<Item = Vec2>, pen: &mut dyn DebugDraw) {
    let mut last = None;
    for point in points {
        last.replace(point).into_iter().for_each(|last| pen.line(last, point, Ink::Joint));
    }
}

/// A half-plane is drawn across `area`. Any other shape's vertices are left in `core`.
fn draw_shape(
    shape: &Shape,
    frame: Transform,
    ink: Ink,
    area: Aabb,
    core: &mut Vec<Vec2>,
    pen: &mut dyn DebugDraw,
) {
    core.clear();
    if let Some(plane) = shape.plane() {
        let (point, along) = (frame.apply(plane.point), frame.rotation.apply(plane.normal.perp()));
        let middle = point + along * along.dot(area.center() - point);
        return pen.line(middle - along * area.half_perimeter(), middle + along * area.half_perimeter(), ink);
    }
    core.extend(shape.vertices().map(|vertex| frame.apply(vertex)));
    pen.shape(core, shape.radius(), ink);
}
