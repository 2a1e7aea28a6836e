//! One ply as a book words it: its number, and one move or several joined by "or".

use std::ops::Range;

use dufresne_game::Family;

use super::{Style, after_words, chess, draughts, split_word};
use crate::Glyph;

/// More moves than this joined by "or" are a list in prose.
const MOST_CHOICES: usize = 12;
const ANY_MOVE: [&str; 9] = [
    "any other move",
    "any other",
    "any move",
    "anywhere else",
    "anything else",
    "anywhere",
    "anything",
    "elsewhere",
    "any",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::text) struct Phrase {
    pub(in crate::text) number: Option<u32>,
    /// Whether dots say that the second player moves.
    pub(in crate::text) is_reply: bool,
    /// At least one.
    pub(in crate::text) choices: Vec<Choice>,
    pub(in crate::text) glyph: Option<Glyph>,
}

impl Phrase {
    /// The plies before this one by its number.
    pub(in crate::text) fn ply(&self) -> Option<usize> {
        self.number.map(|number| 2 * (number as usize - 1) + usize::from(self.is_reply))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(in crate::text) struct Choice {
    /// As in [`UnplacedMove::text`](crate::UnplacedMove::text). While a phrase is being read, it
    /// may be a lone square.
    pub(in crate::text) text: String,
    pub(in crate::text) span: Range<usize>,
    pub(in crate::text) victims: Option<u8>,
    pub(in crate::text) crowns: bool,
    /// What is wrong with its spelling, though its meaning is clear.
    pub(in crate::text) flaw: Option<&'static str>,
}

/// Reads the phrase at the front of `rest`, which is the end of `text`.
pub(super) fn read<'a>(
    text: &str,
    rest: &'a str,
    style: Style,
    is_expected: bool,
) -> Option<(Phrase, &'a str)> {
    let reader = Reader { length: text.len(), style };
    let numbered = number(rest).and_then(|(number, is_reply, is_dotted, after)| {
        let (choices, after) = reader.choices(after, is_dotted)?;
        Some((number, is_reply, choices, after))
    });
    let (number, is_reply, choices, after) = numbered.or_else(|| {
        let (choices, after) = reader.choices(rest, is_expected)?;
        Some((None, false, choices, after))
    })?;
    let unspaced = after.strip_prefix(' ').unwrap_or(after);
    let beyond = unspaced.trim_start_matches(['!', '?']);
    let glyph = Glyph::from_sign(&unspaced[..unspaced.len() - beyond.len()]);
    Some((
        Phrase { number, is_reply, choices, glyph },
        if glyph.is_some() { beyond } else { after },
    ))
}

/// A move number, whether it is a reply's, whether it has a dot, and the text after it.
fn number(text: &str) -> Option<(Option<u32>, bool, bool, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let number = text[..digits].parse().ok().filter(|number| (1..1000).contains(number));
    let is_filler = |c: char| c.is_whitespace() || matches!(c, '.' | '…' | '|' | '*' | '_');
    let rest = &text[digits..];
    let length: usize =
        rest.chars().take(60).take_while(|&c| is_filler(c)).map(char::len_utf8).sum();
    let (filler, after) = rest.split_at(length);
    let dots = filler.matches('.').count() + 3 * filler.matches('…').count();
    let is_number = match number {
        Some(_) => dots > 0 || !filler.is_empty() && !filler.contains('\n'),
        None => digits == 0 && dots > 1,
    };
    is_number.then_some((number, dots > 1, dots > 0, after))
}

struct Reader {
    length: usize,
    style: Style,
}

impl Reader {
    fn choices<'a>(&self, text: &'a str, is_expected: bool) -> Option<(Vec<Choice>, &'a str)> {
        let (first, mut rest) = self.choice(text, is_expected)?;
        let mut choices = vec![first];
        while choices.len() < MOST_CHOICES {
            let spaced = rest.trim_start();
            let next = after_words(spaced.strip_prefix(',').unwrap_or(spaced), "or")
                .and_then(|after| self.choice(after.trim_start(), true))
                .filter(|(_, after)| !after.starts_with("..") && !starts_move(after))
                .map(|(choice, after)| (vec![choice], after));
            let Some((more, after)) = next.or_else(|| self.bracketed(spaced)) else { break };
            choices.extend(more);
            rest = after;
        }
        match self.style.variant.family() {
            Family::Chess => Some((choices, rest)),
            Family::Draughts => draughts::complete(choices, rest),
        }
    }

    /// `(or 22, 25 or 29)`. Two whole moves with a comma between them are a variation instead.
    fn bracketed<'a>(&self, text: &'a str) -> Option<(Vec<Choice>, &'a str)> {
        let (mut choices, mut rest) = (Vec::new(), text.strip_prefix('(')?);
        while choices.len() < MOST_CHOICES {
            let listed = rest.strip_prefix(',').filter(|_| !choices.is_empty());
            let joined = after_words(listed.unwrap_or(rest), "or");
            let (choice, after) = self.choice(joined.or(listed)?.trim_start(), true)?;
            let is_square = self.style.variant.family() == Family::Draughts
                && !choice.text.contains(['-', 'x']);
            if joined.is_none() && !is_square {
                return None;
            }
            choices.push(choice);
            rest = after.trim_start();
            if let Some(after) = rest.strip_prefix(')') {
                return Some((choices, after));
            }
        }
        None
    }

    fn choice<'a>(&self, text: &'a str, is_expected: bool) -> Option<(Choice, &'a str)> {
        let any = ANY_MOVE.iter().filter(|_| is_expected).find_map(|it| after_words(text, it));
        let (choice, after) = match (any.filter(|it| ends_clause(it)), self.style.variant.family())
        {
            (Some(after), _) => (Choice { text: "*".to_owned(), ..Choice::default() }, after),
            (None, Family::Chess) => chess::read(text, self.style.letters, is_expected)?,
            (None, Family::Draughts) => draughts::read(text, self.style.variant, is_expected)?,
        };
        let span = self.length - text.len()..self.length - after.len();
        Some((Choice { span, ..choice }, after))
    }
}

/// Whether what looked like a square was really a move number.
fn starts_move(after: &str) -> bool {
    let (word, beyond) = split_word(after.strip_prefix('.').unwrap_or_default().trim_start());
    word.contains(|c: char| c.is_ascii_digit()) && beyond.starts_with(['-', 'x'])
}

/// Whether no sentence runs on from the words just read.
pub(super) fn ends_clause(after: &str) -> bool {
    let (next, _) = split_word(after.trim_start_matches(' '));
    !next.chars().all(char::is_alphabetic) || matches!(next, "" | "then" | "and" | "or")
}
