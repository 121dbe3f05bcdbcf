//! Images, registered by name and all loaded before play.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use eframe::egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions};

/// Pixels. Every graphics card takes a texture of this size.
const LARGEST_SIDE: u32 = 2048;
const MOST_BYTES: u64 = 32 << 20;

#[derive(Debug, thiserror::Error)]
#[error("cannot load the image `{name}` from {path:?}: {cause}")]
pub struct ImageError {
    name: &'static str,
    path: PathBuf,
    cause: Box<dyn std::error::Error>,
}

pub struct Images(BTreeMap<&'static str, (ColorImage, Option<TextureHandle>)>);

impl Images {
    /// Each name comes with its built-in PNG. With a `folder`, every one is read from `NAME.png` there instead.
    pub fn load(registered: &[(&'static str, &[u8])], folder: Option<&Path>) -> Result<Self, ImageError> {
        let load = |&(name, built_in): &(&'static str, &[u8])| {
            let path = folder.unwrap_or(Path::new("")).join(name).with_extension("png");
            let image = if folder.is_some() { read(&path) } else { decode(built_in) };
            image.map(|image| (name, (image, None))).map_err(|cause| ImageError { name, path, cause })
        };
        registered.iter().map(load).collect::<Result<_, _>>().map(Self)
    }

    /// `None` for a name that was not registered.
    pub fn texture(&mut self, ctx: &Context, name: &str) -> Option<TextureId> {
        let (image, texture) = self.0.get_mut(name)?;
        Some(
            texture.get_or_insert_with(|| ctx.load_texture(name, image.clone(), TextureOptions::LINEAR)).id(),
        )
    }
}

fn read(path: &Path) -> Result<ColorImage, Box<dyn std::error::Error>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() || metadata.len() > MOST_BYTES {
        return Err(format!("it is not a file of at most {} MiB", MOST_BYTES >> 20).into());
    }
    decode(&std::fs::read(path)?)
}

fn decode(bytes: &[u8]) -> Result<ColorImage, Box<dyn std::error::Error>> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    if width.max(height) > LARGEST_SIDE {
        return Err(format!("a side is longer than {LARGEST_SIDE} pixels").into());
    }
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    if reader.next_frame(&mut pixels)?.color_type == png::ColorType::GrayscaleAlpha {
        pixels = pixels.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    }
    let size = [width as usize, height as usize];
    let pixels = pixels.get(..4 * size[0] * size[1]).ok_or("its pixels are of an unknown kind")?;
    Ok(ColorImage::from_rgba_unmultiplied(size, pixels))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_or_broken_image_is_named() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("torn.png"), &include_bytes!("../assets/cork.png")[..200]).unwrap();
        for name in ["gone", "torn"] {
            let error = Images::load(&[(name, &[])], Some(folder.path())).err().unwrap().to_string();
            assert!(
                error.contains(&format!("`{name}`")) && error.contains(&format!("{name}.png")),
                "{error}"
            );
        }
    }
}
