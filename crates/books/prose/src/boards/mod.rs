//! Positions that a book gives itself: drawn in characters or as a picture, as a FEN, or in words.

mod grid;
mod odds;
mod seen;
mod shown;
mod symbols;
mod worded;

pub(crate) use self::grid::Grid;
pub(crate) use self::odds::at_odds;
pub(crate) use self::seen::is_labelled_turned;
pub(crate) use self::shown::Shown;
pub(crate) use self::symbols::{Drawn, Habit};
pub(crate) use self::worded::{as_fen, in_words};
