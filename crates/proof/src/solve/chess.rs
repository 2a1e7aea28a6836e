//! What guides a proof in chess: the defender's freedom, and the pressure on his king.

use dufresne_chess::{Bitboard, Position, Role};
use dufresne_game::{Game, Side};

use super::endings::{Ending, Endings};
use super::guide::{Glance, Guide, Temper};
use super::last_move::LastMove;
use super::value::{FOREVER, Numbers, Value, rough_log2};

#[derive(Default)]
pub(super) struct ChessGuide {
    last_move: LastMove,
}

impl Guide for ChessGuide {
    type Position = Position;

    const SETTLES_WITHIN: u16 = 2;

    fn temper(_: u16) -> Temper {
        Temper { persistence: 2.0, proof_share: 0.5, disproof_share: 0.5, ply_cost: 1.0 }
    }

    #[inline(always)]
    fn glance(
        &mut self,
        position: &Position,
        is_attacker: bool,
        horizon: u16,
        nodes: &mut u64,
    ) -> Glance {
        let attacker = if is_attacker { position.turn() } else { !position.turn() };
        if horizon <= Self::SETTLES_WITHIN {
            return Glance::Settled(self.last_move.settle(position, is_attacker, horizon, nodes));
        }
        match position.perft(1) as u32 {
            0 if !is_attacker && position.is_check() => Glance::Settled(Value::Won(0)),
            0 => Glance::Settled(Value::Safe(FOREVER)),
            _ if !position.could_mate(attacker) => Glance::Settled(Value::Safe(FOREVER)),
            moves => Glance::Guess(guess(position, attacker, moves, horizon)),
        }
    }

    #[inline(always)]
    fn pieces(position: &Position) -> u32 {
        position.occupied().len()
    }

    fn probe(endings: &Endings, position: &Position) -> Option<Ending> {
        endings.of_chess(position)
    }
}

fn guess(position: &Position, attacker: Side, moves: u32, _horizon: u16) -> Numbers {
    let king = position.king(!attacker);
    let around = position.attacks_from(king, !attacker, Role::King) & !position.side(!attacker);
    let occupied: Bitboard = position.occupied() ^ king.bit();
    let flights = around
        .into_iter()
        .filter(|&it| position.attackers_among(it, attacker, occupied).is_empty())
        .count() as f32;
    let moves = rough_log2(moves);
    if position.turn() == attacker {
        Numbers::from_logarithms(1.0 + 0.7 * flights, moves)
    } else {
        Numbers::from_logarithms(moves + 0.7 * flights, 3.0)
    }
}
