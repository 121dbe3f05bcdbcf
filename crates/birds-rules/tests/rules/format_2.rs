//! Reading and writing what format 2 adds.

use birds_rules::{Fault, FileError};

use super::*;

const BAR: &str =
    r#""blocks": [{ "id": "bar", "shape": { "rect": [4, 1] }, "material": "wood", "at": [20, 8] }]"#;

fn read(format: u32, keys: &str) -> Result<Level, FileError> {
    Level::from_json(
        format!("{{ \"format\": {format}, \"name\": \"A\", \"sling\": [0, 2], \"birds\": [],\n{keys} }}")
            .as_bytes(),
    )
}

fn joint(keys: &str) -> String {
    format!(r#"{BAR}, "joints": [{{ "piece": "bar", "at": [20, 8], {keys} }}]"#)
}

fn region(keys: &str) -> String {
    format!(r#""regions": [{{ "shape": {{ "circle": 3 }}, "at": [9, 9], {keys} }}]"#)
}

fn terrain(keys: &str) -> String {
    format!(r#""terrain": [{{ "shape": {{ "circle": 3 }}, "at": [9, 9], {keys} }}]"#)
}

#[test]
fn each_new_key_needs_format_2_and_a_level_is_written_in_the_lowest_that_holds_it() {
    let newer = [
        r#""ground": []"#.into(),
        r#""extra": 1"#.into(),
        r#""kinds": { "pigs": { "a": {} } }"#.into(),
        r#""rules": { "world.gravity": 0 }"#.into(),
        r#""rules": { "wood.bounce": 0.5 }"#.into(),
        r#""rules": { "chain.strength": 5 }"#.into(),
        r#""treasure": [{ "at": [9, 1] }]"#.into(),
        r#""balloons": [{ "at": [9, 1], "lift": 5 }]"#.into(),
        r#""tnt": [{ "at": [9, 1], "goal": "protect" }]"#.into(),
        r#""tnt": [{ "at": [9, 1], "velocity": [0, 1] }]"#.into(),
        r#""pigs": [{ "kind": "small", "at": [9, 1], "moves": true }]"#.into(),
        terrain(r#""spin": 3"#),
        terrain(r#""path": { "through": [[9, 12]], "speed": 1 }"#),
        region(r#""kind": "water""#),
        joint(r#""kind": "hinge", "limits": [-9, 9]"#),
        joint(r#""kind": "chain", "end": [20, 12]"#),
    ];
    for keys in newer {
        let (level, error) = (read(2, &keys).unwrap(), read(1, &keys).unwrap_err());
        assert!(error.message.contains("needs `\"format\": 2`") && error.place.unwrap().line == 2, "{keys}");
        assert!(level.to_json().contains("\"format\": 2"));
        assert_eq!(Level::from_json(level.to_json().as_bytes()).unwrap(), level);
    }
    let [old, new] = [1, 2].map(|format| read(format, &joint(r#""kind": "weld""#)).unwrap());
    assert!(new.to_json().contains("\"format\": 1") && old.content_hash() == new.content_hash());
}

#[test]
fn extra_is_kept_as_it_was_written() {
    let extra = r#"{"Id":18446744073709551615,"id":[2.0,-0.1,{"A b":null}],"z":"ü\n","extra":{},"a":true}"#;
    let level =
        read(2, &format!(r#""extra": {extra}, "tnt": [{{ "at": [9, 1], "EXTRA": [{extra}] }}]"#)).unwrap();
    assert_eq!(level.to_json().matches(extra).count(), 2);
    assert_eq!(Level::from_json(level.to_json().as_bytes()).unwrap(), level);
    let deep = |depth: usize| read(2, &format!(r#""extra": {}{}"#, "[".repeat(depth), "]".repeat(depth)));
    assert_eq!(Level::from_json(deep(64).unwrap().to_json().as_bytes()), deep(64));
    assert_eq!(deep(65).unwrap_err().fault, Fault::TooLarge);
}

#[test]
fn a_key_that_is_missing_useless_or_out_of_range_is_named() {
    for (keys, words) in [
        (
            joint(r#""kind": "weld", "motor": { "speed": 1, "force": 1 }"#),
            "joints[0].motor: a weld has no `motor`",
        ),
        (joint(r#""kind": "spring", "end": [20, 12]"#), "a spring needs `stiffness`"),
        (joint(r#""kind": "slider", "end": [20, 8]"#), "at least 0.1 m"),
        (joint(r#""kind": "hinge", "limits": [10, 20]"#), "joints[0].limits: the lower is 10"),
        (joint(r#""kind": "hinge", "rest": 10"#), "needs a `stiffness` too"),
        (joint(r#""kind": "hinge", "motor": { "speed": 1, "force": -1 }"#), "joints[0].motor.force"),
        (joint(r#""kind": "pulley", "end": [20, 12]"#), "a pulley needs `to`"),
        (joint(r#""kind": "chain", "end": [20, 12], "through": [[-999, 0], [999, 0]]"#), "pieces and links"),
        (region(r#""kind": "wind""#), "regions[0].velocity: a region of wind needs `velocity`"),
        (region(r#""kind": "water", "strength": 1"#), "has no `strength`"),
        (
            region(r#""kind": "water", "only": ["wod"]"#),
            "regions[0].only[0]: unknown name `wod`; did you mean `wood`",
        ),
        (terrain(r#""goal": "destroy""#), "terrain cannot be destroyed"),
        (
            terrain(r#""path": { "through": [], "speed": 1 }"#),
            "terrain[0].path.through: a path needs a point",
        ),
        (r#""ground": [[5, 1]]"#.into(), "ground[0]"),
        (r#""extra": { "a": 1, "a": 2 }"#.into(), "given twice"),
    ] {
        let error = read(2, &keys).unwrap_err();
        assert!(error.message.contains(words), "{error}");
        assert_eq!(error.place.unwrap().line, 2, "{words}");
    }
}
