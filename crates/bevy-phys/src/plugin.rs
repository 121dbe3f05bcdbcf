//! Puts the systems in their schedules.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel};
use bevy::ecs::system::{ReadOnlySystemParam, ScheduleSystem, SystemParamItem};
use bevy::prelude::*;
use phys::WorldDef;

use crate::components::node::{LastSerial, mark_parent};
use crate::error::{Reports, send_errors};
use crate::events::send_events;
use crate::interpolation::{interpolate, restore_exact_poses};
use crate::prelude::*;
use crate::settings::{Clock, RolledBack};
use crate::step::{LastTick, step};
use crate::sync;
use crate::writeback::write_bodies;

/// The stages of a tick, in order. They are in `FixedPostUpdate`; or with rollback, in `GgrsSchedule`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// Brings spawns, edits and despawns to the engine, and moves characters.
    Sync,
    /// Runs the tick.
    Step,
    /// Writes `Transform`s and velocities, and then sends messages and triggers observers.
    Writeback,
    /// Once a frame, in `RunFixedMainLoop` after the fixed loop: writes interpolated `Transform`s.
    Interpolate,
}

/// Runs the simulation, one tick for each of Bevy's fixed time steps.
///
/// It sets `Time<Fixed>` to its own tick rate, 60 a second by default. If the app has set another rate by the time that
/// it starts, the plugin takes that.
#[derive(Clone, Debug)]
#[must_use]
pub struct PhysicsPlugin {
    def: WorldDef,
    schedule: Option<InternedScheduleLabel>,
    interpolates: bool,
    step: fn() -> ScheduleConfigs<ScheduleSystem>,
}

impl Default for PhysicsPlugin {
    fn default() -> Self {
        Self::new(WorldDef::default())
    }
}

impl PhysicsPlugin {
    /// With these settings. If any is bad, it sends a [`PhysicsError`] and uses the defaults.
    pub fn new(def: WorldDef) -> Self {
        Self { def, schedule: None, interpolates: true, step: || step::<()>.into_configs() }
    }

    /// How many world units make a metre. It scales gravity and the engine's tolerances. Every component stays in
    /// world units.
    pub fn with_pixels_per_metre(mut self, pixels: f32) -> Self {
        let gravity = self.def.get_gravity() * (pixels / self.def.get_units_per_metre());
        self.def = self.def.units_per_metre(pixels).gravity(gravity);
        self
    }

    /// Calls the [`CollisionHooks`] of the system parameter `H` during each tick.
    pub fn with_hooks<H: ReadOnlySystemParam + 'static>(self) -> Self
    where
        for<'w, 's> SystemParamItem<'w, 's, H>: CollisionHooks,
    {
        Self { step: || step::<H>.into_configs(), ..self }
    }

    /// Leaves every `Transform` at its pose after the last tick, as a server would.
    pub fn without_interpolation(self) -> Self {
        Self { interpolates: false, ..self }
    }

    /// Runs one tick each time that this schedule runs. It then neither uses `Time<Fixed>` nor interpolates.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: Some(schedule.intern()), interpolates: false, ..self }
    }

    /// The systems of a tick, each in its set.
    pub(crate) fn tick_systems(&self) -> ScheduleConfigs<ScheduleSystem> {
        (
            sync::sync.in_set(PhysicsSystems::Sync),
            (self.step)().in_set(PhysicsSystems::Step),
            (write_bodies, send_errors, send_events).chain().in_set(PhysicsSystems::Writeback),
        )
            .chain()
    }

    fn add_resources(&self, app: &mut App) {
        let mut reports = Reports::default();
        let physics = reports.check(None, "PhysicsPlugin", PhysicsWorld::new(self.def));
        let physics =
            physics.unwrap_or_else(|| PhysicsWorld::new(default()).expect("the defaults are in range"));
        let world = app.world_mut();
        world.get_resource_or_insert_with(|| Gravity(physics.def.get_gravity().to_bevy()));
        world.get_resource_or_insert_with(|| SubstepCount(physics.def.get_substeps()));
        app.insert_resource(physics).insert_resource(reports);
        app.init_resource::<PhysicsTime>().init_resource::<InsertionOrder>();
        app.init_resource::<Clock>().init_resource::<LastTick>().init_resource::<LastSerial>();
        app.add_message::<CollisionStart>().add_message::<CollisionEnd>().add_message::<Impact>();
        app.add_message::<JointBroken>().add_message::<PhysicsError>();
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        self.add_resources(app);
        sync::build(app);
        app.add_observer(mark_parent).add_systems(PreStartup, sync::watch_disabling);

        let is_local = || not(resource_exists::<RolledBack>);
        let schedule = self.schedule.unwrap_or(FixedPostUpdate.intern());
        app.add_systems(schedule, self.tick_systems().run_if(is_local()));
        if self.schedule.is_none() {
            app.add_systems(PreStartup, (agree_with_fixed_clock, adopt_tick_rate).chain().run_if(is_local()));
            app.add_systems(FixedFirst, (read_fixed_clock, restore_exact_poses).run_if(is_local()));
        }
        if self.interpolates {
            let systems = (read_fixed_clock.run_if(is_local()), interpolate)
                .chain()
                .in_set(PhysicsSystems::Interpolate);
            app.add_systems(RunFixedMainLoop, systems.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
        }
    }
}

fn agree_with_fixed_clock(
    mut fixed: ResMut<Time<Fixed>>,
    mut clock: ResMut<Clock>,
    physics: Res<PhysicsWorld>,
) {
    if fixed.timestep() == Time::<Fixed>::default().timestep() {
        fixed.set_timestep_hz(f64::from(physics.def.get_tick_rate()));
    }
    clock.rate = Some(1.0 / fixed.timestep().as_secs_f64());
}

fn read_fixed_clock(fixed: Res<Time<Fixed>>, mut clock: ResMut<Clock>) {
    *clock = Clock { rate: Some(1.0 / fixed.timestep().as_secs_f64()), fraction: fixed.overstep_fraction() };
}

/// Makes the engine again at the clock's rate, while it is still empty.
pub(crate) fn adopt_tick_rate(
    clock: Res<Clock>,
    mut physics: ResMut<PhysicsWorld>,
    mut reports: ResMut<Reports>,
) {
    let Some(rate) = clock.rate.map(|rate| rate.round() as u32) else { return };
    let is_empty = physics.engine.counters().bodies == 0 && physics.engine.regions().next().is_none();
    if is_empty
        && rate != physics.def.get_tick_rate()
        && let Some(fresh) =
            reports.check(None, "the tick rate", PhysicsWorld::new(physics.def.tick_rate(rate)))
    {
        *physics = fresh;
    }
}
