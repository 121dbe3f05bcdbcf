//! Balloons, treasure and links, and the badges of goals.

use birds_rules::Goal;
use birds_rules::phys::Vec2;

use super::figure::Figure;
use super::gear::STEEL;
use crate::Colour;
use crate::pen::{Pen, oval};

pub(crate) const GEM: Colour = Colour::hex(0xffd23f);
const RUBBER: [u32; 4] = [0xe5484d, 0x3f9be0, 0xf7a52f, 0x8e63d6];

pub(crate) fn rubber(seed: i64) -> Colour {
    Colour::hex(RUBBER[seed as usize % RUBBER.len()])
}

pub(crate) fn balloon(pen: &mut Pen<'_>, figure: &Figure, seed: i64) {
    let (colour, foot, size) = (rubber(seed), figure.spot(0.5, 0.0), figure.size().min_element());
    pen.at(foot, 0.5 * size).patch(&[[0.0, 0.15], [-0.18, -0.2], [0.18, -0.2]], colour);
    figure.fill(pen, colour);
    pen.border(&figure.rim, 0.05, colour.mixed(Colour::INK, 0.6));
    pen.fill(
        &oval(figure.spot(0.32, 0.72).into(), [0.13 * size, 0.06 * size], 0.8),
        Colour::WHITE.faded(0.65),
    );
}

pub(crate) fn treasure(pen: &mut Pen<'_>, figure: &Figure) {
    figure.fill(pen, GEM);
    let facets = [[0.0, 0.64, 1.0, 0.64], [0.2, 1.0, 0.5, 0.0], [0.8, 1.0, 0.5, 0.0]];
    for [x0, y0, x1, y1] in facets {
        figure.scratch(pen, [figure.spot(x0, y0), figure.spot(x1, y1)], 0.05, Colour::hex(0xfff6c8));
    }
    pen.border(&figure.rim, 0.06, Colour::hex(0x9a6410));
}

pub(crate) fn link(pen: &mut Pen<'_>, figure: &Figure) {
    figure.fill(pen, STEEL);
    figure.scratch(pen, [figure.spot(0.3, 0.5), figure.spot(0.7, 0.5)], 0.05, Colour::INK);
    pen.border(&figure.rim, 0.04, Colour::INK);
}

/// A target or a shield, in a frame where its radius is 1.
pub(crate) fn badge(pen: &mut Pen<'_>, goal: Goal) {
    if goal == Goal::Protect {
        let shield = [[-0.8, 0.85], [-0.8, -0.15], [0.0, -1.0], [0.8, -0.15], [0.8, 0.85]];
        pen.fill(&shield, Colour::hex(0x2f7fe0));
        pen.border(&shield, 0.22, Colour::WHITE);
        return;
    }
    for (radius, colour) in [
        (1.0, Colour::WHITE),
        (0.82, Colour::hex(0xd9302f)),
        (0.55, Colour::WHITE),
        (0.28, Colour::hex(0xd9302f)),
    ] {
        pen.disc(Vec2::ZERO, radius, colour);
    }
}
