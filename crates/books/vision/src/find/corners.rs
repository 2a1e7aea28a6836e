//! Points where two light and two dark squares meet.

use crate::grey::{Grey, Point};

/// The side of the patch that is looked at in each of the four squares.
const PATCH: usize = 3;
/// The least difference between light and dark.
const LEAST_CONTRAST: i16 = 6;
/// The side of the cells by which corners are looked up.
const CELL: usize = 12;

#[derive(Debug, Clone, Copy)]
pub(super) struct Corner {
    pub(super) point: Point,
    /// Whether the square to its top left is light.
    pub(super) is_light_first: bool,
    strength: i16,
}

pub(super) struct Corners {
    /// The clearest first.
    pub(super) all: Vec<Corner>,
    cells: Vec<Vec<u32>>,
    columns: usize,
}

/// The sum of the patch whose top left pixel each one is.
fn patches(grey: &Grey) -> Vec<i16> {
    let (width, mut sums) = (grey.width(), vec![0; grey.pixels().len()]);
    let mut columns = vec![0; width];
    for (y, row) in sums.chunks_mut(width).take(grey.height() + 1 - PATCH).enumerate() {
        let three = grey.row(y).iter().zip(grey.row(y + 1)).zip(grey.row(y + 2));
        columns
            .iter_mut()
            .zip(three)
            .for_each(|(sum, ((a, b), c))| *sum = i16::from(*a) + i16::from(*b) + i16::from(*c));
        row.iter_mut().zip(columns.array_windows()).for_each(|(sum, [a, b, c])| *sum = a + b + c);
    }
    sums
}

/// How much each pixel looks like a corner: above 0 if the top left is light, and below if dark.
fn responses(grey: &Grey) -> Vec<i16> {
    let (width, sums, mut responses) = (grey.width(), patches(grey), vec![0; grey.pixels().len()]);
    let length = width - 2 * PATCH;
    for y in PATCH..grey.height() - PATCH {
        let patch = |x: usize, y: usize| &sums[y * width + x..][..length];
        let (upper, lower) = (
            patch(0, y - PATCH).iter().zip(patch(PATCH + 1, y - PATCH)),
            patch(0, y + 1).iter().zip(patch(PATCH + 1, y + 1)),
        );
        for (out, ((&a, &b), (&c, &d))) in
            responses[y * width + PATCH..].iter_mut().zip(upper.zip(lower))
        {
            let unlike = (a.max(d) - a.min(d) + b.max(c) - b.min(c)) >> 2;
            *out = (a.min(d) - b.max(c) - unlike).max(0) - (b.min(c) - a.max(d) - unlike).max(0);
        }
    }
    responses
}

impl Corners {
    pub(super) fn of(grey: &Grey, is_wanted: impl Fn(Point) -> bool) -> Self {
        let (width, height, mut all) = (grey.width(), grey.height(), Vec::new());
        let responses = if width.min(height) > 4 * PATCH { responses(grey) } else { Vec::new() };
        let least = LEAST_CONTRAST * (PATCH * PATCH) as i16;
        for (at, &own) in responses.iter().enumerate().filter(|it| it.1.abs() >= least) {
            let (x, y, strength) = (at % width, at / width, own.abs());
            let around = || (y - 2..=y + 2).flat_map(|y| (x - 2..=x + 2).map(move |x| (x, y)));
            let response = |(x, y): (usize, usize)| responses[y * width + x] * own.signum();
            let is_peak = strength > response((x + 1, y)) && strength >= response((x - 1, y));
            if !is_peak
                || !is_wanted([x as f32, y as f32])
                || around().any(|it| (response(it), it) > (strength, (x, y)))
            {
                continue;
            }
            let (mut sum, mut point) = (0.0, [0.0; 2]);
            for it in around() {
                let weight = f32::from((response(it) - strength / 2).max(0));
                (sum, point) = (
                    sum + weight,
                    [point[0] + weight * it.0 as f32, point[1] + weight * it.1 as f32],
                );
            }
            all.push(Corner {
                point: point.map(|it| it / sum + 0.5),
                is_light_first: own > 0,
                strength,
            });
        }
        all.sort_by_key(|it| -it.strength);
        let columns = width / CELL + 1;
        let mut cells = vec![Vec::new(); columns * (height / CELL + 1)];
        for (at, Corner { point: [x, y], .. }) in (0..).zip(&all) {
            cells[*y as usize / CELL * columns + *x as usize / CELL].push(at);
        }
        Self { all, cells, columns }
    }

    /// The corners of one kind within `reach` of a point, each with the square of its distance.
    pub(super) fn near(
        &self,
        [x, y]: Point,
        reach: f32,
        is_light_first: bool,
    ) -> impl Iterator<Item = (usize, f32)> {
        let span = |middle: f32, count: usize| {
            (middle - reach) as usize / CELL
                ..((middle + reach) as usize / CELL).saturating_add(1).min(count)
        };
        let (columns, rows) = (span(x, self.columns), span(y, self.cells.len() / self.columns));
        let cells = rows.flat_map(move |row| {
            columns.clone().flat_map(move |it| &self.cells[row * self.columns + it])
        });
        cells.filter_map(move |&at| {
            let corner = &self.all[at as usize];
            let away = (corner.point[0] - x).powi(2) + (corner.point[1] - y).powi(2);
            (corner.is_light_first == is_light_first && away <= reach * reach)
                .then_some((at as usize, away))
        })
    }

    pub(super) fn nearest(&self, point: Point, reach: f32, is_light_first: bool) -> Option<usize> {
        self.near(point, reach, is_light_first).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }
}
