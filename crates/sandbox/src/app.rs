//! The window: a tab for each demo.

use std::time::Duration;

use eframe::egui::{Context, Key, Modifiers, Panel, Response, Sense, Theme, Ui, ViewportCommand};
use foley::Speaker;

pub trait Demo {
    /// Runs a frame, and draws it in what is left of `ui`.
    fn frame(&mut self, ui: &mut Ui, speaker: &mut Speaker) -> Result<(), phys::Error>;

    fn restart(&mut self);

    fn help(&self) -> &'static str;

    /// How things stand. It is also the window's title.
    fn status(&self) -> String;
}

pub fn elapsed(ctx: &Context) -> Duration {
    Duration::from_secs_f32(ctx.input(|input| input.stable_dt).clamp(0.0, 0.25))
}

/// -1, 0 or 1, by the arrow keys or A and D.
pub fn steering(ctx: &Context) -> f32 {
    let held =
        |keys: [Key; 2]| f32::from(u8::from(ctx.input(|input| keys.iter().any(|&key| input.key_down(key)))));
    held([Key::ArrowRight, Key::D]) - held([Key::ArrowLeft, Key::A])
}

/// All the room that is left.
pub fn field(ui: &mut Ui) -> Response {
    ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG)
}

pub struct App {
    demos: Vec<(&'static str, Box<dyn Demo>)>,
    current: usize,
    speaker: Speaker,
    is_muted: bool,
    title: String,
}

impl App {
    pub fn new(demos: Vec<(&'static str, Box<dyn Demo>)>, current: usize) -> Self {
        Self { demos, current, speaker: Speaker::default(), is_muted: false, title: String::new() }
    }

    fn tabs(&mut self, ui: &mut Ui) {
        for (index, ((name, _), key)) in
            self.demos.iter().zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4]).enumerate()
        {
            if ui.selectable_label(index == self.current, format!("{} {name}", index + 1)).clicked()
                || ui.input(|input| input.key_pressed(key))
            {
                self.current = index;
            }
        }
        ui.separator();
        if ui.button("Restart (Ctrl+R)").clicked()
            || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::R))
        {
            self.demos[self.current].1.restart();
        }
        if Speaker::IS_BUILT_IN {
            ui.checkbox(&mut self.is_muted, "Mute");
        }
        ui.separator();
        ui.label(self.demos[self.current].1.help());
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        ui.ctx().set_theme(Theme::Dark);
        Panel::top("tabs").show(ui, |ui| ui.horizontal_wrapped(|ui| self.tabs(ui)));
        let (name, demo) = &mut self.demos[self.current];
        let (status, title) = (demo.status(), format!("Sandbox: {name}: {}", demo.status()));
        Panel::bottom("status").show(ui, |ui| ui.strong(status));
        // The engine refuses a call when a body has been thrown out of its range.
        if demo.frame(ui, &mut self.speaker).is_err() {
            demo.restart();
        }
        self.speaker.flush(self.is_muted);
        if self.title != title {
            self.title.clone_from(&title);
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title));
        }
        ui.ctx().request_repaint();
    }
}
