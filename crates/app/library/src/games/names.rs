//! Text as searches compare it, and names as people spell them in different ways.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Letters that Unicode does not part into a plain one and its accent.
const STROKED: [(char, &str); 12] = [
    ('ł', "l"),
    ('ø', "o"),
    ('đ', "d"),
    ('ð', "d"),
    ('ħ', "h"),
    ('ŧ', "t"),
    ('ı', "i"),
    ('ß', "ss"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('þ', "th"),
    ('’', "'"),
];
/// How these are written where there are only the letters of English.
const SPELT_OUT: [(char, &str); 6] =
    [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('ø', "oe"), ('å', "aa"), ('đ', "dj")];
/// Parts a name's two spellings in the index.
const OR: char = '\n';

fn respelt(letters: impl Iterator<Item = char>, table: &[(char, &str)]) -> String {
    let mut out = String::new();
    for letter in letters.flat_map(char::to_lowercase) {
        match table.iter().find(|it| it.0 == letter) {
            Some((_, plain)) => out += plain,
            None => out.push(letter),
        }
    }
    out
}

/// Text as searches compare it: without case, accents or strokes, with one space between words
/// and one after a comma.
pub fn folded(text: &str) -> String {
    match text.is_ascii() {
        true => spaced(text.bytes().map(|it| char::from(it.to_ascii_lowercase() & 0x7F))),
        false => spaced(respelt(text.nfkd().filter(|&c| !is_combining_mark(c)), &STROKED).chars()),
    }
}

fn spaced(letters: impl Iterator<Item = char>) -> String {
    let (mut out, mut is_due) = (String::with_capacity(letters.size_hint().0 + 2), false);
    for letter in letters {
        if !letter.is_whitespace() {
            if is_due && !out.is_empty() {
                out.push(' ');
            }
            out.push(letter);
        }
        is_due = letter == ',' || letter.is_whitespace();
    }
    out
}

/// A name as the index has it: folded, and once more with its umlauts spelt out, if it has any.
pub(super) fn spellings(name: &str) -> String {
    let plain = folded(name);
    let long = (!name.is_ascii()).then(|| folded(&respelt(name.nfc(), &SPELT_OUT)));
    match long.filter(|it| *it != plain) {
        Some(long) => format!("{plain}{OR}{long}"),
        None => plain,
    }
}

pub(super) fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split([' ', ',', '.', '-', '_']).filter(|it| !it.is_empty())
}

/// Each word of a name, in both its spellings.
fn word_pairs(spellings: &str) -> Vec<[&str; 2]> {
    let (plain, long) = spellings.split_once(OR).unwrap_or((spellings, spellings));
    words(plain).zip(words(long)).map(<[&str; 2]>::from).collect()
}

/// A number that is the same for all usual spellings of a name, with its words in any order.
pub(super) fn key(spellings: &str) -> u64 {
    const PRIME: u64 = 0x0100_0000_01B3;
    let word_key = |word: &str| {
        let (mut key, mut last) = (PRIME, 0);
        for byte in word.bytes() {
            let is_added =
                matches!([last, byte], [b'a' | b'o' | b'u', b'e'] | [b'a', b'a'] | [b'd', b'j']);
            if !is_added {
                (key, last) = ((key ^ u64::from(byte)).wrapping_mul(PRIME), byte);
            }
        }
        dufresne_game::mix_key([key])
    };
    words(spellings.split(OR).next().unwrap_or_default()).map(word_key).fold(0, u64::wrapping_add)
}

/// What a user has typed of a name.
pub(super) struct Sought<'a> {
    spellings: &'a str,
    words: Vec<[&'a str; 2]>,
}

impl<'a> Sought<'a> {
    /// It takes [`spellings`].
    pub(super) fn new(spellings: &'a str) -> Self {
        Self { spellings, words: word_pairs(spellings) }
    }

    /// Whether a name holds it as it stands, or has all its words in any order. An initial, or the
    /// last word that is typed, need only be the start of one.
    pub(super) fn is_in(&self, name: &str) -> bool {
        if self.spellings.split(OR).any(|it| name.contains(it)) {
            return true;
        }
        let occurs = |word: &[&str; 2]| word.iter().any(|it| name.contains(it));
        if self.words.len() < 2 || !self.words.iter().all(occurs) {
            return false;
        }
        let mut left = word_pairs(name);
        let mut take = |word: &[&str; 2], fits: fn(&str, &str) -> bool| {
            let found =
                left.iter().position(|own| own.iter().any(|a| word.iter().any(|b| fits(a, b))));
            found.map(|at| left.remove(at)).is_some()
        };
        let mut parts = Vec::from_iter(self.words.iter().enumerate());
        parts.retain(|it| !take(it.1, |own, typed| own == typed));
        parts.into_iter().all(|(at, word)| {
            let may_be_short = at + 1 == self.words.len() || word[0].chars().count() == 1;
            may_be_short && take(word, |own, typed| own.starts_with(typed))
        })
    }
}
