//! A headless app that a test drives tick by tick.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_phys::phys::BodyRef;
use bevy_phys::prelude::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub const GRAVITY: f32 = 10.0;
pub const TICK: f32 = 1.0 / 60.0;

#[derive(Deref, DerefMut)]
pub struct Game(pub App);

/// Every message of one type so far.
#[derive(Resource)]
struct Heard<M>(Vec<M>);

impl Game {
    pub fn new() -> Self {
        Self::with(PhysicsPlugin::default(), |_| {})
    }

    pub fn weightless() -> Self {
        Self::with(PhysicsPlugin::default(), |app| _ = app.insert_resource(Gravity::ZERO))
    }

    /// It has started, and run no tick.
    pub fn with(plugin: PhysicsPlugin, setup: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, plugin));
        setup(&mut app);
        let mut game = Self(app);
        game.listen::<CollisionStart>().listen::<CollisionEnd>().listen::<Impact>();
        game.listen::<JointBroken>().listen::<PhysicsError>();
        game.frame(Duration::ZERO);
        game
    }

    fn listen<M: Message + Clone>(&mut self) -> &mut Self {
        let hear = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(messages.read().cloned())
        };
        self.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, hear);
        self
    }

    /// The messages since the last call.
    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world_mut().resource_mut::<Heard<M>>().0)
    }

    pub fn frame(&mut self, duration: Duration) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(duration)).update();
    }

    /// Runs frames of one tick each.
    pub fn ticks(&mut self, count: u32) {
        let timestep = self.world().resource::<Time<Fixed>>().timestep();
        (0..count).for_each(|_| self.frame(timestep));
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    /// A dynamic unit box, which has a mass of 1.
    pub fn crate_at(&mut self, x: f32, y: f32) -> Entity {
        self.spawn((RigidBody::Dynamic, Collider::rectangle(1.0, 1.0), at(x, y)))
    }

    /// The ground, below y = 0.
    pub fn floor(&mut self) -> Entity {
        self.spawn(Collider::half_space(Vec2::Y))
    }

    pub fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.world().get::<C>(entity).expect("the component").clone()
    }

    pub fn get_mut<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).expect("the component")
    }

    pub fn has<C: Component>(&self, entity: Entity) -> bool {
        self.world().get::<C>(entity).is_some()
    }

    pub fn physics(&self) -> &PhysicsWorld {
        self.world().resource()
    }

    pub fn body(&self, entity: Entity) -> BodyRef<'_> {
        self.physics().body(entity).expect("a body")
    }

    /// Where the engine has it.
    pub fn position(&self, entity: Entity) -> Vec2 {
        self.body(entity).position().to_bevy()
    }

    /// Where Bevy would draw it.
    pub fn drawn(&self, entity: Entity) -> Vec2 {
        self.get::<GlobalTransform>(entity).translation().truncate()
    }

    pub fn velocity(&self, entity: Entity) -> Vec2 {
        self.get::<LinearVelocity>(entity).0
    }
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_at(value: Vec2, expected: Vec2, tolerance: f32) {
    assert!(value.distance(expected) <= tolerance, "{value} is not within {tolerance} of {expected}");
}

pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(
            seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ stream.wrapping_mul(0xd134_2543_de82_ef95),
            stream,
        ))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn vector(&mut self, size: f32) -> Vec2 {
        Vec2::new(self.range(-size, size), self.range(-size, size))
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|index| items.swap(index, self.below(index + 1)));
    }

    /// Within `size` of the origin on each axis, at any angle.
    pub fn transform(&mut self, size: f32) -> Transform {
        Transform::from_translation(self.vector(size).extend(0.0))
            .with_rotation(bevy_phys::rotation(self.range(-3.0, 3.0)))
    }
}
