//! Where a book sets its main line in bold, a paragraph in plain type that goes back is a variation.

use dufresne_model::Role;

use crate::passage::{Passage, Shape};
use crate::runs::{Run, Standing};

/// A variation replaces one of the last so many plies.
const FURTHEST_BACK: usize = 3;

fn is_bold(passage: &Passage, run: &Run) -> bool {
    passage
        .text
        .spans_within(&run.plies[0].phrase.choices[0].span)
        .any(|it| it.role == Role::Strong)
}

/// Such moves no longer count as displayed, and so are not taken for the game.
pub(crate) fn demote_plain_runs(passages: &mut [Passage]) {
    let bold = passages.iter().enumerate().flat_map(|(at, it)| {
        it.runs.iter().filter(|run| is_bold(it, run)).map(move |run| (at, run.ply))
    });
    let bold: Vec<(usize, Option<usize>)> = bold.collect();
    // The plies that the bold line has reached, and whether a variation has begun since.
    let (mut end, mut is_in_variation) = (None, false);
    for (at, passage) in passages.iter_mut().enumerate().filter(|_| !bold.is_empty()) {
        let is_table = matches!(passage.shape, Shape::Rows)
            && passage.words().trim().contains('\n')
            && passage.words().contains("   ");
        if matches!(passage.shape, Shape::Marked(_))
            || is_table && !passage.runs.iter().any(|it| is_bold(passage, it))
        {
            (end, is_in_variation) = (None, false);
        }
        let next = bold.get(bold.partition_point(|it| it.0 <= at)).and_then(|it| it.1);
        for index in 0..passage.runs.len() {
            let (is_bold, run) = (is_bold(passage, &passage.runs[index]), &mut passage.runs[index]);
            if is_bold {
                (end, is_in_variation) = (run.ply.map(|it| it + run.plies.len()), false);
            } else if let Some(end) = end.filter(|_| run.is_displayed()) {
                let goes_back =
                    run.ply.is_some_and(|it| (it..=it + FURTHEST_BACK).contains(&end) && it < end);
                is_in_variation =
                    next == Some(end) || goes_back || is_in_variation && run.ply > Some(1);
                if is_in_variation {
                    run.standing =
                        if goes_back { Standing::InBrackets } else { Standing::OwnSentence };
                }
            }
        }
    }
}
