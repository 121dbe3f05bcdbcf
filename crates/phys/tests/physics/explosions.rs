//! Blasts push outward, fade with distance, and say what they reached.

use phys::{Explosion, Filter, Vec2};
use scenes::{Body, Scene};

use crate::support::*;

#[test]
fn blast_fades_with_the_distance_to_each_surface() {
    let bodies = [
        Body::ball(0.5, 3.5, 0.0).mass(2.0),
        Body::rect(2.0, 1.0, 0.0, 1.5),
        Body::ball(0.5, -4.6, 0.0),
        Body::ball(1.0, 0.0, -3.0).fixed(),
    ];
    let mut built = Scene::weightless(bodies).build();
    built.world.settle(SECOND).unwrap();
    let hits = built.world.explode(Explosion::new(Vec2::ZERO, 4.0, 8.0)).unwrap();

    let reached: Vec<_> = hits.iter().map(|hit| (hit.user_data, hit.distance, hit.strength)).collect();
    assert_eq!(reached, [(1, 1.0, 0.75), (3, 2.0, 0.5), (0, 3.0, 0.25)]);
    // Impulse = 8 x strength x the width shown to the blast.
    assert!(built.body(0).velocity().abs_diff_eq(Vec2::new(8.0 * 0.25 * 1.0 / 2.0, 0.0), 1e-6));
    assert_eq!(built.body(1).velocity(), Vec2::new(0.0, 8.0 * 0.75 * 2.0 / 2.0));
    assert!(built.body(0).is_awake() && !built.body(2).is_awake());
}

#[test]
fn blast_keeps_full_strength_in_its_core_and_obeys_its_filter() {
    let mut built =
        Scene::weightless([Body::ball(0.5, 2.0, 0.0), Body::ball(0.5, -3.5, 0.0), Body::ball(0.5, 0.0, 0.0)])
            .build();
    let blast = Explosion::new(Vec2::ZERO, 4.0, 1.0).full_radius(2.0);
    assert_eq!(built.world.explode(blast.filter(Filter::default().mask(2))).unwrap(), []);
    let strengths: Vec<_> = built.world.explode(blast).unwrap().iter().map(|hit| hit.strength).collect();
    assert_eq!(strengths, [1.0, 1.0, 0.5]);
    assert_eq!(built.body(2).velocity(), Vec2::ZERO);
}

#[test]
fn wall_shields_what_is_behind_it_by_the_share_that_it_hides() {
    // The wall hides none of the crate, its lower edge, or all of it.
    for (wall_top, share) in [(-2.0, 1.0), (-0.1, 2.0 / 3.0), (2.0, 0.0)] {
        let scene = Scene::weightless([
            Body::rect(0.2, 4.0, 2.0, wall_top - 2.0).fixed(),
            Body::rect(1.0, 2.0, 4.0, 0.0),
        ]);
        let [open, shielded] = [false, true].map(|shielded| {
            let mut built = scene.build();
            built.world.explode(Explosion::new(Vec2::ZERO, 10.0, 5.0).shielded(shielded)).unwrap();
            built.last().velocity().x
        });
        assert!(open > 1.0);
        assert_near(shielded / open, share, 1.0e-5);
    }
}
