//! Definitions in JSON, RON, TOML and postcard.

use std::collections::BTreeMap;
use std::fmt::Debug;

use phys::*;
use scenes::Random;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

/// The value, after a trip through each format.
fn copies<T: Serialize + DeserializeOwned>(value: &T) -> [T; 4] {
    // A TOML document is a table.
    let table = toml::to_string(&BTreeMap::from([("value", value)])).unwrap();
    let json = serde_json::to_string(value).unwrap();
    [
        serde_json::from_str(&json).unwrap_or_else(|error| panic!("{error} in {json}")),
        ron::from_str(&ron::to_string(value).unwrap()).unwrap(),
        toml::from_str::<BTreeMap<String, T>>(&table).unwrap().remove("value").unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
    ]
}

/// The debug text has every field, and tells 0 from -0.
#[track_caller]
fn assert_round_trips<T: Serialize + DeserializeOwned + Debug>(value: &T) {
    for copy in copies(value) {
        assert_eq!(format!("{copy:?}"), format!("{value:?}"));
    }
}

fn read<T: DeserializeOwned>(value: serde_json::Value) -> T {
    serde_json::from_value(value).unwrap()
}

#[track_caller]
fn assert_refused<T: DeserializeOwned + Debug>(value: serde_json::Value, cause: &str) {
    let error = serde_json::from_str::<T>(&value.to_string()).unwrap_err();
    assert!(error.to_string().contains(cause) && error.line() == 1, "{error}");
}

/// Applies each builder, or leaves it out, at random.
macro_rules! some_of {
    ($random:ident, $def:expr, $($builder:ident($($value:expr),*)),* $(,)?) => {{
        let def = $def;
        $(let def = if $random.chance(0.5) { def.$builder($($value),*) } else { def };)*
        def
    }};
}

fn unit(random: &mut Random) -> f32 {
    random.between(0.1, 1.0)
}

fn filter(r: &mut Random) -> Filter {
    some_of!(r, Filter::default(), layers(r.below(99) as u32), mask(r.below(99) as u32), group(-3))
}

fn shape(r: &mut Random) -> Shape {
    let (size, a, b) = (r.log_between(0.01, 1000.0), r.point(5.0), r.point(5.0));
    let mut shape = match r.below(7) {
        0 => Shape::circle(size),
        1 => Shape::rect(size, unit(r)),
        2 => Shape::capsule(a, b, size),
        3 => Shape::segment(a, b),
        4 => Shape::polygon(&r.convex_outline(size)),
        5 => Shape::hull(&(0..500).map(|_| r.direction() * (size + 1.0)).collect::<Vec<_>>()),
        _ => Shape::half_plane(a, b),
    }
    .unwrap();
    for _ in 0..r.below(3) {
        let angle = r.pick(&[0.0, 1.0]) * r.between(-7.0, 7.0);
        shape = shape.placed(r.point(1.0) * r.log_between(0.1, 100.0), angle).unwrap();
    }
    if r.chance(0.3) { shape.rounded(unit(r)).unwrap_or(shape) } else { shape }
}

fn grid(r: &mut Random) -> TileGrid {
    let [columns, rows] = [0; 2].map(|_| 1 + r.below(60) as u32);
    let grid = TileGrid::new(columns, rows, Vec2::new(unit(r), unit(r))).unwrap();
    let mut grid = some_of!(r, grid, y_down(true), side_walls(true));
    for _ in 0..r.pick(&[0, 5, 300]) {
        let slope = some_of!(r, Cell::slope(r.between(0.0, 1.0), r.between(0.0, 1.0)), hanging(), one_way());
        let cell = r.pick(&[slope, slope, Cell::SOLID, Cell::EMPTY, Cell::slope(1.0, 0.0)]);
        grid.set(r.below(columns as usize) as u32, r.below(rows as usize) as u32, cell).unwrap();
    }
    grid
}

fn surface(r: &mut Random, def: ColliderDef) -> ColliderDef {
    some_of!(
        r,
        def,
        density(unit(r)),
        friction(unit(r)),
        restitution(unit(r)),
        rolling_resistance(unit(r)),
        surface_speed(-unit(r)),
        one_way(r.point(1.0)),
        sensor(true),
        contact_events(true),
        asks_hooks(true),
        friction_mix(r.pick(&[Mix::Average, Mix::Min])),
        restitution_mix(r.pick(&[Mix::Multiply, Mix::Max])),
        filter(filter(r)),
        user_data(u64::MAX)
    )
}

