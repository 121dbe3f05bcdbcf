//! What other programs need of the engine: vectors, inputs for testing hooks, and recipes that compile.

use phys::*;

use crate::support::*;

#[test]
fn vectors_pass_through_mint_bit_for_bit() {
    for [x, y] in [[1.5, -2.5], [-0.0, f32::MIN_POSITIVE], [f32::MAX, 1.0e-45]] {
        let (vector, point) = (mint::Vector2::from(Vec2::new(x, y)), mint::Point2::from(Vec2::new(x, y)));
        for parts in
            [[vector.x, vector.y], [point.x, point.y], Vec2::from(vector).into(), Vec2::from(point).into()]
        {
            assert_eq!(parts.map(f32::to_bits), [x, y].map(f32::to_bits));
        }
    }
}

#[test]
fn built_pair_and_impact_equal_those_that_hooks_are_given() {
    #[derive(Default)]
    struct Recorder(Option<Pair>, Option<Impact>);
    impl Hooks for Recorder {
        fn allow_contact(&mut self, pair: &Pair) -> bool {
            self.0 = Some(*pair);
            true
        }

        fn impact(&mut self, impact: &Impact) -> Response {
            self.1 = Some(*impact);
            Response::SOLID
        }
    }

    let mut world = World::new(WorldDef::default()).unwrap();
    let ground = add_terrain(&mut world, [Shape::half_plane(Vec2::ZERO, Vec2::Y).unwrap()]);
    let floor = world.body(ground).unwrap().colliders().next().unwrap().id();
    let ball = world
        .add_body(BodyDef::dynamic().position(Vec2::Y * 1.01).velocity(Vec2::Y * -5.0).user_data(7))
        .unwrap();
    let rim =
        world.add_collider(ball, ColliderDef::new(Shape::circle(1.0).unwrap()).asks_hooks(true)).unwrap();
    let mut recorder = Recorder::default();
    world.step_with(&mut recorder);

    let mut parties = [Party::new(ground, floor), Party::new(ball, rim)];
    parties[1].user_data = 7;
    let (pair, impact) = (recorder.0.unwrap(), recorder.1.unwrap());
    assert_eq!(Pair::new(parties, Vec2::Y, pair.gap), pair);
    assert_eq!(Impact::new(parties, impact.point, Vec2::Y, impact.speed, impact.impulse), impact);
    let response = Response::smash([false, true], 3.0);
    assert_eq!((response.broken(), response.absorbs()), ([false, true], 3.0));
}

/// The doctests cannot compile these, so a package of their own does.
#[test]
fn recipes_that_need_macroquad_are_the_files_that_are_compiled() {
    let page = include_str!("../../../../docs/integration.md");
    let blocks: Vec<&str> =
        page.split("```rust,ignore\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let files = [
        include_str!("../../../../tools/recipes/src/bin/vectors.rs"),
        include_str!("../../../../tools/recipes/src/bin/balls.rs"),
    ];
    assert_eq!(blocks, files);
}
