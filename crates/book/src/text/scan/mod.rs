//! Cuts typed text into moves, words and punctuation, without a position.

mod chess;
mod draughts;
mod phrase;

use std::ops::Range;

use dufresne_chess::Letters;
use dufresne_game::{Family, Variant, is_dash};

pub(super) use self::phrase::{Choice, Phrase};
use super::footnotes;

/// Results that would otherwise be taken for moves, or fall apart.
const SCORES: [&str; 7] = ["1/2-1/2", "½-½", "1-0", "0-1", "2-0", "0-2", "1-1"];

/// How a text writes its moves.
#[derive(Debug, Clone, Copy)]
pub(super) struct Style {
    pub(super) variant: Variant,
    letters: Letters,
}

impl Style {
    pub(super) const fn new(variant: Variant, letters: Letters) -> Self {
        Self { variant, letters }
    }

    /// The style of these texts, which belong together.
    pub(super) fn of<'a>(variant: Variant, texts: impl Iterator<Item = &'a str>) -> Self {
        let is_chess = variant.family() == Family::Chess;
        Self { variant, letters: if is_chess { chess::language(texts) } else { Letters::ENGLISH } }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub(super) span: Range<usize>,
    pub(super) kind: Kind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Kind {
    Move(Phrase),
    /// In lower case. A score is a word too.
    Word(String),
    /// The letter after a move that points to a variation.
    Label(String),
    /// The mark of a footnote.
    Mark(String),
    Open,
    Close,
    Comma,
    Colon,
    /// The end of a sentence, or a semicolon.
    Stop,
}

impl Token {
    pub(super) fn phrase(&self) -> Option<&Phrase> {
        if let Kind::Move(phrase) = &self.kind { Some(phrase) } else { None }
    }

    pub(super) fn word(&self) -> Option<&str> {
        if let Kind::Word(word) = &self.kind { Some(word) } else { None }
    }

    pub(super) fn is_word_of(&self, words: &[&str]) -> bool {
        self.word().is_some_and(|word| words.contains(&word))
    }
}

/// The tokens of a text. Emphasis, table rules and other signs are passed over.
pub(super) fn scan(text: &str, style: Style) -> Vec<Token> {
    let (mut tokens, mut rest, mut has_moves) = (Vec::<Token>::new(), text, false);
    while let Some(first) = rest.chars().next() {
        let at = text.len() - rest.len();
        let last = tokens.last();
        let is_after_move = last.is_some_and(|it| it.phrase().is_some());
        let expects_move = has_moves && leads_to_move(&tokens);
        let found = if first.is_whitespace() {
            None
        } else if let Some((name, after)) = footnotes::mark(rest) {
            Some((Kind::Mark(name), after))
        } else if let Some((score, after)) = score(rest) {
            Some((Kind::Word(score.to_owned()), after))
        } else if let Some((name, after)) = label(rest).filter(|_| is_after_move) {
            Some((Kind::Label(name.to_owned()), after))
        } else if let Some((mut phrase, after)) = phrase::read(text, rest, style, expects_move) {
            // Old books repeat the number before the reply.
            phrase.is_reply |= phrase.number.is_some()
                && last.and_then(Token::phrase).is_some_and(|it| it.number == phrase.number);
            has_moves = true;
            Some((Kind::Move(phrase), after))
        } else {
            plain(rest, first)
        };
        rest = found.as_ref().map_or(&rest[first.len_utf8()..], |(_, after)| after);
        tokens.extend(found.map(|(kind, _)| Token { span: at..text.len() - rest.len(), kind }));
    }
    tokens
}

/// Reads a word of a game file that may be a move.
pub(super) fn whole_move(word: &str, style: Style) -> Option<Choice> {
    phrase::read(word, word, style, true)?.0.choices.into_iter().next()
}

/// Whether a move is due, so that a loose form such as "any" may be one.
fn leads_to_move(tokens: &[Token]) -> bool {
    let mut before = tokens.iter().rev().skip_while(|it| it.kind == Kind::Comma);
    before.next().is_some_and(|last| {
        matches!(last.kind, Kind::Move(_) | Kind::Close | Kind::Label(_) | Kind::Mark(_))
            || last.is_word_of(&["if", "on", "either"])
    })
}

fn plain(rest: &str, first: char) -> Option<(Kind, &str)> {
    let kind = match first {
        '(' | '[' | '{' => Kind::Open,
        ')' | ']' | '}' => Kind::Close,
        ',' => Kind::Comma,
        ':' => Kind::Colon,
        '.' | ';' | '!' | '?' => Kind::Stop,
        _ => {
            let (word, after) = split_word(rest);
            return (!word.is_empty()).then(|| (Kind::Word(word.to_lowercase()), after));
        }
    };
    Some((kind, &rest[1..]))
}

/// The letters and digits at the front of `text`, and the rest.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()))
}