#[test]
fn every_definition_round_trips_in_every_format() {
    for seed in 0..150 {
        let r = &mut Random::new(seed);
        let id = BodyId::from_bits(r.below(99) as u64 | 1 << 32);
        assert_round_trips(&some_of!(
            r,
            WorldDef::default(),
            gravity(-Vec2::Y * 10.0),
            units_per_metre(unit(r)),
            tick_rate(30),
            substeps(7),
            sleep(false),
            sleep_speed(unit(r)),
            impact_speed(unit(r)),
            max_speed(unit(r)),
            max_backlog(3),
            max_lanes(4),
            time_scale(unit(r))
        ));

        let kind = r.pick(&[BodyKind::Fixed, BodyKind::Dynamic, BodyKind::Kinematic]);
        let exact = MassProperties::new(unit(r), r.point(1.0), unit(r));
        let masses = [Mass::Total(unit(r)), Mass::Exact(exact), Mass::Added(exact)];
        let locks = Locks { x: r.chance(0.5), y: r.chance(0.5), rotation: r.chance(0.5) };
        assert_round_trips(&some_of!(
            r,
            BodyDef::new(kind),
            position(r.point(9.0)),
            angle(-0.0),
            velocity(r.point(9.0)),
            angular_velocity(unit(r)),
            linear_damping(unit(r)),
            angular_damping(unit(r)),
            gravity_scale(unit(r)),
            mass(r.pick(&masses)),
            locks(locks),
            can_sleep(false),
            enabled(false),
            constant_force(r.point(9.0)),
            constant_local_force(r.point(9.0)),
            constant_torque(unit(r)),
            max_speed(unit(r)),
            max_angular_velocity(unit(r)),
            user_data(7)
        ));

        let def = ColliderDef::new(shape(r));
        assert_round_trips(&surface(r, def));
        let def = CharacterDef::capsule(unit(r), 2.0).unwrap().collider(|def| surface(r, def));
        assert_round_trips(&some_of!(
            r,
            def,
            position(r.point(9.0)),
            angle(unit(r)),
            up(Vec2::ZERO),
            max_slope(unit(r)),
            step_height(0.25),
            snap_distance(unit(r)),
            max_lift(unit(r)),
            push_force(unit(r)),
            user_data(7)
        ));
        let def = ChainDef::new(&[r.point(1.0), r.point(1.0) + 9.0, Vec2::ZERO], 0.1 * unit(r));
        assert_round_trips(&some_of!(
            r,
            def,
            link_length(unit(r)),
            link_count(9),
            mass(unit(r)),
            damping(unit(r)),
            collider(|def| surface(r, def)),
            attach_start(id),
            attach_end(id),
            break_force(unit(r))
        ));
        let def = Explosion::new(r.point(9.0), 1.0 + unit(r), -unit(r));
        assert_round_trips(&some_of!(r, def, full_radius(unit(r)), filter(filter(r)), shielded(true)));
        assert_round_trips(&some_of!(
            r,
            DebugView::default(),
            area(r.point(9.0), r.point(9.0)),
            colliders(false),
            joints(false),
            contacts(true),
            islands(true),
            bounds(true),
            centers(true)
        ));
        assert_round_trips(&Pose::new(r.point(9.0), unit(r)));

        let query = some_of!(
            r,
            QueryFilter::default(),
            mask(5),
            like(filter(r)),
            exclude(id),
            exclude_kind(kind),
            sensors(true),
            respect_one_way(true)
        );
        let settings = |own: &QueryFilter<'_>| {
            let excluded = (own.get_excluded().to_vec(), own.get_excluded_kinds().collect::<Vec<_>>());
            (own.get_mask(), own.get_like(), excluded, own.get_sensors(), own.get_respect_one_way())
        };
        copies(&query).iter().for_each(|copy| assert_eq!(settings(copy), settings(&query)));
    }
}

