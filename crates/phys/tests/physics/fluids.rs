//! Water and wind.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use phys::{
    BodyDef, BodyId, ColliderDef, Filter, JointDef, Locks, Mass, MassProperties, QueryFilter, RegionDef,
};
use phys::{Shape, Vec2, World, WorldDef};
use scenes::{Body, Random, Scene};

use crate::support::*;

/// Everything below y = 0, at a density of 1.
fn sea() -> RegionDef {
    RegionDef::water(Shape::half_plane(Vec2::ZERO, Vec2::Y).unwrap(), 1.0)
}

fn everywhere() -> Shape {
    Shape::circle(1.0e4).unwrap()
}

fn world_with(region: RegionDef) -> World {
    let mut world = World::new(WorldDef::default()).unwrap();
    world.add_region(region).unwrap();
    world
}

fn add(world: &mut World, def: BodyDef, shapes: impl IntoIterator<Item = Shape>, density: f32) -> BodyId {
    let body = world.add_body(def).unwrap();
    for shape in shapes {
        world.add_collider(body, ColliderDef::new(shape).density(density)).unwrap();
    }
    body
}

fn rect(width: f32, height: f32) -> [Shape; 1] {
    [Shape::rect(width, height).unwrap()]
}

/// The area and centroid of what is solid and `is_wet` near a body, by counting points.
fn displaced(world: &World, body: BodyId, reach: f32, is_wet: impl Fn(Vec2) -> bool) -> (f32, Vec2) {
    const SIDE: u32 = 200;
    let (center, cell) = (world.body(body).unwrap().position(), 2.0 * reach / SIDE as f32);
    // The lattice is askew, so that no row lies along a surface.
    let at = |index: u32| Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) * cell - reach;
    let offsets = (0..SIDE * SIDE).map(|index| heading(0.55).rotate(at(index)));
    let is_solid = |point: Vec2| !world.overlap_point(point, QueryFilter::default()).unwrap().is_empty();
    let inside: Vec<Vec2> =
        offsets.filter(|&offset| is_wet(center + offset) && is_solid(center + offset)).collect();
    (inside.len() as f32 * cell * cell, center + inside.iter().sum::<Vec2>() / inside.len() as f32)
}

#[test]
fn any_hull_comes_to_sleep_displacing_its_own_mass_under_its_centre() {
    let mut random = Random::new(1);
    for case in 0..24 {
        let shapes = match case % 6 {
            0 => vec![Shape::circle(random.between(0.4, 1.0)).unwrap()],
            1 => vec![Shape::capsule(random.point(0.5), random.point(0.5), 0.3).unwrap()],
            2 => vec![Shape::hull(&random.convex_outline(0.8)).unwrap().rounded(0.2).unwrap()],
            3 => {
                let cup = [(-0.7, -0.5), (0.7, -0.5), (0.9, 0.4), (0.4, 0.4), (0.0, -0.1), (-0.8, 0.3)];
                Shape::concave(&cup.map(Vec2::from)).unwrap()
            }
            _ => vec![Shape::hull(&random.convex_outline(1.0)).unwrap()],
        };
        let mut world = world_with(sea());
        let def = BodyDef::dynamic().position(random.point(2.0)).angle(random.between(-PI, PI));
        let hull = add(&mut world, def, shapes, random.between(0.15, 0.9));
        assert!(world.settle(90 * SECOND).is_some(), "case {case} is awake");

        let (area, centroid) = displaced(&world, hull, 1.2, |point| point.y < 0.0);
        let hull = world.body(hull).unwrap();
        assert_share(area, hull.mass(), 0.01);
        assert_near(centroid.x, hull.center_of_mass().x, 0.005);
    }
}

#[test]
fn a_raft_sinks_by_the_mass_of_its_cargo_in_any_units() {
    for unit in [1.0, 100.0] {
        let mut world =
            World::new(WorldDef::default().units_per_metre(unit).gravity(Vec2::Y * -10.0 * unit)).unwrap();
        world.add_region(sea()).unwrap();
        let raft = add(&mut world, BodyDef::dynamic(), rect(6.0 * unit, 0.5 * unit), 0.4);
        add(&mut world, BodyDef::dynamic().position(Vec2::Y * 0.8 * unit), rect(unit, unit), 0.9);
        assert!(world.settle(60 * SECOND).is_some());
        // 1.2 + 0.9 kg, over a width of 6 m. Bodies that touch may sleep while they sway by under a centimetre.
        assert_near(world.body(raft).unwrap().position().y / unit, 0.25 - 2.1 / 6.0, 0.005);
    }
}

