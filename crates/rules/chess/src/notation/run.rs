//! A board that plays a run of usual moves with the least work. What the next such move does not
//! need, such as a right to castle, is worked out only when the run ends.

use std::hint::{cold_path, select_unpredictable};
use std::sync::LazyLock;

use dufresne_game::Side;
use dufresne_game::cpu::Portable;

use super::san::{Head, San, castling, ends_move};
use crate::position::reach;
use crate::{Bitboard, Move, Position, Role, Square, attacks};

const ROLES: usize = Role::ALL.len();
/// The files that a king leaves and reaches in castling. The rook's are the others.
const KING_FILES: Bitboard =
    Bitboard(Bitboard::file(2).0 | Bitboard::file(4).0 | Bitboard::file(6).0);

/// All that is asked about one square, in one place.
struct Lines {
    /// For each side, role, and step or capture: where the piece could come from on an empty board.
    /// A pawn's move that promotes is left out.
    origins: [[[Bitboard; 2]; ROLES]; 2],
    /// Where a pawn of each side attacks it from.
    pawns: [Bitboard; 2],
    /// What lies between here and each square. After these comes a full set, for no square.
    between: [Bitboard; 65],
}

static LINES: LazyLock<Box<[Lines; 64]>> = LazyLock::new(|| {
    let origins = |us: Side, role: Role, takes: bool, to: Square| match role {
        Role::Pawn if Bitboard::EDGE_RANKS.contains(to) => Bitboard::EMPTY,
        Role::Pawn if !takes => {
            let behind = |steps: i8| to.offset(-steps * attacks::pawn_steps(us).0).bit();
            behind(1) | behind(2).when(to.rank_for(us) == 3)
        }
        _ => reach(Portable, to, !us, role, Bitboard::EMPTY),
    };
    let lines = |to: Square| Lines {
        origins: [Side::White, Side::Black]
            .map(|us| Role::ALL.map(|role| [false, true].map(|it| origins(us, role, it, to)))),
        pawns: [Side::White, Side::Black].map(|side| attacks::pawn(!side, to)),
        between: std::array::from_fn(|from| match from {
            64 => Bitboard::ALL,
            _ => attacks::between(to, Square::from_index(from as u8)),
        }),
    };
    Box::new(std::array::from_fn(|to| lines(Square::from_index(to as u8))))
});

impl Lines {
    /// Whether there is a lowest of these squares, and nothing stands in its way.
    #[inline(always)]
    fn is_open(&self, from: Bitboard, occupied: Bitboard) -> bool {
        (self.between[from.0.trailing_zeros() as usize] & occupied).is_empty()
    }

    /// Whether one of the pieces of `side`, as far as they are `alive`, attacks the square.
    #[inline(always)]
    fn is_attacked(
        &self,
        side: Side,
        &[pawns, knights, bishops, rooks, queens, king]: &[Bitboard; ROLES],
        alive: Bitboard,
        occupied: Bitboard,
    ) -> bool {
        let of = |role: Role| self.origins[side as usize][role as usize][1];
        let leapers =
            self.pawns[side as usize] & pawns | of(Role::Knight) & knights | of(Role::King) & king;
        let aimed = of(Role::Bishop) & bishops | of(Role::Rook) & rooks | of(Role::Queen) & queens;
        let mut aimed = (aimed | leapers) & alive;
        // Nothing lies between a leaper and its target. More than two pieces are seldom aimed.
        loop {
            let second = aimed.without_lowest();
            if self.is_open(aimed, occupied) || self.is_open(second, occupied) {
                return true;
            }
            aimed = second.without_lowest();
            if aimed.is_empty() {
                return false;
            }
            cold_path();
        }
    }
}

#[inline(always)]
const fn only(squares: Bitboard) -> Square {
    Square::from_index(squares.0.trailing_zeros() as u8)
}

