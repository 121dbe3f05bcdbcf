//! The cost of a tick, a shot, a rollback and a hash.
#![allow(missing_docs)]

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

fn ticks(criterion: &mut Criterion) {
    let scenes = [
        ("pyramid of 210", scenes::pyramid(20)),
        ("pyramid of 5,050", scenes::pyramid(100)),
        ("mixed pile of 1,000", scenes::mixed_pile(1000, 1).sleep(false)),
    ];
    for (name, scene) in scenes {
        let mut built = scene.build();
        built.run(120);
        let ten_ticks = |world: &mut phys::World| (0..10).for_each(|_| world.step());
        criterion.bench_function(&format!("ten ticks/{name}"), |bencher| {
            bencher.iter_batched_ref(|| built.world.clone(), ten_ticks, BatchSize::LargeInput);
        });
    }
}

fn shots(criterion: &mut Criterion) {
    let mut start = scenes::fort().build().world;
    start.settle(600).expect("the fort stands");
    let mut world = start.clone();
    criterion.bench_function("shot/whole", |bencher| {
        bencher.iter(|| {
            world.clone_from(&start);
            scenes::cannonball(8).add_to(&mut world, 0);
            world.settle(scenes::SHOT_TICKS)
        });
    });

    scenes::cannonball(8).add_to(&mut start, 0);
    start.settle(45);
    criterion.bench_function("shot/restore in mid-hit", |bencher| bencher.iter(|| world.clone_from(&start)));
    criterion.bench_function("shot/hash in mid-hit", |bencher| bencher.iter(|| start.state_hash()));
}

criterion_group!(benches, ticks, shots);
criterion_main!(benches);
