//! Plain text and Markdown as a book.
//!
//! The text is cut into [`paragraphs`], which the [`outline`] sorts under headings, and
//! [`problems`] get their solutions. [`runs`] tells played moves from prose, and both become
//! notes. The [`script`] of those notes is a tree of written moves, which is placed if [`start`]
//! knows its position. Last, [`links`] ties the moves within the prose to positions.

mod claim;
mod duplicates;
mod footnotes;
mod headings;
mod links;
mod outline;
mod paragraphs;
mod problems;
mod quotes;
mod runs;
mod scan;
mod script;
mod sections;
mod source;
mod spelt;
mod start;

use dufresne_chess::Letters;
use dufresne_game::{Family, Game, GameResult, Variant};

pub(crate) use self::problems::stipulation;
pub use self::quotes::Aside;

use self::scan::{Style, scan};
use self::source::{Stretch, Walker};
use crate::{
    Batch, Finding, FindingKind, Level, Options, Place, Position, Section, UnplacedLine,
    UnplacedMove,
};

pub(crate) fn read(text: &str, options: &Options) -> Batch<Section> {
    let guess = start::game(text.split("\n\n")).map(|(variant, _)| variant);
    let game = options.game.or(guess).unwrap_or(Variant::Chess);
    let other = if game.family() == Family::Chess { Variant::German } else { Variant::Chess };
    let styles = [game, other].map(|variant| Style::of(variant, [text].into_iter()));

    let paragraphs = paragraphs::read(text, &styles);
    let (title, author, body) = outline::title_page(&paragraphs);
    let mut drafts = outline::read(body, &styles);
    let mut findings = problems::tie_solutions(&mut drafts, &styles);
    let mut sections: Vec<Section> =
        drafts.into_iter().flat_map(|it| sections::build(it, game)).collect();
    let lines: Vec<Option<UnplacedLine>> = sections.iter().map(Section::unplaced).collect();
    if options.game.is_none_or(|it| it.family() == Family::Chess) {
        findings.extend(settle_rules(&mut sections, &lines));
    }

    let (mut games, mut plies) = (0, 0);
    for (number, (section, line)) in (1..).zip(sections.iter_mut().zip(&lines)) {
        let mut found = misspellings(section);
        let start = line.as_ref().and_then(|it| start::position(section, it, section.variant()));
        match line.as_ref().zip(start) {
            Some((line, start)) => {
                found.extend(section.place(line, start, None, options));
                found.extend(settle_result(section));
                (games, plies) = (games + 1, plies + section.line.steps.len() as u64);
            }
            None if line.is_none() && section.problem().is_none() => {
                found.extend(section.link_moves(options));
            }
            None if line.is_none() => start::adopt_diagram(section),
            None => {}
        }
        sections::settle_players(section);
        findings.extend(found.into_iter().map(|it| Finding { section: Some(number), ..it }));
    }
    findings.extend(duplicates::find(&sections, &lines));
    findings.sort_by_key(|it| (it.line, it.column));
    Finding::excerpt_all(&mut findings, text, 1);

    let mut sections: Vec<Section> =
        sections.into_iter().map(Section::with_standard_tags).collect();
    if let Some(first) = sections.first_mut() {
        first.carry_book_tags([title, author, ""]);
    }
    Batch { sections, findings, games, plies, ..Batch::default() }
}

/// A word of a game file as a written move, if it is one.
pub(crate) fn single_move(word: &str, variant: Variant, letters: Letters) -> Option<UnplacedMove> {
    let choice = scan::whole_move(word, Style::new(variant, letters))?;
    Some(script::written(&choice, Stretch { text: word, place: Place::default() }))
}

/// Gives the sections of draughts the rule set that their moves fit best.
fn settle_rules(sections: &mut [Section], lines: &[Option<UnplacedLine>]) -> Option<Finding> {
    let guess = Variant::German;
    let all = sections.iter().zip(lines).filter(|(section, _)| section.variant() == guess);
    let played: Vec<_> =
        all.filter_map(|(section, line)| Some((section, line.as_ref()?))).collect();
    let (rules, is_any) = (start::rule_set(guess, &played), !played.is_empty());
    for section in sections.iter_mut().filter(|it| it.variant() == guess) {
        section.start = Position::start(rules);
    }
    let message = format!(
        "The text names no rule set, so it is read as {}; `--game` sets another",
        rules.title()
    );
    is_any.then(|| Finding::note(FindingKind::RuleSet, message))
}

/// Takes a game's result from its closing words.
fn settle_result(section: &mut Section) -> Option<Finding> {
    let last = section.line.steps.last()?;
    let (mover, starter) = (!section.final_position().turn(), section.variant().starter());
    let trailing = last.variations.iter().flat_map(|it| &it.trailing);
    let mut closing =
        last.notes.iter().chain(trailing).filter(|it| it.footnote().is_none()).take(3);
    let is_game =
        section.level == Level::Game || section.start == Position::start(section.variant());
    let found = closing.find_map(|note| {
        Some((claim::result(Stretch::of(note).text, mover, starter)?, note.place))
    });
    if !is_game || section.problem().is_some() {
        return None;
    }
    let ending = Position::standing(&[section.final_position()]).outcome.map(|it| it.result);
    section.result = found.map(|it| it.0).or(ending).unwrap_or(GameResult::Unknown);
    Some(Finding::wrong_result(&section.final_position(), section.result)?.at(found?.1))
}

/// Moves whose meaning is clear, though they are not spelt as they should be.
fn misspellings(section: &Section) -> Vec<Finding> {
    let mut findings = Vec::new();
    for note in &section.line.notes {
        let stretch = Stretch::of(note);
        let (tokens, mut walker) =
            (scan(stretch.text, script::style_of(note, section.variant())), Walker::new(stretch));
        for choice in tokens.iter().filter_map(|it| it.phrase()).flat_map(|it| &it.choices) {
            // In prose, two numbers side by side may be anything.
            if let Some(flaw) = choice.flaw.filter(|_| {
                note.is_unplaced()
                    || stretch.text[choice.span.clone()].contains(dufresne_game::is_dash)
            }) {
                let written = script::written(choice, walker.part(choice.span.clone()));
                let finding = Finding::error(FindingKind::Misprint, flaw).about(&written);
                findings.push(Finding { repair: Some(choice.text.clone()), ..finding });
            }
        }
    }
    findings
}

/// Whether a line heads a chapter of solutions, which only a book has.
pub(crate) fn has_solutions(text: &str) -> bool {
    const HEADING_BYTES: usize = 40;
    let mut lines = text.lines().map(|line| line.trim_matches([' ', '\t', '#', '*']));
    lines.any(|line| line.len() <= HEADING_BYTES && headings::names_solutions(line))
}
