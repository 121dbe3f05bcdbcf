//! Drawing in a thing's own frame, with y up.

use std::f32::consts::TAU;

use birds_rules::phys::{Pose, Vec2};

use crate::{Canvas, Colour, View};

/// The corners of an oval.
const OVAL_CORNERS: usize = 20;
/// Pixels. A thinner line would shimmer as it moves.
const THINNEST: f32 = 0.8;

pub(crate) struct Pen<'a> {
    canvas: &'a mut dyn Canvas,
    /// In pixels: the frame's origin, and its two unit vectors.
    origin: Vec2,
    axes: [Vec2; 2],
}

impl<'a> Pen<'a> {
    /// A pen that draws in the level's metres.
    pub fn new(canvas: &'a mut dyn Canvas, view: &View) -> Self {
        Self {
            canvas,
            origin: view.to_pixels(Vec2::ZERO),
            axes: [Vec2::X, Vec2::NEG_Y].map(|axis| axis * view.scale),
        }
    }

    /// A pen for a frame within this one, in which one unit is `size` long.
    pub fn within(&mut self, pose: Pose, size: f32) -> Pen<'_> {
        let turn = Vec2::from_angle(pose.angle) * size;
        let axes = [turn, turn.perp()].map(|axis| self.place(axis) - self.origin);
        Pen { origin: self.place(pose.position), axes, canvas: self.canvas }
    }

    pub fn at(&mut self, position: impl Into<Vec2>, size: f32) -> Pen<'_> {
        self.within(Pose::new(position.into(), 0.0), size)
    }

    /// Pixels to a unit.
    pub fn scale(&self) -> f32 {
        self.axes[0].length()
    }

    fn place(&self, point: Vec2) -> Vec2 {
        self.origin + self.axes[0] * point.x + self.axes[1] * point.y
    }

    fn placed(&self, points: &[impl Into<Vec2> + Copy]) -> Vec<Vec2> {
        points.iter().map(|&point| self.place(point.into())).collect()
    }

    pub fn fill(&mut self, corners: &[impl Into<Vec2> + Copy], colour: Colour) {
        self.canvas.fill(&self.placed(corners), colour);
    }

    pub fn disc(&mut self, center: impl Into<Vec2>, radius: f32, colour: Colour) {
        self.canvas.disc(self.place(center.into()), radius * self.scale(), colour);
    }

    pub fn line(&mut self, points: &[impl Into<Vec2> + Copy], width: f32, colour: Colour) {
        self.canvas.stroke(&self.placed(points), false, (width * self.scale()).max(THINNEST), colour);
    }

    pub fn border(&mut self, corners: &[impl Into<Vec2> + Copy], width: f32, colour: Colour) {
        self.canvas.stroke(&self.placed(corners), true, (width * self.scale()).max(THINNEST), colour);
    }

    /// A line with round ends and corners. Its colour must be opaque.
    pub fn limb(&mut self, points: &[impl Into<Vec2> + Copy], width: f32, colour: Colour) {
        points.windows(2).for_each(|two| self.line(two, width, colour));
        points.iter().for_each(|&point| self.disc(point, 0.5 * width, colour));
    }

    /// A convex polygon with a dark border.
    pub fn patch(&mut self, corners: &[impl Into<Vec2> + Copy], colour: Colour) {
        self.fill(corners, colour);
        self.border(corners, 0.07, colour.mixed(Colour::INK, 0.7));
    }

    /// A disc with a dark border inside its radius.
    pub fn ball(&mut self, center: impl Into<Vec2> + Copy, radius: f32, colour: Colour) {
        self.disc(center, radius, colour.mixed(Colour::INK, 0.7));
        self.disc(center, radius - (THINNEST / self.scale()).max(0.07).min(0.3 * radius), colour);
    }
}

/// An oval with these half widths, turned by an angle.
pub(crate) fn oval(center: [f32; 2], half: [f32; 2], angle: f32) -> [Vec2; OVAL_CORNERS] {
    let turn = Vec2::from_angle(angle);
    std::array::from_fn(|corner| {
        let on_circle = Vec2::from_angle(TAU * corner as f32 / OVAL_CORNERS as f32);
        Vec2::from(center) + turn.rotate(on_circle * Vec2::from(half))
    })
}

/// A number from 0 to 1 that looks random, and is always the same for the same arguments.
pub(crate) fn noise(seed: i64, index: usize) -> f32 {
    let bits =
        (seed as u64 ^ (index as u64).rotate_left(32)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as f32 / (1 << 24) as f32
}
