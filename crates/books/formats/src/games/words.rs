//! Where a move, a move number or a result ends, however it is spaced.

use dufresne_game::{Family, GameResult, is_dash};
use dufresne_model::Glyph;

use super::lexer::{Token, is_dashes, is_space};
use super::{looks_like_chess_move, spacing};

/// Words that belong to the chess move before them, in any case and with any full stops.
const CHESS_SUFFIXES: [&str; 17] = [
    "ep",
    "iv",
    "ap",
    "ch",
    "check",
    "checkmate",
    "mate",
    "mat",
    "matt",
    "dis",
    "disch",
    "dbl",
    "dblch",
    "+",
    "++",
    "#",
    "†",
];
const NULL_MOVES: [&str; 6] = ["Z0", "0000", "@@@@", "<>", "null", "pass"];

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
    let spaced = spacing::spaced_move(rest);
    if let Some(number) = move_number(rest).filter(|_| spaced.is_none()) {
        return number;
    }
    let word = &rest[..word_length(rest, spaced.unwrap_or(0))];
    if NULL_MOVES.contains(&word) || word.chars().count() == 2 && is_dashes(word) {
        return (word.len(), Token::Null);
    }
    if let Some(glyph) = Glyph::from_sign(word) {
        return (word.len(), Token::Glyph(glyph));
    }
    let length = match glued_sign(word).or_else(|| glued_number(word)) {
        Some(at) => at,
        None if family == Family::Chess => with_suffixes(rest, word.len()),
        None => word.len(),
    };
    (length, Token::Word(&rest[..length]))
}

/// Where an evaluation or a novelty's `N` begins, if it is glued to its move.
fn glued_sign(word: &str) -> Option<usize> {
    let starts = word.char_indices().map(|(at, _)| at).skip(word.chars().count().saturating_sub(3));
    starts.filter(|&at| at > 0).find(|&at| match word.split_at(at) {
        (played, "N") => {
            let may_promote = !played.starts_with(['K', 'Q', 'R', 'B', 'N']);
            played.ends_with(|c| {
                matches!(c, '2'..='7' | '+') || matches!(c, '1' | '8') && !may_promote
            })
        }
        (_, sign) => {
            !sign.starts_with(|c: char| c.is_ascii_alphabetic()) && Glyph::from_sign(sign).is_some()
        }
    })
}

/// Where a result or the next move's number begins in `Qh4#0-1` or `e52.Nf3`, which copying from
/// a web page leaves.
fn glued_number(word: &str) -> Option<usize> {
    if let Some(mark) = word.find(['#', '+']).filter(|&at| read_result(&word[at + 1..]).is_some()) {
        return Some(mark + 1).filter(|&at| word[at..].starts_with(|c: char| c.is_numeric()));
    }
    let (numbered, _) = word.split_once('.')?;
    let letters = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
    let rank = usize::from(letters.ends_with(|c| matches!(c, 'a'..='h')));
    let at = letters.len() + rank;
    (at < numbered.len() && looks_like_chess_move(&word[..at])).then_some(at)
}

/// At least one character and the first `length` bytes, up to a space or a sign with a meaning of
/// its own. Brackets and stars that are part of a move stay in: `e8(Q)`, `R(1)-Q1`, `e*d5`.
fn word_length(rest: &str, mut length: usize) -> usize {
    let ends = |c: char| is_space(c) || "(){}[];$!?,*\\".contains(c);
    if length == 0 && rest.starts_with(ends) {
        return rest.ceil_char_boundary(1);
    }
    loop {
        length += rest[length..].find(ends).unwrap_or(rest.len() - length);
        length += match rest.as_bytes()[length..] {
            [b'*', b'a'..=b'h', b'1'..=b'8', ..] => 1,
            [b'(', ..] => match bracketed_part(&rest[length..]) {
                Some(part) => part,
                None => return length,
            },
            _ => return length,
        };
    }
}