#[test]
fn every_joint_round_trips_before_and_after_it_is_added() {
    for seed in 0..30 {
        let (r, mut world) = (&mut Random::new(seed), World::new(WorldDef::default()).unwrap());
        let [a, b] =
            [0; 2].map(|_| world.add_body(BodyDef::dynamic().position(r.point(3.0)).angle(unit(r))).unwrap());
        let [first, second] = [0; 2].map(|_| world.add_joint(JointDef::revolute(a, b, Vec2::X)).unwrap());
        let [p, q] = [r.point(3.0), r.point(3.0)];
        let defs = [
            some_of!(
                r,
                JointDef::revolute(a, b, p),
                limits(-1.0, 1.0),
                motor(1.0, 2.0),
                break_torque(3.0),
                reference_angle(0.5)
            ),
            some_of!(r, JointDef::prismatic(a, b, p, q), local_axis(p), stiffness(1.0, 2.0), target(0.5)),
            JointDef::distance(a, b, p, q),
            some_of!(r, JointDef::rope(a, b, p, q, 9.0), without_limits()),
            JointDef::bungee(a, b, p, q, 1.0, 2.0, 3.0),
            some_of!(r, JointDef::pulley(a, b, p, q, q, p), ratio(2.0)),
            JointDef::gear(first, second, r.pick(&[1.0, -0.5])),
            some_of!(r, JointDef::weld(a, b, p), linear_spring(1.0, 2.0), spring(3.0, 4.0)),
            some_of!(r, JointDef::wheel(a, b, p, q), without_spring(), stiffness(1.0, 2.0)),
            some_of!(r, JointDef::motorized(a, b, p, 1.0, 2.0), velocity(q), without_motor()),
            some_of!(r, JointDef::drag(b, p, 1.0), without_spring()),
        ];
        for def in defs {
            let def = some_of!(
                r,
                def,
                local_anchors(q, p),
                target_point(q),
                break_force(5.0),
                collide_connected(r.chance(0.5)),
                user_data(6)
            );
            assert_round_trips(&def);
            let id = world.add_joint(def).unwrap();
            assert_round_trips(&world.joint(id).unwrap().def());
        }
    }
}

#[test]
fn every_region_round_trips() {
    for seed in 0..30 {
        let (r, disc) = (&mut Random::new(seed), || Shape::circle(5.0).unwrap());
        let defs = [
            some_of!(r, RegionDef::water(disc(), unit(r)), velocity(r.point(1.0)), drag(0.0), damping(0.0)),
            some_of!(r, RegionDef::wind(disc(), r.point(1.0), unit(r)), drag(unit(r)), damping(1.0)),
            some_of!(r, RegionDef::gravity(disc(), r.point(1.0)), replaces_gravity(true)),
            some_of!(
                r,
                RegionDef::point_gravity(disc(), r.point(1.0), -unit(r), unit(r)),
                falloff(r.pick(&[Falloff::Inverse, Falloff::Constant]))
            ),
        ];
        for def in defs {
            assert_round_trips(&some_of!(
                r,
                def,
                position(r.point(9.0)),
                angle(unit(r)),
                mask(3),
                user_data(4)
            ));
        }
    }
}

#[test]
fn shapes_round_trip_bit_for_bit() {
    let r = &mut Random::new(1);
    (0..600).for_each(|_| assert_round_trips(&shape(r)));
}

#[test]
fn grids_round_trip_to_the_same_world() {
    let hash = |def: &ColliderDef| {
        let mut world = World::new(WorldDef::default()).unwrap();
        let body = world.add_body(BodyDef::fixed()).unwrap();
        world.add_collider(body, def.clone()).unwrap();
        world.state_hash()
    };
    let r = &mut Random::new(1);
    for _ in 0..30 {
        let def = ColliderDef::tiles(grid(r)).friction(0.2);
        for copy in copies(&def) {
            assert!(copy == def && hash(&copy) == hash(&def));
        }
    }
}

