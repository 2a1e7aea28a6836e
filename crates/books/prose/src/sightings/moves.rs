//! Reads seen boards so that the moves near them replay.

use std::collections::{BTreeMap, HashMap};

use dufresne_game::{Family, Variant};
use dufresne_replay::Script;
use dufresne_vision::{letter, oddity};

use super::with_looks;
use crate::boards::{Shown, is_labelled_turned};
use crate::habits::{OWN_EVIDENCE, reach, scripts_near, weigh};
use crate::passage::{Passage, Shape};

/// The dearest other reading of a square that moves may call for, and of a font's glyph.
const SQUARE_COST: f32 = 5.0;
const LOOK_COST: f32 = 9.0;
/// So many readings are tried, so many squares changed, and a glyph is tried on so many boards.
const MOST_RIVALS: usize = 16;
const MOST_CHANGES: usize = 3;
const MOST_BOARDS: usize = 12;
const MOST_LOOKS: usize = 200;
/// What each further ply that replays is worth, after the first.
const PLY: f32 = 2.0;
/// What the moves call for leads by so little that the square stays in doubt.
const LEAD: f32 = 1.0;
/// So much against each other reading of a glyph settles it.
const SETTLING: f32 = 5.0;
/// One board, whose moves may replay by chance, speaks for no more than this.
const MOST_GAIN: f32 = 7.0;

/// A seen board by the index of its passage, with the moves near it.
struct Board {
    at: usize,
    shown: Shown,
    scripts: Vec<Script>,
}

pub(crate) fn follow_moves(passages: &mut [Passage], rules: &[Variant]) {
    let seen = passages
        .iter()
        .enumerate()
        .filter_map(|(at, it)| Some((at, it.board().filter(|it| it.sighting().is_some())?)));
    let mut boards: Vec<Board> = seen
        .map(|(at, it)| Board {
            at,
            shown: it.clone(),
            scripts: scripts_near(passages, at, it.game),
        })
        .collect();
    for family in [Family::Chess, Family::Draughts] {
        turn(boards.iter_mut().filter(|it| it.shown.game.family() == family).collect(), rules);
    }
    learn_looks(&mut boards, rules);
    for mut board in boards {
        for _ in 0..MOST_CHANGES {
            let Some(better) = better(&board, rules) else { break };
            board.shown = better;
        }
        passages[board.at].shape = Shape::Board(Box::new(board.shown));
    }
}

/// Without coordinates, a board has White at the bottom unless its book or its pieces clearly say otherwise.
fn turn(mut boards: Vec<&mut Board>, rules: &[Variant]) {
    let other_way = |board: &&mut Board| {
        let seen =
            board.shown.seen.as_deref().filter(|it| is_labelled_turned(&it.diagram).is_none())?;
        let turned = Shown::of_diagram(&seen.diagram, true)?;
        Some((
            weigh(&turned, &board.scripts, rules) - weigh(&board.shown, &board.scripts, rules),
            turned,
        ))
    };
    let all: Vec<Option<(i32, Shown)>> = boards.iter().map(other_way).collect();
    let (count, sum) =
        all.iter().flatten().fold((0, 0), |(count, sum), it| (count + 1, sum + it.0));
    let is_habit = sum >= OWN_EVIDENCE + count;
    for (board, (evidence, turned)) in
        boards.iter_mut().zip(all).filter_map(|(board, it)| Some((board, it?)))
    {
        if evidence >= OWN_EVIDENCE || is_habit && evidence > -OWN_EVIDENCE {
            board.shown = turned;
        }
    }
}

fn worth(shown: &Shown, scripts: &[Script], rules: &[Variant]) -> f32 {
    PLY * reach(shown, scripts, rules).saturating_sub(1) as f32
        - oddity(shown.game.family(), &shown.pieces)
}

