//! The way of a batch through the network, and of its errors back.
//!
//! Both go through the weights in whole numbers, as the engine plays with them. So the fit makes up
//! for their rounding, and half as many bytes are moved.

use super::batch::{CHUNK, Zone};
use crate::network::{Block, HIDDEN_ONE, OUTPUT_ONE, PHASES, Row, Shape, Vectors, WIDTH};

/// A usual slope as a whole number. It is fine enough, and a chunk's add up within 16 bits.
const USUAL_SLOPE: f32 = 100.0;
/// No one sample pulls harder.
const STEEPEST_SLOPE: f32 = 2_000.0;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Floats(pub(super) [f32; WIDTH]);

impl Floats {
    pub(super) const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    pub(super) fn of(row: &Row, one: i16) -> Self {
        Self(row.0.map(|it| f32::from(it) / f32::from(one)))
    }

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, other)| *sum += other);
    }
}

/// The nearest whole number, within a limit. After the addition it stands in the low bits, which
/// compilers turn into vector code more readily than a cast.
#[inline(always)]
pub(super) fn whole(value: f32, most: f32) -> i16 {
    let value = if value < most { value } else { most };
    let value = if value > -most { value } else { -most };
    (value + 12_582_912.0).to_bits() as i16
}

/// The share of one zone in one block.
pub(super) struct Part {
    shape: Shape,
    /// For each view, the clipped hidden values and their weighed sum.
    hidden: Vec<[u8; WIDTH]>,
    pub(super) weighed: Vec<i32>,
    /// The gradient of the cross-entropy, by input, for the biases, and by row of output weights.
    pub(super) inputs: Vec<Floats>,
    pub(super) bias: Floats,
    pub(super) outputs: [Floats; 2 * PHASES],
}

impl Part {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            shape,
            hidden: Vec::new(),
            weighed: Vec::new(),
            inputs: vec![Floats::ZERO; shape.inputs],
            bias: Floats::ZERO,
            outputs: [Floats::ZERO; _],
        }
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, cpu: impl Vectors, block: &Block, (at, zone): (usize, &Zone)) {
        let (rows, outputs) = (block.zone(self.shape.inputs, at), block.outputs.as_flattened());
        self.hidden.resize(self.hidden.len().max(zone.views.len()), [0; WIDTH]);
        self.weighed.clear();
        let mut sum = Row::ZERO;
        for (&view, hidden) in zone.views.iter().zip(&mut self.hidden) {
            cpu.add_rows(&block.bias, rows, zone.inputs(view), &mut sum);
            self.weighed.push(cpu.weigh([(&sum, &outputs[usize::from(view.output)])]));
            for (hidden, sum) in hidden.iter_mut().zip(&sum.0) {
                *hidden = (*sum).clamp(0, HIDDEN_ONE) as u8;
            }
        }
    }

    /// Finds the gradient, given each question's error and their root mean square. `slopes` is room
    /// for a chunk.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        cpu: impl Vectors,
        (block, zone): (&Block, &Zone),
        (errors, usual_error): (&[f32], f32),
        slopes: &mut [Row],
    ) {
        let weights = block.outputs.as_flattened();
        let squares: i32 = weights.iter().flat_map(|it| it.0).map(|it| i32::from(it).pow(2)).sum();
        let usual_weight = (squares as f32 / (weights.len() * WIDTH) as f32).sqrt().max(1.0);
        let (one, output_one) = (f32::from(HIDDEN_ONE), f32::from(OUTPUT_ONE));
        let unit = (usual_error * usual_weight / output_one).max(1e-9) / USUAL_SLOPE;
        let everyone: [u16; CHUNK] = std::array::from_fn(|at| at as u16);

        self.inputs.fill(Floats::ZERO);
        (self.bias, self.outputs) = (Floats::ZERO, [Floats::ZERO; _]);
        let mut sum = Row::ZERO;
        for (chunk, (views, hidden)) in
            zone.views.chunks(CHUNK).zip(self.hidden.chunks(CHUNK)).enumerate()
        {
            for ((view, hidden), slopes) in views.iter().zip(hidden).zip(&mut *slopes) {
                let (error, output) = (errors[view.question as usize], usize::from(view.output));
                let factors = [error / (one * one), 2.0 * error / (one * output_one * unit)];
                pass_back(hidden, &weights[output], factors, &mut self.outputs[output], slopes);
            }
            for input in 0..=self.shape.inputs {
                // The biases are an input that every view has.
                let (users, total) = match self.inputs.get_mut(input) {
                    Some(total) => (zone.users(self.shape, chunk, input), total),
                    None => (&everyone[..views.len()], &mut self.bias),
                };
                for users in users.chunks(CHUNK / 8) {
                    cpu.add_rows(&Row::ZERO, slopes, users, &mut sum);
                    for (total, &sum) in total.0.iter_mut().zip(&sum.0) {
                        *total += f32::from(sum) * unit;
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn pass_back(
    hidden: &[u8; WIDTH],
    weights: &Row,
    [to_output, to_input]: [f32; 2],
    output: &mut Floats,
    slopes: &mut Row,
) {
    for (at, &hidden) in hidden.iter().enumerate() {
        let value = f32::from(hidden);
        output.0[at] += to_output * value * value;
        let open = if i16::from(hidden) < HIDDEN_ONE { value } else { 0.0 };
        slopes.0[at] = whole(to_input * open * f32::from(weights.0[at]), STEEPEST_SLOPE);
    }
}
