//! What a typewriter could not type: dashes, quotation marks, and moves without spaces in them.

use dufresne_game::{Family, Variant};

/// Writes `28 – 26` as `28-26`, wherever both numbers are squares.
pub(super) fn closed_up(words: &str, variant: Variant) -> String {
    if variant.family() != Family::Draughts {
        return words.to_owned();
    }
    let is_digit = |it: char| it.is_ascii_digit();
    let mut pieces = words.split_inclusive(dufresne_game::is_dash).peekable();
    let (mut text, mut is_joined) = (String::new(), false);
    while let Some(mut piece) = pieces.next() {
        if is_joined {
            piece = piece.trim_start_matches(' ');
        }
        let before = piece.trim_end_matches(dufresne_game::is_dash).trim_end_matches(' ');
        let from = &before[before.trim_end_matches(is_digit).len()..];
        let after = pieces.peek().map_or("", |it| it.trim_start_matches(' '));
        let to = &after[..after.len() - after.trim_start_matches(is_digit).len()];
        is_joined = [from, to].iter().all(|it| variant.parse_square(it).is_some());
        text += &if is_joined { format!("{before}-") } else { piece.to_owned() };
    }
    text
}

/// Gives English prose its dashes and curly quotation marks. `last` is the letter before it.
pub(super) fn typeset(words: &str, mut last: char) -> String {
    let mut text = String::new();
    for run in Vec::from_iter(words.chars()).chunk_by(|one, next| (*one, *next) == ('-', '-')) {
        let opens = last.is_whitespace() || "([—“‘".contains(last);
        match run {
            ['-', '-'] => text.push('—'),
            ['"'] => text.push(if opens { '“' } else { '”' }),
            ['\''] => text.push(if opens { '‘' } else { '’' }),
            _ => text.extend(run),
        }
        last = text.chars().next_back().unwrap_or(last);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_dash_between_squares_is_closed_up() {
        let words = "After 28 – 26, 3 - 7 – as in 1884 - 85 – or 9 — 13";
        let closed = "After 28-26, 3-7 – as in 1884 - 85 – or 9-13";
        assert_eq!(closed_up(words, Variant::German), closed);
    }

    #[test]
    fn quotation_marks_open_and_close_and_a_rule_stays() {
        let words = "\"White's 'shot'\"--so (\"-----\")";
        assert_eq!(typeset(words, ' '), "“White’s ‘shot’”—so (“-----”)");
    }
}
