//! Opens what a command reads, with a progress bar for a large file.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Context;
use dufresne_actions::files::{self, is_standard};
use dufresne_formats::Options;
use dufresne_model::{Book, Finding};
use dufresne_reader::Input;
use indicatif::ProgressBar;

use super::progress;

/// Anything smaller is read before a progress bar could be seen.
const PROGRESS_BYTES: u64 = 16 << 20;

/// Opens a file. The bar shows only for a large one, on a terminal; print through its `suspend`.
pub(crate) fn open(path: &Path) -> anyhow::Result<(Input<'static>, ProgressBar)> {
    if is_standard(path) {
        return Ok((Input::Stream(Box::new(io::stdin().lock())), ProgressBar::hidden()));
    }
    let cannot_read = || format!("cannot read {}", path.display());
    if path.is_dir() {
        return files::pictures(path)
            .map(|_| (Input::Folder(path.to_owned()), ProgressBar::hidden()));
    }
    let file = File::open(path).with_context(cannot_read)?;
    let metadata = file.metadata().with_context(cannot_read)?;
    if metadata.len() < PROGRESS_BYTES || !io::stderr().is_terminal() || files::has_pages(path) {
        return Ok((Input::File(file), ProgressBar::hidden()));
    }
    let bar = progress::bar(metadata.len());
    Ok((Input::Stream(Box::new(bar.wrap_read(file))), bar))
}

/// Stops a command at a missing file before it has done half its work.
pub(crate) fn ensure_readable(paths: &[PathBuf]) -> anyhow::Result<()> {
    // A pipe cannot be opened twice.
    let mut plain = paths.iter().filter(|path| !path.exists() || path.is_file() || path.is_dir());
    plain.try_for_each(|path| open(path).map(drop))
}

/// Reads a whole book.
pub(crate) fn load(path: &Path, options: &Options) -> anyhow::Result<(Book, Vec<Finding>)> {
    let (input, _bar) = open(path)?;
    let read = files::read_book(input, &options.beside(path));
    read.with_context(|| format!("cannot read {}", files::name(path)))
}
