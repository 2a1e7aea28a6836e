//! Plays a script from a whole position, by the real rules.

use dufresne_draughts::{Move, Position};
use dufresne_game::Game;

use crate::script::{Node, Script};

/// A script's moves as they are played: for each node, the position before it and the move.
#[derive(Debug, Clone)]
pub(crate) struct Replay(pub(crate) Vec<(Position, Move)>);

impl Replay {
    /// The replay or, if there is none, the position in which the last attempt at one got stuck.
    pub(crate) fn of(script: &Script, start: &Position) -> Result<Self, Position> {
        let mut player = Player { script, played: Vec::new(), stuck: (0, *start) };
        if script.named & start.empty() == 0 && player.play_all(None, start) {
            player.played.sort_unstable_by_key(|played| played.0);
            Ok(Self(
                player.played.into_iter().map(|(_, before, played)| (before, played)).collect(),
            ))
        } else {
            Err(player.stuck.1)
        }
    }

    pub(crate) fn start(&self) -> &Position {
        &self.0[0].0
    }

    /// The position after a node's move.
    pub(crate) fn after(&self, index: usize) -> Position {
        let (before, played) = self.0[index];
        before.after(played)
    }
}

struct Player<'s, 'a> {
    script: &'s Script<'a>,
    played: Vec<(usize, Position, Move)>,
    stuck: (usize, Position),
}

impl Player<'_, '_> {
    fn play_all(&mut self, parent: Option<usize>, position: &Position) -> bool {
        self.script.after(parent).iter().all(|&index| self.play(index, position))
    }

    fn play(&mut self, index: usize, position: &Position) -> bool {
        let node = &self.script.nodes[index];
        let moves = match &node.path {
            Some(path) => position.candidates(path),
            None => position.legal_moves(),
        };
        let so_far = self.played.len();
        for &played in moves.iter().filter(|&&played| fits(node, played)) {
            self.played.push((index, *position, played));
            if self.play_all(Some(index), &position.after(played)) {
                return true;
            }
            self.played.truncate(so_far);
        }
        if so_far >= self.stuck.0 {
            self.stuck = (so_far, *position);
        }
        false
    }
}

fn fits(node: &Node, played: Move) -> bool {
    let ply = &node.ply;
    ply.from.is_none_or(|from| from == played.from())
        && ply.to.is_none_or(|to| to == played.to())
        && ply.captures.is_none_or(|captures| captures == played.is_capture())
        && ply.victims.is_none_or(|victims| u32::from(victims) == played.victim_count())
        && !ply.is_off_board
}
