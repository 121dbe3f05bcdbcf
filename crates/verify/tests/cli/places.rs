//! The lines and pieces of problems.

use std::path::Path;

use birds_rules::{Layout, Level, Places};

use super::*;

/// The line and column of the first `part` of a text.
fn position(text: &str, part: &str) -> [usize; 2] {
    let before = &text[..text.find(part).unwrap()];
    [before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1]
}

#[test]
fn every_piece_is_found_however_the_file_is_saved() {
    let blocks: Vec<String> = (0..40)
        .map(|x| format!(r#"{{"id":"é🐷{x}","shape":{{"circle":0.4}},"material":"ice","at":[{x},1]}}"#))
        .collect();
    for gap in ["", "\n", "\r\n\t", " /* {\"id\": 1}, */ ", " // ü [\n\n"] {
        let list = blocks.join(&format!(",{gap}"));
        let text = format!(
            r#"{{"format":1,"name":"blocks","sling":[0,2],{gap}"birds":[],"Blocks":[{gap}{list},]}}"#
        );
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.clone().into_bytes(), format!("\u{feff}{text}").into_bytes(), utf16] {
            let places = Places::from_named_bytes(Path::new("a.json"), &bytes);
            let pieces = Layout::new(&Level::from_json(&bytes).unwrap()).unwrap().pieces;
            assert_eq!(pieces.len(), blocks.len());
            for (piece, block) in pieces.iter().zip(&blocks) {
                let place = places.item(piece.list(), piece.index).unwrap();
                assert_eq!([place.line, place.column], position(&text, block));
                assert!(place.excerpt[place.excerpt_offset..].starts_with(&block[..24]), "{place:?}");
            }
            assert!(places.item("blocks", 40).is_none());
        }
    }
}

#[test]
fn a_problem_has_the_line_of_its_joint_or_first_piece_and_lists_them_all() {
    let (folder, text) = (Folder::new(), include_str!("../fixtures/weak-weld.json"));
    folder.write("a.json", text);
    let run = folder.run(". --shots 1 --format json");
    let ([rock, column], [weld, _]) = (position(text, r#"{"shape""#), position(text, r#"{"kind": "weld""#));
    let piece = json!({ "list": "blocks", "index": 0, "id": "rock", "line": rock, "column": column });
    let unstable = run.find("unstable");
    assert_eq!([&unstable["line"], &unstable["joints"][0]["line"]], [weld, weld]);
    assert!(unstable["pieces"].as_array().unwrap().contains(&piece), "{unstable}");
}

#[test]
fn a_science_birds_problem_has_its_line_too() {
    let text = include_str!("../../../birds-rules/tests/fixtures/science-birds.xml").replace("-3.125", "1");
    let folder = Folder::new();
    folder.write("a.xml", &text);
    let problem = folder.run(". --shots 1 --format json").find("floating");
    assert_eq!([&problem["line"], &problem["column"]], position(&text, r#"<Block type="Circle""#));
    assert_eq!(problem["pieces"][0]["index"], 1);
}
