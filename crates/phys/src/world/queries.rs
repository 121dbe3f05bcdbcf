//! Questions about where colliders are.

use super::World;
use crate::collide::{Tolerance, collide};
use crate::error::Error;
use crate::id::ColliderId;

impl World {
    /// The distance between two colliders; negative, by the depth, if they overlap.
    pub fn distance(&self, a: ColliderId, b: ColliderId) -> Result<f32, Error> {
        let [a, b] = [self.bodies.find_collider(a)?, self.bodies.find_collider(b)?]
            .map(|slot| &self.bodies.colliders[slot]);
        let frames = [self.bodies.frame(a.body), self.bodies.frame(b.body)];
        Ok(collide([&a.shape, &b.shape], frames, Tolerance { reach: f32::MAX, slop: 0.0 }).gap)
    }
}
