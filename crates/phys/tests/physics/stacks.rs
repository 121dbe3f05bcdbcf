//! Stacks stand, sag little, come to rest, and fall when they should.

use scenes::{Body, Scene};

use crate::support::*;

#[test]
fn columns_stand_with_little_sag() {
    // The tallest keeps a slow, fading sway: it is held to a tenth of the speed at which it would sleep.
    for (boxes, max_sag, max_speed) in [(10, 0.008, 1e-3), (20, 0.033, 1e-3), (50, 0.210, 5e-3)] {
        let mut column = scenes::column(boxes).build();
        column.run(60 * SECOND);
        let top = column.last().position();
        let sag = boxes as f32 - 0.5 - top.y;
        assert!((0.0..=max_sag).contains(&sag), "{boxes} boxes sag by {sag}");
        assert!(top.x.abs() < 0.05, "{boxes} boxes lean by {}", top.x);
        assert!(column.world.is_settled());
        assert!(top_speed(&column.world) < max_speed, "{boxes} boxes move at {}", top_speed(&column.world));
    }
}

#[test]
fn post_tower_sleeps_within_three_seconds() {
    let mut tower = scenes::post_tower(8).build();
    assert!(tower.world.settle(3 * SECOND).is_some());
}

#[test]
fn post_tower_stays_at_rest_with_sleep_off() {
    let mut tower = scenes::post_tower(8).sleep(false).build();
    tower.run(30 * SECOND);
    for _ in 0..5 * SECOND {
        tower.world.step();
        assert!(top_speed(&tower.world) < 1e-3, "{}", top_speed(&tower.world));
    }
    assert!(tower.last().position().x.abs() < 0.01);
    assert!(tower.world.is_settled());
}

#[test]
fn heavy_box_barely_sinks_into_light_ones() {
    for (light, max_overlap) in [(1, 0.010), (3, 0.020)] {
        let density = |level: u32| if level == light { 100.0 } else { 1.0 };
        let boxes =
            (0..=light).map(|level| Body::rect(1.0, 1.0, 0.0, level as f32 + 0.5).density(density(level)));
        for sleep in [false, true] {
            let mut stack = Scene::on_ground(boxes.clone()).sleep(sleep).build();
            stack.run(20 * SECOND);
            for level in 1..=light as usize {
                let overlap = 1.0 - (stack.body(level + 1).position().y - stack.body(level).position().y);
                assert!(overlap <= max_overlap, "{light} light boxes, sleep {sleep}: {overlap}");
            }
            assert!(top_speed(&stack.world) < 1e-3);
        }
    }
}

/// A column on a fixed pedestal whose edge is x = 0.
fn overhang(boxes: u32, size: f32, center: f32) -> bool {
    let pedestal = Body::rect(4.0, 2.0, -2.0, -1.0).fixed();
    let column = (0..boxes).map(|level| Body::rect(size, size, center, (level as f32 + 0.5) * size));
    let mut built = Scene::new([pedestal].into_iter().chain(column)).build();
    built.run(10 * SECOND);
    built.last().position().y < 0.0
}

#[test]
fn stack_topples_once_its_centre_is_past_its_support() {
    for (boxes, size) in [(1, 1.0), (3, 1.0), (6, 1.0), (2, 3.0), (3, 0.25)] {
        assert!(overhang(boxes, size, 0.03), "{boxes} of {size} should fall");
    }
    for (boxes, size) in [(1, 1.0), (3, 1.0), (3, 0.25)] {
        assert!(!overhang(boxes, size, -0.06), "{boxes} of {size} should stand");
    }
}

#[test]
fn pyramid_comes_to_rest_in_place() {
    let mut pyramid = scenes::pyramid(20).build();
    pyramid.run(15 * SECOND);
    assert_near(pyramid.last().position().y, 19.5, 0.02);
    assert_near(pyramid.last().position().x, 0.0, 0.01);
    assert!(top_speed(&pyramid.world) < 1e-3);
}

#[test]
fn plank_carries_more_boxes_than_there_are_colours() {
    let plank = Body::rect(60.0, 1.0, 0.0, 0.5);
    let boxes = (0..50).map(|index| Body::rect(1.0, 1.0, 1.1 * index as f32 - 27.0, 1.5));
    let mut built = Scene::on_ground([plank].into_iter().chain(boxes)).build();
    assert!(built.world.settle(5 * SECOND).is_some());
    assert_near(built.last().position().y, 1.5, 0.002);
    assert_share(built.body(0).contacts().map(|contact| contact.load()).sum(), 1100.0, 0.01);
}

#[test]
fn overlap_is_repaired_without_adding_speed() {
    let pairs = [
        [Body::rect(1.0, 1.0, 0.0, 0.0), Body::rect(1.0, 1.0, 0.4, 0.1)],
        [Body::ball(0.5, 0.0, 0.0), Body::ball(0.5, 0.4, 0.0)],
    ];
    for pair in pairs {
        let mut built = Scene::weightless(pair).build();
        for _ in 0..2 * SECOND {
            built.world.step();
            assert!(kinetic_energy(&built.world) < 1e-6);
            assert!(built.world.impacts().is_empty());
        }
        assert_near(built.body(0).position().distance(built.body(1).position()), 1.0, 0.02);
    }
}

#[test]
fn falling_pile_never_gains_energy_and_goes_to_sleep() {
    let mut pile = scenes::mixed_pile(120, 3).build();
    let start = total_energy(&pile.world);
    let mut lowest = start;
    for _ in 0..30 * SECOND {
        pile.world.step();
        let energy = total_energy(&pile.world);
        // Lifting the pile out of its own overlap raises it a little.
        assert!(energy < lowest + 0.005 * start);
        lowest = if energy < lowest { energy } else { lowest };
    }
    assert!(pile.world.is_settled());
}

#[test]
fn each_contact_reads_the_weight_above_it() {
    let mut column = scenes::column(5).sleep(true).build();
    column.world.settle(10 * SECOND).unwrap();
    assert_eq!(column.world.contacts().count(), 5);
    for contact in column.world.contacts() {
        let upper =
            contact.bodies().map(|id| column.world.body(id).unwrap().user_data()).into_iter().max().unwrap();
        let weight = 10.0 * (6 - upper) as f32;
        assert_share(contact.load(), weight, 0.01);
        assert_share(contact.points().map(|point| point.force).sum(), weight, 0.01);
        assert!(contact.points().all(|point| (point.position.y - (upper - 1) as f32).abs() < 0.01));
    }
}
