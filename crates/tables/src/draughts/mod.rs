//! Draughts endings.

mod exits;
mod index;
mod slice;

use dufresne_draughts::Position;
use dufresne_game::{Game, Side};
use rayon::prelude::*;

use self::exits::Exits;
use self::index::{Board, Layout, Placement, sets};
use crate::endgame::Indexed;
use crate::store::Shared;
use crate::work::Meter;
use crate::{Endgame, Error, Material, Tables, Value};

/// A thread takes slices with about this many entries at a time.
const BATCH: usize = 1 << 14;

pub(crate) fn entries(material: Material) -> usize {
    Layout::of(material).entries()
}

/// Fills in an ending. A man never steps back, so the positions with the same men form a slice
/// that needs only slices with the men further on, and those equally far on are independent.
pub(crate) fn solve(
    tables: &Tables,
    material: Material,
    entries: &[Shared],
    meter: &Meter,
) -> Result<(), Error> {
    let exits = Exits::new(tables, material, entries)?;
    let Layout { board, men: counts, slice, .. } = Layout::of(material);
    let is_symmetric = material == material.swapped();
    let mut waves = vec![Vec::new(); usize::from(board.size) * material.pieces() as usize];
    for own in sets(counts[0], board.for_men[0]) {
        for other in sets(counts[1], board.for_men[1] & !own) {
            // Equal sides share one half, in which a slice is solved together with its twin.
            if !is_symmetric || own <= board.turned(other) {
                waves[rows_to_go(board, own) + rows_to_go(board, board.turned(other))]
                    .push([own, other]);
            }
        }
    }
    let solved = waves.iter().map(Vec::len).sum::<usize>() * 2 * slice;
    for wave in waves {
        wave.par_chunks(BATCH.div_ceil(slice)).try_for_each_init(
            Default::default,
            |room, batch| {
                batch.iter().try_for_each(|&men| slice::solve(&exits, men, room, meter))?;
                meter.advance(batch.len() * 2 * slice)
            },
        )?;
    }
    meter.advance(entries.len().saturating_sub(solved))
}

fn rows_to_go(board: Board, men: u64) -> usize {
    let rows =
        dufresne_draughts::Square::each(men).map(|man| board.size - 1 - man.cell(board.size).rank);
    rows.map(usize::from).sum()
}

impl Endgame for Position {
    #[inline]
    fn piece_count(&self) -> u32 {
        (self.pieces(Side::White) | self.pieces(Side::Black)).count_ones()
    }

    fn material(&self) -> Option<Material> {
        let fits = self.piece_count() <= Material::most_pieces(self.variant());
        fits.then(|| Placement::of(self).material(self.variant()))
    }
}

impl Indexed for Position {
    #[inline]
    fn look_up(&self, read: &impl Fn(Material, usize) -> Option<Value>) -> Option<Value> {
        let (placement, board) = (Placement::of(self), Board::of(self.variant()));
        let material = placement.material(self.variant());
        if !material.has_table() {
            return Some(if self.legal_moves().is_empty() {
                Value::Loss(0)
            } else {
                Value::Win(1)
            });
        }
        let uncrowned = placement.men[0] & !board.for_men[0] | placement.men[1] & !board.for_men[1];
        if uncrowned != 0 || material.pieces() > Material::most_pieces(self.variant()) {
            return None;
        }
        read(material, Layout::of(material).index(placement))
    }

    fn without_moves(&self) -> Value {
        Value::Loss(0)
    }

    fn at(material: Material, index: usize) -> Option<Self> {
        Layout::of(material).placement(index)?.position(material.variant)
    }
}
