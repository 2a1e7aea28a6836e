//! Matches written moves to legal ones.

use dufresne_chess::Letters;
use dufresne_draughts::WrittenMove;
use dufresne_game::{Game, Refusal};

use crate::{Action, Position, UnplacedMove};

/// The positions that are tried beyond one for each ply, where moves can be read in several ways.
const SPARE_POSITIONS: usize = 3_000;

impl UnplacedMove {
    /// This move and its alternatives.
    pub fn choices(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.alternatives)
    }

    /// All that this move, without its alternatives, can mean in a position. The likeliest is first.
    pub fn fitting(&self, position: &Position) -> Vec<Action> {
        let mut moves = match position {
            _ if self.text == "--" => {
                return Vec::from_iter(position.after_null().map(|_| Action::Null));
            }
            _ if self.is_wildcard() => {
                let squares = self.squares(position.variant());
                let mut legal = position.legal_moves();
                legal.retain(|&it| {
                    let motion = position.motion(it);
                    squares[0].is_none_or(|from| from == motion.from)
                        && squares[squares.len() - 1].is_none_or(|to| to == motion.to)
                });
                legal
            }
            Position::Chess(board) => {
                Vec::from_iter(board.read_move_with(&self.text, Letters::ENGLISH).map(Into::into))
            }
            Position::Draughts(board) => WrittenMove::parse(&self.text)
                .map_or_else(Vec::new, |it| {
                    board.candidates(&it).iter().map(|&it| it.into()).collect()
                }),
        };
        if let (Some(victims), [_, _, ..]) = (self.victims, &moves[..]) {
            moves.sort_by_key(|&it| position.motion(it).victims.len() != usize::from(victims));
        }
        moves.into_iter().map(Action::Move).collect()
    }

    /// Why this move cannot be played, if the rules say.
    pub(super) fn refusal(&self, position: &Position) -> Option<Refusal> {
        match position {
            _ if self.is_wildcard() => None,
            Position::Chess(board) => board.read_move_with(&self.text, Letters::ENGLISH).err(),
            Position::Draughts(board) => board.read_move(&self.text).err(),
        }
    }
}

/// Plays as many of these moves as can be played. Where one can be read in several ways, the
/// later moves decide.
pub fn replay(start: &Position, moves: &[UnplacedMove]) -> Vec<Action> {
    let (mut played, mut longest) = (Vec::<Action>::new(), Vec::new());
    // The readings not tried yet, each with its ply and the position before it.
    let mut waiting: Vec<(usize, Position, Action)> = Vec::new();
    let mut position = *start;
    for _ in 0..moves.len() + SPARE_POSITIONS {
        let Some(next) = moves.get(played.len()) else { return played };
        let first = waiting.len();
        waiting.extend(
            next.choices()
                .flat_map(|it| it.fitting(&position))
                .map(|it| (played.len(), position, it)),
        );
        waiting[first..].reverse();
        if waiting.len() == first && played.len() > longest.len() {
            longest.clone_from(&played);
        }
        let Some((ply, before, action)) = waiting.pop() else { break };
        played.truncate(ply);
        position = action.apply(&before);
        played.push(action);
    }
    if played.len() > longest.len() { played } else { longest }
}
