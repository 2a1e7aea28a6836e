//! The hidden layer before it is clipped. These loops are plain so that the compiler turns them
//! into the vector code of whichever processor they are inlined for.

use dufresne_game::Side;

use super::inputs::{MOST_BLOCKS, list_inputs};
use super::{Change, Encoded, MOST_PIECES, Network, Row, Vectors, WIDTH};

/// For each block, the sum of the inputs' rows in White's view and in Black's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sums([[Row; 2]; MOST_BLOCKS]);

impl Sums {
    pub(crate) const ZERO: Self = Self([[Row::ZERO; 2]; MOST_BLOCKS]);

    #[inline(always)]
    pub(crate) fn new<G: Encoded>(cpu: impl Vectors, network: &Network, position: &G) -> Self {
        let mut sums = Self::ZERO;
        sums.refresh(cpu, network, position, Side::White);
        sums.refresh(cpu, network, position, Side::Black);
        sums
    }

    #[inline(always)]
    pub(crate) fn of(&self, block: usize, side: Side) -> &Row {
        &self.0[block][side as usize]
    }

    #[inline(always)]
    fn refresh<G: Encoded>(
        &mut self,
        cpu: impl Vectors,
        network: &Network,
        position: &G,
        side: Side,
    ) {
        let (view, mut room) = (position.view(side), [0; MOST_PIECES]);
        let inputs = list_inputs(position, view, &mut room);
        let zone = network.shape.set_for(position.zone(view));
        for (sums, block) in self.0.iter_mut().zip(&network.blocks) {
            let rows = block.zone(G::INPUTS, zone);
            cpu.add_rows(&block.bias, rows, inputs, &mut sums[side as usize]);
        }
    }

    /// Becomes the sums of `after`, given the `earlier` ones of `before`.
    #[inline(always)]
    pub(crate) fn follow<G: Encoded>(
        &mut self,
        cpu: impl Vectors,
        network: &Network,
        earlier: &Self,
        (before, played, after): (&G, G::Move, &G),
    ) {
        for side in [Side::White, Side::Black] {
            let view = after.view(side);
            let [old_zone, zone] = [before, after].map(|it| network.shape.set_for(it.zone(view)));
            if view != before.view(side) || zone != old_zone {
                self.refresh(cpu, network, after, side);
                continue;
            }
            for (at, block) in (0..MOST_BLOCKS).zip(&network.blocks) {
                let Change { left, arrived, mut victims, rook } = before.change(played, view);
                let (sum, old) = (&mut self.0[at][side as usize], earlier.of(at, side));
                let rows = block.zone(G::INPUTS, zone);
                match victims.next() {
                    None => step(sum, old, &rows[arrived], [&rows[left]]),
                    Some(first) => step(sum, old, &rows[arrived], [&rows[left], &rows[first]]),
                }
                for victim in victims {
                    combine(sum, &rows[victim], i16::wrapping_sub);
                }
                if let Some(rook) = rook {
                    combine(sum, &rows[rook], i16::wrapping_add);
                }
            }
        }
    }
}

/// The values of a row that are worked on together. Reading them all before writing any spares the
/// compiler a proof that the rows do not overlap.
const LANES: usize = 32;

#[inline(always)]
fn step<const N: usize>(sum: &mut Row, old: &Row, added: &Row, removed: [&Row; N]) {
    for start in (0..WIDTH).step_by(LANES) {
        let mut lanes = [0; LANES];
        for (lane, at) in lanes.iter_mut().zip(start..) {
            *lane = old.0[at].wrapping_add(added.0[at]);
            for row in removed {
                *lane = lane.wrapping_sub(row.0[at]);
            }
        }
        sum.0[start..start + LANES].copy_from_slice(&lanes);
    }
}

#[inline(always)]
fn combine(sum: &mut Row, other: &Row, operation: impl Fn(i16, i16) -> i16) {
    for start in (0..WIDTH).step_by(LANES) {
        let mut lanes = [0; LANES];
        for (lane, at) in lanes.iter_mut().zip(start..) {
            *lane = operation(sum.0[at], other.0[at]);
        }
        sum.0[start..start + LANES].copy_from_slice(&lanes);
    }
}
