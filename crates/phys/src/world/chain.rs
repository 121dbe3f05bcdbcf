//! Builds a rope or chain out of bodies and hinges.

use super::chain_def::ChainDef;
use super::collider_ref::ColliderRef;
use super::state::World;
use crate::broadphase::padded_bounds;
use crate::error::Error;
use crate::id::{BodyId, JointId};
use crate::joint::JointDef;
use crate::limits::{self, MAX_COUNT};
use crate::math::{Aabb, Vec2};

/// What [`World::add_chain`] added. These are ordinary bodies and joints, to edit or remove like any other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain {
    /// From the start of the path to its end. Each has one capsule, along its own x axis.
    pub links: Vec<BodyId>,
    /// In the same order, with those that attach the ends first and last.
    pub joints: Vec<JointId>,
}

/// One side of a hinge.
#[derive(Clone, Copy)]
struct Anchor {
    body: BodyId,
    /// In the body's frame.
    point: Vec2,
}

impl World {
    /// Adds a rope or chain: capsules joined by hinges. A link collides with everything but the bodies that it is
    /// hinged to, so the chain can wrap round things and pile up on itself. For a tether that touches nothing,
    /// [`JointDef::rope`] is cheaper.
    ///
    /// A path that runs on into an attached body, so that another link than the last is buried in it, gives
    /// [`Error::BuriedLink`]. One that doubles back within a link gives [`Error::FoldedChain`].
    ///
    /// ```
    /// # use phys::*;
    /// # let mut world = World::new(WorldDef::default())?;
    /// let ceiling = world.add_body(BodyDef::fixed())?;
    /// let lamp = world.add_body(BodyDef::dynamic().position(Vec2::new(0.0, -3.25)))?;
    /// world.add_collider(lamp, ColliderDef::new(Shape::circle(0.25)?))?;
    ///
    /// let def = ChainDef::new(&[Vec2::ZERO, Vec2::new(0.0, -3.0)], 0.05)
    ///     .link_count(12)
    ///     .mass(1.5)
    ///     .collider(|def| def.friction(0.3))
    ///     .attach_start(ceiling)
    ///     .attach_end(lamp)
    ///     .break_force(500.0);
    /// let chain = world.add_chain(&def)?;
    /// assert_eq!((chain.links.len(), chain.joints.len()), (12, 13));
    ///
    /// world.remove_joint(chain.joints[6])?; // cuts it
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_chain(&mut self, def: &ChainDef) -> Result<Chain, Error> {
        let count = def.checked_count()?;
        let joint_count = count - 1 + [def.start_body, def.end_body].iter().flatten().count();
        limits::count("the number of bodies", self.bodies.records.count() + count, MAX_COUNT)?;
        limits::count("the number of colliders", self.bodies.colliders.count() + count, MAX_COUNT)?;
        limits::count("the number of joints", self.joints.table.count() + joint_count, MAX_COUNT)?;
        let ends = def.link_ends(count);
        let start = def.start_body.map(|body| self.chain_anchor(body, ends[0])).transpose()?;
        let end = def.end_body.map(|body| self.chain_anchor(body, ends[count])).transpose()?;
        let links = || (0..count).map(|index| def.link(&ends, index));
        links().try_for_each(|link| link.map(drop))?;
        self.check_unburied(def, &ends)?;

        // All has been checked, so nothing below fails and leaves half a chain.
        let mut chain = Chain { links: Vec::with_capacity(count), joints: Vec::with_capacity(joint_count) };
        let mut previous = start;
        for link in links() {
            let link = link?;
            let body = self.add_body(link.body)?;
            self.add_collider(body, link.collider)?;
            chain.links.push(body);
            let [back, front] =
                [-link.half_length, link.half_length].map(|x| Anchor { body, point: Vec2::new(x, 0.0) });
            if let Some(previous) = previous.replace(front) {
                chain.joints.push(self.add_joint(hinge(previous, back, def))?);
            }
        }
        if let Some((last, end)) = previous.zip(end) {
            chain.joints.push(self.add_joint(hinge(last, end, def))?);
        }
        Ok(chain)
    }

    /// Refuses the first link whose middle is inside an attached body that it would collide with.
    fn check_unburied(&self, def: &ChainDef, ends: &[Vec2]) -> Result<(), Error> {
        let bounds = ends.iter().copied().map(Aabb::at).fold(Aabb::EMPTY, Aabb::union);
        let mut obstacles: Vec<(ColliderRef<'_>, Aabb)> = Vec::new();
        for body in [def.start_body, def.end_body].into_iter().flatten() {
            let body = self.body(body)?;
            let solid = body.colliders().filter(|collider| {
                let is_solid = body.is_enabled() && !collider.is_sensor() && !def.collider.role.is_sensor;
                is_solid && collider.filter().allows(def.collider.filter)
            });
            let boxed =
                solid.map(|collider| (collider, padded_bounds(&self.bodies, collider.slot, &self.tuning)));
            obstacles.extend(boxed.filter(|(_, own)| own.overlaps(bounds)));
        }
        for (link, pair) in ends.windows(2).enumerate() {
            // The end links are hinged to their bodies, and do not collide with them.
            let hinged =
                [def.start_body.filter(|_| link == 0), def.end_body.filter(|_| link + 2 == ends.len())];
            let middle = 0.5 * (pair[0] + pair[1]);
            for (collider, _) in obstacles.iter().filter(|(_, own)| own.overlaps(Aabb::at(middle))) {
                let body = collider.body().id();
                if !hinged.contains(&Some(body)) && collider.contains_point(middle)? {
                    return Err(Error::BuriedLink { link, body });
                }
            }
        }
        Ok(())
    }

    fn chain_anchor(&self, body: BodyId, world_point: Vec2) -> Result<Anchor, Error> {
        let point = self.body(body)?.to_local(world_point);
        limits::point("anchor", point).map(|()| Anchor { body, point })
    }
}

fn hinge(a: Anchor, b: Anchor, chain: &ChainDef) -> JointDef {
    let def = JointDef::revolute(a.body, b.body, Vec2::ZERO).local_anchors(a.point, b.point);
    chain.break_force.map_or(def, |force| def.break_force(force))
}
