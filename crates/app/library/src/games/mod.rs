//! The collection of games. `docs/internals/library.md` explains how it is stored.
//!
//! A section becomes an `entry`; `import` gathers entries into a `segment`, which is stored as
//! `blocks` and indexed by `facts`, `terms` and `positions`; a `filter` asks each segment in turn.

mod bits;
mod blocks;
mod by_key;
mod complete;
mod copies;
mod course;
mod entry;
mod explore;
mod facts;
mod filter;
mod find;
mod import;
mod keys;
mod material;
mod names;
mod order;
mod positions;
mod query;
mod removal;
mod segment;
mod sieve;
mod soundness;
mod sources;
mod tally;
mod terms;
mod values;

pub use complete::{Name, Named};
pub use explore::{Chosen, Continuation, Exploration};
pub use find::{Beginning, Found};
pub use import::Added;
pub(crate) use import::add_one;
pub use material::Material;
pub use names::folded;
pub use order::Order;
pub use query::{Query, Span};
pub use removal::Removal;
pub(crate) use removal::{bring_back, remove};
pub(crate) use segment::index_anew;
pub(crate) use soundness::damage;
pub use sources::Source;
pub use tally::Tally;
pub use values::{Day, Eco, Pace, date_of, opening_of};

/// A game's number. Games are numbered from 1 as they are added, and keep their numbers.
pub type GameId = u32;
