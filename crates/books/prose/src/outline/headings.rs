//! Tells headings, and the items of a list, by their words.

use crate::scan::unmarked;
use crate::words::{List, Word, after_word, split_word, words};

/// A longer line is a sentence, however it is capitalised.
const MOST_WORDS: usize = 12;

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

/// Whether a line is short, and capitalised like a title or a name.
pub(crate) fn is_titled(line: &str) -> bool {
    if line.len() > 200 {
        return false;
    }
    let parts: Vec<&str> = line.split_whitespace().filter(|it| !unmarked(it).is_empty()).collect();
    let is_lower = |word: &str| word.starts_with(char::is_lowercase);
    let own: Vec<Word> = words(line).take(3).collect();
    let is_named =
        |word: &Word| word.sense.is_any(&[List::Chapter, List::Lesson, List::Game, List::Problem]);
    let is_numbered = match &own[..] {
        [first, second] if is_count(first) && is_named(second) => true,
        [first, second, ..] if is_named(first) && is_count(second) => {
            let is_parted =
                |at: usize| parts.get(at).is_some_and(|it| it.contains(['.', ':', '—', '–']));
            own.len() == 2 || !line.trim_end().ends_with('.') && (1..4).any(is_parted)
        }
        _ => {
            parts.first().is_some_and(|it| it.len() > 1 && is_roman(it.trim_end_matches('.')))
                && !line.ends_with('.')
        }
    };
    parts.len() <= MOST_WORDS
        && parts.first().is_some_and(|first| !is_lower(first))
        && parts.last().is_some_and(|last| !last.ends_with([',', ':', ';', '?', '!']))
        && (is_numbered
            || parts.last().is_some_and(|last| !is_lower(last))
                && parts.iter().filter(|it| is_lower(it)).count() * 5 <= parts.len() * 3
                && parts.iter().all(|word| {
                    word.chars().count() <= 4
                        || !is_lower(word)
                        || matches!(*word, "against" | "versus")
                }))
}

pub(super) fn rank(line: &str) -> Option<Rank> {
    let line = unmarked(line).trim_end_matches('.');
    let words: Vec<Word> = words(line).collect();
    let has = |list| words.iter().take(3).any(|word| word.is(list));
    let first = line.split([' ', '.', ':']).next()?;
    let is_counted = words.iter().take(4).any(is_count);
    let is_matter = matches!(&words[..], [only] if only.is(List::Matter)) || names_contents(line);
    if let Ok(number) = line.parse() {
        Some(Rank::Number(number))
    } else if has(List::Chapter) && is_counted || is_matter {
        Some(Rank::Chapter)
    } else if is_roman(first) || has(List::Lesson) && is_counted {
        Some(Rank::Numbered)
    } else if has(List::Game) && is_counted && !line.starts_with(char::is_numeric) {
        Some(Rank::Game)
    } else {
        let asides = [
            List::White,
            List::Black,
            List::Draw,
            List::Resign,
            List::Win,
            List::Solution,
            List::Aside,
            List::Or,
        ];
        let is_aside = words.iter().all(|word| {
            word.sense.is_any(&asides)
                || word.text.chars().count() == 1
                || word.text.starts_with(char::is_numeric)
        });
        let is_plain = line.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit())
            && line.chars().count() > 3
            && !line.contains(['\t', '|'])
            && !line.contains("   ")
            && !is_signature(line)
// Such is an entry of a list of books.
&& (line.matches(". ").count() < 3 || !line.contains(char::is_lowercase));
        (is_plain && !is_aside).then_some(Rank::Plain)
    }
}

/// Whether a short line is such as `Chapter II` or `Game 3`.
pub(crate) fn is_numbered_heading(line: &str) -> bool {
    matches!(rank(line), Some(Rank::Chapter | Rank::Game))
}

/// Where the heading ends in `Example 3.--Now we come to`, and where its paragraph begins.
pub(crate) fn run_in_heading(text: &str) -> Option<(usize, usize)> {
    let counted = after_word(text, &[List::Game])
        .filter(|_| after_word(text, &[List::Variation]).is_none())?;
    let counted =
        after_word(counted, &[List::Numero]).map_or(counted, |it| it.trim_start_matches('.'));
    let (count, after) = split_word(counted.trim_start());
    let rest = after.trim_start_matches('.');
    let rest = rest.strip_prefix("--").or(rest.strip_prefix('—'))?.trim_start();
    let small = rest.split_whitespace().filter(|it| it.starts_with(char::is_lowercase)).count();
    let is_sentence = !rest.is_empty() && (!is_titled(rest) || small > 2);
    (is_sentence && is_count(&Word::new(count)))
        .then_some((text.len() - after.len(), text.len() - rest.len()))
}

