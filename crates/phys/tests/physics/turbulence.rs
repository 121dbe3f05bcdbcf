//! Crowds in which hundreds of bodies hit each other at once. The engine bounds its work there, and keeps its promises.

use std::collections::HashSet;

use phys::{BodyKind, Event, Explosion, Vec2, World, WorldDef};
use scenes::{Body, Built, Random, Scene, Script};

use crate::support::{assert_share, kinetic_energy, momentum};

/// Each is large enough for threads. Its ticks begin when it is violent.
fn scripts() -> Vec<Script> {
    let from = |lead_in: u32, script: Script| Script { lead_in, ticks: 24, ..script };
    let rain = scenes::rain(1000);
    vec![
        from(16, scenes::smash(2400)),
        from(30, scenes::spinner(2400)),
        from(50, scenes::washer(1600)),
        from(130, scenes::junkyard(2400)),
        from(150, scenes::compounds(1200)),
        from(1, scenes::gas(1200, 60.0)),
        from(100, scenes::blast(2400)),
        from(50, Script::new(scenes::ragdolls(100), 0)),
        from(1, Script::new(scenes::pyramid(60), 0)),
        Script { ticks: 60, ..rain },
    ]
}

/// The hash, events and impacts of each tick.
fn history(script: &Script, mut built: Built) -> Vec<String> {
    let tick = |tick: u32| {
        script.edits_at(tick).for_each(|edit| built.apply(edit));
        built.world.step();
        format!("{:x} {:?} {:?}", built.world.state_hash(), built.world.events(), built.world.impacts())
    };
    (0..script.ticks).map(tick).collect()
}

#[test]
fn any_threads_lanes_or_copy_give_the_same_bits() {
    let pools =
        [1, 2, 3, 8, 16].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    for (number, script) in scripts().iter().enumerate() {
        let mut warm = script.scene.build();
        warm.run(script.lead_in);
        let start = warm.clone();
        let expected = history(script, warm);
        for pool in &pools {
            let is_same = pool.install(|| history(script, start.clone())) == expected;
            assert!(is_same, "scene {number} differs on {} threads", pool.current_num_threads());
        }
        let mut world = World::new(WorldDef::default().max_lanes(4)).unwrap();
        world.clone_from(&World::from_bytes(&start.world.to_bytes()).unwrap());
        assert!(history(script, Built { world, ..start }) == expected, "scene {number} differs once loaded");
    }
}

#[test]
fn worlds_that_are_stepped_side_by_side_on_one_pool_all_finish() {
    use rayon::prelude::*;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut worlds = vec![scenes::pyramid(50).build(); 7];
    pool.install(|| worlds.par_iter_mut().for_each(|built| _ = built.run(20)));
    assert!(worlds.iter().all(|built| built.world.state_hash() == worlds[0].world.state_hash()));
}

/// A block of 900 random shapes, close together, that fly about at up to `speed`.
fn swarm(random: &mut Random, speed: f32, restitution: f32) -> Vec<Body> {
    let body = |index: u32| {
        let (at, velocity) =
            (1.02 * Vec2::new((index % 30) as f32 - 14.5, (index / 30) as f32 - 14.5), random.point(speed));
        Body::new(random.geometry(index), at.x, at.y).moving(velocity.x, velocity.y).restitution(restitution)
    };
    (0..900).map(body).collect()
}

fn closed_box(half_side: f32) -> [Body; 4] {
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|out| {
        let (at, size) = (out * (half_side + 0.05), 0.1 * out.abs() + 2.1 * half_side * out.perp().abs());
        Body::rect(size.x, size.y, at.x, at.y).fixed()
    })
}

#[test]
fn a_free_crowd_keeps_its_momentum_and_gains_no_energy() {
    for seed in 0..6 {
        let mut random = Random::new(seed);
        let (speed, restitution) = (random.log_between(5.0, 80.0), random.pick(&[0.0, 0.2, 0.5, 0.9]));
        let mut bodies = swarm(&mut random, speed, restitution);
        bodies
            .iter_mut()
            .for_each(|body| body.velocity += Vec2::new(3.0, 0.0) - 0.05 * speed * body.position);
        let mut built = Scene::weightless(bodies).build();
        let (start, mut energy, mut impacts) = (momentum(&built.world), kinetic_energy(&built.world), 0);
        for tick in 0..60 {
            impacts += built.run(1).len();
            let before = std::mem::replace(&mut energy, kinetic_energy(&built.world));
            assert!(energy < 1.01 * before, "seed {seed}, tick {tick}: {before} J became {energy}");
        }
        assert!(impacts > 1000, "seed {seed} is too calm");
        assert!(momentum(&built.world).distance(start) < 0.002 * start.length(), "seed {seed}");
    }
}

