//! Times each scene in each engine. The engines take turns, and the best of several rounds of thread CPU
//! time counts, so that a noisy machine harms neither.

use cpu_time::ThreadTime;
use scenes::Scene;

use crate::engines::{Box2d, Engine, Phys};

enum Work {
    /// Restore the sleeping fort, fire, and run to sleep, for each shot.
    Shots,
    /// Run a stack for some ticks.
    Stack(fn() -> Scene, u32),
}

const BENCHMARKS: [(&str, Work); 4] = [
    ("shot", Work::Shots),
    ("small pyramid", Work::Stack(|| scenes::pyramid(20), 600)),
    ("large pyramid", Work::Stack(|| scenes::pyramid(100), 200)),
    ("many pyramids", Work::Stack(|| scenes::many_pyramids(400), 100)),
];

struct Run {
    engine: &'static str,
    seconds: f64,
    ticks: u32,
    /// Shows speed that was bought with quality.
    quality: String,
}

fn shots<E: Engine>() -> Run {
    let scene = scenes::fort();
    let mut engine = E::new(&scene);
    engine.settle(600);
    assert!(engine.is_asleep(), "the fort never slept in {}", E::NAME);
    let save = engine.save();
    let (mut seconds, mut ticks, mut height) = (0.0, 0, 0.0);
    for shot in 0..scenes::SHOTS {
        let start = ThreadTime::now();
        engine.restore(&save);
        engine.add(&scenes::cannonball(shot));
        ticks += engine.settle(scenes::SHOT_TICKS);
        seconds += start.elapsed().as_secs_f64();
        height += (1..scene.bodies.len()).map(|index| engine.pose(index).0.y).sum::<f32>();
    }
    let mean_height = height / (scenes::SHOTS as usize * (scene.bodies.len() - 1)) as f32;
    let quality = format!("{} ticks a shot, blocks end {mean_height:.2} m high", ticks / scenes::SHOTS);
    Run { engine: E::NAME, seconds, ticks, quality }
}

fn stack<E: Engine>(scene: &Scene, ticks: u32) -> Run {
    let mut engine = E::new(scene);
    // The first tick finds every pair at once, which is loading and not running.
    engine.step();
    let start = ThreadTime::now();
    (0..ticks).for_each(|_| engine.step());
    let seconds = start.elapsed().as_secs_f64();
    let top = scene.bodies.len() - 1;
    let sag = scene.bodies[top].position.y - engine.pose(top).0.y;
    Run { engine: E::NAME, seconds, ticks, quality: format!("top sags {:.1} mm", 1000.0 * sag) }
}

fn run<E: Engine>(work: &Work) -> Run {
    match work {
        Work::Shots => shots::<E>(),
        Work::Stack(scene, ticks) => stack::<E>(&scene(), *ticks),
    }
}

/// Prints a table of the scenes whose names contain `only`.
pub fn compare(only: &str, rounds: u32) {
    println!(
        "{:<15}{:<8}{:>11}{:>11}{:>13}{:>13}  quality",
        "scene", "engine", "µs a tick", "ms in all", "phys, a tick", "phys, in all"
    );
    for (name, work) in BENCHMARKS.iter().filter(|(name, _)| name.contains(only)) {
        let engines = [run::<Phys>, run::<Box2d>];
        let mut best = engines.map(|run| run(work));
        for _ in 1..rounds {
            for (best, run) in best.iter_mut().zip(engines) {
                best.seconds = best.seconds.min(run(work).seconds);
            }
        }
        let per_tick = |run: &Run| run.seconds / f64::from(run.ticks);
        for run in &best {
            let (tick_ratio, whole_ratio) =
                (per_tick(run) / per_tick(&best[0]), run.seconds / best[0].seconds);
            println!(
                "{name:<15}{:<8}{:>11.1}{:>11.1}{tick_ratio:>11.2} x{whole_ratio:>11.2} x  {}",
                run.engine,
                1.0e6 * per_tick(run),
                1.0e3 * run.seconds,
                run.quality
            );
        }
    }
}
