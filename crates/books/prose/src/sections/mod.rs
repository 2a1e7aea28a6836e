//! Turns a stretch and its trees into sections.

mod cuts;
mod game;
mod notes;
mod players;

use std::ops::Range;

use dufresne_game::{Family, Game, GameResult, Variant};
use dufresne_model::{Block, Finding, Level, Note, Purpose, Section};
use dufresne_position::Position;
use dufresne_replay::Placer;

use self::cuts::{Content, Part};
use self::notes::{Pieces, Surroundings, figure};
use crate::claims;
use crate::outline::{Draft, names_contents, names_solutions};
use crate::passage::{Passage, Shape, without_margin};
use crate::trunks::Tree;
use crate::unplaced::Printed;

/// A section before its remarks are linked.
pub(crate) struct Built {
    pub(crate) section: Section,
    /// The plies before its first move by the book's numbers, if its position is known.
    pub(crate) first_ply: Option<usize>,
    pub(crate) has_position: bool,
    /// The runs of moves that it prints as its own.
    pub(crate) runs: usize,
    pub(crate) findings: Vec<Finding>,
    /// The passages of PGN or PDN that follow it.
    pub(crate) games: Vec<usize>,
}

/// `usual` is the game of the sections around, and `rules` the book's rule set of draughts.
pub(crate) fn build(
    draft: &mut Draft,
    trees: &[Tree],
    usual: &mut Variant,
    rules: Variant,
) -> Vec<Built> {
    let parts = cuts::parts(&draft.passages, trees, rules, draft.is_problem());
    for Part { range, content } in &parts {
        if let Content::Tree(index) = content {
            game::link(&trees[*index], &mut draft.passages, range);
        }
    }
    let mut built: Vec<Built> =
        parts.iter().map(|part| section(draft, part, trees, usual, rules)).collect();
    let first = &mut built[0].section;
    if first.level != Level::NoHeading && (!draft.title.is_empty() || draft.is_problem()) {
        let start = Position::start(first.variant());
        let empty = Built {
            section: Section::new(start),
            first_ply: None,
            has_position: false,
            runs: 0,
            findings: Vec::new(),
            games: Vec::new(),
        };
        built.insert(0, empty);
    }
    let first = &mut built[0].section;
    if first.title.is_empty() {
        (first.title, first.level, first.place) = (draft.title.clone(), draft.level, draft.place);
    }
    draft.tags.iter().for_each(|(name, value)| first.tags.set(name, value));
    if first.line == dufresne_model::Line::default() && names_solutions(&first.title) {
        first.line.notes.push(Note::new("Each problem leads to its own solution."));
        first.set_purpose(Purpose::Placeholder);
    } else if names_solutions(&first.title) && parts.len() <= 1 && is_only_words(first) {
        first.set_purpose(Purpose::Solutions);
    } else if names_contents(&first.title) && is_only_words(first) {
        first.set_purpose(Purpose::Contents);
    }
    for Built { section, findings, .. } in &mut built {
        findings.extend(settle_result(section));
    }
    built
}

fn is_only_words(section: &Section) -> bool {
    let mut blocks = section.line.notes.iter().flat_map(Note::blocks);
    section.line.steps.is_empty() && blocks.all(|it| it.texts().next().is_some())
}

