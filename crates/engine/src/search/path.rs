//! The game so far and the line being searched, for the sake of the draw rules.

use dufresne_game::GameResult;

use crate::knowledge::Knowledge;

/// This close to the root, the game's own rules judge a position, with all their special counts.
/// Further on that would cost too much, and only repetition and idle moves are counted.
const EXACT_PLIES: usize = 3;

#[derive(Clone, Copy)]
struct Mark {
    key: u64,
    idle: u32,
    /// How many plies back a repetition could lie. A pass cuts this off.
    reach: usize,
}

pub(super) struct Path<G> {
    positions: Vec<G>,
    marks: Vec<Mark>,
    root: usize,
}

impl<G: Knowledge> Path<G> {
    pub(super) fn new(history: &[G]) -> Self {
        let mut path = Self { positions: Vec::new(), marks: Vec::new(), root: history.len() - 1 };
        history.iter().for_each(|&position| path.push(position));
        path
    }

    pub(super) fn position(&self) -> G {
        self.positions[self.positions.len() - 1]
    }

    /// The distance from the root.
    pub(super) fn ply(&self) -> usize {
        self.positions.len() - 1 - self.root
    }

    pub(super) fn push(&mut self, position: G) {
        let last = self.marks.last();
        let idle = position.idle_plies(self.positions.last().zip(last.map(|mark| mark.idle)));
        let reach = last.map_or(0, |mark| mark.reach + 1).min(idle as usize);
        self.marks.push(Mark { key: position.key(), idle, reach });
        self.positions.push(position);
    }

    pub(super) fn push_pass(&mut self, position: G) {
        self.marks.push(Mark { key: position.key(), idle: 0, reach: 0 });
        self.positions.push(position);
    }

    pub(super) fn pop(&mut self) {
        self.marks.pop();
        self.positions.pop();
    }

    fn mark(&self) -> Mark {
        self.marks[self.marks.len() - 1]
    }

    pub(super) fn key(&self) -> u64 {
        self.mark().key
    }

    /// Whether the game is drawn or either side could claim so. One repetition is enough, since
    /// whoever wanted it once can have it again.
    pub(super) fn is_drawn(&self) -> bool {
        let (Mark { key, idle, reach }, position) = (self.mark(), self.position());
        let mut same_turn = self.marks.iter().rev().take(reach + 1).step_by(2).skip(1);
        if same_turn.any(|earlier| earlier.key == key) {
            return true;
        }
        if self.ply() > EXACT_PLIES {
            return idle >= position.idle_limit() && !position.legal_moves().is_empty();
        }
        let standing = G::standing(&self.positions);
        !standing.claims.is_empty()
            || standing.outcome.is_some_and(|it| it.result == GameResult::Draw)
    }

    /// Shrinks an advantage as a draw by idle moves comes near, so that the leader gets on with it.
    pub(super) fn fade(&self, evaluation: i32) -> i32 {
        let limit = self.position().idle_limit();
        evaluation - evaluation * self.mark().idle.min(limit) as i32 / (4 * limit as i32)
    }
}
