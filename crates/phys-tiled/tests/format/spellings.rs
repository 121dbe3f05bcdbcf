//! Other ways to write a generated map, none of which changes its meaning.

use quick_xml::escape::escape;
use serde_json::{Value, json};

use crate::generate::{Generator, TILES_PER_SET, items, walk, with};

const FLAGS: u64 = 0xf << 28;

fn take(object: &mut Value, key: &str) -> Option<Value> {
    object.as_object_mut().unwrap().remove(key)
}

/// The JSON of Tiled 1.1, in which properties are keyed by name and tiles by id.
pub fn to_old_json(file: &mut Value) {
    walk(file, &mut |object| {
        if let Some(list) = take(object, "properties") {
            let entries =
                items(&list).iter().map(|entry| (entry["name"].as_str().unwrap(), entry["value"].clone()));
            object["properties"] = entries.collect();
        }
        if let Some(tiles) = take(object, "tiles") {
            for mut tile in items(&tiles).iter().cloned() {
                let id = take(&mut tile, "id").unwrap().to_string();
                object["tileproperties"][&id] = take(&mut tile, "properties").unwrap();
                object["tiles"][&id] = tile;
            }
        }
    });
}

/// Tiled 1.9's name for the class of a tile or object. Some tools write both names, one empty or `null`.
pub fn to_class_attribute(file: &mut Value) {
    walk(file, &mut |object| {
        if object.get("rotation").is_some() || object.get("objectgroup").is_some() {
            object["class"] = std::mem::replace(&mut object["type"], json!(""));
        }
    });
}

/// Moves the tilesets to files that share one name, and the values of each object to a template. An object
/// overrides some at random, and its template then has other values. Returns the new files by path.
pub fn split(map: &mut Value, random: &mut Generator) -> Vec<(String, Value)> {
    let mut files = Vec::new();
    for (index, entry) in map["tilesets"].as_array_mut().unwrap().iter_mut().enumerate() {
        let reference =
            json!({ "firstgid": take(entry, "firstgid"), "source": format!("../sets/{index}/tiles") });
        files.push((
            format!("sets/{index}/tiles"),
            with(std::mem::replace(entry, reference), "type", "tileset"),
        ));
    }
    walk(&mut map["layers"], &mut |object| {
        if object.get("rotation").is_some() {
            let name = format!("kit/{}", object["id"]);
            files.push((format!("maps/{name}"), extract_template(object, random)));
            object["template"] = json!(format!("./{name}"));
        }
    });
    files
}

fn extract_template(object: &mut Value, random: &mut Generator) -> Value {
    let mut base = json!({ "x": 99, "y": 99, "properties": [] });
    let has_area = object["width"] != 0 && object["height"] != 0;
    let has_shape = ["ellipse", "capsule", "polygon"].iter().any(|key| object.get(key).is_some());
    let overrides: [(&[&str], bool, Value); 6] = [
        (&["name"], object["name"] != "", json!({ "name": "other" })),
        (&["type"], object["type"] != "", json!({ "type": "other" })),
        (&["rotation"], true, json!({ "rotation": 33 })),
        (&["width", "height"], has_area, json!({ "width": 5, "height": 7 })),
        (&["gid"], object.get("gid").is_some(), json!({ "gid": 0x8000_0006_u32 })),
        (
            &["ellipse", "capsule", "polygon"],
            has_shape,
            random.pick(&[
                json!({ "point": true }),
                json!({ "ellipse": true }),
                json!({ "polygon": [{ "x": 1, "y": 2 }] }),
            ]),
        ),
    ];
    for (keys, can_override, other) in overrides {
        let values = if can_override && random.coin() {
            other
        } else {
            keys.iter().filter_map(|&key| Some((key, take(object, key)?))).collect()
        };
        base.as_object_mut().unwrap().extend(values.as_object().unwrap().clone());
    }
    object["properties"].as_array_mut().unwrap().retain(|property| {
        let overrides = random.coin();
        let other = json!({ "name": property["name"], "type": "class", "value": { "other": 1 } });
        base["properties"].as_array_mut().unwrap().push(if overrides { other } else { property.clone() });
        overrides
    });
    let Some(gid) = base["gid"].as_u64() else { return json!({ "type": "template", "object": base }) };
    let (index, per_set, first) = ((gid & !FLAGS) - 1, u64::from(TILES_PER_SET), random.int(1, 9) as u64);
    json!({
        "type": "template",
        "tileset": { "firstgid": first, "source": format!("../../sets/{}/tiles", index / per_set) },
        "object": with(base, "gid", gid & FLAGS | (first + index % per_set)),
    })
}

