//! Retrograde analysis of one slice: the men stand still, and the kings move.
//!
//! A first pass looks up the moves that leave the slice, and counts those that stay. Then results
//! spread backwards in the order of their distance: a move to a loss wins, and a position is lost
//! when its count of moves that might yet save it reaches nought.

use dufresne_draughts::Square;
use dufresne_game::cpu::quickly;

use super::board::Board;
use super::captures::{Choice, Course, Raids, by_the_rules};
use super::exits::{Exits, Steps};
use super::index::{Layout, Placement, Ranks, choose, rank, sets};
use crate::Error;
use crate::value::Code;
use crate::work::Work;

/// The hopes of a position that a man's step saves: more than all its kings' moves.
const SAFE: u8 = u8::MAX;

/// Solves one slice after another in the same memory.
pub(super) struct Solver<'a> {
    exits: &'a Exits<'a>,
    work: Work<'a>,
    survey: Survey<'a>,
    /// For each side to move.
    states: [State; 2],
}

#[derive(Default)]
struct State {
    /// The value if no move of a king does better.
    codes: Vec<Code>,
    /// The moves not yet known to lose. A position is settled when this is 0.
    hopes: Vec<u8>,
    /// For each row, the unsettled positions that are not [`SAFE`].
    at_risk: Vec<u32>,
    /// For each row and each set of all but one of the mover's kings, squares of the last king
    /// that are known to make a settled position.
    passed: Vec<u64>,
    /// By their plies, the wins and losses that are yet to spread.
    due: Vec<Vec<Due>>,
    /// The plies from which `due` is empty.
    horizon: usize,
}

/// A position, as its index in the slice and its kings as the other side sees them.
#[derive(Clone, Copy)]
struct Due {
    index: u32,
    kings: [u64; 2],
}

impl<'a> Solver<'a> {
    pub(super) fn new(exits: &'a Exits<'a>, work: Work<'a>) -> Self {
        Self { exits, work, survey: Survey::default(), states: Default::default() }
    }

    /// Solves the slice with these men, whichever side is to move.
    pub(super) fn solve(&mut self, men: [u64; 2]) -> Result<(), Error> {
        let Self { exits, work, survey, states } = self;
        let men = [men, [exits.board.turned(men[1]), exits.board.turned(men[0])]];
        let sides = [0, 1].map(|mover| View {
            exits,
            mover,
            layout: &exits.halves[mover].layout,
            men: men[mover],
            turned_men: men[1 - mover],
        });
        for (side, state) in sides.iter().zip(&mut *states) {
            quickly(
                #[inline(always)]
                || survey.look_outside(side, state, work),
            )?;
        }
        quickly(
            #[inline(always)]
            || {
                let ([first, second], mut plies) = (states, 0);
                while plies < first.horizon.max(second.horizon) {
                    first.spread(plies, &sides[1], second);
                    second.spread(plies, &sides[0], first);
                    work.go_on()?;
                    plies += 1;
                }
                first.store(&sides[0]);
                second.store(&sides[1]);
                Ok(())
            },
        )
    }
}

/// A slice with one side to move.
struct View<'a> {
    exits: &'a Exits<'a>,
    mover: usize,
    layout: &'a Layout,
    men: [u64; 2],
    /// The men as the other side sees them.
    turned_men: [u64; 2],
}

impl View<'_> {
    /// The ways to place all but one of the mover's kings in a row.
    #[inline(always)]
    fn rests(&self) -> usize {
        let [own, other] = self.layout.kings;
        own.checked_sub(1).map_or(0, |fewer| choose(self.open().count_ones() - other, fewer))
    }

    #[inline(always)]
    fn open(&self) -> u64 {
        self.exits.board.squares ^ self.men[0] ^ self.men[1]
    }
}

/// The memory of the first pass.
struct Survey<'a> {
    steps: Steps<'a>,
    raids: Raids<'a>,
    course: Course,
    pending: Vec<(u64, u64)>,
    /// For each position of a row, its best capture and the mover's kings, turned.
    choices: Vec<Choice>,
    kings: Vec<u64>,
    /// The places in a row that the next loop is to visit. Listing them first saves a branch
    /// that could not be predicted.
    chosen: Vec<u32>,
}

