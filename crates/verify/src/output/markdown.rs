//! A summary in GitHub's Markdown: the totals, the problems, the changes, and a table of the levels.

use birds_rules::file::printable;
use birds_search::{Severity, Status};

use super::table::cells;
use crate::level::Outcome;

/// GitHub drops a job summary of over 1 MiB, and this one has four sections.
const MAX_SECTION_BYTES: usize = 250_000;
const TABLE_HEAD: &str = "| Level | File | Result | Birds | Best | Two stars | Three stars | Win rate |\n\
                          |---|---|---|--:|--:|--:|--:|--:|\n";

#[derive(Default)]
pub struct Summary {
    errors: Section,
    warnings: Section,
    changes: Section,
    levels: Section,
}

#[derive(Default)]
struct Section {
    lines: String,
    left_out: usize,
}

impl Section {
    fn add(&mut self, line: &str) {
        if self.left_out == 0 && self.lines.len() + line.len() < MAX_SECTION_BYTES {
            self.lines.extend([line, "\n"]);
        } else {
            self.left_out += 1;
        }
    }

    fn finish(self, title: &str, head: &str) -> String {
        match self.left_out {
            0 if self.lines.is_empty() => String::new(),
            0 => format!("\n### {title}\n\n{head}{}", self.lines),
            more => format!("\n### {title}\n\n{head}{}\nAnd {more} more.\n", self.lines),
        }
    }
}

/// Text that is shown as it is, anywhere but at the start of a line: no markup, link, mention or emoji.
fn escape(text: &str) -> String {
    let mut safe = String::new();
    for character in printable(text).chars() {
        match character {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            // Addresses and mentions are found after escapes are resolved, so a word joiner has to break them.
            '@' => safe += "@&#8288;",
            '.' if safe.ends_with("www") => safe += r"\.",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | ':' => {
                safe.extend(['\\', character])
            }
            _ => safe.push(character),
        }
    }
    safe
}

impl Summary {
    /// `changes` is empty if there are none.
    pub fn add(&mut self, outcome: &Outcome, changes: &str) {
        let (report, path) = (&outcome.report, escape(&outcome.portable_path()));
        for problem in &report.problems {
            let section = match problem.severity {
                Severity::Error => &mut self.errors,
                Severity::Warning => &mut self.warnings,
                Severity::Hint => continue,
            };
            let line = problem.place.as_ref().map_or(String::new(), |place| format!(", line {}", place.line));
            section.add(&format!("- `{}` in {path}{line}: {}", problem.code, escape(&problem.message)));
        }
        if !changes.is_empty() {
            self.changes.add(&format!("- In {path}: {}", escape(changes)));
        }
        let name = outcome.level.as_ref().map_or(String::new(), |level| escape(&level.name));
        let verdict = match report.status() {
            Status::Pass => "pass",
            Status::Fail => "**fail**",
            Status::Error => "**error**",
        };
        let figures = report.solution().map(|solution| cells(outcome, solution)).unwrap_or_default();
        self.levels.add(&format!("| {name} | {path} | {verdict} | {} |", figures.join(" | ")));
    }

    pub fn finish(mut self, totals: &str, gone: &[String]) -> String {
        gone.iter().for_each(|path| self.changes.add(&format!("- Gone: {}", escape(path))));
        let sections = [
            self.errors.finish("Errors", ""),
            self.warnings.finish("Warnings", ""),
            self.changes.finish("Changes since the baseline", ""),
            self.levels.finish("Levels", TABLE_HEAD),
        ];
        format!("## Level check\n\n{totals}.\n{}", sections.concat())
    }
}
