//! Velocities, forces and sleep. They come last, since adding a collider or a joint changes a body's mass and wakes it.

use std::mem::{replace, take};

use bevy::prelude::*;
use phys::{BodyId, BodyKind};

use super::body_settings::Role;
use super::dirty::Dirty;
use crate::components::forces::{Push, PushKind};
use crate::components::synced::Synced;
use crate::error::Reports;
use crate::math::sort_key;
use crate::prelude::*;
use crate::step::LastTick;

type Motion = (Option<&'static LinearVelocity>, Option<&'static AngularVelocity>);
type MotionChanged = Or<(Changed<LinearVelocity>, Changed<AngularVelocity>, Changed<Forces>)>;

pub(super) fn sync_pushes(
    dirty: Res<Dirty>,
    mut bodies: ParamSet<(
        Query<(Entity, Motion, Option<&Forces>, &Synced), MotionChanged>,
        Query<(Motion, Option<&mut Forces>, &mut Synced, Has<Sleeping>)>,
    )>,
    mut physics: ResMut<PhysicsWorld>,
    mut reports: ResMut<Reports>,
    mut last_tick: ResMut<LastTick>,
    time: Res<PhysicsTime>,
) {
    let changed = bodies.p0();
    let changed = changed.iter().filter(|&(_, motion, forces, synced)| {
        velocity_edits(motion, synced) != [None; 3] || forces.is_some_and(|forces| !forces.pushes.is_empty())
    });
    let entities = changed.map(|(entity, ..)| entity).chain(dirty.entities.iter().copied());
    let mut entities: Vec<(Option<BodyId>, Entity)> = entities.map(|it| (physics.body_id(it), it)).collect();
    entities.sort_unstable();
    entities.dedup();

    let mut bodies = bodies.p1();
    for (_, entity) in entities {
        let Ok((motion, forces, mut synced, is_sleeping)) = bodies.get_mut(entity) else { continue };
        let mut pushes =
            forces.map(|mut it| take(&mut it.bypass_change_detection().pushes)).unwrap_or_default();
        let PhysicsWorld { engine, links, .. } = &mut *physics;
        let Some(link) = links.bodies.get_mut(&entity) else { continue };
        let (id, mut is_touched) = (link.id, !pushes.is_empty());

        let edits = velocity_edits(motion, &synced);
        if edits != [None; 3] && link.role != Role::STATIC && !link.role.is_character() {
            let [x, y, spin] = edits;
            if x.or(y).is_some() {
                let velocity = engine.body(id).map(|body| body.velocity());
                let velocity = velocity.map(|old| phys::Vec2::new(x.unwrap_or(old.x), y.unwrap_or(old.y)));
                reports.check(entity, "LinearVelocity", velocity.and_then(|it| engine.set_velocity(id, it)));
            }
            if let Some(spin) = spin {
                reports.check(entity, "AngularVelocity", engine.set_angular_velocity(id, spin));
            }
            synced.velocity = Vec2::new(x.unwrap_or(synced.velocity.x), y.unwrap_or(synced.velocity.y));
            synced.angular_velocity = spin.unwrap_or(synced.angular_velocity);
            is_touched = true;
        }

        // Sums round by their order, which may be that of the game's queries.
        pushes.sort_unstable_by_key(|it| {
            (it.kind, [it.amount.x, it.amount.y, it.point.x, it.point.y].map(sort_key))
        });
        // A force lasts for a tick, and would pile up while none runs.
        for push in pushes.into_iter().filter(|push| !time.paused || push.kind < PushKind::Force) {
            reports.check(entity, "Forces", apply(engine, id, push));
        }

        if replace(&mut link.is_sleeping, is_sleeping) != is_sleeping {
            if link.role.kind() == BodyKind::Dynamic {
                reports.check(
                    entity,
                    "Sleeping",
                    if is_sleeping { engine.put_to_sleep(id) } else { engine.wake(id) },
                );
            }
            is_touched = true;
        }
        last_tick.touched.extend(is_touched.then_some(id));
    }
}

/// The x, y and angular velocities that the game has changed.
#[inline]
fn velocity_edits(
    (linear, angular): (Option<&LinearVelocity>, Option<&AngularVelocity>),
    synced: &Synced,
) -> [Option<f32>; 3] {
    let edit = |new: Option<f32>, old: f32| new.filter(|new| new.to_bits() != old.to_bits());
    [
        edit(linear.map(|it| it.x), synced.velocity.x),
        edit(linear.map(|it| it.y), synced.velocity.y),
        edit(angular.map(|it| it.0), synced.angular_velocity),
    ]
}

fn apply(engine: &mut phys::World, id: BodyId, push: Push) -> Result<(), phys::Error> {
    let (amount, point) = (push.amount.to_phys(), push.point.to_phys());
    match push.kind {
        PushKind::Impulse => engine.apply_impulse(id, amount),
        PushKind::ImpulseAt => engine.apply_impulse_at(id, amount, point),
        PushKind::AngularImpulse => engine.apply_angular_impulse(id, amount.x),
        PushKind::Force => engine.apply_force(id, amount),
        PushKind::ForceAt => engine.apply_force_at(id, amount, point),
        PushKind::ForceIfAwake => engine.apply_force_if_awake(id, amount),
        PushKind::Torque => engine.apply_torque(id, amount.x),
    }
}
