//! Draughts as a network sees it. Black's view is the board turned round.

use dufresne_draughts::{Move, Position, Rules, Square};
use dufresne_game::{Family, Game, Side, Variant};

use super::count;
use crate::network::{Change, Encoded, Seen};

pub(super) const MAN: i32 = 100;
/// What a king is worth over a man.
const CROWN: i32 = 30;
/// What the first flying king is worth over a later one.
const FIRST_FLYING_KING: i32 = 60;
/// The bits of the larger board, the unused ones included.
const SQUARES: usize = 54;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct View {
    side: Side,
    last_square: usize,
}

impl View {
    #[inline(always)]
    fn input(self, side: Side, is_king: bool, square: Square) -> usize {
        let plane = 2 * usize::from(side != self.side) + usize::from(is_king);
        plane * SQUARES + self.side.pick(square.index(), self.last_square - square.index())
    }

    /// A bitboard as this side sees it.
    fn turned(self, squares: u64) -> u64 {
        self.side.pick(squares, squares.reverse_bits() >> (63 - self.last_square))
    }
}

impl Encoded for Position {
    const FAMILY: Family = Family::Draughts;
    const INPUTS: usize = 4 * SQUARES;

    type View = View;

    #[inline(always)]
    fn view(&self, side: Side) -> View {
        View { side, last_square: if self.variant().board_size() == 8 { 41 } else { SQUARES - 1 } }
    }

    /// Which of the four squares of the own back row that are nearest the double corner have men.
    #[inline(always)]
    fn zone(&self, view: View) -> usize {
        let men = self.men(view.side);
        let row =
            view.side.pick((men >> (view.last_square - 3)) as u8, (men as u8).reverse_bits() >> 4);
        usize::from(row & 15)
    }

    #[inline(always)]
    fn each_input(&self, view: View, mut take: impl FnMut(usize)) {
        for side in [Side::White, Side::Black] {
            let kings = self.kings(side);
            for square in Square::each(self.pieces(side)) {
                take(view.input(side, kings & square.bit() != 0, square));
            }
        }
    }

    #[inline(always)]
    fn change(&self, played: Move, view: View) -> Change<impl Iterator<Item = usize>> {
        let (us, their_kings) = (self.turn(), self.kings(!self.turn()));
        let is_king = self.kings(us) & played.from().bit() != 0;
        let victim = move |at: Square| view.input(!us, their_kings & at.bit() != 0, at);
        Change {
            left: view.input(us, is_king, played.from()),
            arrived: view.input(us, is_king | played.crowns(), played.to()),
            victims: Square::each(played.victims()).map(victim),
            rook: None,
        }
    }

    /// Four phases without kings, by the men that are left, and four by who has one.
    #[inline(always)]
    fn phase(&self) -> usize {
        let pieces = (count(self, Side::White) + count(self, Side::Black)) as usize;
        let is_large = self.variant().board_size() == 10;
        match (self.kings(self.turn()) != 0, self.kings(!self.turn()) != 0) {
            (false, false) if is_large => (pieces.saturating_sub(6) / 8).min(3),
            (false, false) => (pieces.saturating_sub(4) / 5).min(3),
            (true, false) => 4,
            (false, true) => 5,
            (true, true) => 6 + usize::from(pieces > 6),
        }
    }

    #[inline(always)]
    fn material_lead(&self) -> i32 {
        let first = if Rules::of(self.variant()).kings_fly { FIRST_FLYING_KING } else { 0 };
        let worth = |side| {
            let kings = self.kings(side).count_ones() as i32;
            MAN * count(self, side) + CROWN * kings + first * kings.min(1)
        };
        worth(self.turn()) - worth(!self.turn())
    }

    fn pack(&self) -> [u64; 3] {
        let (us, kings) = (self.turn(), self.kings(Side::White) | self.kings(Side::Black));
        [self.pieces(us), self.pieces(!us), kings].map(|it| self.view(us).turned(it))
    }

    #[inline]
    fn unpack(variant: Variant, [own, foes, kings]: [u64; 3]) -> Option<Seen> {
        Some(Seen::of(&Self::from_bitboards(variant, Side::White, own, foes, kings)?))
    }
}
