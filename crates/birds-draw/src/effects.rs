//! What is only for show: the trail, debris, blasts and scores. Each is a formula of its age, so it moves
//! smoothly at any frame rate.

use std::f32::consts::TAU;

use birds_rules::phys::{Pose, Vec2};
use birds_rules::{Event, Game, PieceKind};

use crate::Colour;
use crate::art::{birds, blocks, gear, lettering, props};
use crate::pen::{Pen, noise};

/// Ticks between the dots of a trail.
const TRAIL_TICKS: u32 = 3;
/// N·s. A weaker blow raises no dust.
const DUSTY_IMPULSE: f32 = 6.0;
/// The oldest go first when there are more.
const MOST_EFFECTS: usize = 400;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Debris { colour: Colour, velocity: Vec2 },
    Puff,
    Blast,
    Score { points: u32, colour: Colour },
}

#[derive(Clone, Copy, Debug)]
struct Effect {
    kind: Kind,
    at: Vec2,
    /// Metres.
    size: f32,
    /// Seconds.
    age: f32,
    seed: i64,
}

/// The trail of the last shot, and all that is still in the air.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    trail: Vec<Vec2>,
    effects: Vec<Effect>,
    started: i64,
}

impl Effects {
    /// Takes in what the last tick did. Call it once after each [`Game::step`].
    pub fn observe(&mut self, game: &Game) {
        if game.shot_ticks() == 1 {
            self.trail.clear();
        }
        if game.shot_ticks().is_multiple_of(TRAIL_TICKS) {
            let flying = game.projectiles().filter(|(bird, _)| bird.since_hit.is_none() && !bird.is_egg);
            self.trail.extend(flying.map(|(_, body)| body.position()));
        }
        game.events().iter().for_each(|&event| self.show(event, game));
        self.effects.drain(..self.effects.len().saturating_sub(MOST_EFFECTS));
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) {
        self.effects.iter_mut().for_each(|effect| effect.age += seconds);
        self.effects.retain(|effect| effect.age < effect.life());
    }

    /// Whether nothing is left but the trail.
    pub fn is_still(&self) -> bool {
        self.effects.is_empty()
    }

    fn start(&mut self, kind: Kind, at: Vec2, size: f32) {
        self.started += 1;
        self.effects.push(Effect { kind, at, size, age: 0.0, seed: self.started });
    }

    fn show(&mut self, event: Event, game: &Game) {
        match event {
            Event::Destroyed { piece, at, velocity, points, .. } => {
                let piece = &game.pieces()[piece];
                let colour = piece.colour.map(Colour::from).unwrap_or(match piece.kind {
                    PieceKind::Balloon => props::rubber(piece.index as i64),
                    PieceKind::Treasure => props::GEM,
                    PieceKind::Link => gear::STEEL,
                    _ => blocks::TNT,
                });
                let size = if piece.is_target() || piece.kind == PieceKind::Treasure { 0.9 } else { 0.5 };
                if piece.kind.is_pig() {
                    self.start(Kind::Puff, at, 1.6 * piece.reach);
                } else {
                    self.start(
                        Kind::Debris { colour, velocity: velocity.clamp_length_max(8.0) },
                        at,
                        piece.reach,
                    );
                }
                if points > 0 {
                    self.start(Kind::Score { points, colour: colour.mixed(Colour::WHITE, 0.5) }, at, size);
                }
            }
            Event::BirdHit { at, impulse, .. } if impulse > DUSTY_IMPULSE => self.start(Kind::Puff, at, 0.5),
            Event::Blast { at, radius, .. } => self.start(Kind::Blast, at, radius),
            Event::Snapped { at, .. } | Event::Ability { at, .. } => self.start(Kind::Puff, at, 0.7),
            Event::BirdGone { bird, at, .. } => {
                self.start(Kind::Puff, at, 0.8);
                let fired = game.fired().filter(|fired| fired.kind == bird);
                let colour = fired.map_or_else(|| birds::colour(bird), |fired| fired.colour.into());
                self.start(Kind::Debris { colour, velocity: Vec2::ZERO }, at, 0.3);
            }
            _ => {}
        }
    }

