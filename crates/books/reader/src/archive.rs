//! The files of a zip archive.

use std::cmp::Ordering;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use dufresne_document::Files;
use dufresne_model::FindingKind;
use zip::ZipArchive;

use crate::limits;
use crate::unpack::{Budget, Fault};

const PAGES: [&str; 3] = ["html", "htm", "xhtml"];
/// What only a page has a use for.
const PARTS: [&str; 10] = ["png", "jpg", "jpeg", "gif", "webp", "tif", "tiff", "svg", "css", "js"];

/// A zip archive, which is read from its end.
pub(crate) trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

pub(crate) struct Archive<'a> {
    zip: ZipArchive<BufReader<&'a mut dyn Seekable>>,
    budget: &'a Budget,
    /// In the archive's order.
    names: Vec<String>,
    /// Why a file that a book asked for could not be had.
    pub(crate) error: Option<io::Error>,
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

impl<'a> Archive<'a> {
    pub(crate) fn open(
        source: &'a mut dyn Seekable,
        budget: &'a Budget,
        depth: usize,
    ) -> io::Result<Self> {
        budget.earn(source.seek(SeekFrom::End(0))?, depth);
        let zip =
            ZipArchive::new(BufReader::new(source)).map_err(|error| Fault::damage(error.into()))?;
        let is_content = |name: &String| {
            !name.ends_with('/')
                && !name.split('/').any(|part| part == "__MACOSX" || part == ".DS_Store")
        };
        let names = (0..zip.len())
            .filter_map(|index| Some(zip.name_for_index(index)?.unwrap_or_default().into_owned()));
        Ok(Self { names: names.filter(is_content).collect(), zip, budget, error: None })
    }

    pub(crate) fn is_epub(&self) -> bool {
        self.names.iter().any(|name| name == "META-INF/container.xml")
    }

    pub(crate) fn is_word(&self) -> bool {
        let has = |start: &str| self.names.iter().any(|name| name.starts_with(start));
        has("_rels/.rels") && has("word/")
    }

    /// Its web pages in the order of their names, an index first.
    pub(crate) fn pages(&self) -> Vec<String> {
        let mut pages: Vec<String> =
            self.names.iter().filter(|it| has_ending(it, &PAGES)).cloned().collect();
        let is_index =
            |name: &str| name.rsplit('/').next().is_some_and(|it| it.starts_with("index."));
        pages.sort_by(|a, b| is_index(b).cmp(&is_index(a)).then_with(|| by_numbers(a, b)));
        pages
    }

    /// Its pictures in the order of their names, if they are all that it holds.
    pub(crate) fn scans(&self) -> Option<Vec<String>> {
        let is_aside = |it: &&String| has_ending(it, &["xml", "db", "ini"]);
        let mut names: Vec<String> =
            self.names.iter().filter(|it| !is_aside(it)).cloned().collect();
        names.sort_by(|a, b| by_numbers(a, b));
        (!names.is_empty() && names.iter().all(|it| dufresne_pages::is_picture_name(it)))
            .then_some(names)
    }

    /// The one file that the pictures belong to, if that is all that it holds.
    pub(crate) fn illustrated(&self) -> Option<String> {
        let mut texts = self.names.iter().filter(|it| !has_ending(it, &PARTS));
        let only = texts.next().filter(|_| texts.next().is_none())?;
        (has_ending(only, &PAGES) || has_ending(only, &["md", "markdown"])).then(|| only.clone())
    }

    /// The files that are no page, and no part of one.
    pub(crate) fn others(&self) -> Vec<String> {
        let has_pages = self.names.iter().any(|it| has_ending(it, &PAGES));
        let is_part = |name: &str| {
            has_ending(name, &PAGES)
                || has_ending(name, &PARTS) && (has_pages || self.names.len() > 1)
        };
        self.names.iter().filter(|it| !is_part(it)).cloned().collect()
    }

    pub(crate) fn member(&mut self, name: &str) -> io::Result<impl Read> {
        match self.zip.by_name(name) {
            Ok(member) => Ok(self.budget.watch(member)),
            Err(error) => Err(Fault::of_kind(
                FindingKind::Damaged,
                format!("`{name}` cannot be unpacked: {error}"),
            )),
        }
    }
}

impl Files for Archive<'_> {
    fn read(&mut self, path: &str) -> Option<Vec<u8>> {
        self.zip.index_for_name(path).filter(|_| self.error.is_none())?;
        let mut bytes = Vec::new();
        let most = limits::WHOLE_FILE_BYTES as u64;
        match self.member(path).and_then(|it| it.take(most + 1).read_to_end(&mut bytes)) {
            Ok(length) if length as u64 <= most => return Some(bytes),
            Ok(_) => {
                self.error =
                    Some(Fault::limit(format!("`{path}` is over the limit of {} MiB", most >> 20)))
            }
            Err(error) => self.error = Some(error),
        }
        None
    }
}

/// `2.html` comes before `10.html`.
pub(crate) fn by_numbers(first: &str, second: &str) -> Ordering {
    let key = |name: &str| {
        let parts = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        parts
            .map(|it| (if it[0].is_ascii_digit() { it.len() } else { 0 }, it.to_vec()))
            .collect::<Vec<_>>()
    };
    key(first).cmp(&key(second))
}
