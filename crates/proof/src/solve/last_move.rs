//! Mate in one, and the defences to it. Most positions of a long mate are of these two kinds.

use dufresne_chess::{Bitboard, Move, Position, Role};
use dufresne_game::Game;

use super::value::{FOREVER, Value};

/// Settles chess positions within two plies of the horizon.
#[derive(Default)]
pub(super) struct LastMove {
    /// The reply that last escaped mate, which often does so again.
    defence: Option<Move>,
}

impl LastMove {
    pub(super) fn settle(
        &mut self,
        position: &Position,
        is_attacker: bool,
        horizon: u16,
        nodes: &mut u64,
    ) -> Value {
        if is_attacker {
            let mates = horizon > 0 && has_mate(position);
            return if mates { Value::Won(1) } else { Value::Safe(horizon) };
        }
        let mut replies = position.legal_moves();
        if replies.is_empty() {
            return if position.is_check() { Value::Won(0) } else { Value::Safe(FOREVER) };
        } else if horizon < 2 {
            return Value::Safe(horizon);
        }
        if let Some(place) = replies.iter().position(|&reply| Some(reply) == self.defence) {
            replies.swap(0, place);
        }
        for &reply in replies.iter() {
            *nodes += 1;
            if !has_mate(&position.after(reply)) {
                self.defence = Some(reply);
                return Value::Safe(2);
            }
        }
        Value::Won(2)
    }
}

/// Whether the side to move can mate at once.
pub(super) fn has_mate(position: &Position) -> bool {
    let (us, them) = (position.turn(), !position.turn());
    let king = position.king(them);
    let from_king = |role| position.attacks_from(king, them, role);
    let (diagonal, straight) = (from_king(Role::Bishop), from_king(Role::Rook));
    let (pawn, knight) = (from_king(Role::Pawn), from_king(Role::Knight));
    let checking = [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY];

    // The pieces that may uncover a check: with none, no slider waits behind any of them.
    let mut screens = (diagonal | straight) & position.side(us);
    if position.attackers_among(king, us, position.occupied() ^ screens).is_empty() {
        screens = Bitboard::EMPTY;
    }
    position.legal_moves().iter().any(|&legal| {
        let is_special = legal.is_castling()
            || legal.role() == Role::Pawn
                && (legal.promotion().is_some() || legal.from().file() != legal.to().file());
        let may_check = checking[legal.role() as usize].contains(legal.to())
            | screens.contains(legal.from())
            | is_special;
        may_check && {
            let next = position.after(legal);
            next.perft(1) == 0 && next.is_check()
        }
    })
}
