//! Files as people really save them, read and written through the crate's public functions.

mod archives;
mod bundled;
mod chess;
mod descriptive;
mod draughts;
mod encodings;
mod habits;
mod limits;
mod outline;
mod pasted;
mod properties;
mod puzzles;
mod sigma;
mod typed;
mod writing;
