//! A character that walks by sweeping its shape.

use std::f32::consts::FRAC_PI_4;

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;

use super::node::PhysicsNode;
use super::synced::Synced;

/// Makes an entity a character: a kinematic body that slides along what blocks it, climbs steps and rides on its ground.
/// Its shape is the convex [`Collider`](crate::Collider) on the same entity. Gravity and jumps are yours to add.
///
/// A setting that is `None` has the default of [`phys::CharacterDef`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform, CharacterOutput, PhysicsNode, Synced)]
pub struct CharacterController {
    /// How far to move in the next tick, which takes it.
    pub translation: Option<Vec2>,
    /// Whether to fall through the one-way platform that it stands on, in the next tick, which clears it.
    pub drop_through: bool,
    /// Which way is up: by default, against gravity. Zero suits a game seen from above.
    pub up: Option<Vec2>,
    /// The steepest slope that it can stand on, in radians. The default is 45°.
    pub max_slope: f32,
    /// The highest step that it walks up.
    pub step_height: Option<f32>,
    /// How far it snaps down to stay on the ground.
    pub snap_distance: Option<f32>,
    /// How far it may be moved up to free it from terrain.
    pub max_lift: Option<f32>,
    /// The most force with which it pushes dynamic bodies.
    pub push_force: Option<f32>,
}

impl Default for CharacterController {
    fn default() -> Self {
        Self {
            translation: None,
            drop_through: false,
            up: None,
            max_slope: FRAC_PI_4,
            step_height: None,
            snap_distance: None,
            max_lift: None,
            push_force: None,
        }
    }
}

/// What came of a character's last move. Right means towards +x.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
#[component(map_entities)]
pub struct CharacterOutput {
    /// How far it really moved.
    pub translation: Vec2,
    /// What it stands on.
    pub ground: Option<CharacterSurface>,
    /// What blocked it from above.
    pub ceiling: Option<CharacterSurface>,
    /// What blocked it on the left.
    pub left: Option<CharacterSurface>,
    /// What blocked it on the right.
    pub right: Option<CharacterSurface>,
    /// Something has been pushed into it, and it has no room to get out.
    pub is_crushed: bool,
}

impl CharacterOutput {
    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }
}

/// Something that a character met.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterSurface {
    /// The collider.
    pub entity: Entity,
    /// Its body.
    pub body: Entity,
    /// For a tile grid, the column and row.
    pub cell: Option<[u32; 2]>,
    /// The surface's outward unit normal.
    pub normal: Vec2,
}

impl MapEntities for CharacterOutput {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        for surface in
            [&mut self.ground, &mut self.ceiling, &mut self.left, &mut self.right].into_iter().flatten()
        {
            (surface.entity, surface.body) =
                (mapper.get_mapped(surface.entity), mapper.get_mapped(surface.body));
        }
    }
}
