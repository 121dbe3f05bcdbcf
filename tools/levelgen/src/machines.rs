//! Structures that need level format 2. Like the others, each is built rightwards from a spot on the ground, and returns its
//! width.

use birds_rules::{
    Balloon, Joint, JointKind, Material, Motor, Outline, Region, RegionKind, Terrain, Treasure,
};

use crate::site::{Site, THICK, tidy};
use crate::structures::Structure;

pub const MACHINES: [Structure; 4] = [
    (windmill, &["mill", "windmill"]),
    (hoist, &["hoist", "derrick"]),
    (airship, &["airship", "gondola"]),
    (pond, &["pond", "moat", "ferry"]),
];

/// Metres. The ground of a level with a pond reaches this far each way.
const GROUND_REACH: f32 = 100.0;
/// Newtons: over twice the weight of the heaviest deck with its load.
const AIRSHIP_LIFT: f32 = 160.0;

fn joint(kind: JointKind, piece: &str, at: [f32; 2], end: [f32; 2]) -> Joint {
    let mut joint = Joint::new(kind, piece, tidy(at));
    joint.end = Some(tidy(end));
    joint
}

/// Sails that turn in front of a pig.
fn windmill(site: &mut Site<'_>, [x, y]: [f32; 2]) -> f32 {
    let reach = site.size(2.4, 3.4);
    let hub = [x + reach, y + reach + site.size(1.0, 1.6)];
    site.rect([2.0 * reach, THICK], Material::Stone, [hub[0], hub[1] - 0.5 * THICK]);
    let mut axle = Joint::new(JointKind::Hinge, site.name_last_block("sails"), tidy(hub));
    axle.motor = Some(Motor::new(site.pick(&[-60.0, -40.0, 40.0, 60.0]), 2000.0));
    site.level.joints.push(axle);
    site.pig(2.0, [x + 2.0 * reach + 1.4, y]);
    2.0 * reach + 2.4
}

/// A boulder on a chain, over a pig in a hut.
fn hoist(site: &mut Site<'_>, [x, y]: [f32; 2]) -> f32 {
    let [radius, drop, length] = [(0.8, 1.0), (2.0, 3.6), (2.0, 4.0)].map(|(low, high)| site.size(low, high));
    let (roof, middle) = (site.storey(1, [2.8, 2.0], [x, y]), x + 1.4);
    site.pig(2.0, [middle, y]);
    let top = site.ball(radius, Material::Stone, [middle, roof + drop]);
    let boulder = site.name_last_block("boulder");
    site.level.terrain.push(Terrain::new(Outline::Rect([1.2, 0.4]), tidy([middle, top + length + 0.3])));
    site.level.joints.push(joint(JointKind::Chain, &boulder, [middle, top], [middle, top + length]));
    2.8
}

/// A deck that two balloons hold up against its moorings, with a pig and a treasure.
fn airship(site: &mut Site<'_>, [x, y]: [f32; 2]) -> f32 {
    let (length, height) = (site.size(4.4, 5.4), site.size(4.0, 8.0));
    let floor = site.rect([length, THICK], Material::Wood, [x + 0.5 * length, y + height]);
    let deck = site.name_last_block("deck");
    for (side, end) in [(-1.0, x), (1.0, x + length)] {
        let mut balloon = Balloon::new(0.5 * AIRSHIP_LIFT, tidy([end, floor + 3.7]));
        let id = balloon.id.insert(format!("balloon {}", site.level.balloons.len())).clone();
        let mut line = joint(JointKind::Rope, &id, [end, floor + 3.0], [end, floor]);
        line.to = Some(deck.clone());
        site.level.balloons.push(balloon);
        site.level.joints.extend([line, joint(JointKind::Rope, &deck, [end, floor], [end + 0.6 * side, y])]);
    }
    site.pig(2.0, [x + 0.5 * length, floor]);
    site.level.treasure.push(Treasure::new(tidy([x + 0.8, floor + 0.35])));
    length
}

/// A pig on a raft.
fn pond(site: &mut Site<'_>, [x, y]: [f32; 2]) -> f32 {
    let (width, depth) = (site.size(8.0, 10.0), 3.0);
    let middle = x + 0.5 * width;
    let ground = site.level.ground.get_or_insert_with(|| vec![[-GROUND_REACH, GROUND_REACH]]);
    let shore = ground.pop().unwrap_or_default();
    ground.extend([[shore[0], x], [x + width, shore[1]]].map(tidy));
    site.level.terrain.push(Terrain::new(Outline::Rect(tidy([width, 1.0])), tidy([middle, y - depth - 0.5])));
    let water = Outline::Rect(tidy([width, depth - 0.4]));
    site.level.regions.push(Region::new(RegionKind::Water, water, tidy([middle, y - 0.5 * depth - 0.2])));
    // It floats half under, and a little deeper with its load.
    let deck = site.rect([5.0, 1.2], Material::Wood, [middle, y - 1.3]);
    for side in [-1.0, 1.0] {
        site.rect([0.6, 0.8], Material::Ice, [middle + 1.8 * side, deck]);
    }
    site.pig(2.0, [middle, deck]);
    width
}
