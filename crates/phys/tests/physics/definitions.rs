//! Reading definitions back, from themselves and from what they made.

use phys::*;

const A: Vec2 = Vec2::new(1.5, -2.5);
const B: Vec2 = Vec2::new(-3.5, 4.5);

/// What a getter returned, as an `Option` of the type of `_like`.
fn optional<T>(value: impl Into<Option<T>>, _like: T) -> Option<T> {
    value.into()
}

/// Sets each of a definition's settings, and then reads them all. Values of one type differ, so that no two getters
/// can be swapped. Flags are set one at a time.
macro_rules! check {
    ($def:expr, $($builder:ident($value:expr) => $getter:ident),* $(,)?) => {{
        let def = $def$(.$builder($value))*;
        $(assert_eq!(optional(def.$getter(), $value), Some($value), stringify!($getter));)*
        def
    }};
}

macro_rules! check_flags {
    ($def:expr, $($builder:ident => $getter:ident),*) => {
        $(for flag in [false, true] {
            assert_eq!($def.$builder(flag).$getter(), flag, stringify!($getter));
        })*
    };
}

fn filter() -> Filter {
    Filter::default().layers(6).mask(5).group(-4)
}

#[test]
fn getters_return_what_builders_set() {
    let [a, b] = [1, 2].map(BodyId::from_bits);
    let _ = check!(WorldDef::default(),
        gravity(A) => get_gravity, units_per_metre(2.0) => get_units_per_metre, tick_rate(3) => get_tick_rate,
        substeps(5) => get_substeps, sleep_speed(6.0) => get_sleep_speed, impact_speed(7.0) => get_impact_speed,
        max_speed(8.0) => get_max_speed, max_backlog(9) => get_max_backlog, max_lanes(1) => get_max_lanes,
        time_scale(0.5) => get_time_scale);
    check_flags!(WorldDef::default(), sleep => get_sleep);

    let body = check!(BodyDef::kinematic(),
        position(A) => get_position, velocity(B) => get_velocity, angle(2.0) => get_angle,
        angular_velocity(3.0) => get_angular_velocity, linear_damping(4.0) => get_linear_damping,
        angular_damping(5.0) => get_angular_damping, gravity_scale(6.0) => get_gravity_scale,
        mass(Mass::Total(7.0)) => get_mass, locks(Locks::ROTATION) => get_locks, user_data(8) => get_user_data,
        constant_force(A + B) => get_constant_force, constant_local_force(A - B) => get_constant_local_force,
        constant_torque(9.0) => get_constant_torque, max_speed(10.0) => get_max_speed,
        max_angular_velocity(11.0) => get_max_angular_velocity);
    assert_eq!(body.get_kind(), BodyKind::Kinematic);
    check_flags!(body, can_sleep => get_can_sleep, enabled => get_enabled);

    let shape = Shape::circle(2.0).unwrap();
    let collider = check!(ColliderDef::new(shape.clone()),
        density(2.0) => get_density, friction(3.0) => get_friction, restitution(0.5) => get_restitution,
        rolling_resistance(4.0) => get_rolling_resistance, surface_speed(5.0) => get_surface_speed,
        friction_mix(Mix::Min) => get_friction_mix, restitution_mix(Mix::Max) => get_restitution_mix,
        one_way(A) => get_one_way, filter(filter()) => get_filter, user_data(6) => get_user_data);
    assert_eq!((collider.get_shape(), collider.get_tiles()), (&shape, None));
    check_flags!(collider.clone(), sensor => get_sensor, contact_events => get_contact_events, asks_hooks => get_asks_hooks);
    assert_eq!((filter().get_layers(), filter().get_mask(), filter().get_group()), (6, 5, -4));
    check_flags!(TileGrid::new(2, 2, Vec2::ONE).unwrap(), y_down => get_y_down, side_walls => get_side_walls);

    let character = check!(CharacterDef::new(shape.clone()),
        position(A) => get_position, up(B) => get_up, angle(2.0) => get_angle, max_slope(0.5) => get_max_slope,
        step_height(3.0) => get_step_height, snap_distance(4.0) => get_snap_distance, max_lift(5.0) => get_max_lift,
        push_force(6.0) => get_push_force, filter(filter()) => get_filter, user_data(7) => get_user_data);
    assert_eq!((character.get_shape(), character.get_collider().get_filter()), (&shape, filter()));

    let chain = check!(ChainDef::new(&[A, B], 0.25),
        link_count(3) => get_link_count, mass(4.0) => get_mass, damping(5.0) => get_damping,
        attach_start(a) => get_attach_start, attach_end(b) => get_attach_end, break_force(6.0) => get_break_force);
    assert_eq!((chain.get_path(), chain.get_thickness(), chain.get_link_length()), (&[A, B][..], 0.25, None));
    let chain = chain.link_length(2.0).collider(|def| def.friction(7.0));
    assert_eq!((chain.get_link_length(), chain.get_link_count()), (Some(2.0), None));
    assert_eq!(chain.get_collider().get_friction(), 7.0);

    let blast = check!(Explosion::new(A, 9.0, 3.0), full_radius(4.0) => get_full_radius, filter(filter()) => get_filter);
    assert_eq!((blast.get_center(), blast.get_radius(), blast.get_impulse_per_length()), (A, 9.0, 3.0));
    check_flags!(blast, shielded => get_shielded);

    let query = check!(QueryFilter::default(), mask(3) => get_mask, like(filter()) => get_like);
    check_flags!(query, sensors => get_sensors, respect_one_way => get_respect_one_way);
    assert_eq!(query.exclude(a).exclude(b).exclude(a).get_excluded(), [a, b]);
    assert!(query.exclude_kind(BodyKind::Dynamic).get_excluded_kinds().eq([BodyKind::Dynamic]));
    assert!(query.get_only().is_none() && query.only(&|_| true).get_only().is_some());

    assert_eq!(DebugView::default().area(A, B).get_area(), [Vec2::new(B.x, A.y), Vec2::new(A.x, B.y)]);
    check_flags!(DebugView::default(), colliders => get_colliders, joints => get_joints, contacts => get_contacts,
        islands => get_islands, bounds => get_bounds, centers => get_centers);
}

