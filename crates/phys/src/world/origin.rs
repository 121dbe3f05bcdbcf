//! Moving the origin of the world's coordinates.

use super::state::World;
use crate::body::STATIC_SLOT;
use crate::error::Error;
use crate::limits;
use crate::math::Vec2;

impl World {
    /// Makes the point `origin` the new (0, 0), by subtracting it from every position in the world. Call it when the
    /// action has moved far from the origin, where an `f32` is coarse. Nothing wakes, and no contact ends.
    ///
    /// Shapes stay as they are in their bodies' frames, so build a large level from bodies that lie near their shapes.
    /// What ends up farther from the origin is rounded to the precision there. If anything would end up past
    /// [`MAX_LENGTH`](limits::MAX_LENGTH), it returns an error. It takes about as long as adding every collider again.
    ///
    /// ```
    /// # use phys::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let ship = world.add_body(BodyDef::dynamic().position(Vec2::new(5000.5, 0.0)))?;
    /// world.shift_origin(Vec2::new(5000.0, 0.0))?;
    /// assert_eq!(world.body(ship)?.position(), Vec2::new(0.5, 0.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn shift_origin(&mut self, origin: Vec2) -> Result<(), Error> {
        self.check_shift(origin)?;
        if origin == Vec2::ZERO {
            return Ok(());
        }
        self.shift_bodies(origin);
        self.shift_joints(origin);
        self.shift_contacts(origin);
        self.regions.shift_origin(origin, &self.tuning);
        self.redraws.note_everything();
        self.impacts.iter_mut().for_each(|impact| impact.point -= origin);
        self.broadphase.shift_origin(&mut self.bodies, origin, &self.tuning);
        Ok(())
    }

    fn check_shift(&self, origin: Vec2) -> Result<(), Error> {
        limits::point("origin", origin)?;
        for body in self.bodies() {
            limits::point("a body's shifted position", body.center_of_mass() - origin)?;
        }
        for region in self.regions() {
            limits::point("a region's shifted position", region.def().get_position() - origin)?;
        }
        for slot in self.joints.table.slots() {
            let mut def = self.joints.table[slot].def;
            def.world_points_mut()
                .try_for_each(|point| limits::point("a joint's shifted anchor", *point - origin))?;
        }
        Ok(())
    }

    fn shift_bodies(&mut self, origin: Vec2) {
        for body in self.bodies.records.slots().collect::<Vec<_>>() {
            match self.bodies.records[body].motion {
                STATIC_SLOT => self.bodies.records[body].frame.position -= origin,
                motion => self.bodies.motions.shift_origin(motion, origin),
            }
        }
    }

    /// A joint also holds its anchors on fixed bodies as points in the world.
    fn shift_joints(&mut self, origin: Vec2) {
        for slot in self.joints.table.slots().collect::<Vec<_>>() {
            self.joints.table[slot].def.world_points_mut().for_each(|point| *point -= origin);
            self.joints.derive(slot, &self.bodies);
        }
    }

    /// The static slot stays on the origin, so an offset from it is a position.
    fn shift_contacts(&mut self, origin: Vec2) {
        for contact in self.contacts.pool.slots_mut() {
            if contact.motions[0] == STATIC_SLOT && contact.motions[1] != STATIC_SLOT {
                contact.built_at.offset = contact.built_at.offset - origin.into();
            }
        }
    }
}
