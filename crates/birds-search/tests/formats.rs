//! Files of each released format must open, whole, in every later release. The fixtures never change.

use birds_rules::{Level, Pack, SavedPlay};
use birds_search::Record;
use serde_json::Value;

const LEVEL: &str = include_str!("fixtures/level-1.json");
const RECORD: &str = include_str!("fixtures/level-1.measured.json");
const RECORD_2: &str = include_str!("fixtures/record-2.measured.json");
const PLAY: &str = include_str!("fixtures/play-1.replay.json");

fn tree(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[test]
fn a_level_of_format_1_opens_whole_and_keeps_its_hash() {
    let level = Level::from_json(LEVEL.as_bytes()).unwrap();
    assert_eq!(tree(&level.to_json()), tree(LEVEL));
    assert_eq!(level.content_hash().to_string(), tree(RECORD)["level_hash"]);
}

#[test]
fn a_record_of_format_1_opens_whole() {
    assert_eq!(tree(&Record::from_json(RECORD.as_bytes()).unwrap().to_json()), tree(RECORD));
}

#[test]
fn a_record_of_format_2_opens_whole_and_its_level_keeps_its_play_hash() {
    assert_eq!(tree(&Record::from_json(RECORD_2.as_bytes()).unwrap().to_json()), tree(RECORD_2));
    let level = Level::from_json(LEVEL.as_bytes()).unwrap();
    assert_eq!(level.play_hash().to_string(), tree(RECORD_2)["play_hash"]);
}

#[test]
fn a_saved_play_of_format_1_opens_whole() {
    assert_eq!(tree(&SavedPlay::from_json(PLAY.as_bytes()).unwrap().to_json()), tree(PLAY));
}

#[test]
fn a_level_of_format_2_and_its_pack_open_whole() {
    let [json, pack] = [include_str!("fixtures/level-2.json"), include_str!("fixtures/pack-1.pack.json")];
    let level = Level::from_json_with(json.as_bytes(), |_| Pack::from_json(pack.as_bytes())).unwrap();
    assert_eq!(tree(&level.to_json()), tree(json));
    assert_eq!(tree(&Pack::from_json(pack.as_bytes()).unwrap().to_json()), tree(pack));
}

#[test]
fn a_saved_play_of_format_2_opens_whole() {
    let json = include_str!("fixtures/play-2.replay.json");
    assert_eq!(tree(&SavedPlay::from_json(json.as_bytes()).unwrap().to_json()), tree(json));
}
