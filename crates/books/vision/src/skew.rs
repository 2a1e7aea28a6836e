//! How far the lines of a scanned page are from level.

use crate::grey::{Grey, Pyramid};

/// The steepest slope that is tried, and the steps of the first search and the second.
const MOST: f32 = 0.1;
const STEPS: [f32; 2] = [0.004, 0.0005];
/// The page is looked at with about so many rows.
const ROWS: f32 = 700.0;

/// The angle by which the lines fall to the right: that at which the ink gathers most in rows.
pub fn skew(page: &Grey) -> f32 {
    let pyramid = Pyramid::new(page);
    let grey = pyramid.level(page.height() as f32 / ROWS).0;
    let (ink, width) = (u16::from(grey.paper()) * 3 / 4, grey.width());
    let dots = grey.pixels().iter().enumerate().filter(|it| u16::from(*it.1) < ink);
    let dots: Vec<[f32; 2]> =
        dots.map(|(at, _)| [(at % width) as f32, (at / width) as f32]).collect();
    let sharpness = |slope: f32| {
        let spare = width as f32 * 2.0 * MOST;
        let mut rows = vec![0_u64; grey.height() + 2 * spare as usize + 2];
        dots.iter().for_each(|[x, y]| rows[(y - x * slope + spare) as usize] += 1);
        rows.array_windows().map(|[a, b]| a.abs_diff(*b).pow(2)).sum::<u64>()
    };
    let (mut best, mut reach) = (0.0, MOST);
    for step in STEPS {
        let count = (reach / step) as i32;
        let found =
            (-count..=count).max_by_key(|&it| (sharpness(best + it as f32 * step), -it.abs()));
        (best, reach) = (best + found.unwrap_or(0) as f32 * step, step);
    }
    best.atan()
}
