//! The text of properties, and what inherits them.

use phys_tiled::{Properties, Solids};

use crate::{fixture, load, world};

fn properties(list: &str) -> Properties {
    load(&format!("<properties>{list}</properties>"), &[]).unwrap().properties().clone()
}

#[test]
fn a_class_is_set_and_has_the_same_members_in_both_formats() {
    for map in ["class-property.tmx", "class-property.tmj"].map(fixture) {
        let values = |name: &str| map.objects().map(|object| object.properties.get(name)).collect::<Vec<_>>();
        assert_eq!(values("solid"), [Some(r#"{"grip":0.5}"#), Some("{}")]);
        assert_eq!(values("solid.grip"), [Some("0.5"), None]);
        for (name, count) in [("solid", 2), ("solid.grip", 1)] {
            let world = world(&map, Solids::all_layers().property(name)).unwrap();
            assert_eq!(world.bodies().flat_map(|body| body.colliders()).count(), count);
        }
    }
}

#[test]
fn a_dot_selects_members_and_items_at_any_depth() {
    let properties = properties(
        r#"<property name="a.b" value="plain"/>
        <property name="a" type="class"><properties>
          <property name="b" value="member"/>
          <property name="c.d" type="list">
            <item type="int" value="10"/>
            <item type="list"><item>x "y"</item></item>
            <item type="class"><properties><property name="value" type="bool" value="false"/></properties></item>
          </property>
        </properties></property>
        <property name="text" value='{"b":1}'/>"#,
    );
    for (path, expected) in [
        ("a.b", Some("plain")),
        ("a.c.d.0", Some("10")),
        ("a.c.d.1", Some(r#"[{"type":"string","value":"x \"y\""}]"#)),
        ("a.c.d.1.0", Some("x \"y\"")),
        ("a.c.d.2.value", Some("false")),
        ("a.c.d.3", None),
        ("a.", None),
        ("text.b", None),
    ] {
        assert_eq!(properties.get(path), expected, "{path}");
    }
}

#[test]
fn a_value_has_one_spelling_for_its_type() {
    for (attributes, text, is_set) in [
        (r#"type="float" value="0.0""#, "0", false),
        (r#"type="float" value="-0""#, "0", false),
        (r#"type="float" value="1e+06""#, "1000000", true),
        (r#"type="float" value="0.10""#, "0.1", true),
        (r#"type="float" value="inf""#, "inf", true),
        (r#"type="int""#, "0", false),
        (r#"type="bool""#, "false", false),
        (r#"type="bool" value="1""#, "true", true),
        (r#"type="list""#, "[]", true),
        (r#"value="0.0""#, "0.0", true),
        ("", "", false),
    ] {
        let properties = properties(&format!("<property name='p' {attributes}/>"));
        assert_eq!((properties.get("p"), properties.is_set("p")), (Some(text), is_set), "{attributes}");
    }
}

#[test]
fn tiles_keep_the_properties_of_old_files() {
    let map = fixture("json-1.1.json");
    assert!(map.tiles(&map.layers()[0]).next().unwrap().1.properties().is_set("solid"));

    let map = load(
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0">
          <properties><property name="a" value="tile"/></properties>
          <properties><property name="b" value="">second</property></properties>
          <objectgroup><properties><property name="a" value="group"/><property name="c" value="group"/></properties></objectgroup>
        </tile></tileset><objectgroup><object gid="1"/></objectgroup>"#,
        &[],
    )
    .unwrap();
    let tile = map.tile_of(map.objects().next().unwrap()).unwrap();
    assert_eq!(["a", "b", "c"].map(|name| tile.properties().get(name).unwrap()), ["tile", "second", "group"]);
}

#[test]
fn maps_layers_tilesets_and_shapes_keep_their_own_classes_and_properties() {
    let map = load(
        r#"<tileset firstgid="1" class="rock" tilewidth="16" tileheight="16">
          <properties><property name="hard" value="very"/></properties>
          <tile id="0"><objectgroup><object type="socket" x="3" y="4"><point/></object></objectgroup></tile>
        </tileset>
        <group offsetx="5"><objectgroup class="props" offsety="2"><object gid="1"/></objectgroup></group>"#,
        &[],
    )
    .unwrap();
    let layer = &map.layers()[1];
    let tile = map.tile_of(&layer.objects[0]).unwrap();
    assert_eq!(
        [map.class(), &layer.class, tile.tileset_class(), &tile.objects()[0].class],
        ["cave", "props", "rock", "socket"]
    );
    assert_eq!([tile.tileset_properties().get("hard"), tile.properties().get("hard")], [Some("very"), None]);
    assert_eq!([layer.offset, tile.objects()[0].position].map(<[f32; 2]>::from), [[5.0, 2.0], [3.0, 4.0]]);
}