pub(super) struct Run {
    lines: &'static [Lines; 64],
    /// A piece that the last move took is still here, though not in `sides`. A side's sets are
    /// apart, or the compiler would read them as one vector, which is slow after one was written.
    pieces: [[Bitboard; 2]; ROLES],
    sides: [Bitboard; 2],
    plies: u32,
    /// A 1, and then a bit for each move that says whether it is a capture or a pawn's.
    resets: u64,
    /// The squares of the last move, and of the one before it.
    last: [Bitboard; 2],
    /// The squares of all moves but the last.
    touched: Bitboard,
}

impl Run {
    #[inline(always)]
    pub(super) fn new(start: &Position) -> Self {
        let mut pieces = [[Bitboard::EMPTY; 2]; ROLES];
        for side in [Side::White, Side::Black] {
            for role in Role::ALL {
                pieces[role as usize][side as usize] = start.pieces(side, role);
            }
        }
        let (last, touched) = ([Bitboard::EMPTY; 2], Bitboard::EMPTY);
        Self { lines: &LINES, pieces, sides: start.sides, plies: 0, resets: 1, last, touched }
    }

    #[inline(always)]
    fn of(&self, side: Side) -> [Bitboard; ROLES] {
        let [a, b, c, d, e, f] = &self.pieces;
        let side = side as usize;
        [a[side], b[side], c[side], d[side], e[side], f[side]]
    }

    /// Whether a few more moves would still leave a 1 in `resets`.
    #[inline(always)]
    pub(super) const fn has_room(&self) -> bool {
        self.resets << 4 != 0
    }

    /// Plays a legal move with true marks, and gives the length of its word. It leaves those that
    /// promote, take en passant or are hard to tell from another. Which piece moves cannot be
    /// predicted, so no branch asks.
    #[inline(always)]
    pub(super) fn play(&mut self, us: Side, san: San) -> Option<(Move, usize)> {
        let San { head: &Head { origins, role, says_capture, .. }, to, mut length, rest } = san;
        let (own, other, target) = (us as usize, !us as usize, &self.lines[to.index()]);
        let (ours, theirs) = (self.sides[own], self.sides[other]);
        let occupied = ours | theirs;
        if select_unpredictable(says_capture, !theirs, occupied).contains(to) {
            return None;
        }
        let reaching = target.origins[own][role as usize][usize::from(says_capture)];
        let fitting = reaching & origins & self.pieces[role as usize][own] & ours;
        let second = fitting.without_lowest();
        let is_first = target.is_open(fitting, occupied);
        if is_first == target.is_open(second, occupied) || second.has_several() {
            return None;
        }
        let mover = select_unpredictable(is_first, fitting ^ second, second);
        let squares = mover | to.bit();
        let (ours_after, theirs_after) = (ours ^ squares, theirs & !to.bit());
        let occupied = ours_after | theirs_after;
        let king = self.pieces[Role::King as usize][own];
        let king =
            &self.lines[only(select_unpredictable(role == Role::King, to.bit(), king)).index()];
        if king.is_attacked(!us, &self.of(!us), theirs_after, occupied) {
            return None;
        }
        if !ends_move(rest as u8) {
            cold_path();
            let mut pieces = self.of(us).map(|set| set & ours);
            pieces[role as usize] ^= squares;
            let king = &self.lines[only(self.pieces[Role::King as usize][other]).index()];
            let is_marked = rest as u8 == b'+' && ends_move((rest >> 8) as u8);
            if !is_marked || !king.is_attacked(us, &pieces, ours_after, occupied) {
                return None;
            }
            length += 1;
        }

        self.drop_victim(us);
        self.pieces[role as usize][own] ^= squares;
        (self.sides[own], self.sides[other]) = (ours_after, theirs_after);
        self.count(squares, san.head.resets_count);
        Some((Move::plain(role, only(mover), to), length))
    }

