//! Lets a book correct the boards that were seen in it.
//!
//! Before any line is played: which way up they stand, what each glyph of a font shows, and what the
//! moves under a board call for. Afterwards, a board within a game takes that game's position.

mod alike;
mod games;
mod moves;
mod unshown;

pub(crate) use self::games::follow_games;
pub(crate) use self::moves::follow_moves;
pub(crate) use self::unshown::follow_first_moves;
use dufresne_vision::Square;

use crate::boards::Shown;

/// The board as it is read once each square has been through `change`, if that changes any.
fn reread(shown: &Shown, change: impl Fn(&mut Square)) -> Option<Shown> {
    let (mut seen, mut is_changed) = (shown.sighting()?.0.clone(), false);
    for square in seen.diagram.sighting.as_mut()?.squares_mut() {
        let before = *square;
        change(square);
        is_changed |= *square != before;
    }
    let fresh = is_changed.then(|| Shown::of_diagram(&seen.diagram, seen.is_turned))??;
    let game = if fresh.game.family() == shown.game.family() { shown.game } else { fresh.game };
    let (turn, label, en_passant) = (shown.turn, shown.label, shown.en_passant.clone());
    Some(Shown { game, turn, label, en_passant, ..fresh })
}

/// The same, if the squares with a look are known to hold what `known` says.
fn with_looks(shown: &Shown, known: impl Fn(u64) -> Option<char>) -> Option<Shown> {
    reread(shown, |square| {
        if let Some(mut own) =
            Some(square.look).filter(|&it| it != 0).and_then(&known).and_then(Square::certain)
        {
            own.look = square.look;
            *square = own;
        }
    })
}