/// The length of the brackets at the start of `text`, if they hold a piece, a square or a suffix.
fn bracketed_part(text: &str) -> Option<usize> {
    let close = text.char_indices().take(8).find(|&(_, c)| c == ')')?.0;
    let inside = text[..close].strip_prefix('(').filter(|inside| !inside.is_empty())?;
    let is_name =
        |c: char| !c.is_ascii() || c.is_ascii_uppercase() || c.is_ascii_digit() || c == 't';
    (matches!(inside, "q" | "r" | "b" | "n") || is_suffix(inside) || inside.chars().all(is_name))
        .then_some(close + 1)
}

/// Whether a word only says that the chess move before it checks, mates or takes en passant.
pub(super) fn is_suffix(word: &str) -> bool {
    let letters = || word.bytes().filter(|&byte| byte != b'.').map(|it| it.to_ascii_lowercase());
    !word.contains(|c: char| c.is_ascii_digit())
        && CHESS_SUFFIXES.iter().any(|suffix| letters().eq(suffix.bytes()))
}

/// Extends a chess move over `ch`, `(e.p.)` and their like, and `Castles` over its wing.
fn with_suffixes(rest: &str, mut length: usize) -> usize {
    for _ in 0..3 {
        let next = rest[length..].strip_prefix([' ', '\n']).unwrap_or_default();
        let word = &next[..bracketed_part(next).unwrap_or_else(|| word_length(next, 0))];
        let bare = word.trim_matches(['(', ')']);
        let names_wing = rest[..length].eq_ignore_ascii_case("castles")
            && matches!(bare, "K" | "Q" | "KR" | "QR")
            && spacing::spaced_move(next).is_none();
        if !is_suffix(bare) && !names_wing {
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
    let (length, count) = match after.as_bytes() {
        [b':' | b'-', b' ' | b'\t', ..] if value > 0 => (1, 1),
        _ => dots(after),
    };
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
    match text {
        // Games lost by default.
        "+/-" | "+:-" | "+-" | "+--" => Some(GameResult::WhiteWins),
        "-/+" | "-:+" | "-+" | "--+" => Some(GameResult::BlackWins),
        _ => scan_result(text).filter(|&(length, _)| length == text.len()).map(|it| it.1),
    }
}

pub(super) fn scan_result(rest: &str) -> Option<(usize, GameResult)> {
    /// A score in half points, and the text after it.
    fn score(text: &str) -> Option<(u8, &str)> {
        let (halves, length) = match text.as_bytes() {
            [b'1', b'/', b'2', ..] | [b'0', b'.' | b',', b'5', ..] => (1, 3),
            [b'.', b'5', ..] => (1, 2),
            [b'1', 0x80..=0xFF, ..] if text.starts_with("1⁄2") => (1, "1⁄2".len()),
            [0x80..=0xFF, ..] if text.starts_with('½') => (1, '½'.len_utf8()),
            [b'0' | b'O', ..] => (0, 1),
            [b'1', ..] => (2, 1),
            [b'2', ..] => (4, 1),
            _ => return None,
        };
        Some((halves, &text[length..]))
    }
    if rest.starts_with("=-=") || rest.starts_with("=:=") {
        return Some((3, GameResult::Draw));
    }
    let (first, after_first) = score(rest)?;
    let second = after_first.trim_start_matches(' ').strip_prefix(|c| is_dash(c) || c == ':');
    let (second, after) = match second.and_then(|text| score(text.trim_start_matches(' '))) {
        Some(found) => found,
        None if first == 1 && !rest.starts_with(['0', '.']) => (1, after_first),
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
        let next = next.strip_prefix('\n').unwrap_or(next);
        let is_alike =
            next.starts_with(char::is_alphabetic) == rest.starts_with(char::is_alphabetic);
        let Some(beyond) = after_square(next).filter(|_| is_alike) else { break };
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
