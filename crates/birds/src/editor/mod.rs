//! The level editor: its panels, and what each command does.

mod board;
mod dialogs;
mod draft;
mod files;
mod gate;
mod history;
mod inspector;
mod item;
mod palette;
mod picture;
mod snap;
mod toolbar;

use std::path::PathBuf;

use birds_rules::limits::{MAX_JOINTS, MAX_PIECES};
use birds_rules::phys::Vec2;
use board::Board;
use dialogs::{Answer, Dialog, Errand};
use draft::Draft;
use eframe::egui::{Context, Id, Panel, Pos2, Rect, ScrollArea, Sense, Ui, UiBuilder, ViewportCommand};
use gate::Gate;
use history::History;
use palette::{Palette, Tool};
use toolbar::Action;

use crate::app::Route;
use crate::catalogue::Course;
use crate::host::Host;
use crate::services::Services;
use crate::stage::{Stage, size_of};
use crate::theme::NARROW;

/// Points: the widths of the palette and the inspector.
const PANELS: [f32; 2] = [214.0, 268.0];

#[derive(Default)]
pub struct Editor {
    draft: Draft,
    /// As it was last opened or saved.
    saved: Draft,
    path: Option<PathBuf>,
    history: History,
    palette: Palette,
    board: Board,
    gate: Gate,
    dialog: Option<Dialog>,
    /// On a narrow screen, the inspector is shown in place of the palette.
    is_inspecting: bool,
    board_corner: Pos2,
}

impl Editor {
    /// If there is unsaved work, it asks about that, and the answer is no for now.
    pub fn may_quit(&mut self) -> bool {
        self.may_discard(Action::Quit)
    }

    fn may_discard(&mut self, action: Action) -> bool {
        if self.draft != self.saved {
            self.dialog = Some(Dialog::Discard(action));
        }
        self.draft == self.saved
    }

    pub fn on_screen(&self, point: Vec2) -> Option<Pos2> {
        self.board.view.map(|view| self.board_corner + view.to_pixels(point).to_array().into())
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) -> Option<Route> {
        let ctx = &ui.ctx().clone();
        if let Some(picked) = services.host.take_picked() {
            self.open(&picked, services).unwrap_or_else(|error| {
                services.tell(format!("{} was not opened: {error}", picked.path.display()))
            });
        }
        let typed =
            (self.dialog.is_none() && self.board.drag.is_none()).then(|| toolbar::typed(ctx)).flatten();
        let action = self.panels(ui).or(typed);
        self.show_board(ui, ui.available_rect_before_wrap(), services);
        if let Some(answer) = self.dialog.as_mut().and_then(|dialog| dialog.show(ctx)) {
            self.dialog = None;
            self.heed(answer, ctx, services);
        }
        self.gate.update(&self.draft);
        let route = action.and_then(|action| self.act(action, ctx, services));
        self.publish_if_due(ctx, services);
        // A larger level could be saved, but never opened again.
        if self.draft.items.len() > MAX_PIECES || self.draft.base.joints.len() > MAX_JOINTS {
            self.history.revert(&mut self.draft);
            self.board.selection.clear();
            services.tell(format!("A level holds at most {MAX_PIECES} pieces and {MAX_JOINTS} joints."));
        }

        if !ctx.input(|input| input.pointer.any_down()) && !ctx.text_edit_focused() {
            self.history.commit(&self.draft);
        }
        services.host.set_unsaved(self.draft != self.saved);
        if self.gate.is_busy() {
            ctx.request_repaint_after_secs(0.05);
        }
        route
    }

    fn panels(&mut self, ui: &mut Ui) -> Option<Action> {
        let action =
            Panel::top("toolbar").show(ui, |ui| ui.horizontal_wrapped(|ui| self.toolbar(ui)).inner).inner;
        let scrolled = |id: &'static str| ScrollArea::vertical().id_salt(id).auto_shrink(false);
        if ui.available_width() < NARROW {
            let panel = Panel::bottom("drawer").resizable(false).exact_size(0.42 * ui.available_height());
            let drawer = panel.show(ui, |ui| {
                ui.horizontal(|ui| {
                    [(false, "Pieces"), (true, "Details")]
                        .map(|(tab, label)| ui.selectable_value(&mut self.is_inspecting, tab, label))
                });
                if self.is_inspecting {
                    return scrolled("inspector").show(ui, |ui| self.inspector(ui)).inner;
                }
                scrolled("palette").show(ui, |ui| self.tools(ui));
                None
            });
            return drawer.inner.or(action);
        }
        Panel::left("left")
            .resizable(false)
            .exact_size(PANELS[0])
            .show(ui, |ui| scrolled("palette").show(ui, |ui| self.tools(ui)));
        let right = Panel::right("right").resizable(false).exact_size(PANELS[1]);
        right.show(ui, |ui| scrolled("inspector").show(ui, |ui| self.inspector(ui)).inner).inner.or(action)
    }

    fn toolbar(&self, ui: &mut Ui) -> Option<Action> {
        let is_possible = |action| match action {
            Action::Undo => self.history.can_undo(),
            Action::Redo => self.history.can_redo(),
            _ => true,
        };
        let file = &toolbar::FILE[..toolbar::FILE.len() - usize::from(!Host::HAS_PATHS)];
        let groups = [file, &toolbar::EDIT, &toolbar::PROVE].map(|group| {
            let action = toolbar::buttons(ui, group, is_possible);
            ui.add_space(10.0);
            action
        });
        if self.draft != self.saved {
            ui.small("Not saved");
        }
        groups.into_iter().flatten().next()
    }

