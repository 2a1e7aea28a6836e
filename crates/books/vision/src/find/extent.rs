//! Where on a lattice the board lies: as far as light and dark keep alternating.

use super::lattice::Lattice;
use super::mesh::Mesh;
use crate::grey::Grey;

const SIZES: [i32; 2] = [8, 10];
/// Squares beyond the lattice's corners that may still be part of the board.
const BEYOND: i32 = 5;
/// How far from the line between two squares each is looked at, and where along it.
const INSET: f32 = 0.11;
const ALONG: [f32; 7] = [0.12, 0.22, 0.34, 0.5, 0.66, 0.78, 0.88];
/// The clearness of a line is 1 if it has the board's usual contrast. A line counts for the board
/// from this much on, and a board needs this much on average, and each of its sides this much.
const TELLING: f32 = 0.42;
const LEAST_CLEARNESS: f32 = 0.55;
const LEAST_SIDE: f32 = 0.25;

pub(super) fn board(grey: &Grey, lattice: &Lattice) -> Option<Mesh> {
    let [first, last] = lattice.bounds();
    let (start, end) = (first.map(|it| it - BEYOND), last.map(|it| it + BEYOND));
    // Of the line to the left of a square, or above it.
    let contrast = |square: [i32; 2], axis: usize| {
        let shade = |along: f32, inset: f32| {
            let mut point = square.map(|it| it as f32 + along);
            point[axis] = square[axis] as f32 + inset;
            grey.at(lattice.at(point))
        };
        let is_light = lattice.is_light_first == ((square[0] + square[1]) % 2 == 0);
        ALONG.map(|it| (shade(it, INSET) - shade(it, -INSET)) * if is_light { 1.0 } else { -1.0 })
    };
    let squares = |from: [i32; 2], to: [i32; 2]| {
        (from[1]..to[1]).flat_map(move |row| (from[0]..to[0]).map(move |column| [column, row]))
    };
    let mut inner: Vec<f32> =
        squares(first, last).flat_map(|it| [contrast(it, 0), contrast(it, 1)]).flatten().collect();
    inner.sort_by(f32::total_cmp);
    let usual = *inner.get(inner.len() / 2).filter(|it| **it > 4.0)?;
    let clearness = |it: [f32; 7]| {
        it.iter().map(|it| (it / usual * 1.5).clamp(-1.0, 1.0)).sum::<f32>() / it.len() as f32
    };
    let lines: Vec<[f32; 2]> =
        squares(start, end).map(|it| [0, 1].map(|axis| clearness(contrast(it, axis)))).collect();
    let line = |square: [i32; 2], axis: usize| {
        lines[((square[1] - start[1]) * (end[0] - start[0]) + square[0] - start[0]) as usize][axis]
    };
    // The lines across one axis, between the squares from one corner to another.
    let sum = |mut from: [i32; 2], to: [i32; 2], axis: usize| {
        from[axis] += 1;
        squares(from, to).map(|it| line(it, axis)).sum::<f32>()
    };
    let windows = SIZES.into_iter().flat_map(|size| {
        squares(start, end.map(|it| it + 1 - size)).map(move |from| {
            let (to, count) = (from.map(|it| it + size), (2 * size * (size - 1)) as f32);
            let all = sum(from, to, 0) + sum(from, to, 1);
            (from, size, all - TELLING * count, all / count)
        })
    });
    let (from, size, _, clearness) = windows.max_by(|a, b| a.2.total_cmp(&b.2))?;
    let to = from.map(|it| it + size);
    // The lines between the squares of the row or column so many from the first.
    let strip = |axis: usize, offset: i32| {
        let (mut from, mut to) = (from, to);
        (from[axis], to[axis]) = (from[axis] + offset, from[axis] + offset + 1);
        let is_known = from[axis] >= start[axis] && to[axis] <= end[axis];
        if is_known { sum(from, to, 1 - axis) / (size - 1) as f32 } else { 0.0 }
    };
    let is_whole = (0..2).all(|axis| [0, size - 1].iter().all(|&it| strip(axis, it) >= LEAST_SIDE));
    let goes_on = (0..2).any(|axis| [-1, size].iter().any(|&it| strip(axis, it) > 0.9 * clearness));
    (clearness >= LEAST_CLEARNESS && is_whole && !goes_on).then(|| {
        let points =
            squares(from, to.map(|it| it + 1)).map(|it| lattice.bent(it.map(|it| it as f32)));
        Mesh::new(size as usize, points.collect())
    })
}