#[test]
fn no_blast_drives_a_crowd_through_thin_walls() {
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let restitution = random.pick(&[0.0, 0.3, 0.8]);
        let mut built =
            Scene::new(swarm(&mut random, 1.0, restitution).into_iter().chain(closed_box(16.0))).build();
        for _ in 0..3 {
            built.run(40);
            let center = random.point(8.0) - 8.0 * Vec2::Y;
            built.world.explode(Explosion::new(center, 10.0, random.log_between(20.0, 400.0))).unwrap();
        }
        built.run(40);
        let outside =
            built.world.bodies().filter(|body| !body.position().abs_diff_eq(Vec2::ZERO, 16.06)).count();
        assert_eq!(outside, 0, "seed {seed}");
    }
}

#[test]
fn nothing_leaves_a_stirred_crowd() {
    for (script, radius) in [(scenes::spinner(1500), 20.0), (scenes::washer(2025), 8.0)] {
        let mut built = script.scene.build();
        built.run(240);
        let loose = built.world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
        assert!(loose.map(|body| body.position().length()).all(|distance| distance < radius));
    }
}

#[test]
fn every_hit_in_a_crowd_is_reported_with_its_impulse() {
    // Six hundred columns of two boxes, joined in one crowd by the row that they land on.
    let row = (0..600).map(|index| Body::rect(1.0, 1.0, index as f32 - 300.0, 0.5));
    let speed = |index: u32| 4.0 + (index % 7) as f32;
    let falling = (0..600)
        .map(|index| Body::rect(0.5, 0.5, index as f32 - 300.0, 1.3).mass(1.0).moving(0.0, -speed(index)));
    let mut built = Scene::weightless(row.chain(falling)).build();
    let impacts = built.run(3);
    for index in 0..600 {
        let mut own =
            impacts.iter().filter(|impact| impact.user_data == [u64::from(index), u64::from(index) + 600]);
        // Two masses of 1 kg have an effective mass of half that.
        assert_share(own.next().expect("an impact").impulse, 0.5 * speed(index), 0.01);
        assert!(own.next().is_none());
    }
}

#[test]
fn touches_in_a_crowd_are_paired_and_cover_every_hit() {
    let mut bodies = swarm(&mut Random::new(1), 20.0, 0.2);
    bodies.iter_mut().for_each(|body| body.part.contact_events = true);
    let mut world = Scene::new(bodies.into_iter().chain(closed_box(16.0))).build().world;
    let mut touching = HashSet::new();
    for _ in 0..60 {
        world.step();
        let mut touched = touching.clone();
        for event in world.events() {
            match event {
                Event::ContactBegan(parties) => {
                    assert!(touching.insert(parties.map(|party| party.collider)));
                    touched.insert(parties.map(|party| party.collider));
                }
                Event::ContactEnded(parties) => {
                    assert!(touching.remove(&parties.map(|party| party.collider)))
                }
                _ => {}
            }
        }
        assert!(world.impacts().iter().all(|impact| touched.contains(&impact.colliders)));
    }
}

#[test]
fn a_ball_bounces_beside_a_crowd_as_it_does_alone() {
    let lone = [
        Body::rect(4.0, 1.0, 100.0, -0.5).fixed(),
        Body::rect(1.0, 1.0, 100.0, 0.5),
        Body::ball(0.3, 100.1, 3.0).restitution(0.4),
    ];
    let crowd = swarm(&mut Random::new(1), 30.0, 0.2).into_iter().chain(closed_box(16.0));
    let [alone, beside] =
        [Scene::new(lone.clone()), Scene::new(lone.into_iter().chain(crowd))].map(|scene| {
            let mut built = scene.sleep(false).build();
            built.run(90);
            (built.body(2).position(), built.body(2).velocity())
        });
    assert_eq!(alone, beside);
}

#[test]
fn a_bullet_does_not_pass_through_a_plank_in_a_crowd() {
    for seed in 0..10 {
        // The bullet is at rest until a hammer strikes it in mid-tick, so no contact foresees its flight.
        let mut random = Random::new(seed);
        let crowd = swarm(&mut random, 20.0, 0.0);
        let plank = Body::rect(0.1, 40.0, 15.45, 0.0).density(1000.0);
        let bullet = Body::ball(0.05, 16.0, 0.0).restitution(0.5);
        let hammer = Body::ball(0.2, 16.3 + random.between(0.0, 0.3), 0.0).density(100.0).moving(-60.0, 0.0);
        let mut built = Scene::weightless([plank, bullet, hammer].into_iter().chain(crowd)).build();
        built.run(1);
        assert!(built.body(1).position().x > built.body(0).position().x, "seed {seed}");
    }
}
