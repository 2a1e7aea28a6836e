//! Diagrams that stand in rows, each with its caption.

use super::item::{self, Item, number};
use crate::sheet::Area;

/// Columns with more lines than this for each diagram are running text.
const MOST_LINES: usize = 5;

/// Two columns as their rows, if they are a grid of diagrams that is not numbered downwards.
pub(super) fn rows<'a>(
    left: &[Item<'a>],
    right: &[Item<'a>],
    size: f32,
) -> Option<Vec<Vec<Item<'a>>>> {
    let [first, second] = [left, right].map(boards);
    let is_level = |a: &Area, b: &Area| (a.top - b.top).abs() < a.height() / 4.0;
    let is_grid =
        !second.is_empty() && second.iter().all(|it| first.iter().any(|own| is_level(own, it)));
    let lines = item::rows(left.iter().filter_map(Item::word)).len();
    let all = [left, right].concat();
    let bands = item::bands(all);
    let levels: Vec<usize> = (0..bands.len())
        .filter(|&at| bands[at].iter().any(|it| matches!(it, Item::Board(_))))
        .collect();
    if !is_grid
        || lines > MOST_LINES * levels.len() + 2
        || is_numbered_downwards(left, &first, size)
    {
        return None;
    }
    let gap = |at: usize| item::area(&bands[at]).top - item::area(&bands[at - 1]).bottom;
    let (has_above, has_below) = (levels[0] > 0, levels[levels.len() - 1] + 1 < bands.len());
    let cuts = levels.array_windows().map(|&[upper, lower]| {
        let among = (upper + 2..lower)
            .filter(|&at| gap(at) > 0.9 * size)
            .max_by(|a, b| gap(*a).total_cmp(&gap(*b)));
        match (has_above, has_below) {
            (true, false) => upper + 1,
            (false, true) if among.is_none() => lower,
            _ => among
                .or_else(|| (upper + 1..=lower).max_by(|a, b| gap(*a).total_cmp(&gap(*b))))
                .unwrap_or(lower),
        }
    });
    let cuts: Vec<usize> = [0].into_iter().chain(cuts).chain([bands.len()]).collect();
    (levels.len() > 1)
        .then(|| cuts.array_windows().map(|&[from, to]| bands[from..to].concat()).collect())
}

/// From the top.
fn boards(items: &[Item<'_>]) -> Vec<Area> {
    let mut all: Vec<Area> =
        items.iter().filter(|it| matches!(it, Item::Board(_))).map(Item::area).collect();
    all.sort_by(|a, b| a.top.total_cmp(&b.top));
    all
}

/// Whether the second diagram of a column has the number after the first one's, and is no next move.
fn is_numbered_downwards(items: &[Item<'_>], boards: &[Area], size: f32) -> bool {
    let words = || items.iter().filter_map(Item::word);
    let numbers = |board: &Area, is_above: bool| {
        let is_near = |it: &&crate::sheet::Word| {
            let away = if is_above { board.top - it.base } else { it.base - board.bottom };
            (0.0..6.0 * size).contains(&away)
                && it.area().shared_width(board.widened(4.0 * size)) > 0.0
        };
        let rows = item::rows(words().filter(is_near));
        let own = rows.iter().filter(|row| !row.iter().any(|it| item::is_like_move(&it.text)));
        own.filter_map(|row| row.iter().take(3).find_map(|it| number(&it.text)))
            .collect::<Vec<u32>>()
    };
    let Some(first) = boards.first() else { return false };
    let Some(second) =
        boards.iter().find(|it| it.top > first.bottom && it.shared_width(*first) > 0.0)
    else {
        return false;
    };
    [true, false].into_iter().any(|is_above| {
        numbers(second, is_above)
            .iter()
            .any(|next| numbers(first, is_above).contains(&next.wrapping_sub(1)))
    })
}
