//! What a game's frame asks of the world: which bodies to draw anew, and where the time went.

use std::collections::BTreeMap;
use std::time::Duration;

use phys::{BodyId, BodyKind, Hooks, Pose, Profile, Stage, Vec2, World};
use scenes::{Body, Random, Scene};

use crate::support::*;

fn edit(world: &mut World, random: &mut Random) {
    let ids: Vec<BodyId> = world.bodies().map(|body| body.id()).collect();
    let id = random.pick(&ids);
    // Some of these do not suit the body, and are refused.
    let _ = match random.below(9) {
        0 => world.set_pose(id, random.point(5.0) + Vec2::Y * 6.0, 1.0),
        1 => world.put_to_sleep(id),
        2 => world.set_enabled(id, random.chance(0.5)),
        3 => world.set_kind(id, random.pick(&[BodyKind::Fixed, BodyKind::Dynamic, BodyKind::Kinematic])),
        4 => world.remove_body(id),
        5 => world.shift_origin(random.point(0.5)),
        6 => world.set_target_pose(id, random.point(5.0), 0.0),
        _ => {
            Body::ball(0.3, random.between(-5.0, 5.0), 8.0).add_to(world, 0);
            Ok(())
        }
    };
}

#[test]
fn sprites_that_follow_to_redraw_are_always_where_their_bodies_are() {
    for (seed, rate) in [(1, 144), (2, 60), (3, 25), (4, 500)] {
        let (mut world, mut random) = (scenes::fairground(), Random::new(seed));
        let (mut saved, mut sprites) = (world.clone(), BTreeMap::<BodyId, Pose>::new());
        for frame in 0..1000 {
            let characters: Vec<BodyId> =
                world.bodies().filter(|body| body.is_character()).map(|body| body.id()).collect();
            for character in characters.into_iter().filter(|_| frame % 50 < 30) {
                world.move_character(character, Vec2::new(0.01, -0.01)).unwrap();
            }
            match random.below(200) {
                0 => saved.clone_from(&world),
                1 => world.clone_from(&saved),
                2..20 => edit(&mut world, &mut random),
                _ => {}
            }
            world.advance(Duration::from_secs(1) / rate);
            if random.chance(0.1) {
                edit(&mut world, &mut random);
            }
            let drawn: BTreeMap<_, _> =
                world.to_redraw().map(|body| (body.id(), body.interpolated(world.tick_fraction()))).collect();
            assert_eq!(drawn.len(), world.to_redraw().count(), "a body is listed twice");
            sprites.extend(drawn);
            for body in world.bodies() {
                assert_eq!(
                    sprites.get(&body.id()),
                    Some(&body.interpolated(world.tick_fraction())),
                    "frame {frame}: {body:?}"
                );
            }
        }
    }
}

#[test]
fn nothing_is_redrawn_in_a_world_at_rest() {
    let mut world = scenes::pyramid(4).sleep(true).build().world;
    assert!(world.settle(10 * SECOND).is_some());
    world.step();
    assert_eq!(world.to_redraw().count(), 0);
}

#[derive(Default)]
struct Stages {
    seen: Vec<Stage>,
    profile: Profile,
}

impl Hooks for Stages {
    fn begin_stage(&mut self, stage: Stage) {
        self.seen.push(stage);
        self.profile.begin_stage(stage);
    }
}

#[test]
fn each_tick_tells_its_stages_and_ends_once() {
    let (mut world, mut stages) = (Scene::new([Body::ball(1.0, 0.0, 0.0)]).build().world, Stages::default());
    let ticks = world.advance_with(Duration::from_millis(100), &mut stages).ticks;
    let each: Vec<&[Stage]> = stages.seen.split_inclusive(|&stage| stage == Stage::End).collect();
    assert_eq!(each.len(), ticks as usize);
    assert!(each.iter().all(|tick| Stage::ALL.iter().chain([&Stage::End]).all(|stage| tick.contains(stage))));
    let sum: Duration = Stage::ALL.iter().map(|&stage| stages.profile.time(stage)).sum();
    assert_eq!((sum, stages.profile.time(Stage::End)), (stages.profile.total(), Duration::ZERO));
}
