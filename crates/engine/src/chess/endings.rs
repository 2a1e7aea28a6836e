//! Endings in which material misleads: some leads do not win, and some win only by a hunt.

use dufresne_chess::{Position, Role, Square};
use dufresne_game::Side;

use super::evaluate::{centrality, distance};
use super::exchange::worth;
use super::piece_material;
use super::weights::{DRIVEN_OUT, KING_APPROACH};

/// What the `lead` of one side is really worth.
pub(super) fn realise(position: &Position, leader: Side, lead: i32) -> i32 {
    let (ours, theirs) = (piece_material(position, leader), piece_material(position, !leader));
    let minor = worth(Role::Bishop);
    if position.pieces(leader, Role::Pawn).is_empty() {
        let knights = position.pieces(leader, Role::Knight).len() as i32;
        if ours <= minor || (ours == 2 * minor && knights == 2) {
            return 0;
        }
        if ours - theirs <= minor {
            return lead / 6;
        }
    }
    if is_mopping_up(position, leader) {
        lead + hunt(position, leader)
    } else if theirs == 0 && holds_the_corner(position, leader) {
        lead / 16
    } else if ours == minor && theirs == minor && has_opposite_bishops(position) {
        lead / 2
    } else {
        lead
    }
}

/// Whether `side` has enough pieces to mate a king that has next to nothing.
pub(super) fn is_mopping_up(position: &Position, side: Side) -> bool {
    position.side(!side).len() <= 3
        && piece_material(position, side) - piece_material(position, !side) > worth(Role::Bishop)
}

/// Rewards driving the king to the edge, or to a corner that a lone bishop can attack.
fn hunt(position: &Position, hunter: Side) -> i32 {
    let (king, prey) = (position.king(hunter), position.king(!hunter));
    let has_minors_only = piece_material(position, hunter) == 2 * worth(Role::Bishop);
    let cornered = match lone_bishop_is_dark(position, hunter).filter(|_| has_minors_only) {
        Some(true) => 2 * i32::from((prey.file() + prey.rank()).abs_diff(7)),
        Some(false) => 2 * i32::from(prey.file().abs_diff(prey.rank())),
        None => 6 - centrality(prey),
    };
    let apart = king.file().abs_diff(prey.file()) + king.rank().abs_diff(prey.rank());
    DRIVEN_OUT * cornered + KING_APPROACH * (14 - i32::from(apart))
}

/// Whether the leader has only rook's pawns, and nothing to drive the king from their corner.
fn holds_the_corner(position: &Position, leader: Side) -> bool {
    let pawns = position.pieces(leader, Role::Pawn);
    [0, 7].into_iter().any(|file| {
        let corner = Square::new(file, leader.pick(7, 0));
        let is_dark = file % 2 == corner.rank() % 2;
        let pieces = position.side(leader).len() - pawns.len() - 1;
        pawns.into_iter().all(|pawn| pawn.file() == file)
            && distance(position.king(!leader), corner) <= 1
            && (pieces == 0
                || pieces == 1 && lone_bishop_is_dark(position, leader) == Some(!is_dark))
    })
}

fn has_opposite_bishops(position: &Position) -> bool {
    let [white, black] = [Side::White, Side::Black].map(|side| lone_bishop_is_dark(position, side));
    white.zip(black).is_some_and(|(white, black)| white != black)
}

fn lone_bishop_is_dark(position: &Position, side: Side) -> Option<bool> {
    let bishops = position.pieces(side, Role::Bishop);
    let square = bishops.into_iter().next().filter(|_| bishops.len() == 1)?;
    Some(square.file() % 2 == square.rank() % 2)
}
