//! How a caller describes a chain, and the links that follow from that.

use crate::body::{BodyDef, ColliderDef, Mass};
use crate::error::Error;
use crate::id::BodyId;
use crate::limits::{self, MAX_LENGTH, MAX_MAGNITUDE, MAX_MASS, MIN_LENGTH, MIN_MASS};
use crate::math::{Vec2, clamp, trig};
use crate::shape::Shape;

/// A link's default length, in thicknesses: short enough to bend round things of the rope's own scale.
const DEFAULT_LINK_LENGTH: f32 = 4.0;
/// In thicknesses. Shorter links would overlap the next but one, with which they collide.
const MIN_LINK_LENGTH: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Division {
    Count(usize),
    Length(f32),
}

/// A rope or chain to add with [`World::add_chain`](crate::World::add_chain).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct ChainDef {
    path: Vec<Vec2>,
    thickness: f32,
    division: Division,
    mass: Option<f32>,
    damping: f32,
    pub(super) collider: ColliderDef,
    pub(super) start_body: Option<BodyId>,
    pub(super) end_body: Option<BodyId>,
    pub(super) break_force: Option<f32>,
}

/// One link, checked and ready to add. Its x axis runs along the chain.
pub(super) struct Link {
    pub body: BodyDef,
    pub collider: ColliderDef,
    /// From its origin to either hinge.
    pub half_length: f32,
}

impl ChainDef {
    /// A chain that lies along a path of two or more points in the world. Its hinges are evenly spaced along the
    /// path, so a link may cut a corner. By default, links are about four thicknesses long, and both ends are free.
    pub fn new(path: &[Vec2], thickness: f32) -> Self {
        Self {
            path: path.to_vec(),
            thickness,
            division: Division::Length(DEFAULT_LINK_LENGTH * thickness),
            mass: None,
            damping: 0.0,
            collider: ColliderDef::new(Shape::unit_circle()),
            start_body: None,
            end_body: None,
            break_force: None,
        }
    }

    /// Exactly this many links. Each must be at least half as long as it is thick.
    pub fn link_count(self, count: usize) -> Self {
        Self { division: Division::Count(count), ..self }
    }

    /// In place of a count: the path's length over this, rounded, and at least one.
    pub fn link_length(self, length: f32) -> Self {
        Self { division: Division::Length(length), ..self }
    }

    /// The mass of the whole chain, shared equally. Without it, the [collider](Self::collider)'s density counts.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// The [linear](BodyDef::linear_damping) and angular damping of each link. Hinges have no friction, so without it a
    /// chain sways on.
    pub fn damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// Sets the density, friction, filter or anything else of each link's collider, except its shape.
    pub fn collider(self, edit: impl FnOnce(ColliderDef) -> ColliderDef) -> Self {
        Self { collider: edit(self.collider).shape(Shape::unit_circle()), ..self }
    }

    /// Hinges the first link to a body, at the path's first point. The other links collide with that body, so put
    /// the point on or outside its surface.
    pub fn attach_start(self, body: BodyId) -> Self {
        Self { start_body: Some(body), ..self }
    }

    /// The same for the last link and the last point.
    pub fn attach_end(self, body: BodyId) -> Self {
        Self { end_body: Some(body), ..self }
    }

    /// The [break force](crate::JointDef::break_force) of every hinge.
    pub fn break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    /// Checks all that takes no work for each link, and returns the number of links.
    pub(crate) fn checked_count(&self) -> Result<usize, Error> {
        limits::count("the number of points", self.path.len(), limits::MAX_POINTS)?;
        self.path.iter().try_for_each(|&point| limits::point("point", point))?;
        limits::within("thickness", self.thickness, 2.0 * MIN_LENGTH, MAX_LENGTH)?;
        self.mass.map_or(Ok(()), |mass| limits::within("mass", mass, MIN_MASS, MAX_MASS))?;
        limits::within("break force", self.break_force.unwrap_or(0.0), 0.0, MAX_MAGNITUDE)?;
        limits::coefficient("damping", self.damping)?;
        let length = self.length();
        if length == 0.0 {
            return Err(Error::NoLength);
        }
        let count = match self.division {
            Division::Count(count) => count,
            Division::Length(each) => {
                self.check_link_length(each)?;
                ((length / f64::from(each)).round() as usize).max(1)
            }
        };
        limits::within("the number of links", count as f32, 1.0, limits::MAX_COUNT as f32)?;
        self.check_link_length((length / count as f64) as f32)?;
        Ok(count)
    }

