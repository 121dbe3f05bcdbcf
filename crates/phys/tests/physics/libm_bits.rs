//! Pins the bits of each `libm` function that the workspace calls. A release of `libm` may round differently, and would
//! then change results while `SIMULATION_VERSION` stayed the same.

use std::collections::BTreeSet;
use std::f64::consts::TAU;
use std::path::Path;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

const INPUTS: u32 = 100_000;

/// A function of up to two numbers, with a digest of its results.
struct Pinned {
    name: &'static str,
    /// Returns `libm`'s result, and the same by another method.
    both: fn(f32, f32) -> [f64; 2],
    /// The spacing of its type's values at 1.
    epsilon: f64,
    digest: u64,
}

const SINGLE: f64 = f32::EPSILON as f64;

#[expect(clippy::disallowed_methods, reason = "the system's functions in f64 are the independent method")]
fn pinned() -> Vec<Pinned> {
    let single = |name, digest, both| Pinned { name, both, epsilon: SINGLE, digest };
    let double = |name, digest, both| Pinned { name, both, epsilon: f64::EPSILON, digest };
    // Dividing fills the low bits.
    fn wide(x: f32) -> f64 {
        f64::from(x) / 3.0
    }
    vec![
        single("sinf", 0x28e8_d242_2bb5_1ff0, |x, _| [libm::sinf(x).into(), f64::from(x).sin()]),
        single("cosf", 0x448b_4f1f_0a02_4964, |x, _| [libm::cosf(x).into(), f64::from(x).cos()]),
        single("sincosf", 0x28e8_d242_2bb5_1ff0, |x, _| [libm::sincosf(x).0.into(), f64::from(x).sin()]),
        single("sincosf", 0x448b_4f1f_0a02_4964, |x, _| [libm::sincosf(x).1.into(), f64::from(x).cos()]),
        single("atanf", 0x0d1d_c512_69a6_4d29, |x, _| [libm::atanf(x).into(), f64::from(x).atan()]),
        single("atan2f", 0x643b_425d_918f_e6a7, |y, x| {
            [libm::atan2f(y, x).into(), f64::from(y).atan2(x.into())]
        }),
        single("expf", 0x5393_9b0a_7b39_eb6b, |x, _| [libm::expf(x).into(), f64::from(x).exp()]),
        single("coshf", 0xe8c4_67a6_9ea8_fb63, |x, _| [libm::coshf(x).into(), f64::from(x).cosh()]),
        single("powf", 0x0473_a68c_2f9a_5e3c, |x, y| {
            [libm::powf(x.abs(), y).into(), f64::from(x.abs()).powf(y.into())]
        }),
        single("cbrtf", 0x35da_7567_e49c_1ae2, |x, _| [libm::cbrtf(x).into(), f64::from(x).cbrt()]),
        single("tanhf", 0x2133_9bfa_77f3_fb1f, |x, _| [libm::tanhf(x).into(), f64::from(x).tanh()]),
        double("sin", 0x7095_21ac_d062_8f6c, |x, _| [libm::sin(wide(x)), wide(x).sin()]),
        double("cos", 0x080b_1b59_a2d2_a76a, |x, _| [libm::cos(wide(x)), wide(x).cos()]),
        double("atan2", 0xdfb7_37a1_8366_3672, |y, x| {
            [libm::atan2(wide(y), x.into()), wide(y).atan2(x.into())]
        }),
        Pinned {
            name: "remainder",
            // `%` is exact, and so is the subtraction.
            both: |x, _| {
                let rest = f64::from(x) % TAU;
                [
                    libm::remainder(x.into(), TAU),
                    if rest.abs() > 0.5 * TAU { rest - TAU.copysign(rest) } else { rest },
                ]
            },
            epsilon: 0.0,
            digest: 0xf550_478d_486b_5bf9,
        },
    ]
}

/// Numbers of everyday size, finite ones of every exponent, and those at which functions change their method.
fn input(rng: &mut Pcg32) -> f32 {
    use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};
    const SPECIAL: [f32; 8] = [0.0, 0.5, 1.0, 2.0, FRAC_PI_4, FRAC_PI_2, PI, f32::MAX];
    let (kind, bits) = (rng.next_u32() % 8, rng.next_u32());
    let size = match kind {
        0 => SPECIAL[bits as usize % SPECIAL.len()],
        1 | 2 => f32::from_bits(bits % f32::INFINITY.to_bits()),
        3 => (bits >> 8) as f32 / 131_072.0,
        _ => (bits >> 8) as f32 / 2_097_152.0,
    };
    if rng.next_u32() & 1 == 0 { size } else { -size }
}

fn results(function: &Pinned) -> impl Iterator<Item = ([f32; 2], [f64; 2])> {
    let mut rng = Pcg32::seed_from_u64(1);
    (0..INPUTS).map(move |_| [input(&mut rng), input(&mut rng)]).map(|[x, y]| ([x, y], (function.both)(x, y)))
}

#[test]
fn libm_gives_the_bits_that_results_were_recorded_with() {
    let digest = |function: &Pinned| {
        let words = results(function).map(|(_, [own, _])| own.to_bits());
        words
            .flat_map(u64::to_le_bytes)
            .fold(0xcbf2_9ce4_8422_2325, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    };
    let changed = pinned().into_iter().filter(|function| digest(function) != function.digest);
    let changed: Vec<String> =
        changed.map(|function| format!("{} {:#018x}", function.name, digest(&function))).collect();
    assert!(changed.is_empty(), "these now give other bits: {changed:#?}");
}

#[test]
fn libm_is_within_two_units_in_the_last_place() {
    for function in pinned() {
        for (inputs, [own, expected]) in results(&function) {
            // Below the normal range the spacing is constant, and above it a result is infinite.
            let tolerance = 2.0 * function.epsilon * (expected.abs() + f64::from(f32::MIN_POSITIVE));
            let overflows = own.is_infinite() && own == f64::from(expected as f32);
            assert!(
                overflows || (own - expected).abs() <= tolerance,
                "{}{inputs:?}: {own}, not {expected}",
                function.name
            );
        }
    }
}

fn add_calls(folder: &Path, names: &mut BTreeSet<String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !["target", "node_modules"].iter().any(|name| path.ends_with(name)) {
            add_calls(&path, names);
        } else if path.extension().is_some_and(|extension| extension == "rs")
            && !path.ends_with("libm_bits.rs")
        {
            let text = std::fs::read_to_string(&path).unwrap();
            let calls = text.split("libm::").skip(1);
            names.extend(
                calls.map(|rest| rest.chars().take_while(char::is_ascii_alphanumeric).collect::<String>()),
            );
        }
    }
}

#[test]
fn every_libm_function_that_the_workspace_calls_is_pinned() {
    let (root, mut called) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), BTreeSet::new());
    ["crates", "tools"].into_iter().for_each(|folder| add_calls(&root.join(folder), &mut called));
    assert!(called.contains("sinf"));
    called.retain(|name| pinned().iter().all(|function| function.name != name));
    assert!(called.is_empty(), "pin these, and call each by its full path: {called:?}");
}
