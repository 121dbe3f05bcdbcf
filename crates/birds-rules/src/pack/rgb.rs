//! A colour as files write it.

use serde::{Deserialize, Serialize};

/// Red, green and blue, in sRGB. Files write it as `"#ff8800"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(extend("pattern" = "^#[0-9a-fA-F]{6}$")))]
#[serde(into = "String", try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl From<Rgb> for String {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] =
            number.ok_or("a colour is # and six hexadecimal digits, such as #ff8800")?.to_be_bytes();
        Ok(Self(rgb))
    }
}
