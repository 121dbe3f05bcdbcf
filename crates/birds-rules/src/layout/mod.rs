//! A level's pieces as bodies in a world, exactly where the file puts them.

mod field;
mod joint;
mod machines;
mod overlap;
mod piece;
mod region;

pub(crate) use field::Field;
pub(crate) use joint::JointInstance;
pub(crate) use machines::Machines;
pub use overlap::Overlap;
use phys::{BodyId, RegionId, World, WorldDef};
pub use piece::Piece;
use piece::{Plan, add_piece};
pub(crate) use region::Selectors;

use crate::file::{Fault, FileError, Invalid};
use crate::level::Level;
use crate::rules::Rules;

/// A level's bodies before settling. No game rules apply, so no piece takes damage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layout {
    /// The bodies. A piece's user data is its index.
    pub world: World,
    /// Terrain, blocks, pigs, TNT, balloons, treasure and links, in that order.
    pub pieces: Vec<Piece>,
    /// The left and right ends of the level.
    pub bounds: [f32; 2],
    ground: BodyId,
    pub(crate) field: Field,
    pub(crate) rules: Rules,
    pub(crate) joints: Vec<JointInstance>,
    pub(crate) machines: Machines,
    pub(crate) selectors: Selectors,
    pub(crate) waters: Vec<RegionId>,
}

fn refused(error: phys::Error) -> FileError {
    FileError::new(Fault::BadValue, error.to_string())
}

impl Layout {
    /// Checks a level and builds it.
    pub fn new(level: &Level) -> Result<Self, FileError> {
        Self::with_world(level, WorldDef::default())
    }

    /// The same with other engine settings, such as sleep off. Gravity still comes from the level.
    pub fn with_world(level: &Level, def: WorldDef) -> Result<Self, FileError> {
        level.check()?;
        Self::build(level, def).map_err(|invalid| invalid.error)
    }

    /// For a level that has been checked. The engine may still refuse one of its joints.
    pub(crate) fn build(level: &Level, def: WorldDef) -> Result<Self, Invalid> {
        let (rules, selectors) = (level.all_rules()?, Selectors::new(&level.regions));
        let plan = Plan { level, rules: &rules, selectors: &selectors };
        let mut world = World::new(def.gravity(rules.gravity())).map_err(refused)?;
        let waters = region::add_all(&mut world, &level.regions).map_err(refused)?;
        let pieces =
            (0..).zip(level.entries()).map(|(number, entry)| add_piece(&mut world, plan, &entry, number));
        let mut pieces = pieces.collect::<Result<Vec<_>, _>>().map_err(refused)?;

        let field = Field::new(level, &pieces, world.gravity());
        let ground = field.add_ground(&mut world, level, rules.world.friction).map_err(refused)?;
        let joints = joint::add_all(&mut world, plan, &mut pieces)?;
        let machines = Machines::new(level, &pieces, &joints, &world);
        Ok(Self {
            world,
            pieces,
            bounds: field.bounds,
            ground,
            field,
            rules,
            joints,
            machines,
            selectors,
            waters,
        })
    }

    /// Runs one tick, with the level's moving terrain and motors. Stepping the [`world`](Self::world) alone leaves those out.
    pub fn step(&mut self) {
        self.machines.drive(&mut self.world);
        self.world.step();
    }

    /// Steps until all is at rest, for at most `ticks`.
    pub(crate) fn settle(&mut self, ticks: u32) {
        match self.machines.is_empty() {
            true => _ = self.world.settle(ticks),
            false => (0..ticks).for_each(|_| self.step()),
        }
    }
}
