//! Puts saved caches back, and checks the invariants that a tick relies on.

use super::caches::{self, Caches};
use super::error::{LoadError, ensure, finite};
use super::restore::pool;
use super::restore_joints::restore_joint_cache;
use crate::body::{Bodies, FittedRange, MotionHistory, PartId, Reaction, STATIC_SLOT, SleepTimer};
use crate::broadphase::{Broadphase, Proxy};
use crate::constraint::ContactJacobian;
use crate::contact::flags::{property, state};
use crate::contact::{Contact, Contacts};
use crate::joint::Joints;
use crate::math::{Aabb, Spatial, Vec2};
use crate::simd::Packed;
use crate::store::BitSet;
use crate::store::NONE;
use crate::tuning::Tuning;

/// More than rounding can leave over of any position and angle.
const MAX_RESIDUAL: f32 = 4.0;

pub(crate) fn restore_caches(
    saved: &Caches,
    bodies: &mut Bodies,
    joints: &mut Joints,
    tuning: &Tuning,
) -> Result<(Broadphase, Contacts), LoadError> {
    for &collider in &saved.seamed {
        ensure(bodies.colliders.contains(collider), "a seam")?;
        bodies.colliders[collider].may_have_seams = true;
    }
    ensure(saved.reactions.is_sorted_by(|a, b| a.0 < b.0), "the list of reactions")?;
    for &(motion, acceleration) in &saved.reactions {
        ensure((motion as usize) < bodies.motions.poses.len(), "the list of reactions")?;
        bodies.motions.reactions.push(Reaction { motion, acceleration: spatial(acceleration)? });
    }
    restore_joints(saved, bodies, joints)?;
    let broadphase = restore_proxies(saved, bodies, tuning)?;
    Ok((broadphase, restore_contacts(saved, bodies)?))
}

fn spatial(saved @ [x, y, angular]: [f32; 3]) -> Result<Spatial, LoadError> {
    finite(&saved, "a body's cache").map(|()| Spatial::new(Vec2::new(x, y), angular))
}

/// Whether a link between two motions is awake. If it is, all that it moves must be.
fn is_awake(bodies: &Bodies, motions: [u32; 2], holds: bool) -> Result<bool, LoadError> {
    let awake = motions.map(|motion| bodies.motions.awake.contains(motion));
    let is_left_asleep =
        |side: usize| bodies.motions.details[motions[side]].is_dynamic && !awake[side] && awake[1 - side];
    ensure(!holds || !(is_left_asleep(0) || is_left_asleep(1)), "an island's sleep")?;
    Ok(awake.contains(&true))
}

