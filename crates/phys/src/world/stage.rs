//! The stages of a tick, and the time that each takes. The world itself reads no clock.

use std::time::{Duration, Instant};

use super::hooks::Hooks;

/// A part of a tick, as told to [`Hooks::begin_stage`]. One may begin several times in a tick, or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Regions, and other forces that are found in each substep.
    Forces,
    /// Finding the pairs of colliders that are near each other.
    Broadphase,
    /// Building their contacts.
    NarrowPhase,
    /// Solving contacts and joints.
    Solver,
    /// Resolving fast hits in order of time.
    Impacts,
    /// Keeping fast bodies from passing through things.
    Continuous,
    /// Contact and sensor events.
    Events,
    /// Moving bodies and their boxes, sleep, and carrying characters.
    Finalize,
    /// The tick is over.
    End,
}

impl Stage {
    /// The stages that take time.
    pub const ALL: &[Self] = &[
        Self::Forces,
        Self::Broadphase,
        Self::NarrowPhase,
        Self::Solver,
        Self::Impacts,
        Self::Continuous,
        Self::Events,
        Self::Finalize,
    ];
}

/// Hooks that add up the wall time of each stage, over all the ticks that they are passed to. If you have hooks of your
/// own, pass their [`begin_stage`](Hooks::begin_stage) on to one of these.
///
/// It reads [`Instant`], which a browser lacks. There, read the page's clock in `begin_stage` instead.
///
/// ```
/// # let mut world = phys::World::new(Default::default()).unwrap();
/// let mut profile = phys::Profile::default();
/// world.step_with(&mut profile);
/// for &stage in phys::Stage::ALL {
///     println!("{stage:?} took {:?} of {:?}", profile.time(stage), profile.total());
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Profile {
    times: [Duration; Stage::ALL.len()],
    current: Option<(Stage, Instant)>,
}

impl Profile {
    /// The time spent in one stage. It includes the hooks that the stage calls.
    pub fn time(&self, stage: Stage) -> Duration {
        self.times.get(stage as usize).copied().unwrap_or_default()
    }

    /// The time spent in all stages.
    pub fn total(&self) -> Duration {
        self.times.iter().sum()
    }
}

impl Hooks for Profile {
    fn begin_stage(&mut self, stage: Stage) {
        let now = Instant::now();
        if let Some((ended, start)) = self.current {
            self.times[ended as usize] += now - start;
        }
        self.current = (stage != Stage::End).then_some((stage, now));
    }
}
