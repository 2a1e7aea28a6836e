//! The moves that leave a slice: captures, and the steps of men.

use dufresne_draughts::{Direction, Position, Square};
use dufresne_game::{Game, Side, Variant};

use super::index::{Board, Layout, Placement};
use crate::sources::Source;
use crate::store::Shared;
use crate::value::Code;
use crate::{Error, Material, Tables};

/// The ending being built, with one side to move.
pub(super) struct Half<'a> {
    pub(super) layout: Layout,
    pub(super) entries: &'a [Shared],
}

/// All that a move can lead to.
pub(super) struct Exits<'a> {
    pub(super) variant: Variant,
    pub(super) board: Board,
    /// The same entries twice if the sides are equal.
    pub(super) halves: [Half<'a>; 2],
    /// The other endings, by their numbers.
    sequels: Vec<Option<Box<(Layout, Source<'a>)>>>,
}

/// A man's step that does not crown it, in one slice. Squares are as the other side sees them.
#[derive(Clone, Copy)]
pub(super) struct Step {
    to: u64,
    open: u64,
    slice_start: usize,
}

/// The steps that the mover's men have in one slice, if no king is in the way.
#[derive(Default)]
pub(super) struct Steps {
    plain: Vec<Step>,
    /// The square of each crowning and the men that remain, as the other side sees them.
    crowning: Vec<(u64, [u64; 2])>,
}

impl<'a> Exits<'a> {
    pub(super) fn new(
        tables: &'a Tables,
        material: Material,
        entries: &'a [Shared],
    ) -> Result<Self, Error> {
        let mut sequels = Vec::from_iter((0..Material::NUMBERS).map(|_| None));
        for half in material.with_sequels().into_iter().skip(1).flat_map(Material::halves) {
            sequels[half.number()] = Some(Box::new((Layout::of(half), Source::new(tables, half)?)));
        }
        let (first, second) = entries.split_at(material.entries());
        let second = if second.is_empty() { first } else { second };
        let halves = [(material, first), (material.swapped(), second)]
            .map(|(half, entries)| Half { layout: Layout::of(half), entries });
        Ok(Self { variant: material.variant, board: Board::of(material.variant), halves, sequels })
    }

    pub(super) fn list_steps(&self, mover: usize, men: [u64; 2], steps: &mut Steps) {
        let board = self.board;
        steps.plain.clear();
        steps.crowning.clear();
        for from in Square::each(men[0]).map(Square::bit) {
            let ahead = Direction::forwards(Side::White).map(|direction| direction.step(from));
            for to in ahead.into_iter().filter(|to| to & board.squares & !men[0] & !men[1] != 0) {
                let moved = men[0] ^ from | to & board.for_men[0];
                let after = [board.turned(men[1]), board.turned(moved)];
                if to & board.for_men[0] == 0 {
                    steps.crowning.push((board.turned(to), after));
                } else {
                    let slice_start = self.halves[1 - mover].layout.slice_start(after);
                    let open = board.squares ^ after[0] ^ after[1];
                    steps.plain.push(Step { to: board.turned(to), open, slice_start });
                }
            }
        }
    }

    /// The least code that a man's step leads to. `kings` are as the other side sees them.
    #[inline(always)]
    pub(super) fn best_step(&self, mover: usize, steps: &Steps, kings: [u64; 2]) -> Code {
        let (next, in_the_way) = (&self.halves[1 - mover], kings[0] | kings[1]);
        let mut best = Code::NO_MOVE;
        for step in &steps.plain {
            if step.to & in_the_way == 0 {
                let index = step.slice_start + next.layout.within_slice(kings, step.open);
                best = best.min(next.entries[index].get());
            }
        }
        for &(to, men) in &steps.crowning {
            if to & in_the_way == 0 {
                best = best.min(self.sequel(Placement { men, kings: [kings[0], kings[1] | to] }));
            }
        }
        best
    }

    /// The least code that a capture leads to, in a position that has one.
    #[inline(always)]
    pub(super) fn best_capture(&self, position: &Position) -> Code {
        let mut best = Code::NO_MOVE;
        for &capture in position.legal_moves().iter() {
            best = best.min(self.sequel(Placement::of(&position.after(capture))));
        }
        best
    }

    #[inline(always)]
    fn sequel(&self, placement: Placement) -> Code {
        match self.sequels[placement.material(Variant::German).number()].as_deref() {
            Some((layout, source)) => source.get(layout.index(placement)),
            // The last piece was taken.
            None => Code::ending_in(0),
        }
    }
}
