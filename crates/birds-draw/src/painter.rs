//! Puts the art together, from back to front.

use std::fmt;

use birds_rules::phys::{Pose, Vec2};
use birds_rules::{BirdKind, Game, JointKind, Outline, Phase, PieceKind};

use crate::art::figure::{Figure, edges};
use crate::art::pigs::Mood;
use crate::art::{birds, blocks, gear, land, pigs};
use crate::pen::{Pen, noise};
use crate::{Canvas, Effects, View};

/// Metres. A pig fears a bird that is nearer.
const FEAR_DISTANCE: f32 = 9.0;
/// Metres behind the sling: where the waiting birds begin.
const QUEUE_START: f32 = 1.2;

/// What a picture of a game needs besides the game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// How far bodies have come from the tick before to the last one, from 0 to 1.
    pub tick_fraction: f32,
    /// A clock for idle motion.
    pub seconds: f32,
    /// How far the bird in the sling has been drawn back, in metres.
    pub pull: Vec2,
}

impl Default for Moment {
    fn default() -> Self {
        Self { tick_fraction: 1.0, seconds: 0.0, pull: Vec2::ZERO }
    }
}

/// Draws a game, or single things of one, in the level's coordinates.
pub struct Painter<'a> {
    canvas: &'a mut dyn Canvas,
    view: View,
    /// The edges of the terrain drawn so far, for the sling and the birds to stand on.
    ledges: Vec<[Vec2; 2]>,
}

impl<'a> Painter<'a> {
    /// A painter for this part of a level.
    pub fn new(canvas: &'a mut dyn Canvas, view: View) -> Self {
        Self { canvas, view, ledges: Vec::new() }
    }