    fn check_link_length(&self, length: f32) -> Result<(), Error> {
        limits::within("link length", length, MIN_LINK_LENGTH * self.thickness, MAX_LENGTH)
    }

    /// In `f64`, so that a sum of many short pieces stays exact enough to space the hinges.
    fn length(&self) -> f64 {
        self.path.windows(2).map(piece_length).sum()
    }

    /// The `count + 1` ends of the links, for a definition that has been checked.
    pub(super) fn link_ends(&self, count: usize) -> Vec<Vec2> {
        let (spacing, mut passed) = (self.length() / count as f64, 0.0);
        let mut ends = Vec::with_capacity(count + 1);
        for piece in self.path.windows(2) {
            let length = piece_length(piece);
            while ends.len() < count && spacing * (ends.len() as f64) < passed + length {
                let share = (spacing * ends.len() as f64 - passed) / length;
                ends.push(piece[0] + (piece[1] - piece[0]) * share as f32);
            }
            passed += length;
        }
        ends.extend(self.path.last());
        ends
    }

    /// The link at `index`, given the [ends](Self::link_ends) of them all.
    pub(super) fn link(&self, ends: &[Vec2], index: usize) -> Result<Link, Error> {
        let (from, to, count) = (ends[index], ends[index + 1], ends.len() - 1);
        let length = from.distance(to);
        // On a straight path, only rounding can make a link too short.
        let rounding = 4.0 * f32::EPSILON * (from.abs() + to.abs()).element_sum();
        if length + rounding < MIN_LINK_LENGTH * self.thickness {
            return Err(Error::FoldedChain { link: index });
        }
        self.check_link_length(length)?;
        // A capsule's core runs from hinge to hinge, so the chain has no notches. A stubby link's core shrinks towards
        // a bead, which leaves it room to bend before it meets the next but one.
        let half_core = Vec2::new(clamp(length - self.thickness, 0.0, 0.5 * length), 0.0);
        let shape = Shape::capsule(-half_core, half_core, 0.5 * self.thickness)?;
        let mass = self.mass.map_or(Mass::FromColliders, |mass| Mass::Total(mass / count as f32));
        let body = BodyDef::dynamic()
            .linear_damping(self.damping)
            .angular_damping(self.damping)
            .position(0.5 * (from + to))
            .angle(trig::angle_of(to - from))
            .mass(mass);
        body.check()?;
        Ok(Link {
            body,
            collider: self.collider.clone().shape(shape).checked(false)?,
            half_length: 0.5 * length,
        })
    }
}

/// Its settings, read back.
impl ChainDef {
    /// The points that it lies along.
    pub fn get_path(&self) -> &[Vec2] {
        &self.path
    }

    /// The thickness of its links.
    pub fn get_thickness(&self) -> f32 {
        self.thickness
    }

    /// The number of links, if it is divided by [count](Self::link_count).
    pub fn get_link_count(&self) -> Option<usize> {
        if let Division::Count(count) = self.division { Some(count) } else { None }
    }

    /// The length of a link, if it is divided by [length](Self::link_length).
    pub fn get_link_length(&self) -> Option<f32> {
        if let Division::Length(length) = self.division { Some(length) } else { None }
    }

    /// See [`mass`](Self::mass).
    pub fn get_mass(&self) -> Option<f32> {
        self.mass
    }

    /// See [`damping`](Self::damping).
    pub fn get_damping(&self) -> f32 {
        self.damping
    }

    /// The settings of each link's [`collider`](Self::collider). Its shape is not used.
    pub fn get_collider(&self) -> &ColliderDef {
        &self.collider
    }

    /// See [`attach_start`](Self::attach_start).
    pub fn get_attach_start(&self) -> Option<BodyId> {
        self.start_body
    }

    /// See [`attach_end`](Self::attach_end).
    pub fn get_attach_end(&self) -> Option<BodyId> {
        self.end_body
    }

    /// See [`break_force`](Self::break_force).
    pub fn get_break_force(&self) -> Option<f32> {
        self.break_force
    }
}

fn piece_length(piece: &[Vec2]) -> f64 {
    f64::from(piece[0].distance(piece[1]))
}
