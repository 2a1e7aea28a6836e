//! Finds chequered boards of 8 or 10 squares a side, at any size and a little askew.

mod corners;
mod extent;
mod frames;
mod lattice;
mod mesh;
mod view;

use self::corners::Corners;
pub(crate) use self::frames::frames;
use self::lattice::Lattice;
pub(crate) use self::mesh::Mesh;
use crate::grey::{Point, Pyramid};

/// A picture is looked at with squares of between so many pixels.
const PITCHES: std::ops::RangeInclusive<f32> = 10.0..=36.0;
/// A square is no smaller than this part of the picture's longer side.
const SMALLEST_SQUARE: f32 = 1.0 / 150.0;
/// A page has no more boards.
const MOST_BOARDS: usize = 64;

pub(crate) fn boards(picture: &Pyramid<'_>) -> Vec<Mesh> {
    let mut found = Vec::<Mesh>::new();
    // The coarsest comes first, since the dots of a shaded square may look like a tiny board.
    for (grey, scale) in Vec::from_iter(picture.levels()).into_iter().rev() {
        let least =
            (grey.width().max(grey.height()) as f32 * SMALLEST_SQUARE).max(*PITCHES.start());
        if least > PITCHES.end() / 2.0 {
            break;
        }
        let is_known = |found: &[Mesh], point: Point| {
            found.iter().any(|it| it.holds(point.map(|it| it * scale)))
        };
        let corners = Corners::of(grey, |point| !is_known(&found, point));
        let mut is_taken = vec![false; corners.all.len()];
        for seed in 0..corners.all.len() {
            if is_taken[seed] || is_known(&found, corners.all[seed].point) {
                continue;
            }
            let Some(lattice) = Lattice::grow(&corners, seed, least) else { continue };
            lattice.members().for_each(|it| is_taken[it] = true);
            let board = extent::board(grey, &lattice).filter(|_| found.len() < MOST_BOARDS);
            found.extend(
                board
                    .map(|it| it.scaled(scale))
                    .filter(|new| !found.iter().any(|it| new.holds(it.middle()))),
            );
        }
    }
    found
}
