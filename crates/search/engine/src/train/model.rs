//! A network's weights in floating point, and how Adam moves them down their gradient.

use dufresne_game::Variant;
use fastrand::Rng;

use super::gradient::{Floats, Part, whole};
use crate::Network;
use crate::network::trained_for;
use crate::network::{Block, HIDDEN_ONE, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, PHASES, Row, Shape, WIDTH};

/// No weight grows past this, so that whole numbers of 16 bits can hold every sum and product.
const MAX_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;
const MEAN_MEMORY: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.02;
/// Keeps the averages of a weight that is seldom used from becoming subnormal, which is slow.
const TINY: f32 = 1e-20;

/// The size of one step.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    rate: f32,
    /// Makes up for the variances having started at zero.
    unbiased: f32,
}

impl Pace {
    pub(super) fn new(rate: f32, steps: i32) -> Self {
        Self { rate, unbiased: (1.0 - VARIANCE_MEMORY.powi(steps)).sqrt() }
    }
}

/// A row of weights, with the running means and variances of their slopes.
#[derive(Clone)]
pub(super) struct Learner {
    pub(super) weights: Floats,
    means: Floats,
    variances: Floats,
}

impl Learner {
    pub(super) fn new(weights: Floats) -> Self {
        Self { weights, means: Floats::ZERO, variances: Floats::ZERO }
    }

    #[inline(always)]
    pub(super) fn descend(&mut self, slopes: &Floats, Pace { rate, unbiased }: Pace) {
        for at in 0..WIDTH {
            let (weight, slope) = (self.weights.0[at], slopes.0[at] + TINY);
            let (mean, variance) = (&mut self.means.0[at], &mut self.variances.0[at]);
            *mean += (1.0 - MEAN_MEMORY) * (slope - *mean);
            *variance += (1.0 - VARIANCE_MEMORY) * (slopes.0[at] * slopes.0[at] + TINY - *variance);
            let change =
                unbiased * *mean / (variance.sqrt() + 1e-5) + WEIGHT_DECAY * (weight + TINY);
            self.weights.0[at] = (weight - rate * change).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }

    /// Rounds the sum of its weights and those of `base`.
    #[inline(always)]
    fn round(&self, base: &Floats, one: i16, row: &mut Row) {
        let one = f32::from(one);
        for at in 0..WIDTH {
            row.0[at] = whole((self.weights.0[at] + base.0[at]) * one, MAX_WEIGHT * one);
        }
    }
}

/// A [`Block`] in training.
pub(super) struct Model {
    shape: Shape,
    /// By input, then by zone.
    inputs: Vec<Learner>,
    /// With several zones, a part of each input's weights that they have in common. So a zone that
    /// is seldom met learns from the others.
    common: Vec<Learner>,
    bias: Learner,
    outputs: Vec<Learner>,
}

impl Model {
    pub(super) fn new(shape: Shape, block: &Block) -> Self {
        let learner = |row: &Row, one| Learner::new(Floats::of(row, one));
        let row = |at: usize| &block.zone(shape.inputs, at % shape.zones)[at / shape.zones];
        let common = if shape.zones > 1 { shape.inputs } else { 0 };
        Self {
            shape,
            inputs: (0..block.inputs.len()).map(|at| learner(row(at), HIDDEN_ONE)).collect(),
            common: vec![Learner::new(Floats::ZERO); common],
            bias: learner(&block.bias, HIDDEN_ONE),
            outputs: block
                .outputs
                .as_flattened()
                .iter()
                .map(|it| learner(it, OUTPUT_ONE))
                .collect(),
        }
    }