#[test]
fn joint_getters_return_what_builders_set() {
    let [a, b] = [1, 2].map(BodyId::from_bits);
    let def = check!(JointDef::prismatic(a, b, A, B),
        reference_angle(2.0) => get_reference_angle, target(3.0) => get_target, velocity(A) => get_velocity,
        max_force(4.0) => get_max_force, ratio(5.0) => get_ratio, break_force(6.0) => get_break_force,
        break_torque(7.0) => get_break_torque, user_data(8) => get_user_data);
    check_flags!(def, collide_connected => get_collide_connected);
    assert_eq!((def.get_kind(), def.get_bodies()), (JointKind::Prismatic, [Some(a), Some(b)]));
    assert_eq!((def.get_anchors(), def.get_local_anchors()), ([Some(A); 2], [None; 2]));
    assert_eq!((def.get_axis(), def.get_local_axis()), (Some(B), None));

    let def = def.local_anchors(A, B).target_point(B).local_axis(A).between(b, a);
    assert_eq!((def.get_anchors(), def.get_local_anchors()), ([Some(B), None], [None, Some(B)]));
    assert_eq!((def.get_axis(), def.get_local_axis(), def.get_bodies()), (None, Some(A), [Some(b), Some(a)]));

    let def = def.limits(1.0, 2.0).motor(3.0, 4.0).spring(5.0, 6.0).linear_stiffness(7.0, 8.0);
    assert!(matches!(def.get_limits(), Some(JointLimits { lower: 1.0, upper: 2.0, .. })));
    assert!(matches!(def.get_motor(), Some(JointMotor { speed: 3.0, max_effort: 4.0, .. })));
    assert!(matches!(def.get_spring(), Some(JointSpring::Frequency { hertz: 5.0, damping_ratio: 6.0, .. })));
    assert!(matches!(
        def.get_linear_spring(),
        Some(JointSpring::Stiffness { stiffness: 7.0, damping: 8.0, .. })
    ));
    assert_eq!((def.get_rope(), def.get_pulley_points(), def.get_geared_joints()), (false, None, None));

    let (pulley, joints) = (JointDef::pulley(a, b, A, A, A, B), [1, 2].map(JointId::from_bits));
    assert_eq!((pulley.get_rope(), pulley.get_pulley_points()), (true, Some([A, B])));
    assert_eq!(JointDef::gear(joints[0], joints[1], 2.0).get_geared_joints(), Some(joints));
    assert_eq!(JointDef::drag(a, A, 1.0).between(a, b).get_bodies(), [None, Some(b)]);
}

