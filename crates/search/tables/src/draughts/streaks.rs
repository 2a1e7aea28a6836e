//! Retrograde analysis of one slice, where a side with men may move one king only three times in a row.
//!
//! It works as [`super::slice`] does, but on a position together with both sides' streaks. A side's
//! streak is numbered 0 if it has none, and otherwise three for each of its kings that comes before
//! the one that has moved, plus the moves. Kings are counted in the order of their bits, as their own
//! side sees the board.

use dufresne_draughts::{Position, Square, Streak};
use dufresne_game::cpu::quickly;
use dufresne_game::{Game, Side};

use super::exits::{Exits, Half};
use super::index::{Layout, Placement, sets};
use crate::Error;
use crate::value::Code;
use crate::work::Work;

const MOST: usize = Streak::MOST as usize;
/// The hopes of a position that a man's step saves: more than all its kings' moves.
const SAFE: u8 = u8::MAX;
/// Two kings and a man are the most that one side has of four pieces.
const MOST_STREAKS: usize = 1 + 2 * MOST;

/// How many of these kings come before one of them, as this side sees the board.
#[inline(always)]
fn kings_before(kings: u64, king: u64, side: Side) -> usize {
    (kings & side.pick(king - 1, !(king - 1) << 1)).count_ones() as usize
}

/// Which block of its table has a position.
pub(super) fn block_of(position: &Position, layout: &Layout) -> usize {
    let number = |side| match position.streak(side) {
        Streak::NONE => 0,
        streak => {
            MOST * kings_before(position.kings(side), streak.king(), side)
                + usize::from(streak.moves())
        }
    };
    number(position.turn()) * layout.streaks[1] + number(!position.turn())
}

/// A position with White to move, and the streaks of this block.
pub(super) fn in_block(position: Position, layout: &Layout, block: usize) -> Position {
    let numbers =
        [(Side::White, block / layout.streaks[1]), (Side::Black, block % layout.streaks[1])];
    numbers.into_iter().filter(|it| it.1 > 0).fold(position, |position, (side, number)| {
        let kings = position.kings(side);
        let king = Square::each(kings)
            .find(|it| kings_before(kings, it.bit(), side) == (number - 1) / MOST);
        king.map_or(position, |king| {
            position.with_streak(side, Streak::new(king, (1 + (number - 1) % MOST) as u8))
        })
    })
}

/// A slice with one side to move. Its entries come by placement, and then by block.
#[derive(Default)]
struct State {
    /// For each placement, the mover's kings and the other's, as the other side sees them.
    kings: Vec<[u64; 2]>,
    /// The value if no move of a king does better.
    codes: Vec<Code>,
    /// The moves not yet known to lose. An entry is settled when this is 0.
    hopes: Vec<u8>,
    /// By their plies, the wins and losses that are yet to spread.
    due: Vec<Vec<u32>>,
}

/// Solves one slice after another in the same memory.
pub(super) struct Solver<'a> {
    exits: &'a Exits<'a>,
    work: Work<'a>,
    states: [State; 2],
}

impl<'a> Solver<'a> {
    pub(super) fn new(exits: &'a Exits<'a>, work: Work<'a>) -> Self {
        Self { exits, work, states: Default::default() }
    }

    /// Solves the slice with these men, whichever side is to move.
    pub(super) fn solve(&mut self, men: [u64; 2]) -> Result<(), Error> {
        let (exits, [first, second]) = (self.exits, &mut self.states);
        let men = [men, [exits.board.turned(men[1]), exits.board.turned(men[0])]];
        quickly(
            #[inline(always)]
            || {
                first.look_outside(exits, &exits.halves[0].layout, men[0]);
                second.look_outside(exits, &exits.halves[1].layout, men[1]);
                let mut plies = 0;
                while plies < first.due.len().max(second.due.len()) {
                    first.spread(plies, exits, &exits.halves[1].layout, men[1], second);
                    second.spread(plies, exits, &exits.halves[0].layout, men[0], first);
                    plies += 1;
                }
            },
        );
        first.store(&exits.halves[0], men[0]);
        second.store(&exits.halves[1], men[1]);
        self.work.go_on()
    }
}

impl State {
    #[inline(always)]
    fn look_outside(&mut self, exits: &Exits, layout: &Layout, men: [u64; 2]) {
        let open = exits.board.squares ^ men[0] ^ men[1];
        self.kings.clear();
        self.codes.clear();
        self.hopes.clear();
        for other in sets(layout.kings[1], open) {
            for own in sets(layout.kings[0], open ^ other) {
                self.kings.push([own, other].map(|it| exits.board.turned(it)));
                self.add(exits, layout, Placement { men, kings: [own, other] });
            }
        }
    }

