//! What cannot be read is refused by name.

use phys_tiled::{Fault, Solids};

use crate::{MAP, load, load_files, world};

#[test]
fn an_error_names_the_file_the_place_and_the_cause() {
    let files = [
        ("maps/json", r#"{"type": "map", "tilewidth": 8, "tileheight": 8}"#),
        ("maps/self", "<template><object template='self'/></template>"),
        ("maps/cycle.tx", "<template><tileset firstgid='1' source='cycle.tsx'/><object gid='1'/></template>"),
        (
            "maps/cycle.tsx",
            "<tileset><tile id='0'><objectgroup><object template='cycle.tx'/></objectgroup></tile></tileset>",
        ),
        (
            "maps/low",
            "<template><tileset firstgid='5' tilewidth='8' tileheight='8'/><object gid='4'/></template>",
        ),
    ];
    let tileset = |rest: &str| format!("<tileset firstgid='1' name='s' {rest}</tileset>");
    let object =
        |attributes: &str| format!("<objectgroup name='l'><object id='7' {attributes}/></objectgroup>");
    for (content, fault, words) in [
        (tileset("fillmode='crop'>"), Fault::Unsupported, r#"map: tileset "s": unknown `fillmode` "crop""#),
        (tileset("tilerendersize='x'>"), Fault::Unsupported, "unknown `tilerendersize`"),
        (tileset("objectalignment='middle'>"), Fault::Unsupported, "unknown `objectalignment`"),
        (tileset("><image/>"), Fault::Malformed, "`tilewidth` and `tileheight` must be above zero"),
        (
            tileset(">") + &object("gid='1'"),
            Fault::Malformed,
            r#"object 7: tile 0 of tileset "s": it has no size"#,
        ),
        (tileset("source='json'>"), Fault::Malformed, "not a Tiled tileset"),
        (object("x='NaN'"), Fault::Malformed, r#"layer "l": object 7: its position is not a finite number"#),
        (object("rotation='inf'"), Fault::Malformed, "its rotation"),
        (object("template='self'"), Fault::Unsupported, "self: the template is an instance of another"),
        (object("template='cycle.tx'"), Fault::Unsupported, "cycle.tx: a tile object cannot be"),
        (object("template='low'"), Fault::Missing, "low: no tileset has tile 4"),
    ] {
        let error = load(&content, &files).unwrap_err();
        assert!(error.fault == fault && error.to_string().contains(words), "{error:?}");
    }
}

#[test]
fn other_orientations_are_refused() {
    for orientation in ["isometric", "staggered", "hexagonal", "oblique"] {
        let map =
            format!("<map orientation='{orientation}' width='1' height='1' tilewidth='8' tileheight='8'/>");
        let error = load_files(&[(MAP.into(), map)].into()).unwrap_err();
        assert!(error.fault == Fault::Unsupported && error.message.contains(orientation), "{error:?}");
    }
}

#[test]
fn isometric_collision_shapes_are_refused_only_where_they_are_solid() {
    let map = load(
        r#"<tileset firstgid="1" name="s" tilewidth="16" tileheight="16"><grid orientation="isometric"/>
          <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>
        <layer name="shaped" width="2" height="1"><data encoding="csv">2,1</data></layer>
        <layer name="plain" width="1" height="1"><data encoding="csv">2</data></layer>"#,
        &[],
    )
    .unwrap();
    assert_eq!(world(&map, Solids::layer("plain")).unwrap().bodies().count(), 1);
    let error = world(&map, Solids::layer("shaped")).unwrap_err();
    let place = r#"layer "shaped": column 1, row 0: tile 0 of tileset "s""#;
    assert!(error.fault == Fault::Unsupported && error.message.starts_with(place), "{error:?}");
}

#[test]
fn what_instances_copy_from_a_template_is_capped() {
    let (name, points) = ("n".repeat(1 << 20), "1,1 ".repeat(1 << 15));
    let layer = format!("<objectgroup>{}</objectgroup>", "<object template='t'/>".repeat(65));
    for object in
        [format!("<object name='{name}'/>"), format!("<object><polygon points='{points}'/></object>")]
    {
        let error = load(&layer, &[("maps/t", &format!("<template>{object}</template>"))]).unwrap_err();
        assert_eq!(error.fault, Fault::TooLarge);
    }
}
