//! What every screen may use.

use birds_rules::file::printable;
use eframe::egui::{Align2, Area, Context, Id, Order};
use foley::Speaker;

use crate::host::Host;
use crate::progress::Progress;
use crate::theme;

/// Seconds that a notice stays, and more for each of its characters.
const NOTICE_TIME: [f32; 2] = [3.0, 0.05];

#[derive(Debug)]
pub struct Services {
    pub host: Host,
    pub progress: Progress,
    pub speaker: Speaker,
    /// With the seconds that it has left.
    notice: Option<(String, f32)>,
}

impl Services {
    pub fn new(host: Host) -> Self {
        let (progress, remark) = Progress::load(&host);
        let mut services = Self { host, progress, speaker: Speaker::default(), notice: None };
        remark.into_iter().for_each(|remark| services.tell(remark));
        services
    }

    pub fn tell(&mut self, text: String) {
        self.notice = Some((printable(&text), NOTICE_TIME[0] + NOTICE_TIME[1] * text.len() as f32));
    }

    pub fn save_progress(&mut self) {
        let remark = self
            .progress
            .save(&self.host)
            .unwrap_or_else(|error| Some(format!("Progress was not saved: {error}")));
        remark.into_iter().for_each(|remark| self.tell(remark));
    }

    pub fn toggle_sound(&mut self) {
        if Speaker::IS_BUILT_IN {
            self.progress.is_muted ^= true;
            self.save_progress();
        } else {
            self.tell("This build is silent. Build it with `--features sound` to hear it.".into());
        }
    }

    pub fn sound_label(&self) -> &'static str {
        if self.progress.is_muted || !Speaker::IS_BUILT_IN { "Sound: off" } else { "Sound: on" }
    }

    pub fn end_frame(&mut self, ctx: &Context) {
        self.speaker.flush(self.progress.is_muted);
        self.notice.take_if(|(_, left)| *left <= 0.0);
        let Some((text, left)) = &mut self.notice else { return };
        *left -= theme::frame_seconds(ctx);
        let area =
            Area::new(Id::unique(&*text)).anchor(Align2::CENTER_BOTTOM, [0.0, -16.0]).order(Order::Tooltip);
        area.interactable(false).show(ctx, |ui| {
            ui.set_max_width((ctx.content_rect().width() - 24.0).min(640.0));
            theme::card().inner_margin(10).show(ui, |ui| ui.label(&*text));
        });
        ctx.request_repaint();
    }
}
