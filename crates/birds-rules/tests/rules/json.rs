//! Level files as people and Windows save them.

use birds_rules::limits::{MAX_FILE_BYTES, MAX_PIECES};
use birds_rules::{Fault, FileError, Level};

const CLEAN: &str = r#"{
  "format": 1,
  "name": "Café",
  "sling": [0, 2],
  "birds": ["basic", "dash"],
  "rules": { "wood.friction": 0.9 },
  "blocks": [{ "shape": { "rect": [0.4, 2] }, "material": "wood", "at": [20, 1] }],
  "pigs": [{ "kind": "small", "at": [21.5, 0.5] }]
}
"#;

fn refusal(from: &str, to: &str) -> FileError {
    assert!(CLEAN.contains(from));
    Level::from_json(CLEAN.replace(from, to).as_bytes()).unwrap_err()
}

#[test]
fn every_way_of_saving_reads_like_the_clean_file() {
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{CLEAN}").encode_utf16().flat_map(bytes).collect()
    };
    let variants: [Vec<u8>; 11] = [
        format!("\u{feff}{CLEAN}").into(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        utf16("", u16::to_be_bytes),
        utf16("\u{feff}\u{feff}", u16::to_le_bytes),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace("\"sling\"", "// A comment\n /* and another */ \"sling\"").into(),
        CLEAN.replace("}]", ",},]").into(),
        CLEAN.replace("wood", "WOOD").replace("rect", "Rect").replace("pigs", "Pigs").into(),
        CLEAN.replace("[20, 1]", "[2e1, 1.0]").replace(": 1,", ": 1.0,").into(),
    ];
    let clean = Level::from_json(CLEAN.as_bytes()).unwrap();
    for bytes in variants {
        assert_eq!(Level::from_json(&bytes).as_ref(), Ok(&clean), "{}", String::from_utf8_lossy(&bytes));
    }
    assert_eq!(Level::from_json(clean.to_json().as_bytes()), Ok(clean));
}

#[test]
fn undecodable_bytes_are_refused_at_their_place() {
    let latin1: Vec<u8> = CLEAN.chars().map(|c| c as u8).collect();
    let lone_surrogate = CLEAN.encode_utf16().map(|unit| if unit == 'é' as u16 { 0xd800 } else { unit });
    let utf32 = format!("\u{feff}{CLEAN}").chars().map(u32::from).collect::<Vec<_>>();
    for (bytes, line, column) in [
        (latin1, 3, 15),
        (lone_surrogate.flat_map(u16::to_le_bytes).collect(), 3, 15),
        (utf32.iter().copied().flat_map(u32::to_le_bytes).collect(), 1, 1),
        (utf32.iter().copied().flat_map(u32::to_be_bytes).collect(), 1, 1),
    ] {
        let error = Level::from_json(&bytes).unwrap_err();
        assert!(error.message.contains("save the file as UTF-8"), "{error}");
        assert_eq!(error.place.map(|place| (place.line, place.column)), Some((line, column)));
    }
}

#[test]
fn a_mistyped_key_or_name_gets_its_line_and_a_suggestion() {
    for (right, wrong, line) in [
        ("blocks", "bloks", 7),
        ("material", "materail", 7),
        ("rect", "rectangle", 7),
        ("dash", "dahs", 5),
        ("small", "smal", 8),
        ("wood.friction", "wood.fiction", 6),
    ] {
        let error = refusal(right, wrong);
        assert!(error.message.contains(&format!("did you mean `{right}`?")), "{error}");
        assert_eq!((error.fault, error.place.unwrap().line), (Fault::UnknownName, line));
    }
}

#[test]
fn a_bad_value_is_refused_at_its_line() {
    for (from, to, line) in [
        ("[0.4, 2]", "[-0.4, 2]", 7),
        ("[20, 1]", "[1e39, 1]", 7),
        ("[20, 1]", "[20, 1, 3]", 7),
        ("[20, 1]", "\"20, 1\"", 7),
        ("0.9", "-1", 6),
        ("\"rect\": [0.4, 2]", "\"polygon\": [[0, 0], [1, 1], [2, 2]]", 7),
        ("\"kind\": \"small\",", "", 8),
        ("\"pigs\"", "\"pigs\": [], \"pigs\"", 8),
    ] {
        let error = refusal(from, to);
        assert_eq!(error.place.as_ref().map(|place| place.line), Some(line), "{to}: {error}");
    }
}

#[test]
fn a_newer_format_is_named_before_its_unknown_keys() {
    assert_eq!(refusal("\"format\": 1", "\"wind\": 3, \"format\": 3").fault, Fault::NewerFormat);
}

#[test]
fn files_past_a_limit_are_refused() {
    let crowd = format!("\"tnt\": [{}], \"pigs\"", "{ \"at\": [0, 0] },".repeat(MAX_PIECES));
    for to in [crowd, " ".repeat(MAX_FILE_BYTES) + "\"pigs\"", format!("\"tnt\": {}", "[".repeat(100_000))] {
        assert_eq!(refusal("\"pigs\"", &to).fault, Fault::TooLarge);
    }
}

#[test]
fn a_file_cut_short_is_an_error() {
    (0..CLEAN.trim_end().len())
        .for_each(|end| assert!(Level::from_json(&CLEAN.as_bytes()[..end]).is_err(), "{end}"));
}
