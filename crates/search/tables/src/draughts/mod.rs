//! Draughts endings.

mod board;
mod captures;
mod exits;
mod index;
mod part;
mod slice;
mod streaks;

use std::sync::Mutex;

use dufresne_draughts::{Position, Square};
use dufresne_game::cpu::quickly;
use dufresne_game::{Game, MoveCounts, Side};
use rayon::prelude::*;

use self::board::Board;
use self::exits::Exits;
pub(crate) use self::exits::Sequels;
use self::index::{Layout, Placement, sets};
pub use self::part::Part;
pub(crate) use self::part::join;
use crate::endgame::Indexed;
use crate::store::Shared;
use crate::work::Meter;
use crate::{Endgame, Error, Material, Tables, Value};

/// A thread takes slices with about this many entries at a time.
const BATCH: usize = 1 << 14;

pub(crate) fn entries(material: Material) -> usize {
    Layout::of(material).entries()
}

/// A different number below 64 for each force.
#[inline(always)]
pub(crate) fn force_number(men: u32, kings: u32) -> usize {
    (men * 8 + kings) as usize
}

/// Fills in an ending. A man never steps back, so the positions with the same men form a slice
/// that needs only slices with the men further on, and those equally far on are independent.
pub(crate) fn solve(
    tables: &Tables,
    material: Material,
    entries: &[Shared],
    meter: &Meter,
) -> Result<(), Error> {
    let Layout { board, men: counts, .. } = Layout::of(material);
    let is_symmetric = material == material.swapped();
    let slices = sets(counts[0], board.for_men[0])
        .flat_map(|own| sets(counts[1], board.for_men[1] & !own).map(move |other| [own, other]));
    // Equal sides share one half, in which a slice is solved together with its twin.
    let slices = slices.filter(|&[own, other]| !is_symmetric || own <= board.turned(other));
    let solved = solve_slices(material, slices, &Sequels::new(tables, material)?, entries, meter)?;
    meter.advance(entries.len().saturating_sub(solved))
}

/// Fills in the slices with these men, and says how many entries they have.
fn solve_slices(
    material: Material,
    slices: impl Iterator<Item = [u64; 2]>,
    sequels: &Sequels,
    entries: &[Shared],
    meter: &Meter,
) -> Result<usize, Error> {
    let exits = Exits::new(material, sequels, entries);
    let Layout { board, slice, streaks, .. } = Layout::of(material);
    let mut waves = vec![Vec::new(); usize::from(board.size) * material.pieces() as usize];
    for men @ [own, other] in slices {
        waves[rows_to_go(board, own) + rows_to_go(board, board.turned(other))].push(men);
    }
    type Solver<'a> = Box<dyn FnMut([u64; 2]) -> Result<(), Error> + Send + 'a>;
    let solver = || -> Solver {
        if Material::counts_streaks(material.variant) {
            let mut solver = streaks::Solver::new(&exits, meter.work);
            return Box::new(move |men| solver.solve(men));
        }
        let mut solver = slice::Solver::new(&exits, meter.work);
        Box::new(move |men| solver.solve(men))
    };
    let (mut solved, mut solvers, slice) = (0, Vec::new(), slice * streaks[0] * streaks[1]);
    solvers.resize_with(rayon::current_num_threads(), solver);
    for wave in waves {
        let batches = Mutex::new(wave.chunks(BATCH.div_ceil(slice)));
        let next_batch = || batches.lock().ok()?.next();
        solvers.par_iter_mut().with_max_len(1).try_for_each(|solver| {
            std::iter::from_fn(next_batch).try_for_each(|batch| {
                batch.iter().try_for_each(|&men| solver(men))?;
                meter.advance(batch.len() * 2 * slice)
            })
        })?;
        solved += wave.len() * 2 * slice;
    }
    Ok(solved)
}

fn rows_to_go(board: Board, men: u64) -> usize {
    let rows = Square::each(men)
        .map(|man| board.size - 1 - man.cell(dufresne_game::Board::usual(board.size)).rank);
    rows.map(usize::from).sum()
}

/// No table has room for too many pieces, or for a man on the row where it is crowned.
#[inline(always)]
fn locate(position: &Position) -> Option<(Material, usize)> {
    let (placement, variant) = (Placement::from_mover(position), position.variant());
    let for_men = Board::of(variant).for_men;
    let uncrowned = placement.men[0] & !for_men[0] | placement.men[1] & !for_men[1];
    if uncrowned != 0 || position.piece_count() > Material::most_pieces(variant) {
        return None;
    }
    let material = placement.material(variant);
    let layout = Layout::of(material);
    let block = if layout.streaks == [1; 2] { 0 } else { streaks::block_of(position, &layout) };
    Some((material, block * layout.placements() + layout.index(placement)))
}

impl Endgame for Position {
    #[inline]
    fn piece_count(&self) -> u32 {
        (self.pieces(Side::White) | self.pieces(Side::Black)).count_ones()
    }

    #[inline]
    fn move_counts(&self, earlier: Option<(&Self, MoveCounts)>) -> MoveCounts {
        self.counts_after(earlier)
    }

    fn material(&self) -> Option<Material> {
        let fits = self.piece_count() <= Material::most_pieces(self.variant());
        fits.then(|| Placement::from_mover(self).material(self.variant()))
    }
}

impl Indexed for Position {
    #[inline]
    fn look_up(&self, read: &impl Fn(Material, usize) -> Option<Value>) -> Option<Value> {
        if self.pieces(Side::White) == 0 || self.pieces(Side::Black) == 0 {
            return Some(if self.legal_moves().is_empty() {
                Value::Loss(0)
            } else {
                Value::Win(1)
            });
        }
        let (material, index) = quickly(
            #[inline(always)]
            || locate(self),
        )?;
        read(material, index)
    }

    fn without_moves(&self) -> Value {
        Value::Loss(0)
    }

    fn at(material: Material, index: usize) -> Option<Self> {
        let layout = Layout::of(material);
        let placement = layout.placement(index % layout.placements())?;
        Some(streaks::in_block(
            placement.position(material.variant, Side::White)?,
            &layout,
            index / layout.placements(),
        ))
    }
}
