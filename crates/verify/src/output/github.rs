//! GitHub Actions' workflow commands. The runner takes for one any line of a log that starts with `::`, and any other
//! that contains `##[`.

use birds_rules::file::printable;
use birds_search::{Problem, Severity};

use super::severity_name;
use crate::level::Outcome;
use crate::walk::portable;

/// A line for each error and warning. GitHub shows only a few annotations for a step, so hints get none.
pub fn annotations(outcome: &Outcome) -> String {
    let line = |problem: &Problem| {
        let path = portable(problem.file.as_ref().unwrap_or(&outcome.path));
        let file = escape(path.trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C");
        let place =
            problem.place.as_ref().map_or(String::new(), |at| format!(",line={},col={}", at.line, at.column));
        let (severity, message) = (severity_name(problem.severity), escape(&problem.message));
        format!("::{severity} file={file}{place},title={}::{message}\n", problem.code)
    };
    outcome.report.problems.iter().filter(|problem| problem.severity > Severity::Hint).map(line).collect()
}

fn escape(text: &str) -> String {
    printable(text).replace('%', "%25")
}

/// Puts a backslash into whatever the runner would take for a command.
pub fn defuse(text: &str) -> String {
    let line = |line: &str| {
        let starts_command = line.trim_start().starts_with("::");
        line.replacen("::", r"\::", usize::from(starts_command)).replace("##[", r"##\[")
    };
    text.split_inclusive('\n').map(line).collect()
}

/// The same for a line of JSON, whose value does not change: `#` occurs only in its strings.
pub fn defuse_json(line: &str) -> String {
    line.replace("##[", r"##\u005b")
}
