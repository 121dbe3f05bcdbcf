//! From the engine to components.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use phys::{BodyId, BodyKind, BodyRef, Event as EngineEvent};

use crate::components::synced::Synced;
use crate::interpolation::Move;
use crate::placement::Placement;
use crate::prelude::*;
use crate::step::LastTick;
use crate::sync::Hierarchy;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct BodyOutputs {
    transform: &'static mut Transform,
    synced: &'static mut Synced,
    velocity: Option<&'static mut LinearVelocity>,
    angular_velocity: Option<&'static mut AngularVelocity>,
}

impl BodyOutputsItem<'_, '_> {
    #[inline]
    fn write_pose(&mut self, body: BodyRef<'_>, parent: Option<Placement>) {
        let (synced, pose) = (&mut *self.synced, body.pose());
        if pose != synced.pose || parent != synced.parent || body.kind() != BodyKind::Fixed {
            synced.exact = synced.localize(pose, parent.as_ref());
        }
        (synced.pose, synced.parent) = (pose, parent);
        synced.show(synced.exact, &mut self.transform);
    }

    /// Leaves a velocity that the game has changed since the sync.
    #[inline]
    fn write_velocity(&mut self, body: BodyRef<'_>) {
        let (synced, linear, angular) =
            (&mut *self.synced, body.velocity().to_bevy(), body.angular_velocity());
        let bits = |vector: Vec2| vector.to_array().map(f32::to_bits);
        if let Some(velocity) = self.velocity.as_mut().filter(|it| bits(it.0) == bits(synced.velocity))
            && bits(linear) != bits(synced.velocity)
        {
            (velocity.0, synced.velocity) = (linear, linear);
        }
        let known = synced.angular_velocity.to_bits();
        if let Some(velocity) = self.angular_velocity.as_mut().filter(|it| it.0.to_bits() == known)
            && angular.to_bits() != known
        {
            (velocity.0, synced.angular_velocity) = (angular, angular);
        }
    }

    /// A nested body's pose has to wait for its ancestors'.
    #[inline]
    fn write(&mut self, body: BodyRef<'_>) {
        if body.kind() != BodyKind::Fixed {
            self.write_velocity(body);
        }
        if !self.synced.is_nested {
            self.write_pose(body, self.synced.parent);
        }
    }
}

pub(crate) fn write_bodies(
    mut queries: ParamSet<(Query<BodyOutputs>, Hierarchy)>,
    mut physics: ResMut<PhysicsWorld>,
    mut last_tick: ResMut<LastTick>,
    mut commands: Commands,
) {
    let LastTick { has_stepped, touched, moved, .. } = &mut *last_tick;
    let mut outputs = queries.p0();
    moved.clear();
    if *has_stepped {
        for body in physics.engine.moved() {
            let Some(entity) = physics.body_entity(body.id()) else { continue };
            let Ok(mut output) = outputs.get_mut(entity) else { continue };
            let start = output.synced.exact;
            output.write(body);
            if !output.synced.is_nested {
                moved.push(Move::new(entity, body, start, &output.synced.exact));
            }
        }
        touched.extend(changed_state(&physics.engine));
    }

    touched.sort_unstable();
    touched.dedup();
    for id in touched.drain(..) {
        let PhysicsWorld { engine, links, .. } = &mut *physics;
        let (Ok(body), Some(entity)) = (engine.body(id), links.body_entities.get(id)) else { continue };
        let (Ok(mut output), Some(link)) = (outputs.get_mut(entity), links.bodies.get_mut(&entity)) else {
            continue;
        };
        output.write(body);
        if link.settings.is_enabled && !body.is_enabled() {
            link.settings.is_enabled = false;
            commands.entity(entity).try_insert(RigidBodyDisabled);
        }
        let is_sleeping = body.kind() == BodyKind::Dynamic && body.is_enabled() && !body.is_awake();
        match (std::mem::replace(&mut link.is_sleeping, is_sleeping), is_sleeping) {
            (false, true) => _ = commands.entity(entity).try_insert(Sleeping),
            (true, false) => _ = commands.entity(entity).try_remove::<Sleeping>(),
            _ => {}
        }
    }

    for (entity, id) in physics.links.nested_from_the_top() {
        let (Some(ancestry), Ok(body)) = (queries.p1().ancestry(entity), physics.engine.body(id)) else {
            continue;
        };
        if let Ok(mut output) = queries.p0().get_mut(entity) {
            output.write_pose(body, ancestry.parent);
        }
    }
}

/// The bodies that the tick put to sleep, woke or disabled.
fn changed_state(engine: &phys::World) -> impl Iterator<Item = BodyId> {
    let of_events = engine.events().iter().filter_map(|event| match *event {
        EngineEvent::Slept(id) | EngineEvent::Woke(id) | EngineEvent::BodyLost(id) => Some(id),
        _ => None,
    });
    let sides = engine.impacts().iter().flat_map(|impact| impact.bodies.into_iter().zip(impact.broken));
    of_events.chain(sides.filter_map(|(id, is_broken)| is_broken.then_some(id)))
}
