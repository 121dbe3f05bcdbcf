//! Aiming, winning, losing, and progress.

use std::fs;

use birds_rules::{Game, SavedPlay, Shot};
use eframe::egui::vec2;

use super::*;

const SLING: [f32; 2] = [0.0, 2.0];

impl Player {
    fn start_first_level(&mut self) {
        self.ui.get_by_label_contains("First hut").click();
        self.ui.run_steps(80);
    }

    fn pull(&mut self, x: f32, y: f32) {
        let sling = self.at(SLING);
        self.drag(&[sling, sling + vec2(x, y)]);
    }

    fn saved_play(&mut self) -> SavedPlay {
        self.click("Save replay");
        let file = self.path("replays").read_dir().unwrap().next().unwrap().unwrap();
        SavedPlay::from_json(&fs::read(file.path()).unwrap()).unwrap()
    }
}

#[test]
fn a_drag_wins_the_first_level_and_the_stars_outlast_the_game() {
    let mut player = Player::new();
    player.start_first_level();
    player.pull(-150.0, 21.0);
    player.wait_for("Level cleared!");
    let play = player.saved_play();
    // atan(21 / 150) is 8.0 degrees.
    assert_eq!((&play.replay.shots[..], play.replay.won), (&[Shot::new(80, 1000)][..], true));
    assert!(player.sees(&format!("{} points", play.replay.score)));
    play.replay.verify(&Game::new(&play.level).unwrap()).unwrap();
    assert!(!Player::in_folder(player.folder).sees("First hut, 0 of 3"));
}

#[test]
fn a_bird_that_is_put_back_is_not_fired_and_two_misses_lose() {
    let mut player = Player::new();
    player.start_first_level();
    let sling = player.at(SLING);
    player.drag(&[sling, sling + vec2(-90.0, 30.0), sling + vec2(-4.0, 0.0)]);
    assert!(player.sees("Drag the bird back"));
    for _ in 0..2 {
        player.pull(100.0, 0.0);
        player.ui.run_steps(260);
    }
    player.wait_for("Out of birds");
    assert!(!player.path("progress.json").exists());
    player.click("Play again");
    assert!(player.sees("Drag the bird back"));
}

#[test]
fn the_keys_aim_fire_and_tap_and_a_pause_stops_time() {
    let mut player = Player::new();
    let level = r#"{ "format": 1, "name": "Dash", "sling": [0, 2], "birds": ["dash"], "pigs": [{ "kind": "small", "at": [-9, 0.5] }] }"#;
    let path = player.path("dash.json");
    fs::write(&path, level).unwrap();
    player.ui.state_mut().open(&path).unwrap();
    for key in [Key::Space, Key::ArrowUp, Key::ArrowLeft, Key::Space, Key::P] {
        player.key(Modifiers::NONE, key);
    }
    player.ui.run_steps(300);
    player.click("Resume");
    player.key(Modifiers::NONE, Key::Space);
    player.wait_for("Out of birds");
    let Shot { angle, power, tap, .. } = player.saved_play().replay.shots[0];
    assert_eq!((angle, power, tap.is_some()), (210, 890, true));
}

#[test]
fn show_me_wins_but_earns_nothing() {
    let mut player = Player::new();
    player.start_first_level();
    player.click("Pause");
    player.click("Show me");
    player.wait_for("Level cleared!");
    assert!(!player.path("progress.json").exists());
}

fn with_progress(text: &str) -> Player {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("progress.json"), text).unwrap();
    Player::in_folder(folder)
}

#[test]
fn progress_of_format_1_opens() {
    let player = with_progress(include_str!("../fixtures/progress-1.json"));
    assert!(player.sees("First hut, 3 of 3") && player.sees("Stilts, 1 of 3") && player.sees("Sound: off"));
}

#[test]
fn damaged_progress_is_set_aside_and_newer_progress_is_left_alone() {
    for (text, kept_as) in
        [(r#"{ "format": 1, "lev"#, "progress.damaged-1.json"), (r#"{ "format": 99 }"#, "progress.json")]
    {
        let mut player = with_progress(text);
        assert!(player.sees("rogress"));
        player.start_first_level();
        player.pull(-150.0, 21.0);
        player.wait_for("Level cleared!");
        assert_eq!(fs::read_to_string(player.path(kept_as)).unwrap(), text);
    }
}

#[test]
fn a_timed_level_of_a_pack_is_won_by_its_record_and_a_players_wait_is_saved() {
    let start = || {
        let mut player = Player::new();
        player.ui.state_mut().open("../../docs/sweets/sweets.pack.json".as_ref()).unwrap();
        player.ui.run_steps(3);
        player.ui.get_by_label_contains("Conveyor").click();
        player.ui.run_steps(80);
        player
    };
    let mut watcher = start();
    watcher.click("Pause");
    watcher.click("Show me");
    watcher.wait_for("Level cleared!");

    let mut player = start();
    for _ in 0..2 {
        player.pull(100.0, 0.0);
        player.ui.run_steps(300);
    }
    player.wait_for("Out of birds");
    let play = player.saved_play();
    assert!(play.replay.shots[0].wait > 0 && play.level.pack.is_none());
    play.replay.verify(&Game::new(&play.level).unwrap()).unwrap();
}
