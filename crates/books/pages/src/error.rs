//! Why a book, or one of its pages, cannot be read.

use crate::limits;

/// Each message goes on from "since".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Error {
    #[error("it is protected by a password; save a copy without one")]
    Password,
    #[error("it is encrypted (DRM)")]
    Encrypted,
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("it is damaged or cut short: {0}")]
    Undecoded(String),
    #[error("its pages are in other files; save it as one bundled DjVu")]
    Indirect,
    #[error("it has no pages")]
    NoPages,
    #[error("it has more than the limit of {} pages", limits::PAGES)]
    TooManyPages,
    #[error("it is over the limit of {} MiB", limits::FILE_BYTES >> 20)]
    TooLong,
    #[error("it is over the limit of {} million pixels", limits::PIXELS / 1_000_000)]
    TooManyPixels,
    #[error("a part of it unpacks to more than the limit of {} MiB", limits::STREAM_BYTES >> 20)]
    UnpacksTooFar,
    #[error("it is over the limit of {} marks or {} words", limits::MARKS, limits::WORDS)]
    TooIntricate,
    #[error("{0}")]
    Unreadable(String),
    #[error("Tesseract {0}")]
    Tesseract(String),
}

impl Error {
    /// Whether one of the [`limits`] is the cause.
    pub const fn is_limit(&self) -> bool {
        use Error::{TooIntricate, TooLong, TooManyPages, TooManyPixels, UnpacksTooFar};
        matches!(self, TooManyPages | TooLong | TooManyPixels | UnpacksTooFar | TooIntricate)
    }
}
