//! The camera starts on the pigs, moves to the sling and follows the shot, unless the player moves it.

use birds_draw::View;
use birds_rules::phys::Vec2;
use birds_rules::{Game, Phase};

/// Seconds spent on the pigs.
const INTRO_SECONDS: f32 = 1.1;
/// The rate at which it approaches its goal, in 1/s.
const FOLLOW_RATE: f32 = 3.5;
/// Points per metre. Below this a bird is too small to see.
const MIN_SCALE: f32 = 14.0;
/// The most that it zooms out to keep a high shot in sight.
const MIN_ZOOM: f32 = 0.7;
/// Points kept clear around a bird in flight.
const MARGIN: f32 = 70.0;

#[derive(Debug, Default)]
pub struct Camera {
    /// `None` until the screen's size is known.
    pub view: Option<View>,
    /// The whole level.
    overview: Option<View>,
    /// The player has moved it.
    pub is_free: bool,
    age: f32,
}

/// A view centred on `x` at this scale, with the floor of the `overview`. That is higher on a portrait screen, and always leaves
/// room to pull the sling down.
fn grounded_view(overview: View, x: f32, scale: f32) -> View {
    let (mut view, fraction) = (overview, if overview.size.y > overview.size.x { 0.3 } else { 0.16 });
    (view.center, view.scale) =
        (Vec2::new(x, overview.floor() + (0.5 - fraction) * view.size.y / scale), scale);
    view
}

/// Pans just far enough that `x` is `margin` points from the edges.
fn pan_to_include(mut view: View, x: f32, margin: f32) -> View {
    let reach = (0.5 * view.size.x - margin).max(0.0) / view.scale;
    view.center.x = view.center.x.clamp(x - reach, x + reach);
    view
}

impl Camera {
    pub fn skip_intro(&mut self) {
        self.age = INTRO_SECONDS;
    }

    /// `room` is the length of a full pull, in points.
    pub fn update(&mut self, game: &Game, size: Vec2, room: f32, seconds: f32) -> View {
        self.age += seconds;
        let overview =
            self.overview.filter(|view| view.size == size).unwrap_or_else(|| View::of_level(size, game));
        self.overview = Some(overview);
        let goal = self.goal(game, overview, room);
        let mut view = self.view.filter(|view| view.size == size).unwrap_or(goal);
        if self.is_free {
            let [left, right] = game.bounds();
            view.center = view.center.clamp(
                Vec2::new(left, overview.floor()),
                Vec2::new(right, 60.0_f32.max(2.0 * overview.center.y)),
            );
        } else {
            // Blending the metres in view, and not the scale, keeps the ground still.
            let fraction = 1.0 - (-FOLLOW_RATE * seconds).exp();
            view.center = view.center.lerp(goal.center, fraction);
            view.scale = (view.scale.recip() + (goal.scale.recip() - view.scale.recip()) * fraction).recip();
        }
        *self.view.insert(view)
    }

    fn goal(&self, game: &Game, overview: View, room: f32) -> View {
        let (size, sling) = (overview.size, game.sling());
        let far_end = 0.5 * size.x / overview.scale + (overview.center.x - sling.x).abs();
        let scale = (0.95 * overview.scale).min((size.x - room) / far_end).max(MIN_SCALE);
        let home = pan_to_include(grounded_view(overview, overview.center.x, scale), sling.x, room);

        let pigs: Vec<Vec2> =
            game.pieces().iter().filter(|piece| piece.is_target()).map(|pig| pig.at).collect();
        if let Some(first) = pigs.first().filter(|_| self.age < INTRO_SECONDS) {
            let near: Vec<&Vec2> =
                pigs.iter().filter(|pig| (pig.x < sling.x) == (first.x < sling.x)).collect();
            let top = near.iter().fold(0.0, |top: f32, pig| top.max(pig.y)) + 4.0;
            let middle = near.iter().map(|pig| pig.x).sum::<f32>() / near.len() as f32;
            return grounded_view(overview, middle, (1.4 * scale).min(0.7 * size.y / top).max(scale));
        }
        let here = self.view.map_or(home.center.x, |view| view.center.x);
        match game.projectiles().next() {
            Some((bird, body)) if bird.since_hit.is_none() => {
                let ahead = body.position() + body.velocity() * (1.5 / FOLLOW_RATE);
                let scale = (0.7 * size.y / ahead.y.max(1.0)).clamp(MIN_ZOOM * scale, scale);
                pan_to_include(
                    grounded_view(overview, here, scale),
                    ahead.x,
                    MARGIN.max(0.25 * size.x).min(200.0),
                )
            }
            _ if game.phase() == Phase::Aiming => home,
            _ => grounded_view(overview, here, scale),
        }
    }
}