/// A map, tileset or template as XML.
pub fn to_xml(file: &Value) -> String {
    element(file["type"].as_str().unwrap(), file)
}

fn element(tag: &str, value: &Value) -> String {
    let (mut attributes, mut content) = (String::new(), String::new());
    let join = |list: &Value, text: &dyn Fn(&Value) -> String, between: &str| {
        items(list).iter().map(text).collect::<Vec<_>>().join(between)
    };
    let each = |tag: &str, list: &Value| join(list, &|item| element(tag, item), "");
    let csv = |ids: &Value| join(ids, &Value::to_string, ",\n");
    let layer =
        |layer: &Value| element(&layer["type"].as_str().unwrap().replace("tilelayer", "layer"), layer);
    for (key, field) in value.as_object().unwrap() {
        match key.as_str() {
            "type" if !["object", "tile"].contains(&tag) => {}
            "imageheight" => {}
            "imagewidth" => {
                content += &element("image", &json!({ "width": field, "height": value["imageheight"] }))
            }
            "tilesets" => content.insert_str(0, &each("tileset", field)),
            "tiles" => content += &each("tile", field),
            "objects" => content += &each("object", field),
            "layers" => content += &join(field, &layer, ""),
            "tileset" | "tileoffset" | "object" | "objectgroup" => content += &element(key, field),
            "ellipse" | "capsule" | "point" => content += &format!("<{key}/>"),
            "polygon" | "polyline" => {
                let points = join(field, &|point| format!("{},{}", point["x"], point["y"]), " ");
                content += &format!("<{key} points='{points}'/>");
            }
            "data" if tag == "chunk" => content += &csv(field),
            "data" => content += &format!("<data encoding='csv'>{}</data>", csv(field)),
            "chunks" => content += &format!("<data encoding='csv'>{}</data>", each("chunk", field)),
            "properties" => {
                content += &format!(
                    "<properties>{}</properties>",
                    join(field, &|entry| property("property", entry), "\n")
                );
            }
            _ => attributes += &attribute(key, field),
        }
    }
    format!("<{tag}{attributes}>\n{content}</{tag}>\n")
}

fn attribute(key: &str, value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => format!(" {key}=\"{}\"", escape(text)),
        _ => format!(" {key}=\"{value}\""),
    }
}

fn property(tag: &str, entry: &Value) -> String {
    let (kind, content, value) = match &entry["value"] {
        Value::Array(list) => ("list", list.iter().map(|item| property("item", item)).collect(), Value::Null),
        Value::Object(members) if members.is_empty() => ("class", String::new(), Value::Null),
        Value::Object(members) => {
            let members = members
                .iter()
                .map(|(name, value)| property("property", &json!({ "name": name, "value": value })));
            ("class", format!("\n<properties>{}</properties>\n", members.collect::<String>()), Value::Null)
        }
        Value::String(text) if text.contains('\n') => ("", escape(text).into_owned(), Value::Null),
        Value::Number(number) if number.is_f64() => {
            ("float", String::new(), json!(format!("{:e}", number.as_f64().unwrap())))
        }
        value @ Value::Number(_) => ("int", String::new(), value.clone()),
        value @ Value::Bool(_) => ("bool", String::new(), value.clone()),
        value => ("", String::new(), value.clone()),
    };
    let kind = if kind.is_empty() { Value::Null } else { json!(kind) };
    let attributes = [
        ("name", &entry["name"]),
        ("type", &kind),
        ("propertytype", &entry["propertytype"]),
        ("value", &value),
    ];
    format!("<{tag}{}>{content}</{tag}>", attributes.map(|(key, value)| attribute(key, value)).concat())
}
