//! Facts about the squares of both boards, worked out once.

use std::sync::LazyLock;

use dufresne_draughts::Square;
use dufresne_game::{Cell, Side};

/// A square, as one side sees it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Spot {
    /// The rows from this side's back row.
    pub(super) row: i32,
    /// The files from this side's left, where its single corner is.
    pub(super) file: i32,
    /// The files to the nearer side of the board.
    pub(super) from_side: i32,
    /// The steps to the nearest edge.
    pub(super) from_edge: i32,
    /// The squares from which an enemy man could stop a man here on its way to be crowned.
    pub(super) cone: u64,
}

/// The spots of a board `size` squares wide, by [`Square::index`].
pub(super) fn spots(size: u8, side: Side) -> &'static [Spot; 64] {
    static SPOTS: LazyLock<[[[Spot; 64]; 2]; 2]> =
        LazyLock::new(|| [8, 10].map(|size| [Side::White, Side::Black].map(|it| survey(size, it))));
    &SPOTS[usize::from(size > 8)][side as usize]
}

fn survey(size: u8, side: Side) -> [Spot; 64] {
    let last = i32::from(size) - 1;
    let seen = |line: u8| side.pick(i32::from(line), last - i32::from(line));
    let cells = (0..size * size).map(|index| Cell::new(index % size, index / size));
    let squares: Vec<_> = cells
        .filter_map(|cell| Some((Square::from_cell(cell, size)?, seen(cell.file), seen(cell.rank))))
        .collect();
    let mut spots = [Spot::default(); 64];
    for &(square, file, row) in &squares {
        let cone = squares.iter().filter(|it| it.2 > row && (it.1 - file).abs() <= it.2 - row);
        let cone = cone.fold(0, |cone, it| cone | it.0.bit());
        let from_side = file.min(last - file);
        let from_edge = from_side.min(row).min(last - row);
        spots[square.index()] = Spot { row, file, from_side, from_edge, cone };
    }
    spots
}
