//! A position as SVG. Its pieces refer to the page's [`sprite`](crate::sprite).

use std::fmt::{self, Display};

use dufresne_book::{Colour, Mark};
use dufresne_game::{Cell, Diagram, Family, Kind, Notation, Side};

use crate::pieces;

/// The side of a square, in the drawing's units.
const SQUARE: u32 = 100;
/// The same colours as the live board's, in `web/board.css`.
const LIGHT: &str = "#eedcb9";
const DARK: &str = "#b48a62";
const LABEL_ON_LIGHT: &str = "#7d5836";
const LABEL_ON_DARK: &str = "#fff7e6";

/// A position without labels or marks, seen from White's side.
pub fn thumbnail(diagram: &Diagram) -> String {
    Drawing { diagram, near: Side::White, notation: None, marks: &[], added: &[] }.to_string()
}

/// Prints as an `<svg>` element.
pub(crate) struct Drawing<'a> {
    pub(crate) diagram: &'a Diagram,
    pub(crate) near: Side,
    /// The squares are labelled as this notation names them.
    pub(crate) notation: Option<Notation>,
    pub(crate) marks: &'a [Mark],
    /// The squares of the pieces that a rebuilt diagram adds.
    pub(crate) added: &'a [Cell],
}

impl Display for Drawing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = u32::from(self.size()) * SQUARE;
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {width}" role="img" aria-label="{}">"#,
            describe(self.diagram, self.notation.unwrap_or(Notation::STANDARD)),
        )?;
        write!(out, r#"<rect width="{width}" height="{width}" fill="{LIGHT}"/>"#)?;
        write!(out, r#"<path fill="{DARK}" d=""#)?;
        for (x, y) in self.cells().filter(|cell| cell.is_dark()).map(|cell| self.corner(cell)) {
            write!(out, "M{x} {y}h{SQUARE}v{SQUARE}H{x}z")?;
        }
        out.write_str(r#""/>"#)?;
        for &(cell, piece) in &self.diagram.pieces {
            let (x, y) = self.corner(cell);
            let id = pieces::drawing(piece, self.diagram.variant.family());
            let inset = if self.added.contains(&cell) { 14 } else { 0 };
            if inset > 0 {
                write!(
                    out,
                    r##"<path class="added" d="M{x} {y}m7 7h86v86h-86z" fill="none" stroke="#1f1a17" stroke-width="4" stroke-dasharray="12 9.5"/>"##
                )?;
            }
            let (x, y, side) = (x + inset, y + inset, SQUARE - 2 * inset);
            write!(out, r##"<use href="#{id}" x="{x}" y="{y}" width="{side}" height="{side}"/>"##)?;
        }
        if let Some(notation) = self.notation {
            self.labels(out, notation)?;
        }
        self.marks.iter().try_for_each(|mark| self.mark(out, mark))?;
        out.write_str("</svg>")
    }
}

impl Drawing<'_> {
    const fn size(&self) -> u8 {
        self.diagram.variant.board_size()
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size();
        (0..size * size).map(move |index| Cell::new(index % size, index / size))
    }

    /// The top left corner of a square.
    fn corner(&self, cell: Cell) -> (u32, u32) {
        let last = self.size() - 1;
        let (column, row) =
            self.near.pick((cell.file, last - cell.rank), (last - cell.file, cell.rank));
        (u32::from(column) * SQUARE, u32::from(row) * SQUARE)
    }

    fn labels(&self, out: &mut fmt::Formatter<'_>, notation: Notation) -> fmt::Result {
        let is_numbered =
            self.diagram.variant.family() == Family::Draughts && notation != Notation::Algebraic;
        let bottom = u32::from(self.size() - 1) * SQUARE;
        out.write_str(r#"<g font-family="sans-serif" font-size="23" font-weight="600">"#)?;
        for cell in self.cells() {
            let (left, top) = self.corner(cell);
            let ink = if cell.is_dark() { LABEL_ON_DARK } else { LABEL_ON_LIGHT };
            let mut label = |x: u32, y: u32, text: &dyn Display| {
                write!(out, r#"<text x="{}" y="{}" fill="{ink}">{text}</text>"#, left + x, top + y)
            };
            if let Some(number) = cell.number(self.size()).filter(|_| is_numbered) {
                label(2, 20, &number)?;
            }
            if !is_numbered && left == 0 {
                label(3, 22, &(cell.rank + 1))?;
            }
            if !is_numbered && top == bottom {
                label(83, 94, &char::from(b'a' + cell.file))?;
            }
        }
        out.write_str("</g>")
    }

    fn mark(&self, out: &mut fmt::Formatter<'_>, mark: &Mark) -> fmt::Result {
        let colour = match mark.colour {
            Colour::Green => "#1d7a35",
            Colour::Red => "#c0271d",
            Colour::Yellow => "#e69a00",
            Colour::Blue => "#1c5fc4",
        };
        let [(x, y), (to_x, to_y)] = [mark.from, mark.to].map(|cell| {
            let (left, top) = self.corner(cell);
            (f64::from(left + SQUARE / 2), f64::from(top + SQUARE / 2))
        });
        if mark.from == mark.to {
            return write!(
                out,
                r#"<circle cx="{x}" cy="{y}" r="45" fill="none" stroke="{colour}" stroke-width="7" opacity=".78"/>"#
            );
        }
        let neck = (to_x - x).hypot(to_y - y) - 46.0;
        let degrees = (to_y - y).atan2(to_x - x).to_degrees();
        write!(
            out,
            r#"<path d="M22 -7.5H{neck:.0}V-24l38 24l-38 24V7.5H22z" transform="translate({x} {y}) rotate({degrees:.1})" fill="{colour}" opacity=".78"/>"#
        )
    }
}

/// The position in words: "White: king on e1, pawns on a2, b2. Black: king on e8."
fn describe(diagram: &Diagram, notation: Notation) -> String {
    use Kind::{Bishop, King, Knight, Man, Pawn, Queen, Rook};
    let army = |side: Side| {
        let groups =
            [King, Queen, Rook, Bishop, Knight, Pawn, Man].into_iter().filter_map(|kind| {
                let own =
                    diagram.pieces.iter().filter(|(_, it)| it.side == side && it.kind == kind);
                let mut squares: Vec<String> =
                    own.map(|&(cell, _)| diagram.variant.square_name(cell, notation)).collect();
                squares.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
                let name = match (squares.len(), kind) {
                    (0, _) => return None,
                    (1, _) => kind.to_string(),
                    (_, Man) => "men".to_owned(),
                    _ => format!("{kind}s"),
                };
                Some(format!("{name} on {}", squares.join(", ")))
            });
        let groups = groups.collect::<Vec<_>>().join("; ");
        format!("{}: {}.", side.title(), if groups.is_empty() { "nothing" } else { &groups })
    };
    format!("{} {}", army(Side::White), army(Side::Black))
}
