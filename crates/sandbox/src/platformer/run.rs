//! A run through a Tiled map: the hero, lifts, crates and gems. It knows nothing of the screen.

use std::f32::consts::TAU;

use phys::{
    BodyDef, BodyId, Cell, CharacterDef, ColliderDef, Event, Movement, Shape, Vec2, World, WorldDef, trig,
};
use phys_tiled::{Fault, Map, Object, Solids, Tile};

/// Lengths are in tiles, and times in seconds.
pub const HERO: Vec2 = Vec2::new(0.7, 1.2);
pub const RUN_SPEED: f32 = 8.0;
const GRAVITY: f32 = 45.0;
/// Clears a little over four tiles.
const JUMP_SPEED: f32 = 20.0;
const FASTEST_FALL: f32 = 28.0;
/// Ticks for which a jump still works after a ledge has been left.
const GRACE_TICKS: u32 = 6;
const PUSH_FORCE: f32 = 150.0;
const LIFT_PERIOD: f32 = 7.0;

/// What a body is, as its user data. A map's own bodies have their layers' ids, which are smaller.
pub mod role {
    pub const LIFT: u64 = 1 << 32;
    pub const CRATE: u64 = LIFT + 1;
    pub const GEM: u64 = LIFT + 2;
    pub const GOAL: u64 = LIFT + 3;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// From -1 to 1.
    pub run: f32,
    /// Held. Letting go cuts a jump short.
    pub jump: bool,
    pub drop: bool,
}

#[derive(Clone)]
pub struct Run {
    pub world: World,
    pub hero: BodyId,
    /// What came of the hero's last move.
    pub movement: Movement,
    pub climb: f32,
    /// The map's least and greatest corners.
    pub bounds: [Vec2; 2],
    pub gems: u32,
    pub falls: u32,
    pub has_won: bool,
    start: Vec2,
    airborne_ticks: u32,
    was_jumping: bool,
    /// Each with its lowest place, and how far it rises.
    lifts: Vec<(BodyId, Vec2, f32)>,
}

/// The property `slope` gives the left and right heights: 0 is none, 1 is full and 2 is half.
fn slope(tile: Tile<'_>) -> Option<Cell> {
    let (left, right) = tile.properties().get("slope")?.split_once('_')?;
    let height = |digit: &str| [0.0, 1.0, 0.5].get(digit.parse::<usize>().ok()?).copied();
    Some(Cell::slope(height(left)?, height(right)?))
}

fn is(object: &Object, what: &str) -> bool {
    object.name == what || object.class == what
}

impl Run {
    pub fn new(map: &Map, layer: Option<&str>) -> Result<Self, Box<dyn std::error::Error>> {
        let mut world = World::new(WorldDef::default().gravity(Vec2::NEG_Y * GRAVITY))?;
        let layer = layer.or(map.layer("main").ok().map(|_| "main"));
        let solids = layer
            .map_or(Solids::all_layers(), Solids::layer)
            .one_way("unisolid")
            .cells(&slope)
            .side_walls(layer.is_some());
        match map.add_to(&mut world, &solids.property("solid")) {
            Err(error) if error.fault == Fault::Missing => map.add_to(&mut world, &solids)?,
            added => added?,
        };
        let far = map.to_world(map.tile_size() * Vec2::from(map.size().map(|cells| cells as f32)));
        let start = map
            .objects()
            .find(|object| is(object, "player"))
            .map_or(Vec2::new(0.5 * far.x, 3.0), |player| map.to_world(player.center()));
        let hero = world.add_character(
            CharacterDef::capsule(HERO.x, HERO.y)?
                .position(start)
                .push_force(PUSH_FORCE)
                .max_lift(far.y.abs())
                .max_slope(0.8),
        )?;

        let (movement, bounds) = (Movement::default(), [far.with_x(0.0), far.with_y(0.0)]);
        let mut run = Self {
            world,
            hero,
            movement,
            climb: 0.0,
            bounds,
            gems: 0,
            falls: 0,
            has_won: false,
            start,
            airborne_ticks: 0,
            was_jumping: false,
            lifts: Vec::new(),
        };
        map.objects().try_for_each(|object| run.add(map, object))?;
        Ok(run)
    }

    fn add(&mut self, map: &Map, object: &Object) -> Result<(), phys::Error> {
        let is_goal = is(object, "win") || object.properties.get("tag") == Some("next_level");
        let (def, role) = match () {
            () if is(object, "lift") => (BodyDef::kinematic(), role::LIFT),
            () if is(object, "crate") => (BodyDef::dynamic(), role::CRATE),
            () if is(object, "gem") => (BodyDef::fixed(), role::GEM),
            () if is_goal => (BodyDef::fixed(), role::GOAL),
            () => return Ok(()),
        };
        let (at, size) =
            (map.to_world(object.center()), map.to_world(object.size).abs().max(Vec2::splat(0.3)));
        let body = self.world.add_body(def.position(at).user_data(role))?;
        let collider = ColliderDef::new(Shape::rect(size.x, size.y)?).sensor(role >= role::GEM);
        if role == role::LIFT {
            self.lifts.push((
                body,
                at,
                object.properties.get("rise").and_then(|rise| rise.parse().ok()).unwrap_or(0.0),
            ));
        }
        self.world
            .add_collider(body, if role == role::LIFT { collider.one_way(Vec2::Y) } else { collider })
            .map(drop)
    }

    pub fn tick(&mut self, input: Input) -> Result<(), phys::Error> {
        self.move_hero(input)?;
        let phase = TAU * (self.world.tick() + 1) as f32 * self.world.tick_seconds() / LIFT_PERIOD;
        for &(lift, lowest, rise) in &self.lifts {
            self.world.set_target_pose(
                lift,
                lowest + Vec2::Y * rise * 0.5 * (1.0 - trig::cos(phase)),
                0.0,
            )?;
        }
        self.world.step();
        for event in self.world.events().to_vec() {
            match event {
                Event::SensorEntered { sensor, visitor, .. }
                    if visitor.body == self.hero && sensor.user_data == role::GEM =>
                {
                    self.gems += 1;
                    self.world.remove_body(sensor.body)?;
                }
                Event::SensorEntered { visitor, .. } => self.has_won |= visitor.body == self.hero,
                _ => {}
            }
        }
        if self.world.body(self.hero)?.position().y < self.bounds[0].y - 3.0 {
            (self.falls, self.climb) = (self.falls + 1, 0.0);
            self.world.respawn_character(self.hero, self.start)?;
        }
        Ok(())
    }

    fn move_hero(&mut self, input: Input) -> Result<(), phys::Error> {
        let seconds = self.world.tick_seconds();
        if input.drop {
            self.world.drop_through(self.hero)?;
        }
        if input.jump && !self.was_jumping && self.airborne_ticks < GRACE_TICKS {
            (self.climb, self.airborne_ticks) = (JUMP_SPEED, GRACE_TICKS);
        }
        self.was_jumping = input.jump;
        let gravity = if self.climb > 0.0 && !input.jump { 2.5 * GRAVITY } else { GRAVITY };
        self.climb = (self.climb - gravity * seconds).max(-FASTEST_FALL);

        self.movement =
            self.world.move_character(self.hero, Vec2::new(input.run * RUN_SPEED, self.climb) * seconds)?;
        let has_landed = self.movement.ground.is_some() && self.climb <= 0.0;
        self.airborne_ticks = if has_landed { 0 } else { self.airborne_ticks.saturating_add(1) };
        if has_landed || self.movement.ceiling.is_some() {
            self.climb = if has_landed { 0.0 } else { self.climb.min(0.0) };
        }
        Ok(())
    }
}
