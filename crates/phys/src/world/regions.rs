//! Adding, changing and removing regions. Each change wakes the bodies that the region reaches.

use std::fmt;

use super::state::World;
use crate::error::Error;
use crate::id::RegionId;
use crate::limits;
use crate::math::{Aabb, Vec2};
use crate::region::{Region, RegionDef};

/// A read-only view of a region, from [`World::region`].
#[derive(Clone, Copy)]
pub struct RegionRef<'a> {
    id: RegionId,
    pub(super) record: &'a Region,
}

impl<'a> RegionRef<'a> {
    /// Its id.
    pub fn id(&self) -> RegionId {
        self.id
    }

    /// Its settings.
    pub fn def(&self) -> &'a RegionDef {
        &self.record.def
    }

    /// Whether a point in the world is inside it, or on its edge.
    pub fn contains(&self, point: Vec2) -> bool {
        self.record.distance(point) <= 0.0
    }
}

impl fmt::Debug for RegionRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RegionRef").field("id", &self.id).field("def", self.def()).finish()
    }
}

impl World {
    /// Adds a region of water, wind or gravity. It acts in each substep, and lets the bodies in it sleep.
    pub fn add_region(&mut self, def: RegionDef) -> Result<RegionId, Error> {
        def.check()?;
        limits::count("the number of regions", self.regions.table().count() + 1, limits::MAX_COUNT)?;
        let slot = self.regions.insert(Region::new(def, &self.tuning));
        self.wake_region(slot);
        Ok(self.regions.id(slot))
    }

    /// Changes anything about a region, such as its place. It keeps its id.
    pub fn edit_region(
        &mut self,
        id: RegionId,
        edit: impl FnOnce(RegionDef) -> RegionDef,
    ) -> Result<(), Error> {
        let slot = self.regions.find(id)?;
        let old = &self.regions.table()[slot].def;
        let new = edit(old.clone());
        new.check()?;
        let acts_as_before = new.clone().user_data(old.user_data) == *old;
        if !acts_as_before {
            self.wake_region(slot);
        }
        self.regions.replace(slot, Region::new(new, &self.tuning));
        if !acts_as_before {
            self.wake_region(slot);
        }
        Ok(())
    }

    /// Removes a region.
    pub fn remove_region(&mut self, id: RegionId) -> Result<(), Error> {
        let slot = self.regions.find(id)?;
        self.wake_region(slot);
        self.regions.remove(slot);
        Ok(())
    }

    /// A read-only view of a region.
    pub fn region(&self, id: RegionId) -> Result<RegionRef<'_>, Error> {
        Ok(RegionRef { id, record: &self.regions.table()[self.regions.find(id)?] })
    }

    /// Every region, in an order that is the same on every machine.
    pub fn regions(&self) -> impl Iterator<Item = RegionRef<'_>> {
        let table = self.regions.table();
        table.slots().map(|slot| RegionRef { id: self.regions.id(slot), record: &table[slot] })
    }

    /// The acceleration of free fall at a point: the world's gravity, with that of the regions there that act on the first
    /// layer. Use it to move a character, or to draw a trajectory.
    pub fn gravity_at(&self, point: Vec2) -> Vec2 {
        self.regions.gravity_at(point, self.tuning.settings.gravity)
    }

    /// A body with no collider is in no tree, so this looks at them all.
    fn wake_region(&mut self, slot: u32) {
        let bounds = self.regions.table()[slot].bounds();
        for motion in 0..self.bodies.motions.poses.len() as u32 {
            let motions = &self.bodies.motions;
            let (center, radius) = (
                motions.poses[motion as usize].position(),
                motions.caches[motion as usize].extents.outer_radius,
            );
            if bounds.overlaps(Aabb::at(center).grown(radius))
                && motions.details[motion].is_dynamic
                && self.regions.table()[slot].distance(center) <= radius
            {
                self.wake_body(motions.details[motion].body);
            }
        }
    }
}
