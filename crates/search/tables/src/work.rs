//! How long work is run, watched and stopped.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Damage, Error, Material};

/// The terms of a build or a verification. The default uses every core and reports nothing.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    /// How many threads to use.
    pub threads: usize,
    /// Once this is set, the work soon ends with [`Error::Stopped`].
    pub stop: &'a AtomicBool,
    /// Called from any of the threads.
    pub report: &'a (dyn Fn(Event) + Sync),
}

impl Default for Work<'_> {
    fn default() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
        Self { threads, stop: &NEVER, report: &|_| () }
    }
}

impl Work<'_> {
    #[inline]
    pub(crate) fn go_on(&self) -> Result<(), Error> {
        if self.stop.load(Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }

    pub(crate) fn pool(&self) -> Result<rayon::ThreadPool, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.max(1)).build();
        pool.map_err(|error| Error::Threads(error.to_string()))
    }
}

/// News of long work.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// This file is about to be rebuilt.
    Damaged(Damage),
    /// Work on this table has begun.
    Started(Material),
    /// This table is ready.
    Finished(Material),
    /// How far the whole work has come.
    Progress {
        /// The entries done.
        done: u64,
        /// The entries in all.
        total: u64,
    },
}

/// Counts the entries done, over all the tables of one piece of work.
pub(crate) struct Meter<'a> {
    pub(crate) work: Work<'a>,
    done: AtomicU64,
    total: u64,
}

impl<'a> Meter<'a> {
    const REPORTS: u64 = 1000;

    pub(crate) fn new(work: Work<'a>, total: u64) -> Self {
        Self { work, done: AtomicU64::new(0), total }
    }

    /// Fails if the work is to stop.
    pub(crate) fn advance(&self, entries: usize) -> Result<(), Error> {
        let before = self.done.fetch_add(entries as u64, Relaxed);
        let (done, total) = ((before + entries as u64).min(self.total), self.total);
        if done * Self::REPORTS / total.max(1) > before * Self::REPORTS / total.max(1) {
            (self.work.report)(Event::Progress { done, total });
        }
        self.work.go_on()
    }
}
