//! The sky, the distance, the ground and terrain.

use birds_rules::phys::Vec2;

use super::figure::{Figure, edges};
use crate::pen::{Pen, noise, oval};
use crate::{Canvas, Colour, View};

const EARTH: Colour = Colour::hex(0x8b5e3c);
const PEBBLE: Colour = Colour::hex(0xa47650);
const GRASS: Colour = Colour::hex(0x6dbb45);
const HAZE: Colour = Colour::hex(0xe9f6f3);
/// The most things of one kind in a row, however wide the view.
const MOST_IN_A_ROW: f32 = 200.0;
/// Metres between the studs of a plate or a belt.
const STUD_SPACING: f32 = 0.6;

/// Draws a thing every `spacing` metres across the view, given its x and a seed.
fn row(canvas: &mut dyn Canvas, view: &View, spacing: f32, draw: impl Fn(&mut Pen<'_>, f32, i64)) {
    let reach = 0.5 * view.size.x / view.scale / spacing + 2.0;
    if 2.0 * reach < MOST_IN_A_ROW {
        let [first, last] = [-reach, reach].map(|side| (view.center.x / spacing + side) as i64);
        let mut pen = Pen::new(canvas, view);
        (first..=last)
            .for_each(|index| draw(&mut pen, spacing * (index as f32 + 0.6 * noise(index, 9)), index));
    }
}

/// The view of a far layer, which shares the horizon but pans and zooms less.
fn distant(view: &View, nearness: f32) -> View {
    let scale = view.scale.powf(nearness) * (view.size.y / 26.0).powf(1.0 - nearness);
    let center = Vec2::new(view.center.x * nearness, view.center.y * view.scale / scale);
    View { size: view.size, center, scale }
}

pub(crate) fn backdrop(canvas: &mut dyn Canvas, view: &View, seconds: f32) {
    canvas.blend(Vec2::ZERO, view.size, [Colour::hex(0x6bb8ee), HAZE]);
    let sun = view.size * Vec2::new(0.82, 0.2);
    for (radius, opacity) in [(0.11, 0.15), (0.08, 0.25), (0.05, 1.0)] {
        canvas.disc(sun, radius * view.size.min_element(), Colour::hex(0xfff8d8).faded(opacity));
    }
    let mut sky = distant(view, 0.1);
    sky.center.x -= 0.15 * seconds;
    row(canvas, &sky, 12.0, cloud);
    row(canvas, &distant(view, 0.2), 9.0, mountain);
    row(canvas, &distant(view, 0.4), 11.0, |pen, x, seed| {
        let radius = 9.0 + 5.0 * noise(seed, 1);
        pen.disc([x, 1.6 + 1.8 * noise(seed, 2) - radius], radius, Colour::hex(0xb3dcb4));
    });
    row(canvas, &distant(view, 0.6), 4.5, tree);
}

fn cloud(pen: &mut Pen<'_>, x: f32, seed: i64) {
    let mut pen = pen.at([x, 11.0 + 9.0 * noise(seed, 3)], 0.7 + 0.6 * noise(seed, 4));
    pen.limb(&[[-1.9, 0.0], [1.9, 0.0]], 1.1, Colour::WHITE);
    pen.disc([-0.7, 0.45], 0.9, Colour::WHITE);
    pen.disc([0.6, 0.65], 1.1, Colour::WHITE);
}

fn mountain(pen: &mut Pen<'_>, x: f32, seed: i64) {
    let mut pen = pen.at([x, 0.0], 5.0 + 4.5 * noise(seed, 5));
    pen.fill(&[[-1.3, 0.0], [0.0, 1.0], [1.3, 0.0]], Colour::hex(0xbdd8ea));
    pen.fill(&[[0.25, 0.0], [0.0, 1.0], [-1.3, 0.0]], Colour::hex(0xb0cde4));
    pen.fill(&[[-0.26, 0.8], [0.0, 1.0], [0.26, 0.8], [0.03, 0.74]], Colour::hex(0xeef6fb));
}

fn tree(pen: &mut Pen<'_>, x: f32, seed: i64) {
    let (mut pen, leaves) = (pen.at([x, 0.0], 0.6 + 0.5 * noise(seed, 6)), Colour::hex(0x97cc9c));
    if noise(seed, 7) < 0.5 {
        pen.line(&[[0.0, 0.0], [0.0, 1.5]], 0.25, Colour::hex(0x9db497));
        pen.fill(&oval([0.0, 2.0], [0.9, 1.2], 0.0), leaves);
    } else {
        pen.disc([0.0, 0.1], 0.9, leaves);
        pen.disc([1.0, 0.0], 0.6, leaves);
    }
}

/// The backdrop of a level with no gravity of its own.
pub(crate) fn space(canvas: &mut dyn Canvas, view: &View) {
    canvas.blend(Vec2::ZERO, view.size, [Colour::hex(0x1b1f4b), Colour::hex(0x3b3472)]);
    for star in 0..140 {
        let drift = view.center * Vec2::new(-0.002, 0.002);
        let at = (Vec2::new(noise(3, star), noise(4, star)) + drift).rem_euclid(Vec2::ONE) * view.size;
        canvas.disc(
            at,
            view.size.y * (0.001 + 0.002 * noise(5, star)),
            Colour::WHITE.faded(0.4 + 0.6 * noise(6, star)),
        );
    }
}

/// What lies below the horizon where there is no ground.
pub(crate) fn chasm(canvas: &mut dyn Canvas, view: &View) {
    let horizon = view.to_pixels(Vec2::ZERO).y;
    if horizon < view.size.y {
        canvas.blend(
            Vec2::new(0.0, horizon.max(0.0)),
            view.size,
            [Colour::hex(0x4a3222), Colour::hex(0x120b08)],
        );
    }
}

/// One stretch of it, from left to right.
pub(crate) fn ground(canvas: &mut dyn Canvas, view: &View, stretch @ [from, to]: [f32; 2]) {
    let horizon = view.to_pixels(Vec2::ZERO).y;
    let [left, right] = stretch.map(|x| view.to_pixels(Vec2::new(x, 0.0)).x.clamp(0.0, view.size.x));
    if horizon >= view.size.y || left >= right {
        return;
    }
    canvas.blend(
        Vec2::new(left, horizon.max(0.0)),
        view.size.with_x(right),
        [EARTH, EARTH.mixed(Colour::INK, 0.3)],
    );
    canvas.blend(Vec2::new(left, horizon), Vec2::new(right, horizon + 0.35 * view.scale), [GRASS; 2]);
    row(canvas, view, 0.8, |pen, x, seed| {
        if x - 0.45 < from || x + 0.45 > to {
            return;
        }
        pen.fill(&[[x - 0.45, -0.3], [x + 0.45, -0.3], [x, -0.5 - 0.15 * noise(seed, 1)]], GRASS);
        if noise(seed, 2) < 0.5 {
            let size = 0.12 + 0.15 * noise(seed, 4);
            pen.fill(&oval([x, -1.0 - 4.0 * noise(seed, 3)], [1.5 * size, size], 0.0), PEBBLE.faded(0.7));
        }
    });
}

/// Grass on the edges that face up. It is drawn before all earth, so that none shows where terrain overlaps. `up_at` gives
/// that direction at a point, both in the figure's frame.
pub(crate) fn turf(pen: &mut Pen<'_>, figure: &Figure, up_at: impl Fn(Vec2) -> Vec2) {
    for [from, to] in edges(&figure.rim) {
        let out = -(to - from).normalize_or_zero().perp();
        if out.dot(up_at(from.midpoint(to))) > 0.55 {
            pen.limb(&[from, to], 0.26, GRASS);
        } else {
            pen.line(&[from, to], 0.1, EARTH.mixed(Colour::INK, 0.5));
        }
    }
}

/// Terrain that is a machine: a riveted plate. A conveyor has a belt that has run `belt` metres, and a trampoline a green rim.
pub(crate) fn plate(pen: &mut Pen<'_>, figure: &Figure, belt: Option<f32>, is_bouncy: bool) {
    figure.fill(pen, Colour::hex(0x5c6a82));
    let rim = if is_bouncy { Colour::hex(0x2fd6a0) } else { Colour::INK };
    pen.border(&figure.rim, if is_bouncy || belt.is_some() { 0.16 } else { 0.07 }, rim);
    let mut before = 0.0;
    for [from, to] in edges(&figure.rim) {
        // The rim runs counter-clockwise, and a belt the other way.
        let (length, first) = (from.distance(to), (-belt.unwrap_or(0.0) - before).rem_euclid(STUD_SPACING));
        let inward = (to - from).normalize_or_zero().perp() * if belt.is_some() { 0.0 } else { 0.16 };
        let studs = (0..MOST_IN_A_ROW as u32).map(|stud| first + STUD_SPACING * stud as f32);
        for along in studs
            .take_while(|&along| along < length)
            .filter(|&along| belt.is_some() || along.min(length - along) > 0.15)
        {
            pen.disc(
                from.lerp(to, along / length) + inward,
                0.06,
                Colour::hex(if belt.is_some() { 0xf2b93d } else { 0xb9c3d6 }),
            );
        }
        before += length;
    }
}

pub(crate) fn terrain(pen: &mut Pen<'_>, figure: &Figure, seed: i64) {
    figure.fill(pen, EARTH);
    for index in 0..(0.6 * figure.size().element_product()).min(MOST_IN_A_ROW) as usize {
        let at = figure.spot(noise(seed, 2 * index), 0.92 * noise(seed, 2 * index + 1));
        figure.scratch(pen, [at, at + Vec2::X * 0.35], 0.12, PEBBLE);
    }
}
