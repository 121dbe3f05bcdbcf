//! Levels to and from JSON.

use phys::WorldDef;
use serde_json::Value;

use super::model::Level;
use crate::file::{self, FileError, Invalid};
use crate::layout::Layout;
use crate::pack::Pack;

impl Level {
    /// Reads and checks a level in our own format. One that names a pack needs [`load`](Self::load) or
    /// [`from_json_with`](Self::from_json_with).
    pub fn from_json(bytes: &[u8]) -> Result<Self, FileError> {
        file::from_checked_json(bytes, Self::FORMAT, Self::finish_reading)
    }

    /// The same, where `pack` reads the pack's file that the level names, if it names one.
    pub fn from_json_with(
        bytes: &[u8],
        pack: impl FnOnce(&str) -> Result<Pack, FileError>,
    ) -> Result<Self, FileError> {
        file::from_checked_json(bytes, Self::FORMAT, |level: &mut Self| {
            if let Some(name) = &level.pack {
                let in_pack = |error: FileError| FileError::new(error.fault, format!("in `{name}`: {error}"));
                let found = file::check_reference(name).and_then(|()| pack(name).map_err(in_pack));
                level.use_pack(&found.map_err(Invalid::under("pack"))?);
            }
            level.finish_reading()
        })
    }

    pub(crate) fn finish_reading(&mut self) -> Result<(), Invalid> {
        self.check_declared_format()?;
        self.look_up_kinds();
        self.locate_fault()?;
        // Only building shows whether a chain is buried in its load.
        if self.lowest_format() > 1 && !self.joints.is_empty() {
            Layout::build(self, WorldDef::default())?;
        }
        Ok(())
    }

    /// The level as JSON, with one piece to a line.
    pub fn to_json(&self) -> String {
        // Going through text keeps each f32 in its shortest form.
        let text = serde_json::to_string(self).unwrap_or_default();
        let members: serde_json::Map<String, Value> = serde_json::from_str(&text).unwrap_or_default();
        let lines = members.iter().map(|(key, value)| match value {
            Value::Array(items) if key != "extra" && items.iter().any(Value::is_object) => {
                let items: Vec<String> = items.iter().map(on_one_line).collect();
                format!("  \"{key}\": [\n    {}\n  ]", items.join(",\n    "))
            }
            _ => format!("  \"{key}\": {}", member(key, value)),
        });
        format!("{{\n{}\n}}\n", lines.collect::<Vec<_>>().join(",\n"))
    }
}

/// Elsewhere 2.0 is written as 2, but in an `extra` they may differ.
fn member(key: &str, value: &Value) -> String {
    if key == "extra" { value.to_string() } else { on_one_line(value) }
}

fn on_one_line(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(on_one_line).collect::<Vec<_>>().join(", ")),
        Value::Object(members) => {
            let members = members
                .iter()
                .map(|(key, value)| format!("{}: {}", Value::from(key.as_str()), member(key, value)));
            format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
        }
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        _ => value.to_string(),
    }
}
