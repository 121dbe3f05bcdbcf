//! Whatever loads must also run, and save again.
#![no_main]

use phys::World;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut world) = World::from_bytes(bytes) {
        (0..2).for_each(|_| world.step());
        let victim = world.bodies().map(|body| body.id()).nth(bytes.len() % 7);
        if let Some(victim) = victim {
            world.remove_body(victim).unwrap();
        }
        world.step();
        world.to_bytes();
    }
});
