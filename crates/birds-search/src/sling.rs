//! Finds what is in the way of a bird that leaves the sling.

use std::collections::BTreeSet;

use birds_rules::phys::{QueryFilter, Shape, Vec2};
use birds_rules::{Game, Shot};

use crate::problem::list;
use crate::{Code, Problem, Severity};

/// Metres that a bird must be able to fly. Anything farther off is an obstacle, which a level may well have.
const CLEARANCE: f32 = 1.5;
/// Tenths of a degree between the directions that are tried.
const ANGLE_STEP: usize = 50;
/// The share of a bird's radius that is tested, so that it may graze what the sling stands on.
const CORE: f32 = 0.9;

/// Tests the level's largest bird in the sling, and on its way out to each side that has a pig, from level to
/// straight up.
pub(crate) fn check(game: &Game) -> Option<Problem> {
    let radius = game.queue().iter().map(|bird| bird.radius).max_by(f32::total_cmp)?;
    let (bird, sling, world) = (Shape::circle(CORE * radius).ok()?, game.sling(), game.world());
    let touched = world.overlap_shape(&bird, sling, QueryFilter::default()).ok()?;
    let mut blockers: BTreeSet<u64> = touched.iter().map(|party| party.user_data).collect();
    let what = if blockers.is_empty() {
        "a bird that leaves the sling runs into"
    } else {
        "a bird in the sling is inside"
    };
    if blockers.is_empty() {
        let pigs = || game.standing().filter(|(piece, ..)| piece.is_target());
        let has_pig = |side: &f32| pigs().any(|(_, body, _)| side * (body.position().x - sling.x) >= 0.0);
        for side in [1.0, -1.0].into_iter().filter(has_pig) {
            for angle in (0..=Shot::HALF_TURN / 2).step_by(ANGLE_STEP) {
                let travel = CLEARANCE * Vec2::new(side, 1.0) * Shot::new(angle, Shot::FULL_POWER).velocity();
                let hit = world.cast_shape(&bird, sling, travel, QueryFilter::default()).ok()?;
                blockers.extend(hit.map(|hit| hit.user_data));
            }
        }
    }

    // A piece's user data is its index.
    let index =
        |&user_data: &u64| usize::try_from(user_data).ok().filter(|&index| index < game.pieces().len());
    let name =
        |user_data| index(user_data).map_or("the ground".into(), |index| game.pieces()[index].to_string());
    let message = format!("{what} {}. Move the sling, or clear its way", list(blockers.iter().map(name)));
    let problem = Problem::new(Severity::Warning, Code::BlockedSling, message);
    (!blockers.is_empty()).then(|| problem.about(blockers.iter().filter_map(index).collect()))
}
