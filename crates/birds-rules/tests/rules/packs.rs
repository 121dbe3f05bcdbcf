//! Packs, and the materials, pigs and birds of a game's own.

use std::path::Path;

use birds_rules::{Fault, FileError, Kinds, Pack, PieceKind, Rgb, SavedPlay};

use super::*;

const PACK: &str = r##"{ "format": 1, "name": "Sweets", "rules": { "score.pig": 7, "score.block": 3, "rock.friction": 0.1 },
  "kinds": {
    "materials": { "jelly": { "like": "ice", "colour": "#F2559B", "density": 0.5, "bounce": 0.8 }, "rock": { "like": "stone" } },
    "pigs": { "gummy": { "like": "king", "radius": 0.6 } },
    "birds": { "gobstopper": { "trick": "dash", "mass": 4, "against": { "jelly": 0, "rock": 9 } } } },
  "episodes": [{ "name": "One", "levels": ["a.json", "sub\\b.json"] }] }"##;
const LEVEL: &str = r#"{ "format": 2, "name": "Hut", "pack": "sweets.pack.json", "sling": [0, 2], "birds": ["basic", "Gobstopper"],
  "rules": { "score.pig": 9 },
  "blocks": [{ "id": "wall", "shape": { "rect": [1, 4] }, "material": "JELLY", "at": [8, 2] }],
  "pigs": [{ "kind": "gummy", "at": [30, 0.6] }] }"#;

fn read(level: &str, pack: &str) -> Result<Level, FileError> {
    Level::from_json_with(level.as_bytes(), |_| Pack::from_json(pack.as_bytes()))
}

