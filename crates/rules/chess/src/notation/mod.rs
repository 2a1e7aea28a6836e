//! The ways in which people write chess moves.

mod algebraic;
mod descriptive;
mod letters;
mod pattern;
mod printed;
mod replay;
mod run;
mod san;
mod write;

use dufresne_game::{Refusal, Rule};

pub use letters::Letters;
use pattern::tidy;
pub use pattern::{Candidates, Pattern};
pub use printed::{Printed, Setting, described_square};
pub use replay::SanSource;
pub(crate) use write::write;

use crate::{Move, Position};

/// Reads what a person types: English letters in any case, figurines, or descriptive notation.
pub(crate) fn read(position: &Position, text: &str) -> Result<Move, Refusal> {
    position.read_move_with(text, Letters::ENGLISH).or_else(|refusal| {
        match position.read_move_with(text, Letters::ANY_CASE) {
            Err(_) if refusal.rule() != Rule::NotAMove => Err(refusal),
            other => other,
        }
    })
}

impl Position {
    /// Reads a move in any notation, with the piece letters of one language.
    pub fn read_move_with(&self, text: &str, letters: Letters) -> Result<Move, Refusal> {
        let read = |pattern: Pattern| pattern.resolve(self, &tidy(text).0);
        if letters == Letters::ANY_CASE
            && let Some(reading) = algebraic::read_in_any_case(self, &tidy(text).0)
        {
            return reading;
        }
        Pattern::parse(text, letters)
            .map_or_else(|| Err(self.refuse(Rule::NotAMove).with(text)), read)
    }

    fn ambiguity(&self, moves: &[Move]) -> Refusal {
        let names = moves.iter().map(|&it| write(self, it, dufresne_game::Notation::Short));
        let refusal =
            self.refuse(Rule::Ambiguous).with(dufresne_game::Fact::Choices(names.collect()));
        moves.iter().fold(refusal, |refusal, it| refusal.along(&[it.from.cell(), it.to.cell()]))
    }
}
