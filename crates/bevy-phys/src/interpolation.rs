//! Between ticks, a `Transform` holds a pose part of the way through the last tick. Before the next, it gets the exact
//! one back, so neither the simulation nor the game's fixed systems see the frame rate.

use std::mem::take;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use phys::{BodyId, BodyKind, BodyRef};

use crate::components::body::NoInterpolation;
use crate::components::synced::{LocalPose, Synced};
use crate::settings::Clock;
use crate::step::LastTick;
use crate::sync::Hierarchy;
use crate::world::PhysicsWorld;

/// The cosine of half of 0.05 rad. In a smaller turn, a point a metre from the centre of mass strays from its chord by
/// under a third of a millimetre.
const SMALL_TURN: f32 = 0.9997;

/// A body that the last tick moved.
pub(crate) struct Move {
    entity: Entity,
    id: BodyId,
    /// Where it began, if a straight blend from there will do. That is much cheaper than the engine's arc.
    start: Option<LocalPose>,
}

impl Move {
    #[inline]
    pub fn new(entity: Entity, body: BodyRef<'_>, start: LocalPose, end: &LocalPose) -> Self {
        // What a kinematic body's `Transform` held before the tick may be its target.
        let is_straight = body.kind() == BodyKind::Dynamic && start.rotation.dot(end.rotation) > SMALL_TURN;
        Self { entity, id: body.id(), start: is_straight.then_some(start) }
    }
}

/// A part that has not changed keeps its bits.
#[inline]
fn blend(start: &LocalPose, end: &LocalPose, fraction: f32) -> LocalPose {
    let has_turned = start.rotation != end.rotation;
    LocalPose {
        position: start.position + (end.position - start.position) * fraction,
        rotation: if has_turned { start.rotation.lerp(end.rotation, fraction) } else { end.rotation },
    }
}

pub(crate) fn interpolate(
    mut queries: ParamSet<(Query<(&mut Transform, &mut Synced, Has<NoInterpolation>)>, Hierarchy)>,
    physics: Res<PhysicsWorld>,
    mut last_tick: ResMut<LastTick>,
    clock: Res<Clock>,
) {
    if !last_tick.has_stepped {
        return;
    }
    last_tick.is_interpolated = true;
    let mut bodies = queries.p0();
    for Move { entity, id, start } in &last_tick.moved {
        let Ok((mut transform, mut synced, false)) = bodies.get_mut(*entity) else { continue };
        if synced.is_animated {
            continue;
        }
        let pose = match start {
            Some(start) => blend(start, &synced.exact, clock.fraction),
            None => {
                let Ok(body) = physics.engine.body(*id) else { continue };
                synced.localize(body.interpolated(clock.fraction), synced.parent.as_ref())
            }
        };
        synced.show(pose, &mut transform);
    }
    for (entity, id) in physics.links.nested_from_the_top() {
        let (Some(ancestry), Ok(body)) = (queries.p1().ancestry(entity), physics.engine.body(id)) else {
            continue;
        };
        if let Ok((mut transform, mut synced, is_exact)) = queries.p0().get_mut(entity) {
            let pose =
                if is_exact || synced.is_animated { synced.pose } else { body.interpolated(clock.fraction) };
            let pose = synced.localize(pose, ancestry.parent.as_ref());
            synced.show(pose, &mut transform);
        }
    }
}

pub(crate) fn restore_exact_poses(
    mut bodies: Query<(&mut Transform, &mut Synced), Allow<Disabled>>,
    physics: Res<PhysicsWorld>,
    mut last_tick: ResMut<LastTick>,
) {
    if !take(&mut last_tick.is_interpolated) {
        return;
    }
    let nested = physics.links.nested_from_the_top().into_iter().map(|(entity, _)| entity);
    for entity in last_tick.moved.iter().map(|moved| moved.entity).chain(nested) {
        if let Ok((mut transform, mut synced)) = bodies.get_mut(entity) {
            synced.is_animated = LocalPose::of(&transform).matches(&synced.shown) != [true; 3];
            let exact = synced.exact;
            synced.show(exact, &mut transform);
        }
    }
}
