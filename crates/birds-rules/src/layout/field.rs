//! How far a level reaches, and its ground.

use phys::{BodyDef, BodyId, ColliderDef, Shape, Vec2, World};

use super::piece::{GROUND, Piece};
use crate::level::Level;

/// Metres between the outermost piece and the level's default end.
const MARGIN: f32 = 15.0;
/// Metres above the highest piece at which the level ends, if things can fly off that way.
const HEADROOM: f32 = 30.0;
/// Metres. The ground is this thick, and runs this far past the level's ends.
const GROUND_DEPTH: f32 = 20.0;
/// Metres. Only something that has fallen into a pit or been forced through the ground gets this low.
const KILL_PLANE_Y: f32 = -10.0;

/// Whatever leaves it is destroyed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    /// Left and right.
    pub bounds: [f32; 2],
    /// Bottom and top.
    heights: [f32; 2],
}

fn span(start: f32, values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([start; 2], |[low, high], x| [if x < low { x } else { low }, if x > high { x } else { high }])
}

impl Field {
    pub(super) fn new(level: &Level, pieces: &[Piece], gravity: Vec2) -> Self {
        let paths = level.terrain.iter().zip(pieces).flat_map(|(terrain, piece)| {
            terrain.path.iter().flat_map(|path| &path.through).map(|&point| (Vec2::from(point), piece.reach))
        });
        let circles: Vec<(Vec2, f32)> =
            pieces.iter().map(|piece| (piece.at, piece.reach)).chain(paths).collect();
        let along = |axis: usize| {
            span(
                level.sling[axis],
                circles.iter().flat_map(|&(at, reach)| [at[axis] - reach, at[axis] + reach]),
            )
        };
        let ([left, right], [bottom, top]) = (along(0), along(1));
        let is_lower = level.ground.is_some() && bottom - MARGIN < KILL_PLANE_Y;
        let all_falls = gravity.y < 0.0 && level.balloons.is_empty() && level.regions.is_empty();
        Self {
            bounds: level.bounds.unwrap_or([left - MARGIN, right + MARGIN]),
            heights: [
                if is_lower { bottom - MARGIN } else { KILL_PLANE_Y },
                if all_falls { f32::INFINITY } else { top + HEADROOM },
            ],
        }
    }

    #[inline]
    pub fn is_outside(&self, position: Vec2) -> bool {
        let Self { bounds: [left, right], heights: [bottom, top] } = *self;
        position.x < left || position.x > right || position.y < bottom || position.y > top
    }

    pub fn is_above(&self, position: Vec2) -> bool {
        position.y > self.heights[1]
    }

    pub(super) fn add_ground(
        &self,
        world: &mut World,
        level: &Level,
        friction: f32,
    ) -> Result<BodyId, phys::Error> {
        let [left, right] = self.bounds;
        let middle = 0.5 * (left + right);
        let ground = world
            .add_body(BodyDef::fixed().position(Vec2::new(middle, -0.5 * GROUND_DEPTH)).user_data(GROUND))?;
        let stretch = |&[from, to]: &[f32; 2]| {
            Shape::rect(to - from, GROUND_DEPTH)?.placed(Vec2::X * (0.5 * (from + to) - middle), 0.0)
        };
        let slabs = match &level.ground {
            None => vec![Shape::rect(right - left + 2.0 * GROUND_DEPTH, GROUND_DEPTH)?],
            Some(stretches) => stretches.iter().map(stretch).collect::<Result<_, _>>()?,
        };
        for slab in slabs {
            world.add_collider(ground, ColliderDef::new(slab).friction(friction))?;
        }
        Ok(ground)
    }
}
