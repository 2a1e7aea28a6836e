//! The worth of a chess position, blended from the middlegame to the endgame as pieces go.

use dufresne_chess::{Bitboard, Position, Role, Square};
use dufresne_game::{Game, Side};

use super::endings;
use super::weights::*;

pub(super) fn evaluate(position: &Position) -> i32 {
    let us = position.turn();
    let Phased(middle, end) = Army::new(position, us).worth() - Army::new(position, !us).worth();
    let both = |role| (position.pieces(us, role) | position.pieces(!us, role)).len() as i32;
    let phase = Role::ALL.into_iter().map(|role| PHASE[role as usize] * both(role)).sum::<i32>();
    let phase = phase.min(FULL_PHASE);
    let blend = ((middle + TEMPO) * phase + end * (FULL_PHASE - phase)) / FULL_PHASE;
    if blend >= 0 {
        endings::realise(position, us, blend)
    } else {
        -endings::realise(position, !us, -blend)
    }
}

/// One side's pieces, and the pawns that they are judged against.
struct Army<'a> {
    position: &'a Position,
    side: Side,
    pawns: Bitboard,
    enemy_pawns: Bitboard,
    guarded: Bitboard,
    /// What the enemy's pawns attack.
    unsafe_squares: Bitboard,
}

impl<'a> Army<'a> {
    fn new(position: &'a Position, side: Side) -> Self {
        let [pawns, enemy_pawns] = [side, !side].map(|it| position.pieces(it, Role::Pawn));
        let guarded = forward(beside(pawns), side);
        let unsafe_squares = forward(beside(enemy_pawns), !side);
        Self { position, side, pawns, enemy_pawns, guarded, unsafe_squares }
    }

    fn worth(&self) -> Phased {
        let pawns = self.pawns.into_iter().fold(Phased::default(), |sum, it| sum + self.pawn(it));
        pawns + self.pieces() + self.king()
    }

    fn pawn(&self, square: Square) -> Phased {
        let steps = i32::from(square.rank_for(self.side)) - 1;
        let front = ahead(square.bit(), self.side);
        let is_doubled = (front & self.pawns).any();
        let is_passed = !is_doubled && ((front | beside(front)) & self.enemy_pawns).is_empty();
        MATERIAL[Role::Pawn as usize]
            + PAWN_STEP[from_edge(square.file())] * steps.min(2)
            + DOUBLED_PAWN * is_doubled
            + ISOLATED_PAWN * (beside(Bitboard::file(square.file())) & self.pawns).is_empty()
            + GUARDED_PAWN * self.guarded.contains(square)
            + if is_passed { self.passed_pawn(square, front) } else { Phased::default() }
    }

    fn passed_pawn(&self, square: Square, front: Bitboard) -> Phased {
        let Self { position, side, .. } = *self;
        let rank = square.rank_for(side);
        let on_file = |rank: u8| Square::new(square.file(), side.pick(rank, 7 - rank));
        let (stop, goal) = (on_file(rank + 1), on_file(7));
        let lead = distance(position.king(!side), stop) - distance(position.king(side), stop);
        let chase = distance(position.king(!side), goal) - i32::from(position.turn() != side);
        let runs_away = position.side(!side).len() == self.enemy_pawns.len() + 1
            && (front & position.occupied()).is_empty()
            && chase > i32::from(7 - rank.max(2));
        let Phased(middle, end) = PASSED_PAWN[usize::from(rank)];
        Phased(middle, if position.occupied().contains(stop) { end * 2 / 3 } else { end })
            + ESCORT * (lead * i32::from(rank.saturating_sub(2)))
            + RUNAWAY_PAWN * runs_away
    }

    fn pieces(&self) -> Phased {
        let Self { position, side, .. } = *self;
        let open = !position.side(side) & !self.unsafe_squares;
        let around_king = position.attacks_from(position.king(!side), !side, Role::King);
        let mut sum = BISHOP_PAIR * (position.pieces(side, Role::Bishop).len() > 1);
        let (mut attackers, mut pressure) = (0, 0);
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let index = role as usize;
            for square in position.pieces(side, role) {
                let reach = position.attacks_from(square, side, role);
                sum += MATERIAL[index]
                    + CENTRE[index] * (centrality(square) - 3)
                    + MOBILITY[index] * ((reach & open).len() as i32 - USUAL_MOBILITY[index])
                    + ATTACKED_BY_PAWN * self.unsafe_squares.contains(square)
                    + self.post(square, role);
                attackers += i32::from((reach & around_king).any());
                pressure += KING_PRESSURE[index] * (reach & around_king).len() as i32;
            }
        }
        let has_queen = position.pieces(side, Role::Queen).any();
        let attack =
            pressure * pressure * (attackers - 1).clamp(0, 2) / if has_queen { 4 } else { 12 };
        sum + Phased(attack.min(MAX_KING_ATTACK) + pressure, 0)
    }

    /// What a piece gains from standing just here.
    fn post(&self, square: Square, role: Role) -> Phased {
        let rank = square.rank_for(self.side);
        match role {
            Role::Knight | Role::Bishop if rank == 0 => UNDEVELOPED_MINOR,
            Role::Knight if rank >= 3 && self.guarded.contains(square) => {
                let challengers = beside(ahead(square.bit(), self.side)) & self.enemy_pawns;
                KNIGHT_OUTPOST * challengers.is_empty()
            }
            Role::Rook => {
                let file = Bitboard::file(square.file());
                let is_half_open = (file & self.pawns).is_empty();
                OPEN_FILE * is_half_open
                    + OPEN_FILE * (is_half_open && (file & self.enemy_pawns).is_empty())
                    + ROOK_ON_SEVENTH * (rank == 6)
            }
            _ => Phased::default(),
        }
    }

    fn king(&self) -> Phased {
        let king = self.position.king(self.side);
        let middle_file = king.file().clamp(1, 6);
        let shelter = (middle_file - 1..=middle_file + 1).fold(Phased::default(), |sum, file| {
            let near = forward(Square::new(file, king.rank()).bit(), self.side);
            let covers = [near, forward(near, self.side)].map(|it| (it & self.pawns).any());
            sum + SHELTER[covers.iter().position(|&covered| covered).unwrap_or(2)]
        });
        shelter
            + KING_FILE[from_edge(king.file())]
            + KING_STEP_FORWARD * i32::from(king.rank_for(self.side).min(4))
            + CENTRE[Role::King as usize] * (centrality(king) - 3)
    }
}

fn forward(squares: Bitboard, side: Side) -> Bitboard {
    Bitboard(side.pick(squares.0 << 8, squares.0 >> 8))
}

/// Every square in front of these, on their files.
fn ahead(squares: Bitboard, side: Side) -> Bitboard {
    let spread = |bits: u64, shift| bits | side.pick(bits << shift, bits >> shift);
    Bitboard([8, 16, 32].into_iter().fold(forward(squares, side).0, spread))
}

fn beside(squares: Bitboard) -> Bitboard {
    Bitboard((squares & !Bitboard::file(0)).0 >> 1 | (squares & !Bitboard::file(7)).0 << 1)
}

fn from_edge(line: u8) -> usize {
    line.min(7 - line).into()
}

/// From 0 in a corner to 6 in the centre.
pub(super) fn centrality(square: Square) -> i32 {
    (from_edge(square.file()) + from_edge(square.rank())) as i32
}

/// In king's moves.
pub(super) fn distance(one: Square, other: Square) -> i32 {
    one.file().abs_diff(other.file()).max(one.rank().abs_diff(other.rank())).into()
}
