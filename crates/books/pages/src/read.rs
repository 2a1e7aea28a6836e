//! From the pages of a book to its document.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use dufresne_document::limits::MAX_ALL_PICTURES_BYTES;
use dufresne_document::{Document, Fault, FaultKind, Legibility, UNCLEAR_FIGURINE};
use dufresne_formats::Options;
use dufresne_model::{Pages, PictureFile, Place};

use crate::error::Error;
use crate::original::Original;
use crate::scan::Tesseract;
use crate::sheet::{Sheet, Wording};
use crate::{layout, workers};

/// More pages that cannot be read than this are not listed one by one.
const MOST_LISTED: usize = 50;
/// A page with a board or so many words is worth opening a book for.
const TELLING_WORDS: usize = 20;

/// Reads the pages, or as many as the options have patience for. One that cannot be read is a fault
/// of the document.
///
/// # Errors
/// If none can be.
pub fn read(original: Original, options: &Options) -> Result<Document, Error> {
    let tesseract = Tesseract::new(&options.pages.recognition);
    let (began, has_content, plate_bytes) =
        (Instant::now(), AtomicBool::new(false), AtomicUsize::new(0));
    let is_enough = || {
        options.pages.patience.is_some_and(|it| has_content.load(Relaxed) && began.elapsed() > it)
    };
    let read = workers::each(original.count(), options, is_enough, || {
        let mut reader = original.reader(&tesseract, options.pages.cache.as_deref());
        let (has_content, plate_bytes) = (&has_content, &plate_bytes);
        move |index| {
            let mut sheet = reader(index)?;
            has_content
                .fetch_or(sheet.words.len() >= TELLING_WORDS || !sheet.boards.is_empty(), Relaxed);
            sheet.plates.retain(|it| {
                plate_bytes.fetch_add(it.file.len(), Relaxed) < MAX_ALL_PICTURES_BYTES
            });
            Ok(sheet)
        }
    });
    if let Some(Err(cause)) = read.first().filter(|_| read.iter().all(Result::is_err)) {
        return Err(Error::clone(cause));
    }
    let fault = |kind| Fault { kind, file: String::new(), place: Place::default() };
    let failures = (1..)
        .zip(&read)
        .filter_map(|(page, it)| Some(FaultKind::UnreadPage(page, it.as_ref().err()?.to_string())));
    let mut faults: Vec<Fault> = failures.take(MOST_LISTED).map(fault).collect();
    let sheets: Vec<Sheet> = read.into_iter().map(Result::unwrap_or_default).collect();
    let wordless = sheets.iter().filter(|it| it.wording == Wording::Missing).count() as u32;
    faults.extend((wordless > 0).then(|| fault(FaultKind::NoText(wordless, tesseract.advice()))));

    let (([title, author], outline), legibility) = (original.about(), legibility(&sheets));
    let (count, read) = (original.count() as u32, sheets.len() as u32);
    let (blocks, lines) = layout::blocks(sheets, &outline);
    let drawer = Arc::new(move |page: u32| {
        PictureFile::new(original.picture((1..=count).contains(&page).then(|| page as usize - 1)?)?)
    });
    let pages = Some(Arc::new(Pages { count, read, lines, drawer }));
    Ok(Document { title, author, blocks, faults, pages, legibility })
}

/// A typeset book may have a scanned cover.
fn legibility(sheets: &[Sheet]) -> Legibility {
    let words = |wording| {
        sheets.iter().filter(|it| it.wording == wording).map(|it| it.words.len()).sum::<usize>()
    };
    if words(Wording::Recognised) * 10 > words(Wording::Typeset) {
        Legibility::Recognised
    } else if sheets.iter().flat_map(|it| &it.words).any(|it| it.text.contains(UNCLEAR_FIGURINE)) {
        Legibility::UnclearFigurines
    } else {
        Legibility::Exact
    }
}
