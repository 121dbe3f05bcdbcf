//! The application: it owns the screens and switches between them.

use std::fmt;
use std::path::Path;

use birds_rules::{FileError, Level, Pack, file};
use birds_search::Record;
use eframe::egui::{Ui, ViewportCommand};

use crate::catalogue::{Catalogue, PlayableLevel};
use crate::editor::Editor;
use crate::host::{Host, Picked};
use crate::play::{Mode, Play};
use crate::route::Route;
use crate::services::Services;
use crate::{menu, theme};

enum Screen {
    Menu,
    Editor,
    Play(Box<Play>),
}

/// The whole game.
pub struct App {
    screen: Screen,
    catalogue: Catalogue,
    /// It keeps its work while other screens are shown.
    editor: Editor,
    services: Services,
    is_styled: bool,
}

impl App {
    /// The game at its menu.
    pub fn new(host: Host) -> Self {
        Self {
            screen: Screen::Menu,
            catalogue: Catalogue::built_in(),
            editor: Editor::default(),
            services: Services::new(host),
            is_styled: false,
        }
    }

    /// Shows the editor.
    pub fn edit(&mut self) {
        self.screen = Screen::Editor;
    }

    /// Opens a level: in the editor if that is shown, and else to play it. A pack's levels replace those on the menu.
    pub fn open(&mut self, path: &Path) -> Result<(), FileError> {
        if Pack::is_pack(path) {
            return Catalogue::load(path).map(|catalogue| self.catalogue = catalogue);
        }
        if matches!(self.screen, Screen::Editor) {
            return self
                .editor
                .open(&Picked { path: path.into(), bytes: file::read(path)? }, &mut self.services);
        }
        let playable =
            PlayableLevel::new(Level::load(path)?.level, Record::beside(path).and_then(Result::ok));
        self.screen = Screen::Play(Box::new(Play::new(playable, Mode::Score { has_next: false })?));
        Ok(())
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.is_styled, true) {
            theme::apply(ui.ctx());
            ui.reset_style();
        }
        if ui.input(|input| input.viewport().close_requested()) && !self.editor.may_quit() {
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
            self.screen = Screen::Editor;
        }
        let route = match &mut self.screen {
            Screen::Menu => menu::show(ui, &self.catalogue, &mut self.services),
            Screen::Editor => self.editor.show(ui, &mut self.services),
            Screen::Play(play) => play.show(ui, &mut self.services),
        };
        if let Some(route) = route {
            self.follow(route)
                .unwrap_or_else(|error| self.services.notify(format!("The level cannot be played: {error}")));
            // Clears the focus, or the space bar would press the last button again.
            ui.memory_mut(|memory| memory.stop_text_input());
            ui.ctx().request_repaint();
        }
        self.services.end_frame(ui.ctx());
    }

    fn follow(&mut self, route: Route) -> Result<(), FileError> {
        self.screen = match route {
            Route::Menu => Screen::Menu,
            Route::Editor => Screen::Editor,
            Route::BuiltIn(number) => {
                let mode = Mode::Score { has_next: number + 1 < self.catalogue.levels.len() };
                Screen::Play(Box::new(Play::new(self.catalogue.levels[number].clone(), mode)?))
            }
            Route::PlayTest { playable, show_solution } => {
                let mut play = Play::new(*playable, Mode::PlayTest)?;
                if show_solution {
                    play.start_demo();
                }
                Screen::Play(Box::new(play))
            }
        };
        Ok(())
    }

    /// Where a point of the level was last drawn, so that a test can point at it.
    pub fn on_screen(&self, point: [f32; 2]) -> Option<eframe::egui::Pos2> {
        match &self.screen {
            Screen::Menu => None,
            Screen::Editor => self.editor.on_screen(point.into()),
            Screen::Play(play) => play.on_screen(point.into()),
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App").finish_non_exhaustive()
    }
}
