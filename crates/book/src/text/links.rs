//! Ties the moves within notes to positions, and proofreads them.

use std::ops::Range;

use dufresne_game::{Family, Game, Notation};

use super::quotes::{self, Cue, Quote};
use crate::place::{self, Placer};
use crate::{
    Action, Block, Finding, Line, Note, Options, Position, Section, Severity, Step, UnplacedMove,
    replay,
};

/// How far back a note may look without a move number.
const NEAR_PLIES: usize = 12;
/// So many plies that replay show where a line belongs, wherever that is.
const TELLING_PLIES: usize = 3;
/// The earlier quotations of a note that a later one may branch from.
const REMEMBERED: usize = 6;

impl Section {
    /// Makes the moves within the notes clickable, adds the lines that they spell out as
    /// variations, and reports those that cannot be played.
    pub fn link_moves(&mut self, options: &Options) -> Vec<Finding> {
        let is_game = !self.line.steps.is_empty();
        let mut linker = Linker { options, findings: Vec::new(), quoted: Vec::new(), is_game };
        linker.line(&mut self.line, &mut vec![self.start]);
        linker.findings
    }
}

struct Linker<'a> {
    options: &'a Options,
    findings: Vec<Finding>,
    /// The positions along the last quotations.
    quoted: Vec<Vec<Position>>,
    /// Without a game, only a line from its first move has a position.
    is_game: bool,
}

/// Where a note stands.
struct Site<'a> {
    /// The positions from the section's start to the end of the note's line.
    path: &'a [Position],
    at: usize,
}

/// A position that a quotation may start from, with its index in the path if it lies on it.
type Anchor = (Position, Option<usize>);

