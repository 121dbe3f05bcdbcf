//! Whatever is read must read back the same once written, and serve a level that uses all its kinds.
#![no_main]

use birds_rules::{Block, Layout, Level, Material, Outline, Pack, Pig, PigKind};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(pack) = Pack::from_json(bytes) else { return };
    assert_eq!(Pack::from_json(pack.to_json().as_bytes()).as_ref(), Ok(&pack));
    let mut level = Level::new("All kinds");
    for name in pack.kinds.materials.keys() {
        let mut block = Block::new(Outline::Circle(1.0), Material::Wood, [3.0 * level.blocks.len() as f32, 1.0]);
        block.own_material = Some(name.clone());
        level.blocks.push(block);
    }
    for name in pack.kinds.pigs.keys() {
        let mut pig = Pig::new(PigKind::Small, [3.0 * level.pigs.len() as f32, 20.0]);
        pig.own_kind = Some(name.clone());
        level.pigs.push(pig);
    }
    level.use_pack(&pack);
    Layout::new(&level.standalone()).unwrap().step();
});
