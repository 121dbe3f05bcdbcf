//! Ways to choose a shot: along the arc to a target, at random, or near another shot.

use birds_rules::phys::Vec2;
use birds_rules::{BirdKind, Game, PieceKind, Shot};

use crate::dice::Dice;

/// A shaky hand's standard deviations: tenths of a degree, thousandths of full power, and ticks.
const SHAKE: [f32; 3] = [10.0, 15.0, 3.0];
/// The random player's range: tenths of a degree towards the pigs, share of full power, and tap tick.
const BLIND_ANGLE: [f32; 2] = [-100.0, 800.0];
const BLIND_POWER: [f32; 2] = [0.3, 1.0];
const BLIND_TAP: [f32; 2] = [10.0, 180.0];

/// `shot`, off by `scale` times what a shaky hand does.
pub(crate) fn shake(shot: Shot, scale: f32, dice: &mut Dice) -> Shot {
    let [angle, power, tap] = SHAKE.map(|deviation| dice.bell(scale * deviation).round() as i32);
    let angle = (shot.angle + angle + Shot::HALF_TURN).rem_euclid(2 * Shot::HALF_TURN) - Shot::HALF_TURN;
    let shaken = Shot::new(angle, shot.power.saturating_add_signed(power).clamp(1, Shot::FULL_POWER));
    shot.tap.map_or(shaken, |tick| shaken.tap_at(tick.saturating_add_signed(tap)))
}

/// A uniformly random shot to the side where a pig is.
pub(crate) fn blindly(game: &Game, dice: &mut Dice) -> Shot {
    let [angle, power, tap] =
        [BLIND_ANGLE, BLIND_POWER, BLIND_TAP].map(|[low, high]| dice.between(low, high));
    let is_behind = target(game, dice, PieceKind::is_pig).is_some_and(|(at, _)| at.x < game.sling().x);
    let angle = if is_behind { Shot::HALF_TURN - (angle as i32).abs() } else { angle as i32 };
    let shot = Shot::new(angle, (power * Shot::FULL_POWER as f32) as u32);
    if game.birds_left().first().is_some_and(|bird| bird.has_ability()) {
        shot.tap_at(tap as u32)
    } else {
        shot
    }
}

/// A shot at the middle of some pig.
pub(crate) fn at_pig(game: &Game, dice: &mut Dice) -> Shot {
    match target(game, dice, PieceKind::is_pig) {
        Some((at, _)) => towards(game, at, dice),
        None => blindly(game, dice),
    }
}

/// A shot at some part of a pig, a box of TNT or a block, and now and then at nothing.
pub(crate) fn at_anything(game: &Game, dice: &mut Dice) -> Shot {
    let wanted: fn(PieceKind) -> bool = match dice.below(10) {
        0 => return blindly(game, dice),
        1 => |kind| kind == PieceKind::Tnt,
        2..=5 => |kind| matches!(kind, PieceKind::Block(_)),
        _ => PieceKind::is_pig,
    };
    match target(game, dice, wanted).or_else(|| target(game, dice, PieceKind::is_pig)) {
        Some((at, reach)) => {
            towards(game, at + Vec2::new(dice.bell(0.5 * reach), dice.bell(0.5 * reach)), dice)
        }
        None => blindly(game, dice),
    }
}

/// The position and reach of a random piece.
fn target(game: &Game, dice: &mut Dice, wanted: fn(PieceKind) -> bool) -> Option<(Vec2, f32)> {
    let pieces = game.standing().filter(|(piece, ..)| wanted(piece.kind));
    let targets: Vec<(Vec2, f32)> = pieces.map(|(piece, body, _)| (body.position(), piece.reach)).collect();
    dice.pick(&targets).copied()
}

/// A shot that brings the waiting bird, or its ability, to bear on a point.
fn towards(game: &Game, target: Vec2, dice: &mut Dice) -> Shot {
    let bird = game.birds_left().first().copied().unwrap_or(BirdKind::Basic);
    let side = if target.x < game.sling().x { -1.0 } else { 1.0 };
    // Where to fly, from the target, and when to tap, as a share of the flight.
    let (offset, tap) = match bird {
        BirdKind::Split => (Vec2::ZERO, Some(dice.between(0.5, 0.95))),
        BirdKind::Dash => {
            // The dash flattens what is left of the arc, so aim lower for an earlier tap.
            let tap = dice.between(0.55, 0.98);
            (Vec2::new(0.0, -12.0 * (1.0 - tap) * (1.0 - tap)), Some(tap))
        }
        BirdKind::Egg => (Vec2::new(0.0, dice.between(2.0, 10.0)), Some(1.0)),
        BirdKind::Boomerang if dice.chance(0.7) => {
            (Vec2::new(side * dice.between(0.0, 6.0), dice.between(4.0, 14.0)), Some(dice.between(0.9, 1.1)))
        }
        BirdKind::Bomb | BirdKind::Balloon if dice.chance(0.6) => (Vec2::ZERO, Some(dice.between(0.95, 1.2))),
        _ => (Vec2::ZERO, None),
    };
    let (velocity, seconds) = arc(game, target + offset - game.sling(), dice);
    let shot = Shot::along(velocity / game.launch_speed());
    tap.map_or(shot, |share| shot.tap_at((share * seconds * Game::TICK_RATE as f32).round() as u32))
}

/// A launch velocity that passes through `to`, and the time of flight. With speed v and gravity g, the time t
/// solves g²t⁴/4 - (v² - gy)t² + |to|² = 0, whose two roots are the flat arc and the lob.
fn arc(game: &Game, to: Vec2, dice: &mut Dice) -> (Vec2, f32) {
    let (gravity, full) = (game.world().gravity().length(), game.launch_speed());
    let least = (gravity * (to.y + to.length())).sqrt();
    let speed = if least > full || dice.chance(0.5) { full } else { dice.between(least, full) };
    let (middle, floor) = (speed * speed - gravity * to.y, gravity * to.length());
    let square = if middle > floor {
        let spread = (middle * middle - floor * floor).sqrt();
        if dice.chance(0.6) { middle - spread } else { middle + spread }
    } else {
        // Out of range: take the arc that gets nearest.
        floor
    };
    let seconds = (2.0 * square).sqrt() / gravity + f32::EPSILON;
    (to / seconds + Vec2::new(0.0, 0.5 * gravity * seconds), seconds)
}
