//! Moves within a note's prose that can be clicked.
//!
//! Each is a command after the prose, `[%move START LENGTH MOVE FEN]`, so the sentence stays whole
//! in other programs. It counts only characters that are not spaces, and so survives rewrapping.

use std::ops::Range;

use crate::{Block, Line, Note};

/// A stretch of prose that stands for a move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// Which of the note's [`blocks`](Note::blocks) holds it. That block is prose.
    pub block: usize,
    /// The bytes of that block's text.
    pub span: Range<usize>,
    /// The position before the move.
    pub fen: String,
    /// The move, in standard notation.
    pub played: String,
    /// Whether the prose misprints the move.
    pub is_repaired: bool,
}

impl Note {
    /// The moves within the prose, in order and without overlaps.
    pub fn links(&self) -> Vec<Link> {
        let mut commands =
            self.commands().filter(|it| matches!(it.name, "move" | "meant")).peekable();
        if commands.peek().is_none() {
            return Vec::new();
        }
        let mut visible = Vec::new();
        for (block, content) in self.blocks().iter().enumerate() {
            if let Block::Prose(text) = content {
                let marks = text.char_indices().filter(|(_, c)| !c.is_whitespace());
                visible.extend(marks.map(|(at, c)| (block, at..at + c.len_utf8())));
            }
        }
        let mut done = 0;
        let links = commands.filter_map(|command| {
            let mut words = command.argument.split_whitespace();
            let start: usize = words.next()?.parse().ok().filter(|&start| start >= done)?;
            let end = start.checked_add(words.next()?.parse().ok()?)?;
            let stretch = visible.get(start..end)?;
            let ((block, first), (last_block, last)) = (stretch.first()?, stretch.last()?);
            let played = words.next().filter(|_| block == last_block)?.to_owned();
            done = end;
            Some(Link {
                block: *block,
                span: first.start..last.end,
                fen: words.collect::<Vec<_>>().join(" "),
                played,
                is_repaired: command.name == "meant",
            })
        });
        links.collect()
    }
}

impl Line {
    /// Whether this variation only repeats moves that a note spells out, so that a page which
    /// shows the note's [`links`](Note::links) need not print it again.
    pub fn is_quoted(&self) -> bool {
        self.notes.first().is_some_and(|note| note.command("quoted").is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_finds_its_move_however_the_note_is_wrapped() {
        let note = Note::new("If\n 10 – 17 then. [%move 2 5 10x17 B:W14:B10] [%move 90 2 x y]");
        let ([link], [Block::Prose(text)]) = (&note.links()[..], &note.blocks()[..]) else {
            panic!("one link in one block");
        };
        assert_eq!((&text[link.span.clone()], link.fen.as_str()), ("10 – 17", "B:W14:B10"));
    }
}
