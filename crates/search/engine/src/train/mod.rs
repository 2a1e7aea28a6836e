//! Making the networks: scored positions, and weights that fit them.
//!
//! Samples come in shards, each of which follows from the seed and its own number alone. So the
//! same seed gives the same samples with any number of threads.

mod batch;
mod descent;
mod gradient;
mod model;
mod nnue;
mod sample;
mod self_play;
mod strolls;
mod teacher;

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dufresne_game::{Family, Variant};
use fastrand::Rng;

use self::descent::{Descent, annealed, batch_size};
pub use self::nnue::Nnue;
use self::sample::Sample;
pub use self::self_play::SelfPlay;
use crate::network::{Shape, trained_for};
use crate::search::STACK_BYTES;
use crate::{Network, Outside, OutsideError};

const SHARD: usize = 10_000;
/// A fit reports, and hands over its weights, after this many steps.
const STEPS_PER_REPORT: u64 = 1_000;
/// In learning by self-play, the weights are renewed after this many samples,
const ROUND: usize = 4 * SHARD;
/// each of which is used about this many times,
const USES: usize = 12;
/// while it is among the latest half of all, or this many.
const MOST_REMEMBERED: usize = 20_000_000;

/// With fewer samples of draughts, the largest network would learn their noise.
const PLENTY: usize = 20_000_000;

/// The terms of long work.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// How many threads to use.
    pub threads: usize,
    /// What chance follows from.
    pub seed: u64,
    /// Once this is set, the work soon ends with what it has.
    pub stop: &'a AtomicBool,
}

/// How far the weights have come.
#[derive(Debug)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The weights so far.
    pub network: Network,
    /// The part of the work that is done, from 0 to 1.
    pub progress: f32,
    /// By how much of a point the latest samples were misjudged, as a root mean square.
    pub error: f32,
}

