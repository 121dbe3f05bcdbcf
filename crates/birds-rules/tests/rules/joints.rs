//! Ropes, hinges, welds and concave pieces.

use birds_rules::phys::Vec2;
use birds_rules::{Fault, Joint, JointKind, Layout, SavedPlay, Terrain};

use super::*;

/// A 2 m by 1 m stone, which weighs 80 N, held in mid-air by one joint at its left end or above its middle.
fn held(kind: JointKind, strength: Option<f32>) -> Level {
    let mut level = field(&[BirdKind::Heavy]);
    let mut stone = block(Material::Stone, [2.0, 1.0], [10.0, 4.5]);
    stone.id = Some("stone".into());
    let mut joint = Joint::new(kind, "stone", if kind == JointKind::Rope { [10.0, 5.5] } else { [9.0, 5.0] });
    (joint.end, joint.strength) = ((kind == JointKind::Rope).then_some([10.0, 9.5]), strength);
    (level.blocks, level.joints) = (vec![stone], vec![joint]);
    level
}

fn stone(game: &Game) -> Vec2 {
    game.standing().next().unwrap().1.position()
}

#[test]
fn a_rope_or_weld_holds_up_to_its_strength() {
    for kind in [JointKind::Rope, JointKind::Weld] {
        let [strong, weak] = [200.0, 70.0].map(|strength| Game::new(&held(kind, Some(strength))).unwrap());
        assert_near(stone(&strong).y, 5.0, 0.02);
        assert_near(strong.joints().next().unwrap().1.force().y, 80.0, 1.0);
        assert!(weak.joints().count() == 0 && stone(&weak).y < 1.1);
    }
}

#[test]
fn a_hinged_piece_swings_at_a_fixed_distance() {
    let at = stone(&Game::new(&held(JointKind::Hinge, None)).unwrap());
    assert!(at.y < 4.8);
    assert_near(at.distance(Vec2::new(9.0, 5.0)), 1.0, 0.01);
}

#[test]
fn a_bird_snaps_a_weld() {
    let mut level = held(JointKind::Weld, None);
    level.sling = [0.0, 6.0];
    let mut game = launched(&level, Shot::new(0, 1000));
    let snaps = run(&mut game, WHOLE_SHOT)
        .into_iter()
        .filter(|(_, event)| matches!(event, Event::Snapped { joint: 0, .. }));
    assert_eq!((snaps.count(), game.joints().count()), (1, 0));
}

#[test]
fn pieces_that_are_pinned_together_may_overlap() {
    let mut level = held(JointKind::Hinge, None);
    let mut post = Terrain::new(Outline::Rect([1.0, 5.0]), [9.0, 2.5]);
    post.id = Some("post".into());
    level.terrain.push(post);
    assert_eq!(Layout::new(&level).unwrap().overlaps(0.05).len(), 1);
    level.joints[0].to = Some("post".into());
    assert_eq!(Layout::new(&level).unwrap().overlaps(0.05).len(), 0);
}

#[test]
fn a_wrong_joint_is_refused_at_its_line() {
    let json = held(JointKind::Rope, None).to_json();
    let line = 1 + json.lines().position(|line| line.contains("rope")).unwrap();
    for (good, bad, words) in [
        (r#""piece": "stone""#, r#""piece": "stoen""#, "did you mean `stone`"),
        (r#""piece": "stone""#, r#""piece": "stone", "to": "stone""#, "to itself"),
        (r#", "end": [10, 9.5]"#, "", "needs `end`"),
        (r#"[10, 9.5]"#, r#"[10, 9.5], "length": 2"#, "the length is 2"),
        ("rope", "weld", "a weld has no `end`"),
    ] {
        let error = Level::from_json(json.replace(good, bad).as_bytes()).unwrap_err();
        assert!(error.message.contains(words), "{error}");
        assert_eq!(error.place.unwrap().line, line);
    }
}

#[test]
fn a_pig_rests_in_the_hollow_of_concave_terrain() {
    let mut level = field(&[BirdKind::Basic]);
    let cup = [[-3.0, 0.0], [3.0, 0.0], [3.0, 4.0], [1.0, 1.0], [-1.0, 1.0], [-3.0, 4.0]];
    level.terrain.push(Terrain::new(Outline::Polygon(cup.into()), [10.0, 0.0]));
    level.pigs[0].at = [10.0, 3.0];
    assert_near(Game::new(&level).unwrap().standing().last().unwrap().1.position().y, 1.5, 0.01);
}

#[test]
fn a_saved_play_carries_its_level() {
    let (level, shot) = (held(JointKind::Rope, None), Shot::new(250, 900));
    let json = SavedPlay::new(&level, &[shot]).unwrap().to_json();
    let play = SavedPlay::from_json(json.as_bytes()).unwrap();
    assert_eq!((&play.level, play.replay.hash), (&level, played(&level, shot).state_hash()));
    let error = SavedPlay::from_json(json.replace("[2.0,1.0]", "[2.0,-1.0]").as_bytes()).unwrap_err();
    assert_eq!(error.fault, Fault::BadValue);
}
