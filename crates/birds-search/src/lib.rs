//! A level's whole check: does it stand, can it be won, how hard is it, and what earns its stars.
//!
//! ```
//! use birds_rules::Level;
//! use birds_search::{Check, Options, Status};
//!
//! let json = r#"{ "format": 1, "name": "Sitting duck", "sling": [0, 2], "birds": ["basic"],
//!                 "pigs": [{ "kind": "small", "at": [15, 0.5] }] }"#;
//! let level = Level::from_json(json.as_bytes())?;
//! let report = Check::new(level, None, Options::default().shots(100)).run();
//! assert_eq!(report.status(), Status::Pass);
//! assert_eq!(report.solution().map(|solution| solution.birds_needed), Some(1));
//! # Ok::<(), birds_rules::FileError>(())
//! ```

mod check;
mod determinism;
mod dice;
mod hands;
mod inspection;
mod options;
mod record;
mod report;
mod runner;
mod search;
mod stability;
mod stars;

pub use check::Check;
pub use hands::Difficulty;
pub use options::{Mode, Options};
pub use record::{Record, Solution};
pub use report::{Code, Problem, Report, Severity, Status};
pub use runner::{Progress, Stage};
pub use search::{Found, search};
pub use stars::Stars;

/// Has the tests compile and run the manual's code.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rules.md")]
struct Manual;
