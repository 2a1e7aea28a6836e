//! The names of a game's players.

use dufresne_game::Side;

use crate::passage::Passage;
use crate::scan::unmarked;
use crate::words::{Word, split_word};

/// White's name and Black's, from the passages above a game's first move, and the indices of
/// those that say nothing else.
pub(super) fn find(above: &[Passage], starter: Side) -> Option<([String; 2], Vec<usize>)> {
    let labelled = Side::ALL
        .iter()
        .map(|&side| above.iter().rev().take(6).find_map(|it| after_label(it.words(), side)));
    if let [Some(white), Some(black)] = labelled.collect::<Vec<_>>()[..] {
        return Some((
            [white, black].map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")),
            Vec::new(),
        ));
    }
    let is_name = |it: &Passage| {
        !unmarked(it.words()).contains(|c: char| c.is_ascii_digit()) && !it.names_sides()
    };
    let heads = (0..above.len()).rev().take_while(|&at| {
        above[at].is_short() || above[at].text.is_blank() && !above[at].is_diagram()
    });
    let heads: Vec<usize> =
        heads.filter(|&at| above[at].is_short() && is_name(&above[at])).collect();
    let (taken, mut names) = match heads.iter().find_map(|&at| Some((at, pair(above[at].words())?)))
    {
        Some((at, names)) => (vec![at], names),
        None if let [second, first] = heads[..] => {
            (heads, [first, second].map(|at| unmarked(above[at].words())))
        }
        None => return None,
    };
    // The first name is the first player's.
    names.rotate_left(usize::from(starter == Side::Black));
    Some((names.map(str::to_owned), taken))
}

/// The name in `White: J. R. Capablanca.`
fn after_label(text: &str, side: Side) -> Option<&str> {
    let is_label = |before: &str| {
        Word::new(before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default())
            .sense
            .side()
    };
    let colon =
        text.match_indices(':').map(|it| it.0).find(|&at| is_label(&text[..at]) == Some(side))?;
    let rest = text[colon + 1..].trim_start();
    let other = rest
        .find(':')
        .filter(|&at| is_label(&rest[..at]).is_some())
        .map(|at| rest[..at].trim_end_matches(char::is_alphabetic));
    let name = unmarked(other.unwrap_or(rest)).trim_end_matches([' ', '\n', ',', ';']);
    // The stop after an initial belongs to it.
    let name = name
        .strip_suffix('.')
        .filter(|it| split_word(it.rsplit(' ').next().unwrap_or(it)).0.len() > 2)
        .unwrap_or(name);
    let is_name = name.starts_with(char::is_uppercase)
        && name.split_whitespace().count() <= 6
        && !name.contains(char::is_numeric);
    is_name.then_some(name)
}

/// The two names on a line such as `Smith – Jones`, or at the head of two columns.
fn pair(line: &str) -> Option<[&str; 2]> {
    let signs = ["\t", "  ", " – ", " — ", " - ", " vs. ", " vs ", " v. "];
    let (first, second) = signs.iter().find_map(|sign| line.trim().split_once(sign))?;
    let names = [first, second].map(unmarked);
    // In "Count v. B." it stands for "von".
    let is_one = line.contains(" v. ") && names[1].chars().count() <= 2;
    (!is_one && names.iter().all(|it| it.starts_with(char::is_uppercase))).then_some(names)
}
