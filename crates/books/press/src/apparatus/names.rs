//! The index of players and composers.

use std::collections::BTreeMap;

use dufresne_model::Book;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A book with fewer names needs no index.
const FEWEST_NAMES: usize = 3;
const TITLES: [&str; 9] = ["dr", "mr", "mrs", "miss", "prof", "herr", "abbé", "rev", "sir"];

pub(crate) struct Name {
    /// With the surname first.
    pub(crate) name: String,
    /// The indices of its games and problems, in order.
    pub(crate) sections: Vec<usize>,
}

pub(super) fn index(book: &Book) -> Vec<Name> {
    let mut names: BTreeMap<String, Name> = BTreeMap::new();
    for (index, section) in book.sections.iter().enumerate() {
        // Studies and courses keep their headings in the players' tags.
        let is_game = !section.line.steps.is_empty() && section.exercise().is_none();
        let players = section.tags.known("White").zip(section.tags.known("Black"));
        let players = players.filter(|_| is_game).into_iter().flat_map(<[&str; 2]>::from);
        for name in players.chain(section.tags.known("Composer")).filter_map(surname_first) {
            let key = name.to_lowercase().nfd().filter(|&it| !is_combining_mark(it)).collect();
            let sections =
                &mut names.entry(key).or_insert(Name { name, sections: Vec::new() }).sections;
            sections.extend((sections.last() != Some(&index)).then_some(index));
        }
    }
    if names.len() < FEWEST_NAMES { Vec::new() } else { names.into_values().collect() }
}

/// "Dr. A. Weber of Kiel" becomes "Weber, Dr. A., of Kiel". Mere initials name nobody.
fn surname_first(name: &str) -> Option<String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_word = |it: &str| {
        let word = it.trim_matches(['.', ',']).to_lowercase();
        word.chars().filter(|it| it.is_alphabetic()).count() > 1 && !TITLES.contains(&word.as_str())
    };
    let is_nobody =
        ["white", "black", "nn", "n.n.", "amateur"].contains(&name.to_lowercase().as_str());
    if is_nobody || !name.split([' ', '.']).any(is_word) {
        return None;
    }
    let (own, place) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let place = if place.is_empty() { String::new() } else { format!(",{place}") };
    Some(match own.rsplit_once(' ') {
        Some((given, surname))
            if !own.contains(',') && is_word(surname) && !own.contains(char::is_numeric) =>
        {
            format!("{}, {given}{place}", surname.trim_end_matches('.'))
        }
        _ if own.ends_with(',') => name,
        _ => format!("{own}{place}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_surname_comes_first() {
        for (name, listed) in [
            ("Dr. E. Lasker of Berlin", Some("Lasker, Dr. E., of Berlin")),
            ("Morphy, Paul", Some("Morphy, Paul")),
            ("Anderssen A.", Some("Anderssen A.")),
            ("Stockfish 15", Some("Stockfish 15")),
            ("Mr. S.", None),
            ("NN", None),
        ] {
            assert_eq!(surname_first(name).as_deref(), listed);
        }
    }
}
