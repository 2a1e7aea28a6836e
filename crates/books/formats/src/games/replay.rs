//! What the one reader of moves needs to know about each game.

use dufresne_chess::{self as chess, Letters, SanSource};
use dufresne_draughts::{self as draughts, WrittenMove};
use dufresne_game::{Family, Game, Refusal, Rule, Variant};
use dufresne_position::{Move, Position};

use super::body::Sink;
use super::exports::turned;
use super::lexer::{Lexer, Token};
use super::quick::{Scanner, WINDOW};

/// The plies that are looked at to settle an ambiguous capture, and the positions tried.
const LOOKAHEAD_PLIES: usize = 200;
const LOOKAHEAD_POSITIONS: usize = 4_000;

const CAPTURE_SIGNS: [char; 4] = ['x', 'X', ':', '×'];

pub(super) type Played<R> = <<R as Replay>::Board as Game>::Move;

pub(super) trait Replay: Copy {
    type Board: Game<Move: Into<Move>> + Into<Position>;
    const FAMILY: Family;

    /// Plays the scanner's moves while they are legal and written in the commonest way, and keeps
    /// the position `before` the last. This only saves time: [`read`](Self::read) decides all else.
    fn quick<'a, S: Sink>(
        self,
        board: &mut Self::Board,
        before: &mut Self::Board,
        scanner: Scanner<'a, S>,
    ) -> Scanner<'a, S>;

    /// Reads a word as a move. `following` is the text after it.
    fn read(
        self,
        board: &Self::Board,
        word: &str,
        following: Lexer<'_>,
    ) -> Result<Played<Self>, Refusal>;

    /// Whether a move that was read from this word may carry a wrong mark.
    fn doubts_marks(self, board: &Self::Board, played: Played<Self>, word: &str) -> bool;

    /// Whether a word has the shape of a move, legal or not.
    fn looks_like_move(self, word: &str) -> bool;

    /// The board of an edit with this move number, unless its FEN has one.
    fn renumbered(board: Self::Board, _number: u32) -> Self::Board {
        board
    }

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

/// Whether `+` or `#` promises more than the position holds.
fn belies_check(mark: u8, after: chess::Position) -> bool {
    !after.is_check() || mark == b'#' && !after.legal_moves().is_empty()
}

impl<S: Sink> SanSource for Scanner<'_, S> {
    #[inline(always)]
    fn word(&mut self) -> Option<[u8; 8]> {
        self.offer_lettered()?.first_chunk().copied()
    }

    #[inline(always)]
    fn played(&mut self, legal: chess::Move, length: usize) {
        self.take(legal, length);
    }
}

impl Replay for Chess {
    type Board = chess::Position;
    const FAMILY: Family = Family::Chess;

    #[inline]
    fn quick<'a, S: Sink>(
        self,
        board: &mut chess::Position,
        before: &mut chess::Position,
        scanner: Scanner<'a, S>,
    ) -> Scanner<'a, S> {
        if !self.0.is_english() {
            return scanner;
        }
        board.play_all(before, scanner)
    }

    fn read(
        self,
        board: &chess::Position,
        word: &str,
        _: Lexer<'_>,
    ) -> Result<chess::Move, Refusal> {
        match postal_move(word) {
            Some(plain) => {
                board.read_move_with(&plain, Letters::ENGLISH).or_else(|_| board.read_move(word))
            }
            None => board.read_move_with(word, self.0).or_else(|refusal| {
                // `exd8+=Q`
                let parts =
                    word.split_once(['+', '#']).filter(|it| it.1.contains(char::is_uppercase));
                let Some((played, promotion)) = parts else { return Err(refusal) };
                board.read_move_with(&[played, promotion].concat(), self.0).map_err(|_| refusal)
            }),
        }
    }

    fn doubts_marks(self, board: &chess::Position, played: chess::Move, word: &str) -> bool {
        word.contains(CAPTURE_SIGNS) != board.victim(played).is_some()
            || word
                .bytes()
                .any(|it| matches!(it, b'+' | b'#') && belies_check(it, board.after(played)))
    }

    fn looks_like_move(self, word: &str) -> bool {
        let reading = chess::Position::start(Variant::Chess).read_move_with(word, self.0);
        !reading.is_err_and(|refusal| refusal.rule() == Rule::NotAMove)
    }

    fn is_foreign(self, word: &str) -> bool {
        !self.0.is_english() && !looks_like_chess_move(word)
    }
}

