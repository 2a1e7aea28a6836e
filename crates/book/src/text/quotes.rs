//! The lines of play that prose quotes.

use std::ops::Range;

use dufresne_game::Variant;

use super::scan::{Kind, Token, scan};
use super::script::{THREATS, ply_of, skips_reply, span_of, style_of};
use super::source::{Stretch, Walker};
use crate::{Claim, Note, UnplacedLine, UnplacedMove};

/// Words that may stand between two moves of one line.
const JOINS: [&str; 24] = [
    "then", "and", "because", "of", "followed", "by", "after", "wins", "as", "well", "also", "is",
    "met", "answered", "with", "when", "white", "black", "plays", "replies", "now", "due", "to",
    "fails",
];

/// A line that a note or a footnote quotes, whose branching point the book leaves to its reader.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aside {
    /// How many moves of the main line stand before the note.
    pub ply: usize,
    /// The mark of the footnote, if it is in one.
    pub footnote: Option<String>,
    /// The moves, without notes.
    pub line: UnplacedLine,
}

impl UnplacedLine {
    /// The lines quoted in the notes of this line and its variations, but for those from a
    /// position that their note gives.
    pub fn asides(&self, variant: Variant) -> Vec<Aside> {
        let within = (1..).zip(&self.moves).flat_map(|(ply, written)| {
            let lines = written.variations.iter().flat_map(Self::all_lines);
            lines.flat_map(Self::numbered_notes).map(move |(_, note)| (ply, note))
        });
        let notes =
            self.numbered_notes().chain(within).filter(|it| it.1.command("diagram").is_none());
        let asides = notes.flat_map(|(ply, note)| {
            let footnote = note.footnote().map(str::to_owned);
            read(note, variant).into_iter().map(move |it| Aside {
                ply,
                footnote: footnote.clone(),
                line: it.line,
            })
        });
        asides.collect()
    }
}

pub(super) struct Quote {
    pub(super) line: UnplacedLine,
    /// For each move, where it and its alternatives stand in the note.
    pub(super) spans: Vec<Vec<Range<usize>>>,
    /// The plies before it by its number.
    pub(super) ply: Option<usize>,
    pub(super) cue: Cue,
}

/// What the words around a quotation say of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cue {
    None,
    Threat,
    /// It was played earlier.
    Past,
    /// It comes next.
    After,
    /// It replaces the first move.
    Beginning,
}

pub(super) fn read(note: &Note, variant: Variant) -> Vec<Quote> {
    let stretch = Stretch::of(note);
    let (tokens, mut walker) = (scan(stretch.text, style_of(note, variant)), Walker::new(stretch));
    let moves: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].phrase().is_some()).collect();
    let (mut quotes, mut is_promised) = (Vec::<Quote>::new(), false);
    for (index, &at) in moves.iter().enumerate() {
        let Some(phrase) = tokens[at].phrase() else { continue };
        let before = &tokens[index.checked_sub(1).map_or(0, |last| moves[last] + 1)..at];
        let after = &tokens[at + 1..moves.get(index + 1).copied().unwrap_or(tokens.len())];
        let is_joined = before
            .iter()
            .all(|it| it.is_word_of(&JOINS) || matches!(it.kind, Kind::Comma | Kind::Colon))
            && !matches!(before, [.., last] if last.is_word_of(&["and", "because"]) && phrase.number.is_none());
        let goes_on = |quote: &Quote| {
            is_joined
                && phrase.ply().is_none_or(|ply| {
                    quote.ply.is_none_or(|first| ply == first + quote.spans.len())
                })
        };
        if !quotes.last().is_some_and(goes_on) {
            let line = UnplacedLine::default();
            quotes.push(Quote {
                line,
                spans: Vec::new(),
                ply: phrase.ply(),
                cue: cue(before, after),
            });
        }
        let Some(quote) = quotes.last_mut() else { continue };
        if skips_reply(before) && !quote.spans.is_empty() && phrase.number.is_none() {
            quote
                .line
                .moves
                .push(UnplacedMove { printed: String::new(), ..UnplacedMove::new("*") });
            quote.spans.push(Vec::new());
        }
        quote.line.moves.push(ply_of(phrase, &mut walker));
        quote.spans.push(phrase.choices.iter().map(|it| it.span.clone()).collect());
        let clause =
            after.iter().take_while(|it| matches!(it.kind, Kind::Word(_) | Kind::Comma)).take(6);
        let claim = Claim::read(&stretch.text[span_of(&after[..clause.count()])]);
        // "22-18 wins as well: …" makes its claim before its line, for the side that begins it.
        is_promised = claim.is_none() && quote.spans.len() > 1 && is_promised
            || claim == Some(Claim::Win(None)) && quote.spans.len() == 1;
        let is_kept = is_promised && quote.spans.len() % 2 == 1;
        quote.line.claim = claim.or(is_kept.then_some(Claim::Win(None)));
    }
    quotes
}

fn cue(before: &[Token], after: &[Token]) -> Cue {
    let is_word = |it: &&Token| matches!(it.kind, Kind::Word(_));
    let before: Vec<&Token> = before.iter().rev().take_while(is_word).take(5).collect();
    let mut around = before.iter().copied().chain(after.iter().take_while(is_word).take(4));
    let has = |words: &[&str]| before.iter().take(2).any(|it| it.is_word_of(words));
    if around.any(|it| it.is_word_of(&THREATS)) {
        Cue::Threat
    } else if has(&["playing", "played"]) {
        Cue::Past
    } else if has(&["begins", "starts", "opens"]) {
        Cue::Beginning
    } else if has(&["after", "now", "next"]) {
        Cue::After
    } else {
        Cue::None
    }
}
