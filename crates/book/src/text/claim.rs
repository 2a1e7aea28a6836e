//! What words after a move say of the outcome.

use dufresne_game::{GameResult, Side};

use crate::Claim;

/// With one of these, a sentence only hopes or doubts.
const HEDGES: [&str; 16] = [
    "should",
    "would",
    "could",
    "might",
    "may",
    "view",
    "chances",
    "probably",
    "threat",
    "threatens",
    "threatening",
    "if",
    "unless",
    "offered",
    "agreed",
    "eventually",
];
/// What is won when it is not the game.
const SPOILS: [&str; 17] = [
    "a", "an", "the", "two", "three", "material", "back", "time", "his", "her", "another", "pawn",
    "piece", "man", "men", "queen", "tempo",
];

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

impl Claim {
    /// Reads the first clause of the words that follow a move, such as "and wins".
    pub fn read(text: &str) -> Option<Self> {
        let clause = text.trim_start_matches(['.', ' ']).replace("etc.", "etc");
        let words = words(clause.split(['.', ';']).next()?);
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        let at = words.iter().position(|word| {
            matches!(word.as_str(), "win" | "wins" | "winning" | "won" | "loses" | "lost")
                || matches!(word.as_str(), "draw" | "draws" | "drawn" | "mate" | "checkmate")
        });
        let at = at.filter(|_| !has(&HEDGES))?;
        let next = |skip: usize| words.get(at + skip).map_or("", String::as_str);
        let is_denied = words[..at].iter().any(|it| matches!(it.as_str(), "cannot" | "not" | "no"));
        let named = |word: &str| word.parse::<Side>().ok();
        let subject = words[..at].iter().rev().find_map(|word| named(word));
        match words[at].as_str() {
            "win" if is_denied => Some(Self::NoWin),
            _ if is_denied => None,
            "mate" | "checkmate" => (words.len() <= 2 && next(1).is_empty()).then_some(Self::Mate),
            "draw" | "draws" | "drawn" => Some(Self::Draw),
            _ if SPOILS.contains(&next(1)) && next(2) != "game" => None,
            "loses" | "lost" => subject.map(|loser| Self::Win(Some(!loser))),
            _ => Some(Self::Win(named(next(2)).filter(|_| next(1) == "for").or(subject))),
        }
    }

    /// Its argument in the command `[%claim …]`.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Win(None) => "wins",
            Self::Win(Some(side)) => side.pick("White wins", "Black wins"),
            Self::Draw => "drawn",
            Self::NoWin => "cannot win",
            Self::Mate => "mate",
        }
    }
}

/// The result that the closing words of a game give. `mover` made the last move.
pub(super) fn result(text: &str, mover: Side, starter: Side) -> Option<GameResult> {
    let unspaced: String = text.split_whitespace().collect();
    let unspaced = unspaced.replace(dufresne_game::is_dash, "-");
    let score = unspaced.trim_matches(|c: char| !c.is_numeric());
    let first_clause = words(
        text.split(['.', ';']).find(|it| it.contains(char::is_alphabetic)).unwrap_or_default(),
    );
    let resigns = first_clause.iter().position(|word| word.starts_with("resign"));
    match (score, resigns) {
        ("1-0" | "2-0", _) => Some(GameResult::won_by(starter)),
        ("0-1" | "0-2", _) => Some(GameResult::won_by(!starter)),
        ("1/2-1/2" | "½-½" | "1-1", _) => Some(GameResult::Draw),
        (_, Some(at)) => {
            let loser = first_clause[..at].iter().find_map(|word| word.parse::<Side>().ok());
            Some(GameResult::won_by(loser.map_or(mover, |loser| !loser)))
        }
        _ if first_clause.len() > 6 => None,
        _ => match Claim::read(text)? {
            Claim::Win(side) => Some(GameResult::won_by(side.unwrap_or(mover))),
            Claim::Mate => Some(GameResult::won_by(mover)),
            Claim::Draw => Some(GameResult::Draw),
            Claim::NoWin => None,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_firm_word_on_the_game_is_a_claim() {
        for (text, claim) in [
            ("and wins.", Some(Claim::Win(None))),
            ("wins for black", Some(Claim::Win(Some(Side::Black)))),
            ("and Black loses", Some(Claim::Win(Some(Side::White)))),
            ("and the game is drawn", Some(Claim::Draw)),
            ("he cannot win", Some(Claim::NoWin)),
            ("wins a man", None),
            ("should draw", None),
            ("is good. White wins later", None),
        ] {
            assert_eq!(Claim::read(text), claim, "{text}");
            assert_eq!(claim.and_then(|it| Claim::read(it.name())), claim);
        }
    }
}
