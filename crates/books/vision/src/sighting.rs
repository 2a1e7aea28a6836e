//! A board as it was seen, with its doubts.

use dufresne_game::{Cell, Family, Piece, Side};
use serde::{Deserialize, Serialize};

use crate::classes::{Margin, Square, letter};
use crate::possible;
use crate::read::MARGINS;

/// A square is doubtful if something else on it would cost less than this much more.
const DOUBT: f32 = 2.5;

/// What a board may show. Its cells are as drawn: `a1` is at the bottom left, whoever plays there.
///
/// The cost of a reading is the negative logarithm of its chance, so costs add up.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    /// Row by row from the top.
    squares: Vec<Square>,
    is_black_below: Option<bool>,
    is_black_marked: Option<bool>,
}

impl Sighting {
    /// Of 64 or 100 squares, row by row from the top, and of what is known of the [`MARGINS`].
    pub fn new(squares: Vec<Square>, margins: &[Margin]) -> Option<Self> {
        let placed = || MARGINS.iter().map(|it| it.0).zip(margins.iter().copied());
        // One figure alone may be a problem's number, or a word beside the board.
        let is_numbered = |rank_of: fn(u8) -> u8| {
            let fitting =
                placed().filter(|(point, it)| *it == Margin::Rank(rank_of(point[1] as u8)));
            fitting
                .collect::<Vec<_>>()
                .chunk_by(|a, b| a.0[0] == b.0[0])
                .any(|it| it.len() >= 3 || it.len() == 2 && it[0].0[1] < 2.0 && it[1].0[1] > 6.0)
        };
        let is_marked = |side: Side| {
            placed().any(|([x, y], it)| {
                it == Margin::Mark(side) && !(0.0..8.0).contains(&x) && !(1.0..7.0).contains(&y)
            })
        };
        let one_of = |first: bool, second: bool| (first != second).then_some(second);
        matches!(squares.len(), 64 | 100).then(|| Self {
            squares,
            is_black_below: one_of(is_numbered(|row| 8 - row), is_numbered(|row| row + 1)),
            is_black_marked: one_of(is_marked(Side::White), is_marked(Side::Black)),
        })
    }

    /// The squares of a side.
    pub fn size(&self) -> u8 {
        self.squares.len().isqrt() as u8
    }

    /// Who plays from the bottom, if the ranks are numbered.
    pub fn below(&self) -> Option<Side> {
        self.is_black_below.map(side)
    }

    /// Says who plays from the bottom, as printed words show.
    pub const fn set_below(&mut self, side: Side) {
        self.is_black_below = Some(matches!(side, Side::Black));
    }

    /// Row by row from the top.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The same, to be overruled.
    pub fn squares_mut(&mut self) -> &mut [Square] {
        &mut self.squares
    }

    /// Where a cell is among the squares.
    pub fn index(&self, cell: Cell) -> usize {
        let size = usize::from(self.size());
        (size - 1 - usize::from(cell.rank)) * size + usize::from(cell.file)
    }

    /// The [`letter`] of each square, if these `pieces` stand on them.
    pub fn letters(&self, pieces: &[(Cell, Piece)]) -> String {
        let (family, mut letters) = (self.family(), vec!['.'; self.squares.len()]);
        pieces.iter().for_each(|it| letters[self.index(it.0)] = letter(family, Some(it.1)));
        letters.into_iter().collect()
    }

    /// Who is to move, if a mark says so.
    pub fn mover(&self) -> Option<Side> {
        self.is_black_marked.map(side)
    }

    /// The game whose pieces fit best.
    pub fn family(&self) -> Family {
        let cost = |family| {
            self.squares
                .iter()
                .map(|it| it.choices(family).map(|it| it.1).fold(f32::MAX, f32::min))
                .sum::<f32>()
        };
        if self.size() == 8 && cost(Family::Chess) <= cost(Family::Draughts) {
            Family::Chess
        } else {
            Family::Draughts
        }
    }

    /// Each cell with all that may stand on it, and what that costs.
    pub(crate) fn choices(
        &self,
        family: Family,
    ) -> impl Iterator<Item = (Cell, impl Iterator<Item = (Option<Piece>, f32)>)> {
        let size = self.size();
        (0..).zip(&self.squares).map(move |(at, it)| {
            (Cell { file: at % size, rank: size - 1 - at / size }, it.choices(family))
        })
    }

    /// The likeliest pieces that could stand so in a game, unless the board clearly shows others.
    pub fn likeliest(&self) -> Vec<(Cell, Piece)> {
        possible::likeliest(self)
    }

    /// What it costs to take something for a cell's content.
    pub fn cost(&self, family: Family, cell: Cell, content: Option<Piece>) -> f32 {
        let size = usize::from(self.size());
        let row = size.checked_sub(usize::from(cell.rank) + 1);
        let square = row.and_then(|row| self.squares.get(row * size + usize::from(cell.file)));
        square
            .and_then(|it| it.choices(family).find(|it| it.0 == content))
            .map_or(f32::INFINITY, |it| it.1)
    }

    /// What else might stand on some cells than these `pieces`, and how much more that costs.
    /// The likeliest comes first.
    pub fn rivals(&self, pieces: &[(Cell, Piece)], within: f32) -> Vec<(Cell, Option<Piece>, f32)> {
        let (family, mut rivals) = (self.family(), Vec::new());
        for (cell, choices) in self.choices(family) {
            let own = pieces.iter().find(|it| it.0 == cell).map(|it| it.1);
            let cost = self.cost(family, cell, own);
            rivals.extend(
                choices
                    .filter(|it| it.0 != own && it.1 < cost + within)
                    .map(|it| (cell, it.0, it.1 - cost)),
            );
        }
        rivals.sort_by(|a, b| a.2.total_cmp(&b.2));
        rivals
    }

    /// The cells on which something else than these `pieces` may well stand, each with the likeliest
    /// such thing.
    pub fn doubts(&self, pieces: &[(Cell, Piece)]) -> Vec<(Cell, Option<Piece>)> {
        let mut doubts: Vec<_> = self.rivals(pieces, DOUBT).iter().map(|it| (it.0, it.1)).collect();
        doubts.sort_by_key(|it| it.0);
        doubts.dedup_by_key(|it| it.0);
        doubts
    }
}

const fn side(is_black: bool) -> Side {
    if is_black { Side::Black } else { Side::White }
}
