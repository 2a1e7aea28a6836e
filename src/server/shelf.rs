//! The books that the app has open: the bundled ones, and those that the user gave it.

use std::sync::{Arc, PoisonError, RwLock};

use dufresne_book::{Book, Finding, Options};
use dufresne_game::{Game, mix_key};

/// In the order that a beginner should meet them.
const BUNDLED: [(&str, &[u8]); 2] = [
    ("chess-course", include_bytes!("../../books/chess-course.pgn")),
    ("draughts-course", include_bytes!("../../books/draughts-course.pdn")),
];

pub(crate) struct Shelf {
    volumes: RwLock<Vec<Arc<Volume>>>,
}

/// A book on the shelf.
pub(super) struct Volume {
    /// The same for the same file in every run, so addresses and progress outlast the program.
    pub(super) id: String,
    pub(super) book: Book,
    pub(super) findings: Vec<Finding>,
    pub(super) is_bundled: bool,
}

impl Shelf {
    pub(crate) fn with_bundled_books() -> Self {
        let volumes = BUNDLED.iter().map(|&(id, bytes)| {
            let book = dufresne_book::read(bytes, &Options::default()).book;
            Arc::new(Volume { id: id.to_owned(), book, findings: Vec::new(), is_bundled: true })
        });
        Self { volumes: RwLock::new(volumes.collect()) }
    }

    /// Adds a book, in place of any earlier copy, and gives its id. Pasted text has no file name.
    pub(crate) fn add(&self, file: Option<&str>, mut book: Book, findings: Vec<Finding>) -> String {
        let id = id_for(file, &book);
        if book.title.is_empty() {
            let only_title = match &book.sections[..] {
                [only] => Some(only.label()).filter(|label| !label.is_empty()),
                _ => None,
            };
            book.title = file.map(str::to_owned).or(only_title).unwrap_or("Pasted text".to_owned());
        }
        let volume = Arc::new(Volume { id: id.clone(), book, findings, is_bundled: false });
        let mut volumes = self.volumes.write().unwrap_or_else(PoisonError::into_inner);
        match volumes.iter_mut().find(|other| other.id == id) {
            Some(earlier) => *earlier = volume,
            None => volumes.push(volume),
        }
        id
    }

    pub(super) fn all(&self) -> Vec<Arc<Volume>> {
        self.volumes.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn find(&self, id: &str) -> Option<Arc<Volume>> {
        self.all().into_iter().find(|volume| volume.id == id)
    }
}

/// The file's name, and a fingerprint that tells two files of one name apart. It is made of the
/// titles and final positions, so correcting a note does not make a new book.
fn id_for(file: Option<&str>, book: &Book) -> String {
    let stem = file.map_or("pasted", |name| name.split('.').next().unwrap_or(name));
    let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let fingerprint = book.sections.iter().fold(0, |key, section| {
        let key = section.id.bytes().fold(key, |key, byte| mix_key([key, byte.into()]));
        mix_key([key, section.final_position().key(), section.line.steps.len() as u64])
    });
    let fingerprint = format!("{:08x}", fingerprint as u32);
    words.take(6).chain([fingerprint.as_str()]).collect::<Vec<_>>().join("-").to_lowercase()
}
