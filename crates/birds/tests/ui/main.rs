//! The game and the editor, driven through their widgets and the pointer, with no window.

mod editor;
mod game;

use std::path::PathBuf;

use birds::{App, Host};
use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

struct Player {
    ui: Harness<'static, App>,
    folder: TempDir,
}

impl Player {
    fn new() -> Self {
        Self::in_folder(tempfile::tempdir().unwrap())
    }

    fn in_folder(folder: TempDir) -> Self {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.05).with_max_steps(1);
        let mut ui = builder
            .build_ui_state(|ui, app: &mut App| app.show(ui), App::new(Host::new(folder.path().into())));
        ui.run_steps(3);
        Self { ui, folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn sees(&self, words: &str) -> bool {
        self.ui.query_all_by_label_contains(words).next().is_some()
    }

    /// The frames are only a bound on a hang.
    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        for _ in 0..20_000 {
            if self.sees(words) {
                return self.ui.run_steps(3);
            }
            self.ui.step();
            if self.sees("Cancel check") {
                std::thread::sleep(std::time::Duration::from_millis(30));
            }
        }
        panic!("{words:?} never showed");
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.ui.get_by_label(label).click();
        self.ui.run_steps(4);
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.ui.key_press_modifiers(modifiers, key);
        self.ui.run_steps(3);
    }

    fn at(&self, point: [f32; 2]) -> Pos2 {
        self.ui.state().on_screen(point).unwrap()
    }

    /// Presses at the first point, and lets go at the last.
    fn drag(&mut self, path: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = path.iter().map(|&at| Event::PointerMoved(at));
        for event in [Event::PointerMoved(path[0]), button(path[0], true)]
            .into_iter()
            .chain(moves)
            .chain([button(path[path.len() - 1], false)])
        {
            self.ui.event(event);
        }
        self.ui.run_steps(2);
    }
}
