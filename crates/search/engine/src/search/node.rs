//! The search of one position: principal-variation search, in named steps.

use smallvec::SmallVec;

use super::Search;
use super::history::{Context, Quiet};
use super::order::Picker;
use super::path::UNJUDGED;
use super::table::{Bound, Entry};
use super::tuning::FREE_IDLE_PLIES;
use crate::knowledge::Knowledge;
use crate::network::Vectors;
use crate::score::{DRAW, INFINITY, MAX_EVALUATION, MAX_PLY, is_decisive, lost_at};

/// What a parent asks of a node, besides its window.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) depth: i32,
    /// Whether the node is expected to fail high.
    pub(super) is_cut: bool,
    /// The code of a move that is left out, to see whether the others are as good; or zero.
    pub(super) without: u16,
    /// Whether a threat at the horizon has been answered on the way here.
    pub(super) is_past_horizon: bool,
    /// Whether the node may be settled by a shallower search of itself.
    pub(super) may_probe: bool,
}

impl Task {
    #[inline(always)]
    pub(super) const fn new(depth: i32, is_cut: bool) -> Self {
        Self { depth, is_cut, without: 0, is_past_horizon: false, may_probe: true }
    }
}

/// What is known of the position that is being searched.
pub(super) struct Node<G> {
    pub(super) position: G,
    pub(super) task: Task,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) entry: Option<Entry>,
    pub(super) was_principal: bool,
    pub(super) is_forced: bool,
    /// What the network says.
    pub(super) raw: i32,
    /// That, corrected by what searches of like positions found.
    pub(super) evaluation: i32,
    /// That, or the table's score where it knows better.
    pub(super) estimate: i32,
    /// Whether the side to move stands better than at its last turn.
    pub(super) is_improving: bool,
}

impl<G> Node<G> {
    #[inline(always)]
    pub(super) fn known_move(&self) -> u16 {
        self.entry.map_or(0, |entry| entry.code)
    }

    /// A task for the position after a move.
    #[inline(always)]
    pub(super) fn child(&self, depth: i32, is_cut: bool) -> Task {
        Task { is_past_horizon: self.task.is_past_horizon, ..Task::new(depth, is_cut) }
    }
}

/// A move whose turn has come.
pub(super) struct Trial<G: Knowledge> {
    pub(super) played: G::Move,
    /// How many have been reached, this one included.
    pub(super) number: i32,
    /// Missing for a noisy move.
    pub(super) quiet: Option<Quiet>,
    pub(super) merit: i32,
}

