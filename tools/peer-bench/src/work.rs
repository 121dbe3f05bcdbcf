//! What is timed, written once for every engine. Times on one thread are its CPU time.

use cpu_time::ThreadTime;
use phys::Vec2;
use scenes::{Random, Scene};
use serde::{Deserialize, Serialize};

use crate::engines::Engine;
use crate::mechanisms::Mechanism;
use crate::violent::Violent;

/// Says how well a scene came out.
type Quality = fn(&Scene, &[(Vec2, f32)]) -> String;

pub enum Work {
    /// Restore the sleeping fort, fire, and run to sleep, for each shot.
    Shots,
    /// Run a scene for some ticks.
    Ticks(fn() -> Scene, u32, Quality),
    /// Keep a small pyramid awake in a large world that sleeps.
    MostlyAsleep,
    Rays,
    /// Run a scene for some ticks, then save and restore it this many times.
    Rollback(fn() -> Scene, u32, u32),
    Mechanism(Mechanism),
    Violent(Violent),
}

pub const BENCHMARKS: [(&str, Work); 13] = [
    ("shot", Work::Shots),
    ("small pyramid", Work::Ticks(|| scenes::pyramid(20), 600, sag)),
    ("large pyramid", Work::Ticks(|| scenes::pyramid(100), 200, sag)),
    ("many pyramids", Work::Ticks(|| scenes::many_pyramids(400), 100, sag)),
    ("joint grid", Work::Ticks(|| scenes::joint_grid(100), 100, stretch)),
    ("ragdolls", Work::Ticks(|| scenes::ragdolls(1000), 240, stretch)),
    ("swinging chains", Work::Ticks(|| scenes::swinging_chains(200), 300, stretch)),
    ("tumbler", Work::Ticks(|| scenes::tumbler(45), 750, mean_height)),
    ("mixed pile", Work::Ticks(|| scenes::mixed_pile(2000, 1).sleep(false), 400, mean_height)),
    ("mostly asleep", Work::MostlyAsleep),
    ("ray casts", Work::Rays),
    ("rollback, fort", Work::Rollback(fort_under_fire, 45, 5000)),
    ("rollback, pyramid", Work::Rollback(|| scenes::pyramid(100), 10, 50)),
];

/// What `scaling` compares with each other.
pub const SIZES: [(&str, Work); 3] = [
    ("2,200 boxes", Work::Ticks(|| scenes::many_pyramids(40), 400, sag)),
    ("22,000 boxes", Work::Ticks(|| scenes::many_pyramids(400), 100, sag)),
    ("220,000 boxes", Work::Ticks(|| scenes::many_pyramids(4000), 25, sag)),
];

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub seconds: f64,
    /// By the clock on the wall, which is what threads improve.
    pub wall_seconds: f64,
    /// The part of that in which `phys` used only the calling thread.
    pub serial_seconds: f64,
    /// Ticks, rays or rollbacks.
    pub count: u32,
    /// How long each tick took, by the clock on the wall. Empty for work that is not ticks.
    pub tick_seconds: Vec<f32>,
    /// Shows speed that was bought with quality.
    pub quality: String,
    /// How much the process's peak memory grew, for each body.
    pub bytes_per_body: Option<usize>,
}

impl Run {
    /// For one tick, ray or rollback.
    pub fn micros(&self) -> f64 {
        1.0e6 * self.seconds / f64::from(self.count)
    }

    pub fn worst_micros(&self) -> Option<f64> {
        self.tick_seconds.iter().map(|&seconds| 1.0e6 * f64::from(seconds)).max_by(f64::total_cmp)
    }

    /// Keeps the shorter of each time. The engines repeat exactly, so a tick's shortest time is that with the least noise.
    #[expect(
        clippy::disallowed_methods,
        reason = "it takes the least of some times, which reach no simulation"
    )]
    pub fn keep_best(&mut self, other: &Self) {
        (self.seconds, self.wall_seconds) =
            (self.seconds.min(other.seconds), self.wall_seconds.min(other.wall_seconds));
        self.serial_seconds = self.serial_seconds.min(other.serial_seconds);
        self.tick_seconds
            .iter_mut()
            .zip(&other.tick_seconds)
            .for_each(|(best, &other)| *best = std::cmp::min_by(*best, other, f32::total_cmp));
    }
}

impl Work {
    pub fn run<E: Engine>(&self) -> Run {
        match *self {
            Self::Shots => shots::<E>(),
            Self::Ticks(scene, count, quality) => ticks::<E>(&scene(), count, quality),
            Self::MostlyAsleep => mostly_asleep::<E>(&scenes::sleeping_world(100_000, false)),
            Self::Mechanism(ref mechanism) => mechanism.run::<E>(),
            Self::Violent(ref violent) => violent.run::<E>(),
            Self::Rays => rays::<E>(),
            Self::Rollback(scene, ticks, count) => rollback::<E>(&scene(), ticks, count),
        }
    }
}

fn shared_seconds() -> f64 {
    #[cfg(phys_timing)]
    return phys::shared_seconds();
    #[cfg(not(phys_timing))]
    0.0
}

pub fn timed(count: u32, mut each: impl FnMut()) -> Run {
    let (start, wall, shared) = (ThreadTime::now(), std::time::Instant::now(), shared_seconds());
    (0..count).for_each(|_| each());
    let wall_seconds = wall.elapsed().as_secs_f64();
    Run {
        seconds: start.elapsed().as_secs_f64(),
        wall_seconds,
        serial_seconds: wall_seconds - (shared_seconds() - shared),
        count,
        tick_seconds: Vec::new(),
        quality: String::new(),
        bytes_per_body: None,
    }
}

