//! From components to the engine.
//!
//! Two rules keep Bevy's storage order, entity ids and change ticks out of every result:
//!
//! - Change detection only says where to look. What is done comes from comparing components with what the engine was
//!   last given, so looking at an entity that has not changed does nothing.
//! - Calls are sorted: edits and removals by the engine's ids, and additions by [`InsertionOrder`](crate::InsertionOrder).

mod bodies;
mod body_settings;
mod characters;
mod collider_spec;
mod colliders;
mod dirty;
mod hierarchy;
mod joint_def;
mod joints;
mod plan;
mod pushes;
mod regions;
mod settings;

use bevy::ecs::component::Mutable;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

pub(crate) use body_settings::{BodySettings, Role};
pub(crate) use collider_spec::ColliderSpec;
pub(crate) use dirty::{Dirty, watch_disabling};
pub(crate) use hierarchy::Hierarchy;
pub(crate) use settings::AppliedSettings;

use crate::components::node::PhysicsNode;
use crate::components::synced::Synced;
use crate::components::{ComponentVisitor, visit_definitions};
use crate::error::Reports;
use crate::interpolation::restore_exact_poses;
use crate::links::Links;
use crate::settings::InsertionOrder;
use crate::step::LastTick;
use crate::world::PhysicsWorld;

/// Many small systems that must run in turn, so they have a single-threaded schedule of their own.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct SyncSchedule;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Watch;

pub(crate) fn build(app: &mut App) {
    let mut schedule = Schedule::new(SyncSchedule);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems((
        restore_exact_poses.before(Watch),
        dirty::watch_transforms.in_set(Watch),
        (
            dirty::gather,
            settings::sync_settings,
            sync_bodies_and_colliders,
            joints::sync_joints,
            joints::pin_anchors,
            regions::sync_regions,
            pushes::sync_pushes,
            characters::move_characters,
        )
            .chain()
            .after(Watch),
    ));
    app.init_resource::<Dirty>().add_schedule(schedule);
    let mut watcher = Watcher(app);
    visit_definitions(&mut watcher);
    watcher.watch::<ChildOf>();
    app.add_observer(dirty::note_removal::<Transform>).add_observer(dirty::note_removal::<PhysicsNode>);
}

struct Watcher<'a>(&'a mut App);

impl Watcher<'_> {
    fn watch<C: Component>(&mut self) {
        self.0
            .add_systems(SyncSchedule, dirty::watch::<C>.in_set(Watch))
            .add_observer(dirty::note_removal::<C>);
    }
}

impl ComponentVisitor for Watcher<'_> {
    fn visit<C: Component<Mutability = Mutable> + Clone>(&mut self) {
        self.watch::<C>();
    }
}

pub(crate) fn sync(world: &mut World) {
    world.run_schedule(SyncSchedule);
}

/// What an edit of the engine changes.
struct Editor<'a> {
    engine: &'a mut phys::World,
    links: &'a mut Links,
    reports: &'a mut Reports,
    /// Bodies whose components must be written even if the tick does not move them.
    touched: &'a mut Vec<phys::BodyId>,
    order: InsertionOrder,
}

fn sync_bodies_and_colliders(
    dirty: Res<Dirty>,
    sources: plan::Sources,
    mut synced: Query<&mut Synced>,
    mut physics: ResMut<PhysicsWorld>,
    mut reports: ResMut<Reports>,
    mut last_tick: ResMut<LastTick>,
    order: Res<InsertionOrder>,
) {
    if dirty.entities.is_empty() {
        return;
    }
    let plan = sources.plan(&dirty.entities, &mut reports);
    let PhysicsWorld { engine, links, .. } = &mut *physics;
    let mut editor =
        Editor { engine, links, reports: &mut reports, touched: &mut last_tick.touched, order: *order };

    editor.remove_bodies(&dirty.entities, &plan);
    editor.remove_colliders(&dirty.entities, &plan);
    editor.edit_bodies(&plan, &mut synced);
    editor.add_bodies(&plan, &mut synced, false);
    editor.edit_colliders(&plan);
    editor.add_colliders(&plan);
    // Characters come after the terrain that they are lifted out of, and before their own children's colliders.
    if editor.add_bodies(&plan, &mut synced, true) {
        editor.add_colliders(&plan);
    }

    for &entity in dirty.entities.iter().filter(|entity| !editor.links.bodies.contains_key(*entity)) {
        if let Ok(mut synced) = synced.get_mut(entity) {
            synced.is_body = false;
        }
    }
}
