//! Progress bars, which show only on a terminal and leave no trace.

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use dufresne_formats::Watcher;
use dufresne_tables::{Event, Work};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::report;

/// A bar for this much work.
pub(crate) fn bar(total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A bar that appears when it is first told of any progress.
#[derive(Default)]
pub(crate) struct LateBar(OnceLock<ProgressBar>);

impl LateBar {
    fn get(&self) -> &ProgressBar {
        self.0.get_or_init(|| bar(1))
    }

    pub(crate) fn show(&self, done: u64, total: u64) {
        self.get().set_length(total);
        self.get().set_position(done);
    }

    pub(crate) fn clear(&self) {
        self.0.get().into_iter().for_each(ProgressBar::finish_and_clear);
    }

    /// Shows work on the tables, with a warning for each damaged file.
    pub(crate) fn follow(&self, event: Event) {
        match event {
            Event::Damaged(damage) => {
                self.get().suspend(|| report::warning(&format!("{damage}; rebuilding it")));
            }
            Event::Started(material) => self.get().set_message(format!("{material:9}")),
            Event::Progress { done, total } => self.show(done, total),
            _ => {}
        }
    }
}

/// A bar for the pages of a book, or its pictures, if they take a while.
#[derive(Debug, Default)]
pub(crate) struct PageBar(Mutex<Option<(Instant, Option<ProgressBar>)>>);

impl Watcher for PageBar {
    fn show(&self, done: u64, total: u64) {
        const DELAY: Duration = Duration::from_millis(300);
        let Ok(mut state) = self.0.lock() else { return };
        let (began, shown) = state.get_or_insert_with(|| (Instant::now(), None));
        if done == total {
            *state = None;
        } else if began.elapsed() > DELAY {
            shown.get_or_insert_with(|| bar(total).with_message("Reading")).set_position(done);
        }
    }
}

/// Runs work on the tables under a bar.
pub(crate) fn work<T>(threads: usize, stop: &AtomicBool, job: impl FnOnce(Work) -> T) -> T {
    let bar = LateBar::default();
    job(Work { threads, stop, report: &|event| bar.follow(event) })
}
