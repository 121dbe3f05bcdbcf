//! Runs a check's jobs and tracks its progress. The check is an `async fn` only so that it can pause between jobs.

use std::future::poll_fn;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

/// A stage of a check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Testing the level's stability.
    #[default]
    Standing,
    /// Looking for wins.
    Searching,
    /// Playing with a shaky hand, at random, and as a learner.
    Measuring,
    /// Replaying wins and comparing hashes.
    Replaying,
}

/// The progress of a check.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The current stage.
    pub stage: Stage,
    /// The fraction of the whole check that is done, from 0 to 1.
    pub done: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Runner(Arc<Mutex<Progress>>);

impl Runner {
    pub fn progress(&self) -> Progress {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that `done` of a stage's `total` jobs are over.
    pub fn reached(&self, stage: Stage, done: u32, total: u32) {
        let (start, end) = match stage {
            Stage::Standing => (0.0, 0.03),
            Stage::Searching => (0.03, 0.65),
            Stage::Measuring => (0.65, 0.97),
            Stage::Replaying => (0.97, 1.0),
        };
        let done = start + (end - start) * done as f32 / total.max(1) as f32;
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Progress { stage, done };
    }
}

/// Yields to the caller once.
pub(crate) async fn pause() {
    let mut paused = false;
    poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// Polls a future to completion.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

/// Does a batch of jobs, and returns the results in the jobs' order.
pub(crate) async fn map<T: Send, R: Send>(jobs: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "parallel")]
    if rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        let results = jobs.into_par_iter().with_max_len(1).map(work).collect();
        pause().await;
        return results;
    }
    let mut results = Vec::with_capacity(jobs.len());
    for job in jobs {
        results.push(work(job));
        pause().await;
    }
    results
}
