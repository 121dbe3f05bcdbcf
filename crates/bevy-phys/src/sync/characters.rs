//! A character's settings, and its move in each tick.

use bevy::prelude::*;
use phys::{CharacterDef, ColliderDef, Movement, Surface};

use crate::error::Reports;
use crate::links::Links;
use crate::prelude::*;

pub(super) fn character_def(
    settings: &CharacterController,
    collider: ColliderDef,
    position: phys::Vec2,
    angle: f32,
) -> CharacterDef {
    let def = CharacterDef::new(collider.get_shape().clone()).collider(|_| collider);
    let def = def.position(position).angle(angle).max_slope(settings.max_slope);
    let def = settings.up.into_iter().fold(def, |def, up| def.up(up.to_phys()));
    let def = settings.step_height.into_iter().fold(def, CharacterDef::step_height);
    let def = settings.snap_distance.into_iter().fold(def, CharacterDef::snap_distance);
    let def = settings.max_lift.into_iter().fold(def, CharacterDef::max_lift);
    settings.push_force.into_iter().fold(def, CharacterDef::push_force)
}

pub(super) fn move_characters(
    mut characters: Query<(Entity, &mut CharacterController, Option<&mut CharacterOutput>)>,
    mut physics: ResMut<PhysicsWorld>,
    mut reports: ResMut<Reports>,
    time: Res<PhysicsTime>,
) {
    let mut moves = Vec::new();
    for (entity, mut controller, output) in &mut characters {
        let input = controller.bypass_change_detection();
        let (travel, drops) = (input.translation.take(), std::mem::take(&mut input.drop_through));
        moves.extend(
            physics.body_id(entity).filter(|_| !time.paused).map(|id| (id, entity, travel, drops, output)),
        );
    }
    moves.sort_unstable_by_key(|&(id, ..)| id);

    for (id, entity, travel, drops, output) in moves {
        if drops {
            reports.check(entity, "CharacterController", physics.engine.drop_through(id));
        }
        let Some(travel) = travel else { continue };
        let movement =
            reports.check(entity, "CharacterController", physics.engine.move_character(id, travel.to_phys()));
        if let (Some(movement), Some(mut output)) = (movement, output) {
            output.set_if_neq(describe(&movement, &physics.links));
        }
    }
}

fn describe(movement: &Movement, links: &Links) -> CharacterOutput {
    let surface = |surface: Surface| {
        let owner = links.owner(surface.party.collider, surface.party.body);
        let (cell, normal) = (surface.party.cell, surface.normal.to_bevy());
        CharacterSurface { entity: owner.collider, body: owner.body, cell, normal }
    };
    CharacterOutput {
        translation: movement.travel.to_bevy(),
        ground: movement.ground.map(surface),
        ceiling: movement.ceiling.map(surface),
        left: movement.left.map(surface),
        right: movement.right.map(surface),
        is_crushed: movement.is_crushed,
    }
}
