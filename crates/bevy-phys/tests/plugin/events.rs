//! Messages, observers and hooks.

use bevy::ecs::system::{RunSystemOnce, SystemParam};
use bevy::prelude::*;
use bevy_phys::prelude::*;

use crate::game::{GRAVITY, Game, assert_at, assert_near, at};

fn bullet(game: &mut Game, speed: f32) -> Entity {
    game.spawn((
        RigidBody::Dynamic,
        Collider::rectangle(1.0, 1.0),
        at(-3.0, 0.0),
        LinearVelocity(Vec2::X * speed),
    ))
}

#[test]
fn an_impact_is_one_message_and_reaches_each_side_as_the_first() {
    #[derive(Resource, Default)]
    struct Seen(Vec<(Entity, Entity, Vec2)>);
    let mut game = Game::weightless();
    let (bullet, target) = (bullet(&mut game, 10.0), game.spawn(RigidBody::Dynamic));
    let plate = game.spawn((Collider::rectangle(1.0, 1.0), ChildOf(target)));
    game.init_resource::<Seen>();
    for entity in [bullet, plate] {
        game.edit(entity).observe(|impact: On<Impact>, mut seen: ResMut<Seen>, mut commands: Commands| {
            seen.0.push((impact.collider1, impact.body2, impact.normal.round()));
            commands.entity(impact.body2).despawn();
        });
    }
    game.ticks(30);
    let [impact] = game.heard::<Impact>()[..] else { panic!("not one impact") };
    // The reduced mass is ½.
    assert_near(impact.impulse, 5.0, 0.01);
    let seen = &game.world().resource::<Seen>().0;
    assert!(
        seen.len() == 2
            && seen.contains(&(bullet, target, Vec2::X))
            && seen.contains(&(plate, bullet, Vec2::NEG_X))
    );
}

#[test]
fn a_sensor_of_many_parts_reports_one_visit_at_any_speed() {
    for speed in [5.0, 300.0] {
        let mut game = Game::weightless();
        let parts = (0..4).map(|index| (Vec2::X * index as f32 * 0.5, 0.0, Collider::rectangle(0.5, 3.0)));
        let (gate, bullet) = (game.spawn((Collider::compound(parts), Sensor)), bullet(&mut game, speed));
        game.ticks(90);
        let starts: Vec<_> =
            game.heard::<CollisionStart>().iter().map(|it| (it.collider1, it.body2, it.is_sensor)).collect();
        assert_eq!((starts, game.heard::<CollisionEnd>().len()), (vec![(gate, bullet, true)], 1));
    }
}

#[test]
fn a_despawn_ends_a_collision_under_the_old_names_even_across_a_pause() {
    let mut game = Game::new();
    let (floor, load) = (game.floor(), game.crate_at(0.0, 0.5));
    game.edit(floor).insert(CollisionEventsEnabled);
    game.ticks(90);
    assert_eq!((game.heard::<CollisionStart>().len(), game.heard::<CollisionEnd>().len()), (1, 0));
    game.edit(load).despawn();
    game.crate_at(9.0, 9.0);
    for paused in [true, false] {
        game.insert_resource(PhysicsTime { paused, ..default() });
        game.ticks(3);
    }
    let ends: Vec<_> =
        game.heard::<CollisionEnd>().iter().map(|it| [it.collider1, it.collider2, it.body2]).collect();
    assert_eq!(ends, [[floor, load, load]]);
}

#[test]
fn collisions_list_what_touches_and_how_hard() {
    let mut game = Game::new();
    let (floor, lower, upper) = (game.floor(), game.crate_at(0.0, 0.5), game.crate_at(0.0, 1.5));
    let zone = game.spawn((Collider::circle(0.2), Sensor, at(0.0, 1.5)));
    game.ticks(90);
    let check = move |collisions: Collisions| {
        let net: Vec2 = collisions.contacts_of(lower).map(|contact| contact.normal * contact.load).sum();
        assert_at(net, Vec2::NEG_Y * GRAVITY, 0.05);
        assert!(
            collisions.contains(floor, lower)
                && collisions.contains(upper, lower)
                && !collisions.contains(floor, upper)
        );
        assert_eq!(collisions.visitors_of(zone), [upper]);
    };
    game.world_mut().run_system_once(check).unwrap();
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Stuff {
    Mist,
    Rubber,
    Glass,
}

#[derive(SystemParam)]
struct Rules<'w, 's>(Query<'w, 's, &'static Stuff>);

impl Rules<'_, '_> {
    fn is(&self, stuff: Stuff, pair: [Entity; 2]) -> [bool; 2] {
        pair.map(|entity| self.0.get(entity) == Ok(&stuff))
    }
}

impl CollisionHooks for Rules<'_, '_> {
    fn allow_contact(&self, pair: &ContactPair) -> bool {
        self.is(Stuff::Mist, [pair.collider1, pair.collider2]) == [false; 2]
    }

    fn modify_surface(&self, pair: &ContactPair, surface: &mut ContactSurface) {
        if self.is(Stuff::Rubber, [pair.collider1, pair.collider2]) != [false; 2] {
            surface.restitution = 0.5;
        }
    }

    fn impact(&self, impact: &Impact) -> Response {
        Response::smash(self.is(Stuff::Glass, [impact.body1, impact.body2]), 4.0)
    }
}

#[test]
fn hooks_read_components_to_pass_bounce_or_break() {
    for (stuff, speed) in [(Stuff::Mist, 10.0), (Stuff::Rubber, -5.0), (Stuff::Glass, 6.0)] {
        let mut game = Game::with(PhysicsPlugin::default().with_hooks::<Rules>(), |app| {
            _ = app.insert_resource(Gravity::ZERO)
        });
        let (wall, bullet) = (
            game.spawn((Collider::rectangle(0.2, 4.0), ActiveCollisionHooks, stuff)),
            bullet(&mut game, 10.0),
        );
        game.ticks(30);
        assert_near(game.velocity(bullet).x, speed, 0.01);
        assert_eq!(game.has::<RigidBodyDisabled>(wall), stuff == Stuff::Glass);
        game.edit(wall).remove::<RigidBodyDisabled>();
        game.ticks(1);
        assert!(game.body(wall).is_enabled());
    }
}

#[test]
fn collisions_contain_a_sensor_and_its_visitor() {
    let mut game = Game::weightless();
    let (gate, inside, outside) =
        (game.spawn((Sensor, Collider::circle(1.0))), game.crate_at(0.0, 0.0), game.crate_at(5.0, 0.0));
    game.ticks(2);
    let ask = move |all: Collisions| {
        [(gate, inside), (inside, gate), (gate, outside)].map(|(a, b)| all.contains(a, b))
    };
    let answers = bevy::ecs::system::RunSystemOnce::run_system_once(game.world_mut(), ask);
    assert_eq!(answers.unwrap(), [true, true, false]);
}
