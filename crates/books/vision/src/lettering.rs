//! Leaves only the letters of a page, since a program that recognises them makes words of all else.

use crate::blots::{Blot, blots};
use crate::figurines::{self, Figurine};
use crate::galley::Galley;
use crate::grey::{Grey, Point};

/// On an evenly lit page, what is darker is ink.
const INK: u8 = 178;
/// A level stroke that is longer than this share of the page's width is a rule, and may touch letters.
const LONG_STROKE: usize = 14;
/// In heights of a small letter: a speck is smaller, a rule is longer, and a picture is higher.
const SPECK: f32 = 0.16;
const RULE: f32 = 7.0;
const PICTURE: f32 = 14.0;
/// No page has more.
const MOST_LETTERS: usize = 30_000;
/// How far from its board the middle of a coordinate may stand, in squares, and how many a side has at least.
const LABEL_REACH: f32 = 0.85;
const LEAST_LABELS: usize = 4;

/// The letters of an evenly lit page whose lines are level, and its figurines, which are not among
/// them. Each of the `boards` is its top left and bottom right corner, and the side of a square.
pub fn lettering(mut page: Grey, boards: &[([Point; 2], f32)]) -> (Galley, Vec<Figurine>) {
    remove_rules(&mut page);
    let mut all = blots(&page, INK);
    let mut heights: Vec<usize> =
        all.iter().map(|it| it[3] - it[1]).filter(|&it| it >= 7).collect();
    heights.sort_unstable();
    let usual = heights.get(heights.len() / 4).map_or(1.0, |&it| it as f32);
    all.retain(|&[left, top, right, bottom]| {
        let [width, height] = [right - left, bottom - top].map(|it| it as f32 / usual);
        let is_rule = width.max(height) > RULE && width.min(height) < 0.8;
        width.max(height) >= SPECK && !is_rule && height < PICTURE
    });
    for board in boards {
        let labels = labels(&all, board);
        all.retain(|it| !labels.contains(it));
    }
    let found = figurines::find(&page, &all, usual);
    for Figurine { corners: [first, last], .. } in &found {
        page.fill(first.map(|it| it - 1.0), last.map(|it| it + 1.0), u8::MAX);
    }
    // A letter may have touched a figurine.
    let rest = |mut blot: Blot| {
        let is_on = |it: &&Figurine| {
            (it.corners[0][0]..it.corners[1][0]).contains(&(blot[0] as f32))
                && (it.corners[0][1]..it.corners[1][1])
                    .contains(&((blot[1] + blot[3]) as f32 / 2.0))
        };
        blot[0] = found.iter().find(is_on).map_or(blot[0], |it| it.corners[1][0] as usize + 1);
        (blot[0] < blot[2]).then_some(blot)
    };
    (
        Galley::new(&page, all.into_iter().filter_map(rest).take(MOST_LETTERS).collect(), usual),
        found,
    )
}

fn remove_rules(page: &mut Grey) {
    let mut rules = Vec::new();
    for y in 0..page.height() {
        let mut end = 0;
        for run in page.row(y).chunk_by(|a, b| (*a < INK) == (*b < INK)) {
            end += run.len();
            rules.extend(
                (run[0] < INK && run.len() * LONG_STROKE > page.width())
                    .then_some([end - run.len(), end, y].map(|it| it as f32)),
            );
        }
    }
    rules
        .into_iter()
        .for_each(|[left, right, y]| page.fill([left, y - 1.0], [right, y + 2.0], u8::MAX));
}

/// The signs that stand each by itself along the sides of a board.
fn labels(all: &[Blot], &([first, last], pitch): &([Point; 2], f32)) -> Vec<Blot> {
    let middle = |it: &Blot| [0, 1].map(|axis| (it[axis] + it[axis + 2]) as f32 / 2.0);
    let is_within = |it: &Blot, reach: f32| {
        (0..2).all(|axis| {
            (first[axis] - reach * pitch..last[axis] + reach * pitch).contains(&middle(it)[axis])
        })
    };
    let near: Vec<Blot> = all.iter().copied().filter(|it| is_within(it, 2.0)).take(1_000).collect();
    let is_alone = |own: &Blot| {
        let room = (own[3] - own[1]).min((0.35 * pitch) as usize) * 2 / 3;
        let is_tall = |it: &Blot| 2 * (it[3] - it[1]) > own[3] - own[1];
        !near.iter().any(|it| {
            it != own
                && is_tall(it)
                && it[1] < own[3]
                && own[1] < it[3]
                && it[0] < own[2] + room
                && own[0] < it[2] + room
        })
    };
    let side = |it: &Blot| {
        [0, 1, 2, 3].into_iter().find(|&at| {
            if at < 2 { middle(it)[at] < first[at] } else { middle(it)[at - 2] > last[at - 2] }
        })
    };
    let mut lone: Vec<Blot> =
        near.iter().copied().filter(|it| is_within(it, LABEL_REACH) && is_alone(it)).collect();
    lone.sort_by_key(side);
    lone.chunk_by(|a, b| side(a) == side(b))
        .filter(|it| it.len() >= LEAST_LABELS || side(&it[0]).is_none())
        .flatten()
        .copied()
        .collect()
}
