//! What stops a book from being read, and what only mars it.

use dufresne_model::Place;

use crate::limits::{
    MAX_ADDED_CELLS, MAX_ALL_PICTURES_BYTES, MAX_DEPTH, MAX_PICTURE_BYTES, MAX_STYLE_SHEETS,
};

/// Why a book of several files cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// `META-INF/container.xml` is missing or names no package.
    #[error("the EPUB has no META-INF/container.xml that names its package")]
    NoContainer,
    /// The package file, by its path, is not there.
    #[error("the EPUB's package {0} is missing")]
    MissingPackage(String),
    /// The package's spine is empty.
    #[error("the EPUB lists no chapters")]
    NoChapters,
    /// The spine has an id that the manifest lacks.
    #[error("the EPUB names no file for its chapter {0}")]
    UnlistedChapter(String),
    /// A chapter, by its path, is not among the book's files.
    #[error("the chapter {0} is missing")]
    MissingChapter(String),
    /// A chapter, by its path, is encrypted.
    #[error("the chapter {0} is encrypted (DRM)")]
    EncryptedChapter(String),
    /// The package names no main part, or that is not there.
    #[error("the Word file has no text")]
    NoWordText,
}

/// Something that a document does not show as its file has it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// What is wrong. It displays as a message.
    pub kind: FaultKind,
    /// The page's path among the book's files. Empty for Markdown.
    pub file: String,
    /// Where in that page.
    pub place: Place,
}

/// What is wrong. A picture is given as the book refers to it, and stays as a block without a file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FaultKind {
    /// The book's files do not have it.
    #[error("the picture {0} is missing")]
    MissingPicture(String),
    /// It is given by a URL, or by a path that leaves the book's files.
    #[error("the picture {0} is outside the book, and is not fetched")]
    RemotePicture(String),
    /// It is in another format.
    #[error("the picture {0} is not PNG, JPEG, GIF, WebP or TIFF")]
    UnsupportedPicture(String),
    /// It passes [`MAX_PICTURE_BYTES`].
    #[error("the picture {0} is larger than {most} MiB", most = MAX_PICTURE_BYTES >> 20)]
    PictureTooLarge(String),
    /// With it the pictures pass [`MAX_ALL_PICTURES_BYTES`].
    #[error("the picture {0} takes the book's pictures over {most} MiB", most = MAX_ALL_PICTURES_BYTES >> 20)]
    TooManyPictures(String),
    /// A diagram is typed in a font, by its name, whose letters are laid out in an unknown way.
    #[error("a diagram in the font {0} cannot be read")]
    UnreadFont(String),
    /// A picture, by its name, cannot be looked at for this reason.
    #[error("the picture {0} is not searched for boards, since {1}")]
    UnseenPicture(String, String),
    /// A page, by its number, cannot be read for this reason.
    #[error("page {0} cannot be read, since {1}")]
    UnreadPage(u32, String),
    /// So many pages are only pictures. The text says how their words can be had.
    #[error("only the diagrams are read on {0} {pages} without text; {1}", pages = if *.0 == 1 { "page" } else { "pages" })]
    NoText(u32, String),
    /// A frame or an object, by its element's name.
    #[error("what the <{0}> element embeds is not read")]
    Embedded(String),
    /// The page passes [`MAX_DEPTH`].
    #[error("elements are nested more than {MAX_DEPTH} deep")]
    TooDeep,
    /// The tables pass [`MAX_ADDED_CELLS`].
    #[error("the tables need more than {MAX_ADDED_CELLS} empty cells to keep their columns")]
    TooManyCells,
    /// The page passes [`MAX_STYLE_SHEETS`].
    #[error("the page links more than {MAX_STYLE_SHEETS} style sheets")]
    TooManyStyleSheets,
    /// A page has bytes that do not fit this encoding.
    #[error("some bytes are not {0}")]
    BadBytes(&'static str),
}
