//! What the search needs to know about a game beyond its rules.

use dufresne_game::Side;
use dufresne_tables::Endgame;

use crate::network::Encoded;
use crate::search::Tuning;

/// How many different values [`Knowledge::arrival`] has.
pub(crate) const ARRIVALS: usize = 2 * 6 * 64;
/// How many different values [`Knowledge::captured`] has.
pub(crate) const CAPTURE_KINDS: usize = 6;
/// How many keys [`Knowledge::structure`] gives.
pub(crate) const STRUCTURES: usize = 3;

/// A game that the engine can play. In each, the side to move loses or draws when it has no move.
pub(crate) trait Knowledge: Encoded + Endgame + Into<dufresne_position::Position> {
    /// Whether a capture must be made, so that none is ever a choice against a quiet move.
    const MUST_CAPTURE: bool;

    fn tuning(&self) -> &'static Tuning;

    /// The same move, for callers that serve both games.
    fn widen(played: Self::Move) -> dufresne_position::Move;

    /// The worth of an ending that is better judged by rule than by the network.
    fn evaluate_by_rule(&self) -> Option<i32> {
        None
    }

    /// The position, if Syzygy files could know it.
    fn as_chess(&self) -> Option<&dufresne_chess::Position> {
        None
    }

    /// Whether the side to move cannot rest on the evaluation: it is in check, or must capture.
    fn is_forced(&self) -> bool;

    /// Whether the other side would have to capture if it were to move.
    fn is_threatened(&self) -> bool {
        false
    }

    /// Whether the side to move has lost, given that it has no move.
    fn loses_without_moves(&self) -> bool;

    /// Whether having the move is nearly always a gain here, so that a pass gives a lower bound.
    fn trusts_null_move(&self) -> bool;

    /// The moves that are worth trying past the horizon, if nothing is forced.
    fn noisy_moves(&self) -> Self::Moves;

    /// Whether a move captures, or makes a queen.
    fn is_noisy(&self, played: Self::Move) -> bool;

    /// What a noisy move wins at once.
    fn gain(&self, played: Self::Move) -> i32;

    /// What a noisy move takes, as a number below [`CAPTURE_KINDS`].
    fn captured(&self, played: Self::Move) -> usize;

    /// Whether a move wins at least this much if both sides go on capturing on its square.
    fn nets(&self, played: Self::Move, least: i32) -> bool;

    /// The squares on which a piece of the side to move is, or would be, in danger.
    fn danger(&self) -> u64;

    /// For each of the six kinds of mover in [`Self::arrival`], the squares from which it checks.
    #[inline(always)]
    fn checking_squares(&self) -> [u64; 6] {
        [0; 6]
    }

    /// The start of a move in the low six bits, its end in the next six, and in the top four what
    /// tells it from others with the same ends. It is never zero.
    fn code(played: Self::Move) -> u16;

    /// A number below [`ARRIVALS`] for what moves and where it lands.
    fn arrival(&self, played: Self::Move) -> usize;

    /// Hashes of parts of the position that change slowly.
    fn structure(&self) -> [u64; STRUCTURES];

    /// The plies since the last move that cannot be undone, given that count for `earlier`, which
    /// is the position before this one.
    fn idle_plies(&self, earlier: Option<(&Self, u32)>) -> u32;

    /// Whether a side has a pawn, or a man that is not crowned.
    fn has_men(&self, side: Side) -> bool;

    /// How many idle plies make a draw.
    fn idle_limit(&self) -> u32;

    /// Whether so little is left on the board that a level position will stay level.
    fn is_ending(&self) -> bool;

    /// Whether the side to move has only to hunt down a last piece or two.
    fn is_mopping_up(&self) -> bool;
}

/// The idle plies at the end of a game.
pub(crate) fn idle_plies<G: Knowledge>(game: &[G]) -> u32 {
    game.iter().fold(None, |earlier, it| Some((it, it.idle_plies(earlier)))).map_or(0, |it| it.1)
}