#[test]
fn a_square_of_half_the_density_floats_on_its_corner_and_a_light_one_on_its_face() {
    for (density, expected) in [(0.5, FRAC_PI_4), (0.15, 0.0)] {
        let mut world = world_with(sea());
        let square = add(&mut world, BodyDef::dynamic().angle(0.2), rect(1.0, 1.0), density);
        assert!(world.settle(90 * SECOND).is_some());
        assert_near(world.body(square).unwrap().angle(), expected, 0.02);
    }
}

#[test]
fn ballast_rights_a_boat() {
    let mut world = world_with(sea());
    let keel = Mass::Added(MassProperties::new(1.0, Vec2::new(0.0, -0.9), 0.0));
    let boat = add(&mut world, BodyDef::dynamic().angle(2.5).mass(keel), rect(1.0, 2.0), 0.1);
    assert!(world.settle(60 * SECOND).is_some());
    assert_near(world.body(boat).unwrap().angle(), 0.0, 0.01);
    assert_near(world.body(boat).unwrap().position().y, 1.0 - 1.2, 0.002);
}

#[test]
fn without_drag_a_float_bobs_for_ever_at_its_natural_period() {
    let mut built = Scene::new([Body::rect(4.0, 1.0, 0.0, 0.2).mass(2.0)]).build();
    built.world.add_region(sea().drag(0.0).damping(0.0)).unwrap();
    let id = built.ids[0];
    let height = |world: &World| world.body(id).unwrap().position().y;
    // T = 2π √(m / ρ g w)
    assert_share(period(&mut built, 30 * SECOND, height), TAU * (2.0_f32 / 40.0).sqrt(), 0.002);
    let heights = (0..2 * SECOND).map(|_| {
        built.world.step();
        height(&built.world)
    });
    assert_share(heights.max_by(f32::total_cmp).unwrap(), 0.2, 0.01);
}

#[test]
fn a_body_of_any_density_rises_or_sinks_at_its_terminal_speed_and_no_faster() {
    for density in [1.0e-6, 1.0e-4, 0.001, 0.01, 0.1, 0.5, 0.999, 1.001, 2.0, 8.0] {
        let mut world = world_with(sea());
        let start = BodyDef::dynamic().position(Vec2::Y * -500.0);
        let ball = add(&mut world, start, [Shape::circle(0.5).unwrap()], density);
        // |ρ - ρ_body| A g = c ρ A v + ½ ρ W v²
        let (area, pull) = (PI / 4.0, 10.0 * (1.0 - density).abs() * PI / 4.0);
        let terminal = (area * area + 2.0 * pull).sqrt() - area;
        for _ in 0..15 * SECOND {
            world.step();
            assert!(world.body(ball).unwrap().velocity().length() < 1.02 * terminal, "density {density}");
        }
        assert_share(world.body(ball).unwrap().velocity().y, terminal.copysign(1.0 - density), 0.01);
    }
}

#[test]
fn a_tether_bears_the_whole_lift_of_however_light_a_float() {
    for density in [1.0e-4, 0.001, 0.1] {
        let mut world = world_with(sea());
        let (bed, at) = (world.add_body(BodyDef::fixed()).unwrap(), Vec2::Y * -5.0);
        let float = add(&mut world, BodyDef::dynamic().position(at), rect(1.0, 1.0), density);
        let tether = world.add_joint(JointDef::rope(bed, float, Vec2::Y * -9.0, at, 4.5)).unwrap();
        assert!(world.settle(30 * SECOND).is_some(), "density {density} is awake");
        assert_share(world.joint(tether).unwrap().force().y, -10.0 * (1.0 - density), 0.01);
    }
}

#[test]
fn whatever_is_thrown_at_water_gains_no_energy_and_comes_to_sleep() {
    let mut random = Random::new(2);
    for case in 0..200 {
        let mut world = world_with(sea());
        let velocity = Vec2::new(random.between(-1.0, 1.0), -1.0) * random.log_between(1.0, 200.0);
        let def = BodyDef::dynamic().position(Vec2::Y * 3.0).velocity(velocity);
        let def = def.angle(random.between(-PI, PI)).angular_velocity(random.between(-20.0, 20.0));
        let shapes = rect(random.log_between(0.05, 4.0), random.log_between(0.05, 1.0));
        let body = add(&mut world, def, shapes, random.log_between(1.0e-3, 0.9));
        let start = total_energy(&world);
        for tick in 0..4 * SECOND {
            world.step();
            assert!(total_energy(&world) < 1.01 * start, "case {case}, tick {tick}: {:?}", world.body(body));
        }
        assert!(world.settle(60 * SECOND).is_some(), "case {case} is awake");
    }
}

