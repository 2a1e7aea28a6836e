//! What the engine knows about chess.

mod endings;
mod evaluate;
mod exchange;
mod weights;

use dufresne_chess::{Move, Position, Role};
use dufresne_game::{Game, Side};

use self::exchange::worth;
use crate::knowledge::Knowledge;

const FIFTY_MOVES: u32 = 100;
/// With no more than this in pieces on the board, the game is an ending.
const ENDING_MATERIAL: i32 = 2_000;

/// The worth of a side's pieces, leaving out pawns.
fn piece_material(position: &Position, side: Side) -> i32 {
    let roles = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
    roles.into_iter().map(|role| worth(role) * position.pieces(side, role).len() as i32).sum()
}

impl Knowledge for Position {
    fn evaluate(&self) -> i32 {
        evaluate::evaluate(self)
    }

    fn is_forced(&self) -> bool {
        self.is_check()
    }

    fn loses_without_moves(&self) -> bool {
        self.is_check()
    }

    fn trusts_null_move(&self) -> bool {
        let pieces = self.side(self.turn()) & !self.pieces(self.turn(), Role::Pawn);
        // A bare king is mated by being made to move.
        pieces.len() > 1 && self.side(!self.turn()).len() > 1
    }

    fn deserves_extension(&self, _: usize) -> bool {
        self.is_check()
    }

    fn gain(&self, played: Move) -> i32 {
        let promoted = if played.promotion() == Some(Role::Queen) { worth(Role::Queen) } else { 0 };
        // Of two ways to take a piece, the one with the lesser piece comes first.
        let taken = self.victim(played).map_or(0, |it| worth(it) + 5 - played.role() as i32);
        promoted + taken
    }

    fn risk(&self, played: Move) -> i32 {
        exchange::risk(self, played)
    }

    fn slot(played: Move) -> usize {
        played.from().index() * 64 + played.to().index()
    }

    fn idle_plies(&self, _: Option<(&Self, u32)>) -> u32 {
        self.quiet_plies()
    }

    fn idle_limit(&self) -> u32 {
        FIFTY_MOVES
    }

    fn is_ending(&self) -> bool {
        piece_material(self, Side::White) + piece_material(self, Side::Black) <= ENDING_MATERIAL
    }

    fn is_mopping_up(&self) -> bool {
        endings::is_mopping_up(self, self.turn())
    }
}
