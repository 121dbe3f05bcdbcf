//! The tools, and the panel that offers them.

use birds_rules::phys::{Pose, Vec2};
use birds_rules::{JointKind, Level, Material, Outline, PieceKind, PigKind};
use eframe::egui::{Button, Role, Ui, WidgetInfo, vec2};

use super::item::Item;
use crate::viewport::Viewport;

/// Points.
const ICON: f32 = 44.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Pan,
    Place(Item),
    /// With the corners clicked so far.
    Polygon(PieceKind, Vec<Vec2>),
    /// With a rope's first end, once that is clicked.
    Join(JointKind, Option<Vec2>),
}

impl Tool {
    pub fn advice(&self) -> &'static str {
        match self {
            Self::Select => "Click or drag a box to select; Shift adds. Drag the handles to resize and turn.",
            Self::Pan => "Drag to look around. Scroll or pinch to zoom.",
            Self::Place(_) => "Click to place it. Escape goes back to selecting.",
            Self::Polygon(..) => "Click each corner, then the first again.",
            Self::Join(JointKind::Rope, _) => "Click each end of the rope. An end on nothing is fixed.",
            Self::Join(..) => "Click where two pieces meet, or on one piece to pin it in place.",
        }
    }
}

pub struct Palette {
    pub tool: Tool,
    /// What new shapes are made of.
    material: PieceKind,
}

impl Default for Palette {
    fn default() -> Self {
        Self { tool: Tool::Select, material: PieceKind::Block(Material::Wood) }
    }
}

/// An icon button that shows `reach` metres around the origin. Returns whether it was clicked.
pub fn icon(
    ui: &mut Ui,
    name: &str,
    is_chosen: bool,
    reach: f32,
    draw: impl FnOnce(&mut birds_draw::Painter<'_>),
) -> bool {
    let response = ui.add_sized(vec2(ICON, ICON), Button::new("").selected(is_chosen));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    draw(&mut Viewport::icon(ui, response.rect.shrink(2.0), reach).art());
    response.on_hover_text(name).clicked()
}

/// Offers each material and terrain. Returns whether the choice changed.
pub fn choose_material(ui: &mut Ui, material: &mut PieceKind) -> bool {
    let before = *material;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        Material::ALL
            .iter()
            .for_each(|&choice| _ = ui.selectable_value(material, PieceKind::Block(choice), choice.name()));
        ui.selectable_value(material, PieceKind::Terrain, "earth");
    });
    *material != before
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, level: &Level) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.tool, Tool::Select, "Select");
            ui.selectable_value(&mut self.tool, Tool::Pan, "Pan");
        });
        ui.small("Blocks and terrain");
        if choose_material(ui, &mut self.material) {
            match &mut self.tool {
                Tool::Place(item) if item.has_material() => item.kind = self.material,
                Tool::Polygon(kind, _) => *kind = self.material,
                _ => {}
            }
        }
        ui.horizontal_wrapped(|ui| self.shapes(ui));
        ui.small("Pigs and TNT");
        ui.horizontal_wrapped(|ui| {
            for kind in PigKind::ALL.iter().map(|&kind| PieceKind::Pig(kind)).chain([PieceKind::Tnt]) {
                self.offer(ui, &kind.to_string(), Item::new(kind, level.usual_outline(kind)));
            }
        });
        ui.small("Joints");
        ui.horizontal_wrapped(|ui| {
            for kind in [JointKind::Rope, JointKind::Hinge, JointKind::Weld] {
                let ends = if kind == JointKind::Rope {
                    [Vec2::splat(-0.35), Vec2::splat(0.35)]
                } else {
                    [Vec2::ZERO; 2]
                };
                if icon(
                    ui,
                    kind.name(),
                    matches!(self.tool, Tool::Join(chosen, _) if chosen == kind),
                    0.55,
                    |art| art.joint(kind, ends, 1.03),
                ) {
                    self.tool = Tool::Join(kind, None);
                }
            }
        });
    }

    fn shapes(&mut self, ui: &mut Ui) {
        for (name, shape) in [
            ("post", Outline::Rect([0.4, 2.0])),
            ("plank", Outline::Rect([3.2, 0.4])),
            ("box", Outline::Rect([1.0, 1.0])),
            ("ball", Outline::Circle(0.6)),
            ("log", Outline::Capsule([2.0, 0.6])),
            ("roof", Outline::Triangle([2.4, 1.2])),
        ] {
            self.offer(ui, name, Item::new(self.material, shape));
        }
        let sample = Outline::Polygon(vec![[-0.9, -0.7], [0.9, -0.7], [0.7, 0.7], [0.1, 0.0], [-0.6, 0.4]]);
        if icon(ui, "polygon", matches!(self.tool, Tool::Polygon(..)), 1.1, |art| {
            art.piece(self.material, &sample, Pose::new(Vec2::ZERO, 0.0), 0)
        }) {
            self.tool = Tool::Polygon(self.material, Vec::new());
        }
    }

    fn offer(&mut self, ui: &mut Ui, name: &str, item: Item) {
        let (reach, tool) = (
            item.size().max_element() * if item.kind.is_pig() { 0.55 } else { 0.45 } + 0.35,
            Tool::Place(item.clone()),
        );
        if icon(ui, name, self.tool == tool, reach, |art| art.piece(item.kind, &item.shape, item.pose(), 0)) {
            self.tool = tool;
        }
    }
}
