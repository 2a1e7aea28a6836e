//! What a book says of a problem.

use dufresne_game::{Goal, Side};

use crate::block::{Board, Origin};
use crate::book::Section;
use crate::note::Note;

/// The tag that stands for a task which is not put in English.
const GOAL: &str = "Goal";
const NUMBER: &str = "Problem";
const COMPOSER: &str = "Composer";
const STIPULATION: &str = "Stipulation";

/// A section that sets a task. It travels in the tags `Problem`, `Composer` and `Stipulation`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem<'a> {
    /// Its number in its book.
    pub number: u32,
    /// Who composed it, if the book says.
    pub composer: Option<&'a str>,
    /// The task in the book's words, such as "White to play and win".
    pub stipulation: &'a str,
    /// Who moves first.
    pub side: Side,
    /// What that side is to achieve.
    pub goal: Goal,
}

/// The side that a stipulation names, and what it asks for.
fn read_goal(stipulation: &str) -> (Option<Side>, Goal) {
    let lower = stipulation.to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).collect();
    let named = words.iter().find_map(|word| word.parse::<Side>().ok());
    let is_mate = words.iter().any(|word| word.trim_start_matches("check").starts_with("mate"));
    let goal = match words.iter().find_map(|word| small_number(word)) {
        Some(moves) if is_mate => Goal::Mate(moves),
        _ if words.iter().any(|word| word.starts_with("draw")) => Goal::Draw,
        _ => Goal::Win,
    };
    (named, goal)
}

impl Section {
    /// The problem that this section sets, if it is one.
    pub fn problem(&self) -> Option<Problem<'_>> {
        let number = self.tags.get(NUMBER)?.parse().ok()?;
        let stipulation = self.tags.get(STIPULATION).unwrap_or_default();
        let (named, goal) = read_goal(self.tags.known(GOAL).unwrap_or(stipulation));
        let (composer, side) = (self.tags.known(COMPOSER), named.unwrap_or(Side::White));
        Some(Problem { number, composer, stipulation, side, goal })
    }

    /// What the tag `Stipulation` asks for, if there is one. Where the task is not put in English,
    /// the tag `Goal` says it: `win`, `draw` or `mate 2`.
    pub fn goal(&self) -> Option<Goal> {
        self.tags.known(GOAL).or(self.tags.known(STIPULATION)).map(|words| read_goal(words).1)
    }

    /// Where the start position comes from, if the book's own diagram is lost.
    pub fn origin(&self) -> Option<Origin> {
        // One with a position of its own only illustrates the prose.
        let is_start = |it: &&Board| it.fen.is_none() || it.is_partial();
        self.line
            .notes
            .iter()
            .flat_map(Note::boards)
            .filter(is_start)
            .find_map(|it| it.origin.clone())
    }
}

/// A number in digits or, up to twelve, in lower-case words.
fn small_number(word: &str) -> Option<u32> {
    let mut names = "one two three four five six seven eight nine ten eleven twelve".split(' ');
    word.parse().ok().or_else(|| Some(names.position(|name| name == word)? as u32 + 1))
}

#[cfg(test)]
mod tests {
    use dufresne_game::Goal;
    use dufresne_game::{Game, Variant};

    use dufresne_position::Position;

    use super::*;

    #[test]
    fn a_stipulation_names_the_side_and_the_goal() {
        for (words, side, goal) in [
            ("White to play and win", Side::White, Goal::Win),
            ("Black to move and draw", Side::Black, Goal::Draw),
            ("Mate in three", Side::White, Goal::Mate(3)),
        ] {
            let mut section = Section::new(Position::start(Variant::Chess));
            section.tags.set(NUMBER, "7");
            section.tags.set(STIPULATION, words);
            let problem = section.problem().unwrap();
            assert_eq!((problem.number, problem.side, problem.goal), (7, side, goal));
        }
    }
}
