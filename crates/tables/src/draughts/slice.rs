//! Retrograde analysis of one slice: the men stand still, and the kings move.
//!
//! A first pass looks up the moves that leave the slice, and counts those that stay. Then results
//! spread backwards in the order of their distance: a move to a loss wins, and a position is lost
//! when its count of moves that might yet save it reaches nought.

use dufresne_draughts::{Direction, Square};
use dufresne_game::Variant;
use dufresne_game::cpu::Modern;

use super::exits::{Exits, Steps};
use super::index::{Board, Layout, Placement, choose, rank, sets};
use crate::Error;
use crate::store::Shared;
use crate::value::Code;
use crate::work::Meter;

/// The memory for a slice, used again for the next. Pairs have an item for each side to move.
#[derive(Default)]
pub(super) struct Room {
    steps: Steps,
    states: [State; 2],
}

#[derive(Default)]
struct State {
    /// The value if no move of a king does better.
    codes: Vec<Code>,
    /// The moves not yet known to lose. A position is settled when this is 0.
    hopes: Vec<u8>,
    /// By their plies, the wins and losses that are yet to spread.
    due: Vec<Vec<Due>>,
}

/// A position, as its index in the slice and its kings as the other side sees them.
#[derive(Clone, Copy)]
struct Due {
    index: u32,
    kings: [u64; 2],
}

impl State {
    #[inline(always)]
    fn schedule(&mut self, code: Code, index: usize, kings: [u64; 2]) {
        if self.due.len() <= code.plies() {
            self.due.resize_with(code.plies() + 1, Vec::new);
        }
        self.due[code.plies()].push(Due { index: index as u32, kings });
    }
}

/// Solves the slice with these men, whichever side is to move.
pub(super) fn solve(
    exits: &Exits,
    men: [u64; 2],
    room: &mut Room,
    meter: &Meter,
) -> Result<(), Error> {
    let board = exits.board;
    let men = [men, [board.turned(men[1]), board.turned(men[0])]];
    let slice = Slice { exits, board, men, kings_fly: exits.variant != Variant::English };
    match Modern::detect() {
        Some(modern) => modern.run(
            #[inline(always)]
            || slice.solve(room, meter),
        ),
        None => slice.solve(room, meter),
    }
}

struct Slice<'a> {
    exits: &'a Exits<'a>,
    board: Board,
    /// The men as each side sees them.
    men: [[u64; 2]; 2],
    kings_fly: bool,
}

