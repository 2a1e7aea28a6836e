//! `[Footnote 3: …]` and `[Illustration: …]`, which may run over several groups of lines.

use dufresne_model::{Picture, Text};

use super::emphasis::with_emphasis;
use crate::cut::{after, one_line};
use crate::document::{Block, Footnote};
use crate::shape;

/// A bracket that is still open after this many blocks was never closed.
const MOST_BLOCKS: usize = 40;
/// More lines than these are a drawing or a passage.
const MOST_CAPTION_LINES: usize = 5;
/// No footnote's mark is longer, in bytes with the spaces around it.
const LONGEST_MARK: usize = 8;

/// A block's index and an offset in its words.
type Spot = (usize, usize);

/// Lifts each bracketed footnote out, to follow the passage that holds it.
pub(super) fn with_footnotes(blocks: &[Block]) -> Vec<Block> {
    let mut found = Vec::new();
    let mut index = 0;
    while let Some(block) = blocks.get(index) {
        let (mut host, mut notes, mut at) = (Text::default(), Vec::new(), 0);
        while let Some(text) = blocks[index].passage() {
            let words = text.words();
            let Some((start, mark, inside)) = next_footnote(words, at) else {
                host.push_part(text, at..words.len());
                break;
            };
            let before = words[at..start].trim_end();
            host.push_part(text, at..at + before.len());
            let call = format!("[{mark}]");
            let is_within_line =
                !before.is_empty() && !words[at + before.len()..start].contains('\n');
            if is_within_line && !mark.is_empty() && !before.ends_with(&call) {
                host.push_at(&call, text.place_of(start));
            }

            let close = closing(blocks, (index, inside), |it| footnote_opening(it).is_some());
            let unclosed = || (index, next_footnote(words, inside).map_or(words.len(), |it| it.0));
            let end = close.unwrap_or_else(unclosed);
            let within = between(blocks, (index, inside), end);
            let note = Block::Footnote(Footnote { mark: mark.to_owned(), blocks: within });
            if host.words().is_empty() { &mut found } else { &mut notes }.push(note);
            (index, at) = (end.0, end.1 + usize::from(close.is_some()));
            // The stump of a line that it leaves in a paragraph would make that look like verse.
            let goes_on =
                blocks[index].passage().is_some_and(|it| it.words()[at..].starts_with('\n'));
            if is_within_line && goes_on && ends_in_stump(host.words()) {
                host.push_str(" ");
                at += 1;
            }
        }
        found.extend(if block.passage().is_some() {
            block.with(&host)
        } else {
            Some(block.clone())
        });
        found.append(&mut notes);
        index += 1;
    }
    found
}

/// Whether the last line is far shorter than a line of running text above it.
fn ends_in_stump(words: &str) -> bool {
    const FULL_LINE: usize = 50;
    let mut lines = words.lines().rev();
    let (last, above) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    above.len() >= FULL_LINE
        && last.len() < FULL_LINE / 2
        && !above.contains("   ")
        && !above.contains('\t')
}

/// The next footnote's start, its mark, and the start of its words.
fn next_footnote(words: &str, from: usize) -> Option<(usize, &str, usize)> {
    words[from..].match_indices('[').find_map(|(at, _)| {
        let (mark, rest) = footnote_opening(&words[from + at..])?;
        Some((from + at, mark, words.len() - rest.len()))
    })
}

fn footnote_opening(words: &str) -> Option<(&str, &str)> {
    let rest = after(words, "[footnote")?;
    let colon = rest.bytes().take(LONGEST_MARK).position(|it| it == b':')?;
    let mark = &rest[..colon];
    let is_mark = (mark.is_empty() || mark.starts_with([' ', '\n'])) && !mark.contains(['[', ']']);
    is_mark.then(|| (mark.trim(), rest[colon + 1..].trim_start()))
}

