//! Turns a heading and its paragraphs into sections of notes.

use dufresne_game::{Game, Side, Variant};

use super::footnotes::marks;
use super::headings::names_solutions;
use super::outline::{self, Draft};
use super::paragraphs::{Paragraph, Shape};
use super::runs::{self, Run};
use super::scan::Style;
use super::source::Stretch;
use super::{problems, spelt, start};
use crate::note::{LOST, UNPLACED};
use crate::{Level, Note, Position, Section};

/// So many moves of the other game make a section one of that game.
const OTHER_GAME_MOVES: usize = 4;
const START_NAMES: [&str; 6] = [
    "beginning of the game",
    "start of the game",
    "starting position",
    "initial position",
    "start of play",
    "beginning of play",
];

/// The sections under one heading: one for each game or example, since a section has one tree.
pub(super) fn build(mut draft: Draft<'_>, game: Variant) -> Vec<Section> {
    let texts = || draft.paragraphs.iter().map(|it| it.stretch.text);
    let drawn = draft.paragraphs.iter().find_map(|it| match &it.shape {
        Shape::Position(fen) => Position::from_any_fen(None, fen).ok(),
        _ => None,
    });
    let own = start::game(texts()).filter(|it| it.1 >= OTHER_GAME_MOVES).map(|it| it.0);
    let own = drawn.map(|it| it.position.variant()).or(own);
    let variant = own.filter(|it| it.family() != game.family()).unwrap_or(game);
    let style = Style::of(variant, texts());
    let is_problem = problems::is_problem(&draft);

    let start = Position::start(variant);
    let mut first = Section { level: draft.level, place: draft.place, ..Section::new(start) };
    let has_game = !is_problem && !runs::find(&draft.paragraphs, style, false).is_empty();
    if let Some(names) = has_game.then(|| outline::take_players(&mut draft)).flatten() {
        draft.tags.set("White", names[0]);
        draft.tags.set("Black", names[1]);
    }
    if draft.paragraphs.is_empty() && names_solutions(&draft.title) {
        first.line.notes.push(Note::new("Each problem leads to its own solution."));
    }
    (first.title, first.tags) = (draft.title, draft.tags);

    let paragraphs = &draft.paragraphs;
    let runs = runs::find(paragraphs, style, is_problem);
    let fresh = runs.windows(2).filter(|pair| pair[1].is_fresh);
    let cuts: Vec<usize> =
        fresh.map(|pair| cut(paragraphs, pair[0].paragraph, pair[1].paragraph)).collect();
    let (mut sections, mut runs) = (vec![first], runs.as_slice());
    for (at, paragraph) in paragraphs.iter().enumerate() {
        if cuts.binary_search(&at).is_ok() {
            let place = paragraph.stretch.place;
            sections.push(Section { level: Level::NoHeading, place, ..Section::new(start) });
        }
        let own;
        (own, runs) = runs.split_at(runs.iter().take_while(|run| run.paragraph == at).count());
        let above = at.checked_sub(1).map_or("", |above| paragraphs[above].stretch.text);
        if let Some(last) = sections.last_mut() {
            last.line.notes.extend(notes(paragraph, own, above, variant));
        }
    }
    if is_problem {
        sections.iter_mut().for_each(drop_needless_placeholder);
    }
    sections
}

/// Where the section of the moves in paragraph `next` begins: with their diagram and the
/// paragraph that introduces it.
fn cut(paragraphs: &[Paragraph<'_>], last: usize, next: usize) -> usize {
    let diagram = (last + 1..next).rfind(|&at| paragraphs[at].is_diagram());
    (diagram.unwrap_or(next) - 1).max(last + 1)
}

fn notes(paragraph: &Paragraph<'_>, runs: &[Run], above: &str, variant: Variant) -> Vec<Note> {
    let stretch = paragraph.stretch;
    let command = |text: String| vec![Note { place: stretch.place, ..Note::new(text) }];
    match &paragraph.shape {
        Shape::Position(fen) => return command(format!("[%diagram {fen}]")),
        Shape::Gap | Shape::LostDiagram => {
            let is_start = START_NAMES.iter().any(|name| above.to_lowercase().contains(name));
            let shown = if is_start && above.len() < 200 { "[%diagram]" } else { LOST };
            // A caption is kept.
            let has_caption =
                stretch.text.contains(':') || stretch.text.split_whitespace().count() > 2;
            let caption =
                stretch.text.trim().trim_start_matches(['!', '[', '(']).split([']', ')']).next();
            return command(
                format!("{shown} {}", caption.filter(|_| has_caption).unwrap_or_default())
                    .trim_end()
                    .to_owned(),
            );
        }
        _ => {}
    }
    let (mut notes, mut footnotes, mut done) = (Vec::new(), paragraph.footnotes.clone(), 0);
    let end = Run { paragraph: 0, span: stretch.text.len()..stretch.text.len(), is_fresh: false };
    let mut walker = super::source::Walker::new(stretch);
    for run in runs.iter().chain([&end]) {
        let start = run.span.start.max(done);
        for (span, is_played) in [(done..start, false), (start..run.span.end, true)] {
            let part = walker.part(span);
            if is_played && !part.text.is_empty() {
                notes.push(Stretch { text: part.text.trim_end(), ..part }.note_with(UNPLACED));
            } else if part.text.contains(char::is_alphanumeric) {
                let opens_bold = !runs.is_empty() && part.text.matches("**").count() % 2 == 1;
                let text = part.text.trim_end().strip_suffix("**").filter(|_| opens_bold);
                notes.push(prose(
                    Stretch { text: text.unwrap_or(part.text), ..part }.trimmed(),
                    "",
                    variant,
                ));
            }
            let carried: Vec<String> = marks(part.text).map(|(_, name)| name).collect();
            let own = footnotes.extract_if(.., |it| carried.contains(&it.name));
            notes.extend(own.map(|it| prose(it.stretch.trimmed(), &it.command(), variant)));
        }
        done = run.span.end;
    }
    notes.extend(footnotes.iter().map(|it| prose(it.stretch.trimmed(), &it.command(), variant)));
    notes
}

/// A note of prose, with a diagram of the position that it spells out.
fn prose(stretch: Stretch<'_>, commands: &str, variant: Variant) -> Note {
    match spelt::in_words(stretch.text, variant) {
        Some(fen) => stretch.note_with(&format!(" [%diagram {fen}]{commands}")),
        None => stretch.note_with(commands),
    }
}

/// A problem whose position is spelt out has lost nothing.
fn drop_needless_placeholder(section: &mut Section) {
    let notes = &mut section.line.notes;
    let mut before = notes.iter().take_while(|it| !it.is_unplaced());
    if before.any(|it| it.footnote().is_none() && it.command("diagram").is_some()) {
        notes.retain(|it| it.text != LOST);
    }
}

/// The first name over the columns is the first player's, whose colour depends on the rule set.
pub(super) fn settle_players(section: &mut Section) {
    if section.variant().starter() == Side::Black
        && let (Some(first), Some(second)) =
            (section.tags.remove("White"), section.tags.remove("Black"))
    {
        section.tags.set("White", second);
        section.tags.set("Black", first);
    }
}
