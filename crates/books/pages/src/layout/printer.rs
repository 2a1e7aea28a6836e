//! Makes text of lines, and notes where each word stands.

use std::collections::HashSet;

use dufresne_document::{Block, Diagram};
use dufresne_model::{Picture, PictureFile, Place, PrintedLine, Role, Surface, Text};

use super::line::{CELL_GAP, Flow, Line};
use crate::sheet::{Area, Sheet, Word, is_figurine};

/// The width of a character in lines with columns, in sizes of the type.
const PITCH: f32 = 0.42;
const WIDEST_ROW: usize = 250;

pub(super) struct Printer {
    lines: Vec<PrintedLine>,
    /// The words that the book spells with a hyphen within a line.
    compounds: HashSet<String>,
    plates: usize,
}

fn bare(word: &str) -> String {
    word.trim_matches(|it: char| !it.is_alphabetic()).to_lowercase()
}

/// A king's figurine before castling says nothing.
fn spelt(word: &Word) -> &str {
    word.text
        .strip_prefix(is_figurine)
        .filter(|it| it.starts_with(['O', '0']) && it.contains(dufresne_game::is_dash))
        .unwrap_or(&word.text)
}

impl Printer {
    pub(super) fn new<'a>(lines: impl Iterator<Item = &'a Line<'a>>) -> Self {
        let words =
            lines.flat_map(|it| &it.words).filter(|it| it.text.trim_end_matches('-').contains('-'));
        Self { lines: Vec::new(), compounds: words.map(|it| bare(&it.text)).collect(), plates: 0 }
    }

    pub(super) fn finish(self) -> Vec<PrintedLine> {
        self.lines
    }

    fn place(&self) -> Place {
        Place { line: self.lines.len() as u32, column: 1 }
    }

    fn note_figure(&mut self, area: Area, page: u32, sheet: &Sheet) -> Place {
        self.lines.push(PrintedLine {
            page,
            text: String::new(),
            words: vec![(1, sheet.shown(area))],
        });
        self.place()
    }

    pub(super) fn figure(&mut self, figure: &Flow<'_>) -> Option<Block> {
        match *figure {
            Flow::Line(_) => None,
            Flow::Board(board, page, sheet) => {
                let corners = board.corners.map(|it| sheet.share(it));
                let diagram = Diagram::new(
                    board.sighting.clone(),
                    board.medium,
                    Surface::Page(page),
                    corners,
                );
                Some(Block::Diagram(Box::new(diagram), self.note_figure(board.area, page, sheet)))
            }
            Flow::Plate(plate, page, sheet) => {
                self.plates += 1;
                let (name, file) =
                    (format!("picture-{}.jpg", self.plates), PictureFile::new(&plate.file[..]));
                Some(Block::Picture(
                    Picture { name, description: String::new(), file },
                    self.note_figure(plate.area, page, sheet),
                ))
            }
        }
    }

    /// `left` is given if the words are to keep their columns, counted from there.
    fn line(&mut self, line: &Line<'_>, left: Option<f32>, has_roles: bool) -> Text {
        let (mut words, mut columns, mut spans) = (String::new(), Vec::new(), Vec::new());
        let (mut length, mut right) = (0, None);
        for word in &line.words {
            let due = left.map_or(0, |it| {
                (((word.left - it) / (PITCH * line.size)).round() as usize).min(WIDEST_ROW)
            });
            let spaces = match right.replace(word.right) {
                None => {
                    if due > 1 {
                        due
                    } else {
                        0
                    }
                }
                Some(right) if left.is_some() && word.left - right > 0.8 * CELL_GAP * line.size => {
                    due.saturating_sub(length).max(3)
                }
                Some(_) => 1,
            };
            words.extend(std::iter::repeat_n(' ', spaces));
            columns.push(((length + spaces) as u32 + 1, line.sheet.shown(word.outline())));
            spans.push((words.len()..words.len() + spelt(word).len(), word));
            words += spelt(word);
            length += spaces + spelt(word).chars().count();
        }
        self.lines.push(PrintedLine { page: line.page, text: words.clone(), words: columns });
        let mut text = Text::at(&words, self.place());
        for role in [Role::Strong, Role::Emphasis].into_iter().filter(|_| has_roles) {
            let has = |it: &Word| if role == Role::Strong { it.is_bold } else { it.is_italic };
            for run in spans.chunk_by(|a, b| has(a.1) == has(b.1)).filter(|it| has(it[0].1)) {
                text.mark(run[0].0.start..run[run.len() - 1].0.end, role.clone());
            }
        }
        text
    }

    pub(super) fn heading(&mut self, lines: &[&Line<'_>]) -> Text {
        self.joined(lines, false).unwrapped()
    }

    pub(super) fn paragraph(&mut self, lines: &[&Line<'_>]) -> Text {
        self.joined(lines, true)
    }

    fn joined(&mut self, lines: &[&Line<'_>], has_roles: bool) -> Text {
        let mut text = Text::default();
        for (at, line) in lines.iter().enumerate() {
            let (own, next) =
                (self.line(line, None, has_roles), lines.get(at + 1).map(|it| it.first()));
            let stem = line.last().strip_suffix(['-', '‐', '¬']).filter(|it| !it.is_empty());
            let is_cut = |(stem, next): (&str, &str)| {
                stem.ends_with(char::is_alphabetic)
                    && next.starts_with(char::is_lowercase)
                    && !next.contains(char::is_numeric)
                    && !self.compounds.contains(&bare(&format!("{stem}-{next}")))
            };
            let hyphen = stem
                .zip(next)
                .filter(|it| is_cut(*it))
                .map_or(0, |it| line.last().len() - it.0.len());
            text.push_part(&own, 0..own.words().len() - hyphen);
            text.push_str(if next.is_none() || stem.is_some() { "" } else { "\n" });
        }
        text
    }

    /// Lines with spaces that keep their words in columns.
    pub(super) fn columns(&mut self, lines: &[&Line<'_>]) -> Text {
        let is_table = lines.iter().any(|it| it.is_tabular());
        let (left, mut text) =
            (is_table.then(|| Area::of(lines.iter().map(|it| it.area)).left), Text::default());
        for (at, line) in lines.iter().enumerate() {
            text.push_str(if at > 0 { "\n" } else { "" });
            text.push(&self.line(line, left, true));
        }
        text
    }
}
