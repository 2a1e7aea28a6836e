//! One alpha-beta search for chess and every rule set of draughts, and an opponent built on it.
//!
//! ```
//! use dufresne_book::Position;
//! use dufresne_engine::{Engine, Limits};
//! use dufresne_game::{Game, Notation, Variant};
//!
//! let fen = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
//! let position = Position::from_fen(Variant::Chess, fen).unwrap().position;
//! let analysis = Engine::new(1).search(&[position], Limits::default().depth(6)).unwrap();
//! assert_eq!(position.write_move(analysis.line[0], Notation::Short), "Ra6");
//! assert_eq!(analysis.score.mate(), Some(2));
//! ```
//!
//! [`Engine`] finds the best move that it can. [`Opponent`] plays at a [`Level`], and decides
//! about draws. Both take a game as all its positions, oldest first, for the sake of draw rules.

mod chess;
mod draughts;
mod engine;
mod knowledge;
mod level;
mod limits;
mod opponent;
mod score;
mod search;

pub use engine::{Analysis, Engine};
pub use level::Level;
pub use limits::{Clock, Limits};
pub use opponent::{Decision, Opponent};
pub use score::Score;
