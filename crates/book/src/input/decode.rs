//! Finds a file's encoding, and gives its text in UTF-8 with `\n` for every line end.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{
    MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252, X_MAC_CYRILLIC,
};
use memchr::{memchr, memchr_iter};

use super::markup;
use super::split::count_lines;
use crate::{Finding, FindingKind};

type CodePage = &'static encoding_rs::Encoding;

/// A text encoding, parsed from any of its usual names: `utf-8`, `cp1251`, `koi8-r`, `macintosh`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(CodePage);

/// A name that no encoding has.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an encoding; try utf-8, windows-1252, windows-1251, koi8-r or macintosh")]
pub struct UnknownEncoding(String);

impl std::str::FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        known.map(Self).ok_or_else(|| UnknownEncoding(name.to_owned()))
    }
}

/// The encoding, if it is one in which line ends and brackets are not single ASCII bytes.
pub(super) fn wide_encoding(head: &[u8], given: Option<Encoding>) -> Option<Encoding> {
    let marked = encoding_rs::Encoding::for_bom(head).map(|(encoding, _)| encoding);
    let sample = &head[..head.len().min(1024)];
    let zeros = |parity| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let unmarked = match (zeros(0), zeros(1)) {
        (even, odd) if odd * 8 > sample.len() && odd > 16 * even => Some(UTF_16LE),
        (even, odd) if even * 8 > sample.len() && even > 16 * odd => Some(UTF_16BE),
        _ => None,
    };
    let encoding = marked.or(given.map(|given| given.0)).or(unmarked)?;
    (!encoding.is_ascii_compatible()).then_some(Encoding(encoding))
}

pub(super) fn to_utf8(wide: Encoding, source: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(Some(wide.0)).build(source)
}

/// The code page that some text was taken to be in, and the lines before the first such text.
pub(super) struct Guess(CodePage, u64);

impl Guess {
    pub(super) fn finding(&self, first_line: u64) -> Finding {
        let message = format!(
            "This text is not UTF-8, and is read as {}; --encoding names another",
            self.0.name()
        );
        Finding::note(FindingKind::Encoding, message).on_line(first_line + self.1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Decoder {
    given: Option<CodePage>,
    /// What the start of the file suggests for text that is not UTF-8.
    guessed: Option<CodePage>,
    strips_markup: bool,
}

impl Decoder {
    pub(super) fn new(head: &[u8], given: Option<Encoding>) -> Self {
        let given =
            given.map(|given| given.0).filter(|&given| given != UTF_8 && !head.starts_with(BOM));
        // The head may end in the middle of a character.
        let is_utf8 =
            simdutf8::compat::from_utf8(head).err().is_none_or(|it| it.error_len().is_none());
        let guessed = (given.is_none() && !is_utf8).then(|| guess_code_page(head));
        Self { given, guessed, strips_markup: false }
    }

    pub(super) const fn without_markup(self) -> Self {
        Self { strips_markup: true, ..self }
    }

    pub(super) fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, Option<Guess>) {
        let (text, guess) = self.characters(bytes);
        (if self.strips_markup { markup::strip(&text).into() } else { text }, guess)
    }

    /// Files joined from several sources mix encodings, so each line is judged by itself.
    fn characters(self, bytes: &[u8]) -> (Cow<'_, str>, Option<Guess>) {
        let bytes = bytes.strip_prefix(BOM).unwrap_or(bytes);
        if let Some(given) = self.given {
            return (unify_line_ends(given.decode_without_bom_handling(bytes).0), None);
        }
        let valid = match simdutf8::compat::from_utf8(bytes) {
            Ok(text) => return (unify_line_ends(text.into()), None),
            Err(error) => error.valid_up_to(),
        };
        let code_page = self.guessed.unwrap_or_else(|| guess_code_page(bytes));
        let legacy = |bytes| code_page.decode_without_bom_handling(bytes).0;
        let mut text = String::with_capacity(bytes.len() + bytes.len() / 8);
        for line in lines(bytes) {
            if is_mostly_utf8(line) {
                text.extend(
                    line.utf8_chunks().flat_map(|it| [it.valid().into(), legacy(it.invalid())]),
                );
            } else {
                text += &legacy(line);
            }
        }
        (unify_line_ends(text.into()), Some(Guess(code_page, count_lines(&bytes[..valid]))))
    }
}

const BOM: &[u8] = b"\xEF\xBB\xBF";

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).map(|end| end + 1).chain([bytes.len()]);
    ends.map(move |end| &bytes[std::mem::replace(&mut start, end)..end])
}

