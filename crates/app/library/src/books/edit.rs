//! The changes that an author can make to a book and its sections.

use dufresne_game::{Cell, FenError, Game, GameResult, Piece, Refusal, Variant};
use dufresne_model::{Block, Book, Level, Note, Section};
use dufresne_position::Position;
use serde::{Deserialize, Serialize};

use super::tree::{self, StepEdit};
use super::{diagrams, steps};

/// The heading of a section for words whose own section was removed while they were typed.
const RESCUED: &str = "Rescued words";

/// These follow from the section itself, so they are not edited as tags.
const DERIVED_TAGS: [&str; 10] = [
    "FEN",
    "SetUp",
    "GameType",
    "Variant",
    "Result",
    "Heading",
    "HeadingLevel",
    "Book",
    "BookAuthor",
    "BookSummary",
];

/// These say something of the start position, or of what was proved of it.
const TAGS_OF_THE_POSITION: [&str; 7] =
    ["FEN", "SetUp", "GameType", "Variant", "Status", "Added", "Cooks"];

/// A place in a book.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct Cursor {
    /// From 1.
    pub section: usize,
    /// 0 is the start. Steps count in the order of writing: a move, its variations, the next move.
    pub step: usize,
}

/// A place in a book, by keys that outlast changes elsewhere in it.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, ts_rs::TS)]
pub struct Anchor {
    /// One of [`OwnBook::keys`].
    pub section: u64,
    /// The key of one of its [`StepNotes`](super::StepNotes).
    pub step: String,
}

/// Where a book stands in its history.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ts_rs::TS)]
#[non_exhaustive]
pub struct Revision {
    /// Rises with every change, undo and redo.
    pub number: u32,
    /// Whether there is a change to undo.
    pub can_undo: bool,
    /// Whether an undone change can be made again.
    pub can_redo: bool,
}

/// One of the user's own books, as it stood at one revision.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OwnBook {
    /// With its pictures.
    pub book: Book,
    /// Where it stands in its history.
    pub revision: Revision,
    /// One for each section, which keeps it while it is changed or moved.
    pub keys: Vec<u64>,
}

/// One change, made at an [`Anchor`]. It names only what the author has touched, so it can be made
/// on a book that has changed since the author saw it.
#[derive(Debug, Clone, Deserialize, ts_rs::TS)]
#[serde(tag = "do", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it")]
pub enum Edit {
    /// Rewrites parts of the title page.
    Describe { title: Option<String>, author: Option<String>, summary: Option<String> },
    /// Adds a section after this one; a chapter goes after this whole chapter.
    AddSection { title: String, level: u8, game: Variant },
    /// Renames the section, and makes it a chapter (1), a section (2), a game (3) or unheaded (0).
    Head { title: Option<String>, level: Option<u8> },
    /// Moves the section, and a chapter with all that it holds, to stand before the section with this
    /// key, or else last.
    MoveSection { before: Option<u64> },
    /// Deletes the section alone. What a chapter held joins the chapter before.
    DeleteSection,
    /// Sets these tags, and removes those that are given no value.
    Tag { tags: Vec<(String, String)>, result: Option<GameResult> },
    /// Sets the start position. Each line is kept as far as its moves are still legal.
    SetUp { game: Variant, fen: String },
    /// Sets up or, without a `fen`, removes one of the section's [`made_diagrams`](super::made_diagrams),
    /// which the author saw as `was`.
    Redraw { index: usize, was: String, fen: Option<String> },
    /// Changes the tree of moves, or what is said of a step.
    #[serde(untagged)]
    Step(StepEdit),
}

