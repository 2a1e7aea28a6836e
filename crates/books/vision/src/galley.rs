//! Sets a page's lines one under the other with even gaps, and remembers where each part came from.
//! A program that recognises words sees signs in wide gaps, and mixes up the lines of two columns.

use crate::blots::Blot;
use crate::grey::{Grey, Point};

/// In heights of a small letter: a wider gap parts two phrases, and is then set this wide.
const GAP: f32 = 1.15;
/// What is lower than this is a dot, a dash or an accent.
const MARK: f32 = 0.62;
/// Paper is made white from this shade on.
const PAPER: u32 = 222;
/// Only so many phrases that were begun just before are asked to take a blot.
const OPEN_PHRASES: usize = 400;

/// The letters of a page, in rows.
pub struct Galley {
    /// Black on white.
    pub picture: Grey,
    /// Each phrase as it stands there, with how far to the right and down it stood on the page.
    phrases: Vec<(Blot, Point)>,
}

struct Phrase {
    bounds: Blot,
    /// The top and the bottom of its latest letter.
    band: [usize; 2],
    blots: Vec<Blot>,
}

fn shared(a: [usize; 2], b: [usize; 2]) -> f32 {
    (a[1].min(b[1]) as f32 - a[0].max(b[0]) as f32) / (a[1] - a[0]).min(b[1] - b[0]) as f32
}

impl Phrase {
    fn new(blot: Blot) -> Self {
        Self { bounds: blot, band: [blot[1], blot[3]], blots: vec![blot] }
    }

    fn add(&mut self, blot: Blot) {
        self.bounds = std::array::from_fn(|at| {
            if at < 2 { blot[at].min(self.bounds[at]) } else { blot[at].max(self.bounds[at]) }
        });
        self.blots.push(blot);
    }

    fn gap(&self, blot: &Blot) -> f32 {
        (blot[0].saturating_sub(self.bounds[2]) + self.bounds[0].saturating_sub(blot[2])) as f32
    }
}

/// Letters go from left to right. A mark joins the line that it is level with, or nearest to.
fn phrases(mut blots: Vec<Blot>, usual: f32) -> Vec<Phrase> {
    blots.sort_unstable();
    let (mut all, mut accents) = (Vec::<Phrase>::new(), Vec::new());
    for blot in blots {
        let (band, is_mark) = ([blot[1], blot[3]], ((blot[3] - blot[1]) as f32) < MARK * usual);
        let is_low = ((blot[3] - blot[1]) as f32) < 0.9 * usual;
        let reach = |it: &Phrase| GAP * usual.max(0.6 * (it.band[1] - it.band[0]) as f32);
        let level = |it: &Phrase| {
            shared(band, [it.band[0], it.band[1] + if is_low { usual as usize / 2 } else { 0 }])
        };
        let open = all
            .iter_mut()
            .rev()
            .take(OPEN_PHRASES)
            .filter(|it| it.gap(&blot) < reach(it) && level(it) > 0.5);
        match open.max_by(|a, b| level(a).total_cmp(&level(b))) {
            Some(phrase) => {
                phrase.add(blot);
                phrase.band = if is_low { phrase.band } else { band };
            }
            None if is_mark => accents.push(blot),
            None => all.push(Phrase::new(blot)),
        }
    }
    let mut lone = Vec::<Phrase>::new();
    for blot in accents {
        let away = |it: &Phrase| {
            (blot[1].saturating_sub(it.bounds[3]) + 2 * it.bounds[1].saturating_sub(blot[3]) / 3)
                as f32
        };
        let has_room = lone.len() < OPEN_PHRASES;
        let near = all
            .iter_mut()
            .chain(&mut lone)
            .filter(|it| it.gap(&blot) < GAP * usual && away(it) < 0.35 * usual);
        match near.min_by(|a, b| away(a).total_cmp(&away(b))) {
            Some(phrase) => phrase.add(blot),
            None if has_room => lone.push(Phrase::new(blot)),
            None => {}
        }
    }
    // Dots in a row stand for White's move. One alone is dirt.
    all.extend(lone.into_iter().filter(|it| it.blots.len() > 1));
    all
}

