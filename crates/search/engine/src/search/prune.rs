//! Nodes and moves that are settled without a full search.

use super::Search;
use super::node::{Node, Task, Trial};
use super::order::Picker;
use super::table::{Bound, Entry};
use super::tuning::*;
use crate::knowledge::Knowledge;
use crate::network::Vectors;
use crate::score::is_decisive;

impl<G: Knowledge, C: Vectors> Search<'_, G, C> {
    /// A score for a node with a closed window, if there is a cheap way to one.
    #[inline(always)]
    pub(super) fn cut_early(&mut self, node: &Node<G>) -> Option<i32> {
        let (tuning, depth, beta) = (node.position.tuning(), node.task.depth, node.beta);
        if is_decisive(beta) {
            return None;
        }
        let plies = (depth - i32::from(node.is_improving)).max(i32::from(G::MUST_CAPTURE));
        if depth <= tuning.standing_depth
            && !node.was_principal
            && node.estimate - (tuning.standing_margin * plies).max(10) >= beta
            && !node.position.is_threatened()
        {
            return Some(node.estimate.midpoint(beta));
        }
        if let Some(score) = self.cut_by_passing(node) {
            return Some(score);
        }
        if G::MUST_CAPTURE { self.probe(node) } else { self.probe_noisy_moves(node) }
    }

    /// A side that stays over beta even when it passes would do so with a move.
    #[inline(always)]
    fn cut_by_passing(&mut self, node: &Node<G>) -> Option<i32> {
        let (depth, beta) = (node.task.depth, node.beta);
        let is_worth_trying = node.position.trusts_null_move()
            && (depth >= NULL_DEPTH && node.task.may_probe && !self.path.follows_pass())
            && (node.estimate >= beta && node.evaluation + 10 * depth - 70 >= beta);
        if !is_worth_trying {
            return None;
        }
        let shallow = depth - 4 - depth / 3 - ((node.estimate - beta) / NULL_LEAD_PER_PLY).min(3);
        // With a ply to spare, a threat of mate is seen.
        let shallow = shallow.max(i32::from(depth > node.position.tuning().standing_depth));
        self.step(None, None, &node.position.after_null()?);
        let score = -self.search::<false>(node.child(shallow, false), -beta, 1 - beta);
        self.path.pop();
        if score < beta {
            return None;
        }
        let check = Task { may_probe: false, ..node.child(shallow, false) };
        let holds = depth < NULL_CHECK_DEPTH || self.search::<false>(check, beta - 1, beta) >= beta;
        holds.then_some(if is_decisive(score) { beta } else { score })
    }

    /// The score that a shallow search must reach to stand for this one, unless the table says
    /// that it will not.
    #[inline(always)]
    fn probe_target(&self, node: &Node<G>, shallow: i32) -> Option<i32> {
        let (margin, per_ply) = node.position.tuning().probe_margin;
        let target = node.beta + margin + per_ply * node.task.depth;
        let fails = |it: Entry| it.bound != Bound::None && it.depth >= shallow && it.score < target;
        (!node.entry.is_some_and(fails) && !is_decisive(target)).then_some(target)
    }

    /// This does in draughts what passing does in chess.
    #[inline(always)]
    fn probe(&mut self, node: &Node<G>) -> Option<i32> {
        let shallow = node.task.depth * node.position.tuning().probe_share / 100;
        let target =
            self.probe_target(node, shallow).filter(|_| shallow > 0 && node.task.may_probe)?;
        let task = Task { may_probe: false, ..node.child(shallow, node.task.is_cut) };
        let score = self.search::<false>(task, target - 1, target);
        (score >= target)
            .then(|| if is_decisive(score) { score } else { score - target + node.beta })
    }

    #[inline(always)]
    fn probe_noisy_moves(&mut self, node: &Node<G>) -> Option<i32> {
        let (position, depth) = (&node.position, node.task.depth - 3);
        let target = self.probe_target(node, depth).filter(|_| node.task.depth >= PROBE_DEPTH)?;
        let moves = position.noisy_moves();
        let mut picker =
            Picker::new(position, &moves, [node.known_move(), 0], self.path.context(0), 0);
        while let Some(played) = picker.next(self.history) {
            if !position.nets(played, target - node.evaluation) {
                continue;
            }
            self.step(Some(played), None, &position.after(played));
            let mut score = -self.quiesce::<false>(-target, 1 - target);
            if score >= target {
                let task = node.child(depth - 1, !node.task.is_cut);
                score = -self.search::<false>(task, -target, 1 - target);
            }
            self.path.pop();
            if score >= target && !self.meter.has_stopped() {
                let (code, evaluation, was_principal) =
                    (G::code(played), node.raw, node.was_principal);
                let entry =
                    Entry { code, score, evaluation, depth, bound: Bound::AtLeast, was_principal };
                self.table.put(self.path.key(), self.path.ply, entry);
                return Some(score);
            }
        }
        None
    }

    /// Whether a move is too late, too slow or too costly to be worth its search.
    #[inline(always)]
    pub(super) fn is_hopeless(
        &self,
        node: &Node<G>,
        trial: &Trial<G>,
        reduction: i32,
        alpha: i32,
        picker: &mut Picker<G>,
    ) -> bool {
        let (tuning, position, depth) = (node.position.tuning(), &node.position, node.task.depth);
        if trial.quiet.is_none() {
            let least = -NOISY_LOSS * depth - trial.merit / 64;
            return picker.is_at_losing_moves() && !position.nets(trial.played, least);
        }
        let left = (depth - 1 - reduction / PLY + trial.merit / tuning.history_per_ply).max(0);
        let (margin, per_ply) = tuning.futility_margin;
        let is_late =
            trial.number > (tuning.early_moves + depth * depth) >> u8::from(!node.is_improving);
        let is_futile = !node.is_forced
            && left <= tuning.futility_depth
            && node.evaluation + margin + per_ply * left <= alpha
            && !is_decisive(alpha);
        if G::MUST_CAPTURE {
            // Every shot starts with a move that forces the reply.
            return (is_late || is_futile) && !position.after(trial.played).is_forced();
        }
        if is_late || is_futile && !position.after(trial.played).is_forced() {
            picker.skip_quiet_moves();
            return true;
        }
        left <= 3 && trial.merit < POOR_HISTORY * depth
            || !position.nets(trial.played, -QUIET_LOSS * left * left)
    }
}
