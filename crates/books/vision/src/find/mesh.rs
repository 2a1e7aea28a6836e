//! Where the squares of a board are in a picture.

use crate::grey::Point;

#[derive(Debug, Clone)]
pub(crate) struct Mesh {
    pub(crate) size: usize,
    /// The corners of all squares, row by row from the top.
    points: Vec<Point>,
}

impl Mesh {
    pub(super) const fn new(size: usize, points: Vec<Point>) -> Self {
        Self { size, points }
    }

    /// Even squares between four corners, row by row.
    pub(super) fn within(corners: [Point; 4], size: usize) -> Self {
        let whole = Self::new(1, corners.to_vec());
        let point =
            |at: usize| [at % (size + 1), at / (size + 1)].map(|it| it as f32 / size as f32);
        Self::new(size, (0..(size + 1) * (size + 1)).map(|at| whole.at(point(at))).collect())
    }

    pub(super) fn scaled(self, scale: f32) -> Self {
        Self { points: self.points.iter().map(|it| it.map(|it| it * scale)).collect(), ..self }
    }

    /// The point so many squares across and down, which may lie outside the board.
    pub(crate) fn at(&self, point: Point) -> Point {
        let [column, row] = point.map(|it| (it as usize).min(self.size - 1));
        let (across, down) = (point[0] - column as f32, point[1] - row as f32);
        [0, 1].map(|axis| {
            let [upper, lower] = [row, row + 1].map(|row| {
                let [left, right] =
                    [column, column + 1].map(|it| self.points[row * (self.size + 1) + it][axis]);
                left + (right - left) * across
            });
            upper + (lower - upper) * down
        })
    }

    /// The corners of the square of this side around a point, row by row.
    pub(crate) fn around(&self, [x, y]: Point, side: f32) -> [Point; 4] {
        [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]]
            .map(|it| self.at([x + it[0] * side, y + it[1] * side]))
    }

    pub(crate) fn corners(&self) -> [Point; 4] {
        self.around([self.size as f32 / 2.0; 2], self.size as f32)
    }

    pub(super) fn middle(&self) -> Point {
        self.at([self.size as f32 / 2.0; 2])
    }

    /// Whether a point lies between its top left and its bottom right corner.
    pub(super) fn holds(&self, point: Point) -> bool {
        let (first, last) = (self.points[0], self.points[self.points.len() - 1]);
        (0..2).all(|it| (first[it]..last[it]).contains(&point[it]))
    }
}
