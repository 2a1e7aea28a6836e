//! The title page and the table of contents.

use std::collections::HashSet;

use dufresne_model::Level;

use super::draft::Draft;
use super::headings::{self, Rank};
use crate::passage::{Passage, Shape};
use crate::runs::Run;
use crate::words::{List, after_word, words};

/// A paragraph of so many words is the book's text, and no entry of its contents.
const PROSE_WORDS: usize = 25;
/// A title page, with its back, has no more passages.
const TITLE_PASSAGES: usize = 40;

/// Takes the title and the author off the front, if the book opens with them. `known` is the
/// title that its file gives.
pub(super) fn take_title(passages: &mut Vec<Passage>, known: &str) -> [String; 2] {
    let start = passages.iter().take_while(|it| it.is_space()).count();
    let [first, rest @ ..] = &passages[start..] else { return Default::default() };
    let is_known = !known.is_empty() && words(first.words()).eq(words(known));
    let is_title = match first.shape {
        _ if !known.is_empty() => is_known,
        Shape::Marked(depth) => {
            !rest.iter().any(|it| matches!(it.shape, Shape::Marked(own) if own <= depth))
                && !matches!(headings::rank(first.words()), Some(Rank::Game))
        }
        Shape::Short => headings::rank(first.words()) == Some(Rank::Plain) && !first.is_caption(),
        // Most languages do not capitalise a title.
        Shape::Prose => {
            first.words().len() < 60
                && first.runs.is_empty()
                && !first.words().ends_with(['.', ':', '!', '?'])
        }
        _ => false,
    };
    let has_headings = rest.iter().any(|it| matches!(it.shape, Shape::Short | Shape::Marked(_)));
    if !is_title || !has_headings || !first.footnotes.is_empty() {
        return Default::default();
    }
    let gaps = rest.iter().take_while(|it| it.is_space()).count();
    let (title, rest) = (first.text.unwrapped().words().to_owned(), &rest[gaps..]);
    let (author, length) =
        match rest.first().and_then(|it| after_word(it.words(), &[List::By])).map(str::trim) {
            Some("") if rest.get(1).is_some_and(Passage::is_short) => (rest[1].words().trim(), 2),
            Some(name)
                if headings::is_titled(name)
                    || (1..=4).contains(&name.split_whitespace().count()) =>
            {
                (name, 1)
            }
            _ => ("", 0),
        };
    let author = author.to_owned();
    passages.drain(..start + 1 + gaps + length);
    [title, author]
}

/// Makes plain lines of the title page: of what stands above a preface or the contents.
pub(super) fn quieten_title_page(passages: &mut [Passage]) {
    let is_heading = |it: &Passage| matches!(it.shape, Shape::Short | Shape::Marked(_));
    let front = passages
        .iter()
        .take(TITLE_PASSAGES)
        .take_while(|it| it.runs.is_empty() && it.words().len() < 500);
    let first = front
        .into_iter()
        .position(|it| is_heading(it) && headings::rank(it.words()) == Some(Rank::Chapter));
    let is_matter = |&at: &usize| {
        !headings::is_only_label(passages[at].words())
            && !passages[at].words().contains(char::is_numeric)
    };
    let end = first.filter(is_matter).unwrap_or(0);
    passages[..end].iter_mut().filter(|it| is_heading(it)).for_each(|it| it.shape = Shape::Lines);
}

/// Gives a section of its own to any text that follows the entries of the contents, so that an
/// edition can leave those out. Its heading is the line above it, if the contents list that.
pub(super) fn end_contents(drafts: &mut Vec<Draft>) {
    let Some(at) = drafts.iter().position(|it| headings::names_contents(&it.title)) else { return };
    let is_paragraph = |it: &Passage| {
        let small = it.words().split_whitespace().filter(|it| it.starts_with(char::is_lowercase));
        let is_sentence = it.words().trim_end().ends_with(['.', ':', '!', '?']);
        matches!(it.shape, Shape::Prose)
            && is_sentence
            && small.count() >= PROSE_WORDS / 3
            && !it.words().contains("--")
    };
    let entries = &mut drafts[at].passages;
    let Some(first) = entries.iter().position(is_paragraph) else { return };
    let passages = entries.split_off(first);
    while entries.pop_if(|it| it.is_space() && it.footnotes.is_empty()).is_some() {}
    let is_listed = |last: &str, earlier: &[Passage]| {
        earlier.iter().flat_map(|it| it.words().lines()).any(|it| it.trim() == last.trim())
    };
    let is_headed =
        entries.split_last().is_some_and(|(last, earlier)| is_listed(last.words(), earlier));
    let rest = match entries.pop_if(|_| is_headed) {
        Some(heading) => {
            Draft::under(&heading, heading.words().trim().to_owned(), Level::Chapter, true)
        }
        None => Draft::under(&passages[0], String::new(), Level::NoHeading, true),
    };
    drafts.insert(at + 1, rest);
    drafts[at + 1].passages.extend(passages);
}

