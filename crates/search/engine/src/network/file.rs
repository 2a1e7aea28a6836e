//! Files of weights.
//!
//! A file is [`MAGIC`], a byte each for the version, the game, the zones and the blocks, and then
//! little-endian 16-bit numbers. Each block has a row for each input of each zone, the row of biases
//! and two rows for each phase. A bias for each phase comes last. Versions 1 and 2 lack the bytes
//! for the zones and the blocks, and have one of each, except for chess in version 2.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use dufresne_game::{Family, Variant};

use super::{Block, MAX_OUTPUT_WEIGHT, Network, PHASES, Row, Shape, WIDTH};

const MAGIC: &[u8; 16] = b"Dufresne network";
const VERSION: u8 = 3;
const LONGEST_FILE: u64 = 20 << 20;

/// Why some bytes are not a [`Network`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadNetwork {
    /// They do not start as one.
    #[error("this is not a file of weights")]
    Foreign,
    /// They are in this later version of the format.
    #[error("weights of version {0} need a newer Dufresne")]
    TooNew(u8),
    /// They have the wrong length, or a number that is out of range.
    #[error("the weights are damaged")]
    Damaged,
}

impl Network {
    /// Reads a file of weights.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)?.take(LONGEST_FILE).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes).map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))
    }

    /// Reads the contents of a file of weights.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BadNetwork> {
        let (version, game, numbers) = match bytes.strip_prefix(MAGIC) {
            Some([version @ 1..=VERSION, game, numbers @ ..]) => (*version, *game, numbers),
            Some([version, ..]) if *version > VERSION => return Err(BadNetwork::TooNew(*version)),
            _ => return Err(BadNetwork::Foreign),
        };
        let variant = *Variant::ALL.get(usize::from(game)).ok_or(BadNetwork::Damaged)?;
        let (shape, numbers) =
            split_shape(version, variant.family(), numbers).ok_or(BadNetwork::Damaged)?;
        let inputs = shape.zones * shape.inputs;
        let (rows, offsets) = numbers.as_chunks::<{ 2 * WIDTH }>();
        if rows.len() != shape.blocks * (inputs + 1 + 2 * PHASES) || offsets.len() != 2 * PHASES {
            return Err(BadNetwork::Damaged);
        }
        let block = |rows: &[[u8; 2 * WIDTH]]| {
            let row = |at: usize| Row(whole_numbers(&rows[at]));
            Block {
                inputs: (0..inputs).map(row).collect(),
                bias: row(inputs),
                outputs: std::array::from_fn(|phase| [1, 2].map(|it| row(inputs + 2 * phase + it))),
            }
        };
        let blocks = Vec::from_iter(rows.chunks(rows.len() / shape.blocks).map(block));

        let outputs = blocks.iter().flat_map(|block| block.outputs.as_flattened());
        let allowed = -MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT;
        if !outputs.flat_map(|row| &row.0).all(|it| allowed.contains(it)) {
            return Err(BadNetwork::Damaged);
        }
        Ok(Self { variant, shape, blocks, offsets: whole_numbers(offsets) })
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [VERSION, self.variant as u8, self.shape.zones as u8, self.shape.blocks as u8];
        let mut bytes = [&MAGIC[..], &header].concat();
        for block in &self.blocks {
            for row in block.inputs.iter().chain([&block.bias]).chain(block.outputs.as_flattened())
            {
                bytes.extend_from_slice(row.0.map(i16::to_le_bytes).as_flattened());
            }
        }
        bytes.extend_from_slice(self.offsets.map(i16::to_le_bytes).as_flattened());
        bytes
    }
}

/// The shape, and the numbers after it.
fn split_shape(version: u8, family: Family, bytes: &[u8]) -> Option<(Shape, &[u8])> {
    let largest = Shape::largest(family);
    match (version, family) {
        (2, Family::Chess) => Some((largest, bytes)),
        (1 | 2, _) => Some((Shape::smallest(family), bytes)),
        _ => {
            let (counts, numbers) = bytes.split_first_chunk()?;
            let [zones, blocks] = counts.map(usize::from);
            ([1, largest.zones].contains(&zones) && (1..=largest.blocks).contains(&blocks))
                .then_some((Shape { zones, blocks, ..largest }, numbers))
        }
    }
}

