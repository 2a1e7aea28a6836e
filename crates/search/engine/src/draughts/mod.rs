//! What the engine knows about draughts.

mod endings;
mod inputs;

use dufresne_draughts::{Direction, Move, MoveList, Position, Rules};
use dufresne_game::{Game, Side, Variant, mix_key};

use self::inputs::MAN;
use crate::knowledge::{CAPTURE_KINDS, Knowledge, STRUCTURES};
use crate::search::Tuning;

#[inline(always)]
fn count(position: &Position, side: Side) -> i32 {
    position.pieces(side).count_ones() as i32
}

/// Whether the side to move can step anywhere.
#[inline(always)]
fn can_step(position: &Position) -> bool {
    let us = position.turn();
    let [left, right] = Direction::forwards(us);
    let (pieces, kings) = (position.pieces(us), position.kings(us));
    let backwards = left.reverse().step(kings) | right.reverse().step(kings);
    (left.step(pieces) | right.step(pieces) | backwards) & position.empty() != 0
}

impl Knowledge for Position {
    const MUST_CAPTURE: bool = true;

    #[inline(always)]
    fn tuning(&self) -> &'static Tuning {
        if self.variant() == Variant::English { &Tuning::ENGLISH } else { &Tuning::DRAUGHTS }
    }

    fn widen(played: Move) -> dufresne_position::Move {
        played.into()
    }

    #[inline(always)]
    fn evaluate_by_rule(&self) -> Option<i32> {
        let has_only_kings = self.men(Side::White) == 0 || self.men(Side::Black) == 0;
        if has_only_kings && !Rules::of(self.variant()).kings_fly {
            endings::evaluate(self)
        } else {
            None
        }
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.must_capture() || !can_step(self)
    }

    #[inline(always)]
    fn is_threatened(&self) -> bool {
        self.after_null().is_some_and(|passed| passed.must_capture())
    }

    #[inline(always)]
    fn loses_without_moves(&self) -> bool {
        true
    }

    /// Men cannot go back, so having to move is often what loses.
    #[inline(always)]
    fn trusts_null_move(&self) -> bool {
        false
    }

    fn noisy_moves(&self) -> MoveList {
        MoveList::default()
    }

    #[inline(always)]
    fn is_noisy(&self, played: Move) -> bool {
        played.is_capture()
    }

    #[inline(always)]
    fn gain(&self, played: Move) -> i32 {
        let kings = (played.victims() & self.kings(!self.turn())).count_ones();
        MAN * (played.victim_count() + kings + u32::from(played.crowns())) as i32
    }

    #[inline(always)]
    fn captured(&self, played: Move) -> usize {
        (played.victim_count() as usize).min(CAPTURE_KINDS - 1)
    }

    /// A capture does not land where its victim stood, so there is no exchange on one square.
    #[inline(always)]
    fn nets(&self, _: Move, _: i32) -> bool {
        true
    }

    /// The squares that touch an enemy.
    #[inline(always)]
    fn danger(&self) -> u64 {
        let foes = self.pieces(!self.turn());
        Direction::ALL.into_iter().fold(0, |near, direction| near | direction.step(foes))
    }

    #[inline(always)]
    fn code(played: Move) -> u16 {
        let victims = played.victims().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 61;
        let rest = (victims as usize) << 1 | usize::from(played.is_capture());
        (played.from().index() | played.to().index() << 6 | rest << 12) as u16
    }

    /// Men go in two directions and kings in four, which makes six kinds as in chess.
    #[inline(always)]
    fn arrival(&self, played: Move) -> usize {
        let (from, to) = (played.from().index(), played.to().index());
        let is_king = self.kings(self.turn()) & played.from().bit() != 0;
        let slant = usize::from(from.abs_diff(to).is_multiple_of(5));
        let kind = slant + if is_king { 2 + 2 * usize::from(to > from) } else { 0 };
        (self.turn() as usize * 6 + kind) * 64 + to
    }

    /// The material, and each side's men.
    #[inline(always)]
    fn structure(&self) -> [u64; STRUCTURES] {
        let forces = |side| self.men(side).count_ones() << 8 | self.kings(side).count_ones();
        let material = u64::from(forces(Side::White) << 16 | forces(Side::Black));
        [mix_key([material]), mix_key([self.men(Side::White)]), mix_key([self.men(Side::Black)])]
    }

    #[inline(always)]
    fn idle_plies(&self, earlier: Option<(&Self, u32)>) -> u32 {
        let Some((before, idle)) = earlier else { return 0 };
        let (mover, other) = (before.turn(), !before.turn());
        let is_idle =
            before.men(mover) == self.men(mover) && before.pieces(other) == self.pieces(other);
        if is_idle { idle + 1 } else { 0 }
    }

    #[inline(always)]
    fn idle_limit(&self) -> u32 {
        Rules::of(self.variant()).idle_moves.map_or(60, |moves| 2 * u32::from(moves))
    }

    fn has_men(&self, side: Side) -> bool {
        self.men(side) != 0
    }

    fn is_ending(&self) -> bool {
        count(self, Side::White) + count(self, Side::Black) <= self.variant().board_size().into()
    }

    fn is_mopping_up(&self) -> bool {
        let prey = count(self, !self.turn());
        prey <= 2 && count(self, self.turn()) > prey
    }
}
