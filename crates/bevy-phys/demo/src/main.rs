//! A scene in pixels, drawn with sprites and the plugin's gizmos. The arrow keys and space move the character, the mouse
//! drags bodies, P pauses and S slows time.

mod controls;
mod scene;

use bevy::prelude::*;
use bevy_phys::prelude::*;

/// The size of a metre.
const PIXELS: f32 = 40.0;

fn main() {
    let window = Window { title: "bevy-phys".into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((PhysicsPlugin::default().with_pixels_per_metre(PIXELS), PhysicsDebugPlugin))
        .insert_resource(ClearColor(Color::srgb(0.07, 0.08, 0.11)))
        .add_systems(Startup, scene::spawn)
        .add_systems(FixedUpdate, controls::walk)
        .add_systems(Update, (controls::drag, controls::change_time))
        .add_observer(scene::redden)
        .run();
}
