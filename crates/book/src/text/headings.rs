//! Tells the headings of a plain text by their words.

use super::footnotes::unmarked;
use crate::problem::small_number;

/// A longer line is a sentence, however it is capitalised.
const MOST_WORDS: usize = 10;
const PARTS: [&str; 5] = ["book", "part", "chapter", "section", "volume"];
const GAMES: [&str; 6] = ["game", "opening", "example", "ending", "partie", "study"];
/// What stands before and after a book's chapters.
const MATTER: [&str; 11] = [
    "contents",
    "table of contents",
    "preface",
    "foreword",
    "introduction",
    "notes",
    "appendix",
    "index",
    "afterword",
    "glossary",
    "bibliography",
];
/// Capitalised words that stand alone among moves.
const ASIDES: [&str; 12] = [
    "white", "black", "red", "drawn", "draw", "resigns", "after", "or", "best", "forced", "wins",
    "solution",
];

/// What a short line's own words make it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rank {
    Chapter,
    /// It begins with a Roman numeral, or is a numbered lesson.
    Numbered,
    Game,
    /// A number alone.
    Number(u32),
    /// Only its neighbours can tell whether it is a heading.
    Plain,
}

fn words(line: &str) -> Vec<String> {
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Whether a line is short, and capitalised like a title or a name.
pub(super) fn is_titled(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().filter(|it| !unmarked(it).is_empty()).collect();
    let is_lower = |word: &str| word.starts_with(char::is_lowercase);
    let is_numbered = rank(line).is_some_and(|it| matches!(it, Rank::Chapter | Rank::Numbered))
        && words.iter().take(2).any(|word| {
            is_roman(word.trim_end_matches(['.', ':'])) && word.len() > 1
                || word.trim_end_matches(['.', ':']).parse::<u32>().is_ok()
        })
        && !line.ends_with('.');
    words.len() <= MOST_WORDS
        && words.first().is_some_and(|first| !is_lower(first))
        && words.last().is_some_and(|last| !last.ends_with([',', ':', ';', '?', '!']))
        && (is_numbered
            || words.last().is_some_and(|last| !is_lower(last))
                && words.iter().all(|word| word.chars().count() <= 4 || !is_lower(word)))
}

pub(super) fn rank(line: &str) -> Option<Rank> {
    let line = unmarked(line).trim_end_matches('.');
    let words = words(line);
    let has = |known: &[&str]| words.iter().take(3).any(|word| known.contains(&word.as_str()));
    let first = line.split([' ', '.', ':']).next()?;
    let is_counted = words.iter().take(4).any(|word| is_count(word));
    if let Ok(number) = line.parse() {
        Some(Rank::Number(number))
    } else if has(&PARTS) && is_counted || MATTER.contains(&words.join(" ").as_str()) {
        Some(Rank::Chapter)
    } else if is_roman(first) || has(&["lesson"]) && is_counted {
        Some(Rank::Numbered)
    } else if has(&GAMES) && is_counted {
        Some(Rank::Game)
    } else {
        let is_aside = words.iter().all(|word| ASIDES.contains(&word.as_str()));
        let is_plain = line.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit())
            && line.chars().count() > 3
            && !line.contains(['\t', '|']);
        (is_plain && !is_aside).then_some(Rank::Plain)
    }
}

/// Whether a heading is only its number, so that the next line completes it.
pub(super) fn is_only_label(title: &str) -> bool {
    words(title).iter().all(|it| is_count(it) || PARTS.contains(&it.as_str()) || it == "lesson")
}

pub(super) fn names_solutions(title: &str) -> bool {
    let words = words(title);
    words.len() <= 7 && words.iter().any(|it| matches!(it.as_str(), "solutions" | "answers"))
}

/// The title of a numbered item: "Opening 3" under "The Common Openings".
pub(super) fn item_title(parent: &str, number: u32) -> String {
    let last = words(parent).pop().unwrap_or_default();
    match GAMES.iter().find(|&&noun| last.strip_suffix('s') == Some(noun)) {
        Some(noun) => format!("{}{} {number}", noun[..1].to_uppercase(), &noun[1..]),
        None => format!("No. {number}"),
    }
}

fn is_roman(word: &str) -> bool {
    (1..=6).contains(&word.len()) && word.chars().all(|c| matches!(c, 'I' | 'V' | 'X'))
}

fn is_count(word: &str) -> bool {
    let ordinals = "first second third fourth fifth sixth seventh eighth ninth tenth last";
    small_number(word).is_some()
        || is_roman(&word.to_uppercase())
        || ordinals.split(' ').any(|it| it == word)
}

/// The two names on a line such as `Smith – Jones`, or at the head of two columns.
pub(super) fn players(line: &str) -> Option<[&str; 2]> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '|' | '*'));
    let line = line.strip_prefix(['#']).map_or(line, |it| it.trim_start_matches([' ', '|']));
    let signs = ["\t", "|", "  ", " – ", " — ", " - ", " vs. ", " vs "];
    let (first, second) = signs.iter().find_map(|sign| line.split_once(sign))?;
    let names = [first, second].map(unmarked);
    names.iter().all(|it| it.starts_with(char::is_uppercase) && !it.contains('|')).then_some(names)
}
