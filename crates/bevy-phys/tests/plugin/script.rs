//! A random game that spawns, edits and despawns in every tick. Its acts depend on its seed, the tick and the state of
//! the simulation, but not on entity ids or storage order.

use bevy::prelude::*;
use bevy_phys::prelude::*;

use crate::game::{Random, at};

/// Names an entity in the same way in every run.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

/// The script's state, which a rollback restores.
#[derive(Resource, Clone, Default)]
pub struct Script {
    pub seed: u64,
    /// Stands for the players' input.
    pub input: u64,
    next_id: u32,
    /// For each tick, the engine's hash and the events, with their entities' ids.
    pub record: Vec<(u64, Vec<(char, [Option<Id>; 2])>)>,
}

impl Script {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..default() }
    }

    pub fn count(&self, kind: char) -> usize {
        self.record.iter().flat_map(|(_, events)| events).filter(|event| event.0 == kind).count()
    }
}

pub fn add_script(app: &mut App, schedule: impl bevy::ecs::schedule::ScheduleLabel, seed: u64) {
    let systems = (play.before(PhysicsSystems::Sync), record.after(PhysicsSystems::Writeback));
    app.insert_resource(Script::new(seed)).add_systems(schedule, systems).add_observer(shatter);
}

fn record(
    mut script: ResMut<Script>,
    physics: Res<PhysicsWorld>,
    ids: Query<&Id>,
    (mut starts, mut ends): (MessageReader<CollisionStart>, MessageReader<CollisionEnd>),
    (mut impacts, mut breaks): (MessageReader<Impact>, MessageReader<JointBroken>),
) {
    let events = (starts.read().map(|it| ('s', [it.collider1, it.collider2])))
        .chain(ends.read().map(|it| ('e', [it.collider1, it.collider2])))
        .chain(impacts.read().map(|it| ('i', [it.collider1, it.body2])))
        .chain(breaks.read().map(|it| ('b', [it.entity; 2])));
    let named = events.map(|(kind, pair)| (kind, pair.map(|entity| ids.get(entity).ok().copied())));
    script.record.push((physics.state_hash(), named.collect()));
}

/// Spawns and despawns after the tick, so that they are still pending when the frame is saved.
fn shatter(impact: On<Impact>, mut commands: Commands) {
    let (body, point) = (impact.body1, impact.point);
    if impact.speed > 12.0 {
        commands.queue(move |world: &mut World| {
            if world.get::<RigidBody>(body) == Some(&RigidBody::Dynamic)
                && world.get::<Id>(body).is_none_or(|id| id.0 % 3 == 0)
            {
                world.despawn(body);
                // The two differ only in size, so only the order of spawning sorts them.
                for radius in [0.2, 0.3] {
                    spawn(world, (RigidBody::Dynamic, Collider::circle(radius), at(point.x, point.y + 0.5)));
                }
            }
        });
    }
}

fn spawn(world: &mut World, bundle: impl Bundle) -> Entity {
    let mut script = world.resource_mut::<Script>();
    script.next_id += 1;
    let id = Id(script.next_id);
    world.spawn((id, bundle)).id()
}

fn list<F: bevy::ecs::query::QueryFilter>(world: &mut World) -> Vec<Entity> {
    let mut found: Vec<(Id, Entity)> =
        world.query_filtered::<(&Id, Entity), F>().iter(world).map(|(&id, entity)| (id, entity)).collect();
    found.sort_unstable();
    // The first three are the room.
    found.into_iter().filter(|(id, _)| id.0 > 3).map(|(_, entity)| entity).collect()
}

fn shape(random: &mut Random) -> Collider {
    let size = random.range(0.3, 0.9);
    match random.below(4) {
        0 => Collider::circle(size),
        1 => Collider::capsule(0.3, size),
        2 => Collider::polygon(
            &[(-1.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 0.4), (-1.0, 1.0)].map(|it| Vec2::from(it) * size),
        ),
        _ => Collider::rectangle(2.0 * size, 0.8),
    }
}

fn spawn_body(world: &mut World, random: &mut Random) -> Entity {
    let mut transform = random.transform(4.0);
    transform.translation.y += 5.0;
    let parts =
        (RigidBody::Dynamic, shape(random), CollisionEventsEnabled, LinearVelocity(random.vector(8.0)));
    spawn(world, (parts, transform))
}

