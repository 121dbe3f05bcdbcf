//! A shot. Its values are integers, so it is identical on every machine.

use std::fmt;

use phys::Vec2;
use serde::{Deserialize, Serialize};

/// The player's input for one bird.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Shot {
    /// Tenths of a degree above the x axis, from -1800 to 1800.
    pub angle: i32,
    /// Thousandths of full speed, from 1 to 1000.
    pub power: u32,
    /// How many ticks after the launch the bird is tapped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tap: Option<u32>,
    /// How many ticks pass before the launch, up to 3,600. It matters in a level that moves by itself.
    #[serde(default, skip_serializing_if = "crate::level::is_default")]
    pub wait: u32,
}

impl Shot {
    /// The maximum `power`.
    pub const FULL_POWER: u32 = 1000;
    /// The maximum magnitude of `angle`.
    pub const HALF_TURN: i32 = 1800;
    /// The maximum `wait`: a minute.
    pub const MAX_WAIT: u32 = 3600;

    /// A shot with no tap.
    pub fn new(angle: i32, power: u32) -> Self {
        Self { angle, power, tap: None, wait: 0 }
    }

    /// The same shot with a tap.
    #[must_use]
    pub fn tap_at(self, tick: u32) -> Self {
        Self { tap: Some(tick), ..self }
    }

    /// The same shot, fired after a wait.
    #[must_use]
    pub fn after(self, ticks: u32) -> Self {
        Self { wait: ticks, ..self }
    }

    /// The shot closest to a launch velocity, which is given as a fraction of full speed.
    pub fn along(velocity: Vec2) -> Self {
        let angle = (10.0 * libm::atan2f(velocity.y, velocity.x).to_degrees()).round() as i32;
        let power = (velocity.length() * Self::FULL_POWER as f32).round() as u32;
        Self::new(angle, power.clamp(1, Self::FULL_POWER))
    }

    /// The launch velocity, as a fraction of full speed.
    pub fn velocity(self) -> Vec2 {
        heading(0.1 * self.angle as f32) * (self.power as f32 / Self::FULL_POWER as f32)
    }

    pub(crate) fn is_valid(self) -> bool {
        (-Self::HALF_TURN..=Self::HALF_TURN).contains(&self.angle)
            && (1..=Self::FULL_POWER).contains(&self.power)
            && self.wait <= Self::MAX_WAIT
    }
}

/// The unit vector at an angle.
pub(crate) fn heading(degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Vec2::new(cos, sin)
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}° at {:.1}%", f64::from(self.angle) / 10.0, f64::from(self.power) / 10.0)?;
        if self.wait > 0 {
            write!(f, " after {} ticks", self.wait)?;
        }
        self.tap.map_or(Ok(()), |tick| write!(f, ", tap at tick {tick}"))
    }
}
