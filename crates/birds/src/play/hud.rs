//! The HUD: the score, the buttons, and the pause, win and loss dialogs.

use birds_rules::Phase;
use birds_rules::file::printable;
use eframe::egui::{Align2, Area, Button, Context, Id, Key, RichText, Sense, Ui, vec2};

use super::state::{Mode, Play};
use crate::services::Services;
use crate::theme::{self, pressed};

/// Seconds from a level's end to its card, and for each star to grow.
const CARD_DELAY: f32 = 0.5;
const STAR_TIME: f32 = 0.3;
const CARD_WIDTH: f32 = 320.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pause,
    Restart,
    ShowMe,
    Sound,
    SaveReplay,
    Next,
    Leave,
}

pub fn show(ui: &mut Ui, play: &Play, services: &Services) -> Option<Command> {
    let (ctx, is_over) = (ui.ctx(), matches!(play.game.phase(), Phase::Won | Phase::Lost));
    scoreboard(ui, play, services);
    let clicked = if is_over {
        (play.round.idle > CARD_DELAY).then(|| ending(ctx, play)).flatten()
    } else if play.round.is_paused {
        paused(ctx, play, services)
    } else {
        advice(ctx, play);
        buttons(ctx, play)
    };
    let escape = if is_over || play.mode == Mode::PlayTest { Command::Leave } else { Command::Pause };
    let own = if is_over { (Key::S, Command::SaveReplay) } else { (Key::P, Command::Pause) };
    let keys = [(Key::R, Command::Restart), (Key::M, Command::Sound), (Key::Escape, escape), own];
    clicked.or(keys.into_iter().find_map(|(key, command)| pressed(ctx, key).then_some(command)))
}

fn scoreboard(ui: &Ui, play: &Play, services: &Services) {
    let corner = ui.max_rect().right_top() + vec2(-14.0, 8.0);
    let score = theme::banner(ui.painter(), corner, Align2::RIGHT_TOP, &play.game.score().to_string(), 32.0);
    if let Some(best) = services.progress.best(&play.playable.key()) {
        theme::banner(
            ui.painter(),
            score.right_bottom(),
            Align2::RIGHT_TOP,
            &format!("Best {}", best.score),
            16.0,
        );
    }
}

fn buttons(ctx: &Context, play: &Play) -> Option<Command> {
    let first = if play.mode == Mode::PlayTest {
        ("Back to editor", Command::Leave)
    } else {
        ("Pause", Command::Pause)
    };
    let area = Area::new(Id::unique("buttons")).anchor(Align2::LEFT_TOP, [10.0, 10.0]);
    let row = |ui: &mut Ui| {
        // The buttons take no focus, so the arrow keys and the space bar keep controlling the game.
        let button = |label| Button::new(label).min_size(vec2(0.0, 38.0)).sense(Sense::CLICK);
        [first, ("Restart", Command::Restart)]
            .map(|(label, command)| ui.add(button(label)).clicked().then_some(command))
    };
    area.show(ctx, |ui| ui.horizontal(row).inner).inner.into_iter().flatten().next()
}

fn advice(ctx: &Context, play: &Play) {
    let (level, game) = (&play.playable.level, &play.game);
    let text = match play.aim.shot {
        _ if play.round.is_demo => "Watch: this is the best win that was found.".into(),
        Some(shot) => shot.to_string(),
        None if game.shots().is_empty() => printable(
            &level.hint.as_ref().map_or(level.name.clone(), |hint| format!("{}: {hint}", level.name)),
        ),
        None if game.can_tap() => "Tap to use this bird's trick.".into(),
        None if game.shot_ticks() > 240 && game.phase() == Phase::Flying && !play.round.is_fast_forward => {
            "Tap to hurry.".into()
        }
        None => return,
    };
    let width = ctx.content_rect().width();
    let area = Area::new(Id::unique(("advice", text.len())))
        .anchor(Align2::CENTER_TOP, [0.0, if width < theme::NARROW { 76.0 } else { 10.0 }]);
    area.interactable(false).fade_in(false).show(ctx, |ui| {
        ui.set_max_width(if width < theme::NARROW { width - 24.0 } else { width - 440.0 });
        theme::card().inner_margin(vec2(12.0, 8.0)).show(ui, |ui| ui.label(text));
    });
}

/// The choices that every card ends with.
fn common(play: &Play) -> Vec<(&'static str, Command)> {
    let choices = [
        Some((
            if play.round.is_demo {
                "Try it"
            } else if play.round.is_paused {
                "Restart"
            } else {
                "Play again"
            },
            Command::Restart,
        )),
        play.playable.solution.is_some().then_some(("Show me", Command::ShowMe)),
        Some((if play.mode == Mode::PlayTest { "Back to editor" } else { "Levels" }, Command::Leave)),
    ];
    choices.into_iter().flatten().collect()
}

fn paused(ctx: &Context, play: &Play, services: &Services) -> Option<Command> {
    theme::dialog(ctx, "Paused", CARD_WIDTH, |ui| {
        ui.vertical_centered(|ui| ui.small("Drag the bird back, or aim with the arrow keys. Space fires and taps. R restarts. Scroll or pinch to zoom."));
        theme::choices(
            ui,
            &[vec![("Resume", Command::Pause)], common(play), vec![(services.sound_label(), Command::Sound)]]
                .concat(),
        )
    })
}

fn ending(ctx: &Context, play: &Play) -> Option<Command> {
    let is_won = play.game.phase() == Phase::Won;
    let goes_on = is_won && !play.round.is_demo && play.mode == Mode::Score { has_next: true };
    let mut choices = Vec::from_iter(goes_on.then_some(("Next level", Command::Next)));
    choices.extend(common(play).into_iter().chain([("Save replay", Command::SaveReplay)]));
    let chosen =
        theme::dialog(ctx, if is_won { "Level cleared!" } else { "Out of birds" }, CARD_WIDTH, |ui| {
            ui.vertical_centered(|ui| if is_won { rating(ui, play) } else { survivors(ui, play) });
            theme::choices(ui, &choices)
        });
    let is_enter_free = ctx.memory(|memory| memory.focused().is_none());
    let (_, default) = choices[0];
    chosen.or((is_enter_free && pressed(ctx, Key::Enter)).then_some(default))
}

fn rating(ui: &mut Ui, play: &Play) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 58.0), Sense::hover());
    theme::stars(
        ui.painter(),
        rect.center(),
        29.0,
        ((play.round.idle - CARD_DELAY) / STAR_TIME).min(play.stars() as f32),
    );
    let best = if play.round.is_new_best { ", a new best" } else { "" };
    ui.label(RichText::new(format!("{} points{best}", play.game.score())).size(20.0));
    match play.playable.solution.as_ref().map(|solution| solution.stars) {
        Some(stars) if play.stars() == 1 => _ = ui.small(format!("Two stars at {}", stars.two)),
        Some(stars) if play.stars() == 2 => _ = ui.small(format!("Three stars at {}", stars.three)),
        Some(_) => {}
        None => _ = ui.small("This level has not been measured, so any win is one star."),
    }
}

fn survivors(ui: &mut Ui, play: &Play) {
    let game = &play.game;
    let what = if game.standing().all(|(piece, ..)| !piece.is_target() || piece.kind.is_pig()) {
        "pig"
    } else {
        "target"
    };
    ui.label(match game.targets_left() {
        _ if game.is_spoiled() => "A piece with a shield was destroyed.".into(),
        1 => format!("One {what} is left."),
        count => format!("{count} {what}s are left."),
    });
}