/// People's files depend on these.
#[test]
fn written_form_is_short_and_stays_the_same() {
    fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, text: serde_json::Value) {
        assert_eq!(serde_json::to_value(&value).unwrap(), text);
        assert_eq!(read::<T>(text), value);
    }
    let (rect, [a, b]) = (Shape::rect(2.0, 1.0).unwrap(), [1, 2].map(BodyId::from_bits));
    check(WorldDef::default(), json!({}));
    check(
        BodyDef::dynamic().mass(Mass::Total(2.0)).locks(Locks::ROTATION),
        json!({"kind": "dynamic", "mass": {"total": 2.0}, "locks": {"rotation": true}}),
    );
    check(
        ColliderDef::new(Shape::circle(0.5).unwrap()).friction(0.25),
        json!({"shape": {"circle": 0.5}, "friction": 0.25}),
    );
    check(
        rect.rounded(0.25).unwrap().placed(Vec2::Y, 0.0).unwrap(),
        json!({"rect": [2.0, 1.0], "rounded": 0.25, "offset": [0.0, 1.0]}),
    );
    check(
        Shape::capsule(Vec2::ZERO, Vec2::X, 0.5).unwrap(),
        json!({"capsule": {"a": [0.0, 0.0], "b": [1.0, 0.0], "radius": 0.5}}),
    );
    check(Shape::segment(Vec2::ZERO, Vec2::X).unwrap(), json!({"segment": [[0.0, 0.0], [1.0, 0.0]]}));
    check(
        Shape::polygon(&[Vec2::ZERO, Vec2::X, Vec2::Y]).unwrap(),
        json!({"polygon": [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]}),
    );
    check(
        Shape::half_plane(Vec2::X, Vec2::Y).unwrap(),
        json!({"half_plane": {"point": [1.0, 0.0], "normal": [0.0, 1.0]}}),
    );
    check(
        JointDef::wheel(a, b, Vec2::X, Vec2::Y).motor(1.0, 2.0),
        json!({"kind": "wheel", "body_a": 1, "body_b": 2,
        "anchor": [1.0, 0.0], "axis": [0.0, 1.0], "motor": {"speed": 1.0, "max_effort": 2.0}}),
    );
    assert_eq!(read::<Shape>(json!({"rect": [2, 1], "angle": 0.5})), rect.placed(Vec2::ZERO, 0.5).unwrap());

    // Two fields: "kind" is variant 1, and "user_data" is 7.
    let (def, bytes) = (BodyDef::dynamic().user_data(7), b"\x02\x04kind\x01\x09user_data\x07");
    assert_eq!(
        (postcard::to_allocvec(&def).unwrap(), postcard::from_bytes(bytes)),
        (bytes.to_vec(), Ok(def))
    );
}

#[test]
fn picture_of_a_grid_has_its_top_row_first() {
    for (y_down, top, bottom) in [(false, 1, 0), (true, 0, 1)] {
        let grid: TileGrid = read(
            json!({"y_down": y_down, "rows": [" =", "#/h"], "legend": [["h", {"heights": [0.5, 0.5]}]]}),
        );
        assert_eq!((grid.size(), grid.cell_size()), ([3, 2], Vec2::ONE));
        assert_eq!([0, 1, 2].map(|column| grid.get(column, top)), [Cell::EMPTY, Cell::ONE_WAY, Cell::EMPTY]);
        let expected = [Cell::SOLID, Cell::slope(0.0, 1.0), Cell::slope(0.5, 0.5)];
        assert_eq!([0, 1, 2].map(|column| grid.get(column, bottom)), expected);
    }
}

#[test]
fn joint_with_no_bodies_is_given_them_later() {
    let mut world = World::new(WorldDef::default()).unwrap();
    let [a, b] = [0; 2].map(|_| world.add_body(BodyDef::dynamic()).unwrap());
    let def: JointDef =
        read(json!({"kind": "distance", "rope": true, "anchor_b": [0, 1], "limits": {"upper": 3}}));
    assert_eq!(world.add_joint(def).unwrap_err().to_string(), "a joint with no bodies is not possible");
    assert_eq!(def.between(a, b), JointDef::rope(a, b, Vec2::ZERO, Vec2::Y, 3.0));
}