    /// Takes a step down the gradient that the zones have found, and rounds the result into `block`.
    #[inline(always)]
    pub(super) fn descend(&mut self, zones: &[Part], pace: Pace, block: &mut Block) {
        for (input, learners) in self.inputs.chunks_mut(self.shape.zones).enumerate() {
            let base = match self.common.get_mut(input) {
                Some(common) => {
                    common.descend(&total(zones, |zone| &zone.inputs[input]), pace);
                    &common.weights
                }
                None => &Floats::ZERO,
            };
            for (at, (learner, zone)) in learners.iter_mut().zip(zones).enumerate() {
                learner.descend(&zone.inputs[input], pace);
                learner.round(base, HIDDEN_ONE, &mut block.inputs[at * self.shape.inputs + input]);
            }
        }
        self.bias.descend(&total(zones, |zone| &zone.bias), pace);
        self.bias.round(&Floats::ZERO, HIDDEN_ONE, &mut block.bias);
        for (at, (learner, row)) in
            self.outputs.iter_mut().zip(block.outputs.as_flattened_mut()).enumerate()
        {
            learner.descend(&total(zones, |zone| &zone.outputs[at]), pace);
            learner.round(&Floats::ZERO, OUTPUT_ONE, row);
        }
    }
}

#[inline(always)]
fn total(zones: &[Part], row: impl Fn(&Part) -> &Floats) -> Floats {
    let mut total = Floats::ZERO;
    for zone in zones {
        total.add(row(zone));
    }
    total
}

/// Every zone and every phase starts alike, so that the hidden units come to mean the same in all.
pub(super) fn random(variant: Variant, shape: Shape, chance: &mut Rng) -> Network {
    let block = |_| {
        let mut noise = |most: i16| Row(std::array::from_fn(|_| chance.i16(-most..=most)));
        let inputs = Vec::from_iter((0..shape.inputs).map(|_| noise(HIDDEN_ONE / 16)));
        let own = noise(OUTPUT_ONE / 12);
        Block {
            inputs: inputs.repeat(shape.zones).into(),
            bias: Row([HIDDEN_ONE / 10; WIDTH]),
            outputs: [[own, Row(own.0.map(|weight| -weight))]; PHASES],
        }
    };
    let blocks = (0..shape.blocks).map(block).collect();
    Network { variant: trained_for(variant), shape, blocks, offsets: [0; PHASES] }
}

/// The weights of `start`, for the game of `fresh` and in at least its shape, with no change to any
/// score. An added block keeps its random inputs, or it would have no slope to learn by.
pub(super) fn grown(start: &Network, fresh: Network) -> Network {
    let added = fresh.blocks.into_iter().skip(start.blocks.len());
    let silent = added.map(|block| Block { outputs: [[Row::ZERO; 2]; PHASES], ..block });
    let mut blocks = Vec::from_iter(start.blocks.iter().cloned().chain(silent));
    let zones = start.shape.zones.max(fresh.shape.zones);
    for block in &mut blocks {
        block.inputs = block.inputs.repeat(zones * start.shape.inputs / block.inputs.len()).into();
    }
    let shape = Shape { zones, blocks: blocks.len(), ..start.shape };
    Network { variant: fresh.variant, shape, blocks, offsets: start.offsets }
}

#[cfg(test)]
mod tests {
    use dufresne_draughts::Position;
    use dufresne_game::{Family, Game};

    use super::*;

    const LARGE: Shape = Shape::largest(Family::Draughts);
    const SMALL: Shape = Shape::smallest(Family::Draughts);

    #[test]
    fn small_weights_grow_and_judge_as_before() {
        let mut chance = Rng::with_seed(1);
        let small = random(Variant::German, SMALL, &mut chance);
        let large = grown(&small, random(Variant::German, LARGE, &mut chance));
        assert!(large.shape == LARGE);
        assert_eq!(Network::from_bytes(&large.to_bytes()).as_ref(), Ok(&large));
        let mut position = Position::start(Variant::German);
        for _ in 0..100 {
            assert_eq!(large.evaluate(&position), small.evaluate(&position), "{position:?}");
            let Some(&played) = chance.choice(&position.legal_moves()[..]) else { break };
            position = position.after(played);
        }
    }

    #[test]
    fn large_weights_stay_as_they_are() {
        let mut chance = Rng::with_seed(1);
        let large = random(Variant::English, LARGE, &mut chance);
        assert_eq!(grown(&large, random(Variant::English, SMALL, &mut chance)), large);
    }
}
