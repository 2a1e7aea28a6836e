//! The counts and records of an ending, kept in its file's header.

use rayon::prelude::*;

use super::{Entry, PAGE};
use crate::value::Code;

/// What one half of a file holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Census {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    /// The first index with the longest win, if there are wins.
    pub(crate) longest_win: u64,
}

impl Census {
    pub(super) fn of(entries: &[Entry]) -> Self {
        let no_counts = || vec![0u64; Code::NO_MOVE.0.into()];
        let count = |page: &[Entry]| {
            // Four sets of counters, since neighbours are often equal and would wait for each other.
            let mut counts = vec![[0u32; 4]; Code::NO_MOVE.0.into()];
            for (place, entry) in page.iter().enumerate() {
                counts[usize::from(entry.get().0)][place % 4] += 1;
            }
            counts.into_iter().map(|four| four.into_iter().map(u64::from).sum()).collect()
        };
        let add = |one: Vec<u64>, other| one.iter().zip(other).map(|(a, b)| a + b).collect();
        let counts = entries.par_chunks(PAGE).map(count).reduce(no_counts, add);
        let draw = usize::from(Code::DRAW.0);
        let longest = (draw + 1..counts.len()).find(|&code| counts[code] > 0);
        let find = |code| entries.iter().position(|entry| usize::from(entry.get().0) == code);
        Self {
            wins: counts[draw + 1..].iter().sum(),
            draws: counts[draw],
            losses: counts[1..draw].iter().sum(),
            longest_win: longest.and_then(find).unwrap_or(0) as u64,
        }
    }

    pub(super) fn words(self) -> [u64; 4] {
        [self.wins, self.draws, self.losses, self.longest_win]
    }

    pub(super) fn from_words([wins, draws, losses, longest_win]: [u64; 4]) -> Self {
        Self { wins, draws, losses, longest_win }
    }
}