fn play(world: &mut World) {
    let script = world.resource::<Script>();
    let tick = script.record.len() as u64;
    let random = &mut Random::new(script.seed + 1000 * script.input, tick);
    if tick == 0 {
        for (x, normal) in [(0.0, Vec2::Y), (-7.0, Vec2::X), (7.0, Vec2::NEG_X)] {
            spawn(world, (Collider::half_space(normal), at(x, 0.0)));
        }
        (0..12).for_each(|_| _ = spawn_body(world, random));
    }
    for _ in 0..random.below(5) {
        match random.below(5) {
            0 => add(world, random),
            1 => restructure(world, random),
            2 => edit_joint(world, random),
            _ => edit(world, random),
        };
    }

    // As a game's systems do, these read and write components in the order of storage.
    for (id, transform, mut forces) in world.query::<(&Id, &Transform, &mut Forces)>().iter_mut(world) {
        if id.0 % 4 == 0 {
            forces.apply_force(-transform.translation.truncate());
        }
    }
    for (mut controller, output) in
        world.query::<(&mut CharacterController, &CharacterOutput)>().iter_mut(world)
    {
        controller.translation = Some(Vec2::new(if output.right.is_some() { -0.5 } else { 0.05 }, -0.2));
    }
    let grounds: Vec<_> = world.query::<&CharacterOutput>().iter(world).filter_map(|it| it.ground).collect();
    for ground in grounds {
        if let Some(mut forces) = world.get_mut::<Forces>(ground.body) {
            forces.apply_linear_impulse(-0.01 * ground.normal);
        }
    }
}

fn choose<F: bevy::ecs::query::QueryFilter>(world: &mut World, random: &mut Random) -> Option<Entity> {
    Some(list::<F>(world)).filter(|all| !all.is_empty()).map(|all| random.pick(&all))
}

fn add(world: &mut World, random: &mut Random) -> Option<()> {
    match random.below(9) {
        0..3 => spawn_body(world, random),
        3 => {
            let parent = choose::<With<Transform>>(world, random)?;
            let pivot = spawn(world, (random.transform(0.5), ChildOf(parent)));
            spawn(world, (shape(random), random.transform(0.5), ChildOf(pivot)))
        }
        4 => spawn(world, (shape(random), Sensor, random.transform(4.0))),
        5 => spawn(
            world,
            (CharacterController::default(), Collider::capsule(0.3, 0.6), at(random.range(-6.0, 6.0), 1.0)),
        ),
        6 => spawn(world, (Region::water(Collider::rectangle(4.0, 3.0), 2.0), random.transform(4.0))),
        _ => {
            let [a, b] =
                [choose::<With<RigidBody>>(world, random)?, choose::<With<RigidBody>>(world, random)?];
            let middle = world.resource::<PhysicsWorld>().body(a)?.position().to_bevy();
            let joint = match random.below(4) {
                0 => Joint::rope(a, b, 9.0),
                1 => Joint::distance(a, b).with_break_force(60.0),
                _ => Joint::revolute(a, b).with_anchor(middle).with_break_force(400.0),
            };
            spawn(world, joint)
        }
    };
    Some(())
}

fn restructure(world: &mut World, random: &mut Random) -> Option<()> {
    let entity = choose::<With<Transform>>(world, random)?;
    match random.below(8) {
        0 | 1 => _ = world.despawn(entity),
        2 => {
            let parent = choose::<With<Transform>>(world, random)?;
            let mut line =
                std::iter::successors(Some(parent), |&it| world.get::<ChildOf>(it).map(ChildOf::parent));
            if line.all(|ancestor| ancestor != entity) {
                world.entity_mut(entity).insert((ChildOf(parent), random.transform(1.0)));
            }
        }
        3 => {
            let parent = spawn_body(world, random);
            world.entity_mut(entity).insert((ChildOf(parent), random.transform(1.0)));
        }
        4 => _ = world.entity_mut(entity).remove::<ChildOf>(),
        5 => _ = world.entity_mut(entity).remove::<RigidBody>(),
        6 => _ = world.entity_mut(entity).remove::<Collider>(),
        _ => {
            let kinds = [
                RigidBody::Dynamic,
                RigidBody::Static,
                RigidBody::Kinematic,
                RigidBody::KinematicPositionBased,
            ];
            world.entity_mut(entity).insert(random.pick(&kinds));
        }
    }
    Some(())
}

fn toggle<C: Component>(world: &mut World, entity: Entity, component: C) {
    let mut entity = world.entity_mut(entity);
    _ = if entity.contains::<C>() { entity.remove::<C>() } else { entity.insert(component) };
}

