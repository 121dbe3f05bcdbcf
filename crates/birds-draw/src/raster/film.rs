//! A GIF with one palette, in which a frame holds only the pixels that have changed.

use std::borrow::Cow;
use std::collections::HashMap;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::sheet::Sheet;

/// The palette's last entry stands for a pixel that is as it was.
const UNCHANGED: u8 = 255;
/// Levels of red, green and blue in an even grid of colours, for what the first frame lacks.
const GRID: [u8; 4] = [32, 112, 192, 255];
const LEARNED: usize = UNCHANGED as usize - GRID.len().pow(3);
/// The palette is learned from one pixel in this many.
const SAMPLING: i32 = 5;

pub(super) struct Film {
    encoder: Encoder<Vec<u8>>,
    palette: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 4], u8>,
    /// The last frame, in full colour.
    shown: Vec<[u8; 4]>,
}

impl Film {
    /// Takes its size and palette from a frame, which it does not add.
    pub fn new(sample: &Sheet) -> Result<Self, EncodingError> {
        let mut palette =
            NeuQuant::new(SAMPLING, LEARNED, sample.0.data()).color_map_rgb().as_chunks().0.to_vec();
        palette.extend(
            GRID.map(|red| GRID.map(|green| GRID.map(|blue| [red, green, blue])))
                .as_flattened()
                .as_flattened(),
        );
        let (width, height) = (sample.0.width() as u16, sample.0.height() as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, palette.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, palette, nearest: HashMap::new(), shown: vec![[0; 4]; sample.0.pixels().len()] })
    }

    fn index_of(&mut self, pixel: [u8; 4]) -> u8 {
        let distance = |colour: &[u8; 3]| {
            (0..3).map(|part| u32::from(colour[part].abs_diff(pixel[part])).pow(2)).sum::<u32>()
        };
        let search =
            || (0..UNCHANGED).min_by_key(|&index| distance(&self.palette[usize::from(index)])).unwrap_or(0);
        *self.nearest.entry(pixel).or_insert_with(search)
    }

    /// Shows a frame for `delay` hundredths of a second.
    pub fn add(&mut self, sheet: &Sheet, delay: u16) -> Result<(), EncodingError> {
        let (width, pixels) = (sheet.0.width() as usize, sheet.0.data().as_chunks::<4>().0);
        let rows = || pixels.chunks(width).zip(self.shown.chunks(width));
        let top = rows().position(|(new, old)| new != old).unwrap_or(0);
        let bottom = rows().rposition(|(new, old)| new != old).unwrap_or(0) + 1;
        let indices: Vec<u8> = (top * width..bottom * width)
            .map(|at| if pixels[at] == self.shown[at] { UNCHANGED } else { self.index_of(pixels[at]) })
            .collect();
        self.shown.copy_from_slice(pixels);
        self.encoder.write_frame(&Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            buffer: Cow::Owned(indices),
            ..Frame::default()
        })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}
