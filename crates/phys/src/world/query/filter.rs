//! Which colliders a query sees.

use std::fmt;

use crate::body::{BodyKind, Filter};
use crate::error::Error;
use crate::id::BodyId;
use crate::limits::{self, MAX_EXCLUDED};
use crate::world::collider_ref::ColliderRef;
use crate::world::state::World;

/// Which colliders a query sees. By default, all but sensors.
#[derive(Clone, Copy)]
#[must_use]
pub struct QueryFilter<'a> {
    mask: u32,
    like: Option<Filter>,
    excluded: [BodyId; MAX_EXCLUDED],
    /// How many were asked for, which may be more than fit.
    excluded_count: usize,
    /// One bit for each kind of body.
    kinds: u8,
    sensors: bool,
    pub(super) one_way: bool,
    test: Option<&'a dyn Fn(ColliderRef<'_>) -> bool>,
}

impl Default for QueryFilter<'_> {
    fn default() -> Self {
        Self {
            mask: u32::MAX,
            like: None,
            excluded: [BodyId::from_bits(0); MAX_EXCLUDED],
            excluded_count: 0,
            kinds: u8::MAX,
            sensors: false,
            one_way: false,
            test: None,
        }
    }
}

impl<'a> QueryFilter<'a> {
    /// Only colliders on one of these [layers](Filter::layers).
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Only what a collider with this filter would touch.
    pub fn like(self, filter: Filter) -> Self {
        Self { like: Some(filter), ..self }
    }

    /// Ignores a body, such as the one that shoots. Call it again for each further body. With more than
    /// [`MAX_EXCLUDED`] different bodies the query returns [`Error::OutOfRange`]; use [`only`](Self::only) for those.
    pub fn exclude(mut self, body: BodyId) -> Self {
        if !self.excludes(body) {
            if let Some(free) = self.excluded.get_mut(self.excluded_count) {
                *free = body;
            }
            self.excluded_count = self.excluded_count.saturating_add(1);
        }
        self
    }

    /// Ignores all bodies of this kind.
    pub fn exclude_kind(self, kind: BodyKind) -> Self {
        Self { kinds: self.kinds & !(1 << kind as u8), ..self }
    }

    /// Whether it sees sensors too.
    pub fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Whether casts pass through the open sides of one-way colliders, as bodies do.
    pub fn respect_one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// Only colliders that pass a test. The test is called in no set order, and perhaps twice for one collider, so
    /// it must not keep state.
    pub fn only(self, test: &'a dyn Fn(ColliderRef<'_>) -> bool) -> Self {
        Self { test: Some(test), ..self }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        limits::count("the number of excluded bodies", self.excluded_count, MAX_EXCLUDED)
    }

    #[inline]
    fn excludes(&self, body: BodyId) -> bool {
        self.get_excluded().contains(&body)
    }

    #[inline]
    pub(in crate::world) fn sees(&self, world: &World, slot: u32) -> bool {
        let collider = &world.bodies.colliders[slot];
        (self.mask == u32::MAX || self.mask & collider.filter.layers != 0)
            && (self.sensors || !collider.role.is_sensor)
            && self.like.is_none_or(|filter| filter.allows(collider.filter))
            && (self.excluded_count == 0 || !self.excludes(world.bodies.id(collider.body)))
            && (self.kinds == u8::MAX
                || self.kinds >> world.bodies.records[collider.body].kind as u8 & 1 == 1)
            && self.test.is_none_or(|test| test(ColliderRef::new(world, slot)))
    }
}

/// Its settings, read back.
impl<'a> QueryFilter<'a> {
    /// See [`mask`](Self::mask).
    pub fn get_mask(&self) -> u32 {
        self.mask
    }

    /// See [`like`](Self::like).
    pub fn get_like(&self) -> Option<Filter> {
        self.like
    }

    /// The bodies that it [excludes](Self::exclude), up to [`MAX_EXCLUDED`] of them.
    pub fn get_excluded(&self) -> &[BodyId] {
        &self.excluded[..self.excluded_count.min(MAX_EXCLUDED)]
    }

    /// The kinds of body that it [excludes](Self::exclude_kind).
    pub fn get_excluded_kinds(&self) -> impl Iterator<Item = BodyKind> + use<> {
        let kinds = self.kinds;
        [BodyKind::Fixed, BodyKind::Dynamic, BodyKind::Kinematic]
            .into_iter()
            .filter(move |&kind| kinds >> kind as u8 & 1 == 0)
    }

    /// See [`sensors`](Self::sensors).
    pub fn get_sensors(&self) -> bool {
        self.sensors
    }

    /// See [`respect_one_way`](Self::respect_one_way).
    pub fn get_respect_one_way(&self) -> bool {
        self.one_way
    }

    /// See [`only`](Self::only).
    pub fn get_only(&self) -> Option<&'a dyn Fn(ColliderRef<'_>) -> bool> {
        self.test
    }
}

impl fmt::Debug for QueryFilter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("QueryFilter")
            .field("mask", &self.mask)
            .field("sensors", &self.sensors)
            .finish_non_exhaustive()
    }
}
