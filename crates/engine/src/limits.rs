//! When a search stops.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Kept back from the clock, for the move's way to the board.
const RESERVE: Duration = Duration::from_millis(150);
/// The remaining time is shared out as if this many moves were left.
const MOVES_AHEAD: u32 = 30;
/// An iteration that has begun may run to this many times the move's share.
const OVERRUN: u32 = 3;

/// A player's clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// What is added after each move.
    pub increment: Duration,
}

/// The search stops at whichever limit it meets first, but always finds a move. The default has
/// no limit.
#[derive(Debug, Clone, Copy, Default)]
#[must_use]
pub struct Limits<'a> {
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<Duration>,
    clock: Option<Clock>,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Limits<'a> {
    /// Looks this many plies ahead, and further where moves are forced.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(self.depth.map_or(plies, |other| other.min(plies))), ..self }
    }

    /// Visits at most this many positions. With a new engine, the result is repeatable.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(self.nodes.map_or(nodes, |other| other.min(nodes))), ..self }
    }

    /// Thinks for at most this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(self.time.map_or(time, |other| other.min(time))), ..self }
    }

    /// Takes a sensible share of the time on the mover's clock.
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Stops soon after another thread sets this flag.
    pub fn stop(self, flag: &'a AtomicBool) -> Self {
        Self { stop: Some(flag), ..self }
    }

    pub(crate) fn start(self) -> Budget<'a> {
        let (share, most) = self.clock.map_or((Duration::MAX, Duration::MAX), allot);
        Budget {
            started: Instant::now(),
            share,
            most: self.time.map_or(most, |time| time.min(most)),
            limits: self,
        }
    }
}

/// The time that a move should take, and the most that it may.
fn allot(Clock { remaining, increment }: Clock) -> (Duration, Duration) {
    let usable = remaining.saturating_sub(RESERVE);
    let share = (usable / MOVES_AHEAD).saturating_add(increment / 4 * 3);
    let most = share.saturating_mul(OVERRUN).min(usable / 2);
    (share.min(most), most)
}

/// The limits of a search that is under way.
pub(crate) struct Budget<'a> {
    limits: Limits<'a>,
    started: Instant,
    share: Duration,
    most: Duration,
}

impl Budget<'_> {
    /// Reading the time costs as much as a node, so it is done once in this many.
    const NODES_PER_LOOK: u64 = 512;

    pub(crate) fn is_spent(&self, nodes: u64) -> bool {
        self.limits.nodes.is_some_and(|most| nodes >= most)
            || nodes.is_multiple_of(Self::NODES_PER_LOOK)
                && (self.limits.stop.is_some_and(|flag| flag.load(Ordering::Relaxed))
                    || self.started.elapsed() >= self.most)
    }

    /// An iteration takes about as long as all before it, so none begins after half the share.
    pub(crate) fn allows(&self, depth: u32) -> bool {
        self.limits.depth.is_none_or(|most| depth <= most)
            && self.started.elapsed() < self.share / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_takes_more_than_half_the_clock() {
        for (remaining, increment) in [(0, 0), (100, 5_000), (1_000, 30_000), (600_000, 0)] {
            let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
            let (share, most) = allot(Clock { remaining, increment });
            assert!(share <= most && most <= remaining / 2, "{remaining:?} + {increment:?}");
        }
    }
}
