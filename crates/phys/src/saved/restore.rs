//! From a saved form to bodies, colliders, joints and characters. Nothing in it is trusted: each value passes the
//! check that the public call would make, and each index is followed once.

use super::error::{LoadError, ensure, finite};
use super::extensions::Extensions;
use super::form::{self, Slots};
use super::grid::restore_grid;
use super::restore_extensions::{extend_bodies, restore_regions};
use super::restore_joints::{finish_joints, restore_joint};
use crate::body::{
    Bodies, Body, BodyKind, BodyProperties, Collider, ColliderDef, Filter, Locks, Mass, Motion, STATIC_SLOT,
};
use crate::character::{Character, CharacterSettings, Characters, Surface};
use crate::event::{Event, Party, Touch};
use crate::id::{BodyId, ColliderId};
use crate::joint::Joints;
use crate::limits::{self, MAX_COUNT, MAX_LENGTH};
use crate::math::{CenterPose, Rotation, Spatial, Transform, Vec2};
use crate::region::Regions;
use crate::shape::{MassProperties, Shape};
use crate::simd::Packed;
use crate::store::NONE;
use crate::store::{Array, Half, Item, Pool, Storage, Table};
use crate::tiles::TileGrid;
use crate::tuning::Tuning;

/// All that a form holds, not yet linked to a broadphase.
pub(crate) struct Restored {
    pub bodies: Bodies,
    pub joints: Joints,
    pub characters: Characters,
    pub regions: Regions,
    /// Each with whether it has lapsed.
    pub touches: Vec<(Touch, bool)>,
    pub events: Vec<Event>,
}

/// Slots before `first` are taken and empty.
pub(super) fn pool<R, T: Item, S: Storage>(
    Slots { items, free }: &Slots<R>,
    first: usize,
    mut build: impl FnMut(&R) -> Result<T, LoadError>,
) -> Result<Pool<T, S>, LoadError> {
    let mut gaps: Vec<u32> = (0..first as u32).chain(free.iter().copied()).collect();
    gaps.sort_unstable();
    ensure(
        (0..).zip(items).filter(|(_, item)| item.is_none()).map(|(slot, _)| slot).eq(gaps),
        "a list of free slots",
    )?;
    let items = items.iter().map(|item| item.as_deref().map_or_else(|| Ok(T::default()), &mut build));
    Ok(Pool::from_parts(items.collect::<Result<_, _>>()?, free.clone()))
}

pub(super) fn table<R, T: Item>(
    [own, shared]: &form::Table<R>,
    mut build: impl FnMut(&R) -> Result<T, LoadError>,
) -> Result<Table<T>, LoadError> {
    Ok(Table { own: half(own, &mut build)?, shared: half(shared, build)? })
}

fn half<R, T: Item, S: Storage>(
    (slots, generations): &(Slots<R>, Vec<u32>),
    build: impl FnMut(&R) -> Result<T, LoadError>,
) -> Result<Half<T, S>, LoadError> {
    limits::count("the number of slots", slots.items.len(), MAX_COUNT)?;
    let in_use = generations.iter().map(|generation| generation & 1 == 1);
    ensure(in_use.eq(slots.items.iter().map(Option::is_some)), "a list of generations")?;
    Ok(Half { records: pool(slots, 0, build)?, generations: Array::from_vec(generations.clone()) })
}

