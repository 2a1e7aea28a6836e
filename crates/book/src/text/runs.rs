//! Tells the moves that are played from those that prose only mentions.

use std::ops::Range;

use dufresne_game::Family;

use super::paragraphs::Paragraph;
use super::scan::{Kind, Style, Token, closing, opening_label, scan};
use super::{script, spelt, start};
use crate::Claim;

/// After one of these, the moves were the subject of a sentence.
const VERBS: [&str; 22] = [
    "is", "was", "would", "could", "should", "might", "may", "can", "also", "instead", "fails",
    "gives", "leads", "seems", "looks", "allows", "has", "had", "will", "does", "first", "at",
];
/// A sentence with one of these introduces moves that were not played.
const OTHERWISE: [&str; 12] = [
    "if",
    "instead",
    "better",
    "stronger",
    "would",
    "could",
    "should",
    "alternatively",
    "otherwise",
    "example",
    "threat",
    "threatens",
];
/// What may stand before the first move of a solution.
const LEAD_INS: [&str; 9] =
    ["after", "or", "if", "solution", "answer", "key", "white", "black", "plays"];
/// How many later chains can show that one was only a remark.
const LOOKAHEAD: usize = 40;
/// So many plies from move one are a game, even in the middle of a sentence.
const GAME_PLIES: usize = 10;
/// The words after the last move that belong to it.
const CLOSING_WORDS: usize = 8;

/// Moves that are played.
pub(super) struct Run {
    pub(super) paragraph: usize,
    pub(super) span: Range<usize>,
    /// Whether another game or example begins with it.
    pub(super) is_fresh: bool,
}

/// How clearly moves stand apart from the prose.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    InSentence,
    OpensSentence,
    OwnSentence,
    /// In bold, or at the head of a paragraph.
    Displayed,
}

/// Moves with no words between them.
struct Chain {
    paragraph: usize,
    span: Range<usize>,
    ply: Option<usize>,
    count: usize,
    standing: Standing,
    claim: Option<Claim>,
    /// Whether it is a label alone, or follows one.
    is_labelled: bool,
}

