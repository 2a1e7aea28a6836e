//! What a typed text is cut into.

use std::ops::Range;

use dufresne_chess::Letters;
use dufresne_game::{Family, Variant};
use dufresne_model::{Glyph, Text};
use dufresne_replay::UnplacedMove;

use crate::words::{List, Word};

/// How a text writes its moves.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Style {
    /// The piece letters, if it may hold chess.
    pub(crate) chess: Option<Letters>,
    /// The board, if it may hold draughts.
    pub(crate) draughts: Option<Variant>,
    /// Whether a move may run on over a line end, as it cannot in columns.
    pub(crate) wraps: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Token {
    pub(crate) span: Range<usize>,
    pub(crate) kind: Kind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Kind {
    Move(Phrase),
    /// A score is a word too.
    Word(Word),
    /// The letter or number beside a move that points to a variation.
    Label(String),
    /// The mark of a footnote.
    Mark(String),
    Open,
    Close,
    Comma,
    Colon,
    /// The end of a sentence, or a semicolon.
    Stop,
}

impl Token {
    pub(crate) const fn phrase(&self) -> Option<&Phrase> {
        if let Kind::Move(phrase) = &self.kind { Some(phrase) } else { None }
    }

    pub(crate) const fn word(&self) -> Option<&Word> {
        if let Kind::Word(word) = &self.kind { Some(word) } else { None }
    }

    pub(crate) fn is(&self, list: List) -> bool {
        self.word().is_some_and(|word| word.is(list))
    }

    pub(crate) fn is_word_of(&self, words: &[&str]) -> bool {
        self.word().is_some_and(|word| words.contains(&word.text.as_str()))
    }
}

/// One ply as a book words it: its number, and one move or several joined by "or".
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Phrase {
    pub(crate) number: Option<u32>,
    /// Whether dots, or a number that is repeated, say that the second player moves.
    pub(crate) is_reply: bool,
    /// At least one.
    pub(crate) choices: Vec<Choice>,
    pub(crate) glyph: Option<Glyph>,
}

impl Phrase {
    /// The plies before this one by its number.
    pub(crate) fn ply(&self) -> Option<usize> {
        self.number.map(|number| 2 * (number as usize - 1) + usize::from(self.is_reply))
    }

    /// The ply as it stands in `text`.
    pub(crate) fn written(&self, text: &Text) -> UnplacedMove {
        let mut all = self.choices.iter().map(|it| it.written(text));
        let first = all.next().unwrap_or_default();
        UnplacedMove { alternatives: all.collect(), glyphs: Vec::from_iter(self.glyph), ..first }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    /// As in [`UnplacedMove::text`]. While a phrase is being read, it may be a lone square.
    pub(crate) text: String,
    pub(crate) span: Range<usize>,
    /// Missing for a move that could be of either game, such as `c3-d4`.
    pub(crate) family: Option<Family>,
    pub(crate) victims: Option<u8>,
    pub(crate) crowns: bool,
    /// What is wrong with its spelling, though its meaning is clear.
    pub(crate) flaw: Option<&'static str>,
}

impl Choice {
    pub(crate) fn written(&self, text: &Text) -> UnplacedMove {
        UnplacedMove {
            text: self.text.clone(),
            printed: text.words()[self.span.clone()].to_owned(),
            place: text.place_of(self.span.start),
            victims: self.victims,
            crowns: self.crowns,
            is_loose: true,
            is_repaired: self.flaw.is_some() && self.family != Some(Family::Chess),
            ..UnplacedMove::default()
        }
    }
}

/// The index of the token that closes the bracket opened by `tokens[0]`, or else their number.
pub(crate) fn closing(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let found = tokens.iter().position(|token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth == 0
    });
    found.unwrap_or(tokens.len())
}

pub(crate) fn span_of(tokens: &[Token]) -> Range<usize> {
    tokens.first().map_or(0, |it| it.span.start)..tokens.last().map_or(0, |it| it.span.end)
}

/// Whether no sentence runs on from the words just read.
pub(super) fn ends_clause(after: &str) -> bool {
    let (next, _) = crate::words::split_word(after.trim_start_matches(' '));
    !next.chars().all(char::is_alphabetic) || matches!(next, "" | "then" | "and" | "or")
}