#[test]
fn faults_are_refused_with_their_cause_and_place() {
    assert_refused::<WorldDef>(json!({"substeps": 0}), "substeps is 0.0");
    assert_refused::<BodyDef>(json!({"postion": [0, 0]}), "unknown field `postion`");
    assert_refused::<BodyDef>(json!({"mass": {"total": -1}}), "mass is -1.0");
    assert_refused::<ColliderDef>(json!({}), "missing field `shape`");
    assert_refused::<ColliderDef>(json!({"shape": {"circle": 1}, "tiles": {"rows": ["#"]}}), "not both");
    assert_refused::<ColliderDef>(json!({"shape": {"circle": 1}, "restitution": 2}), "restitution is 2.0");
    assert_refused::<Shape>(json!({"circle": 0}), "radius is 0.0");
    assert_refused::<Shape>(json!({"circle": 1, "rect": [1, 1]}), "exactly one");
    assert_refused::<Shape>(json!({"rounded": 1}), "exactly one");
    assert_refused::<Shape>(json!({"polygon": [[0, 0], [4, 0], [1, 1], [0, 4]]}), "not convex at point 2");
    assert_refused::<Shape>(json!({"exact": {"points": [], "normals": [], "radius": 1}}), "no area");
    assert_refused::<Shape>(json!({"exact": {"points": [[0, 0]], "normals": [], "radius": 1}}), "one normal");
    assert_refused::<TileGrid>(json!({"rows": ["##", "#?"]}), "'?', in column 1 of `rows[1]`");
    assert_refused::<TileGrid>(json!({"size": [1, 1], "rows": ["##"]}), "the length of a row");
    assert_refused::<TileGrid>(
        json!({"size": [4_000_000_000_u32, 4_000_000_000_u32]}),
        "the number of cells",
    );
    assert_refused::<TileGrid>(json!({}), "grid size");
    assert_refused::<TileGrid>(json!({"rows": ["a"], "legend": [["a", {}], ["a", {}]]}), "twice");
    assert_refused::<Cell>(json!({"heights": [0, 2]}), "height is 2.0");
    assert_refused::<CharacterDef>(json!({"collider": {"tiles": {"rows": ["#"]}}}), "tile grid");
    assert_refused::<ChainDef>(
        json!({"path": [[0, 0], [1, 0]], "thickness": 0.1, "collider": {"shape": {"circle": 1}}}),
        "links",
    );
    assert_refused::<RegionDef>(json!({"kind": "water", "shape": {"circle": 1}}), "density is 0.0");
    assert_refused::<Explosion>(json!({"radius": 1}), "missing field `impulse_per_length`");
    assert_refused::<JointDef>(json!({"kind": "weld", "motor": {"max_effort": 1}}), "a motor on this kind");
    assert_refused::<JointDef>(json!({"kind": "weld", "body_a": 1}), "or neither");
    assert_refused::<JointDef>(json!({"kind": "weld", "rope": true}), "has no `rope`");
    assert_refused::<QueryFilter<'_>>(json!({"exclude": [1, 2, 3, 4, 5, 6, 7, 8, 9]}), "excluded bodies");
    assert!(serde_json::from_str::<BodyDef>(r#"{"angle": 1, "angle": 2}"#).is_err());
    assert!(toml::from_str::<Shape>("circle = nan").is_err());
    assert!(serde_json::to_string(&QueryFilter::default().only(&|_| true)).is_err());
}

#[test]
fn exact_shape_with_any_number_changed_is_refused() {
    let r = &mut Random::new(2);
    for _ in 0..400 {
        let shapes =
            [Shape::polygon(&r.convex_outline(1.0)), Shape::rect(1.0, 2.0), Shape::segment(Vec2::X, Vec2::Y)];
        let shape = shapes[r.below(3)].clone().unwrap().placed(r.point(3.0), r.between(0.1, 1.4)).unwrap();
        let mut text = serde_json::to_value(&shape).unwrap();
        let Some(exact) = text.get_mut("exact") else { continue };
        match r.below(3) {
            0 => {
                let list = exact[r.pick(&["points", "normals"])].as_array_mut().unwrap();
                let (index, by) = (r.below(list.len()), r.direction() * r.between(0.3, 3.0));
                list[index] = json!(read::<Vec2>(list[index].clone()) + by);
            }
            // Clockwise.
            1 => ["points", "normals"]
                .into_iter()
                .for_each(|list| exact[list].as_array_mut().unwrap().reverse()),
            // Twice round.
            _ => ["points", "normals"]
                .into_iter()
                .for_each(|list| exact[list].as_array_mut().unwrap().extend_from_within(..)),
        }
        assert!(serde_json::from_value::<Shape>(text.clone()).is_err(), "{text}");
    }
}

#[test]
fn damaged_bytes_are_refused_or_give_a_collider_that_works() {
    let (r, mut accepted) = (&mut Random::new(3), 0);
    for round in 0..1500 {
        let def = if round % 10 == 0 { ColliderDef::tiles(grid(r)) } else { ColliderDef::new(shape(r)) };
        let mut bytes = postcard::to_allocvec(&def).unwrap();
        let index = r.below(bytes.len());
        bytes[index] = r.below(256) as u8;
        let Ok(def) = postcard::from_bytes::<ColliderDef>(&bytes) else { continue };
        let MassProperties { mass, center, inertia, .. } = def.get_shape().mass_properties(1.0);
        assert!(mass >= 0.0 && center.is_finite() && inertia >= 0.0, "{def:?}");
        assert!(copies(&def).iter().all(|copy| *copy == def));
        accepted += 1;
    }
    assert!(accepted > 100, "{accepted}");
}
