//! The one loop in which the network spends its time.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

/// Outputs that are worked out side by side.
pub(crate) const LANES: usize = 16;

/// A convolution over a batch of pictures whose pixels hold their channels together.
pub(crate) struct Product<'a> {
    pub(crate) input: &'a [f32],
    /// For each output pixel, where its window begins in the input and where it goes in the output.
    pub(crate) places: &'a [(usize, usize)],
    /// The rows of a window, the numbers in one, and how far apart they begin.
    pub(crate) rows: usize,
    pub(crate) run: usize,
    pub(crate) pitch: usize,
    /// For each group of outputs, the weights of the whole window.
    pub(crate) weights: &'a [[f32; LANES]],
    pub(crate) biases: &'a [[f32; LANES]],
    /// No output is less.
    pub(crate) floor: f32,
}

impl Product<'_> {
    pub(crate) fn write(&self, level: Level, output: &mut [f32]) {
        dispatch!(level, simd => self.by_width(simd, output));
    }

    /// As many pixels at once as the registers hold.
    #[inline(always)]
    fn by_width<S: Simd>(&self, simd: S, output: &mut [f32]) {
        match S::f32s::LEN {
            16 => self.in_blocks::<S, 9>(simd, output),
            8 => self.in_blocks::<S, 6>(simd, output),
            _ => self.in_blocks::<S, 3>(simd, output),
        }
    }

    #[inline(always)]
    fn in_blocks<S: Simd, const PIXELS: usize>(&self, simd: S, output: &mut [f32]) {
        let run = self.run;
        for (group, (weights, bias)) in
            self.weights.chunks(self.rows * run).zip(self.biases).enumerate()
        {
            for block in self.places.chunks(PIXELS) {
                let mut sums = [f32x16::from_slice(simd, bias); PIXELS];
                for row in 0..self.rows {
                    let (weights, mut inputs) =
                        (&weights[row * run..][..run], [self.input; PIXELS]);
                    for (pixel, input) in inputs.iter_mut().enumerate() {
                        *input =
                            &input[block[pixel.min(block.len() - 1)].0 + row * self.pitch..][..run];
                    }
                    for at in 0..run {
                        let weight = f32x16::from_slice(simd, &weights[at]);
                        for pixel in 0..PIXELS {
                            sums[pixel] =
                                f32x16::splat(simd, inputs[pixel][at]).mul_add(weight, sums[pixel]);
                        }
                    }
                }
                for (sum, place) in sums.iter().zip(block) {
                    sum.max(self.floor)
                        .store_slice(&mut output[place.1 + group * LANES..][..LANES]);
                }
            }
        }
    }
}
