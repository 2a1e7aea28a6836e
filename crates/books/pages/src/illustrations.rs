//! Looks for boards in the pictures of a web page, an EPUB or a Word file.

use dufresne_document::{Block, Diagram, Document, Fault, FaultKind};
use dufresne_formats::Options;
use dufresne_model::{Medium, Picture, PictureFile, Place, Surface};
use twox_hash::XxHash3_64;

use crate::error::Error;
use crate::sheet::Sheet;
use crate::{cache, picture, workers};

/// The longer side of a TIFF, once it has become a picture that a browser shows.
const SHOWN_SIDE: u32 = 1_600;

/// Makes a diagram of each board in the document's pictures.
pub fn read_illustrations(document: &mut Document, options: &Options) {
    let files: Vec<&PictureFile> = document
        .blocks
        .iter()
        .filter_map(|it| match it {
            Block::Picture(picture, _) => picture.file.as_ref(),
            _ => None,
        })
        .collect();
    let look = |at: usize| {
        let (file, hash) =
            (files[at].bytes(), format!("{:016x}", XxHash3_64::oneshot(files[at].bytes())));
        let sheet = cache::kept(options.pages.cache.as_deref(), &hash, || {
            workers::guarded(|| boards(file))
        });
        let shown = picture::is_tiff(file).then(|| workers::guarded(|| picture::decode(file)).ok());
        (sheet, hash, shown.map(|it| PictureFile::new(picture::jpeg(it?, SHOWN_SIDE)?)))
    };
    let mut seen = workers::each(files.len(), options, || false, || look).into_iter();
    for block in std::mem::take(&mut document.blocks) {
        let Block::Picture(mut picture @ Picture { file: Some(_), .. }, place) = block else {
            document.blocks.push(block);
            continue;
        };
        let Some((sheet, hash, shown)) = seen.next() else { continue };
        picture.file = shown.unwrap_or(picture.file);
        let sheet = sheet.unwrap_or_else(|cause| {
            let kind = FaultKind::UnseenPicture(picture.name.clone(), cause.to_string());
            document.faults.push(Fault { kind, file: String::new(), place });
            Sheet::default()
        });
        document.blocks.extend(blocks(&sheet, picture, &hash, place));
    }
}

fn boards(file: &[u8]) -> Result<Sheet, Error> {
    let grey = picture::grey(picture::decode(file)?)?;
    let mut sheet = Sheet {
        size: [grey.width() as f32, grey.height() as f32],
        is_dear: true,
        ..Sheet::default()
    };
    // A board without pieces shows how the squares are named, and stays a picture.
    for found in dufresne_vision::read_boards(&grey)
        .into_iter()
        .filter(|it| !it.sighting.likeliest().is_empty())
    {
        sheet.add_board(found.corners, found.sighting, Medium::Picture);
    }
    let height = sheet.boards.iter().map(|it| it.area.height()).fold(1.0, f32::max);
    let top = sheet.boards.iter().map(|it| it.area.top).fold(f32::MAX, f32::min);
    sheet
        .boards
        .sort_by_key(|it| (((it.area.middle()[1] - top) / height) as u32, it.area.left as u32));
    Ok(sheet)
}

/// A picture of several boards is shown once.
fn blocks(sheet: &Sheet, mut picture: Picture, hash: &str, place: Place) -> Vec<Block> {
    if sheet.boards.is_empty() {
        return vec![Block::Picture(picture, place)];
    }
    let diagrams = sheet.boards.iter().map(|board| {
        let (surface, corners) =
            (Surface::Picture(hash.to_owned()), board.corners.map(|it| sheet.share(it)));
        let own = Picture { file: picture.file.take(), ..picture.clone() };
        let diagram = Diagram::new(board.sighting.clone(), board.medium, surface, corners);
        Block::Diagram(Box::new(Diagram { picture: Some(own), ..diagram }), place)
    });
    diagrams.collect()
}
