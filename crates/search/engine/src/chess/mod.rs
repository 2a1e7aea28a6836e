//! What the engine knows about chess.

mod endings;
mod exchange;
mod inputs;

use dufresne_chess::{Move, MoveList, Position, Role};
use dufresne_game::{Game, Side, mix_key};

use self::exchange::worth;
use crate::knowledge::{Knowledge, STRUCTURES};
use crate::search::Tuning;

const FIFTY_MOVES: u32 = 100;
/// With no more than this in pieces on the board, the game is an ending.
const ENDING_MATERIAL: i32 = 2_000;

/// The worth of a side's pieces, leaving out pawns.
fn piece_material(position: &Position, side: Side) -> i32 {
    let roles = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
    roles.into_iter().map(|role| worth(role) * position.pieces(side, role).len() as i32).sum()
}

impl Knowledge for Position {
    const MUST_CAPTURE: bool = false;

    #[inline(always)]
    fn tuning(&self) -> &'static Tuning {
        &Tuning::CHESS
    }

    fn widen(played: Move) -> dufresne_position::Move {
        played.into()
    }

    #[inline(always)]
    fn evaluate_by_rule(&self) -> Option<i32> {
        let fewest = self.side(Side::White).len().min(self.side(Side::Black).len());
        if fewest <= 2 { endings::evaluate(self) } else { None }
    }

    #[inline(always)]
    fn as_chess(&self) -> Option<&Self> {
        Some(self)
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.is_check()
    }

    #[inline(always)]
    fn loses_without_moves(&self) -> bool {
        self.is_check()
    }

    #[inline(always)]
    fn trusts_null_move(&self) -> bool {
        let pieces = self.side(self.turn()) & !self.pieces(self.turn(), Role::Pawn);
        // A bare king is mated by being made to move.
        pieces.len() > 1 && self.side(!self.turn()).len() > 1
    }

    #[inline(always)]
    fn noisy_moves(&self) -> MoveList {
        Self::noisy_moves(self)
    }

    #[inline(always)]
    fn is_noisy(&self, played: Move) -> bool {
        match played.promotion() {
            Some(role) => role == Role::Queen,
            None if played.role() == Role::Pawn => played.from().file() != played.to().file(),
            None => self.side(!self.turn()).contains(played.to()),
        }
    }

    #[inline(always)]
    fn gain(&self, played: Move) -> i32 {
        exchange::gain(self, played)
    }

    #[inline(always)]
    fn captured(&self, played: Move) -> usize {
        self.victim(played).unwrap_or(Role::King) as usize
    }

    #[inline(always)]
    fn nets(&self, played: Move, least: i32) -> bool {
        exchange::nets(self, played, least)
    }

    #[inline(always)]
    fn danger(&self) -> u64 {
        self.attacked_by(!self.turn()).0
    }

    #[inline(always)]
    fn checking_squares(&self) -> [u64; 6] {
        let (them, king) = (!self.turn(), self.king(!self.turn()));
        let [pawn, knight] = [
            Role::Pawn.attacks(them, king, self.occupied()).0,
            Role::Knight.attacks(them, king, self.occupied()).0,
        ];
        let [bishop, rook] = [
            Role::Bishop.attacks(them, king, self.occupied()).0,
            Role::Rook.attacks(them, king, self.occupied()).0,
        ];
        [pawn, knight, bishop, rook, bishop | rook, 0]
    }

    #[inline(always)]
    fn code(played: Move) -> u16 {
        let promoted = played.promotion().map_or(0, |role| role as usize);
        (played.from().index() | played.to().index() << 6 | promoted << 12) as u16
    }

    #[inline(always)]
    fn arrival(&self, played: Move) -> usize {
        (self.turn() as usize * 6 + played.role() as usize) * 64 + played.to().index()
    }

    /// The pawns, and each side's pieces.
    #[inline(always)]
    fn structure(&self) -> [u64; STRUCTURES] {
        let pawns = |side| self.pieces(side, Role::Pawn).0;
        let pieces = |side| mix_key([self.side(side).0 ^ pawns(side), self.king(side).bit().0]);
        [
            mix_key([pawns(Side::White), pawns(Side::Black)]),
            pieces(Side::White),
            pieces(Side::Black),
        ]
    }

    #[inline(always)]
    fn idle_plies(&self, _: Option<(&Self, u32)>) -> u32 {
        self.quiet_plies()
    }

    #[inline(always)]
    fn idle_limit(&self) -> u32 {
        FIFTY_MOVES
    }

    fn has_men(&self, side: Side) -> bool {
        self.pieces(side, Role::Pawn).any()
    }

    fn is_ending(&self) -> bool {
        piece_material(self, Side::White) + piece_material(self, Side::Black) <= ENDING_MATERIAL
    }

    fn is_mopping_up(&self) -> bool {
        endings::is_mopping_up(self, self.turn())
    }
}