impl Default for Survey<'_> {
    fn default() -> Self {
        let (steps, raids, pending, choices, kings, chosen) = Default::default();
        Self { steps, raids, course: Course::EMPTY, pending, choices, kings, chosen }
    }
}

/// The places of the items that are true.
#[inline(always)]
fn pick(items: impl Iterator<Item = bool>, room: &mut [u32]) -> &[u32] {
    let mut count = 0;
    for (place, is_wanted) in items.enumerate() {
        room[count] = place as u32;
        count += usize::from(is_wanted);
    }
    &room[..count]
}

impl<'a> Survey<'a> {
    /// A row is the positions that differ only in the mover's kings.
    #[inline(always)]
    fn look_outside(
        &mut self,
        view: &View<'a>,
        state: &mut State,
        work: &Work,
    ) -> Result<(), Error> {
        let (exits, layout, board) = (view.exits, view.layout, view.exits.board);
        let next = &exits.halves[1 - view.mover];
        self.steps.list(exits, next, view.turned_men);
        self.choices.resize(layout.row, Choice::NONE);
        self.kings.resize(layout.row, 0);
        self.chosen.resize(layout.row, 0);
        state.codes.resize(layout.slice, Code::HOLE);
        state.hopes.resize(layout.slice, 0);
        state.at_risk.clear();
        state.passed.clear();
        state.passed.resize(layout.slice / layout.row * view.rests(), 0);
        state.horizon = 0;
        for (row, other) in sets(layout.kings[1], view.open()).enumerate() {
            work.go_on()?;
            let others = Placement { men: view.turned_men, kings: [board.turned(other), 0] };
            self.find_captures(view, others, view.open() ^ other);

            let start = row * layout.row;
            let codes = &mut state.codes[start..][..layout.row];
            let hopes = &mut state.hopes[start..][..layout.row];
            for ((code, hopes), choice) in codes.iter_mut().zip(&mut *hopes).zip(&self.choices) {
                (*code, *hopes) = (choice.reached().before(), 0);
            }
            let (occupied, mut at_risk) = (others.pieces(0) | others.pieces(1), 0);
            for &place in pick(self.choices.iter().map(|&it| it == Choice::NONE), &mut self.chosen)
            {
                let place = place as usize;
                let own = self.kings[place];
                codes[place] = self.steps.best(&next.layout, [others.kings[0], own]).before();
                hopes[place] = SAFE;
                if codes[place].is_loss() {
                    hopes[place] = 0;
                    for king in Square::each(own) {
                        hopes[place] +=
                            exits.diagonals.reach(king, occupied | own).count_ones() as u8;
                    }
                    at_risk += u32::from(hopes[place] > 0);
                }
            }
            state.at_risk.push(at_risk);
            if layout.kings[1] > 0 {
                let is_due =
                    |(code, &hopes): (&Code, &u8)| code.is_win() | code.is_loss() & (hopes == 0);
                for &place in pick(codes.iter().zip(&*hopes).map(is_due), &mut self.chosen) {
                    let place = place as usize;
                    state.schedule(start + place, [others.kings[0], self.kings[place]]);
                }
            }
        }
        Ok(())
    }

