//! The things that levels are made of. Each is built rightwards from a spot, and returns its width.

use birds_rules::{Joint, JointKind, Material, Outline};

use crate::site::{Site, THICK, tidy};

/// What builds it, and the nouns that a level may be named for.
pub type Structure = (fn(&mut Site<'_>, [f32; 2]) -> f32, &'static [&'static str]);

/// The first few fit on a hill.
pub const STRUCTURES: [Structure; 9] = [
    (tower, &["tower", "lookout", "spire"]),
    (huts, &["hamlet", "cottages", "farm"]),
    (pyramid, &["pyramid", "cairn", "tomb"]),
    (keep, &["keep", "manor", "barracks"]),
    (hill, &["hill", "heights", "ridge"]),
    (bridge, &["bridge", "crossing", "causeway"]),
    (trap, &["magazine", "quarry", "mine"]),
    (gantry, &["crane", "belfry", "gantry"]),
    (stockade, &["stockade", "pen", "yard"]),
];
const FIT_ON_A_HILL: usize = 3;

/// The largest thing that fits between two posts and under a plank.
fn room(span: f32, height: f32) -> f32 {
    if height < span - THICK { height } else { span - THICK }
}

/// Something to top a flat roof of this width.
fn finial(site: &mut Site<'_>, width: f32, foot: [f32; 2]) {
    let (material, height) = (site.material(), site.size(0.8, 1.6));
    match site.random.below(4) {
        0 => site.pig(width, foot),
        1 => _ = site.ball(0.6, material, foot),
        _ => _ = site.roof([width, height], material, foot),
    }
}

fn tower(site: &mut Site<'_>, [x, mut y]: [f32; 2]) -> f32 {
    let (span, storeys) = (site.size(2.0, 3.0), 2 + site.random.below(4));
    let home = site.random.below(storeys);
    for storey in 0..storeys {
        let (height, middle) = (site.size(1.6, 2.2), [x + 0.5 * span, y]);
        if storey == home || site.one_in(6) {
            site.pig(room(span, height), middle);
        } else if site.one_in(8) {
            site.tnt(middle);
        }
        y = site.storey(1, [span, height], [x, y]);
    }
    finial(site, span + THICK, [x + 0.5 * span, y]);
    span
}

fn huts(site: &mut Site<'_>, [x, y]: [f32; 2]) -> f32 {
    let (count, mut width) = (1 + site.random.below(2), 0.0);
    for _ in 0..count {
        let ([span, height, pitch], material) =
            ([(2.2, 3.4), (1.6, 2.6), (1.0, 1.8)].map(|(low, high)| site.size(low, high)), site.material());
        let (top, middle) = (site.storey(1, [span, height], [x + width, y]), x + width + 0.5 * span);
        site.pig(room(span, height), [middle, y]);
        site.roof([span + 1.0, pitch], material, [middle, top]);
        width += span + 1.4;
    }
    width - 1.4
}

fn pyramid(site: &mut Site<'_>, [x, y]: [f32; 2]) -> f32 {
    let (rows, side) = (3 + site.random.below(4), site.size(0.8, 1.2));
    for row in 0..rows {
        let material = site.materials[row % 2];
        for column in 0..rows - row {
            let along = (column as f32 + 0.5 * row as f32 + 0.5) * (side + 0.1);
            site.rect([side; 2], material, [x + along, y + row as f32 * side]);
        }
    }
    let width = rows as f32 * (side + 0.1);
    site.pig(1.6, [x + 0.5 * width, y + rows as f32 * side]);
    width
}

/// Rows of rooms, each row a room shorter.
fn keep(site: &mut Site<'_>, [x, mut y]: [f32; 2]) -> f32 {
    let (span, bays, is_stepped) = (site.size(2.2, 2.8), 2 + site.random.below(3), site.one_in(2));
    let storeys = (2 + site.random.below(2)).min(bays);
    for storey in 0..storeys {
        let (height, rooms) = (site.size(1.8, 2.4), bays - storey);
        let left = x + span * storey as f32 * if is_stepped { 1.0 } else { 0.5 };
        let home = site.random.below(rooms);
        site.pig(room(span, height), [left + span * (home as f32 + 0.5), y]);
        if rooms > 1 && site.one_in(4) {
            site.tnt([left + span * (((home + 1) % rooms) as f32 + 0.5), y]);
        }
        y = site.storey(rooms, [span, height], [left, y]);
        if storey + 1 == storeys {
            (0..rooms).for_each(|bay| finial(site, span - THICK, [left + span * (bay as f32 + 0.5), y]));
        }
    }
    span * bays as f32
}

fn hill(site: &mut Site<'_>, [x, y]: [f32; 2]) -> f32 {
    let [height, rise, fall] = [(1.6, 5.0), (1.0, 4.0), (0.6, 3.0)].map(|(low, high)| site.size(low, high));
    let (build, _) = site.pick(&STRUCTURES[..FIT_ON_A_HILL]);
    let top = build(site, [x + rise + 0.8, y + height]) + 1.6;
    site.land(&[[0.0, 0.0], [rise + top + fall, 0.0], [rise + top, height], [rise, height]], [x, y]);
    rise + top + fall
}

fn bridge(site: &mut Site<'_>, [x, y]: [f32; 2]) -> f32 {
    let (bays, span, height) = (2 + site.random.below(2), site.size(2.6, 3.4), site.size(3.0, 5.0));
    let (deck, length) = (site.storey(bays, [span, height], [x + 2.4, y]), span * bays as f32);
    site.land(&[[0.0, 0.0], [2.0, 0.0], [2.0, height], [1.2, height]], [x, y]);
    site.land(&[[0.0, 0.0], [2.0, 0.0], [0.8, height], [0.0, height]], [x + length + 2.8, y]);
    let home = site.random.below(bays);
    for bay in 0..bays {
        let middle = x + 2.4 + span * (bay as f32 + 0.5);
        if bay == home {
            site.pig(span, [middle, deck])
        } else {
            finial(site, 1.4, [middle, deck])
        }
        if site.one_in(3) {
            site.pig(1.2, [middle, y]);
        }
    }
    length + 4.8
}

/// A pig in a stone cellar, with a stack of TNT against its wall.
fn trap(site: &mut Site<'_>, [x, y]: [f32; 2]) -> f32 {
    let (span, materials) =
        (site.size(2.2, 3.0), std::mem::replace(&mut site.materials, [Material::Stone; 2]));
    let is_in_front = !site.one_in(3);
    let (cellar, stack) = if is_in_front { (x + 1.4, x + 0.5) } else { (x, x + span + 0.9) };
    let top = site.storey(1, [span, 1.8], [cellar, y]);
    site.materials = materials;
    site.pig(1.8, [cellar + 0.5 * span, y]);
    finial(site, span, [cellar + 0.5 * span, top]);
    let top = (0..=site.random.below(2)).fold(y, |top, _| site.tnt([stack, top]));
    site.ball(0.5, Material::Stone, [stack, top]);
    span + 1.4
}

/// A boulder on a rope, over a pig in a pen.
fn gantry(site: &mut Site<'_>, [x, y]: [f32; 2]) -> f32 {
    let [span, height, radius] = [(4.0, 5.0), (5.4, 7.4), (0.6, 1.0)].map(|(low, high)| site.size(low, high));
    let (middle, drop) = (x + 0.5 * span, site.size(0.8, 1.6));
    [x, x + span].into_iter().for_each(|x| _ = site.rect([0.6, height], Material::Wood, [x, y]));
    site.block(Outline::Capsule(tidy([span + 1.6, 0.5])), Material::Wood, 0.5, [middle, y + height]);
    let beam = site.name_last_block("beam");
    let top = site.ball(radius, Material::Stone, [middle, y + height - drop - 2.0 * radius]);
    let boulder = site.name_last_block("boulder");
    let mut rope = Joint::new(JointKind::Rope, boulder, tidy([middle, top]));
    (rope.to, rope.end) = (Some(beam), Some(tidy([middle, y + height])));
    site.level.joints.push(rope);
    site.pig(1.8, [middle, y]);
    span + 0.8
}

/// A pig between two walls of bricks, open to the sky.
fn stockade(site: &mut Site<'_>, [x, y]: [f32; 2]) -> f32 {
    let span = site.size(3.4, 4.6);
    for wall in [x + 0.5, x + 0.5 + span] {
        let top = (0..3 + site.random.below(4))
            .fold(y, |top, course| site.rect([1.0, 0.8], site.materials[course % 2], [wall, top]));
        site.roof([1.0, 0.8], site.materials[0], [wall, top]);
    }
    site.pig(span - 1.0, [x + 0.5 + 0.5 * span, y]);
    span + 1.0
}