pub(super) fn find(paragraphs: &[Paragraph<'_>], style: Style, is_problem: bool) -> Vec<Run> {
    let tokens: Vec<Vec<Token>> =
        paragraphs.iter().map(|it| scan_unless_position(it.stretch.text, style)).collect();
    let first = tokens.iter().flatten().find_map(Token::phrase);
    let all = paragraphs.iter().zip(&tokens).enumerate().filter(|(_, it)| !it.0.is_diagram());
    if is_problem && first.is_some_and(|it| it.number.is_none()) {
        let found = all.filter_map(|(paragraph, (it, tokens))| {
            Some(Run { paragraph, span: solution(it.stretch.text, tokens)?, is_fresh: false })
        });
        return found.collect();
    }
    let chains: Vec<Chain> =
        all.flat_map(|(at, (it, tokens))| chains(at, it.stretch.text, tokens)).collect();
    let mut chooser = Chooser {
        paragraphs,
        style,
        is_problem,
        last: None,
        next_ply: None,
        main_ply: None,
        is_example: false,
    };
    let chosen = (0..chains.len()).filter_map(|at| chooser.choose(&chains[at], &chains[at + 1..]));
    chosen.collect()
}

/// In "White: Kg1, Rd1" the pieces only look like moves.
fn scan_unless_position(text: &str, style: Style) -> Vec<Token> {
    let tokens = scan(text, style);
    let lists_pieces = style.variant.family() == Family::Chess
        && tokens.iter().filter_map(Token::phrase).all(|it| it.number.is_none())
        && spelt::in_words(text, style.variant).is_some();
    if lists_pieces { Vec::new() } else { tokens }
}

/// The part of an unnumbered solution that gives its moves: the first sentence, and the "If …"
/// and "Or …" that go with it.
fn solution(text: &str, tokens: &[Token]) -> Option<Range<usize>> {
    let labelled = text.len() - opening_label(text).map_or(text, |(_, rest)| rest).len();
    let tokens = &tokens[tokens.iter().take_while(|it| it.span.start < labelled).count()..];
    let mut lead = tokens
        .iter()
        .skip_while(|it| it.is_word_of(&LEAD_INS) || matches!(it.kind, Kind::Colon | Kind::Stop));
    lead.next()?.phrase()?;
    let (mut at, mut is_open) = (tokens.iter().position(|it| it.phrase().is_some())?, None);
    while let Some(token) = tokens.get(at) {
        at += 1 + if token.kind == Kind::Open { closing(&tokens[at..]) } else { 0 };
        if token.kind != Kind::Stop {
            continue;
        }
        let has_claim = || tokens[..at].iter().any(|it| it.word().and_then(Claim::read).is_some());
        let is_open = *is_open.get_or_insert_with(|| !has_claim());
        let goes_on = match &tokens[at..] {
            [next, ..] if !matches!(next.kind, Kind::Word(_)) => true,
            [word, next, ..] if next.phrase().is_some() => {
                word.is_word_of(&["or"]) || is_open && word.is_word_of(&["if", "then", "and"])
            }
            [next, ..] => text[next.span.clone()].starts_with(char::is_lowercase),
            [] => false,
        };
        if !goes_on {
            return Some(0..token.span.end);
        }
    }
    Some(0..text.len())
}

fn chains(paragraph: usize, text: &str, tokens: &[Token]) -> Vec<Chain> {
    let label_end = opening_label(text).map(|(_, rest)| text.len() - rest.len());
    let is_or = matches!(tokens, [only] if only.is_word_of(&["or"]));
    let mut at = tokens.iter().take_while(|it| it.span.start < label_end.unwrap_or(0)).count();
    if is_or || label_end.is_some() && at == tokens.len() {
        let (span, standing) = (0..text.len(), Standing::Displayed);
        return vec![Chain {
            paragraph,
            span,
            ply: None,
            count: 0,
            standing,
            claim: None,
            is_labelled: true,
        }];
    }
    let (mut found, first) = (Vec::<Chain>::new(), at);
    while let Some(token) = tokens.get(at) {
        let Some(phrase) = token.phrase() else {
            at += 1 + if token.kind == Kind::Open { closing(&tokens[at..]) } else { 0 };
            continue;
        };
        let (length, count) = extent(text, &tokens[at..]);
        let (before, after) = (&tokens[first..at], &tokens[at + length..]);
        let said = after
            .iter()
            .take_while(|it| matches!(it.kind, Kind::Word(_) | Kind::Comma | Kind::Mark(_)));
        let said = &after[..said.count()];
        let chain_end = tokens[at + length - 1].span.end;
        let claim = Claim::read(&text[script::span_of(said)]);
        let is_closed = after.get(said.len()).is_none_or(|it| {
            it.kind == Kind::Stop || text[chain_end..it.span.start].contains('\n')
        });
        let is_new_sentence =
            said.first().is_some_and(|it| text[it.span.clone()].starts_with(char::is_uppercase));
        let has_verb = said.first().is_some_and(|it| it.is_word_of(&VERBS));
        let has_closing = is_closed
            && said.len() <= CLOSING_WORDS
            && !has_verb
            && (!is_new_sentence
                || said.len() <= 3
                    && (claim.is_some() || said.iter().any(|it| it.is_word_of(&["resigns"]))));
        let is_bold = text[..token.span.start].ends_with("**");
        let is_whole = said.is_empty()
            || is_new_sentence
            || has_closing
                && (count > 1 || said.len() == 1 || said[0].is_word_of(&["and", "with"]));
        let standing = match (opens_sentence(text, before, token), is_whole) {
            _ if is_bold => Standing::Displayed,
            (true, true) if before.is_empty() => Standing::Displayed,
            (true, true) => Standing::OwnSentence,
            (true, false) if !has_verb => Standing::OpensSentence,
            _ => Standing::InSentence,
        };
        let start = if before.is_empty() { 0 } else { token.span.start };
        let end = said.last().filter(|_| has_closing).map_or(chain_end, |it| it.span.end);
        let end = text.len() - text[end..].trim_start_matches(['*', '_', '.', ',', ';', '|']).len();
        let is_labelled =
            label_end.is_some() && before.is_empty() && standing > Standing::InSentence;
        let claim = claim.filter(|_| has_closing);
        found.push(Chain {
            paragraph,
            span: start..end,
            ply: phrase.ply(),
            count,
            standing,
            claim,
            is_labelled,
        });
        at += length;
    }
    found
}

/// The tokens of the chain that `tokens` begins with, and its plies.
fn extent(text: &str, tokens: &[Token]) -> (usize, usize) {
    let (mut at, mut length, mut count) = (0, 0, 0);
    while let Some(token) = tokens.get(at) {
        let gap =
            &text[tokens[at.saturating_sub(1)].span.end.min(token.span.start)..token.span.start];
        match &token.kind {
            // Where bold type ends or begins, a note does.
            _ if gap.matches("**").count() == 1 => break,
            Kind::Move(_) => (length, count) = (at + 1, count + 1),
            Kind::Label(_) | Kind::Mark(_) => length = at + 1,
            Kind::Open => {
                at = (at + closing(&tokens[at..])).min(tokens.len() - 1);
                length = at + 1;
            }
            Kind::Comma => {}
            Kind::Stop if &text[token.span.clone()] == ";" => {}
            _ => break,
        }
        at += 1;
    }
    (length, count)
}

fn opens_sentence(text: &str, before: &[Token], first: &Token) -> bool {
    let Some(last) = before.last() else { return true };
    let mut sentence = before.iter().rev().take_while(|it| it.kind != Kind::Stop);
    match last.kind {
        Kind::Stop => &text[last.span.clone()] != ";",
        Kind::Colon => !sentence.any(|it| it.is_word_of(&OTHERWISE)),
        _ => ["\t", "  ", "|"].iter().any(|it| text[last.span.end..first.span.start].contains(it)),
    }
}

struct Chooser<'a, 'b> {
    paragraphs: &'b [Paragraph<'a>],
    style: Style,
    is_problem: bool,
    /// The last chain that was chosen: its paragraph, whether it is a label, and whether it
    /// ends in a claim.
    last: Option<(usize, bool, bool)>,
    /// Where the numbers have got to, in the line under way and in the main line.
    next_ply: Option<usize>,
    main_ply: Option<usize>,
    /// Whether the line under way starts from a diagram.
    is_example: bool,
}

