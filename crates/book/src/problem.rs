//! What a book says of a problem, and where a diagram comes from.

use dufresne_game::{Cell, Side};

use crate::{Note, Section};

pub(crate) const NUMBER: &str = "Problem";
pub(crate) const COMPOSER: &str = "Composer";
pub(crate) const STIPULATION: &str = "Stipulation";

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

/// What a problem asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// A win.
    Win,
    /// A draw.
    Draw,
    /// Mate within this many moves.
    Mate(u32),
}

impl Goal {
    /// Reads a text that begins by setting a task, such as "Black mates in two", and gives the
    /// side too if it is named.
    pub fn read(text: &str) -> Option<(Option<Side>, Self)> {
        crate::text::stipulation(text).map(Self::of)
    }

    fn of(stipulation: &str) -> (Option<Side>, Self) {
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
}

impl Section {
    /// The problem that this section sets, if it is one.
    pub fn problem(&self) -> Option<Problem<'_>> {
        let number = self.tags.get(NUMBER)?.parse().ok()?;
        let stipulation = self.tags.get(STIPULATION).unwrap_or_default();
        let (named, goal) = Goal::of(stipulation);
        let (composer, side) = (self.tags.known(COMPOSER), named.unwrap_or(Side::White));
        Some(Problem { number, composer, stipulation, side, goal })
    }

    /// What the tag `Stipulation` asks for, if there is one. Where the task is not put in English,
    /// the tag `Goal` says it: `win`, `draw` or `mate 2`.
    pub fn goal(&self) -> Option<Goal> {
        self.tags.known("Goal").or(self.tags.known(STIPULATION)).map(|words| Goal::of(words).1)
    }

    /// Where the start position comes from, if the book's own diagram is lost.
    pub fn origin(&self) -> Option<Origin> {
        self.line.notes.iter().find_map(Note::origin)
    }
}

/// A number in digits or, up to twelve, in lower-case words.
pub(crate) fn small_number(word: &str) -> Option<u32> {
    let mut names = "one two three four five six seven eight nine ten eleven twelve".split(' ');
    word.parse().ok().or_else(|| Some(names.position(|name| name == word)? as u32 + 1))
}

/// How a diagram that a book has lost was made again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// Worked out from the moves.
    Rebuilt,
    /// Only the pieces that the moves prove.
    Partial,
    /// Made up to fit the text.
    Composed,
}

impl Label {
    /// The word for a caption, and in files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rebuilt => "rebuilt",
            Self::Partial => "partial",
            Self::Composed => "composed",
        }
    }
}

/// What is known of a diagram that is not the book's own: `[%origin rebuilt c3,e5]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    /// How it was made.
    pub label: Label,
    /// The squares of the pieces that the moves do not prove.
    pub added: Vec<Cell>,
}

impl Origin {
    /// A note of one diagram with this origin. Without a FEN it shows the position at the note.
    pub fn diagram(&self, fen: Option<&str>) -> Note {
        let added: Vec<String> = self.added.iter().map(Cell::to_string).collect();
        let diagram = format!("%diagram {}", fen.unwrap_or_default());
        let origin = format!("%origin {} {}", self.label.name(), added.join(","));
        Note::new(format!("[{}] [{}]", diagram.trim_end(), origin.trim_end()))
    }
}

impl Note {
    /// Where this note's diagram comes from, if it is not the book's own.
    pub fn origin(&self) -> Option<Origin> {
        let mut words = self.command("origin")?.split([' ', '\n', ',']);
        let name = words.next()?;
        let labels = [Label::Rebuilt, Label::Partial, Label::Composed];
        let label = labels.into_iter().find(|label| label.name() == name)?;
        Some(Origin { label, added: words.filter_map(Cell::parse).collect() })
    }
}

#[cfg(test)]
mod tests {
    use dufresne_game::{Game, Variant};

    use super::*;
    use crate::{Block, Position};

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

    #[test]
    fn a_diagram_keeps_its_label_and_added_squares() {
        let origin = Origin { label: Label::Rebuilt, added: vec![Cell::new(2, 2)] };
        let note = origin.diagram(None);
        assert_eq!(note.text, "[%diagram] [%origin rebuilt c3]");
        assert_eq!((note.origin(), note.blocks()), (Some(origin), vec![Block::Diagram(None)]));
    }
}
