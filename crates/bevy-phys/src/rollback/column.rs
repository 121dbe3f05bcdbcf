//! Saves and restores one type of component, on every rollback entity, since any may become a body later.
//!
//! `bevy_ggrs` has plugins for this, but each can be added only once, and a game may want them for `Transform`.

use bevy::ecs::component::Mutable;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::*;
use bevy_ggrs::RollbackId;

use crate::components::node::PhysicsNode;
use crate::components::synced::Synced;
use crate::components::{ComponentVisitor, visit_definitions};
use crate::prelude::*;

/// From each saved entity that a rollback has spawned again to its new id.
pub(super) type Names = EntityHashMap<Entity>;

pub(super) trait Column: Send + Sync {
    /// Gives each saved entity its component.
    fn restore(&self, world: &mut World, names: &mut Names);

    /// Takes it from those that had none. This comes after every `restore`, which may insert required components.
    fn prune(&self, world: &mut World, names: &mut Names);
}

struct Saved<C>(Vec<(Entity, C)>);

impl<C: Component<Mutability = Mutable> + Clone> Column for Saved<C> {
    fn restore(&self, world: &mut World, names: &mut Names) {
        for (entity, component) in &self.0 {
            let Ok(mut entity) = world.get_entity_mut(names.get_mapped(*entity)) else { continue };
            let mut component = component.clone();
            Component::map_entities(&mut component, names);
            match entity.get_mut::<C>() {
                Some(mut present) => *present = component,
                None => _ = entity.insert(component),
            }
        }
    }

    fn prune(&self, world: &mut World, names: &mut Names) {
        let holders = world.run_system_cached(holders::<C>).unwrap_or_default();
        // Every saved entity has it by now, so the same number means the same entities.
        if holders.len() != self.0.len() {
            let saved: EntityHashSet = self.0.iter().map(|&(entity, _)| names.get_mapped(entity)).collect();
            for entity in holders.into_iter().filter(|entity| !saved.contains(entity)) {
                world.entity_mut(entity).remove::<C>();
            }
        }
    }
}

fn holders<C: Component>(holders: Query<Entity, (With<C>, With<RollbackId>)>) -> Vec<Entity> {
    holders.iter().collect()
}

/// For each type of component, a function that saves it.
#[derive(Resource, Default)]
pub(super) struct Saves(pub Vec<Box<dyn FnMut(&World) -> Box<dyn Column> + Send + Sync>>);

struct Builder<'a>(&'a mut World, Saves);

impl ComponentVisitor for Builder<'_> {
    fn visit<C: Component<Mutability = Mutable> + Clone>(&mut self) {
        let mut query = self.0.query_filtered::<(Entity, &C), With<RollbackId>>();
        self.1.0.push(Box::new(move |world| {
            Box::new(Saved(
                query.iter(world).map(|(entity, component)| (entity, component.clone())).collect(),
            ))
        }));
    }
}

pub(super) fn saves(world: &mut World) -> Saves {
    let mut builder = Builder(world, Saves::default());
    builder.visit::<PhysicsNode>();
    builder.visit::<Transform>();
    visit_definitions(&mut builder);
    builder.visit::<Synced>();
    builder.visit::<LinearVelocity>();
    builder.visit::<AngularVelocity>();
    builder.visit::<Forces>();
    builder.visit::<CharacterOutput>();
    builder.visit::<NoInterpolation>();
    builder.1
}