#[test]
fn a_current_carries_a_float_at_its_own_speed_however_slow() {
    for speed in [0.02, 3.0] {
        let mut world = world_with(sea().velocity(Vec2::X * speed));
        let log = add(&mut world, BodyDef::dynamic(), rect(2.0, 0.5), 0.5);
        assert_eq!(world.settle(20 * SECOND), None);
        assert_share(world.body(log).unwrap().velocity().x, speed, 0.01);
    }
}

#[test]
fn two_pools_side_by_side_buoy_as_one_and_beside_them_a_body_falls() {
    let pool = |x: f32| RegionDef::water(Shape::rect(10.0, 4.0).unwrap(), 1.0).position(Vec2::new(x, -2.0));
    let mut world = world_with(pool(-5.0));
    world.add_region(pool(5.0)).unwrap();
    let [across, beside] =
        [0.3, 12.0].map(|x| add(&mut world, BodyDef::dynamic().position(Vec2::X * x), rect(3.0, 1.0), 0.25));
    (0..20 * SECOND).for_each(|_| world.step());
    assert_near(world.body(across).unwrap().position().y, 0.25, 0.002);
    assert_share(world.body(beside).unwrap().velocity().y, -200.0, 0.001);
}

#[test]
fn a_boat_floats_anywhere_on_a_round_sea() {
    for bearing in phases(5).map(|phase| 0.3 + TAU * phase) {
        let mut world = World::new(WorldDef::default().gravity(Vec2::ZERO)).unwrap();
        world.add_region(RegionDef::point_gravity(everywhere(), Vec2::ZERO, 10.0, 18.0)).unwrap();
        world.add_region(RegionDef::water(Shape::circle(20.0).unwrap(), 1.0)).unwrap();
        let def = BodyDef::dynamic().position(heading(bearing) * 21.0).angle(bearing + FRAC_PI_2);
        let boat = add(&mut world, def, rect(2.0, 0.6), 0.4);
        assert!(world.settle(60 * SECOND).is_some());
        assert_share(displaced(&world, boat, 1.2, |point| point.length() < 20.0).0, 0.48, 0.01);
    }
}

#[test]
fn a_fluid_acts_only_on_solid_colliders_of_its_layers() {
    let mut world = world_with(sea().mask(2));
    let body = world.add_body(BodyDef::dynamic().locks(Locks::ROTATION)).unwrap();
    let (square, wet) =
        (ColliderDef::new(Shape::rect(1.0, 1.0).unwrap()).density(0.1), Filter::default().layers(2));
    for def in [square.clone(), square.clone().filter(wet), square.filter(wet).sensor(true)] {
        world.add_collider(body, def).unwrap();
    }
    assert!(world.settle(60 * SECOND).is_some());
    assert_near(world.body(body).unwrap().position().y, 0.5 - 0.2, 0.002);
}

/// The force and torque of a wind of 8 m/s and density 0.25, which is 8 N for each metre, on shapes that are held still.
fn load_of_wind(area: Shape, angle: f32, shapes: Vec<Shape>) -> (Vec2, f32) {
    let mut world = world_with(RegionDef::wind(area, Vec2::X * 8.0, 0.25));
    world.set_gravity(Vec2::ZERO).unwrap();
    let (post, sail) = (
        world.add_body(BodyDef::fixed()).unwrap(),
        add(&mut world, BodyDef::dynamic().angle(angle), shapes, 1.0),
    );
    let weld = world.add_joint(JointDef::weld(post, sail, Vec2::ZERO)).unwrap();
    assert!(world.settle(10 * SECOND).is_some());
    (-world.joint(weld).unwrap().force(), -world.joint(weld).unwrap().torque())
}

#[test]
fn wind_pushes_by_the_width_shown_to_it() {
    for angle in phases(7).map(|phase| PI * phase) {
        let Vec2 { x: cos, y: sin } = heading(angle).abs();
        let line = Shape::segment(Vec2::X * -1.5, Vec2::X * 1.5).unwrap();
        for (shape, width) in [
            (Shape::rect(3.0, 0.5).unwrap(), 3.0 * sin + 0.5 * cos),
            (Shape::circle(0.7).unwrap(), 1.4),
            (line, 3.0 * sin),
        ] {
            let (force, _) = load_of_wind(everywhere(), angle, vec![shape]);
            assert_near(force.distance(Vec2::X * 8.0 * width), 0.0, 0.04 * width + 1.0e-3);
        }
    }
}

