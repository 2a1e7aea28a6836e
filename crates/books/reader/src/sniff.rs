//! Recognises a file by its first bytes.

use std::ops::Range;

use dufresne_document::{from_text, is_html};
use dufresne_formats::records::Layout;
use dufresne_formats::{games, sigma};

use crate::hexdump;
use crate::unpack::Packing;

/// What the raw bytes show a file to be.
pub(crate) enum Container {
    Packed(Packing),
    Zip,
    Sigma,
    /// A PDF, a DjVu or a picture.
    Pages,
    /// Another kind of Macintosh file, whose data fork lies here.
    MacBinary(Range<usize>),
    Foreign(&'static str),
    None,
}

/// What a file's text shows it to be.
pub(crate) enum Prose {
    /// Perhaps within what a forum or a mail has put round them.
    Games {
        is_marked_up: bool,
    },
    HexDump,
    Text,
    Unknown(&'static str),
}

/// Where a signature stands, the signature, and what to call the file.
const FOREIGN: &[(usize, &[u8], &str)] = &[
    (0, b"{\\rtf", "an RTF document; save it as .docx"),
    (
        0,
        b"\xD0\xCF\x11\xE0",
        "an office document that is old or has a password; save it as .docx without one",
    ),
    (4, b"ftyphei", "a HEIC photograph; save it as JPEG"),
    (4, b"ftypavi", "an AVIF picture; save it as PNG or JPEG"),
    (0, b"SQLite format 3", "a database"),
    (0, b"Scid.s", "a Scid database; export it as PGN"),
    (0, b"\xFD7zXZ", "packed with xz; unpack it first"),
    (0, b"7z\xBC\xAF", "a 7-Zip archive; unpack it first"),
    (0, b"Rar!\x1A", "a RAR archive; unpack it first"),
    (257, b"ustar", "a tar archive; unpack it first"),
];

pub(crate) fn is_zip(head: &[u8]) -> bool {
    matches!(head, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

pub(crate) fn container(head: &[u8]) -> Container {
    match head {
        [0x1F, 0x8B, ..] => Container::Packed(Packing::Gzip),
        // The parallel packer begins with a frame that readers skip.
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
            Container::Packed(Packing::Zstd)
        }
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Container::Packed(Packing::Bzip2),
        _ if is_zip(head) => Container::Zip,
        _ if dufresne_pages::recognises(head) => Container::Pages,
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

/// `bare` is `head` without its markup.
pub(crate) fn prose(head: &str, bare: &str) -> Prose {
    let opening = head.trim_start().chars().take(16).collect::<String>().to_ascii_lowercase();
    let is_page =
        ["<!doctype", "<html", "<?xml", "<!--"].iter().any(|mark| opening.starts_with(mark));
    let controls =
        || head.chars().filter(|c| c.is_control() && !c.is_whitespace() && *c != '\u{1A}').count();
    let is_marked_up = bare != head && games::recognises(bare);
    if opening.is_empty() {
        Prose::Unknown("it is empty")
    } else if is_page && is_html(head) {
        Prose::Text
    } else if opening.starts_with("<?xml") {
        Prose::Unknown("it is XML; copy the games out of it")
    } else if Layout::is_json(head) {
        Prose::Unknown("it is JSON, but nothing in it is called `pgn`, `moves` or `fen`")
    } else if hexdump::recognises(head) {
        Prose::HexDump
    } else if (is_marked_up || games::recognises(head)) && !opens_as_book(head) {
        Prose::Games { is_marked_up }
    } else if head.matches('\0').count() * 4 > head.len() {
        Prose::Unknown(
            "it is not text, or is UTF-16 without its mark, which --encoding utf-16le or utf-16be reads",
        )
    } else if controls() * 50 > head.len() {
        Prose::Unknown("it is not text, PGN, PDN, EPD or a Sigma Chess file")
    } else {
        Prose::Text
    }
}

/// Whether what stands above the first game with tags is a book, to which the games are an appendix.
fn opens_as_book(head: &str) -> bool {
    let above =
        head.split_inclusive('\n').take_while(|line| !games::starts_with_tag(line.trim_start()));
    let above = &head[..above.map(str::len).sum()];
    !above.trim().is_empty() && dufresne_prose::is_book(&from_text(above))
}