    /// Castles by the rules of plain chess, if that is legal and has no mark.
    #[inline(always)]
    pub(super) fn castle(&mut self, start: &Position, word: [u8; 8]) -> Option<(Move, usize)> {
        let (is_kingside, length) = castling(word).filter(|it| ends_move(word[it.1]))?;
        let us = self.turn(start);
        let home = |file| Square::new(file, us.pick(0, 7));
        let played = Move::castling(home(4), home(if is_kingside { 7 } else { 0 }));
        let ((king, rook), starts) =
            (played.castled_squares(), played.from.bit() | played.to.bit());
        let (theirs, occupied) = (self.sides[!us as usize], self.sides[0] | self.sides[1]);
        let (faults, pieces) = (
            starts & (self.touched | self.last[0])
                | attacks::between(played.from, played.to) & occupied
                | played.to.bit() & !start.castling,
            self.of(!us),
        );
        if faults.any() || start.is_chess960 {
            return None;
        }
        for at in [played.from, rook, king] {
            if self.lines[at.index()].is_attacked(!us, &pieces, theirs, occupied) {
                return None;
            }
        }
        let squares = starts | king.bit() | rook.bit();
        self.drop_victim(us);
        self.pieces[Role::King as usize][us as usize] ^= squares & KING_FILES;
        self.pieces[Role::Rook as usize][us as usize] ^= squares & !KING_FILES;
        self.sides[us as usize] ^= squares;
        self.count(squares, false);
        Some((played, length))
    }

    #[inline(always)]
    fn drop_victim(&mut self, us: Side) {
        for sets in &mut self.pieces[..Role::King as usize] {
            sets[us as usize] &= self.sides[us as usize];
        }
    }

    #[inline(always)]
    fn count(&mut self, squares: Bitboard, resets_count: bool) {
        self.touched |= self.last[0];
        self.last = [squares, self.last[0]];
        self.resets = self.resets << 1 | u64::from(resets_count);
        self.plies += 1;
    }

    #[inline(always)]
    pub(super) fn turn(&self, start: &Position) -> Side {
        if self.plies.is_multiple_of(2) { start.turn } else { !start.turn }
    }

    /// The last move of a run from `start`, and the position before it.
    #[inline(always)]
    pub(super) fn end(&self, start: &Position) -> Option<(Position, Move)> {
        let (earlier, us) = (self.plies.checked_sub(1)?, !self.turn(start));
        let quiet = (self.resets >> 1).trailing_zeros() as u16;
        let quiet_before = if u32::from(quiet) == earlier { start.quiet_plies } else { 0 };
        let mut before = Position {
            turn: us,
            castling: start.castling & !self.touched,
            en_passant: start.en_passant.filter(|_| earlier == 0),
            quiet_plies: quiet_before.saturating_add(quiet),
            move_number: start.move_number.saturating_add((earlier + start.turn.pick(0, 1)) / 2),
            ..*start
        };
        let (squares, castles) = (self.last[0], self.last[0].len() > 2);
        let of = |role: Role| {
            let files = if role == Role::King { KING_FILES } else { !KING_FILES };
            let (sets, squares) = (self.pieces[role as usize], squares & !(!files).when(castles));
            sets[0] ^ sets[1] ^ squares.when((sets[us as usize] & squares).any())
        };
        (before.pawns, before.knights) = (of(Role::Pawn), of(Role::Knight));
        before.diagonal = of(Role::Bishop) | of(Role::Queen);
        before.straight = of(Role::Rook) | of(Role::Queen);
        let ours = self.sides[us as usize] ^ squares;
        let all =
            before.pawns | before.knights | before.diagonal | before.straight | of(Role::King);
        before.sides = us.pick([ours, all ^ ours], [all ^ ours, ours]);
        for side in [Side::White, Side::Black] {
            before.kings[side as usize] = only(of(Role::King) & before.side(side));
            let has_moved = self.touched.contains(start.king(side));
            before.castling &= !Bitboard::rank_for(side, 0).when(has_moved);
        }
        let (step, pawn) = (attacks::pawn_steps(us).0, self.last[1] & before.pawns);
        if pawn.any() && self.last[1] == pawn | pawn.shift(2 * step) {
            let passed = only(pawn).offset(step);
            before.en_passant = { before }.en_passant_captors(passed).any().then_some(passed);
        }
        if castles {
            return Some((
                before,
                Move::castling(before.king(us), only(squares & ours & !KING_FILES)),
            ));
        }
        let (from, to) = (only(squares & ours), only(squares & !ours));
        Some((before, Move::plain(before.role_on(from), from, to)))
    }
}
