//! The tags above a game, or the bare position that stands in for them.

use std::ops::Range;

use dufresne_game::{Family, phrase};
use dufresne_model::{Finding, FindingKind};
use dufresne_position::Position;
use memchr::memchr2;

use super::declared::{self, Declared};
use super::lexer::{Lexer, Token, find_near, line_at};
use super::{Located, epd};

/// A tag, with its value as it is written between the quotes.
#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
}

#[derive(Default)]
pub(super) struct Header<'a> {
    pub(super) tags: Vec<Tag<'a>>,
    /// Comments and stray text among or above the tags.
    pub(super) notes: Vec<&'a str>,
    pub(super) fen: Option<&'a str>,
    pub(super) result: Option<&'a str>,
    /// The game that the tags name, and the value that names it.
    pub(super) declared: Option<(Declared, &'a str)>,
}

/// Whether `text` begins `[Name "`, which nothing in a game's moves does.
pub fn starts_with_tag(text: &str) -> bool {
    text.starts_with("[Event \"")
        || split_name(text).is_some_and(|(_, rest)| rest.starts_with(['"', '“', '„', '”', '«']))
}

/// The name after an opening bracket, and what follows its spaces.
#[inline]
fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = skip_spaces(text.strip_prefix('[')?);
    let is_in_name = |byte: &u8| {
        byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'+' | b'.' | b':')
    };
    let mut length = text.bytes().take_while(is_in_name).count();
    if text.as_bytes().get(length).is_some_and(|byte| !byte.is_ascii()) {
        length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    }
    let (name, rest) = (text[..length].trim_end_matches(':'), skip_spaces(&text[length..]));
    (!name.is_empty()).then(|| (name, rest.strip_prefix('=').map_or(rest, skip_spaces)))
}

#[inline]
fn skip_spaces(text: &str) -> &str {
    let text = &text[text.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..];
    text.strip_prefix('\u{A0}').unwrap_or(text)
}

/// A tag without spare spaces or inner quotes, and the text after it.
#[inline(always)]
fn read_plain_tag(text: &str) -> Option<(Tag<'_>, &str)> {
    let text = text.strip_prefix('[')?;
    let length = text.bytes().position(|byte| !byte.is_ascii_alphabetic()).filter(|&it| it > 0)?;
    let (name, rest) = text.split_at_checked(length)?;
    let quoted = rest.strip_prefix(" \"")?;
    let (value, after) =
        quoted.split_at_checked(find_near([b'"', b'\n', b'\\'], quoted.as_bytes())?)?;
    Some((Tag { name, value }, after.strip_prefix("\"]")?))
}

/// A well-formed tag and the text after it. Its value may hold quotes, escaped or not.
#[inline]
fn read_tag(text: &str) -> Option<(Tag<'_>, &str)> {
    let (name, rest) = split_name(text)?;
    let quoted = rest.strip_prefix('"')?;
    let (mut from, mut escaped_end) = (0, None);
    while let Some(found) = memchr2(b'"', b'\n', &quoted.as_bytes()[from..]) {
        let (value, after) = quoted.split_at(from + found);
        let Some(after) = after.strip_prefix('"') else { break };
        from += found + 1;
        if let Some(rest) = skip_spaces(after).strip_prefix(']') {
            let end = Some((Tag { name, value }, rest));
            if value.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0 {
                return end;
            }
            // A value may also end in a backslash that escapes nothing.
            escaped_end = end;
        }
    }
    escaped_end
}

/// A tag with missing or curly quotes, without its bracket, or broken over two lines.
fn read_loose_tag(text: &str) -> Option<(Tag<'_>, &str)> {
    let (name, rest) =
        split_name(text).filter(|(name, _)| !name.eq_ignore_ascii_case("diagram"))?;
    let line = line_at(rest, 0);
    let next = rest.get(line.len() + 1..).map_or("", |below| line_at(below, 0));
    let runs_on = !line.contains(']') && !next.starts_with('[') && next.trim_end().ends_with("\"]");
    let whole = if runs_on { &rest[..line.len() + 1 + next.len()] } else { line };
    let (value, after) = match whole.find(']') {
        Some(end) => (&whole[..end], &rest[end + 1..]),
        None if starts_with_tag(text) => (whole, &rest[whole.len()..]),
        None => return None,
    };
    Some((
        Tag {
            name, value: value.trim().trim_matches(['"', '\'', '“', '”', '„', '«', '»'])
        },
        after,
    ))
}

/// Whether text among the tags opens a bracket that is not a diagram mark or a command.
fn is_meant_as_tag(text: &str) -> bool {
    let is_command =
        text.strip_prefix("[%").is_some_and(|name| name.starts_with(char::is_alphabetic));
    text.starts_with('[') && !is_command && !text.starts_with("[#]")
}

/// Whether a header can begin here, between games.
pub(super) fn starts_header(text: &str) -> bool {
    let is_bare_tag = |(tag, _): (Tag<'_>, _)| {
        tag.value.is_empty() && tag.name.len() > 3 && tag.name.starts_with(char::is_uppercase)
            || matches!(
                tag.name,
                "Event" | "Site" | "Date" | "White" | "Black" | "FEN" | "GameType"
            )
    };
    starts_with_tag(text)
        || read_loose_tag(text).is_some_and(is_bare_tag)
        || epd::is_position_line(text)
}

/// Where `part`, a slice of `text`, lies in it.
pub(super) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

impl<'a> Header<'a> {
    pub(super) fn clear(&mut self) {
        self.tags.clear();
        self.notes.clear();
        (self.fen, self.result, self.declared) = (None, None, None);
    }

