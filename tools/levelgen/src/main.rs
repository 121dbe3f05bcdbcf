//! Writes generated levels, each with its measured record.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use birds_rules::{Pack, file};
use birds_search::{Options, Record};
use clap::{Parser, value_parser};
use levelgen::{Brief, Difficulty, MOST_DRAFTS, generate};

/// Generates levels that stand and can be won. The same arguments give the same bytes.
#[derive(Debug, Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 done; 1 no fit level was found; 2 bad usage, or a file cannot be read or written."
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
    /// Build with motors, chains, balloons and water too
    #[arg(long)]
    machines: bool,
    /// Make levels for this pack, with its rules, materials, pigs and birds
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
}

/// An exit code and its reason.
type Failure = (u8, String);

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err((code, reason)) => {
            eprintln!("error: {}", file::printable(&reason));
            ExitCode::from(code)
        }
    }
}

fn run(args: &Args) -> Result<(), Failure> {
    let load = |path: &PathBuf| Pack::load(path).map_err(|error| (2, format!("{}: {error}", path.display())));
    let pack = args.pack.as_ref().map(load).transpose()?;
    std::fs::create_dir_all(&args.out).map_err(unwritable(&args.out))?;
    let reference = args.pack.as_ref().map(|path| reference(path, &args.out)).transpose()?;
    let brief = Brief {
        difficulty: args.difficulty,
        machines: args.machines,
        pack: pack.as_ref().zip(reference.as_deref()),
    };
    (1..=args.count).try_for_each(|number| write_level(args, brief, number))
}

/// How a level in `folder` names a pack.
fn reference(pack: &Path, folder: &Path) -> Result<String, Failure> {
    let relative = || {
        pathdiff::diff_paths(pack.canonicalize().ok()?, folder.canonicalize().ok()?)
            .filter(|path| path.is_relative())
    };
    let parts = relative()
        .and_then(|path| Some(path.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()?.join("/")));
    parts.ok_or_else(|| (2, format!("no path leads from {} to {}", folder.display(), pack.display())))
}

fn unwritable(path: &Path) -> impl Fn(std::io::Error) -> Failure {
    move |error| (2, format!("cannot write {}: {}", path.display(), error.kind()))
}

fn write_level(args: &Args, brief: Brief<'_>, number: u32) -> Result<(), Failure> {
    let (level, record) = generate(args.seed, number, brief, Options::default().shots(args.shots))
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
