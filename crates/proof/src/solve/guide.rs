//! What the search needs to know about a game beyond its rules.

use dufresne_game::Game;

use super::endings::{Ending, Endings};
use super::value::{Numbers, Value};

/// What a position shows without a search.
pub(super) enum Glance {
    /// The value, exactly.
    Settled(Value),
    /// A guess, which orders the search and decides nothing.
    Guess(Numbers),
    /// The side to move has only forced moves, so judge by what they lead to.
    Forced,
}

/// How the search weighs the numbers of a position's moves.
#[derive(Clone, Copy)]
pub(super) struct Temper {
    /// How far past the second-best move the best is followed, as a factor.
    pub(super) persistence: f32,
    /// When every move must be dealt with, the share that counts of all but the hardest. It is
    /// below 1 because their proofs overlap.
    pub(super) proof_share: f32,
    pub(super) disproof_share: f32,
    /// The factor on a proof number for each ply, which keeps the attacker from wandering.
    pub(super) ply_cost: f32,
}

/// One game's knowledge. A search has a guide of its own, which may learn as it goes.
pub(super) trait Guide: Default {
    type Position: Game;

    /// Up to this horizon a glance always settles a position, faster than looking it up.
    const SETTLES_WITHIN: u16;

    fn temper(horizon: u16) -> Temper;

    /// Judges a position, and adds to `nodes` any others that it looks at. It must settle every
    /// position that has no move.
    fn glance(
        &mut self,
        position: &Self::Position,
        is_attacker: bool,
        horizon: u16,
        nodes: &mut u64,
    ) -> Glance;

    /// The number of pieces on the board.
    fn pieces(position: &Self::Position) -> u32;

    /// Looks a position up in the endgame tables.
    fn probe(endings: &Endings, position: &Self::Position) -> Option<Ending>;
}
