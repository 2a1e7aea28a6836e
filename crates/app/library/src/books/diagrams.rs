//! The diagrams that a book has lost, or that were made for it, as an author changes them.

use dufresne_game::{Diagram, Game};
use dufresne_model::{Annotation, Block, Board, Label, Line, Note, Origin, Section};
use dufresne_position::Position;

use super::{Edit, EditError};

/// The tag with the other positions that fit a section's moves.
const CANDIDATES: &str = "Candidates";
/// These say that the start position is not the book's own.
const TAGS_OF_THE_DIAGRAM: [&str; 3] = ["Diagram", "Added", CANDIDATES];

/// A diagram that is lost or rebuilt.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, ts_rs::TS)]
pub struct MadeDiagram {
    /// What it shows. It is empty if the diagram is lost.
    pub fen: String,
    /// The next of the other positions that fit the moves.
    pub another: Option<String>,
}

/// A section's lost and rebuilt diagrams, in reading order.
pub fn made_diagrams(section: &Section) -> Vec<MadeDiagram> {
    let (mut line, mut all) = (section.line.clone(), Vec::new());
    for_each(&mut line, &mut |note, at| {
        all.push(match &note.blocks()[at] {
            Block::Board(Board { fen: None, .. }) => MadeDiagram {
                fen: section.start.fen(),
                another: candidates(section).next().map(str::to_owned),
            },
            Block::Board(Board { fen: Some(fen), .. }) => {
                MadeDiagram { fen: fen.clone(), another: None }
            }
            _ => MadeDiagram { fen: String::new(), another: None },
        })
    });
    all
}

fn candidates(section: &Section) -> impl Iterator<Item = &str> {
    section.tags.get(CANDIDATES).unwrap_or_default().split([' ', ';']).filter(|it| !it.is_empty())
}

/// Visits each such diagram as its note and its place among the note's blocks.
fn for_each(line: &mut Line, visit: &mut impl FnMut(&mut Note, usize)) {
    fn of_notes(notes: &mut Vec<Note>, visit: &mut impl FnMut(&mut Note, usize)) {
        let is_made = |it: &Block| {
            matches!(it, Block::LostDiagram | Block::Board(Board { origin: Some(_), .. }))
        };
        notes.retain_mut(|note| {
            let (mut at, was_bare) = (0, note.blocks().is_empty());
            while at < note.blocks().len() {
                if is_made(&note.blocks()[at]) {
                    visit(note, at);
                }
                at += 1;
            }
            was_bare || !note.blocks().is_empty()
        });
    }
    of_notes(&mut line.notes, visit);
    for step in &mut line.steps {
        of_notes(&mut step.notes, visit);
        step.variations.iter_mut().for_each(|variation| for_each(variation, visit));
    }
    of_notes(&mut line.trailing, visit);
}

/// Changes the diagram with this index, which the author saw as `was`.
pub(super) fn redraw(
    section: &mut Section,
    index: usize,
    was: &str,
    fen: Option<&str>,
) -> Result<(), EditError> {
    if made_diagrams(section).get(index).is_none_or(|it| it.fen != was) {
        return Err(EditError::NoSuchDiagram);
    }
    let position =
        fen.map(|it| Position::from_fen(section.variant(), it)).transpose()?.map(|it| it.position);
    let leads_to_moves = diagram_before_moves(section) == Some(index);
    let (mut count, mut is_start) = (0, false);
    for_each(&mut section.line, &mut |note, at| {
        if count == index {
            is_start = leads_to_moves
                || matches!(note.blocks()[at], Block::Board(Board { fen: None, .. }));
            match position {
                Some(_) if is_start => {}
                Some(position) => show(note, at, &position),
                None => {
                    note.blocks_mut().remove(at);
                    if !is_start {
                        erase_marks(note);
                    }
                }
            }
        }
        count += 1;
    });
    match position.filter(|_| is_start) {
        Some(position) => {
            // An exchanged position becomes the last of the candidates, so that it comes round again.
            let mut others: Vec<&str> = candidates(section).collect();
            if let Some(taken) = others.iter().position(|&it| Some(it) == fen) {
                others.remove(taken);
                others.push(was);
                section.tags.set(CANDIDATES, others.join(";"));
            }
            set_up(section, position);
        }
        None if is_start => TAGS_OF_THE_DIAGRAM.iter().for_each(|it| drop(section.tags.remove(it))),
        None => {}
    }
    Ok(())
}

/// The index of the last diagram before moves that wait for their position.
fn diagram_before_moves(section: &Section) -> Option<usize> {
    let notes = &section.line.notes;
    let moves = notes
        .iter()
        .position(|it| it.unplaced().is_some())
        .filter(|_| section.line.steps.is_empty())?;
    let mut count = 0_usize;
    for_each(&mut Line { notes: notes[..moves].to_vec(), ..Line::default() }, &mut |_, _| {
        count += 1
    });
    count.checked_sub(1)
}

/// Gives a section its start position. Moves that were waiting for one are played from it, if it
/// allows them all. Until then they stay as they are printed.
pub(super) fn set_up(section: &mut Section, start: Position) {
    let (Some(index), Some(line)) =
        (diagram_before_moves(section), dufresne_prose::unplaced(section))
    else {
        return Edit::set_up(section, start);
    };
    let mut placed = section.clone();
    let mut count = 0;
    for_each(&mut placed.line, &mut |note, at| {
        if count == index {
            note.blocks_mut()[at] = Block::LostDiagram;
        }
        count += 1;
    });
    let line = dufresne_prose::unplaced(&placed).unwrap_or(line);
    dufresne_prose::place(&mut placed, &line, start, &by_hand());
    if placed.line.steps.len() >= line.moves.len() {
        placed.tags.remove("Status");
        *section = placed;
        return;
    }
    count = 0;
    for_each(&mut section.line, &mut |note, at| {
        if count == index {
            show(note, at, &start);
        }
        count += 1;
    });
}

const fn by_hand() -> Origin {
    Origin { label: Label::Rebuilt, added: Vec::new() }
}

/// The arrows stay as long as the pieces do that the prose speaks of.
fn show(note: &mut Note, at: usize, position: &Position) {
    let (mut origin, now) = (by_hand(), position.diagram().pieces);
    if let Block::Board(Board { fen: Some(fen), origin: Some(old), .. }) = &note.blocks()[at] {
        let before =
            Diagram::of_placement(position.variant(), fen).map_or_else(Vec::new, |it| it.pieces);
        origin.added = now
            .iter()
            .filter(|it| before.contains(it) && old.added.contains(&it.0))
            .map(|it| it.0)
            .collect();
        if before.iter().any(|it| !now.contains(it) && !old.added.contains(&it.0)) {
            erase_marks(note);
        }
    }
    note.blocks_mut()[at] =
        Block::Board(Board { fen: Some(position.fen()), origin: Some(origin), ..Board::default() });
}

fn erase_marks(note: &mut Note) {
    note.annotations_mut().retain(|it| !matches!(it, Annotation::Mark(_)));
}