fn section(
    draft: &Draft,
    part: &Part,
    trees: &[Tree],
    usual: &mut Variant,
    rules: Variant,
) -> Built {
    let (passages, mut range) = (&draft.passages[..], part.range.clone());
    let mut section = Section { level: Level::NoHeading, ..Section::new(Position::start(*usual)) };
    if let Some(first) = passages[range.clone()].first() {
        section.place = first.place;
        if let Shape::Title(level) = first.shape {
            (section.title, section.level) = (first.words().to_owned(), level);
            range.start += 1;
        }
    }
    let games = range.clone().filter(|&at| matches!(passages[at].shape, Shape::Games)).collect();
    let (mut first_ply, mut has_position, mut runs, mut findings) = (None, true, 0, Vec::new());
    match &part.content {
        Content::Tree(index) => {
            let (tree, mut placer) = (&trees[*index], Placer::new(None));
            let above = range.start..tree.main.first_passage().clamp(range.start, range.end);
            let is_game = tree.main.start == Position::start(tree.main.start.variant());
            let named = players::find(&passages[above], tree.main.start.variant().starter())
                .filter(|_| is_game);
            let (names, mut skipped) = named.unwrap_or_default();
            skipped.iter_mut().for_each(|at| *at += range.start);
            for (tag, name) in
                ["White", "Black"].into_iter().zip(names).filter(|it| !it.1.is_empty())
            {
                section.tags.set(tag, name);
            }
            let line = game::line(tree, passages, &range, &skipped, rules, draft.is_problem());
            (section.start, section.line) = (tree.main.start, placer.place(tree.main.start, line));
            let opens_run = |it: &&crate::trunks::Played| {
                it.source.is_some_and(|(at, ply)| ply == 0 && at.get(passages).is_displayed())
            };
            (first_ply, runs, findings) = (
                tree.main.first_ply,
                tree.main.moves.iter().filter(opens_run).count(),
                placer.findings,
            );
        }
        Content::Board(at) => {
            let board = passages[*at].board().expect("the passage is a board");
            let position = board.any_position(rules);
            has_position = position.is_some();
            section.start = position.unwrap_or(Position::start(board.variant(rules)));
            section.line.notes = text(passages, range, &[], rules);
        }
        Content::Text(printed) => {
            has_position = false;
            section.start = Position::start(game_of(&passages[range.clone()], *usual, rules));
            section.line.notes = text(passages, range, printed, rules);
        }
    }
    *usual = section.variant();
    Built { section, first_ply, has_position, runs, findings, games }
}

/// The game that most of these passages' moves belong to.
fn game_of(passages: &[Passage], usual: Variant, rules: Variant) -> Variant {
    let plies = |family| {
        let runs = passages
            .iter()
            .flat_map(|it| &it.runs)
            .filter(|run| run.family() == Some(family) && (run.is_line() || run.is_displayed()));
        runs.map(|run| run.plies.len()).sum::<usize>()
    };
    match (plies(Family::Chess), plies(Family::Draughts)) {
        (chess, draughts) if chess > draughts + 1 && usual.family() != Family::Chess => {
            Variant::Chess
        }
        (chess, draughts) if draughts > chess + 1 => rules,
        _ => usual,
    }
}

/// The notes of passages among which no line is played.
fn text(
    passages: &[Passage],
    range: Range<usize>,
    mut printed: &[Printed],
    rules: Variant,
) -> Vec<Note> {
    let mut notes = Vec::new();
    for at in range {
        let (passage, above) =
            (&passages[at], at.checked_sub(1).map_or("", |it| passages[it].words()));
        if let Some(note) =
            figure(passage, &Surroundings { rules, positions: &[], is_within_game: false, above })
        {
            notes.extend(
                [note].into_iter().chain(passage.footnotes.iter().map(|it| it.note.clone())),
            );
            continue;
        }
        let (mut pieces, own) =
            (Pieces::new(passage), printed.iter().take_while(|it| it.passage == at).count());
        for Printed { span, .. } in printed.split_off(..own).unwrap_or_default() {
            notes.extend(pieces.before(span.clone()));
            let moves = passage
                .text
                .part(span.start..span.start + passage.words()[span.clone()].trim_end().len());
            let moves = if moves.words().contains('\t') || !matches!(passage.shape, Shape::Rows) {
                moves
            } else {
                without_margin(&moves)
            };
            notes.push(Block::Unplaced(moves).into());
            notes.extend(pieces.called(&passage.words()[span.clone()]));
        }
        notes.extend(pieces.rest());
    }
    notes
}

/// Takes a game's result from its closing words.
fn settle_result(section: &mut Section) -> Option<Finding> {
    let last = section.line.steps.last()?;
    let is_game =
        section.level == Level::Game || section.start == Position::start(section.variant());
    if !is_game || section.problem().is_some() {
        return None;
    }
    let end = section.final_position();
    let trailing = last.variations.iter().flat_map(|it| &it.trailing);
    let closing = last
        .notes
        .iter()
        .chain(trailing)
        .filter(|it| it.footnote().is_none() && !it.opening().is_empty());
    let found = closing.take(2).find_map(|note| {
        Some((
            claims::result(note.opening(), !end.turn(), section.variant().starter())?,
            note.place,
        ))
    });
    let ending = Position::standing(&[end]).outcome.map(|it| it.result);
    section.result = found.map(|it| it.0).or(ending).unwrap_or(GameResult::Unknown);
    Some(Finding::wrong_result(&end, section.result)?.at(found?.1))
}
