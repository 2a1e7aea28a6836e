//! A note, and the commands that ride in its text: diagrams, arrows, clocks, hints.

use std::ops::Range;

use dufresne_game::Cell;

use crate::Place;

const UNREAD: &str = "[%unread] ";
pub(crate) const UNPLACED: &str = " [%unplaced]";
pub(crate) const LOST: &str = "[%lost]";

/// A comment. Its text is kept exactly, commands and all.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// Lines end in `\n`.
    pub text: String,
    /// Where it stands in its file.
    pub place: Place,
}

/// A part of a note as a reader sees it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// Text without its commands. Blank lines and indentation are as written.
    Prose(String),
    /// A diagram of the position with this FEN, or else of the position at the note.
    Diagram(Option<String>),
    /// Text that could not be read as moves, such as all that follows an illegal one.
    Unread(String),
    /// Moves as a typed book prints them, whose position is not known. Line breaks and tabs count.
    Unplaced(String),
    /// The place of a diagram that the book has lost.
    LostDiagram,
}

/// The colour of a circle or an arrow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Colour {
    Green,
    Red,
    Yellow,
    Blue,
}

/// An arrow drawn on the board, or a circle if both squares are the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Mark {
    pub colour: Colour,
    pub from: Cell,
    pub to: Cell,
}

pub(crate) struct Command<'a> {
    pub(crate) span: Range<usize>,
    pub(crate) name: &'a str,
    pub(crate) argument: &'a str,
}

impl Note {
    /// A note that comes from no file.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), place: Place::default() }
    }

    /// A note of moves as a book prints them, whose position is not known.
    pub fn unplaced(moves: &str) -> Self {
        Self::new(format!("{moves}{UNPLACED}"))
    }

    pub(crate) fn unread_text(text: &str) -> String {
        format!("{UNREAD}{text}")
    }

    pub(crate) fn is_unplaced(&self) -> bool {
        self.text.ends_with(UNPLACED)
    }

    /// The prose and diagrams, in order. A note of only commands, such as a clock, has none.
    pub fn blocks(&self) -> Vec<Block> {
        if let Some(unread) = self.text.strip_prefix(UNREAD) {
            return vec![Block::Unread(unread.to_owned())];
        }
        if let Some(moves) = self.text.strip_suffix(UNPLACED) {
            return vec![Block::Unplaced(moves.to_owned())];
        }
        let (mut blocks, mut prose, mut done) = (Vec::new(), String::new(), 0);
        let mut flush = |prose: &mut String, then: Option<Block>| {
            let text = prose.trim_end();
            // The first line keeps its indentation only if it really begins a line.
            let indent = text.len() - text.trim_start().len();
            let start = text[..indent].rfind('\n').map_or(indent, |line_end| line_end + 1);
            blocks.extend((!text.is_empty()).then(|| Block::Prose(text[start..].to_owned())));
            blocks.extend(then);
            prose.clear();
        };
        for Command { span, name, argument } in self.commands() {
            prose += &self.text[done..span.start];
            done = span.end;
            if name == "diagram" {
                let fen = (!argument.is_empty()).then(|| argument.replace('\n', " "));
                flush(&mut prose, Some(Block::Diagram(fen)));
            } else if name == "lost" {
                flush(&mut prose, Some(Block::LostDiagram));
            } else if self.text[done..].starts_with([' ', '\n']) && prose.ends_with([' ', '\n']) {
                done += usize::from(!self.text[done..].starts_with("\n\n"));
            }
        }
        prose += &self.text[done..];
        flush(&mut prose, None);
        blocks
    }

    /// The circles (`[%csl Ge4]`) and arrows (`[%cal Re2e4]`).
    pub fn marks(&self) -> Vec<Mark> {
        let lists = self.commands().filter(|command| matches!(command.name, "csl" | "cal"));
        lists
            .flat_map(|list| list.argument.split(','))
            .filter_map(|it| read_mark(it.trim()))
            .collect()
    }

    /// The mark of the footnote that this note is, such as `12`. Its prose begins with the mark
    /// as printed, and it follows the move or the note that carries the same mark.
    pub fn footnote(&self) -> Option<&str> {
        self.command("footnote")
    }

    /// The argument of the first command with this name, such as `clk`, `eval` or `hint`.
    pub fn command(&self, name: &str) -> Option<&str> {
        self.commands().find(|command| command.name == name).map(|command| command.argument)
    }

    /// Every `[%name argument]`. `[#]` and a line `[DIAGRAM]` count as `[%diagram]`.
    pub(crate) fn commands(&self) -> impl Iterator<Item = Command<'_>> {
        let text = self.text.as_str();
        let mut from = 0;
        std::iter::from_fn(move || {
            loop {
                let close = from + text[from..].find(']')?;
                let open = text[from..close].rfind('[').map(|open| from + open);
                from = close + 1;
                let Some(open) = open else { continue };
                let (inside, span) = (&text[open + 1..close], open..from);
                if let Some(command) = inside.strip_prefix('%') {
                    let (name, argument) =
                        command.split_once(char::is_whitespace).unwrap_or((command, ""));
                    return Some(Command { span, name, argument: argument.trim() });
                }
                if inside == "#"
                    || inside.eq_ignore_ascii_case("diagram") && is_whole_line(text, &span)
                {
                    return Some(Command { span, name: "diagram", argument: "" });
                }
            }
        })
    }
}

fn is_whole_line(text: &str, span: &Range<usize>) -> bool {
    let before = text[..span.start].trim_end_matches([' ', '\t']).chars().next_back();
    let after = text[span.end..].trim_start_matches([' ', '\t']).chars().next();
    [before, after].iter().all(|edge| matches!(edge, None | Some('\n')))
}

fn read_mark(text: &str) -> Option<Mark> {
    let (colour, squares) = text.split_at_checked(1)?;
    let colour = match colour {
        "R" => Colour::Red,
        "Y" | "O" => Colour::Yellow,
        "B" | "C" => Colour::Blue,
        _ => Colour::Green,
    };
    let second = squares.rfind(|c: char| c.is_ascii_alphabetic())?;
    let to = Cell::parse(&squares[second..])?;
    let from = if second == 0 { to } else { Cell::parse(&squares[..second])? };
    Some(Mark { colour, from, to })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagram_mark_within_a_sentence_is_text() {
        let note =
            Note::new("Type [DIAGRAM] to get:\n[diagram]\n\n  indented [%clk 0:01:00] end [#]");
        let prose = |text: &str| Block::Prose(text.to_owned());
        let diagram = Block::Diagram(None);
        assert_eq!(
            note.blocks(),
            [prose("Type [DIAGRAM] to get:"), diagram.clone(), prose("  indented end"), diagram]
        );
        assert_eq!(note.command("clk"), Some("0:01:00"));
    }

    #[test]
    fn arrows_and_circles_fit_both_boards() {
        let marks = Note::new("[%csl Re4,??] [%cal\nGa1j10]").marks();
        let squares: Vec<_> =
            marks.iter().map(|it| format!("{:?} {}{}", it.colour, it.from, it.to)).collect();
        assert_eq!(squares, ["Red e4e4", "Green a1j10"]);
    }
}
