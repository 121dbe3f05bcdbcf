//! `--watch`: checks every level, and then each one whose file changes. It polls, which works on every file system and
//! with every way that an editor saves.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use birds_rules::Level;
use birds_search::{Check, Mode, Status};
use rayon::ThreadPoolBuilder;

use crate::args::Args;
use crate::level;
use crate::output::{Printer, tell};
use crate::survey::Survey;
use crate::walk::{self, Found};

const POLL_INTERVAL: Duration = Duration::from_millis(150);

/// The time of modification and the size of a level's file and of each that it names, if they can be opened.
type Stamp = Vec<Option<(Option<SystemTime>, u64)>>;

struct Watcher<'a> {
    args: &'a Args,
    stamps: BTreeMap<PathBuf, Stamp>,
    /// The pack and the solution of each level, when it could last be read.
    named: BTreeMap<PathBuf, Vec<PathBuf>>,
    polled: Instant,
    /// The levels that have changed, and are still to be tested for whether they stand.
    edited: VecDeque<Found>,
    /// The levels that wait for the whole check, the last edited first.
    waiting: VecDeque<Found>,
    /// `None` if a level has changed since it was made.
    survey: Option<Survey>,
}

impl Watcher<'_> {
    /// Looks at the files if it is time to, and returns whether any level has changed, come or gone.
    fn poll(&mut self) -> bool {
        if self.polled.elapsed() < POLL_INTERVAL {
            return false;
        }
        self.look()
    }

    fn stamp(&mut self, level: &Path) -> Stamp {
        let of = |path: &Path| path.metadata().ok().map(|file| (file.modified().ok(), file.len()));
        let stamp = |named: &[PathBuf]| {
            [level].into_iter().chain(named.iter().map(PathBuf::as_path)).map(of).collect()
        };
        let named = self.named.entry(level.to_owned()).or_default();
        if self.stamps.get(level) != Some(&stamp(named))
            && let Ok(loaded) = Level::load(level)
        {
            *named = loaded.level.named_files(level).into_iter().flatten().collect();
        }
        stamp(named)
    }

    fn look(&mut self) -> bool {
        let mut stamps = BTreeMap::new();
        for found in walk::levels(self.args) {
            let stamp = self.stamp(&found.path);
            if stamps.insert(found.path.clone(), stamp.clone()).is_none()
                && self.stamps.get(&found.path) != Some(&stamp)
            {
                self.edited.push_back(found);
            }
        }
        self.polled = Instant::now();
        if stamps == self.stamps {
            return false;
        }
        // What is queued for a file that has changed again, or is gone, is out of date.
        let mut latest = BTreeMap::new();
        for found in self.edited.drain(..).filter(|found| stamps.contains_key(&found.path)) {
            latest.insert(found.path.clone(), found);
        }
        self.waiting.retain(|found| stamps.contains_key(&found.path) && !latest.contains_key(&found.path));
        (self.edited, self.stamps, self.survey) = (latest.into_values().collect(), stamps, None);
        true
    }
}

/// Runs until it is interrupted, or cannot print.
pub fn run(args: &Args) -> io::Result<Status> {
    let pool = ThreadPoolBuilder::new().num_threads(args.jobs()).build().map_err(io::Error::other)?;
    let mut printer = Printer::new(args)?;
    let mut watcher = Watcher {
        args,
        stamps: BTreeMap::new(),
        named: BTreeMap::new(),
        polled: Instant::now(),
        edited: VecDeque::new(),
        waiting: VecDeque::new(),
        survey: None,
    };
    watcher.look();
    watcher.survey = Some(Survey::new(args).require_levels()?);
    watcher.waiting = std::mem::take(&mut watcher.edited);
    watcher.waiting.iter().for_each(|found| printer.make_room_for(&found.path));
    tell("Watching for changes. Press Ctrl+C to stop.\n");
    loop {
        let is_edited = !watcher.edited.is_empty();
        let Some(found) = watcher.edited.front().or(watcher.waiting.front()).cloned() else {
            std::thread::sleep(POLL_INTERVAL);
            watcher.poll();
            continue;
        };
        // A survey reads every level, so the first answer does not wait for one.
        let (options, survey) = if is_edited {
            (args.options().mode(Mode::Standing), Survey::default())
        } else {
            (args.options(), watcher.survey.take().unwrap_or_else(|| Survey::new(args)))
        };
        // Any change cancels the check, which stays in its queue unless it is out of date.
        let finish = |mut check: Check| loop {
            let report = pool.install(|| check.advance());
            if watcher.poll() {
                break None;
            } else if report.is_some() {
                break report;
            }
        };
        let Some(outcome) = level::check(found, args, options, &survey, finish) else { continue };
        if is_edited {
            printer.print_standing(&outcome)?;
            // A file that is not a level has nothing to search.
            if let Some(found) = watcher.edited.pop_front().filter(|_| outcome.level.is_some()) {
                watcher.waiting.push_front(found);
            }
        } else {
            printer.print(&outcome)?;
            watcher.waiting.pop_front();
            watcher.survey = Some(survey);
        }
    }
}
