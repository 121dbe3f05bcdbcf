//! Drawing a world's shapes on the screen.

use std::f32::consts::TAU;

use eframe::egui::{self, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui};
use phys::{ColliderRef, DebugDraw, Ink, Pose, Vec2};

/// Points on a whole circle.
const ROUNDNESS: f32 = 32.0;

pub struct Lens {
    pub painter: Painter,
    /// The point of the world in the middle of the screen, and the points to a metre.
    pub center: Vec2,
    pub scale: f32,
}

impl Lens {
    /// Shows at least `half` on each side of `center`, on a plain background.
    pub fn new(ui: &Ui, rect: Rect, center: Vec2, half: Vec2, background: Color32) -> Self {
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, background);
        Self {
            painter,
            center,
            scale: (0.5 * Vec2::new(rect.width(), rect.height()).max(Vec2::ONE) / half).min_element(),
        }
    }

    pub fn to_screen(&self, point: Vec2) -> Pos2 {
        let from_center = (point - self.center) * self.scale;
        self.painter.clip_rect().center() + egui::vec2(from_center.x, -from_center.y)
    }

    pub fn to_world(&self, position: Pos2) -> Vec2 {
        let from_center = (position - self.painter.clip_rect().center()) / self.scale;
        self.center + Vec2::new(from_center.x, -from_center.y)
    }

    /// The least and greatest corners of what is in sight.
    pub fn area(&self) -> [Vec2; 2] {
        [self.painter.clip_rect().left_bottom(), self.painter.clip_rect().right_top()]
            .map(|corner| self.to_world(corner))
    }

    pub fn rect(&self, center: Vec2, half: Vec2) -> Rect {
        Rect::from_two_pos(self.to_screen(center - half), self.to_screen(center + half))
    }

    /// Fills all within `radius` of a convex core, whose corners run counter-clockwise.
    pub fn solid(&self, core: &[Vec2], radius: f32, fill: Color32, edge: Color32) {
        let stroke = Stroke::new(1.5, edge);
        if let [center] = core {
            self.painter.circle(self.to_screen(*center), radius * self.scale, fill, stroke);
            return;
        }
        let corner = |index: usize| core[index % core.len()];
        let outward = |edge: usize| (-(corner(edge + 1) - corner(edge)).perp()).to_angle();
        let rim = (0..core.len()).flat_map(|edge| {
            let (from, turn) = (outward(edge), (outward(edge + 1) - outward(edge)).rem_euclid(TAU));
            let steps = if radius > 0.0 { (turn * ROUNDNESS / TAU).ceil() } else { 0.0 };
            (0..=steps as u32).map(move |step| {
                corner(edge + 1) + radius * Vec2::from_angle(from + turn * step as f32 / steps.max(1.0))
            })
        });
        // Turning y over makes it run the other way.
        let rim: Vec<Pos2> = rim.map(|point| self.to_screen(point)).rev().collect();
        self.painter.add(if rim.len() > 2 {
            Shape::convex_polygon(rim, fill, stroke)
        } else {
            Shape::line(rim, stroke)
        });
    }

    pub fn collider(&self, collider: ColliderRef<'_>, pose: Pose, fill: Color32) {
        let core: Vec<Vec2> = collider.shape().vertices().map(|vertex| pose.to_world(vertex)).collect();
        self.solid(&core, collider.shape().radius(), fill, fill.lerp_to_gamma(Color32::BLACK, 0.5));
    }
}

fn colour(ink: Ink) -> Color32 {
    let [red, green, blue] = ink.rgb();
    Color32::from_rgb(red, green, blue)
}

impl DebugDraw for Lens {
    fn line(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        self.painter.line_segment([from, to].map(|end| self.to_screen(end)), Stroke::new(1.5, colour(ink)));
    }

    fn shape(&mut self, core: &[Vec2], radius: f32, ink: Ink) {
        self.solid(core, radius, colour(ink).gamma_multiply(0.25), colour(ink));
    }
}
