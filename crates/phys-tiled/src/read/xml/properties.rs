//! Converts `<properties>` to the values of the JSON format.

use serde_json::{Map, Value};

use super::stream::{Node, Stream};
use super::tag::Tag;
use crate::Error;
use crate::read::raw::{Property, typed};

pub fn properties(xml: &mut Stream<'_>, tag: &Tag) -> Result<Vec<Property>, Error> {
    xml.read_all(tag, "property", |xml, tag| {
        Ok(Property { name: tag.required("name")?, kind: String::new(), value: value(xml, tag)? })
    })
}

/// The value of a `<property>`, or of an `<item>` of a list.
fn value(xml: &mut Stream<'_>, tag: &Tag) -> Result<Value, Error> {
    let (mut text, mut members, mut items) = (String::new(), None, Vec::new());
    while let Some(node) = xml.next_node(tag) {
        match node {
            Node::Text(part) => text += &part,
            Node::Element(child) if child.name == "properties" => {
                let list = properties(xml, &child)?.into_iter().map(|member| (member.name, member.value));
                members.get_or_insert_with(Map::new).extend(list);
            }
            Node::Element(child) if child.name == "item" => items.push(item(xml, &child)?),
            Node::Element(_) => {}
        }
    }
    let kind: String = tag.or_default("type")?;
    // Text of several lines is the element's content, and not an attribute.
    let attribute =
        tag.optional::<String>("value")?.filter(|value| !value.is_empty() || text.trim().is_empty());
    Ok(match (kind.as_str(), members) {
        ("list", _) => items.into(),
        (_, Some(members)) => members.into(),
        _ => typed(&kind, attribute.unwrap_or(text).into()),
    })
}

fn item(xml: &mut Stream<'_>, tag: &Tag) -> Result<Value, Error> {
    let mut item = Map::new();
    if let Some(name) = tag.optional::<String>("propertytype")? {
        item.insert("propertytype".into(), name.into());
    }
    item.insert("type".into(), tag.optional("type")?.unwrap_or_else(|| "string".to_owned()).into());
    item.insert("value".into(), value(xml, tag)?);
    Ok(item.into())
}
