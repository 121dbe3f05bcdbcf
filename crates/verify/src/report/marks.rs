//! Outlines over a level's picture, around the pieces and joints that its problems are about.

use std::collections::BTreeMap;

use birds_draw::View;
use birds_rules::phys::{Pose, Vec2};
use birds_rules::{Game, Piece};
use birds_search::{Problem, Severity};
use maud::{Markup, html};

use crate::level::Outcome;
use crate::output::severity_name;

/// Metres. A piece that has settled farther than this from its place in the file is marked in both places.
const MOVED: f32 = 0.1;
/// Pixels.
const JOINT_RADIUS: f32 = 7.0;
/// A round end is drawn as this many sides.
const ROUND_SIDES: u32 = 24;

/// The marks for a picture of `game` that is `width` pixels wide, or `None` if there is nothing to mark.
pub fn overlay(game: &Game, outcome: &Outcome, width: u32) -> Option<Markup> {
    let worst = |items: fn(&Problem) -> &[usize]| {
        let mut severities: BTreeMap<usize, Severity> = BTreeMap::new();
        for problem in &outcome.report.problems {
            for &index in items(problem) {
                let severity = severities.entry(index).or_insert(problem.severity);
                *severity = problem.severity.max(*severity);
            }
        }
        severities
    };
    let (pieces, joints) = (worst(|problem| &problem.pieces), worst(|problem| &problem.joints));
    let level = outcome.level.as_ref().filter(|_| !pieces.is_empty() || !joints.is_empty())?;
    let view = View::of_level(Vec2::new(width as f32, (width / 2) as f32), game);
    Some(html! {
        svg.marks viewBox={ "0 0 " (width) " " (width / 2) } role="img" aria-label="The pieces with problems" {
            @for (&index, &severity) in &pieces {
                @let piece = &game.pieces()[index];
                @let placed = Pose::new(piece.at, piece.angle);
                @let settled = game.world().body(piece.body).map_or(placed, |body| Pose::new(body.position(), body.angle()));
                g class={ "marked-" (severity_name(severity)) } {
                    title { (piece) }
                    path d=(outline(piece, settled, view)) {}
                    @if settled.position.distance(piece.at) > MOVED { path.placed d=(outline(piece, placed, view)) {} }
                }
            }
            @for (&index, &severity) in &joints {
                @let at = view.to_pixels(level.joints[index].ends()[0]);
                g class={ "marked-" (severity_name(severity)) } {
                    title { "joints[" (index) "]" }
                    circle cx=(at.x) cy=(at.y) r=(JOINT_RADIUS) {}
                }
            }
        }
    })
}

/// SVG path data for each convex part of a piece.
fn outline(piece: &Piece, pose: Pose, view: View) -> String {
    let mut data = String::new();
    for shape in piece.outline.shapes().unwrap_or_default() {
        let mut points: Vec<Vec2> = shape.vertices().collect();
        if shape.radius() > 0.0 {
            // The farthest point of the shape in each direction.
            let farthest = |side: u32| {
                let direction =
                    Pose::new(Vec2::ZERO, std::f32::consts::TAU * side as f32 / ROUND_SIDES as f32)
                        .to_world(Vec2::X);
                let vertex = shape.vertices().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
                vertex.unwrap_or_default() + shape.radius() * direction
            };
            points = (0..ROUND_SIDES).map(farthest).collect();
        }
        let pixels = points.into_iter().map(|point| view.to_pixels(pose.to_world(point)));
        data += &format!("M{}Z", pixels.map(|at| format!("{:.1} {:.1} ", at.x, at.y)).collect::<String>());
    }
    data
}
