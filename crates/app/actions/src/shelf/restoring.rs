//! Rebuilds an open book's lost diagrams in the background, and tells how far that has come, or the
//! reading of its pages.

use std::sync::{Arc, Mutex};

use dufresne_formats::Watcher;
use dufresne_model::{Book, Finding};
use dufresne_tables::{Event, Work};

use crate::lock::lock;
use crate::{DataFolder, restored, sentence};

/// How far the work has come.
#[derive(Debug, Clone, Default, serde::Serialize, ts_rs::TS)]
pub struct Stage {
    /// Whether its pages are still being read.
    pages: bool,
    /// Whether the endgame tables that proofs end in are still being built.
    tables: bool,
    /// From 0 to 1.
    share: f64,
    pub(crate) failure: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Restoring(Arc<Mutex<Stage>>);

impl Watcher for Restoring {
    fn show(&self, done: u64, total: u64) {
        // Each round goes quickly through the pages that are read already.
        self.update(|stage| stage.share = stage.share.max(done as f64 / total as f64));
    }
}

impl Restoring {
    pub(super) fn of_pages() -> Self {
        Self(Arc::new(Mutex::new(Stage { pages: true, ..Stage::default() })))
    }

    pub(super) fn stage(&self) -> Stage {
        lock(&self.0).clone()
    }

    fn update(&self, change: impl FnOnce(&mut Stage)) {
        change(&mut lock(&self.0));
    }

    /// `done` gets the restored book and the new findings.
    pub(super) fn start(
        self,
        data: DataFolder,
        book: Book,
        done: impl FnOnce(Book, Vec<Finding>) + Send + 'static,
    ) {
        std::thread::spawn(move || {
            // Two books at once would each take twice as long, and build the same tables.
            static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
            let _turn = ONE_AT_A_TIME.lock();
            let report = |event| self.update(|stage| stage.note(&event));
            match restored::get(&data, &book, Work { report: &report, ..Work::default() }) {
                Ok((book, findings)) => done(book, findings),
                Err(cause) => {
                    self.update(|stage| stage.failure = Some(sentence(cause)));
                }
            }
        });
    }
}

impl Stage {
    fn note(&mut self, event: &Event) {
        match *event {
            Event::Started(_) => self.tables = true,
            Event::Progress { done, total } => {
                let share = done as f64 / total.max(1) as f64;
                // The count starts again when the tables are done and the diagrams begin.
                self.tables &= share >= self.share - 0.5;
                self.share = share;
            }
            _ => {}
        }
    }
}
