//! Rollback with `bevy_ggrs`.

mod column;
mod snapshot;

use bevy::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, GgrsSchedule, LoadWorld, LoadWorldSystems, RollbackApp,
    RollbackFrameCount, RollbackFrameRate, SaveWorld, SaveWorldSystems,
};

use crate::components::node::PhysicsNode;
use crate::interpolation::restore_exact_poses;
use crate::plugin::adopt_tick_rate;
use crate::prelude::*;
use crate::settings::{Clock, RolledBack};
use snapshot::Snapshots;

/// Runs the simulation in `GgrsSchedule`, one tick for each frame, and rolls all of it back. Add it after `GgrsPlugin`,
/// and after [`PhysicsPlugin`] if you give that any settings.
///
/// It gives `Rollback` to each physics entity and its ancestors. It saves the engine, the plugin's components and
/// resources, and the `Transform` of every entity with `Rollback`, and adds the engine's hash to the checksum.
///
/// Order your systems before [`PhysicsSystems::Sync`] or after [`PhysicsSystems::Writeback`]. The plugin's messages last
/// only until the next frame begins, so read them after.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsRollbackPlugin;

impl Plugin for PhysicsRollbackPlugin {
    fn build(&self, app: &mut App) {
        let physics = app.get_added_plugins::<PhysicsPlugin>().first().copied().cloned();
        let physics = physics.unwrap_or_else(|| {
            app.add_plugins(PhysicsPlugin::default());
            PhysicsPlugin::default()
        });
        app.init_resource::<RolledBack>().init_resource::<Snapshots>().require_rollback::<PhysicsNode>();
        let saves = column::saves(app.world_mut());
        app.insert_resource(saves).checksum_resource(PhysicsWorld::state_hash);

        app.add_systems(PreStartup, (agree_with_frame_rate, read_frame_rate, adopt_tick_rate).chain());
        app.add_systems(GgrsSchedule, physics.tick_systems());
        app.add_systems(
            AdvanceWorld,
            (restore_exact_poses, start_afresh::<1>, read_frame_rate, clear_messages)
                .chain()
                .in_set(AdvanceWorldSystems::First),
        );
        app.add_systems(
            SaveWorld,
            (
                (restore_exact_poses, start_afresh::<0>).chain().before(SaveWorldSystems::Checksum),
                (Snapshots::sync_depth, Snapshots::discard_old_snapshots, snapshot::save)
                    .chain()
                    .in_set(SaveWorldSystems::Snapshot),
            ),
        );
        app.add_systems(
            LoadWorld,
            (
                (snapshot::spare_older_entities, snapshot::spare_children)
                    .chain()
                    .after(LoadWorldSystems::EntityResurrect)
                    .before(LoadWorldSystems::Entity),
                snapshot::load.after(LoadWorldSystems::DataFlush).before(LoadWorldSystems::Mapping),
            ),
        );
        app.add_systems(RunFixedMainLoop, follow_frames.before(PhysicsSystems::Interpolate));
    }
}

fn agree_with_frame_rate(world: &mut World) {
    let rate = world.resource::<PhysicsWorld>().def.get_tick_rate();
    world.get_resource_or_insert_with(|| RollbackFrameRate(rate as usize));
}

fn read_frame_rate(rate: Res<RollbackFrameRate>, mut clock: ResMut<Clock>) {
    clock.rate = Some(rate.0 as f64);
}

/// A peer that has played before must begin a session as one that has not. A player's first act is to save frame 0, and
/// a spectator's is to run frame 1.
fn start_afresh<const FRAME: i32>(
    frame: Res<RollbackFrameCount>,
    mut physics: ResMut<PhysicsWorld>,
    mut nodes: Query<&mut PhysicsNode>,
) {
    if frame.0 == FRAME && physics.links.settings.is_some() {
        physics.reset();
        nodes.iter_mut().for_each(|mut node| node.pinned_anchors = None);
    }
}

/// Message queues are not rolled back, so none may carry anything into the next frame.
fn clear_messages(
    mut starts: ResMut<Messages<CollisionStart>>,
    mut ends: ResMut<Messages<CollisionEnd>>,
    mut impacts: ResMut<Messages<Impact>>,
    mut breaks: ResMut<Messages<JointBroken>>,
) {
    starts.clear();
    ends.clear();
    impacts.clear();
    breaks.clear();
}

/// `bevy_ggrs` keeps its left-over time to itself, so this counts the time that passes less the frames that have run.
fn follow_frames(
    time: Res<Time<Virtual>>,
    frame: Res<RollbackFrameCount>,
    mut last_frame: Local<i32>,
    mut clock: ResMut<Clock>,
) {
    let frames = frame.0.wrapping_sub(std::mem::replace(&mut last_frame, frame.0));
    let passed = time.delta_secs_f64() * clock.rate.unwrap_or(0.0);
    clock.fraction = (f64::from(clock.fraction) + passed - f64::from(frames)).clamp(0.0, 1.0) as f32;
}