pub(crate) fn restore(
    form: &form::World,
    extensions: &Extensions,
    tuning: &Tuning,
) -> Result<Restored, LoadError> {
    let mut bodies = Bodies { records: table(&form.bodies, body)?, ..Bodies::default() };
    bodies.grids = pool(&form.grids, 0, |grid| Ok(Some(restore_grid(grid)?)))?;
    let mut grid_users = vec![0; form.grids.items.len()];
    bodies.colliders = table(&form.colliders, |saved| collider(saved, &bodies.grids, &mut grid_users))?;
    ensure(
        grid_users.into_iter().eq(form.grids.items.iter().map(|grid| u32::from(grid.is_some()))),
        "a grid",
    )?;
    bodies.motions.details = pool(&form.motions, 1, |_| Ok(Motion { body: NONE, ..Motion::default() }))?;
    bodies.motions.resize();
    extend_bodies(&mut bodies, extensions)?;

    for slot in bodies.records.slots().collect::<Vec<_>>() {
        let saved = form.bodies[slot as usize & 1].0.items[slot as usize >> 1].as_deref();
        saved.map_or(Ok(()), |saved| restore_body(&mut bodies, slot, saved, &form.motions, tuning))?;
    }
    ensure(bodies.colliders.slots().all(|slot| bodies.colliders[slot].body != NONE), "a collider")?;
    ensure(bodies.motions.details.slots().iter().all(|motion| motion.body != NONE), "a motion")?;

    ensure(form.joints[1].1.is_empty(), "the table of joints")?;
    let mut joints = Joints::default();
    joints.table = table(&form.joints, restore_joint)?;
    finish_joints(&mut joints, &extensions.joints, &bodies, tuning)?;
    let list =
        form.characters.iter().map(|saved| character(saved, &mut bodies)).collect::<Result<Vec<_>, _>>()?;
    ensure(list.is_sorted_by(|a, b| a.body < b.body), "the list of characters")?;
    let touch = |saved: &form::Touch| {
        (Touch { parties: saved.parties.each_ref().map(party), sensors: saved.sensors }, saved.has_lapsed)
    };
    let (touches, events) =
        (form.touches.iter().map(touch).collect(), form.waiting_events.iter().map(event).collect());
    let regions = restore_regions(extensions, tuning)?;
    Ok(Restored { bodies, joints, characters: Characters { list }, regions, touches, events })
}

fn body(saved: &form::Body) -> Result<Body, LoadError> {
    let kinds = [BodyKind::Fixed, BodyKind::Dynamic, BodyKind::Kinematic];
    let kind = *kinds.get(usize::from(saved.kind)).ok_or(LoadError::Inconsistent("a body's kind"))?;
    let ([linear_damping, angular_damping], [x, y, rotation]) = (saved.damping, saved.locks);
    let mass = match saved.mass {
        None => Mass::FromColliders,
        Some((mass, None)) => Mass::Total(mass),
        Some((mass, Some((center, inertia)))) => {
            Mass::Exact(MassProperties::new(mass, center.into(), inertia))
        }
    };
    let (gravity_scale, locks, can_sleep) = (saved.gravity_scale, Locks { x, y, rotation }, saved.can_sleep);
    let properties = BodyProperties {
        linear_damping,
        angular_damping,
        gravity_scale,
        mass,
        locks,
        can_sleep,
        ..BodyProperties::default()
    };
    properties.check()?;
    let form::Body { enabled, motion, user_data, .. } = *saved;
    ensure((kind == BodyKind::Fixed) == (motion == STATIC_SLOT), "a body's motion")?;
    Ok(Body { kind, enabled, motion, first_collider: NONE, properties, user_data, ..Body::default() })
}

/// An origin or a centre may lie as far from the other as either may from zero.
fn place(point: form::Vector) -> Result<Vec2, LoadError> {
    point
        .into_iter()
        .try_for_each(|part| limits::within("position", part, -8.0 * MAX_LENGTH, 8.0 * MAX_LENGTH))?;
    Ok(point.into())
}

