//! The pieces. Each file in `pieces/` is drawn in White's colours, and is repainted for Black.

use dufresne_game::{Family, Kind, Piece, Side};

const DRAWINGS: [(&str, &str); 8] = [
    ("pawn", include_str!("../pieces/pawn.svg")),
    ("knight", include_str!("../pieces/knight.svg")),
    ("bishop", include_str!("../pieces/bishop.svg")),
    ("rook", include_str!("../pieces/rook.svg")),
    ("queen", include_str!("../pieces/queen.svg")),
    ("king", include_str!("../pieces/king.svg")),
    ("man", include_str!("../pieces/man.svg")),
    ("crowned-man", include_str!("../pieces/crowned-man.svg")),
];

/// A colour in the files, then what it becomes for White and for Black: the body, the outline,
/// carved lines and highlights.
const PAINTS: [(&str, &str, &str); 4] = [
    ("#fbf6ea", "url(#ivory)", "url(#ebony)"),
    ("#1f1a17", "#1f1a17", "#0d0b0a"),
    ("#2b2420", "#2b2420", "#c9c0b4"),
    ("#fffffe", "#fff", "#8d8782"),
];

const SHADING: &str = concat!(
    r##"<linearGradient id="ivory" x2="1" y2=".25"><stop offset=".3" stop-color="#fffdf7"/>"##,
    r##"<stop offset="1" stop-color="#ddd0b6"/></linearGradient>"##,
    r##"<linearGradient id="ebony" x2="1" y2=".25"><stop stop-color="#5b5653"/>"##,
    r##"<stop offset=".85" stop-color="#272423"/></linearGradient>"##,
);

/// The piece drawings, which a page must hold once for its diagrams and boards to refer to.
pub fn sprite() -> String {
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="sprite" aria-hidden="true">{SHADING}"#
    );
    for &side in Side::ALL {
        for (name, file) in DRAWINGS {
            let inside_root = file.lines().filter(|line| line.starts_with(' '));
            let mut shapes: String = inside_root.map(str::trim_start).collect();
            for (drawn, white, black) in PAINTS {
                shapes = shapes.replace(drawn, side.pick(white, black));
            }
            svg +=
                &format!(r#"<symbol id="{side}-{name}" viewBox="0 0 100 100">{shapes}</symbol>"#);
        }
    }
    svg + "</svg>"
}

/// The id of a piece's drawing in the sprite.
pub(crate) fn drawing(piece: Piece, family: Family) -> String {
    match (piece.kind, family) {
        (Kind::King, Family::Draughts) => format!("{}-crowned-man", piece.side),
        (kind, _) => format!("{}-{kind}", piece.side),
    }
}

/// The letter by which the board script knows a piece.
pub(crate) fn letter(piece: Piece, family: Family) -> char {
    let letter = match (piece.kind, family) {
        (Kind::King, Family::Draughts) => 'd',
        (Kind::King, Family::Chess) => 'k',
        (Kind::Queen, _) => 'q',
        (Kind::Rook, _) => 'r',
        (Kind::Bishop, _) => 'b',
        (Kind::Knight, _) => 'n',
        (Kind::Pawn, _) => 'p',
        (Kind::Man, _) => 'm',
    };
    piece.side.pick(letter.to_ascii_uppercase(), letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sprite_has_a_drawing_for_every_piece() {
        let sprite = sprite();
        for &side in Side::ALL {
            for &kind in Kind::ALL {
                for &family in Family::ALL {
                    let id = drawing(Piece { side, kind }, family);
                    assert!(
                        sprite.contains(&format!(r#"id="{id}" viewBox="0 0 100 100"><g"#)),
                        "{id}"
                    );
                }
            }
        }
    }
}
