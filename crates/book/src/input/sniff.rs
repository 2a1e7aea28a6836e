//! Recognises a file by its first bytes.

use std::ops::Range;

use super::hexdump;
use super::unpack::Packing;
use crate::{games, sigma};

/// What the raw bytes show a file to be.
pub(super) enum Container {
    Packed(Packing),
    Zip,
    Sigma,
    /// Another kind of Macintosh file, whose data fork lies here.
    MacBinary(Range<usize>),
    Foreign(&'static str),
    None,
}

/// What a file's text shows it to be.
pub(super) enum Prose {
    Games,
    HexDump,
    Text,
    Unknown(&'static str),
}

/// Where a signature stands, the signature, and what to call the file.
const FOREIGN: &[(usize, &[u8], &str)] = &[
    (0, b"%PDF-", "a PDF document"),
    (0, b"\x89PNG", "a PNG picture"),
    (0, b"\xFF\xD8\xFF", "a JPEG picture"),
    (0, b"GIF8", "a GIF picture"),
    (0, b"{\\rtf", "an RTF document; save it as plain text"),
    (0, b"\xD0\xCF\x11\xE0", "an office document; save it as plain text"),
    (0, b"SQLite format 3", "a database"),
    (0, b"Scid.s", "a Scid database; export it as PGN"),
    (0, b"\xFD7zXZ", "packed with xz; unpack it first"),
    (0, b"7z\xBC\xAF", "a 7-Zip archive; unpack it first"),
    (0, b"Rar!\x1A", "a RAR archive; unpack it first"),
    (257, b"ustar", "a tar archive; unpack it first"),
];

pub(super) fn is_zip(head: &[u8]) -> bool {
    matches!(head, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

pub(super) fn container(head: &[u8]) -> Container {
    match head {
        [0x1F, 0x8B, ..] => Container::Packed(Packing::Gzip),
        // The parallel packer begins with a frame that readers skip.
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
            Container::Packed(Packing::Zstd)
        }
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Container::Packed(Packing::Bzip2),
        _ if is_zip(head) => Container::Zip,
        _ if sigma::recognises(head) => Container::Sigma,
        _ => {
            let is_signed = |(at, signature, _): &&(usize, &[u8], &str)| {
                head.get(*at..).is_some_and(|rest| rest.starts_with(signature))
            };
            let foreign = FOREIGN.iter().find(is_signed).map(|known| Container::Foreign(known.2));
            foreign
                .or_else(|| sigma::wrapped_data(head).map(Container::MacBinary))
                .unwrap_or(Container::None)
        }
    }
}

pub(super) fn prose(head: &str) -> Prose {
    let opening = head.trim_start().chars().take(16).collect::<String>().to_ascii_lowercase();
    let controls =
        || head.chars().filter(|c| c.is_control() && !c.is_whitespace() && *c != '\u{1A}').count();
    if opening.is_empty() {
        Prose::Unknown("it is empty")
    } else if ["<!doctype", "<html", "<?xml"].iter().any(|mark| opening.starts_with(mark)) {
        Prose::Unknown("it is a web page or XML; copy the games out of it")
    } else if hexdump::recognises(head) {
        Prose::HexDump
    } else if games::recognises(head) {
        Prose::Games
    } else if controls() * 50 > head.len() {
        Prose::Unknown("it is not text, PGN, PDN, EPD or a Sigma Chess file")
    } else {
        Prose::Text
    }
}
