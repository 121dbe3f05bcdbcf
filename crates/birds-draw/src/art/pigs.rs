//! The pigs, facing the sling.

use birds_rules::PigKind;
use birds_rules::phys::Vec2;

use crate::Colour;
use crate::pen::{Pen, oval};

pub(crate) const SKIN: Colour = Colour::hex(0xf7a1b0);
const SNOUT: Colour = Colour::hex(0xe8748f);
const GOLD: Colour = Colour::hex(0xffc93c);

/// What shows on a pig's face.
#[derive(Clone, Copy)]
pub(crate) struct Mood {
    pub health: f32,
    /// The unit direction in which it looks, in its own frame.
    pub gaze: Vec2,
    pub is_afraid: bool,
    pub is_blinking: bool,
}

impl Mood {
    pub const CALM: Self = Self { health: 1.0, gaze: Vec2::NEG_X, is_afraid: false, is_blinking: false };
}

pub(crate) fn pig(pen: &mut Pen<'_>, kind: PigKind, skin: Colour, mood: Mood) {
    let snout = if skin == SKIN { SNOUT } else { skin.mixed(Colour::INK, 0.2) };
    for side in [-1.0, 1.0] {
        pen.patch(&[[0.3 * side, 0.9], [0.92 * side, 1.12], [0.88 * side, 0.4]], snout);
    }
    pen.ball([0.0, 0.0], 1.0, skin);
    pen.fill(&oval([-0.3, 0.68], [0.26, 0.1], 0.4), Colour::WHITE.faded(0.45));
    if mood.health < 0.75 {
        pen.disc([0.42, 0.26], 0.34, Colour::hex(0x8a5fb0));
    }
    for x in [-0.46, 0.42] {
        if mood.is_blinking {
            pen.line(&[[x - 0.18, 0.26], [x + 0.18, 0.26]], 0.08, Colour::INK);
        } else {
            pen.ball([x, 0.28], if mood.is_afraid { 0.29 } else { 0.25 }, Colour::WHITE);
            pen.disc(Vec2::new(x, 0.28) + 0.08 * mood.gaze, 0.1, Colour::INK);
        }
    }
    if mood.is_afraid {
        pen.fill(&oval([-0.04, -0.66], [0.17, 0.15], 0.0), Colour::INK);
    } else {
        pen.line(&[[-0.3, -0.58], [-0.05, -0.69], [0.22, -0.65], [0.4, -0.5]], 0.07, Colour::INK);
    }
    trappings(pen, kind);
    pen.patch(&oval([-0.04, -0.16], [0.38, 0.28], 0.0), snout);
    for x in [-0.18, 0.1] {
        pen.fill(&oval([x, -0.16], [0.07, 0.12], 0.0), Colour::hex(0x7d2e46));
    }
    if mood.health < 0.4 {
        pen.line(&[[-0.85, -0.1], [-0.5, -0.45]], 0.17, Colour::hex(0xfff3d6));
        pen.line(&[[-0.85, -0.45], [-0.5, -0.1]], 0.17, Colour::hex(0xfff3d6));
    }
}

fn trappings(pen: &mut Pen<'_>, kind: PigKind) {
    match kind {
        PigKind::Medium => {
            for x in [-0.2, 0.0, 0.2] {
                pen.line(&[[0.6 * x, 0.8], [1.3 * x, 1.22]], 0.09, Colour::hex(0x7d2e46));
            }
        }
        PigKind::Large => {
            for side in [-1.0, 1.0] {
                pen.patch(&[[0.32 * side, -0.62], [0.56 * side, -0.56], [0.68 * side, -0.05]], Colour::WHITE);
            }
        }
        PigKind::Helmet => {
            let steel = Colour::hex(0xa7b2c4);
            pen.patch(&[[-0.82, 0.55], [-0.6, 1.15], [0.6, 1.15], [0.82, 0.55]], steel);
            pen.patch(
                &[[-1.02, 0.5], [-1.02, 0.68], [1.02, 0.68], [1.02, 0.5]],
                steel.mixed(Colour::INK, 0.2),
            );
            pen.line(&[[-0.45, 0.78], [-0.37, 1.04]], 0.09, Colour::WHITE);
        }
        PigKind::King => {
            for x in [-0.36, 0.36, 0.0] {
                pen.patch(&[[x - 0.2, 0.95], [1.35 * x, 1.42], [x + 0.2, 0.95]], GOLD);
            }
            pen.patch(&[[-0.56, 0.76], [-0.56, 1.0], [0.56, 1.0], [0.56, 0.76]], GOLD);
            pen.disc([0.0, 0.88], 0.08, Colour::hex(0xd9305a));
        }
        _ => {}
    }
}
