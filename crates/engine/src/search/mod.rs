//! Iterative deepening around a principal-variation search.

mod node;
mod order;
mod path;
mod table;

pub(crate) use table::Table;

use self::order::Refutations;
use self::path::Path;
use crate::knowledge::Knowledge;
use crate::limits::Budget;
use crate::score::{INFINITY, MAX_PLY, WIN, is_decisive};

const MAX_DEPTH: u32 = 64;
/// A forced end is trusted once the depth exceeds its distance by this much, since reductions
/// can hide a shorter one.
const PROOF_MARGIN: u32 = 4;

/// The result of a search, in the moves of its own game.
pub(crate) struct Found<M> {
    pub(crate) line: Vec<M>,
    pub(crate) score: i32,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

/// The budget ran out, so the score being worked on is unknown.
struct Stopped;

/// A first move, and by how much the player misjudges it.
#[derive(Clone, Copy)]
struct Candidate<M> {
    played: M,
    bias: i32,
}

pub(crate) struct Search<'a, G: Knowledge> {
    path: Path<G>,
    table: &'a mut Table,
    refutations: Refutations<G>,
    budget: Budget<'a>,
    nodes: u64,
    /// The best line found from each ply.
    lines: Vec<Vec<G::Move>>,
}

impl<'a, G: Knowledge> Search<'a, G> {
    pub(crate) fn new(history: &[G], table: &'a mut Table, budget: Budget<'a>) -> Self {
        table.begin_search();
        let (path, lines) = (Path::new(history), vec![Vec::new(); MAX_PLY + 1]);
        Self { path, table, refutations: Refutations::new(), budget, nodes: 0, lines }
    }

    pub(crate) fn run(mut self, bias: &mut dyn FnMut() -> i32) -> Option<Found<G::Move>> {
        let root = self.path.position();
        let moves = root.legal_moves();
        let order = self.refutations.order(&root, &moves, 0, None);
        let mut candidates: Vec<_> =
            order.map(|index| Candidate { played: moves[index], bias: bias() }).collect();
        let line = vec![candidates.first()?.played];
        let mut found = Found { line, score: self.evaluate(), depth: 0, nodes: 0 };
        while self.search_root(&mut candidates, &mut found).is_ok() {
            found.depth += 1;
            let distance = (WIN - found.score.abs()) as u32;
            let is_proved = is_decisive(found.score) && found.depth >= distance + PROOF_MARGIN;
            if is_proved || found.depth == MAX_DEPTH || !self.budget.allows(found.depth + 1) {
                break;
            }
        }
        Some(Found { nodes: self.nodes, ..found })
    }

    /// Searches one ply deeper than `found`. Each better move goes there and to the front at once,
    /// so an iteration that is cut short still counts.
    fn search_root(
        &mut self,
        candidates: &mut [Candidate<G::Move>],
        found: &mut Found<G::Move>,
    ) -> Result<(), Stopped> {
        let (root, depth) = (self.path.position(), found.depth as i32);
        let shifted = |score, by| if is_decisive(score) { score } else { score + by };
        let mut best = -INFINITY;
        for index in 0..candidates.len() {
            let Candidate { played, bias } = candidates[index];
            let alpha = shifted(best, -bias);
            self.path.push(root.after(played));
            let score = match index {
                0 => -self.search(depth, -INFINITY, INFINITY)?,
                _ => self.scout(depth, 0, alpha, INFINITY)?,
            };
            self.path.pop();
            if score > alpha {
                best = shifted(score, bias);
                self.extend_line(0, played);
                found.line.clone_from(&self.lines[0]);
                found.score = score;
                candidates[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Makes the line from `ply` this move, followed by the line found after it.
    fn extend_line(&mut self, ply: usize, played: G::Move) {
        let (here, later) = self.lines.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(played);
        here[ply].extend_from_slice(&later[0]);
    }
}