impl Linker<'_> {
    /// `path` ends with the position before the line.
    fn line(&mut self, line: &mut Line, path: &mut Vec<Position>) {
        let first = path.len() - 1;
        for step in &line.steps {
            path.push(step.action.apply(&path[path.len() - 1]));
        }
        let mut found = self.notes(&mut line.notes, &Site { path, at: first });
        for (before, step) in (first..).zip(&mut line.steps) {
            let site = Site { path, at: before + 1 };
            found.extend(self.notes(&mut step.notes, &site));
            for variation in step.variations.iter_mut().filter(|it| !it.is_quoted()) {
                self.line(variation, &mut path[..=before].to_vec());
                found.extend(self.notes(&mut variation.trailing, &site));
            }
        }
        for (at, quoted) in found {
            if let Some(ply) = at.checked_sub(first) {
                graft(line, ply, quoted);
            }
        }
    }

    /// Links these notes, and gives the lines that branch from the path.
    fn notes(&mut self, notes: &mut [Note], site: &Site<'_>) -> Vec<(usize, Line)> {
        let mut found = Vec::new();
        for note in notes.iter_mut().filter(|it| it.links().is_empty()) {
            let blocks = note.blocks();
            let variant = site.path[0].variant();
            let given = blocks.iter().find_map(|block| match block {
                Block::Diagram(Some(fen)) => {
                    Some([Position::from_fen(variant, fen).ok()?.position])
                }
                _ => None,
            });
            if !blocks.iter().any(|it| matches!(it, Block::Prose(_))) {
                continue;
            }
            if self.is_game {
                self.quoted.clear();
            }
            let own = given.as_ref().map(|path| Site { path, at: 0 });
            let (visible, mut commands) = (Visible::new(note), String::new());
            let admits_fault = note.text.contains("illegal") || note.text.contains("misprint");
            for mut quote in quotes::read(note, variant) {
                let site = own.as_ref().unwrap_or(site);
                let may_be_anywhere = self.is_game || given.is_some();
                let Some((start, at)) =
                    self.anchor(&mut quote, site, may_be_anywhere, admits_fault)
                else {
                    continue;
                };
                let (line, positions) = visible.link(&quote, start, &mut commands);
                found.extend(at.filter(|_| given.is_none()).map(|at| (at, line)));
                self.quoted.push(positions);
                self.quoted.drain(..self.quoted.len().saturating_sub(REMEMBERED));
            }
            note.text += &commands;
        }
        found
    }

    /// Finds where a quotation belongs, and repairs it if it fits nowhere.
    fn anchor(
        &mut self,
        quote: &mut Quote,
        site: &Site<'_>,
        may_be_anywhere: bool,
        admits_fault: bool,
    ) -> Option<Anchor> {
        let (length, is_chess) =
            (quote.spans.len(), site.path[0].variant().family() == Family::Chess);
        let (likely, others) = match self.by_number(quote, site) {
            numbered if !numbered.is_empty() => (numbered, Vec::new()),
            _ if may_be_anywhere => self.by_words(quote, site),
            _ if length >= TELLING_PLIES => (Vec::new(), vec![(site.path[0], None)]),
            _ => return None,
        };
        let reach = |anchor: &Anchor| replay(&anchor.0, &quote.line.moves).len();
        if let Some(anchor) = likely.iter().chain(&others).find(|it| reach(it) == length) {
            return Some(*anchor);
        }
        // Without numbers, a list of chess moves is a plan, and one move may be meant for later.
        let is_line =
            length > 1 && (quote.ply.is_some() || !is_chess) || quote.ply.is_some() && self.is_game;
        let best = *likely.iter().rev().max_by_key(|it| reach(it))?;
        if !is_line || admits_fault || quote.cue == Cue::Threat {
            return (reach(&best) > 0).then_some(best);
        }
        let mut tried = [best].into_iter().chain(likely.into_iter().take(2));
        let mended = tried.find_map(|anchor| {
            let (mut placer, mut moves) = (Placer::new(self.options), quote.line.moves.clone());
            let is_whole =
                placer.mend(&anchor.0, &mut moves).len() == length && moves.len() == length;
            let changed = moves.iter().filter(|it| it.is_repaired).count();
            (is_whole && changed == 1 && length > 1).then_some((anchor, moves, placer.findings))
        });
        let (anchor, is_sure, findings) = match mended {
            Some((anchor, moves, findings)) => {
                quote.line.moves = moves;
                (anchor, length > TELLING_PLIES, findings)
            }
            None if reach(&best) == 0 && quote.ply.is_none() => return None,
            None => (best, false, vec![place::refusal(&best.0, &quote.line.moves)]),
        };
        // Prose may speak of another position, so a short line proves no misprint.
        let severity = if is_sure { Severity::Error } else { Severity::Warning };
        self.findings.extend(findings.into_iter().map(|it| Finding { severity, ..it }));
        Some(anchor)
    }

    fn by_number(&self, quote: &Quote, site: &Site<'_>) -> Vec<Anchor> {
        let Some(ply) = quote.ply else { return Vec::new() };
        let fits = |position: &Position| {
            let is_reply = position.turn() != position.variant().starter();
            2 * (position.move_number() as usize).saturating_sub(1) + usize::from(is_reply) == ply
        };
        let on_path = (0..site.path.len())
            .find(|&at| fits(&site.path[at]))
            .map(|at| (site.path[at], Some(at)));
        let earlier = self.quoted.iter().rev().filter_map(|it| it[1..].iter().copied().find(fits));
        let mut anchors: Vec<Anchor> = earlier.map(|it| (it, None)).collect();
        let is_here = on_path.is_some_and(|(_, at)| at <= Some(site.at));
        anchors.insert(
            if is_here { 0 } else { anchors.len() },
            on_path.unwrap_or((site.path[0], None)),
        );
        anchors.retain(|it| fits(&it.0));
        // "Threatening 13. Qh5" after 12. Bd3 passes over the reply.
        let last = self.quoted.last().and_then(|it| it.last());
        let passed =
            [Some(&site.path[site.at]), last].into_iter().flatten().filter_map(Game::after_null);
        let passed = passed.filter(fits).map(|it| (it, None));
        if quote.cue == Cue::Threat {
            passed.chain(anchors).collect()
        } else {
            anchors.into_iter().chain(passed).collect()
        }
    }

    /// The likely places for a quotation without a number, and those that only a fit can show.
    fn by_words(&self, quote: &Quote, site: &Site<'_>) -> (Vec<Anchor>, Vec<Anchor>) {
        let on_path = |at: usize| (site.path[at], Some(at));
        let (here, instead) = (on_path(site.at), on_path(site.at.saturating_sub(1)));
        let last = self.quoted.last().map_or(&[][..], Vec::as_slice);
        let further: Vec<Anchor> = last.last().map(|&it| (it, None)).into_iter().collect();
        let threats =
            further.iter().chain([&here]).filter_map(|it| Some((it.0.after_null()?, None)));
        let near =
            site.at.saturating_sub(NEAR_PLIES)..(site.at + NEAR_PLIES).min(site.path.len() - 1);
        let was_played = |&at: &usize| {
            let fitting = quote.line.moves[0].fitting(&site.path[at]);
            fitting.iter().any(|it| it.apply(&site.path[at]) == site.path[at + 1])
        };
        let mut played: Vec<usize> = near.clone().filter(was_played).collect();
        played.sort_by_key(|at| at.abs_diff(site.at));
        let played = played.into_iter().map(on_path);
        let mut likely = match quote.cue {
            Cue::Threat => threats.clone().collect(),
            Cue::Past => played.clone().take(1).collect(),
            Cue::After => vec![here],
            Cue::Beginning => vec![on_path(0)],
            Cue::None => Vec::new(),
        };
        likely.extend([instead, here].into_iter().chain(further.iter().copied()));
        let mut others: Vec<Anchor> = played.chain(threats).collect();
        others.extend(last.iter().rev().map(|&it| (it, None)));
        if quote.spans.len() >= TELLING_PLIES {
            others.extend([0].into_iter().chain(near.rev()).map(on_path));
        }
        (likely, others)
    }
}

