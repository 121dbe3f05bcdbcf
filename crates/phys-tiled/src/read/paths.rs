//! The paths by which one file refers to another.

use std::path::{Component, Path, PathBuf};

/// Resolves `source` relative to the folder of `file`.
pub fn resolve(file: &Path, source: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(source.replace('\\', "/"))
}

/// Removes each `folder/..` and inner `.`, without asking the file system.
pub fn normalise(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        if let (Some(Component::Normal(_)), Component::ParentDir) = (parts.last(), part) {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.iter().collect()
}
