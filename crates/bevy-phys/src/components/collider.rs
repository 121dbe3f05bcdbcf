//! A collider's geometry.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use phys::{Cell, Shape, TileGrid};

use super::node::PhysicsNode;
use super::synced::Synced;
use crate::error::Cause;
use crate::math::ToPhys;

/// A shape, placed and scaled by the entity's `Transform`. It belongs to the nearest [`RigidBody`](crate::RigidBody)
/// at or above the entity, and is static if there is none. Cheap to clone.
///
/// A constructor never fails. A bad shape is reported as a [`PhysicsError`](crate::PhysicsError) when it is used.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, PhysicsNode, Synced)]
pub struct Collider(pub(crate) Result<Geometry, Cause>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Geometry {
    Parts(Arc<[Shape]>),
    Tiles(Tiles),
}

/// A grid with its edits kept apart, so that finding what has changed does not take a pass over every cell.
#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    base: Arc<TileGrid>,
    edits: Arc<BTreeMap<[u32; 2], Cell>>,
}

impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.base, &other.base) && self.edits == other.edits
    }
}

impl Tiles {
    fn get(&self, place @ [column, row]: [u32; 2]) -> Cell {
        self.edits.get(&place).copied().unwrap_or_else(|| self.base.get(column, row))
    }

    pub fn grid(&self) -> Result<TileGrid, phys::Error> {
        let mut grid = TileGrid::clone(&self.base);
        self.edits.iter().try_for_each(|(&[column, row], &cell)| grid.set(column, row, cell))?;
        Ok(grid)
    }

    /// The cells that differ from `old`, if both are edits of the same grid.
    pub fn changes_since(&self, old: &Self) -> Option<Vec<([u32; 2], Cell)>> {
        let places =
            self.edits.keys().chain(old.edits.keys().filter(|place| !self.edits.contains_key(*place)));
        let cells = places.map(|&place| (place, self.get(place)));
        Arc::ptr_eq(&self.base, &old.base)
            .then(|| cells.filter(|&(place, cell)| cell != old.get(place)).collect())
    }
}

impl Collider {
    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self::one(Shape::circle(radius))
    }

    /// A rectangle, from its full width and height.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self::one(Shape::rect(width, height))
    }

    /// A rectangle grown by `radius` on all sides.
    pub fn round_rectangle(width: f32, height: f32, radius: f32) -> Self {
        Self::one(Shape::rect(width, height).and_then(|rect| rect.rounded(radius)))
    }

    /// An upright capsule, whose straight part is `length` long.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::capsule_endpoints(radius, Vec2::new(0.0, -0.5 * length), Vec2::new(0.0, 0.5 * length))
    }

    /// All points within `radius` of the segment from `a` to `b`.
    pub fn capsule_endpoints(radius: f32, a: Vec2, b: Vec2) -> Self {
        Self::one(Shape::capsule(a.to_phys(), b.to_phys(), radius))
    }

    /// A triangle, in either winding.
    pub fn triangle(a: Vec2, b: Vec2, c: Vec2) -> Self {
        Self::one(Shape::polygon(&converted(&[a, b, c])))
    }

    /// The smallest convex polygon that holds all the points.
    pub fn convex_hull(points: &[Vec2]) -> Self {
        Self::one(Shape::hull(&converted(points)))
    }

    /// The inside of any outline that does not cross itself. A concave one is split exactly into convex parts.
    pub fn polygon(outline: &[Vec2]) -> Self {
        Self::many(Shape::concave(&converted(outline)))
    }

    /// A line with no thickness, solid from both sides.
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Self::one(Shape::segment(a.to_phys(), b.to_phys()))
    }

    /// The segments from each point to the next. Nothing catches on the joins.
    pub fn polyline(points: &[Vec2]) -> Self {
        Self::many(Shape::chain(&converted(points)))
    }

    /// Everything behind the line through the origin. Only for static bodies.
    pub fn half_space(outward_normal: Vec2) -> Self {
        Self::one(Shape::half_plane(phys::Vec2::ZERO, outward_normal.to_phys()))
    }

    /// Several colliders as one, each at a position and an angle.
    pub fn compound(parts: impl IntoIterator<Item = (Vec2, f32, Collider)>) -> Self {
        let mut shapes = Vec::new();
        let added = parts.into_iter().try_for_each(|(position, angle, part)| {
            part.parts()?.iter().try_for_each(|shape| {
                shapes.push(shape.placed(position.to_phys(), angle)?);
                Ok(())
            })
        });
        Self(added.map(|()| Geometry::Parts(shapes.into())))
    }

    /// A grid of tiles, with the corner of cell (0, 0) on the entity's origin. It must not be scaled, and the entity must
    /// be a static body or have none above it.
    pub fn tiles(grid: TileGrid) -> Self {
        Self(Ok(Geometry::Tiles(Tiles { base: Arc::new(grid), edits: default() })))
    }

    /// A cell of a tile grid. Outside the grid, and in any other collider, it is empty.
    pub fn cell(&self, column: u32, row: u32) -> Cell {
        if let Ok(Geometry::Tiles(tiles)) = &self.0 { tiles.get([column, row]) } else { Cell::EMPTY }
    }

    /// Replaces a cell of a tile grid. Only what is next to that cell wakes.
    pub fn set_cell(&mut self, column: u32, row: u32, cell: Cell) -> Result<(), Cause> {
        let Ok(Geometry::Tiles(tiles)) = &mut self.0 else {
            return Err(Cause::Unsupported("setting a cell of a collider that is no grid"));
        };
        let [columns, rows] = tiles.base.size();
        if column >= columns || row >= rows {
            return Err(Cause::Unsupported("setting a cell outside the grid"));
        }
        Arc::make_mut(&mut tiles.edits).insert([column, row], cell);
        Ok(())
    }

    /// Its convex parts, or what is wrong with it. A tile grid has none to give.
    pub fn parts(&self) -> Result<&[Shape], Cause> {
        match self.0.as_ref().map_err(|cause| *cause)? {
            Geometry::Parts(shapes) => Ok(shapes),
            Geometry::Tiles(_) => Err(Cause::Unsupported("using a tile grid as a shape")),
        }
    }

    /// Its only part.
    pub(crate) fn convex(&self) -> Result<&Shape, Cause> {
        match self.parts()? {
            [shape] => Ok(shape),
            _ => Err(Cause::Unsupported("a shape that is not one convex piece")),
        }
    }

    fn one(shape: Result<Shape, phys::Error>) -> Self {
        Self::many(shape.map(|shape| vec![shape]))
    }

    fn many(shapes: Result<Vec<Shape>, phys::Error>) -> Self {
        Self(shapes.map(|shapes| Geometry::Parts(shapes.into())).map_err(Cause::Engine))
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self::one(Ok(shape))
    }
}

impl From<Circle> for Collider {
    fn from(circle: Circle) -> Self {
        Self::circle(circle.radius)
    }
}

impl From<Rectangle> for Collider {
    fn from(rectangle: Rectangle) -> Self {
        Self::rectangle(rectangle.size().x, rectangle.size().y)
    }
}

impl From<Capsule2d> for Collider {
    fn from(capsule: Capsule2d) -> Self {
        Self::capsule(capsule.radius, 2.0 * capsule.half_length)
    }
}

fn converted(points: &[Vec2]) -> Vec<phys::Vec2> {
    points.iter().map(|point| point.to_phys()).collect()
}