/// Makes a picture of each mark for one that has its lines to itself.
pub(super) fn with_pictures(blocks: &[Block]) -> Vec<Block> {
    let mut found = Vec::new();
    let (mut index, mut at) = (0, 0);
    while let Some(block) = blocks.get(index) {
        let Some(text) = block.passage() else {
            found.push(block.clone());
            index += 1;
            continue;
        };
        let words = text.words();
        let Some((start, inside, end)) = next_picture(blocks, (index, at)) else {
            found.extend(block.with(&text.part(at..words.len())));
            (index, at) = (index + 1, 0);
            continue;
        };
        found.extend(block.with(&text.part(at..start)));
        let mut enclosed = between(blocks, (index, inside), end);
        if let Some(description) = caption(&enclosed) {
            let picture = Picture { description, ..Picture::default() };
            found.push(Block::Picture(picture, text.place_of(start)));
        } else {
            // The first line of a drawing keeps its column.
            let line = words[..inside].rsplit('\n').next().unwrap_or_default();
            let has_words = words[inside..].lines().next().is_some_and(|it| !it.trim().is_empty());
            if let Some(Block::Paragraph(first) | Block::Lines(first)) = enclosed.first_mut()
                && has_words
            {
                let mut indented = Text::from(" ".repeat(line.chars().count()));
                indented.push(first);
                *first = indented;
            }
            found.append(&mut enclosed);
        }
        (index, at) = (end.0, end.1 + 1);
    }
    found
}

/// The next mark's start, the start of its caption, and its closing bracket.
fn next_picture(blocks: &[Block], (index, from): Spot) -> Option<(usize, usize, Spot)> {
    let words = blocks[index].passage()?.words();
    let is_line_end = |it: Option<char>| it.is_none_or(|it| it == '\n');
    words[from..].match_indices('[').find_map(|(at, _)| {
        let start = from + at;
        let inside = words.len() - picture_opening(&words[start..])?.len();
        is_line_end(words[..start].trim_end_matches([' ', '\t']).chars().next_back())
            .then_some(())?;
        let end = closing(blocks, (index, inside), |it| picture_opening(it).is_some())?;
        let rest = blocks[end.0].passage()?.words()[end.1 + 1..].trim_start_matches([' ', '\t']);
        is_line_end(rest.chars().next()).then_some((start, inside, end))
    })
}

/// The words from the caption on. A numbered name, as in `[Diagram 3]`, is part of the caption.
fn picture_opening(words: &str) -> Option<&str> {
    let rest = ["[illustration", "[diagram", "[figure"].iter().find_map(|it| after(words, it))?;
    match rest.chars().next()? {
        ':' | '.' => Some(&rest[1..]),
        ']' | '\n' => Some(rest),
        ' ' => Some(&words[1..]),
        _ => None,
    }
}

fn caption(blocks: &[Block]) -> Option<String> {
    let texts = || blocks.iter().filter_map(Block::passage);
    let lines = || texts().flat_map(|it| it.words().lines());
    let has_footnote = blocks.iter().any(|it| matches!(it, Block::Footnote(_)));
    if has_footnote || lines().count() > MOST_CAPTION_LINES || lines().any(shape::is_drawn) {
        return None;
    }
    let parts = texts().map(|it| one_line(with_emphasis(it.clone(), false).words()));
    Some(parts.collect::<Vec<_>>().join(" "))
}

/// The bracket that closes the one open at `from`, unless another of its kind opens first.
fn closing(blocks: &[Block], from: Spot, opens_another: fn(&str) -> bool) -> Option<Spot> {
    let mut depth = 0_usize;
    for (index, block) in blocks.iter().enumerate().skip(from.0).take(MOST_BLOCKS) {
        let start = if index == from.0 { from.1 } else { 0 };
        let words = block.passage().map_or("", |it| &it.words()[start..]);
        for (at, bracket) in words.match_indices(['[', ']']) {
            match bracket {
                "[" if opens_another(&words[at..]) => return None,
                "[" => depth += 1,
                _ if depth == 0 => return Some((index, start + at)),
                _ => depth -= 1,
            }
        }
    }
    None
}

fn between(blocks: &[Block], from: Spot, to: Spot) -> Vec<Block> {
    let part = |index: usize| {
        let block = &blocks[index];
        let Some(text) = block.passage() else { return Some(block.clone()) };
        let start = if index == from.0 { from.1 } else { 0 };
        block.with(&text.part(start..if index == to.0 { to.1 } else { text.words().len() }))
    };
    (from.0..=to.0).filter_map(part).collect()
}
