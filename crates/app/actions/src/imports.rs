//! Adds dropped files to the library in the background, while a page watches.

use std::fs::File;
use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use dufresne_library::Added;
use dufresne_model::{Finding, Severity};
use dufresne_reader::Input;
use serde::Serialize;

use crate::lock::lock;
use crate::{DataFolder, sentence};

const FINDINGS_KEPT: usize = 200;

/// Every import since the program started.
#[derive(Clone)]
pub struct Imports {
    data: DataFolder,
    all: Arc<Mutex<Vec<Import>>>,
}

/// How far an import has come.
#[derive(Default, Clone, Serialize, ts_rs::TS)]
pub struct Import {
    name: String,
    /// How much of the file has been read, from 0 to 1.
    share: f64,
    games: u64,
    /// The first errors and warnings.
    findings: Vec<Finding>,
    finding_count: usize,
    /// One of these is set when it is over.
    done: Option<Added>,
    failure: Option<String>,
}

impl Imports {
    pub(crate) fn new(data: DataFolder) -> Self {
        Self { data, all: Arc::default() }
    }

    /// The oldest first.
    pub fn list(&self) -> Vec<Import> {
        lock(&self.all).clone()
    }

    /// Begins to add the games of a file under its name, once `wait` has returned.
    pub fn start(&self, name: String, file: File, wait: impl FnOnce() + Send + 'static) {
        let imports = self.clone();
        let index = {
            let mut all = lock(&self.all);
            all.push(Import { name: name.clone(), ..Import::default() });
            all.len() - 1
        };
        std::thread::spawn(move || {
            wait();
            match imports.run(index, &name, file) {
                Ok(added) => lock(&imports.all)[index].done = Some(added),
                Err(cause) => lock(&imports.all)[index].failure = Some(sentence(cause)),
            }
        });
    }

    fn run(&self, index: usize, name: &str, file: File) -> anyhow::Result<Added> {
        let read = AtomicU64::new(0);
        let length = file.metadata()?.len().max(1);
        let input = Input::Stream(Box::new(Counted { file, read: &read }));
        Ok(self.data.library()?.add(name, input, &self.data.reading(), |games, findings| {
            let import = &mut lock(&self.all)[index];
            (import.games, import.share) = (games, read.load(Relaxed) as f64 / length as f64);
            for finding in findings.iter().filter(|it| it.severity != Severity::Note) {
                import.finding_count += 1;
                import
                    .findings
                    .extend((import.finding_count <= FINDINGS_KEPT).then(|| finding.clone()));
            }
            Ok(())
        })?)
    }
}

struct Counted<'a> {
    file: File,
    read: &'a AtomicU64,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&count| _ = self.read.fetch_add(count as u64, Relaxed))
    }
}
