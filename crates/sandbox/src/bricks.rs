//! A paddle, a ball, and bricks that impacts break.

use std::collections::BTreeMap;

use eframe::egui::{Align2, Color32, FontId, Key, Ui};
use foley::{Sound, Speaker};
use phys::{BodyDef, BodyId, Shape, Vec2, World};

use crate::app::{Demo, elapsed, field, steering};
use crate::balls::{court, elastic};
use crate::lens::Lens;

/// Metres: half the court, half the paddle, and the paddle's height.
const HALF: Vec2 = Vec2::new(11.0, 9.0);
const PADDLE: f32 = 1.7;
const PADDLE_Y: f32 = -8.0;
/// Metres a second.
const BALL_SPEED: f32 = 12.0;
const PADDLE_SPEED: f32 = 20.0;
/// The least share of the ball's speed that is up or down, so that a rally cannot go on for ever.
const LEAST_CLIMB: f32 = 0.3;
/// N·s that a brick of each row takes, from the top. A square hit by the ball is about 3.4.
const ROWS: [f32; 5] = [5.0, 5.0, 2.5, 0.5, 0.5];

#[derive(Clone)]
struct Rally {
    world: World,
    paddle: BodyId,
    ball: BodyId,
    /// The impulse that each can still take.
    bricks: BTreeMap<BodyId, f32>,
    lives: u32,
    is_served: bool,
}

impl Rally {
    fn new() -> Result<Self, phys::Error> {
        let mut world = court(HALF, &[Vec2::X, Vec2::NEG_X, Vec2::NEG_Y])?;
        let mut add = |def: BodyDef, shape: Shape| {
            let body = world.add_body(def)?;
            world.add_collider(body, elastic(shape)).map(|_| body)
        };
        let paddle = add(
            BodyDef::kinematic().position(Vec2::Y * PADDLE_Y),
            Shape::capsule(Vec2::NEG_X * PADDLE, Vec2::X * PADDLE, 0.25)?,
        )?;
        let ball = add(BodyDef::dynamic(), Shape::circle(0.3)?)?;
        let mut bricks = BTreeMap::new();
        for (row, column) in (0..ROWS.len()).flat_map(|row| (0..10).map(move |column| (row, column))) {
            let at = Vec2::new(2.0 * column as f32 - 9.0, 6.5 - 0.9 * row as f32);
            bricks.insert(add(BodyDef::fixed().position(at), Shape::rect(1.9, 0.8)?)?, ROWS[row]);
        }
        Ok(Self { world, paddle, ball, bricks, lives: 3, is_served: false })
    }

    fn is_over(&self) -> bool {
        self.lives == 0 || self.bricks.is_empty()
    }

    fn serve(&mut self) -> Result<(), phys::Error> {
        if std::mem::replace(&mut self.is_served, true) { Ok(()) } else { self.send(Vec2::new(0.3, 1.0)) }
    }

    fn send(&mut self, way: Vec2) -> Result<(), phys::Error> {
        let way = way.normalize_or(Vec2::Y);
        self.world.set_velocity(
            self.ball,
            way.with_y(way.y.abs().max(LEAST_CLIMB).copysign(way.y)).normalize() * BALL_SPEED,
        )
    }

    /// Runs a frame with the paddle making for `goal`. Returns its sounds.
    fn advance(&mut self, time: std::time::Duration, goal: f32) -> Result<Vec<(Sound, f32)>, phys::Error> {
        let (paddle, reach) = (self.world.body(self.paddle)?.position(), HALF.x - PADDLE - 0.7);
        let seconds = time.as_secs_f32().max(self.world.tick_seconds()) + self.world.tick_seconds();
        self.world.set_velocity(
            self.paddle,
            Vec2::X * ((goal.clamp(-reach, reach) - paddle.x) / seconds).clamp(-PADDLE_SPEED, PADDLE_SPEED),
        )?;
        self.world.advance(time);

        let (paddle, ball) = (self.world.body(self.paddle)?.position(), self.world.body(self.ball)?);
        let (at, mut way, mut sounds) = (ball.position(), ball.velocity(), Vec::new());
        for impact in self.world.impacts().to_vec() {
            let mut sound = Sound::Thump;
            for body in impact.bodies {
                if let Some(strength) = self.bricks.get_mut(&body) {
                    *strength -= impact.impulse;
                    sound = if *strength > 0.0 { Sound::Knock } else { Sound::Clink };
                } else if body == self.paddle && at.y > paddle.y {
                    way = Vec2::new((at.x - paddle.x) / PADDLE, 1.0);
                }
            }
            sounds.push((sound, impact.speed / BALL_SPEED));
        }
        self.bricks
            .extract_if(.., |_, strength| *strength <= 0.0)
            .try_for_each(|(brick, _)| self.world.remove_body(brick))?;
        if at.y < -HALF.y - 1.0 {
            (self.lives, self.is_served) = (self.lives - 1, false);
            sounds.push((Sound::Lament, 0.6));
        }
        if self.is_served {
            self.send(way)?;
        } else {
            self.world.set_pose(self.ball, paddle + Vec2::Y * 0.7, 0.0)?;
            self.world.set_velocity(self.ball, Vec2::ZERO)?;
        }
        Ok(sounds)
    }
}

