//! What happened in a tick. Each is written once as a message, and triggered for the observers of each entity in it,
//! with that entity as the first.

use bevy::prelude::*;
use phys::{Event as EngineEvent, Party};

use crate::components::joint::JointDisabled;
use crate::links::{Links, Owner, sorted};
use crate::math::ToBevy;
use crate::step::LastTick;
use crate::world::PhysicsWorld;

macro_rules! collision_event {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name {
            /// The first collider. For an observer, it is the one observed.
            #[event_target]
            pub collider1: Entity,
            /// The second collider.
            pub collider2: Entity,
            /// The first collider's body.
            pub body1: Entity,
            /// The second collider's body.
            pub body2: Entity,
            /// One of the two is a sensor. In a message, that is the first.
            pub is_sensor: bool,
        }

        impl $name {
            fn new([a, b]: [Owner; 2], is_sensor: bool) -> Self {
                Self { collider1: a.collider, collider2: b.collider, body1: a.body, body2: b.body, is_sensor }
            }
        }
    };
}

collision_event! {
    /// Two colliders began to touch, and one has [`CollisionEventsEnabled`](crate::CollisionEventsEnabled) or is a
    /// [`Sensor`](crate::Sensor). Starts and ends come in order of time, and each start has exactly one end.
    CollisionStart
}
collision_event! {
    /// Two colliders parted, or one was despawned or disabled. Falling asleep does not end a collision.
    CollisionEnd
}

/// Two solid colliders hit each other, at over 1 m/s by default. It needs no marker, and resting weight is never a hit.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The first collider. For an observer, it is the one observed.
    #[event_target]
    pub collider1: Entity,
    /// The second collider.
    pub collider2: Entity,
    /// The first collider's body.
    pub body1: Entity,
    /// The second collider's body.
    pub body2: Entity,
    /// Where they hit.
    pub point: Vec2,
    /// The unit direction from the first into the second.
    pub normal: Vec2,
    /// How fast they approached along the normal.
    pub speed: f32,
    /// The impulse that would just stop the approach, which is a fair measure of damage.
    pub impulse: f32,
    /// Whether a [hook](crate::CollisionHooks::impact) broke the first body, and the second.
    pub broken: [bool; 2],
}

impl Impact {
    #[inline]
    pub(crate) fn new(impact: &phys::Impact, links: &Links) -> Self {
        let [a, b] = [0, 1].map(|side| links.owner(impact.colliders[side], impact.bodies[side]));
        let phys::Impact { speed, impulse, broken, .. } = *impact;
        let (point, normal) = (impact.point.to_bevy(), impact.normal.to_bevy());
        let (collider1, collider2, body1, body2) = (a.collider, b.collider, a.body, b.body);
        Self { collider1, collider2, body1, body2, point, normal, speed, impulse, broken }
    }

    fn swapped(self) -> Self {
        Self {
            collider1: self.collider2,
            collider2: self.collider1,
            body1: self.body2,
            body2: self.body1,
            normal: -self.normal,
            broken: [self.broken[1], self.broken[0]],
            ..self
        }
    }
}

/// A joint's load passed its break force or torque. Its entity now has [`JointDisabled`].
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JointBroken {
    /// The joint.
    pub entity: Entity,
}

enum Happening {
    Touch { owners: [Owner; 2], is_sensor: bool, began: bool },
    Break(Entity),
}

pub(crate) fn send_events(world: &mut World) {
    if !world.resource::<LastTick>().has_stepped {
        return;
    }
    let PhysicsWorld { engine, links, .. } = world.resource_mut::<PhysicsWorld>().into_inner();
    let impacts: Vec<Impact> = engine.impacts().iter().map(|impact| Impact::new(impact, links)).collect();
    let happenings: Vec<Happening> =
        engine.events().iter().filter_map(|event| translate(event, links)).collect();
    for part in links.retired.drain(..) {
        links.owners.remove(&part);
    }

    world.write_message_batch(impacts.iter().copied());
    for impact in impacts {
        trigger(world, [impact, impact.swapped()]);
    }
    for happening in happenings {
        match happening {
            Happening::Touch { owners: [a, b], is_sensor, began: true } => {
                world.write_message(CollisionStart::new([a, b], is_sensor));
                trigger(world, [[a, b], [b, a]].map(|owners| CollisionStart::new(owners, is_sensor)));
            }
            Happening::Touch { owners: [a, b], is_sensor, began: false } => {
                world.write_message(CollisionEnd::new([a, b], is_sensor));
                trigger(world, [[a, b], [b, a]].map(|owners| CollisionEnd::new(owners, is_sensor)));
            }
            Happening::Break(entity) => {
                if let Ok(mut joint) = world.get_entity_mut(entity) {
                    joint.insert(JointDisabled);
                }
                world.write_message(JointBroken { entity });
                world.trigger(JointBroken { entity });
            }
        }
    }
    world.flush();
}

/// The observers' commands wait until both sides have heard, so that neither can despawn the other first.
fn trigger<E: EntityEvent + for<'a> Event<Trigger<'a>: Default>>(world: &mut World, sides: [E; 2]) {
    for event in sides.into_iter().filter(|event| event.event_target() != Entity::PLACEHOLDER) {
        world.trigger(event);
    }
}

fn translate(event: &EngineEvent, links: &mut Links) -> Option<Happening> {
    match *event {
        EngineEvent::ContactBegan(parties) => count_touch(parties, false, true, links),
        EngineEvent::ContactEnded(parties) => count_touch(parties, false, false, links),
        EngineEvent::SensorEntered { sensor, visitor, .. } => {
            count_touch([sensor, visitor], true, true, links)
        }
        EngineEvent::SensorLeft { sensor, visitor, .. } => count_touch([sensor, visitor], true, false, links),
        EngineEvent::JointBroke { joint, .. } => {
            links.may_have_dead_joints = true;
            links.joint_entities.get(&joint).copied().map(Happening::Break)
        }
        _ => None,
    }
}

/// The engine reports each pair of convex parts. Two entities touch from the first of theirs until the last.
fn count_touch(parties: [Party; 2], is_sensor: bool, began: bool, links: &mut Links) -> Option<Happening> {
    let owners = parties.map(|party| links.owner(party.collider, party.body));
    let key = sorted(owners.map(|owner| owner.collider));
    let before = links.touching.remove(&key).unwrap_or(0);
    let after = if began { before + 1 } else { before.saturating_sub(1) };
    if after > 0 {
        links.touching.insert(key, after);
    }
    ((before == 0) != (after == 0)).then_some(Happening::Touch { owners, is_sensor, began })
}