fn is_in_word(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit()
}

/// The text after these words, in any case and however they are spaced.
pub(super) fn after_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    words.split(' ').try_fold(text, |rest, wanted| {
        let (word, after) = split_word(rest.trim_start());
        word.eq_ignore_ascii_case(wanted).then_some(after)
    })
}

fn score(text: &str) -> Option<(&'static str, &str)> {
    SCORES.into_iter().find_map(|score| {
        let (first, second) = score.split_once('-')?;
        let middle = text.strip_prefix(first)?.trim_start_matches(' ').strip_prefix(is_dash)?;
        let after = middle.trim_start_matches(' ').strip_prefix(second)?;
        (!after.starts_with(|c| is_in_word(c) || is_dash(c))).then_some((score, after))
    })
}

/// `(A)`, `[b]`, `(Var. 2)`, or a capital that ends its column.
fn label(text: &str) -> Option<(&str, &str)> {
    if let Some(inside) = text.strip_prefix(['(', '[']) {
        let named = ["variation", "var", "note"].iter().find_map(|word| after_words(inside, word));
        let (name, after) = split_word(named.unwrap_or(inside).trim_start_matches(['.', ' ']));
        let is_name = name.len() == 1 || name.len() == 2 && name.parse::<u8>().is_ok();
        return Some((name, after.strip_prefix([')', ']']).filter(|_| is_name)?));
    }
    let (name, after) = split_word(text);
    let ends_column =
        after.trim().is_empty() || ["\n", "\t", "  ", ","].iter().any(|it| after.starts_with(it));
    (name.len() == 1 && name.starts_with(|c: char| c.is_ascii_alphabetic()) && ends_column)
        .then_some((name, after))
        .filter(|_| !matches!(name, "a" | "I") || !after.starts_with('\n'))
}

/// The label that opens a variation or a lettered note, and the text after it: `A.`, `(b)`,
/// `- **C.**`, `Variation 2`.
pub(super) fn opening_label(text: &str) -> Option<(&str, &str)> {
    let is_ornament = |c: char| c.is_whitespace() || matches!(c, '*' | '_' | '-' | '•' | '#');
    let text = text.trim_start_matches(is_ornament);
    let named = ["variation", "var", "note"].iter().find_map(|word| after_words(text, word));
    let start = named.map_or(text, |it| it.trim_start_matches(['.', ' ']));
    let (name, after) = split_word(start.strip_prefix(['(', '[']).unwrap_or(start));
    let is_letter = name.len() == 1 && name.starts_with(|c: char| c.is_ascii_alphabetic());
    let is_number = named.is_some() && name.parse::<u8>().is_ok();
    let closed = after.strip_prefix(['.', ')', ']', ':', '—']);
    let is_alone = after.lines().next().is_none_or(|line| line.chars().all(is_ornament));
    let rest = closed.unwrap_or(after).trim_start_matches(['*', '_', '.', ':']);
    ((is_letter || is_number) && (closed.is_some() || is_alone)).then_some((name, rest))
}

/// The index of the token that closes the bracket opened by `tokens[0]`, or else their number.
pub(super) fn closing(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let found = tokens.iter().position(|token| {
        depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
        depth == 0
    });
    found.unwrap_or(tokens.len())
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
            ("In 1884-85 game 3: 11-15 ended 1-0 on 18 or 19", "11-15"),
        ] {
            assert_eq!(moves(Variant::German, text), expected, "{text}");
        }
    }

    #[test]
    fn chess_moves_are_found_in_every_spelling() {
        for (text, expected) in [
            ("1.e4 e5 2. Nf3!? 2...Nc6 3 0-0 Bxe7 #", "e4 e5 Nf3 Nc6 0-0 Bxe7#"),
            (
                "1. P - K 4 P - K 4 2. B x B P x B 3. Kt-B3 ch Castles",
                "P-K4 P-K4 BxB PxB Kt-B3+ Castles",
            ),
            ("1. P to K4 P takes P 2. e2 - e4 e8(Q) mate", "P-K4 PxP e2-e4 e8(Q)#"),
            ("1. Sf3 Sf6 2. Lg2 Dd7", "Nf3 Nf6 Bg2 Qd7"),
            ("Be bad, he castles and faced a pawn on e4.", ""),
        ] {
            assert_eq!(moves(Variant::Chess, text), expected, "{text}");
        }
    }
}
