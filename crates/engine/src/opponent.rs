//! The program as a player: its moves at a level, and what it thinks of a draw.

use std::time::Duration;

use dufresne_book::{Move, Position};
use dufresne_game::{Game, Reason, Side};
use fastrand::Rng;

use crate::engine::in_its_game;
use crate::knowledge::Knowledge;
use crate::{Engine, Level, Limits};

const TABLE_MEGABYTES: usize = 16;
/// In the first moves every level has this much doubt, so that games differ.
const OPENING_DOUBT: i32 = 14;
const OPENING_MOVES: u32 = 4;
/// To finish a won game, which would otherwise drag on, a level looks twice as far and this more.
const MOPPING_UP_PLIES: u32 = 3;
/// A forced move is searched this deep, only to decide about claims.
const FORCED_DEPTH: u32 = 4;

const DRAW_DEPTH: u32 = 10;
const DRAW_TIME: Duration = Duration::from_millis(400);
/// With this score or less, a draw is welcome at any time.
const WORSE: i32 = -90;
/// With this score or less, a draw is fair once the game has been played out.
const LEVEL: i32 = 25;
const PLAYED_OUT_PLIES: usize = 60;

/// What the opponent does on its turn: it moves, claims a draw, or claims with its move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// Missing if the draw is claimed as the position stands.
    pub played: Option<Move>,
    /// The draw that it claims.
    pub claim: Option<Reason>,
}

/// The program as a player. Its methods panic if `history` is empty.
pub struct Opponent {
    level: Level,
    engine: Engine,
    chance: Rng,
}

impl Opponent {
    /// A player whose whims follow from `seed`.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, engine: Engine::new(TABLE_MEGABYTES), chance: Rng::with_seed(seed) }
    }

    /// Takes its turn, within its level's own limits and these. There is no decision once the game
    /// is over.
    pub fn decide(&mut self, history: &[Position], limits: Limits) -> Option<Decision> {
        let standing = Position::standing(history);
        if standing.outcome.is_some() {
            return None;
        }
        let (played, score) = self.choose(history, limits)?;
        let content = |claims: Vec<Reason>| claims.first().copied().filter(|_| score <= LEVEL);
        if let Some(claim) = content(standing.claims) {
            return Some(Decision { played: None, claim: Some(claim) });
        }
        let after = [history, &[history.last()?.after(played)]].concat();
        Some(Decision { played: Some(played), claim: content(Position::standing(&after).claims) })
    }

    /// Whether it agrees to a draw when it plays `side`, whoever is to move. It does when it
    /// stands worse, or level in a game that has been played out.
    pub fn accepts_draw(&mut self, history: &[Position], side: Side, limits: Limits) -> bool {
        let limits = limits.depth(DRAW_DEPTH).time(DRAW_TIME);
        let Some(analysis) = self.engine.search(history, limits) else { return false };
        let is_to_move = history[history.len() - 1].turn() == side;
        let score = analysis.score.hundredths() * if is_to_move { 1 } else { -1 };
        let is_played_out = history.len() > PLAYED_OUT_PLIES
            || in_its_game!(history, |positions| positions[positions.len() - 1].is_ending());
        score <= if is_played_out { LEVEL } else { WORSE }
    }

    /// The move, and what the player believes that it is worth.
    fn choose(&mut self, history: &[Position], limits: Limits) -> Option<(Move, i32)> {
        let (position, habits) = (history.last()?, self.level.habits());
        let now = [*position];
        let (mut depth, mut doubt) = (habits.depth, habits.doubt);
        let mut is_careless = self.chance.u32(..100) < habits.careless_percent;
        if in_its_game!(now, |only| only[0].is_mopping_up()) {
            (depth, doubt, is_careless) = (2 * depth + MOPPING_UP_PLIES, 0, false);
        } else if position.move_number() <= OPENING_MOVES {
            doubt = doubt.max(OPENING_DOUBT);
        }
        if position.legal_moves().len() == 1 {
            (depth, is_careless) = (depth.min(FORCED_DEPTH), false);
        }
        // The mean of two draws: small errors are more common than large ones.
        let mut bias = || (self.chance.i32(-doubt..=doubt) + self.chance.i32(-doubt..=doubt)) / 2;
        if is_careless {
            return in_its_game!(now, |only| {
                glance(&only[0], &mut bias).map(|(played, score)| (played.into(), score))
            });
        }
        let limits = limits.depth(depth).time(habits.time);
        let analysis = self.engine.search_with_bias(history, limits, &mut bias)?;
        Some((analysis.line[0], analysis.score.hundredths()))
    }
}

/// The move that looks best to a player who asks only whether the moved piece is safe.
fn glance<G: Knowledge>(position: &G, bias: &mut impl FnMut() -> i32) -> Option<(G::Move, i32)> {
    let moves = position.legal_moves();
    let looks = moves.iter().map(|&it| (it, -position.after(it).evaluate() - position.risk(it)));
    looks.max_by_key(|&(_, score)| score + bias())
}
