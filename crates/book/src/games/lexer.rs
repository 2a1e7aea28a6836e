//! Cuts the moves of a game into tokens. It never fails: what it does not know is a word.

use dufresne_game::{Family, GameResult, is_dash};
use memchr::{memchr, memchr_iter, memchr2, memrchr};

use super::header::starts_with_tag;
use super::{epd, words};
use crate::{Glyph, limits};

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
                [b'{', ..] => braced_comment(rest),
                [b')', ..] => (1, Token::Close),
                [b'(', b'!' | b'?', ..] | [b'(', b'=', b')', ..] => bracketed_mark(rest),
                [b'(', ..] => (1, Token::Open),
                [b'*', ..] => (1, Token::Result(GameResult::Unknown)),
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
            let line = line_at(rest, 0);
            return (line.len(), Token::Comment { text: &line[1..], is_closed: true });
        }
        let special = match first {
            b'[' if starts_with_tag(rest) => Some((0, Token::End)),
            b'[' => bare_command(rest),
            b'$' => numbered_glyph(rest),
            b'/' => edit(rest),
            b'!' | b'?' => {
                Some(mark(rest, rest.bytes().take_while(|byte| b"!?".contains(byte)).count()))
            }
            _ if is_first_on_line() && epd::is_position_line(rest) => Some((0, Token::End)),
            _ => None,
        };
        special.unwrap_or_else(|| words::scan(rest, self.family))
    }

    /// Skips to the end of the current line of play, and gives the token that ends it: the
    /// closing bracket of a variation, a result, or the end. That token is not consumed.
    pub(super) fn skip_line(&mut self, is_variation: bool) -> Token<'a> {
        let mut depth = 0_usize;
        loop {
            let before = *self;
            let token = self.next().1;
            let is_last = match token {
                Token::End => true,
                Token::Close => is_variation && depth == 0,
                Token::Result(_) => !is_variation && depth == 0 || self.peek() == Token::End,
                _ => false,
            };
            if is_last {
                *self = before;
                return token;
            }
            depth = (depth + usize::from(token == Token::Open))
                .saturating_sub(usize::from(token == Token::Close));
        }
    }
}

/// A comment ends at the first closing brace. If the next game's tags come before that, and the
/// brace belongs to a comment of that game, this one was never closed.
#[inline]
fn braced_comment(rest: &str) -> (usize, Token<'_>) {
    let bytes = rest.as_bytes();
    let mut from = 1;
    loop {
        let Some(found) = memchr2(b'}', b'\n', &bytes[from..]).map(|found| from + found) else {
            return (rest.len(), Token::Comment { text: &rest[1..], is_closed: false });
        };
        from = found + 1;
        if bytes[found] == b'}' {
            let end = if memrchr(b'{', &bytes[1..found]).is_some() {
                nested_end(bytes, found)
            } else {
                found
            };
            return (end + 1, Token::Comment { text: &rest[1..end], is_closed: true });
        }
        if starts_with_tag(rest[from..].trim_start_matches([' ', '\t'])) {
            let ahead = &bytes[from..bytes.len().min(from + limits::QUOTED_GAME_BYTES)];
            if memchr2(b'{', b'}', ahead).is_none_or(|brace| ahead[brace] == b'{') {
                return (found, Token::Comment { text: &rest[1..found], is_closed: false });
            }
        }
    }
}

/// Comments do not nest, but people nest them. If another closing brace follows on the same line
/// with no opening one before it, the comment runs to there.
#[cold]
fn nested_end(bytes: &[u8], mut end: usize) -> usize {
    for _ in memchr_iter(b'{', &bytes[1..end]) {
        match memchr::memchr3(b'{', b'}', b'\n', &bytes[end + 1..]).map(|found| end + 1 + found) {
            Some(next) if bytes[next] == b'}' => end = next,
            _ => break,
        }
    }
    end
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

fn numbered_glyph(rest: &str) -> Option<(usize, Token<'_>)> {
    let length = 1 + rest[1..].bytes().take_while(u8::is_ascii_digit).count();
    let beyond = Token::Comment { text: &rest[..length], is_closed: true };
    (length > 1).then(|| {
        (length, rest[1..length].parse().map_or(beyond, |number| Token::Glyph(Glyph(number))))
    })
}

/// A diagram mark or a command that has lost its braces.
fn bare_command(rest: &str) -> Option<(usize, Token<'_>)> {
    let length = rest.bytes().take(limits::TOKEN_BYTES).position(|byte| byte == b']')? + 1;
    let text = &rest[..length];
    (text.starts_with("[%") || text == "[#]")
        .then_some((length, Token::Comment { text, is_closed: true }))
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