fn whole_numbers<const N: usize>(bytes: &[u8]) -> [i16; N] {
    let pairs = &bytes.as_chunks().0[..N];
    std::array::from_fn(|at| i16::from_le_bytes(pairs[at]))
}

#[cfg(test)]
mod tests {
    use dufresne_chess::Position;
    use dufresne_game::Game;

    use super::super::{Encoded, trained_for};
    use super::*;

    #[test]
    fn each_game_has_weights_of_its_own_that_survive_their_file() {
        for &variant in Variant::ALL {
            let network = Network::bundled(variant);
            assert_eq!(network.variant, trained_for(variant));
            assert_eq!(Network::from_bytes(&network.to_bytes()).as_ref(), Ok(&*network));
        }
    }

    #[test]
    fn chess_weights_of_version_1_judge_as_they_did_wherever_the_kings_stand() {
        // One hidden unit sees the own knights, and is worth 2 × 200 for the mover when it is full.
        let mut numbers = vec![0_i16; (768 + 1 + 2 * PHASES) * WIDTH + PHASES];
        (64..128).for_each(|input| numbers[input * WIDTH] = 255);
        (0..PHASES).for_each(|phase| numbers[(769 + 2 * phase) * WIDTH] = 128);
        let mut bytes = [&MAGIC[..], &[1, Variant::Chess as u8]].concat();
        bytes.extend(numbers.into_iter().flat_map(i16::to_le_bytes));
        let network = Network::from_bytes(&bytes).unwrap();
        for (fen, learned) in [
            ("4k3/p7/8/8/8/8/P7/1N2K3 w - - 0 1", 400),
            ("4k3/p7/6K1/8/8/8/P7/1N6 w - - 0 1", 400),
            ("4k3/p7/6K1/8/8/8/P7/1N6 b - - 0 1", 0),
        ] {
            let position = Position::from_fen(Variant::Chess, fen).unwrap().position;
            assert_eq!(network.evaluate(&position), position.material_lead() + learned, "{fen}");
        }
    }

    #[test]
    fn draughts_weights_of_versions_1_and_2_judge_as_they_did_whoever_is_on_the_back_row() {
        // One hidden unit sees the own kings, and is worth 2 × 64 for the mover when it is full.
        let mut numbers = vec![0_i16; (216 + 1 + 2 * PHASES) * WIDTH + PHASES];
        (54..108).for_each(|input| numbers[input * WIDTH] = 255);
        (0..PHASES).for_each(|phase| numbers[(217 + 2 * phase) * WIDTH] = 128);
        for version in [1, 2] {
            let mut bytes = [&MAGIC[..], &[version, Variant::English as u8]].concat();
            bytes.extend(numbers.iter().flat_map(|it| it.to_le_bytes()));
            let network = Network::from_bytes(&bytes).unwrap();
            for (fen, score) in
                [("W:WK15,22:B1,2", 158), ("W:WK15,30:B5,6", 158), ("B:WK15,30:B1,2", -30)]
            {
                let read = dufresne_draughts::Position::from_fen(Variant::English, fen).unwrap();
                assert_eq!(network.evaluate(&read.position), score, "{fen}");
            }
        }
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        let sound = Network::bundled(Variant::English).to_bytes();
        let with = |at: usize, byte: u8| {
            let mut bytes = sound.clone();
            bytes[at] = byte;
            Network::from_bytes(&bytes)
        };
        assert_eq!(with(0, b'x'), Err(BadNetwork::Foreign));
        assert_eq!(with(MAGIC.len(), 9), Err(BadNetwork::TooNew(9)));
        assert_eq!(with(MAGIC.len() + 1, 99), Err(BadNetwork::Damaged));
        for count in [0, 3, 255] {
            assert_eq!(with(MAGIC.len() + 2, count), Err(BadNetwork::Damaged));
            assert_eq!(with(MAGIC.len() + 3, count), Err(BadNetwork::Damaged));
        }
        assert_eq!(Network::from_bytes(&sound[..MAGIC.len() + 3]), Err(BadNetwork::Damaged));
        assert_eq!(with(sound.len() - 2 * PHASES - 1, 0x70), Err(BadNetwork::Damaged));
        assert_eq!(Network::from_bytes(&sound[..sound.len() - 1]), Err(BadNetwork::Damaged));
    }
}
