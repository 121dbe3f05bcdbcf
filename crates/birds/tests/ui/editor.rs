//! Building, undoing, checking and publishing.

use std::fs;

use birds_rules::{BirdKind, JointKind, Level, Material, Outline};
use birds_search::{Check, Mode, Options, Record, Status};
use eframe::egui::accesskit::Role;
use eframe::egui::{ViewportEvent, ViewportId, vec2};

use super::*;

impl Player {
    fn editing() -> Self {
        let mut player = Self::new();
        player.click("Level editor");
        player
    }

    fn place(&mut self, tool: &str, points: &[[f32; 2]]) {
        self.click(tool);
        points.iter().for_each(|&point| self.drag(&[self.at(point)]));
    }

    fn fill_in(&mut self, label: &str, text: &str) {
        self.ui.get_by_role_and_label(Role::TextInput, label).focus();
        self.ui.run_steps(2);
        self.key(Modifiers::COMMAND, Key::A);
        self.ui.event(Event::Text(text.into()));
        self.ui.run_steps(2);
    }

    fn choose(&mut self, name: &str) {
        self.fill_in("File", self.path(name).to_str().unwrap());
        self.click("OK");
    }

    /// Saves the draft, and reads it back.
    fn level(&mut self) -> Level {
        self.click("Save");
        if self.sees("Save the draft") {
            self.choose("draft");
        }
        Level::load(self.path("draft.json")).unwrap().level
    }
}

#[test]
fn a_hut_is_built_checked_and_published() {
    let mut player = Player::editing();
    player.place("post", &[[16.03, 0.9], [18.8, 1.1]]);
    player.place("plank", &[[17.4, 2.3]]);
    player.place("small pig", &[[17.4, 0.4]]);
    player.place("box", &[[22.0, 6.0]]);
    player.click("Publish");
    player.wait_for("Not published");
    assert!(player.sees("does not stand") && !player.sees("Publish the level"));

    player.click("Undo");
    player.click("Publish");
    player.wait_for("Publish the level");
    player.choose("hut.json");
    let path = player.path("hut.json");
    let level = Level::load(&path).unwrap().level;
    assert_eq!(
        level.blocks.iter().map(|block| block.at).collect::<Vec<_>>(),
        [[16.0, 1.0], [18.8, 1.0], [17.4, 2.2]]
    );
    assert_eq!(
        Check::new(level, Record::beside(&path), Options::default().mode(Mode::Quick)).run().status(),
        Status::Pass
    );

    player.click("Show solution");
    player.wait_for("Level cleared!");
    player.click("Back to editor");
    assert!(player.sees("Two stars at"));
}

#[test]
fn pieces_are_moved_resized_turned_copied_and_deleted_and_all_can_be_undone() {
    let mut player = Player::editing();
    player.place("box", &[[10.5, 0.5], [14.5, 0.5]]);
    player.click("Select");
    let before = player.level();
    player.drag(&[player.at([10.5, 0.5]), player.at([12.0, 1.0]), player.at([14.45, 1.6])]);
    assert_eq!(player.level().blocks[0].at, [14.5, 1.5]);
    let handle = player.at([15.0, 2.0]) + vec2(9.0, -9.0);
    player.drag(&[handle, handle + (player.at([2.0, 0.0]) - player.at([0.0, 0.0]))]);
    let knob = player.at([15.5, 2.0]) - vec2(0.0, 28.0);
    player.drag(&[knob, player.at([12.0, 1.5])]);
    let block = player.level().blocks.remove(0);
    assert_eq!((block.shape, block.at, block.degrees), (Outline::Rect([3.0, 1.0]), [15.5, 1.5], 90.0));

    player.drag(&[player.at([9.0, 6.0]), player.at([20.0, -1.0])]);
    player.key(Modifiers::COMMAND, Key::D);
    assert_eq!(player.level().blocks.len(), 4);
    player.key(Modifiers::NONE, Key::Delete);
    let after = player.level();
    assert_eq!(after.blocks.len(), 2);
    (0..5).for_each(|_| player.key(Modifiers::COMMAND, Key::Z));
    assert_eq!(player.level(), before);
    (0..5).for_each(|_| player.click("Redo"));
    assert_eq!(player.level(), after);
}

#[test]
fn polygons_joints_birds_and_names_reach_the_file() {
    let mut player = Player::editing();
    player.click("earth");
    player.place("polygon", &[[20.0, 0.0], [26.0, 0.0], [24.0, 3.0], [20.0, 0.0]]);
    player.key(Modifiers::NONE, Key::Escape);
    player.click("stone");
    player.place("ball", &[[12.0, 4.0]]);
    player.place("rope", &[[12.0, 9.0], [12.0, 4.0]]);
    player.click("Remove bird 1: basic");
    player.click("Add a bomb bird");
    // Typing must not reach the editor's own keys.
    player.fill_in("Name", "Swing!");
    [Key::Backspace, Key::T].into_iter().for_each(|key| player.key(Modifiers::NONE, key));
    let level = player.level();
    assert_eq!((level.name.as_str(), &level.birds[..]), ("Swing", &[BirdKind::Basic, BirdKind::Bomb][..]));
    assert_eq!((level.terrain.len(), level.blocks[0].material), (1, Material::Stone));
    assert_eq!((level.joints[0].kind, level.joints[0].end), (JointKind::Rope, Some([12.0, 9.0])));
}

#[test]
fn nothing_is_lost_or_replaced_without_a_question() {
    let mut player = Player::editing();
    fs::write(player.path("other.json"), "precious").unwrap();
    player.place("TNT", &[[9.0, 0.5]]);
    player.click("New");
    player.click("Keep editing");
    player.click("Save");
    player.choose("other.json");
    player.click("Keep it");
    player.click("Open");
    player.click("Discard them");
    player.choose("other.json");
    assert!(player.sees("was not opened"));
    assert_eq!(
        (player.level().tnt.len(), fs::read_to_string(player.path("other.json")).unwrap().as_str()),
        (1, "precious")
    );
}

#[test]
fn science_birds_opens_and_is_saved_beside_itself_and_a_check_can_be_cancelled() {
    let (mut player, xml) =
        (Player::editing(), include_str!("../../../birds-rules/tests/fixtures/science-birds.xml"));
    fs::write(player.path("draft.xml"), xml).unwrap();
    player.click("Open");
    player.choose("draft.xml");
    assert_eq!(player.level(), Level::from_science_birds("draft", xml.as_bytes()).unwrap().level);
    player.click("Check");
    player.ui.query_by_label("Cancel check").into_iter().for_each(|button| button.click());
    player.ui.run_steps(3);
    assert!(!player.sees("Cancel check"));
}

#[test]
fn closing_the_window_from_any_screen_asks_about_unsaved_work() {
    let mut player = Player::editing();
    player.place("TNT", &[[9.0, 0.5]]);
    player.click("Menu");
    player.ui.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    player.ui.run_steps(3);
    assert!(player.sees("Unsaved changes"));
}

#[test]
fn a_draft_that_is_no_valid_level_opens_to_be_mended() {
    let mut player = Player::editing();
    let draft = r#"{ "format": 1, "name": "", "sling": [0, -2], "birds": [],
        "blocks": [{ "shape": { "circle": -1 }, "material": "ice", "at": [1e39, 0] }] }"#;
    fs::write(player.path("draft.json"), draft).unwrap();
    player.click("Open");
    player.choose("draft.json");
    assert!(player.sees("needs mending"));
    for key in [Key::A, Key::D] {
        player.key(Modifiers::COMMAND, key);
    }
    player.click("Play-test");
    assert!(player.sees("cannot be played"));
}
