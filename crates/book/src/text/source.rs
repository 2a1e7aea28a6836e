//! A stretch of the text, with its place in the file.

use std::ops::Range;

use crate::{Note, Place};

#[derive(Debug, Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub(super) text: &'a str,
    pub(super) place: Place,
}

impl<'a> Stretch<'a> {
    /// A note's prose, up to the commands that follow it.
    pub(super) fn of(note: &'a Note) -> Self {
        let mut end = note.text.len();
        for command in note.commands().collect::<Vec<_>>().into_iter().rev() {
            if note.text[command.span.end..end].trim().is_empty() {
                end = command.span.start;
            }
        }
        Self { text: note.text[..end].trim_end(), place: note.place }
    }

    pub(super) fn part(self, span: Range<usize>) -> Self {
        let (before, Place { line, column }) = (&self.text[..span.start], self.place);
        let place = match before.rsplit_once('\n') {
            _ if line == 0 => self.place,
            Some((above, left)) => Place {
                line: line + 1 + above.matches('\n').count() as u32,
                column: 1 + left.chars().count() as u32,
            },
            None => Place { line, column: column + before.chars().count() as u32 },
        };
        Self { text: &self.text[span], place }
    }

    /// The end of this stretch, which is `rest`.
    pub(super) fn ending(self, rest: &str) -> Self {
        self.part(self.text.len() - rest.len()..self.text.len())
    }

    pub(super) fn trimmed(self) -> Self {
        let rest = self.ending(self.text.trim_start());
        Self { text: rest.text.trim_end(), ..rest }
    }

    pub(super) fn note(self) -> Note {
        self.note_with("")
    }

    pub(super) fn note_with(self, commands: &str) -> Note {
        Note { place: self.place, ..Note::new([self.text, commands].concat()) }
    }
}

/// Gives the parts of one stretch in order, without counting from its start each time.
pub(super) struct Walker<'a> {
    rest: Stretch<'a>,
    whole: Stretch<'a>,
}

impl<'a> Walker<'a> {
    pub(super) const fn new(whole: Stretch<'a>) -> Self {
        Self { rest: whole, whole }
    }

    pub(super) fn part(&mut self, span: Range<usize>) -> Stretch<'a> {
        if span.start + self.rest.text.len() < self.whole.text.len() {
            self.rest = self.whole;
        }
        self.rest = self.rest.ending(&self.whole.text[span.start..]);
        Stretch { text: &self.whole.text[span], ..self.rest }
    }
}
