//! How a flat lattice appears in a picture.

use crate::grey::Point;

/// A projective map.
#[derive(Debug, Clone, Copy)]
pub(super) struct View([f64; 8]);

impl View {
    /// The map that best takes each first point to its second. It leans away from perspective
    /// until many points speak for it.
    pub(super) fn fit(pairs: impl Iterator<Item = (Point, Point)> + Clone) -> Option<Self> {
        const STIFFNESS: f64 = 4_000.0;
        let origin = pairs.clone().next()?.1.map(f64::from);
        let mut rows = [[0.0; 9]; 8];
        for (from, to) in pairs {
            let ([u, v], [x, y]) =
                (from.map(f64::from), [0, 1].map(|it| f64::from(to[it]) - origin[it]));
            for terms in [
                [u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x, x],
                [0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y, y],
            ] {
                for (row, factor) in rows.iter_mut().zip(terms) {
                    row.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
                }
            }
        }
        (6..8).for_each(|at| rows[at][at] += STIFFNESS);
        for at in 0..8 {
            let pivot = Some(rows[at]).filter(|it| it[at] > 1e-6)?;
            for (_, row) in rows.iter_mut().enumerate().filter(|it| it.0 != at) {
                let factor = row[at] / pivot[at];
                row.iter_mut().zip(pivot).for_each(|(own, term)| *own -= factor * term);
            }
        }
        let ([a, b, c, d, e, f, g, h], [x, y]) =
            (std::array::from_fn(|at| rows[at][8] / rows[at][at]), origin);
        Some(Self([a + x * g, b + x * h, c + x, d + y * g, e + y * h, f + y, g, h]))
    }

    pub(super) fn at(&self, point: Point) -> Point {
        let ([a, b, c, d, e, f, g, h], [u, v]) = (self.0, point.map(f64::from));
        [a * u + b * v + c, d * u + e * v + f].map(|it| (it / (g * u + h * v + 1.0)) as f32)
    }
}
