//! Runs the same scenes in `phys` and in other engines.

mod engines;
mod speed;
mod standing;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Time the benchmark scenes.
    Speed {
        /// Run only the scenes whose names contain this.
        #[arg(default_value = "")]
        only: String,
        /// The best of this many rounds counts.
        #[arg(long, default_value_t = 5)]
        rounds: u32,
    },
    /// Count the levels in a folder that stand in Box2D and in phys.
    Standing { folder: PathBuf },
}

fn main() {
    match Command::parse() {
        Command::Speed { only, rounds } => speed::compare(&only, rounds),
        Command::Standing { folder } => standing::compare(&folder),
    }
}
