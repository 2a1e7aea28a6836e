//! Where the generator's moves go: into a list, or only into a count.

use super::{Fan, Generator, Player, behind};
use crate::rules::RuleSet;
use crate::{Direction, Move, MoveList, Square};

/// Receives the legal moves of one position.
pub(crate) trait Sink {
    /// A step onto each of `landings`, which crowns on `crowning_row`.
    fn steps(&mut self, direction: Direction, landings: u64, crowning_row: u64);

    /// A slide onto each of `landings`, by the nearest of `kings` behind it.
    fn slides(&mut self, direction: Direction, landings: u64, kings: u64);

    /// A jump over one neighbour onto each of `landings`, which crowns `men` on `crowning_row`.
    fn jumps(&mut self, directions: [Direction; 4], landings: Fan, men: u64, crowning_row: u64);

    /// All the moves of a position whose captures must be followed piece by piece.
    fn long_captures<R: RuleSet, P: Player>(&mut self, generator: Generator<R, P>);
}

impl Sink for MoveList {
    #[inline(always)]
    fn steps(&mut self, direction: Direction, landings: u64, crowning_row: u64) {
        for to in Square::each(landings) {
            self.0.push(Move::new(behind(to, direction, 1), to, 0, to.bit() & crowning_row != 0));
        }
    }

    #[inline(always)]
    fn slides(&mut self, direction: Direction, landings: u64, kings: u64) {
        for king in Square::each(kings) {
            let mut to = direction.step(king.bit());
            while to & landings != 0 {
                self.0.push(Move::new(king, Square::lowest(to), 0, false));
                to = direction.step(to);
            }
        }
    }

    #[inline(always)]
    fn jumps(&mut self, directions: [Direction; 4], landings: Fan, men: u64, crowning_row: u64) {
        if super::union(landings) == 0 {
            return;
        }
        for (direction, landings) in directions.into_iter().zip(landings) {
            for to in Square::each(landings) {
                let from = behind(to, direction, 2);
                let crowns = (from.bit() & men != 0) & (to.bit() & crowning_row != 0);
                self.0.push(Move::new(from, to, behind(to, direction, 1).bit(), crowns));
            }
        }
    }

    #[inline(always)]
    fn long_captures<R: RuleSet, P: Player>(&mut self, generator: Generator<R, P>) {
        generator.follow_captures(self);
    }
}

/// The number of moves.
#[derive(Default)]
pub(crate) struct Count(pub(crate) u64);

impl Count {
    #[inline(always)]
    fn add(&mut self, landings: u64) {
        self.0 += u64::from(landings.count_ones());
    }
}

impl Sink for Count {
    #[inline(always)]
    fn steps(&mut self, _: Direction, landings: u64, _: u64) {
        self.add(landings);
    }

    #[inline(always)]
    fn slides(&mut self, _: Direction, landings: u64, _: u64) {
        self.add(landings);
    }

    #[inline(always)]
    fn jumps(&mut self, _: [Direction; 4], landings: Fan, _: u64, _: u64) {
        for landings in landings {
            self.add(landings);
        }
    }

    #[inline(always)]
    fn long_captures<R: RuleSet, P: Player>(&mut self, generator: Generator<R, P>) {
        let mut moves = MoveList::default();
        generator.follow_captures(&mut moves);
        self.0 += moves.len() as u64;
    }
}
