//! What a page shows, with no knowledge of games.
//!
//! Plain text, Markdown, HTML, EPUB and Word all become a [`Document`], whose words know where they stand
//! in their file. Reading fails only if a whole chapter cannot be had. Anything less, such as a
//! missing picture or one of the [`limits`] being passed, is listed among the document's faults.
//!
//! ```
//! use dufresne_document::{Block, NoFiles, from_html};
//!
//! let page = "<h1>Endings</h1>\n<p>Take the <i>opposition</i>.";
//! let document = from_html(page, "endings.html", &mut NoFiles);
//!
//! let Block::Paragraph(text) = &document.blocks[1] else { panic!() };
//! assert_eq!(text.words(), "Take the opposition.");
//! let place = text.place_of(text.spans()[0].range.start);
//! assert_eq!((place.line, place.column), (2, 16));
//! ```

mod correct;
mod cut;
mod decode;
mod document;
mod epub;
mod fault;
mod files;
mod footnote;
mod gutenberg;
mod html;
pub mod limits;
mod markdown;
mod markup;
mod page_mark;
mod plain;
mod recognise;
mod shape;
mod word;

pub use correct::correct;
pub use decode::{BadBytes, declared_encoding, decode};
pub use document::{Block, Diagram, Document, Footnote, Legibility, UNCLEAR_FIGURINE};
pub use encoding_rs::Encoding;
pub use epub::from_epub;
pub use fault::{Error, Fault, FaultKind};
pub use files::{Files, Folder, NoFiles};
pub use html::{from_html, from_html_pages};
pub use markdown::from_markdown;
pub use plain::from_text;
pub use recognise::{is_html, is_markdown};
pub use word::{from_word, typed_board};