/// Makes two headings of a line such as "Part Three Endings", if the contents have "Part Three" on
/// a line of its own, and under it "Endings" and other entries.
pub(super) fn part_joined_headings(drafts: &mut Vec<Draft>) {
    let Some(contents) = drafts.iter().find(|it| headings::names_contents(&it.title)) else {
        return;
    };
    let lines = contents.passages.iter().flat_map(|it| it.words().lines()).map(str::trim);
    let lines: Vec<String> = lines.filter(|it| !it.is_empty()).map(str::to_owned).collect();
    let is_label = |line: &str| headings::rank(line) == Some(Rank::Chapter);
    for entries in lines
        .windows(3)
        .filter(|it| is_label(&it[0]) && headings::is_only_label(&it[0]) && !is_label(&it[2]))
    {
        let second = |draft: &Draft| {
            let rest = draft.title.strip_prefix(&entries[0])?.strip_prefix(' ')?;
            (draft.level == Level::Chapter && entries[1].starts_with(rest)).then(|| rest.to_owned())
        };
        if let Some((at, title)) =
            drafts.iter().enumerate().find_map(|(at, it)| Some((at, second(it)?)))
        {
            let chapter = &mut drafts[at];
            let (passages, tags) = (std::mem::take(&mut chapter.passages), chapter.tags.clone());
            chapter.title.clone_from(&entries[0]);
            let section = Draft {
                title,
                level: Level::Section,
                place: chapter.place,
                tags,
                is_firm: true,
                rules: chapter.rules,
                passages,
            };
            drafts.insert(at + 1, section);
        }
    }
}

/// Makes the entries of a table of contents plain lines, since they only look like headings.
pub(super) fn quieten_contents(passages: &mut [Passage]) {
    let is_heading = |it: &Passage| matches!(it.shape, Shape::Short | Shape::Marked(_));
    let Some(at) =
        passages.iter().position(|it| is_heading(it) && headings::names_contents(it.words()))
    else {
        return;
    };
    // The entries of a table look like no headings.
    let is_marked = |it: &Passage| matches!(it.shape, Shape::Marked(_));
    let has_table = passages.get(at + 1).is_some_and(|it| matches!(it.shape, Shape::Table(_)));
    if is_marked(&passages[at]) && has_table {
        return;
    }
    let entries = &mut passages[at + 1..];
    let is_text = |it: &Passage| {
        let is_sentence = it.words().trim_end().ends_with(['.', ':'])
            && it
                .words()
                .split_whitespace()
                .filter(|it| it.starts_with(char::is_lowercase))
                .count()
                * 2
                > PROSE_WORDS.min(it.words().split_whitespace().count());
        matches!(it.shape, Shape::Prose)
            && is_sentence
            && it.words().split_whitespace().count() >= PROSE_WORDS / 2
            || it.board().is_some()
            || it.runs.iter().any(|run| Run::is_displayed(run) && run.plies.len() > 1)
    };
    let text = entries.iter().position(is_text).unwrap_or(0);
    let above = entries[..text]
        .iter()
        .rev()
        .take_while(|it| is_heading(it) || matches!(it.shape, Shape::Gap))
        .count();
    let name = |line: &str| words(line).map(|it| it.text).take(3).collect::<Vec<_>>();
    let mut listed: HashSet<_> =
        entries[..text - above].iter().flat_map(|it| it.words().lines()).map(name).collect();
    let again = (text - above..text)
        .find(|&at| is_heading(&entries[at]) && !listed.insert(name(entries[at].words())));
    let last = (text - above..text).rfind(|&at| is_heading(&entries[at]));
    let end = again.or(last).unwrap_or(text);
    for entry in entries[..end].iter_mut().filter(|it| is_heading(it)) {
        entry.shape = Shape::Lines;
    }
}
