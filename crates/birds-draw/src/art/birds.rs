//! The birds, facing right. Each has a crest or beak of its own.

use birds_rules::{BirdKind, Kinds};

use crate::Colour;
use crate::pen::{Pen, oval};

const BEAK: Colour = Colour::hex(0xffb627);
const SHELL: Colour = Colour::hex(0xfff6e0);

/// Of a standard bird.
pub(crate) fn colour(kind: BirdKind) -> Colour {
    Kinds::standard().birds[kind.name()].colour.unwrap_or_default().into()
}

pub(crate) fn bird(pen: &mut Pen<'_>, kind: BirdKind, coat: Colour, is_dazed: bool) {
    let dark = coat.mixed(Colour::INK, 0.3);
    for tilt in [-0.5, 0.1] {
        pen.patch(&oval([-1.05, -0.45 * tilt], [0.42, 0.16], tilt), dark);
    }
    crest(pen, kind, dark);
    pen.ball([0.0, 0.0], 1.0, coat);
    pen.fill(&oval([0.14, -0.5], [0.58, 0.37], 0.25), coat.mixed(Colour::WHITE, 0.6));
    pen.fill(&oval([-0.42, 0.55], [0.24, 0.11], 0.7), Colour::WHITE.faded(0.35));
    pen.patch(&oval([-0.45, -0.2], [0.38, 0.22], 0.45), dark);
    markings(pen, kind);
    eyes(pen, is_dazed);
    match kind {
        BirdKind::Boomerang => {
            pen.patch(&[[1.3, 0.16], [1.75, -0.1], [1.95, -0.62], [1.3, -0.25]], Colour::hex(0xff6b4a));
            pen.patch(&[[0.45, -0.1], [0.75, 0.14], [1.35, 0.17], [1.35, -0.27], [0.7, -0.32]], BEAK);
        }
        BirdKind::Dash => pen.patch(&[[0.5, 0.06], [1.75, -0.1], [0.5, -0.3]], BEAK),
        BirdKind::Heavy => pen.patch(&[[0.28, 0.02], [0.7, 0.02], [0.52, -0.48]], BEAK),
        _ => pen.patch(&[[0.38, -0.12], [0.6, 0.06], [1.25, -0.14], [0.6, -0.36]], BEAK),
    }
}

fn crest(pen: &mut Pen<'_>, kind: BirdKind, dark: Colour) {
    match kind {
        BirdKind::Split => {
            for x in [-0.55, 0.0, 0.55] {
                pen.line(&[[0.4 * x, 0.8], [x, 1.4]], 0.12, dark);
                pen.ball([x, 1.45], 0.23, Colour::WHITE);
            }
        }
        BirdKind::Dash => {
            pen.patch(&[[0.35, 0.92], [-1.35, 1.25], [-0.6, 0.5]], dark);
            pen.patch(&[[-0.3, 0.85], [-1.6, 0.7], [-0.8, 0.2]], dark);
        }
        BirdKind::Bomb => {
            pen.limb(&[[0.0, 0.9], [0.0, 1.25], [-0.25, 1.45]], 0.15, Colour::hex(0xe8d5a8));
            pen.disc([-0.33, 1.5], 0.22, Colour::hex(0xff7b29));
            pen.disc([-0.33, 1.5], 0.11, Colour::hex(0xfff3a6));
        }
        BirdKind::Egg => {
            for at in [[-0.36, 1.0], [0.36, 1.0], [0.0, 1.13]] {
                pen.ball(at, 0.27, Colour::hex(0xe5484d));
            }
        }
        BirdKind::Heavy => {
            pen.patch(&[[-0.7, 0.6], [-0.62, 1.25], [-0.1, 0.9]], dark);
            pen.patch(&[[0.75, 0.55], [0.75, 1.2], [0.2, 0.9]], dark);
        }
        BirdKind::Balloon => pen.patch(&[[0.0, 0.85], [-0.28, 1.32], [0.28, 1.32]], dark),
        _ => {
            pen.patch(&oval([-0.3, 1.08], [0.38, 0.15], -0.8), dark);
            pen.patch(&oval([0.04, 1.15], [0.36, 0.15], -1.4), dark);
        }
    }
}

fn markings(pen: &mut Pen<'_>, kind: BirdKind) {
    match kind {
        BirdKind::Dash => pen.line(&[[-0.9, 0.32], [0.85, 0.32]], 0.26, Colour::INK),
        BirdKind::Heavy => {
            [0.16, 0.62].into_iter().for_each(|x| pen.disc([x, 0.27], 0.36, Colour::hex(0xe9cfa5)))
        }
        BirdKind::Balloon => pen.disc([0.1, -0.2], 0.24, Colour::hex(0xf58a6b)),
        BirdKind::Egg => {
            for at in [[-0.55, 0.3], [-0.28, 0.2], [-0.3, 0.68]] {
                pen.disc(at, 0.08, Colour::hex(0xa9805a));
            }
        }
        _ => {}
    }
}

fn eyes(pen: &mut Pen<'_>, is_dazed: bool) {
    for x in [0.18, 0.62] {
        pen.ball([x, 0.3], 0.28, Colour::WHITE);
        if is_dazed {
            pen.line(&[[x - 0.12, 0.18], [x + 0.12, 0.42]], 0.08, Colour::INK);
            pen.line(&[[x - 0.12, 0.42], [x + 0.12, 0.18]], 0.08, Colour::INK);
        } else {
            pen.disc([x + 0.07, 0.29], 0.11, Colour::INK);
        }
    }
}

pub(crate) fn egg(pen: &mut Pen<'_>) {
    pen.patch(&oval([0.0, 0.05], [0.9, 1.1], 0.0), SHELL);
    for at in [[-0.35, 0.3], [0.3, 0.5], [0.2, -0.35]] {
        pen.disc(at, 0.14, Colour::hex(0xc9a070));
    }
}
