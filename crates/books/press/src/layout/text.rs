//! The stretches of a paragraph that are more than words: emphasis, moves and footnote calls.

use std::ops::Range;

use dufresne_model::{Role as Marking, Text as Words};

pub(crate) type Text = Vec<Span>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) text: String,
    pub(crate) role: Role,
    pub(crate) look: Look,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) is_emphasised: bool,
    pub(crate) is_strong: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// A move within a sentence. If it is repaired, its stop has what was meant.
    Move {
        stop: usize,
        is_repaired: bool,
    },
    /// The mark of the footnote with this index.
    Call(usize),
}

impl Span {
    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), role: Role::Plain, look: Look::default() }
    }

    /// Other words in the same role and look.
    pub(crate) fn with(&self, text: &str) -> Self {
        Self { text: text.to_owned(), ..*self }
    }
}

/// The pieces of a text between its line ends, or between its tabs.
pub(crate) fn split(text: &[Span], at: char) -> Vec<Text> {
    let (mut pieces, mut open) = (Vec::new(), Text::new());
    for span in text {
        for (index, words) in span.text.split(at).enumerate() {
            if index > 0 {
                pieces.push(std::mem::take(&mut open));
            }
            open.extend((!words.is_empty()).then(|| span.with(words)));
        }
    }
    pieces.push(open);
    pieces
}

/// A block of prose, read in step with the paragraphs that were made of it. Those have other
/// spaces and no list bullets, so places in the block are found again letter by letter.
pub(super) struct Source<'a> {
    letters: std::str::CharIndices<'a>,
    /// In order.
    moves: Vec<(Range<usize>, Role)>,
    /// For each byte, unless the block has no spans.
    looks: Vec<Look>,
}

impl<'a> Source<'a> {
    pub(super) fn new(block: &'a Words, moves: Vec<(Range<usize>, Role)>) -> Self {
        let length = if block.spans().is_empty() { 0 } else { block.words().len() };
        let mut looks = vec![Look::default(); length];
        for span in block.spans() {
            for look in &mut looks[span.range.clone()] {
                look.is_emphasised |= span.role == Marking::Emphasis;
                look.is_strong |= span.role == Marking::Strong;
            }
        }
        Self { letters: block.words().char_indices(), moves, looks }
    }

    /// The spans of the block's next paragraph.
    pub(super) fn spans(&mut self, paragraph: &str) -> Text {
        self.divide(paragraph, push_words)
    }

    fn divide(&mut self, paragraph: &str, push_words: fn(&mut Text, &str)) -> Text {
        // Each stretch with the index of its move, if it is one.
        let mut marked: Vec<(Range<usize>, Option<usize>, Look)> = Vec::new();
        let letters = paragraph.char_indices().take_while(|_| !self.looks.is_empty());
        for (at, letter) in letters.filter(|(_, letter)| !letter.is_whitespace()) {
            let Some((source, _)) = self.letters.find(|&(_, it)| it == letter) else { break };
            let first = self.moves.partition_point(|(span, _)| span.end <= source);
            let link = self.moves.get(first).filter(|it| it.0.start <= source).map(|_| first);
            let (end, look) = (at + letter.len_utf8(), self.looks[source]);
            match marked.last_mut() {
                // A move stays in one piece, in the look of its first letter.
                Some(last) if last.1 == link && (link.is_some() || last.2 == look) => {
                    last.0.end = end
                }
                _ => marked.push((at..end, link, look)),
            }
        }
        let (mut text, mut done) = (Text::new(), 0);
        marked.retain(|(_, link, look)| link.is_some() || *look != Look::default());
        for (span, link, look) in marked {
            push_words(&mut text, &paragraph[done..span.start]);
            done = span.end;
            let role = link.map_or(Role::Plain, |index| self.moves[index].1);
            text.push(Span { text: paragraph[span].to_owned(), role, look });
        }
        push_words(&mut text, &paragraph[done..]);
        text
    }

    /// The whole block, in which an asterisk may be part of a drawing.
    pub(super) fn verbatim(mut self) -> Text {
        let words = self.letters.as_str();
        self.divide(words, |text, words| {
            text.extend((!words.is_empty()).then(|| Span::plain(words)))
        })
    }
}

/// Adds words, in which those between asterisks are emphasised.
fn push_words(text: &mut Text, mut words: &str) {
    let mut push = |words: &str, is_emphasised| {
        let look = Look { is_emphasised, is_strong: false };
        text.extend((!words.is_empty()).then(|| Span { look, ..Span::plain(words) }));
    };
    while let Some(inside) = emphasis(words) {
        push(&words[..inside.start - 1], false);
        push(&words[inside.clone()], true);
        words = &words[inside.end + 1..];
    }
    push(words, false);
}

/// The first words that two asterisks hug. An asterisk for "any square", or in a sum, hugs none.
fn emphasis(words: &str) -> Option<Range<usize>> {
    let is_quote = |it: char| "\"'“”‘’„«»".contains(it);
    let is_word = |it: char| it.is_alphabetic() || it.is_ascii_digit() || it == '*';
    words.match_indices('*').find_map(|(open, _)| {
        let (inside, after) = words[open + 1..].split_once('*')?;
        let opens = inside.trim_start_matches(is_quote).starts_with(char::is_alphabetic);
        let closes = !inside.ends_with([' ', '\n', '-']) && !after.starts_with(is_word);
        (opens && closes && !words[..open].ends_with(is_word))
            .then(|| open + 1..open + 1 + inside.len())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(text: &Text) -> Vec<&str> {
        text.iter()
            .filter(|it| it.role != Role::Plain || it.look.is_emphasised)
            .map(|it| it.text.as_str())
            .collect()
    }

    #[test]
    fn only_asterisks_that_hug_words_are_emphasis() {
        let words = "See *Le jeu*, not 2*3*4, **this**, 32-* or *-32.";
        assert_eq!(marked(&Source::new(&words.into(), Vec::new()).spans(words)), ["Le jeu"]);
    }

    #[test]
    fn a_move_is_found_again_after_rewrapping() {
        let role = Role::Move { stop: 1, is_repaired: false };
        let mut words = Words::from("- first\n- if 10 -\n  14 then");
        words.mark(13..15, Marking::Strong);
        let mut source = Source::new(&words, vec![(13..22, role)]);
        assert!(marked(&source.spans("first")).is_empty());
        assert_eq!(marked(&source.spans("if 10 - 14 then")), ["10 - 14"]);
    }
}
