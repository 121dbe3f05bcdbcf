//! Resources that set up the whole simulation.

use bevy::prelude::*;

/// The acceleration of free fall, in world units per second squared. The default is 10 m/s² down.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Resource)]
pub struct Gravity(pub Vec2);

impl Gravity {
    /// No gravity, as in a game seen from above.
    pub const ZERO: Self = Self(Vec2::ZERO);
}

/// Solver substeps in a tick, from 1 to 64. The default is 4.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Resource)]
pub struct SubstepCount(pub u32);

/// Pauses or slows the simulation, and leaves the rest of the game running.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct PhysicsTime {
    /// No ticks run. Spawns and edits are still followed, so queries see them.
    pub paused: bool,
    /// From 0.01 to 4. Ticks come as often as before, and each simulates this share of the usual time.
    pub speed: f32,
}

impl Default for PhysicsTime {
    fn default() -> Self {
        Self { paused: false, speed: 1.0 }
    }
}

/// The order in which entities that are new in the same tick are added to the engine. Results depend on it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InsertionOrder {
    /// By position, from the lowest y and then the lowest x; then by angle and velocity. The order of spawning only
    /// breaks ties, so it is safe to spawn from a loop over a query.
    #[default]
    ByPosition,
    /// As they were spawned. Use it to match a program that calls `phys` itself.
    AsSpawned,
}

impl InsertionOrder {
    /// `place` if it counts, or else the same key for all.
    pub(crate) fn key<K>(self, place: K) -> Option<K> {
        (self == Self::ByPosition).then_some(place)
    }
}

/// Marks an app whose ticks are run by `bevy_ggrs`, and not by Bevy's fixed clock.
#[derive(Resource, Default)]
pub(crate) struct RolledBack;

/// What is known of the clock that runs the ticks.
#[derive(Resource, Default)]
pub(crate) struct Clock {
    /// Ticks a second, unless the plugin is in a schedule that has no clock.
    pub rate: Option<f64>,
    /// How far the frame is from the last tick to the next, from 0 to 1.
    pub fraction: f32,
}
