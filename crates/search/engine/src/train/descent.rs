//! Gradient descent, a batch at a time. Its result does not depend on the number of threads.

use std::sync::Mutex;

use dufresne_game::Family;
use fastrand::Rng;

use super::batch::{Batch, CHUNK};
use super::gradient::{Floats, Part};
use super::model::{Learner, Model, Pace};
use super::sample::Sample;
use crate::Network;
use crate::network::{Block, Row, Vectors, WEIGHED_ONE, Work, output_scale, widest};
use crate::score::odds_step;

/// The rate rises over so many steps, while the variances are still unknown.
const WARM_UP_STEPS: f32 = 200.0;

/// The samples for each step. A step through many weights takes a while, so with plenty of samples
/// it waits for more of them.
pub(super) fn batch_size(family: Family, samples: usize) -> usize {
    if family == Family::Chess && samples >= 10_000_000 { 16_384 } else { 4_096 }
}

/// The rate after this part of the training: half a cosine, down to next to nothing.
pub(super) fn annealed(rate: f32, progress: f32) -> f32 {
    rate * (0.505 + 0.495 * (std::f32::consts::PI * progress.min(1.0)).cos())
}

pub(super) struct Descent {
    /// The weights so far.
    pub(super) network: Network,
    models: Vec<Model>,
    offsets: Learner,
    batch: Batch,
    /// By block, then by zone.
    parts: Vec<Part>,
    /// Room for each thread.
    slopes: Vec<Vec<Row>>,
    steps: i32,
}

impl Descent {
    pub(super) fn new(network: Network, threads: usize) -> Self {
        let family = network.variant.family();
        let (shape, mut offsets) = (network.shape, Floats::ZERO);
        for (offset, &whole) in offsets.0.iter_mut().zip(&network.offsets) {
            *offset = f32::from(whole) / output_scale(family) as f32;
        }
        let parts = shape.blocks * shape.zones;
        Self {
            models: network.blocks.iter().map(|block| Model::new(shape, block)).collect(),
            network,
            offsets: Learner::new(offsets),
            batch: Batch::default(),
            parts: (0..parts).map(|_| Part::new(shape)).collect(),
            slopes: vec![vec![Row::ZERO; CHUNK]; threads.clamp(1, parts)],
            steps: 0,
        }
    }

    /// Learns from `size` of the samples, and returns their mean squared error.
    pub(super) fn step(
        &mut self,
        samples: &[Sample],
        size: usize,
        chance: &mut Rng,
        rate: f32,
    ) -> f32 {
        let drawn = Vec::from_iter((0..size).map(|_| chance.usize(..samples.len())));
        let drawn = Vec::from_iter(drawn.into_iter().map(|at| samples[at]));
        widest(Job::Fill(&mut self.batch, &self.network, &drawn));
        self.steps = self.steps.saturating_add(1);
        let pace = Pace::new(rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0), self.steps);

        self.each_part(None);
        let errors = self.errors();
        let mean_square = errors.iter().map(|it| it * it).sum::<f32>() / errors.len().max(1) as f32;
        self.each_part(Some((&errors, mean_square.sqrt())));

        let parts = self.parts.chunks(self.batch.zones.len());
        let blocks = self.models.iter_mut().zip(parts).zip(&mut self.network.blocks);
        share_out(&mut self.slopes, blocks, |((model, parts), block), _| {
            widest(Job::Descend(model, parts, pace, block));
        });
        self.move_offsets(&errors, pace);
        mean_square
    }

    /// Goes forward, or with the errors back.
    fn each_part(&mut self, errors: Option<(&[f32], f32)>) {
        let (batch, blocks) = (&self.batch, &self.network.blocks);
        share_out(&mut self.slopes, self.parts.iter_mut().enumerate(), |(at, part), slopes| {
            let (block, zone) = (&blocks[at / batch.zones.len()], at % batch.zones.len());
            widest(Job::Pass { part, block, batch, zone, errors, slopes });
        });
    }

    /// By how much of a point each sample is overrated, which is the slope of its cross-entropy.
    fn errors(&self) -> Vec<f32> {
        let (family, questions) = (self.network.variant.family(), &self.batch.questions);
        let mut outputs =
            Vec::from_iter(questions.iter().map(|it| self.offsets.weights.0[it.phase]));
        for (part, zone) in self.parts.iter().zip(self.batch.zones.iter().cycle()) {
            for (view, &weighed) in zone.views.iter().zip(&part.weighed) {
                outputs[view.question as usize] += weighed as f32 * (1.0 / WEIGHED_ONE as f32);
            }
        }
        let share = |score: f32| 1.0 / (1.0 + (-score / odds_step(family)).exp());
        for (output, question) in outputs.iter_mut().zip(questions) {
            let score = question.lead as f32 + *output * output_scale(family) as f32;
            *output = share(score) - share(question.score.into());
        }
        outputs
    }

    fn move_offsets(&mut self, errors: &[f32], pace: Pace) {
        let mut slopes = Floats::ZERO;
        for (question, error) in self.batch.questions.iter().zip(errors) {
            slopes.0[question.phase] += error;
        }
        self.offsets.descend(&slopes, pace);
        let scale = output_scale(self.network.variant.family()) as f32;
        self.network.offsets =
            std::array::from_fn(|at| (self.offsets.weights.0[at] * scale).round() as i16);
    }
}

/// The hot loops of a step.
enum Job<'a> {
    Fill(&'a mut Batch, &'a Network, &'a [Sample]),
    Pass {
        part: &'a mut Part,
        block: &'a Block,
        batch: &'a Batch,
        zone: usize,
        errors: Option<(&'a [f32], f32)>,
        slopes: &'a mut [Row],
    },
    Descend(&'a mut Model, &'a [Part], Pace, &'a mut Block),
}

impl Work for Job<'_> {
    type Done = ();

    #[inline(always)]
    fn on(self, cpu: impl Vectors) {
        match self {
            Self::Fill(batch, network, samples) => cpu.run(
                #[inline(always)]
                || match network.variant.family() {
                    Family::Chess => batch.fill::<dufresne_chess::Position>(network, samples),
                    Family::Draughts => batch.fill::<dufresne_draughts::Position>(network, samples),
                },
            ),
            Self::Pass { part, block, batch, zone, errors: None, .. } => {
                part.forward(cpu, block, (zone, &batch.zones[zone]));
            }
            Self::Pass { part, block, batch, zone, errors: Some(errors), slopes } => {
                part.backward(cpu, (block, &batch.zones[zone]), errors, slopes);
            }
            Self::Descend(model, parts, pace, block) => model.descend(parts, pace, block),
        }
    }
}

/// Does the jobs on a thread for each room, the first on this one.
fn share_out<J>(
    rooms: &mut [Vec<Row>],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J, &mut [Row]) + Sync,
) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.next();
    let work = |room: &mut Vec<Row>| std::iter::from_fn(next).for_each(|job| work(job, room));
    let Some((own, others)) = rooms.split_first_mut() else { return };
    std::thread::scope(|scope| {
        for room in others {
            scope.spawn(|| work(room));
        }
        work(own);
    });
}