    fn tools(&mut self, ui: &mut Ui) {
        self.palette.show(ui, &self.draft.base);
        ui.small("Snap to");
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.board.snap.to_grid, "grid");
            ui.checkbox(&mut self.board.snap.to_neighbours, "neighbours");
        });
        ui.separator();
        ui.small(self.palette.tool.advice());
    }

    fn inspector(&mut self, ui: &mut Ui) -> Option<Action> {
        let mut action = self.gate.show(ui).then_some(Action::ShowSolution);
        if !self.board.selection.is_empty() {
            inspector::selection(ui, &mut self.draft, &self.board.selection);
            action = ui.horizontal(|ui| toolbar::buttons(ui, &toolbar::SELECTED, |_| true)).inner.or(action);
            ui.separator();
        }
        // An id of its own keeps the focus in its fields when what is above comes and goes.
        ui.scope_builder(UiBuilder::new().scope_id(Id::unique("level")), |ui| {
            inspector::level(ui, &mut self.draft.base)
        });
        action
    }

    fn show_board(&mut self, ui: &mut Ui, rect: Rect, services: &mut Services) {
        let response = ui.interact(rect, ui.scope_id().with("board"), Sense::CLICK | Sense::DRAG);
        let view = self
            .board
            .view
            .filter(|view| view.size == size_of(rect))
            .unwrap_or_else(|| picture::framing(&self.draft, size_of(rect)));
        let mut stage = Stage::new(ui, rect, view);
        self.board_corner = rect.min;
        if let Some(remark) = self.board.handle(&response, &stage, &mut self.draft, &mut self.palette.tool) {
            services.tell(remark.into());
        }
        picture::level(&mut stage, &self.draft);
        picture::tool(&mut stage, &self.draft, &self.board, &self.palette.tool, response.hover_pos());
        self.gate
            .marks(&self.draft)
            .into_iter()
            .for_each(|(part, colour)| picture::outline(&stage, &self.draft, part, colour));
    }

    fn act(&mut self, action: Action, ctx: &Context, services: &mut Services) -> Option<Route> {
        let (draft, selection) = (&mut self.draft, &mut self.board.selection);
        match action {
            Action::Menu => return Some(Route::Menu),
            Action::Test | Action::ShowSolution => {
                let course = Course::new(draft.to_level(), self.gate.measured().cloned());
                return Some(Route::Trial(Box::new(course), action == Action::ShowSolution));
            }
            Action::New | Action::Open | Action::Quit => {
                if self.may_discard(action) {
                    self.abandon_for(action, ctx, services);
                }
            }
            Action::Save | Action::SaveAs => {
                self.ask_for_file(Errand::Save, action == Action::Save, ctx, services)
            }
            Action::Undo => self.history.undo(draft),
            Action::Redo => self.history.redo(draft),
            Action::Settle => {
                draft.settle().unwrap_or_else(|error| services.tell(format!("It cannot settle: {error}")))
            }
            Action::Check | Action::Publish => {
                self.gate.check(draft);
                (self.gate.will_publish, self.is_inspecting) = (action == Action::Publish, true);
            }
            Action::Duplicate => *selection = draft.duplicate(selection),
            Action::Delete => draft.delete(selection),
            Action::SelectAll => *selection = draft.parts().collect(),
            Action::Deselect => self.palette.tool = Tool::Select,
            Action::Frame => self.board.view = None,
            Action::Nudge(by) => draft.shift(selection, by, Vec2::ZERO, 0.0),
            Action::Turn(degrees) => {
                let [low, high] = draft.bounds(selection.iter().copied())?;
                draft.shift(selection, Vec2::ZERO, 0.5 * (low + high), degrees);
            }
        }
        if matches!(
            action,
            Action::Undo | Action::Redo | Action::Delete | Action::Deselect | Action::Check | Action::Publish
        ) {
            self.board.selection.clear();
        }
        ctx.request_repaint();
        None
    }

    /// Does what may lose the level under edit.
    fn abandon_for(&mut self, action: Action, ctx: &Context, services: &mut Services) {
        match action {
            Action::Open => return self.ask_for_file(Errand::Open, false, ctx, services),
            Action::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
            _ => {}
        }
        *self = Self::default();
    }

    fn heed(&mut self, answer: Answer, ctx: &Context, services: &mut Services) {
        match answer {
            Answer::Cancel => {}
            Answer::SaveFirst => self.ask_for_file(Errand::Save, true, ctx, services),
            Answer::Discard(action) => self.abandon_for(action, ctx, services),
            Answer::Chosen(errand, path) => self.chosen(errand, path, services),
            Answer::Replace(errand, path) => self.run(errand, path, services),
        }
        ctx.request_repaint();
    }

    fn publish_if_due(&mut self, ctx: &Context, services: &mut Services) {
        if !self.gate.is_busy() && self.dialog.is_none() && std::mem::take(&mut self.gate.will_publish) {
            match self.gate.passed() {
                Some(_) => self.ask_for_file(Errand::Publish, true, ctx, services),
                None => services.tell(
                    "Not published: a level must stand, and have a known win. It can be saved as a draft."
                        .into(),
                ),
            }
            ctx.request_repaint();
        }
    }
}
