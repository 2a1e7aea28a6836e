//! Where a move, a move number or a result ends, however it is spaced.

use dufresne_game::{Family, GameResult, is_dash};

use super::lexer::{Token, is_dashes, is_space};
use crate::Glyph;

/// Words that belong to the chess move before them.
const CHESS_SUFFIXES: [&str; 16] = [
    "e.p.", "e.p", "ep", "EP", "E.P.", "ch", "ch.", "check", "mate", "dis", "dis.", "dbl", "dbl.",
    "+", "++", "#",
];

/// The number, result, glyph or word at the start of `rest`, and its length.
pub(super) fn scan(rest: &str, family: Family) -> (usize, Token<'_>) {
    if let Some((length, result)) = scan_result(rest) {
        return (length, Token::Result(result));
    }
    if family == Family::Draughts {
        if rest.starts_with("0-0") {
            return (3, Token::Result(GameResult::Unknown));
        }
        if let Some(length) = draughts_move(rest) {
            return (length, Token::Word(&rest[..length]));
        }
    }
    if let Some(number) = move_number(rest) {
        return number;
    }
    let word = &rest[..word_length(rest)];
    let is_null = matches!(word, "Z0" | "0000" | "@@@@" | "<>")
        || word.chars().count() == 2 && is_dashes(word);
    if is_null {
        return (word.len(), Token::Null);
    }
    // An evaluation may be glued to its move.
    let starts = word.char_indices().map(|(at, _)| at).skip(word.chars().count().saturating_sub(3));
    let signs = starts.filter_map(|at| Some((at, Glyph::from_sign(&word[at..])?)));
    let mut signs = signs
        .filter(|&(at, _)| at == 0 || !word[at..].starts_with(|c: char| c.is_ascii_alphabetic()));
    let length = match signs.next() {
        Some((0, glyph)) => return (word.len(), Token::Glyph(glyph)),
        Some((at, _)) => at,
        None if family == Family::Chess => with_suffixes(rest, word.len()),
        None => word.len(),
    };
    (length, Token::Word(&rest[..length]))
}

/// At least one character, up to a space or a sign with a meaning of its own. Brackets that are
/// part of a move stay in: `e8(Q)`, `R(1)-Q1`.
fn word_length(rest: &str) -> usize {
    let ends = |c: char| is_space(c) || "(){}[;$!?,*\\".contains(c);
    let mut length = rest.chars().next().map_or(0, char::len_utf8);
    while !rest.starts_with(ends) {
        length += rest[length..].find(ends).unwrap_or(rest.len() - length);
        let Some(bracketed) = rest[length..].strip_prefix('(') else { break };
        let inside = bracketed
            .char_indices()
            .take(6)
            .find(|&(_, c)| c == ')')
            .map(|(at, _)| &bracketed[..at]);
        let is_part = |inside: &&str| {
            matches!(*inside, "q" | "r" | "b" | "n" | "ep" | "e.p." | "ch")
                || !inside.is_empty()
                    && !inside.contains(|c: char| {
                        c.is_ascii() && !c.is_ascii_uppercase() && !c.is_ascii_digit() && c != 't'
                    })
        };
        let Some(inside) = inside.filter(is_part) else { break };
        length += inside.len() + 2;
    }
    length
}

/// Extends a chess move over `ch`, `e.p.` and their like.
fn with_suffixes(rest: &str, mut length: usize) -> usize {
    for _ in 0..3 {
        let next = rest[length..].strip_prefix([' ', '\n']).unwrap_or_default();
        let word = &next[..word_length(next)];
        let names_wing = rest[..length].eq_ignore_ascii_case("castles")
            && matches!(word, "K" | "Q" | "KR" | "QR");
        if !CHESS_SUFFIXES.contains(&word) && !names_wing {
            break;
        }
        length += 1 + word.len();
    }
    length
}

/// The length of the dots at the start of `rest`, and how many they stand for.
pub(super) fn dots(rest: &str) -> (usize, usize) {
    let run = &rest[..rest.len() - rest.trim_start_matches(['.', '…', ' ']).len()];
    (run.trim_end().len(), run.matches('.').count() + 3 * run.matches('…').count())
}

