//! The squares on which a side has a piece in every position that allows the moves.

use dufresne_draughts::{Position, Square};
use dufresne_game::Side;

use crate::replay::Replay;
use crate::script::Script;
use crate::sketch::{Coverage, Sketcher};

/// The steps for showing that no reading does without a piece. If they run out, it is not certain.
const WORK: u64 = 20_000;
/// More than any line could use.
const ALL_SLACK: u8 = 64;

/// The moving pieces, and the victims that no other reading of the moves avoids. Nothing that rests
/// on a repair, or on a dash meaning that nothing is taken, is certain.
pub(crate) fn certain_squares(script: &Script, replay: &Replay) -> u64 {
    let start: &Position = replay.start();
    let standing = |[white, black]: [u64; 2]| {
        white & start.pieces(Side::White) | black & start.pieces(Side::Black)
    };
    let printed = script.as_printed();
    let mut certain = standing(printed.movers()) & standing(script.movers()) | script.named;
    let trusted = script.nodes.iter().take_while(|node| !node.is_repaired).count();
    let mut untried = (start.pieces(Side::White) | start.pieces(Side::Black)) & !certain;
    for (index, (_, played)) in replay.0.iter().enumerate().take(trusted) {
        for victim in Square::each(played.victims() & untried) {
            let side = !script.nodes[index].side;
            if start.pieces(side) & victim.bit() != 0 && is_needed(&printed, index, side, victim) {
                certain |= victim.bit();
            }
        }
        untried &= !played.victims();
    }
    certain
}

/// Whether the moves up to `last` are impossible without a piece of `side` on `square`.
fn is_needed(script: &Script, last: usize, side: Side, square: Square) -> bool {
    let script = script.shortened(last + 1);
    let mut sketcher = Sketcher::new(&script, WORK).barring(side, square.bit());
    [0, ALL_SLACK]
        .into_iter()
        .map(|slack| sketcher.list(slack, &mut |_| false))
        .find(|&it| it != Coverage::Bounded)
        == Some(Coverage::Complete)
}
