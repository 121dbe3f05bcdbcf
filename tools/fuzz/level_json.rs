//! Whatever is read must build, and read back the same once written.
#![no_main]

use birds_rules::{Layout, Level};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(level) = Level::from_json(bytes) {
        assert_eq!(Level::from_json(level.to_json().as_bytes()).as_ref(), Ok(&level));
        Layout::new(&level).unwrap().world.step();
    }
});
