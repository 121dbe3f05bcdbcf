//! A level that has not been checked yet.

use birds_rules::{BirdKind, Level, Material, PigKind};
use scenes::Random;

use crate::dress::dress;
use crate::machines::MACHINES;
use crate::site::Site;
use crate::structures::STRUCTURES;
use crate::{Brief, Difficulty};

/// Metres. No structure starts farther out, since a bird flies about 50.
const FARTHEST: f32 = 36.0;
const ADJECTIVES: [&str; 16] = [
    "Crooked", "Windy", "Old", "Muddy", "Lonely", "Proud", "Sleepy", "Frosty", "Hidden", "Rickety", "Sunny",
    "Stubborn", "Far", "Noisy", "Misty", "Grand",
];

pub fn draft(random: &mut Random, brief: Brief<'_>) -> Level {
    let (structures, pig_kinds) = match brief.difficulty {
        Difficulty::Easy => (1 + random.below(2), 2),
        Difficulty::Medium => (2 + random.below(2), 4),
        Difficulty::Hard => (2 + random.below(2), 5),
        Difficulty::Any => (1 + random.below(5).div_ceil(2), 2 + random.below(4)),
    };
    let residents = &PigKind::ALL[..pig_kinds];
    let mut site = Site { level: Level::new(""), random, materials: [Material::Wood; 2], residents };
    if site.one_in(4) {
        let height = site.size(1.6, 5.0);
        site.land(&[[-10.0, 0.0], [1.4 + 0.6 * height, 0.0], [1.4, height], [-8.0, height]], [0.0; 2]);
        site.level.sling = crate::site::tidy([0.0, height + 2.0]);
    }

    let mut x = site.size(14.0, 26.0 - 3.0 * structures as f32);
    for index in 0..structures {
        let main = site.pick(&[Material::Wood, Material::Wood, Material::Ice, Material::Stone]);
        site.materials = [main, site.pick(Material::ALL)];
        let is_machine = brief.machines && (index == 0 || site.one_in(3));
        let (build, nouns) = if is_machine { site.pick(&MACHINES) } else { site.pick(&STRUCTURES) };
        if index == 0 {
            site.level.name = format!("{} {}", site.pick(&ADJECTIVES), site.pick(nouns));
        }
        if x < FARTHEST {
            x += build(&mut site, [x, 0.0]) + site.size(1.8, 3.6);
        }
    }
    site.level.birds = (0..structures + 2).map(|_| site.pick(BirdKind::ALL)).collect();
    if let Some((pack, reference)) = brief.pack {
        dress(&mut site.level, pack, reference, site.random);
    }
    site.level
}
