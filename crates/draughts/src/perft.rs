//! Counts move sequences, to check the generator and to time it.

use dufresne_game::cpu::Processor;

use crate::generate::{Count, Generator, Pieces, Player};
use crate::position::with_generator;
use crate::rules::RuleSet;
use crate::{MoveList, Position};

pub(crate) fn perft(cpu: impl Processor, position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => with_generator!(position, R, P => count_moves::<R, P>(position.pieces)),
        _ => with_generator!(position, R, P => descend::<R, P>(cpu, position.pieces, depth)),
    }
}

#[inline(always)]
fn count_moves<R: RuleSet, P: Player>(pieces: Pieces) -> u64 {
    let mut count = Count::default();
    Generator::<R, P>::new(pieces).generate(&mut count);
    count.0
}

fn descend<R: RuleSet, P: Player>(cpu: impl Processor, pieces: Pieces, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        move || {
            let mut moves = MoveList::default();
            Generator::<R, P>::new(pieces).generate(&mut moves);
            let mut nodes = 0;
            if depth == 2 {
                for &played in moves.iter() {
                    nodes += count_moves::<R, P::Opponent>(pieces.after(played));
                }
            } else {
                for &played in moves.iter() {
                    nodes += descend::<R, P::Opponent>(cpu, pieces.after(played), depth - 1);
                }
            }
            nodes
        },
    )
}

#[cfg(test)]
mod tests {
    use dufresne_game::cpu::Portable;
    use dufresne_game::{Game, Variant};

    use super::*;

    #[test]
    fn the_portable_path_gives_the_published_counts() {
        for (variant, nodes) in [
            (Variant::German, 190_146),
            (Variant::Pool, 190_146),
            (Variant::Russian, 190_146),
            (Variant::Brazilian, 187_302),
            (Variant::English, 179_740),
            (Variant::International, 1_049_442),
        ] {
            let start = Position::start(variant);
            assert_eq!(perft(Portable, &start, 7), nodes, "{variant}");
            assert_eq!(start.perft(7), nodes, "{variant}");
        }
    }
}
