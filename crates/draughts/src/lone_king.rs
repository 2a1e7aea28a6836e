//! The exact solution of up to three kings against one under German rules, which decides whether
//! the lone king may claim the draw on the long diagonal.

use std::sync::LazyLock;

use dufresne_game::{Game, Side, Variant};

use crate::rules::{German, RuleSet};
use crate::{Position, Square};

const SQUARES: u64 = German::RULES.squares;
/// A digit of an index: a square's bit plus one, or zero for a king that is gone.
const DIGITS: usize = SQUARES.ilog2() as usize + 2;

/// Whether the `lone` side's king is lost against best play, however long that takes.
pub(crate) fn is_lost(position: &Position, lone: Side) -> bool {
    static SOLUTION: LazyLock<Solution> = LazyLock::new(Solution::solve);
    SOLUTION.is_lost(position, lone)
}

/// For each placing of the hunters, the squares on which the lone king is lost: with itself to
/// move, then with the hunters to move. With only kings on the board, colours do not matter.
struct Solution(Vec<[u64; 2]>);

impl Solution {
    /// Marks positions as lost until no more can be.
    fn solve() -> Self {
        let mut solution = Self(vec![[0; 2]; DIGITS.pow(3)]);
        let placings = placings(3);
        loop {
            let mut grew = false;
            for &hunters in &placings {
                for &turn in Side::ALL {
                    grew |= solution.extend(hunters, turn);
                }
            }
            if !grew {
                return solution;
            }
        }
    }

    /// Looks one move ahead from each square on which White's lone king is not yet known to lose.
    fn extend(&mut self, hunters: u64, turn: Side) -> bool {
        let known = self.0[index(hunters)][turn as usize];
        let mut lost = known;
        for king in Square::each(SQUARES & !hunters & !known).map(Square::bit) {
            let position = Position::new(Variant::German, turn, king, hunters, king | hunters);
            let moves = position.legal_moves();
            let mut results =
                moves.iter().map(|&to| self.is_lost(&position.after(to), Side::White));
            let loses = match turn {
                Side::White => results.all(|loses| loses),
                Side::Black => results.any(|loses| loses),
            };
            lost |= if loses { king } else { 0 };
        }
        self.0[index(hunters)][turn as usize] = lost;
        lost != known
    }

    fn is_lost(&self, position: &Position, lone: Side) -> bool {
        let lost = self.0[index(position.pieces(!lone))][usize::from(position.turn() != lone)];
        position.pieces(lone) & !lost == 0
    }
}

fn index(hunters: u64) -> usize {
    Square::each(hunters).fold(0, |index, square| index * DIGITS + square.index() + 1)
}

/// Every set of one to `most` squares, the smaller sets first.
fn placings(most: usize) -> Vec<u64> {
    let mut all = Vec::new();
    let mut sets = vec![0];
    for _ in 0..most {
        let grow = |&set: &u64| {
            let higher = Square::each(SQUARES).map(Square::bit).filter(move |&bit| bit > set);
            higher.map(move |bit| set | bit)
        };
        sets = sets.iter().flat_map(grow).collect();
        all.extend(&sets);
    }
    all
}
