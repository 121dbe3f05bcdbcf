//! `phys`, at its defaults.

use phys::Vec2;
use scenes::{Body, Built, Scene};

use super::Engine;

pub struct Phys(Built);

impl Engine for Phys {
    const NAME: &'static str = "phys";
    type Save = Built;

    fn new(scene: &Scene) -> Self {
        Self(scene.build())
    }

    fn add(&mut self, body: &Body) {
        self.0.add(body);
    }

    fn step(&mut self) {
        self.0.world.step();
    }

    fn is_asleep(&self) -> bool {
        self.0.world.is_settled()
    }

    fn pose(&self, index: usize) -> (Vec2, f32) {
        (self.0.body(index).position(), self.0.body(index).angle())
    }

    fn save(&self) -> Built {
        self.0.clone()
    }

    fn restore(&mut self, save: &Built) {
        self.0.world.clone_from(&save.world);
        self.0.ids.clone_from(&save.ids);
    }
}