/// Like `timed`, and keeps each tick's time too.
pub fn timed_ticks(count: u32, mut tick: impl FnMut()) -> Run {
    let mut tick_seconds = Vec::with_capacity(count as usize);
    let run = timed(count, || lap(&mut tick_seconds, &mut tick));
    Run { tick_seconds, ..run }
}

fn lap(laps: &mut Vec<f32>, work: impl FnOnce()) {
    let start = std::time::Instant::now();
    work();
    laps.push(start.elapsed().as_secs_f32());
}

/// The most memory that this process has had resident. Only Linux tells.
fn peak_bytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM"))?;
    Some(1024 * line.split_whitespace().nth(1)?.parse::<usize>().ok()?)
}

fn fort_under_fire() -> Scene {
    let mut scene = scenes::fort();
    scene.bodies.push(scenes::cannonball(8));
    scene
}

fn shots<E: Engine>() -> Run {
    let scene = scenes::fort();
    let mut engine = E::new(&scene);
    engine.settle(600);
    assert!(engine.is_asleep(), "the fort never slept");
    let (save, mut shot, mut height) = (engine.save(), 0, 0.0);
    let mut tick_seconds = Vec::with_capacity((scenes::SHOTS * scenes::SHOT_TICKS) as usize);
    let run = timed(scenes::SHOTS, || {
        engine.restore(&save);
        engine.add(&scenes::cannonball(shot));
        for _ in 0..scenes::SHOT_TICKS {
            lap(&mut tick_seconds, || engine.step());
            if engine.is_asleep() {
                break;
            }
        }
        height += (1..scene.bodies.len()).map(|index| engine.pose(index).0.y).sum::<f32>();
        shot += 1;
    });
    let mean_height = height / (scenes::SHOTS as usize * (scene.bodies.len() - 1)) as f32;
    let ticks = tick_seconds.len() as u32;
    Run {
        count: ticks,
        tick_seconds,
        quality: format!("{} ticks a shot, blocks end {mean_height:.2} m high", ticks / scenes::SHOTS),
        ..run
    }
}

pub fn ticks<E: Engine>(scene: &Scene, count: u32, quality: Quality) -> Run {
    let before = peak_bytes();
    let mut engine = E::new(scene);
    // The first tick finds every pair at once, which is loading and not running.
    engine.step();
    let run = timed_ticks(count, || engine.step());
    let bytes_per_body =
        before.zip(peak_bytes()).map(|(before, after)| (after - before) / scene.bodies.len());
    let poses: Vec<_> = (0..scene.bodies.len()).map(|index| engine.pose(index)).collect();
    Run {
        quality: quality(scene, &poses),
        bytes_per_body: bytes_per_body.filter(|_| scene.bodies.len() > 1000),
        ..run
    }
}

pub fn mostly_asleep<E: Engine>(scene: &Scene) -> Run {
    let mut engine = E::new(scene);
    (0..120).for_each(|_| engine.step());
    let run = timed_ticks(2000, || {
        engine.wake(1);
        engine.step();
    });
    Run {
        quality: format!("top sags {:.1} mm", 1000.0 * (scene.bodies[105].position.y - engine.pose(105).0.y)),
        ..run
    }
}

fn rays<E: Engine>() -> Run {
    const RAYS: u32 = 200_000;
    let mut engine = E::new(&scenes::scatter(10_000, 200.0, 1));
    engine.step();
    let (mut random, mut hits, mut sum) = (Random::new(2), 0, 0.0);
    let run = timed(RAYS, || {
        // Engines disagree on a ray that starts inside a shape.
        if let Some(fraction) =
            engine.cast_ray(random.point(200.0), random.point(50.0)).filter(|&fraction| fraction > 0.0)
        {
            (hits, sum) = (hits + 1, sum + f64::from(fraction));
        }
    });
    Run {
        quality: format!(
            "{:.0}% hit, {:.2} of the way",
            100.0 * f64::from(hits) / f64::from(RAYS),
            sum / f64::from(hits)
        ),
        ..run
    }
}

fn rollback<E: Engine>(scene: &Scene, ticks: u32, count: u32) -> Run {
    let mut engine = E::new(scene);
    (0..ticks).for_each(|_| engine.step());
    let (mut save, last) = (engine.save(), scene.bodies.len() - 1);
    let run = timed(count, || {
        engine.save_again(&mut save);
        engine.restore(&save);
    });
    let [first, second] = [0; 2].map(|_| {
        engine.restore(&save);
        (0..20).for_each(|_| engine.step());
        engine.pose(last)
    });
    Run { quality: format!("a rerun {}", if first == second { "is exact" } else { "differs" }), ..run }
}

pub fn sag(scene: &Scene, poses: &[(Vec2, f32)]) -> String {
    let top = poses.len() - 1;
    format!("top sags {:.1} mm", 1000.0 * (scene.bodies[top].position.y - poses[top].0.y))
}

fn mean_height(_: &Scene, poses: &[(Vec2, f32)]) -> String {
    let loose = &poses[3..];
    format!("mean height {:.2} m", loose.iter().map(|pose| pose.0.y).sum::<f32>() / loose.len() as f32)
}

pub fn stretch(scene: &Scene, poses: &[(Vec2, f32)]) -> String {
    let gap = |joint| scene.gap(joint, |index| phys::Pose::new(poses[index].0, poses[index].1));
    format!(
        "joints part by {:.1} mm on average",
        1000.0 * scene.joints.iter().map(gap).sum::<f32>() / scene.joints.len() as f32
    )
}
