//! A book's file: reading it, and what is stored so that it can be read again.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use anyhow::Context;
use dufresne_formats::{Options, PageOptions, Recognition};
use dufresne_game::{Variant, mix_key};
use dufresne_library::{CopyId, Library};
use dufresne_model::Section;
use dufresne_proofread::repairing;
use dufresne_reader::{PAGES_BYTES, Reading};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use twox_hash::XxHash3_64;

use super::ids;
use super::open_book::{BookSummary, Content, Item, OpenBook, Source};
use super::restoring::Restoring;
use super::spool::Spool;
use crate::lock::lock;
use crate::{DataFolder, Error, files};

/// A longer file is not read before it is shown.
pub(super) const LONG_FILE_BYTES: u64 = 4 << 20;
const LONGEST_TEXT_BYTES: u64 = 256 << 20;
/// A book is shown after so long, with the pages that have been read by then.
pub(super) const PATIENCE: Duration = Duration::from_millis(1_500);
const UNNAMED: &str = "Pasted text";

/// When a file was last written, and its length.
pub(super) type Stamp = (SystemTime, u64);

pub(super) fn stamp_of(path: &Path) -> Option<Stamp> {
    let facts = path.metadata().ok().filter(|it| it.is_file())?;
    Some((facts.modified().ok()?, facts.len()))
}

/// What the library has of a book besides the copy of its file. A field that is added must have a
/// default, for the books that lack it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Facts {
    /// Pasted text has none.
    pub(super) name: Option<String>,
    /// Given for a file that is followed.
    pub(super) path: Option<PathBuf>,
    pub(super) stamp: Option<Stamp>,
    /// A hash of its bytes. For a long file that is followed, of its stamp.
    pub(super) edition: String,
    pub(super) game: Option<Variant>,
    pub(super) encoding: Option<String>,
    #[serde(default)]
    pub(super) recognition: Recognition,
    pub(super) summary: BookSummary,
}

impl Facts {
    pub(super) fn read(json: &str) -> Result<Self, dufresne_library::Error> {
        serde_json::from_str(json).map_err(|_| dufresne_library::Error::Damaged)
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    /// The file's stamp, if it is there and is no longer what was read.
    pub(super) fn change(&self) -> Option<Stamp> {
        stamp_of(self.path.as_deref()?).filter(|&now| Some(now) != self.stamp)
    }

    pub(super) fn options(&self) -> Options {
        let encoding = self.encoding.as_deref().and_then(|name| name.parse().ok());
        let pages = PageOptions { recognition: self.recognition.clone(), ..PageOptions::default() };
        repairing(Options { game: self.game, encoding, pages, ..Options::default() })
    }
}

/// A file on its way to the shelf.
pub struct NewFile {
    name: Option<String>,
    path: Option<PathBuf>,
    stamp: Option<Stamp>,
    bytes: Bytes,
    options: Options,
}

enum Bytes {
    Held(Vec<u8>),
    Followed(PathBuf),
    Temporary(NamedTempFile),
}

impl NewFile {
    /// A file on this computer, which the book will follow; or `-` for standard input.
    pub fn at(path: &Path, options: &Options) -> anyhow::Result<Self> {
        let name = path.file_name().filter(|_| !files::is_standard(path));
        // The stamp is taken first, so that a change during the reading is noticed later.
        let stamp = name.and_then(|_| stamp_of(path));
        let followed =
            stamp.and_then(|_| path.canonicalize().ok()).filter(|it| it.to_str().is_some());
        let bytes = match stamp.and_then(|_| File::open(path).ok()).is_some_and(|it| is_long(&it)) {
            true => Bytes::Followed(path.to_owned()),
            false => Bytes::Held(files::bytes(path)?),
        };
        let name = name.map(|name| name.to_string_lossy().into_owned());
        Ok(Self { name, path: followed, stamp, bytes, options: options.beside(path) })
    }

