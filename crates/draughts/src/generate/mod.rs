//! The one move generator, compiled once for each rule set and side.
//!
//! Steps and single jumps are found for all pieces at once and reach a [`Sink`] as bitboards.
//! Only longer captures are followed piece by piece, in [`captures`].

mod captures;
mod sink;

use std::marker::PhantomData;

use dufresne_game::Side;

use crate::rules::RuleSet;
use crate::{Direction, Move, Square};
pub(crate) use sink::{Count, Sink};

/// The side to move, known at compile time.
pub(crate) trait Player: Copy {
    const SIDE: Side;
    type Opponent: Player;
}

#[derive(Clone, Copy)]
pub(crate) struct White;

#[derive(Clone, Copy)]
pub(crate) struct Black;

impl Player for White {
    const SIDE: Side = Side::White;
    type Opponent = Black;
}

impl Player for Black {
    const SIDE: Side = Side::Black;
    type Opponent = White;
}

/// The pieces, as the side to move sees them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Pieces {
    pub(crate) own: u64,
    pub(crate) foes: u64,
    pub(crate) kings: u64,
}

impl Pieces {
    /// The pieces after a move, as the other side sees them.
    #[inline(always)]
    pub(crate) const fn after(self, played: Move) -> Self {
        let (from, to) = (played.from(), played.to());
        let is_king = (self.kings >> from.0 & 1) | played.crowns() as u64;
        Self {
            own: self.foes ^ played.victims(),
            foes: self.own ^ from.bit() ^ to.bit(),
            kings: self.kings & !(from.bit() | played.victims()) | is_king << to.0,
        }
    }
}

/// The generator for one position.
#[derive(Clone, Copy)]
pub(crate) struct Generator<R, P> {
    pieces: Pieces,
    rules: PhantomData<(R, P)>,
}

/// A bitboard for each of the four directions, forwards first.
type Fan = [u64; 4];

impl<R: RuleSet, P: Player> Generator<R, P> {
    const DIRECTIONS: [Direction; 4] = {
        let [left, right] = Direction::forwards(P::SIDE);
        [left, right, right.reverse(), left.reverse()]
    };
    const CROWNING_ROW: u64 = R::RULES.crowning_row(P::SIDE);

    #[inline(always)]
    pub(crate) const fn new(pieces: Pieces) -> Self {
        Self { pieces, rules: PhantomData }
    }

    /// Hands every legal move to `sink`.
    #[inline(always)]
    pub(crate) fn generate(self, sink: &mut impl Sink) {
        if self.kings() == 0 {
            self.generate_with(0, sink);
        } else {
            self.generate_with(self.kings(), sink);
        }
    }

    /// Whether a capture is on the board.
    #[inline(always)]
    pub(crate) fn must_capture(self) -> bool {
        union(self.first_landings(self.kings())) != 0 || self.can_capture_in_flight(self.kings())
    }

    /// Inlined twice, so that the work for kings drops out of the copy that has none.
    #[inline(always)]
    fn generate_with(self, kings: u64, sink: &mut impl Sink) {
        let landings = self.first_landings(kings);
        if self.may_go_on(landings, kings) || self.can_capture_in_flight(kings) {
            return sink.long_captures(self);
        }
        let men = self.pieces.own ^ kings;
        // A mask, where a branch would be mispredicted in every third position.
        let open = if union(landings) == 0 { self.empty() } else { 0 };
        let [left, right, ..] = Self::DIRECTIONS;
        sink.steps(left, left.step(men) & open, Self::CROWNING_ROW);
        sink.steps(right, right.step(men) & open, Self::CROWNING_ROW);
        sink.jumps(Self::DIRECTIONS, landings, men, Self::CROWNING_ROW);
        if kings != 0 {
            for direction in Self::DIRECTIONS {
                if R::RULES.kings_fly {
                    let reached = direction.slide(kings, open, R::RULES.size);
                    sink.slides(direction, reached, kings);
                } else {
                    sink.steps(direction, direction.step(kings) & open, 0);
                }
            }
        }
    }

    #[inline(always)]
    fn kings(self) -> u64 {
        self.pieces.own & self.pieces.kings
    }

    #[inline(always)]
    fn empty(self) -> u64 {
        R::RULES.squares ^ self.pieces.own ^ self.pieces.foes
    }

    /// Where pieces land after jumping a neighbour from `starts`.
    #[inline(always)]
    fn jump(self, direction: Direction, starts: u64) -> u64 {
        direction.step(direction.step(starts) & self.pieces.foes) & self.empty()
    }

    /// Where men, and kings that do not fly, land after their first jump.
    #[inline(always)]
    fn first_landings(self, kings: u64) -> Fan {
        let ahead = if R::RULES.kings_fly { self.pieces.own ^ kings } else { self.pieces.own };
        let back = if R::RULES.men_capture_backwards { ahead } else { kings };
        let [a, b, c, d] = Self::DIRECTIONS;
        [self.jump(a, ahead), self.jump(b, ahead), self.jump(c, back), self.jump(d, back)]
    }

    /// False only if every first jump is a whole move. A jump straight back is never counted,
    /// since it would land on the square where the piece still stands.
    #[inline(always)]
    fn may_go_on(self, landings: Fan, kings: u64) -> bool {
        let ahead = union(landings);
        let back = if R::RULES.men_capture_backwards || kings != 0 { ahead } else { 0 };
        let crowned = if R::RULES.crowns_in_passing { ahead & Self::CROWNING_ROW } else { 0 };
        let [a, b, c, d] = Self::DIRECTIONS;
        let again =
            [self.jump(a, ahead), self.jump(b, ahead), self.jump(c, back), self.jump(d, back)];
        union(again) | crowned != 0
    }

    #[inline(always)]
    fn can_capture_in_flight(self, kings: u64) -> bool {
        if !R::RULES.kings_fly || kings == 0 {
            return false;
        }
        let mut landings = 0;
        for direction in Self::DIRECTIONS {
            let run_up = kings | direction.slide(kings, self.empty(), R::RULES.size);
            landings |= self.jump(direction, run_up);
        }
        landings != 0
    }
}

#[inline(always)]
const fn union(fan: Fan) -> u64 {
    fan[0] | fan[1] | fan[2] | fan[3]
}

/// The square `count` steps behind `square`, for a piece that came in `direction`.
#[inline(always)]
const fn behind(square: Square, direction: Direction, count: i8) -> Square {
    Square(square.0.wrapping_add_signed(-count * direction as i8))
}
