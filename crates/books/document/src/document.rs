//! Headings, paragraphs, tables and pictures, each with its place in the source.

use std::sync::Arc;

use dufresne_game::Variant;
use dufresne_model::{Medium, Pages, Picture, Place, Point, Surface, Text};
use dufresne_vision::Sighting;

use crate::fault::Fault;

/// A book as its pages show it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Document {
    /// Empty unless the file's header names one.
    pub title: String,
    /// Empty unless the file's header names one.
    pub author: String,
    /// In reading order.
    pub blocks: Vec<Block>,
    /// What could not be shown as the file has it.
    pub faults: Vec<Fault>,
    /// Given for a PDF or a scan.
    pub pages: Option<Arc<Pages>>,
    /// How far its letters can be trusted.
    pub legibility: Legibility,
}

/// How far the letters of a text can be trusted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Legibility {
    /// They are the author's.
    #[default]
    Exact,
    /// So they are, but for each [`UNCLEAR_FIGURINE`].
    UnclearFigurines,
    /// A program has recognised them in a picture.
    Recognised,
}

/// Stands for a chessman in running text whose kind could not be made out.
pub const UNCLEAR_FIGURINE: char = '⯑';

/// A board that was seen on a page or in a picture.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagram {
    /// What it seems to show. Missing where the book prints none, and its reader has given one.
    pub sighting: Option<Sighting>,
    /// The letters of its squares before any correction.
    pub seen: String,
    /// The game and the FEN that its reader has given.
    pub position: Option<(Variant, String)>,
    /// Whether its reader has put something right.
    pub is_corrected: bool,
    /// What it is made of.
    pub medium: Medium,
    /// Where it is printed.
    pub surface: Surface,
    /// Top left and right, then bottom left and right.
    pub corners: [Point; 4],
    /// The picture that it is in, unless it is on a page.
    pub picture: Option<Picture>,
}

impl Diagram {
    /// One that stands on a page, as it was seen.
    pub fn new(sighting: Sighting, medium: Medium, surface: Surface, corners: [Point; 4]) -> Self {
        let seen = sighting.letters(&sighting.likeliest());
        Self {
            sighting: Some(sighting),
            seen,
            position: None,
            is_corrected: false,
            medium,
            surface,
            corners,
            picture: None,
        }
    }
}

/// One thing on a page. No text holds a page number, and none is blank but a table's cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// What the file marks as a heading, with its depth from 1.
    Heading(u8, Text),
    /// Running text. A line end in it only wraps it.
    Paragraph(Text),
    /// Text whose line ends, indents and columns may be meant.
    Lines(Text),
    /// Rows of cells. A cell may have several lines.
    Table(Vec<Vec<Text>>),
    /// A picture. Its file is missing if the book only marks where it stood.
    Picture(Picture, Place),
    /// A board in a picture, a drawing or a font.
    Diagram(Box<Diagram>, Place),
    /// A footnote, where the file has it.
    Footnote(Footnote),
    /// More blank lines than the text usually has.
    Gap(Place),
    /// A line or a row of stars between passages.
    Rule,
}

impl Block {
    /// The text of a paragraph or of lines.
    pub(crate) fn passage(&self) -> Option<&Text> {
        match self {
            Self::Paragraph(text) | Self::Lines(text) => Some(text),
            _ => None,
        }
    }

    /// A passage of the same kind with other words, unless they are blank.
    pub(crate) fn with(&self, text: &Text) -> Option<Self> {
        let text = crate::cut::without_blank_ends(text)?;
        Some(if matches!(self, Self::Lines(_)) { Self::Lines(text) } else { Self::Paragraph(text) })
    }
}

/// A footnote. The text calls it by `[mark]`, `[^mark]` or raised digits.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Footnote {
    /// Such as `12` or `A`. Empty if it has none.
    pub mark: String,
    /// Without the mark. None is a footnote.
    pub blocks: Vec<Block>,
}
