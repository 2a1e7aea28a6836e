//! Finds the diagrams of a puzzle book, which only their numbers tie to their solutions.

use std::collections::HashMap;

use super::headings::{is_range, item, names_solutions};
use crate::passage::{Passage, Shape};
use crate::words::{List, after_word, split_word};

/// So many diagrams must count on by one.
const LEAST_RUN: usize = 2;
/// A caption is one of so many passages beside its diagram, and no longer than this.
const NEAR: usize = 3;
const CAPTION_BYTES: usize = 160;

/// The number that a caption begins with, or has after a word or a sign, and the bytes up to the rest.
fn number(passage: &Passage) -> Option<(u32, usize)> {
    let text =
        Some(passage.words()).filter(|it| it.len() <= CAPTION_BYTES && passage.runs.is_empty())?;
    let mut rest = text;
    for _ in 0..3 {
        let (word, after) = split_word(rest.trim_start_matches(|it: char| !it.is_alphanumeric()));
        if let Ok(number @ 1..100_000) = word.parse() {
            let after = after.trim_start_matches([' ', '.', ':', ')', ',', '–', '—', '-']);
            return Some((number, text.len() - after.len()));
        }
        rest = after;
    }
    None
}

fn names_problem(passage: &Passage) -> bool {
    after_word(passage.words(), &[List::Problem]).is_some()
        && item(passage.words()).is_some_and(|it| it.number.is_some() && !is_range(&it))
}

/// Whether the last of these passages name a problem, so that what follows is its diagram.
fn is_headed(above: &[Passage]) -> bool {
    let near = above.iter().rev().filter(|it| !it.is_space()).take(NEAR);
    near.take_while(|it| !it.is_diagram()).any(names_problem)
}

/// Puts the caption of each such diagram before it. Gives the number that each of these passages has,
/// with the bytes that it takes, by their index.
pub(super) fn gather(passages: &mut [Passage]) -> HashMap<usize, (u32, usize)> {
    let is_solutions = |it: &Passage| {
        matches!(it.shape, Shape::Short | Shape::Marked(_)) && names_solutions(it.words())
    };
    let last = passages.iter().rposition(is_solutions).unwrap_or(0);
    let (mut boards, mut is_in_solutions) = (Vec::new(), false);
    for (at, passage) in passages[..last].iter().enumerate() {
        is_in_solutions =
            is_solutions(passage) || is_in_solutions && !matches!(passage.shape, Shape::Marked(_));
        boards.extend((passage.board().is_some() && !is_in_solutions).then_some(at));
    }
    let captions = |step: isize| {
        let caption = |&board: &usize| {
            let near = (1..=NEAR as isize).filter_map(|it| board.checked_add_signed(it * step));
            near.take_while(|&it| it < last && !passages[it].is_diagram())
                .find_map(|it| Some((board, it, number(&passages[it])?)))
        };
        let all: Vec<_> = boards.iter().filter_map(caption).collect();
        // Where headings name the problems, other captions only count the diagrams.
        if all
            .iter()
            .any(|it| !names_problem(&passages[it.1]) && is_headed(&passages[..it.0.min(it.1)]))
        {
            return Vec::new();
        }
        let has_play = |from: usize, to: usize| {
            passages[from..to]
                .iter()
                .flat_map(|it| &it.runs)
                .any(|it| it.is_displayed() && it.plies.len() > 1)
        };
        let runs = all
            .chunk_by(|a, b| (1..=2).contains(&b.2.0.wrapping_sub(a.2.0)) && !has_play(a.0, b.0));
        runs.filter(|it| it.len() >= LEAST_RUN).flatten().copied().collect::<Vec<_>>()
    };
    // The wrong side lacks a number for the first diagram, or for the last.
    let [above, below] = [-1, 1].map(captions);
    let own = if below.len() > above.len() { below } else { above };
    let placed = own.into_iter().map(|(board, caption, number)| {
        if caption > board {
            passages[board..=caption].rotate_right(1);
        }
        (board.min(caption), number)
    });
    placed.collect()
}
