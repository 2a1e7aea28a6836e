//! What the numerals and the capitals of a book's headings say of their order and their rank.

use std::collections::HashMap;

use dufresne_model::{Book, Level, Section};

fn roman(number: usize) -> String {
    let units = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    "X".repeat(number / 10) + units[number % 10]
}

/// A heading's number, whether a full stop follows it, and its words.
fn numbered(title: &str) -> Option<(usize, bool, &str)> {
    let (numeral, words) = title.split_once(' ')?;
    let number = (1..40).find(|&it| roman(it) == numeral.trim_end_matches('.'))?;
    Some((number, numeral.ends_with('.'), words))
}

/// Where a chapter has other headings between its numbered ones, they stand under those, and the
/// ones in capitals above the rest. The highest rank is 0.
pub(crate) fn ranks(book: &Book) -> Vec<u8> {
    let rank = |it: &Section| match numbered(&it.title) {
        Some(_) => 0,
        None => {
            1 + u8::from(
                it.title.split('(').next().is_some_and(|it| it.contains(char::is_lowercase)),
            )
        }
    };
    let of_chapter = |chapter: &[Section]| {
        let headings = chapter.iter().filter(|it| it.level == Level::Section);
        let is_nested =
            headings.map(rank).skip_while(|&it| it > 0).skip_while(|&it| it == 0).any(|it| it == 0);
        Vec::from_iter(
            chapter
                .iter()
                .map(|it| if is_nested && it.level == Level::Section { rank(it) } else { 0 }),
        )
    };
    book.sections.chunk_by(|_, next| next.level != Level::Chapter).flat_map(of_chapter).collect()
}

/// The new title of each heading that is out of step with the one before and the one after it.
pub(crate) fn retitled(book: &Book) -> HashMap<usize, String> {
    let sections = book.sections.iter().enumerate();
    let headings: Vec<_> =
        sections.filter_map(|(index, it)| Some((index, it.level, numbered(&it.title)?))).collect();
    let retitle = |three: &[(usize, _, (usize, bool, &str))]| {
        let [(_, above, before), (index, level, own), (_, below, after)] = *three else {
            return None;
        };
        let is_between = above == level && below == level && before.0 + 2 == after.0;
        let is_odd = own.0 != before.0 + 1 || !own.1 && before.1 && after.1;
        let stop = if before.1 { "." } else { "" };
        (is_between && is_odd).then(|| (index, format!("{}{stop} {}", roman(before.0 + 1), own.2)))
    };
    headings.windows(3).filter_map(retitle).collect()
}
