//! Random calls, valid, stale and absurd, mixed with ticks, clones and saves. `CALLS=1000000` makes a long run,
//! and `SEED` picks another.

mod calls;
mod hooks;
mod touches;
mod town;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use calls::Caller;
use phys::{BodyKind, QueryFilter, World};
use scenes::Random;
use touches::OpenTouches;

const CALLS_PER_WORLD: u64 = 1000;
const CALLS_PER_LARGE_WORLD: u64 = 100;
/// A large world costs about as much as this many calls on a small one.
const LARGE_WORLD_COST: u64 = 5000;
/// In these, the solver's numbers overflow.
const OVERFLOWING_SEEDS: [u64; 7] = [257, 537, 636, 662, 675, 894, 930];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a number"))
}

/// What can be seen from outside. Loading a saved world checks the inner invariants.
fn check_invariants(world: &World) {
    for body in world.bodies() {
        let motion = [
            body.position().x,
            body.position().y,
            body.angle(),
            body.velocity().x,
            body.velocity().y,
            body.angular_velocity(),
        ];
        assert!(motion.iter().all(|part| part.is_finite()), "{body:?}");
        assert!(body.is_awake() || !body.is_enabled() || motion[3..] == [0.0; 3], "{body:?}");
        assert!(!body.is_awake() || (body.is_enabled() && body.kind() != BodyKind::Fixed), "{body:?}");
        assert!(body.joints().all(|joint| joint.bodies().contains(&Some(body.id()))));
        for collider in body
            .colliders()
            .filter(|collider| collider.tiles().is_none() && collider.shape().half_plane_normal().is_none())
        {
            // The broadphase has every enabled collider where it is, and no other.
            let [low, high] = collider.bounds();
            #[expect(clippy::disallowed_methods, reason = "no absolute value is a negative zero")]
            let room = 0.01 * (1.0 + low.abs().max_element() + high.abs().max_element());
            let is_it = |other: phys::ColliderRef<'_>| other.id() == collider.id();
            if let Ok(found) =
                world.overlap_box(low - room, high + room, QueryFilter::default().sensors(true).only(&is_it))
            {
                assert_eq!(found.len(), usize::from(body.is_enabled()), "{body:?} {collider:?}");
            }
        }
    }
    for contact in world.contacts() {
        assert!(contact.bodies().iter().all(|&id| world.body(id).unwrap().is_enabled()));
        assert!(contact.load().is_finite() && contact.load() >= 0.0, "{contact:?}");
    }
    assert!(world.joints().all(|joint| joint.angle().is_finite() && joint.force().is_finite()));
}

#[derive(Clone, Copy, PartialEq)]
enum Mix {
    Small,
    Large,
    Machinery,
    Weather,
}

fn run(seed: u64, mix: Mix, used: &mut World) -> [u64; 2] {
    let is_large = mix == Mix::Large;
    let caller = Caller::new(seed, is_large);
    let mut caller = match mix {
        Mix::Machinery => caller.with_machinery(),
        Mix::Weather => caller.with_weather(),
        Mix::Small | Mix::Large => caller,
    };
    let (mut world, mut random) = (caller.world(), Random::new(!seed));
    let (mut twin, mut counts) = (world.clone(), [0; 2]);
    let mut touches = OpenTouches::default();
    for call in 0..if is_large { CALLS_PER_LARGE_WORLD } else { CALLS_PER_WORLD } {
        let (before, tick, mut same_caller) = (world.state_hash(), world.tick(), caller.clone());
        let result = caller.call(&mut world);
        if world.tick() != tick {
            touches.follow(&world);
        }
        assert_eq!(
            format!("{:?}", same_caller.call(&mut twin)),
            format!("{result:?}"),
            "seed {seed}, call {call}"
        );
        assert!(
            result.is_ok() || world.state_hash() == before,
            "seed {seed}, call {call}: {result:?} changed the world"
        );
        assert_eq!(world.first_difference(&twin), None, "seed {seed}, call {call}: {result:?}");
        counts[usize::from(result.is_err())] += 1;
        match random.below(12) {
            0 => {
                twin = World::from_bytes(&world.to_bytes())
                    .unwrap_or_else(|error| panic!("seed {seed}, call {call}: {error}"))
            }
            1 => {
                used.clone_from(&world);
                std::mem::swap(used, &mut twin);
            }
            2 => check_invariants(&world),
            3 => twin = world.clone(),
            _ => {}
        }
    }
    counts
}

fn run_all(seeds: impl Iterator<Item = u64>, mix: Mix) {
    let (mut used, mut counts, mut failed) = (scenes::fairground(), [0; 2], Vec::new());
    for seed in seeds {
        match catch_unwind(AssertUnwindSafe(|| run(seed, mix, &mut used))) {
            Ok([done, refused]) => counts = [counts[0] + done, counts[1] + refused],
            Err(_) => failed.push(seed),
        }
    }
    assert!(failed.is_empty(), "seeds {failed:?} fail");
    assert!(counts[0] > counts[1] && 20 * counts[1] > counts[0], "{counts:?}");
}

fn seeds(calls_for_each: u64) -> Range<u64> {
    let first = setting("SEED", 0);
    first..first + setting("CALLS", 30_000).div_ceil(calls_for_each)
}

#[test]
fn no_sequence_of_calls_breaks_a_world_or_parts_it_from_its_copies() {
    run_all(seeds(CALLS_PER_WORLD).chain(OVERFLOWING_SEEDS), Mix::Small);
}

#[test]
fn no_sequence_of_calls_parts_a_world_in_chunks_from_its_copies() {
    run_all(seeds(LARGE_WORLD_COST), Mix::Large);
}

#[test]
fn no_sequence_of_calls_on_pulleys_gears_and_winches_breaks_a_world() {
    run_all(seeds(CALLS_PER_WORLD), Mix::Machinery);
}

#[test]
fn no_sequence_of_calls_on_regions_forces_and_settings_breaks_a_world() {
    run_all(seeds(CALLS_PER_WORLD), Mix::Weather);
}
