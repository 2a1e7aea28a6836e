//! The sink that builds a section.

use dufresne_game::{Game, Variant};
use dufresne_model::{Action, Glyph, Level, Line, Note, Place, Section, Step};

use super::Read;
use super::body::Sink;
use super::exports::{mark_exercise, name_players};
use super::header::{Header, span_of};
use super::locate::Locator;
use crate::note::read_note;
use crate::tags::{
    HEADING, HEADING_LEVEL, VERBATIM_NOTES, WRAPPED_NOTES, standard_name, with_standard_tags,
};
use crate::{escape, export_tags, wrap};

pub(super) struct Tree<'a, 'b> {
    locator: &'b mut Locator<'a>,
    /// The line being read.
    line: Line,
    /// The lines that it branches from, the main line first.
    outer: Vec<Line>,
    /// Glyphs that came before the line's first step.
    early_glyphs: Vec<Glyph>,
    is_verbatim: bool,
    is_wrapped: bool,
    variant: Variant,
    /// Where the game begins.
    place: Place,
}

impl<'a, 'b> Tree<'a, 'b> {
    pub(super) fn new(
        locator: &'b mut Locator<'a>,
        header: &Header<'_>,
        variant: Variant,
        at: usize,
    ) -> Self {
        let is_verbatim = header.tags.iter().any(|tag| tag.name == VERBATIM_NOTES);
        Self {
            place: locator.place(at),
            locator,
            line: Line::default(),
            outer: Vec::new(),
            early_glyphs: Vec::new(),
            is_verbatim,
            is_wrapped: header.get(WRAPPED_NOTES).is_some(),
            variant,
        }
    }

    /// Adds notes that are slices of `text`.
    pub(super) fn notes(&mut self, text: &str, notes: &[&str]) {
        notes.iter().for_each(|note| self.note(note, span_of(text, note).start));
    }

    /// A glyph with no move to stand on is kept as text.
    fn keep_early_glyphs(&mut self) {
        for glyph in std::mem::take(&mut self.early_glyphs) {
            self.line.push_note(Note::new(
                glyph.sign().map_or_else(|| format!("${}", glyph.0), str::to_owned),
            ));
        }
    }

    pub(super) fn into_section(mut self, header: &Header<'_>, read: &Read) -> Section {
        self.keep_early_glyphs();
        let written = header.tags.iter();
        let written =
            written.map(|it| (standard_name(it.name).into(), escape::tag_value(it.value)));
        let mut tags = name_players(export_tags::restore(written), self.variant);
        tags.remove(VERBATIM_NOTES);
        tags.remove(WRAPPED_NOTES);
        if read.is_double_loss {
            tags.set("Result", "0-0");
        }
        let level = match tags.get(HEADING_LEVEL) {
            Some("0") => Some(Level::NoHeading),
            Some("1") => Some(Level::Chapter),
            Some("2") => Some(Level::Section),
            Some("3") => Some(Level::Game),
            _ => None,
        };
        if level.is_some() {
            tags.remove(HEADING_LEVEL);
        }
        let mut section = Section {
            title: tags.remove(HEADING).unwrap_or_else(|| tags.title()),
            level: level.unwrap_or(Level::Game),
            tags,
            line: self.line,
            result: read.result,
            place: self.place,
            ..Section::new(read.start.unwrap_or_else(|| Game::start(read.dialect.variant())))
        };
        mark_exercise(&mut section);
        with_standard_tags(section)
    }
}

impl Sink for Tree<'_, '_> {
    #[inline(always)]
    fn step(&mut self, action: impl FnOnce() -> Action, at: usize) {
        let place = self.locator.place(at);
        // `push` would build the step elsewhere, and copy it.
        self.line.steps.extend(std::iter::once_with(|| Step {
            glyphs: std::mem::take(&mut self.early_glyphs),
            place,
            ..Step::new(action())
        }));
    }

    fn glyph(&mut self, glyph: Glyph) {
        self.line
            .steps
            .last_mut()
            .map_or(&mut self.early_glyphs, |step| &mut step.glyphs)
            .push(glyph);
    }

    fn note(&mut self, text: &str, at: usize) {
        // Moves within the note are placed from where its words begin.
        let words = if self.is_verbatim { text } else { text.trim() };
        let at = self.locator.offset_of(words).unwrap_or(at);
        let whole = if self.is_wrapped { wrap::unwrap(words) } else { words.into() };
        let text = escape::comment_text(&whole);
        if !text.is_empty() {
            self.line.push_note(read_note(&text, self.variant, self.locator.place(at)));
        }
    }

    fn open(&mut self) {
        self.outer.push(std::mem::take(&mut self.line));
    }

    fn close(&mut self) {
        self.keep_early_glyphs();
        let variation = std::mem::replace(&mut self.line, self.outer.pop().unwrap_or_default());
        match self.line.steps.last_mut() {
            Some(step) if !variation.steps.is_empty() => step.variations.push(variation),
            _ => variation.notes.into_iter().for_each(|note| self.line.push_note(note)),
        }
    }
}
