//! All that differs between a desktop and a browser: storage, files, and work in the background.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;

use std::path::PathBuf;

pub use platform::Host;
pub(crate) use platform::Job;

/// A file that a person has chosen.
pub(crate) struct Picked {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}
