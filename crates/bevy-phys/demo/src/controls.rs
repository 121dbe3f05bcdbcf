//! The keys and the mouse.

use bevy::prelude::*;
use bevy_phys::prelude::*;

use crate::PIXELS;

const WALK_SPEED: f32 = 5.0 * PIXELS;
const JUMP_SPEED: f32 = 7.0 * PIXELS;
/// The most that the mouse accelerates a body.
const DRAG_ACCELERATION: f32 = 500.0 * PIXELS;

#[derive(Component, Default)]
pub struct Hero {
    rise: f32,
}

pub fn walk(
    hero: Single<(&mut Hero, &mut CharacterController, &CharacterOutput)>,
    keys: Res<ButtonInput<KeyCode>>,
    (gravity, time, physics): (Res<Gravity>, Res<PhysicsTime>, Res<PhysicsWorld>),
) {
    let (mut hero, mut controller, output) = hero.into_inner();
    let seconds = if time.paused { 0.0 } else { physics.engine().tick_seconds() };
    if output.is_grounded() {
        hero.rise = if keys.pressed(KeyCode::Space) { JUMP_SPEED } else { 0.0 };
    }
    hero.rise += gravity.y * seconds;
    let direction =
        f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft));
    controller.translation = Some(Vec2::new(direction * WALK_SPEED, hero.rise) * seconds);
}

#[derive(Component)]
pub struct Grip;

pub fn drag(
    (window, camera): (Single<&Window>, Single<(&Camera, &GlobalTransform)>),
    buttons: Res<ButtonInput<MouseButton>>,
    grip: Option<Single<(Entity, &mut Joint), With<Grip>>>,
    (query, physics): (SpatialQuery, Res<PhysicsWorld>),
    mut commands: Commands,
) {
    let cursor =
        window.cursor_position().and_then(|point| camera.0.viewport_to_world_2d(camera.1, point).ok());
    match (grip, cursor.filter(|_| buttons.pressed(MouseButton::Left))) {
        (Some(mut grip), Some(cursor)) => grip.1.target_point = Some(cursor),
        (Some(grip), None) => commands.entity(grip.0).despawn(),
        (None, Some(cursor)) => {
            let Some(hit) = query.project_point(cursor, 0.1 * PIXELS, &default()) else { return };
            if let Some(mass) = physics.body(hit.body).map(|body| body.mass()).filter(|&mass| mass > 0.0) {
                commands.spawn((Grip, Joint::drag(hit.body, cursor, mass * DRAG_ACCELERATION)));
            }
        }
        (None, None) => {}
    }
}

pub fn change_time(keys: Res<ButtonInput<KeyCode>>, mut time: ResMut<PhysicsTime>) {
    time.paused ^= keys.just_pressed(KeyCode::KeyP);
    time.speed = if keys.pressed(KeyCode::KeyS) { 0.2 } else { 1.0 };
}
