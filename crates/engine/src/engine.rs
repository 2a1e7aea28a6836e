//! The search as other crates see it. The game is chosen here, once for each search.

use dufresne_book::{Move, Position};
use dufresne_game::{Game, Variant};

use crate::search::{Search, Table};
use crate::{Limits, Score};

/// Evaluates `$work` with `$positions` holding a history in its own game's type.
macro_rules! in_its_game {
    ($history:expr, |$positions:ident| $work:expr) => {
        in_its_game!($history, |$positions| $work, Chess, Draughts)
    };
    ($history:expr, |$positions:ident| $work:expr, $($game:ident),+) => {
        match $history.last().expect("a game has a position") {
            $(dufresne_book::Position::$game(_) => {
                let own = $history.iter().filter_map(|position| match position {
                    dufresne_book::Position::$game(it) => Some(*it),
                    _ => None,
                });
                let $positions: &[_] = &own.collect::<Vec<_>>();
                $work
            })+
        }
    };
}

pub(crate) use in_its_game;

/// What a search found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best move, then the play expected after it. Never empty.
    pub line: Vec<Move>,
    /// For the side to move.
    pub score: Score,
    /// The last depth that was searched in full.
    pub depth: u32,
    /// How many positions were visited.
    pub nodes: u64,
}

/// A search, and what it remembers from one position to the next.
pub struct Engine {
    table: Table,
    /// Rule sets share their keys, so the table holds one at a time.
    variant: Option<Variant>,
}

impl Engine {
    /// An engine with a hash table of about this size.
    pub fn new(megabytes: usize) -> Self {
        Self { table: Table::new(megabytes), variant: None }
    }

    /// Searches the last position of `history`. There is no result if it has no legal move.
    ///
    /// # Panics
    /// If `history` is empty.
    pub fn search(&mut self, history: &[Position], limits: Limits) -> Option<Analysis> {
        self.search_with_bias(history, limits, &mut || 0)
    }

    /// Searches as a player who misjudges each first move by what `bias` returns for it.
    pub(crate) fn search_with_bias(
        &mut self,
        history: &[Position],
        limits: Limits,
        bias: &mut dyn FnMut() -> i32,
    ) -> Option<Analysis> {
        let variant = history.last().map(Game::variant);
        if std::mem::replace(&mut self.variant, variant).is_some_and(|old| Some(old) != variant) {
            self.table.clear();
        }
        in_its_game!(history, |positions| {
            let found = Search::new(positions, &mut self.table, limits.start()).run(bias)?;
            Some(Analysis {
                line: found.line.into_iter().map(Move::from).collect(),
                score: Score(found.score),
                depth: found.depth,
                nodes: found.nodes,
            })
        })
    }
}
