//! The trait that everything above the rules is written against.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::DerefMut;

use crate::{
    Cell, Diagram, FenError, Kind, Motion, Notation, Refusal, Setup, Side, Standing, Variant,
};

/// A valid position of some game, with its rules.
///
/// A method that takes a move expects one that is legal in that position.
pub trait Game: Copy + Eq + Debug + Send + Sync + 'static {
    /// A move, meaningful in the position that it came from.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;
    /// A list of moves.
    type Moves: DerefMut<Target = [Self::Move]>;

    /// The start position.
    ///
    /// # Panics
    /// If `variant` belongs to the other game.
    fn start(variant: Variant) -> Self;

    /// Reads and validates a position.
    ///
    /// # Panics
    /// If `variant` belongs to the other game.
    fn from_fen(variant: Variant, fen: &str) -> Result<Setup<Self>, FenError>;

    /// The position in its one standard spelling.
    fn fen(&self) -> String;

    /// The game and rule set.
    fn variant(&self) -> Variant;

    /// Who is to move.
    fn turn(&self) -> Side;

    /// The number that the next move has in a record that starts here.
    fn move_number(&self) -> u32;

    /// A hash that is equal for positions that count as repetitions of each other.
    fn key(&self) -> u64;

    /// Every legal move. Draw rules play no part in this.
    fn legal_moves(&self) -> Self::Moves;

    /// The position after a move.
    #[must_use]
    fn after(&self, played: Self::Move) -> Self;

    /// The position with the turn passed, as annotators do. A player in check cannot pass.
    fn after_null(&self) -> Option<Self>;

    /// Counts the move sequences of this length.
    fn perft(&self, depth: u32) -> u64;

    /// Judges a game from all its positions, oldest first.
    fn standing(history: &[Self]) -> Standing;

    /// Writes a move.
    fn write_move(&self, played: Self::Move, notation: Notation) -> String;

    /// Reads a move in any of the game's notations, or says which rule it breaks.
    fn read_move(&self, text: &str) -> Result<Self::Move, Refusal>;

    /// The move made by taking a piece along `path` (its start, then where it lands), or the
    /// rule that this breaks.
    fn attempt(&self, path: &[Cell], promotion: Option<Kind>) -> Result<Self::Move, Refusal>;

    /// The position as it is drawn.
    fn diagram(&self) -> Diagram;

    /// A move as it is entered and drawn.
    fn motion(&self, played: Self::Move) -> Motion;
}

/// Hashes the words that make up a position. A few multiplications cost less than keeping
/// an incremental key up to date in every move.
#[inline]
pub fn mix_key<const N: usize>(words: [u64; N]) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    const PI: u64 = 0x243F_6A88_85A3_08D3;
    let fold = |word: u64| {
        let product = u128::from(word) * u128::from(GOLDEN_RATIO);
        product as u64 ^ (product >> 64) as u64
    };
    fold(words.into_iter().fold(PI, |key, word| fold(key ^ word).wrapping_add(PI)))
}
