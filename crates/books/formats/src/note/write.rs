//! From a note to a comment.

use std::borrow::Cow;

use dufresne_game::{Cell, Game, Notation};
use dufresne_model::{Annotation, Block, Board, Mark, Note, Picture, Role, Text};

use super::commands::{CLAIMS, COLOURS, ESCAPES, PLAIN_BRACKET, UNPLACED, UNREAD, push_words};

/// The comment that [`read_note`](super::read_note) reads as this note.
pub fn write_note(note: &Note) -> Cow<'_, str> {
    match (note.spelling(), note.blocks(), note.annotations()) {
        (Some(comment), _, _) => comment.into(),
        (_, [Block::Unread(text)], _) => [UNREAD, text].concat().into(),
        (_, [Block::Unplaced(moves)], _) => [moves.words(), UNPLACED].concat().into(),
        (_, [Block::Prose(text)], [])
            if text.spans().is_empty()
                && !text.words().contains('[')
                && !text.words().starts_with([' ', '\t']) =>
        {
            text.words().into()
        }
        (_, blocks, annotations) => {
            let mut writer = Writer::default();
            blocks.iter().for_each(|block| writer.block(block));
            writer.annotations(annotations);
            (writer.out + &writer.spans).into()
        }
    }
}

/// The comment with the author's own brackets as they were typed, for output that is not read back.
pub fn show_note(note: &Note) -> Cow<'_, str> {
    match write_note(note) {
        comment if comment.contains(PLAIN_BRACKET) => comment.replace(PLAIN_BRACKET, "[").into(),
        comment => comment,
    }
}

#[derive(Default)]
struct Writer {
    out: String,
    /// The commands for the spans. They follow the words, so a sentence stays whole elsewhere.
    spans: String,
    /// The characters so far that are not spaces.
    visible: usize,
    is_in_text: bool,
}

impl Writer {
    fn command(&mut self, name: &str, argument: &str) {
        let space = |is_due: bool| if is_due { " " } else { "" };
        let argument = argument.replace('[', "(").replace(']', ")");
        let (before, within) = (space(!self.out.is_empty()), space(!argument.is_empty()));
        self.out.extend([before, "[%", name, within, &argument, "]"]);
    }

    fn block(&mut self, block: &Block) {
        match block {
            Block::Prose(text) | Block::Unplaced(text) => self.prose(text),
            Block::Unread(text) => self.prose(&text.as_str().into()),
            Block::Subheading(text) => self.text("subheading", text),
            Block::Lines(text) => self.text("lines", text),
            Block::Table(rows) => {
                for (index, row) in rows.iter().enumerate() {
                    let first = if index == 0 { "table" } else { "row" };
                    let names = [first].into_iter().chain(std::iter::repeat("cell"));
                    names.zip(row).for_each(|(name, cell)| self.text(name, cell));
                }
            }
            Block::Board(board) => self.board(board),
            Block::Picture(picture) => self.picture("picture", picture),
            Block::LostDiagram => self.command("lost", ""),
        }
        self.is_in_text = block.texts().next().is_some();
    }

    fn prose(&mut self, text: &Text) {
        self.text(if self.is_in_text { "prose" } else { "" }, text);
    }

    fn text(&mut self, name: &str, text: &Text) {
        let words = text.words();
        if !name.is_empty() {
            self.command(name, "");
        }
        if words.starts_with([' ', '\t']) {
            self.out.push('\n');
        } else if !self.out.is_empty() && !words.is_empty() {
            self.out.push(' ');
        }
        push_words(&mut self.out, words);
        let count = |words: &str| words.chars().filter(|c| !c.is_whitespace()).count();
        let mut done = 0;
        for span in text.spans() {
            self.visible += count(&words[done..span.range.start]);
            done = span.range.start;
            let at = format!("{} {}", self.visible, count(&words[span.range.clone()]));
            self.spans += &match &span.role {
                Role::Emphasis => format!(" [%em {at}]"),
                Role::Strong => format!(" [%strong {at}]"),
                Role::Move(link) => {
                    let name = if link.is_repaired { "meant" } else { "move" };
                    let played = link.before.write_move(link.played, Notation::STANDARD);
                    format!(" [%{name} {at} {played} {}]", link.before.fen())
                }
            };
        }
        self.visible += count(&words[done..]);
    }

    fn board(&mut self, board: &Board) {
        self.command("diagram", board.fen.as_deref().unwrap_or_default());
        if let Some(origin) = &board.origin {
            let added: Vec<String> = origin.added.iter().map(Cell::to_string).collect();
            self.command(
                "origin",
                format!("{} {}", origin.label.name(), added.join(",")).trim_end(),
            );
        }
        if let Some(picture) = &board.picture {
            self.picture("image", picture);
        }
        if let Some(sight) = &board.sight {
            let doubtful: Vec<String> = sight.doubtful.iter().map(Cell::to_string).collect();
            self.command(
                "seen",
                format!("{} {}", sight.medium.name(), doubtful.join(",")).trim_end(),
            );
        }
    }

    fn picture(&mut self, name: &str, picture: &Picture) {
        let coded = |text: &str, escapes: &[(&str, &str)]| {
            escapes.iter().fold(text.to_owned(), |text, it| text.replace(it.0, it.1))
        };
        let description = coded(&picture.description, &ESCAPES[..ESCAPES.len() - 1]);
        self.command(name, format!("{} {description}", coded(&picture.name, &ESCAPES)).trim_end());
    }

    fn annotations(&mut self, annotations: &[Annotation]) {
        let is_circle = |it: &Annotation| match it {
            Annotation::Mark(mark) => Some(mark.from == mark.to),
            _ => None,
        };
        for group in
            annotations.chunk_by(|a, b| is_circle(a).is_some() && is_circle(a) == is_circle(b))
        {
            match &group[0] {
                Annotation::Footnote(mark) => self.command("footnote", mark),
                Annotation::Mark(first) => {
                    let marks = group.iter().filter_map(|it| match it {
                        Annotation::Mark(it) => Some(mark(it)),
                        _ => None,
                    });
                    let name = if first.from == first.to { "csl" } else { "cal" };
                    self.command(name, &marks.collect::<Vec<_>>().join(","));
                }
                Annotation::Hint(hint) => self.command("hint", hint),
                Annotation::Question(answers) => self.command("question", answers),
                Annotation::Evaluation(score) => self.command("eval", score),
                Annotation::Played(text) => self.command("played", text),
                Annotation::Claim(claim) => {
                    self.command(
                        "claim",
                        CLAIMS.iter().find(|it| it.0 == *claim).map_or("", |it| it.1),
                    );
                }
                Annotation::Quoted => self.command("quoted", ""),
                Annotation::Repaired => self.command("repaired", ""),
                Annotation::Foreign { name, argument } => self.command(name, argument),
            }
        }
    }
}

fn mark(mark: &Mark) -> String {
    let letter = COLOURS.iter().find(|it| it.0 == mark.colour).map_or('G', |it| it.1);
    let from = if mark.from == mark.to { String::new() } else { mark.from.to_string() };
    format!("{letter}{from}{}", mark.to)
}