impl Slice<'_> {
    #[inline(always)]
    fn solve(&self, room: &mut Room, meter: &Meter) -> Result<(), Error> {
        for (mover, state) in room.states.iter_mut().enumerate() {
            self.exits.list_steps(mover, self.men[mover], &mut room.steps);
            self.look_outside(mover, &room.steps, state, meter)?;
        }
        let mut plies = 0;
        while room.states.iter().any(|state| plies < state.due.len()) {
            for mover in 0..2 {
                let [first, second] = &mut room.states;
                let (state, before) = if mover == 0 { (first, second) } else { (second, first) };
                self.spread(plies, mover, state, before);
            }
            meter.work.go_on()?;
            plies += 1;
        }
        for (mover, state) in room.states.iter().enumerate() {
            let half = &self.exits.halves[mover];
            let entries: &[Shared] = &half.entries[half.layout.slice_start(self.men[mover])..];
            for ((entry, &code), &hopes) in entries.iter().zip(&state.codes).zip(&state.hopes) {
                entry.set(if hopes == 0 || code.is_win() { code } else { Code::DRAW });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn look_outside(
        &self,
        mover: usize,
        steps: &Steps,
        state: &mut State,
        meter: &Meter,
    ) -> Result<(), Error> {
        let (exits, board, men) = (self.exits, self.board, self.men[mover]);
        let [own_count, other_count] = exits.halves[mover].layout.kings;
        let open = board.squares ^ men[0] ^ men[1];
        state.codes.clear();
        state.hopes.clear();
        for other in sets(other_count, open) {
            meter.work.go_on()?;
            let other_turned = board.turned(other);
            for own in sets(own_count, open ^ other) {
                let placement = Placement { men, kings: [own, other] };
                let position = placement.position(exits.variant).expect("the squares differ");
                let turned = [other_turned, board.turned(own)];
                let (best, king_moves) = if position.must_capture() {
                    (exits.best_capture(&position), 0)
                } else {
                    let mut count = 0;
                    for direction in Direction::ALL {
                        count += self.reach(direction, own, open ^ own ^ other).count_ones() as u8;
                    }
                    (exits.best_step(mover, steps, turned), count)
                };
                let code = best.before();
                if other_count > 0 && (code.is_win() || code.is_loss() && king_moves == 0) {
                    state.schedule(code, state.codes.len(), turned);
                }
                state.codes.push(code);
                state.hopes.push(king_moves + u8::from(king_moves > 0 && !code.is_loss()));
            }
        }
        Ok(())
    }

    /// Passes the results of this distance on to the positions a king's move before them.
    #[inline(always)]
    fn spread(&self, plies: usize, mover: usize, state: &mut State, before: &mut State) {
        let Some(due) = state.due.get_mut(plies) else { return };
        let layout: &Layout = &self.exits.halves[1 - mover].layout;
        let (men, code) = (self.men[1 - mover], Code::ending_in(plies));
        let (open, earlier) = (self.board.squares ^ men[0] ^ men[1], code.before());
        for Due { index, kings: [moved, still] } in due.drain(..) {
            // A win by a man's step may since have been bettered by a king's move.
            if state.codes[index as usize] != code {
                continue;
            }
            state.hopes[index as usize] = 0;
            let (row, open) = (rank(still, open) * layout.row, open ^ still);
            for king in Square::each(moved).map(Square::bit) {
                let rest = moved ^ king;
                let mut origins = 0;
                for direction in Direction::ALL {
                    origins |= self.reach(direction, king, open ^ moved);
                }
                let ranks = Ranks::of(rest, open);
                for origin in Square::each(origins).map(Square::bit) {
                    let index = row + ranks.with(origin);
                    let hopes = &mut before.hopes[index];
                    if *hopes == 0 {
                        continue;
                    }
                    *hopes = if code.is_loss() { 0 } else { *hopes - 1 };
                    if *hopes == 0 {
                        let known = before.codes[index];
                        before.codes[index] = known.max(earlier);
                        if layout.kings[1] > 0 && (earlier.is_loss() || earlier > known) {
                            let kings =
                                [self.board.turned(still), self.board.turned(rest | origin)];
                            before.schedule(known.max(earlier), index, kings);
                        }
                    }
                }
            }
        }
    }

    /// Where `kings` can go in one direction, and so where they can have come from.
    #[inline(always)]
    fn reach(&self, direction: Direction, kings: u64, empty: u64) -> u64 {
        if self.kings_fly {
            direction.slide(kings, empty, 10)
        } else {
            direction.step(kings) & empty
        }
    }
}

/// The ranks of the sets that have one square more than `rest`.
struct Ranks {
    rest: u64,
    open: u64,
    /// The share of `rest` in the rank, by how many of its squares lie below the new one.
    shares: [usize; 8],
}

impl Ranks {
    #[inline(always)]
    fn of(rest: u64, open: u64) -> Self {
        let (mut shares, mut above) = ([0usize; 8], 0);
        for (count, square) in (1..8).zip(Square::each(rest)) {
            let place = (open & (square.bit() - 1)).count_ones();
            let (stays, rises) = (choose(place, count), choose(place, count + 1));
            shares[count as usize] =
                shares[count as usize - 1].wrapping_add(stays).wrapping_sub(rises);
            above += rises;
        }
        Self { rest, open, shares: shares.map(|share| share.wrapping_add(above)) }
    }

    #[inline(always)]
    fn with(&self, square: u64) -> usize {
        let below = (self.rest & (square - 1)).count_ones();
        self.shares[below as usize % 8] + choose((self.open & (square - 1)).count_ones(), below + 1)
    }
}
