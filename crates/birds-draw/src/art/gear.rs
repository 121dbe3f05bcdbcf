//! The sling, and joints.

use birds_rules::JointKind;
use birds_rules::phys::Vec2;

use crate::Colour;
use crate::pen::Pen;

const BARK: Colour = Colour::hex(0x8a5a2e);
const BAND: Colour = Colour::hex(0x4a2a22);
const STEEL: Colour = Colour::hex(0xd5dae6);

fn branch(pen: &mut Pen<'_>, points: &[Vec2]) {
    pen.limb(points, 0.3, Colour::hex(0x4d2f16));
    pen.limb(points, 0.19, BARK);
}

/// The post, and the arm and band that lie behind the bird.
pub(crate) fn sling_back(pen: &mut Pen<'_>, sling: Vec2, floor: f32, pouch: Vec2) {
    let at = |x: f32, y: f32| sling + Vec2::new(x, y);
    branch(
        pen,
        &[Vec2::new(sling.x, floor.min(sling.y - 1.0)), at(0.0, -1.0), at(0.42, -0.55), at(0.48, 0.2)],
    );
    pen.limb(&[at(0.48, 0.0), pouch], 0.13, BAND);
}

pub(crate) fn sling_front(pen: &mut Pen<'_>, sling: Vec2, pouch: Vec2) {
    let at = |x: f32, y: f32| sling + Vec2::new(x, y);
    pen.limb(&[at(-0.48, 0.0), pouch], 0.13, BAND);
    pen.disc(pouch, 0.15, BAND);
    branch(pen, &[at(0.0, -1.0), at(-0.42, -0.55), at(-0.48, 0.2)]);
    pen.line(&[at(-0.18, -1.15), at(0.18, -1.15)], 0.3, Colour::hex(0xb5402f));
}

pub(crate) fn joint(pen: &mut Pen<'_>, kind: JointKind, [at, end]: [Vec2; 2], reach: f32) {
    match kind {
        JointKind::Rope => {
            // A shallow parabola with span s and sag d is s + 8d²/3s long.
            let span = at.distance(end);
            let sag = (0.375 * span.max(0.3 * reach) * (reach - span).max(0.0)).sqrt();
            let along = |share: f32| at.lerp(end, share) - Vec2::Y * (4.0 * sag * share * (1.0 - share));
            let points: [Vec2; 11] = std::array::from_fn(|step| along(0.1 * step as f32));
            pen.line(&points, 0.12, Colour::hex(0x6b4a26));
            pen.line(&points, 0.05, Colour::hex(0xe3c48a));
            [at, end].into_iter().for_each(|point| pen.ball(point, 0.14, STEEL));
        }
        JointKind::Hinge => {
            pen.ball(at, 0.22, STEEL);
            pen.disc(at, 0.07, Colour::INK);
        }
        _ => {
            let mut pen = pen.at(at, 0.6);
            pen.patch(&[[-0.3, -0.3], [0.3, -0.3], [0.3, 0.3], [-0.3, 0.3]], STEEL);
            pen.line(&[[-0.16, -0.16], [0.16, 0.16]], 0.08, Colour::INK);
            pen.line(&[[-0.16, 0.16], [0.16, -0.16]], 0.08, Colour::INK);
        }
    }
}
