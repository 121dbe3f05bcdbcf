//! What is wrong with a joint or chain is named in the caller's own terms.

use phys::*;
use scenes::Random;

use crate::support::*;

/// A fixed body, and one of 10 kg that is a metre below it.
fn hanging() -> (World, [BodyId; 2]) {
    let mut world = World::new(WorldDef::default()).unwrap();
    let bob = BodyDef::dynamic().position(Vec2::NEG_Y).mass(Mass::Exact(MassProperties::new(
        10.0,
        Vec2::ZERO,
        1.0,
    )));
    let bodies = [BodyDef::fixed(), bob].map(|def| world.add_body(def).unwrap());
    (world, bodies)
}

#[test]
fn settings_that_could_do_nothing_are_refused_by_name() {
    let (mut world, [a, b]) = hanging();
    let [first, second] = [0; 2].map(|_| world.add_joint(JointDef::revolute(a, b, Vec2::ZERO)).unwrap());
    let gear = world.add_joint(JointDef::gear(first, second, -1.0e-4)).unwrap();
    let (hash, end) = (world.state_hash(), Vec2::NEG_Y);
    for (def, cause) in [
        (JointDef::gear(first, second, 0.0), "the size of the ratio is 0.0"),
        (JointDef::gear(first, second, -1.0e-9), "the size of the ratio is 1e-9"),
        (JointDef::rope(a, b, Vec2::ZERO, end, -1.0), "rope length is -1.0"),
        (JointDef::bungee(a, b, Vec2::ZERO, end, -1.0, 1.0, 1.0), "rope length is -1.0"),
        (
            JointDef::pulley(a, b, Vec2::ZERO, end, Vec2::Y, Vec2::Y).break_torque(1.0),
            "a break torque on a pulley",
        ),
    ] {
        for error in [world.add_joint(def).unwrap_err(), world.edit_joint(gear, |_| def).unwrap_err()] {
            assert!(error.to_string().starts_with(cause), "{error}");
        }
        assert_eq!(world.state_hash(), hash);
    }
}

#[test]
fn break_torque_never_breaks_a_joint_that_carries_none() {
    let (start, [a, b]) = hanging();
    let side = Vec2::new(0.5, -0.5);
    for def in [
        JointDef::distance(a, b, Vec2::ZERO, side),
        JointDef::rope(a, b, Vec2::ZERO, side, 0.75),
        JointDef::bungee(a, b, Vec2::ZERO, side, 0.5, 500.0, 1.0),
        JointDef::drag(b, side, 1000.0),
        JointDef::revolute(a, b, side),
        JointDef::wheel(a, b, side, Vec2::Y),
    ] {
        let mut world = start.clone();
        let id = world.add_joint(def.break_torque(0.01)).unwrap();
        (0..SECOND).for_each(|_| world.step());
        assert!(world.joint(id).is_ok(), "{def:?}");
    }
}

#[test]
fn each_rating_can_be_taken_off_alone() {
    // The weld carries 100 N and 100 N·m.
    for (keeps_force, keeps_torque) in [(false, false), (true, false), (false, true)] {
        let (mut world, [a, b]) = hanging();
        let id =
            world.add_joint(JointDef::weld(a, b, Vec2::ONE).break_force(50.0).break_torque(50.0)).unwrap();
        world.edit_joint(id, |def| if keeps_force { def } else { def.without_break_force() }).unwrap();
        world.edit_joint(id, |def| if keeps_torque { def } else { def.without_break_torque() }).unwrap();
        (0..10).for_each(|_| world.step());
        assert_eq!(world.joint(id).is_err(), keeps_force || keeps_torque);
    }
}

#[test]
fn folded_chain_names_the_link_at_the_fold() {
    for link in 0..9 {
        // Ten links of a metre, which turn back in the middle of this one.
        let (out, (mut world, _)) = (link as f32 + 0.5, hanging());
        let path = [Vec2::ZERO, Vec2::X * out, Vec2::X * (2.0 * out - 10.0)];
        let error = world.add_chain(&ChainDef::new(&path, 0.1).link_count(10)).unwrap_err();
        assert!(matches!(error, Error::FoldedChain { link: found, .. } if found == link), "{error}");
        assert_eq!(world.counters().bodies, 2);
    }
}

#[test]
fn buried_link_is_the_first_that_a_query_finds_in_an_attached_body() {
    let (random, mut buried) = (&mut Random::new(1), 0);
    for _ in 0..300 {
        let mut world = World::new(WorldDef::default()).unwrap();
        let bodies = [0; 3].map(|_| {
            let body = world
                .add_body(BodyDef::fixed().angle(random.between(-3.0, 3.0)).enabled(random.chance(0.9)))
                .unwrap();
            let mut grid = TileGrid::new(3, 3, Vec2::ONE).unwrap();
            grid.set(random.below(3) as u32, random.below(3) as u32, Cell::SOLID).unwrap();
            let disc = Shape::circle(1.0).unwrap().placed(random.point(4.0), 0.0).unwrap();
            for def in [ColliderDef::tiles(grid), ColliderDef::new(disc)] {
                let filter = Filter::default().mask(u32::from(random.chance(0.8)));
                world.add_collider(body, def.filter(filter).sensor(random.chance(0.2))).unwrap();
            }
            body
        });
        let (from, to) = (random.direction() * 4.0, random.point(1.0));
        let expected = (0..8).find(|&link| {
            let middle = from.lerp(to, (link as f32 + 0.5) / 8.0);
            let around = world.overlap_point(middle, QueryFilter::default().like(Filter::default())).unwrap();
            around
                .iter()
                .any(|party| (party.body == bodies[0] && link != 0) || (party.body == bodies[1] && link != 7))
        });
        let def =
            ChainDef::new(&[from, to], 0.05).link_count(8).attach_start(bodies[0]).attach_end(bodies[1]);
        let found = world.add_chain(&def).err().map(|error| match error {
            Error::BuriedLink { link, .. } => link,
            other => panic!("{other}"),
        });
        assert_eq!(found, expected);
        buried += u32::from(found.is_some());
    }
    assert!((30..270).contains(&buried), "{buried}");
}

#[test]
fn check_for_buried_links_does_not_allocate_for_each() {
    let allocations = |count: usize| {
        let (mut world, [a, _]) = hanging();
        // Every link lies in this, which is not attached. Only the last lies in the ball.
        add_terrain(&mut world, [Shape::rect(300.0, 2.0).unwrap()]);
        let ball = Shape::circle(75.0 / count as f32).unwrap().placed(Vec2::X * 100.0, 0.0).unwrap();
        world.add_collider(a, ColliderDef::new(ball)).unwrap();
        let def = ChainDef::new(&[Vec2::ZERO, Vec2::X * 100.0], 0.01).link_count(count).attach_start(a);
        let refuse = || {
            assert!(matches!(world.add_chain(&def), Err(Error::BuriedLink { link, .. }) if link == count - 1))
        };
        allocation_counter::measure(refuse).count_total
    };
    assert_eq!(allocations(10), allocations(1000));
}
