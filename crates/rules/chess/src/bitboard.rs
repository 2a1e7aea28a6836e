//! Sets of squares.

use std::ops;

use dufresne_game::Side;

use crate::Square;

/// A set of squares, one bit each, by [`Square::index`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const ALL: Self = Self(!0);
    pub(crate) const DARK: Self = Self(0xAA55_AA55_AA55_AA55);
    pub(crate) const EDGE_RANKS: Self = Self(0xFF00_0000_0000_00FF);

    /// The squares of a file, from 0 to 7.
    #[inline(always)]
    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << (file % 8))
    }

    /// The squares of a rank, from 0 to 7.
    #[inline(always)]
    pub const fn rank(rank: u8) -> Self {
        Self(0xFF << (rank % 8 * 8))
    }

    /// The squares of a rank as `side` counts them.
    #[inline(always)]
    pub(crate) const fn rank_for(side: Side, rank: u8) -> Self {
        Self::rank(rank ^ side.pick(0, 7))
    }

    /// Whether the set has any square.
    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether the set has no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether the set has this square.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    #[inline(always)]
    pub(crate) const fn has_several(self) -> bool {
        self.without_lowest().any()
    }

    #[inline(always)]
    pub(crate) const fn without_lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    #[inline(always)]
    pub(crate) const fn lowest(self) -> Option<Square> {
        if self.any() { Some(Square::from_index(self.0.trailing_zeros() as u8)) } else { None }
    }

    pub(crate) fn highest(self) -> Option<Square> {
        self.0.checked_ilog2().map(|index| Square::from_index(index as u8))
    }

    /// Every square moved by this many indices. The caller keeps squares from wrapping round.
    #[inline(always)]
    pub(crate) const fn shift(self, steps: i8) -> Self {
        Self(if steps > 0 { self.0 << steps } else { self.0 >> -steps })
    }

    /// This set if `condition` holds, else the empty one, without a branch.
    #[inline(always)]
    pub(crate) const fn when(self, condition: bool) -> Self {
        Self(self.0 & (condition as u64).wrapping_neg())
    }
}

/// The squares of a [`Bitboard`], from a1 to h8.
#[derive(Debug, Clone)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.lowest()?;
        self.0 = self.0.without_lowest();
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl ops::Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assignment:ident $assign:ident) => {
        impl ops::$operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl ops::$assignment for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign);