/// Gives a body its place, its colliders and its motion.
fn restore_body(
    bodies: &mut Bodies,
    slot: u32,
    saved: &form::Body,
    motions: &Slots<form::Motion>,
    tuning: &Tuning,
) -> Result<(), LoadError> {
    let (position, [cos, sin], motion) = (place(saved.position)?, saved.rotation, saved.motion);
    ensure(saved.angle.abs() < 8.0 && (cos * cos + sin * sin - 1.0).abs() < 1.0e-3, "a body's angle")?;
    for &collider in saved.colliders.iter().rev() {
        ensure(
            bodies.colliders.contains(collider) && bodies.colliders[collider].body == NONE,
            "a body's colliders",
        )?;
        let next = std::mem::replace(&mut bodies.records[slot].first_collider, collider);
        let collider = &mut bodies.colliders[collider];
        (collider.body, collider.motion, collider.next) = (slot, motion, next);
        ensure(
            motion == STATIC_SLOT || (collider.grid == NONE && collider.shape.plane().is_none()),
            "a moving collider",
        )?;
    }
    let frame = Transform { position, rotation: Rotation { cos, sin } };
    if motion == STATIC_SLOT {
        (bodies.records[slot].frame, bodies.records[slot].angle) = (frame, saved.angle);
        return Ok(());
    }

    let moving = motions
        .items
        .get(motion as usize)
        .and_then(Option::as_deref)
        .filter(|_| bodies.motions.details[motion].body == NONE);
    let moving = moving.ok_or(LoadError::Inconsistent("a body's motion"))?;
    let (velocity, force) = (
        Spatial::new(moving.velocity.into(), moving.angular_velocity),
        Spatial::new(moving.force.into(), moving.torque),
    );
    finite(&[&velocity.pack()[..], &force.pack(), &moving.last_travel].concat(), "a body's motion")?;
    ensure(moving.awake == saved.enabled || (saved.enabled && velocity == Spatial::ZERO), "a body's sleep")?;
    let (all, index) = (&mut bodies.motions, motion as usize);
    all.details[motion] =
        Motion { body: slot, force, sleep_was_reported: moving.sleep_was_reported, ..Motion::default() };
    (all.frames[index], all.poses[index]) =
        (frame.into(), CenterPose::new(place(moving.center_of_mass)?, saved.angle));
    (all.velocities[index], all.caches[index].last_delta) =
        (velocity, Spatial::new(Vec2::from_slice(&moving.last_travel), moving.last_travel[2]));
    let sets = [&mut all.awake, &mut all.forced, &mut all.targeted, &mut all.arrived];
    for (set, is_member) in
        sets.into_iter().zip([moving.awake, force != Spatial::ZERO, moving.target[0], moving.target[1]])
    {
        if is_member {
            set.insert(motion);
        }
    }
    bodies.compute_mass(slot, tuning);
    ensure(velocity.motion_bound(0.0) <= 2.0 * tuning.max_speed, "a body's speed")
}

fn collider(
    saved: &form::Collider,
    grids: &Pool<Option<TileGrid>>,
    grid_users: &mut [u32],
) -> Result<Collider, LoadError> {
    let mut def = ColliderDef::new(Shape::from_saved(&saved.corners, saved.radius)?)
        .density(saved.density)
        .friction(saved.friction)
        .restitution(saved.restitution)
        .rolling_resistance(saved.rolling_resistance)
        .surface_speed(saved.surface_speed)
        .one_way(saved.one_way.into())
        .sensor(saved.is_sensor)
        .contact_events(saved.contact_events)
        .asks_hooks(saved.asks_hooks)
        .filter(Filter { layers: saved.layers, mask: saved.mask, group: saved.group })
        .user_data(saved.user_data)
        .checked(true)?;
    if let Some(grid) = saved.grid {
        *grid_users.get_mut(grid as usize).ok_or(LoadError::Inconsistent("a grid"))? += 1;
        def.grid.clone_from(&grids[grid]);
    }
    Ok(Collider { grid: saved.grid.unwrap_or(NONE), ..Collider::new(&def, NONE, STATIC_SLOT) })
}

fn character(saved: &form::Character, bodies: &mut Bodies) -> Result<Character, LoadError> {
    let form::Character { body, max_slope, step_height, snap_distance, max_lift, push_force, .. } = *saved;
    ensure(
        bodies.records.contains(body) && bodies.records[body].kind == BodyKind::Kinematic,
        "a character's body",
    )?;
    bodies.motions.details[bodies.records[body].motion].is_character = true;
    let ground = saved
        .ground
        .as_ref()
        .map(|(saved, normal)| Surface { party: party(saved), normal: (*normal).into() });
    ensure(ground.is_none_or(|ground| ground.normal.length() < 2.0), "a character's ground")?;
    Ok(Character {
        body,
        settings: CharacterSettings {
            up: saved.up.into(),
            max_slope,
            step_height,
            snap_distance,
            max_lift,
            push_force,
        }
        .checked()?,
        ground,
        dropping: saved.dropping_through.map(BodyId::from_bits),
        moved: place(saved.moved)?,
    })
}

fn party(&form::Party { collider, cell, body, user_data, collider_user_data }: &form::Party) -> Party {
    Party {
        collider: ColliderId::from_bits(collider),
        cell,
        body: BodyId::from_bits(body),
        user_data,
        collider_user_data,
    }
}

fn event(saved: &form::Event) -> Event {
    match *saved {
        form::Event::Slept(id) => Event::Slept(BodyId::from_bits(id)),
        form::Event::Woke(id) => Event::Woke(BodyId::from_bits(id)),
        form::Event::SpeedCapped(id) => Event::SpeedCapped(BodyId::from_bits(id)),
        form::Event::Crowded => Event::Crowded,
    }
}
