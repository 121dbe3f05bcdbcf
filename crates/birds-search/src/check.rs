//! A check that runs in small slices, so that a caller can show progress, pause it or drop it.

use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use birds_rules::{FileError, Loaded, Shot};

use crate::inspection::inspect;
use crate::runner::Runner;
use crate::{Options, Progress, Record, Report};

/// One level's check. To pause it, stop calling [`advance`](Self::advance); to cancel it, drop it.
pub struct Check {
    /// `None` once the report has been handed over.
    work: Option<Pin<Box<dyn Future<Output = Report> + Send>>>,
    runner: Runner,
}

impl Check {
    /// Creates a check of a level. `record` is the result of reading its record file, if it has one.
    pub fn new(
        level: impl Into<Loaded>,
        record: Option<Result<Record, FileError>>,
        options: Options,
    ) -> Self {
        Self::starting_from(level.into(), record, options, Vec::new())
    }

    /// The same, with plans for the search to start from. A plan is a list of shots, played in order until the game
    /// ends or one is out of range. One that wins counts as a win, and the search varies the others too. They are not
    /// taken from the budget. [`Report::plan_scores`] says how each did.
    pub fn starting_from(
        level: Loaded,
        record: Option<Result<Record, FileError>>,
        options: Options,
        plans: Vec<Vec<Shot>>,
    ) -> Self {
        let runner = Runner::default();
        Self { work: Some(Box::pin(inspect(level, record, options, plans, runner.clone()))), runner }
    }

    /// Does a little work: about one shot, or one batch of them with the `parallel` feature.
    /// Returns the report when it is ready, and only once.
    pub fn advance(&mut self) -> Option<Report> {
        let Poll::Ready(report) = self.work.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        else {
            return None;
        };
        self.work = None;
        Some(report)
    }

    /// The current progress.
    pub fn progress(&self) -> Progress {
        self.runner.progress()
    }

    /// Runs it to the end. If [`advance`](Self::advance) has already returned the report, this one is empty.
    pub fn run(mut self) -> Report {
        while self.work.is_some() {
            if let Some(report) = self.advance() {
                return report;
            }
        }
        Report::default()
    }
}

impl fmt::Debug for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check").field("progress", &self.progress()).finish_non_exhaustive()
    }
}
