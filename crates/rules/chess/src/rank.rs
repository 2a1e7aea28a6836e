//! A move's place among the legal ones, found without listing them.

use dufresne_game::Side;

use crate::generate::Sink;
use crate::sliders::{Computed, with_sliders};
use crate::{Bitboard, Move, Position, Role, Square};

impl Position {
    /// How many legal moves come before this one, and how many there are. They go by their start,
    /// then their target, then the role that they promote to.
    pub fn rank_of(&self, played: Move) -> (usize, usize) {
        with_sliders!(|sliders| {
            let mut ranker = Ranker { played, earlier: 0, all: 0 };
            match self.turn {
                Side::White => self.generate(Computed(sliders), Side::White, &mut ranker),
                Side::Black => self.generate(Computed(sliders), Side::Black, &mut ranker),
            }
            (ranker.earlier as usize, ranker.all as usize)
        })
    }
}

struct Ranker {
    played: Move,
    earlier: u32,
    all: u32,
}

#[inline(always)]
fn order(played: Move) -> usize {
    played.from.index() << 9
        | played.to.index() << 3
        | played.promotion().map_or(0, |it| it as usize)
}

#[inline(always)]
fn below(square: Square) -> Bitboard {
    Bitboard(square.bit().0 - 1)
}

impl Sink for Ranker {
    #[inline(always)]
    fn one(&mut self, legal: Move) {
        self.all += 1;
        self.earlier += u32::from(order(legal) < order(self.played));
    }

    #[inline(always)]
    fn piece(&mut self, _: Role, from: Square, targets: Bitboard) {
        let Move { from: own, to, .. } = self.played;
        self.all += targets.len();
        self.earlier +=
            (targets & (Bitboard::ALL.when(from < own) | below(to).when(from == own))).len();
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        let Move { from, to, .. } = self.played;
        let is_nearer = (from.index() as i8 + step) < to.index() as i8;
        self.all += targets.len();
        self.earlier += (targets.shift(-step) & (below(from) | from.bit().when(is_nearer))).len();
    }
}

#[cfg(test)]
mod tests {
    use dufresne_game::Game;

    use super::*;

    #[test]
    fn a_rank_is_the_place_in_the_sorted_list() {
        let mut chance = fastrand::Rng::with_seed(1);
        for game in 0..100 {
            let mut position = Position::chess960(if game % 2 == 0 { 518 } else { game * 9 });
            for _ in 0..200 {
                let mut moves = position.legal_moves().to_vec();
                moves.sort_by_key(|&it| order(it));
                for (place, &played) in moves.iter().enumerate() {
                    assert_eq!(position.rank_of(played), (place, moves.len()), "{position:?}");
                }
                position = chance.choice(moves).map_or(position, |it| position.after(it));
            }
        }
    }
}
