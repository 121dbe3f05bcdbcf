//! How a caller describes a new world.

use crate::error::Error;
use crate::limits;
use crate::math::Vec2;
use crate::tuning::Settings;

/// The settings of a [`World`](crate::World). The defaults are metres, y up, gravity 10, 60 ticks a second
/// and 4 substeps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct WorldDef {
    pub(super) settings: Settings,
    pub(super) max_lanes: u32,
}

impl Default for WorldDef {
    fn default() -> Self {
        let settings = Settings {
            gravity: Vec2::new(0.0, -10.0),
            units_per_metre: 1.0,
            tick_rate: 60,
            substeps: 4,
            time_scale: 1.0,
            sleep: true,
            sleep_metres_per_second: 0.05,
            impact_metres_per_second: 1.0,
            max_metres_per_second: 400.0,
            max_backlog: 15,
        };
        Self { settings, max_lanes: u32::MAX }
    }
}

impl WorldDef {
    /// The acceleration of gravity, in world units per second squared. It may point in any direction.
    pub fn gravity(mut self, gravity: Vec2) -> Self {
        self.settings.gravity = gravity;
        self
    }

    /// How many of your units, such as pixels, make a metre. It scales every tolerance and threshold of the
    /// engine, but not [`gravity`](Self::gravity).
    pub fn units_per_metre(mut self, units: f32) -> Self {
        self.settings.units_per_metre = units;
        self
    }

    /// Ticks a second, from 1 to 10,000.
    pub fn tick_rate(mut self, ticks_per_second: u32) -> Self {
        self.settings.tick_rate = ticks_per_second;
        self
    }

    /// Solver substeps in a tick, from 1 to 64. Twice as many make contacts four times as stiff.
    pub fn substeps(mut self, substeps: u32) -> Self {
        self.settings.substeps = substeps;
        self
    }

    /// Simulated seconds for each second given to [`advance`](crate::World::advance), from 0.01 to 4. See
    /// [`World::set_time_scale`](crate::World::set_time_scale).
    pub fn time_scale(mut self, scale: f32) -> Self {
        self.settings.time_scale = scale;
        self
    }

    /// Whether bodies at rest fall asleep. A sleeping body is not simulated until it is disturbed.
    pub fn sleep(mut self, sleep: bool) -> Self {
        self.settings.sleep = sleep;
        self
    }

    /// A body that stays below this speed for half a second may sleep. The default is 0.05 m/s.
    pub fn sleep_speed(mut self, metres_per_second: f32) -> Self {
        self.settings.sleep_metres_per_second = metres_per_second;
        self
    }

    /// Bodies that approach more slowly than this neither bounce nor report an impact. The default is 1 m/s.
    /// Keep it well above the speed that gravity adds in a tick.
    pub fn impact_speed(mut self, metres_per_second: f32) -> Self {
        self.settings.impact_metres_per_second = metres_per_second;
        self
    }

    /// The speed cap, for a body's centre and for its rim. The default is 400 m/s.
    pub fn max_speed(mut self, metres_per_second: f32) -> Self {
        self.settings.max_metres_per_second = metres_per_second;
        self
    }

    /// The most ticks that one [`advance`](crate::World::advance) runs. The default is 15.
    pub fn max_backlog(mut self, ticks: u32) -> Self {
        self.settings.max_backlog = ticks;
        self
    }

    /// The most SIMD lanes to use; 1 is plain scalar code. It changes speed, and never a result.
    pub fn max_lanes(self, max_lanes: u32) -> Self {
        Self { max_lanes, ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let settings = &self.settings;
        limits::point("gravity", settings.gravity)?;
        limits::within("units per metre", settings.units_per_metre, 1.0e-3, 1.0e4)?;
        limits::within("tick rate", settings.tick_rate as f32, 1.0, 1.0e4)?;
        limits::within("substeps", settings.substeps as f32, 1.0, 64.0)?;
        limits::within("time scale", settings.time_scale, 0.01, 4.0)?;
        limits::within("sleep speed", settings.sleep_metres_per_second, 0.0, 1.0e4)?;
        limits::within("impact speed", settings.impact_metres_per_second, 1.0e-3, 1.0e4)?;
        limits::within("max speed", settings.max_metres_per_second, 1.0e-3, 1.0e4)?;
        limits::within("max backlog", settings.max_backlog as f32, 1.0, 1.0e6)
    }
}