#[test]
fn a_part_in_the_lee_of_another_or_outside_the_wind_feels_none() {
    let square = |x: f32, y: f32| Shape::rect(1.0, 1.0).unwrap().placed(Vec2::new(x, y), 0.0).unwrap();
    let width = |shapes: Vec<Shape>| load_of_wind(everywhere(), 0.0, shapes).0.x / 8.0;
    assert_share(width(vec![square(-1.0, 0.0), square(1.0, 0.0)]), 1.0, 0.001);
    assert_share(width(vec![square(-1.0, 0.0), square(1.0, 0.5)]), 1.5, 0.001);
    assert_share(width(vec![square(0.0, -2.0), square(0.0, 2.0)]), 2.0, 0.001);

    // The top metre of a mast, 1.5 m above its weld.
    let above = Shape::half_plane(Vec2::Y, Vec2::NEG_Y).unwrap();
    let (force, torque) = load_of_wind(above, 0.0, rect(0.2, 4.0).to_vec());
    assert_share(force.x, 8.0, 0.001);
    assert_share(torque, -12.0, 0.001);
}

#[test]
fn still_air_gives_a_fall_its_textbook_course() {
    let mut world = world_with(RegionDef::wind(everywhere(), Vec2::ZERO, 0.1).drag(0.8));
    let crate_ = add(&mut world, BodyDef::dynamic(), rect(2.0, 1.0), 1.0);
    // v = v_t tanh(g t / v_t), with v_t² = 2 m g / (ρ Cd W)
    let terminal = (40.0_f32 / 0.16).sqrt();
    for tick in 1..=8 * SECOND {
        world.step();
        let expected = terminal * libm::tanhf(10.0 * tick as f32 / 60.0 / terminal);
        assert_share(world.body(crate_).unwrap().velocity().y, -expected, 0.002);
    }
}

#[test]
fn a_hanging_sign_leans_until_the_wind_balances_its_weight() {
    let mut world = world_with(RegionDef::wind(everywhere(), Vec2::X * 10.0, 0.1).damping(20.0));
    let (beam, ball) = (world.add_body(BodyDef::fixed()).unwrap(), [Shape::circle(0.5).unwrap()]);
    let sign = add(&mut world, BodyDef::dynamic().position(Vec2::Y * -2.0).mass(Mass::Total(2.0)), ball, 1.0);
    world.add_joint(JointDef::revolute(beam, sign, Vec2::ZERO)).unwrap();
    assert!(world.settle(60 * SECOND).is_some());
    let push = 0.5 * 0.1 * 100.0 + 20.0 * 0.1 * PI / 4.0 * 10.0;
    assert_near(world.body(sign).unwrap().angle(), phys::trig::atan2(push, 20.0), 0.005);
}

#[test]
fn seams_between_regions_of_one_fluid_add_no_drag() {
    for count in [1, 2, 4] {
        let mut world = World::new(WorldDef::default().gravity(Vec2::ZERO)).unwrap();
        let width = 8.0 / count as f32;
        for index in 0..count {
            let air = RegionDef::wind(Shape::rect(width, 8.0).unwrap(), Vec2::X * 10.0, 0.1);
            world.add_region(air.position(Vec2::X * ((index as f32 + 0.5) * width - 4.0))).unwrap();
        }
        let plank = add(&mut world, BodyDef::dynamic(), rect(6.0, 1.0), 10.0);
        world.step();
        // ½ × 0.1 × 1 m × (10 m/s)²
        assert_near(60.0 * world.body(plank).unwrap().velocity().x / world.tick_seconds(), 5.0, 0.01);
    }
}

#[test]
fn cargo_that_the_water_leaves_out_sinks_an_open_boat_by_its_weight() {
    let mut world = world_with(sea().mask(1));
    let boat = world.add_body(BodyDef::dynamic().locks(Locks::ROTATION)).unwrap();
    let floor = ColliderDef::new(Shape::rect(4.0, 0.2).unwrap()).density(2.5);
    let hold = Shape::polygon(&[[-2.0, 0.1], [2.0, 0.1], [2.0, 2.0], [-2.0, 2.0]].map(Vec2::from)).unwrap();
    world.add_collider(boat, floor).unwrap();
    world.add_collider(boat, ColliderDef::new(hold).density(0.0).filter(Filter::default().mask(0))).unwrap();
    let cargo = world.add_body(BodyDef::dynamic().position(Vec2::Y * 0.6)).unwrap();
    let dry =
        ColliderDef::new(Shape::rect(1.0, 1.0).unwrap()).density(2.0).filter(Filter::default().layers(2));
    world.add_collider(cargo, dry).unwrap();
    world.settle(3600);
    // 4 kg over a width of 4 m draw 1 m.
    assert_near(world.body(boat).unwrap().position().y, -0.9, 0.005);
}
