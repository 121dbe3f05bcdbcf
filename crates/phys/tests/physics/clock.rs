//! `advance` turns any frame rate into the same ticks.

use std::time::Duration;

use phys::{Hooks, Impact, World};
use scenes::Random;

const TEN_SECONDS: u64 = 10_000_000_000;

/// The hash before each tick.
#[derive(Default)]
struct Hashes(Vec<u64>);

impl Hooks for Hashes {
    fn before_tick(&mut self, world: &mut World) {
        self.0.push(world.state_hash());
    }
}

fn play(timestamps: impl Iterator<Item = u64>) -> (Vec<u64>, Vec<Impact>) {
    let mut world = scenes::mixed_pile(20, 1).build().world;
    let (mut hashes, mut impacts, mut last) = (Hashes::default(), Vec::new(), 0);
    for now in timestamps {
        assert_eq!(world.advance_with(Duration::from_nanos(now - last), &mut hashes).dropped, 0);
        impacts.extend_from_slice(world.impacts());
        last = now;
    }
    assert_eq!(world.tick(), 600);
    (hashes.0, impacts)
}

#[test]
fn every_frame_rate_gives_the_same_ticks_and_events() {
    let mut stepped = scenes::mixed_pile(20, 1).build();
    let mut expected = (Vec::new(), Vec::new());
    for _ in 0..600 {
        expected.0.push(stepped.world.state_hash());
        expected.1.extend(stepped.run(1));
    }
    assert!(expected.1.len() > 20);

    for hertz in [30, 60, 120, 144] {
        assert!(play((1..=10 * hertz).map(|frame| frame * 1_000_000_000 / hertz)) == expected, "{hertz} Hz");
    }
    let mut random = Random::new(5);
    let uneven = std::iter::successors(Some(0), |&now| {
        (now < TEN_SECONDS).then(|| TEN_SECONDS.min(now + random.below(90_000_000) as u64))
    });
    assert!(play(uneven) == expected);
}

#[test]
fn stall_is_capped_and_not_owed_afterwards() {
    let mut world = scenes::column(2).build().world;
    let stall = world.advance(Duration::from_secs(5));
    assert_eq!((stall.ticks, stall.dropped), (15, 285));
    assert_eq!(world.advance(Duration::from_millis(17)).ticks, 1);
    assert_eq!(world.advance(Duration::MAX).ticks, 15);
}