    pub(crate) fn draw_trail(&self, pen: &mut Pen<'_>) {
        for (index, &at) in self.trail.iter().enumerate() {
            let radius = if index % 3 == 0 { 0.13 } else { 0.08 };
            pen.disc(at, radius + 0.03, Colour::INK.faded(0.2));
            pen.disc(at, radius, Colour::WHITE);
        }
    }

    pub(crate) fn draw(&self, pen: &mut Pen<'_>) {
        let is_score = |effect: &&Effect| matches!(effect.kind, Kind::Score { .. });
        let others = self.effects.iter().filter(|effect| !is_score(effect));
        others.chain(self.effects.iter().filter(is_score)).for_each(|effect| effect.draw(pen));
    }
}

impl Effect {
    /// Seconds.
    fn life(&self) -> f32 {
        match self.kind {
            Kind::Debris { .. } => 1.1,
            Kind::Puff | Kind::Blast => 0.55,
            Kind::Score { .. } => 0.5 + self.size,
        }
    }

    /// A direction and a number from 0 to 1 for one of its parts.
    fn scatter(&self, part: usize) -> (Vec2, f32) {
        (Vec2::from_angle(TAU * (0.382 * part as f32 + noise(self.seed, 0))), noise(self.seed, part + 1))
    }

    fn draw(&self, pen: &mut Pen<'_>) {
        let Self { at, size, age, .. } = *self;
        let left = 1.0 - age / self.life();
        let spread = 1.0 - left * left * left;
        match self.kind {
            Kind::Debris { colour, velocity } => {
                for (out, luck) in (0..(4.0 + 4.0 * size).min(14.0) as usize).map(|part| self.scatter(part)) {
                    let launch = 0.5 * velocity + out * (1.5 + 3.0 * luck) + Vec2::Y * (2.5 - 7.0 * age);
                    let place = at + out * (0.4 * size * luck) + launch * age;
                    let floor = if at.y < 0.0 { f32::MIN } else { 0.1 };
                    let pose =
                        Pose::new(place.with_y(place.y.max(floor)), 20.0 * (luck - 0.5) * age + 9.0 * luck);
                    let shard = [[-0.5, -0.25], [0.55, -0.15], [0.2, 0.3], [-0.3, 0.2]];
                    pen.within(pose, (0.3 + 0.35 * luck) * (4.0 * left).min(1.0)).patch(&shard, colour);
                }
            }
            Kind::Puff => {
                for (out, luck) in (0..7).map(|part| self.scatter(part)) {
                    pen.disc(
                        at + out * (size * spread),
                        size * (0.35 + 0.3 * luck) * left,
                        Colour::WHITE.faded(0.9),
                    );
                }
            }
            Kind::Blast => {
                pen.disc(at, size * spread, Colour::hex(0xfff1b8).faded(0.45 * left));
                for (colour, share) in [(0x6d6470, 0.6), (0xff7b29, 0.42), (0xffe066, 0.22)] {
                    for (out, luck) in (0..8).map(|part| self.scatter(part)) {
                        let radius = size * share * (0.4 + 0.3 * luck) * left.min(0.25 + 8.0 * age);
                        pen.disc(at + out * (size * share * spread), radius, Colour::hex(colour));
                    }
                }
            }
            Kind::Score { points, colour } => {
                let height = size * (8.0 * age).min(5.0 * left).min(1.0);
                let (mut pen, text) =
                    (pen.at(at + Vec2::Y * (0.6 + 1.6 * spread), height), points.to_string());
                lettering::write(&mut pen, &text, 0.42, Colour::INK);
                lettering::write(&mut pen, &text, 0.2, colour);
            }
        }
    }
}