/// Correspondence players number the files, and the piece of a promotion: `5254` is e2-e4.
fn postal_move(word: &str) -> Option<String> {
    let (squares, promotion) = word.as_bytes().split_first_chunk::<4>()?;
    let promotion = match promotion {
        [] => "",
        [digit @ b'1'..=b'4'] => ["Q", "R", "B", "N"][usize::from(digit - b'1')],
        _ => return None,
    };
    squares.iter().all(|digit| matches!(digit, b'1'..=b'8')).then(|| {
        let spell = |(at, &digit): (usize, &u8)| char::from(digit + [b'a' - b'1', 0][at % 2]);
        squares.iter().enumerate().map(spell).collect::<String>() + promotion
    })
}

#[derive(Clone, Copy)]
pub(super) struct Draughts {
    /// Given if the coordinates are those that Black sees, with whether the numbers are too.
    pub(super) turning: Option<bool>,
}

impl Replay for Draughts {
    type Board = draughts::Position;
    const FAMILY: Family = Family::Draughts;

    fn renumbered(board: Self::Board, number: u32) -> Self::Board {
        board.with_move_number(number)
    }

    fn quick<'a, S: Sink>(
        self,
        board: &mut draughts::Position,
        before: &mut draughts::Position,
        mut scanner: Scanner<'a, S>,
    ) -> Scanner<'a, S> {
        while self.turning.is_none()
            && let Some(word) = scanner.offer().and_then(plain_draughts_move)
            && let Some(written) = WrittenMove::parse(word)
            && let [played] = board.candidates(&written)[..]
        {
            scanner.doubts_marks |= self.doubts_marks(board, played, word);
            *before = std::mem::replace(board, board.after(played));
            scanner.take(played, word.len());
        }
        scanner
    }

    fn read(
        self,
        board: &draughts::Position,
        word: &str,
        following: Lexer<'_>,
    ) -> Result<draughts::Move, Refusal> {
        let respelt = self.turning.map(|numbers| turned(word, numbers));
        let word = respelt.as_deref().unwrap_or(word);
        let Some(written) = WrittenMove::parse(word) else { return read_abridged(board, word) };
        match board.candidates(&written)[..] {
            [] => board.read_move(word),
            [only] => Ok(only),
            ref several => {
                settle(board, several, following).map_or_else(|| board.read_move(word), Ok)
            }
        }
    }

    fn doubts_marks(self, _: &draughts::Position, played: draughts::Move, word: &str) -> bool {
        word.contains(CAPTURE_SIGNS) != played.is_capture() || word.ends_with(['+', '†', 'D', 'K'])
    }

    fn looks_like_move(self, word: &str) -> bool {
        WrittenMove::parse(word).is_some()
    }
}

/// The word at the start of the window, if nothing after it can belong to it.
fn plain_draughts_move(window: &[u8; WINDOW]) -> Option<&str> {
    let is_in_move = |byte: &u8| matches!(byte, b'0'..=b'9' | b'a'..=b'h' | b'-' | b'x' | b':');
    let (word, after) = window.split_at(window.iter().position(|byte| !is_in_move(byte))?);
    let starts_next =
        matches!(after.trim_ascii_start(), [b'0'..=b'9' | b'a'..=b'h' | b'{' | b'(', ..]);
    str::from_utf8(word).ok().filter(|_| starts_next)
}

/// Reads the Dutch `3228`, and the Russian `cd4` or `c:e5`, which leave out the first rank.
fn read_abridged(board: &draughts::Position, word: &str) -> Result<draughts::Move, Refusal> {
    if word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit()) {
        let plain = format!("{}-{}", &word[..2], &word[2..]);
        return board.read_move(&plain).or_else(|_| board.read_move(word));
    }
    let (file, target) = word.split_at(word.ceil_char_boundary(1));
    let spellings = (1..=board.variant().board_size())
        .filter(|_| !target.starts_with(|c: char| c.is_ascii_digit()))
        .map(|rank| format!("{file}{rank}{target}"));
    let fitting: Vec<_> =
        spellings.filter_map(|it| Some((board.read_move(&it).ok()?, it))).collect();
    match fitting[..] {
        [] => board.read_move(word),
        [(only, _)] => Ok(only),
        _ => {
            let choices: Vec<&str> = fitting.iter().map(|(_, text)| text.as_str()).collect();
            Err(Refusal::new(board.variant(), Rule::Ambiguous).with(choices.join(" or ").as_str()))
        }
    }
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
