//! The scenes, as data, and how their quality is measured from positions alone.

use bevy::prelude::*;

const BALL_RADIUS: f32 = 0.25;

#[derive(Clone, Copy)]
pub enum Form {
    Ball(f32),
    Block(f32, f32),
}

pub struct Scene {
    pub name: &'static str,
    pub bodies: Vec<(Form, Vec2)>,
    pub walls: Vec<(Form, Vec2)>,
    /// A kinematic body, which turns at 0.3 rad/s.
    pub paddle: Option<(Form, Vec2)>,
    pub may_sleep: bool,
    pub quality_name: &'static str,
    /// In metres; less is better.
    pub quality: fn(&Scene, &[Vec2]) -> f32,
}

pub fn all() -> [Scene; 4] {
    let paddle = Some((Form::Block(16.0, 0.5), Vec2::new(0.0, 10.0)));
    [
        pyramids(),
        pile(),
        Scene { name: "Stirred pile", paddle, ..pile() },
        Scene { name: "Pyramids, asleep", may_sleep: true, ..pyramids() },
    ]
}

/// 91 pyramids of 55 unit boxes, on 7 shelves.
fn pyramids() -> Scene {
    let mut bodies = Vec::new();
    for pyramid in 0..91 {
        let corner = Vec2::new(12.0 * (pyramid % 13) as f32, 14.0 * (pyramid / 13) as f32);
        for (row, column) in
            (0..10).flat_map(|row| (0..10 - row).map(move |column| (row as f32, column as f32)))
        {
            bodies.push((Form::Block(1.0, 1.0), corner + Vec2::new(column + 0.5 * row, 0.5 + row)));
        }
    }
    let walls =
        (0..7).map(|shelf| (Form::Block(170.0, 1.0), Vec2::new(77.0, 14.0 * shelf as f32 - 0.5))).collect();
    let (quality_name, quality) = ("Farthest drift", farthest_drift);
    Scene { name: "Pyramids", bodies, walls, paddle: None, may_sleep: false, quality_name, quality }
}

/// 5,000 balls, 200 to a row, in a bin.
fn pile() -> Scene {
    let place = |index: u32| {
        let (row, column) = (index / 200, index % 200);
        // Uneven, so that they do not fall into a lattice.
        let jitter = 0.01 * ((index * 7919) % 9) as f32;
        Vec2::new(0.6 * (column as f32 - 99.5) + 0.2 * (row % 2) as f32 + jitter, 0.3 + 0.51 * row as f32)
    };
    // The paddle starts level at a height of 10, so the rows above it are raised.
    let raised = |place: Vec2| if place.y > 9.4 { place + Vec2::Y * 1.2 } else { place };
    let bodies = (0..5000).map(|index| (Form::Ball(BALL_RADIUS), raised(place(index)))).collect();
    let side = |x: f32| (Form::Block(2.0, 60.0), Vec2::new(x, 29.0));
    let walls = vec![(Form::Block(130.0, 2.0), Vec2::NEG_Y), side(-61.5), side(61.5)];
    let (quality_name, quality) = ("Deepest overlap", deepest_overlap);
    Scene { name: "Pile", bodies, walls, paddle: None, may_sleep: false, quality_name, quality }
}

fn farthest_drift(scene: &Scene, positions: &[Vec2]) -> f32 {
    let drifts = scene.bodies.iter().zip(positions).map(|((_, start), end)| start.distance(*end));
    drifts.max_by(f32::total_cmp).unwrap_or(0.0)
}

/// Of two balls, or of a ball and the floor.
fn deepest_overlap(_: &Scene, positions: &[Vec2]) -> f32 {
    let overlaps = positions.iter().enumerate().flat_map(|(index, ball)| {
        let with_others = positions[..index].iter().map(|other| 2.0 * BALL_RADIUS - ball.distance(*other));
        with_others.chain([BALL_RADIUS - ball.y])
    });
    overlaps.max_by(f32::total_cmp).unwrap_or(0.0)
}
