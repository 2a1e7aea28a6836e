//! What a reader sees between the moves.

use dufresne_game::Cell;

use crate::picture::Picture;
use crate::sight::Sight;
use crate::text::Text;

/// A part of a note.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// Paragraphs. From a file of games, their blank lines and indents are as typed.
    Prose(Text),
    /// A heading within a section, or a caption.
    Subheading(Text),
    /// Text whose line ends and columns are meant.
    Lines(Text),
    /// Rows of cells.
    Table(Vec<Vec<Text>>),
    /// A diagram.
    Board(Board),
    /// A picture that shows no known position.
    Picture(Box<Picture>),
    /// The place of a diagram that the book has lost.
    LostDiagram,
    /// Moves as a typed book prints them, whose position is not known. Line ends and tabs count.
    Unplaced(Text),
    /// Text that could not be read as moves, such as all that follows an illegal one.
    Unread(String),
}

impl Block {
    /// The author's words in this block, in which moves may be linked.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let (text, rows) = match self {
            Self::Prose(text) | Self::Subheading(text) | Self::Lines(text) => (Some(text), &[][..]),
            Self::Table(rows) => (None, &rows[..]),
            _ => (None, &[][..]),
        };
        text.into_iter().chain(rows.iter().flatten())
    }

    /// The same texts, to be changed.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        let (text, rows): (_, &mut [Vec<Text>]) = match self {
            Self::Prose(text) | Self::Subheading(text) | Self::Lines(text) => (Some(text), &mut []),
            Self::Table(rows) => (None, rows),
            _ => (None, &mut []),
        };
        text.into_iter().chain(rows.iter_mut().flatten())
    }
}

/// A diagram.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Board {
    /// What the book itself gives, which may be no position that can be played from. Without it,
    /// the diagram shows the position at its note.
    pub fen: Option<String>,
    /// Given if the book's own diagram is lost, and this one was made for it.
    pub origin: Option<Origin>,
    /// The book's picture of it.
    pub picture: Option<Box<Picture>>,
    /// Given if the position was read from a picture, or from the look of a font.
    pub sight: Option<Box<Sight>>,
}

impl Board {
    /// Whether it shows only some pieces of a position that is lost.
    pub fn is_partial(&self) -> bool {
        self.origin.as_ref().is_some_and(|it| it.label == Label::Partial)
    }
}

/// How a diagram that a book has lost was made again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// Worked out from the moves, or from what the prose says of them.
    Rebuilt,
    /// Only the pieces that the moves prove.
    Partial,
    /// Made up to fit the text.
    Composed,
}

impl Label {
    /// The word for a caption, and in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rebuilt => "rebuilt",
            Self::Partial => "partial",
            Self::Composed => "composed",
        }
    }
}

/// What is known of a diagram that is not the book's own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    /// How it was made.
    pub label: Label,
    /// The squares of the pieces that the moves do not prove.
    pub added: Vec<Cell>,
}
