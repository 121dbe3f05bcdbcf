//! Queries name entities, at the distances that geometry gives.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_phys::prelude::*;

use crate::game::{Game, assert_at, assert_near, at};

#[test]
fn casts_and_overlaps_find_entities_through_filters() {
    let mut game = Game::weightless();
    let zone = game.spawn((Collider::circle(0.5), Sensor, at(2.0, 0.0)));
    let body = game.spawn((RigidBody::Dynamic, at(4.0, 0.0)));
    let near = game.spawn((Collider::circle(1.0), at(1.0, 0.0), ChildOf(body)));
    let halves = [0.0, 1.0].map(|x| (Vec2::X * x, 0.0, Collider::rectangle(1.0, 4.0)));
    let far = game.spawn((Collider::compound(halves), CollisionLayers::new(2, 2), at(10.5, 0.0)));
    game.ticks(1);

    let check = move |query: SpatialQuery| {
        let all = SpatialQueryFilter::default;
        let ray =
            |filter: SpatialQueryFilter| query.cast_ray(Vec2::ZERO, Dir2::X, f32::INFINITY, &filter).unwrap();
        assert_eq!((ray(all()).entity, ray(all()).body), (near, body));
        assert_near(ray(all()).distance, 4.0, 1.0e-3);
        assert_at(ray(all()).normal, Vec2::NEG_X, 1.0e-3);
        assert_eq!(ray(all().with_sensors()).entity, zone);
        for filter in [
            all().with_excluded_entities([body]),
            all().with_excluded_entities([near]),
            SpatialQueryFilter::from_mask(2),
        ] {
            assert_eq!(ray(filter).entity, far);
        }
        assert_eq!(query.cast_ray(Vec2::ZERO, Dir2::X, 3.9, &all()), None);
        let names = |hits: Vec<Hit>| hits.iter().map(|hit| hit.entity).collect::<Vec<_>>();
        assert_eq!(names(query.ray_hits(Vec2::ZERO, Dir2::X, 20.0, &all())), [near, far]);

        let dumbbell = Collider::compound([-1.0, 1.0].map(|x| (Vec2::X * x, 0.0, Collider::circle(0.5))));
        for reach in [20.0, f32::MAX] {
            assert_near(
                query.cast_shape(&dumbbell, Vec2::ZERO, 0.0, Dir2::X, reach, &all()).unwrap().distance,
                2.5,
                0.01,
            );
        }
        assert_eq!(names(query.shape_hits(&dumbbell, Vec2::ZERO, 0.0, Dir2::X, 20.0, &all())), [near, far]);
        assert_at(
            query.project_point(Vec2::new(5.0, 3.0), f32::MAX, &all()).unwrap().point,
            Vec2::new(5.0, 1.0),
            1.0e-4,
        );
        assert_eq!(query.point_intersections(Vec2::new(11.0, 0.0), &all()), [far]);
        assert_eq!(query.rect_intersections(Rect::new(0.0, 1.5, 20.0, 3.0), &all()), [far]);
        assert_eq!(query.shape_intersections(&dumbbell, Vec2::X * 5.0, 0.0, &all()), [near]);
    };
    game.world_mut().run_system_once(check).unwrap();
}
