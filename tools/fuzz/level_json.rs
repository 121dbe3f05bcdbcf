//! Whatever is read must build, and read back the same once written.
#![no_main]

use std::sync::LazyLock;

use birds_rules::{Layout, Level, Pack};

static PACK: LazyLock<Pack> =
    LazyLock::new(|| Pack::from_json(include_bytes!("../../docs/sweets/sweets.pack.json")).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |bytes: &[u8]| Level::from_json_with(bytes, |_| Ok(PACK.clone()));
    if let Ok(level) = read(bytes) {
        assert_eq!(read(level.to_json().as_bytes()).as_ref(), Ok(&level));
        assert_eq!(Level::from_json(level.standalone().to_json().as_bytes()), Ok(level.standalone()));
        Layout::new(&level).unwrap().step();
    }
});
