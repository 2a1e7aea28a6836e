//! A book: sections, each with a tree of moves and the notes on them.

use std::collections::{HashMap, HashSet};

use dufresne_game::{Game, GameResult, Notation, Side, Variant};

use crate::tags::{self, Tags};
use crate::{Block, Glyph, Move, Note, Place, Position};

/// A title and a list of sections.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Book {
    /// Empty if the file names none.
    pub title: String,
    /// Empty if the file names none.
    pub author: String,
    /// A sentence or two for a shelf. Often empty.
    pub summary: String,
    /// In reading order.
    pub sections: Vec<Section>,
}

impl Book {
    /// Binds sections into a book: gives each its id, and takes the book's title, author and
    /// summary from the first one's tags.
    pub fn new(mut sections: Vec<Section>) -> Self {
        let mut taken = HashSet::new();
        let mut counts = HashMap::new();
        for section in &mut sections {
            let stem = slug(&section.title);
            let count = counts.entry(stem.clone()).or_insert(1_usize);
            section.id.clone_from(&stem);
            while !taken.insert(section.id.clone()) {
                *count += 1;
                section.id = format!("{stem}-{count}");
            }
        }
        let [title, author, summary] = tags::BOOK.map(|name| {
            sections.first_mut().and_then(|first| first.tags.remove(name)).unwrap_or_default()
        });
        Self { title, author, summary, sections }
    }
}

fn slug(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.take(8).collect::<Vec<_>>().join("-").to_lowercase();
    if slug.is_empty() { "section".to_owned() } else { slug }
}

/// How prominent a section's heading is. `level as u8` is its number in JSON and in tags.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Level {
    NoHeading = 0,
    Chapter = 1,
    Section = 2,
    Game = 3,
}

/// A lesson, a game, a problem or a stretch of prose.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Unique in its [`Book`], and made from the title, so it outlasts changes to other sections.
    pub id: String,
    /// The heading. It may be empty; see [`label`](Self::label).
    pub title: String,
    /// The heading's rank.
    pub level: Level,
    /// The tags, without those that spell the heading.
    pub tags: Tags,
    /// The position before the first step, which also tells the game.
    pub start: Position,
    /// The main line. A section of prose has only its notes.
    pub line: Line,
    /// From White's side, however the file spells it.
    pub result: GameResult,
    /// Where the section begins in its file.
    pub place: Place,
}

impl Section {
    /// A game without tags or moves.
    pub fn new(start: Position) -> Self {
        Self {
            id: String::new(),
            title: String::new(),
            level: Level::Game,
            tags: Tags::default(),
            start,
            line: Line::default(),
            result: GameResult::Unknown,
            place: Place::default(),
        }
    }

    /// Takes the title from the tags, as a game in a file does: the players, or else the event.
    pub fn title_from_tags(&mut self) {
        self.title = self.tags.title();
    }

    /// Whether the title is the one that the tags give, rather than a heading of its own.
    pub fn has_title_from_tags(&self) -> bool {
        self.title == self.tags.title()
    }

    /// The game and rule set.
    pub fn variant(&self) -> Variant {
        self.start.variant()
    }

    /// The title or, without one, what the tags offer: the players or the event.
    pub fn label(&self) -> String {
        if self.title.is_empty() { self.tags.title() } else { self.title.clone() }
    }

    /// The side whose moves the learner must find, if the section is an exercise.
    pub fn exercise(&self) -> Option<Side> {
        self.tags.get("Exercise")?.parse().ok()
    }

    /// The start, and the position after each step of the main line.
    pub fn positions(&self) -> Vec<Position> {
        let mut positions = vec![self.start];
        for step in &self.line.steps {
            positions.push(step.action.apply(&positions[positions.len() - 1]));
        }
        positions
    }

    /// The position at the end of the main line.
    pub fn final_position(&self) -> Position {
        self.line.steps.iter().fold(self.start, |position, step| step.action.apply(&position))
    }
}

/// Steps played one after another: a main line or a variation.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What is said before the first step.
    pub notes: Vec<Note>,
    /// A variation has at least one.
    pub steps: Vec<Step>,
    /// What is said after a variation's closing bracket, back in the line that it branched from.
    pub trailing: Vec<Note>,
}

impl Line {
    /// Moves about which nothing is said.
    pub fn of(moves: &[Move]) -> Self {
        let steps = moves.iter().map(|&played| Step::new(Action::Move(played)));
        Self { steps: steps.collect(), ..Self::default() }
    }

    /// Adds a note after all that the line holds so far.
    pub fn push_note(&mut self, note: Note) {
        match self.steps.last_mut() {
            Some(step) => match step.variations.last_mut() {
                Some(variation) => variation.trailing.push(note),
                None => step.notes.push(note),
            },
            None => self.notes.push(note),
        }
    }

    /// This line's own notes in reading order, each with the number of steps before it.
    pub fn numbered_notes(&self) -> impl Iterator<Item = (usize, &Note)> {
        let later = (1..).zip(&self.steps).flat_map(|(ply, step)| {
            let trailing = step.variations.iter().flat_map(|variation| &variation.trailing);
            step.notes.iter().chain(trailing).map(move |note| (ply, note))
        });
        self.notes.iter().map(|note| (0, note)).chain(later)
    }

    /// This line and every variation within it.
    pub fn all_lines(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let line = waiting.pop()?;
            waiting.extend(line.steps.iter().flat_map(|step| &step.variations));
            Some(line)
        })
    }

    /// How many diagrams the notes and glyphs ask for, variations included.
    pub fn diagram_count(&self) -> usize {
        let blocks =
            self.all_lines().flat_map(Self::numbered_notes).flat_map(|(_, note)| note.blocks());
        let glyphs = self.all_lines().flat_map(|line| &line.steps).flat_map(|step| &step.glyphs);
        blocks.filter(|block| matches!(block, Block::Diagram(_))).count()
            + glyphs.filter(|glyph| glyph.is_diagram()).count()
    }
}

/// One ply, with all that is said about it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What happens on the board.
    pub action: Action,
    /// Marks such as `!` and `±`.
    pub glyphs: Vec<Glyph>,
    /// What is said straight after it.
    pub notes: Vec<Note>,
    /// What could have been played instead of it.
    pub variations: Vec<Line>,
    /// Where it stands in its file.
    pub place: Place,
}

impl Step {
    /// A step about which nothing is said.
    pub fn new(action: Action) -> Self {
        Self {
            action,
            glyphs: Vec::new(),
            notes: Vec::new(),
            variations: Vec::new(),
            place: Place::default(),
        }
    }
}

/// What a step does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    /// A legal move.
    Move(Move),
    /// The turn passes, as when an annotator shows a threat.
    Null,
    /// The board is set up anew, as after a huff.
    Edit(Box<Position>),
}

impl Action {
    /// The position after this action, which must be legal in `before`.
    pub fn apply(&self, before: &Position) -> Position {
        match self {
            Self::Move(played) => before.after(*played),
            Self::Null => before.after_null().unwrap_or(*before),
            Self::Edit(position) => **position,
        }
    }

    /// The action as it is written: a move, `--`, or `/FEN "…"/`.
    pub fn text(&self, before: &Position, notation: Notation) -> String {
        match self {
            Self::Move(played) => before.write_move(*played, notation),
            Self::Null => "--".to_owned(),
            Self::Edit(position) => format!("/FEN \"{}\"/", position.fen()),
        }
    }
}
