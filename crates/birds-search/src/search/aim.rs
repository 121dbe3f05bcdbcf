//! Ways to choose a shot: along the arc to a target, at random, or near another shot.

use std::ops::Range;

use birds_rules::phys::Vec2;
use birds_rules::{BirdKind, Game, Goal, Piece, PieceKind, RegionKind, Shot};

use crate::rng::Rng;

/// The standard deviation of a shaky hand's angle, in tenths of a degree.
const ANGLE_NOISE: f32 = 10.0;
/// The standard deviation of its power, in thousandths of full power.
const POWER_NOISE: f32 = 15.0;
/// The standard deviation of its tap, in ticks.
const TAP_NOISE: f32 = 3.0;
/// The random player's angles, in tenths of a degree towards the pigs.
const RANDOM_ANGLE: Range<f32> = -100.0..800.0;
/// Its power, as a fraction of full power.
const RANDOM_POWER: Range<f32> = 0.3..1.0;
/// Its tap, in ticks after the launch.
const RANDOM_TAP: Range<f32> = 10.0..180.0;
/// The standard deviation of the moment at which a shaky hand lets go, in ticks.
const WAIT_NOISE: f32 = 4.0;
/// In a level that moves by itself, a new shot waits for up to this many ticks.
const LONGEST_WAIT: usize = 360;
/// Where gravity varies, this many flights are traced to find one that passes a point: first at random, and then near the best.
const FLIGHTS: [u32; 2] = [20, 16];
/// Ticks for which each is followed.
const FLIGHT_TICKS: usize = 300;

/// Adds `scale` times the shaky player's noise to a shot.
pub(crate) fn perturb(shot: Shot, scale: f32, rng: &mut Rng) -> Shot {
    let [angle, power, tap] =
        [ANGLE_NOISE, POWER_NOISE, TAP_NOISE].map(|deviation| rng.normal(scale * deviation).round() as i32);
    let angle = (shot.angle + angle + Shot::HALF_TURN).rem_euclid(2 * Shot::HALF_TURN) - Shot::HALF_TURN;
    let perturbed = Shot::new(angle, shot.power.saturating_add_signed(power).clamp(1, Shot::FULL_POWER));
    let wait = if shot.wait == 0 {
        0
    } else {
        shot.wait.saturating_add_signed(rng.normal(scale * WAIT_NOISE).round() as i32)
    };
    // One with no wait is not timed, so one that is timed keeps a tick.
    let perturbed = perturbed.after(wait.clamp(shot.wait.min(1), Shot::MAX_WAIT));
    shot.tap.map_or(perturbed, |tick| perturbed.tap_at(tick.saturating_add_signed(tap)))
}

/// The same shot at a random moment, if that matters.
fn timed(game: &Game, shot: Shot, rng: &mut Rng) -> Shot {
    if game.is_timed() { shot.after(1 + rng.index(LONGEST_WAIT) as u32) } else { shot }
}

/// Whether gravity is the same everywhere, and straight down.
fn has_plain_gravity(game: &Game) -> bool {
    let gravity = game.world().gravity();
    gravity.x == 0.0
        && gravity.y < 0.0
        && game.regions().iter().all(|region| matches!(region.kind, RegionKind::Water | RegionKind::Wind))
}

/// A uniformly random shot to the side where a target is.
pub(crate) fn random(game: &Game, rng: &mut Rng) -> Shot {
    let [angle, power, tap] =
        [RANDOM_ANGLE, RANDOM_POWER, RANDOM_TAP].map(|range| rng.uniform(range.start, range.end));
    let angle = if has_plain_gravity(game) { angle } else { rng.uniform(-900.0, 900.0) };
    let is_behind = target(game, rng, Piece::is_target).is_some_and(|(at, _)| at.x < game.sling().x);
    let angle = if is_behind { Shot::HALF_TURN - (angle as i32).abs() } else { angle as i32 };
    let shot = timed(game, Shot::new(angle, (power * Shot::FULL_POWER as f32) as u32), rng);
    if game.birds_left().first().is_some_and(|bird| bird.has_ability()) {
        shot.tap_at(tap as u32)
    } else {
        shot
    }
}

/// A shot at the middle of some target.
pub(crate) fn at_pig(game: &Game, rng: &mut Rng) -> Shot {
    match target(game, rng, Piece::is_target) {
        Some((at, _)) => towards(game, at, rng),
        None => random(game, rng),
    }
}

/// A shot at the middle of a piece that a player sees when facing the targets.
pub(crate) fn at_piece_in_sight(game: &Game, rng: &mut Rng) -> Shot {
    let is_behind = |at: Vec2| at.x < game.sling().x;
    let facing = target(game, rng, Piece::is_target).map(|(at, _)| is_behind(at));
    let is_worth_a_shot =
        |piece: &Piece| piece.kind != PieceKind::Terrain && piece.goal != Some(Goal::Protect);
    match target(game, rng, is_worth_a_shot) {
        Some((at, _)) if facing == Some(is_behind(at)) => towards(game, at, rng),
        _ => at_pig(game, rng),
    }
}

