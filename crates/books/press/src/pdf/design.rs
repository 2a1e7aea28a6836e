//! The measures of a book's pages, in points.

use super::text::Style;
use crate::typeface::Face;
use crate::{Edition, Ink, Paper, Unpublishable};

const MM: f32 = 72.0 / 25.4;
/// The distance between baselines, as a share of the type size.
pub(super) const LEADING: f32 = 1.24;
/// The size of variations, as a share of the text's.
pub(super) const VARIATION: f32 = 0.95;
/// The size of captions, footnotes and running heads.
pub(super) const SMALL: f32 = 0.84;

/// In millimetres.
const NARROWEST_FOR_COLUMNS: f32 = 180.0;

pub(super) struct Design {
    pub(super) width: f32,
    pub(super) height: f32,
    /// The margin at the spine, which is the wider.
    inner: f32,
    outer: f32,
    pub(super) top: f32,
    bottom: f32,
    pub(super) columns: usize,
    pub(super) gutter: f32,
    /// The size of the text.
    pub(super) size: f32,
    /// The side of a diagram's board.
    pub(super) board: f32,
    pub(super) ink: Ink,
}

impl Design {
    pub(super) fn new(edition: &Edition) -> Result<Self, Unpublishable> {
        let Paper { width, height } = edition.paper;
        let is_small = width < NARROWEST_FOR_COLUMNS;
        let is_book = edition.sheet.is_none();
        let columns = edition.columns.unwrap_or(if is_small && is_book { 1 } else { 2 });
        // The inner, outer, top and bottom margins, the gutter and the board, in millimetres.
        let (size, lengths): (f32, _) = match (is_small, columns) {
            (true, 1 | 2) if !is_book => (9.2, [11.0, 11.0, 17.0, 11.0, 4.0, 43.0]),
            (false, 1 | 2) if !is_book => (11.0, [16.0, 16.0, 23.0, 15.0, 6.0, 56.0]),
            (true, 1) => (10.5, [18.0, 15.0, 20.0, 17.0, 6.0, 47.0]),
            (true, 2) => (9.2, [15.0, 11.0, 18.0, 14.0, 5.0, 43.0]),
            (false, 1) => (12.0, [34.0, 32.0, 28.0, 26.0, 8.0, 60.0]),
            (false, 2) => (11.0, [22.0, 18.0, 25.0, 22.0, 8.0, 56.0]),
            _ => return Err(Unpublishable::Columns(columns)),
        };
        // The table is for A5 and A4. Other paper keeps their proportions, and nearly their type.
        let model = if is_small { Paper::A5 } else { Paper::A4 };
        let scale = (width / model.width).min(1.1 * height / model.height);
        let [inner, outer, top, bottom, gutter, board] = lengths.map(|length| length * scale * MM);
        let size = size * scale.cbrt();
        Ok(Self {
            width: width * MM,
            height: height * MM,
            inner,
            outer,
            top,
            bottom,
            columns: columns.into(),
            gutter,
            size,
            board,
            ink: edition.ink.unwrap_or(Ink::BlackAndWhite),
        })
    }

    pub(super) fn leading(&self) -> f32 {
        self.size * LEADING
    }

    /// The left margin of the page with this index. The first page is a right-hand one.
    pub(super) const fn left(&self, page: usize) -> f32 {
        if page.is_multiple_of(2) { self.inner } else { self.outer }
    }

    pub(super) fn text_width(&self) -> f32 {
        self.width - self.inner - self.outer
    }

    /// A whole number of lines, and a hair more so that rounding cannot cost the last.
    pub(super) fn text_height(&self) -> f32 {
        ((self.height - self.top - self.bottom) / self.leading()).round() * self.leading() + 0.1
    }

    /// The width of each of this many columns.
    pub(super) fn share(&self, columns: usize) -> f32 {
        (self.text_width() + self.gutter) / columns as f32 - self.gutter
    }

    pub(super) fn column_width(&self) -> f32 {
        self.share(self.columns)
    }

    pub(super) fn roman(&self, scale: f32) -> Style {
        Style { face: Face::Roman, size: self.size * scale, has_figurines: false }
    }

    pub(super) fn bold(&self, scale: f32) -> Style {
        Style { face: Face::Bold, ..self.roman(scale) }
    }

    pub(super) fn italic(&self, scale: f32) -> Style {
        Style { face: Face::Italic, ..self.roman(scale) }
    }
}
