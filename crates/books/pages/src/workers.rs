//! Works through pages on several threads, and outlives a decoder that breaks down.

use std::cell::Cell;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use dufresne_formats::Options;

use crate::error::Error;

/// Each holds a page's picture several times over.
const MOST_THREADS: usize = 8;
/// The objects of a PDF may lie hundreds deep.
const STACK_BYTES: usize = 32 << 20;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs another's decoder. If that panics, the file is damaged.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    static QUIETENED: Once = Once::new();
    QUIETENED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| _ = (!IS_GUARDED.get()).then(|| usual(info))));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let done = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    done.unwrap_or_else(|cause| Err(cause.downcast().map_or(Error::Damaged, |it| *it)))
}

/// Leaves [`guarded`] work from within a library that offers no other way out.
pub(crate) fn give_up(error: Error) -> ! {
    panic::resume_unwind(Box::new(error))
}

/// Does each of `count` jobs, in order, until it `is_enough`. Each thread gets a worker of its own.
pub(crate) fn each<T: Send, W: FnMut(usize) -> T>(
    count: usize,
    options: &Options,
    is_enough: impl Fn() -> bool + Sync,
    worker: impl Fn() -> W + Sync,
) -> Vec<T> {
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let threads =
        NonZero::new(options.threads).map_or_else(cores, NonZero::get).min(MOST_THREADS).min(count);
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = || {
        let (mut worker, mut made) = (worker(), Vec::new());
        while !is_enough()
            && let at = next.fetch_add(1, Relaxed)
            && at < count
        {
            made.push((at, worker(at)));
            let done = done.fetch_add(1, Relaxed) + 1;
            options.pages.watcher.iter().for_each(|it| it.show(done as u64, count as u64));
        }
        made
    };
    let mut all: Vec<(usize, T)> = thread::scope(|scope| {
        let start =
            |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
        let running: Vec<_> = (0..threads).filter_map(start).collect();
        let made = running
            .into_iter()
            .flat_map(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)));
        // All is done by now, unless no thread could be had.
        Vec::from_iter(made).into_iter().chain(work()).collect()
    });
    all.sort_by_key(|it| it.0);
    all.into_iter().map(|it| it.1).collect()
}
