//! A small convolutional network, which `training/vision` fits.

use std::sync::LazyLock;

use fearless_simd::Level;

use crate::kernel::{LANES, Product};
use crate::tiles::{TILE, Tile};

/// For each layer: a unit (`f32`), the weights in that unit (`i16`, by row, column, input and
/// output), and the biases (`f32`). All are little-endian.
pub static WEIGHTS: &[u8] = include_bytes!("../weights.bin");

pub(crate) const OUTPUTS: usize = 32;
/// The numbers that the last layer but one is summed up in.
pub(crate) const TRAITS: usize = 32;
/// Tiles that pass through together. More would not stay in the cache.
const BATCH: usize = 9;
/// Each layer's outputs, the side of its window, its stride and its padding.
const SHAPES: [[usize; 4]; 8] = [
    [16, 5, 2, 2],
    [32, 3, 1, 1],
    [48, 3, 2, 1],
    [64, 3, 1, 1],
    [96, 3, 2, 1],
    [96, 3, 1, 0],
    [128, 3, 1, 0],
    [OUTPUTS, 1, 1, 0],
];

static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let (mut bytes, mut inputs, mut side) = (WEIGHTS, 1, TILE);
    let read = |(at, shape): (usize, &[usize; 4])| {
        let layer = Layer::read(
            &mut bytes,
            (inputs, side),
            *shape,
            SHAPES.get(at + 1).map_or(0, |it| it[3]),
        );
        (inputs, side) = (shape[0], layer.side);
        layer
    };
    SHAPES.iter().enumerate().map(read).collect()
});

struct Layer {
    weights: Vec<[f32; LANES]>,
    biases: Vec<[f32; LANES]>,
    /// For a full batch.
    places: Vec<(usize, usize)>,
    window: usize,
    inputs: usize,
    /// The side of its input with the padding, and of its output without.
    padded: usize,
    side: usize,
    /// The numbers that it makes of one tile, with the next layer's padding.
    length: usize,
}

impl Layer {
    fn read(
        bytes: &mut &[u8],
        (inputs, side): (usize, usize),
        shape: [usize; 4],
        next_padding: usize,
    ) -> Self {
        let [outputs, window, stride, padding] = shape;
        let mut take = |count: usize| bytes.split_off(..count).expect("the weights fit the shapes");
        let floats = |bytes: &[u8]| {
            Vec::from_iter(bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)))
        };
        let (unit, depth) = (floats(take(4))[0], window * window * inputs);
        let (numbers, biases) =
            (take(2 * depth * outputs).as_chunks().0, floats(take(4 * outputs)));
        let lanes = |at: usize| {
            let first = at % depth * outputs + at / depth * LANES;
            std::array::from_fn(|lane| unit * f32::from(i16::from_le_bytes(numbers[first + lane])))
        };
        let padded = side + 2 * padding;
        let side = (padded - window) / stride + 1;
        let next = side + 2 * next_padding;
        let place = |at: usize| {
            let (tile, y, x) = (at / (side * side), at / side % side, at % side);
            let from = (tile * padded + y * stride) * padded + x * stride;
            (from * inputs, ((tile * next + y + next_padding) * next + x + next_padding) * outputs)
        };
        Self {
            weights: (0..depth * outputs / LANES).map(lanes).collect(),
            biases: biases.as_chunks().0.to_vec(),
            places: (0..BATCH * side * side).map(place).collect(),
            length: next * next * outputs,
            window,
            inputs,
            padded,
            side,
        }
    }
}

/// What the network makes of each tile.
pub(crate) fn scores(tiles: &[Tile]) -> Vec<[f32; OUTPUTS]> {
    scores_and_traits(tiles).into_iter().map(|it| it.0).collect()
}

/// The same, with numbers that are near each other for tiles that look alike.
pub(crate) fn scores_and_traits(tiles: &[Tile]) -> Vec<([f32; OUTPUTS], [f32; TRAITS])> {
    scores_at(Level::new(), tiles)
}

fn scores_at(level: Level, tiles: &[Tile]) -> Vec<([f32; OUTPUTS], [f32; TRAITS])> {
    let (padded, padding, most) = (LAYERS[0].padded, SHAPES[0][3], tiles.len().min(BATCH));
    let lengths = [padded * padded].into_iter().chain(LAYERS.iter().map(|it| it.length));
    let mut planes: Vec<Vec<f32>> = lengths.map(|it| vec![0.0; most * it]).collect();
    let mut scores = Vec::with_capacity(tiles.len());
    for batch in tiles.chunks(BATCH) {
        for (tile, plane) in batch.iter().zip(planes[0].chunks_mut(padded * padded)) {
            for (row, line) in tile.chunks(TILE).zip(plane.chunks_mut(padded).skip(padding)) {
                row.iter()
                    .zip(&mut line[padding..])
                    .for_each(|(shade, ink)| *ink = 1.0 - f32::from(*shade) / 127.5);
            }
        }
        for (at, layer) in LAYERS.iter().enumerate() {
            let (before, after) = planes.split_at_mut(at + 1);
            let product = Product {
                input: &before[at],
                places: &layer.places[..batch.len() * layer.side * layer.side],
                rows: layer.window,
                run: layer.window * layer.inputs,
                pitch: layer.padded * layer.inputs,
                weights: &layer.weights,
                biases: &layer.biases,
                floor: if at + 1 < LAYERS.len() { 0.0 } else { f32::MIN },
            };
            product.write(level, &mut after[0]);
        }
        let inner = planes[LAYERS.len() - 1].chunks(LAYERS[LAYERS.len() - 2].length);
        let traits = inner.map(|it| {
            std::array::from_fn(|at| {
                it[at..]
                    .iter()
                    .step_by(TRAITS)
                    .zip([1.0, -1.0, 1.0, -1.0])
                    .map(|(a, b)| a * b)
                    .sum()
            })
        });
        scores
            .extend(planes[LAYERS.len()].as_chunks().0[..batch.len()].iter().copied().zip(traits));
    }
    scores
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_path_agrees_with_the_fastest_one_in_any_batch() {
        let mut random = fastrand::Rng::with_seed(1);
        let tiles: Vec<Tile> =
            (0..=BATCH).map(|_| std::array::from_fn(|_| random.u8(..))).collect();
        for (tile, fast) in tiles.iter().zip(scores(&tiles)) {
            let alone = scores_at(Level::baseline(), std::slice::from_ref(tile))[0].0;
            assert!(
                alone.iter().zip(fast).all(|(a, b)| (a - b).abs() < 1e-3),
                "{alone:?} {fast:?}"
            );
            assert!(alone.iter().any(|it| it.abs() > 0.1));
        }
    }
}
