//! The numbers of the chess evaluation, in hundredths of a pawn.

use std::ops::{Add, AddAssign, Mul, Sub};

/// A worth in the middlegame, and in the endgame.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Phased(pub(super) i32, pub(super) i32);

// Arrays of six run from pawn to king.
pub(super) const MATERIAL: [Phased; 6] = [
    Phased(85, 110),
    Phased(330, 320),
    Phased(340, 335),
    Phased(470, 560),
    Phased(1000, 1020),
    Phased(0, 0),
];
/// How much each piece counts towards the middlegame.
pub(super) const PHASE: [i32; 6] = [0, 1, 1, 2, 4, 0];
pub(super) const FULL_PHASE: i32 = 24;
/// For each step nearer the centre than an average square.
pub(super) const CENTRE: [Phased; 6] =
    [Phased(0, 0), Phased(8, 7), Phased(3, 3), Phased(0, 0), Phased(0, 5), Phased(0, 11)];
/// For each safe square that a piece reaches beyond its usual number.
pub(super) const MOBILITY: [Phased; 6] =
    [Phased(0, 0), Phased(5, 5), Phased(5, 5), Phased(3, 4), Phased(1, 3), Phased(0, 0)];
pub(super) const USUAL_MOBILITY: [i32; 6] = [0, 4, 6, 6, 12, 0];
pub(super) const TEMPO: i32 = 12;

/// For each step that a pawn has made, up to two, by its distance from the edge.
pub(super) const PAWN_STEP: [Phased; 4] = [Phased(0, 3), Phased(0, 3), Phased(4, 2), Phased(13, 2)];
/// By rank.
pub(super) const PASSED_PAWN: [Phased; 7] = [
    Phased(0, 0),
    Phased(0, 8),
    Phased(2, 12),
    Phased(8, 28),
    Phased(22, 52),
    Phased(48, 100),
    Phased(85, 160),
];
/// For each step by which the own king is nearer to a passed pawn, times its ranks past the third.
pub(super) const ESCORT: Phased = Phased(0, 5);
/// A passed pawn that a king, with no piece to help it, cannot catch.
pub(super) const RUNAWAY_PAWN: Phased = Phased(0, 450);
pub(super) const ISOLATED_PAWN: Phased = Phased(-10, -12);
pub(super) const DOUBLED_PAWN: Phased = Phased(-10, -20);
pub(super) const GUARDED_PAWN: Phased = Phased(7, 7);

pub(super) const BISHOP_PAIR: Phased = Phased(28, 50);
pub(super) const UNDEVELOPED_MINOR: Phased = Phased(-14, 0);
pub(super) const KNIGHT_OUTPOST: Phased = Phased(22, 12);
/// For each colour of pawn that a rook's file lacks, starting with its own.
pub(super) const OPEN_FILE: Phased = Phased(16, 6);
pub(super) const ROOK_ON_SEVENTH: Phased = Phased(14, 22);
pub(super) const ATTACKED_BY_PAWN: Phased = Phased(-38, -28);

/// By the king's distance from the edge.
pub(super) const KING_FILE: [Phased; 4] =
    [Phased(22, 0), Phased(34, 0), Phased(6, 0), Phased(-12, 0)];
pub(super) const KING_STEP_FORWARD: Phased = Phased(-24, 0);
/// For the king's file and each beside it: a pawn one rank ahead, two ranks ahead, or neither.
pub(super) const SHELTER: [Phased; 3] = [Phased(8, 0), Phased(0, 0), Phased(-16, 0)];
/// For each attacked square next to the enemy king. The sum is squared.
pub(super) const KING_PRESSURE: [i32; 6] = [0, 3, 2, 3, 4, 0];
pub(super) const MAX_KING_ATTACK: i32 = 450;

/// Against a bare king: for each step that it is from the centre, or from a corner's far diagonal.
pub(super) const DRIVEN_OUT: i32 = 25;
/// For each step by which the hunting king is nearer.
pub(super) const KING_APPROACH: i32 = 12;

impl Add for Phased {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Phased {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Phased {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

impl Mul<i32> for Phased {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

impl Mul<bool> for Phased {
    type Output = Self;

    fn mul(self, holds: bool) -> Self {
        self * i32::from(holds)
    }
}
