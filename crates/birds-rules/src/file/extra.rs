//! JSON that a file carries for someone else.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::invalid::{Invalid, at_most};
use crate::limits::MAX_EXTRA_DEPTH;

/// Any JSON, such as a studio's own data for a level or a piece. It is kept as it is written, and never read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Extra(pub Value);

impl Extra {
    /// The name by which the reader knows not to change the case of its keys.
    pub(super) const NAME: &str = "Extra";

    pub(crate) fn check(extra: Option<&Self>) -> Result<(), Invalid> {
        at_most("levels of nesting", extra.map_or(0, |extra| depth(&extra.0)), MAX_EXTRA_DEPTH)
            .map_err(Invalid::under("extra"))
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
