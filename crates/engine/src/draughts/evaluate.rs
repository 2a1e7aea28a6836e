//! The worth of a draughts position, in hundredths of a man.

use dufresne_draughts::{Direction, Position, Square};
use dufresne_game::{Game, Side, Variant};

use super::geometry::spots;
use super::{count, steps};

pub(super) const MAN: i32 = 100;

/// What differs between rule sets.
struct Weights {
    kings_fly: bool,
    first_king: i32,
    further_king: i32,
    /// A man on the back row and away from its ends, on a full board.
    guard: i32,
    /// For each file between a man and the side of the board, up to three.
    centre: i32,
    /// For each row that a man has gone: on a full board, and on an empty one.
    advance: (i32, i32),
    /// For each own piece directly behind a man.
    support: i32,
    /// For each free step.
    mobility: i32,
}

const SHORT_KINGS: Weights = Weights {
    kings_fly: false,
    first_king: 140,
    further_king: 130,
    guard: 14,
    centre: 2,
    advance: (-1, 3),
    support: 2,
    mobility: 2,
};
const FLYING_KINGS: Weights = Weights {
    kings_fly: true,
    first_king: 290,
    further_king: 210,
    guard: 10,
    centre: 3,
    advance: (-1, 4),
    support: 2,
    mobility: 2,
};
const LARGE_BOARD: Weights =
    Weights { first_king: 320, further_king: 220, centre: 2, advance: (0, 3), ..FLYING_KINGS };

/// A man that nothing can stop gets this share of what crowning brings, less a part for each row.
const RUNAWAY_PERCENT: i32 = 70;
const RUNAWAY_PERCENT_PER_ROW: i32 = 10;
/// For each man by which one wing outnumbers the other, beyond the first.
const LOPSIDED: i32 = 3;
const LONG_DIAGONAL: i32 = 25;
/// For each step between a short king and the edge.
const CENTRAL_KING: i32 = 5;
/// For each step by which the leader's short kings are nearer to their prey.
const PURSUIT: i32 = 4;

pub(super) fn evaluate(position: &Position) -> i32 {
    let weights = match position.variant() {
        Variant::English => &SHORT_KINGS,
        Variant::International => &LARGE_BOARD,
        _ => &FLYING_KINGS,
    };
    let us = position.turn();
    let [ours, theirs] = [us, !us].map(|side| material(position, side, weights));
    // A lead counts for more as the board empties, so the leader exchanges.
    let lead = (ours - theirs) + (ours - theirs) * 2 * MAN / (ours + theirs).max(MAN);
    let score = lead + placement(position, us, weights) - placement(position, !us, weights);
    let leader = if score >= 0 { us } else { !us };
    if weights.kings_fly {
        score / drawishness(position, leader)
    } else if count(position, leader) > count(position, !leader) {
        score + score.signum() * pursuit(position, leader)
    } else {
        score
    }
}

fn material(position: &Position, side: Side, weights: &Weights) -> i32 {
    let kings = position.kings(side).count_ones() as i32;
    MAN * position.men(side).count_ones() as i32
        + weights.first_king * kings.min(1)
        + weights.further_king * (kings - 1).max(0)
}

fn placement(position: &Position, side: Side, weights: &Weights) -> i32 {
    let size = position.variant().board_size();
    let (spots, size) = (spots(size, side), i32::from(size));
    let full = size * (size / 2 - 1);
    let pieces = (count(position, side) + count(position, !side)).min(full);
    let is_king_about = weights.kings_fly && position.kings(!side) != 0;
    let (mut early, mut late, mut always, mut wings) = (0, 0, 0, 0);
    for square in Square::each(position.men(side)) {
        let spot = &spots[square.index()];
        early += weights.advance.0 * spot.row;
        late += weights.advance.1 * spot.row;
        early += weights.guard * i32::from(spot.row == 0 && spot.from_side > 0);
        always += weights.centre * spot.from_side.min(3);
        wings += if spot.file < size / 2 { 1 } else { -1 };
        if spot.cone & position.pieces(!side) == 0 && !is_king_about {
            let percent = RUNAWAY_PERCENT - RUNAWAY_PERCENT_PER_ROW * (size - 2 - spot.row);
            always += (weights.further_king - MAN) * percent.max(0) / 100;
        }
    }
    for square in Square::each(position.kings(side)) {
        let spot = &spots[square.index()];
        always += match weights.kings_fly {
            true => LONG_DIAGONAL * i32::from(spot.file == spot.row),
            false => CENTRAL_KING * spot.from_edge,
        };
    }
    let supported =
        |way: Direction| (way.step(position.pieces(side)) & position.men(side)).count_ones();
    let supports = Direction::forwards(side).into_iter().map(supported).sum::<u32>() as i32;
    (early * pieces + late * (full - pieces)) / full
        + always
        + weights.support * supports
        + weights.mobility * steps(position, side)
        - LOPSIDED * (i32::abs(wings) - 1).max(0)
}

/// What to divide a lead by. A flying king is caught only by three pieces with luck, or by four.
fn drawishness(position: &Position, leader: Side) -> i32 {
    let (hunters, prey) = (count(position, leader), count(position, !leader));
    let size = position.variant().board_size();
    let spots = spots(size, Side::White);
    let holds_long_diagonal = || {
        Square::each(position.kings(!leader))
            .any(|it| spots[it.index()].file == spots[it.index()].row)
    };
    match hunters {
        _ if position.kings(!leader) == 0 => 1,
        0..=2 => 16,
        3 if size > 8 || prey > 1 || holds_long_diagonal() => 8,
        _ if hunters - prey <= 1 && position.kings(leader) != 0 => 2,
        _ => 1,
    }
}

/// Short kings win only by walking up to the enemy.
fn pursuit(position: &Position, leader: Side) -> i32 {
    let size = position.variant().board_size();
    let nearness = |king: Square| {
        let distances = Square::each(position.pieces(!leader)).map(|prey| {
            let (from, to) = (king.cell(size), prey.cell(size));
            from.file.abs_diff(to.file).max(from.rank.abs_diff(to.rank))
        });
        i32::from(size - distances.min().unwrap_or(0))
    };
    PURSUIT * Square::each(position.kings(leader)).map(nearness).sum::<i32>()
}
