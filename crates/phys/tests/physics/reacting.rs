//! Editing the world while going through its events and impacts.

use std::time::Duration;

use phys::*;
use scenes::Random;

/// Balls that rain through a sensor onto the ground.
fn rain(random: &mut Random) -> World {
    let mut world = World::new(WorldDef::default()).unwrap();
    let ground = world.add_body(BodyDef::fixed()).unwrap();
    world.add_collider(ground, ColliderDef::new(Shape::half_plane(Vec2::ZERO, Vec2::Y).unwrap())).unwrap();
    world.add_collider(ground, ColliderDef::new(Shape::rect(50.0, 4.0).unwrap()).sensor(true)).unwrap();
    for _ in 0..40 {
        let ball = world.add_body(BodyDef::dynamic().position(random.point(3.0) + Vec2::Y * 6.0)).unwrap();
        let def = ColliderDef::new(Shape::circle(0.3).unwrap()).restitution(0.5).contact_events(true);
        world.add_collider(ball, def).unwrap();
    }
    world
}

/// Some of these fail, since the body has gone already or is the ground.
fn edit(world: &mut World, body: BodyId, random: &mut Random) {
    let _ = match random.below(12) {
        _ if world.body(body).is_ok_and(|body| body.kind() == BodyKind::Fixed) => Ok(()),
        0 => world.remove_body(body),
        1 => world.set_pose(body, random.point(3.0) + Vec2::Y * 4.0, 0.0),
        2 => world.put_to_sleep(body),
        3 => world.set_velocity(body, Vec2::Y * 1000.0),
        _ => world.wake(body),
    };
}

fn react(world: &mut World, event: Event, random: &mut Random) {
    if let Event::ContactBegan([_, party]) | Event::SensorEntered { visitor: party, .. } = event {
        edit(world, party.body, random);
    }
}

#[test]
fn visiting_equals_editing_from_a_copy_and_loses_no_event() {
    for seed in 0..6 {
        let mut own = rain(&mut Random::new(seed));
        let mut copying = own.clone();
        let [mut first, mut second] = [seed; 2].map(Random::new);
        let (mut began, mut ended) = (0, 0);
        for frame in 0..=200 {
            // A frame runs no tick, one or two.
            let elapsed = Duration::from_millis(if frame == 200 { 40 } else { [5, 30, 11][frame % 3] });
            for world in [&mut own, &mut copying] {
                if frame == 200 {
                    let bodies: Vec<BodyId> = world.bodies().map(|body| body.id()).collect();
                    bodies.into_iter().for_each(|body| world.remove_body(body).unwrap());
                }
                world.advance(elapsed);
            }
            let (events, impacts) = (copying.events().to_vec(), copying.impacts().to_vec());
            events.iter().for_each(|&event| react(&mut copying, event, &mut first));
            impacts.iter().for_each(|impact| edit(&mut copying, impact.bodies[1], &mut first));

            let (mut seen_events, mut seen_impacts) = (Vec::new(), Vec::new());
            own.for_each_event(|world, event| {
                seen_events.push(event);
                began += u32::from(matches!(event, Event::ContactBegan(_) | Event::SensorEntered { .. }));
                ended += u32::from(matches!(event, Event::ContactEnded(_) | Event::SensorLeft { .. }));
                react(world, event, &mut second);
            });
            own.for_each_impact(|world, impact| {
                seen_impacts.push(impact);
                edit(world, impact.bodies[1], &mut second);
            });
            assert_eq!((seen_events, seen_impacts), (events, impacts));
            assert_eq!(own.state_hash(), copying.state_hash());
        }
        assert!(began > 40 && began == ended, "{began} began and {ended} ended");
    }
}

#[test]
fn event_of_an_edit_comes_with_the_next_tick() {
    let mut world = rain(&mut Random::new(1));
    while world.impacts().is_empty() {
        world.step();
    }
    let mut capped = Vec::new();
    world.for_each_impact(|world, impact| {
        world.set_velocity(impact.bodies[1], Vec2::Y * 1000.0).unwrap();
        capped.push(Event::SpeedCapped(impact.bodies[1]));
    });
    world.advance(Duration::ZERO);
    world.step();
    assert!(capped.iter().all(|event| world.events().contains(event)));
}

#[test]
fn visit_allocates_nothing_and_ends_if_a_tick_runs() {
    let mut world = rain(&mut Random::new(1));
    world.settle(120);
    let mut count = 0;
    let allocations = allocation_counter::measure(|| {
        world.for_each_event(|_, _| count += 1);
        world.for_each_impact(|_, _| count += 1);
    });
    assert_eq!((allocations.count_total, count), (0, world.events().len() + world.impacts().len()));
    assert!(world.events().len() > 1);
    world.for_each_event(|world, _| world.step());
    assert_eq!(world.tick(), 121);
}
