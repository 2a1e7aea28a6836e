//! The three ways to read: into a book, as a count, and as a stream of sections.

use std::io;

use dufresne_game::Variant;

use crate::input::{self, Collector, Made};
use crate::{Book, Encoding, Finding, FindingKind, Input, Section};

/// What the user says about a file. The default is to work everything out from its content.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The game, where the file does not name it.
    pub game: Option<Variant>,
    /// The text encoding.
    pub encoding: Option<Encoding>,
    /// How many threads read a large file. 0 means one for each core.
    pub threads: usize,
    /// What to ask for the repair of an impossible move. Without it, the move is only reported.
    pub repairer: Option<crate::Repairer>,
}

/// A book, with what is wrong with its file.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Reading {
    /// All that could be read.
    pub book: Book,
    /// In the file's order.
    pub findings: Vec<Finding>,
}

/// What the next stretch of a file holds.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Batch<T> {
    /// What was made of each section.
    pub sections: Vec<T>,
    /// In the file's order.
    pub findings: Vec<Finding>,
    /// The number of games. Of a typed book, the sections whose moves are replayed.
    pub games: u64,
    /// The plies of their main lines, null moves included.
    pub plies: u64,
    pub(crate) problems: Vec<crate::repeats::Print>,
}

impl<T> Batch<T> {
    pub(crate) fn filter_map<U>(self, change: impl FnMut(T) -> Option<U>) -> Batch<U> {
        let Self { sections, findings, games, plies, problems } = self;
        let sections = sections.into_iter().filter_map(change).collect();
        Batch { sections, findings, games, plies, problems }
    }
}

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Self {
            sections: Vec::new(),
            findings: Vec::new(),
            games: 0,
            plies: 0,
            problems: Vec::new(),
        }
    }
}

impl<T> From<Finding> for Batch<T> {
    fn from(finding: Finding) -> Self {
        Self { findings: vec![finding], ..Self::default() }
    }
}

/// Reads a file of any format that this crate knows. It cannot fail: a file of no known format
/// gives a book without sections and an error finding.
pub fn read(bytes: &[u8], options: &Options) -> Reading {
    let (mut sections, mut findings) = (Vec::new(), Vec::new());
    let done = stream(Input::Bytes(bytes), options, std::convert::identity, |batch| {
        sections.extend(batch.sections);
        findings.extend(batch.findings);
        Ok(())
    });
    findings
        .extend(done.err().map(|cause| Finding::error(FindingKind::Damaged, cause.to_string())));
    Reading { book: Book::new(sections), findings }
}

/// The text that findings count their lines and columns in, unless the file is packed or binary.
pub fn source_text(bytes: &[u8], options: &Options) -> Option<String> {
    input::plain_text(bytes, options.encoding)
}

/// Replays a file without building its sections, and gives `each` the counts and findings.
///
/// # Errors
/// As for [`stream`].
pub fn check(
    input: Input<'_>,
    options: &Options,
    mut each: impl FnMut(Batch<()>) -> io::Result<()>,
) -> io::Result<()> {
    let mut counted = |batch: Batch<Made>| each(batch.filter_map(|_| None));
    input::read(input, options, &mut Collector::new(None, &mut counted))
}

/// Reads a file section by section. `make` runs on several threads, and `each` gets what it made
/// in the file's order. Sections have no ids yet, and the first carries the book's title in its
/// tags; [`Book::new`] settles both.
///
/// # Errors
/// If the system cannot read the input, or `each` fails. Bad content is a finding, not an error.
pub fn stream<T: Send + 'static>(
    input: Input<'_>,
    options: &Options,
    make: impl Fn(Section) -> T + Sync,
    mut each: impl FnMut(Batch<T>) -> io::Result<()>,
) -> io::Result<()> {
    let hide = |section| Box::new(make(section)) as Made;
    let mut reveal = |batch: Batch<Made>| each(batch.filter_map(|it| Some(*it.downcast().ok()?)));
    input::read(input, options, &mut Collector::new(Some(&hide), &mut reveal))
}