    /// A file that was dropped or chosen on a page.
    pub fn received(name: Option<&str>, file: NamedTempFile) -> anyhow::Result<Self> {
        let bytes = match is_long(&file.reopen().context("cannot read the file")?) {
            true => Bytes::Temporary(file),
            false => Bytes::Held(files::bytes(file.path())?),
        };
        Ok(Self { bytes, ..Self::text(name, "") })
    }

    /// Text that was pasted, or that Dufresne has written.
    pub fn text(name: Option<&str>, text: &str) -> Self {
        let (name, options) = (name.map(str::to_owned), repairing(Options::default()));
        Self { name, path: None, stamp: None, bytes: Bytes::Held(text.into()), options }
    }

    /// The library's copy of a file.
    pub(super) fn copied(library: &Library, copy: CopyId, facts: &Facts) -> Result<Self, Error> {
        let mut file = NamedTempFile::new().context("cannot write to the temporary folder")?;
        let beside = BTreeMap::from_iter(library.read_copy(copy, &mut file)?);
        let mut options =
            facts.path.as_deref().map_or(facts.options(), |it| facts.options().beside(it));
        options.kept_files = Some(Arc::new(Mutex::new(beside)));
        Ok(Self { options, ..Self::received(facts.name.as_deref(), file)? })
    }

    pub(super) fn named(self, name: Option<String>) -> Self {
        Self { name, ..self }
    }

    /// Reads it, or of a long file the beginning.
    pub(super) fn read(mut self, data: &DataFolder) -> anyhow::Result<ReadFile> {
        let recognition = self.options.pages.recognition.clone();
        self.options.pages =
            PageOptions { recognition: recognition.clone(), ..data.reading().pages };
        let name = self.name.clone();
        let title = name.clone().unwrap_or(UNNAMED.to_owned());
        let long = |path: &Path, options: Options| {
            let file = File::open(path).with_context(|| format!("cannot read {title}"))?;
            let fingerprint = mix_key([file.metadata()?.len()]);
            anyhow::Ok((Item::Long(Spool::start(title.clone(), file, options)?), fingerprint))
        };
        let (game, encoding) =
            (self.options.game, self.options.encoding.map(|it| it.0.name().into()));
        let (edition, (item, fingerprint), temporary) = match self.bytes {
            Bytes::Followed(path) => (
                hash(format!("{:?}", (&self.path, self.stamp)).as_bytes())?,
                long(&path, self.options)?,
                None,
            ),
            Bytes::Temporary(file) => {
                (hash(file.reopen()?)?, long(file.path(), self.options)?, Some(file))
            }
            Bytes::Held(bytes) => {
                self.options.kept_files.get_or_insert_default();
                let source = Source {
                    name: name.clone().unwrap_or("pasted.txt".into()),
                    bytes: Arc::new(bytes),
                    options: self.options,
                };
                let edition = hash(&source.bytes[..])?;
                let open = read_whole(source, name.as_deref(), &edition, PATIENCE, None);
                let fingerprint = ids::fingerprint(open.book());
                (edition, (Item::Whole(Arc::new(open)), fingerprint), None)
            }
        };
        let summary = item.summary("", super::Row::Opened);
        let facts = Facts {
            name,
            path: self.path,
            stamp: self.stamp,
            edition,
            game,
            encoding,
            recognition,
            summary,
        };
        Ok(ReadFile { item, facts, fingerprint, temporary })
    }
}

/// `edition` is that of the file. The book's own also tells its corrections, and how much of it is read.
pub(super) fn read_whole(
    source: Source,
    name: Option<&str>,
    edition: &str,
    patience: Duration,
    progress: Option<Restoring>,
) -> OpenBook {
    let mut options = source.options.clone();
    (options.pages.patience, options.pages.watcher) =
        (Some(patience), progress.clone().map(|it| Arc::new(it) as _));
    let Reading { mut book, findings, coverage, pages, .. } =
        dufresne_reader::read(&source.bytes, &options);
    if book.title.is_empty() {
        let only_title = match &book.sections[..] {
            [only] => Some(only.label()).filter(|label| !label.is_empty()),
            _ => None,
        };
        book.title = name.map(str::to_owned).or(only_title).unwrap_or(UNNAMED.to_owned());
    }
    let (unread, corrections) =
        (pages.as_ref().map_or(0, |it| it.count - it.read), &options.pages.corrections);
    let state = (unread > 0 || !corrections.is_empty())
        .then(|| serde_json::json!([unread, corrections]).to_string());
    let edition = state.map_or(edition.to_owned(), |it| {
        format!("{edition}-{:x}", XxHash3_64::oneshot(it.as_bytes()))
    });
    let has_sight = |it: &Section| {
        it.line.numbered_notes().flat_map(|it| it.1.boards()).any(|it| it.sight.is_some())
    };
    let is_seen =
        pages.is_some() || coverage.boards.total > 0 && book.sections.iter().any(has_sight);
    let (open, restoring) =
        (OpenBook::of("", edition, Content::Read(book)), progress.filter(|_| unread > 0));
    OpenBook {
        findings,
        coverage,
        pages,
        is_seen,
        restoring,
        source: Some(Arc::new(source)),
        ..open
    }
}

fn hash(mut bytes: impl Read) -> io::Result<String> {
    let (mut hasher, mut piece) = (XxHash3_64::new(), vec![0; 1 << 16]);
    while let length @ 1.. = bytes.read(&mut piece)? {
        std::hash::Hasher::write(&mut hasher, &piece[..length]);
    }
    Ok(format!("{:016x}", std::hash::Hasher::finish(&hasher)))
}

/// A file that has been read, and has no id yet.
pub(super) struct ReadFile {
    pub(super) item: Item,
    pub(super) facts: Facts,
    pub(super) fingerprint: u64,
    temporary: Option<NamedTempFile>,
}

impl ReadFile {
    /// Stores the file and its pictures. A long one that is followed is copied later.
    pub(super) fn store(
        &self,
        library: &mut Library,
    ) -> Result<Option<CopyId>, dufresne_library::Error> {
        if let Item::Whole(open) = &self.item {
            let source = open.source();
            let beside = source.options.kept_files.as_deref().map(lock);
            let beside = beside.iter().flat_map(|it| it.iter()).map(|it| (&**it.0, &it.1[..]));
            return library.store_copy(&mut &source.bytes[..], beside).map(Some);
        }
        self.temporary.as_ref().map(|file| library.store_copy(&mut file.reopen()?, [])).transpose()
    }

