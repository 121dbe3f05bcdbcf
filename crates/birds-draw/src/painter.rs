//! Puts the art together, from back to front.

use std::fmt;

use birds_rules::phys::{Pose, Vec2};
use birds_rules::{BirdKind, Game, Goal, JointKind, Outline, Phase, Piece, PieceKind, RegionKind};

use crate::art::figure::{Figure, edges};
use crate::art::pigs::Mood;
use crate::art::{birds, blocks, gear, land, pigs, props, regions};
use crate::pen::{Pen, noise};
use crate::{Canvas, Colour, Effects, View};

/// Metres. A pig fears a bird that is nearer.
const FEAR_DISTANCE: f32 = 9.0;
/// Metres behind the sling: where the waiting birds begin.
const QUEUE_START: f32 = 1.2;
const EVERYWHERE: [f32; 2] = [f32::MIN, f32::MAX];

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
    /// Whether the ground is there for them too.
    has_ground: bool,
}

impl<'a> Painter<'a> {
    /// A painter for this part of a level.
    pub fn new(canvas: &'a mut dyn Canvas, view: View) -> Self {
        Self { canvas, view, ledges: Vec::new(), has_ground: true }
    }

    fn pen(&mut self) -> Pen<'_> {
        Pen::new(self.canvas, &self.view)
    }

    /// The sky, the distance and the ground. It covers the whole picture.
    pub fn landscape(&mut self, seconds: f32) {
        land::backdrop(self.canvas, &self.view, seconds);
        land::ground(self.canvas, &self.view, EVERYWHERE);
    }

    /// The [`landscape`](Self::landscape) of one level, with its pits, or with stars if it has no gravity.
    pub fn landscape_of(&mut self, game: &Game, seconds: f32) {
        if game.world().gravity() == Vec2::ZERO {
            land::space(self.canvas, &self.view);
        } else {
            land::backdrop(self.canvas, &self.view, seconds);
            game.ground().iter().for_each(|_| land::chasm(self.canvas, &self.view));
        }
        game.ground()
            .unwrap_or(&[EVERYWHERE])
            .iter()
            .for_each(|&stretch| land::ground(self.canvas, &self.view, stretch));
    }

    /// Everything that stands in front of the [`landscape`](Self::landscape).
    pub fn game(&mut self, game: &Game, effects: &Effects, moment: Moment) {
        let is_running = game.phase() == Phase::Flying || (game.phase() == Phase::Aiming && game.is_timed());
        let fraction = if is_running { moment.tick_fraction } else { 1.0 };
        let world_seconds = (game.world().tick() as f32 + fraction) * game.world().tick_seconds();
        let is_water = |region: &&birds_rules::Region| region.kind == RegionKind::Water;
        let seconds = moment.seconds + world_seconds;
        game.regions()
            .iter()
            .filter(|region| !is_water(region))
            .for_each(|region| regions::region(&mut self.pen(), region, seconds));
        self.terrain_of(game, fraction, world_seconds);
        self.rails(game, fraction);
        effects.draw_trail(&mut self.pen());

        let queue: Vec<_> =
            game.queue().iter().map(|bird| (bird.kind, bird.radius, bird.colour.into())).collect();
        let x = game.sling().x;
        self.has_ground = game
            .ground()
            .is_none_or(|ground| ground.iter().any(|&[left, right]| (left..=right).contains(&x)));
        self.loaded_sling(
            game.sling(),
            (game.phase() == Phase::Aiming || game.is_waiting()).then_some(moment.pull),
            &queue,
        );
        self.pieces(game, fraction, moment);
        self.joints(game, fraction);
        self.projectiles(game, fraction);
        game.regions()
            .iter()
            .filter(is_water)
            .for_each(|region| regions::region(&mut self.pen(), region, seconds));
        effects.draw(&mut self.pen());
    }

    fn terrain_of(&mut self, game: &Game, fraction: f32, seconds: f32) {
        let (mut earth, mut plates) = (Vec::new(), Vec::new());
        for (terrain, (piece, body, _)) in game.terrain().iter().zip(game.standing()) {
            let stops: Vec<Vec2> = terrain.path.iter().flat_map(|path| path.stops(piece.at)).collect();
            self.pen().line(&stops, 0.05, Colour::INK.faded(0.3));
            if piece.moves || terrain.conveyor != 0.0 || terrain.bounce > 0.0 {
                plates.extend(
                    Figure::of(&piece.outline).map(|figure| (figure, body.interpolated(fraction), terrain)),
                );
            } else {
                earth.push((&piece.outline, Pose::new(piece.at, piece.angle)));
            }
        }
        self.earth(earth, |point| -game.world().gravity_at(point).normalize_or_zero());
        for (figure, pose, terrain) in plates {
            let belt = (terrain.conveyor != 0.0).then_some(terrain.conveyor * seconds);
            land::plate(&mut self.pen().within(pose, 1.0), &figure, belt, terrain.bounce > 0.0);
        }
    }

    fn pieces(&mut self, game: &Game, fraction: f32, moment: Moment) {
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
                self.worn_piece(piece.kind, piece.colour.map(Colour::from), &piece.outline, pose, mood, seed);
                self.badge(piece, pose.position);
            }
        }
    }

    /// A pig needs none to show that it is a target.
    fn badge(&mut self, piece: &Piece, at: Vec2) {
        match piece.goal {
            Some(Goal::Destroy) if piece.kind.is_pig() => {}
            Some(goal) if piece.kind.is_pig() => {
                props::badge(&mut self.pen().at(at + Vec2::Y * (piece.reach + 0.45), 0.3), goal)
            }
            Some(goal) => props::badge(&mut self.pen().at(at, 0.3), goal),
            None => {}
        }
    }

    fn rails(&mut self, game: &Game, fraction: f32) {
        for (_, held) in game.joints().filter(|(joint, _)| joint.kind == JointKind::Slider) {
            let holder = held.bodies()[0].and_then(|id| game.world().body(id).ok());
            if let Some((holder, limits)) = holder.zip(held.limits()) {
                let ends = [limits.lower, limits.upper]
                    .map(|travel| held.local_anchors()[0] + held.local_axis() * travel);
                gear::rail(&mut self.pen(), ends.map(|end| holder.interpolated(fraction).to_world(end)));
            }
        }
    }

    fn joints(&mut self, game: &Game, fraction: f32) {
        for (joint, held) in game.joints() {
            // A joint's anchors are those of the last tick, so they are drawn back as their bodies are.
            let bodies = held.bodies().map(|id| game.world().body(id?).ok());
            let ends = [1, 0].map(|side| match bodies[side] {
                Some(body) => body.interpolated(fraction).to_world(body.to_local(held.anchors()[side])),
                None => held.anchors()[side],
            });
            if joint.motor.is_some() {
                gear::cog(&mut self.pen(), ends[0], held.angle() + held.translation());
            }
            match held.pulley_points() {
                Some([over_end, over_at]) => gear::pulley(&mut self.pen(), ends, [over_at, over_end]),
                None => self.joint(joint.kind, ends, joint.reach()),
            }
        }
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
                birds::bird(&mut pen, bird.kind, bird.colour.into(), bird.since_hit.is_some())
            }
        }
    }

    /// The sling, and birds with their radii. With a `pull`, the first sits in the sling, drawn back that far. The
    /// rest wait on the ground, or on any [`terrain`](Self::terrain) that has been drawn.
    pub fn sling(&mut self, at: Vec2, pull: Option<Vec2>, queue: &[(BirdKind, f32)]) {
        let queue: Vec<_> = queue.iter().map(|&(kind, radius)| (kind, radius, birds::colour(kind))).collect();
        self.loaded_sling(at, pull, &queue);
    }

    fn loaded_sling(&mut self, at: Vec2, pull: Option<Vec2>, queue: &[(BirdKind, f32, Colour)]) {
        let (loaded, waiting) = queue.split_at(usize::from(pull.is_some()).min(queue.len()));
        let (pull, floor) = (pull.unwrap_or_default(), self.floor_below(at));
        let aim = (-pull).normalize_or(Vec2::X);
        let pouch = loaded.first().map_or(at - Vec2::Y * 0.15, |&(_, radius, _)| at + pull - aim * radius);
        gear::sling_back(&mut self.pen(), at, floor, pouch);
        let mut x = at.x - QUEUE_START;
        for &(kind, radius, colour) in waiting {
            let foot = self.floor_below(at.with_x(x - radius));
            birds::bird(&mut self.pen().at([x - radius, foot + radius], radius), kind, colour, false);
            x -= 2.6 * radius + 0.2;
        }
        for &(kind, radius, colour) in loaded {
            birds::bird(
                &mut self.pen().within(Pose::new(at + pull, aim.to_angle()), radius),
                kind,
                colour,
                false,
            );
        }
        gear::sling_front(&mut self.pen(), at, pouch);
    }

    fn floor_below(&self, point: Vec2) -> f32 {
        let crossed = self.ledges.iter().filter(|[from, to]| (from.x < point.x) != (to.x < point.x));
        let heights = crossed.map(|[from, to]| from.lerp(*to, (point.x - from.x) / (to.x - from.x)).y);
        let floors = heights.chain(self.has_ground.then_some(0.0)).filter(|&height| height <= point.y);
        // With nothing under them, they hover at the foot of a short post.
        floors.reduce(f32::max).unwrap_or(point.y - 2.0)
    }

    /// All of a level's terrain, which is drawn as one mass.
    pub fn terrain<'b>(&mut self, pieces: impl IntoIterator<Item = (&'b Outline, Pose)>) {
        self.earth(pieces, |_| Vec2::Y);
    }

    /// `up_at` gives the way in which grass grows at a point.
    fn earth<'b>(
        &mut self,
        pieces: impl IntoIterator<Item = (&'b Outline, Pose)>,
        up_at: impl Fn(Vec2) -> Vec2,
    ) {
        let figures: Vec<(Figure, Pose)> =
            pieces.into_iter().filter_map(|(outline, pose)| Some((Figure::of(outline)?, pose))).collect();
        for (figure, pose) in &figures {
            let local_up = |point: Vec2| Vec2::from_angle(-pose.angle).rotate(up_at(pose.to_world(point)));
            land::turf(&mut self.pen().within(*pose, 1.0), figure, local_up);
            self.ledges.extend(edges(&figure.rim).map(|edge| edge.map(|point| pose.to_world(point))));
        }
        for (seed, (figure, pose)) in (0..).zip(&figures) {
            land::terrain(&mut self.pen().within(*pose, 1.0), figure, seed);
        }
    }

    /// An unharmed piece. `index` varies its pattern.
    pub fn piece(&mut self, kind: PieceKind, outline: &Outline, pose: Pose, index: usize) {
        self.worn_piece(kind, None, outline, pose, Mood::CALM, index as i64);
    }

    /// With no `colour`, it has its kind's.
    fn worn_piece(
        &mut self,
        kind: PieceKind,
        colour: Option<Colour>,
        outline: &Outline,
        pose: Pose,
        mood: Mood,
        seed: i64,
    ) {
        let Some(figure) = Figure::of(outline) else { return };
        let mut pen = self.pen();
        let mut pen = pen.within(pose, 1.0);
        match kind {
            PieceKind::Block(material) => {
                let colour = colour.unwrap_or_else(|| blocks::colour(material));
                blocks::block(&mut pen, &figure, material, colour, mood.health, seed)
            }
            PieceKind::Balloon => props::balloon(&mut pen, &figure, seed),
            PieceKind::Treasure => props::treasure(&mut pen, &figure),
            PieceKind::Link => props::link(&mut pen, &figure),
            PieceKind::Tnt => blocks::tnt(&mut pen, &figure),
            PieceKind::Pig(kind) => {
                let skin = colour.unwrap_or(pigs::SKIN);
                if !matches!(outline, Outline::Circle(_)) {
                    figure.fill(&mut pen, skin);
                }
                pigs::pig(&mut pen.at(figure.middle(), 0.5 * figure.size().min_element()), kind, skin, mood);
            }
            _ => self.terrain([(outline, pose)]),
        }
    }

    /// A bird, which faces along its x axis.
    pub fn bird(&mut self, kind: BirdKind, pose: Pose, radius: f32) {
        birds::bird(&mut self.pen().within(pose, radius), kind, birds::colour(kind), false);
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
