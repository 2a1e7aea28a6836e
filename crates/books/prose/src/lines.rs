//! Cuts lines that have no blank between them into paragraphs, rows of moves and short lines.

use crate::boards::as_fen;
use crate::layout::{Row, joined};
use crate::outline::{is_titled, item, run_in_heading};
use crate::passage::{Passage, Shape};
use crate::scan::{Kind, Style, closing, opening_label, scan, unmarked};
use crate::words::{List, after_word};

/// So many lines together, none of them moves, are a list or prose, and hold no heading.
const LIST_LINES: usize = 5;
/// The words that a row of moves may have beside them.
const ROW_WORDS: usize = 7;
const ROW_BYTES: usize = 200;
/// A line this long was broken only because the next word did not fit.
const FULL_LINE: usize = 45;

/// A line, and what it looks like.
struct Line<'a> {
    text: &'a str,
    is_row: bool,
    has_moves: bool,
}

pub(crate) fn cut(rows: &[Row], style: Style, found: &mut Vec<Passage>) {
    let is_running = rows.len() > 1 && rows.iter().all(|row| row.wraps);
    let lines: Vec<Line<'_>> =
        rows.iter().map(|row| Line::new(row.words(), style, is_running)).collect();
    let is_list = lines.len() >= LIST_LINES && !lines.iter().any(|line| line.is_row) || is_running;
    let (mut may_be_short, mut at) = (!is_list, 0);
    while let [first, rest @ ..] = &lines[at..] {
        let text = || rows[at].text.clone();
        let mut length = 1;
        if let Some(shown) = as_fen(first.text) {
            found.push(Passage::mark(Shape::Board(Box::new(shown)), text().place()));
        } else if is_rule(first.text) {
            found.push(Passage::mark(Shape::Rule, text().place()));
        } else if may_be_short
            && rest.first().is_some_and(|it| is_underline(it.text))
            && !first.is_row
        {
            let depth = if rest[0].text.contains('=') { 1 } else { 2 };
            found.push(Passage::plain(text(), Shape::Marked(depth)));
            length = 2;
        } else if may_be_short && is_short(first, rest.first()) {
            found.push(Passage::plain(text(), Shape::Short));
        } else {
            length = paragraph_length(&lines[at..]);
            paragraph(&rows[at..at + length], &lines[at..at + length], style, found);
            may_be_short = first.is_row;
        }
        at += length;
    }
}

