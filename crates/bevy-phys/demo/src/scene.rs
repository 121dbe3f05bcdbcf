//! A pool, a bridge, a wrecking ball, a mill and a character.

use bevy::prelude::*;
use bevy_phys::prelude::*;

use crate::controls::Hero;

const STONE: Color = Color::srgb(0.2, 0.25, 0.22);
const WOOD: Color = Color::srgb(0.55, 0.38, 0.2);
const WATER: Color = Color::srgba(0.2, 0.45, 0.9, 0.4);
const GROUND: f32 = -200.0;

/// A rectangle that is both drawn and solid.
fn block(color: Color, width: f32, height: f32, x: f32, y: f32) -> impl Bundle {
    (
        Sprite::from_color(color, Vec2::new(width, height)),
        Collider::rectangle(width, height),
        Transform::from_xyz(x, y, 0.0),
    )
}

pub fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    let left_bank = commands.spawn(block(STONE, 360.0, 150.0, -450.0, GROUND - 75.0)).id();
    let right_bank = commands.spawn(block(STONE, 580.0, 150.0, 340.0, GROUND - 75.0)).id();
    commands.spawn(block(STONE, 320.0, 20.0, -110.0, GROUND - 140.0));
    commands.spawn(block(STONE, 60.0, 8.0, -480.0, GROUND + 4.0));
    for x in [-635.0, 635.0] {
        commands.spawn(block(STONE, 10.0, 700.0, x, 0.0));
    }
    let hero = block(Color::srgb(0.3, 0.5, 0.9), 24.0, 56.0, -580.0, GROUND + 28.0);
    commands.spawn((hero, CharacterController::default(), Hero::default()));

    pool(&mut commands);
    bridge(&mut commands, left_bank, right_bank);
    mill(&mut commands, left_bank);
    wrecking_ball(&mut commands, right_bank);
}

fn pool(commands: &mut Commands) {
    let size = Vec2::new(320.0, 80.0);
    let water = Region::water(Collider::rectangle(size.x, size.y), 2.0);
    commands.spawn((water, Sprite::from_color(WATER, size), Transform::from_xyz(-110.0, GROUND - 90.0, 1.0)));
    for (x, density) in [(-210.0, 0.5), (-110.0, 1.0), (-10.0, 3.0)] {
        commands.spawn((
            RigidBody::Dynamic,
            block(WOOD, 60.0, 20.0, x, GROUND - 45.0),
            ColliderDensity(density),
        ));
    }
}

fn bridge(commands: &mut Commands, from: Entity, to: Entity) {
    let mut last = from;
    for index in 0..8 {
        let hinge = Vec2::new(-270.0 + 40.0 * index as f32, GROUND - 4.0);
        let plank = (RigidBody::Dynamic, block(WOOD, 38.0, 8.0, hinge.x + 20.0, hinge.y), LinearDamping(0.5));
        let plank = commands.spawn(plank).id();
        commands.spawn(Joint::revolute(last, plank).with_anchor(hinge));
        last = plank;
    }
    commands.spawn(Joint::revolute(last, to).with_anchor(Vec2::new(50.0, GROUND - 4.0)));
}

/// One body, whose colliders are its children.
fn mill(commands: &mut Commands, frame: Entity) {
    let hub = Vec2::new(-300.0, 120.0);
    let sails = children![block(WOOD, 200.0, 12.0, 0.0, 0.0), block(WOOD, 12.0, 200.0, 0.0, 0.0)];
    let mill = commands
        .spawn((RigidBody::Dynamic, Transform::from_translation(hub.extend(0.0)), Visibility::Visible, sails))
        .id();
    commands.spawn(Joint::revolute(frame, mill).with_anchor(hub).with_motor(-1.0, 1.0e10));
    for index in 0..6 {
        let place = Transform::from_xyz(hub.x + 30.0 + 5.0 * index as f32, 220.0 + 40.0 * index as f32, 0.0);
        commands.spawn((
            RigidBody::Dynamic,
            Collider::circle(12.0),
            Restitution::new(0.4),
            RollingResistance(0.1),
            place,
        ));
    }
}

fn wrecking_ball(commands: &mut Commands, frame: Entity) {
    for row in 0..7 {
        for column in 0..7 - row {
            let (x, y) =
                (350.0 + 32.0 * column as f32 + 16.0 * row as f32, GROUND + 15.0 + 30.0 * row as f32);
            commands.spawn((RigidBody::Dynamic, block(WOOD, 30.0, 30.0, x, y)));
        }
    }
    let (hook, start) = (Vec2::new(300.0, 300.0), Vec2::new(-20.0, 130.0));
    let parts = (RigidBody::Dynamic, Collider::circle(32.0), ColliderDensity(4.0));
    let ball = commands.spawn((parts, Transform::from_translation(start.extend(0.0)))).id();
    commands.spawn(Joint::rope(frame, ball, 380.0).with_anchors(hook, start));
}

/// Marks the wood that has been hit hard.
pub fn redden(impact: On<Impact>, mut sprites: Query<&mut Sprite, With<RigidBody>>) {
    if impact.speed > 5.0 * crate::PIXELS
        && let Ok(mut sprite) = sprites.get_mut(impact.collider1)
    {
        sprite.color = Color::srgb(0.75, 0.25, 0.2);
    }
}
