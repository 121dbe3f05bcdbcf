//! Converts a drag or the arrow keys to a shot.

use birds_rules::phys::Vec2;
use birds_rules::{Game, Shot};
use eframe::egui::{Color32, Key, Rect, Response, Stroke};

use crate::theme::{INK, pressed};
use crate::viewport::Viewport;

/// Metres that the bird is drawn back at full power.
const MAX_PULL: f32 = 1.9;
/// Releasing the bird within this fraction of a full pull cancels the shot.
const DEAD_ZONE: f32 = 0.18;
/// Tenths of a degree, or thousandths of full power, for a key; a tenth of that with Shift.
const KEY_STEP: i32 = 10;
/// The number of dots in the trajectory preview.
const GUIDE_DOTS: u32 = 9;
/// Ticks of flight between those dots.
const GUIDE_INTERVAL: usize = 3;

/// The length of a full pull in points, at any zoom.
pub fn full_pull(screen: Rect) -> f32 {
    (0.2 * screen.size().min_elem()).clamp(70.0, 120.0)
}

/// The pulled bird's offset from the sling.
pub fn pull(shot: Shot) -> Vec2 {
    -MAX_PULL * shot.velocity()
}

#[derive(Debug, Default)]
pub struct Aim {
    /// What would be fired now.
    pub shot: Option<Shot>,
    pub is_held: bool,
    /// The last shot fired, where keyboard aiming starts.
    last: Option<Shot>,
}

impl Aim {
    /// Returns a shot when one is fired.
    pub fn update(&mut self, response: &Response, viewport: &Viewport, game: &Game) -> Option<Shot> {
        let fired = self.by_pointer(response, viewport, game).or_else(|| self.by_keys(response));
        self.last = fired.or(self.last);
        fired
    }

    pub fn release(&mut self) {
        (self.shot, self.is_held) = (None, false);
    }

    fn by_pointer(&mut self, response: &Response, viewport: &Viewport, game: &Game) -> Option<Shot> {
        let (reach, sling) = (full_pull(response.rect), viewport.to_screen(game.sling()));
        let (origin, at, is_pinch) = response.ctx.input(|input| {
            (input.pointer.press_origin(), input.pointer.interact_pos(), input.multi_touch().is_some())
        });
        let is_down = response.is_pointer_button_down_on();
        self.is_held |= is_down
            && response.ctx.input(|input| input.pointer.primary_pressed())
            && origin.is_some_and(|origin| origin.distance(sling) < 0.7 * reach);
        if !self.is_held {
            return None;
        }
        if let Some((origin, at)) = origin.zip(at) {
            let fraction = Vec2::new(origin.x - at.x, at.y - origin.y) / reach;
            self.shot = (fraction.length() > DEAD_ZONE).then(|| Shot::along(fraction));
        }
        let fired = self.shot.filter(|_| !is_down && !is_pinch);
        if !is_down || is_pinch {
            self.release();
        }
        fired
    }

    fn by_keys(&mut self, response: &Response) -> Option<Shot> {
        let ctx = &response.ctx;
        let step = if ctx.input(|input| input.modifiers.shift) { 1 } else { KEY_STEP };
        let presses = |key: Key| step * ctx.input(|input| input.num_presses(key)) as i32;
        let (turn, more) = (
            presses(Key::ArrowUp) - presses(Key::ArrowDown),
            presses(Key::ArrowRight) - presses(Key::ArrowLeft),
        );
        let fires = pressed(ctx, Key::Space);
        if self.is_held || (turn == 0 && more == 0 && !fires) {
            return None;
        }
        let Some(Shot { angle, power, .. }) = self.shot else {
            self.shot = self.last.or(Some(Shot::new(200, 900)));
            return None;
        };
        let angle = (angle + turn + Shot::HALF_TURN).rem_euclid(2 * Shot::HALF_TURN) - Shot::HALF_TURN;
        self.shot = Some(Shot::new(angle, power.saturating_add_signed(more).clamp(1, Shot::FULL_POWER)));
        self.shot.take_if(|_| fires)
    }
}

pub fn draw_guide(viewport: &Viewport, game: &Game, shot: Shot) {
    for (dot, at) in (1..=GUIDE_DOTS).zip(game.flight(shot).skip(GUIDE_INTERVAL - 1).step_by(GUIDE_INTERVAL))
    {
        viewport.painter.circle(
            viewport.to_screen(at),
            4.5 - 0.25 * dot as f32,
            Color32::WHITE,
            Stroke::new(1.0, INK),
        );
    }
}
