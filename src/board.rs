//! Positions and prose as a terminal shows them.

use std::fmt::Write;

use dufresne_game::{Cell, Diagram, Family, Kind, Notation, Piece, Side};

/// Draws a position with `bottom`'s side nearest. Capitals are White's chess pieces; in draughts
/// `w` and `b` are men and `W` and `B` kings. Numeric notation gets a key to the squares' numbers.
pub(crate) fn draw(diagram: &Diagram, notation: Notation, bottom: Side) -> String {
    let size = diagram.variant.board_size();
    let is_draughts = diagram.variant.family() == Family::Draughts;
    let is_numbered = is_draughts && notation != Notation::Algebraic;
    let files: Vec<u8> = (0..size).map(|file| bottom.pick(file, size - 1 - file)).collect();
    let mut out = String::new();
    for &rank in files.iter().rev() {
        let cells = || files.iter().map(move |&file| Cell::new(file, rank));
        let _ = if is_numbered { write!(out, "   |") } else { write!(out, "{:>2} |", rank + 1) };
        for cell in cells() {
            let empty = if is_draughts && !cell.is_dark() { ' ' } else { '.' };
            out.extend([
                ' ',
                diagram.piece_on(cell).map_or(empty, |piece| letter(piece, is_draughts)),
            ]);
        }
        out += " |";
        if is_numbered {
            out += "   ";
            out.extend(
                cells()
                    .map(|cell| cell.number(size).map_or("  ".to_owned(), |it| format!("{it:>2}"))),
            );
        }
        out.truncate(out.trim_end().len());
        out.push('\n');
    }
    let edge = format!("   +{}+\n", "-".repeat(2 * usize::from(size) + 1));
    let mut out = [&edge, &out, &edge].map(String::as_str).concat();
    if !is_numbered {
        out += "    ";
        out.extend(files.iter().flat_map(|&file| [' ', char::from(b'a' + file)]));
        out.push('\n');
    }
    out
}

fn letter(piece: Piece, is_draughts: bool) -> char {
    let letter = match piece.kind {
        Kind::Man => return piece.side.pick('w', 'b'),
        Kind::King if is_draughts => return piece.side.pick('W', 'B'),
        Kind::King => 'K',
        Kind::Queen => 'Q',
        Kind::Rook => 'R',
        Kind::Bishop => 'B',
        Kind::Knight => 'N',
        Kind::Pawn => 'P',
    };
    piece.side.pick(letter, letter.to_ascii_lowercase())
}

/// Breaks text into lines of a readable width, never within a move.
pub(crate) fn wrap(text: &str) -> String {
    let options = textwrap::Options::new(78).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.break_words(false))
}
