//! Corners that lie in rows and columns, and alternate as those of a board do.

use super::PITCHES;
use super::corners::Corners;
use super::view::View;
use crate::grey::Point;

/// How far from its place a corner may lie, in squares.
const SLACK: f32 = 0.15;
/// A lattice has so many corners at least, and is no wider than so many squares.
const LEAST_CORNERS: usize = 10;
const WIDEST: i32 = 12;
/// The steepest slope of a row.
const MOST_SLOPE: f32 = 0.6;

pub(super) struct Lattice {
    /// Each corner by its column and row, counted from the first one.
    corners: Vec<([i32; 2], usize, Point)>,
    view: View,
    /// Whether the square to the top left of the first corner is light, and so that to its bottom right.
    pub(super) is_light_first: bool,
}

impl Lattice {
    /// The lattice in which this corner is the top left one of a square.
    pub(super) fn grow(all: &Corners, seed: usize, least: f32) -> Option<Self> {
        let ([x, y], is_light_first) = (all.all[seed].point, all.all[seed].is_light_first);
        let (reach, step) =
            (*PITCHES.end(), |to: usize| [all.all[to].point[0] - x, all.all[to].point[1] - y]);
        let is_beside = |it: &(usize, f32)| step(it.0)[1].abs() < step(it.0)[0] * MOST_SLOPE;
        let nearest =
            all.near([x + reach / 2.0, y], reach * 0.6, !is_light_first).filter(is_beside);
        nearest.min_by(|a, b| step(a.0)[0].total_cmp(&step(b.0)[0])).and_then(|(right, _)| {
            let [across, fall] = Some(step(right)).filter(|it| (least..=reach).contains(&it[0]))?;
            let below =
                all.nearest([x - fall, y + across], across * 2.0 * SLACK, !is_light_first)?;
            let [left, bottom] = all.all[below].point;
            let opposite =
                all.nearest([left + across, bottom + fall], across * SLACK, is_light_first)?;
            let square = [([0, 0], seed), ([1, 0], right), ([0, 1], below), ([1, 1], opposite)];
            let corners = Vec::from(square.map(|(place, at)| (place, at, all.all[at].point)));
            let mut lattice = Self { view: fit(&corners)?, corners, is_light_first };
            // A piece may hide a whole row of corners.
            while lattice.widen(all, 1) || lattice.corners.len() > 5 && lattice.widen(all, 2) {}
            (lattice.corners.len() >= LEAST_CORNERS).then_some(lattice)
        })
    }

    /// Takes in the corners within so many squares of its own, and says whether there were any.
    fn widen(&mut self, all: &Corners, by: i32) -> bool {
        let ([first, last], before) = (self.bounds(), self.corners.len());
        let span = |axis: usize| {
            (first[axis] - by).max(last[axis] - WIDEST)
                ..=(last[axis] + by).min(first[axis] + WIDEST)
        };
        for place in span(1).flat_map(|row| span(0).map(move |column| [column, row])) {
            if self.corners[..before].iter().any(|it| it.0 == place) {
                continue;
            }
            let [u, v] = place.map(|it| it as f32);
            let (point, next) = (self.at([u, v]), self.view.at([u + 1.0, v]));
            let reach = (next[0] - point[0]).clamp(0.0, 2.0 * PITCHES.end()) * SLACK;
            let found =
                all.nearest(point, reach, self.is_light_first == ((place[0] + place[1]) % 2 == 0));
            self.corners.extend(found.map(|at| (place, at, all.all[at].point)));
        }
        self.corners.len() > before && fit(&self.corners).map(|it| self.view = it).is_some()
    }

    pub(super) fn members(&self) -> impl Iterator<Item = usize> {
        self.corners.iter().map(|it| it.1)
    }

    /// The least column and row of its corners, and the greatest.
    pub(super) fn bounds(&self) -> [[i32; 2]; 2] {
        let along = |axis: usize| self.corners.iter().map(move |it| it.0[axis]);
        [
            [0, 1].map(|it| along(it).min().unwrap_or(0)),
            [0, 1].map(|it| along(it).max().unwrap_or(0)),
        ]
    }

    /// Where a point of the lattice is in the picture.
    pub(super) fn at(&self, point: Point) -> Point {
        self.view.at(point)
    }

    /// The same, but following the corners nearby, as where a page curves.
    pub(super) fn bent(&self, point: Point) -> Point {
        let (mut weights, mut shift) = (0.3, [0.0; 2]);
        for (place, _, seen) in &self.corners {
            let place = place.map(|it| it as f32);
            let (due, weight) = (
                self.at(place),
                (-((place[0] - point[0]).powi(2) + (place[1] - point[1]).powi(2)) / 4.0).exp(),
            );
            weights += weight;
            shift = [0, 1].map(|it| shift[it] + weight * (seen[it] - due[it]));
        }
        let flat = self.at(point);
        [0, 1].map(|it| flat[it] + shift[it] / weights)
    }
}

fn fit(corners: &[([i32; 2], usize, Point)]) -> Option<View> {
    View::fit(corners.iter().map(|it| (it.0.map(|it| it as f32), it.2)))
}
