//! Validates a level, and finds the path of the first invalid value.

mod joint;
mod piece;
mod region;
mod values;

use std::collections::BTreeMap;

use values::{point, points};

use super::model::Level;
use crate::file::{Extra, FileError, Invalid, at_most, check_reference, within};
use crate::limits::{
    MAX_BIRDS, MAX_JOINTS, MAX_LENGTH, MAX_NAME_CHARS, MAX_PIECES, MAX_REGIONS, MAX_SELECTIVE_REGIONS,
    MIN_LENGTH,
};

impl Level {
    /// Checks every value. Reading a file does this already; a level built in code may need it.
    pub fn check(&self) -> Result<(), FileError> {
        self.locate_fault().map_err(|invalid| invalid.error)
    }

    pub(crate) fn locate_fault(&self) -> Result<(), Invalid> {
        self.check_counts()?;
        self.check_field()?;
        Extra::check(self.extra.as_ref())?;
        let are_rising = self.stars.is_none_or(|stars| stars.two < stars.three);
        Invalid::unless(are_rising, "stars", "`three` must be more than `two`")?;
        self.solution.as_deref().map_or(Ok(()), check_reference).map_err(Invalid::under("solution"))?;
        let rules = self.locate_rules()?;
        self.bird_profiles(&rules)?;

        let mut ids = BTreeMap::new();
        for entry in self.entries() {
            let check_id = |()| match entry.id {
                Some(id) if ids.insert(id, entry.kind).is_some() => {
                    Invalid::unless(false, "id", &format!("another piece has the id `{id}`"))
                }
                _ => Ok(()),
            };
            piece::piece(&entry, self, &rules)
                .and_then(check_id)
                .map_err(Invalid::in_item(entry.kind.list(), entry.index))?;
        }
        for (index, joint) in self.joints.iter().enumerate() {
            joint::joint(joint, &ids).map_err(Invalid::in_item("joints", index))?;
        }
        let links: usize = self.joints.iter().map(|joint| joint.link_count()).sum();
        at_most("pieces and links", self.entries().count() + links, MAX_PIECES)
            .map_err(Invalid::under("joints"))?;
        for (index, region) in self.regions.iter().enumerate() {
            region::region(region, &rules).map_err(Invalid::in_item("regions", index))?;
        }
        Ok(())
    }

    fn check_counts(&self) -> Result<(), Invalid> {
        at_most("pieces", self.entries().count(), MAX_PIECES)?;
        let selective = self.regions.iter().filter(|region| !region.only.is_empty()).count();
        [
            ("joints", "joints", self.joints.len(), MAX_JOINTS),
            ("birds", "birds", self.birds.len(), MAX_BIRDS),
            ("regions", "regions", self.regions.len(), MAX_REGIONS),
            ("regions", "regions with `only`", selective, MAX_SELECTIVE_REGIONS),
            ("name", "characters", self.name.chars().count(), MAX_NAME_CHARS),
            ("hint", "characters", self.hint.as_ref().map_or(0, |hint| hint.chars().count()), MAX_NAME_CHARS),
        ]
        .into_iter()
        .try_for_each(|(key, what, count, limit)| at_most(what, count, limit).map_err(Invalid::under(key)))
    }

    /// The sling, the bounds and the ground.
    fn check_field(&self) -> Result<(), Invalid> {
        let lowest = if self.ground.is_some() { -MAX_LENGTH } else { 0.0 };
        point(self.sling)
            .and(within("y", self.sling[1], lowest, MAX_LENGTH))
            .map_err(Invalid::under("sling"))?;
        if let Some([left, right]) = self.bounds {
            point([left, right])
                .and(within("the sling's x", self.sling[0], left, right))
                .map_err(Invalid::under("bounds"))?;
        }
        let ground = self.ground.as_deref().unwrap_or_default();
        points("ground", ground)?;
        for (index, &[left, right]) in ground.iter().enumerate() {
            let width = within("its right end less its left", right - left, MIN_LENGTH, 2.0 * MAX_LENGTH);
            width.map_err(|error| Invalid::in_item("ground", index)(error.into()))?;
        }
        Ok(())
    }
}