/// Adds a quoted line as a variation from where it leaves `line`, unless that has it already.
fn graft(line: &mut Line, ply: usize, mut quoted: Line) {
    let played = line.steps.iter().skip(ply).zip(&quoted.steps);
    let shared = played.take_while(|(main, own)| main.action == own.action).count();
    quoted.steps.drain(..shared);
    let at = (ply + shared).min(line.steps.len().saturating_sub(1));
    let (Some(step), false) = (line.steps.get_mut(at), quoted.steps.is_empty()) else { return };
    if at < ply + shared {
        quoted.steps.insert(0, Step::new(step.action.clone()));
    }
    let actions = |line: &Line| line.steps.iter().map(|it| it.action.clone()).collect::<Vec<_>>();
    if !step.variations.iter().any(|it| actions(it).starts_with(&actions(&quoted))) {
        quoted.notes = vec![Note::new("[%quoted]")];
        step.variations.push(quoted);
    }
}

/// The offsets of the characters that a link counts: no spaces and no commands.
struct Visible(Vec<usize>);

impl Visible {
    fn new(note: &Note) -> Self {
        let mut commands = note.commands().map(|it| it.span).peekable();
        let visible = note.text.char_indices().filter(|(at, character)| {
            while commands.next_if(|span| span.end <= *at).is_some() {}
            !character.is_whitespace() && !commands.peek().is_some_and(|span| span.contains(at))
        });
        Self(visible.map(|(at, _)| at).collect())
    }

    /// Writes a command for each move that can be played, and gives the line and its positions.
    fn link(&self, quote: &Quote, start: Position, commands: &mut String) -> (Line, Vec<Position>) {
        let (mut line, mut positions) = (Line::default(), vec![start]);
        let moves = quote.line.moves.iter().zip(&quote.spans);
        for ((written, spans), action) in moves.zip(replay(&start, &quote.line.moves)) {
            let before = positions[positions.len() - 1];
            for (choice, span) in written.choices().zip(spans) {
                let fitting = choice.fitting(&before);
                let own = if fitting.contains(&action) { Some(&action) } else { fitting.first() };
                commands.extend(own.map(|own| self.command(span, choice, own, &before)));
            }
            positions.push(action.apply(&before));
            line.steps.push(Step { place: written.place, ..Step::new(action) });
        }
        let is_whole = line.steps.len() == quote.spans.len();
        if let (Some(claim), Some(last)) =
            (quote.line.claim.filter(|_| is_whole), line.steps.last_mut())
        {
            last.notes.push(claim.note());
        }
        (line, positions)
    }

    fn command(
        &self,
        span: &Range<usize>,
        written: &UnplacedMove,
        action: &Action,
        before: &Position,
    ) -> String {
        let [start, end] = [span.start, span.end].map(|it| self.0.partition_point(|&at| at < it));
        let name = if written.is_repaired { "meant" } else { "move" };
        let played = action.text(before, Notation::STANDARD);
        format!(" [%{name} {start} {} {played} {}]", end - start, before.fen())
    }
}