pub struct Bricks {
    start: Rally,
    rally: Rally,
    goal: f32,
}

impl Bricks {
    pub fn new() -> Result<Self, phys::Error> {
        Rally::new().map(|start| Self { rally: start.clone(), start, goal: 0.0 })
    }
}

impl Demo for Bricks {
    fn frame(&mut self, ui: &mut Ui, speaker: &mut Speaker) -> Result<(), phys::Error> {
        let (field, time) = (field(ui), elapsed(ui.ctx()));
        let lens = Lens::new(ui, field.rect, Vec2::ZERO, HALF, Color32::from_gray(16));
        let pointed = field
            .hover_pos()
            .filter(|_| ui.input(|input| input.pointer.is_moving()))
            .map(|at| lens.to_world(at).x);
        self.goal = pointed
            .unwrap_or(self.goal + steering(ui.ctx()) * PADDLE_SPEED * time.as_secs_f32())
            .clamp(PADDLE - HALF.x, HALF.x - PADDLE);
        if field.clicked() || ui.input(|input| input.key_pressed(Key::Space)) {
            if self.rally.is_over() { self.restart() } else { self.rally.serve()? }
        }
        if !self.rally.is_over() {
            self.rally
                .advance(time, self.goal)?
                .into_iter()
                .for_each(|(sound, strength)| speaker.cue(sound, strength));
        }

        let Rally { world, bricks, .. } = &self.rally;
        lens.painter.rect_filled(lens.rect(Vec2::ZERO, HALF), 0, Color32::from_rgb(30, 36, 62));
        for body in bricks.keys().chain([&self.rally.paddle, &self.rally.ball]).flat_map(|&id| world.body(id))
        {
            let tint = |strength: &f32| {
                Color32::from_rgb(120, 215, 235)
                    .lerp_to_gamma(Color32::from_rgb(235, 95, 70), strength / ROWS[0])
            };
            let fill = bricks.get(&body.id()).map_or(Color32::from_gray(240), tint);
            body.colliders()
                .for_each(|collider| lens.collider(collider, body.interpolated(world.tick_fraction()), fill));
        }
        let words = match (self.rally.lives, bricks.len()) {
            (_, 0) => "All clear! Space plays again.",
            (0, _) => "No balls left. Space plays again.",
            _ if !self.rally.is_served => "Space serves.",
            _ => "",
        };
        lens.painter.text(
            lens.to_screen(Vec2::NEG_Y * 2.0),
            Align2::CENTER_CENTER,
            words,
            FontId::proportional(26.0),
            Color32::WHITE,
        );
        Ok(())
    }

    fn restart(&mut self) {
        self.rally.clone_from(&self.start);
    }

    fn help(&self) -> &'static str {
        "The mouse or the arrow keys move the paddle. A glancing hit does less harm."
    }

    fn status(&self) -> String {
        format!("bricks {}, balls {}", self.rally.bricks.len(), self.rally.lives)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays for up to ten minutes, and counts the sounds of breaking.
    fn play(goal: impl Fn(Vec2, u32) -> f32) -> (Rally, usize) {
        let (mut rally, mut breaks) = (Rally::new().unwrap(), 0);
        for frame in 0..36_000 {
            let ball = rally.world.body(rally.ball).unwrap().position();
            let sounds = rally.advance(std::time::Duration::from_micros(16_667), goal(ball, frame)).unwrap();
            breaks += sounds.iter().filter(|(sound, _)| *sound == Sound::Clink).count();
            if rally.is_over() {
                break;
            }
            rally.serve().unwrap();
        }
        (rally, breaks)
    }

    #[test]
    fn a_paddle_that_follows_the_ball_clears_the_wall_and_one_that_flees_loses() {
        let (rally, breaks) = play(|ball, frame| ball.x + (frame as f32 / 50.0).sin());
        assert_eq!((rally.bricks.len(), breaks), (0, 50));
        assert_eq!(play(|ball, _| -9.0 * ball.x.signum()).0.lives, 0);
    }
}
