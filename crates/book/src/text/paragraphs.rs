//! Cuts a text into paragraphs, short lines, footnotes and the gaps that diagrams have left.

use super::footnotes::{self, Footnote};
use super::scan::{Kind, Style, closing, opening_label, scan};
use super::source::Stretch;
use super::{headings, problems, spelt};
use crate::Place;

/// So many lines together, none of them moves, are a list or prose, and hold no heading.
const LIST_LINES: usize = 5;
/// The words that a row of moves may have beside them.
const ROW_WORDS: usize = 7;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Shape {
    Text,
    /// A line that may be a heading, a label or a player's name.
    Short,
    /// A Markdown heading of this depth. The text is without its signs.
    Heading(usize),
    Footnote(String),
    /// More blank lines than usual.
    Gap,
    /// A mark such as `[Diagram]`, or a picture that is not in the text.
    LostDiagram,
    /// A FEN, or a board drawn in letters.
    Position(String),
}

#[derive(Debug, Clone)]
pub(super) struct Paragraph<'a> {
    pub(super) stretch: Stretch<'a>,
    pub(super) shape: Shape,
    pub(super) footnotes: Vec<Footnote<'a>>,
}

impl Paragraph<'_> {
    pub(super) fn is_diagram(&self) -> bool {
        matches!(self.shape, Shape::Gap | Shape::LostDiagram | Shape::Position(_))
    }
}

#[derive(Clone, Copy)]
struct Row<'a> {
    text: &'a str,
    at: usize,
    number: u32,
}

pub(super) fn read<'a>(text: &'a str, styles: &[Style]) -> Vec<Paragraph<'a>> {
    let mut at = 0;
    let rows = (1..).zip(text.split_inclusive('\n')).map(|(number, line)| {
        at += line.len();
        Row { text: line.trim_end(), at: at - line.len(), number }
    });
    let rows: Vec<Row<'_>> = rows.collect();
    let runs = || rows.chunk_by(|above, below| above.text.is_empty() == below.text.is_empty());
    let is_markdown = rows.iter().any(|row| markdown_heading(row.text).is_some());
    let mut blanks: Vec<usize> =
        runs().filter(|it| it[0].text.is_empty()).map(<[_]>::len).collect();
    blanks.sort_unstable();
    let usual = blanks.get(blanks.len() / 4).copied().unwrap_or(1);

    let mut cutter = Cutter { text, styles, found: Vec::new() };
    for run in runs() {
        if !run[0].text.is_empty() {
            cutter.group(run);
        } else if run.len() > usual && !is_markdown && !cutter.found.is_empty() {
            cutter.push(&run[..1], Shape::Gap);
        }
    }
    cutter.found.pop_if(|last| last.shape == Shape::Gap);
    footnotes::tie(cutter.found)
}

struct Cutter<'a, 'b> {
    text: &'a str,
    styles: &'b [Style],
    found: Vec<Paragraph<'a>>,
}

