//! Cuts typed text into moves, words and punctuation, without a position.

mod chess;
mod draughts;
mod phrase;
mod signs;
mod token;

use dufresne_game::{Family, Variant, is_dash};

pub(crate) use self::chess::letters;
pub(crate) use self::signs::{marks, opening_label, unmarked};
pub(crate) use self::token::{Choice, Kind, Phrase, Style, Token, closing, span_of};
use crate::words::{List, Word, is_in_word, split_word};

/// Results that would otherwise be taken for moves, or fall apart.
const SCORES: [&str; 7] = ["1/2-1/2", "½-½", "1-0", "0-1", "2-0", "0-2", "1-1"];
/// A bracket that stays open for longer than this was never meant to close.
const BRACKET_TOKENS: usize = 1_500;
/// How far on a `12)` within brackets looks for their real end.
const BRACKET_BYTES: usize = 600;

impl Style {
    /// The style of these texts, which are known to be of one game.
    pub(crate) fn of<'a>(variant: Variant, texts: impl Iterator<Item = &'a str>) -> Self {
        let is_chess = variant.family() == Family::Chess;
        Self {
            chess: is_chess.then(|| letters(texts)),
            draughts: (!is_chess).then_some(variant),
            wraps: true,
        }
    }

    /// This style for text in columns.
    pub(crate) const fn in_columns(self) -> Self {
        Self { wraps: false, ..self }
    }
}

/// The tokens of a text. Rules, stars and other signs are passed over.
pub(crate) fn scan(text: &str, style: Style) -> Vec<Token> {
    let (mut tokens, mut rest) = (Vec::<Token>::new(), text.trim_start());
    let (mut has_moves, mut family, mut open) = (false, None, Vec::new());
    while let Some(first) = rest.chars().next() {
        let at = text.len() - rest.len();
        let last = tokens
            .iter()
            .rev()
            .take(3)
            .find(|it| !matches!(it.kind, Kind::Stop | Kind::Mark(_) | Kind::Label(_)));
        let is_due = has_moves && leads_to_move(text, &tokens, style);
        let phrase = || {
            // Most words are in small letters, and begin a move only where one is due.
            let word = split_word(rest).0;
            if !is_due && word.len() > 1 && word.bytes().all(|it| it.is_ascii_lowercase()) {
                return None;
            }
            // In `(see 12) Nf3` the bracket closes.
            let is_closing =
                open.last().is_some_and(|&it: &usize| text[tokens[it].span.clone()] == *"(")
                    && rest
                        .trim_start_matches(|c: char| c.is_ascii_digit())
                        .strip_prefix(')')
                        .is_some_and(|it| !closes_later(it));
            phrase::read(text, rest, style, (family, is_due)).filter(|_| !is_closing)
        };
        let found = if let Some((name, after)) = signs::mark(rest) {
            Some((Kind::Mark(name), after))
        } else if let Some((score, after)) = score(rest) {
            Some((Kind::Word(Word::new(score)), after))
        } else if let Some((name, after)) = signs::leading_label(rest) {
            Some((Kind::Label(name.to_owned()), after))
        } else if let Some((mut phrase, after)) = phrase() {
            // Old books repeat the number before the reply.
            phrase.is_reply |= phrase.number.is_some()
                && last
                    .and_then(Token::phrase)
                    .is_some_and(|it| it.number == phrase.number && !it.is_reply);
            (has_moves, family) = (true, phrase.choices[0].family.or(family));
            Some((Kind::Move(phrase), after))
        } else if let Some((name, after)) =
            signs::label(rest).filter(|_| tokens.last().is_some_and(|it| it.phrase().is_some()))
        {
            Some((Kind::Label(name.to_owned()), after))
        } else {
            plain(rest, first)
        };
        let after = found.as_ref().map_or(&rest[first.len_utf8()..], |(_, after)| after);
        match found {
            Some((Kind::Open, _)) => open.push(tokens.len()),
            Some((Kind::Close, _)) => drop(
                open.pop()
                    .filter(|&it| tokens.len() - it > BRACKET_TOKENS)
                    .map(|it| tokens[it].kind = Kind::Comma),
            ),
            _ => {}
        }
        tokens.extend(found.map(|(kind, _)| Token { span: at..text.len() - after.len(), kind }));
        rest = if first == '.'
            && after.starts_with('.')
            && tokens.last().is_none_or(|it| it.span.start < at)
        {
            after.trim_start_matches('.')
        } else {
            after
        }
        .trim_start();
    }
    open.into_iter().for_each(|at| tokens[at].kind = Kind::Comma);
    tokens
}

