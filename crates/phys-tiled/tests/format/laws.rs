//! Laws over generated maps.

use phys::{QueryFilter, Vec2, World, WorldDef};
use phys_tiled::{Map, Solids, Tile};
use serde_json::{Value, json};

use crate::generate::{Generator, walk};
use crate::picture::Picture;
use crate::spellings::{split, to_class_attribute, to_old_json, to_xml};
use crate::{Files, MAP, load_files, world};

const MAPS: u64 = 150;

fn single(text: String) -> Files {
    [(MAP.to_owned(), text)].into()
}

/// All that a user can read from a map, a line for each part.
fn describe(map: &Map) -> Vec<String> {
    let tile = |tile: Tile<'_>| {
        let set = (tile.tileset(), tile.tileset_class(), tile.tileset_properties());
        format!("{:?}", (set, tile.id(), tile.flips(), tile.class(), tile.properties(), tile.objects()))
    };
    let mut lines = vec![format!("{:?}", (map.size(), map.tile_size(), map.class(), map.properties()))];
    for layer in map.layers() {
        lines.push(format!("{:?}", (layer.id, &layer.name, &layer.class, layer.offset, &layer.properties)));
        lines.extend(map.tiles(layer).map(|(cell, placed)| format!("{cell:?} {}", tile(placed))));
        lines.extend(layer.objects.iter().map(|object| {
            let place = (
                object.position,
                object.size,
                object.degrees,
                object.center(),
                object.points().collect::<Vec<_>>(),
            );
            format!(
                "{:?}",
                (
                    object.id,
                    &object.name,
                    &object.class,
                    &object.properties,
                    place,
                    map.tile_of(object).map(tile)
                )
            )
        }));
    }
    for solids in [Solids::all_layers(), Solids::all_layers().property("solid").one_way("grip")] {
        lines.push(format!("{:?}", world(map, solids).unwrap().state_hash()));
    }
    lines
}

#[test]
fn colliders_are_where_the_map_is_drawn() {
    let mut counts = [0; 2];
    for seed in 0..MAPS {
        let mut random = Generator::new(seed);
        let json = random.map();
        let map = load_files(&single(json.to_string())).unwrap().y_down(random.coin());
        let map = if random.coin() { map.units_per_pixel(random.pick(&[0.01, 1.0, 3.0])) } else { map };
        let mut world = World::new(WorldDef::default()).unwrap();
        map.add_to(&mut world, &Solids::all_layers()).unwrap();
        for _ in 0..400 {
            let pixel = [random.real(-30, 110), random.real(-30, 90)];
            // A polygon of 24 corners lies up to 0.9% inside its ellipse.
            let [inner, outer] = [0.985, 1.005].map(|growth| Picture { map: &json, growth }.is_solid(pixel));
            if inner == outer {
                let point = map.to_world(Vec2::from(pixel.map(|value| value as f32)));
                let hits = world.overlap_point(point, QueryFilter::default()).unwrap();
                assert_eq!(!hits.is_empty(), inner, "seed {seed}, pixel {pixel:?}");
                counts[usize::from(inner)] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 5000), "{counts:?}");
}

#[test]
fn every_spelling_of_a_map_gives_the_same_result() {
    for seed in 0..MAPS {
        let mut random = Generator::new(seed);
        let json = random.map();
        let expected = describe(&load_files(&single(json.to_string())).unwrap());
        let mut main = json.clone();
        let mut parts = split(&mut main, &mut random);
        parts.push((MAP.to_owned(), main));
        let mixed = parts.into_iter().map(|(path, mut file)| {
            if random.coin() {
                to_class_attribute(&mut file);
            }
            let text = match random.int(0, 2) {
                0 => to_xml(&file),
                1 => file.to_string(),
                _ => {
                    to_old_json(&mut file);
                    file.to_string()
                }
            };
            (path, text)
        });
        for files in [single(to_xml(&json)), mixed.collect()] {
            let found = describe(&load_files(&files).unwrap());
            assert_eq!(found.len(), expected.len(), "seed {seed}");
            found
                .iter()
                .zip(&expected)
                .for_each(|(found, expected)| assert_eq!(found, expected, "seed {seed}"));
        }
    }
}

#[test]
fn objects_with_no_extent_and_empty_tilesets_change_no_collider() {
    let point = json!({ "x": 3, "y": 3 });
    let mut strays =
        vec![json!({}), json!({ "point": true }), json!({ "ellipse": true }), json!({ "capsule": true })];
    for count in 0..4 {
        strays.extend(["polygon", "polyline"].map(|kind| json!({ kind: vec![&point; count] })));
    }
    for seed in 0..MAPS {
        let mut random = Generator::new(seed);
        let mut json = random.map();
        let hash = |text: String| {
            world(&load_files(&single(text)).unwrap(), Solids::all_layers()).unwrap().state_hash()
        };
        let expected = hash(json.to_string());
        walk(&mut json, &mut |group| {
            if let Some(objects) = group.get_mut("objects").and_then(Value::as_array_mut) {
                objects.insert(0, random.pick(&strays));
            }
        });
        let at = random.int(0, 2) as usize;
        let empty = json!({ "firstgid": json["tilesets"][at]["firstgid"], "tilewidth": 0, "tileheight": 0, "tilecount": 0 });
        json["tilesets"].as_array_mut().unwrap().insert(at, empty);
        assert_eq!([hash(json.to_string()), hash(to_xml(&json))], [expected; 2], "seed {seed}");
    }
}

#[test]
fn extreme_numbers_give_a_world_or_leave_it_unchanged() {
    let extremes = [
        json!(0),
        json!(-7),
        json!(1.0e-30),
        json!(1.0e-3),
        json!(3.0e38),
        json!(1.0e39),
        json!(u32::MAX),
        json!(i32::MIN),
    ];
    let mut counts = [0; 2];
    for seed in 0..4 * MAPS {
        let mut random = Generator::new(seed);
        let mut json = random.map();
        walk(&mut json, &mut |object| {
            for field in object.as_object_mut().unwrap().values_mut() {
                if field.is_number() && random.int(0, 150) == 0 {
                    *field = random.pick(&extremes);
                }
            }
        });
        let Ok(map) = load_files(&single(if random.coin() { to_xml(&json) } else { json.to_string() }))
        else {
            continue;
        };
        let mut world = World::new(WorldDef::default()).unwrap();
        let before = world.state_hash();
        let is_added = map.add_to(&mut world, &Solids::all_layers()).is_ok();
        assert!(is_added || world.state_hash() == before, "seed {seed}");
        counts[usize::from(is_added)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}
