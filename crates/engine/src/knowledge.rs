//! What the search needs to know about a game beyond its rules.

use dufresne_game::Game;

/// How many different values [`Knowledge::slot`] has.
pub(crate) const SLOTS: usize = 64 * 64;

/// A game that the engine can play. In each, the side to move loses or draws when it has no move.
pub(crate) trait Knowledge: Game {
    /// The worth of a calm position to the side to move, in hundredths of a pawn or man.
    fn evaluate(&self) -> i32;

    /// Whether the side to move cannot rest on the evaluation: it is in check, or must capture.
    fn is_forced(&self) -> bool;

    /// Whether the side to move has lost, given that it has no move.
    fn loses_without_moves(&self) -> bool;

    /// Whether having the move is nearly always a gain here, so that a pass gives a lower bound.
    fn trusts_null_move(&self) -> bool;

    /// Whether the search looks a ply deeper here, where there are this many moves.
    fn deserves_extension(&self, moves: usize) -> bool;

    /// What a capture or promotion wins at once, for ordering. Zero for a quiet move.
    fn gain(&self, played: Self::Move) -> i32;

    /// How much of the moved piece's worth is lost if both sides go on capturing on its square.
    fn risk(&self, played: Self::Move) -> i32;

    /// A number below [`SLOTS`] that is the same for the same move in other positions.
    fn slot(played: Self::Move) -> usize;

    /// The plies since the last move that cannot be undone, given that count for `earlier`, which
    /// is the position before this one.
    fn idle_plies(&self, earlier: Option<(&Self, u32)>) -> u32;

    /// How many idle plies make a draw.
    fn idle_limit(&self) -> u32;

    /// Whether so little is left on the board that a level position will stay level.
    fn is_ending(&self) -> bool;

    /// Whether the side to move has only to hunt down a last piece or two.
    fn is_mopping_up(&self) -> bool;
}
