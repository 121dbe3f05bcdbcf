//! Runs the same scenes in `phys` and in other engines.

mod engines;
mod speed;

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
}

fn main() {
    match Command::parse() {
        Command::Speed { only, rounds } => speed::compare(&only, rounds),
    }
}
