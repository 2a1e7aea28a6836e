//! Chessmen that stand for letters in running text.

use dufresne_game::Kind;

use crate::blots::Blot;
use crate::classes::{self, CHESSMEN};
use crate::grey::{Grey, Point, Pyramid};
use crate::network;
use crate::tiles::{self, Levels, SQUARE, TILE, Tile};

/// The most that a figurine may cost, and that it may cost to be one at all.
const SURE_COST: f32 = 0.7;
const SURE_PIECE: f32 = 2.5;
/// Of the height of a page's usual letter: the least and the most of a figurine.
const HEIGHTS: std::ops::RangeInclusive<f32> = 1.15..=4.0;
/// A page has no more blots that are worth a look.
const MOST_BLOTS: usize = 3_000;

/// A figurine on a page.
#[derive(Debug, Clone, Copy)]
pub struct Figurine {
    /// Its top left and bottom right corner.
    pub corners: [Point; 2],
    /// What it shows, if that is clear.
    pub kind: Option<Kind>,
}

/// What a glyph shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Glyph {
    /// A letter or a sign.
    Other,
    /// A chessman, and which one if that is clear.
    Chessman(Option<Kind>),
}

/// Reads a glyph whose longer side is that of a tile's square.
pub fn read_figurine(tile: &Tile) -> Glyph {
    glyph(&network::scores(std::slice::from_ref(tile))[0])
}

fn glyph(scores: &[f32; network::OUTPUTS]) -> Glyph {
    let [none, kinds @ ..] = classes::figurine(scores);
    let kind = kinds.iter().position(|&it| it < SURE_COST).map(|it| CHESSMEN[it]);
    if none > SURE_PIECE { Glyph::Chessman(kind) } else { Glyph::Other }
}

/// The figurines among the blots of a white page, whose `usual` letter is so high.
pub(crate) fn find(page: &Grey, all: &[Blot], usual: f32) -> Vec<Figurine> {
    let paper = u8::MAX;
    let shaped = all.iter().filter_map(|&[left, top, right, bottom]| {
        let (width, height) = (right - left, bottom - top);
        // A letter may touch it on the right.
        let right = if 10 * width > 13 * height { left + height + height / 20 } else { right };
        (HEIGHTS.contains(&(height as f32 / usual))
            && 10 * width >= 6 * height
            && width < 5 * height)
            .then_some([left, top, right, bottom])
    });
    let shaped: Vec<Blot> = shaped.take(MOST_BLOTS).collect();
    let cut = |&[left, top, right, bottom]: &Blot| {
        let side = (right - left).max(bottom - top) * TILE / SQUARE + 2;
        let [x, y] = [left + right, top + bottom].map(|it| (it as isize - side as isize) / 2);
        let alone = Grey::from_fn(side, side, |across, down| {
            let (x, y) = (across.wrapping_add_signed(x), down.wrapping_add_signed(y));
            let is_own = (left.saturating_sub(1)..=right).contains(&x)
                && (top.saturating_sub(1)..=bottom).contains(&y);
            if is_own && x < page.width() && y < page.height() { page.row(y)[x] } else { paper }
        });
        let side = side as f32;
        let mut tile = [tiles::cut(
            &Pyramid::new(&alone),
            [[0.0, 0.0], [side, 0.0], [0.0, side], [side, side]],
        )];
        Levels::of(&tile).apply(&mut tile);
        tile[0]
    };
    let scores = network::scores(&shaped.iter().map(cut).collect::<Vec<_>>());
    let found = shaped.iter().zip(scores).filter_map(|(blot, scores)| {
        let [left, top, right, bottom] = blot.map(|it| it as f32);
        let Glyph::Chessman(kind) = glyph(&scores) else { return None };
        Some(Figurine { corners: [[left, top], [right, bottom]], kind })
    });
    found.collect()
}
