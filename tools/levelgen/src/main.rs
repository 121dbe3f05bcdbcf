//! Writes generated levels, each with its measured record.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use birds_rules::file;
use birds_search::{Options, Record};
use clap::{Parser, value_parser};
use levelgen::{Difficulty, MOST_DRAFTS, generate};

/// Generates levels that stand and can be won. The same arguments give the same bytes.
#[derive(Debug, Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 done; 1 no fit level was found; 2 bad usage, or a file cannot be written."
)]
struct Args {
    /// Picks the levels
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many to write
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: u32,
    /// The folder to write to, as SEED-NUMBER.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How often a player with a good plan and a shaky hand wins
    #[arg(long, value_enum, default_value_t)]
    difficulty: Difficulty,
    /// The search budget for measuring each level
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_SHOTS,
          value_parser = value_parser!(u32).range(100..=i64::from(Options::MAX_SHOTS)))]
    shots: u32,
    /// Replace levels that are there already and differ
    #[arg(long)]
    force: bool,
}

/// An exit code and its reason.
type Failure = (u8, String);

fn main() -> ExitCode {
    let args = Args::parse();
    let made = std::fs::create_dir_all(&args.out).map_err(unwritable(&args.out));
    match made.and_then(|()| (1..=args.count).try_for_each(|number| write_level(&args, number))) {
        Ok(()) => ExitCode::SUCCESS,
        Err((code, reason)) => {
            eprintln!("error: {}", file::printable(&reason));
            ExitCode::from(code)
        }
    }
}

fn unwritable(path: &Path) -> impl Fn(std::io::Error) -> Failure {
    move |error| (2, format!("cannot write {}: {}", path.display(), error.kind()))
}

fn write_level(args: &Args, number: u32) -> Result<(), Failure> {
    let (level, record) = generate(args.seed, number, args.difficulty, Options::default().shots(args.shots))
        .ok_or_else(|| {
            (1, format!("none of {MOST_DRAFTS} drafts of level {number} was fit; try another seed"))
        })?;
    let (path, json) = (args.out.join(format!("{}-{number:05}.json", args.seed)), level.to_json());
    if !args.force && file::read(&path).is_ok_and(|old| old != json.as_bytes()) {
        return Err((2, format!("{} holds another level; add `--force` to replace it", path.display())));
    }
    for (path, text) in [(&path, json), (&Record::path_for(&path), record.to_json())] {
        file::write(path, text.as_bytes()).map_err(unwritable(path))?;
    }
    let rate = record.solution.map_or(0.0, |solution| 100.0 * solution.difficulty.win_rate);
    // The files matter, and a closed pipe does not.
    writeln!(std::io::stdout(), "{}  {rate:>3.0}%  {}", file::printable(&path.to_string_lossy()), level.name)
        .ok();
    Ok(())
}
