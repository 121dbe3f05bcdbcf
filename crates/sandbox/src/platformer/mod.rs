//! A side-scroller on a Tiled map: its keys and its picture.

mod run;
#[cfg(test)]
mod tests;

use std::path::Path;

use eframe::egui::{Align2, Color32, FontId, Key, Stroke, Ui};
use foley::{Sound, Speaker};
use phys::{BodyRef, Cell, TileGrid, Vec2};
use phys_tiled::Map;
use run::{HERO, Input, Run, role};

use crate::app::{Demo, elapsed, field, steering};
use crate::lens::Lens;

/// Tiles: half the least that is in sight.
const HALF: Vec2 = Vec2::new(10.0, 8.0);
const SKY: Color32 = Color32::from_rgb(150, 205, 240);
const EARTH: Color32 = Color32::from_rgb(139, 94, 60);
const GRASS: Color32 = Color32::from_rgb(100, 180, 70);
const TIMBER: Color32 = Color32::from_rgb(219, 160, 90);
const INK: Color32 = Color32::from_rgb(43, 34, 51);

pub struct Platformer {
    start: Run,
    run: Run,
    /// Seconds that are due, below one tick.
    backlog: f32,
    /// Where the hero was a tick ago.
    last_place: Option<Vec2>,
    facing: f32,
}

impl Platformer {
    pub fn new(map: Option<&Path>, layer: Option<&str>) -> Result<Self, Box<dyn std::error::Error>> {
        let built_in =
            || Map::load_with("meadow.tmj", |_| Ok(include_bytes!("../../assets/meadow.tmj").into()));
        let start = Run::new(&map.map_or_else(built_in, Map::load)?, layer)?;
        Ok(Self { run: start.clone(), start, backlog: 0.0, last_place: None, facing: 1.0 })
    }

    fn play(&mut self, ui: &Ui, speaker: &mut Speaker) -> Result<(), phys::Error> {
        let held = |keys: &[Key]| {
            ui.input(|input| keys.iter().any(|&key| input.key_down(key) || input.key_pressed(key)))
        };
        let input = Input {
            run: steering(ui.ctx()),
            jump: held(&[Key::Space, Key::ArrowUp, Key::W]),
            drop: held(&[Key::ArrowDown, Key::S]),
        };
        self.facing = if input.run == 0.0 { self.facing } else { input.run };
        self.backlog += elapsed(ui.ctx()).as_secs_f32();
        while self.backlog >= self.run.world.tick_seconds() {
            self.backlog -= self.run.world.tick_seconds();
            self.last_place = Some(self.run.world.body(self.run.hero)?.position());
            let Run { gems, falls, has_won, climb, .. } = self.run;
            self.run.tick(input)?;
            let news = [
                (self.run.gems > gems, Sound::Clink),
                (self.run.falls > falls, Sound::Lament),
                (self.run.has_won != has_won, Sound::Fanfare),
                (climb < -10.0 && self.run.climb == 0.0, Sound::Thump),
            ];
            news.into_iter().filter(|&(happened, _)| happened).for_each(|(_, sound)| speaker.cue(sound, 0.6));
        }
        Ok(())
    }
}

fn draw_tiles(lens: &Lens, origin: Vec2, grid: &TileGrid) {
    let [low, high] = lens.area().map(|corner| (corner - origin) / grid.cell_size());
    let span = |axis: usize| low[axis] as u32..(high[axis] as u32 + 1).min(grid.size()[axis]);
    let cells = span(1).flat_map(|row| span(0).map(move |column| (column, row, grid.get(column, row))));
    for (column, row, cell) in cells.filter(|(.., cell)| !cell.is_empty()) {
        let at = |x: f32, y: f32| {
            origin
                + grid.cell_size()
                    * Vec2::new(column as f32 + x, row as f32 + if cell.is_hanging() { 1.0 - y } else { y })
        };
        let [left, right] = cell.heights();
        let (floor, fill) =
            if cell.is_one_way() { ([left - 0.3, right - 0.3], TIMBER) } else { ([0.0; 2], EARTH) };
        let mut corners = vec![at(0.0, floor[0]), at(1.0, floor[1]), at(1.0, right), at(0.0, left)];
        corners.dedup();
        corners.pop_if(|last| *last == at(0.0, floor[0]));
        lens.solid(&corners, 0.0, fill, fill);
        let above = grid.get(column, row + 1);
        if !cell.is_one_way()
            && !cell.is_hanging()
            && (cell != Cell::SOLID || above.is_empty() || above.is_one_way())
        {
            lens.painter.line_segment(
                [at(-0.02, left - 0.07), at(1.02, right - 0.07)].map(|end| lens.to_screen(end)),
                Stroke::new(0.2 * lens.scale, GRASS),
            );
        }
    }
}

