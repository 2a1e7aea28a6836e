//! Files of games: reads PGN, PDN, EPD, tables, JSON and Sigma Chess collections, and writes PGN
//! and PDN. Comment commands such as `[%lost]` are parsed and spelt here, and nowhere else.
//!
//! ```
//! use dufresne_formats::{read_note, write_note};
//! use dufresne_game::Variant;
//! use dufresne_model::{Note, Place};
//!
//! let comment = read_note("The rook is lost. [#]", Variant::Chess, Place::default());
//! assert_eq!(comment.boards().count(), 1);
//!
//! let words = Note::new("Type [#] for a diagram.");
//! assert_eq!(read_note(&write_note(&words), Variant::Chess, Place::default()), words);
//! ```

mod batch;
mod dates;
mod escape;
mod export_tags;
pub mod games;
mod limits;
mod note;
mod options;
pub mod records;
mod repeats;
pub mod sigma;
mod tags;
mod wrap;
mod write;

pub use batch::{Batch, Made, Make};
pub use limits::{GAME_BYTES, QUOTED_GAME_BYTES};
pub use note::{as_typed, read_note, show_note, write_note};
pub use options::{Encoding, Options, PageOptions, Recognition, UnknownEncoding, Watcher};
pub use repeats::{Print, Repeats};
pub use tags::with_standard_tags;
pub use write::{write_book, write_for_pdn, write_section};
