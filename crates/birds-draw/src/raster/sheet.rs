//! A canvas in memory.

use birds_rules::phys::Vec2;
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use crate::{Canvas, Colour};

#[derive(Clone)]
pub(super) struct Sheet(pub Pixmap);

fn paint(Colour([red, green, blue, alpha]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn path(points: &[Vec2], is_closed: bool) -> Option<Path> {
    let (mut path, (first, rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    if is_closed {
        path.close();
    }
    path.finish()
}

impl Sheet {
    pub fn new(width: u32, height: u32) -> Option<Self> {
        Pixmap::new(width, height).map(Self)
    }

    fn fill_path(&mut self, path: Option<Path>, colour: Colour) {
        if let Some(path) = path {
            self.0.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }
}

impl Canvas for Sheet {
    fn fill(&mut self, corners: &[Vec2], colour: Colour) {
        self.fill_path(path(corners, true), colour);
    }

    fn disc(&mut self, center: Vec2, radius: f32, colour: Colour) {
        self.fill_path(PathBuilder::from_circle(center.x, center.y, radius), colour);
    }

    fn stroke(&mut self, points: &[Vec2], is_closed: bool, width: f32, colour: Colour) {
        if let Some(path) = path(points, is_closed) {
            let stroke = Stroke { width, line_join: LineJoin::Bevel, ..Stroke::default() };
            self.0.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    fn blend(&mut self, top_left: Vec2, bottom_right: Vec2, [top, bottom]: [Colour; 2]) {
        // Rows of one colour pack far better than a dithered gradient.
        for row in top_left.y.round() as u32..(bottom_right.y.round() as u32).min(self.0.height()) {
            let colour = top.mixed(bottom, (row as f32 - top_left.y) / (bottom_right.y - top_left.y));
            if let Some(rect) = Rect::from_ltrb(top_left.x, row as f32, bottom_right.x, row as f32 + 1.0) {
                self.0.fill_rect(rect, &paint(colour), Transform::identity(), None);
            }
        }
    }
}