#[test]
fn own_kinds_take_their_numbers_from_the_pack_and_the_rest_from_what_they_are_like() {
    // In the air, the wall hits nothing but the bird.
    let floating = LEVEL.replace("[8, 2]", "[8, 3]").replace(r#""score.pig": 9"#, r#""world.gravity": 0"#);
    let level = read(&floating, PACK).unwrap();
    assert_eq!(
        (level.blocks[0].material, level.pigs[0].kind, level.birds[1]),
        (Material::Ice, PigKind::King, BirdKind::Dash)
    );
    let mut game = Game::new(&level).unwrap();
    let [wall, pig] = game.pieces() else { panic!("two pieces") };
    assert_eq!(
        (wall.colour, wall.max_health, pig.reach, pig.max_health),
        (Some(Rgb([0xf2, 0x55, 0x9b])), 24.0, 0.6, 32.0)
    );
    assert_eq!(pig.to_string(), "pigs[0] (gummy pig at 30.00, 0.60)");
    assert_near(piece(&game, "wall").unwrap().mass(), 2.0, 1.0e-5);

    game.play(Shot::new(1800, 300)).unwrap();
    assert_eq!((game.queue()[0].name.as_str(), game.queue()[0].radius), ("gobstopper", 0.42));
    game.launch(Shot::new(30, 500).tap_at(0)).unwrap();
    game.step();
    let (_, bird) = game.projectiles().next().unwrap();
    assert_near(bird.mass(), 4.0, 1.0e-5);
    assert_near(bird.velocity().length(), 1.7 * 11.0, 0.05);
    while !game.events().iter().any(|event| matches!(event, Event::Struck { piece: 0, .. })) {
        assert!(game.step());
    }
    assert_eq!(game.standing().next().unwrap().2, 1.0, "it does jelly no harm");
}

#[test]
fn an_own_kind_that_changes_nothing_plays_as_the_standard_one() {
    let mut level = field(&[BirdKind::Bomb]);
    level.blocks.extend([0.0, 2.0].map(|y| block(Material::Stone, [1.0, 2.0], [12.0, y])));
    let mut copy = level.clone();
    copy.kinds = serde_json::from_str(
        r#"{ "materials": { "a": { "like": "stone" } }, "birds": { "b": { "trick": "bomb" } } }"#,
    )
    .unwrap();
    copy.blocks.iter_mut().for_each(|block| block.own_material = Some("a".into()));
    copy.own_birds.insert(0, "b".into());
    let [plain, own] = [level, copy].map(|level| played(&level, Shot::new(50, 1000)));
    assert!(plain.score() > 0);
    assert_eq!(plain.state_hash(), own.state_hash());
    assert_eq!(Kinds::standard().birds.len(), BirdKind::ALL.len());
}

#[test]
fn a_levels_rules_come_before_its_packs() {
    let level = read(LEVEL, PACK).unwrap().standalone();
    assert_eq!(Vec::from_iter(level.rules), [("score.block".into(), 3.0), ("score.pig".into(), 9.0)]);
}

#[test]
fn a_replay_carries_what_it_needs_of_the_pack_and_no_more() {
    let level = read(LEVEL, PACK).unwrap();
    let json =
        SavedPlay::new(&level, &[Shot::new(30, 1000), Shot::new(200, 900).tap_at(9)]).unwrap().to_json();
    assert!(json.contains("jelly") && !json.contains("rock") && !json.contains("pack"));
    let saved = SavedPlay::from_json(json.as_bytes()).unwrap();
    assert_eq!(saved.replay.verify(&Game::new(&saved.level).unwrap()), Ok(()));
    assert_eq!((saved.level.content_hash(), saved.level.birds[1]), (level.content_hash(), BirdKind::Dash));
}

#[test]
fn a_level_changes_with_what_it_uses_of_its_pack_and_with_nothing_else_there() {
    let hash = |from: &str, to: &str| read(LEVEL, &PACK.replace(from, to)).unwrap().content_hash();
    let same = [
        ("a.json", "z.json"),
        ("Sweets", "Sours"),
        ("\"rock\": 9", "\"rock\": 2"),
        ("\"score.pig\": 7", "\"score.pig\": 8"),
    ];
    assert!(same.iter().all(|(from, to)| hash(from, to) == hash("?", "")));
    let changed =
        [("0.5", "0.6"), ("\"mass\": 4", "\"mass\": 5"), ("\"score.block\": 3", "\"score.block\": 4")];
    assert!(changed.iter().all(|(from, to)| hash(from, to) != hash("?", "")));
}

#[test]
fn a_level_is_written_back_naming_its_pack_and_its_kinds() {
    let level = read(LEVEL, PACK).unwrap();
    assert!(!level.to_json().contains("kinds"));
    assert_eq!(read(&level.to_json(), PACK).unwrap(), level);
    let pack = Pack::from_json(PACK.as_bytes()).unwrap();
    assert_eq!(Pack::from_json(pack.to_json().as_bytes()).unwrap(), pack);
    let paths: Vec<_> = pack.level_paths(Path::new("game/sweets.pack.json")).collect();
    assert_eq!(paths, [Path::new("game/a.json"), Path::new("game/sub/b.json")]);
}

#[test]
fn a_fault_in_a_pack_is_named_with_its_line() {
    for (from, to, line, words) in [
        ("0.8", "1.8", 3, "kinds.materials.jelly.bounce: it is 1.8"),
        ("#F2559B", "pink", 3, "a colour is #"),
        ("\"rock\": {", "\"wood\": {", 3, "`wood` is taken"),
        ("\"gummy\"", "\"jelly\"", 3, "`jelly` is taken"),
        ("\"gummy\"", "\"world\"", 4, "`world` is taken"),
        ("\"gummy\"", "\"gum.my\"", 4, "a name is"),
        ("\"jelly\": 0", "\"jely\": 0", 5, "did you mean `jelly`"),
        ("\"dash\"", "\"dush\"", 5, "did you mean `dash`"),
        ("rock.friction", "rock.frction", 1, "did you mean `rock.friction`"),
        ("sub\\\\b.json", "./a.json", 6, "listed twice"),
        ("a.json", "/a.json", 6, "from this file's folder"),
        ("a.json", "a.pack.json", 6, "cannot list a pack"),
    ] {
        let error = Pack::from_json(PACK.replace(from, to).as_bytes()).unwrap_err();
        assert!(error.message.contains(words), "{error}");
        assert_eq!(error.place.unwrap().line, line, "{words}");
    }
}

#[test]
fn a_level_without_its_pack_or_with_an_unknown_kind_is_refused() {
    assert!(
        Level::from_json(LEVEL.as_bytes())
            .unwrap_err()
            .message
            .contains("`sweets.pack.json` has not been read")
    );
    let error = read(LEVEL, "{ \"format\": 9 }").unwrap_err();
    assert!(
        error.fault == Fault::NewerFormat && error.message.contains("in `sweets.pack.json`: line 1"),
        "{error}"
    );
    for (from, to, line) in [("Gobstopper", "gobstoper", 1), ("JELLY", "jely", 3), ("gummy", "gumy", 4)] {
        let error = read(&LEVEL.replace(from, to), PACK).unwrap_err();
        assert!(error.message.contains(&format!("did you mean `{}`", from.to_lowercase())), "{error}");
        assert_eq!((error.fault, error.place.unwrap().line), (Fault::UnknownName, line));
    }
}

#[test]
fn the_manuals_pack_loads_with_every_kind_of_piece() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/sweets/sweets.pack.json");
    let levels: Vec<Level> =
        Pack::load(&path).unwrap().level_paths(&path).map(|path| Level::load(path).unwrap().level).collect();
    let kinds: Vec<PieceKind> = levels
        .iter()
        .flat_map(|level| Game::new(level).unwrap().pieces().to_vec())
        .map(|piece| piece.kind)
        .collect();
    assert!(
        [PieceKind::Balloon, PieceKind::Treasure, PieceKind::Link].iter().all(|kind| kinds.contains(kind))
    );
    for level in levels.iter().map(Level::standalone) {
        assert_eq!(Level::from_json(level.to_json().as_bytes()).unwrap(), level);
    }
}
