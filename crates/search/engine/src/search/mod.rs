//! One search for every game. Threads search the same position, and meet only in the hash table.

mod depth;
mod history;
mod learn;
mod meter;
mod node;
mod order;
mod path;
mod prune;
mod quiesce;
mod root;
mod table;
mod tuning;

use dufresne_game::cpu::{Modern, Portable};

use self::history::History;
use self::meter::{Budget, Meter};
use self::path::Path;
use self::root::Candidate;
pub(crate) use self::root::Report;
pub(crate) use self::table::Table;
pub(crate) use self::tuning::Tuning;
use crate::endings::{Endings, Root};
use crate::knowledge::Knowledge;
use crate::network::{Network, Vectors};
use crate::{Analysis, Limits};

/// Enough for the longest line, each ply of which may be searched within a search of itself.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// What one thread keeps from search to search.
pub(crate) struct Worker<G: Knowledge> {
    path: Path<G>,
    history: History,
}

impl<G: Knowledge> Worker<G> {
    pub(crate) fn new(position: G) -> Self {
        Self { path: Path::new(position), history: History::new() }
    }
}

/// What all threads of a search are given.
pub(crate) struct Job<'a, G> {
    /// Every position so far, oldest first.
    pub(crate) game: &'a [G],
    pub(crate) limits: Limits<'a>,
    pub(crate) table: &'a Table,
    pub(crate) network: &'a Network,
    pub(crate) endings: &'a Endings,
}

/// One thread at work.
struct Search<'a, G: Knowledge, C> {
    cpu: C,
    path: &'a mut Path<G>,
    history: &'a mut History,
    table: &'a Table,
    network: &'a Network,
    endings: &'a Endings,
    meter: Meter<'a>,
    root_depth: i32,
    deepest: usize,
    table_hits: u64,
}

impl<G: Knowledge> Job<'_, G> {
    /// Searches with a thread for each worker, the first on this one. `bias` is asked once for each
    /// first move. There is no result without a legal move.
    pub(crate) fn run(
        &self,
        workers: &mut [Worker<G>],
        bias: &mut dyn FnMut() -> i32,
        report: Option<Report>,
    ) -> Option<Analysis> {
        let budget = &Budget::start(self.limits);
        let Root { moves, is_pressed } = self.first_moves()?;
        let candidate =
            |(played, ruling)| Candidate::new(played, ruling, bias() + self.eagerness(played));
        let candidates: Vec<_> = moves.into_iter().map(candidate).collect();
        workers.iter_mut().for_each(|it| it.path.set_root(self.game, self.network, is_pressed));
        let (leader, helpers) = workers.split_first_mut()?;
        if helpers.is_empty() {
            return Some(self.work(leader, budget, candidates, true, report));
        }
        std::thread::scope(|scope| {
            // A helper that the system will not start is done without.
            let helpers = helpers.iter_mut().filter_map(|helper| {
                let (thread, candidates) = (std::thread::Builder::new(), candidates.clone());
                let help = move || self.work(helper, budget, candidates, false, None);
                thread.stack_size(STACK_BYTES).spawn_scoped(scope, help).ok()
            });
            let helpers: Vec<_> = helpers.collect();
            let mut best = self.work(leader, budget, candidates, true, report);
            budget.end();
            for helper in helpers {
                let found = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                let (nodes, table_hits) =
                    (best.nodes.max(found.nodes), best.table_hits + found.table_hits);
                if found.depth >= best.depth
                    && found.best().score > best.best().score
                    && self.limits.lines <= 1
                {
                    best = found;
                }
                (best.nodes, best.table_hits) = (nodes, table_hits);
            }
            Some(best)
        })
    }

    /// A capture that cannot run away scores the same now as later. Far ahead, now is preferred.
    fn eagerness(&self, played: G::Move) -> i32 {
        let is_free = |position: &&G| {
            position.material_lead() >= position.tuning().far_ahead
                && position.is_noisy(played)
                && position.nets(played, 1)
        };
        let position = self.game.last().filter(is_free).filter(|_| self.limits.lines <= 1);
        position.map_or(0, |it| it.gain(played) / 3)
    }

    /// The legal moves that were asked for, the greediest first.
    fn first_moves(&self) -> Option<Root<G>> {
        let position = self.game.last()?;
        let mut moves = position.legal_moves().to_vec();
        let is_asked_for = |played: &G::Move| self.limits.among.contains(&G::widen(*played));
        if moves.iter().any(is_asked_for) {
            moves.retain(is_asked_for);
        }
        moves.sort_by_cached_key(|&it| if position.nets(it, 0) { -position.gain(it) } else { 1 });
        (!moves.is_empty()).then(|| self.endings.root(self.game, moves, self.limits.lines.max(1)))
    }

    fn work(
        &self,
        worker: &mut Worker<G>,
        budget: &Budget,
        candidates: Vec<Candidate<G>>,
        leads: bool,
        report: Option<Report>,
    ) -> Analysis {
        match Modern::detect() {
            Some(cpu) => self.search(cpu, worker, budget).deepen(candidates, leads, report),
            None => self.search(Portable, worker, budget).deepen(candidates, leads, report),
        }
    }

    fn search<'a, C: Vectors>(
        &'a self,
        cpu: C,
        Worker { path, history }: &'a mut Worker<G>,
        budget: &'a Budget,
    ) -> Search<'a, G, C> {
        let Self { table, network, endings, .. } = *self;
        let meter = Meter::new(budget);
        Search {
            cpu,
            path,
            history,
            table,
            network,
            endings,
            meter,
            root_depth: 0,
            deepest: 0,
            table_hits: 0,
        }
    }
}
