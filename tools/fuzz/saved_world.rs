//! Whatever loads must also run, and save again.
#![no_main]

use phys::World;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut world) = World::from_bytes(bytes) {
        (0..2).for_each(|_| world.step());
        if let Some(first) = world.bodies().map(|body| body.id()).find(|id| id.to_bits() % 7 == bytes.len() as u64 % 7) {
            world.remove_body(first).unwrap();
        }
        world.step();
        world.to_bytes();
    }
});
