//! How the cost of `phys` follows the size of a world, what is idle in it, and the number of threads.

use scenes::{Body, Scene};

use crate::speed::{Contender, best_of};
use crate::work::{Run, SIZES, timed};

/// Runs one tick of a world.
type Ticker = Box<dyn FnMut()>;

pub fn compare(rounds: u32) {
    let phys = Contender::built_in("phys", "phys");
    println!("{:<22}{:>10}{:>9}{:>9}", "world", "µs a tick", "time", "memory");
    let runs = best_of(rounds, &SIZES.each_ref().map(|(name, _)| (&phys, *name)));
    for (index, ((name, _), run)) in SIZES.iter().zip(&runs).enumerate() {
        let before = &runs[index.saturating_sub(1)];
        let bytes = run.bytes_per_body.zip(before.bytes_per_body).filter(|_| index > 0);
        let memory = bytes
            .map_or_else(String::new, |(now, before)| format!("{:.1} x", 10.0 * now as f64 / before as f64));
        println!("{name:<22}{:>10.1}{:>7.2} x{memory:>9}", run.micros(), run.micros() / before.micros());
    }
    overhead(
        rounds,
        [
            ("105 awake", idle(0, false)),
            ("and 100,000 asleep", idle(100_000, false)),
            ("and 100,000 fixed", idle(100_000, true)),
        ],
    );
    overhead(rounds, [("800 boxes in churn", churn(0)), ("and 5,000 tiles", churn(5000))]);

    crate::cliffs::compare(rounds);

    let contenders = [phys, Contender::threaded(2)];
    println!(
        "\n{:<22}{:>10}{:>12}{:>9}{:>9}{:>20}",
        "scene, by wall time", "1 thread", "2 threads", "gain", "serial", "8 cores, predicted"
    );
    for name in ["shot", "small pyramid", "large pyramid", "many pyramids", "washer", "spinner"] {
        let runs = best_of(rounds, &contenders.each_ref().map(|contender| (contender, name)));
        let micros = |run: &Run| 1.0e6 * run.wall_seconds / f64::from(run.count);
        let (one, two) = (micros(&runs[0]), micros(&runs[1]));
        // Amdahl's law, with the shared part as efficient on eight cores as it is on two.
        let serial = runs[1].serial_seconds / runs[0].wall_seconds;
        let predicted = 1.0 / (serial + (two / one - serial) / 4.0);
        println!(
            "{name:<22}{one:>10.1}{two:>12.1}{:>7.2} x{:>8.0}%{predicted:>18.1} x",
            one / two,
            100.0 * serial
        );
    }
}

/// Compares worlds with the first. The differences are small, so they take turns in short spells.
#[expect(clippy::disallowed_methods, reason = "it takes the least of some times, which reach no simulation")]
fn overhead<const N: usize>(rounds: u32, mut worlds: [(&str, Ticker); N]) {
    let mut best = [f64::MAX; N];
    for _ in 0..20 * rounds {
        for ((_, tick), best) in worlds.iter_mut().zip(&mut best) {
            *best = best.min(timed(50, tick).micros());
        }
    }
    for ((name, _), micros) in worlds.iter().zip(best) {
        println!("{name:<22}{micros:>10.1}{:>7.2} x", micros / best[0]);
    }
}

/// A small pyramid that is kept awake, beside boxes that sleep or are fixed.
fn idle(count: u32, fixed: bool) -> Ticker {
    let mut built = scenes::sleeping_world(count, fixed).build();
    built.run(120);
    Box::new(move || {
        built.world.wake(built.ids[1]).expect("a body");
        built.world.step();
    })
}

/// Spawns a body, removes one and saves the world in every tick.
fn churn(tiles: u32) -> Ticker {
    let boxes = (0..800)
        .map(|index| Body::rect(1.0, 1.0, 1.5 * (index % 200) as f32 - 150.0, 0.5 + (index / 200) as f32));
    let tiles = (0..tiles)
        .map(|index| Body::rect(1.0, 1.0, (index % 250) as f32, -5.0 - (index / 250) as f32).fixed());
    let mut world = Scene::on_ground(boxes.chain(tiles)).sleep(false).build().world;
    let (ball, mut save) = (Body::ball(0.5, 0.0, 20.0), world.clone());
    let mut newest = ball.add_to(&mut world, 0);
    Box::new(move || {
        let old = std::mem::replace(&mut newest, ball.add_to(&mut world, 0));
        world.remove_body(old).expect("a body");
        world.step();
        save.clone_from(&world);
    })
}
