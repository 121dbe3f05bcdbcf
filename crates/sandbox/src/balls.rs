//! Balls of different mass that bounce without loss, in a box with no gravity.

use std::path::Path;

use eframe::egui::{Color32, Key, Rect, Ui, pos2};
use foley::{Sound, Speaker};
use phys::{BodyDef, BodyKind, BodyRef, ColliderDef, QueryFilter, Shape, Vec2, World, WorldDef, trig};
use scenes::Random;

use crate::app::{Demo, elapsed, field};
use crate::images::Images;
use crate::lens::Lens;

/// Metres: half the box.
const HALF: Vec2 = Vec2::new(16.0, 9.0);
/// The image and density of each sort. A ball's user data is its sort.
const SORTS: [(&str, f32); 3] = [("cork", 0.25), ("rubber", 1.2), ("iron", 7.8)];
const IMAGES: [(&str, &[u8]); 4] = [
    ("cork", include_bytes!("../assets/cork.png")),
    ("rubber", include_bytes!("../assets/rubber.png")),
    ("iron", include_bytes!("../assets/iron.png")),
    ("background", include_bytes!("../assets/background.png")),
];
/// Spots tried for a new ball before the box counts as full.
const TRIES: u32 = 50;
/// Metres a second. With no gravity nothing rests, so even a slow hit should bounce.
const SLOWEST_BOUNCE: f32 = 0.05;

pub fn elastic(shape: Shape) -> ColliderDef {
    ColliderDef::new(shape).restitution(1.0).friction(0.0)
}

/// A world with no gravity, walled in at `half` on the sides that these normals point from.
pub fn court(half: Vec2, normals: &[Vec2]) -> Result<World, phys::Error> {
    let mut world =
        World::new(WorldDef::default().gravity(Vec2::ZERO).sleep(false).impact_speed(SLOWEST_BOUNCE))?;
    let walls = world.add_body(BodyDef::fixed())?;
    for &normal in normals {
        world.add_collider(walls, elastic(Shape::half_plane(-normal * half, normal)?))?;
    }
    Ok(world)
}

pub struct Balls {
    world: World,
    empty: World,
    seed: u64,
    random: Random,
    images: Images,
}

impl Balls {
    pub fn new(seed: u64, images: Option<&Path>) -> Result<Self, Box<dyn std::error::Error>> {
        let empty = court(HALF, &[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y])?;
        Ok(Self {
            world: empty.clone(),
            empty,
            seed,
            random: Random::new(seed),
            images: Images::load(&IMAGES, images)?,
        })
    }

    fn spawn(&mut self) -> Result<(), phys::Error> {
        let (sort, shape) = (self.random.below(SORTS.len()), Shape::circle(self.random.between(0.5, 1.2))?);
        let velocity =
            trig::heading(self.random.between(0.0, std::f32::consts::TAU)) * self.random.between(4.0, 12.0);
        for _ in 0..TRIES {
            let at = self.random.point(1.0) * HALF;
            if self.world.overlap_shape(&shape, at, QueryFilter::default())?.is_empty() {
                let ball = self
                    .world
                    .add_body(BodyDef::dynamic().position(at).velocity(velocity).user_data(sort as u64))?;
                return self.world.add_collider(ball, elastic(shape).density(SORTS[sort].1)).map(drop);
            }
        }
        Ok(())
    }

    fn balls(&self) -> impl Iterator<Item = BodyRef<'_>> {
        self.world.bodies().filter(|body| body.kind() == BodyKind::Dynamic)
    }

    fn energy(&self) -> f32 {
        self.balls().fold(0.0, |sum, ball| sum + 0.5 * ball.mass() * ball.velocity().length_squared())
    }
}

impl Demo for Balls {
    fn frame(&mut self, ui: &mut Ui, speaker: &mut Speaker) -> Result<(), phys::Error> {
        let field = field(ui);
        (0..ui.input(|input| input.num_presses(Key::Space)) + usize::from(field.clicked()))
            .try_for_each(|_| self.spawn())?;
        self.world.advance(elapsed(ui.ctx()));
        self.world.impacts().iter().for_each(|impact| speaker.cue(Sound::Knock, impact.speed / 20.0));

        let lens = Lens::new(ui, field.rect, Vec2::ZERO, HALF, Color32::from_gray(16));
        let ball = |ball: BodyRef<'_>| {
            let radius = ball.colliders().map(|collider| collider.shape().radius()).sum();
            (
                SORTS[ball.user_data() as usize].0,
                lens.rect(ball.interpolated(self.world.tick_fraction()).position, Vec2::splat(radius)),
            )
        };
        let sprites: Vec<(&str, Rect)> =
            [("background", lens.rect(Vec2::ZERO, HALF))].into_iter().chain(self.balls().map(ball)).collect();
        for (name, rect) in sprites {
            if let Some(texture) = self.images.texture(ui.ctx(), name) {
                lens.painter.image(
                    texture,
                    rect,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    Color32::WHITE,
                );
            }
        }
        Ok(())
    }

    fn restart(&mut self) {
        self.world.clone_from(&self.empty);
        self.random = Random::new(self.seed);
    }

    fn help(&self) -> &'static str {
        "Space or a click adds a ball of cork, rubber or iron."
    }

    fn status(&self) -> String {
        format!("balls {}, energy {:.0} J", self.balls().count(), self.energy())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_balls(count: u32) -> Balls {
        let mut demo = Balls::new(3, None).unwrap();
        (0..count).for_each(|_| demo.spawn().unwrap());
        demo
    }

    #[test]
    fn balls_trade_momentum_and_keep_their_energy() {
        let mut demo = with_balls(20);
        let momentum = |demo: &Balls| demo.balls().map(|ball| ball.mass() * ball.velocity()).sum::<Vec2>();
        let (energy, wall, mut trades) =
            (demo.energy(), demo.world.bodies().find(|body| body.mass() == 0.0).unwrap().id(), 0);
        for _ in 0..1800 {
            let before = momentum(&demo);
            demo.world.step();
            if demo.world.impacts().iter().all(|impact| !impact.bodies.contains(&wall)) {
                trades += demo.world.impacts().len();
                assert!(momentum(&demo).distance(before) < 0.01, "{before} became {}", momentum(&demo));
            }
        }
        assert!(
            trades > 100 && (demo.energy() / energy - 1.0).abs() < 0.01,
            "{trades} trades, {energy} J became {}",
            demo.energy()
        );
    }

    #[test]
    fn a_restart_brings_the_same_balls() {
        let mut demo = with_balls(5);
        demo.world.step();
        demo.restart();
        (0..3).for_each(|_| demo.spawn().unwrap());
        assert_eq!(demo.world.state_hash(), with_balls(3).world.state_hash());
    }
}
