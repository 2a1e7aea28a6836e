//! A game as it is stored, and what the index takes from it.

use dufresne_formats::write_section;
use dufresne_game::cpu::quickly;
use dufresne_game::{Game, GameResult};
use dufresne_model::{Action, Level, Line, Section, Step};
use dufresne_position::Position;
use twox_hash::XxHash3_64;

use super::course::{self, Course, Rank};
use super::keys::{Indexed, in_its_game};
use super::terms::{self, Term};
use super::{copies, facts, folded};
use crate::{Error, openings};

/// Ends each name and value in the text of a bare game. PGN never begins with it.
const SEPARATOR: char = '\0';

/// A game in the library. One that was removed is empty, and only holds its number.
#[derive(Default)]
pub(super) struct Stored {
    pub(super) course: Vec<u8>,
    /// The tags of a bare game, which has nothing else besides its course. Otherwise the whole
    /// game as PGN or PDN, which lose nothing.
    pub(super) text: String,
}

impl Stored {
    /// Equal for duplicates.
    pub(super) fn fingerprint(&self) -> u64 {
        XxHash3_64::oneshot_with_seed(XxHash3_64::oneshot(&self.course), self.text.as_bytes())
    }

    pub(super) fn section(&self) -> Result<Option<Section>, Error> {
        if self.course.is_empty() {
            return Ok(None);
        }
        let course = Course::new(&self.course)?;
        let Some(tags) = self.text.strip_prefix(SEPARATOR) else {
            return dufresne_reader::read_written(&self.text).map(Some).ok_or(Error::Damaged);
        };
        let mut section = Section::new(course.opening);
        let mut words = tags.split_terminator(SEPARATOR);
        while let (Some(name), Some(value)) = (words.next(), words.next()) {
            section.tags.set(name, value);
        }
        section.title_from_tags();
        section.result = course.result;
        section.line.steps = course.moves()?.into_iter().map(Action::Move).map(Step::new).collect();
        Ok(Some(section))
    }
}

/// A position of a main line.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct Visit {
    pub(super) key: u64,
    pub(super) next: Rank,
}

/// A game on its way into a segment.
pub(super) struct Entry {
    pub(super) stored: Stored,
    pub(super) fingerprint: u64,
    /// Equal for copies of one game. A nameless one has no copies but its equals.
    pub(super) identity: u64,
    pub(super) is_nameless: bool,
    pub(super) result: GameResult,
    /// The prose of its notes, as searches compare it.
    pub(super) words: String,
    pub(super) facts: String,
    pub(super) terms: Vec<Term>,
    pub(super) visits: Vec<Visit>,
    /// Each run of visits with one skeleton: its key, and where the run ends.
    pub(super) skeletons: Vec<(u64, u32)>,
}

impl Entry {
    pub(super) fn new(section: &Section) -> Self {
        let mut entry = Self {
            result: section.result,
            terms: terms::of_tags(section),
            visits: Vec::with_capacity(section.line.steps.len() + 1),
            ..Self::removed()
        };
        entry.stored.course = in_its_game!(section.start, |start| quickly(
            #[inline(always)]
            || entry.follow(section, start)
        ));
        if is_bare(section) {
            let words = section.tags.iter().flat_map(<[&str; 2]>::from);
            entry.stored.text.reserve(256);
            for word in [""].into_iter().chain(words) {
                entry.stored.text.push_str(word);
                entry.stored.text.push(SEPARATOR);
            }
        } else {
            entry.stored.text = write_section(section, None);
            entry.words = words(&section.line);
        }
        entry.fingerprint = entry.stored.fingerprint();
        let identity = copies::identity(&section.tags, &entry.stored.course);
        (entry.identity, entry.is_nameless) =
            (identity.unwrap_or(entry.fingerprint), identity.is_none());
        entry
    }

    /// What holds the number of a game that was removed.
    pub(super) fn removed() -> Self {
        Self {
            stored: Stored::default(),
            fingerprint: 0,
            identity: 0,
            is_nameless: false,
            result: GameResult::Unknown,
            words: String::new(),
            facts: String::new(),
            terms: Vec::new(),
            visits: Vec::new(),
            skeletons: Vec::new(),
        }
    }

    /// A stored game that is to be indexed again. Its text stays as it is.
    pub(super) fn again(stored: Stored) -> Result<Self, Error> {
        let entry = stored.section()?.as_ref().map_or_else(Self::removed, Self::new);
        let stored = Stored { course: entry.stored.course.clone(), ..stored };
        Ok(Self { fingerprint: stored.fingerprint(), stored, ..entry })
    }

    /// Roughly the memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        self.stored.text.len()
            + self.facts.len()
            + self.words.len()
            + size_of_val(self.visits.as_slice())
    }

    #[inline(always)]
    fn follow<G: Indexed>(&mut self, section: &Section, start: G) -> Vec<u8> {
        let (mut material, is_stand_in) = (None, section.unplayable_start().is_some());
        let (mut opening, mut steps, mut may_differ) = (None, section.line.steps.iter(), true);
        self.skeletons.reserve(section.line.steps.len() / 3);
        let course = course::pack(
            section,
            start,
            #[inline(always)]
            |position, next| {
                if is_stand_in {
                    return;
                }
                if self.visits.len() <= openings::MOST_PLIES {
                    opening = openings::name_of(position).or(opening);
                }
                let now = material.filter(|_| !may_differ).unwrap_or_else(|| position.material());
                self.visit(
                    Visit { key: position.exact_key(), next },
                    position.skeleton_key_with(now),
                );
                if material.replace(now) != Some(now) {
                    self.terms.push(Term::material(now));
                }
                let played = steps.next().and_then(|step| match step.action {
                    Action::Move(played) => G::narrow(played),
                    _ => None,
                });
                may_differ = played.is_none_or(|it| position.may_convert(it));
            },
        );
        self.facts = facts::of(section, opening);
        course
    }

    #[inline(always)]
    fn visit(&mut self, visit: Visit, skeleton: u64) {
        self.visits.push(visit);
        let end = self.visits.len() as u32;
        match self.skeletons.last_mut() {
            Some(run) if run.0 == skeleton => run.1 = end,
            _ => self.skeletons.push((skeleton, end)),
        }
    }
}

/// Whether the tags and the course say everything.
fn is_bare(section: &Section) -> bool {
    let is_bare_step = |step: &Step| {
        matches!(step.action, Action::Move(_))
            && step.glyphs.is_empty()
            && step.notes.is_empty()
            && step.variations.is_empty()
    };
    let tags = || section.tags.iter();
    let is_simple_tag = |(index, (name, value)): (usize, (&str, &str))| {
        !value.contains(SEPARATOR) && !tags().take(index).any(|earlier| earlier.0 == name)
    };
    section.level == Level::Game
        && section.line.notes.is_empty()
        && section.line.steps.iter().all(is_bare_step)
        && section.start == Position::start(section.variant())
        && section.start.move_number() == 1
        && tags().enumerate().all(is_simple_tag)
        && section.has_title_from_tags()
}

fn words(line: &Line) -> String {
    let notes = line.all_lines().flat_map(Line::numbered_notes);
    let prose = notes.flat_map(|(_, note)| note.texts()).map(|it| folded(it.words()) + " ");
    prose.collect()
}
