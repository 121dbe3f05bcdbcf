//! Ropes and chains of links, built in one call.

use phys::{ChainDef, Error, Event, Filter, Vec2, World, limits};
use scenes::{Body, Built, Scene};

use crate::support::*;

fn line(from: [f32; 2], to: [f32; 2]) -> ChainDef {
    ChainDef::new(&[from.into(), to.into()], 0.1)
}

/// A ceiling at y = 0, and a 2 kg ball whose top is 3 m below it.
fn ceiling_and_ball() -> Built {
    Scene::new([Body::rect(10.0, 1.0, 0.0, 0.5).fixed(), Body::ball(0.5, 0.0, -3.5).mass(2.0)]).build()
}

fn hanging(built: &Built) -> ChainDef {
    line([0.0, 0.0], [0.0, -3.0]).link_count(6).mass(3.0).attach_start(built.ids[0]).attach_end(built.ids[1])
}

#[test]
fn hinges_are_evenly_spaced_along_the_path_and_come_in_order() {
    let mut world = Scene::new([]).build().world;
    let path = [(0.0, 0.0), (0.0, 0.0), (2.0, 0.0), (2.0, 0.0), (2.0, 1.5), (2.0, 3.0)].map(Vec2::from);
    let chain = world.add_chain(&ChainDef::new(&path, 0.1).link_length(1.05)).unwrap();
    assert_eq!((chain.links.len(), chain.joints.len()), (5, 4));
    for (index, expected) in [(1.0, 0.0), (2.0, 0.0), (2.0, 1.0), (2.0, 2.0)].into_iter().enumerate() {
        let joint = world.joint(chain.joints[index]).unwrap();
        assert_eq!(joint.bodies(), [Some(chain.links[index]), Some(chain.links[index + 1])]);
        joint
            .anchors()
            .into_iter()
            .for_each(|anchor| assert_near(anchor.distance(expected.into()), 0.0, 1.0e-5));
    }
}

#[test]
fn links_take_their_mass_and_surface_from_the_definition() {
    let (mut world, filter) = (Scene::new([]).build().world, Filter::default().layers(4));
    let def = line([0.0, 0.0], [4.0, 0.0]).collider(|def| def.density(7.0).friction(0.2).filter(filter));
    let capsule_area = 0.4 * 0.1 + std::f32::consts::PI * 0.05 * 0.05;
    for (def, mass) in [(def.clone(), 7.0 * capsule_area), (def.mass(5.0), 0.5)] {
        let links = world.add_chain(&def).unwrap().links;
        assert_eq!(links.len(), 10);
        for link in links.into_iter().map(|id| world.body(id).unwrap()) {
            assert_share(link.mass(), mass, 1.0e-4);
            let collider = link.colliders().next().unwrap();
            assert_eq!((collider.friction(), collider.filter()), (0.2, filter));
        }
    }
}

#[test]
fn each_hinge_of_a_hanging_chain_bears_the_weight_below_it() {
    let mut built = ceiling_and_ball();
    let chain = built.world.add_chain(&hanging(&built)).unwrap();
    built.run(3 * SECOND);
    assert_eq!((chain.joints.len(), built.world.contacts().count()), (7, 0));
    for (index, &joint) in chain.joints.iter().enumerate() {
        let below = 2.0 + 0.5 * (6 - index) as f32;
        assert_share(built.world.joint(joint).unwrap().force().y, 10.0 * below, 0.01);
    }
}

#[test]
fn chain_breaks_only_under_more_than_its_rating() {
    // It bears 50 N at the top.
    for (rating, breaks) in [(40.0, true), (150.0, false)] {
        let mut built = ceiling_and_ball();
        built.world.add_chain(&hanging(&built).break_force(rating)).unwrap();
        let events = built.events(2 * SECOND);
        assert_eq!(events.iter().any(|event| matches!(event, Event::JointBroke { .. })), breaks);
        assert_eq!(built.last().position().y < -10.0, breaks);
    }
}

#[test]
fn folded_chain_lies_on_itself() {
    let mut world = Scene::on_ground([]).build().world;
    let path = [(0.0, 0.05), (4.0, 0.05), (4.0, 0.55), (1.0, 0.55)].map(Vec2::from);
    let chain = world.add_chain(&ChainDef::new(&path, 0.1).link_length(0.5)).unwrap();
    (0..4 * SECOND).for_each(|_| world.step());
    let height = |index: usize| world.body(chain.links[index]).unwrap().position().y;
    assert_near(height(0), 0.05, 0.01);
    assert_near(height(chain.links.len() - 1), 0.15, 0.01);
}

#[test]
fn stubby_links_start_clear_of_each_other() {
    for length in [0.06, 0.1, 0.15, 0.2] {
        let mut world = Scene::weightless([]).build().world;
        world.add_chain(&line([0.0, 0.0], [1.2, 0.0]).link_length(length)).unwrap();
        let start: Vec<Vec2> = world.bodies().map(|body| body.position()).collect();
        (0..SECOND).for_each(|_| world.step());
        assert!(world.contacts().all(|contact| contact.load() == 0.0));
        world
            .bodies()
            .zip(start)
            .for_each(|(body, at)| assert_near(body.position().distance(at), 0.0, 1.0e-4));
    }
}

