//! File name suffixes.

use std::path::Path;

/// The suffix of a saved play.
pub(crate) const REPLAY_SUFFIX: &str = ".replay.json";
/// The suffix of a pack.
pub(crate) const PACK_SUFFIX: &str = ".pack.json";

/// The suffixes of the other JSON files that a folder of levels may contain.
pub const NOT_LEVELS: &[&str] = &[".measured.json", REPLAY_SUFFIX, ".schema.json", PACK_SUFFIX];

pub(crate) fn is_xml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml"))
}
