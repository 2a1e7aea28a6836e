//! Chess and Chess960 by FIDE's laws: legal moves, endings, FEN, the notations, and the reason
//! why a move is refused. Most of it is reached through [`dufresne_game::Game`].
//!
//! ```
//! use dufresne_chess::Position;
//! use dufresne_game::{Game, Notation, Variant};
//!
//! let mut position = Position::start(Variant::Chess);
//! for text in ["e4", "d7-d5", "B-N5ch", "♞c6", "a2a3"] {
//!     position = position.after(position.read_move(text).unwrap());
//! }
//! let refusal = position.read_move("Nd4").unwrap_err();
//! assert_eq!(refusal.to_string(), "Your knight is pinned by the bishop on b5");
//!
//! let capture = position.read_move("dxe4").unwrap();
//! assert_eq!(position.write_move(capture, Notation::Descriptive), "PxP");
//! ```

mod attacks;
mod bitboard;
mod ending;
mod fen;
mod game;
mod generate;
mod mating;
mod moves;
mod notation;
mod perft;
mod polyglot;
mod position;
mod rank;
mod refusal;
mod role;
mod sliders;
mod square;
mod validate;

pub use attacks::between;
pub use bitboard::Bitboard;
pub use mating::Freedom;
pub use moves::{Move, MoveList};
pub use notation::{Candidates, Letters, Pattern, Printed, SanSource, Setting, described_square};
pub use position::Position;
pub use role::Role;
pub use square::Square;
