//! Takes away running heads and page numbers.

use super::item::{self, is_like_move};
use crate::sheet::{Area, Sheet, Word, Wording};

/// The share of a page's height at its top and at its foot in which they stand.
const ZONE: f32 = 0.18;
/// The least gap between them and the text, in sizes of the type.
const GAP: f32 = 0.9;
/// A head is looked for again on so many pages each way.
const NEAR_PAGES: usize = 4;

/// One or two lines that stand apart at the top of a page, or at its foot.
struct Edge {
    area: Area,
    /// Their letters and digits, and their letters alone.
    text: String,
    letters: String,
    /// The numbers at their ends.
    numbers: Vec<u32>,
    /// Whether they could well be a part of the text: a caption, a heading or moves.
    is_suspect: bool,
    is_caption: bool,
    /// Whether a number stands far from the words, at one end.
    has_folio: bool,
}

/// `size` is that of the book's usual type.
pub(super) fn remove(sheets: &mut [Sheet], size: f32) {
    for is_top in [true, false] {
        let edges: Vec<Option<Edge>> = sheets.iter().map(|it| Edge::of(it, is_top, size)).collect();
        let slack = |sheet: &Sheet| {
            if sheet.wording == Wording::Typeset { 2.0 } else { 0.02 * sheet.size[1] }
        };
        let is_sure = |at: usize| {
            edges[at].as_ref().is_some_and(|it| it.is_running(at, &edges, slack(&sheets[at])))
        };
        let is_sure: Vec<bool> = (0..edges.len()).map(is_sure).collect();
        let mut levels: Vec<f32> = edges
            .iter()
            .zip(&is_sure)
            .filter_map(|(edge, is_sure)| Some(edge.as_ref().filter(|_| *is_sure)?.area.top))
            .collect();
        levels.sort_by(f32::total_cmp);
        let mut all: Vec<f32> =
            edges.iter().flatten().filter(|it| !it.is_suspect).map(|it| it.area.top).collect();
        all.sort_by(f32::total_cmp);
        let count = sheets.len();
        for ((sheet, edge), is_sure) in sheets.iter_mut().zip(&edges).zip(is_sure) {
            let Some(edge) = edge else { continue };
            let level = |among: &[f32]| {
                among.partition_point(|it| *it <= edge.area.top + slack(sheet))
                    - among.partition_point(|it| *it < edge.area.top - slack(sheet))
            };
            // A head that names its section may differ on every page, but stands where the others do.
            let is_usual = level(&levels) * 4 >= count.max(8) || level(&all) * 2 > count.max(6);
            if is_sure || is_usual && !edge.is_suspect {
                sheet.words.retain(|it| !edge.area.holds(it.area().middle()));
            }
        }
    }
}

impl Edge {
    fn of(sheet: &Sheet, is_top: bool, size: f32) -> Option<Self> {
        let mut bands = item::bands(item::Item::all(sheet));
        if !is_top {
            bands.reverse();
        }
        let gap = |a: Area, b: Area| (b.top - a.bottom).max(a.top - b.bottom);
        let is_apart = |&count: &usize| {
            bands.get(count).is_none_or(|next| {
                gap(item::area(&bands[count - 1]), item::area(next)) > GAP * size
            })
        };
        let count = (1..=bands.len().min(2)).find(is_apart)?;
        let own = bands[..count].concat();
        let words: Vec<&Word> = own.iter().map(item::Item::word).collect::<Option<_>>()?;
        let (area, rows) = (item::area(&own), item::rows(words.iter().copied()));
        let is_in_zone = if is_top {
            area.bottom < ZONE * sheet.size[1]
        } else {
            area.top > (1.0 - ZONE) * sheet.size[1]
        };
        let text: String = rows
            .iter()
            .flatten()
            .flat_map(|it| it.text.chars())
            .filter(|it| it.is_alphanumeric())
            .collect();
        let ends = rows.iter().flat_map(|row| row.iter().take(2).chain(row.iter().rev().take(3)));
        let numbers = ends
            .filter_map(|it| it.text.trim_matches(|it: char| !it.is_alphanumeric()).parse().ok())
            .collect();
        let is_caption = sheet.boards.iter().any(|it| {
            let room = it.area.widened(it.pitch());
            gap(it.area, area) < 1.3 * it.pitch() + 1.2 * size
                && words.iter().any(|word| {
                    word.area().shared_width(room) > 0.0 && room.width() > 0.4 * area.width()
                })
        });
        let is_suspect = is_caption
            || words.iter().any(|it| it.size > 1.15 * size || is_like_move(&it.text))
            || words.iter().all(|it| it.is_bold);
        let is_folio = |own: &Word, next: &Word| {
            item::number(&own.text).is_some() && own.area().shared_width(next.area()) < -3.0 * size
        };
        let has_folio = matches!(&rows[0][..], [first, second, .., last] if is_folio(first, second) && item::number(&last.text).is_none())
            || matches!(&rows[0][..], [first, .., before, last] if is_folio(last, before) && item::number(&first.text).is_none());
        let letters = text.replace(char::is_numeric, "");
        (is_in_zone && rows.len() <= 2).then_some(Self {
            area,
            text,
            letters,
            numbers,
            is_suspect,
            is_caption,
            has_folio,
        })
    }

    /// Whether the pages around have the same words there, or numbers that count the pages.
    fn is_running(&self, at: usize, all: &[Option<Self>], slack: f32) -> bool {
        let near = (at.saturating_sub(NEAR_PAGES)..all.len().min(at + NEAR_PAGES + 1))
            .filter(|&it| it != at);
        let near = near.filter_map(|it| {
            Some((it, all[it].as_ref().filter(|it| (it.area.top - self.area.top).abs() <= slack)?))
        });
        let counts_on = |other: usize, edge: &Self| {
            self.numbers.iter().any(|&own| {
                edge.numbers.iter().any(|&its| own as usize + other == its as usize + at)
            })
        };
        let is_number = self.letters.len() <= 4
            && !self.is_caption
            && (self.letters.is_empty() && self.numbers.len() <= 2
                || self.text.chars().all(|it| "ivxl".contains(it)));
        let is_repeated = |(other, edge): (usize, &Self)| {
            edge.text == self.text
                && self.letters.len() > 3
                && !(self.is_caption && self.text.len() < 24)
                || counts_on(other, edge)
                    && (!self.is_suspect
                        || self.has_folio
                        || self.letters.is_empty() && !self.is_caption)
        };
        is_number && !self.is_suspect || near.into_iter().any(is_repeated)
    }
}
