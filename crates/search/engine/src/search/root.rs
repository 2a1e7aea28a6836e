//! The first ply: iterative deepening, aspiration windows and several best lines.

use std::cmp::Reverse;

use super::Search;
use super::depth::plain_reduction;
use super::history::Quiet;
use super::node::Task;
use super::tuning::PLY;
use crate::endings::Ruling;
use crate::knowledge::Knowledge;
use crate::network::Vectors;
use crate::score::{DRAW, INFINITY, MAX_PLY, WIN, is_decisive};
use crate::{Analysis, Line, Score};

/// From this depth on, the last score is a good guess at the next.
const ASPIRATION_DEPTH: i32 = 4;
/// In a game, the only legal move is searched this deep, for the sake of its score.
const ONLY_MOVE_DEPTH: i32 = 4;
/// Where time counts, a forced end is believed when the search is this much deeper than it is long.
const MATE_CHECK_PLIES: i32 = 8;
/// So few nodes are not worth a look at how full the hash table is.
const FEW_NODES: u64 = 10_000;
/// The need for time, by the iterations since the best move changed.
const NEED_BY_STEADINESS: [f32; 5] = [1.9, 1.3, 1.05, 0.9, 0.8];

/// A first move.
#[derive(Clone)]
pub(super) struct Candidate<G: Knowledge> {
    played: G::Move,
    ruling: Ruling,
    /// By how much a fallible player misjudges it.
    bias: i32,
    /// Its score with the bias, in this iteration if it was best, and in the last that gave one.
    score: i32,
    settled: i32,
    sequel: Vec<G::Move>,
    nodes: u64,
}

impl<G: Knowledge> Candidate<G> {
    pub(super) fn new(played: G::Move, ruling: Ruling, bias: i32) -> Self {
        Self {
            played,
            ruling,
            bias,
            score: -INFINITY,
            settled: -INFINITY,
            sequel: Vec::new(),
            nodes: 0,
        }
    }

    /// Its score without the bias, as the tables have it unless the search knows better.
    fn verdict(&self) -> Option<i32> {
        let found = if is_decisive(self.settled) { self.settled } else { self.settled - self.bias };
        let found = (self.settled != -INFINITY).then_some(found);
        let is_mate =
            |like: i32| found.and_then(|it| Score(it).mate()).is_some_and(|it| it * like > 0);
        match self.ruling {
            Ruling::Graded(score) if score == DRAW || !is_mate(score.signum()) => Some(score),
            Ruling::Known(score) => Some(score),
            _ => found,
        }
    }
}

/// Hears of each finished iteration.
pub(crate) type Report<'a> = &'a mut dyn FnMut(&Analysis);

