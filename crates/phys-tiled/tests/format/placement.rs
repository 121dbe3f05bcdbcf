//! Where single tiles and objects land.

use phys::{Cell, QueryFilter, Vec2, World, WorldDef};
use phys_tiled::{Map, Solids};

use crate::{MAP, boxes, fixture, load, load_files, load_objects, world};

const ONE_CELL: &str = r#"<layer width="1" height="1"><data encoding="csv">1</data></layer>"#;

fn tileset(attributes: &str, shapes: &str) -> String {
    format!(
        r#"<tileset firstgid="1" {attributes}><tile id="0"><objectgroup>{shapes}</objectgroup></tile></tileset>"#
    )
}

fn cells(map: &Map) -> Vec<[i32; 2]> {
    map.tiles(&map.layers()[0]).map(|(cell, _)| cell).collect()
}

#[test]
fn fixtures_have_the_boxes_that_tiled_draws() {
    for (name, expected) in [
        ("render-size.tmx", [16, 40, 32, 48]),
        ("object-offset.tmx", [20, 24, 36, 40]),
        ("same-file-name/map.tmx", [16, 28, 32, 32]),
        ("zero-size-object.tmj", [16, 16, 32, 32]),
        ("zero-length-line.tmx", [0, 48, 64, 64]),
    ] {
        assert_eq!(boxes(&fixture(name)), [expected], "{name}");
    }
    assert_eq!(fixture("object-offset.tmx").objects().next().unwrap().center(), Vec2::new(28.0, 32.0));
    assert_eq!(cells(&fixture("empty-tileset.tmx")), [[1, 2]]);
}

#[test]
fn a_tile_object_has_its_center_in_the_middle_of_its_image() {
    // Fitted into 64 x 32 the tile is doubled, and so is its offset. A quarter turn takes (40, -10) to (10, 40).
    let map = load(
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16" fillmode="preserve-aspect-fit"><tileoffset x="4" y="3"/></tileset>
        <objectgroup><object gid="1" width="64" height="32" rotation="90"/></objectgroup>"#,
        &[],
    )
    .unwrap();
    assert!(map.objects().next().unwrap().center().abs_diff_eq(Vec2::new(10.0, 40.0), 1.0e-4));
    assert_eq!(boxes(&map), [[-6, 24, 26, 56]]);
}

#[test]
fn a_shape_that_covers_its_cell_as_drawn_becomes_a_grid_cell() {
    for (attributes, shapes) in [
        (r#"tilewidth="48" tileheight="70" tilerendersize="grid""#, r#"<object width="48" height="70"/>"#),
        (r#"tilewidth="16" tileheight="32""#, r#"<object y="16" width="16" height="16"/>"#),
        (r#"tilewidth="16" tileheight="16""#, r#"<object x="16" width="16" height="16" rotation="90"/>"#),
    ] {
        let map = load(&(tileset(attributes, shapes) + ONE_CELL), &[]).unwrap();
        let world = world(&map, Solids::all_layers()).unwrap();
        let colliders = world.bodies().flat_map(|body| body.colliders());
        let cells: Vec<_> = colliders.map(|collider| collider.tiles().map(|grid| grid.get(0, 0))).collect();
        assert_eq!(cells, [Some(Cell::SOLID)], "{attributes}");
    }
}

#[test]
fn round_shapes_stay_exact_unless_they_are_stretched() {
    for (shape, height, radius) in [("<ellipse/>", 8, 8.0), ("<capsule/>", 4, 4.0)] {
        let shape = format!(r#"<object width="8" height="{height}" rotation="45">{shape}</object>"#);
        for (width, radius) in [(32, radius), (64, 0.0)] {
            let object = format!(
                r#"<objectgroup><object gid="1" x="9e4" width="{width}" height="32"/></objectgroup>"#
            );
            let map = load(&(tileset(r#"tilewidth="16" tileheight="16""#, &shape) + &object), &[]).unwrap();
            let world = world(&map, Solids::all_layers()).unwrap();
            let collider = world.bodies().flat_map(|body| body.colliders()).next().unwrap();
            assert!((collider.shape().radius() - radius).abs() < 1.0e-4, "{shape}, {width}");
        }
    }
}

#[test]
fn slivers_become_segments_and_specks_nothing() {
    for shape in ["", "<ellipse/>", "<capsule/>"] {
        for thin in ["0", "1e-6", "-1e-6"] {
            let sliver = format!(r#"<object x="8" y="4" width="30" height="{thin}">{shape}</object>"#);
            let speck = format!(r#"<object x="8" width="1e-6" height="{thin}">{shape}</object>"#);
            assert_eq!(boxes(&load_objects(&(speck + &sliver))), [[8, 4, 38, 4]], "{sliver}");
        }
        let backwards = format!(r#"<object x="30" y="20" width="-30" height="-10">{shape}</object>"#);
        assert_eq!(boxes(&load_objects(&backwards)), [[0, 10, 30, 20]], "{backwards}");
    }
    let speck = r#"<object><polygon points="0,0 1e-6,0 0,1e-6"/></object>"#;
    assert!(boxes(&load_objects(speck)).is_empty());
}

#[test]
fn a_scale_that_leaves_nothing_is_an_error() {
    for units in [0.0, 1.0e-9, f32::NAN] {
        let map = load_objects(r#"<object width="16" height="16"/>"#).units_per_pixel(units);
        assert!(map.add_to(&mut World::new(WorldDef::default()).unwrap(), &Solids::all_layers()).is_err());
    }
}

#[test]
fn a_polygon_that_cannot_be_filled_collides_along_its_edges() {
    let teeth: String = (0..1100).map(|x| format!("{x},{} ", x % 2)).collect();
    for points in [teeth + "1100,40 0,40", "0,0 100,40 100,0 0,40".into()] {
        let map = load_objects(&format!(r#"<object><polygon points="{points}"/></object>"#));
        let (world, inside) = (world(&map, Solids::all_layers()).unwrap(), Vec2::new(5.0, 20.0));
        assert!(world.overlap_point(inside, QueryFilter::default()).unwrap().is_empty());
        let hit = world.cast_ray(inside, Vec2::NEG_X * 9.0, QueryFilter::default()).unwrap().unwrap();
        assert!((hit.distance - 5.0).abs() < 1.0e-3);
    }
}

#[test]
fn json_data_begins_at_the_start_of_its_layer() {
    let map = r#"{"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16}],
        "layers": [{"type": "tilelayer", "startx": -16, "starty": 32, "width": 2, "height": 1, "data": [0, 1]}]}"#;
    assert_eq!(cells(&load_files(&[(MAP.into(), map.into())].into()).unwrap()), [[-15, 32]]);
}

#[test]
fn a_layer_may_lack_data_or_end_in_a_comma() {
    for (data, expected) in [("", &[][..]), ("<data encoding='csv'>0,1,\n</data>", &[[1, 0]])] {
        let layer = format!(r#"<layer width=" 2 " height="1">{data}</layer>"#);
        assert_eq!(
            cells(&load(&(tileset(r#"tilewidth="8" tileheight="8""#, "") + &layer), &[]).unwrap()),
            expected
        );
    }
}
