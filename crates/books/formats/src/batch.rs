//! What a reader hands on.

use std::any::Any;
use std::sync::Arc;

use dufresne_model::{Coverage, Finding, Pages, Section};

use crate::repeats::Print;

/// What a caller has made of a section. With its type hidden, the readers are compiled only once.
pub type Made = Box<dyn Any + Send>;

/// Makes something of a section. Without one, sections are only counted.
pub type Make<'a> = Option<&'a (dyn Fn(Section) -> Made + Sync)>;

/// What the next stretch of a file holds.
#[derive(Debug, Clone)]
pub struct Batch<T> {
    /// What was made of each section.
    pub sections: Vec<T>,
    /// In the file's order.
    pub findings: Vec<Finding>,
    /// The number of games. Of a typed book, the sections whose moves are replayed.
    pub games: u64,
    /// The plies of their main lines, null moves included.
    pub plies: u64,
    /// How much of a typed book has its position.
    pub coverage: Coverage,
    /// Given for a PDF or a scan.
    pub pages: Option<Arc<Pages>>,
    /// For [`Repeats`](crate::Repeats).
    pub problems: Vec<Print>,
}

impl<T> Batch<T> {
    /// The batch with something else made of its sections.
    pub fn filter_map<U>(self, change: impl FnMut(T) -> Option<U>) -> Batch<U> {
        let Self { sections, findings, games, plies, coverage, pages, problems } = self;
        let sections = sections.into_iter().filter_map(change).collect();
        Batch { sections, findings, games, plies, coverage, pages, problems }
    }
}

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Self {
            sections: Vec::new(),
            findings: Vec::new(),
            games: 0,
            plies: 0,
            coverage: Coverage::default(),
            pages: None,
            problems: Vec::new(),
        }
    }
}

impl<T> From<Finding> for Batch<T> {
    fn from(finding: Finding) -> Self {
        Self { findings: vec![finding], ..Self::default() }
    }
}
