//! The rules, held against what the manual and mechanics say.

mod birds;
mod damage;
mod joints;
mod json;
mod science_birds;
mod shots;

use birds_rules::{BirdKind, Block, Event, Game, Level, Material, Outline, Pig, PigKind, Shot};

/// Open ground with one pig, far behind the sling, that keeps the game going.
fn field(birds: &[BirdKind]) -> Level {
    let mut level = Level::new("Field");
    level.birds = birds.to_vec();
    level.bounds = Some([-200.0, 200.0]);
    level.pigs.push(Pig::new(PigKind::Small, [-150.0, 0.5]));
    level
}

/// An upright block whose foot is at `[x, y]`.
fn block(material: Material, [width, height]: [f32; 2], [x, y]: [f32; 2]) -> Block {
    Block::new(Outline::Rect([width, height]), material, [x, y + 0.5 * height])
}

fn launched(level: &Level, shot: Shot) -> Game {
    let mut game = Game::new(level).unwrap();
    game.launch(shot).unwrap();
    game
}

/// Runs up to `ticks` of the shot under way, and returns the events with their ticks.
fn run(game: &mut Game, ticks: u32) -> Vec<(u32, Event)> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        if game.step() {
            events.extend(game.events().iter().map(|&event| (game.shot_ticks(), event)));
        }
    }
    events
}

/// Longer than any shot.
const WHOLE_SHOT: u32 = 1000;

fn played(level: &Level, shot: Shot) -> Game {
    let mut game = launched(level, shot);
    run(&mut game, WHOLE_SHOT);
    game
}

fn blasts(events: &[(u32, Event)]) -> Vec<(u32, birds_rules::phys::Vec2)> {
    let blast = |&(tick, event)| if let Event::Blast { at, .. } = event { Some((tick, at)) } else { None };
    events.iter().filter_map(blast).collect()
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
