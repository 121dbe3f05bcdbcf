//! The command line.

use std::path::PathBuf;

use birds_search::{Mode, Options};
use clap::{Parser, ValueEnum, value_parser};

const EXIT_CODES: &str =
    "Exit codes: 0 all levels pass; 1 a level fails; 2 bad usage, a bad file, or no level found.";
const MAX_JOBS: i64 = 1024;

/// Checks that slingshot levels stand, can be won and replay exactly, and measures their stars.
#[derive(Debug, Parser)]
#[command(version, after_help = EXIT_CODES)]
pub struct Args {
    /// Level files (.json, or Science Birds .xml) and folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Save what is measured beside each level that passes, as NAME.measured.json
    #[arg(long, conflicts_with_all = ["quick", "locked"])]
    pub write: bool,
    /// Only replay the records; a level with none fails
    #[arg(long)]
    pub quick: bool,
    /// Fail a level that has no record (for CI)
    #[arg(long)]
    pub locked: bool,
    /// How many shots the search may try on each level
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_SHOTS,
          value_parser = value_parser!(u32).range(1..=i64::from(Options::MAX_SHOTS)))]
    pub shots: u32,
    /// The seed of the search
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How many threads to use; the output is the same for any [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_JOBS))]
    pub jobs: Option<u16>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// A table
    Text,
    /// One JSON object a line
    Json,
}

impl Args {
    pub fn options(&self) -> Options {
        let modes = [(self.write, Mode::Renew), (self.quick, Mode::Quick), (self.locked, Mode::Locked)];
        let mode = modes.into_iter().find_map(|(asked, mode)| asked.then_some(mode)).unwrap_or_default();
        Options::default().shots(self.shots).seed(self.seed).mode(mode)
    }
}
