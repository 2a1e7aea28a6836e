//! Which moves are searched deeper than the rest, and which less deep.

use super::Search;
use super::node::{Node, Task, Trial};
use super::table::Bound;
use super::tuning::*;
use crate::knowledge::Knowledge;
use crate::network::Vectors;
use crate::score::is_decisive;

/// Natural logarithms in 32nds, in whole numbers so that every machine searches alike.
const LOGARITHMS: [i32; 64] = {
    let (mut table, mut number, mut sum) = ([0; 64], 2, 0);
    while number < 64 {
        // The step from one logarithm to the next is close to 1 / (number - 1/2).
        sum += (1 << 17) / (2 * number as i32 - 1);
        table[number] = (sum + (1 << 11)) >> 11;
        number += 1;
    }
    table
};

/// The reduction of the move with this number, before anything else is known of it.
#[inline(always)]
pub(super) fn plain_reduction(tuning: &Tuning, depth: i32, number: i32) -> i32 {
    let (base, slope) = tuning.reduction;
    let logarithm = |of: i32| LOGARITHMS[(of as usize).min(63)];
    base + slope * logarithm(depth) * logarithm(number) / (32 * 32)
}

impl<G: Knowledge, C: Vectors> Search<'_, G, C> {
    /// A node that matters has been met before, and has a best move in the table.
    #[inline(always)]
    pub(super) fn reduce_if_unknown<const PV: bool>(&self, node: &mut Node<G>) {
        let is_forced_line = node.is_forced && G::MUST_CAPTURE;
        if (PV || node.task.is_cut) && node.known_move() == 0 && !is_forced_line {
            node.task.depth -= i32::from(node.task.depth >= UNKNOWN_NODE_DEPTH);
        }
    }

    /// How much deeper the table's move is searched, by how far the others fall short of it. If one
    /// of them beats beta too, the node is settled, and the error is its score.
    #[inline(always)]
    pub(super) fn singular_extension<const PV: bool>(
        &mut self,
        node: &Node<G>,
    ) -> Result<i32, i32> {
        let (tuning, depth) = (node.position.tuning(), node.task.depth);
        let Some(entry) = node.entry.filter(|entry| {
            (depth >= tuning.singular_depth && node.task.without == 0)
                && (entry.depth >= depth - 3 && !is_decisive(entry.score))
                && matches!(entry.bound, Bound::AtLeast | Bound::Exact)
                && self.path.ply < 2 * self.root_depth as usize
        }) else {
            return Ok(0);
        };
        let bar = entry.score - tuning.singular_margin * depth / 16;
        let task = Task { without: entry.code, ..node.child((depth - 1) / 2, node.task.is_cut) };
        let others = self.search::<false>(task, bar - 1, bar);
        if others < bar {
            let is_double = !PV && others < bar - tuning.double_margin;
            let is_triple = is_double && others < bar - tuning.double_margin - TRIPLE_MARGIN;
            Ok(1 + i32::from(is_double)
                + i32::from(is_triple && node.evaluation >= entry.score - TRIPLE_MARGIN))
        } else if others >= node.beta && !PV && !is_decisive(others) {
            Err(others)
        } else if entry.score >= node.beta || node.task.is_cut {
            Ok(-2 + i32::from(PV))
        } else {
            Ok(0)
        }
    }

    /// The part of a move's reduction that is known before it is played.
    #[inline(always)]
    pub(super) fn late_reduction(&self, node: &Node<G>, trial: &Trial<G>) -> i32 {
        let tuning = node.position.tuning();
        plain_reduction(tuning, node.task.depth, trial.number)
            + tuning.worsening_reduction * i32::from(!node.is_improving)
    }

    /// The part of its reduction that the evaluations before and after the move call for.
    #[inline(always)]
    pub(super) fn shortfall_reduction(&mut self, node: &Node<G>, alpha: i32) -> i32 {
        let (tuning, (least, most)) = (node.position.tuning(), SHORTFALL);
        if node.is_forced || node.task.depth < 2 {
            return 0;
        }
        let mut reduction = tuning.deficit_reduction * (alpha - node.evaluation).clamp(least, most);
        if tuning.loss_reduction != 0 && !self.path.now().position.is_forced() {
            let loss = node.raw + self.path.evaluate(self.cpu, self.network);
            reduction += tuning.loss_reduction * loss.clamp(least, most);
        }
        reduction
    }

    /// The whole plies of reduction for the move that has just been played.
    #[inline(always)]
    pub(super) fn adjust_reduction<const PV: bool>(
        &self,
        node: &Node<G>,
        trial: &Trial<G>,
        reduction: i32,
        is_overshadowed: bool,
    ) -> i32 {
        if node.task.depth < 2 {
            return 0;
        }
        let (tuning, next, is_quiet) =
            (node.position.tuning(), self.path.now(), trial.quiet.is_some());
        let when = |holds: bool, amount: i32| amount * i32::from(holds);
        let reduction = reduction
            + when(node.task.is_cut, tuning.cut_reduction)
            + when(is_overshadowed && is_quiet, OVERSHADOWED_REDUCTION)
            + when(next.refutations > 2, REFUTED_REDUCTION)
            + when(next.position.is_forced(), tuning.forcing_reduction)
            - when(!is_quiet, NOISY_RELIEF)
            - when(node.was_principal, tuning.principal_relief)
            - when(PV, tuning.principal_relief / 2)
            - trial.merit * PLY / tuning.history_per_ply;
        (reduction / PLY).max(0)
    }

    /// Asks whether the move just played beats alpha: at first with less depth, and if it seems to,
    /// with all of it. How well it did sets `depth` for any further search.
    #[inline(always)]
    pub(super) fn search_late<const PV: bool>(
        &mut self,
        node: &Node<G>,
        depth: &mut i32,
        reduction: i32,
        alpha: i32,
        best: i32,
    ) -> i32 {
        let reduced = (*depth - reduction).max(1).min(*depth);
        let is_cut = reduced < *depth || !node.task.is_cut;
        let score = -self.search::<false>(node.child(reduced, is_cut), -alpha - 1, -alpha);
        if score <= alpha || reduced == *depth {
            return score;
        }
        let margin = node.position.tuning().deeper_margin;
        *depth += i32::from(score > best + margin + *depth) - i32::from(score < best + margin / 5);
        if *depth <= reduced {
            return score;
        }
        -self.search::<false>(node.child(*depth, !node.task.is_cut), -alpha - 1, -alpha)
    }
}
