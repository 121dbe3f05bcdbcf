//! What an object takes from its template and its tile, and how their files are found.

use std::path::Path;

use phys_tiled::{Fault, Map};

use crate::{boxes, fixture, load};

const TILESET: &str = r#"<tileset name="wood" tilewidth="16" tileheight="8" tilecount="1"/>"#;
const TEMPLATE: &str =
    r#"<template><tileset firstgid="1" source="../wood.tsx"/><object gid="1"/></template>"#;

#[test]
fn an_object_inherits_from_its_template_and_then_from_its_tile() {
    assert_eq!(fixture("class-from-tile.tmx").objects().next().unwrap().class, "coin");
    for present in 0..8 {
        let sources = ["object", "template", "tile"];
        let has = |index: usize| present >> index & 1 == 1;
        let [object, template, tile] = [0, 1, 2].map(|index| match sources[index] {
            name if has(index) => {
                format!("type='{name}'><properties><property name='p' value='{name}'/></properties>")
            }
            _ => "type=''>".into(),
        });
        let tileset = format!("<tileset tilewidth='8' tileheight='8'><tile id='0' {tile}</tile></tileset>");
        let template = format!(
            "<template><tileset firstgid='1' source='s'/><object gid='1' {template}</object></template>"
        );
        let layer = format!("<objectgroup><object template='t' {object}</object></objectgroup>");
        let map = load(&layer, &[("maps/s", &tileset), ("maps/t", &template)]).unwrap();
        let (object, expected) =
            (map.objects().next().unwrap(), (0..3).find(|&index| has(index)).map(|index| sources[index]));
        assert_eq!((object.class.as_str(), object.properties.get("p")), (expected.unwrap_or(""), expected));
    }
}

#[test]
fn an_empty_value_overrides_nothing() {
    let template = r#"<template><object name="door" width="10" height="20"/></template>"#;
    for own in [r#"name="" gid="0" width="0" height="0""#, r#"width="64""#] {
        let map = load(
            &format!("<objectgroup><object template='t' {own}/></objectgroup>"),
            &[("maps/t", template)],
        )
        .unwrap();
        assert_eq!(
            (map.objects().next().unwrap().name.as_str(), boxes(&map)),
            ("door", vec![[0, 0, 10, 20]])
        );
    }
}

#[test]
fn a_tileset_that_only_a_template_uses_gets_no_global_ids() {
    let files = [
        ("maps/kit/t", TEMPLATE),
        ("maps/wood.tsx", TILESET),
        ("maps/rock/wood.tsx", "<tileset tilewidth='4' tileheight='4' tilecount='1'/>"),
    ];
    let map = |other: u32| {
        let objects = format!("<object template='kit/t'/><object gid='{other}'/>");
        load(
            &format!("<tileset firstgid='1' source='rock/wood.tsx'/><objectgroup>{objects}</objectgroup>"),
            &files,
        )
    };
    assert_eq!(boxes(&map(1).unwrap()), [[0, -8, 16, 0], [0, -4, 4, 0]]);
    assert_eq!(map(2).unwrap_err().fault, Fault::Missing);
}

#[test]
fn each_file_is_read_once_however_its_path_is_spelled() {
    let objects = ["kit/t", "./kit//t", r"kit\t", "../maps/kit/t"]
        .map(|path| format!("<object template='{path}'/>"))
        .concat();
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="wood.tsx"/><objectgroup>{objects}</objectgroup></map>"#
    );
    let mut files =
        vec![("../maps/map", map.as_str()), ("../maps/wood.tsx", TILESET), ("../maps/kit/t", TEMPLATE)]
            .into_iter();
    let map = Map::load_with("../maps/map", |path| {
        let (expected, text) = files.next().unwrap();
        assert_eq!(path, Path::new(expected));
        Ok(text.into())
    });
    assert_eq!(boxes(&map.unwrap()), [[0, -8, 16, 0]; 4]);
}

#[test]
fn a_shape_on_a_tile_finds_its_template_from_the_tileset() {
    let tileset = "<tileset tilewidth='16' tileheight='16'><tile id='0'><objectgroup><object template='t' x='2'/></objectgroup></tile></tileset>";
    let files = [("sets/s", tileset), ("sets/t", "<template><object width='4' height='6'/></template>")];
    let map = load(
        "<tileset firstgid='1' source='../sets/s'/><objectgroup><object gid='1' y='16'/></objectgroup>",
        &files,
    );
    assert_eq!(boxes(&map.unwrap()), [[2, 0, 6, 6]]);
}
