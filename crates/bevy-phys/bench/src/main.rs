//! Times whole frames of a headless Bevy app, with this plugin and with Avian, in turns. Both use every core that the
//! process may run on, so use `taskset` to choose how many.

mod engines;
mod scenes;

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use engines::{Avian, Game, Idle, Phys};
use scenes::Scene;

const WARM_FRAMES: u32 = 120;
const ROUNDS: u32 = 9;
const FRAMES_IN_A_ROUND: u32 = 20;

/// Milliseconds a frame in each round, by the wall and by the CPU.
#[derive(Default)]
struct Times([Vec<f64>; 2]);

impl Times {
    fn round(&mut self, mut frame: impl FnMut()) {
        let (wall, cpu) = (Instant::now(), ProcessTime::now());
        (0..FRAMES_IN_A_ROUND).for_each(|_| frame());
        let per_frame = |time: Duration| 1.0e3 * time.as_secs_f64() / f64::from(FRAMES_IN_A_ROUND);
        self.0[0].push(per_frame(wall.elapsed()));
        self.0[1].push(per_frame(cpu.elapsed()));
    }

    fn medians(self) -> [f64; 2] {
        self.0.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        })
    }
}

fn main() {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let filter = std::env::args().nth(1).unwrap_or_default();
    println!("{threads} threads, {} substeps. Median ms a frame, as wall / CPU.\n", engines::SUBSTEPS);
    println!(
        "| Scene | Awake | Bevy alone | Step alone | `bevy-phys` | Avian | Ratio | Quality | `bevy-phys` | Avian |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|");
    for scene in scenes::all().iter().filter(|scene| scene.name.contains(&filter)) {
        compare(scene, threads);
    }
}

fn compare(scene: &Scene, threads: usize) {
    let (mut ours, mut theirs) = (Game::new::<Phys>(scene, threads), Game::new::<Avian>(scene, threads));
    for _ in 0..WARM_FRAMES {
        ours.app.update();
        theirs.app.update();
    }
    let mut bare = ours.app.world().resource::<bevy_phys::PhysicsWorld>().engine().clone();
    let mut idle = Game::new::<Idle>(scene, threads);
    let mut times: [Times; 4] = Default::default();
    for _ in 0..ROUNDS {
        times[0].round(|| bare.step());
        times[1].round(|| ours.app.update());
        times[2].round(|| theirs.app.update());
        times[3].round(|| idle.app.update());
    }

    let [bare, a, b, idle] = times.map(Times::medians);
    let cell = |[wall, cpu]: [f64; 2]| format!("{wall:.2} / {cpu:.2}");
    let [our_quality, their_quality] =
        [&ours, &theirs].map(|game| 1.0e3 * (scene.quality)(scene, &game.positions()));
    println!(
        "| {} | {} and {} | {} | {} | {} | {} | {:.1} / {:.1} | {} | {our_quality:.1} mm | {their_quality:.1} mm |",
        scene.name,
        ours.awake::<bevy_phys::Sleeping>(),
        theirs.awake::<avian2d::prelude::Sleeping>(),
        cell(idle),
        cell(bare),
        cell(a),
        cell(b),
        b[0] / a[0],
        b[1] / a[1],
        scene.quality_name,
    );
}
