//! Cuts the moves of a game into tokens. It never fails: what it does not know is a word.

use dufresne_game::{Family, GameResult, is_dash};
use dufresne_model::Glyph;
use memchr::{memchr, memchr3};

use super::header::{starts_header, starts_with_tag};
use super::{comment, epd, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// The end of the text, or the start of the next game's header, which is not consumed.
    End,
    Open,
    Close,
    Comment {
        text: &'a str,
        is_closed: bool,
    },
    /// A move number, and whether its dots say that the second player moves.
    Number {
        value: u32,
        is_reply: bool,
    },
    Glyph(Glyph),
    /// A result as it is written, the first player's score first.
    Result(GameResult),
    Null,
    /// The FEN of a board edit.
    Edit(&'a str),
    Word(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Lexer<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    family: Family,
}

/// The rest of the line from `at`, without its end.
pub(super) fn line_at(text: &str, at: usize) -> &str {
    let rest = &text[at..];
    &rest[..memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len())]
}

/// Where the first of two or three bytes is. Most are so near that a call would cost more.
#[inline(always)]
pub(super) fn find_near<const N: usize>(wanted: [u8; N], text: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    for (index, &word) in text.as_chunks::<8>().0.iter().take(2).enumerate() {
        let found = wanted.iter().fold(0, |found, &byte| {
            let differs = u64::from_le_bytes(word) ^ (ONES * u64::from(byte));
            found | differs.wrapping_sub(ONES) & !differs
        });
        if found & ONES << 7 != 0 {
            return Some(8 * index + (found & ONES << 7).trailing_zeros() as usize / 8);
        }
    }
    memchr3(wanted[0], wanted[1], wanted[N - 1], text)
}

/// Whether only spaces stand between `at` and the start of its line.
pub(super) fn starts_line(text: &str, at: usize) -> bool {
    text[..at].bytes().rfind(|byte| !matches!(byte, b' ' | b'\t')).is_none_or(|byte| byte == b'\n')
}

/// White space, and what word processors and old systems leave in its place.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{1A}' | '\0')
}

impl<'a> Lexer<'a> {
    pub(super) const fn new(text: &'a str, at: usize, family: Family) -> Self {
        Self { text, at, family }
    }

    /// Moves to the next token, and gives its offset.
    #[inline]
    pub(super) fn skip_space(&mut self) -> usize {
        loop {
            self.at += match self.text.as_bytes()[self.at..] {
                [b' ' | b'\n' | b',', ..] => 1,
                // Some exports spell their line ends out.
                [b'\\', b'r' | b'n', ..] => 2,
                [b'!'..=b'~', ..] | [] => return self.at,
                _ => match self.text[self.at..].chars().next().filter(|&c| is_space(c)) {
                    Some(space) => space.len_utf8(),
                    None => return self.at,
                },
            };
        }
    }

