//! A heat map of the first bird's score by angle and power.

use birds_rules::{Game, Phase, Shot};
use maud::{Markup, html};
use rayon::prelude::*;

/// Each axis as `[first, step, count]`. Angles are in tenths of a degree, powers in thousandths of full power.
const ANGLES: [i32; 3] = [-100, 40, 24];
const POWERS: [i32; 3] = [350, 50, 14];
/// In SVG units: a cell's `[width, height]`, and the map's `[left, top]`.
const CELL: [i32; 2] = [21, 16];
const CORNER: [i32; 2] = [48, 8];

/// The SVG position of a shot. For a sampled shot, this is the centre of its cell.
fn place(angle: i32, power: i32) -> [i32; 2] {
    let rows_down = CELL[1] * (POWERS[2] - 1) - CELL[1] * (power - POWERS[0]) / POWERS[1];
    [CORNER[0] + CELL[0] / 2 + CELL[0] * (angle - ANGLES[0]) / ANGLES[1], CORNER[1] + CELL[1] / 2 + rows_down]
}

/// `shot`, with its tap timed to come at the same horizontal distance as the tap of `model`.
fn tapped_like(shot: Shot, model: Option<Shot>) -> Shot {
    let distance = model.and_then(|model| Some(model.tap? as f32 * model.velocity().x));
    distance.map_or(shot, |distance| shot.tap_at((distance / shot.velocity().x).abs().round() as u32))
}

pub fn figure(start: &Game, best: Option<Shot>) -> Markup {
    let is_leftward =
        start.pieces().iter().filter(|piece| piece.is_target()).all(|pig| pig.at.x < start.sling().x);
    // The map measures angles towards the pigs, and a shot from +x. Mirroring converts either way.
    let mirror = |angle: i32| {
        if is_leftward { (Shot::HALF_TURN - angle.abs()) * if angle < 0 { -1 } else { 1 } } else { angle }
    };
    let play = |cell: i32| {
        let (angle, power) =
            (ANGLES[0] + ANGLES[1] * (cell % ANGLES[2]), POWERS[0] + POWERS[1] * (cell / ANGLES[2]));
        let shot = Shot::new(mirror(angle), power as u32).after(best.map_or(0, |best| best.wait));
        let (shot, mut game) = (tapped_like(shot, best), start.clone());
        game.play(shot).ok();
        (place(angle, power), shot, game.score(), game.phase() == Phase::Won)
    };
    let cells: Vec<_> = (0..ANGLES[2] * POWERS[2]).into_par_iter().map(play).collect();
    let most = cells.iter().map(|cell| cell.2).max().unwrap_or(0);
    html! {
        figure {
            svg viewBox="0 0 560 280" role="img" aria-label="Scores by angle and power" {
                @for &([x, y], shot, score, won) in &cells {
                    @let depth = 0.05 + 0.95 * score as f32 / most.max(1) as f32;
                    rect.mark x=(x - CELL[0] / 2) y=(y - CELL[1] / 2) width=(CELL[0] - 1) height=(CELL[1] - 1)
                        fill-opacity=(format!("{depth:.2}")) { title { (shot) ": " (score) } }
                    @if won { circle.win cx=(x) cy=(y) r="2.5" {} }
                }
                @if let Some([x, y]) = best.map(|shot| place(mirror(shot.angle), shot.power as i32)) {
                    circle.best cx=(x) cy=(y) r="7" {}
                }
                @for degrees in [0, 20, 40, 60, 80] {
                    text x=(place(10 * degrees, 0)[0]) y="248" text-anchor="middle" { (degrees) "°" }
                }
                @for percent in [40, 60, 80, 100] {
                    text x=(CORNER[0] - 6) y=(place(0, 10 * percent)[1] + 4) text-anchor="end" { (percent) "%" }
                }
                text x="300" y="270" text-anchor="middle" { "angle above the ground" }
            }
            figcaption {
                "The first bird's score by angle and power, from 0 (palest) to " (most)
                ". A dot wins at once; the ring is the best solution's first shot."
            }
        }
    }
}
