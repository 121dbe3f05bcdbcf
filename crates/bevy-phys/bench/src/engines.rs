//! The same app around each engine. Apart from gravity, friction and substeps, each has its defaults: so this plugin
//! interpolates, and Avian does not.

use bevy::app::{TaskPoolOptions, TaskPoolPlugin};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use crate::scenes::{Form, Scene};

pub const SUBSTEPS: u32 = 4;
const GRAVITY: Vec2 = Vec2::new(0.0, -10.0);
const FRICTION: f32 = 0.6;
const PADDLE_SPIN: f32 = 0.3;

pub trait Engine {
    /// Returns the dynamic bodies.
    fn build(app: &mut App, scene: &Scene) -> Vec<Entity>;
}

/// The two crates use the same names.
macro_rules! engine {
    ($name:ident, $krate:ident, $plugins:ident) => {
        pub struct $name;

        impl Engine for $name {
            fn build(app: &mut App, scene: &Scene) -> Vec<Entity> {
                use $krate::prelude::*;

                app.add_plugins($plugins::default());
                app.insert_resource(Gravity(GRAVITY)).insert_resource(SubstepCount(SUBSTEPS));
                let parts = |body: RigidBody, &(form, place): &(Form, Vec2)| {
                    let collider = match form {
                        Form::Ball(radius) => Collider::circle(radius),
                        Form::Block(width, height) => Collider::rectangle(width, height),
                    };
                    (body, collider, Friction::new(FRICTION), Transform::from_translation(place.extend(0.0)))
                };
                let world = app.world_mut();
                for wall in &scene.walls {
                    world.spawn(parts(RigidBody::Static, wall));
                }
                if let Some(paddle) = &scene.paddle {
                    world.spawn((parts(RigidBody::Kinematic, paddle), AngularVelocity(PADDLE_SPIN)));
                }
                let spawn = |body| match scene.may_sleep {
                    true => world.spawn(parts(RigidBody::Dynamic, body)).id(),
                    false => world.spawn((parts(RigidBody::Dynamic, body), SleepingDisabled)).id(),
                };
                scene.bodies.iter().map(spawn).collect()
            }
        }
    };
}

engine!(Phys, bevy_phys, PhysicsPlugin);
engine!(Avian, avian2d, PhysicsPlugins);

/// No physics: it only moves every `Transform`, as any engine must. This is Bevy's own share of a frame.
pub struct Idle;

impl Engine for Idle {
    fn build(app: &mut App, scene: &Scene) -> Vec<Entity> {
        if !scene.may_sleep {
            let drift =
                |mut all: Query<&mut Transform>| all.iter_mut().for_each(|mut it| it.translation.x += 0.01);
            app.add_systems(FixedPostUpdate, drift);
        }
        let transforms = scene.bodies.iter().map(|(_, place)| Transform::from_translation(place.extend(0.0)));
        app.world_mut().spawn_batch(transforms).collect()
    }
}

pub struct Game {
    pub app: App,
    bodies: Vec<Entity>,
}

impl Game {
    /// Each frame runs one tick.
    pub fn new<E: Engine>(scene: &Scene, threads: usize) -> Self {
        let mut task_pool_options = TaskPoolOptions::default();
        (task_pool_options.compute.min_threads, task_pool_options.compute.max_threads) = (threads, threads);
        let mut app = App::new();
        app.add_plugins((MinimalPlugins.set(TaskPoolPlugin { task_pool_options }), TransformPlugin));
        app.insert_resource(Time::<Fixed>::from_hz(60.0))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        let bodies = E::build(&mut app, scene);
        app.finish();
        app.cleanup();
        Self { app, bodies }
    }

    pub fn positions(&self) -> Vec<Vec2> {
        let transforms = self.bodies.iter().filter_map(|&body| self.app.world().get::<GlobalTransform>(body));
        transforms.map(|transform| transform.translation().truncate()).collect()
    }

    pub fn awake<Sleeping: Component>(&self) -> usize {
        self.bodies.iter().filter(|&&body| self.app.world().get::<Sleeping>(body).is_none()).count()
    }
}