/// A shot at some part of a target, of something that goes off or gives way, or of a block, and now and then at nothing.
pub(crate) fn at_any_piece(game: &Game, rng: &mut Rng) -> Shot {
    let wanted: fn(&Piece) -> bool = match rng.index(10) {
        0 => return random(game, rng),
        1 => |piece| {
            matches!(piece.kind, PieceKind::Tnt | PieceKind::Balloon | PieceKind::Link | PieceKind::Treasure)
        },
        2..=5 => |piece| matches!(piece.kind, PieceKind::Block(_)) && piece.goal != Some(Goal::Protect),
        _ => Piece::is_target,
    };
    match target(game, rng, wanted).or_else(|| target(game, rng, Piece::is_target)) {
        Some((at, reach)) => {
            towards(game, at + Vec2::new(rng.normal(0.5 * reach), rng.normal(0.5 * reach)), rng)
        }
        None => random(game, rng),
    }
}

/// The position and bounding radius of a random piece.
fn target(game: &Game, rng: &mut Rng, wanted: fn(&Piece) -> bool) -> Option<(Vec2, f32)> {
    let pieces = game.standing().filter(|(piece, ..)| wanted(piece));
    let targets: Vec<(Vec2, f32)> = pieces.map(|(piece, body, _)| (body.position(), piece.reach)).collect();
    rng.choose(&targets).copied()
}

/// A shot that hits a point with the waiting bird or its ability.
fn towards(game: &Game, target: Vec2, rng: &mut Rng) -> Shot {
    let bird = game.birds_left().first().copied().unwrap_or(BirdKind::Basic);
    let side = if target.x < game.sling().x { -1.0 } else { 1.0 };
    // The aim point's offset from the target, and the tap time as a fraction of the flight.
    let (offset, tap) = match bird {
        BirdKind::Split => (Vec2::ZERO, Some(rng.uniform(0.5, 0.95))),
        BirdKind::Dash => {
            // The dash flattens what is left of the arc, so aim lower for an earlier tap.
            let tap = rng.uniform(0.55, 0.98);
            (Vec2::new(0.0, -12.0 * (1.0 - tap) * (1.0 - tap)), Some(tap))
        }
        BirdKind::Egg => (Vec2::new(0.0, rng.uniform(2.0, 10.0)), Some(1.0)),
        BirdKind::Boomerang if rng.chance(0.7) => {
            (Vec2::new(side * rng.uniform(0.0, 6.0), rng.uniform(4.0, 14.0)), Some(rng.uniform(0.9, 1.1)))
        }
        BirdKind::Bomb | BirdKind::Balloon if rng.chance(0.6) => (Vec2::ZERO, Some(rng.uniform(0.95, 1.2))),
        _ => (Vec2::ZERO, None),
    };
    let (shot, seconds) = if has_plain_gravity(game) {
        let (velocity, seconds) = arc(game, target + offset - game.sling(), rng);
        (Shot::along(velocity / game.launch_speed()), seconds)
    } else {
        traced(game, target + offset, rng)
    };
    let shot = timed(game, shot, rng);
    tap.map_or(shot, |share| shot.tap_at((share * seconds * Game::TICK_RATE as f32).round() as u32))
}

/// A launch velocity that passes through `to`, and the time of flight. With speed v and gravity g, the time t
/// solves g²t⁴/4 - (v² - gy)t² + |to|² = 0, whose two roots are the flat arc and the lob.
fn arc(game: &Game, to: Vec2, rng: &mut Rng) -> (Vec2, f32) {
    let (gravity, full) = (game.world().gravity().length(), game.launch_speed());
    let least = (gravity * (to.y + to.length())).sqrt();
    let speed = if least > full || rng.chance(0.5) { full } else { rng.uniform(least, full) };
    let (middle, floor) = (speed * speed - gravity * to.y, gravity * to.length());
    let square = if middle > floor {
        let spread = (middle * middle - floor * floor).sqrt();
        if rng.chance(0.6) { middle - spread } else { middle + spread }
    } else {
        // Out of range: take the arc that gets nearest.
        floor
    };
    let seconds = (2.0 * square).sqrt() / gravity + f32::EPSILON;
    (to / seconds + Vec2::new(0.0, 0.5 * gravity * seconds), seconds)
}

/// A shot whose flight passes near `point` under any gravity, and the time at which it does.
fn traced(game: &Game, point: Vec2, rng: &mut Rng) -> (Shot, f32) {
    let trace = |shot: Shot| {
        let misses = game.flight(shot).take(FLIGHT_TICKS).map(|at| at.distance_squared(point));
        let (tick, miss) = misses.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        (miss, shot, (tick + 1) as f32 / Game::TICK_RATE as f32)
    };
    let straight = Shot::along((point - game.sling()).normalize_or(Vec2::X) * rng.uniform(0.5, 1.0));
    let mut best = trace(straight);
    for flight in 0..FLIGHTS[0] + FLIGHTS[1] {
        let (near, scale) = if flight < FLIGHTS[0] { (straight, 30.0) } else { (best.1, 3.0) };
        let tried = trace(perturb(near, scale, rng));
        best = if tried.0 < best.0 { tried } else { best };
    }
    (best.1, best.2)
}
