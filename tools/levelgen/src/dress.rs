//! Makes a draft a level of another game, with that game's materials, pigs and birds.

use birds_rules::{Level, Material, Outline, Pack, PieceKind, PigKind};
use scenes::Random;

/// One of the `names`, if there are any; now and then none, so that the standard kind stays.
fn pick<'a>(names: impl Iterator<Item = &'a String>, random: &mut Random) -> Option<String> {
    let names: Vec<&String> = names.collect();
    names.get(random.below(3 * names.len() + 1) / 3).map(|&name| name.clone())
}

/// A material may give way to one of the pack's that is like it, a pig to one that is no larger, and a bird to any.
/// `reference` is how the level names the pack's file.
pub fn dress(level: &mut Level, pack: &Pack, reference: &str, random: &mut Random) {
    let kinds = &pack.kinds;
    for &material in Material::ALL {
        let alike = kinds.materials.iter().filter(|(_, def)| def.like.unwrap_or(Material::Wood) == material);
        let own = pick(alike.map(|(name, _)| name), random);
        level
            .blocks
            .iter_mut()
            .filter(|block| block.material == material)
            .for_each(|block| block.own_material = own.clone());
    }
    let radii = |level: &Level| -> Vec<f32> {
        let radius = |&kind| {
            if let Outline::Circle(radius) = level.usual_outline(PieceKind::Pig(kind)) { radius } else { 0.0 }
        };
        PigKind::ALL.iter().map(radius).collect()
    };
    let built_for = radii(level);
    level.pack = Some(reference.into());
    level.use_pack(pack);
    let shared = radii(level);
    for pig in &mut level.pigs {
        let room = built_for[pig.kind as usize];
        let size = |def: &birds_rules::PigDef| {
            def.radius.unwrap_or(built_for[def.like.unwrap_or(PigKind::Small) as usize])
        };
        pig.own_kind =
            pick(kinds.pigs.iter().filter(|(_, def)| size(def) <= room).map(|(name, _)| name), random);
        let radius = pig.own_kind.as_ref().map_or(shared[pig.kind as usize], |name| size(&kinds.pigs[name]));
        pig.at = crate::site::tidy([pig.at[0], pig.at[1] + radius - room]);
    }
    for index in 0..level.birds.len() {
        level.own_birds.extend(pick(kinds.birds.keys(), random).map(|name| (index, name)));
    }
    // The new kinds are yet to be looked up.
    level.use_pack(pack);
}
