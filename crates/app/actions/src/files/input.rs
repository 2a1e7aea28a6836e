//! Reading a file, or standard input.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use dufresne_formats::Options;
use dufresne_model::{Book, Finding};
use dufresne_reader::{Input, PAGES_BYTES};
use zip::write::SimpleFileOptions;

/// The most that is read into memory in one piece.
const WHOLE_MEGABYTES: u64 = 256;

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call an input in messages.
pub fn name(path: &Path) -> String {
    if is_standard(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// The pictures of a folder, which are the pages of a book.
pub fn pictures(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let cannot_read = || format!("cannot read {}", name(folder));
    let pictures = dufresne_reader::pictures_in(folder).with_context(cannot_read)?;
    ensure!(
        !pictures.is_empty(),
        "{}: it is a folder, and holds no pictures of pages",
        cannot_read()
    );
    Ok(pictures)
}

/// The first bytes of a regular file.
fn head(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    // Whoever reads the file is told why it cannot be.
    drop(path.is_file().then(|| File::open(path)?.take(4 << 10).read_to_end(&mut head)));
    head
}

/// Whether a file is a PDF, a DjVu or a picture.
pub fn has_pages(path: &Path) -> bool {
    dufresne_reader::has_pages(&head(path))
}

/// Reads a whole file. A folder of pictures becomes a zip archive.
pub fn bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let is_printed = has_pages(path) || path.is_dir() || head(path).starts_with(b"PK");
    let (mut bytes, most) =
        (Vec::new(), if is_printed { PAGES_BYTES as u64 } else { WHOLE_MEGABYTES << 20 });
    let cannot_read = format!("cannot read {}", name(path));
    let mut read = |source: &mut dyn Read| source.take(most + 1).read_to_end(&mut bytes);
    let done = match is_standard(path) {
        true => read(&mut io::stdin().lock()),
        false if path.is_dir() => zipped(&pictures(path)?, &mut bytes, most),
        false => File::open(path).and_then(|mut file| read(&mut file)),
    };
    let length = done.context(cannot_read.clone())? as u64;
    ensure!(length <= most, "{cannot_read} whole: it has more than {} MiB", most >> 20);
    Ok(bytes)
}

/// Stops once the archive has more than `most` bytes, and gives its length.
fn zipped(files: &[PathBuf], bytes: &mut Vec<u8>, most: u64) -> io::Result<usize> {
    let (mut archive, mut length) = (zip::ZipWriter::new(Cursor::new(&mut *bytes)), 0);
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for file in files {
        archive.start_file(file.file_name().unwrap_or_default().to_string_lossy(), stored)?;
        length +=
            io::copy(&mut File::open(file)?.take((most + 1).saturating_sub(length)), &mut archive)?;
    }
    archive.finish()?;
    Ok(bytes.len())
}

/// Reads a whole book, without holding its file as well.
pub fn read_book(input: Input<'_>, options: &Options) -> io::Result<(Book, Vec<Finding>)> {
    let (mut sections, mut findings) = (Vec::new(), Vec::new());
    dufresne_reader::stream(input, options, std::convert::identity, |batch| {
        sections.extend(batch.sections);
        findings.extend(batch.findings);
        Ok(())
    })?;
    Ok((Book::new(sections), findings))
}
