//! The level being edited, and the operations on it. Joints move with their pieces.

use std::collections::{BTreeMap, BTreeSet};

use birds_rules::phys::Vec2;
use birds_rules::{BirdKind, FileError, Game, Joint, JointKind, Layout, Level, PieceKind};

use super::aabb::Aabb;
use super::item::{Item, round_to_mm};

/// The longest that a level is left to settle.
const SETTLE_TICKS: u32 = 15 * Game::TICK_RATE;
/// Metres. A piece that settles by less stays exactly where it was put.
const SETTLE_TOLERANCE: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Item(usize),
    Joint(usize),
    Sling,
}

pub type Selection = BTreeSet<Part>;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// The level without its pieces.
    pub base: Level,
    pub items: Vec<Item>,
}

impl Default for Draft {
    fn default() -> Self {
        let mut base = Level::new("My level");
        base.birds = vec![BirdKind::Basic; 2];
        Self::from(base)
    }
}

impl From<Level> for Draft {
    fn from(mut base: Level) -> Self {
        Self { items: Item::take_all(&mut base), base }
    }
}

impl Draft {
    pub fn to_level(&self) -> Level {
        let mut level = self.base.clone();
        self.items.iter().for_each(|item| item.add_to(&mut level));
        level
    }

    /// The items' indices, in the order of a game's pieces.
    pub fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.items.len()).collect();
        order.sort_by_key(|&index| self.items[index].rank());
        order
    }

    /// The indices of the items at a point, frontmost first.
    fn items_at(&self, point: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        self.order().into_iter().rev().filter(move |&index| self.items[index].covers(point, reach))
    }

    /// The part at a point, within a tolerance of `reach`.
    pub fn part_at(&self, point: Vec2, reach: f32) -> Option<Part> {
        let joint = self
            .base
            .joints
            .iter()
            .rposition(|joint| joint.ends().iter().any(|end| end.distance(point) < reach));
        let item = || self.items_at(point, 0.0).chain(self.items_at(point, reach)).next().map(Part::Item);
        joint
            .map(Part::Joint)
            .or_else(item)
            .or((point.distance(self.base.sling.into()) < 0.8 + reach).then_some(Part::Sling))
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        (0..self.items.len()).map(Part::Item).chain((0..self.base.joints.len()).map(Part::Joint))
    }

    pub fn bounds(&self, parts: impl IntoIterator<Item = Part>) -> Option<Aabb> {
        let bounds = |part| match part {
            Part::Item(index) => self.items[index].bounds(),
            Part::Joint(index) => {
                let [at, end] = self.base.joints[index].ends();
                Aabb::at(at).union(Aabb::at(end))
            }
            Part::Sling => Aabb::at(self.base.sling.into()),
        };
        parts.into_iter().map(bounds).reduce(Aabb::union)
    }

    /// Turns the selection about a pivot, and then moves it.
    pub fn shift(&mut self, selection: &Selection, by: Vec2, pivot: Vec2, degrees: f32) {
        let place = |point: Vec2| {
            round_to_mm(pivot + Vec2::from_angle(degrees.to_radians()).rotate(point - pivot) + by)
        };
        let before = self.clone();
        for (_, item) in
            self.items.iter_mut().enumerate().filter(|(index, _)| selection.contains(&Part::Item(*index)))
        {
            (item.at, item.degrees) = (place(item.at), wrap_degrees(item.degrees + degrees));
        }
        self.carry_joints(&before.items);
        for &part in selection {
            match part {
                Part::Joint(index) => {
                    let (joint, old) = (&mut self.base.joints[index], &before.base.joints[index]);
                    [joint.at, _] = old.ends().map(|end| place(end).into());
                    joint.end = old.end.map(|end| place(end.into()).into());
                }
                Part::Sling => {
                    self.base.sling = place(self.base.sling.into()).max(Vec2::new(f32::MIN, 0.0)).into()
                }
                Part::Item(_) => {}
            }
        }
    }

    /// Moves each joint's ends as their pieces have moved since `before`.
    pub fn carry_joints(&mut self, before: &[Item]) {
        let moved = before.iter().zip(&self.items).filter(|(old, new)| old.pose() != new.pose());
        let moved: BTreeMap<&String, _> =
            moved.filter_map(|(old, new)| Some((new.id.as_ref()?, (old, new)))).collect();
        let carry = |id: Option<&String>, point: [f32; 2]| {
            id.and_then(|id| moved.get(id))
                .map_or(point, |(old, new)| round_to_mm(new.to_level(old.to_local(point.into()))).into())
        };
        for joint in &mut self.base.joints {
            (joint.at, joint.end) =
                (carry(Some(&joint.piece), joint.at), joint.end.map(|end| carry(joint.to.as_ref(), end)));
            let [at, end] = joint.ends();
            joint.length = joint.length.filter(|&length| length > at.distance(end));
        }
    }

    pub fn delete(&mut self, selection: &Selection) {
        let (mut items, mut joints) = (0.., 0..);
        let is_chosen = |index: Option<usize>, part: fn(usize) -> Part| {
            index.is_some_and(|index| selection.contains(&part(index)))
        };
        let gone: BTreeSet<String> = self
            .items
            .extract_if(.., |_| is_chosen(items.next(), Part::Item))
            .filter_map(|item| item.id)
            .collect();
        let is_loose = |joint: &Joint| joint.to.iter().chain([&joint.piece]).any(|id| gone.contains(id));
        self.base.joints.retain(|joint| !is_chosen(joints.next(), Part::Joint) && !is_loose(joint));
    }

    /// Copies the selected pieces to their right, with the joints that hold nothing else. Returns the copies.
    pub fn duplicate(&mut self, selection: &Selection) -> Selection {
        let (first_item, first_joint, mut names) =
            (self.items.len(), self.base.joints.len(), BTreeMap::new());
        for index in (0..first_item).filter(|&index| selection.contains(&Part::Item(index))) {
            self.items.push(Item { id: None, ..self.items[index].clone() });
            if let Some(id) = self.items[index].id.clone() {
                names.insert(id, self.name(self.items.len() - 1));
            }
        }
        for mut joint in self.base.joints.clone() {
            if joint
                .to
                .iter_mut()
                .chain([&mut joint.piece])
                .all(|id| names.get(id).map(|copy| id.clone_from(copy)).is_some())
            {
                self.base.joints.push(joint);
            }
        }
        let copies: Selection = (first_item..self.items.len())
            .map(Part::Item)
            .chain((first_joint..self.base.joints.len()).map(Part::Joint))
            .collect();
        let width = self.bounds(copies.iter().copied()).unwrap_or_default().size().x;
        self.shift(&copies, Vec2::X * width, Vec2::ZERO, 0.0);
        copies
    }

    /// An item's id. It is given one if it has none.
    fn name(&mut self, index: usize) -> String {
        let mut names = (1..).map(|number| format!("{} {number}", self.items[index].kind));
        let unused = || names.find(|name| self.items.iter().all(|item| item.id.as_ref() != Some(name)));
        let id = self.items[index].id.clone().or_else(unused).unwrap_or_default();
        self.items[index].id.insert(id).clone()
    }

    /// Renames an item and updates its joints. Does nothing if the id is taken, or if it would leave a jointed piece
    /// without one.
    pub fn rename(&mut self, index: usize, id: Option<String>) {
        let old = self.items[index].id.clone();
        let uses =
            self.base.joints.iter_mut().flat_map(|joint| joint.to.iter_mut().chain([&mut joint.piece]));
        let mut uses = uses.filter(|used| Some(&**used) == old.as_ref()).peekable();
        match &id {
            Some(id) if self.items.iter().all(|item| item.id.as_ref() != Some(id)) => {
                uses.for_each(|used| used.clone_from(id))
            }
            None if uses.peek().is_none() => {}
            _ => return,
        }
        self.items[index].id = id;
    }

    /// Adds a joint between the pieces at two points, which differ only for a rope. `None` if no movable piece is
    /// there.
    pub fn join(&mut self, kind: JointKind, mut ends: [Vec2; 2], reach: f32) -> Option<Part> {
        let movable = |point: Vec2| {
            self.items_at(point, reach).find(|&index| self.items[index].kind != PieceKind::Terrain)
        };
        if movable(ends[0]).is_none() {
            ends.reverse();
        }
        let held =
            movable(ends[0]).filter(|_| kind != JointKind::Rope || ends[0].distance(ends[1]) > reach)?;
        let holder = self.items_at(ends[1], reach).find(|&index| index != held);
        let mut joint = Joint::new(kind, self.name(held), round_to_mm(ends[0]).into());
        (joint.to, joint.end) = (
            holder.map(|index| self.name(index)),
            (kind == JointKind::Rope).then_some(round_to_mm(ends[1]).into()),
        );
        self.base.joints.push(joint);
        Some(Part::Joint(self.base.joints.len() - 1))
    }

    /// Lets everything fall into place, with no damage.
    pub fn settle(&mut self) -> Result<(), FileError> {
        let (mut layout, before) = (Layout::new(&self.to_level())?, self.items.clone());
        layout.world.settle(SETTLE_TICKS);
        for (index, piece) in self.order().into_iter().zip(&layout.pieces) {
            let Ok(body) = layout.world.body(piece.body) else { continue };
            let (item, degrees) = (&mut self.items[index], wrap_degrees(body.angle().to_degrees()));
            if body.position().distance(item.at)
                + wrap_degrees(degrees - item.degrees).abs().to_radians() * piece.reach
                > SETTLE_TOLERANCE
            {
                (item.at, item.degrees) = (round_to_mm(body.position()), degrees);
            }
        }
        self.carry_joints(&before);
        Ok(())
    }
}