/// Whether a bracket that is open before this text closes within it, by more than a `12)`.
fn closes_later(text: &str) -> bool {
    let (bytes, mut depth) = (&text.as_bytes()[..text.len().min(BRACKET_BYTES)], 0);
    bytes.iter().enumerate().any(|(at, &byte)| {
        let before = || bytes[..at].iter().rev().find(|it| !it.is_ascii_digit());
        let is_number = || {
            at > 0
                && bytes[at - 1].is_ascii_digit()
                && before().is_some_and(u8::is_ascii_whitespace)
        };
        depth += i32::from(byte == b'(') - i32::from(byte == b')' && (depth > 0 || !is_number()));
        depth < 0
    })
}

/// Whether a move is due, so that a loose form such as "any" may be one.
fn leads_to_move(text: &str, tokens: &[Token], style: Style) -> bool {
    let is_pause =
        |it: &&Token| it.kind == Kind::Comma || !style.wraps && &text[it.span.clone()] == ".";
    tokens.iter().rev().take(3).find(|it| !is_pause(it)).is_some_and(|last| {
        matches!(last.kind, Kind::Move(_) | Kind::Close | Kind::Label(_) | Kind::Mark(_))
            || last.is(List::If)
            || last.is_word_of(&["on", "either"]) && style.chess.is_none()
    })
}

fn plain(rest: &str, first: char) -> Option<(Kind, &str)> {
    let kind = match first {
        '(' | '[' | '{' => Kind::Open,
        ')' | ']' | '}' => Kind::Close,
        ',' => Kind::Comma,
        ':' => Kind::Colon,
        // Dots that fill a column end no sentence.
        '.' if rest.starts_with("..") => return None,
        '.' | ';' | '!' | '?' => Kind::Stop,
        _ => {
            let (word, after) = split_word(rest);
            return (!word.is_empty()).then(|| (Kind::Word(Word::new(word)), after));
        }
    };
    Some((kind, &rest[1..]))
}

fn score(text: &str) -> Option<(&'static str, &str)> {
    SCORES.into_iter().filter(|_| text.starts_with(['0', '1', '2', '½'])).find_map(|score| {
        let (first, second) = score.split_once('-')?;
        let middle = text.strip_prefix(first)?.trim_start_matches(' ').strip_prefix(is_dash)?;
        let after = middle.trim_start_matches(' ').strip_prefix(second)?;
        (!after.starts_with(|c| is_in_word(c) || is_dash(c))).then_some((score, after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(variant: Variant, text: &str) -> String {
        let tokens = scan(text, Style::of(variant, [text].into_iter()));
        let phrases = tokens.iter().filter_map(Token::phrase).map(|phrase| {
            phrase.choices.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join("|")
        });
        phrases.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn draughts_moves_are_found_in_every_spelling() {
        for (text, expected) in [
            ("21 –\n17, 09-13, 17 x 10 x 3, 5 – 1 D", "21-17 9-13 17x10x3 5-1"),
            ("2 or 20-11, 7-3 or 2, or 8-4", "2-11|20-11 7-3|7-2|8-4"),
            (
                "15 (or 14 or 11) – 25, 4-18 (or 22, 25 or 29)",
                "15-25|14-25|11-25 4-18|4-22|4-25|4-29",
            ),
            ("9-6, 31 anywhere, 6-1, back to 31, 7 moves, 3 takes", "9-6 31-* 6-1 *-31 7-* 3x*"),
            ("9-6 (if either 2 or 4 moves, 6-1) any", "9-6 2-*|4-* 6-1 *"),
            ("c3-d4 f6-e5 d4:f6, 2 20, l8-2O", "c3-d4 f6-e5 d4xf6 2-20 18-20"),
            ("11.15 23.19 1.8-11 (2) 22 to 17, V.1--4.8", "11-15 23-19 8-11 22-17 4-8"),
            ("In 1884-85 game 3: 11-15 ended 1-0 on 18 or 19", "11-15"),
        ] {
            assert_eq!(moves(Variant::German, text), expected, "{text}");
        }
    }

    #[test]
    fn chess_moves_are_found_in_every_spelling() {
        for (text, expected) in [
            ("1.e4 e5 2. Nf3!? 2...Nc6 3 0-0 Bxe7 #", "e4 e5 Nf3 Nc6 O-O Bxe7#"),
            (
                "1. P - K 4 P - K 4 2. B x B P x B 3. Kt-B3 ch Castles",
                "P-K4 P-K4 BxB PxB N-B3+ Castles",
            ),
            ("(1) P to K4, P takes P; (2) ..., e2 - e4 e8(Q) mate", "P-K4 PxP e2-e4 e8=Q#"),
            ("1. Sf3 Sf6 2. Lg2 Dd7", "Nf3 Nf6 Bg2 Qd7"),
            ("Et le roi va en Rg1, et la tour en Td1", "Kg1 Rd1"),
            ("Be bad, he castles and faced a pawn on e4.", ""),
        ] {
            assert_eq!(moves(Variant::Chess, text), expected, "{text}");
        }
    }
}
