//! Bad input, as messages and log lines.

use std::fmt;
use std::mem::{Discriminant, discriminant, take};
use std::sync::{Mutex, PoisonError};

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

/// Queries can fail in every frame while no tick runs, so their list has a bound.
const MAX_QUERY_ERRORS: usize = 64;

/// Something was refused. What is new is left out of the simulation, and what was edited stays as it was, until it is
/// put right. A fault that lasts is sent once, and logged once as a warning.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsError {
    /// The entity, unless it was a resource or a query.
    pub entity: Option<Entity>,
    /// The name of the component, resource or query.
    pub source: &'static str,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong, in a [`PhysicsError`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cause {
    /// The engine refused it.
    Engine(phys::Error),
    /// A joint names an entity that has no body.
    NotABody(Entity),
    /// A gear names an entity that has no joint.
    NotAJoint(Entity),
    /// The components do not go together in this way.
    Unsupported(&'static str),
}

impl From<phys::Error> for Cause {
    fn from(error: phys::Error) -> Self {
        Self::Engine(error)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Engine(error) => error.fmt(f),
            Self::NotABody(entity) => write!(f, "{entity} has no body"),
            Self::NotAJoint(entity) => write!(f, "{entity} has no joint"),
            Self::Unsupported(what) => write!(f, "{what} is not possible"),
        }
    }
}

impl fmt::Display for PhysicsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.entity {
            Some(entity) => write!(f, "{} of {entity}: {}", self.source, self.cause),
            None => write!(f, "{}: {}", self.source, self.cause),
        }
    }
}

impl std::error::Error for PhysicsError {}

/// An error without its numbers, which may be NaN or change in every tick.
type Fault = (Option<Entity>, &'static str, Discriminant<Cause>, Option<Discriminant<phys::Error>>);

impl PhysicsError {
    fn fault(&self) -> Fault {
        let detail = if let Cause::Engine(error) = &self.cause { Some(discriminant(error)) } else { None };
        (self.entity, self.source, discriminant(&self.cause), detail)
    }
}

/// This tick's errors.
#[derive(Resource, Default)]
pub(crate) struct Reports {
    errors: Vec<PhysicsError>,
    of_queries: Mutex<Vec<PhysicsError>>,
    last_tick: HashSet<Fault>,
    /// Entities to sync again in the next tick. Whatever fails is tried in every tick, so that the tick in which it
    /// succeeds does not depend on change detection.
    pub retries: Vec<Entity>,
}

impl Reports {
    /// The value, or `None` after noting the error.
    pub fn check<T>(
        &mut self,
        entity: impl Into<Option<Entity>>,
        source: &'static str,
        result: Result<T, impl Into<Cause>>,
    ) -> Option<T> {
        let entity = entity.into();
        let note = |cause: Cause| {
            self.retries.extend(entity);
            self.errors.push(PhysicsError { entity, source, cause });
        };
        result.map_err(Into::into).map_err(note).ok()
    }

    pub fn note_query(&self, source: &'static str, cause: Cause) {
        let mut errors = self.of_queries.lock().unwrap_or_else(PoisonError::into_inner);
        if errors.len() < MAX_QUERY_ERRORS {
            errors.push(PhysicsError { entity: None, source, cause });
        }
    }
}

pub(crate) fn send_errors(mut reports: ResMut<Reports>, mut messages: MessageWriter<PhysicsError>) {
    let Reports { errors, of_queries, last_tick, .. } = &mut *reports;
    errors.append(of_queries.get_mut().unwrap_or_else(PoisonError::into_inner));
    let known = take(last_tick);
    for error in errors.drain(..) {
        if last_tick.insert(error.fault()) && !known.contains(&error.fault()) {
            warn!("{error}");
            messages.write(error);
        }
    }
}