#[test]
fn refused_chain_names_its_fault_and_changes_nothing() {
    let mut built = ceiling_and_ball();
    let [gone, far] = [0.0, -9.0e5].map(|x| Body::ball(1.0, x, 9.0).add_to(&mut built.world, 0));
    built.world.remove_body(gone).unwrap();
    let (good, hash) = (hanging(&built), built.world.state_hash());
    let refusal = |world: &mut World, def: ChainDef| {
        let error = world.add_chain(&def).unwrap_err();
        assert_eq!(world.state_hash(), hash);
        error
    };
    assert_eq!(refusal(&mut built.world, good.clone().attach_end(gone)), Error::UnknownBody(gone));
    for path in [&[][..], &[Vec2::X], &[Vec2::X; 3]] {
        assert_eq!(refusal(&mut built.world, ChainDef::new(path, 0.1)), Error::NoLength);
    }
    // Only the last link is at fault: it starts and ends on the same point.
    let hairpin = [Vec2::ZERO, Vec2::new(3.5, 0.0), Vec2::new(3.0, 0.0)];
    let error = refusal(&mut built.world, ChainDef::new(&hairpin, 0.1).link_count(4));
    assert!(matches!(error, Error::FoldedChain { link: 3, .. }), "{error}");
    let long = ChainDef::new(&[Vec2::ZERO, Vec2::new(9.0e5, 0.0)], 0.001);
    for (def, fault) in [
        (line([0.0, 0.0], [f32::NAN, 0.0]), "point"),
        (ChainDef::new(&hairpin, -1.0), "thickness"),
        (good.clone().link_count(100), "link length"),
        (good.clone().link_length(f32::NAN), "link length"),
        (good.clone().link_count(0), "the number of links"),
        (good.clone().link_count(usize::MAX), "the number of links"),
        (long.clone(), "the number of links"),
        (long.clone().link_count(limits::MAX_COUNT), "the number of bodies"),
        (long.link_count(2).attach_end(far), "anchor"),
        (good.clone().mass(0.0), "mass"),
        (good.clone().collider(|def| def.friction(-1.0)), "friction"),
        (good.break_force(f32::INFINITY), "break force"),
    ] {
        let error = refusal(&mut built.world, def);
        assert!(matches!(error, Error::OutOfRange { what, .. } if what == fault), "{error}, not {fault}");
    }
}

#[test]
fn overloaded_chain_breaks_at_its_weakest_link_alone() {
    // A steady pull, and a jerk.
    for (weakest, speed) in [0, 3, 6].into_iter().flat_map(|weakest| [(weakest, 0.0), (weakest, 20.0)]) {
        let mut built = ceiling_and_ball();
        built.world.set_mass(built.ids[1], phys::Mass::Total(100.0)).unwrap();
        built.world.set_velocity(built.ids[1], speed * Vec2::NEG_Y).unwrap();
        let chain = built.world.add_chain(&hanging(&built).mass(0.06).break_force(900.0)).unwrap();
        built.world.edit_joint(chain.joints[weakest], |def| def.break_force(600.0)).unwrap();
        built.run(SECOND);
        let broken: Vec<usize> =
            (0..7).filter(|&index| built.world.joint(chain.joints[index]).is_err()).collect();
        assert_eq!(broken, [weakest], "at {speed} m/s");
    }
}

#[test]
fn loaded_bridge_stops_buzzing_and_sleeps_if_it_is_damped() {
    for damping in [0.0, 2.0] {
        let mut built =
            Scene::new([Body::ball(0.1, 0.0, 5.0).fixed(), Body::ball(0.5, 0.0, 0.1).mass(1000.0)]).build();
        let path = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|x: f32| Vec2::new(6.0 * x, 0.5 * (x * x - 1.0)));
        let def = ChainDef::new(&path, 0.2).link_count(24).mass(500.0).damping(damping);
        let chain = built.world.add_chain(&def.attach_start(built.ids[0]).attach_end(built.ids[0])).unwrap();
        built.run(25 * SECOND);
        assert!(damping == 0.0 || built.world.is_settled());
        for _ in 0..SECOND {
            built.world.step();
            let [first, last] =
                [0, 24].map(|index| built.world.joint(chain.joints[index]).unwrap().force().y);
            assert_share(first - last, 15_000.0, 0.03);
        }
    }
}

#[test]
fn a_chain_that_runs_on_into_its_load_is_refused_unless_the_two_are_filtered() {
    let mut built = ceiling_and_ball();
    let [ceiling, ball] = [built.ids[0], built.ids[1]];
    let to_center =
        |links: usize| line([0.0, 0.0], [0.0, -3.5]).link_count(links).attach_start(ceiling).attach_end(ball);
    let before = built.world.state_hash();
    // Links of 0.25 m: the last two lie below the ball's top at y = -3.
    let refused = built.world.add_chain(&to_center(14));
    assert!(matches!(refused, Err(Error::BuriedLink { link: 12, body, .. }) if body == ball), "{refused:?}");
    assert_eq!(built.world.state_hash(), before);

    assert!(built.world.clone().add_chain(&to_center(7)).is_ok());
    assert!(
        built.world.add_chain(&to_center(14).collider(|def| def.filter(Filter::default().mask(0)))).is_ok()
    );
}
