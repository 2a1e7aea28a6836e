//! Where reading stops rather than exhaust the machine. `docs/reference/limits.md` lists these.

use std::time::Duration;

/// A PDF, a DjVu or a picture.
pub const FILE_BYTES: usize = 512 << 20;

/// The pages of one book.
pub const PAGES: usize = 10_000;

/// One picture, and all those of one page.
pub const PIXELS: u64 = 150_000_000;

/// What one stream of a PDF unpacks to, unless it is a picture.
pub const STREAM_BYTES: u64 = 64 << 20;

/// The letters, strokes and pictures of one page.
pub const MARKS: usize = 400_000;

/// The straight and curved pieces of which those are made.
pub const SEGMENTS: usize = 8_000_000;

/// The words of one page.
pub const WORDS: usize = 20_000;

/// How long Tesseract may take for one page.
pub const RECOGNITION: Duration = Duration::from_secs(180);
