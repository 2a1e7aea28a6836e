//! DjVu: a picture of each page, and perhaps the words that were recognised in it.

use djvu_rs::{Bookmark, Document, TextZone, TextZoneKind};
use image::{DynamicImage, RgbaImage};

use crate::error::Error;
use crate::limits;
use crate::scan::Boxed;
use crate::sheet::Area;

/// The library would otherwise keep hundreds of megabytes of pages that are not needed again.
const KEPT_BYTES: usize = 32 << 20;

pub(crate) struct Djvu(Document);

fn error(cause: impl ToString) -> Error {
    Error::Undecoded(cause.to_string())
}

impl Djvu {
    pub(crate) fn open(file: Vec<u8>) -> Result<Self, Error> {
        // The highest bit of a directory's first byte says that its pages follow.
        if file.get(12..20) == Some(b"DJVMDIRM") && file.get(24).is_some_and(|it| it & 0x80 == 0) {
            return Err(Error::Indirect);
        }
        djvu_rs::render_cache::set_budget(KEPT_BYTES);
        Document::from_bytes(file).map(Self).map_err(error)
    }

    pub(crate) fn count(&self) -> usize {
        self.0.page_count()
    }

    /// The titles of its bookmarks, each with its depth from 1.
    pub(crate) fn outline(&self) -> Vec<(String, u8)> {
        let (marks, mut titles) = (self.0.bookmarks().unwrap_or_default(), Vec::new());
        let mut waiting: Vec<(&Bookmark, u8)> = marks.iter().map(|it| (it, 1)).collect();
        while let Some((mark, depth)) = waiting.pop() {
            titles.push((mark.title.clone(), depth));
            waiting.extend(mark.children.iter().map(|it| (it, depth.saturating_add(1))));
        }
        titles
    }

    /// A page with no side longer than `longest`, and its words in the pixels of that.
    pub(crate) fn page(
        &self,
        index: usize,
        longest: u32,
    ) -> Result<(DynamicImage, Vec<Vec<Boxed>>), Error> {
        let page = self.0.page(index).map_err(error)?;
        let (width, height) = (page.display_width(), page.display_height());
        if u64::from(width) * u64::from(height) > limits::PIXELS {
            return Err(Error::TooManyPixels);
        }
        let scale = (longest as f32 / width.max(height) as f32).min(1.0);
        let [wide, high] = [width, height].map(|it| ((it as f32 * scale) as u32).max(1));
        let drawn = page.render_to_size(wide, high).map_err(error)?;
        let picture =
            RgbaImage::from_raw(drawn.width, drawn.height, drawn.data).ok_or(Error::Damaged)?;
        let layer = page.text_layer().map_err(error)?;
        let mut lines = vec![Vec::new()];
        layer.iter().flat_map(|it| &it.zones).for_each(|it| gather(it, scale, &mut lines));
        lines.retain(|it| !it.is_empty());
        Ok((picture.into(), lines))
    }
}

fn gather(zone: &TextZone, scale: f32, lines: &mut Vec<Vec<Boxed>>) {
    if zone.kind == TextZoneKind::Line {
        lines.push(Vec::new());
    }
    if zone.kind != TextZoneKind::Word && !zone.children.is_empty() {
        return zone.children.iter().for_each(|it| gather(it, scale, lines));
    }
    let [left, top, width, height] =
        [zone.rect.x, zone.rect.y, zone.rect.width, zone.rect.height].map(|it| it as f32 * scale);
    // A layer may know only where its lines are, or its paragraphs.
    let rows: Vec<&str> = zone.text.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
    let (widest, high) =
        (rows.iter().map(|it| it.len()).max().unwrap_or(1), height / rows.len() as f32);
    for (index, row) in rows.iter().enumerate() {
        lines.extend((index > 0).then(Vec::new));
        let (top, across) =
            (top + high * index as f32, |at: usize| left + width * at as f32 / widest as f32);
        let words =
            row.split(|it: char| it.is_whitespace() || it.is_control()).filter(|it| !it.is_empty());
        let words = words.map(|word| {
            let at = word.as_ptr() as usize - row.as_ptr() as usize;
            Boxed {
                text: word.to_owned(),
                area: Area {
                    left: across(at),
                    top,
                    right: across(at + word.len()),
                    bottom: top + high,
                },
            }
        });
        if let Some(line) = lines.last_mut() {
            line.extend(words);
        }
    }
}
