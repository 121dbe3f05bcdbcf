//! Star thresholds that a designer sets.

use serde::{Deserialize, Serialize};

/// The scores that earn stars, in place of measured ones. Any win earns one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PinnedStars {
    /// The least score for two stars.
    pub two: u32,
    /// The least score for three stars, which is higher.
    pub three: u32,
}