    pub(super) fn into_item(self, id: &str) -> (Item, Facts) {
        let Self { mut item, mut facts, .. } = self;
        if let Item::Whole(open) = &mut item {
            id.clone_into(&mut Arc::get_mut(open).expect("it is not shared yet").id);
        }
        id.clone_into(&mut facts.summary.id);
        (item, facts)
    }
}

/// Whether a file is read on in the background. A book with pictures is held whole.
fn is_long(file: &File) -> bool {
    let length = file.metadata().map_or(0, |it| it.len());
    length > LONG_FILE_BYTES && length > held_whole(file).unwrap_or(0)
}

/// Up to which length a file of this kind is held whole: pages, HTML, or an archive of either, such
/// as an EPUB. An archive ends with its list of names.
fn held_whole(mut file: &File) -> io::Result<u64> {
    let (mut head, mut tail) = (vec![0; 4 << 10], vec![0; 1 << 20]);
    file.read_exact(&mut head)?;
    file.seek(SeekFrom::End(-(tail.len() as i64)))?;
    file.read_exact(&mut tail)?;
    let holds = |bytes: &[u8], word: &str| {
        bytes.windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
    };
    let names = [
        ".xhtml",
        ".htm",
        "word/document",
        ".pdf",
        ".djvu",
        ".png",
        ".jpg",
        ".jpeg",
        ".tif",
        ".webp",
    ];
    Ok(match &head[..] {
        _ if dufresne_reader::has_pages(&head) => u64::MAX,
        [b'P', b'K', ..] if names.iter().any(|it| holds(&tail, it)) => PAGES_BYTES as u64,
        _ if holds(&head, "<html") => LONGEST_TEXT_BYTES,
        _ => 0,
    })
}