fn is_mostly_utf8(line: &[u8]) -> bool {
    let lead = |chunk: std::str::Utf8Chunk<'_>| {
        chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count() as isize
            - !chunk.invalid().is_empty() as isize
    };
    !line.is_ascii() && line.utf8_chunks().map(lead).sum::<isize>() > 0
}

fn unify_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    let (mut unified, mut done) = (String::with_capacity(text.len()), 0);
    for at in memchr_iter(b'\r', text.as_bytes()) {
        unified += &text[done..at];
        done = at + 1;
        if text.as_bytes().get(done) != Some(&b'\n') {
            unified.push('\n');
        }
    }
    (unified + &text[done..]).into()
}

/// The web's detector knows no Macintosh code page and needs more text than a name or two, so
/// its answer must stand against the likeliest others.
fn guess_code_page(bytes: &[u8]) -> CodePage {
    const SAMPLE_LINES: usize = 400;
    let legacy = lines(bytes).filter(|line| !line.is_ascii() && !is_mostly_utf8(line));
    let sample = legacy
        .take(SAMPLE_LINES)
        .flat_map(|line| &line[..line.len().min(4096)])
        .copied()
        .collect::<Vec<u8>>();
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector.feed(&sample, true);
    let detected = detector.guess(None, chardetng::Utf8Detection::Deny);

    let is_from_mac = memchr(b'\n', bytes).is_none() && memchr(b'\r', bytes).is_some();
    let mut candidates = vec![detected, WINDOWS_1252, WINDOWS_1251, MACINTOSH, X_MAC_CYRILLIC];
    candidates.rotate_right(if is_from_mac { 2 } else { 0 });
    let score = |page: &CodePage| plausibility(&page.decode_without_bom_handling(&sample).0);
    let is_multibyte_text =
        !detected.is_single_byte() && sample.iter().filter(|byte| !byte.is_ascii()).count() > 40;
    if is_multibyte_text {
        return detected;
    }
    candidates.into_iter().rev().max_by_key(score).unwrap_or(detected)
}

/// How much the characters beyond ASCII look like parts of words and sentences.
fn plausibility(text: &str) -> i64 {
    let is_latin = |c: char| c < '\u{250}';
    let is_rare = |c: char| "ŸƒªºµˆˇﬁﬂΩπıЂЃѓЉЊЌЋЏђљњќћџЅѕЎў".contains(c);
    let characters: Vec<char> = [' '].into_iter().chain(text.chars()).chain([' ']).collect();
    let judge = |&[before, it, after]: &[char; 3]| {
        let letters = || [before, after].into_iter().filter(|c| c.is_alphabetic());
        if it.is_control() || it == char::REPLACEMENT_CHARACTER {
            -4
        } else if matches!(it, '’' | '–' | '—' | '…' | '\u{A0}' | '½' | '±') {
            1
        } else if !it.is_alphabetic() {
            let is_quote = "‘“”„«»".contains(it) && letters().count() < 2;
            if is_quote { 1 } else { -(letters().count() as i64) }
        } else if it.is_uppercase()
            && (before.is_lowercase() || before.is_uppercase() && after.is_lowercase())
            || it.is_lowercase() && after.is_uppercase()
            || letters().any(|c| is_latin(c) != is_latin(it))
        {
            -2
        } else if is_rare(it) || is_latin(it) && !letters().any(|c| c.is_ascii()) {
            0
        } else {
            letters().count().min(1) as i64 * 2
        }
    };
    characters.array_windows().filter(|window| !window[1].is_ascii()).map(judge).sum()
}
