//! The form of a query's filter.

use serde::{Deserialize, Serialize, ser};

use super::fields::{Fault, Fields, fields};
use crate::body::{BodyKind, Filter};
use crate::id::BodyId;
use crate::world::QueryFilter;

fields!(QueryFilterForm for QueryFilter {
    mask: u32,
    like: Filter,
    exclude: Vec<BodyId>,
    exclude_kind: Vec<BodyKind>,
    sensors: bool,
    respect_one_way: bool,
});

impl QueryFilterForm {
    fn of(filter: &QueryFilter<'_>) -> Self {
        let kinds: Vec<BodyKind> = filter.get_excluded_kinds().collect();
        Self {
            mask: Some(filter.get_mask()).filter(|&mask| mask != u32::MAX),
            like: filter.get_like(),
            exclude: Some(filter.get_excluded().to_vec()).filter(|bodies| !bodies.is_empty()),
            exclude_kind: Some(kinds).filter(|kinds| !kinds.is_empty()),
            sensors: filter.get_sensors().then_some(true),
            respect_one_way: filter.get_respect_one_way().then_some(true),
        }
    }

    fn build<'a>(self) -> Result<QueryFilter<'a>, Fault> {
        let filter = QueryFilter::default()
            .mask(self.mask.unwrap_or(u32::MAX))
            .sensors(self.sensors.unwrap_or(false))
            .respect_one_way(self.respect_one_way.unwrap_or(false));
        let filter = self.like.into_iter().fold(filter, QueryFilter::like);
        let filter = self.exclude.into_iter().flatten().fold(filter, QueryFilter::exclude);
        let filter = self.exclude_kind.into_iter().flatten().fold(filter, QueryFilter::exclude_kind);
        filter.check()?;
        Ok(filter)
    }
}

/// One with a [test](QueryFilter::only) cannot be written.
impl Serialize for QueryFilter<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.check().map_err(ser::Error::custom)?;
        match self.get_only() {
            Some(_) => Err(ser::Error::custom("QueryFilter: the closure given to `only` cannot be written")),
            None => QueryFilterForm::of(self).write(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for QueryFilter<'_> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        QueryFilterForm::read(deserializer, QueryFilterForm::build)
    }
}
