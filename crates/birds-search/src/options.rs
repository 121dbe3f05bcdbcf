//! The settings of a check.

/// How a check treats a level's record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Measure, and replay the record if there is one.
    #[default]
    Compare,
    /// The same, but a level with no record fails.
    Locked,
    /// Only replay the record. A level with none fails.
    Quick,
    /// Measure for a new record, ignoring problems with the old one. If that is from another simulation version, the
    /// search starts from its wins.
    Renew,
    /// Only check how the level is built, and whether it stands. There is no search, and the record is ignored.
    Standing,
}

/// The settings of a [`Check`](crate::Check). The same settings always give the same report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub(crate) shots: u32,
    pub(crate) seed: u64,
    pub(crate) mode: Mode,
    pub(crate) learner: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { shots: Self::DEFAULT_SHOTS, seed: 0, mode: Mode::default(), learner: false }
    }
}

impl Options {
    /// The search budget unless another is set.
    pub const DEFAULT_SHOTS: u32 = 2000;
    /// The largest search budget.
    pub const MAX_SHOTS: u32 = 1_000_000;

    /// How many shots the search may try, from 1 to [`MAX_SHOTS`](Self::MAX_SHOTS); other values are clamped.
    /// The plays that measure stars and difficulty grow in proportion.
    #[must_use]
    pub fn shots(self, shots: u32) -> Self {
        Self { shots: shots.clamp(1, Self::MAX_SHOTS), ..self }
    }

    /// The seed of every random choice.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether to measure the tries that a [`Learner`](crate::Learner) needs, which can take as long again as the rest.
    /// It is off by default.
    #[must_use]
    pub fn learner(self, learner: bool) -> Self {
        Self { learner, ..self }
    }

    /// How the record is treated.
    #[must_use]
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }
}
