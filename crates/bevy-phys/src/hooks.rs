//! Where a game takes part in a tick.

use bevy::prelude::*;
use phys::{ContactSurface, Pair, Response};

use crate::events::Impact;
use crate::links::Links;
use crate::math::ToBevy;

/// Callbacks that run during a tick. Implement it for a read-only `SystemParam`, and give that to
/// [`PhysicsPlugin::with_hooks`](crate::PhysicsPlugin::with_hooks). The tick holds the
/// [`PhysicsWorld`](crate::PhysicsWorld), so the parameter cannot include that or a query of it.
pub trait CollisionHooks {
    /// Whether two colliders collide in this tick. It is asked only if one has
    /// [`ActiveCollisionHooks`](crate::ActiveCollisionHooks), and may be asked more than once.
    fn allow_contact(&self, pair: &ContactPair) -> bool {
        let _ = pair;
        true
    }

    /// Changes the friction, restitution or surface speed of a contact that `allow_contact` has let through.
    fn modify_surface(&self, pair: &ContactPair, surface: &mut ContactSurface) {
        let _ = (pair, surface);
    }

    /// Decides whether an impact breaks a body, before it has slowed either. It is asked of every impact. A body that
    /// breaks gets [`RigidBodyDisabled`](crate::RigidBodyDisabled).
    fn impact(&self, impact: &Impact) -> Response {
        let _ = impact;
        Response::SOLID
    }
}

/// No hooks.
impl CollisionHooks for () {}

/// Two colliders that touch or are about to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPair {
    /// The first collider.
    pub collider1: Entity,
    /// The second collider.
    pub collider2: Entity,
    /// The first collider's body.
    pub body1: Entity,
    /// The second collider's body.
    pub body2: Entity,
    /// The unit direction from the first into the second.
    pub normal: Vec2,
    /// The distance between them; negative in overlap.
    pub gap: f32,
}

pub(crate) struct EngineHooks<'a, H> {
    pub hooks: &'a H,
    pub links: &'a Links,
}

impl<H> EngineHooks<'_, H> {
    fn pair(&self, pair: &Pair) -> ContactPair {
        let [a, b] = pair.parties.map(|party| self.links.owner(party.collider, party.body));
        let (normal, gap) = (pair.normal.to_bevy(), pair.gap);
        ContactPair {
            collider1: a.collider,
            collider2: b.collider,
            body1: a.body,
            body2: b.body,
            normal,
            gap,
        }
    }
}

impl<H: CollisionHooks> phys::Hooks for EngineHooks<'_, H> {
    fn allow_contact(&mut self, pair: &Pair) -> bool {
        self.hooks.allow_contact(&self.pair(pair))
    }

    fn modify_surface(&mut self, pair: &Pair, surface: &mut ContactSurface) {
        self.hooks.modify_surface(&self.pair(pair), surface);
    }

    fn impact(&mut self, impact: &phys::Impact) -> Response {
        self.hooks.impact(&Impact::new(impact, self.links))
    }
}