/// Why an edit cannot be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum EditError {
    #[error("That section or move has been removed meanwhile")]
    NoSuchPlace,
    #[error("That diagram has been changed meanwhile")]
    NoSuchDiagram,
    #[error("A book keeps at least one section")]
    LastSection,
    #[error("A heading's level is 0, 1, 2 or 3")]
    Level,
    #[error("`{0}` cannot be a tag's name: use letters, digits and _")]
    TagName(String),
    #[error("The tag {0} follows from the section itself")]
    DerivedTag(String),
    #[error("Variations cannot be nested any deeper")]
    TooDeep,
    #[error("No move can be played from this position. Set up another first")]
    Unplayable,
    #[error("This position is invalid: {0}")]
    Position(#[from] FenError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Edit {
    /// Whether a tag only repeats the section's heading, game, position or result.
    pub fn is_derived_tag(name: &str) -> bool {
        DERIVED_TAGS.iter().any(|derived| derived.eq_ignore_ascii_case(name))
    }

    /// Whether it brings words that the author has typed.
    pub const fn has_words(&self) -> bool {
        matches!(
            self,
            Self::Describe { .. }
                | Self::Head { title: Some(_), .. }
                | Self::Tag { .. }
                | Self::Step(StepEdit::Write { .. })
        )
    }

    /// The book after the change, and where the author is then. Words whose move is gone go to the
    /// start of its section, and those whose section is gone get a new one.
    pub fn apply(self, before: &OwnBook, at: &Anchor) -> Result<(Book, Cursor), EditError> {
        let mut book = before.book.clone();
        let section = match before.keys.iter().position(|&key| key == at.section) {
            Some(index) => index + 1,
            None if matches!(self, Self::Describe { .. } | Self::AddSection { .. }) => {
                before.keys.len()
            }
            None if self.has_words() => {
                let game = book.sections.last().map_or(Variant::Chess, Section::variant);
                let rescued = book.sections.push_mut(Section::new(Position::start(game)));
                (rescued.title, rescued.level) = (RESCUED.to_owned(), Level::Section);
                book.sections.len()
            }
            None => return Err(EditError::NoSuchPlace),
        };
        let keys = steps::keys(&book.sections[section - 1]);
        let (step, edit) = match (keys.iter().position(|key| *key == at.step), self) {
            (Some(step), edit) if section <= before.keys.len() => (step, edit),
            (_, Self::Step(StepEdit::Write { text, .. })) => {
                (0, Self::Step(StepEdit::Write { note: None, was: String::new(), text }))
            }
            (_, Self::Step(_)) => return Err(EditError::NoSuchPlace),
            (_, edit) => (0, edit),
        };
        let cursor = edit.make(&mut book, Cursor { section, step }, &before.keys)?;
        Ok((book, cursor))
    }

    /// Gives a section another start position. Each line is kept as far as its moves are legal.
    pub fn set_up(section: &mut Section, start: Position) {
        tree::keep_legal_moves(&mut section.line, section.start, start);
        mark_added_pieces(section, &start);
        section.start = start;
        for stale in TAGS_OF_THE_POSITION {
            section.tags.remove(stale);
        }
    }

    fn make(self, book: &mut Book, at: Cursor, keys: &[u64]) -> Result<Cursor, EditError> {
        let index = at.section - 1;
        let start_of = |index: usize| Cursor { section: index + 1, step: 0 };
        let sections = &mut book.sections;
        let is_last = sections.len() == 1;
        let section = sections.get_mut(index).ok_or(EditError::NoSuchPlace)?;
        match self {
            Self::Describe { title, author, summary } => {
                let fields = [&mut book.title, &mut book.author, &mut book.summary];
                for (field, typed) in fields.into_iter().zip([title, author, summary]) {
                    *field = typed.map_or(std::mem::take(field), |it| one_line(&it));
                }
            }
            Self::AddSection { title, level, game } => {
                let mut new = Section::new(Position::start(game));
                (new.title, new.level) = (one_line(&title), read_level(level)?);
                let place = if new.level == Level::Chapter {
                    chapter_end(sections, index)
                } else {
                    index + 1
                };
                sections.insert(place, new);
                return Ok(start_of(place));
            }
            Self::Head { title, level } => {
                section.level = level.map_or(Ok(section.level), read_level)?;
                section.title =
                    title.map_or(std::mem::take(&mut section.title), |it| one_line(&it));
            }
            Self::MoveSection { before } => {
                let find = |before| keys.iter().position(|&key| key == before);
                let target = before.map_or(Some(keys.len()), find).ok_or(EditError::NoSuchPlace)?;
                return Ok(Cursor { section: move_section(sections, index, target) + 1, ..at });
            }
            Self::DeleteSection if is_last => return Err(EditError::LastSection),
            Self::DeleteSection => {
                book.sections.remove(index);
                return Ok(start_of(index.min(book.sections.len() - 1)));
            }
            Self::Tag { tags, result } => retag(section, tags, result)?,
            Self::SetUp { game, fen } => {
                let start = Position::from_fen(game, &fen)?.position;
                let set_up =
                    if game == section.variant() { diagrams::set_up } else { Self::set_up };
                set_up(section, start);
                return Ok(start_of(index));
            }
            Self::Redraw { index: diagram, was, fen } => {
                diagrams::redraw(section, diagram, &was, fen.as_deref())?;
                return Ok(start_of(index));
            }
            Self::Step(StepEdit::Play { .. }) if section.unplayable_start().is_some() => {
                return Err(EditError::Unplayable);
            }
            Self::Step(edit) => return Ok(Cursor { step: edit.apply(section, at.step)?, ..at }),
        }
        Ok(at)
    }
}

