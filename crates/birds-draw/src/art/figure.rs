//! A piece's outline as polygons, and lines that stay inside it.

use std::f32::consts::PI;

use birds_rules::Outline;
use birds_rules::phys::{Shape, Vec2};

use crate::Colour;
use crate::pen::Pen;

/// Edges in half a circle of up to 2 m in radius. A larger one has more, up to the second figure.
const ARC_EDGES: f32 = 14.0;
const MOST_ARC_EDGES: f32 = 64.0;

pub(crate) struct Figure {
    /// Convex, and counter-clockwise.
    parts: Vec<Vec<Vec2>>,
    /// The whole border, counter-clockwise.
    pub rim: Vec<Vec2>,
    /// The corners of the box around it.
    pub low: Vec2,
    pub high: Vec2,
}

fn corners(shape: &Shape) -> Vec<Vec2> {
    let core: Vec<Vec2> = shape.vertices().collect();
    if shape.radius() == 0.0 {
        return core;
    }
    let ends = [core[0], core[core.len() - 1]];
    let out = (ends[0] - ends[1]).normalize_or(Vec2::X) * shape.radius();
    let arc_edges = (ARC_EDGES * (0.5 * shape.radius()).sqrt()).clamp(ARC_EDGES, MOST_ARC_EDGES).round();
    let steps = arc_edges as usize + usize::from(ends[0] != ends[1]);
    let cap = |end: Vec2, out: Vec2| {
        (0..steps).map(move |step| end + Vec2::from_angle(PI * (step as f32 / arc_edges - 0.5)).rotate(out))
    };
    cap(ends[0], out).chain(cap(ends[1], -out)).collect()
}

/// Each corner with the next.
pub(crate) fn edges(corners: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

impl Figure {
    /// `None` if the outline is no shape.
    pub fn of(outline: &Outline) -> Option<Self> {
        let parts: Vec<Vec<Vec2>> = outline.shapes().ok()?.iter().map(corners).collect();
        let mut rim = match outline {
            Outline::Polygon(corners) if parts.len() > 1 => corners.iter().copied().map(Vec2::from).collect(),
            _ => parts.first()?.clone(),
        };
        if edges(&rim).map(|[from, to]| from.perp_dot(to)).sum::<f32>() < 0.0 {
            rim.reverse();
        }
        let (low, high) = (rim.iter().copied().reduce(Vec2::min)?, rim.iter().copied().reduce(Vec2::max)?);
        Some(Self { parts, rim, low, high })
    }

    pub fn size(&self) -> Vec2 {
        self.high - self.low
    }

    pub fn middle(&self) -> Vec2 {
        0.5 * (self.low + self.high)
    }

    /// The point at these shares of its width and height.
    pub fn spot(&self, across: f32, up: f32) -> Vec2 {
        self.low + self.size() * Vec2::new(across, up)
    }

    pub fn fill(&self, pen: &mut Pen<'_>, colour: Colour) {
        for part in &self.parts {
            pen.fill(part, colour);
            if self.parts.len() > 1 {
                // Smoothed edges would leave a pale seam between parts.
                pen.border(part, 0.0, colour);
            }
        }
    }

    /// Like `fill`, for a colour that is not opaque.
    pub fn tint(&self, pen: &mut Pen<'_>, colour: Colour) {
        self.parts.iter().for_each(|part| pen.fill(part, colour));
    }

    /// Draws as much of a line as lies within the figure.
    pub fn scratch(&self, pen: &mut Pen<'_>, [from, to]: [Vec2; 2], width: f32, colour: Colour) {
        for part in &self.parts {
            let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
            for [a, b] in edges(part) {
                let (depth, rate) = ((b - a).perp_dot(from - a), (b - a).perp_dot(to - from));
                match rate {
                    0.0 if depth < 0.0 => leaves = 0.0,
                    0.0 => {}
                    0.0.. => enters = enters.max(-depth / rate),
                    _ => leaves = leaves.min(-depth / rate),
                }
            }
            if enters < leaves {
                pen.line(&[from.lerp(to, enters), from.lerp(to, leaves)], width, colour);
            }
        }
    }
}