impl<G: Knowledge, C: Vectors> Search<'_, G, C> {
    /// The score of the position at the end of the path, which may lie outside the window. `PV` is
    /// whether the window is open.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(&mut self, task: Task, alpha: i32, beta: i32) -> i32 {
        let is_past = task.is_past_horizon || !G::MUST_CAPTURE;
        if task.depth <= 0 && is_past {
            return self.quiesce::<PV>(alpha, beta);
        }
        self.cpu.run(
            #[inline(always)]
            || self.node::<PV>(task, alpha, beta),
        )
    }

    #[inline(always)]
    fn node<const PV: bool>(&mut self, mut task: Task, alpha: i32, beta: i32) -> i32 {
        let (position, ply) = (self.path.now().position, self.path.ply);
        let is_forced = position.is_forced();
        if task.depth <= 0 {
            if is_forced || !position.is_threatened() {
                return self.quiesce::<PV>(alpha, beta);
            }
            task = Task { depth: 1, is_past_horizon: true, ..task };
        }
        if let Some(score) = self.enter::<PV>() {
            return score;
        }
        // No win can come sooner than the next move, and no loss sooner than now.
        let (alpha, beta) = (alpha.max(lost_at(ply)), beta.min(-lost_at(ply + 1)));
        if alpha >= beta {
            return alpha;
        }
        task.depth = task.depth.min(MAX_PLY as i32 - 1);

        let entry = self.table.get(self.path.key(), ply);
        let is_whole = task.without == 0;
        if let Some(entry) = entry
            && (!PV && is_whole && entry.depth >= task.depth)
            && self.can_trust(&entry, beta)
        {
            return entry.score;
        }
        if is_whole && let Some(score) = self.look_up_ending::<PV>(task.depth) {
            return score;
        }

        let mut node = self.judge(position, task, [alpha, beta], entry, is_forced);
        node.was_principal |= PV;
        self.path.ahead(1).killer = 0;
        self.path.ahead(2).refutations = 0;
        if is_whole && !is_forced {
            self.learn_from_evaluation(node.evaluation);
            if !PV && let Some(score) = self.cut_early(&node) {
                return score;
            }
        }
        self.reduce_if_unknown::<PV>(&mut node);
        self.try_moves::<PV>(&node)
    }

    /// Counts a node, and gives its score if the search or the game ends here.
    #[inline(always)]
    pub(super) fn enter<const PV: bool>(&mut self) -> Option<i32> {
        if PV {
            self.path.now_mut().line.clear();
            self.deepest = self.deepest.max(self.path.ply);
        }
        if self.meter.count() || self.path.is_drawn() {
            return Some(DRAW);
        }
        (self.path.ply >= MAX_PLY - 1).then(|| self.path.now().position.material_lead())
    }

    /// A stored score knows nothing of the draw by idle moves, so near that it is not used.
    #[inline(always)]
    pub(super) fn can_trust(&self, entry: &Entry, beta: i32) -> bool {
        let now = self.path.now();
        entry.settles(beta) && (now.idle + 8 < now.position.idle_limit() || self.path.is_pressed)
    }

    #[inline(always)]
    fn look_up_ending<const PV: bool>(&mut self, depth: i32) -> Option<i32> {
        let (now, ply) = (self.path.now(), self.path.ply);
        if !self.endings.covers(&now.position) {
            return None;
        }
        let (counts, is_pressed) = ([now.idle, self.path.plies_left()], self.path.is_pressed);
        let score = self.endings.score(&now.position, counts, ply, is_pressed && depth > 1)?;
        self.table_hits += 1;
        let depth = if is_pressed { depth } else { (depth + 6).min(MAX_PLY as i32 - 1) };
        let (evaluation, bound) = (UNJUDGED, Bound::Exact);
        let entry = Entry { code: 0, score, evaluation, depth, bound, was_principal: PV };
        self.table.put(self.path.key(), ply, entry);
        Some(score)
    }

    /// In a race against a count of moves, the tables know the way better than the network.
    #[cold]
    fn table_evaluation(&self) -> Option<i32> {
        let now = self.path.now();
        let score =
            self.endings.score(&now.position, [now.idle, self.path.plies_left()], 0, false)?;
        Some(score.clamp(-MAX_EVALUATION, MAX_EVALUATION))
    }

    #[inline(always)]
    pub(super) fn judge(
        &mut self,
        position: G,
        task: Task,
        [alpha, beta]: [i32; 2],
        entry: Option<Entry>,
        is_forced: bool,
    ) -> Node<G> {
        let (mut raw, mut evaluation, mut estimate, mut is_improving) =
            (UNJUDGED, UNJUDGED, UNJUDGED, false);
        if !is_forced {
            raw = match entry {
                _ if self.path.is_pressed
                    && let Some(score) = self.table_evaluation() =>
                {
                    score
                }
                Some(entry) if entry.evaluation != UNJUDGED => entry.evaluation,
                _ => self
                    .path
                    .evaluate(self.cpu, self.network)
                    .clamp(-MAX_EVALUATION, MAX_EVALUATION),
            };
            // A lead fades as the draw by idle moves comes nearer.
            let span = 2 * position.idle_limit() as i32;
            let waited = (self.path.now().idle as i32 - FREE_IDLE_PLIES).max(0);
            let faded = raw - raw * waited / span;
            let correction = self.history.correction(self.likeness(), position.tuning().correction);
            evaluation = (faded + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION);
            let better = entry.filter(|it| it.settles(evaluation) && !is_decisive(it.score));
            estimate = better.map_or(evaluation, |entry| entry.score);
            let (last, older) = (self.path.back(2).evaluation, self.path.back(4).evaluation);
            is_improving = evaluation > if last == UNJUDGED { older } else { last };
        }
        self.path.now_mut().evaluation = evaluation;
        let was_principal = entry.is_some_and(|entry| entry.was_principal);
        Node {
            position,
            task,
            alpha,
            beta,
            entry,
            was_principal,
            is_forced,
            raw,
            evaluation,
            estimate,
            is_improving,
        }
    }

    #[inline(always)]
    fn try_moves<const PV: bool>(&mut self, node: &Node<G>) -> i32 {
        let position = &node.position;
        let moves = position.legal_moves();
        if moves.is_empty() {
            return if position.loses_without_moves() { lost_at(self.path.ply) } else { DRAW };
        }
        let is_only_move = G::MUST_CAPTURE && moves.len() == 1;
        let (context, danger) = (self.path.context(0), position.danger());
        let firsts = [node.known_move(), self.path.now().killer];
        let mut picker = Picker::new(position, &moves, firsts, context, danger);
        let mut failed: SmallVec<[G::Move; 32]> = SmallVec::new();
        let (mut alpha, mut best, mut best_move, mut number) = (node.alpha, -INFINITY, None, 0);
        let mut is_overshadowed = false;

        while let Some(played) = picker.next(self.history) {
            let code = G::code(played);
            if code == node.task.without {
                continue;
            }
            number += 1;
            let trial = self.trial(position, played, number, context, danger);
            let reduction = self.late_reduction(node, &trial);
            if best >= -MAX_EVALUATION
                && self.is_hopeless(node, &trial, reduction, alpha, &mut picker)
            {
                continue;
            }
            let mut depth = node.task.depth - 1 + i32::from(is_only_move);
            if code == node.known_move() && !is_only_move {
                is_overshadowed = trial.quiet.is_none();
                match self.singular_extension::<PV>(node) {
                    Ok(extension) => depth += extension,
                    Err(score) => return score,
                }
            }

            let next = position.after(played);
            self.step(Some(played), trial.quiet, &next);
            let mut score = alpha + 1;
            if number > 1 {
                let reduction = reduction + self.shortfall_reduction(node, alpha);
                let reduction =
                    self.adjust_reduction::<PV>(node, &trial, reduction, is_overshadowed);
                score = self.search_late::<PV>(node, &mut depth, reduction, alpha, best);
            } else if !PV {
                score =
                    -self.search::<false>(node.child(depth, !node.task.is_cut), -alpha - 1, -alpha);
            }
            if PV && score > alpha {
                score = -self.search::<true>(node.child(depth, false), -node.beta, -alpha);
            }
            self.path.pop();
            if self.meter.has_stopped() {
                return DRAW;
            }

            best = best.max(score);
            if score > alpha {
                failed.extend(best_move.replace(played));
                alpha = score;
                if PV {
                    self.path.extend_line(played);
                }
                if score >= node.beta {
                    self.path.now_mut().refutations += 1;
                    self.reward(node, &trial, &failed, context, danger);
                    break;
                }
            } else if failed.len() < failed.inline_size() {
                failed.push(played);
            }
        }
        if number == 0 {
            return alpha;
        }
        self.conclude(node, best, best_move);
        best
    }

    #[inline(always)]
    fn trial(
        &self,
        position: &G,
        played: G::Move,
        number: i32,
        context: Context,
        danger: u64,
    ) -> Trial<G> {
        let arrival = position.arrival(played);
        if position.is_noisy(played) {
            let merit = self.history.of_noisy(arrival, position.captured(played));
            return Trial { played, number, quiet: None, merit };
        }
        let quiet = Quiet::new(G::code(played), arrival, danger);
        Trial { played, number, quiet: Some(quiet), merit: self.history.of_quiet(quiet, context) }
    }

    #[inline(always)]
    pub(super) fn step(&mut self, played: Option<G::Move>, quiet: Option<Quiet>, next: &G) {
        self.path.push(played, quiet, next);
        self.table.prefetch(self.path.key());
    }
}
