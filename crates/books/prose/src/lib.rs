//! Reads a typed book as a person does: by trying its moves on a board.
//!
//! 1. `garbled` puts right the moves of a text that was recognised in a scan.
//! 2. `passages` takes the drawn boards out of a document, puts moves that stand in columns into
//!    their order, and finds the `runs` of moves in what is left.
//! 3. `outline` sorts the passages under their headings, and gives each problem its solution.
//! 4. `trunks` finds the lines of play. A run belongs to the position from which it replays.
//!    `sightings` lets those lines correct the boards that were seen in pictures.
//! 5. `sections` gives each line its section, and `remarks` ties the other moves to positions.
//!
//! ```
//! use dufresne_document::from_text;
//! use dufresne_formats::Options;
//!
//! let text = "GAME 1\n\n1. P - K 4    P - K 4\n\nOr 1... P - Q B 4.\n\n2. Kt - K B 3\n";
//! let sections = dufresne_prose::read(&from_text(text), &Options::default()).sections;
//!
//! let steps = &sections[0].line.steps;
//! assert_eq!((steps.len(), steps[1].variations.len()), (3, 1));
//! ```

mod appendix;
mod boards;
mod claims;
mod duplicates;
mod emphasis;
mod gaps;
mod garbled;
mod habits;
mod layout;
mod lines;
mod outline;
mod passage;
mod passages;
mod read;
mod remarks;
mod restored;
mod rules;
mod runs;
mod scan;
mod sections;
mod sightings;
mod tally;
mod trunks;
mod unplaced;
mod words;

pub use claims::{read_claim, read_goal};
pub use read::{is_book, read};
pub use remarks::link_moves;
pub use restored::{Aside, asides, place};
pub use unplaced::{unplaced, unplaced_side};
