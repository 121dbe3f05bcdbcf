//! The results as JUnit XML, with a test case for each level. `maud` escapes all interpolated text.

use birds_rules::file::printable;
use birds_search::{Problem, Severity, Status};
use maud::{PreEscaped, html};

use super::severity_name;
use crate::level::Outcome;

#[derive(Default)]
pub struct Junit {
    cases: String,
    /// The number of levels so far, indexed by `Status`.
    counts: [usize; 3],
}

/// XML 1.0 cannot hold control characters or these two, even as entities.
fn text(text: &str) -> String {
    printable(text).replace('\u{fffe}', r"\u{fffe}").replace('\u{ffff}', r"\u{ffff}")
}

impl Junit {
    pub fn add(&mut self, outcome: &Outcome) {
        let (report, path) = (&outcome.report, text(&outcome.portable_path()));
        self.counts[report.status() as usize] += 1;
        let describe = |problem: &Problem| {
            let place = problem
                .place
                .as_ref()
                .map_or(String::new(), |at| format!(" ({path}:{}:{})", at.line, at.column));
            format!(
                "{}[{}]: {}{place}\n",
                severity_name(problem.severity),
                problem.code,
                text(&problem.message)
            )
        };
        let (errors, others): (Vec<&Problem>, Vec<&Problem>) =
            report.problems.iter().partition(|problem| problem.severity == Severity::Error);
        let line = errors.first().and_then(|first| first.place.as_ref()).map(|place| place.line);
        let case = html! {
            // The path identifies a test from run to run, since names may change or be shared.
            testcase classname="levels" name=(path) file=(path) line=[line] {
                @if let Some(first) = errors.first() {
                    @let details: String = errors.iter().copied().map(describe).collect();
                    @if report.status() == Status::Error {
                        error type=(first.code) message=(text(&first.message)) { (details) }
                    } @else {
                        failure type=(first.code) message=(text(&first.message)) { (details) }
                    }
                }
                system-out {
                    @if let Some(level) = &outcome.level { (text(&level.name)) "\n" }
                    @for problem in &others { (describe(problem)) }
                }
            }
        };
        self.cases += &(case.0 + "\n");
    }

    pub fn finish(self) -> String {
        let [passed, failures, errors] = self.counts;
        let tests = passed + failures + errors;
        let suites = html! {
            testsuites tests=(tests) failures=(failures) errors=(errors) {
                testsuite name="verify" tests=(tests) failures=(failures) errors=(errors) skipped="0" {
                    "\n" (PreEscaped(&self.cases))
                }
            }
        };
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", suites.0)
    }
}
