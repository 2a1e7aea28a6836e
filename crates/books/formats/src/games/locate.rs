//! Turns offsets into lines and columns, by counting on from the last one asked for.

use std::ops::Range;

use dufresne_model::{Excerpt, Finding, Place};
use memchr::{memchr, memchr_iter, memrchr};

use super::lexer::line_at;

/// The bytes of a long line that are shown on each side of a finding, and of the finding itself.
const CONTEXT_BYTES: usize = 48;
/// How far ahead the end of a line is looked for.
const NEAR_BYTES: usize = 128;

pub(super) struct Locator<'a> {
    text: &'a str,
    at: usize,
    line: u64,
    column: usize,
    /// From `at` up to here, each byte is one column.
    plain_end: usize,
}

impl<'a> Locator<'a> {
    pub(super) const fn new(text: &'a str, first_line: u64) -> Self {
        Self { text, at: 0, line: first_line, column: 1, plain_end: 0 }
    }

    #[inline(always)]
    fn go_to(&mut self, at: usize) {
        if !(self.at..=self.plain_end).contains(&at) {
            self.leap(at);
        }
        (self.at, self.column) = (at, self.column + (at - self.at));
    }

    /// Goes to `at`, or to the start of the next line if `at` is in that one's plain part.
    fn leap(&mut self, at: usize) {
        if at > self.plain_end && self.text.as_bytes().get(self.plain_end) == Some(&b'\n') {
            (self.at, self.line, self.column) = (self.plain_end + 1, self.line + 1, 1);
            self.look_ahead();
        }
        if !(self.at..=self.plain_end).contains(&at) {
            self.count_to(at);
            self.look_ahead();
        }
    }

    fn look_ahead(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        let near = &rest[..rest.len().min(NEAR_BYTES)];
        let line = &near[..memchr(b'\n', near).unwrap_or(near.len())];
        self.plain_end = self.at + if line.is_ascii() { line.len() } else { 0 };
    }

    fn count_to(&mut self, at: usize) {
        let passed = &self.text[self.at.min(at)..self.at.max(at)];
        let (lines, is_forward) =
            (memchr_iter(b'\n', passed.as_bytes()).count() as u64, at >= self.at);
        self.line = if is_forward { self.line + lines } else { self.line - lines };
        self.column = match (lines, is_forward) {
            (0, true) => self.column + passed.chars().count(),
            (0, false) => self.column - passed.chars().count(),
            _ => {
                let line_start =
                    memrchr(b'\n', &self.text.as_bytes()[..at]).map_or(0, |end| end + 1);
                1 + self.text[line_start..at].chars().count()
            }
        };
        self.at = at;
    }

    /// Where a slice of the text begins.
    pub(super) fn offset_of(&self, slice: &str) -> Option<usize> {
        slice
            .as_ptr()
            .addr()
            .checked_sub(self.text.as_ptr().addr())
            .filter(|&at| at < self.text.len())
    }

    #[inline(always)]
    pub(super) fn place(&mut self, at: usize) -> Place {
        self.go_to(at);
        Place { line: self.line.try_into().unwrap_or(u32::MAX), column: self.column as u32 }
    }

    /// Gives a finding its line, column, printed text and excerpt.
    pub(super) fn pin(&mut self, span: Range<usize>, finding: Finding) -> Finding {
        let (text, column) = (self.text, self.place(span.start).column);
        let after = &text[span.start..text.floor_char_boundary(span.start + 2 * CONTEXT_BYTES)];
        let after = line_at(after, 0);
        let printed = &after[..after.floor_char_boundary(span.len().min(CONTEXT_BYTES))];
        let before =
            &text[text.ceil_char_boundary(span.start.saturating_sub(CONTEXT_BYTES))..span.start];
        let before = before.rsplit('\n').next().unwrap_or_default();
        let cut = if before.chars().count() + 1 < self.column { "…" } else { "" };
        let start = cut.len() + before.len();
        Finding {
            line: Some(self.line),
            column: Some(column),
            printed: Some(printed.to_owned()),
            excerpt: Some(Excerpt {
                text: [cut, before, after].concat(),
                span: start..start + printed.len(),
            }),
            ..finding
        }
    }
}
