//! Checks many levels in parallel. Results are printed in order, and a bounded queue limits how many are in memory.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::sync_channel;
use std::thread;

use birds_search::{Check, Report, Status};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::args::Args;
use crate::output::Printer;
use crate::report::{Entry, Pages};
use crate::survey::Survey;
use crate::{level, walk};

/// Progress bar steps for each level.
const STEPS: u64 = 1000;

/// Checks every level, and returns the worst verdict.
pub fn run(args: &Args) -> io::Result<Status> {
    let mut printer = Printer::new(args)?;
    let survey = &Survey::new(args).require_levels()?;
    let shard = &args.shard.range(survey.levels);
    let levels = || walk::levels(args).skip(shard.start).take(shard.len());
    levels().for_each(|found| printer.make_room_for(&found.path));
    let mut pages = args.report.as_deref().map(|folder| Pages::new(folder, shard.len())).transpose()?;

    let jobs = args.jobs();
    let executor = &Executor {
        pool: ThreadPoolBuilder::new().num_threads(jobs).build().map_err(io::Error::other)?,
        bar: ProgressBar::new(shard.len() as u64 * STEPS).with_style(bar_style()),
        is_cancelled: AtomicBool::new(false),
    };
    let printed = thread::scope(|scope| {
        // Queued levels are checked concurrently, which keeps the pool busy while one is in a serial stage.
        let (queue, in_order) = sync_channel(jobs - 1);
        scope.spawn(move || {
            for found in levels() {
                let worker = scope.spawn(move || {
                    let outcome =
                        level::check(found, args, args.options(), survey, |check| executor.finish(check))?;
                    let entry = args.report.as_ref().map(|_| executor.pool.install(|| Entry::of(&outcome)));
                    Some((outcome, entry))
                });
                if queue.send(worker).is_err() {
                    break;
                }
            }
        });
        let printed = in_order.into_iter().try_for_each(|worker| {
            let outcome = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            let Some((outcome, entry)) = outcome else { return Ok(()) };
            executor.bar.suspend(|| printer.print(&outcome))?;
            pages.as_mut().zip(entry).map_or(Ok(()), |(pages, entry)| pages.add(entry))
        });
        executor.is_cancelled.store(true, Ordering::Relaxed);
        printed
    });
    executor.bar.finish_and_clear();
    printed?;
    pages.map_or(Ok(()), Pages::finish)?;
    printer.finish(survey)
}

fn bar_style() -> ProgressStyle {
    ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed}")
        .unwrap_or_else(|_| ProgressStyle::default_bar())
}

/// Runs checks on a shared thread pool, and shows their progress.
struct Executor {
    pool: ThreadPool,
    bar: ProgressBar,
    is_cancelled: AtomicBool,
}

impl Executor {
    /// Runs a check to its end, or returns `None` if the batch is cancelled.
    fn finish(&self, mut check: Check) -> Option<Report> {
        let mut shown = 0;
        while !self.is_cancelled.load(Ordering::Relaxed) {
            let report = self.pool.install(|| check.advance());
            let steps = ((check.progress().done * STEPS as f32) as u64).max(shown);
            self.bar.inc(steps - std::mem::replace(&mut shown, steps));
            if report.is_some() {
                return report;
            }
        }
        None
    }
}