/// Whether a heading is only its number, so that the next line completes it.
pub(super) fn is_only_label(title: &str) -> bool {
    words(title).all(|it| {
        is_count(&it) || it.sense.is_any(&[List::Chapter, List::Lesson]) || it.text == "the"
    })
}

pub(crate) fn names_solutions(title: &str) -> bool {
    let words: Vec<Word> = words(title).take(8).collect();
    words.len() <= 7 && words.iter().any(|it| it.is(List::Solutions))
}

pub(crate) fn names_contents(title: &str) -> bool {
    let words: Vec<Word> = words(title).take(4).collect();
    words.len() <= 3 && words.last().is_some_and(|it| it.is(List::Contents))
}

/// The title of a numbered item: "Opening 3" under "The Common Openings".
pub(super) fn item_title(parent: &str, number: u32) -> String {
    let last = words(parent).last().map(|it| it.text).unwrap_or_default();
    match last.strip_suffix('s').filter(|noun| noun.is_ascii() && Word::new(noun).is(List::Game)) {
        Some(noun) => format!("{}{} {number}", noun[..1].to_uppercase(), &noun[1..]),
        None => format!("No. {number}"),
    }
}

/// `A. B. WRITER` under a preface.
fn is_signature(line: &str) -> bool {
    let is_initial = |it: &&str| {
        it.chars().count() == 2 && it.ends_with('.') && it.starts_with(char::is_uppercase)
    };
    matches!(&line.split_whitespace().collect::<Vec<_>>()[..], [initials @ .., _] if initials.len() > 1 && initials.iter().all(is_initial))
}

fn is_roman(word: &str) -> bool {
    (1..=7).contains(&word.len())
        && word.chars().all(|c| matches!(c, 'I' | 'V' | 'X' | 'L'))
        && word != "L"
}

fn roman_value(numeral: &str) -> u32 {
    let values = numeral.chars().rev().map(|it| [1, 5, 10, 50]["IVXL".find(it).unwrap_or(0)]);
    let add = |(sum, most): (u32, u32), value: u32| match value < most {
        true => (sum.saturating_sub(value), most),
        false => (sum + value, value),
    };
    values.fold((0, 0), add).0
}

fn is_count(word: &Word) -> bool {
    word.number().is_some() || word.is(List::Ordinal) || is_roman(&word.text.to_uppercase())
}

/// The start of an item of a list.
pub(crate) struct Item<'a> {
    /// A bullet has none.
    pub(crate) number: Option<u32>,
    /// Whether a word such as "Problem" stands before the number.
    pub(crate) is_named: bool,
    /// Whether that word is "Solution".
    pub(super) is_solution: bool,
    pub(crate) rest: &'a str,
}

/// Whether it is one such as "Problems 1 to 25", which heads a chapter.
pub(super) fn is_range(Item { number, rest, .. }: &Item<'_>) -> bool {
    rest.split(' ').any(|it| it.parse().is_ok_and(|last: u32| Some(last) > *number))
        && rest.split(' ').count() <= 2
        && !rest.contains([',', '('])
}

pub(crate) fn item(text: &str) -> Option<Item<'_>> {
    let text = text.trim_start();
    let bullet = ["- ", "* ", "• ", "+ "].iter().find_map(|it| text.strip_prefix(it));
    let plain = bullet.unwrap_or(text).trim_start_matches(['*', '_', '(']);
    let solution = after_word(plain, &[List::Solution]);
    let mut numbered = solution.unwrap_or(plain);
    // "Solution to", "Lösung der", "Solution du".
    let (link, after_link) = split_word(numbered.trim_start());
    if solution.is_some() && link.starts_with(char::is_alphabetic) && link.chars().count() <= 3 {
        numbered = after_link;
    }
    for lists in [&[List::Problem, List::Diagram][..], &[List::Numero]] {
        numbered = after_word(numbered.trim_start_matches('.'), lists).unwrap_or(numbered);
    }
    let numbered = numbered.trim_start().strip_prefix('№').unwrap_or(numbered);
    let is_named = numbered.len() < plain.len();
    let (digits, after) = split_word(numbered.trim_start_matches(['.', ' ', '#', '°']));
    let closed = after
        .strip_prefix(['.', ')', ':'])
        .filter(|it| !it.starts_with(|c: char| c == '.' || !is_named && c.is_ascii_digit()));
    let roman = || {
        Some(digits)
            .filter(|it| is_named && is_roman(it) && (closed.is_some() || after.trim().is_empty()))
            .map(roman_value)
    };
    match (digits.parse().ok().or_else(roman), closed.or(is_named.then_some(after))) {
        (Some(number), Some(rest)) => {
            let rest = rest.trim_start_matches(['*', '_', ' ', '\t', '—', '–', '-', ',', ':']);
            Some(Item { number: Some(number), is_named, is_solution: solution.is_some(), rest })
        }
        _ => Some(Item { number: None, is_named: false, is_solution: false, rest: bullet? }),
    }
}