    /// Fills in `choices` and `kings` for a row, in which the mover's kings may stand on `open`.
    #[inline(always)]
    fn find_captures(&mut self, view: &View<'a>, others: Placement, open: u64) {
        let (exits, board, count) = (view.exits, view.exits.board, view.layout.kings[0]);
        let with = |own: u64| Placement { kings: [others.kings[0], own], ..others };
        for (kings, own) in self.kings.iter_mut().zip(sets(count, open)) {
            *kings = board.turned(own);
        }
        if exits.ranks_by_kings {
            for (choice, &own) in self.choices.iter_mut().zip(&self.kings) {
                *choice = by_the_rules(exits, with(own));
            }
            return;
        }
        self.raids.list(exits, others, count);
        if self.raids.is_empty() {
            self.choices.fill(Choice::NONE);
        } else {
            for (choice, &own) in self.choices.iter_mut().zip(&self.kings) {
                *choice = self.raids.best(exits, with(own));
            }
        }
        let Some(fewer) = count.checked_sub(1) else { return };
        for rest in sets(fewer, open) {
            self.course.survey(exits, with(board.turned(rest)));
            let ranks = Ranks::of(rest, open);
            for hurdle in self.course.hurdles() {
                let best = self.course.best(exits, hurdle, &mut self.pending);
                for from in Square::each(hurdle.run_up) {
                    let choice = &mut self.choices[ranks.with(board.opposite(from))];
                    *choice = best.min(*choice);
                }
            }
        }
    }
}

impl State {
    #[inline(always)]
    fn schedule(&mut self, index: usize, kings: [u64; 2]) {
        let plies = self.codes[index].plies();
        self.horizon = self.horizon.max(plies + 1);
        if self.due.len() <= plies {
            self.due.resize_with(plies + 1, Vec::new);
        }
        self.due[plies].push(Due { index: index as u32, kings });
    }

    /// Passes the results of this distance on to the positions a king's move before them, which
    /// `view` and `before` describe.
    #[inline(always)]
    fn spread(&mut self, plies: usize, view: &View, before: &mut Self) {
        let Some(due) = self.due.get_mut(plies) else { return };
        let (code, open, squares) = (Code::ending_in(plies), view.open(), view.exits.board.squares);
        let dashed = if code.is_loss() { SAFE } else { 1 };
        let (rests, mut settled) = (view.rests(), [(0, 0); 32]);
        for Due { index, kings: [moved, still] } in due.drain(..) {
            // A win by a man's step may since have been bettered by a king's move.
            if self.codes[index as usize] != code {
                continue;
            }
            self.hopes[index as usize] = 0;
            let (row, open) = (rank(still, open), open ^ still);
            if code.is_win() && before.at_risk[row] == 0 {
                continue;
            }
            for king in Square::each(moved) {
                let (rest, start, mut count) = (moved ^ king.bit(), row * view.layout.row, 0);
                let passed = &mut before.passed[row * rests + rank(rest, open)];
                let origins = view.exits.diagonals.reach(king, squares ^ open | rest) & !*passed;
                if origins == 0 {
                    continue;
                }
                *passed |= if code.is_loss() { origins } else { 0 };
                let ranks = Ranks::of(rest, open);
                for origin in Square::each(origins) {
                    let index = start + ranks.with(origin.bit());
                    let hopes = before.hopes[index];
                    before.hopes[index] = hopes.saturating_sub(dashed);
                    settled[count % 32] = (index, origin.bit());
                    count += usize::from(hopes.wrapping_sub(1) < dashed);
                }
                for &(index, origin) in &settled[..count] {
                    before.settle(
                        view.exits.board,
                        row,
                        index,
                        code.before(),
                        [rest | origin, still],
                    );
                }
            }
        }
    }

    /// Notes the move of a king that has settled a position.
    #[inline(always)]
    fn settle(&mut self, board: Board, row: usize, index: usize, by_king: Code, kings: [u64; 2]) {
        let known = self.codes[index];
        self.codes[index] = known.max(by_king);
        self.at_risk[row] -= u32::from(known.is_loss());
        if kings[1] != 0 && (by_king.is_loss() || by_king > known) {
            self.schedule(index, [board.turned(kings[1]), board.turned(kings[0])]);
        }
    }

    #[inline(always)]
    fn store(&self, view: &View) {
        let entries = &view.exits.halves[view.mover].entries[view.layout.slice_start(view.men)..];
        for ((entry, &code), &hopes) in entries.iter().zip(&self.codes).zip(&self.hopes) {
            entry.set(if hopes == 0 { code } else { code.max(Code::DRAW) });
        }
    }
}
