//! The pictures of a PDF. Each is decoded once, however often the book shows it.

use std::collections::HashMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::frame::{Element, Frame};
use super::setter::Setter;
use crate::picture::{Plate, Raster};

/// In points: the size of a pixel on a screen, which is what a book's pictures are made for.
const PIXEL: f32 = 0.75;
/// The most that a picture takes of a column's height.
const MOST_HEIGHT: f32 = 0.8;
/// The most that a square picture takes across, as a share of a diagram's side.
const MOST_SQUARE: f32 = 1.2;

/// A cover this much larger than the page loses its edges, so that no strip stays white.
const MOST_CROPPED: f32 = 1.08;

#[derive(Default)]
pub(super) struct Pictures {
    /// Those that are no JPEG are deflated.
    pub(super) rasters: Vec<Raster>,
    /// By the address of the file's bytes, which the book holds throughout.
    known: HashMap<*const u8, Option<usize>>,
}

impl Pictures {
    fn index_of(&mut self, plate: &Plate) -> Option<usize> {
        *self.known.entry(plate.file.bytes().as_ptr()).or_insert_with(|| {
            let mut raster = plate.raster()?;
            if !raster.is_jpeg {
                raster.bytes = deflated(&raster.bytes);
            }
            self.rasters.push(raster);
            Some(self.rasters.len() - 1)
        })
    }
}

pub(super) fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(5));
    let packed = packer.write_all(bytes).and_then(|()| packer.finish());
    packed.expect("memory takes whatever is written")
}

/// What a page calls the picture with this index.
pub(super) fn name(index: usize) -> String {
    format!("Picture{index}")
}

impl Setter<'_> {
    /// The first page, filled as far as the picture's shape allows. It is measured, as all pages
    /// are, from the corner of the text.
    pub(super) fn cover_page(&mut self, plate: &Plate) -> Option<Frame> {
        let (design, index) = (self.design, self.pictures.index_of(plate)?);
        let (across, down) = (plate.size.0 as f32, plate.size.1 as f32);
        let (fits, covers) = match (design.width / across, design.height / down) {
            (one, other) if one < other => (one, other),
            (one, other) => (other, one),
        };
        let scale = if covers < fits * MOST_CROPPED { covers } else { fits };
        let (width, height, mut page) = (across * scale, down * scale, Frame::default());
        let (x, y) = ((design.width - width) / 2.0, (design.height - height) / 2.0);
        page.add(x - design.left(0), y - design.top, Element::Picture { index, width, height });
        Some(page)
    }

    /// A picture in the middle of `room`, unless its pixels are damaged.
    pub(super) fn picture(&mut self, plate: &Plate, room: f32) -> Option<Frame> {
        let index = self.pictures.index_of(plate)?;
        let (across, down) = (plate.size.0 as f32, plate.size.1 as f32);
        let widest = if plate.is_square() { room.min(MOST_SQUARE * self.board) } else { room };
        let scale = PIXEL.min(widest / across).min(MOST_HEIGHT * self.design.text_height() / down);
        let (width, height) = (across * scale, down * scale);
        let mut frame = Frame::new(height);
        frame.add((room - width) / 2.0, 0.0, Element::Picture { index, width, height });
        Some(frame)
    }
}
