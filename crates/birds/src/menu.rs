//! The title, and a card for each level.

use birds_draw::View;
use birds_rules::phys::{Pose, Vec2};
use birds_rules::{BirdKind, Outline, PieceKind, PigKind};
use eframe::egui::{
    Align2, Color32, FontId, Key, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder,
    WidgetInfo, vec2,
};

use crate::catalogue::{Catalogue, PlayableLevel};
use crate::progress::Best;
use crate::route::Route;
use crate::services::Services;
use crate::theme::{self, GOLD, INK, PAPER};
use crate::viewport::{Viewport, size_of};

/// A card's minimum width. All lengths here are in points.
const CARD_WIDTH: f32 = 164.0;
const CARD_HEIGHT: f32 = 82.0;
const GAP: f32 = 10.0;
/// The maximum width of the grid of cards.
const MAX_WIDTH: f32 = 1120.0;

pub fn show(ui: &mut Ui, catalogue: &Catalogue, services: &mut Services) -> Option<Route> {
    let screen = ui.max_rect();
    Viewport::new(ui, screen, View::framing(size_of(screen), [0.0, 1.0], 22.0)).art().landscape(0.0);
    let column = Rect::from_center_size(
        screen.center(),
        vec2((screen.width() - 2.0 * GAP).min(MAX_WIDTH), screen.height()),
    );
    let mut ui = ui.new_child(UiBuilder::new().max_rect(column));
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    ScrollArea::vertical().show(&mut ui, |ui| contents(ui, catalogue, services)).inner
}

fn contents(ui: &mut Ui, catalogue: &Catalogue, services: &mut Services) -> Option<Route> {
    title(ui, &catalogue.title);
    let levels = &catalogue.levels;
    let mut route = None;
    let stars: u32 = levels
        .iter()
        .filter_map(|playable| services.progress.best(&playable.key()))
        .map(|best| best.stars)
        .sum();
    let next = levels.iter().position(|playable| services.progress.best(&playable.key()).is_none());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 36.0;
        if ui.button("Level editor").clicked() {
            route = Some(Route::Editor);
        }
        if ui.button(services.sound_label()).clicked() || theme::pressed(ui.ctx(), Key::M) {
            services.toggle_sound();
        }
        ui.label(format!("{stars} of {} stars", 3 * levels.len()));
    });
    let columns = (((ui.available_width() + GAP) / (CARD_WIDTH + GAP)) as usize).max(1);
    let width = (ui.available_width() + GAP) / columns as f32 - GAP;
    let mut rest = &levels[..];
    for (name, count) in &catalogue.episodes {
        if catalogue.episodes.len() > 1 {
            ui.heading(name);
        }
        for row in rest.split_off(..*count).unwrap_or_default().chunks(columns) {
            ui.horizontal(|ui| {
                for playable in row {
                    if card(
                        ui,
                        playable,
                        services.progress.best(&playable.key()),
                        width,
                        playable.number == next,
                    ) {
                        route = playable.number.map(Route::BuiltIn);
                    }
                }
            });
        }
    }
    ui.add_space(GAP);
    let is_enter_free = ui.memory(|memory| memory.focused().is_none());
    route.or(next.filter(|_| is_enter_free && theme::pressed(ui.ctx(), Key::Enter)).map(Route::BuiltIn))
}

fn title(ui: &mut Ui, name: &str) {
    let size = (1.265 * ui.available_width() / name.chars().count().max(11) as f32).min(68.0);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 1.9 * size), Sense::hover());
    let words = theme::banner(
        ui.painter(),
        rect.center() + vec2(0.0, 0.15 * size),
        Align2::CENTER_CENTER,
        name,
        size,
    );
    let beside = |side: f32| {
        let center = words.center() + vec2(side * (0.5 * words.width() + 0.95 * size), 0.0);
        Viewport::icon(ui, Rect::from_center_size(center, vec2(1.6 * size, 1.6 * size)), 1.6)
    };
    beside(-1.0).art().bird(BirdKind::Basic, Pose::new(Vec2::ZERO, 0.2), 1.0);
    beside(1.0).art().piece(
        PieceKind::Pig(PigKind::King),
        &Outline::Circle(1.0),
        Pose::new(Vec2::ZERO, -0.1),
        0,
    );
}

/// Returns whether it was clicked.
fn card(ui: &mut Ui, playable: &PlayableLevel, best: Option<&Best>, width: f32, is_next: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CARD_HEIGHT), Sense::click());
    let (name, stars) = (&playable.level.name, best.map_or(0, |best| best.stars));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name}, {stars} of 3 stars")));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let fill = if response.hovered() || response.has_focus() { Color32::WHITE } else { PAPER };
    let edge = if response.has_focus() {
        Stroke::new(3.0, INK)
    } else if is_next {
        Stroke::new(4.0, GOLD)
    } else {
        Stroke::new(1.5, INK)
    };
    let painter = ui.painter_at(rect);
    painter.rect(rect, 12, fill, edge, StrokeKind::Inside);
    let text = |offset: [f32; 2], words: &str, size: f32| {
        painter.text(rect.min + offset.into(), Align2::LEFT_CENTER, words, FontId::proportional(size), INK)
    };
    text([12.0, 19.0], &format!("{}. {name}", playable.number.map_or(0, |number| number + 1)), 15.0);
    theme::stars(&painter, rect.min + vec2(42.0, 44.0), 9.5, stars as f32);
    text([12.0, 66.0], &best.map_or(String::new(), |best| format!("Best {}", best.score)), 13.0);
    if let Some(&bird) = playable.level.birds.first() {
        let corner = Rect::from_center_size(rect.max - vec2(34.0, 26.0), vec2(56.0, 56.0));
        Viewport::icon(ui, corner, 2.0).art().bird(bird, Pose::new(Vec2::ZERO, 0.0), 1.0);
    }
    response.clicked()
}
