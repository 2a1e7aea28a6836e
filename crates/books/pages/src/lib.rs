//! PDF, DjVu, scans and photographs as a [`Document`](dufresne_document::Document).
//!
//! 1. Each page of an [`Original`] becomes a sheet of words and boards, with their places: by the
//!    marks that draw it (`pdf`), or by looking at its picture (`scan`).
//! 2. `layout` puts all sheets into reading order, as headings, paragraphs and diagrams.
//!
//! ```
//! use dufresne_document::Block;
//! use dufresne_formats::Options;
//! use dufresne_pages::{Original, read};
//!
//! let pdf = "%PDF-1.4
//!     1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
//!     2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
//!     3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 300 300] /Contents 4 0 R
//!         /Resources <</Font <</F <</Subtype /Type1 /BaseFont /Times-Roman>> >> >> >> endobj
//!     4 0 obj <</Length 39>> stream\nBT /F 9 Tf 20 150 Td (1. e4 e5) Tj ET  \nendstream endobj
//!     trailer <</Root 1 0 R>>";
//! let document = read(Original::open(pdf.into())?, &Options::default())?;
//!
//! assert!(matches!(&document.blocks[..], [Block::Paragraph(it)] if it.words() == "1. e4 e5"));
//! # Ok::<(), dufresne_pages::Error>(())
//! ```

mod cache;
mod djvu;
mod error;
mod illustrations;
mod layout;
pub mod limits;
mod original;
mod pdf;
mod picture;
mod read;
mod scan;
mod sheet;
mod workers;

pub use error::Error;
pub use illustrations::read_illustrations;
pub use original::{Original, is_picture_name, recognises};
pub use read::read;
