//! What a series of captures on one square comes to.

use dufresne_chess::{Bitboard, Move, Position, Role, Square};
use dufresne_game::{Game, Side};

/// A piece's worth in an exchange. A king's is so high that it never takes a guarded piece.
pub(super) const fn worth(role: Role) -> i32 {
    [100, 320, 320, 500, 950, 20_000][role as usize]
}

/// What the opponent wins by starting to capture on the square that a move goes to.
pub(super) fn risk(position: &Position, played: Move) -> i32 {
    if played.role() == Role::King {
        return 0;
    }
    let standing = played.promotion().unwrap_or(played.role());
    let occupied = position.occupied() & !played.from().bit() & !played.to().bit();
    winnings(position, played.to(), standing, !position.turn(), occupied)
}

/// The most that `side` gets from taking `victim` with its least piece, or from leaving it.
fn winnings(
    position: &Position,
    square: Square,
    victim: Role,
    side: Side,
    occupied: Bitboard,
) -> i32 {
    let attackers = position.attackers_among(square, side, occupied);
    if attackers.is_empty() {
        return 0;
    }
    let least = Role::ALL.into_iter().find_map(|role| {
        Some((role, (attackers & position.pieces(side, role)).into_iter().next()?))
    });
    least.map_or(0, |(role, from)| {
        (worth(victim) - winnings(position, square, role, !side, occupied & !from.bit())).max(0)
    })
}

#[cfg(test)]
mod tests {
    use dufresne_game::Variant;

    use super::*;

    #[test]
    fn a_rook_behind_a_rook_joins_the_exchange() {
        for (fen, expected) in [
            ("3r2k1/8/8/3p4/8/8/3R4/6K1 w - - 0 1", 500),
            ("3r2k1/8/8/3p4/8/8/3R4/3R2K1 w - - 0 1", 0),
            ("6k1/8/4p3/3p4/8/8/3R4/3R2K1 w - - 0 1", 400),
        ] {
            let position = Position::from_fen(Variant::Chess, fen).unwrap().position;
            assert_eq!(risk(&position, position.read_move("Rxd5").unwrap()), expected, "{fen}");
        }
    }
}