#[test]
fn live_definitions_make_a_world_that_runs_alike() {
    let def = WorldDef::default().gravity(A).substeps(6).tick_rate(90).sleep(false).max_lanes(1);
    let mut world = World::new(def).unwrap();
    assert_eq!(world.def(), def);
    let post = world.add_body(BodyDef::fixed().position(B).angle(0.5)).unwrap();
    let def = BodyDef::dynamic().position(A).angle(1.0).velocity(B).angular_velocity(2.0).linear_damping(0.5);
    let def = def.gravity_scale(2.0).mass(Mass::Total(3.0)).can_sleep(false).user_data(4);
    let bob = world.add_body(def).unwrap();
    assert_eq!(world.body(bob).unwrap().def(), def);
    let collider =
        ColliderDef::new(Shape::rect(1.0, 2.0).unwrap().placed(Vec2::X, 0.3).unwrap()).friction(0.1);
    let id = world.add_collider(bob, collider.clone()).unwrap();
    assert_eq!(world.collider(id).unwrap().def(), collider);
    world.add_joint(JointDef::distance(post, bob, B, A).spring(1.0, 0.1)).unwrap();
    world.set_gravity(B).unwrap();
    (0..50).for_each(|_| world.step());

    let mut twin = World::new(world.def()).unwrap();
    for body in world.bodies() {
        let id = twin.add_body(body.def()).unwrap();
        body.colliders().for_each(|collider| _ = twin.add_collider(id, collider.def()).unwrap());
    }
    world.joints().for_each(|joint| _ = twin.add_joint(joint.def()).unwrap());
    assert_eq!(twin.body(bob).unwrap().def(), world.body(bob).unwrap().def());
    assert_eq!(twin.joints().next().unwrap().def(), world.joints().next().unwrap().def());
    // A spring that is given in hertz is measured as it lies, so it would differ.
    for world in [&mut world, &mut twin] {
        world.remove_body(post).unwrap();
        (0..50).for_each(|_| world.step());
    }
    assert!(twin.body(bob).unwrap().position().distance(world.body(bob).unwrap().position()) < 1.0e-4);
}

#[test]
fn grids_are_equal_by_their_cells() {
    let grid = |cells: &[(u32, Cell)]| {
        let mut grid = TileGrid::new(5000, 1, Vec2::ONE).unwrap();
        cells.iter().for_each(|&(column, cell)| grid.set(column, 0, cell).unwrap());
        grid
    };
    let [solid, platform] = [(1, Cell::SOLID), (4999, Cell::ONE_WAY)];
    assert_eq!(grid(&[solid, platform]), grid(&[platform, solid]));
    assert_ne!(grid(&[solid, platform]), grid(&[solid]));
    assert_ne!(grid(&[solid]), grid(&[(1, Cell::ONE_WAY)]));
    assert_ne!(grid(&[solid]), grid(&[solid]).y_down(true));
}
