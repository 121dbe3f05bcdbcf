//! A read-only view of a collider.

use std::fmt;

use super::body_ref::BodyRef;
use super::state::World;
use crate::body::{Collider, ColliderDef, Filter, STATIC_SLOT};
use crate::broadphase::padded_bounds;
use crate::contact::flags::state;
use crate::event::Party;
use crate::id::ColliderId;
use crate::math::Vec2;
use crate::shape::Shape;
use crate::tiles::TileGrid;

/// A read-only view of a collider, from [`World::collider`].
#[derive(Clone, Copy)]
pub struct ColliderRef<'a> {
    pub(super) world: &'a World,
    pub(super) slot: u32,
    record: &'a Collider,
}

impl<'a> ColliderRef<'a> {
    pub(super) fn new(world: &'a World, slot: u32) -> Self {
        Self { world, slot, record: &world.bodies.colliders[slot] }
    }

    /// Its id.
    pub fn id(&self) -> ColliderId {
        self.world.bodies.collider_id(self.slot)
    }

    /// The body that it is on.
    pub fn body(&self) -> BodyRef<'a> {
        BodyRef::new(self.world, self.record.body)
    }

    /// Its shape, in the body's frame.
    pub fn shape(&self) -> &'a Shape {
        &self.record.shape
    }

    /// Mass per unit of area.
    pub fn density(&self) -> f32 {
        self.record.material.density
    }

    /// See [`ColliderDef::friction`](crate::ColliderDef::friction).
    pub fn friction(&self) -> f32 {
        self.record.material.friction
    }

    /// See [`ColliderDef::restitution`](crate::ColliderDef::restitution).
    pub fn restitution(&self) -> f32 {
        self.record.material.restitution
    }

    /// See [`ColliderDef::rolling_resistance`](crate::ColliderDef::rolling_resistance).
    pub fn rolling_resistance(&self) -> f32 {
        self.record.material.rolling_resistance
    }

    /// See [`ColliderDef::surface_speed`].
    pub fn surface_speed(&self) -> f32 {
        self.record.material.surface_speed
    }

    /// The direction in which its solid side faces, if it is [one-way](ColliderDef::one_way).
    pub fn one_way(&self) -> Option<Vec2> {
        Some(self.record.role.one_way).filter(|&up| up != Vec2::ZERO)
    }

    /// See [`ColliderDef::sensor`].
    pub fn is_sensor(&self) -> bool {
        self.record.role.is_sensor
    }

    /// Its cells, if it is a [tile grid](ColliderDef::tiles).
    pub fn tiles(&self) -> Option<&'a TileGrid> {
        self.world.bodies.grid(self.record)
    }

    /// A definition that would make another like it.
    pub fn def(&self) -> ColliderDef {
        self.world.bodies.definition(self.slot)
    }

    /// The minimum and maximum corners of its bounding box in the world. A half-plane's box is very large.
    pub fn bounds(&self) -> [Vec2; 2] {
        let bounds = self.record.shape.any_bounds(self.world.bodies.frame(self.record.body));
        [bounds.min, bounds.max]
    }

    /// For a sensor, what was inside it as the last tick ended.
    pub fn visitors(&self) -> impl Iterator<Item = Party> + use<'a> {
        let Self { world: world @ World { bodies, broadphase, contacts, tuning, .. }, slot, record } = *self;
        let mut inside = Vec::new();
        let mut add_from = |proxy: u32| {
            inside.extend(contacts.links.of(proxy).map(|link| link.edge).filter(|&edge| {
                contacts.pool[edge].has(state::TOUCHING) && contacts.pool[edge].colliders.contains(&slot)
            }));
        };
        match (record.role.is_sensor, record.motion) {
            (false, _) => {}
            // A fixed collider has no list of its contacts.
            (true, STATIC_SLOT) => broadphase.for_each_proxy(padded_bounds(bodies, slot, tuning), add_from),
            (true, _) => add_from(record.proxy),
        }
        inside.sort_unstable();
        let inside = inside.into_iter().map(|edge| &contacts.pool[edge]);
        inside.map(move |contact| {
            world.bodies.party(contact.part(1 - usize::from(contact.colliders[1] == slot)))
        })
    }

    /// Its collision filter.
    pub fn filter(&self) -> Filter {
        self.record.filter
    }

    /// The number set with [`ColliderDef::user_data`].
    pub fn user_data(&self) -> u64 {
        self.record.user_data
    }
}

impl fmt::Debug for ColliderRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ColliderRef")
            .field("id", &self.id())
            .field("shape", self.shape())
            .finish_non_exhaustive()
    }
}

impl<'a> BodyRef<'a> {
    /// Its colliders, newest first.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderRef<'a>> + use<'a> {
        let world = self.world;
        world.bodies.colliders_of(self.slot).map(move |slot| ColliderRef::new(world, slot))
    }
}