    /// Adds the entries of one placement.
    #[inline(always)]
    fn add(&mut self, exits: &Exits, layout: &Layout, placement: Placement) {
        let position = placement.position(exits.variant, Side::White).expect("the squares differ");
        let ([own, other], mut king_moves) = (placement.kings, [0; 3]);
        // The other side's streak outlasts the move, and the mover's ends with any that leaves the slice.
        let mut least = [Code::NO_MOVE; MOST_STREAKS];
        for &played in position.legal_moves().iter() {
            if !played.is_capture() && played.from().bit() & own != 0 {
                king_moves[kings_before(own, played.from().bit(), Side::White)] += 1;
                continue;
            }
            let after = position.after(played);
            let entry = exits.entries_of(Placement::from_mover(&after));
            least[0] = least[0].min(entry(0));
            for king in Square::each(other).map(Square::bit).filter(|_| layout.streaks[1] > 1) {
                let lasts = after.men(Side::Black) != 0 && after.kings(Side::Black) & king != 0;
                let [was, is] = [other, after.kings(Side::Black)]
                    .map(|it| MOST * kings_before(it, king, Side::Black));
                for moves in 1..=MOST {
                    least[was + moves] =
                        least[was + moves].min(entry(if lasts { is + moves } else { 0 }));
                }
            }
        }
        let all: u8 = king_moves.iter().sum();
        for streak in 0..layout.streaks[0] {
            let resting =
                if streak > 0 && streak % MOST == 0 { king_moves[streak / MOST - 1] } else { 0 };
            for code in least[..layout.streaks[1]].iter().map(|it| it.before()) {
                let hopes = if code.is_loss() || all == 0 { all - resting } else { SAFE };
                self.codes.push(code);
                self.hopes.push(hopes);
                if code.is_win() || code.is_loss() && hopes == 0 {
                    self.schedule(self.codes.len() - 1);
                }
            }
        }
    }

    #[inline(always)]
    fn schedule(&mut self, entry: usize) {
        let plies = self.codes[entry].plies();
        if self.due.len() <= plies {
            self.due.resize_with(plies + 1, Vec::new);
        }
        self.due[plies].push(entry as u32);
    }

    /// Passes the results of this distance on to the entries a king's move before them, which
    /// `layout`, `men` and `before` describe.
    #[inline(always)]
    fn spread(
        &mut self,
        plies: usize,
        exits: &Exits,
        layout: &Layout,
        men: [u64; 2],
        before: &mut Self,
    ) {
        let Some(due) = self.due.get_mut(plies) else { return };
        let (code, open) = (Code::ending_in(plies), exits.board.squares ^ men[0] ^ men[1]);
        let [own_streaks, other_streaks] = layout.streaks;
        for entry in due.drain(..).map(|it| it as usize) {
            // A win by a man's step may since have been bettered by a king's move.
            if self.codes[entry] != code {
                continue;
            }
            self.hopes[entry] = 0;
            let (blocks, streak) = (own_streaks * other_streaks, entry % own_streaks);
            let ([still, moved], others) =
                (self.kings[entry / blocks], entry % blocks / own_streaks);
            for (at, king) in Square::each(moved).enumerate() {
                let moves = streak.wrapping_sub(MOST * at);
                if own_streaks > 1 && !(1..=MOST).contains(&moves) {
                    continue;
                }
                let rest = moved ^ king.bit();
                for origin in
                    Square::each(exits.diagonals.reach(king, men[0] | men[1] | still | rest))
                {
                    let start =
                        layout.within_slice([rest | origin.bit(), still], open) * blocks + others;
                    let own = MOST * kings_before(rest, origin.bit(), Side::White);
                    let leads_here = |&earlier: &usize| match moves {
                        2..=MOST => earlier == own + moves - 1,
                        _ => !(own + 1..=own + MOST).contains(&earlier),
                    };
                    for earlier in (0..own_streaks).filter(leads_here) {
                        before.dash(start + earlier * other_streaks, code);
                    }
                }
            }
        }
    }

    /// Notes that a king's move from an entry reaches this code.
    #[inline(always)]
    fn dash(&mut self, entry: usize, reached: Code) {
        let (hopes, known, by_king) = (self.hopes[entry], self.codes[entry], reached.before());
        self.hopes[entry] = hopes.saturating_sub(if reached.is_loss() { SAFE } else { 1 });
        if hopes > 0 && self.hopes[entry] == 0 {
            self.codes[entry] = known.max(by_king);
            if by_king.is_loss() || by_king > known {
                self.schedule(entry);
            }
        }
    }

    fn store(&self, half: &Half, men: [u64; 2]) {
        let (layout, start) = (&half.layout, half.layout.slice_start(men));
        let blocks = layout.streaks[0] * layout.streaks[1];
        for (entry, (&code, &hopes)) in self.codes.iter().zip(&self.hopes).enumerate() {
            let index = entry % blocks * layout.placements() + start + entry / blocks;
            half.entries[index].set(if hopes == 0 { code } else { code.max(Code::DRAW) });
        }
    }
}
