//! The numbers that shape a world's simulation.
//! Constants are in metres and seconds; `Tuning` holds them in the world's own units.

use crate::math::{Vec2, max};
use crate::store::digest_fields;

/// Metres. The speculative distance: shapes closer than this get contact points before they touch.
const MARGIN: f32 = 0.02;
/// Metres. The linear slop: a separation this small counts as touching.
const SLOP: f32 = 0.001;
/// Metres. A contact that carries load counts as closed until it opens this far, so that it does not
/// chatter.
const LOADED_SEPARATION: f32 = 0.003;
/// Metres. The most that a pair may drift before its manifold is rebuilt.
const MAX_DRIFT: f32 = 0.05;
/// Metres. Room around a moving collider's box, so that small moves leave the broadphase alone.
const FAT_MARGIN: f32 = 0.08;
/// Metres a second. The fastest that overlap is pushed out.
const MAX_PUSH_SPEED: f32 = 3.0;
/// How long a body must be slow before it may sleep.
const SECONDS_TO_SLEEP: f32 = 0.5;

/// The settings of a `WorldDef`. Lengths are in the world's units, unless a name says metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    pub gravity: Vec2,
    pub units_per_metre: f32,
    pub tick_rate: u32,
    pub substeps: u32,
    pub time_scale: f32,
    pub sleep: bool,
    pub sleep_metres_per_second: f32,
    pub impact_metres_per_second: f32,
    pub max_metres_per_second: f32,
    pub max_backlog: u32,
}

digest_fields!(Settings {
    gravity,
    units_per_metre,
    tick_rate,
    substeps,
    time_scale,
    sleep,
    sleep_metres_per_second,
    impact_metres_per_second,
    max_metres_per_second,
    max_backlog
});

/// The settings, and everything that follows from them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub settings: Settings,
    /// Seconds.
    pub tick: f32,
    /// Seconds.
    pub substep: f32,
    /// Of simulated time.
    pub ticks_per_second: f32,
    /// Seconds: the substep that sets how stiff contacts are. Slow motion leaves it alone, so that stacks do not rise.
    pub spring_substep: f32,
    pub ticks_to_sleep: f32,
    pub margin: f32,
    pub slop: f32,
    pub loaded_separation: f32,
    pub max_drift: f32,
    pub fat_margin: f32,
    pub max_push_speed: f32,
    pub sleep_speed: f32,
    pub impact_speed: f32,
    pub max_speed: f32,
}

impl Tuning {
    pub fn new(settings: Settings) -> Self {
        let (unit, scale) = (settings.units_per_metre, settings.time_scale);
        let substeps_per_second = (settings.tick_rate * settings.substeps) as f32;
        Self {
            settings,
            tick: scale / settings.tick_rate as f32,
            substep: scale / substeps_per_second,
            ticks_per_second: settings.tick_rate as f32 / scale,
            spring_substep: max(scale, 1.0) / substeps_per_second,
            ticks_to_sleep: (SECONDS_TO_SLEEP * settings.tick_rate as f32 / scale).ceil(),
            margin: MARGIN * unit,
            slop: SLOP * unit,
            loaded_separation: LOADED_SEPARATION * unit,
            max_drift: MAX_DRIFT * unit,
            fat_margin: FAT_MARGIN * unit,
            max_push_speed: MAX_PUSH_SPEED * unit,
            sleep_speed: settings.sleep_metres_per_second * unit,
            impact_speed: settings.impact_metres_per_second * unit,
            max_speed: settings.max_metres_per_second * unit,
        }
    }
}
