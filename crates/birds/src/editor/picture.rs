//! Draws the draft, with the grid, the selection and what a check has marked.

use birds_draw::View;
use birds_rules::PieceKind;
use birds_rules::phys::Vec2;
use eframe::egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind};

use super::board::{Board, Grip, REACH};
use super::draft::{Draft, Part};
use super::palette::Tool;
use crate::stage::Stage;
use crate::theme::{BLUE, INK, RED};

/// Metres: the least that a framed view shows to the right of the sling, and above the ground.
const LEAST_SHOWN: Vec2 = Vec2::new(28.0, 10.0);
/// Points. Grid lines any closer would be a haze.
const CLOSEST_LINES: f32 = 9.0;

pub fn framing(draft: &Draft, size: Vec2) -> View {
    let [low, high] = draft.bounds(draft.parts().chain([Part::Sling])).unwrap_or_default();
    let high = high.max(LEAST_SHOWN + Vec2::X * draft.base.sling[0]);
    View::framing(size, [low.x - 4.0, high.x + 2.0], high.y + 2.0)
}

pub fn level(stage: &mut Stage, draft: &Draft) {
    stage.art().landscape(0.0);
    grid(stage);
    let mut art = stage.art();
    art.terrain(
        draft
            .items
            .iter()
            .filter(|item| item.kind == PieceKind::Terrain)
            .map(|item| (&item.shape, item.pose())),
    );
    let queue: Vec<_> = draft.base.birds.iter().map(|&kind| (kind, draft.base.bird_radius(kind))).collect();
    art.sling(draft.base.sling.into(), Some(Vec2::ZERO), &queue);
    for (index, item) in draft.items.iter().enumerate().filter(|(_, item)| item.kind != PieceKind::Terrain) {
        art.piece(item.kind, &item.shape, item.pose(), index);
    }
    draft.base.joints.iter().for_each(|joint| art.joint(joint.kind, joint.ends(), joint.reach()));
    // A shape that is not valid has no art, and must still be found.
    for index in (0..draft.items.len()).filter(|&index| draft.items[index].shape.shapes().is_err()) {
        outline(stage, draft, Part::Item(index), RED);
    }
}

fn grid(stage: &Stage) {
    let (rect, stroke) = (stage.painter.clip_rect(), Stroke::new(1.0, INK.gamma_multiply(0.1)));
    let Some(step) = [1.0, 5.0, 25.0].into_iter().find(|step| step * stage.view.scale > CLOSEST_LINES) else {
        return;
    };
    let [low, high] = [rect.left_bottom(), rect.right_top()].map(|corner| stage.to_level(corner) / step);
    let at = |line: i32| stage.to_screen(Vec2::splat(step * line as f32));
    (low.x as i32..=high.x as i32)
        .for_each(|line| _ = stage.painter.vline(at(line).x, rect.top()..=at(0).y, stroke));
    (low.y.max(1.0) as i32..=high.y as i32)
        .for_each(|line| _ = stage.painter.hline(rect.x_range(), at(line).y, stroke));
}

pub fn outline(stage: &Stage, draft: &Draft, part: Part, colour: Color32) {
    let stroke = Stroke::new(2.5, colour);
    let ring = |at: Vec2, radius: f32| _ = stage.painter.circle_stroke(stage.to_screen(at), radius, stroke);
    match part {
        Part::Item(index) => {
            let corners = draft.items[index].corners().into_iter().map(|corner| stage.to_screen(corner));
            stage.painter.add(Shape::closed_line(corners.collect(), stroke));
        }
        Part::Joint(index) => {
            draft.base.joints[index].ends().into_iter().for_each(|end| ring(end, REACH + 2.0))
        }
        Part::Sling => ring(draft.base.sling.into(), stage.view.scale),
    }
}

/// The selection, and what the tool would do at the pointer.
pub fn tool(stage: &mut Stage, draft: &Draft, board: &Board, tool: &Tool, pointer: Option<Pos2>) {
    let (stroke, point) = (Stroke::new(2.0, BLUE), pointer.map(|at| stage.to_level(at)));
    board.selection.iter().for_each(|&part| outline(stage, draft, part, BLUE));
    let chain = |stage: &Stage, corners: &[Vec2]| {
        let points: Vec<Pos2> = corners
            .iter()
            .copied()
            .chain(point.map(|point| board.snap.point(point)))
            .map(|at| stage.to_screen(at))
            .collect();
        points.iter().for_each(|&at| _ = stage.painter.circle(at, 5.0, Color32::WHITE, stroke));
        stage.painter.add(Shape::line(points, stroke));
    };
    match tool {
        Tool::Select => {
            for (grip, at) in board.handles(draft, stage.view.scale) {
                let (rect, roundness) = (
                    Rect::from_center_size(stage.to_screen(at), [12.0; 2].into()),
                    if grip == Grip::Turn { 6 } else { 0 },
                );
                stage.painter.rect(rect, roundness, Color32::WHITE, stroke, StrokeKind::Middle);
            }
            if let Some((drag, pointer)) =
                board.drag.as_ref().filter(|drag| drag.grip == Grip::Lasso).zip(pointer)
            {
                stage.painter.rect(
                    Rect::from_two_pos(stage.to_screen(drag.from), pointer),
                    0,
                    BLUE.gamma_multiply(0.1),
                    stroke,
                    StrokeKind::Middle,
                );
            }
        }
        Tool::Place(item) => {
            if let Some(item) = point.map(|point| board.placed(draft, item, point, REACH / stage.view.scale))
            {
                stage.painter.set_opacity(0.55);
                stage.art().piece(item.kind, &item.shape, item.pose(), 0);
                stage.painter.set_opacity(1.0);
            }
        }
        Tool::Polygon(_, corners) => chain(stage, corners),
        Tool::Join(_, first) => chain(stage, first.as_slice()),
        Tool::Pan => {}
    }
}