fn draw_body(lens: &Lens, body: BodyRef<'_>, fraction: f32) {
    let pose = body.interpolated(fraction);
    let patch = |corners: &[[f32; 2]], fill| {
        lens.solid(
            &corners.iter().map(|&corner| pose.position + Vec2::from(corner)).collect::<Vec<_>>(),
            0.0,
            fill,
            INK,
        )
    };
    for collider in body.colliders() {
        match (collider.tiles(), body.user_data()) {
            (Some(grid), _) => draw_tiles(lens, pose.position, grid),
            (_, role::GEM) => patch(
                &[[0.0, -0.45], [0.35, 0.1], [0.18, 0.35], [-0.18, 0.35], [-0.35, 0.1]],
                Color32::from_rgb(235, 80, 170),
            ),
            (_, role::GOAL) => {
                patch(&[[0.0, 0.6], [1.1, 1.05], [0.0, 1.5]], Color32::from_rgb(255, 201, 60));
                patch(&[[-0.1, -1.5], [0.0, -1.5], [0.0, 1.5], [-0.1, 1.5]], Color32::WHITE);
            }
            (_, role::LIFT) => lens.collider(collider, pose, Color32::from_rgb(130, 140, 165)),
            (_, role::CRATE) => lens.collider(collider, pose, TIMBER),
            _ => lens.collider(collider, pose, EARTH),
        }
    }
}

impl Demo for Platformer {
    fn frame(&mut self, ui: &mut Ui, speaker: &mut Speaker) -> Result<(), phys::Error> {
        self.play(ui, speaker)?;
        let Run { world, hero, bounds: [low, high], has_won, .. } = &self.run;
        let (place, fraction) = (world.body(*hero)?.position(), self.backlog / world.tick_seconds());
        let place = self
            .last_place
            .filter(|last| last.distance(place) < 2.0)
            .map_or(place, |last| last.lerp(place, fraction));
        let rect = field(ui).rect;
        let mut lens = Lens::new(ui, rect, place, HALF, SKY);
        let half = lens.area()[1] - place;
        // It stays within the map, unless the hero has left that.
        lens.center = place
            .min(*high - half)
            .max(*low + half)
            .clamp(place - half + 1.0, (place + half - 1.0).max(place - half + 1.0));

        world.bodies().filter(|body| !body.is_character()).for_each(|body| draw_body(&lens, body, fraction));
        let spine = Vec2::Y * 0.5 * (HERO.y - HERO.x);
        lens.solid(&[place - spine, place + spine], 0.5 * HERO.x, Color32::from_rgb(247, 128, 47), INK);
        for x in [-0.02, 0.2] {
            lens.solid(&[place + Vec2::new(x * self.facing, 0.25)], 0.07, INK, Color32::WHITE);
        }
        if *has_won {
            lens.painter.text(
                rect.center_top() + [0.0, 60.0].into(),
                Align2::CENTER_CENTER,
                "You made it!",
                FontId::proportional(40.0),
                INK,
            );
        }
        Ok(())
    }

    fn restart(&mut self) {
        self.run.clone_from(&self.start);
    }

    fn help(&self) -> &'static str {
        "The arrow keys run, Space jumps, and Down drops through a platform."
    }

    fn status(&self) -> String {
        let column = self.run.world.body(self.run.hero).map_or(0.0, |hero| hero.position().x);
        format!("column {column:.0}, gems {}, falls {}", self.run.gems, self.run.falls)
    }
}