/// Also the motions' caches, which hold their lists of joints.
fn restore_joints(saved: &Caches, bodies: &mut Bodies, joints: &mut Joints) -> Result<(), LoadError> {
    let mut motions: Vec<u32> = bodies
        .records
        .slots()
        .map(|body| bodies.records[body].motion)
        .filter(|&motion| motion != STATIC_SLOT)
        .collect();
    motions.sort_unstable();
    ensure(
        motions.len() == saved.motions.len() && joints.table.count() == saved.joints.len(),
        "the list of caches",
    )?;
    for (&motion, saved) in motions.iter().zip(&saved.motions) {
        let cache = &mut bodies.motions.caches[motion as usize];
        let &caches::Motion { slow_ticks: ticks, start_speed, fitted_angle, .. } = saved;
        cache.range = FittedRange::unpack(saved.fitted_range);
        cache.sleep = SleepTimer { ticks, start_speed, fitted_angle, ..cache.sleep };
        finite(&[cache.range.pack(), cache.sleep.pack()].concat(), "a body's cache")?;
        let residual = spatial(saved.residual)?;
        ensure(residual.motion_bound(1.0) <= MAX_RESIDUAL, "a body's cache")?;
        bodies.motions.residuals[motion as usize] = residual;
        bodies.motions.excursions[motion as usize] = spatial(saved.excursion)?;
        bodies.motions.histories[motion as usize] = MotionHistory {
            velocity: spatial(saved.sampled_velocity)?,
            imbalance: spatial(saved.imbalance)?,
            slow_samples: saved.slow_samples,
            confined_samples: saved.confined_samples,
            was_balanced: saved.was_balanced,
        };
        if saved.is_reshaped {
            bodies.motions.reshaped.insert(motion);
        }
        if saved.is_unfinished {
            bodies.motions.unfinished.insert(motion);
        }
    }

    let mut linked = BitSet::default();
    let lists = motions.into_iter().zip(saved.motions.iter().map(|motion| &motion.joints));
    for (motion, list) in lists.chain([(STATIC_SLOT, &saved.fixed_joints)]) {
        for &edge in list.iter().rev() {
            ensure(edge < NONE / 2 && joints.table.contains(edge << 1), "a list of joints")?;
            let joint = &joints.table[edge << 1];
            let side = usize::from(joint.motions[1] == motion);
            ensure(
                joint.motions[side] == motion && linked.insert(2 * edge + side as u32),
                "a list of joints",
            )?;
            joints.links.insert(motion, edge, side, joint.filtered_body(side));
        }
    }
    for (slot, saved) in joints.table.slots().collect::<Vec<_>>().into_iter().zip(&saved.joints) {
        let joint = &mut joints.table[slot];
        ensure(joint.sides().all(|side| linked.contains(slot + side as u32)), "a list of joints")?;
        restore_joint_cache(joint, saved)?;
        if !joint.is_idle && is_awake(bodies, joint.motions, true)? {
            joints.awake.insert(slot);
        }
    }
    Ok(())
}

fn restore_proxies(saved: &Caches, bodies: &mut Bodies, tuning: &Tuning) -> Result<Broadphase, LoadError> {
    let mut broadphase = Broadphase::default();
    broadphase.proxies = pool(
        &saved.proxies,
        0,
        |&caches::Proxy { collider, fat_box: [left, bottom, right, top], .. }| {
            let bounds = Aabb { min: Vec2::new(left, bottom), max: Vec2::new(right, top) };
            ensure(
                Aabb::EVERYWHERE.clearance_around(bounds) >= 0.0 && left <= right && bottom <= top,
                "a fat box",
            )?;
            ensure(bodies.colliders.contains(collider), "a fat box")?;
            Ok(Proxy::new(bodies, collider, bounds))
        },
    )?;
    for (slot, proxy) in
        (0..).zip(&saved.proxies.items).filter_map(|(slot, proxy)| Some((slot, proxy.as_deref()?)))
    {
        ensure(bodies.colliders[proxy.collider].proxy == NONE, "a fat box")?;
        bodies.colliders[proxy.collider].proxy = slot;
        if proxy.has_moved {
            broadphase.moved.insert(slot);
        }
    }
    for slot in bodies.colliders.slots().collect::<Vec<_>>() {
        let (collider, is_enabled) =
            (&bodies.colliders[slot], bodies.records[bodies.colliders[slot].body].enabled);
        ensure((collider.proxy != NONE) == (is_enabled && collider.motion != STATIC_SLOT), "a fat box")?;
        if is_enabled {
            bodies.sensors += u32::from(collider.role.is_sensor);
            broadphase.index(bodies, slot, tuning);
        }
    }
    Ok(broadphase)
}

