//! Cuts small straight pictures out of a large one.

use crate::grey::{Point, Pyramid};

/// The side of what the network looks at.
pub const TILE: usize = 40;
/// The side of the square in the middle of a tile.
pub const SQUARE: usize = 32;

/// Greys, row by row.
pub type Tile = [u8; TILE * TILE];

/// The part of a picture within these corners: top left and right, then bottom left and right.
pub(crate) fn cut(picture: &Pyramid<'_>, corners: [Point; 4]) -> Tile {
    let step = (corners[1][0] - corners[0][0]).hypot(corners[1][1] - corners[0][1]) / TILE as f32;
    let (grey, scale) = picture.level(step);
    let [first, second, third, fourth] = corners.map(|it| it.map(|it| it / scale));
    let between = |a: Point, b: Point, share: f32| {
        [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
    };
    // Hatching would flicker if a pixel of the tile were taken from one point.
    let reach = ((step / scale - 1.0) * 0.5).clamp(0.0, 0.5);
    let mut tile = [0; TILE * TILE];
    for (y, row) in tile.chunks_mut(TILE).enumerate() {
        let down = (y as f32 + 0.5) / TILE as f32;
        let (left, right) = (between(first, third, down), between(second, fourth, down));
        for (x, shade) in row.iter_mut().enumerate() {
            let [x, y] = between(left, right, (x as f32 + 0.5) / TILE as f32);
            *shade = match reach < 0.15 {
                true => grey.at([x, y]),
                false => {
                    [[-reach, -reach], [reach, -reach], [-reach, reach], [reach, reach]]
                        .map(|it| grey.at([x + it[0], y + it[1]]))
                        .iter()
                        .sum::<f32>()
                        / 4.0
                }
            } as u8;
        }
    }
    tile
}

/// Makes the ink of some tiles black, and their paper white.
pub(crate) struct Levels([u8; 256]);

impl Levels {
    /// A pale board without pieces has no ink, and its squares must not become that.
    const LEAST_RANGE: usize = 90;

    pub(crate) fn of(tiles: &[Tile]) -> Self {
        let mut counts = [0; 256];
        tiles.as_flattened().iter().step_by(3).for_each(|&it| counts[usize::from(it)] += 1);
        let all: usize = counts.iter().sum();
        let shade = |below: usize| {
            counts
                .iter()
                .scan(0, |sum, it| Some(std::mem::replace(sum, *sum + it)))
                .skip(1)
                .take_while(|&it| it <= below)
                .count()
        };
        let light = shade(all * 95 / 100).max(Self::LEAST_RANGE);
        let dark = shade(all / 200).min(light - Self::LEAST_RANGE);
        Self(std::array::from_fn(|it| {
            (it.saturating_sub(dark) * 255 / (light - dark)).min(255) as u8
        }))
    }

    pub(crate) fn apply(&self, tiles: &mut [Tile]) {
        tiles.as_flattened_mut().iter_mut().for_each(|it| *it = self.0[usize::from(*it)]);
    }
}

/// Whether the middle of a tile is so even that the network need not look.
pub(crate) fn is_blank(tile: &Tile) -> bool {
    const BLOCK: usize = 3;
    const INSET: usize = 8;
    const MOST_RANGE: usize = 16;
    let starts = || (INSET..TILE - INSET).step_by(BLOCK);
    let sum = |x: usize, y: usize| {
        (y..y + BLOCK)
            .flat_map(|y| &tile[y * TILE + x..][..BLOCK])
            .map(|&it| usize::from(it))
            .sum::<usize>()
    };
    let sums = starts().flat_map(|y| starts().map(move |x| sum(x, y)));
    let (least, most) =
        sums.fold((usize::MAX, 0), |(least, most), it| (least.min(it), most.max(it)));
    most - least <= MOST_RANGE * BLOCK * BLOCK
}
