//! Counts move sequences with the ordinary generator.

use dufresne_game::Side;

use crate::generate::Sink;
use crate::sliders::{Sliders, with_sliders};
use crate::{Bitboard, Move, MoveList, Position, Role, Square};

pub(crate) fn perft(position: &Position, depth: u32) -> u64 {
    with_sliders!(|sliders| count(sliders, position, depth))
}

fn count<S: Sliders>(sliders: S, position: &Position, depth: u32) -> u64 {
    sliders.run(
        #[inline(always)]
        || match (depth, position.turn) {
            (0, _) => 1,
            (2, Side::White) => count_two_plies(sliders, position, Side::White),
            (2, Side::Black) => count_two_plies(sliders, position, Side::Black),
            _ => {
                let below = |&legal: &Move| {
                    let mut next = *position;
                    next.play(position.turn, legal);
                    count(sliders, &next, depth - 1)
                };
                position.list_moves().iter().map(below).sum()
            }
        },
    )
}

#[inline(always)]
fn count_two_plies(sliders: impl Sliders, position: &Position, us: Side) -> u64 {
    let mut moves = MoveList::new();
    position.generate(sliders, us, &mut moves);
    let mut replies = Count(0);
    for &legal in &moves {
        let mut next = *position;
        next.play(us, legal);
        next.generate(sliders, !us, &mut replies);
    }
    replies.0.into()
}

struct Count(u32);

impl Sink for Count {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len() * Role::PROMOTIONS.len() as u32;
    }
}

#[cfg(test)]
mod tests {
    use dufresne_game::cpu::Portable;
    use dufresne_game::{Game, Variant};

    use super::*;

    #[test]
    fn the_portable_path_counts_the_same() {
        let fen = "r3k2r/1P3pb1/2n3p1/q2pP3/1b4Q1/2N2N2/P4PpP/R3K2R w KQkq d6 0 1";
        let position = Position::from_fen(Variant::Chess, fen).unwrap().position;
        assert_eq!(count(Portable, &position, 3), perft(&position, 3));
        assert_eq!(count(Portable, &Position::start(Variant::Chess), 4), 197_281);
    }
}
