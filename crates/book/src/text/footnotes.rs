//! Footnotes, which a typed book leaves wherever a page happened to end.

use std::collections::HashMap;

use super::paragraphs::{Paragraph, Shape};
use super::scan::{after_words, split_word};
use super::source::Stretch;

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// The mark at the front of `text`, and the rest: `¹²`, `[12]` or `[^note]`.
pub(super) fn mark(text: &str) -> Option<(String, &str)> {
    let digit = |c: char| SUPERSCRIPTS.chars().position(|it| it == c);
    if let Some(inside) = text.strip_prefix('[') {
        let (name, after) = split_word(inside.strip_prefix('^').unwrap_or(inside));
        let is_name = inside.starts_with('^') && !name.is_empty() || name.parse::<u16>().is_ok();
        return Some((name.to_owned(), after.strip_prefix(']').filter(|_| is_name)?));
    }
    let after = text.trim_start_matches(|c: char| !c.is_ascii() && digit(c).is_some());
    let digits = text[..text.len() - after.len()].chars().filter_map(digit);
    (after.len() < text.len()).then(|| (digits.map(|it| it.to_string()).collect(), after))
}

/// The mark of the footnote that begins with this line.
pub(super) fn opening(line: &str) -> Option<String> {
    let line = line.trim_start();
    if let Some(named) = line.strip_prefix('[').and_then(|it| after_words(it, "footnote")) {
        return Some(split_word(named.trim_start()).0.to_owned());
    }
    mark(line).filter(|(_, after)| after.trim().len() > 1).map(|(name, _)| name)
}

/// Every mark in a text, with where it begins.
pub(super) fn marks(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut done = 0;
    text.char_indices().filter_map(move |(at, _)| {
        let (name, after) = mark(&text[at..]).filter(|_| at >= done)?;
        done = text.len() - after.len();
        Some((at, name))
    })
}

/// A name or a heading without its marks.
pub(super) fn unmarked(text: &str) -> &str {
    marks(text).next().map_or(text, |(at, _)| &text[..at]).trim()
}

#[derive(Debug, Clone)]
pub(super) struct Footnote<'a> {
    pub(super) name: String,
    pub(super) stretch: Stretch<'a>,
}

impl Footnote<'_> {
    pub(super) fn command(&self) -> String {
        format!(" [%footnote {}]", self.name)
    }
}

/// Hands each footnote to the nearest paragraph above it that carries its mark. One without a
/// mark stays where it is.
pub(super) fn tie(paragraphs: Vec<Paragraph<'_>>) -> Vec<Paragraph<'_>> {
    let (mut kept, mut carriers) = (Vec::<Paragraph<'_>>::new(), HashMap::new());
    for paragraph in paragraphs {
        let Shape::Footnote(name) = &paragraph.shape else {
            carriers.extend(marks(paragraph.stretch.text).map(|(_, name)| (name, kept.len())));
            kept.push(paragraph);
            continue;
        };
        match carriers.remove(name) {
            Some(at) => {
                kept[at]
                    .footnotes
                    .push(Footnote { name: name.clone(), stretch: paragraph.stretch });
            }
            None => kept.push(Paragraph { shape: Shape::Text, ..paragraph }),
        }
    }
    kept
}
