//! What the engine knows about draughts.

mod evaluate;
mod geometry;

use dufresne_draughts::{Direction, Move, Position};
use dufresne_game::{Game, Side, Variant};

use self::evaluate::MAN;
use crate::knowledge::Knowledge;

fn count(position: &Position, side: Side) -> i32 {
    position.pieces(side).count_ones() as i32
}

/// How many steps of one square a side has.
fn steps(position: &Position, side: Side) -> i32 {
    let [empty, pieces, kings] = [position.empty(), position.pieces(side), position.kings(side)];
    let both_ways = |forward: Direction| {
        (forward.step(pieces) & empty).count_ones()
            + (forward.reverse().step(kings) & empty).count_ones()
    };
    Direction::forwards(side).into_iter().map(both_ways).sum::<u32>() as i32
}

impl Knowledge for Position {
    fn evaluate(&self) -> i32 {
        evaluate::evaluate(self)
    }

    fn is_forced(&self) -> bool {
        self.must_capture() || steps(self, self.turn()) == 0
    }

    fn loses_without_moves(&self) -> bool {
        true
    }

    /// Men cannot go back, so having to move is often what loses.
    fn trusts_null_move(&self) -> bool {
        false
    }

    fn deserves_extension(&self, moves: usize) -> bool {
        moves == 1
    }

    fn gain(&self, played: Move) -> i32 {
        let kings = (played.victims() & self.kings(!self.turn())).count_ones();
        MAN * (played.victim_count() + kings + u32::from(played.crowns())) as i32
    }

    /// A capture does not land where its victim stood, so there is no exchange on one square.
    fn risk(&self, _: Move) -> i32 {
        0
    }

    fn slot(played: Move) -> usize {
        played.from().index() * 64 + played.to().index()
    }

    fn idle_plies(&self, earlier: Option<(&Self, u32)>) -> u32 {
        let fixed = |at: &Self| [Side::White, Side::Black].map(|it| (at.men(it), count(at, it)));
        earlier.filter(|(before, _)| fixed(before) == fixed(self)).map_or(0, |(_, idle)| idle + 1)
    }

    fn idle_limit(&self) -> u32 {
        match self.variant() {
            Variant::English => 80,
            Variant::Pool => 60,
            Variant::International => 50,
            _ => 30,
        }
    }

    fn is_ending(&self) -> bool {
        count(self, Side::White) + count(self, Side::Black) <= self.variant().board_size().into()
    }

    fn is_mopping_up(&self) -> bool {
        let prey = count(self, !self.turn());
        prey <= 2 && count(self, self.turn()) > prey
    }
}
