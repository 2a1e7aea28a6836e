//! The endgame tables, as the search sees them.

use dufresne_tables::{Endgame, Tables};

use super::value::{FOREVER, Value};

/// The tables that a solver may use.
#[derive(Clone, Copy)]
pub(super) struct Endings<'tables> {
    pub(super) tables: &'tables Tables,
    pub(super) most_pieces: u32,
}

impl Endings<'_> {
    /// The exact value of a position, if it is in the tables.
    #[inline(always)]
    pub(super) fn value(
        self,
        position: &impl Endgame,
        is_attacker: bool,
        horizon: u16,
    ) -> Option<Value> {
        use dufresne_tables::Value::{Loss, Win};
        Some(match (self.tables.probe_up_to(self.most_pieces, position)?, is_attacker) {
            (Win(plies), true) | (Loss(plies), false) if plies <= horizon => Value::Won(plies),
            (Win(plies), true) | (Loss(plies), false) => Value::Safe(plies - 1),
            _ => Value::Safe(FOREVER),
        })
    }
}
