//! A diagram that was read by looking at it, and what its reader may put right.

use std::collections::BTreeMap;

use dufresne_game::{Cell, Variant};
use serde::{Deserialize, Serialize};

use crate::pages::Point;

/// What a printed diagram is made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Medium {
    /// The characters of a font.
    Font,
    /// A picture or a drawing.
    Picture,
}

impl Medium {
    /// The word for it in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Font => "font",
            Self::Picture => "picture",
        }
    }
}

/// How a diagram was seen.
#[derive(Debug, Clone, Eq)]
pub struct Sight {
    /// What it is made of.
    pub medium: Medium,
    /// The squares on which something else may stand.
    pub doubtful: Vec<Cell>,
    /// Missing if the original is not at hand, as in a book that was saved as PGN.
    pub print: Option<Print>,
}

impl PartialEq for Sight {
    fn eq(&self, other: &Self) -> bool {
        (self.medium, &self.doubtful) == (other.medium, &other.doubtful)
    }
}

/// What a diagram is printed on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    /// A page, from 1.
    Page(u32),
    /// A picture within a text, by a hash of its file.
    Picture(String),
}

/// A diagram as it is printed, whichever side plays from the bottom. Its squares are counted row by
/// row from the top left, and what stands on one is a letter of `.PNBRQKpnbrqkMDmd`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ts_rs::TS)]
pub struct Print {
    /// Where it is.
    pub surface: Surface,
    /// Top left and right, then bottom left and right.
    pub corners: [Point; 4],
    /// What it was first seen to show.
    #[serde(skip)]
    pub seen: String,
    /// What it is taken to show.
    pub squares: String,
    /// Each doubtful square, with what else is likeliest to stand there.
    pub doubts: Vec<(usize, char)>,
    /// Whether its reader has put something right.
    pub is_corrected: bool,
}

/// What a reader has put right in a printed book.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Correction {
    /// Where it applies.
    pub surface: Surface,
    /// Within a diagram, or on the first of some moves that have none.
    pub point: Point,
    /// The squares of that diagram as they were read, to tell it from another in a later edition.
    pub seen: String,
    /// What really stands on some of them, as in a [`Print`].
    pub squares: BTreeMap<usize, char>,
    /// The whole position, with its game.
    pub position: Option<(Variant, String)>,
}