/// Wraps an angle to ±180°, and rounds it to a hundredth of a degree.
fn wrap_degrees(degrees: f32) -> f32 {
    (100.0 * (180.0 - (180.0 - degrees).rem_euclid(360.0))).round() / 100.0 + 0.0
}

#[cfg(test)]
mod tests {
    use birds_rules::{Material, Outline};

    use super::*;

    /// A ball on a rope under a plank.
    fn pendulum() -> Draft {
        let item =
            |shape, x, y| Item { at: Vec2::new(x, y), ..Item::new(PieceKind::Block(Material::Wood), shape) };
        let mut draft = Draft {
            items: vec![item(Outline::Rect([4.0, 0.4]), 10.0, 5.0), item(Outline::Circle(0.5), 11.0, 2.0)],
            ..Draft::default()
        };
        draft.join(JointKind::Rope, [Vec2::new(11.0, 2.0), Vec2::new(11.0, 5.0)], 0.1).unwrap();
        draft
    }

    #[test]
    fn every_built_in_level_comes_back_unchanged() {
        for playable in crate::catalogue::Catalogue::built_in().levels {
            assert_eq!(Draft::from(playable.level.clone()).to_level(), playable.level);
        }
    }

    #[test]
    fn a_rope_follows_each_of_its_pieces() {
        let mut draft = pendulum();
        draft.shift(&[Part::Item(0)].into(), Vec2::X, Vec2::new(10.0, 5.0), 90.0);
        assert_eq!(draft.base.joints[0].ends(), [Vec2::new(11.0, 2.0), Vec2::new(11.0, 6.0)]);
    }

    #[test]
    fn copying_renaming_and_deleting_leave_every_joint_valid() {
        let mut draft = pendulum();
        let copies = draft.duplicate(&[Part::Item(0), Part::Item(1)].into());
        assert_eq!((copies.len(), draft.base.joints[1].end), (3, Some([15.0, 5.0])));
        for id in [draft.items[0].id.clone(), None, Some("bob".into())] {
            draft.rename(3, id);
            draft.to_level().check().unwrap();
        }
        draft.delete(&[Part::Item(0)].into());
        assert_eq!(draft.base.joints.iter().map(|joint| joint.piece.as_str()).collect::<Vec<_>>(), ["bob"]);
    }

    #[test]
    fn settling_sets_a_ball_on_the_ground() {
        let mut draft = pendulum();
        draft.delete(&[Part::Item(0)].into());
        draft.settle().unwrap();
        assert!(draft.items[0].at.distance(Vec2::new(11.0, 0.5)) < 0.005);
    }
}
