//! What touches what now.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use phys::ContactRef;

use crate::math::ToBevy;
use crate::world::PhysicsWorld;

/// The contacts and sensor overlaps that the last tick left, asleep or awake. They need no marker, and come in the
/// same order on every machine.
#[derive(SystemParam)]
pub struct Collisions<'w> {
    physics: Res<'w, PhysicsWorld>,
}

/// One convex part that touches another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The collider on the side that was asked about.
    pub collider1: Entity,
    /// The other collider.
    pub collider2: Entity,
    /// The other collider's body.
    pub body2: Entity,
    /// The unit direction from the first into the second.
    pub normal: Vec2,
    /// The mean normal force over the last tick.
    pub load: f32,
    /// Up to two points, in the world.
    pub points: [Option<Vec2>; 2],
}

impl Collisions<'_> {
    /// The solid contacts of a body, with all its colliders, or of one collider below a body. For a static one, this
    /// searches every contact in the world.
    pub fn contacts_of(&self, entity: Entity) -> impl Iterator<Item = Contact> {
        let links = &self.physics.links;
        let id = self.physics.body_id(entity).or(links.colliders.get(&entity).map(|link| link.body));
        let contacts =
            id.and_then(|id| self.physics.engine.body(id).ok()).into_iter().flat_map(|body| body.contacts());
        contacts.filter_map(move |contact: ContactRef<'_>| {
            let [a, b] = [0, 1].map(|side| links.owner(contact.colliders()[side], contact.bodies()[side]));
            let (own, other, sign) = if Some(contact.bodies()[0]) == id { (a, b, 1.0) } else { (b, a, -1.0) };
            let mut points = contact.points().map(|point| point.position.to_bevy());
            [own.body, own.collider].contains(&entity).then(|| Contact {
                collider1: own.collider,
                collider2: other.collider,
                body2: other.body,
                normal: contact.normal().to_bevy() * sign,
                load: contact.load(),
                points: [points.next(), points.next()],
            })
        })
    }

    /// Whether two bodies or colliders have a solid contact, or one is a sensor that the other is in.
    pub fn contains(&self, a: Entity, b: Entity) -> bool {
        let holds = |sensor, entity| self.visitors(sensor).any(|visitor| visitor.contains(&entity));
        self.contacts_of(a).any(|contact| contact.collider2 == b || contact.body2 == b)
            || holds(a, b)
            || holds(b, a)
    }

    /// The colliders that are in a sensor, each once.
    pub fn visitors_of(&self, sensor: Entity) -> Vec<Entity> {
        crate::query::distinct(self.visitors(sensor).map(|[collider, _]| collider))
    }

    /// The collider and the body of each part in a sensor.
    fn visitors(&self, sensor: Entity) -> impl Iterator<Item = [Entity; 2]> {
        let physics = &*self.physics;
        let parts =
            physics.collider_ids(sensor).iter().filter_map(|&part| physics.engine.collider(part).ok());
        let owners = parts
            .flat_map(|part| part.visitors())
            .map(|party| physics.links.owner(party.collider, party.body));
        owners.map(|owner| [owner.collider, owner.body])
    }
}
