//! Words, with what is more than words in them and where each came from.

use std::ops::Range;

use dufresne_game::Game;
use dufresne_position::{Move, Position};
use smallvec::SmallVec;

use crate::place::Place;

/// Anchors stand about this close, so that no place is far to count.
const ANCHOR_BYTES: usize = 256;

/// A stretch of an author's words. Nothing within them is a command.
#[derive(Debug, Clone, Default, Eq)]
pub struct Text {
    words: String,
    /// By their starts. Spans of different roles may overlap.
    spans: Vec<Span>,
    /// Offsets in order, each with the place in the file where the words from there on stand.
    anchors: SmallVec<[(usize, Place); 1]>,
}

/// A part of a text that is more than words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// In bytes. It is never empty.
    pub range: Range<usize>,
    /// What it is.
    pub role: Role,
}

/// What a span is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    /// In italics.
    Emphasis,
    /// In bold.
    Strong,
    /// A move that can be shown on the board.
    Move(Box<Link>),
}

/// The move that some words stand for.
#[derive(Debug, Clone, Eq)]
pub struct Link {
    /// The position before it.
    pub before: Position,
    /// It is legal there.
    pub played: Move,
    /// Whether the words misprint it.
    pub is_repaired: bool,
}

/// A FEN of draughts has no move number, so that must not count.
impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        let facts = |it: &Self| (it.before.key(), it.played, it.is_repaired);
        facts(self) == facts(other)
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        (&self.words, &self.spans) == (&other.words, &other.spans)
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self { words, ..Self::default() }
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl Text {
    /// Words that stand in their file just so, from `place` on.
    pub fn at(words: &str, place: Place) -> Self {
        let mut text = Self::default();
        text.push_at(words, place);
        text
    }

    /// The words alone. Lines end in `\n`.
    pub fn words(&self) -> &str {
        &self.words
    }

    /// In the order of their starts.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The moves among the spans.
    pub fn links(&self) -> impl Iterator<Item = (&Range<usize>, &Link)> {
        self.spans.iter().filter_map(|span| match &span.role {
            Role::Move(link) => Some((&span.range, &**link)),
            _ => None,
        })
    }

    /// Whether it has nothing but spaces.
    pub fn is_blank(&self) -> bool {
        self.words.trim_start().is_empty()
    }

    /// Adds words that stand nowhere in the file, such as the space that joins two parts.
    pub fn push_str(&mut self, words: &str) {
        self.words += words;
    }

    /// Adds words that stand in the file just so, from `place` on.
    pub fn push_at(&mut self, mut words: &str, mut place: Place) {
        while !words.is_empty() {
            let (part, rest) = words.split_at(words.ceil_char_boundary(ANCHOR_BYTES));
            self.anchors.push((self.words.len(), place));
            self.words += part;
            (words, place) = (rest, if rest.is_empty() { place } else { place.after(part) });
        }
    }

    /// Adds a part of another text, with its spans and places.
    pub fn push_part(&mut self, other: &Self, part: Range<usize>) {
        if part.is_empty() {
            return;
        }
        let base = self.words.len();
        let moved = |at: usize| at.clamp(part.start, part.end) - part.start + base;
        if !other.anchors.is_empty() {
            let later = &other.anchors[other.anchors.partition_point(|it| it.0 <= part.start)..];
            self.anchors.push((base, other.place_of(part.start)));
            let within = later.iter().take_while(|it| it.0 < part.end);
            self.anchors.extend(within.map(|&(at, place)| (moved(at), place)));
        }
        self.words += &other.words[part.clone()];
        for Span { range, role } in other.spans_within(&part) {
            self.mark(moved(range.start)..moved(range.end), role.clone());
        }
    }

    /// The spans that reach into `part`.
    pub fn spans_within(&self, part: &Range<usize>) -> impl Iterator<Item = &Span> {
        // Only a span that encloses others can start long before. Few do, so few are looked for.
        const ENCLOSED: usize = 64;
        let first = self.spans.partition_point(|it| it.range.start < part.start);
        let (start, end) = (part.start, part.end);
        let near = self.spans[first.saturating_sub(ENCLOSED)..].iter();
        near.take_while(move |it| it.range.start < end).filter(move |it| it.range.end > start)
    }

    /// Adds another text.
    pub fn push(&mut self, other: &Self) {
        self.push_part(other, 0..other.words.len());
    }

    /// These bytes as a text of their own.
    #[must_use]
    pub fn part(&self, part: Range<usize>) -> Self {
        let mut text = Self::default();
        text.push_part(self, part);
        text
    }

    /// The text without the spaces at its ends.
    #[must_use]
    pub fn trimmed(&self) -> Self {
        let start = self.words.len() - self.words.trim_start().len();
        self.part(start..start + self.words[start..].trim_end().len())
    }

    /// The text on one line, with a single space between its words.
    #[must_use]
    pub fn unwrapped(&self) -> Self {
        let (mut words, mut starts) = (String::new(), Vec::new());
        for word in self.words.split_ascii_whitespace() {
            words.extend((!words.is_empty()).then_some(' '));
            let start = word.as_ptr() as usize - self.words.as_ptr() as usize;
            starts.push((start, words.len(), word.len()));
            words += word;
        }
        let moved = |at: usize| match starts.partition_point(|it| it.0 <= at).checked_sub(1) {
            Some(word) => starts[word].1 + (at - starts[word].0).min(starts[word].2),
            None => 0,
        };
        let mut text = Self { words, ..Self::default() };
        for Span { range, role } in &self.spans {
            text.mark(moved(range.start)..moved(range.end), role.clone());
        }
        // A word needs an anchor unless it follows its neighbour in the file too.
        let mut end = None;
        for &(start, now, length) in starts.iter().filter(|_| !self.anchors.is_empty()) {
            let anchored = |at: usize| self.anchors.partition_point(|it| it.0 <= at);
            let follows = end.is_some_and(|(before, end)| {
                &self.words[end..start] == " " && anchored(before) == anchored(start)
            });
            text.anchors.extend((!follows).then(|| (now, self.place_of(start))));
            end = Some((start, start + length));
        }
        text
    }

    /// Gives these bytes a role, but for the spaces at their ends.
    pub fn mark(&mut self, range: Range<usize>, role: Role) {
        let inside = self.words[range.clone()].trim_start();
        let start = range.end - inside.len();
        let range = start..start + inside.trim_end().len();
        if !range.is_empty() {
            let at = self.spans.partition_point(|it| it.range.start <= start);
            self.spans.insert(at, Span { range, role });
        }
    }

    /// Where the byte at this offset stands in the file.
    pub fn place_of(&self, offset: usize) -> Place {
        let before = self.anchors.partition_point(|it| it.0 <= offset);
        match self.anchors.get(before.saturating_sub(1)) {
            Some(&(at, place)) => place.after(&self.words[at.min(offset)..offset]),
            None => Place::default(),
        }
    }

    /// Where the first word stands in the file.
    pub fn place(&self) -> Place {
        self.place_of(self.words.len() - self.words.trim_start().len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Text {
        let mut text = Text::at("  The rook\n  is ", Place { line: 7, column: 1 });
        text.push_at("lost", Place { line: 9, column: 20 });
        text.mark(5..15, Role::Emphasis);
        text
    }

    #[test]
    fn a_part_keeps_its_places_and_spans() {
        let part = sample().part(13..20);
        let places = [0, 4].map(|at| part.place_of(at)).map(|it| (it.line, it.column));
        assert_eq!((part.words(), places), ("is lost", [(8, 3), (9, 21)]));
        assert_eq!(part.spans()[0].range, 0..2);
    }

    #[test]
    fn a_span_follows_its_words_onto_one_line() {
        let text = sample().unwrapped();
        assert_eq!(text.words(), "The rook is lost");
        assert_eq!(&text.words()[text.spans()[0].range.clone()], "rook is");
        let places = [4, 9, 12].map(|at| text.place_of(at)).map(|it| (it.line, it.column));
        assert_eq!(places, [(7, 7), (8, 3), (9, 20)]);
    }
}
