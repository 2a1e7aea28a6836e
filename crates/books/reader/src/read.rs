//! The three ways to read: into a book, as a count, and as a stream of sections.

use std::io;
use std::sync::Arc;

use dufresne_formats::{Batch, Made, Options};
use dufresne_game::Variant;
use dufresne_model::{Book, Coverage, Finding, FindingKind, Pages, Section};

use crate::collector::Collector;
use crate::job::{self, Input};

/// A book, with what is wrong with its file.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Reading {
    /// All that could be read.
    pub book: Book,
    /// In the file's order.
    pub findings: Vec<Finding>,
    /// How much of a typed book has its position.
    pub coverage: Coverage,
    /// Given for a PDF or a scan.
    pub pages: Option<Arc<Pages>>,
}

/// Reads a file of any format that this crate knows. It cannot fail: a file of no known format
/// gives a book without sections and an error finding.
pub fn read(bytes: &[u8], options: &Options) -> Reading {
    let (mut sections, mut findings, mut coverage) = (Vec::new(), Vec::new(), Coverage::default());
    let mut pages = None;
    let done = stream(Input::Bytes(bytes), options, std::convert::identity, |batch| {
        pages = pages.take().or(batch.pages);
        sections.extend(batch.sections);
        findings.extend(batch.findings);
        coverage += batch.coverage;
        Ok(())
    });
    findings
        .extend(done.err().map(|cause| Finding::error(FindingKind::Damaged, cause.to_string())));
    Reading { book: Book::new(sections), findings, coverage, pages }
}

/// Reads back what `write_section` wrote. That names every game but chess, so nothing is guessed.
/// The section keeps the tags of a book's title.
pub fn read_written(text: &str) -> Option<Section> {
    let mut tags = text.lines().take_while(|line| line.starts_with('['));
    let game = (!tags.any(|line| line.starts_with("[GameType "))).then_some(Variant::Chess);
    let options =
        Options { game, encoding: "utf-8".parse().ok(), threads: 1, ..Options::default() };
    let mut sections = Vec::new();
    let done = stream(Input::Bytes(text.as_bytes()), &options, std::convert::identity, |batch| {
        sections.extend(batch.sections);
        Ok(())
    });
    done.ok().and(sections.into_iter().next())
}

/// The text that findings count their lines and columns in, unless the file is packed or binary.
pub fn source_text(bytes: &[u8], options: &Options) -> Option<String> {
    job::plain_text(bytes, options.encoding)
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
    job::read(input, options, &mut Collector::new(None, &mut counted))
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
    job::read(input, options, &mut Collector::new(Some(&hide), &mut reveal))
}
