//! The evaluation: material, plus a network with one hidden layer that is updated move by move.
//!
//! Each side has a view of the board in which it plays up. An input is a piece on a square in such
//! a view, and its weights depend on the view's zone. The inputs of each view are summed into blocks
//! of [`WIDTH`] values, which are clipped, squared and weighed, the mover's first, by the weights of
//! the position's phase.

mod file;
mod inputs;
mod sums;
mod vector;

use std::sync::{Arc, OnceLock};

use dufresne_game::cpu::Portable;
use dufresne_game::{Family, Variant};

pub use self::file::BadNetwork;
use self::inputs::MOST_BLOCKS;
pub(crate) use self::inputs::{Change, Encoded, MOST_PIECES, Seen, Shape};
pub(crate) use self::sums::Sums;
pub(crate) use self::vector::{Vectors, Work, prefetch, widest};

pub(crate) const WIDTH: usize = 256;
pub(crate) const PHASES: usize = 8;
/// The hidden value that stands for one.
pub(crate) const HIDDEN_ONE: i16 = 255;
/// The output weight that stands for one.
pub(crate) const OUTPUT_ONE: i16 = 64;
/// An output weight times a hidden value must fit 16 bits.
pub(crate) const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_ONE;
/// The weighed sum that stands for one.
pub(crate) const WEIGHED_ONE: i64 = (HIDDEN_ONE as i64).pow(2) * OUTPUT_ONE as i64;

/// The score that an output of one stands for.
pub(crate) const fn output_scale(family: Family) -> i32 {
    match family {
        Family::Chess => 200,
        Family::Draughts => 64,
    }
}

/// Chess and Chess960 share their weights.
pub(crate) const fn trained_for(variant: Variant) -> Variant {
    if matches!(variant, Variant::Chess960) { Variant::Chess } else { variant }
}

/// A value for each hidden unit of a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Row(pub(crate) [i16; WIDTH]);

impl Row {
    pub(crate) const ZERO: Self = Self([0; WIDTH]);
}

/// The weights into and out of [`WIDTH`] hidden units.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Block {
    /// By zone, then by input.
    pub(crate) inputs: Box<[Row]>,
    pub(crate) bias: Row,
    pub(crate) outputs: [[Row; 2]; PHASES],
}

impl Block {
    /// The rows of a zone, in a game with so many inputs.
    #[inline(always)]
    pub(crate) fn zone(&self, inputs: usize, zone: usize) -> &[Row] {
        &self.inputs[zone * inputs..][..inputs]
    }
}

/// The weights of an evaluation.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    pub(crate) variant: Variant,
    pub(crate) shape: Shape,
    pub(crate) blocks: Vec<Block>,
    /// In units of score.
    pub(crate) offsets: [i16; PHASES],
}

impl Network {
    /// The weights that come with the program.
    pub fn bundled(variant: Variant) -> Arc<Self> {
        static READ: [OnceLock<Arc<Network>>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        let bytes: &[u8] = match variant {
            Variant::Chess | Variant::Chess960 => include_bytes!("../../weights/chess.weights"),
            Variant::German => include_bytes!("../../weights/german.weights"),
            Variant::Pool => include_bytes!("../../weights/pool.weights"),
            Variant::Russian => include_bytes!("../../weights/russian.weights"),
            Variant::Brazilian => include_bytes!("../../weights/brazilian.weights"),
            Variant::English => include_bytes!("../../weights/english.weights"),
            Variant::International => include_bytes!("../../weights/international.weights"),
            Variant::Italian => include_bytes!("../../weights/italian.weights"),
            Variant::Spanish => include_bytes!("../../weights/spanish.weights"),
            Variant::Czech => include_bytes!("../../weights/czech.weights"),
            Variant::Frisian => include_bytes!("../../weights/frisian.weights"),
        };
        let read = || Arc::new(Self::from_bytes(bytes).expect("the bundled weights are sound"));
        Arc::clone(READ[trained_for(variant) as usize].get_or_init(read))
    }

    /// The game that it was trained for.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Whether it can judge the positions of this game. Rule sets on one board can share weights.
    pub fn suits(&self, variant: Variant) -> bool {
        let board = |it: Variant| (it.family(), it.board_size());
        board(self.variant) == board(variant)
    }

    /// The worth of a position to the side to move, worked out afresh.
    pub(crate) fn evaluate<G: Encoded>(&self, position: &G) -> i32 {
        self.output(Portable, position, &Sums::new(Portable, self, position))
    }

    /// The worth of a position to the side to move, given its sums.
    #[inline(always)]
    pub(crate) fn output<G: Encoded>(&self, cpu: impl Vectors, position: &G, sums: &Sums) -> i32 {
        let (phase, mover, mut weighed) = (position.phase() % PHASES, position.turn(), 0_i32);
        for (at, block) in (0..MOST_BLOCKS).zip(&self.blocks) {
            let [own, other] = &block.outputs[phase];
            let part = cpu.weigh([(sums.of(at, mover), own), (sums.of(at, !mover), other)]);
            weighed = weighed.wrapping_add(part);
        }
        let learned = i64::from(weighed) * i64::from(output_scale(G::FAMILY)) / WEIGHED_ONE;
        position.material_lead() + learned as i32 + i32::from(self.offsets[phase])
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Network").field("variant", &self.variant).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use dufresne_game::cpu::{Modern, Wide};

    use super::*;

    fn walk<G: Encoded>(start: G, seed: u64) {
        let (network, mut chance) =
            (Network::bundled(start.variant()), fastrand::Rng::with_seed(seed));
        let (mut position, mut sums) = (start, Sums::new(Portable, &network, &start));
        for _ in 0..200 {
            let Some(&played) = chance.choice(&position.legal_moves()[..]) else { return };
            let (before, earlier) = (position, sums);
            position = before.after(played);
            sums.follow(Portable, &network, &earlier, (&before, played, &position));
            assert_eq!(sums, Sums::new(Portable, &network, &position), "{played:?} in {before:?}");

            let portable = network.output(Portable, &position, &sums);
            if let Some(cpu) = Modern::detect() {
                assert_eq!(Sums::new(cpu, &network, &position), sums);
                assert_eq!(network.output(cpu, &position, &sums), portable, "{position:?}");
            }
            if let Some(cpu) = Wide::detect() {
                assert_eq!(Sums::new(cpu, &network, &position), sums);
                assert_eq!(network.output(cpu, &position, &sums), portable, "{position:?}");
            }

            let in_order = |mut seen: Seen| {
                seen.inputs.iter_mut().for_each(|it| it[..seen.pieces].sort_unstable());
                seen
            };
            let unpacked = G::unpack(start.variant(), position.pack()).map(in_order);
            assert_eq!(unpacked, Some(in_order(Seen::of(&position))), "{position:?}");
        }
    }

    #[test]
    fn a_position_is_seen_alike_when_updated_or_fresh_or_packed_and_on_every_processor() {
        for seed in 0..30 {
            walk(dufresne_chess::Position::chess960(518), seed);
            walk(dufresne_chess::Position::chess960(seed as u32 * 31), seed);
            for rules in Variant::RULE_SETS {
                walk(<dufresne_draughts::Position as dufresne_game::Game>::start(rules), seed);
            }
        }
    }
}
