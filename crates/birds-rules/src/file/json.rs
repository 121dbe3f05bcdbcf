//! Versioned JSON files. Comments and trailing commas are allowed; all else is strict.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions};
use serde::de::DeserializeOwned;

use super::deserialize::{Node, member, whole};
use super::error::{Fault, FileError};
use super::invalid::{Invalid, PathSegment};
use super::text::decode;

const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Reads a JSON object whose `"format"` is from 1 to `newest_format`. Keys and names may be in any letter
/// case; a repeated key is an error.
pub fn from_json<T: DeserializeOwned>(bytes: &[u8], newest_format: u32) -> Result<T, FileError> {
    from_checked_json(bytes, newest_format, |_| Ok(()))
}

/// Like [`from_json`], then runs `check`, which may also finish the value.
pub(crate) fn from_checked_json<T: DeserializeOwned>(
    bytes: &[u8],
    newest_format: u32,
    check: impl FnOnce(&mut T) -> Result<(), Invalid>,
) -> Result<T, FileError> {
    let text = decode(bytes)?;
    let root = parse(&text)?;
    check_format(&root, newest_format).map_err(|(error, offset)| error.at(&text, offset))?;
    let mut value = T::deserialize(Node(&root)).map_err(|error| error.in_text(&text))?;
    check(&mut value).map_err(|Invalid { path, error }| error.at(&text, value_at(&root, &path).start()))?;
    Ok(value)
}

fn parse(text: &str) -> Result<Value<'_>, FileError> {
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &SYNTAX).map_err(|error| {
        let fault = if matches!(error.kind(), ParseErrorKind::NestingDepthExceeded) {
            Fault::TooLarge
        } else {
            Fault::Malformed
        };
        FileError::new(fault, format!("not valid JSON: {}", error.kind())).at(text, error.range().start)
    })?;
    parsed.value.ok_or_else(|| FileError::new(Fault::Malformed, "the file is empty"))
}

/// Runs first, so that a newer file is reported as such and not for its unknown keys.
fn check_format(root: &Value<'_>, newest: u32) -> Result<(), (FileError, usize)> {
    let Some(format) = member(root, "format") else {
        let message = format!("expected an object with `\"format\": {newest}`");
        return Err((FileError::new(Fault::Malformed, message), root.start()));
    };
    let error = match format.as_number_lit().and_then(|number| whole(number.value).parse::<u32>().ok()) {
        Some(0) | None => {
            FileError::new(Fault::Malformed, format!("`format` must be a whole number, such as {newest}"))
        }
        Some(found) if found > newest => FileError::new(
            Fault::NewerFormat,
            format!("format {found} needs a newer release; this one reads up to format {newest}"),
        ),
        Some(_) => return Ok(()),
    };
    Err((error, format.start()))
}

/// The value at `path`, or its deepest ancestor that is present in the file.
fn value_at<'a>(mut value: &'a Value<'a>, path: &[PathSegment]) -> &'a Value<'a> {
    for step in path {
        let inner = match step {
            PathSegment::Key(key) => member(value, key),
            PathSegment::Index(index) => value.as_array().and_then(|array| array.elements.get(*index)),
        };
        value = match inner {
            Some(inner) => inner,
            None => break,
        };
    }
    value
}