/// Who scores the positions.
pub enum Source<'a> {
    /// The engine, in games against itself.
    SelfPlay(SelfPlay),
    /// Outside chess engines, one for each thread.
    Teachers(&'a mut [Outside]),
    /// Another engine's chess network, near the positions of our games.
    Network(&'a Nnue, SelfPlay),
}

/// Scored positions of one game.
pub struct Samples {
    variant: Variant,
    all: Vec<Sample>,
}

impl Samples {
    /// None yet.
    pub fn new(variant: Variant) -> Self {
        Self { variant: trained_for(variant), all: Vec::new() }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Adds those of a file.
    pub fn read(&mut self, file: impl Read) -> io::Result<()> {
        sample::read(self.variant, file, &mut self.all)
    }

    /// Writes them as a file.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        sample::write_header(self.variant, &mut out)?;
        self.all.iter().try_for_each(|sample| sample.write(&mut out))
    }

    /// Adds at least `count` new ones, and tells `report` how many there are now and then.
    pub fn make(
        &mut self,
        source: &mut Source,
        count: usize,
        effort: Effort,
        report: &mut dyn FnMut(usize),
    ) -> Result<(), OutsideError> {
        let (variant, mut seeds) = (self.variant, Rng::with_seed(effort.seed));
        let mut shards = count.div_ceil(SHARD);
        while shards > 0 && !effort.stop.load(Relaxed) {
            let (size, mut chance) = (count.min(SHARD), || seeds.fork());
            let made = match source {
                Source::Teachers(teachers) => at_once(teachers.iter_mut().take(shards).map(|it| {
                    let mut chance = chance();
                    move || teacher::shard(it, size, &mut chance)
                })),
                Source::Network(teacher, play) => {
                    at_once((0..effort.threads.clamp(1, shards)).map(|_| {
                        let (teacher, play, mut chance) = (*teacher, &*play, chance());
                        move || Ok(strolls::shard(teacher, play, size, &mut chance))
                    }))
                }
                Source::SelfPlay(play) => at_once((0..effort.threads.clamp(1, shards)).map(|_| {
                    let (play, mut chance) = (&*play, chance());
                    move || match variant.family() {
                        Family::Chess => {
                            Ok(play.shard::<dufresne_chess::Position>(variant, size, &mut chance))
                        }
                        Family::Draughts => Ok(play.shard::<dufresne_draughts::Position>(
                            variant,
                            size,
                            &mut chance,
                        )),
                    }
                })),
            };
            shards -= made.len().max(1);
            for shard in made {
                self.all.extend(shard?);
            }
            report(self.all.len());
        }
        Ok(())
    }

    /// Fits weights, random ones or those of `start`, by going over the samples `epochs` times.
    /// There are none if there are no samples.
    pub fn fit(
        &self,
        start: Option<&Network>,
        (epochs, rate): (f32, f32),
        effort: Effort,
        report: &mut dyn FnMut(Checkpoint),
    ) -> Option<Network> {
        self.all.first()?;
        let mut chance = Rng::with_seed(effort.seed);
        let mut descent = self.begin(start, effort, &mut chance);
        let batch = batch_size(self.variant.family(), self.all.len());
        let steps = (f64::from(epochs) * self.all.len() as f64 / batch as f64).ceil() as u64;
        let mut errors = 0.0;
        for step in (1..=steps).take_while(|_| !effort.stop.load(Relaxed)) {
            let progress = step as f32 / steps as f32;
            errors += descent.step(&self.all, batch, &mut chance, annealed(rate, progress));
            if step % STEPS_PER_REPORT == 0 || step == steps {
                let error = (std::mem::take(&mut errors)
                    / ((step - 1) % STEPS_PER_REPORT + 1) as f32)
                    .sqrt();
                report(Checkpoint { network: descent.network.clone(), progress, error });
            }
        }
        Some(descent.network.clone())
    }

    /// Learns from `count` new samples of self-play, in rounds: the weights play, are fitted to the
    /// latest games, and play again. The samples that still count at the end are kept.
    pub fn learn(
        &mut self,
        mut play: SelfPlay,
        (count, rate): (usize, f32),
        effort: Effort,
        report: &mut dyn FnMut(Checkpoint),
    ) -> Network {
        let mut chance = Rng::with_seed(effort.seed);
        let mut descent = self.begin(Some(&play.network), effort, &mut chance);
        let batch = batch_size(self.variant.family(), ROUND);
        let (rounds, steps, known) =
            (count.div_ceil(ROUND), USES * ROUND.min(count) / batch + 1, self.all.len());
        for round in 1..=rounds {
            let games = Effort { seed: chance.u64(..), ..effort };
            let made = self.make(
                &mut Source::SelfPlay(play.clone()),
                ROUND.min(count),
                games,
                &mut |_| (),
            );
            if made.is_err() || effort.stop.load(Relaxed) {
                break;
            }
            let remembered = ((2 * known + (round + 1) * ROUND) / 2).min(MOST_REMEMBERED);
            self.all.drain(..self.all.len().saturating_sub(remembered));
            let progress = round as f32 / rounds as f32;
            let rate = annealed(rate, (round - 1) as f32 / rounds as f32);
            let errors: f32 =
                (0..steps).map(|_| descent.step(&self.all, batch, &mut chance, rate)).sum();
            let network = descent.network.clone();
            play.network = Arc::new(network.clone());
            report(Checkpoint { network, progress, error: (errors / steps as f32).sqrt() });
        }
        descent.network.clone()
    }

    fn begin(&self, start: Option<&Network>, effort: Effort, chance: &mut Rng) -> Descent {
        let fresh = model::random(self.variant, shape_for(self.variant, self.count()), chance);
        let network = match start.filter(|network| network.suits(self.variant)) {
            Some(start) => model::grown(start, fresh),
            None => fresh,
        };
        Descent::new(network, effort.threads)
    }
}

/// Weights that know nothing yet, so that play goes by material and a little noise.
pub fn untrained(variant: Variant, seed: u64) -> Network {
    model::random(variant, shape_for(variant, 0), &mut Rng::with_seed(seed))
}

fn shape_for(variant: Variant, samples: usize) -> Shape {
    match variant.family() {
        Family::Draughts if samples < PLENTY => Shape::smallest(Family::Draughts),
        family => Shape::largest(family),
    }
}

/// Runs each job on a thread of its own.
fn at_once<T: Send>(jobs: impl Iterator<Item = impl FnOnce() -> T + Send>) -> Vec<T> {
    std::thread::scope(|scope| {
        let thread = || std::thread::Builder::new().stack_size(STACK_BYTES);
        let running: Vec<_> =
            jobs.map(|job| thread().spawn_scoped(scope, job).expect("a thread")).collect();
        let ended = running.into_iter().map(|it| it.join());
        ended.map(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    })
}
