//! Keeps the JSON Schemas in docs/ in step with the types. `BLESS=1` writes them anew.

use super::model::Form;
use crate::pack::Pack;

#[test]
fn the_published_schemas_are_those_that_the_types_give() {
    let generator = || schemars::generate::SchemaSettings::draft07().into_generator();
    for (name, schema) in [
        ("level", generator().into_root_schema_for::<Form>()),
        ("pack", generator().into_root_schema_for::<Pack>()),
    ] {
        let path = format!("{}/../../docs/{name}.schema.json", env!("CARGO_MANIFEST_DIR"));
        let schema = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        if std::env::var_os("BLESS").is_some() {
            std::fs::write(&path, &schema).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == schema,
            "a schema is out of date; run `just bless`"
        );
    }
}