fn move_number(rest: &str) -> Option<(usize, Token<'_>)> {
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let value = rest[..digits].parse().ok()?;
    let after = &rest[digits..];
    let (length, count) = dots(after);
    let is_glued_to_move =
        value > 0 && after.starts_with(|c: char| c.is_alphabetic() || ('♔'..='♟').contains(&c));
    let stands_alone =
        after.chars().next().is_none_or(|c| is_space(c) || c == ')') && (value > 0 || digits == 1);
    (count > 0 || stands_alone || is_glued_to_move)
        .then_some((digits + length, Token::Number { value, is_reply: count > 1 }))
}

/// Reads text that is a result and nothing else. The first player's score comes first.
pub(crate) fn read_result(text: &str) -> Option<GameResult> {
    let text = text.trim();
    scan_result(text).filter(|&(length, _)| length == text.len()).map(|(_, result)| result)
}

fn scan_result(rest: &str) -> Option<(usize, GameResult)> {
    /// A score in half points, and the text after it.
    fn score(text: &str) -> Option<(u8, &str)> {
        let scores = [
            ("1/2", 1),
            ("½", 1),
            ("1⁄2", 1),
            ("0.5", 1),
            ("0,5", 1),
            ("0", 0),
            ("1", 2),
            ("2", 4),
        ];
        scores.into_iter().find_map(|(written, halves)| Some((halves, text.strip_prefix(written)?)))
    }
    let (first, after_first) = score(rest)?;
    let second = after_first.trim_start_matches(' ').strip_prefix(|c| is_dash(c) || c == ':');
    let (second, after) = match second.and_then(|text| score(text.trim_start_matches(' '))) {
        Some(found) => found,
        None if first == 1 => (1, after_first),
        None => return None,
    };
    let result = match (first, second) {
        (2 | 4, 0) => GameResult::WhiteWins,
        (0, 2 | 4) => GameResult::BlackWins,
        (1, 1) | (2, 2) => GameResult::Draw,
        _ => return None,
    };
    (!after.starts_with(|c: char| c.is_alphanumeric() || c == '/'))
        .then_some((rest.len() - after.len(), result))
}

/// The length of a draughts move: squares joined by dashes or crosses, and its closing marks.
fn draughts_move(rest: &str) -> Option<usize> {
    fn after_square(text: &str) -> Option<&str> {
        let number = text
            .strip_prefix(
                |c| matches!(c, 'a'..='j' | 'A'..='J' | 'а' | 'с' | 'е' | 'А' | 'С' | 'Е'),
            )
            .unwrap_or(text);
        let digits = number.bytes().take_while(u8::is_ascii_digit).count();
        (1..=3).contains(&digits).then(|| &number[digits..])
    }
    let is_joint = |c: char| is_dash(c) || matches!(c, 'x' | 'X' | ':' | '×' | 'х' | 'Х');
    let is_gap = |c: char| matches!(c, ' ' | '\t' | '\u{A0}' | '\u{2009}');
    let mut after = after_square(rest)?;
    // A spaced dash after an unspaced move separates two moves.
    let (mut squares, mut may_be_spaced) = (1, true);
    loop {
        let joint = if may_be_spaced { after.trim_start_matches(is_gap) } else { after };
        let next = match joint.strip_prefix(is_joint) {
            Some(next) => next.trim_start_matches(is_gap),
            None if after.starts_with(char::is_alphabetic)
                && rest.starts_with(char::is_alphabetic) =>
            {
                after
            }
            None => break,
        };
        let Some(beyond) = after_square(next.strip_prefix('\n').unwrap_or(next)) else { break };
        may_be_spaced = joint.len() < after.len();
        (after, squares) = (beyond, squares + 1);
    }
    if !after.starts_with("+-") && !after.starts_with("+=") && !after.starts_with("+/") {
        after = after.trim_start_matches(['+', '†']);
    }
    let crowned = after.trim_start_matches(is_gap).strip_prefix(['D', 'K']);
    after = crowned.filter(|next| !next.starts_with(char::is_alphanumeric)).unwrap_or(after);
    (squares > 1).then_some(rest.len() - after.len())
}