    pub(super) fn peek(mut self) -> Token<'a> {
        self.next().1
    }

    /// The next token and its offset.
    #[inline]
    pub(super) fn next(&mut self) -> (usize, Token<'a>) {
        loop {
            let start = self.skip_space();
            let rest = &self.text[start..];
            let (length, token) = match rest.as_bytes() {
                [] => (0, Token::End),
                [b'{', ..] => comment::braced(rest),
                [b')' | b']', ..] => (1, Token::Close),
                [b'(', b'!' | b'?', ..] | [b'(', b'=', b')', ..] => bracketed_mark(rest),
                [b'(', b'0'..=b'9' | 0xC2, ..] => {
                    bracketed_figures(rest, self.family).unwrap_or((1, Token::Open))
                }
                [b'(', ..] => (1, Token::Open),
                // These are only quicker than the reading of any score.
                [b'1', b'-', b'0', b'\n', ..] => (3, Token::Result(GameResult::WhiteWins)),
                [b'0', b'-', b'1', b'\n', ..] => (3, Token::Result(GameResult::BlackWins)),
                [b'1', b'/', b'2', b'-', b'1', b'/', b'2', b'\n', ..] => {
                    (7, Token::Result(GameResult::Draw))
                }
                [b'*', ..] => (1, Token::Result(GameResult::Unknown)),
                [b'.', b'5', b'-' | b':', b'.', b'5', ..] => (5, Token::Result(GameResult::Draw)),
                [b'.', ..] | [0xE2, 0x80, 0xA6, ..] => {
                    self.at += words::dots(rest).0;
                    continue;
                }
                _ => self.other(rest),
            };
            self.at += length;
            return (start, token);
        }
    }

    #[inline(never)]
    fn other(&self, rest: &'a str) -> (usize, Token<'a>) {
        let first = rest.as_bytes()[0];
        let is_first_on_line = || starts_line(self.text, self.at);
        if first == b';' || first == b'%' && is_first_on_line() {
            return comment::to_line_end(rest, 1);
        }
        let special = match first {
            b'[' if starts_with_tag(rest) || is_first_on_line() && starts_header(rest) => {
                Some((0, Token::End))
            }
            b'[' => bracketed_figures(rest, self.family)
                .or_else(|| starts_numbered(&rest[1..]).then_some((1, Token::Open)))
                .or_else(|| comment::enclosed(rest, b']')),
            b'<' if rest[1..].starts_with(char::is_alphanumeric) => comment::enclosed(rest, b'>'),
            b'$' => numbered_glyph(rest),
            b'/' if rest.starts_with("// ") => Some(comment::to_line_end(rest, 2)),
            b'/' => edit(rest),
            b'!' | b'?' => {
                Some(mark(rest, rest.bytes().take_while(|byte| b"!?".contains(byte)).count()))
            }
            _ if is_first_on_line() && epd::is_position_line(rest) => Some((0, Token::End)),
            _ => None,
        };
        special.unwrap_or_else(|| words::scan(rest, self.family))
    }

    /// Skips to what ends the current line of play: the closing bracket of a variation, a result
    /// or the next game. That is not consumed.
    pub(super) fn skip_line(&mut self, is_variation: bool) {
        let (mut depth, mut has_moves) = (0_usize, false);
        loop {
            let before = *self;
            let (at, token) = self.next();
            let is_last = match token {
                Token::End => true,
                Token::Close => is_variation && depth == 0,
                Token::Result(_) => !is_variation && depth == 0 || self.peek() == Token::End,
                Token::Number { value: 1, is_reply: false } => {
                    !is_variation && has_moves && self.text[before.at..at].matches('\n').count() > 1
                }
                _ => false,
            };
            if is_last {
                *self = before;
                return;
            }
            has_moves |= matches!(token, Token::Word(_));
            depth = (depth + usize::from(token == Token::Open))
                .saturating_sub(usize::from(token == Token::Close));
        }
    }
}

/// A run of `!` and `?`. One that is no glyph is kept as a comment.
fn mark(rest: &str, length: usize) -> (usize, Token<'_>) {
    let text = rest[..length].trim_matches(['(', ')']);
    (length, Glyph::from_sign(text).map_or(Token::Comment { text, is_closed: true }, Token::Glyph))
}

/// PDN lets a move's strength stand in brackets.
fn bracketed_mark(rest: &str) -> (usize, Token<'_>) {
    let length = 1 + rest[1..].bytes().take_while(|byte| b"!?=".contains(byte)).count();
    if rest[length..].starts_with(')') { mark(rest, length + 1) } else { (1, Token::Open) }
}

#[inline]
pub(super) fn numbered_glyph(rest: &str) -> Option<(usize, Token<'_>)> {
    let length = 1 + rest[1..].bytes().take_while(u8::is_ascii_digit).count();
    let beyond = Token::Comment { text: &rest[..length], is_closed: true };
    (length > 1).then(|| {
        (length, rest[1..length].parse().map_or(beyond, |number| Token::Glyph(Glyph(number))))
    })
}

/// A result, a time taken or the number of a footnote, in brackets.
fn bracketed_figures(rest: &str, family: Family) -> Option<(usize, Token<'_>)> {
    let close = rest.bytes().take(16).position(|byte| matches!(byte, b')' | b']'))?;
    let text = &rest[1..close];
    if let Some((_, result)) = words::scan_result(text).filter(|it| it.0 == text.len()) {
        return Some((close + 1, Token::Result(result)));
    }
    let is_time = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b':' | b'.' | b's' | b'm'));
    let may_be_capture = family == Family::Draughts
        && text.split_once(':').is_some_and(|(from, _)| from.contains(|c| c != '0'));
    (is_time && !may_be_capture).then_some((close + 1, Token::Comment { text, is_closed: true }))
}

/// Whether a move's number comes first, as in the square brackets of a printed variation.
fn starts_numbered(text: &str) -> bool {
    let text = text.trim_start_matches(' ');
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    after.len() < text.len()
        && after.strip_prefix(['.', '…']).is_some_and(|it| !it.starts_with('0'))
}

fn edit(rest: &str) -> Option<(usize, Token<'_>)> {
    let quoted = rest.strip_prefix("/FEN")?.trim_start().strip_prefix('"')?;
    let (fen, after) = quoted.split_once('"')?;
    let after = after.trim_start().strip_prefix('/')?;
    Some((rest.len() - after.len(), Token::Edit(fen)))
}

/// Whether a word is nothing but dashes.
pub(super) fn is_dashes(word: &str) -> bool {
    word.chars().all(is_dash)
}
