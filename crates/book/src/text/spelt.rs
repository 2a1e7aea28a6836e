//! Positions that a text gives itself: in words, as a FEN, or drawn in letters.

use dufresne_game::{Cell, Family, Game, Notation, Side, Variant};

use super::scan::Style;
use super::script::side_to_move;
use crate::Position;

/// Words that may stand between the pieces of a list.
const JOINS: [&str; 10] = ["on", "at", "and", "a", "has", "with", "two", "three", "four", "s"];
const KINDS: [(&str, char); 10] = [
    ("king", 'K'),
    ("queen", 'Q'),
    ("rook", 'R'),
    ("bishop", 'B'),
    ("knight", 'N'),
    ("pawn", 'P'),
    ("man", 'P'),
    ("men", 'P'),
    ("piece", 'P'),
    ("checker", 'P'),
];

/// A piece by its side, its letter in chess, and its square. A man counts as a pawn.
type Placed = (Side, char, Cell);

/// The FEN of a position such as "White king on 4, black men on 12 and 23, Black to move".
pub(super) fn in_words(text: &str, variant: Variant) -> Option<String> {
    let turn = side_to_move(text).unwrap_or(variant.starter());
    let (mut pieces, mut side, mut kind) = (Vec::<Placed>::new(), None, 'P');
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '–');
    for word in words.filter(|word| !word.is_empty()).chain(["end"]) {
        let lower = word.to_lowercase();
        let lettered = word.strip_prefix(['K', 'Q', 'R', 'B', 'N', 'P']);
        if let Ok(named) = lower.parse() {
            (side, kind) = (Some(named), 'P');
        } else if let Some(known) = KINDS.iter().find(|it| it.0 == lower.trim_end_matches('s')) {
            kind = known.1;
        } else if let (Some(side), Some(cell)) =
            (side, variant.parse_square(lettered.unwrap_or(word)))
        {
            let letter = word.chars().next().filter(|_| lettered.is_some());
            pieces.push((side, letter.unwrap_or(kind), cell));
        } else if !JOINS.contains(&lower.as_str()) {
            if let Some(fen) = fen(&pieces, turn, variant) {
                return Some(fen);
            }
            (pieces, side) = (Vec::new(), None);
        }
    }
    None
}

/// A FEN on the first of these lines, or a board drawn on several, and how many lines it takes.
pub(super) fn drawn<'a>(
    mut lines: impl Iterator<Item = &'a str> + Clone,
    styles: &[Style],
) -> Option<(usize, String)> {
    let line = lines.clone().next()?.trim().trim_matches('`');
    let line = line.strip_prefix("FEN").map_or(line, |it| it.trim_matches([':', ' ', '`']));
    if let Some(family) = Position::family_of_fen(line) {
        let style = styles.iter().find(|it| it.variant.family() == family)?;
        return Some((1, Position::from_fen(style.variant, line).ok()?.position.fen()));
    }
    let first = symbols(lines.next()?)?;
    let size = first.len();
    let mut rows = vec![first];
    rows.extend(lines.map_while(symbols).take_while(|row| row.len() == size).take(size - 1));
    let is_chess = rows.iter().flatten().any(|it| matches!(it, 'k' | 'K'));
    let style = styles.iter().find(|it| (it.variant.family() == Family::Chess) == is_chess)?;
    let mut pieces = Vec::new();
    for (rank, row) in (0..).zip(rows.iter().rev()) {
        for (file, &symbol) in (0..).zip(row).filter(|(_, it)| it.is_alphabetic()) {
            let (is_white, kind) = match is_chess {
                true => (symbol.is_uppercase(), symbol.to_ascii_uppercase()),
                false => ("wWoO".contains(symbol), if symbol.is_uppercase() { 'K' } else { 'P' }),
            };
            pieces.push((
                if is_white { Side::White } else { Side::Black },
                kind,
                Cell::new(file, rank),
            ));
        }
    }
    let fits = rows.len() == size && size == usize::from(style.variant.board_size());
    let turns = [style.variant.starter(), !style.variant.starter()].into_iter().filter(|_| fits);
    Some((size, turns.filter_map(|turn| fen(&pieces, turn, style.variant)).next()?))
}

/// One rank of a board drawn in letters, without its frame and number.
fn symbols(line: &str) -> Option<Vec<char>> {
    let inside = line.trim_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
    let symbols: Vec<char> = inside.chars().filter(|c| !matches!(c, ' ' | '|')).take(11).collect();
    let is_rank = symbols.iter().all(|&it| "kqrbnpKQRBNPwWoOxX.-_+·*".contains(it));
    (is_rank && matches!(symbols.len(), 8 | 10)).then_some(symbols)
}

fn fen(pieces: &[Placed], turn: Side, variant: Variant) -> Option<String> {
    let of = |side: Side| pieces.iter().filter(move |it| it.0 == side);
    of(Side::White).next().and(of(Side::Black).next())?;
    let fen = match variant.family() {
        Family::Draughts => {
            let list = |side| {
                let name = |it: &Placed| variant.square_name(it.2, Notation::Numeric);
                let names = of(side)
                    .map(|it| format!("{}{}", if it.1 == 'K' { "K" } else { "" }, name(it)));
                names.collect::<Vec<_>>().join(",")
            };
            format!("{}:W{}:B{}", turn.pick('W', 'B'), list(Side::White), list(Side::Black))
        }
        Family::Chess => {
            let letter = |cell| match pieces.iter().find(|it| it.2 == cell) {
                Some(&(side, kind, _)) => side.pick(kind, kind.to_ascii_lowercase()),
                None => '1',
            };
            let rank = |rank| (0..8).map(|file| letter(Cell::new(file, rank))).collect::<String>();
            let mut board = (0..8).rev().map(rank).collect::<Vec<_>>().join("/");
            for empty in (2..=8).rev() {
                board = board.replace(&"1".repeat(empty), &empty.to_string());
            }
            format!("{board} {} - - 0 1", turn.pick('w', 'b'))
        }
    };
    Some(Position::from_fen(variant, &fen).ok()?.position.fen())
}