fn restore_contacts(saved: &Caches, bodies: &Bodies) -> Result<Contacts, LoadError> {
    let mut contacts =
        Contacts { pool: pool(&saved.contacts, 1, |saved| contact(saved, bodies))?, ..Contacts::default() };
    let proxies = |contact: &Contact| contact.colliders.map(|collider| bodies.colliders[collider].proxy);
    let is_in_use = |slot: u32| saved.contacts.items.get(slot as usize).is_some_and(Option::is_some);
    let mut linked = BitSet::default();
    for (node, proxy) in (0..).zip(&saved.proxies.items) {
        for &slot in proxy.iter().flat_map(|proxy| proxy.contacts.iter().rev()) {
            ensure(is_in_use(slot), "a list of contacts")?;
            let ends = proxies(&contacts.pool[slot]);
            let side = usize::from(ends[1] == node);
            ensure(ends[side] == node && linked.insert(2 * slot + side as u32), "a list of contacts")?;
            contacts.links.insert(node, slot, side, ends[1 - side]);
        }
    }
    let mut pairs = Vec::new();
    for slot in (0..saved.contacts.items.len() as u32).filter(|&slot| is_in_use(slot)) {
        let contact = &contacts.pool[slot];
        let ends = proxies(contact);
        ensure(
            (0..2).all(|side| ends[side] == NONE || linked.contains(2 * slot + side as u32)),
            "a list of contacts",
        )?;
        pairs.push([contact.part(0), contact.part(1)]);
        if is_awake(bodies, contact.motions, contact.point_count > 0)? || contact.has(state::UNCHECKED) {
            contacts.awake.insert(slot);
        }
    }
    for &pair in &saved.waiting {
        let colliders = pair.map(|proxy| Some(saved.proxies.items.get(proxy as usize)?.as_ref()?.collider));
        let parts =
            colliders.into_iter().flatten().map(|collider| PartId::new(collider, 0)).collect::<Vec<_>>();
        ensure(parts.len() == 2 && pair[0] < pair[1], "a waiting pair")?;
        pairs.push([parts[0], parts[1]]);
    }
    contacts.waiting.clone_from(&saved.waiting);
    pairs.iter_mut().for_each(|pair| pair.sort_unstable());
    pairs.sort_unstable();
    ensure(pairs.windows(2).all(|two| two[0] != two[1]), "a pair that has two contacts")?;
    Ok(contacts)
}

fn contact(saved: &caches::Contact, bodies: &Bodies) -> Result<Contact, LoadError> {
    ensure(saved.colliders.iter().all(|&slot| bodies.colliders.contains(slot)), "a contact's colliders")?;
    let [a, b] = saved.colliders.map(|slot| &bodies.colliders[slot]);
    let has_part = bodies.grid(a).map_or(saved.part == 0, |grid| grid.part(saved.part).is_some());
    let rank = |motion: u32| (bodies.motions.details[motion].is_dynamic, motion);
    ensure(
        has_part && rank(a.motion) < rank(b.motion) && bodies.records[a.body].enabled && b.proxy != NONE,
        "a contact's colliders",
    )?;

    let values = [saved.normal_and_arms, saved.lever_arms, saved.result, saved.impulses, saved.built_at];
    finite(values.as_flattened(), "a contact").and(finite(&[saved.allowed_drift], "a contact"))?;
    let caches::Contact { colliders, points: count, features, .. } = *saved;
    let mut contact = Contact {
        built_at: Packed::unpack(saved.built_at),
        motions: [a.motion, b.motion],
        colliders,
        part_a: saved.part,
        feature_id: features,
        point_count: count,
        state: saved.flags,
        jacobian: ContactJacobian {
            axis: Packed::unpack(saved.normal_and_arms),
            arms: Packed::unpack(saved.lever_arms),
        },
        result: Packed::unpack(saved.result),
        impulses: Packed::unpack(saved.impulses),
        ..Contact::default()
    };
    contact.parameters.allowed_drift = saved.allowed_drift;
    contact.mix(bodies);
    let may_hold = !contact.is(property::SENSOR);
    ensure(!(may_hold && contact.has(state::UNCHECKED)), "a contact's flags")?;
    ensure(
        count <= 2 * u8::from(may_hold) && (count > 0) == (features > 0.0) && (rank(b.motion).0 || !may_hold),
        "a contact's points",
    )?;
    Ok(contact)
}