/// A rebuilt diagram that is corrected stays a rebuilt one, and no new piece in it is certain.
fn mark_added_pieces(section: &mut Section, start: &Position) {
    let before = section.start.diagram().pieces;
    let is_own = |note: &&mut Note| matches!(note.blocks(), [Block::Board(it)] if it.fen.is_none());
    for note in section.line.notes.iter_mut().filter(is_own) {
        let Some(mut origin) = note.origin() else { continue };
        let is_added =
            |piece: &(Cell, Piece)| !before.contains(piece) || origin.added.contains(&piece.0);
        let added = start.diagram().pieces.into_iter().filter(is_added).map(|it| it.0).collect();
        origin.added = added;
        *note = origin.diagram(None);
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn read_level(number: u8) -> Result<Level, EditError> {
    let levels = [Level::NoHeading, Level::Chapter, Level::Section, Level::Game];
    levels.into_iter().find(|&level| level as u8 == number).ok_or(EditError::Level)
}

/// The index of the next chapter, or the end of the book.
fn chapter_end(sections: &[Section], index: usize) -> usize {
    let is_chapter = |&later: &usize| sections[later].level == Level::Chapter;
    (index + 1..sections.len()).find(is_chapter).unwrap_or(sections.len())
}

/// Gives the section's new index.
fn move_section(sections: &mut [Section], index: usize, target: usize) -> usize {
    let is_chapter = sections[index].level == Level::Chapter;
    let end = if is_chapter { chapter_end(sections, index) } else { index + 1 };
    if target < index {
        sections[target..end].rotate_right(end - index);
        target
    } else if target > end {
        sections[index..target].rotate_left(end - index);
        target - (end - index)
    } else {
        index
    }
}

fn retag(
    section: &mut Section,
    given: Vec<(String, String)>,
    result: Option<GameResult>,
) -> Result<(), EditError> {
    let follows_tags = section.has_title_from_tags();
    for (name, value) in given {
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_word || !name.starts_with(char::is_alphabetic) {
            return Err(EditError::TagName(name));
        } else if Edit::is_derived_tag(&name) {
            return Err(EditError::DerivedTag(name));
        }
        match one_line(&value) {
            value if value.is_empty() => drop(section.tags.remove(&name)),
            value => section.tags.set(&name, value),
        }
    }
    section.result = result.unwrap_or(section.result);
    if follows_tags {
        section.title_from_tags();
    }
    Ok(())
}
