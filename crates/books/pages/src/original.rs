//! A book's pages, in whichever file they are.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use image::DynamicImage;
use tempfile::TempDir;
use twox_hash::XxHash3_64;

use crate::djvu::Djvu;
use crate::error::Error;
use crate::pdf::{self, Pdf};
use crate::scan::{self, Layer, Tesseract};
use crate::sheet::Sheet;
use crate::workers::guarded;
use crate::{cache, limits, picture};

/// The longer side in pixels of a page as it is read, and as it is shown.
const READ_SIDE: u32 = 3_400;
const SHOWN_SIDE: u32 = 2_200;
/// A PDF may have other bytes before its mark.
const PDF_LEAD: usize = 1024;

/// The pages of a book.
pub struct Original {
    pages: Kind,
    /// Of its file, if it is one.
    hash: u64,
}

enum Kind {
    Pdf(Box<Pdf>),
    Djvu(Box<Djvu>),
    Picture(Vec<u8>),
    Tiff(Vec<u8>, Vec<u64>),
    /// With their folder, if that is to go when they are no longer needed.
    Files(Vec<PathBuf>, #[expect(dead_code, reason = "it is only dropped")] Option<TempDir>),
}

fn is_pdf(head: &[u8]) -> bool {
    let lead = memchr::memmem::find(&head[..head.len().min(PDF_LEAD)], b"%PDF-");
    lead.is_some_and(|at| at == 0 || memchr::memmem::find(&head[at..], b" 0 obj").is_some())
}

/// Whether a file that begins so is a PDF, a DjVu or a picture.
pub fn recognises(head: &[u8]) -> bool {
    let starts: [&[u8]; 5] = [b"AT&TFORM", b"\x89PNG", b"\xFF\xD8\xFF", b"GIF87a", b"GIF89a"];
    starts.iter().any(|it| head.starts_with(it))
        || head.starts_with(b"RIFF") && head.get(8..12) == Some(b"WEBP")
        || matches!(head, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..])
        || picture::is_tiff(head)
        || is_pdf(head)
}

/// Whether a file of this name is a picture.
pub fn is_picture_name(name: &str) -> bool {
    let endings = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff"];
    name.rsplit_once('.')
        .is_some_and(|(_, own)| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn whole(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = File::open(path)
        .and_then(|it| it.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    let length = read.map_err(|cause| {
        Error::Unreadable(format!("{} cannot be opened: {cause}", path.display()))
    })?;
    if length > limits::FILE_BYTES { Err(Error::TooLong) } else { Ok(bytes) }
}

impl Original {
    /// A file that this crate [`recognises`].
    ///
    /// # Errors
    /// If it is encrypted, too damaged to have pages, or past one of the [`limits`].
    pub fn open(file: Vec<u8>) -> Result<Self, Error> {
        let hash = XxHash3_64::oneshot(&file);
        let pages = guarded(|| match &file[..] {
            all if all.len() > limits::FILE_BYTES => Err(Error::TooLong),
            [b'A', b'T', b'&', b'T', ..] => Ok(Kind::Djvu(Box::new(Djvu::open(file)?))),
            head if picture::is_tiff(head) => {
                picture::tiff_pages(&file).map(|it| Kind::Tiff(file, it))
            }
            head if is_pdf(head) => Ok(Kind::Pdf(Box::new(Pdf::open(file)?))),
            _ => Ok(Kind::Picture(file)),
        });
        Self { pages: pages?, hash }.checked()
    }

    /// A picture for each page, in order. Their `folder` is deleted with this.
    ///
    /// # Errors
    /// If there are none, or too many.
    pub fn of_pictures(files: Vec<PathBuf>, folder: Option<TempDir>) -> Result<Self, Error> {
        Self { pages: Kind::Files(files, folder), hash: 0 }.checked()
    }

    fn checked(self) -> Result<Self, Error> {
        match self.count() {
            0 => Err(Error::NoPages),
            1..=limits::PAGES => Ok(self),
            _ => Err(Error::TooManyPages),
        }
    }

    pub(crate) fn count(&self) -> usize {
        match &self.pages {
            Kind::Pdf(pdf) => pdf.count(),
            Kind::Djvu(djvu) => djvu.count(),
            Kind::Picture(_) => 1,
            Kind::Tiff(_, pages) => pages.len(),
            Kind::Files(files, _) => files.len(),
        }
    }

    /// Its title and author, and the titles of its bookmarks with their depths.
    pub(crate) fn about(&self) -> ([String; 2], Vec<(String, u8)>) {
        let about = guarded(|| match &self.pages {
            Kind::Pdf(pdf) => Ok((pdf.names(), pdf.outline())),
            Kind::Djvu(djvu) => Ok((Default::default(), djvu.outline())),
            _ => Ok(Default::default()),
        });
        about.unwrap_or_default()
    }

    /// The page with this index as a JPEG.
    pub(crate) fn picture(&self, index: usize) -> Option<Vec<u8>> {
        let drawn = guarded(|| match &self.pages {
            Kind::Pdf(pdf) => pdf.picture(index, SHOWN_SIDE),
            Kind::Djvu(djvu) => Ok(djvu.page(index, SHOWN_SIDE)?.0),
            Kind::Picture(file) => picture::decode(file),
            Kind::Tiff(file, pages) => picture::decode_tiff_page(file, pages[index]),
            Kind::Files(files, _) => picture::decode(&whole(&files[index])?),
        });
        picture::jpeg(drawn.ok()?, SHOWN_SIDE)
    }

    /// Reads any page by its index. It is for one thread, and remembers the fonts that it meets.
    pub(crate) fn reader<'a>(
        &'a self,
        tesseract: &'a Tesseract,
        cache: Option<&'a Path>,
    ) -> impl FnMut(usize) -> Result<Sheet, Error> {
        let mut memory = pdf::Memory::default();
        move |index| {
            let look = |picture: DynamicImage, layer| {
                scan::read(&picture::grey(picture)?, layer, tesseract)
            };
            let own = if let Kind::Files(files, _) = &self.pages {
                whole(&files[index])?
            } else {
                Vec::new()
            };
            let (hash, page) =
                if own.is_empty() { (self.hash, index) } else { (XxHash3_64::oneshot(&own), 0) };
            let read = || match &self.pages {
                Kind::Pdf(pdf) => pdf.sheet(index, &mut memory, tesseract),
                Kind::Djvu(djvu) => {
                    djvu.page(index, READ_SIDE).and_then(|it| look(it.0, Layer::Boxes(it.1)))
                }
                Kind::Picture(file) => look(picture::decode(file)?, Layer::None),
                Kind::Tiff(file, pages) => {
                    look(picture::decode_tiff_page(file, pages[index])?, Layer::None)
                }
                Kind::Files(..) => look(picture::decode(&own)?, Layer::None),
            };
            let sheet = cache::kept(cache, &format!("{hash} {page} {}", tesseract.name()), || {
                guarded(read)
            });
            if sheet.is_err() {
                memory = pdf::Memory::default();
            }
            sheet.and_then(|it| {
                if it.words.len() > limits::WORDS { Err(Error::TooIntricate) } else { Ok(it) }
            })
        }
    }
}
