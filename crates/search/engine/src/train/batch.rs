//! The samples of one step, sorted so that the weights in use stay in the cache.

use super::sample::Sample;
use crate::Network;
use crate::network::{Encoded, Shape};

/// So many views are worked on together when their errors are passed back.
pub(super) const CHUNK: usize = 1_024;

/// What a sample asks of the network.
pub(super) struct Question {
    pub(super) phase: usize,
    pub(super) lead: i32,
    pub(super) score: i16,
}

/// One side's view of a sample.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) question: u32,
    /// Which row of output weights applies.
    pub(super) output: u16,
    pieces: u16,
    /// Where its inputs start.
    start: u32,
}

/// The views that use one set of input weights.
#[derive(Default)]
pub(super) struct Zone {
    pub(super) views: Vec<View>,
    inputs: Vec<u16>,
    /// For each chunk and each input, the places in the chunk of the views that have the input.
    users: Vec<u16>,
    /// Where each of those lists starts, and where the last ends.
    starts: Vec<u32>,
}

impl Zone {
    #[inline(always)]
    pub(super) fn inputs(&self, view: View) -> &[u16] {
        &self.inputs[view.start as usize..][..view.pieces.into()]
    }

    #[inline(always)]
    pub(super) fn users(&self, shape: Shape, chunk: usize, input: usize) -> &[u16] {
        let at = chunk * shape.inputs + input;
        &self.users[self.starts[at] as usize..self.starts[at + 1] as usize]
    }

    /// A counting sort of each chunk's inputs.
    #[inline(always)]
    fn list_users(&mut self, shape: Shape) {
        let (mut users, mut total) = (std::mem::take(&mut self.users), 0);
        users.resize(self.inputs.len(), 0);
        let mut starts = std::mem::take(&mut self.starts);
        starts.clear();
        for chunk in self.views.chunks(CHUNK) {
            let mut next = vec![0_u32; shape.inputs];
            let last = chunk[chunk.len() - 1];
            let all = chunk[0].start as usize..last.start as usize + usize::from(last.pieces);
            self.inputs[all].iter().for_each(|&input| next[usize::from(input)] += 1);
            for count in &mut next {
                total += std::mem::replace(count, total);
            }
            starts.extend_from_slice(&next);
            for (&view, place) in chunk.iter().zip(0..) {
                for &input in self.inputs(view) {
                    let next = &mut next[usize::from(input)];
                    users[*next as usize] = place;
                    *next += 1;
                }
            }
        }
        starts.push(total);
        (self.users, self.starts) = (users, starts);
    }
}

#[derive(Default)]
pub(super) struct Batch {
    pub(super) questions: Vec<Question>,
    pub(super) zones: Vec<Zone>,
}

impl Batch {
    /// Becomes the batch of these samples, less any that are not positions.
    #[inline(always)]
    pub(super) fn fill<G: Encoded>(&mut self, network: &Network, samples: &[Sample]) {
        let &Network { variant, shape, .. } = network;
        self.questions.clear();
        self.zones.resize_with(shape.zones, Zone::default);
        for zone in &mut self.zones {
            zone.views.clear();
            zone.inputs.clear();
        }
        for sample in samples {
            let Some(seen) = G::unpack(variant, sample.words) else { continue };
            for side in 0..2 {
                let zone = &mut self.zones[shape.set_for(seen.zones[side])];
                let start = zone.inputs.len();
                zone.views.push(View {
                    question: self.questions.len() as u32,
                    output: (2 * seen.phase + side) as u16,
                    pieces: seen.pieces as u16,
                    start: start as u32,
                });
                // A copy of a known length is the quicker one.
                zone.inputs.extend_from_slice(&seen.inputs[side]);
                zone.inputs.truncate(start + seen.pieces);
            }
            self.questions.push(Question {
                phase: seen.phase,
                lead: seen.lead,
                score: sample.score,
            });
        }
        for zone in &mut self.zones {
            zone.list_users(shape);
        }
    }
}
