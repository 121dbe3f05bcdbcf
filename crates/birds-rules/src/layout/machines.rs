//! What drives a level by itself: terrain on a path, and motors that turn back at their limits. They keep no state
//! outside the world.

use phys::{BodyId, JointId, JointKind, Vec2, World};

use super::joint::JointInstance;
use super::piece::Piece;
use crate::level::{Level, TerrainPath};

/// Metres or radians. A motor turns back this near to a limit.
const NEAR_LIMIT: f32 = 0.01;

#[derive(Clone, Debug)]
struct Platform {
    body: BodyId,
    start: Vec2,
    angle: f32,
    path: Option<TerrainPath>,
    /// Radians a second.
    spin: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Machines {
    platforms: Vec<Platform>,
    /// The joints with a motor and limits.
    shuttles: Vec<JointId>,
}

impl Machines {
    pub(super) fn new(level: &Level, pieces: &[Piece], joints: &[JointInstance], world: &World) -> Self {
        let platforms =
            level.terrain.iter().zip(pieces).filter(|(_, piece)| piece.moves).map(|(terrain, piece)| {
                Platform {
                    body: piece.body,
                    start: piece.at,
                    angle: piece.angle,
                    path: terrain.path.clone(),
                    spin: terrain.spin.to_radians(),
                }
            });
        let is_shuttle = |id: &JointId| {
            world.joint(*id).is_ok_and(|joint| joint.motor().is_some() && joint.limits().is_some())
        };
        Self {
            platforms: platforms.collect(),
            shuttles: joints.iter().map(|joint| joint.id).filter(is_shuttle).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.platforms.is_empty() && self.shuttles.is_empty()
    }

    /// Before each tick. The level's limits keep every value within the engine's, and a joint that broke needs no driving.
    #[inline]
    pub fn drive(&self, world: &mut World) {
        for platform in &self.platforms {
            let seconds = (world.tick() + 1) as f64 * f64::from(world.tick_seconds());
            let position =
                platform.path.as_ref().map_or(platform.start, |path| path.position(platform.start, seconds));
            let turn = (f64::from(platform.spin) * seconds % std::f64::consts::TAU) as f32;
            world.set_target_pose(platform.body, position, platform.angle + turn).ok();
        }
        for &id in &self.shuttles {
            let Ok(joint) = world.joint(id) else { continue };
            let Some((motor, limits)) = joint.motor().zip(joint.limits()) else { continue };
            let position =
                if joint.kind() == JointKind::Revolute { joint.angle() } else { joint.translation() };
            let room = if motor.speed > 0.0 { limits.upper - position } else { position - limits.lower };
            if room < NEAR_LIMIT && motor.speed != 0.0 {
                world.edit_joint(id, |def| def.motor(-motor.speed, motor.max_effort)).ok();
            }
        }
    }
}