fn edit(world: &mut World, random: &mut Random) -> Option<()> {
    let entity = choose::<With<Transform>>(world, random)?;
    let amount = random.range(0.2, 1.0);
    match random.below(20) {
        0 => world.get_mut::<Transform>(entity)?.translation.y += amount,
        1 => world.get_mut::<Transform>(entity)?.rotation = bevy_phys::rotation(amount),
        2 => {
            world.get_mut::<Transform>(entity)?.scale =
                Vec3::new(random.pick(&[-1.0, 1.0]), 1.0, 1.0) * (0.5 + amount)
        }
        3 => world.get_mut::<LinearVelocity>(entity)?.y += 15.0 * amount,
        4 => world.get_mut::<AngularVelocity>(entity)?.0 = 3.0 * amount,
        5 => {
            _ = world
                .get_mut::<Forces>(entity)?
                .apply_linear_impulse_at_point(random.vector(3.0), random.vector(3.0))
        }
        6 => toggle(world, entity, Sleeping),
        7 => toggle(world, entity, RigidBodyDisabled),
        8 => toggle(world, entity, ColliderDisabled),
        9 => toggle(world, entity, Sensor),
        10 => toggle(world, entity, Friction::new(amount)),
        11 => toggle(world, entity, Restitution::new(amount)),
        12 => toggle(world, entity, Mass(5.0 * amount)),
        13 => toggle(world, entity, LockedAxes::ROTATION_LOCKED),
        14 => toggle(world, entity, ConstantForce(random.vector(5.0))),
        15 => toggle(world, entity, LinearDamping(random.pick(&[amount, f32::NAN]))),
        16 => _ = world.entity_mut(entity).insert(shape(random)),
        17 => world.resource_mut::<Gravity>().y = -10.0 - 10.0 * amount,
        18 => world.resource_mut::<PhysicsTime>().speed = random.pick(&[0.5, 1.0, 1.0]),
        _ => world.resource_mut::<SubstepCount>().0 = random.pick(&[2, 4]),
    }
    Some(())
}

fn edit_joint(world: &mut World, random: &mut Random) -> Option<()> {
    world.resource_mut::<PhysicsTime>().paused = random.below(16) == 0;
    let entity = choose::<With<Joint>>(world, random)?;
    match random.below(8) {
        0 => _ = world.despawn(entity),
        1 => toggle(world, entity, JointDisabled),
        2 => world.get_mut::<Joint>(entity)?.entities[1] = choose::<With<RigidBody>>(world, random)?,
        3 => {
            let other = choose::<With<Joint>>(world, random)?;
            spawn(world, Joint::gear(entity, other, -2.0));
        }
        _ => {
            world.get_mut::<Joint>(entity)?.motor =
                Some(Motor { speed: random.range(-1.0, 1.0), max_effort: 5.0 })
        }
    }
    Some(())
}

#[derive(Component)]
struct Tag<const N: usize>;

/// Changes all that must not matter: the order of storage, the ids that entities will get, and change ticks.
pub fn stir(world: &mut World, random: &mut Random) {
    let mut entities: Vec<Entity> = world.query_filtered::<Entity, With<Id>>().iter(world).collect();
    random.shuffle(&mut entities);
    for entity in entities {
        match random.below(4) {
            0 => toggle(world, entity, Tag::<0>),
            1 => toggle(world, entity, Tag::<1>),
            2 => _ = world.get_mut::<Transform>(entity).map(|mut transform| transform.set_changed()),
            _ => _ = world.get_mut::<Joint>(entity).map(|mut joint| joint.set_changed()),
        }
        _ = world.get_mut::<Collider>(entity).filter(|_| random.below(2) == 0).map(|mut it| it.set_changed());
        _ = world.get_mut::<LinearVelocity>(entity).map(|mut it| it.set_changed());
    }
    let mut unrelated: Vec<Entity> =
        (0..random.below(9)).map(|_| world.spawn(Transform::IDENTITY).id()).collect();
    random.shuffle(&mut unrelated);
    unrelated.into_iter().skip(1).for_each(|entity| _ = world.despawn(entity));
}

/// How many seeds a law is checked on. Set `SEEDS` for more.
pub fn seeds(default: u64) -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(default)
}

#[track_caller]
pub fn assert_same_record(ours: &Script, theirs: &Script, ticks: usize) {
    for tick in 0..ticks {
        assert_eq!(ours.record[tick], theirs.record[tick], "seed {}, tick {tick}", ours.seed);
    }
}
