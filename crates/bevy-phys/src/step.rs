//! Running a tick.

use bevy::ecs::system::{ReadOnlySystemParam, StaticSystemParam, SystemParamItem};
use bevy::prelude::*;
use phys::BodyId;

use crate::hooks::{CollisionHooks, EngineHooks};
use crate::interpolation::Move;
use crate::settings::PhysicsTime;
use crate::world::PhysicsWorld;

/// What one stage of a tick leaves for the next, and for interpolation. No later tick depends on it.
#[derive(Resource, Default)]
pub(crate) struct LastTick {
    /// It was not paused.
    pub has_stepped: bool,
    /// The bodies that the sync edited.
    pub touched: Vec<BodyId>,
    /// The bodies that the tick moved, except nested ones.
    pub moved: Vec<Move>,
    /// Their `Transform`s hold interpolated poses.
    pub is_interpolated: bool,
}

pub(crate) fn step<H: ReadOnlySystemParam + 'static>(
    hooks: StaticSystemParam<H>,
    time: Res<PhysicsTime>,
    mut physics: ResMut<PhysicsWorld>,
    mut last_tick: ResMut<LastTick>,
) where
    for<'w, 's> SystemParamItem<'w, 's, H>: CollisionHooks,
{
    last_tick.has_stepped = !time.paused;
    if last_tick.has_stepped {
        let PhysicsWorld { engine, links, .. } = &mut *physics;
        engine.step_with(&mut EngineHooks { hooks: &*hooks, links });
    }
}