fn paragraph(rows: &[Row], lines: &[Line<'_>], style: Style, found: &mut Vec<Passage>) {
    let is_full = |[line, next]: &[Line<'_>; 2]| {
        let word = next.text.split_whitespace().next().unwrap_or_default();
        line.text.chars().count() + word.len() >= FULL_LINE
    };
    let has_columns =
        lines.iter().any(|it| it.text.trim().contains('\t') || it.text.trim().contains("    "));
    let is_unwrapped = lines.len() > 1 && lines.iter().any(|it| it.text.len() > ROW_BYTES);
    let shape = match lines.iter().all(|it| it.is_row) {
        true => Shape::Rows,
        false
            if rows[0].wraps
                || lines.array_windows().all(is_full) && !has_columns && !is_unwrapped =>
        {
            Shape::Prose
        }
        false if is_unwrapped => {
            return rows.iter().zip(lines).for_each(|(row, line)| {
                paragraph(std::slice::from_ref(row), std::slice::from_ref(line), style, found);
            });
        }
        false => Shape::Lines,
    };
    let mut text = joined(rows);
    if let Some((end, rest)) = run_in_heading(text.words()) {
        found.push(Passage::plain(text.part(0..end), Shape::Short));
        text = text.part(rest..text.words().len());
    }
    found.push(Passage::scanned(text, shape, style));
}

impl<'a> Line<'a> {
    fn new(text: &'a str, style: Style, is_running: bool) -> Self {
        let is_bullet = item(text).is_some_and(|item| item.number.is_none());
        let tokens = if is_running || text.len() >= ROW_BYTES {
            Vec::new()
        } else {
            let unlabelled = opening_label(text).map(|it| it.1).filter(|it| it.starts_with(' '));
            scan(unlabelled.unwrap_or(text), style.in_columns())
        };
        let (mut at, mut moves, mut words, mut is_row) = (0, 0, 0, !is_bullet);
        while let Some(token) = tokens.get(at) {
            match token.kind {
                Kind::Open => at += closing(&tokens[at..]),
                Kind::Move(_) => (moves, is_row) = (moves + 1, is_row && words == 0),
                Kind::Label(_) | Kind::Mark(_) | Kind::Stop => {}
                // A line that ends in a comma runs on.
                Kind::Comma => is_row &= at + 1 < tokens.len(),
                // Such a word makes the move the subject of a sentence.
                Kind::Word(_) if words == 0 && token.is(List::Verb) => is_row = false,
                _ => words += 1,
            }
            at += 1;
        }
        let is_set_apart =
            text.starts_with([' ', '\t']) || text.contains(['\t']) || text.contains("  ");
        let most_words = if is_set_apart || moves == 2 { ROW_WORDS } else { 3 };
        let opens_with_move =
            tokens.first().is_some_and(|it| matches!(it.kind, Kind::Move(_) | Kind::Label(_)));
        Self {
            text,
            is_row: is_row && opens_with_move && (1..=2).contains(&moves) && words <= most_words,
            has_moves: tokens.iter().any(|it| it.phrase().is_some()),
        }
    }
}

fn is_short(line: &Line<'_>, next: Option<&Line<'_>>) -> bool {
    let is_label = opening_label(line.text).is_some_and(|(_, rest)| rest.trim().is_empty())
        || after_word(line.text, &[List::Or]).is_some_and(str::is_empty);
    let runs_on = next.is_some_and(|next| {
        next.text.trim_start().starts_with(char::is_lowercase)
            && after_word(next.text, &[List::By]).is_none()
            && !next.is_row
    });
    !line.has_moves
        && (is_label || is_titled(line.text) && !runs_on && run_in_heading(line.text).is_none())
}

fn paragraph_length(lines: &[Line<'_>]) -> usize {
    let opening = item(lines[0].text).and_then(|item| item.number);
    let (mut is_table, mut brackets) = (lines[0].is_row, 0);
    let end = lines.array_windows().position(|[above, line]| {
        let above = above.text;
        brackets += above.matches('(').count() as isize - above.matches(')').count() as isize;
        brackets = brackets.max(0);
        let has_ended =
            unmarked(above.rsplit(' ').next().unwrap_or(above)).ends_with(['.', ':', '#']);
        let is_set_apart = line.text.trim().contains('\t') || line.text.trim().contains("   ");
        let runs_on = !line.text.starts_with([' ', '\t'])
            && line.has_moves
            && !has_ended
            && above.ends_with(|c: char| dufresne_game::is_dash(c) || ",;".contains(c));
        let is_new = match item(line.text) {
            _ if brackets > 0 => false,
            _ if is_table => !line.is_row && !runs_on,
            _ if line.is_row && is_set_apart => true,
            _ if line.is_row && has_ended && above.chars().count() < FULL_LINE => true,
            Some(item) if item.number.is_none() => {
                // A move may be broken before its dash.
                let last = above.rsplit(' ').next().unwrap_or_default();
                let is_in_move = last.ends_with(|c: char| c.is_ascii_digit() || c.is_uppercase());
                has_ended || !is_in_move && last != "Kt"
            }
            Some(item) if item.is_named => has_ended,
            Some(item) => {
                // In a list of solutions, each has its own first move.
                let starts_again =
                    item.rest.strip_prefix('1').is_some_and(|it| it.starts_with(['.', '…', ' ']));
                opening.is_some()
                    && item.number == opening.map(|it| it + 1)
                    && (has_ended
                        || starts_again
                        || line.text.len() > ROW_BYTES
                        || above.len() < FULL_LINE)
            }
            None => {
                has_ended && opening_label(line.text).is_some() && above.chars().count() < FULL_LINE
            }
        };
        is_table &= line.is_row;
        is_new
            || is_rule(line.text)
            || as_fen(line.text).is_some()
            || above.len() > ROW_BYTES && has_ended
    });
    end.map_or(lines.len(), |above| above + 1)
}

fn is_underline(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3 && (line.bytes().all(|it| it == b'=') || line.bytes().all(|it| it == b'-'))
}

/// A line that only decorates.
fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3 && line.chars().all(|c| "-=*_|:+~ ".contains(c))
}
