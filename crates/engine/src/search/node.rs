//! The search of one position.

use smallvec::SmallVec;

use super::order::Queue;
use super::table::{Bound, Entry};
use super::{Search, Stopped};
use crate::knowledge::Knowledge;
use crate::score::{DRAW, INFINITY, MAX_EVALUATION, MAX_PLY, is_decisive, lost_at};

/// Up to this depth, an evaluation that beats beta by a margin for each ply is believed.
const FUTILITY_DEPTH: i32 = 4;
const FUTILITY_MARGIN: i32 = 110;
const NULL_MOVE_DEPTH: i32 = 3;
/// Quiet moves after the first few are searched less deeply, from this depth on.
const REDUCTION_DEPTH: i32 = 3;
const UNREDUCED_MOVES: usize = 3;
/// What a capture might bring besides its victim.
const GAIN_MARGIN: i32 = 200;

impl<G: Knowledge> Search<'_, G> {
    /// The score of the path's last position. Outside the window it is only a bound.
    pub(super) fn search(&mut self, depth: i32, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        let (position, ply) = (self.path.position(), self.path.ply());
        let is_principal = beta - alpha > 1;
        self.lines[ply].clear();
        if self.path.is_drawn() {
            self.count_node()?;
            return Ok(DRAW);
        }
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(alpha, beta);
        }
        self.count_node()?;

        // No result here can beat a win that was found nearer the root.
        let (alpha, beta) = (alpha.max(lost_at(ply)), beta.min(-lost_at(ply + 1)));
        if alpha >= beta {
            return Ok(alpha);
        }

        let entry = self.table.get(self.path.key(), ply);
        if let Some(entry) = entry
            && !is_principal
            && entry.depth >= depth
            && entry.settles(alpha, beta)
        {
            return Ok(entry.score);
        }

        let moves = position.legal_moves();
        if moves.is_empty() {
            return Ok(self.without_moves());
        }
        let is_forced = position.is_forced();
        if !is_principal
            && !is_forced
            && let Some(score) = self.prune(depth, beta)?
        {
            return Ok(score);
        }

        let hashed = entry.and_then(|entry| entry.best);
        let below = depth - 1 + i32::from(position.deserves_extension(moves.len()));
        let mut found = Entry { score: -INFINITY, bound: Bound::AtMost, depth, best: hashed };
        let mut failed = SmallVec::<[G::Move; 32]>::new();
        for (tried, index) in self.refutations.order(&position, &moves, ply, hashed).enumerate() {
            let (played, floor) = (moves[index], alpha.max(found.score));
            let (next, is_quiet) = (position.after(played), position.gain(played) == 0);
            self.path.push(next);
            let score = if tried == 0 {
                -self.search(below, -beta, -floor)?
            } else {
                let is_calm = is_quiet && !is_forced && !next.is_forced();
                let less = if is_calm { reduction(depth, tried, is_principal) } else { 0 };
                self.scout(below, less, floor, beta)?
            };
            self.path.pop();

            found.score = found.score.max(score);
            if score > floor {
                (found.best, found.bound) = (Some(index), Bound::Exact);
                self.extend_line(ply, played);
            }
            if score >= beta {
                found.bound = Bound::AtLeast;
                if is_quiet {
                    self.refutations.learn(&position, ply, depth, played, &failed);
                }
                break;
            }
            if is_quiet {
                failed.push(played);
            }
        }
        self.table.put(self.path.key(), ply, found);
        Ok(found.score)
    }

    /// The mover's score for a move just pushed, which is expected not to beat `alpha`. It is
    /// searched in full only if cheaper searches say that it does.
    pub(super) fn scout(
        &mut self,
        depth: i32,
        reduction: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let mut score = -self.search(depth - reduction, -alpha - 1, -alpha)?;
        if score > alpha && reduction > 0 {
            score = -self.search(depth, -alpha - 1, -alpha)?;
        }
        if score > alpha && score < beta {
            score = -self.search(depth, -beta, -alpha)?;
        }
        Ok(score)
    }

    /// A score of at least `beta`, if the position is so good that no move needs to be tried.
    fn prune(&mut self, depth: i32, beta: i32) -> Result<Option<i32>, Stopped> {
        let position = self.path.position();
        if is_decisive(beta) || !position.trusts_null_move() {
            return Ok(None);
        }
        let evaluation = self.evaluate();
        if depth <= FUTILITY_DEPTH && evaluation - FUTILITY_MARGIN * depth >= beta {
            return Ok(Some(evaluation));
        }
        if depth >= NULL_MOVE_DEPTH
            && evaluation >= beta
            && let Some(passed) = position.after_null()
        {
            self.path.push_pass(passed);
            let score = -self.search(depth - NULL_MOVE_DEPTH - depth / 4, -beta, 1 - beta)?;
            self.path.pop();
            return Ok((score >= beta).then_some(if is_decisive(score) { beta } else { score }));
        }
        Ok(None)
    }

    /// Plays out captures and forced moves, so that only calm positions are evaluated.
    fn quiesce(&mut self, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        self.count_node()?;
        let (position, ply) = (self.path.position(), self.path.ply());
        if ply >= MAX_PLY {
            return Ok(self.evaluate());
        }
        let resting = (!position.is_forced()).then(|| self.evaluate());
        let mut best = resting.unwrap_or(-INFINITY);
        if best >= beta {
            return Ok(best);
        }
        let moves = position.legal_moves();
        if moves.is_empty() {
            return Ok(self.without_moves());
        }
        let queue = match resting {
            Some(_) => Queue::of_gains(&position, &moves),
            None => self.refutations.order(&position, &moves, ply, None),
        };
        for played in queue.map(|index| moves[index]) {
            let hope = resting.map(|score| score + position.gain(played) + GAIN_MARGIN);
            if let Some(hope) = hope.filter(|&hope| hope <= alpha && !position.is_ending()) {
                return Ok(best.max(hope));
            }
            self.path.push(position.after(played));
            best = best.max(-self.quiesce(-beta, -alpha.max(best))?);
            self.path.pop();
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }

    pub(super) fn evaluate(&self) -> i32 {
        self.path.fade(self.path.position().evaluate().clamp(-MAX_EVALUATION, MAX_EVALUATION))
    }

    fn without_moves(&self) -> i32 {
        if self.path.position().loses_without_moves() { lost_at(self.path.ply()) } else { DRAW }
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.budget.is_spent(self.nodes) { Err(Stopped) } else { Ok(()) }
    }
}

/// How many plies less a late quiet move is searched. At least one ply always remains.
fn reduction(depth: i32, tried: usize, is_principal: bool) -> i32 {
    if depth < REDUCTION_DEPTH || tried < UNREDUCED_MOVES {
        return 0;
    }
    let plies = 1 + (depth.ilog2() * tried.ilog2() / 5) as i32;
    (plies - i32::from(is_principal)).min(depth - 2)
}