impl Chooser<'_, '_> {
    fn choose(&mut self, chain: &Chain, later: &[Chain]) -> Option<Run> {
        let later = &later[..later.iter().take(LOOKAHEAD).take_while(|it| !it.is_labelled).count()];
        let is_after_label = self.last.is_some_and(|(_, is_label, _)| is_label);
        let is_fresh = !chain.is_labelled && !is_after_label && self.is_fresh(chain);
        let is_played = match chain.ply {
            _ if chain.is_labelled && chain.count == 0 => self.last.is_some(),
            _ if chain.is_labelled || is_fresh => true,
            _ if is_after_label => chain.standing > Standing::InSentence,
            Some(ply) => self.is_played_at(ply, chain, later),
            None if self.next_ply.is_some() => {
                chain.standing == Standing::Displayed
                    && !later.iter().any(|it| it.ply == self.next_ply)
            }
            None => self.is_played(chain, later),
        };
        if !is_played {
            return None;
        }
        if self.last.is_none() || is_fresh {
            self.is_example =
                !start::opens_game(&self.paragraphs[chain.paragraph..], &[self.style]);
            (self.next_ply, self.main_ply) = (None, None);
        }
        if chain.is_labelled {
            self.main_ply = self.main_ply.or(self.next_ply);
        }
        self.next_ply = chain.ply.or(self.next_ply).map(|ply| ply + chain.count);
        self.last = Some((chain.paragraph, chain.count == 0, chain.claim.is_some()));
        Some(Run { paragraph: chain.paragraph, span: chain.span.clone(), is_fresh })
    }

    /// Whether a chain begins another game or example, though no heading says so.
    fn is_fresh(&self, chain: &Chain) -> bool {
        let Some((last, _, has_ended)) = self.last.filter(|it| it.0 < chain.paragraph) else {
            return false;
        };
        let has_diagram = self.paragraphs[last..chain.paragraph].iter().any(Paragraph::is_diagram);
        chain.standing >= Standing::OwnSentence
            && !self.is_problem
            && match chain.ply {
                Some(ply) => {
                    Some(ply) != self.next_ply
                        && (ply == 0 || has_diagram && Some(ply) != self.main_ply)
                }
                None if has_diagram => has_ended || self.is_example,
                None => {
                    has_ended
                        && chain.count > 3
                        && start::opens_game(&self.paragraphs[chain.paragraph..], &[self.style])
                }
            }
    }

    fn is_played(&self, chain: &Chain, later: &[Chain]) -> bool {
        let goes_on = later
            .first()
            .is_some_and(|_| later.iter().any(|it| it.standing == Standing::Displayed));
        let is_remark = chain.count == 1 && matches!(chain.claim, Some(Claim::Win(_))) && goes_on;
        match chain.standing {
            Standing::Displayed => !is_remark || self.is_example,
            Standing::OwnSentence => chain.count > 1 && (self.last.is_some() || chain.count > 3),
            Standing::OpensSentence => {
                !goes_on && self.last.is_some_and(|(_, _, has_ended)| !has_ended) || chain.count > 3
            }
            Standing::InSentence => self.last.is_none() && !goes_on && chain.count >= GAME_PLIES,
        }
    }

    fn is_played_at(&self, ply: usize, chain: &Chain, later: &[Chain]) -> bool {
        let later = &later
            [..later.iter().take_while(|it| it.ply != Some(0) || self.last.is_none()).count()];
        let begins = |ply: usize, least: Standing| {
            later.iter().any(|it| it.ply == Some(ply) && it.standing >= least)
        };
        let is_outdone = later.iter().any(|it| it.ply == Some(ply) && it.standing > chain.standing);
        let is_taken_up = begins(ply + chain.count, Standing::OpensSentence);
        match self.next_ply {
            None if self.last.is_some() => false,
            None if self.is_problem => !is_outdone,
            None => {
                !is_outdone
                    && (chain.standing >= Standing::OwnSentence
                        || ply == 0 && (is_taken_up || chain.count >= GAME_PLIES))
            }
            Some(next) if ply == next || Some(ply) == self.main_ply => {
                !is_outdone && (chain.standing > Standing::InSentence || is_taken_up)
            }
            // A wrong number, or a lost move, must not turn the rest of the game into prose.
            Some(next) => {
                chain.standing == Standing::Displayed
                    && !begins(next, Standing::OpensSentence)
                    && (ply > next || begins(next + chain.count, Standing::OwnSentence))
            }
        }
    }
}
