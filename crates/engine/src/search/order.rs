//! Which moves to try first.

use smallvec::SmallVec;

use crate::knowledge::{Knowledge, SLOTS};
use crate::score::MAX_PLY;

// The ranks of the kinds of move. Other quiet moves rank by their history, around zero.
const HASHED: i32 = 4 << 20;
const GAINING: i32 = 2 << 20;
const KILLER: i32 = 1 << 20;
const LOSING: i32 = -(1 << 20);
const MAX_HISTORY: i32 = 1 << 14;

/// The quiet moves that have refuted others.
pub(super) struct Refutations<G: Knowledge> {
    killers: Vec<[Option<G::Move>; 2]>,
    history: Vec<i32>,
}

impl<G: Knowledge> Refutations<G> {
    pub(super) fn new() -> Self {
        Self { killers: vec![[None; 2]; MAX_PLY], history: vec![0; 2 * SLOTS] }
    }

    fn slot(position: &G, played: G::Move) -> usize {
        position.turn() as usize * SLOTS + G::slot(played)
    }

    /// Notes that `best` caused a cut-off after the `failed` moves had not.
    pub(super) fn learn(
        &mut self,
        at: &G,
        ply: usize,
        depth: i32,
        best: G::Move,
        failed: &[G::Move],
    ) {
        if self.killers[ply][0] != Some(best) {
            self.killers[ply] = [Some(best), self.killers[ply][0]];
        }
        let bonus = (16 * depth * depth).min(MAX_HISTORY / 8);
        for (played, change) in failed.iter().map(|&it| (it, -bonus)).chain([(best, bonus)]) {
            let history = &mut self.history[Self::slot(at, played)];
            *history += change - *history * bonus / MAX_HISTORY;
        }
    }

    /// Every move, to be taken best first.
    pub(super) fn order(
        &self,
        at: &G,
        moves: &[G::Move],
        ply: usize,
        hashed: Option<usize>,
    ) -> Queue {
        let rank = |index, played| match at.gain(played) {
            _ if Some(index) == hashed => HASHED,
            0 if self.killers[ply][0] == Some(played) => KILLER + 1,
            0 if self.killers[ply][1] == Some(played) => KILLER,
            0 => self.history[Self::slot(at, played)],
            gain if at.risk(played) > gain => LOSING + gain,
            gain => GAINING + gain,
        };
        Queue((0..).zip(moves).map(|(index, &it)| (rank(index, it), index as u16)).collect())
    }
}

/// Places in a list of moves, best first. A cut-off usually comes early, so nothing is sorted.
pub(super) struct Queue(SmallVec<[(i32, u16); 64]>);

impl Queue {
    /// The captures and promotions that do not lose more than they win.
    pub(super) fn of_gains<G: Knowledge>(at: &G, moves: &[G::Move]) -> Self {
        let sound = (0..).zip(moves).filter_map(|(index, &played)| {
            let gain = at.gain(played);
            (gain > 0 && at.risk(played) <= gain).then_some((gain, index))
        });
        Self(sound.collect())
    }
}

impl Iterator for Queue {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let (best, _) = self.0.iter().enumerate().max_by_key(|(_, (rank, _))| *rank)?;
        Some(self.0.swap_remove(best).1.into())
    }
}
