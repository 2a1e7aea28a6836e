//! A chess move in a typed text.

use dufresne_chess::{Letters, Position};
use dufresne_game::{Game, Rule, Variant, is_dash};

use super::{Choice, after_words, is_in_word};

/// `K Kt - K B 3` has the most.
const MOST_PARTS: usize = 7;
const LONGEST_PART: usize = 12;
/// So many of [`Letters::ALL`] are looked for.
const LANGUAGES: usize = 6;
const SUFFIXES: [(&str, &str); 7] = [
    ("checkmate", "#"),
    ("mate", "#"),
    ("check", "+"),
    ("dis ch", "+"),
    ("dbl ch", "+"),
    ("ch", "+"),
    ("ep", ""),
];

/// The language whose piece letters most of the moves use.
pub(super) fn language<'a>(texts: impl Iterator<Item = &'a str>) -> Letters {
    let words = texts.flat_map(|text| text.split(|c| !is_in_word(c)));
    let named: Vec<&str> = words
        .filter(|word| (3..=6).contains(&word.len()) && word.starts_with(char::is_uppercase))
        .filter(|word| word.ends_with(|c: char| c.is_ascii_digit()))
        .take(400)
        .collect();
    let count = |letters: Letters| named.iter().filter(|it| has_shape(it, letters)).count();
    let best = Letters::ALL[..LANGUAGES].iter().copied().rev().max_by_key(|&it| count(it));
    // One odd letter is a misprint, not a language.
    best.filter(|&it| count(it) > count(Letters::ENGLISH) + 1).unwrap_or(Letters::ENGLISH)
}

fn has_shape(text: &str, letters: Letters) -> bool {
    let reading = Position::start(Variant::Chess).read_move_with(text, letters);
    !reading.is_err_and(|refusal| refusal.rule() == Rule::NotAMove)
}

/// Reads a move. Where one is expected, a pawn's move and a garbled word count too.
pub(super) fn read(text: &str, letters: Letters, is_expected: bool) -> Option<(Choice, &str)> {
    let (first, after_first) = part(text)?;
    let has_digit = first.contains(|c: char| c.is_ascii_digit());
    let is_piece = first.replace("Kt", "N").chars().all(|c| "KQRBNPx-".contains(c));
    let is_castling = first.starts_with("O-O") || first == "Castles" && is_expected;
    let is_pawn_capture = is_expected && first.len() == 3 && first.as_bytes()[1] == b'x';
    if !(has_digit || is_piece || is_castling || is_pawn_capture) {
        return None;
    }
    let (mut joined, mut rest) = (first.clone(), after_first);
    let mut best = has_shape(&first, letters).then(|| (first.clone(), rest));
    for _ in 1..MOST_PARTS {
        let Some((next, after)) = rest.strip_prefix([' ', '\n']).and_then(part) else { break };
        let is_number = after.starts_with('.') && next.parse::<u32>().is_ok() && best.is_some();
        let is_suffix = SUFFIXES.iter().any(|it| it.0.split(' ').next() == Some(&next));
        if is_number && !joined.contains('-') || is_suffix || next == "b" {
            break;
        }
        joined += joint(&next).unwrap_or(&next);
        rest = after;
        let goes_on = part(rest.trim_start_matches(' ')).is_some_and(|it| joint(&it.0).is_some());
        if joined.contains(['-', 'x']) && !goes_on && has_shape(&joined, letters) {
            best = Some((joined.clone(), rest));
        }
    }
    let is_garbled = is_expected && has_digit && (2..=7).contains(&first.len());
    let garbled = is_garbled && first.starts_with(|c: char| c.is_ascii_alphabetic());
    let (mut written, mut rest) = best.or_else(|| garbled.then_some((first, after_first)))?;
    let names_square = written.len() == 2 && written.starts_with(char::is_lowercase);
    if names_square && !is_expected && !leads_line(rest, letters) {
        return None;
    }
    while let Some((mark, after)) = suffix(rest) {
        written += mark;
        rest = after;
    }
    Some((Choice { text: letters.to_english(&written), ..Choice::default() }, rest))
}

/// Whether a bare square is a pawn's move: it stands alone, or another move follows it.
fn leads_line(rest: &str, letters: Letters) -> bool {
    rest.trim().is_empty()
        || rest.starts_with(char::is_whitespace)
            && part(rest.trim_start()).is_some_and(|(next, _)| {
                next.contains(|c: char| c.is_ascii_digit()) && has_shape(&next, letters)
            })
}

fn joint(part: &str) -> Option<&'static str> {
    match part {
        "-" | "to" => Some("-"),
        "x" | "takes" | "tks" => Some("x"),
        _ => None,
    }
}

/// An unspaced piece of a move with its signs in one spelling, and the rest.
fn part(text: &str) -> Option<(String, &str)> {
    let is_inner = |c: char| is_in_word(c) || is_dash(c) || "×:=/♔♕♖♗♘♙♚♛♜♝♞♟".contains(c);
    let length: usize =
        text.chars().take(LONGEST_PART).take_while(|&c| is_inner(c)).map(char::len_utf8).sum();
    let mut word = &text[..length];
    if word.chars().count() > 1 {
        word = word.trim_end_matches(|c| is_dash(c) || ":=/".contains(c));
    }
    let promotes = ["(Q)", "(R)", "(B)", "(N)", "(Kt)"]
        .into_iter()
        .find(|it| text[word.len()..].starts_with(it) && word.ends_with(['1', '8', 's']));
    let (word, after) = text.split_at(word.len() + promotes.map_or(0, str::len));
    let plain = word.replace(is_dash, "-").replace(['×', ':'], "x");
    (!word.is_empty() && word != ":" && !after.starts_with(is_in_word)).then_some((plain, after))
}

/// A mark of check, mate or en passant as a sign, and the rest.
fn suffix(text: &str) -> Option<(&'static str, &str)> {
    let rest = text.strip_prefix(' ').unwrap_or(text);
    let signs = [("++", "+"), ("+", "+"), ("†", "+"), ("#", "#"), ("‡", "#"), ("e.p.", "")];
    let sign = signs.into_iter().find_map(|(sign, mark)| Some((mark, rest.strip_prefix(sign)?)));
    let is_evaluation = |after: &str| after.starts_with(|c| is_dash(c) || "=/".contains(c));
    let word = || {
        let (word, mark, after) =
            SUFFIXES.into_iter().find_map(|(it, mark)| Some((it, mark, after_words(rest, it)?)))?;
        // "mate in two" and "mate follows" are prose, but an abbreviation never is.
        let is_mark = word.ends_with("ch") || word == "ep" || super::phrase::ends_clause(after);
        (is_mark && !rest.starts_with('\n')).then_some((mark, after))
    };
    sign.filter(|(_, after)| !is_evaluation(after)).or_else(word)
}
