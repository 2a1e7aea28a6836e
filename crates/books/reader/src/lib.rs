//! Opens any game book: a PGN or PDN file, a list of positions, a Sigma Chess collection, a
//! typed book as text, Markdown, HTML, EPUB or Word, a PDF, a scan or a photograph.
//! It unpacks the file, recognises it by its content,
//! and hands it to its reader. What is wrong is reported as findings, and nothing is lost.
//!
//! ```
//! use dufresne_formats::{Options, write_book};
//! use dufresne_reader::read;
//!
//! let reading = read("1. e4 e5 2. Sf3 {Angriff} Sc6 3. Lb6".as_bytes(), &Options::default());
//! assert_eq!(reading.book.sections[0].line.steps.len(), 4);
//!
//! let error = reading.findings.iter().find(|finding| finding.is_error()).unwrap();
//! assert_eq!(error.printed.as_deref(), Some("Lb6"));
//! assert!(write_book(&reading.book, None).contains("2. Nf3 {Angriff} 2... Nc6"));
//! ```
//!
//! [`read`] holds the whole book. [`check`] and [`stream`] take files of any size in constant
//! memory, on several threads.

mod archive;
mod beside;
mod collector;
mod decode;
mod hexdump;
mod job;
mod limits;
mod markup;
mod pages;
mod parallel;
mod read;
mod scans;
mod sniff;
mod split;
mod unpack;

pub use dufresne_pages::{limits::FILE_BYTES as PAGES_BYTES, recognises as has_pages};
pub use job::Input;
pub use read::{Reading, check, read, read_written, source_text, stream};
pub use scans::in_folder as pictures_in;