    fn pen(&mut self) -> Pen<'_> {
        Pen::new(self.canvas, &self.view)
    }

    /// The sky, the distance and the ground. It covers the whole picture.
    pub fn landscape(&mut self, seconds: f32) {
        land::backdrop(self.canvas, &self.view, seconds);
        land::ground(self.canvas, &self.view);
    }

    /// Everything that stands in front of the [`landscape`](Self::landscape).
    pub fn game(&mut self, game: &Game, effects: &Effects, moment: Moment) {
        let fraction = if game.phase() == Phase::Flying { moment.tick_fraction } else { 1.0 };
        let terrain = game.pieces().iter().filter(|piece| piece.kind == PieceKind::Terrain);
        self.terrain(terrain.map(|piece| (&piece.outline, Pose::new(piece.at, piece.angle))));
        effects.draw_trail(&mut self.pen());
        let queue: Vec<_> = game.birds_left().iter().map(|&kind| (kind, game.bird_radius(kind))).collect();
        self.sling(game.sling(), (game.phase() == Phase::Aiming).then_some(moment.pull), &queue);

        let threat = game.projectiles().next().map(|(_, body)| body.position());
        for (piece, body, health) in game.standing().filter(|(piece, ..)| piece.kind != PieceKind::Terrain) {
            let (pose, seed) = (body.interpolated(fraction), piece.index as i64);
            let towards = threat.unwrap_or(game.sling()) - pose.position;
            let mood = Mood {
                health,
                gaze: Vec2::from_angle(-pose.angle).rotate(towards.normalize_or_zero()),
                is_afraid: threat.is_some() && towards.length() < FEAR_DISTANCE,
                is_blinking: (moment.seconds + 0.2 + 3.0 * noise(seed, 0)) % 3.7 < 0.13,
            };
            if self.view.shows(pose.position, 1.5 * piece.reach) {
                self.worn_piece(piece.kind, &piece.outline, pose, mood, seed);
            }
        }
        for (joint, held) in game.joints() {
            // A joint's anchors are those of the last tick, so they are drawn back as their bodies are.
            let bodies = held.bodies().map(|id| game.world().body(id?).ok());
            let ends = [1, 0].map(|side| match bodies[side] {
                Some(body) => body.interpolated(fraction).to_world(body.to_local(held.anchors()[side])),
                None => held.anchors()[side],
            });
            self.joint(joint.kind, ends, joint.reach());
        }
        self.projectiles(game, fraction);
        effects.draw(&mut self.pen());
    }

    fn projectiles(&mut self, game: &Game, fraction: f32) {
        for (bird, body) in game.projectiles() {
            let mut pose = body.interpolated(fraction);
            if bird.since_hit.is_none() && !bird.is_egg {
                let spins = bird.since_ability.filter(|_| bird.kind == BirdKind::Boomerang);
                pose.angle =
                    spins.map_or(body.velocity().to_angle(), |ticks| -0.4 * (ticks as f32 + fraction));
            }
            let mut pen = self.pen();
            let mut pen = pen.within(pose, bird.radius);
            if bird.is_egg {
                birds::egg(&mut pen)
            } else {
                birds::bird(&mut pen, bird.kind, bird.since_hit.is_some())
            }
        }
    }

    /// The sling, and birds with their radii. With a `pull`, the first sits in the sling, drawn back that far. The
    /// rest wait on the ground, or on any [`terrain`](Self::terrain) that has been drawn.
    pub fn sling(&mut self, at: Vec2, pull: Option<Vec2>, queue: &[(BirdKind, f32)]) {
        let (loaded, waiting) = queue.split_at(usize::from(pull.is_some()).min(queue.len()));
        let (pull, floor) = (pull.unwrap_or_default(), self.floor_below(at));
        let aim = (-pull).normalize_or(Vec2::X);
        let pouch = loaded.first().map_or(at - Vec2::Y * 0.15, |&(_, radius)| at + pull - aim * radius);
        gear::sling_back(&mut self.pen(), at, floor, pouch);
        let mut x = at.x - QUEUE_START;
        for &(kind, radius) in waiting {
            let foot = self.floor_below(at.with_x(x - radius));
            self.bird(kind, Pose::new(Vec2::new(x - radius, foot + radius), 0.0), radius);
            x -= 2.6 * radius + 0.2;
        }
        for &(kind, radius) in loaded {
            self.bird(kind, Pose::new(at + pull, aim.to_angle()), radius);
        }
        gear::sling_front(&mut self.pen(), at, pouch);
    }

    fn floor_below(&self, point: Vec2) -> f32 {
        let crossed = self.ledges.iter().filter(|[from, to]| (from.x < point.x) != (to.x < point.x));
        let heights = crossed.map(|[from, to]| from.lerp(*to, (point.x - from.x) / (to.x - from.x)).y);
        heights.filter(|&height| height <= point.y).fold(0.0, f32::max)
    }

    /// All of a level's terrain, which is drawn as one mass.
    pub fn terrain<'b>(&mut self, pieces: impl IntoIterator<Item = (&'b Outline, Pose)>) {
        let figures: Vec<(Figure, Pose)> =
            pieces.into_iter().filter_map(|(outline, pose)| Some((Figure::of(outline)?, pose))).collect();
        for (figure, pose) in &figures {
            land::turf(&mut self.pen().within(*pose, 1.0), figure, pose.angle);
            self.ledges.extend(edges(&figure.rim).map(|edge| edge.map(|point| pose.to_world(point))));
        }
        for (seed, (figure, pose)) in (0..).zip(&figures) {
            land::terrain(&mut self.pen().within(*pose, 1.0), figure, seed);
        }
    }

    /// An unharmed piece. `index` varies its pattern.
    pub fn piece(&mut self, kind: PieceKind, outline: &Outline, pose: Pose, index: usize) {
        self.worn_piece(kind, outline, pose, Mood::CALM, index as i64);
    }

    fn worn_piece(&mut self, kind: PieceKind, outline: &Outline, pose: Pose, mood: Mood, seed: i64) {
        let Some(figure) = Figure::of(outline) else { return };
        let mut pen = self.pen();
        let mut pen = pen.within(pose, 1.0);
        match kind {
            PieceKind::Block(material) => blocks::block(&mut pen, &figure, material, mood.health, seed),
            PieceKind::Tnt => blocks::tnt(&mut pen, &figure),
            PieceKind::Pig(kind) => {
                if !matches!(outline, Outline::Circle(_)) {
                    figure.fill(&mut pen, pigs::SKIN);
                }
                pigs::pig(&mut pen.at(figure.middle(), 0.5 * figure.size().min_element()), kind, mood);
            }
            _ => self.terrain([(outline, pose)]),
        }
    }

    /// A bird, which faces along its x axis.
    pub fn bird(&mut self, kind: BirdKind, pose: Pose, radius: f32) {
        birds::bird(&mut self.pen().within(pose, radius), kind, false);
    }

    /// A joint. A rope sags if its ends are nearer than its `reach`.
    pub fn joint(&mut self, kind: JointKind, ends: [Vec2; 2], reach: f32) {
        gear::joint(&mut self.pen(), kind, ends, reach);
    }
}

impl fmt::Debug for Painter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Painter").field("view", &self.view).finish_non_exhaustive()
    }
}
