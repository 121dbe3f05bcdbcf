//! A level's pieces as bodies in a world, exactly where the file puts them.

use std::fmt;

use phys::{BodyDef, BodyId, ColliderDef, Shape, Vec2, World, WorldDef};

use crate::file::{Fault, FileError, printable};
use crate::level::{Entry, Level, Material, Outline, PigKind};
use crate::rules::Rules;

/// Metres between the outermost piece and the level's default end.
const MARGIN: f32 = 15.0;
/// Metres. The ground is this thick, and runs this far past the level's ends.
const GROUND_DEPTH: f32 = 20.0;
/// Stops round pieces on level ground within a few seconds.
const ROLLING_RESISTANCE: f32 = 0.08;
/// Per second, for round pieces. Rolling resistance alone takes long to stop a fast one.
const SPIN_DAMPING: f32 = 1.0;
/// The user data of the ground. A piece's is its index.
const GROUND: u64 = u64::MAX;

/// What a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PieceKind {
    /// Never moves or breaks.
    Terrain,
    /// A block.
    Block(Material),
    /// A pig.
    Pig(PigKind),
    /// A box of TNT.
    Tnt,
}

impl PieceKind {
    /// The key of its list in a level file.
    pub(crate) fn list(self) -> &'static str {
        match self {
            Self::Terrain => "terrain",
            Self::Block(_) => "blocks",
            Self::Pig(_) => "pigs",
            Self::Tnt => "tnt",
        }
    }

    /// Whether it is a pig of any kind.
    pub fn is_pig(self) -> bool {
        matches!(self, Self::Pig(_))
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Terrain => write!(f, "terrain"),
            Self::Block(material) => write!(f, "{material} block"),
            Self::Pig(kind) => write!(f, "{kind} pig"),
            Self::Tnt => write!(f, "TNT"),
        }
    }
}

/// What never changes about a piece. It displays as its name and where the file puts it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// What it is.
    pub kind: PieceKind,
    /// Its index in the level's list of that kind.
    pub index: usize,
    /// The name that the level gives it.
    pub id: Option<String>,
    /// Its body, until it is destroyed.
    pub body: BodyId,
    /// Its shape.
    pub outline: Outline,
    /// Where the file puts it.
    pub at: Vec2,
    /// Radians, as the file turns it.
    pub angle: f32,
    /// No part of it is farther than this from `at`.
    pub reach: f32,
    /// The damage that destroys it; infinite for terrain.
    pub max_health: f32,
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.id {
            Some(id) => write!(f, "\"{}\"", printable(id))?,
            None => write!(f, "{}[{}]", self.kind.list(), self.index)?,
        }
        write!(f, " ({} at {:.2}, {:.2})", self.kind, self.at.x, self.at.y)
    }
}

/// A piece that starts inside something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// An index into the pieces.
    pub piece: usize,
    /// The other piece, or `None` for the ground.
    pub other: Option<usize>,
    /// Metres.
    pub depth: f32,
}

/// A level before it has settled, with no rules attached: nothing in it breaks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layout {
    /// The bodies. A piece's user data is its index.
    pub world: World,
    /// Terrain, blocks, pigs and TNT, in that order.
    pub pieces: Vec<Piece>,
    /// The left and right ends of the level.
    pub bounds: [f32; 2],
    ground: BodyId,
    pub(crate) rules: Rules,
}

impl Layout {
    /// Checks a level and builds it.
    pub fn new(level: &Level) -> Result<Self, FileError> {
        Self::with_world(level, WorldDef::default())
    }

    /// The same with other engine settings, such as sleep off. Gravity still comes from the level.
    pub fn with_world(level: &Level, def: WorldDef) -> Result<Self, FileError> {
        level.check()?;
        let rules = Rules::new(&level.rules).map_err(|(_, error)| error)?;
        Self::build(level, rules, def).map_err(|error| FileError::new(Fault::BadValue, error.to_string()))
    }

