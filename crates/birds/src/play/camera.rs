//! The camera opens on the pigs, moves to the sling, and follows the shot, until the player takes it.

use birds_draw::View;
use birds_rules::phys::Vec2;
use birds_rules::{Game, Phase};

/// Seconds spent on the pigs.
const OPENING: f32 = 1.1;
/// Per second: how fast it closes on where it should be.
const AGILITY: f32 = 3.5;
/// Points to a metre. Any smaller, and a bird is a dot.
const LEAST_SCALE: f32 = 14.0;
/// The most that it zooms out to keep a high shot in sight.
const WIDEST_ZOOM: f32 = 0.7;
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

/// A view at this scale, with the ground where it looks right: higher on a tall screen, and always with room to
/// draw the sling down.
fn standing(mut view: View, x: f32, scale: f32) -> View {
    let share = if view.size.y > view.size.x { 0.3 } else { 0.16 };
    (view.center, view.scale) = (Vec2::new(x, (0.5 - share) * view.size.y / scale), scale);
    view
}

/// Pans just far enough that `x` is `margin` points from the edges.
fn keeping(mut view: View, x: f32, margin: f32) -> View {
    let reach = (0.5 * view.size.x - margin).max(0.0) / view.scale;
    view.center.x = view.center.x.clamp(x - reach, x + reach);
    view
}

impl Camera {
    pub fn skip_opening(&mut self) {
        self.age = OPENING;
    }

    /// `room` is how many points a full pull takes.
    pub fn update(&mut self, game: &Game, size: Vec2, room: f32, seconds: f32) -> View {
        self.age += seconds;
        let overview =
            self.overview.filter(|view| view.size == size).unwrap_or_else(|| View::of_level(size, game));
        self.overview = Some(overview);
        let goal = self.goal(game, overview, room);
        let mut view = self.view.filter(|view| view.size == size).unwrap_or(goal);
        if self.is_free {
            let [left, right] = game.bounds();
            view.center = view
                .center
                .clamp(Vec2::new(left, 0.0), Vec2::new(right, 60.0_f32.max(2.0 * overview.center.y)));
        } else {
            // Blending the metres in view, and not the scale, keeps the ground still.
            let share = 1.0 - (-AGILITY * seconds).exp();
            view.center = view.center.lerp(goal.center, share);
            view.scale = (view.scale.recip() + (goal.scale.recip() - view.scale.recip()) * share).recip();
        }
        *self.view.insert(view)
    }

    fn goal(&self, game: &Game, overview: View, room: f32) -> View {
        let (size, sling) = (overview.size, game.sling());
        let far_end = 0.5 * size.x / overview.scale + (overview.center.x - sling.x).abs();
        let scale = (0.95 * overview.scale).min((size.x - room) / far_end).max(LEAST_SCALE);
        let home = keeping(standing(overview, overview.center.x, scale), sling.x, room);

        let pigs: Vec<Vec2> =
            game.pieces().iter().filter(|piece| piece.kind.is_pig()).map(|pig| pig.at).collect();
        if let Some(first) = pigs.first().filter(|_| self.age < OPENING) {
            let near: Vec<&Vec2> =
                pigs.iter().filter(|pig| (pig.x < sling.x) == (first.x < sling.x)).collect();
            let top = near.iter().fold(0.0, |top: f32, pig| top.max(pig.y)) + 4.0;
            let middle = near.iter().map(|pig| pig.x).sum::<f32>() / near.len() as f32;
            return standing(overview, middle, (1.4 * scale).min(0.7 * size.y / top).max(scale));
        }
        let here = self.view.map_or(home.center.x, |view| view.center.x);
        match game.projectiles().next() {
            Some((bird, body)) if bird.since_hit.is_none() => {
                let ahead = body.position() + body.velocity() * (1.5 / AGILITY);
                let scale = (0.7 * size.y / ahead.y.max(1.0)).clamp(WIDEST_ZOOM * scale, scale);
                keeping(standing(overview, here, scale), ahead.x, MARGIN.max(0.25 * size.x).min(200.0))
            }
            _ if game.phase() == Phase::Aiming => home,
            _ => standing(overview, here, scale),
        }
    }
}