impl<G: Knowledge, C: Vectors> Search<'_, G, C> {
    /// Searches deeper and deeper. Only the thread that `leads` decides when it is enough.
    pub(super) fn deepen(
        &mut self,
        mut candidates: Vec<Candidate<G>>,
        leads: bool,
        mut report: Option<Report>,
    ) -> Analysis {
        let limits = self.meter.budget.limits;
        let lines = limits.lines.clamp(1, candidates.len());
        let position = self.path.now().position;
        self.judge(position, Task::new(0, false), [0, 0], None, position.is_forced());
        let (mut finished, mut steadiness) = (0, 0);

        for depth in 1..=limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32 - 1) as i32 {
            let (best, score) = (candidates[0].played, candidates[0].settled);
            (self.root_depth, self.deepest) = (depth, 0);
            for line in 0..lines {
                self.aspire(&mut candidates[line..], depth);
                if self.meter.has_stopped() {
                    break;
                }
                candidates[..=line].sort_by_key(|it| Reverse(it.settled));
            }
            if self.meter.has_stopped() {
                break;
            }
            finished = depth;
            steadiness = if candidates[0].played == best { steadiness + 1 } else { 0 };
            if let Some(report) = &mut report {
                report(&self.analysis(&candidates[..lines], depth));
            }
            if leads && self.is_enough(&candidates, depth, steadiness, score) {
                break;
            }
        }
        self.analysis(&candidates[..lines], finished)
    }

    fn is_enough(
        &self,
        candidates: &[Candidate<G>],
        depth: i32,
        steadiness: usize,
        earlier: i32,
    ) -> bool {
        let (budget, best) = (self.meter.budget, &candidates[0]);
        let mate = Score(best.settled).mate().filter(|&moves| moves > 0);
        if budget.limits.enough_nodes.is_some_and(|enough| self.meter.nodes >= enough)
            || mate.zip(budget.limits.mate).is_some_and(|(found, asked)| found as u32 <= asked)
        {
            return true;
        }
        let is_for_play = budget.limits.is_for_play || budget.limits.clock.is_some();
        let is_plain = is_for_play && candidates.len() == 1 && depth >= ONLY_MOVE_DEPTH
            || budget.limits.lines <= 1 && depth >= WIN - best.settled.abs() + MATE_CHECK_PLIES;
        // A move that took most of the nodes has no close rival.
        let rivalry = 2.1 - 1.55 * best.nodes as f32 / self.meter.nodes.max(1) as f32;
        let worry = (1.0 + (earlier - best.settled) as f32 / 60.0).clamp(0.9, 1.5);
        let need = NEED_BY_STEADINESS[steadiness.min(4)] * rivalry * worry;
        budget.is_timed() && is_plain || !budget.has_time(if depth < 5 { 1.5 } else { need })
    }

    /// Brings the best of these moves to the front, with its score.
    fn aspire(&mut self, candidates: &mut [Candidate<G>], depth: i32) {
        let guess = candidates[0].settled;
        let is_narrow = depth >= ASPIRATION_DEPTH && !is_decisive(guess);
        let least = self.path.now().position.tuning().aspiration;
        let mut width = if is_narrow { least + guess.abs() / 24 } else { 2 * INFINITY };
        let (mut alpha, mut beta) = ((guess - width).max(-INFINITY), (guess + width).min(INFINITY));
        let mut rises = 0;
        loop {
            let score = self.search_root(candidates, (depth - rises).max(1), alpha, beta);
            candidates.sort_by_key(|it| Reverse(it.score));
            width += width / 2;
            if self.meter.has_stopped() || alpha < score && score < beta {
                return;
            } else if score <= alpha {
                (alpha, beta, rises) = ((score - width).max(-INFINITY), alpha.midpoint(beta), 0);
            } else {
                beta = (score + width).min(INFINITY);
                rises = if is_decisive(score) { 0 } else { (rises + 1).min(3) };
            }
        }
    }

    fn search_root(
        &mut self,
        candidates: &mut [Candidate<G>],
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> i32 {
        let position = self.path.now().position;
        let (danger, mut best) = (position.danger(), -INFINITY);
        candidates.iter_mut().for_each(|it| it.score = -INFINITY);
        self.path.ahead(1).refutations = 0;
        for (candidate, number) in candidates.iter_mut().zip(1..) {
            let (played, bias, nodes) = (candidate.played, candidate.bias, self.meter.nodes);
            let quiet = Quiet::new(G::code(played), position.arrival(played), danger);
            let (quiet, next) =
                ((!position.is_noisy(played)).then_some(quiet), position.after(played));
            let shift = |score: i32, by: i32| if is_decisive(score) { score } else { score + by };
            let (low, high) = (shift(alpha, -bias), shift(beta, -bias));

            self.step(Some(played), quiet, &next);
            let mut score = low + 1;
            if let Ruling::Known(known) = candidate.ruling {
                self.table_hits += 1;
                self.path.now_mut().line.clear();
                self.meter.count();
                score = known;
            } else if number > 1 {
                let is_dull = depth > 2 && quiet.is_some() && !next.is_forced();
                let reduction = (plain_reduction(position.tuning(), depth, number) / PLY - 1)
                    .clamp(0, (depth - 2).max(0));
                if is_dull && reduction > 0 {
                    score = -self.search::<false>(
                        Task::new(depth - 1 - reduction, true),
                        -low - 1,
                        -low,
                    );
                }
                if score > low {
                    score = -self.search::<false>(Task::new(depth - 1, true), -low - 1, -low);
                }
            }
            if score > low && !matches!(candidate.ruling, Ruling::Known(_)) {
                score = -self.search::<true>(Task::new(depth - 1, false), -high, -low);
            }
            self.path.pop();
            candidate.nodes += self.meter.nodes - nodes;
            if self.meter.has_stopped() {
                break;
            }

            let score = shift(score, bias);
            best = best.max(score);
            if score > alpha {
                (candidate.score, candidate.settled, alpha) = (score, score, score);
                candidate.sequel.clone_from(&self.path.ahead(1).line);
                if score >= beta {
                    break;
                }
            }
        }
        best
    }

    fn analysis(&mut self, best: &[Candidate<G>], depth: i32) -> Analysis {
        let (root, endings) = (self.path.now().position, self.endings);
        let line = |it: &Candidate<G>| {
            let score = Score(it.verdict().unwrap_or_else(|| root.material_lead()));
            let mut moves = [&[it.played], &it.sequel[..]].concat();
            if score.mate().is_some() {
                moves.extend(
                    endings.play_out(&moves.iter().fold(root, |at, &played| at.after(played))),
                );
            }
            Line { score, moves: moves.into_iter().map(G::widen).collect() }
        };
        let scored = best.iter().skip(1).filter(|it| it.settled != -INFINITY);
        let mut lines = Vec::from_iter(best.iter().take(1).chain(scored).map(line));
        if best.iter().any(|it| matches!(it.ruling, Ruling::Graded(_))) {
            lines.sort_by_key(|it| Reverse(it.score));
        }
        Analysis {
            lines,
            depth: depth as u32,
            deepest: self.deepest.max(depth as usize) as u32,
            nodes: self.meter.total(),
            time: self.meter.budget.elapsed(),
            table_hits: self.table_hits,
            fullness: if self.meter.nodes < FEW_NODES { 0 } else { self.table.fullness() },
        }
    }
}
