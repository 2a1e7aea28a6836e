//! A text as the signs that moves are made of.

use std::ops::Range;

use dufresne_game::is_dash;

/// What stands between words: one space, a gap between columns, and the end of a line.
pub(super) const BLANKS: [char; 3] = [' ', '\t', '\n'];

pub(super) struct Sign {
    /// Every dash is a hyphen, every cross an `x`, and every figurine white.
    pub(super) plain: char,
    /// The figurine of the piece that it names in the book's language.
    pub(super) piece: Option<char>,
    pub(super) bytes: Range<usize>,
    /// Whether a move that is spelt as it should be begins here.
    pub(super) opens_move: bool,
}

pub(super) struct Signs {
    pub(super) all: Vec<Sign>,
    /// Whether its lines are rows, and not running text.
    pub(super) is_rows: bool,
    /// Whether any of them begins with a move's number.
    pub(super) has_numbers: bool,
    pub(super) length: usize,
}

pub(super) const fn is_figurine(sign: char) -> bool {
    matches!(sign, '♔'..='♙' | dufresne_document::UNCLEAR_FIGURINE)
}

/// The sign that a text begins with, and its length. `has_words` if "to" and "takes" join squares.
pub(super) fn first(text: &str, has_words: bool) -> Option<(char, usize)> {
    let (first, blanks) = (text.chars().next()?, &text[..text.len() - text.trim_start().len()]);
    let worded = [("to ", '-'), ("takes ", 'x'), ("tks ", 'x')]
        .into_iter()
        .find(|it| has_words && text.starts_with(it.0));
    let plain = match first {
        _ if blanks.contains('\n') => return Some(('\n', blanks.len())),
        _ if !blanks.is_empty() => {
            return Some((BLANKS[usize::from(blanks.len() > 2)], blanks.len()));
        }
        _ if worded.is_some() => return worded.map(|it| (it.1, it.0.len() - 1)),
        '×' => 'x',
        '♚'..='♟' => char::from_u32(first as u32 - 6)?,
        _ if is_dash(first) => '-',
        _ => first,
    };
    Some((plain, first.len_utf8()))
}

impl Signs {
    pub(super) fn plain(&self, at: usize) -> char {
        self.all.get(at).map_or('\n', |it| it.plain)
    }

    pub(super) fn bytes(&self, signs: Range<usize>) -> Range<usize> {
        let start = |at: usize| self.all.get(at).map_or(self.length, |it| it.bytes.start);
        start(signs.start)..start(signs.end)
    }

    /// The first sign from `at` on that is not of this kind.
    pub(super) fn after(&self, at: usize, is_passed: impl Fn(char) -> bool) -> usize {
        at + self.all[at..].iter().take_while(|it| is_passed(it.plain)).count()
    }

    pub(super) fn word_end(&self, at: usize) -> usize {
        self.after(at, |it| !BLANKS.contains(&it))
    }

    pub(super) fn text(&self, signs: Range<usize>) -> String {
        self.all[signs].iter().map(|it| it.plain).collect()
    }

    /// Whether nothing stands before a sign in its paragraph, or in its row.
    pub(super) fn opens_line(&self, at: usize) -> bool {
        self.all[..at]
            .iter()
            .rev()
            .find(|it| it.plain == '\n' || !BLANKS.contains(&it.plain))
            .is_none_or(|it| it.plain == '\n' && self.is_rows)
    }
}
