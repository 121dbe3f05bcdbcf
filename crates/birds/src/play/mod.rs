//! The play screen: each frame reads input, steps the game and draws it.

mod aim;
mod camera;
mod hud;
mod sounds;
mod state;

use birds_rules::phys::Vec2;
use birds_rules::{Game, Phase, SavedPlay, Shot};
use eframe::egui::{Key, Response, Sense, Ui};
use foley::Sound;
use hud::Command;
pub use state::{Mode, Play};

use crate::catalogue::file_stem;
use crate::progress::Best;
use crate::route::Route;
use crate::services::Services;
use crate::theme::{self, pressed};
use crate::viewport::{self, Viewport, size_of};

/// Seconds that a demonstration takes to pull a bird back.
const DRAW_TIME: f32 = 0.9;
/// The speed multiplier of fast-forward.
const FAST_FORWARD: f32 = 3.0;
const KEY_ZOOM: f32 = 1.25;

impl Play {
    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) -> Option<Route> {
        let screen = ui.max_rect();
        let response = ui.interact(screen, ui.scope_id().with("field"), Sense::CLICK | Sense::DRAG);
        let seconds = if self.round.is_paused { 0.0 } else { theme::frame_seconds(ui.ctx()) };
        let view = self.camera.update(&self.game, size_of(screen), aim::full_pull(screen) + 24.0, seconds);
        let mut viewport = Viewport::new(ui, screen, view);
        if !self.round.is_paused {
            self.take_input(&response, &viewport, services);
            self.run(seconds, services);
            ui.ctx().request_repaint();
        }

        let mut art = viewport.art();
        art.landscape_of(&self.game, self.moment.seconds);
        art.game(&self.game, &self.effects, self.moment);
        self.aim.shot.into_iter().for_each(|shot| aim::draw_guide(&viewport, &self.game, shot));
        let command = hud::show(ui, self, services)?;
        self.run_command(command, services)
    }

    fn take_input(&mut self, response: &Response, viewport: &Viewport, services: &mut Services) {
        let ctx = &response.ctx;
        let is_pressed = response.contains_pointer() && ctx.input(|input| input.pointer.primary_pressed());
        let is_tapped = is_pressed || pressed(ctx, Key::Space);
        self.moment.pull = Vec2::ZERO;
        match self.game.phase() {
            Phase::Aiming if self.round.is_demo => self.aim_demo_shot(services),
            Phase::Aiming => match self.aim.update(response, viewport, &self.game) {
                Some(shot) => self.launch(shot, services),
                None => self.moment.pull = self.aim.shot.map_or(Vec2::ZERO, aim::pull),
            },
            Phase::Flying if is_tapped && (self.round.is_demo || !self.game.tap()) => {
                self.round.is_fast_forward =
                    self.game.projectiles().all(|(bird, _)| bird.since_hit.is_some());
            }
            _ => {}
        }
        if let Some(view) = &mut self.camera.view {
            self.camera.is_free |=
                viewport::pan_and_zoom(view, response, !self.aim.is_held && !self.game.can_tap());
            for (_, factor) in
                [(Key::Plus, KEY_ZOOM), (Key::Equals, KEY_ZOOM), (Key::Minus, KEY_ZOOM.recip())]
                    .into_iter()
                    .filter(|&(key, _)| pressed(ctx, key))
            {
                viewport::zoom_about(view, view.to_pixels(self.game.sling()), factor);
                self.camera.is_free = true;
            }
        }
    }

    fn aim_demo_shot(&mut self, services: &mut Services) {
        let shots =
            self.playable.solution.as_ref().and_then(|solution| solution.best()).map(|best| &best.shots);
        match shots.and_then(|shots| shots.get(self.game.shots().len())) {
            Some(&shot) if self.round.idle > 1.5 * DRAW_TIME => self.launch(shot, services),
            Some(&shot) => self.moment.pull = aim::pull(shot) * (self.round.idle / DRAW_TIME).min(1.0),
            None => self.restart(),
        }
    }

    fn launch(&mut self, shot: Shot, services: &mut Services) {
        if self.game.launch(shot).is_ok() {
            services.speaker.cue(Sound::Twang, shot.velocity().length());
            self.camera.skip_intro();
            // The first tick runs at once, so that the bird has a path to be drawn on.
            (self.camera.is_free, self.round.is_fast_forward, self.round.accumulator) = (false, false, 1.0);
        }
    }

    fn run(&mut self, seconds: f32, services: &mut Services) {
        let is_flying = self.game.phase() == Phase::Flying;
        self.moment.seconds += seconds;
        self.effects.advance(seconds);
        self.round.idle = if is_flying { 0.0 } else { self.round.idle + seconds };
        // A demonstration's shots bring their own waits.
        let is_idling = self.game.phase() == Phase::Aiming && self.game.is_timed() && !self.round.is_demo;
        if !is_flying && !is_idling {
            return;
        }
        let is_decided =
            is_flying && (self.game.targets_left() == 0 || self.game.is_spoiled()) && self.effects.is_still();
        self.round.accumulator += seconds
            * Game::TICK_RATE as f32
            * if (is_flying && self.round.is_fast_forward) || is_decided { FAST_FORWARD } else { 1.0 };
        while self.round.accumulator >= 1.0 && (self.game.step() || (is_idling && self.game.idle())) {
            self.round.accumulator -= 1.0;
            self.effects.observe(&self.game);
            for (sound, strength) in
                self.game.events().iter().filter_map(|&event| sounds::of(event, &self.game))
            {
                services.speaker.cue(sound, strength);
            }
        }
        self.round.accumulator = self.round.accumulator.min(1.0);
        self.moment.tick_fraction = self.round.accumulator;
        match self.game.phase() {
            Phase::Won => self.on_win(services),
            Phase::Lost => services.speaker.cue(Sound::Lament, 0.7),
            Phase::Aiming if is_flying => self.camera.is_free = false,
            _ => {}
        }
    }

    fn on_win(&mut self, services: &mut Services) {
        services.speaker.cue(Sound::Fanfare, 0.8);
        if self.mode != Mode::PlayTest && !self.round.is_demo {
            let win = Best { level: self.playable.key(), score: self.game.score(), stars: self.stars() };
            self.round.is_new_best =
                services.progress.best(&win.level).is_some_and(|best| win.score > best.score);
            services.progress.record(win);
            services.save_progress();
        }
    }

    fn run_command(&mut self, command: Command, services: &mut Services) -> Option<Route> {
        match command {
            Command::Pause => {
                self.round.is_paused ^= true;
                self.aim.release();
            }
            Command::Restart => self.restart(),
            Command::ShowMe => self.start_demo(),
            Command::Sound => services.toggle_sound(),
            Command::SaveReplay => {
                let outcome = self.save_replay(services);
                services.notify(outcome.unwrap_or_else(|error| format!("The replay was not saved: {error}")));
            }
            Command::Next => return self.playable.number.map(|number| Route::BuiltIn(number + 1)),
            Command::Leave => {
                return Some(if self.mode == Mode::PlayTest { Route::Editor } else { Route::Menu });
            }
        }
        None
    }

    fn save_replay(&self, services: &Services) -> Result<String, Box<dyn std::error::Error>> {
        let play = SavedPlay::new(&self.playable.level, self.game.shots())?;
        // The hash in the name keeps one play from replacing another.
        let name = format!(
            "{}-{}-{:.6}{}",
            file_stem(&play.level.name),
            play.replay.score,
            play.replay.hash.to_string(),
            SavedPlay::ENDING
        );
        let path = services.host.path_for_play(&name);
        services.host.save(&path, &play.to_json())?;
        Ok(format!("Saved {}", path.display()))
    }
}