/// The board with one square changed, if the moves make up for that.
fn better(Board { shown, scripts, .. }: &Board, rules: &[Variant]) -> Option<Shown> {
    let ((seen, sighting), size) = (shown.sighting()?, shown.game.board_size());
    let rivals = sighting.rivals(&seen.all_across(&shown.pieces, size), SQUARE_COST);
    let now =
        rivals.first().map(|_| (worth(shown, scripts, rules), reach(shown, scripts, rules)))?;
    let tried = rivals.into_iter().take(MOST_RIVALS).filter_map(|(cell, content, cost)| {
        let (index, cell, mut own) = (sighting.index(cell), seen.across(cell, size), shown.clone());
        own.pieces.retain(|it| it.0 != cell);
        own.pieces.extend(content.map(|it| (cell, it)));
        own.seen.as_mut()?.diagram.sighting.as_mut()?.squares_mut()[index]
            .favour(letter(shown.game.family(), content), cost + LEAD);
        let is_open = own.game.family() == Family::Chess || cell.is_dark();
        (is_open && reach(&own, scripts, rules) >= now.1 + 2)
            .then(|| (worth(&own, scripts, rules) - cost, own))
    });
    tried.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 > now.0).map(|it| it.1)
}

/// Takes each glyph of a font for what makes the best sense of all the boards that have it.
fn learn_looks(boards: &mut [Board], rules: &[Variant]) {
    // For each look: the boards that have it, and what it may be at which cost.
    let mut looks = BTreeMap::<u64, (Vec<usize>, Vec<(char, f32)>)>::new();
    for (at, board) in boards.iter().enumerate() {
        let Some((_, sighting)) = board.shown.sighting() else { continue };
        let family = board.shown.game.family();
        for square in sighting.squares().iter().filter(|it| it.look != 0) {
            let choices = || {
                square
                    .choices(family)
                    .filter(|it| it.1 < LOOK_COST)
                    .map(|it| (letter(family, it.0), it.1))
                    .collect()
            };
            let (own, _) = looks.entry(square.look).or_insert_with(|| (Vec::new(), choices()));
            own.extend((own.last() != Some(&at)).then_some(at));
        }
    }
    let mut looks: Vec<_> =
        looks.into_iter().filter(|it| it.1.0.len() > 1 && it.1.1.len() > 1).collect();
    looks.iter_mut().for_each(|(_, (_, choices))| choices.sort_by(|a, b| a.1.total_cmp(&b.1)));
    looks.sort_by(|a, b| a.1.1[1].1.total_cmp(&b.1.1[1].1));
    for (look, (own, choices)) in looks.into_iter().take(MOST_LOOKS) {
        let some = || own.iter().step_by(own.len().div_ceil(MOST_BOARDS)).map(|&it| &boards[it]);
        let with = |board: &Board, letter: char| {
            with_looks(&board.shown, |it| (it == look).then_some(letter))
        };
        let worths = |letter: char| {
            some().map(move |it| {
                worth(with(it, letter).as_ref().unwrap_or(&it.shown), &it.scripts, rules)
            })
        };
        let usual: Vec<f32> = worths(choices[0].0).collect();
        let sense = |&(letter, cost): &(char, f32)| {
            let gains = worths(letter).zip(&usual).map(|it| (it.0 - it.1).min(MOST_GAIN));
            (letter, gains.sum::<f32>() - cost)
        };
        // Any line replays more easily once a piece is out of its way.
        let offered = choices.iter().filter(|it| it.0 != '.' || it.0 == choices[0].0);
        let mut senses: Vec<(char, f32)> = offered.take(3).map(sense).collect();
        senses.sort_by(|a, b| b.1.total_cmp(&a.1));
        if senses.get(1).is_none_or(|it| senses[0].1 - it.1 >= SETTLING) {
            let settled: HashMap<usize, Shown> =
                own.iter().filter_map(|&it| Some((it, with(&boards[it], senses[0].0)?))).collect();
            settled.into_iter().for_each(|(at, shown)| boards[at].shown = shown);
        }
    }
}
