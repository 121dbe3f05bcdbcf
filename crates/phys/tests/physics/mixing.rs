//! Rules for mixing friction and restitution, and the hook that changes one contact's surface.

use phys::{ContactSurface, Hooks, Mix, Pair, World};
use scenes::{Body, Built, Scene};

use crate::support::*;

const RULES: [Mix; 5] = [Mix::Standard, Mix::Average, Mix::Min, Mix::Multiply, Mix::Max];

fn slider() -> Built {
    Scene::on_ground([Body::rect(2.0, 0.2, 0.0, 0.1).moving(12.0, 0.0)]).build()
}

/// It lands at 10 m/s.
fn dropped_ball() -> Built {
    Scene::on_ground([Body::ball(0.5, 0.0, 5.5)]).build()
}

/// The coefficient, from the speed that a second of sliding takes.
fn friction(built: &mut Built, hooks: &mut dyn Hooks) -> f32 {
    let start = built.body(1).velocity().x;
    (0..SECOND).for_each(|_| built.world.step_with(hooks));
    (start - built.body(1).velocity().x) / 10.0
}

/// The coefficient, from the height of the bounce.
fn restitution(built: &mut Built, hooks: &mut dyn Hooks) -> f32 {
    let heights = (0..2 * SECOND).map(|_| {
        built.world.step_with(hooks);
        built.body(1).position().y - 0.5
    });
    (heights.skip(62).max_by(f32::total_cmp).unwrap().abs() / 5.0).sqrt()
}

#[test]
fn the_later_of_two_rules_mixes_each_coefficient() {
    for (first, second) in (0..25).map(|pair| (pair / 5, pair % 5)) {
        let (mut slider, mut ball) = (slider(), dropped_ball());
        for (index, rule, value) in [(0, RULES[first], 0.8), (1, RULES[second], 0.3)] {
            slider.edit(index, |def| def.friction(value).friction_mix(rule).restitution_mix(Mix::Max));
            ball.edit(index, |def| def.restitution(value).restitution_mix(rule).friction_mix(Mix::Max));
        }
        let rule = first.max(second);
        assert_near(friction(&mut slider, &mut ()), [0.24_f32.sqrt(), 0.55, 0.3, 0.24, 0.8][rule], 0.005);
        assert_near(restitution(&mut ball, &mut ()), [0.8, 0.55, 0.3, 0.24, 0.8][rule], 0.01);
    }
}

#[test]
fn mud_holds_ice_and_a_dead_cushion_stops_rubber() {
    let (mut slider, mut ball) = (slider(), dropped_ball());
    slider.edit(0, |def| def.friction(1.0).friction_mix(Mix::Max));
    slider.edit(1, |def| def.friction(0.0));
    assert_near(friction(&mut slider, &mut ()), 1.0, 0.01);
    ball.edit(0, |def| def.restitution_mix(Mix::Min));
    ball.edit(1, |def| def.restitution(1.0));
    assert_near(restitution(&mut ball, &mut ()), 0.0, 0.03);
}

struct Modify<F>(F);

impl<F: FnMut(&mut ContactSurface)> Hooks for Modify<F> {
    fn modify_surface(&mut self, _: &Pair, surface: &mut ContactSurface) {
        self.0(surface);
    }
}

fn hooked(mut built: Built) -> Built {
    built.edit(0, |def| def.asks_hooks(true));
    built
}

#[test]
fn a_hook_changes_a_surface_for_one_tick_at_a_time() {
    let mut built = hooked(slider());
    let mut halve = Modify(|surface: &mut ContactSurface| surface.friction *= 0.5);
    assert_near(friction(&mut built, &mut halve), 0.3, 0.005);
    assert_eq!(built.world.first_difference(&World::from_bytes(&built.world.to_bytes()).unwrap()), None);
    assert_near(friction(&mut built, &mut ()), 0.6, 0.005);

    let mut springy = Modify(|surface: &mut ContactSurface| surface.restitution = 0.7);
    assert_near(restitution(&mut hooked(dropped_ball()), &mut springy), 0.7, 0.01);
    assert_near(restitution(&mut dropped_ball(), &mut springy), 0.0, 0.03);
}

#[test]
fn a_hook_makes_a_conveyor_that_keeps_its_load_awake() {
    let mut built = hooked(Scene::on_ground([Body::rect(2.0, 0.2, 0.0, 0.1)]).build());
    let mut belt = Modify(|surface: &mut ContactSurface| surface.surface_speed = 0.02);
    (0..5 * SECOND).for_each(|_| built.world.step_with(&mut belt));
    assert_share(built.body(1).velocity().x, 0.02, 0.01);
}

#[test]
fn nonsense_from_a_hook_is_clamped_or_ignored() {
    for (given, expected) in [(f32::NAN, 0.6), (f32::NEG_INFINITY, 0.0)] {
        let mut hooks =
            Modify(|surface: &mut ContactSurface| (surface.friction, surface.restitution) = (given, given));
        assert_near(friction(&mut hooked(slider()), &mut hooks), expected, 0.005);
    }
}
