//! What a benchmark asks of an engine. All run 60 ticks a second and 4 substeps, on one thread.

mod box2d;
mod ours;

pub use box2d::Box2d;
pub use ours::Phys;
use phys::Vec2;
use scenes::{Body, Scene};

pub trait Engine: Sized {
    const NAME: &'static str;
    type Save;

    fn new(scene: &Scene) -> Self;
    fn add(&mut self, body: &Body);
    fn step(&mut self);
    fn is_asleep(&self) -> bool;
    /// The position and angle of the body at an index in the scene.
    fn pose(&self, index: usize) -> (Vec2, f32);
    fn save(&self) -> Self::Save;
    fn restore(&mut self, save: &Self::Save);

    /// Steps until all is asleep, for at most `limit` ticks. Returns how many ran.
    fn settle(&mut self, limit: u32) -> u32 {
        let mut ticks = 0;
        while ticks < limit && !self.is_asleep() {
            self.step();
            ticks += 1;
        }
        ticks
    }
}
