//! How a comment spells a note. `docs/reference/formats.md` lists the commands.

mod commands;
mod foreign;
mod read;
mod write;

pub use self::commands::as_typed;
pub use self::read::read_note;
pub use self::write::{show_note, write_note};

/// The comment that keeps text which could not be read as moves.
pub(crate) fn unread(text: &str) -> String {
    [commands::UNREAD, text].concat()
}

#[cfg(test)]
mod tests {
    use dufresne_game::{Game, Variant};
    use dufresne_model::{Annotation, Block, Board, Link, Note, Picture, Place, Role, Text};
    use dufresne_position::Position;

    use super::*;

    fn read(comment: &str) -> Note {
        read_note(comment, Variant::Chess, Place::default())
    }

    #[test]
    fn a_diagram_mark_within_a_sentence_is_text() {
        let comment = "Type [DIAGRAM] to get:\n[diagram]\n\n  indented [%clk 0:01:00] end [#]";
        let (prose, board) = (|it: &str| Block::Prose(it.into()), Block::Board(Board::default()));
        assert_eq!(
            read(comment).blocks(),
            [prose("Type [DIAGRAM] to get:"), board.clone(), prose("  indented end"), board]
        );
        assert_eq!(write_note(&read(comment)), comment);
    }

    #[test]
    fn arrows_and_circles_fit_both_boards() {
        let note = read("[%csl Re4,??] [%cal\nGa1j10]");
        let marks = note.marks().map(|it| format!("{:?} {}{}", it.colour, it.from, it.to));
        assert!(marks.eq(["Red e4e4", "Green a1j10"]));
    }

    #[test]
    fn a_link_finds_its_move_however_the_note_is_wrapped() {
        let comment = "If\n 10 – 17 then. [%move 2 5 10x17 B:W14:B10] [%move 90 2 x y]";
        let note = read_note(comment, Variant::German, Place::default());
        let text = note.texts().next().unwrap();
        assert!(text.links().map(|it| &text.words()[it.0.clone()]).eq(["10 – 17"]));
    }

    #[test]
    fn every_block_and_annotation_reads_back() {
        let before = Position::start(Variant::Chess);
        let link = Link { before, played: before.read_move("e4").unwrap(), is_repaired: true };
        let mut words =
            Text::from("Not [#], [%clk 1:00] or\n[Diagram]\nbut P - K 4 [\u{2060}x] [%unplaced]");
        words.mark(0..3, Role::Strong);
        words.mark(38..45, Role::Move(Box::new(link)));
        let picture =
            Picture { name: "a b].png".into(), description: "50% [off]".into(), file: None };
        let blocks = vec![
            Block::Subheading("Rules".into()),
            Block::Prose(words.clone()),
            Block::Prose("Again".into()),
            Block::Lines("  a\tb\n c".into()),
            Block::Table(vec![vec![words, "".into()], vec!["c".into()]]),
            Block::Board(Board { picture: Some(Box::new(picture.clone())), ..Board::default() }),
            Block::Picture(Box::new(picture)),
            Block::LostDiagram,
        ];
        let note = Note::of(blocks, vec![Annotation::Footnote("2".into()), Annotation::Quoted]);
        assert_eq!(read(&write_note(&note)), note, "{}", write_note(&note));
    }
}
