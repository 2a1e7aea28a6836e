//! The hot loop: moves, numbers, glyphs and comments in their commonest spelling. It only saves
//! time, and leaves anything else, and anything wrong, to the lexer.

use dufresne_model::Action;
use dufresne_position::Move;

use super::body::{Body, Cursor, Sink};
use super::lexer::{Token, find_near, numbered_glyph};
use super::numbering::Numbering;
use super::replay::Replay;
use crate::limits;

/// Enough for any usual move, and for what shows that it has ended.
pub(super) const WINDOW: usize = 16;

/// Finds one move after another, and passes on the glyphs and comments between them.
pub(super) struct Scanner<'a, S> {
    text: &'a str,
    sink: &'a mut S,
    /// The offset after the last move or comment, and the state of the line there.
    done: usize,
    steps: u64,
    numbering: Numbering,
    /// The offset of the word on offer, and the numbering if it is taken.
    offered: (usize, Numbering),
    pub(super) doubts_marks: bool,
}

impl<'a, S: Sink> Scanner<'a, S> {
    /// As [`offer`](Self::offer), and quicker if a move begins with a letter, and only one blank
    /// and the next number or a comment come before it.
    #[inline(always)]
    pub(super) fn offer_lettered(&mut self) -> Option<&'a [u8; WINDOW]> {
        let is_lettered = |byte: u8| matches!(byte, b'A'..=b'z');
        while let Some(ahead) =
            self.text.as_bytes().get(self.done..)?.first_chunk::<{ 2 * WINDOW }>()
            && is_blank(ahead[0])
        {
            let (mut at, mut numbering) = (1, self.numbering);
            if !is_lettered(ahead[at]) {
                if ahead[at] == b'{' {
                    self.comment(self.done + at)?;
                    continue;
                }
                let Some((length, next)) = numbering.next_in(ahead[1..].first_chunk()?, self.steps)
                else {
                    break;
                };
                (at, numbering) = (at + length % 8, next);
                if !is_lettered(ahead[at]) {
                    if !is_blank(ahead[at]) || !is_lettered(ahead[at + 1]) {
                        break;
                    }
                    at += 1;
                }
            }
            self.offered = (self.done + at, numbering);
            return ahead[at..].first_chunk();
        }
        std::hint::cold_path();
        self.offer()
    }

    /// The bytes where a move should begin.
    #[inline(always)]
    pub(super) fn offer(&mut self) -> Option<&'a [u8; WINDOW]> {
        let bytes = self.text.as_bytes();
        let (mut at, mut numbering) = (self.done, self.numbering);
        loop {
            at += usize::from(is_blank(*bytes.get(at)?));
            let window: &[u8; WINDOW] = bytes.get(at..)?.first_chunk()?;
            if window[0].is_ascii_alphabetic() {
                self.offered = (at, numbering);
                return Some(window);
            }
            if window[0].is_ascii_digit() {
                let Some((value, length)) = move_number(window) else {
                    self.offered = (at, numbering);
                    return Some(window);
                };
                if !numbering.expects(value, self.steps) {
                    return None;
                }
                numbering = Numbering::at(value, self.steps);
                at += length;
            } else if window[0] == b'{' && at <= self.done + 2 {
                self.comment(at)?;
                at = self.done;
            } else if window[0] == b'$' && at <= self.done + 2 {
                let (length, Token::Glyph(glyph)) = numbered_glyph(self.text.get(at..)?)? else {
                    return None;
                };
                self.sink.glyph(glyph);
                at += length;
                self.done = at;
            } else if !is_blank(window[0]) {
                return None;
            }
        }
    }

    /// Passes on the comment whose brace is at `at`, if there is no doubt about where it ends.
    #[inline(always)]
    fn comment(&mut self, at: usize) -> Option<()> {
        let inside = self.text.as_bytes().get(at + 1..)?;
        let length =
            find_near([b'}', b'{'], &inside[..inside.len().min(limits::QUOTED_GAME_BYTES)])?;
        if inside.get(length) != Some(&b'}') || inside[..length].ends_with(b"\\") {
            return None;
        }
        if let Some(text) = self.text.get(at + 1..at + 1 + length) {
            self.sink.note(text, at);
        }
        self.done = at + length + 2;
        Some(())
    }

    /// Takes so many bytes of the word on offer as this move.
    #[inline(always)]
    pub(super) fn take(&mut self, played: impl Into<Move>, length: usize) {
        let (at, numbering) = self.offered;
        self.sink.step(|| Action::Move(played.into()), at);
        (self.done, self.steps, self.numbering) = (at + length, self.steps + 1, numbering);
    }
}

#[inline(always)]
const fn is_blank(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\n')
}

/// The value and the length of `12.` or `12...`.
#[inline(always)]
fn move_number(window: &[u8; WINDOW]) -> Option<(u32, usize)> {
    let digit = |at: usize| u32::from(window[at].wrapping_sub(b'0'));
    let (value, digits) = match (digit(1), digit(2)) {
        (10.., _) => (digit(0), 1),
        (second, 10..) => (10 * digit(0) + second, 2),
        (second, third) => (100 * digit(0) + 10 * second + third, 3),
    };
    match window[digits..] {
        [b'.', b'.', b'.', ..] => Some((value, digits + 3)),
        [b'.', ..] => Some((value, digits + 1)),
        _ => None,
    }
}

impl<R: Replay, S: Sink> Body<'_, '_, R, S> {
    /// Reads on for as long as all is ordinary and legal.
    #[inline]
    pub(super) fn quick_moves(&mut self, line: &mut Cursor<R::Board>) {
        let scanner = Scanner {
            text: self.lexer.text,
            sink: &mut *self.sink,
            done: self.lexer.at,
            steps: line.steps,
            numbering: line.numbering,
            offered: (0, line.numbering),
            doubts_marks: false,
        };
        let Scanner { done, steps, numbering, doubts_marks, .. } =
            self.rules.quick(&mut line.board, &mut line.before, scanner);
        (self.lexer.at, line.numbering) = (done, numbering);
        self.summary.doubts_marks |= doubts_marks;
        if steps > line.steps {
            self.count(line, steps - line.steps);
        }
    }
}
