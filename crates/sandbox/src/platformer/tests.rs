//! A bot that tries every run and jump from every spot that it can reach. `MAPS`, a list like `PATH`, adds maps.

use std::collections::{BTreeSet, VecDeque};

use phys::QueryFilter;

use super::run::RUN_SPEED;
use super::*;

/// Ticks for which the bot keeps to a choice.
const STRIDE_TICKS: u32 = 6;

/// Whether it stands with nothing ahead above the knee, or overhead. To lose speed then is to be caught.
fn has_clear_way(run: &Run, input: Input) -> bool {
    let at = run.world.body(run.hero).unwrap().position();
    let [knee, brow] = [
        Vec2::new(0.0, 0.25 - 0.5 * HERO.y),
        Vec2::new((0.5 * HERO.x + 0.15) * input.run, 0.5 * HERO.y + 0.1),
    ];
    let ahead = run.world.overlap_box(at + knee, at + brow, QueryFilter::default().exclude(run.hero));
    run.movement.ground.is_some() && !input.drop && ahead.unwrap().is_empty()
}

/// Returns how many states it visited.
fn explore(start: Run) -> usize {
    let (mut open, mut seen, mut has_won) = (VecDeque::from([start]), BTreeSet::new(), false);
    let choices = [-1.0, 0.0, 1.0].map(|run| {
        [(false, false), (true, false), (false, true)].map(|(jump, drop)| Input { run, jump, drop })
    });
    while let Some(from) = open.pop_front() {
        for &input in choices.as_flattened() {
            let mut run = from.clone();
            let place = |run: &Run| run.world.body(run.hero).unwrap().position();
            for _ in 0..STRIDE_TICKS {
                let (before, is_clear) = (place(&run), has_clear_way(&run, input));
                run.tick(input).unwrap();
                let is_slowed = run.movement.travel.x * input.run
                    < 0.5 * RUN_SPEED * run.world.tick_seconds() * input.run.abs();
                assert!(!run.movement.is_crushed, "crushed at {before}");
                assert!(!(is_clear && is_slowed), "caught at {before} by {input:?}: {:?}", run.movement);
            }
            has_won |= run.has_won;
            // A lift's place matters too, so the time counts where one is near.
            let near_lift = run.world.bodies().find(|body| {
                body.user_data() == role::LIFT && (body.position().x - place(&run).x).abs() < 2.0
            });
            let lift = near_lift
                .map_or(0, |lift| (3.0 * lift.position().y) as i32 * lift.velocity().y.signum() as i32);
            let state =
                [2.0 * place(&run).x, 2.0 * place(&run).y, run.climb / 6.0].map(|part| part.floor() as i32);
            if run.falls == 0 && seen.insert((state, lift, run.movement.ground.is_some())) {
                open.push_back(run);
            }
        }
    }
    assert!(has_won, "the goal was not reached in {} states", seen.len());
    seen.len()
}

#[test]
fn the_hero_reaches_the_goal_and_never_catches() {
    let others = std::env::var_os("MAPS").map_or(Vec::new(), |maps| std::env::split_paths(&maps).collect());
    for map in [None].into_iter().chain(others.iter().map(|path| Some(path.as_path()))) {
        println!("{map:?}: {} states", explore(Platformer::new(map, None).unwrap().run));
    }
}

#[test]
fn the_pit_sends_the_hero_back_to_the_start() {
    let mut run = Platformer::new(None, None).unwrap().run;
    run.world.respawn_character(run.hero, Vec2::new(39.5, -13.0)).unwrap();
    (0..60).for_each(|_| run.tick(Input::default()).unwrap());
    assert_eq!((run.falls, run.world.body(run.hero).unwrap().position().x), (1, 3.5));
}