impl<'a> Cutter<'a, '_> {
    fn push(&mut self, rows: &[Row<'_>], shape: Shape) {
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return };
        let place = Place { line: first.number, column: 1 };
        let mut stretch = Stretch { text: &self.text[first.at..last.at + last.text.len()], place };
        if let (Shape::Heading(_), Some((_, words))) = (&shape, markdown_heading(stretch.text)) {
            stretch.text = words;
        }
        self.found.push(Paragraph { stretch, shape, footnotes: Vec::new() });
    }

    /// Lines without a blank one between them.
    fn group(&mut self, mut rows: &[Row<'a>]) {
        let is_list = rows.len() >= LIST_LINES && !rows.iter().any(|row| self.is_row(row.text));
        let mut may_be_short = !is_list;
        while let [first, rest @ ..] = rows {
            let next = rest.first().map_or("", |row| row.text.trim());
            let lines = rows.iter().map(|row| row.text);
            let (length, shape) = if let Some((length, fen)) = spelt::drawn(lines, self.styles) {
                (length, Some(Shape::Position(fen)))
            } else if is_rule(first.text) {
                (1, None)
            } else if let Some((depth, _)) = markdown_heading(first.text) {
                (1, Some(Shape::Heading(depth)))
            } else if is_lost_diagram(first.text) {
                (1, Some(Shape::LostDiagram))
            } else if may_be_short && is_underline(next) && !self.is_row(first.text) {
                (1, Some(Shape::Heading(if next.starts_with('=') { 1 } else { 2 })))
            } else if may_be_short && self.is_short(first.text, next) {
                (1, Some(Shape::Short))
            } else {
                let shape = footnotes::opening(first.text).map_or(Shape::Text, Shape::Footnote);
                (self.paragraph_length(rows), Some(shape))
            };
            may_be_short = !is_list && (shape != Some(Shape::Text) || self.is_row(first.text));
            if let Some(shape) = shape {
                self.push(&rows[..length], shape);
            }
            rows = &rows[length..];
        }
    }

    fn is_short(&self, line: &str, next: &str) -> bool {
        let is_label = opening_label(line).is_some_and(|(_, rest)| rest.trim().is_empty());
        let runs_on =
            next.starts_with(char::is_lowercase) && !next.starts_with("by ") && !self.is_row(next);
        (is_label || line.trim() == "or" || headings::is_titled(line) && !runs_on)
            && footnotes::opening(line).is_none()
            && !self.styles.iter().any(|&it| scan(line, it).iter().any(|it| it.phrase().is_some()))
    }

    fn paragraph_length(&self, rows: &[Row<'_>]) -> usize {
        let opening = problems::item(rows[0].text).and_then(|item| item.number);
        let (mut is_table, mut brackets) = (self.is_row(rows[0].text), 0);
        let end = rows.windows(2).position(|pair| {
            let (above, line) = (pair[0].text, pair[1].text);
            brackets += above.matches('(').count() as isize - above.matches(')').count() as isize;
            let has_ended = footnotes::unmarked(above.rsplit(' ').next().unwrap_or(above))
                .ends_with(['.', ':', '#']);
            let is_row = self.is_row(line);
            let is_new = match problems::item(line) {
                _ if brackets > 0 => false,
                _ if is_table && is_row => above.ends_with('.') && !above.ends_with(".."),
                _ if is_table => !line.starts_with(char::is_lowercase) && !line.contains(','),
                _ if is_row && (has_ended || line.trim().contains('\t')) => true,
                Some(item) if item.number.is_none() => {
                    has_ended || !above.ends_with(|c: char| c.is_ascii_digit())
                }
                Some(item) => has_ended || item.number == opening.map(|it| it + 1),
                None => has_ended && opening_label(line).is_some(),
            };
            is_table &= is_row;
            is_new
                || is_rule(line)
                || is_lost_diagram(line)
                || markdown_heading(line).is_some()
                || footnotes::opening(line).is_some() && has_ended
                || spelt::drawn([line].into_iter(), self.styles).is_some()
        });
        end.map_or(rows.len(), |above| above + 1)
    }

    /// Whether a line is a move or two, as in a table.
    fn is_row(&self, line: &str) -> bool {
        let is_bullet = problems::item(line).is_some_and(|item| item.number.is_none());
        let fits = |&style: &Style| {
            let (tokens, mut at, mut moves, mut words) = (scan(line, style), 0, 0, 0);
            while let Some(token) = tokens.get(at) {
                match token.kind {
                    Kind::Open => at += closing(&tokens[at..]),
                    Kind::Move(_) => moves += 1,
                    Kind::Comma if moves != 1 || at + 2 < tokens.len() => return false,
                    _ if moves == 0 => return false,
                    _ => words += 1,
                }
                at += 1;
            }
            (1..=2).contains(&moves) && words <= ROW_WORDS
        };
        !is_bullet && line.len() < 200 && self.styles.iter().any(fits)
    }
}

fn markdown_heading(line: &str) -> Option<(usize, &str)> {
    let words = line.trim_start_matches('#');
    let depth = line.len() - words.len();
    ((1..=6).contains(&depth) && words.starts_with(' '))
        .then(|| (depth, words.trim_end_matches(['#', ' ']).trim()))
}

fn is_underline(line: &str) -> bool {
    line.len() >= 3 && (line.bytes().all(|it| it == b'=') || line.bytes().all(|it| it == b'-'))
}

/// A line that only decorates: a rule, a fence, the line under a table's head.
fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("```") || line.len() >= 3 && line.chars().all(|c| "-=*_|:+~ ".contains(c))
}

fn is_lost_diagram(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    let inside = line.strip_prefix(['[', '(']).and_then(|it| it.strip_suffix([']', ')']));
    let names = ["diagram", "illustration", "figure", "#"];
    line.starts_with("![") && line.ends_with(')')
        || inside.is_some_and(|it| names.iter().any(|name| it.starts_with(name)))
}
