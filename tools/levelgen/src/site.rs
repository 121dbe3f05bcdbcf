//! A building site: it sets pieces down by their feet, so that what is stacked neither floats nor overlaps.

use birds_rules::{Block, Level, Material, Outline, PieceKind, Pig, PigKind, Terrain, Tnt};
use scenes::Random;

/// Metres: the thickness of a post or plank.
pub const THICK: f32 = 0.4;

pub struct Site<'a> {
    pub level: Level,
    pub random: &'a mut Random,
    /// What the structure under way is mostly made of, and the rest.
    pub materials: [Material; 2],
    /// The pigs that may live here, weakest first.
    pub residents: &'static [PigKind],
}

/// To the millimetre, which keeps files readable.
pub fn tidy(values: [f32; 2]) -> [f32; 2] {
    values.map(|value| (1000.0 * value).round() / 1000.0)
}

impl Site<'_> {
    /// A multiple of 0.2 from `low` to `high`.
    pub fn size(&mut self, low: f32, high: f32) -> f32 {
        (5.0 * self.random.between(low, high)).round() / 5.0
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.random.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len())]
    }

    pub fn material(&mut self) -> Material {
        self.materials[usize::from(self.one_in(3))]
    }

    /// Sets a block down on `[x, y]`. Like the others, it returns the height of its top.
    pub fn block(&mut self, shape: Outline, material: Material, height: f32, [x, y]: [f32; 2]) -> f32 {
        self.level.blocks.push(Block::new(shape, material, tidy([x, y + 0.5 * height])));
        y + height
    }

    pub fn rect(&mut self, size: [f32; 2], material: Material, foot: [f32; 2]) -> f32 {
        self.block(Outline::Rect(tidy(size)), material, size[1], foot)
    }

    pub fn roof(&mut self, size: [f32; 2], material: Material, foot: [f32; 2]) -> f32 {
        self.block(Outline::Triangle(tidy(size)), material, size[1], foot)
    }

    pub fn ball(&mut self, radius: f32, material: Material, foot: [f32; 2]) -> f32 {
        self.block(Outline::Circle(radius), material, 2.0 * radius, foot)
    }

    /// Gives the newest block an id that is unique while each structure adds a joint, and returns it.
    pub fn name_last_block(&mut self, noun: &str) -> String {
        let id = format!("{noun} {}", self.level.joints.len());
        self.level.blocks.last_mut().into_iter().for_each(|block| block.id = Some(id.clone()));
        id
    }

    pub fn tnt(&mut self, [x, y]: [f32; 2]) -> f32 {
        self.level.tnt.push(Tnt::new(tidy([x, y + 0.5])));
        y + 1.0
    }

    /// Sets down a pig that is at most `room` across.
    pub fn pig(&mut self, room: f32, [x, y]: [f32; 2]) {
        let radius = |kind: PigKind| match self.level.usual_outline(PieceKind::Pig(kind)) {
            Outline::Circle(radius) => (kind, radius),
            _ => (kind, 0.5),
        };
        let fitting: Vec<_> = self
            .residents
            .iter()
            .map(|&kind| radius(kind))
            .filter(|&(_, radius)| 2.0 * radius < room)
            .collect();
        if !fitting.is_empty() {
            let (kind, radius) = self.pick(&fitting);
            self.level.pigs.push(Pig::new(kind, tidy([x, y + radius])));
        }
    }

    /// Terrain with these corners around `at`.
    pub fn land(&mut self, corners: &[[f32; 2]], at: [f32; 2]) {
        self.level
            .terrain
            .push(Terrain::new(Outline::Polygon(corners.iter().copied().map(tidy).collect()), tidy(at)));
    }

    /// `bays` rooms side by side from `[x, y]`: posts, with planks that meet on top of them.
    pub fn storey(&mut self, bays: usize, [span, height]: [f32; 2], [x, y]: [f32; 2]) -> f32 {
        let (posts, planks) = (self.material(), self.material());
        for post in 0..=bays {
            self.rect([THICK, height], posts, [x + span * post as f32, y]);
        }
        for bay in 0..bays {
            // The outermost planks cover their whole posts.
            let [left, right] =
                [bay == 0, bay + 1 == bays].map(|is_end| if is_end { 0.5 * THICK } else { 0.0 });
            let middle = x + span * (bay as f32 + 0.5) + 0.5 * (right - left);
            self.rect([span + left + right, THICK], planks, [middle, y + height]);
        }
        y + height + THICK
    }
}
