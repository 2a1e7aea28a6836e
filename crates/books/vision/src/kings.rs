//! A ring on a disc makes a king in one style, and only adorns a man in another. The board's other
//! discs tell which.

use dufresne_game::{Family, Kind, Piece};

use crate::classes::{Square, letter};
use crate::tiles::{TILE, Tile};

/// In pixels of a tile: the middle of a disc, well within its rim.
const REACH: usize = 8;
/// The mean difference from its usual shade that a plain middle stays under, and a marked one over.
const PLAIN: f32 = 7.0;
const MARKED: f32 = 18.0;
/// What it is worth that a disc is marked where the men are plain.
const WORTH: f32 = 5.0;

fn detail(tile: &Tile) -> f32 {
    let middle = || TILE / 2 - REACH..TILE / 2 + REACH;
    let away = |it: usize| (2 * it + 1).abs_diff(TILE).pow(2);
    let mut shades: Vec<u8> = middle()
        .flat_map(|y| middle().map(move |x| (x, y)))
        .filter(|&(x, y)| away(x) + away(y) <= (2 * REACH).pow(2))
        .map(|(x, y)| tile[y * TILE + x])
        .collect();
    shades.sort_unstable();
    let usual = shades[shades.len() / 2];
    shades.iter().map(|it| f32::from(it.abs_diff(usual))).sum::<f32>() / shades.len() as f32
}

/// `tiles` are the pictures of the `squares`.
pub(crate) fn crown_marked(squares: &mut [Square], tiles: &[Tile]) {
    let man = |(square, tile): (&Square, &Tile)| {
        let best = square.choices(Family::Draughts).min_by(|a, b| a.1.total_cmp(&b.1))?;
        best.0.filter(|it| it.kind == Kind::Man).map(|it| (it.side, detail(tile)))
    };
    let men: Vec<_> = squares.iter().zip(tiles).map(man).collect();
    for (square, own) in squares.iter_mut().zip(&men) {
        let Some((side, _)) = own.filter(|it| it.1 > MARKED) else { continue };
        let plain = || men.iter().flatten().filter(|it| it.1 < PLAIN);
        // White's men may be ringed where Black's are plain.
        if plain().any(|it| it.0 == side) && 2 * plain().count() >= men.iter().flatten().count() {
            square.favour(letter(Family::Draughts, Some(Piece { side, kind: Kind::King })), WORTH);
        }
    }
}
