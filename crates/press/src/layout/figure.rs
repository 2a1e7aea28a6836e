//! A diagram with its caption.

use dufresne_book::{Label, Mark, Note, Origin, Position};
use dufresne_game::{Cell, Game};

use super::{Layout, Part};

pub(crate) struct Figure {
    pub(crate) position: Position,
    pub(crate) marks: Vec<Mark>,
    pub(crate) caption: String,
    /// Given if the book's own diagram is lost.
    pub(crate) origin: Option<Origin>,
    /// Missing for a position that is not in the section's tree.
    pub(crate) stop: Option<usize>,
}

impl Figure {
    fn new(position: Position) -> Self {
        let caption = situation(&position);
        Self { position, marks: Vec::new(), caption, origin: None, stop: None }
    }

    /// The squares of the pieces that the moves do not prove.
    pub(crate) fn added(&self) -> &[Cell] {
        self.origin.as_ref().map_or(&[], |origin| &origin.added)
    }

    /// Says that the diagram is not the book's own.
    pub(crate) fn label(&self) -> Option<&'static str> {
        Some(match (self.origin.as_ref()?.label, self.added().len()) {
            (Label::Rebuilt, 0) => "Rebuilt from the moves",
            (Label::Rebuilt, 1) => "Rebuilt; the boxed piece is added",
            (Label::Rebuilt, _) => "Rebuilt; boxed pieces are added",
            (Label::Partial, _) => "Partial: only the proved pieces",
            (Label::Composed, _) => "Composed to fit the text",
        })
    }
}

impl Layout {
    pub(super) fn figure_at(&self, stop: usize) -> Figure {
        let place = &self.stops[stop];
        let mut figure = Figure { stop: Some(stop), ..Figure::new(place.position) };
        if place.played.is_some() {
            figure.caption = format!("After {} · {}", place.label, figure.caption);
        }
        figure
    }

    /// A note's diagram of the position with this FEN, or else of the one at `shown`.
    pub(super) fn figure_in(&self, note: &Note, fen: Option<&str>, shown: usize) -> Part {
        let figure = match fen.map(|it| (it, Position::from_fen(self.position(0).variant(), it))) {
            None => self.figure_at(shown),
            Some((_, Ok(setup))) => Figure::new(setup.position),
            Some((fen, Err(cause))) => {
                return Part::Unread(format!("No diagram can be drawn for {fen}: {cause}."));
            }
        };
        Part::Figure(Figure { marks: self.marks(note), origin: note.origin(), ..figure })
    }
}

/// Who is to move or, if nobody can, who has won.
fn situation(position: &Position) -> String {
    let ended = position.legal_moves().is_empty().then(|| Position::standing(&[*position]));
    match ended.and_then(|standing| standing.outcome) {
        Some(outcome) => crate::view::verdict(outcome),
        None => format!("{} to move", position.turn().title()),
    }
}
