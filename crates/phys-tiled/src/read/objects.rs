//! Completes an object with what it inherits from its template and its tile.

use std::path::Path;
use std::rc::Rc;

use phys::Vec2;

use super::{Reader, paths, raw, xml};
use crate::limits::{MAX_CORNERS, MAX_FILE_BYTES};
use crate::object::Geometry;
use crate::tile::TileRef;
use crate::{Error, Fault, Object};

/// What an object is read for.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Layer,
    Tile,
}

impl Reader<'_> {
    /// An object of a layer that has this offset.
    pub(super) fn layer_object(
        &mut self,
        raw: raw::Object,
        offset: Vec2,
        map: &Path,
    ) -> Result<Object, Error> {
        let id = raw.id;
        let object = self.instance(raw, map, Owner::Layer).and_then(|mut object| {
            object.position += offset;
            self.inherit_from_tile(&mut object);
            self.admit(object)
        });
        object.map_err(|error| error.at(format_args!("object {id}")))
    }

    /// A shape drawn on a tile.
    pub(super) fn tile_shape(&mut self, raw: raw::Object, file: &Path) -> Result<Object, Error> {
        let id = raw.id;
        let shape = self.instance(raw, file, Owner::Tile).and_then(|shape| self.admit(shape));
        shape.map_err(|error| error.at(format_args!("object {id}")))
    }

    /// An object, with its template's values for all that it does not override.
    fn instance(&mut self, mut raw: raw::Object, file: &Path, owner: Owner) -> Result<Object, Error> {
        owner.check(&raw)?;
        let (tile, geometry) = (self.global_tile(raw.gid)?, raw.take_geometry());
        if raw.template.is_empty() {
            return Ok(plain(raw, geometry, tile));
        }
        let base = self.template(&paths::resolve(file, &raw.template), owner)?;
        raw.rotation.get_or_insert(base.degrees);
        let mut object = plain(raw, geometry.or_else(|| Some(base.geometry.clone())), tile.or(base.tile));
        // As in Tiled, an empty name or class overrides nothing, and nor does a size with no area.
        for (own, inherited) in [(&mut object.name, &base.name), (&mut object.class, &base.class)] {
            if own.is_empty() {
                own.clone_from(inherited);
            }
        }
        if object.size.cmple(Vec2::ZERO).any() {
            object.size = base.size;
        }
        object.properties.inherit(&base.properties);
        Ok(object)
    }

    fn template(&mut self, path: &Path, owner: Owner) -> Result<Rc<Object>, Error> {
        let key = paths::normalise(path);
        // A tile template that is asked for by a tile is read again, to be refused.
        if let Some(base) =
            self.templates.get(&key).filter(|base| owner == Owner::Layer || base.tile.is_none())
        {
            return Ok(Rc::clone(base));
        }
        let raw = self.files.open(path, "template", xml::template)?;
        let base = Rc::new(self.convert_template(raw, path, owner).map_err(|error| error.in_file(path))?);
        self.templates.insert(key, Rc::clone(&base));
        Ok(base)
    }

    fn convert_template(&mut self, raw: raw::Template, path: &Path, owner: Owner) -> Result<Object, Error> {
        let raw::Template { tileset, mut object } = raw;
        owner.check(&object)?;
        if !object.template.is_empty() {
            return Err(Error::new(Fault::Unsupported, "the template is an instance of another template"));
        }
        let tile = match tileset {
            // A template numbers its tiles by its own tileset, which the map need not list.
            Some(entry) if object.gid != 0 => {
                let first_id = entry.firstgid;
                let found = TileRef::new(self.tileset(entry, path)?, first_id, object.gid);
                Some(self.check_tile(found, object.gid)?)
            }
            _ => self.global_tile(object.gid)?,
        };
        let geometry = object.take_geometry();
        Ok(plain(object, geometry, tile))
    }

    fn inherit_from_tile(&self, object: &mut Object) {
        let Some(tile) = object.tile.and_then(|tile| self.tilesets.get(tile)) else { return };
        if object.class.is_empty() {
            object.class = tile.class().to_owned();
        }
        object.properties.inherit(tile.properties());
        object.geometry = Geometry::Rect;
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), tile.size(), object.size);
        object.anchor = tile.tileset.anchor;
        object.image_shift = tile.image_shift(object.size);
    }

    /// Checks an object's numbers and the limits. What it inherits is copied, so each instance counts.
    fn admit(&mut self, object: Object) -> Result<Object, Error> {
        let points = object.geometry.points();
        Error::finite(
            object.position.is_finite() && points.iter().all(|point| point.is_finite()),
            "position",
        )?;
        Error::finite(object.size.is_finite(), "size")?;
        Error::finite(object.degrees.is_finite(), "rotation")?;
        self.corners += points.len();
        self.name_bytes += object.name.len() + object.class.len();
        Error::at_most(self.corners, MAX_CORNERS, "corners of objects")?;
        Error::at_most(self.name_bytes, MAX_FILE_BYTES, "bytes in the names and classes of objects")?;
        Ok(object)
    }
}

impl Owner {
    /// A tile's shape cannot show a tile, so tilesets and templates never refer to each other in a cycle.
    fn check(self, object: &raw::Object) -> Result<(), Error> {
        if self == Self::Tile && object.gid != 0 {
            return Err(Error::new(Fault::Unsupported, "a tile object cannot be a tile's collision shape"));
        }
        Ok(())
    }
}

/// An object that has inherited nothing.
fn plain(raw: raw::Object, geometry: Option<Geometry>, tile: Option<TileRef>) -> Object {
    Object {
        id: raw.id,
        name: raw.name,
        class: raw::non_empty(raw.class, raw.kind),
        position: Vec2::new(raw.x, raw.y),
        size: Vec2::new(raw.width, raw.height),
        degrees: raw.rotation.unwrap_or(0.0),
        properties: raw.properties.into(),
        geometry: geometry.unwrap_or(Geometry::Rect),
        tile,
        anchor: Vec2::ZERO,
        image_shift: Vec2::ZERO,
    }
}

impl raw::Object {
    /// `None` if it names no shape, and so is a rectangle or has its template's.
    fn take_geometry(&mut self) -> Option<Geometry> {
        let points = |points: Vec<raw::Point>| points.into_iter().map(Vec2::from).collect();
        match (self.polygon.take(), self.polyline.take()) {
            (Some(polygon), _) => Some(Geometry::Polygon(points(polygon))),
            (_, Some(polyline)) => Some(Geometry::Polyline(points(polyline))),
            _ if self.point || self.text.is_some() => Some(Geometry::Marker),
            _ if self.ellipse => Some(Geometry::Ellipse),
            _ => self.capsule.then_some(Geometry::Capsule),
        }
    }
}
