//! The reader against Tiled's format reference: single rules, and laws over generated maps.

mod generate;
mod laws;
mod picture;
mod placement;
mod properties;
mod refusals;
mod spellings;
mod templates;

use std::collections::BTreeMap;
use std::io;

use phys::{Vec2, World, WorldDef};
use phys_tiled::{Error, Map, Solids};

/// The text of files by path. Like an archive, it knows nothing of `..`.
type Files = BTreeMap<String, String>;

const MAP: &str = "maps/map";

fn load_files(files: &Files) -> Result<Map, Error> {
    Map::load_with(MAP, |path| {
        let text = files.get(&path.to_string_lossy().replace('\\', "/"));
        text.map(|text| text.clone().into_bytes()).ok_or(io::ErrorKind::NotFound.into())
    })
}

/// A TMX map of 16-pixel cells with this content, and the other files that it needs.
fn load(content: &str, others: &[(&str, &str)]) -> Result<Map, Error> {
    let map = format!(
        r#"<map orientation="orthogonal" class="cave" width="4" height="4" tilewidth="16" tileheight="16">{content}</map>"#
    );
    let files = others.iter().map(|&(path, text)| (path.to_owned(), text.to_owned()));
    load_files(&files.chain([(MAP.to_owned(), map)]).collect())
}

fn load_objects(objects: &str) -> Map {
    load(&format!("<objectgroup>{objects}</objectgroup>"), &[]).unwrap()
}

fn fixture(name: &str) -> Map {
    Map::load(format!("{}/tests/format/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A world whose coordinates are the map's pixels.
fn world(map: &Map, solids: Solids<'_>) -> Result<World, Error> {
    let mut world = World::new(WorldDef::default()).unwrap();
    map.clone().units_per_pixel(1.0).y_down(true).add_to(&mut world, &solids)?;
    Ok(world)
}

/// The left, top, right and bottom of each collider that is not a grid, to the nearest pixel, sorted.
fn boxes(map: &Map) -> Vec<[i32; 4]> {
    let world = world(map, Solids::all_layers()).unwrap();
    let colliders =
        world.bodies().flat_map(|body| body.colliders()).filter(|collider| collider.tiles().is_none());
    let mut boxes: Vec<_> = colliders
        .map(|collider| {
            let shape = collider.shape();
            let reach = |direction: Vec2| {
                let farthest = shape.vertices().map(|vertex| vertex.dot(direction)).max_by(f32::total_cmp);
                (farthest.unwrap() + shape.radius()).round() as i32
            };
            [-reach(Vec2::NEG_X), -reach(Vec2::NEG_Y), reach(Vec2::X), reach(Vec2::Y)]
        })
        .collect();
    boxes.sort_unstable();
    boxes
}