    /// A tag's value, as it is written.
    pub(super) fn get(&self, name: &str) -> Option<&'a str> {
        self.tags.iter().rfind(|tag| tag.name == name).map(|tag| tag.value)
    }

    /// The game that the shape of the FEN shows.
    pub(super) fn family(&self) -> Option<Family> {
        self.fen.and_then(Position::family_of_fen)
    }

    /// Reads the header at `at`, if there is one, and gives the offset of the moves.
    pub(super) fn read(
        &mut self,
        text: &'a str,
        mut at: usize,
        findings: &mut Vec<Located>,
    ) -> usize {
        if !text[at..].starts_with('[') && epd::is_position_line(&text[at..]) {
            let line = line_at(text, at);
            let (tags, moves) = epd::read(line);
            tags.into_iter().for_each(|tag| self.add(tag));
            return span_of(text, moves).start;
        }
        loop {
            // Nearly every tag is spelled by the standard, on the line below the last.
            let start = at + usize::from(text.as_bytes().get(at) == Some(&b'\n'));
            if let Some((tag, after)) = text.get(start..).and_then(read_plain_tag) {
                if self.ends_before(tag, after, false) {
                    return at;
                }
                self.add(tag);
                at = text.len() - after.len();
                continue;
            }
            let mut lexer = Lexer::new(text, at, Family::Chess);
            let start = lexer.skip_space();
            let rest = &text[start..];
            if !rest.starts_with(['[', '{', ';', '%']) {
                return at;
            }
            let follows_gap = start > at + 1 && text[at..start].matches('\n').count() > 1;
            let (tag, after) = match read_tag(rest) {
                Some(found) => found,
                None if starts_with_tag(rest) || !follows_gap && is_meant_as_tag(rest) => {
                    at = self.read_malformed(text, start, findings);
                    continue;
                }
                None if !follows_gap
                    && !self.tags.is_empty()
                    && rest.starts_with(['{', ';', '%']) =>
                {
                    let Token::Comment { text: comment, is_closed: true } = lexer.next().1 else {
                        return at;
                    };
                    let next = lexer.skip_space();
                    if read_tag(&text[next..]).is_none_or(|(tag, _)| self.has(tag.name)) {
                        return at;
                    }
                    self.notes.push(comment);
                    at = next;
                    continue;
                }
                None => return at,
            };
            if self.ends_before(tag, after, follows_gap) {
                return at;
            }
            self.add(tag);
            at = text.len() - after.len();
        }
    }

    /// A game without moves is followed by tags that it has already had.
    #[inline(always)]
    fn ends_before(&self, tag: Tag<'_>, after: &str, follows_gap: bool) -> bool {
        let is_alike = |name: &str| name.bytes().next() == tag.name.bytes().next();
        let repeats_first =
            self.tags.first().is_some_and(|first| is_alike(first.name) && first.name == tag.name);
        let repeats_second = || {
            let next = read_tag(after.trim_start());
            self.tags.get(1).zip(next).is_some_and(|(second, (next, _))| second.name == next.name)
        };
        let is_said_again = || self.tags[0].value == tag.value;
        repeats_first && (self.result.is_some() && !is_said_again() || repeats_second())
            || tag.name == "FEN" && self.fen.is_some_and(|fen| fen.trim() != tag.value.trim())
            || follows_gap && self.has(tag.name)
    }

    fn has(&self, name: &str) -> bool {
        // Looking at a bounded number keeps an endless header from taking quadratic time.
        self.tags.iter().take(100).any(|tag| tag.name == name)
    }

    #[cold]
    fn read_malformed(
        &mut self,
        text: &'a str,
        start: usize,
        findings: &mut Vec<Located>,
    ) -> usize {
        let rest = &text[start..];
        let line = line_at(text, start);
        let (end, finding) = match read_loose_tag(rest) {
            Some((tag, after)) => {
                self.add(tag);
                let finding = if after.is_empty() && !line.contains(']') {
                    Finding::error(
                        FindingKind::MalformedTag,
                        phrase!("The file ends in the middle of a tag"),
                    )
                } else {
                    let repair = format!("[{} \"{}\"]", tag.name, tag.value.replace('\n', " "));
                    let message = phrase!(
                        "Malformed tag: its value belongs in straight quotes, and its brackets on one line"
                    );
                    Finding {
                        repair: Some(repair),
                        ..Finding::warning(FindingKind::MalformedTag, message)
                    }
                };
                (text.len() - after.len(), finding)
            }
            None => {
                let stray = line[1..].find('[').map_or(line, |next| &line[..=next]);
                self.notes.push(stray);
                (
                    start + stray.len(),
                    Finding::warning(
                        FindingKind::MalformedTag,
                        phrase!("This is not a tag; it is kept as a note"),
                    ),
                )
            }
        };
        findings.push((start..end, finding));
        end
    }

    #[inline(always)]
    fn add(&mut self, tag: Tag<'a>) {
        self.tags.push(tag);
        let is = |name: &str| tag.name.eq_ignore_ascii_case(name);
        let declared = match tag.name.len() {
            6 if is("Result") => return self.result = Some(tag.value),
            3 if is("FEN") => {
                return self.fen = Some(tag.value).filter(|fen| !fen.trim().is_empty());
            }
            8 if is("GameType") => declared::by_game_type(tag.value),
            7 if is("Variant") => declared::by_variant(tag.value),
            _ => return,
        };
        if let Some(declared) = declared {
            self.declared = Some((declared, tag.value));
        }
    }
}
