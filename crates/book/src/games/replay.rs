//! What the one reader of moves needs to know about each game.

use dufresne_chess::{self as chess, Letters, San};
use dufresne_draughts::{self as draughts, WrittenMove};
use dufresne_game::{Family, Game, Refusal, Rule, Variant};

use super::lexer::{Lexer, Token};
use crate::{Move, Position};

/// The plies that are looked at to settle an ambiguous capture, and the positions tried.
const LOOKAHEAD_PLIES: usize = 200;
const LOOKAHEAD_POSITIONS: usize = 4_000;

pub(super) type Played<R> = <<R as Replay>::Board as Game>::Move;

pub(super) trait Replay: Copy {
    type Board: Game<Move: Into<Move>> + Into<Position>;
    const FAMILY: Family;

    /// Plays the move at the start of `bytes` if it is legal and written in the commonest way,
    /// and gives its length. This only saves time: [`read`](Self::read) decides all else.
    #[inline(always)]
    fn quick(self, _board: &mut Self::Board, _bytes: &[u8]) -> Option<(Played<Self>, usize)> {
        None
    }

    /// Reads a word as a move. `following` is the text after it.
    fn read(
        self,
        board: &Self::Board,
        word: &str,
        following: Lexer<'_>,
    ) -> Result<Played<Self>, Refusal>;

    /// Whether a word has the shape of a move, legal or not.
    fn looks_like_move(self, word: &str) -> bool;

    /// Whether a move that was read could only be read because of the file's language.
    fn is_foreign(self, _word: &str) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub(super) struct Chess(pub(super) Letters);

/// Whether a word has the shape of a chess move in English.
pub(crate) fn looks_like_chess_move(word: &str) -> bool {
    Chess(Letters::ENGLISH).looks_like_move(word)
}

/// Whether a word has the shape of a move of either game, in any language.
pub(super) fn looks_like_any_move(word: &str) -> bool {
    let could_be_chess = word.len() <= 24 && word.contains(|c: char| c.is_ascii_digit());
    looks_like_chess_move(word)
        || WrittenMove::parse(word).is_some()
        || could_be_chess
            && Letters::ALL.iter().any(|&letters| Chess(letters).looks_like_move(word))
}

impl Replay for Chess {
    type Board = chess::Position;
    const FAMILY: Family = Family::Chess;

    #[inline(always)]
    fn quick(self, board: &mut chess::Position, bytes: &[u8]) -> Option<(chess::Move, usize)> {
        let window: &[u8; 16] = bytes.first_chunk().filter(|_| self.0.is_english())?;
        let (san, mut length) = San::scan(*window.first_chunk()?)?;
        length += usize::from(matches!(window[length % 16], b'+' | b'#'));
        let ends_word = matches!(window[length % 16], b' ' | b'\n' | b')' | b'!' | b'?');
        ends_word.then(|| board.play_san(san))?.map(|played| (played, length))
    }

    fn read(
        self,
        board: &chess::Position,
        word: &str,
        _: Lexer<'_>,
    ) -> Result<chess::Move, Refusal> {
        board.read_move_with(word, self.0)
    }

    fn looks_like_move(self, word: &str) -> bool {
        let reading = chess::Position::start(Variant::Chess).read_move_with(word, self.0);
        !reading.is_err_and(|refusal| refusal.rule() == Rule::NotAMove)
    }

    fn is_foreign(self, word: &str) -> bool {
        !self.0.is_english() && !looks_like_chess_move(word)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Draughts {
    /// Whether each row is numbered from its other end, as on the Italian board.
    pub(super) is_mirrored: bool,
}

impl Replay for Draughts {
    type Board = draughts::Position;
    const FAMILY: Family = Family::Draughts;

    fn read(
        self,
        board: &draughts::Position,
        word: &str,
        following: Lexer<'_>,
    ) -> Result<draughts::Move, Refusal> {
        if self.is_mirrored {
            return board.read_move(&mirror(word));
        }
        let candidates = WrittenMove::parse(word).map(|written| board.candidates(&written));
        match candidates.as_deref() {
            Some(&[only]) => Ok(only),
            Some(several @ [_, _, ..]) => {
                settle(board, several, following).map_or_else(|| board.read_move(word), Ok)
            }
            _ => board.read_move(word),
        }
    }

    fn looks_like_move(self, word: &str) -> bool {
        WrittenMove::parse(word).is_some()
    }
}

fn mirror(word: &str) -> String {
    let squares =
        word.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse::<u8>().ok());
    let mirrored = squares.map(|number| (u32::from(number.wrapping_sub(1) ^ 3) + 1).to_string());
    mirrored.collect::<Vec<_>>().join("-")
}

/// The one capture after which most of the later moves replay, if one stands out.
fn settle(
    board: &draughts::Position,
    captures: &[draughts::Move],
    mut lexer: Lexer<'_>,
) -> Option<draughts::Move> {
    let mut later = Vec::new();
    while later.len() < LOOKAHEAD_PLIES {
        match lexer.next().1 {
            Token::Word(word) => later.extend(WrittenMove::parse(word)),
            Token::Open => {
                lexer.skip_line(true);
                lexer.next();
            }
            Token::Number { .. } | Token::Comment { .. } | Token::Glyph(_) => {}
            _ => break,
        }
    }
    let reach = |&capture: &draughts::Move| {
        longest_replay(&board.after(capture), &later, &mut { LOOKAHEAD_POSITIONS })
    };
    let reaches: Vec<usize> = captures.iter().map(reach).collect();
    let best = reaches.iter().max()?;
    let mut leaders = captures
        .iter()
        .zip(&reaches)
        .filter(|(_, reach)| *reach == best)
        .map(|(&capture, _)| capture);
    leaders.next().filter(|first| first.victim_count() == 1 || leaders.next().is_none())
}

fn longest_replay(board: &draughts::Position, moves: &[WrittenMove], budget: &mut usize) -> usize {
    let Some((next, later)) = moves.split_first().filter(|_| *budget > 0) else { return 0 };
    *budget -= 1;
    let fitting = board.candidates(next).to_vec();
    fitting
        .into_iter()
        .map(|it| 1 + longest_replay(&board.after(it), later, budget))
        .max()
        .unwrap_or(0)
}
