//! Move numbers. They decide nothing, but one that jumps shows that moves were lost or doubled.

use dufresne_game::{Game, phrase};
use dufresne_model::{Finding, FindingKind};

use super::body::{Body, Cursor, Sink, opens_move};
use super::lexer::{Lexer, Token};
use super::replay::Replay;

/// The last number in a line of play. Files disagree on where counting starts and on which side
/// is numbered, so each number is only measured against the one before.
#[derive(Clone, Copy, Default)]
pub(super) struct Numbering(
    /// The steps before that number less twice its value, moved up so that 0 can mean "none yet".
    u64,
);

impl Numbering {
    #[inline(always)]
    pub(super) const fn at(value: u32, steps: u64) -> Self {
        Self(steps + 2 * (1 << u32::BITS) - 2 * value as u64)
    }

    pub(super) const fn has_begun(self) -> bool {
        self.0 != 0
    }

    /// If `text` begins with the very number that is due and a dot, their length and what follows.
    #[inline(always)]
    pub(super) fn next_in(self, text: &[u8; 8], steps: u64) -> Option<(usize, Self)> {
        /// Each number's text and length. Nought has one that no text matches.
        static WRITTEN: [(u32, u8); 256] = {
            let (mut table, mut value) = ([(1, 0); 256], 1);
            while value < table.len() {
                let (mut text, mut length, mut rest) = (b'.' as u32, 1, value as u32);
                while rest > 0 {
                    (text, length) = (text << 8 | (b'0' as u32 + rest % 10), length + 1);
                    rest /= 10;
                }
                table[value] = (text, length);
                value += 1;
            }
            table
        };
        let value = Self::at(0, steps + 1).0.wrapping_sub(self.0) / 2;
        let &(written, length) = WRITTEN.get(usize::try_from(value).ok()?)?;
        let start = u64::from_le_bytes(*text) & ((1 << (8 * length)) - 1);
        (start == u64::from(written)).then(|| (length.into(), Self::at(value as u32, steps)))
    }

    /// Whether this number may stand after so many steps.
    #[inline(always)]
    pub(super) fn expects(self, value: u32, steps: u64) -> bool {
        (Self::at(value, steps).0.wrapping_sub(self.0).wrapping_add(1) <= 2) | !self.has_begun()
    }
}

impl<R: Replay, S: Sink> Body<'_, '_, R, S> {
    /// Takes in the number just read.
    pub(super) fn number(&mut self, line: &mut Cursor<R::Board>, at: usize, value: u32) {
        let written = &self.lexer.text[at..self.lexer.at];
        // `12)` numbers a move too.
        let has_bracket = line.depth == 0 && self.lexer.text[self.lexer.at..].starts_with(')');
        self.lexer.at += usize::from(has_bracket);
        let is_expected = line.numbering.expects(value, line.steps);
        let is_bare = written.ends_with(|c: char| c.is_ascii_digit()) && !has_bracket;
        let has_move = matches!(self.lexer.peek(), Token::Word(_) | Token::Null);
        // Other digits are a move, or prose such as a year.
        let is_doubtful = written.len() > 3 || !is_expected || line.number.is_some();
        if is_bare && (written.len() > 3 || is_doubtful && !has_move) {
            return self.word(line, at, written);
        }
        if !is_expected
            && line.depth == 0
            && self.next_move(&line.board, &mut { self.lexer }).is_some()
        {
            let message = phrase!(
                "This move's number does not follow from the last one: moves may be missing or doubled before it"
            );
            self.report(at..self.lexer.at, Finding::warning(FindingKind::MoveNumber, message));
        }
        line.numbering = Numbering::at(value, line.steps);
        line.number.get_or_insert(at);
    }

    /// A FEN of draughts has no move number. The text's next one gives it, or else the count goes on.
    pub(super) fn number_after_edit(&self, before: &R::Board, after: &R::Board) -> u32 {
        let mut ahead = self.lexer;
        let mut tokens = std::iter::repeat_with(|| ahead.next().1);
        match tokens.find(|it| !matches!(it, Token::Comment { .. } | Token::Glyph(_))) {
            Some(Token::Number { value: value @ 1.., .. }) => value,
            _ => before
                .move_number()
                .saturating_add((!opens_move(before) && opens_move(after)).into()),
        }
    }

    /// Whether the dashes at `at` only hold White's place in a line that Black begins: `1. -- e5`.
    pub(super) fn is_placeholder(&self, line: &Cursor<R::Board>, at: usize) -> bool {
        let is_whites_number = |number: usize| {
            let token = Lexer::new(&self.lexer.text[..at], number, R::FAMILY).peek();
            matches!(token, Token::Number { is_reply: false, .. })
        };
        !opens_move(&line.board)
            && line.number.is_some_and(is_whites_number)
            && self.next_move(&line.board, &mut { self.lexer }).is_some()
    }
}
