//! How good a position is.

/// The score of winning at the root. A win further off scores one less for each ply.
pub(crate) const WIN: i32 = 30_000;
pub(crate) const INFINITY: i32 = WIN + 1;
pub(crate) const DRAW: i32 = 0;
/// No evaluation is larger, which keeps it well clear of any win.
pub(crate) const MAX_EVALUATION: i32 = 20_000;
/// The search looks no further than this.
pub(crate) const MAX_PLY: usize = 120;

/// Whether a score stands for a forced win or loss.
pub(crate) const fn is_decisive(score: i32) -> bool {
    score.abs() >= WIN - MAX_PLY as i32
}

/// The score of having lost, this far from the root.
pub(crate) const fn lost_at(ply: usize) -> i32 {
    ply as i32 - WIN
}

/// A position's worth to the side to move. More is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(crate) i32);

impl Score {
    /// In hundredths of a pawn or man. A forced win is close to 30,000.
    pub const fn hundredths(self) -> i32 {
        self.0
    }

    /// The winner's moves to the end of the game, if it is forced; negative for the loser.
    pub const fn mate(self) -> Option<i32> {
        if is_decisive(self.0) {
            Some(self.0.signum() * ((WIN - self.0.abs() + 1) / 2))
        } else {
            None
        }
    }
}
