//! Many levels at once. Results stream out in order, and only a few are ever held in memory.

use std::io;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::sync_channel;
use std::thread;

use birds_search::{Check, Report, Status};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::args::Args;
use crate::output::Printer;
use crate::{level, walk};

/// The bar's steps for each level.
const STEPS: u64 = 1000;

/// Checks every level, and returns the worst verdict.
pub fn run(args: &Args) -> io::Result<Status> {
    let mut printer = Printer::new(args);
    let mut count = 0;
    for found in walk::levels(&args.paths) {
        printer.make_room_for(&found.path);
        count += 1;
    }
    if count == 0 {
        return Err(io::Error::other("no level found; levels are .json or .xml files"));
    }

    let jobs = args.jobs.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from);
    let workshop = &Workshop {
        pool: ThreadPoolBuilder::new().num_threads(jobs).build().map_err(io::Error::other)?,
        bar: ProgressBar::new(count * STEPS).with_style(bar_style()),
        is_cancelled: AtomicBool::new(false),
    };
    let printed = thread::scope(|scope| {
        // Levels in the queue run side by side, which fills the pool while one of them is in a serial stage.
        let (queue, in_order) = sync_channel(jobs - 1);
        scope.spawn(move || {
            for found in walk::levels(&args.paths) {
                let worker = scope.spawn(move || level::check(found, args, |check| workshop.finish(check)));
                if queue.send(worker).is_err() {
                    break;
                }
            }
        });
        let printed = in_order.into_iter().try_for_each(|worker| {
            let outcome = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            outcome.map_or(Ok(()), |outcome| workshop.bar.suspend(|| printer.print(&outcome)))
        });
        workshop.is_cancelled.store(true, Ordering::Relaxed);
        printed
    });
    workshop.bar.finish_and_clear();
    printed?;
    printer.finish()
}

fn bar_style() -> ProgressStyle {
    ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed}")
        .unwrap_or_else(|_| ProgressStyle::default_bar())
}

struct Workshop {
    pool: ThreadPool,
    bar: ProgressBar,
    is_cancelled: AtomicBool,
}

impl Workshop {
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