fn rows(mut phrases: Vec<Phrase>, usual: f32) -> Vec<Vec<Phrase>> {
    let is_low = |it: &Phrase| ((it.bounds[3] - it.bounds[1]) as f32) < MARK * usual;
    phrases.sort_by_key(|it| (is_low(it), it.bounds[1] + it.bounds[3]));
    let mut rows = Vec::<Vec<Phrase>>::new();
    for phrase in phrases {
        let band = |it: &Phrase| [it.bounds[1], it.bounds[3]];
        let fits = |row: &&mut Vec<Phrase>| {
            shared(band(&row[0]), band(&phrase)) > 0.7
                && row.iter().all(|it| it.gap(&phrase.bounds) > 0.0)
        };
        match rows.iter_mut().rev().find(fits) {
            Some(row) => row.push(phrase),
            None => rows.extend((!is_low(&phrase)).then(|| vec![phrase])),
        }
    }
    rows.iter_mut().for_each(|it| it.sort_by_key(|it| it.bounds[0]));
    rows
}

impl Galley {
    /// Of these blots of an evenly lit page, whose `usual` small letter is so high.
    pub(crate) fn new(page: &Grey, blots: Vec<Blot>, usual: f32) -> Self {
        let (rows, gap) = (rows(phrases(blots, usual), usual), (GAP * usual) as usize + 2);
        let (mut placed, mut width, mut height) = (Vec::new(), 0, gap);
        for row in &rows {
            let [top, bottom] = row.iter().fold([usize::MAX, 0], |[top, bottom], it| {
                [top.min(it.bounds[1]), bottom.max(it.bounds[3])]
            });
            let mut left = gap;
            for phrase in row.iter().filter(|_| height < 4 * page.height()) {
                let [from_x, from_y, right, low] = phrase.bounds;
                let y = height + from_y - top;
                placed.push((phrase, [left, y, left + right - from_x, y + low - from_y]));
                left += right - from_x + gap;
            }
            (width, height) = (
                width.max(left),
                placed
                    .last()
                    .map_or(height, |_| height.min(4 * page.height()) + bottom - top + gap),
            );
        }
        let (width, mut pixels) = (width + 1, vec![u8::MAX; (width + 1) * height]);
        for (phrase, [x, y, ..]) in &placed {
            for &[left, top, right, bottom] in &phrase.blots {
                let columns = left.saturating_sub(1)..page.width().min(right + 1);
                for row in top.saturating_sub(1)..page.height().min(bottom + 1) {
                    let start =
                        (y + row - phrase.bounds[1]) * width + x + columns.start - phrase.bounds[0];
                    let shades = page.row(row)[columns.clone()]
                        .iter()
                        .map(|&it| (u32::from(it) * 255 / PAPER).min(255) as u8);
                    pixels[start..].iter_mut().zip(shades).for_each(|(to, shade)| *to = shade);
                }
            }
        }
        let phrases = placed
            .iter()
            .map(|(phrase, to)| (*to, [0, 1].map(|it| phrase.bounds[it] as f32 - to[it] as f32)))
            .collect();
        Self {
            picture: Grey::new(width, height, pixels).expect("it has room for a pixel"),
            phrases,
        }
    }

    /// Whether it has no letters.
    pub const fn is_empty(&self) -> bool {
        self.phrases.is_empty()
    }

    /// Where the word between these corners stood on the page, unless it is only seen in a gap.
    pub fn origin(&self, [first, last]: [Point; 2]) -> Option<[Point; 2]> {
        let along = |it: &Blot, axis: usize| {
            last[axis].min(it[axis + 2] as f32) - first[axis].max(it[axis] as f32)
        };
        let under = self.phrases.iter().filter(|it| along(&it.0, 0) > 0.0 && along(&it.0, 1) > 0.0);
        let (own, shift) = under.max_by(|a, b| {
            (along(&a.0, 0) * along(&a.0, 1)).total_cmp(&(along(&b.0, 0) * along(&b.0, 1)))
        })?;
        Some([first, last].map(|it| {
            [0, 1].map(|axis| it[axis].clamp(own[axis] as f32, own[axis + 2] as f32) + shift[axis])
        }))
    }
}