    fn build(level: &Level, rules: Rules, def: WorldDef) -> Result<Self, phys::Error> {
        let mut world = World::new(def.gravity(Vec2::new(0.0, -rules.world.gravity)))?;
        let pieces =
            (0..).zip(level.entries()).map(|(number, entry)| add_piece(&mut world, &rules, &entry, number));
        let pieces = pieces.collect::<Result<Vec<_>, _>>()?;

        let spans = pieces.iter().flat_map(|piece| [piece.at.x - piece.reach, piece.at.x + piece.reach]);
        let [left, right] = spans.fold([level.sling[0]; 2], |[left, right], x| {
            [if x < left { x } else { left }, if x > right { x } else { right }]
        });
        let bounds @ [left, right] = level.bounds.unwrap_or([left - MARGIN, right + MARGIN]);

        let ground = BodyDef::fixed().position(Vec2::new(0.5 * (left + right), -0.5 * GROUND_DEPTH));
        let ground = world.add_body(ground.user_data(GROUND))?;
        let slab = Shape::rect(right - left + 2.0 * GROUND_DEPTH, GROUND_DEPTH)?;
        world.add_collider(ground, ColliderDef::new(slab).friction(rules.world.friction))?;
        Ok(Self { world, pieces, bounds, ground, rules })
    }

    /// Every pair that overlaps by more than `depth`, deepest first. Terrain may overlap terrain and the ground.
    pub fn overlaps(&self, depth: f32) -> Vec<Overlap> {
        let mut found = Vec::new();
        for (index, piece) in
            self.pieces.iter().enumerate().filter(|(_, piece)| piece.kind != PieceKind::Terrain)
        {
            let earlier = self.pieces[..index].iter().enumerate();
            let near = earlier.filter(|(_, other)| other.at.distance(piece.at) < other.reach + piece.reach);
            let others = near.map(|(index, other)| (Some(index), other.body)).chain([(None, self.ground)]);
            let overlaps = others.map(|(other, body)| Overlap {
                piece: index,
                other,
                depth: -self.distance(piece.body, body),
            });
            found.extend(overlaps.filter(|overlap| overlap.depth > depth));
        }
        found.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        found
    }

    fn distance(&self, a: BodyId, b: BodyId) -> f32 {
        let colliders = |id| {
            self.world.body(id).into_iter().flat_map(|body| body.colliders()).map(|collider| collider.id())
        };
        let distances = colliders(a).flat_map(|a| {
            colliders(b).filter_map(move |b| Some(self.world.closest_points(a, b).ok()?.distance))
        });
        distances.min_by(f32::total_cmp).unwrap_or(f32::INFINITY)
    }
}

fn add_piece(world: &mut World, rules: &Rules, entry: &Entry<'_>, number: u64) -> Result<Piece, phys::Error> {
    let outline = entry.shape.cloned().unwrap_or_else(|| match entry.kind {
        PieceKind::Pig(kind) => Outline::Circle(rules.pig(kind).radius),
        _ => Outline::Rect([1.0, 1.0]),
    });
    let shapes = outline.shapes()?;
    let area: f32 = shapes.iter().map(|shape| shape.mass_properties(1.0).mass).sum();
    let (density, friction, max_health) = match entry.kind {
        PieceKind::Terrain => (1.0, rules.world.friction, f32::INFINITY),
        PieceKind::Block(material) => {
            let material = rules.material(material);
            (material.density, material.friction, material.toughness * area)
        }
        PieceKind::Pig(kind) => (rules.pig(kind).density, rules.pig(kind).friction, rules.pig(kind).health),
        PieceKind::Tnt => (rules.tnt.density, rules.tnt.friction, rules.tnt.health),
    };
    let extents =
        shapes.iter().flat_map(|shape| shape.vertices().map(|vertex| vertex.length() + shape.radius()));
    let reach = extents.max_by(f32::total_cmp).unwrap_or(0.0);

    let (at, angle) = (Vec2::from(entry.at), entry.degrees.to_radians());
    let def = if entry.kind == PieceKind::Terrain { BodyDef::fixed() } else { BodyDef::dynamic() };
    let rolls = matches!(outline, Outline::Circle(_)) || entry.kind.is_pig();
    let def = def.position(at).angle(angle).angular_damping(if rolls { SPIN_DAMPING } else { 0.0 });
    let body = world.add_body(def.user_data(number))?;
    for shape in shapes {
        let rolling = if entry.kind == PieceKind::Terrain { 0.0 } else { ROLLING_RESISTANCE };
        world.add_collider(
            body,
            ColliderDef::new(shape).density(density).friction(friction).rolling_resistance(rolling),
        )?;
    }
    let (kind, index, id) = (entry.kind, entry.index, entry.id.map(str::to_owned));
    Ok(Piece { kind, index, id, body, outline, at, angle, reach, max_health })
}
