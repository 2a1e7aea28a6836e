//! The endgame tables, as the search sees them.

use super::value::{FOREVER, Value};

/// The result of perfect play, for the side to move.
#[derive(Clone, Copy)]
#[allow(dead_code)]
pub(super) enum Ending {
    Win(u16),
    Loss(u16),
    Draw,
}

impl Ending {
    pub(super) fn value(self, is_attacker: bool, horizon: u16) -> Value {
        match (self, is_attacker) {
            (Self::Win(plies), true) | (Self::Loss(plies), false) => {
                if plies <= horizon {
                    Value::Won(plies)
                } else {
                    Value::Safe(plies - 1)
                }
            }
            _ => Value::Safe(FOREVER),
        }
    }
}

#[derive(Default)]
pub(super) struct Endings {}

impl Endings {
    pub(super) fn most_pieces(&self) -> u32 {
        0
    }

    pub(super) fn of_draughts(&self, _: &dufresne_draughts::Position) -> Option<Ending> {
        None
    }

    pub(super) fn of_chess(&self, _: &dufresne_chess::Position) -> Option<Ending> {
        None
    }

    pub(super) fn of(&self, _: &dufresne_book::Position) -> Option<Ending> {
        None
    }
}
