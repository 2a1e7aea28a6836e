//! A board that was read by looking at it, and may have been misread.

use dufresne_document::Diagram;
use dufresne_game::{Cell, Family, Game, Piece, Side, Variant};
use dufresne_model::{Board, Print, Sight};
use dufresne_position::Position;
use dufresne_vision::{Sighting, letter};

use super::shown::{Seen, Shown};

impl Seen {
    /// The square that is drawn at a cell, and so also the cell at which a square is drawn.
    pub(crate) fn across(&self, cell: Cell, size: u8) -> Cell {
        let flipped = |it: u8, is_flipped: bool| if is_flipped { size - 1 - it } else { it };
        Cell::new(
            flipped(cell.file, self.is_turned != self.is_mirrored),
            flipped(cell.rank, self.is_turned),
        )
    }

    pub(crate) fn all_across(&self, pieces: &[(Cell, Piece)], size: u8) -> Vec<(Cell, Piece)> {
        pieces.iter().map(|&(cell, piece)| (self.across(cell, size), piece)).collect()
    }
}

impl Shown {
    /// What a diagram is likeliest to show, with Black at the bottom if it `is_turned`.
    pub(crate) fn of_diagram(diagram: &Diagram, is_turned: bool) -> Option<Self> {
        let drawn = diagram.sighting.as_ref().map(Sighting::likeliest).unwrap_or_default();
        let family = diagram.sighting.as_ref().map(Sighting::family);
        let is_mirrored =
            family == Some(Family::Draughts) && drawn.first().is_some_and(|it| !it.0.is_dark());
        let seen = Seen {
            diagram: diagram.clone(),
            is_turned,
            is_mirrored,
            is_confirmed: diagram.position.is_some(),
        };
        let given = diagram
            .position
            .as_ref()
            .and_then(|(game, fen)| Some((Position::from_fen(*game, fen).ok()?.position, fen)));
        let shown = match (given, &diagram.sighting) {
            (Some((position, fen)), _) => Self {
                turn: Some(position.turn()),
                given: Some(fen.clone()),
                ..Self::new(position.variant(), position.diagram().pieces)
            },
            (None, Some(sighting)) => {
                let game = match (sighting.family(), sighting.size()) {
                    (Family::Chess, _) => Variant::Chess,
                    (_, 8) => Variant::German,
                    _ => Variant::International,
                };
                Self {
                    turn: sighting.mover(),
                    ..Self::new(game, seen.all_across(&drawn, sighting.size()))
                }
            }
            (None, None) => return None,
        };
        Some(Self { seen: Some(Box::new(seen)), ..shown })
    }

    /// How it was seen, unless its reader has given the whole position.
    pub(crate) fn sighting(&self) -> Option<(&Seen, &Sighting)> {
        let seen = self.seen.as_deref().filter(|_| self.given.is_none())?;
        Some((seen, seen.diagram.sighting.as_ref()?))
    }

    /// The block for it, where it shows this FEN.
    pub(crate) fn block(&self, fen: String) -> Board {
        let Some(seen) = &self.seen else { return Board { fen: Some(fen), ..Board::default() } };
        let (Diagram { sighting, medium, surface, corners, picture, is_corrected, .. }, size) =
            (&seen.diagram, self.game.board_size());
        let (sighting, drawn) =
            (sighting.as_ref().filter(|it| it.size() == size), seen.all_across(&self.pieces, size));
        let doubts =
            sighting.filter(|_| !seen.is_confirmed).map(|it| it.doubts(&drawn)).unwrap_or_default();
        let doubts: Vec<_> = doubts
            .into_iter()
            .filter(|it| self.game.family() == Family::Chess || seen.across(it.0, size).is_dark())
            .collect();
        let print = Print {
            surface: surface.clone(),
            corners: *corners,
            seen: seen.diagram.seen.clone(),
            squares: sighting.map(|it| it.letters(&drawn)).unwrap_or_default(),
            doubts: doubts
                .iter()
                .filter_map(|it| Some((sighting?.index(it.0), letter(self.game.family(), it.1))))
                .collect(),
            is_corrected: *is_corrected,
        };
        let sight = Sight {
            medium: *medium,
            doubtful: doubts.iter().map(|it| seen.across(it.0, size)).collect(),
            print: Some(print),
        };
        Board {
            fen: Some(fen),
            origin: None,
            picture: picture.clone().map(Box::new),
            sight: Some(Box::new(sight)),
        }
    }
}

/// Whether a diagram's coordinates put Black at the bottom.
pub(crate) fn is_labelled_turned(diagram: &Diagram) -> Option<bool> {
    Some(diagram.sighting.as_ref()?.below()? == Side::Black)
}
