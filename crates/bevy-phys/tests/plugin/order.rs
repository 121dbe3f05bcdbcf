//! Nothing about how Bevy stores, names or schedules entities affects a result.

use std::time::Duration;

use bevy::prelude::*;
use bevy_phys::prelude::*;

use crate::game::{Game, Random, assert_at, at};
use crate::script::{Id, Script, add_script, assert_same_record, seeds, stir};

const TICKS: usize = 180;

fn run(seed: u64, ticks: usize, plugin: PhysicsPlugin, mut frame: impl FnMut(&mut Game)) -> Script {
    let mut game = Game::with(plugin, |app| add_script(app, FixedPostUpdate, seed));
    while game.world().resource::<Script>().record.len() < ticks {
        frame(&mut game);
    }
    game.world().resource::<Script>().clone()
}

pub fn plain_run(seed: u64, ticks: usize) -> Script {
    run(seed, ticks, PhysicsPlugin::default().without_interpolation(), |game| game.ticks(1))
}

#[test]
fn storage_order_entity_ids_and_change_ticks_do_not_matter() {
    let mut events = [0; 4];
    for seed in seeds(3) {
        let random = &mut Random::new(seed, 0);
        let stirred = run(seed, TICKS, PhysicsPlugin::default(), |game| {
            stir(game.world_mut(), random);
            game.ticks(1);
        });
        assert_same_record(&plain_run(seed, TICKS), &stirred, TICKS);
        events = std::array::from_fn(|index| events[index] + stirred.count(['s', 'e', 'i', 'b'][index]));
    }
    assert!(events.iter().all(|&count| count > 1), "the script must cause each kind of event: {events:?}");
}

#[test]
fn the_frame_rate_does_not_matter() {
    for seed in seeds(1) {
        let (plain, random) = (plain_run(seed, TICKS), &mut Random::new(seed, 1));
        for [shortest, longest] in [[0.007, 0.007], [0.043, 0.043], [0.0, 0.06]] {
            let frame =
                |game: &mut Game| game.frame(Duration::from_secs_f32(random.range(shortest, longest)));
            assert_same_record(&plain, &run(seed, TICKS, PhysicsPlugin::default(), frame), TICKS);
        }
    }
}

#[test]
fn the_order_of_spawning_within_a_tick_does_not_matter() {
    let hash_after = |shuffle: u64| {
        let (mut game, random) = (Game::new(), &mut Random::new(shuffle, 0));
        let mut places: Vec<usize> = (0..30).collect();
        let mut bodies = [Entity::PLACEHOLDER; 30];
        random.shuffle(&mut places);
        for &place in &places {
            bodies[place] =
                game.crate_at((place % 5) as f32 * 1.1, (place / 5) as f32 * 1.3 + 0.1 * place as f32);
        }
        game.floor();
        random.shuffle(&mut places);
        for &place in &places {
            game.spawn((Collider::circle(0.2), at(0.01 * place as f32, 0.4), ChildOf(bodies[place / 2])));
            game.spawn(Joint::rope(bodies[place], bodies[(place + 1) % 30], 20.0));
            game.get_mut::<Forces>(bodies[0]).apply_linear_impulse(Vec2::splat(1.0 / (1.0 + place as f32)));
        }
        game.ticks(60);
        game.physics().state_hash()
    };
    let first = hash_after(0);
    assert!((1..6).all(|shuffle| hash_after(shuffle) == first));
}

/// Bevy's own propagation of transforms is the independent method.
#[test]
fn the_engine_holds_what_the_entities_describe_after_any_edits() {
    for seed in seeds(3) {
        let mut checked = 0;
        run(seed, TICKS, PhysicsPlugin::default().without_interpolation(), |game| {
            game.ticks(1);
            checked += check_colliders(game);
        });
        assert!(checked > 500, "only {checked} colliders were checked");
    }
}

fn check_colliders(game: &mut Game) -> usize {
    // A refused edit leaves the two apart on purpose, and a despawn by an observer waits for the next tick.
    let pending = game.heard::<Impact>().iter().any(|impact| impact.speed > 12.0);
    let world = game.world_mut();
    let mut query = world
        .query_filtered::<(Entity, &GlobalTransform, Option<&Collider>, Has<ColliderDisabled>), With<Id>>();
    let (world, mut parts, mut checked) = (&*world, 0, 0);
    let physics = world.resource::<PhysicsWorld>();
    for (entity, transform, collider, is_disabled) in query.iter(world).filter(|_| !pending) {
        let ids = physics.collider_ids(entity);
        parts += ids.len();
        let line =
            || std::iter::successors(Some(entity), |&it| world.get::<ChildOf>(it).map(ChildOf::parent));
        let is_doubtful = |it: Entity| {
            world.get::<CharacterController>(it).is_some()
                || world.get::<LinearDamping>(it).is_some_and(|it| it.is_nan())
        };
        if line().any(is_doubtful) {
            continue;
        }
        let shapes = collider.filter(|_| !is_disabled).map_or(&[][..], |it| it.parts().unwrap());
        assert_eq!(ids.len(), shapes.len());
        let body = line().find(|&it| world.get::<RigidBody>(it).is_some()).unwrap_or(entity);
        for (&id, shape) in ids.iter().zip(shapes) {
            let part = physics.engine().collider(id).unwrap();
            assert_eq!(physics.body_entity(part.body().id()), Some(body));
            let middle = |points: Vec<Vec2>| points.iter().sum::<Vec2>() / points.len() as f32;
            let ours = part.shape().vertices().map(|point| part.body().to_world(point).to_bevy());
            let bevys = shape
                .vertices()
                .map(|point| transform.transform_point(point.to_bevy().extend(0.0)).truncate());
            let (ours, bevys) = (middle(ours.collect()), middle(bevys.collect()));
            assert_at(ours, bevys, 1.0e-3 + 1.0e-5 * bevys.length());
            checked += 1;
        }
    }
    assert!(pending || parts == physics.engine().counters().colliders, "a collider has no entity");
    checked
}
