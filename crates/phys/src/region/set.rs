//! The world's regions, a tree to find them by, and the gravity that they give.

use std::sync::Arc;

use super::def::{Falloff, Field, RegionDef, RegionKind};
use super::outline::{Plane, planes_of};
use crate::broadphase::Tree;
use crate::error::Error;
use crate::id::RegionId;
use crate::math::{Aabb, Transform, Vec2, direction_and_length};
use crate::shape::Shape;
use crate::store::{Digest, Hasher, Shared, Table, digest_fields};
use crate::tuning::Tuning;

/// The layers of a collider that was given no filter. Their gravity is also that of fluids.
pub(crate) const DEFAULT_LAYERS: u32 = 1;

#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub def: RegionDef,
    pub frame: Transform,
    /// A fluid is behind all of these, which are in its frame.
    pub(super) planes: Option<Arc<[Plane]>>,
}

digest_fields!(Region { def } derived { frame, planes });

impl Default for Region {
    fn default() -> Self {
        Self {
            def: RegionDef::new(RegionKind::Gravity, Shape::placeholder()),
            frame: Transform::default(),
            planes: None,
        }
    }
}

impl Region {
    /// `def` has been checked.
    pub fn new(def: RegionDef, tuning: &Tuning) -> Self {
        let planes = def.is_fluid().then(|| planes_of(&def.shape, tuning.slop));
        Self { frame: Transform::new(def.position, def.angle), planes, def }
    }

    /// From its edge to a point in the world; negative inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        self.def.shape.distance(self.frame.undo(point)).1
    }

    pub fn bounds(&self) -> Aabb {
        self.def.shape.any_bounds(self.frame)
    }

    /// What it adds to gravity at a point inside it.
    fn acceleration_at(&self, point: Vec2) -> Vec2 {
        let Field { acceleration, center, strength, radius, falloff, .. } = self.def.field;
        if self.def.kind == RegionKind::Gravity {
            return self.frame.rotation.apply(acceleration);
        }
        let (inward, distance) = direction_and_length(self.frame.apply(center) - point, Vec2::ZERO);
        let share = match falloff {
            _ if distance < radius => distance / radius,
            Falloff::InverseSquare => (radius / distance) * (radius / distance),
            Falloff::Inverse => radius / distance,
            Falloff::Constant => 1.0,
        };
        inward * (strength * share)
    }
}

#[derive(Clone, Debug, Default)]
struct Contents {
    table: Table<Region>,
    tree: Tree,
}

digest_fields!(Contents { table } derived { tree });

/// Clones share them until one is edited.
#[derive(Debug, Default)]
pub(crate) struct Regions(Shared<Contents>);

impl Clone for Regions {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Digest for Regions {
    fn digest(&self, hasher: &mut Hasher) {
        self.0.digest(hasher);
    }
}

impl Regions {
    #[cfg(feature = "serde")]
    pub fn from_table(table: Table<Region>) -> Self {
        let mut tree = Tree::default();
        table.slots().for_each(|slot| tree.insert(slot, table[slot].bounds()));
        Self(Shared::new(Contents { table, tree }))
    }

    #[inline]
    pub fn table(&self) -> &Table<Region> {
        &self.0.table
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.table.count() == 0
    }

    pub fn find(&self, id: RegionId) -> Result<u32, Error> {
        self.0.table.find(id.0).ok_or(Error::UnknownRegion(id))
    }

    pub fn id(&self, slot: u32) -> RegionId {
        RegionId(self.0.table.key(slot))
    }

    pub fn insert(&mut self, region: Region) -> u32 {
        let (bounds, Contents { table, tree }) = (region.bounds(), self.0.edit());
        let slot = table.insert(region, false);
        tree.insert(slot, bounds);
        slot
    }

    pub fn replace(&mut self, slot: u32, region: Region) {
        let Contents { table, tree } = self.0.edit();
        tree.update(slot, region.bounds());
        table[slot] = region;
    }

    pub fn remove(&mut self, slot: u32) {
        let Contents { table, tree } = self.0.edit();
        tree.remove(slot);
        table.remove(slot);
    }

    pub fn shift_origin(&mut self, origin: Vec2, tuning: &Tuning) {
        for slot in self.0.table.slots().collect::<Vec<_>>() {
            let def = self.0.table[slot].def.clone();
            self.replace(slot, Region::new(RegionDef { position: def.position - origin, ..def }, tuning));
        }
    }

    /// Appends the regions that come within `reach` of `point`, in slot order.
    pub fn near(&self, point: Vec2, reach: f32, found: &mut Vec<u32>) {
        let first = found.len();
        self.0.tree.query(Aabb::at(point).grown(reach), |slot| {
            if self.0.table[slot].distance(point) <= reach {
                found.push(slot);
            }
        });
        found[first..].sort_unstable();
    }

    /// The gravity at a point for a body on these `layers`, from the world's and from the regions in `slots`.
    pub fn gravity_among(&self, slots: &[u32], point: Vec2, layers: u32, world: Vec2) -> Vec2 {
        let (mut world, mut added) = (world, Vec2::ZERO);
        for region in slots.iter().map(|&slot| &self.0.table[slot]) {
            if !region.def.is_fluid() && region.def.mask & layers != 0 && region.distance(point) <= 0.0 {
                added += region.acceleration_at(point);
                world = if region.def.field.replaces_gravity { Vec2::ZERO } else { world };
            }
        }
        world + added
    }

    /// For a body on the default layers.
    #[inline]
    pub fn gravity_at(&self, point: Vec2, world: Vec2) -> Vec2 {
        /// A sum of floats depends on their order, so the regions are sorted. This many need no allocation for that.
        const FEW: usize = 16;
        if self.is_empty() {
            return world;
        }
        let (mut few, mut count) = ([0; FEW], 0);
        self.0.tree.query(Aabb::at(point), |slot| {
            few[count.min(FEW - 1)] = slot;
            count += 1;
        });
        let mut many = Vec::new();
        let slots = few.get_mut(..count).unwrap_or_else(|| {
            self.0.tree.query(Aabb::at(point), |slot| many.push(slot));
            &mut many
        });
        slots.sort_unstable();
        self.gravity_among(slots, point, DEFAULT_LAYERS, world)
    }
}
