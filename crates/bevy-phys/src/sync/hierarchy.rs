//! What an entity's ancestors mean for it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::components::body::RigidBody;
use crate::components::character::CharacterController;
use crate::placement::Placement;

/// Ends the walk up a hierarchy that has a cycle.
const MAX_DEPTH: usize = 4096;

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    nodes: Query<
        'w,
        's,
        (
            Option<&'static Transform>,
            Option<&'static ChildOf>,
            Option<&'static RigidBody>,
            Has<CharacterController>,
        ),
    >,
}

#[derive(Default)]
pub(crate) struct Ancestry {
    /// The parent's placement in the world.
    pub parent: Option<Placement>,
    /// The nearest ancestor that is a body, and the parent's placement in that body's frame.
    pub body: Option<(Entity, Placement)>,
    /// Some ancestor is a body that moves.
    pub is_nested: bool,
    pub depth: usize,
}

impl Ancestry {
    /// The entity's own placement in the world.
    pub fn place(&self, transform: &Transform) -> Placement {
        self.parent.as_ref().unwrap_or(&Placement::IDENTITY).then(transform)
    }
}

impl Hierarchy<'_, '_> {
    /// `None` if the entity is despawned, or it or an ancestor is disabled.
    pub fn ancestry(&self, entity: Entity) -> Option<Ancestry> {
        let (_, mut child_of, ..) = self.nodes.get(entity).ok()?;
        let mut ancestors = Vec::new();
        while let Some(&ChildOf(parent)) = child_of {
            let (transform, next, body, is_character) = self.nodes.get(parent).ok()?;
            ancestors.push((parent, transform, body, is_character));
            child_of = next;
            if ancestors.len() > MAX_DEPTH {
                return None;
            }
        }

        let mut ancestry = Ancestry { depth: ancestors.len(), ..default() };
        for (ancestor, transform, body, is_character) in ancestors.into_iter().rev() {
            let transform = transform.unwrap_or(&Transform::IDENTITY);
            let placement = ancestry.place(transform);
            ancestry.parent = Some(placement);
            ancestry.is_nested |= is_character || body.is_some_and(|&body| body != RigidBody::Static);
            ancestry.body = match is_character || body.is_some() {
                true => Some((ancestor, placement.scale_alone())),
                false => ancestry.body.map(|(body, within)| (body, within.then(transform))),
            };
        }
        Some(ancestry)
    }
}
