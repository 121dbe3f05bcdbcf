//! The resources that set up the whole simulation.

use bevy::prelude::*;

use crate::error::Reports;
use crate::prelude::*;
use crate::settings::Clock;

/// A clock within this share of the tick rate is taken to match it. A `Duration` rounds 1/60 s.
const RATE_TOLERANCE: f64 = 1.0e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AppliedSettings {
    gravity: Vec2,
    substeps: u32,
    time_scale: f32,
}

pub(super) fn sync_settings(
    (gravity, substeps, time): (Res<Gravity>, Res<SubstepCount>, Res<PhysicsTime>),
    clock: Res<Clock>,
    mut physics: ResMut<PhysicsWorld>,
    mut reports: ResMut<Reports>,
) {
    let PhysicsWorld { engine, links, def } = &mut *physics;
    let applied = links.settings.get_or_insert(AppliedSettings {
        gravity: def.get_gravity().to_bevy(),
        substeps: def.get_substeps(),
        time_scale: engine.time_scale(),
    });
    // The engine's tick rate is fixed, so if the clock's changes, each tick covers more or less time.
    let stretch = clock.rate.map_or(1.0, |rate| f64::from(def.get_tick_rate()) / rate);
    let time_scale =
        if (stretch - 1.0).abs() < RATE_TOLERANCE { time.speed } else { time.speed * stretch as f32 };

    if applied.gravity != gravity.0
        && reports.check(None, "Gravity", engine.set_gravity(gravity.to_phys())).is_some()
    {
        applied.gravity = gravity.0;
    }
    if applied.substeps != substeps.0
        && reports.check(None, "SubstepCount", engine.set_substeps(substeps.0)).is_some()
    {
        applied.substeps = substeps.0;
    }
    if applied.time_scale != time_scale
        && reports.check(None, "PhysicsTime", engine.set_time_scale(time_scale)).is_some()
    {
        applied.time_scale = time_scale;
    }
}
