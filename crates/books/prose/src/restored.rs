//! What rebuilding a lost diagram needs of a book's text, and puts back into it.

use dufresne_game::Variant;
use dufresne_model::{Block, Claim, Finding, Line, Note, Origin, Section};
use dufresne_position::Position;
use dufresne_replay::{Placer, UnplacedLine, UnplacedMove};

use crate::remarks::link_moves;
use crate::runs;
use crate::scan::{Style, scan};

/// A line that a note or a footnote quotes, whose branching point the book leaves to its reader.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Aside {
    /// How many moves of the main line stand before the note.
    pub ply: usize,
    /// The mark of the footnote, if it is in one.
    pub footnote: Option<String>,
    /// The moves, without notes.
    pub line: UnplacedLine,
}

/// The lines quoted in the notes of a line and its variations, but for those from a position that
/// their note gives.
pub fn asides(line: &UnplacedLine, variant: Variant) -> Vec<Aside> {
    let within = (1..).zip(&line.moves).flat_map(|(ply, written)| {
        let lines = written.variations.iter().flat_map(UnplacedLine::all_lines);
        lines.flat_map(UnplacedLine::numbered_notes).map(move |(_, note)| (ply, note))
    });
    let notes = line.numbered_notes().chain(within).filter(|it| it.1.boards().next().is_none());
    let asides = notes.flat_map(|(ply, note)| {
        let footnote = note.footnote().map(str::to_owned);
        quotes(note, variant).into_iter().map(move |line| Aside {
            ply,
            footnote: footnote.clone(),
            line,
        })
    });
    asides.collect()
}

/// The runs of a note, with those that words such as "then" join as one.
fn quotes(note: &Note, variant: Variant) -> Vec<UnplacedLine> {
    let (mut lines, mut is_promised) = (Vec::<UnplacedLine>::new(), false);
    for text in note.texts() {
        let tokens = scan(text.words(), Style::of(variant, [text.words()].into_iter()));
        for run in runs::find(text, &tokens, false) {
            lines.extend((!run.is_joined || lines.is_empty()).then(UnplacedLine::default));
            let Some(line) = lines.last_mut() else { continue };
            if run.skips_reply && run.ply.is_none() {
                line.moves.push(UnplacedMove { printed: String::new(), ..UnplacedMove::new("*") });
            }
            line.moves.extend(run.written(text));
            // "22-18 wins as well: …" makes its claim before its line, for the side that begins it.
            is_promised = run.claim.is_none() && run.is_joined && is_promised
                || run.claim == Some(Claim::Win(None)) && line.moves.len() == 1;
            line.claim = run
                .claim
                .or((is_promised && line.moves.len() % 2 == 1).then_some(Claim::Win(None)));
        }
    }
    lines
}

/// Makes `line`, played from a rebuilt `start`, a section's moves and notes. A diagram with this
/// origin replaces the lost one. What cannot be played is reported and kept as text.
pub fn place(
    section: &mut Section,
    line: &UnplacedLine,
    start: Position,
    origin: &Origin,
) -> Vec<Finding> {
    let (mut placer, closing) = (Placer::new(None), closing_paragraphs(section));
    (section.start, section.line) = (start, placer.place(start, line.clone()));
    if !closing.is_empty() {
        take_out(&mut section.line, &closing);
        closing.into_iter().for_each(|note| section.line.push_note(note));
    }
    let (notes, diagram) = (&mut section.line.notes, origin.diagram(None));
    let is_lost = |note: &&mut Note| {
        note.footnote().is_none() && note.blocks().first() == Some(&Block::LostDiagram)
    };
    match notes.iter_mut().rfind(is_lost) {
        Some(lost) => lost.blocks_mut()[0] = diagram.blocks()[0].clone(),
        None => notes.push(diagram),
    }
    // Prose that does not fit a rebuilt position is no fault of the book.
    link_moves(section, None);
    placer.findings
}

/// The paragraphs that go on with the book after its last moves, and belong to no variation.
fn closing_paragraphs(section: &Section) -> Vec<Note> {
    const FEWEST_WORDS: usize = 12;
    let notes = &section.line.notes;
    let after = &notes
        [notes.iter().rposition(|it| it.unplaced().is_some()).map_or(notes.len(), |it| it + 1)..];
    let is_paragraph = |it: &Note| {
        it.footnote().is_none()
            && it.opening().starts_with(char::is_uppercase)
            && it.opening().split_whitespace().count() >= FEWEST_WORDS
    };
    let first = after.iter().position(is_paragraph).filter(|_| section.problem().is_none());
    after[first.unwrap_or(after.len())..].to_vec()
}

fn take_out(line: &mut Line, notes: &[Note]) {
    let stays = |note: &Note| !notes.iter().any(|it| it.place == note.place && it == note);
    line.trailing.retain(stays);
    for step in &mut line.steps {
        step.notes.retain(stays);
        step.variations.iter_mut().for_each(|variation| take_out(variation, notes));
    }
}
