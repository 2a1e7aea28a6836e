//! What guides a proof in draughts: captures are played out, and then material counts.

use dufresne_draughts::{Direction, Position};
use dufresne_game::{Game, Side, Variant};

use super::endings::{Ending, Endings};
use super::guide::{Glance, Guide, Temper};
use super::value::{FOREVER, Numbers, Value, rough_log2};

#[derive(Default)]
pub(super) struct DraughtsGuide;

impl Guide for DraughtsGuide {
    type Position = Position;

    const SETTLES_WITHIN: u16 = 0;

    fn temper(_: u16) -> Temper {
        Temper { persistence: 2.0, proof_share: 0.5, disproof_share: 0.5, ply_cost: 1.0 }
    }

    #[inline(always)]
    fn glance(
        &mut self,
        position: &Position,
        is_attacker: bool,
        horizon: u16,
        _: &mut u64,
    ) -> Glance {
        if horizon > 0 && position.must_capture() {
            return Glance::Forced;
        }
        match (position.perft(1) as u32, horizon) {
            (0, _) => {
                Glance::Settled(if is_attacker { Value::Safe(FOREVER) } else { Value::Won(0) })
            }
            (_, 0) => Glance::Settled(Value::Safe(0)),
            (moves, _) => Glance::Guess(guess(position, is_attacker, moves)),
        }
    }

    #[inline(always)]
    fn pieces(position: &Position) -> u32 {
        (position.pieces(Side::White) | position.pieces(Side::Black)).count_ones()
    }

    fn probe(endings: &Endings, position: &Position) -> Option<Ending> {
        endings.of_draughts(position)
    }
}

#[inline(always)]
fn guess(position: &Position, is_attacker: bool, moves: u32) -> Numbers {
    let attacker = if is_attacker { position.turn() } else { !position.turn() };
    let (ours, theirs) = (Force::of(position, attacker), Force::of(position, !attacker));
    let king = if position.variant() == Variant::English { 0.3 } else { 1.0 };
    let lead = ours.pieces - theirs.pieces
        + king * (1.5 * ours.crowned - 1.5 * theirs.crowned)
        + king * (0.7 * (ours.kings - ours.crowned) - 0.7 * (theirs.kings - theirs.crowned))
        + 0.7 * ours.runner
        - 0.7 * theirs.runner;
    let (ahead, behind) = (lead.clamp(0.0, 4.0), (-lead).max(0.0));
    let moves = rough_log2(moves);
    let mut proof = -1.5 * ahead
        + behind.min(1.0)
        + 0.5 * (behind - 1.0).max(0.0)
        + 0.5 * theirs.pieces
        + theirs.crowned;
    let mut disproof = ahead - behind;
    if is_attacker {
        disproof += moves;
    } else {
        proof += moves - 1.0;
        disproof += 1.0;
    }
    Numbers::from_logarithms(proof, disproof)
}

/// One side's pieces.
struct Force {
    pieces: f32,
    kings: f32,
    /// 1 with a king, and otherwise 0.
    crowned: f32,
    /// Up to 1 for a man that no enemy man can stop, by how soon it crowns.
    runner: f32,
}

impl Force {
    #[inline(always)]
    fn of(position: &Position, side: Side) -> Self {
        let kings = position.kings(side);
        let (empty, foes) = (position.empty(), position.pieces(!side));
        let board = empty | foes | position.pieces(side);
        let forwards = |side, squares| {
            let [left, right] = Direction::forwards(side);
            left.step(squares) | right.step(squares)
        };
        let crowning_row = board & !forwards(!side, board);
        let (mut front, mut guarded, mut runner) = (position.men(side), foes, 0.0);
        for worth in [1.0, 0.8, 0.6, 0.4] {
            front = forwards(side, front) & empty;
            if front & crowning_row != 0 {
                runner = worth;
                break;
            }
            guarded |= forwards(!side, guarded) & board;
            front &= !guarded;
        }
        Self {
            pieces: position.pieces(side).count_ones() as f32,
            kings: kings.count_ones() as f32,
            crowned: f32::from(kings != 0),
            runner,
        }
    }
}
