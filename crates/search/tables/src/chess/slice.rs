//! Retrograde analysis of one slice: the pawns stand still, and the other pieces move.
//!
//! A first pass gives each position the best of the moves that leave the slice. Then, ply by ply,
//! the positions just decided are moved backwards, a row at a time. What reaches a loss is won.
//! What reaches a win is lost if none of its moves still leads to a position that is not won.
//! Each plane is written by one thread, which fetches what the white king's moves bring to it.

use dufresne_game::Side;
use dufresne_game::cpu::quickly;
use rayon::prelude::*;

use super::exits::Exits;
use super::index::Layout;
use super::row::{Row, around, each, unblocked};
use super::symmetry::Symmetry;
use super::{Codes, masks};
use crate::Error;
use crate::value::Code;
use crate::work::Meter;

/// A thread takes planes with at least this many rows in all.
const BATCH: usize = 1 << 12;
const NEVER: u16 = u16::MAX;

/// One plane with one side to move.
struct Plane<'a> {
    corner: Row,
    /// The planes that the white king steps into, each with the way there.
    neighbours: Vec<(usize, Symmetry)>,
    codes: &'a mut [Codes],
    /// For each row, the legal positions that are not known to be won.
    unwon: Vec<u64>,
    /// Those not yet lost whose moves out of the slice all lose by now.
    at_risk: Vec<u64>,
    /// For each row, the next ply at which a move out of the slice decides something.
    due: Vec<u16>,
    first_due: u16,
    /// The rows and positions decided at the latest even ply and the latest odd one.
    decided: [Vec<(u32, u64)>; 2],
}

/// Fills in a slice, with White and with Black to move.
pub(super) fn solve(
    exits: &Exits,
    slice: usize,
    codes: [&mut [Codes]; 2],
    meter: &Meter,
) -> Result<(), Error> {
    let layout = &exits.layout;
    let batch = BATCH.div_ceil(layout.rows_in_plane());
    let begin = |turn, codes| {
        let planes = <[_]>::par_chunks_mut(codes, layout.rows_in_plane()).with_min_len(batch);
        let begin = |(number, codes)| {
            let plane = quickly(
                #[inline(always)]
                || Plane::new(exits, layout.corner(slice, number), turn, codes),
            );
            meter.advance(plane.codes.len() * super::ROW / 4).map(|()| plane)
        };
        planes.enumerate().map(begin).collect::<Result<Vec<_>, _>>()
    };
    let [white, black] = codes;
    let (mut white, mut black) = (begin(Side::White, white)?, begin(Side::Black, black)?);
    for ply in 0.. {
        let advance = |turn, planes: &mut [Plane], replies: &[Plane]| {
            let turn = Turn { layout, side: turn, ply, replies };
            let planes = planes.par_iter_mut().with_min_len(batch).with_max_len(batch).enumerate();
            planes.for_each_init(Vec::new, |reached, (number, plane)| {
                quickly(
                    #[inline(always)]
                    || turn.advance(number, plane, reached),
                );
            });
        };
        advance(Side::White, &mut white, &black);
        advance(Side::Black, &mut black, &white);
        let is_done =
            |it: &Plane| it.first_due == NEVER && it.decided[usize::from(ply % 2)].is_empty();
        if white.iter().chain(&black).all(is_done) {
            break;
        }
        meter.work.go_on()?;
    }
    for planes in [white, black] {
        planes.into_par_iter().with_min_len(batch).enumerate().for_each(|(number, plane)| {
            let first_row = slice * layout.rows_in_slice() + number * layout.rows_in_plane();
            quickly(
                #[inline(always)]
                || plane.finish(layout, first_row),
            );
        });
    }
    Ok(())
}

impl<'a> Plane<'a> {
    #[inline(always)]
    fn new(exits: &Exits, corner: Row, turn: Side, codes: &'a mut [Codes]) -> Self {
        let layout = &exits.layout;
        let (mut unwon, mut due) = (vec![0; codes.len()], vec![NEVER; codes.len()]);
        for (place, codes) in codes.iter_mut().enumerate() {
            let row = layout.row_in_plane(&corner, place);
            unwon[place] = row.legal(turn);
            if unwon[place] != 0 {
                *codes = exits.best(&row, turn, unwon[place]);
                due[place] = first_ending_from(0, codes);
            }
        }
        let steps = if turn == Side::White { around(1 << corner.white_king) } else { 0 };
        let (neighbours, at_risk) =
            (each(steps).map(|to| layout.plane_of(to)).collect(), vec![0; codes.len()]);
        Self {
            corner,
            neighbours,
            codes,
            unwon,
            at_risk,
            due,
            first_due: 0,
            decided: Default::default(),
        }
    }

    /// What is still at risk is drawn, and rows that are stored elsewhere become holes.
    #[inline(always)]
    fn finish(self, layout: &Layout, first_row: usize) {
        for (place, codes) in self.codes.iter_mut().enumerate() {
            if layout.locate(&layout.row_in_plane(&self.corner, place)).0 == first_row + place {
                set(codes, self.at_risk[place] & self.unwon[place], Code::DRAW);
            } else {
                codes.fill(Code::HOLE);
            }
        }
    }
}

/// One ply of the analysis for one side to move.
struct Turn<'a> {
    layout: &'a Layout,
    side: Side,
    ply: u16,
    /// The planes with the other side to move.
    replies: &'a [Plane<'a>],
}

impl Turn<'_> {
    /// `reached` is room for a bitboard a row, and is left as zeroes.
    #[inline(always)]
    fn advance(&self, number: usize, plane: &mut Plane, reached: &mut Vec<u64>) {
        let (parity, code) = (usize::from(self.ply % 2), Code::ending_in(self.ply.into()));
        plane.decided[parity].clear();
        reached.resize(plane.codes.len(), 0);
        if !self.move_backwards(number, plane, reached) && plane.first_due > self.ply {
            return;
        }
        plane.first_due = NEVER;
        for (place, reached) in reached.iter_mut().enumerate() {
            let mut found = std::mem::take(reached);
            if plane.due[place] == self.ply {
                let due = equal_to(code, &plane.codes[place]);
                plane.due[place] = first_ending_from(self.ply + 1, &plane.codes[place]);
                plane.at_risk[place] |= if code.is_loss() { due } else { 0 };
                found |= due;
            }
            plane.first_due = plane.first_due.min(plane.due[place]);
            if found == 0 {
                continue;
            }
            found &= plane.unwon[place];
            if code.is_win() {
                plane.unwon[place] ^= found;
            } else if found & plane.at_risk[place] != 0 {
                found = self.lost_among(found & plane.at_risk[place], number, plane, place);
                if self.ply == 0 && found != 0 {
                    // A stalemate stays at risk, and so ends as a draw.
                    found &= self.layout.row_in_plane(&plane.corner, place).checks(self.side);
                }
                plane.at_risk[place] ^= found;
            } else {
                continue;
            }
            if found != 0 {
                set(&mut plane.codes[place], found, code);
                plane.decided[parity].push((place as u32, found));
            }
        }
    }

    /// Marks the positions with a move to one that the ply before decided. False if there is none.
    #[inline(always)]
    fn move_backwards(&self, number: usize, plane: &Plane, reached: &mut [u64]) -> bool {
        let decided = |plane: usize| &self.replies[plane].decided[usize::from(1 - self.ply % 2)];
        let mut any = !decided(number).is_empty();
        for &(place, positions) in decided(number) {
            let (place, row) =
                (place as usize, self.layout.row_in_plane(&plane.corner, place as usize));
            if self.side == Side::Black {
                reached[place] |= around(positions);
            }
            self.each_officer_move(
                &row,
                place,
                #[inline(always)]
                |other, free| {
                    reached[other] |= positions & free;
                    true
                },
            );
        }
        for &(neighbour, symmetry) in &plane.neighbours {
            let back = symmetry.inverse();
            for &(place, positions) in decided(neighbour) {
                reached[back.squares(place as usize, self.layout.officers as u32)] |=
                    back.bitboard(positions);
                any = true;
            }
        }
        any
    }

    /// Those of some positions in a row whose moves within the slice all lead to wins.
    #[inline(always)]
    fn lost_among(&self, mut lost: u64, number: usize, plane: &Plane, place: usize) -> u64 {
        let unwon = &self.replies[number].unwon;
        if self.side == Side::Black {
            lost &= !around(unwon[place]);
        }
        for &(neighbour, symmetry) in &plane.neighbours {
            let there = symmetry.squares(place, self.layout.officers as u32);
            lost &= !symmetry.inverse().bitboard(self.replies[neighbour].unwon[there]);
            if lost == 0 {
                break;
            }
        }
        if lost != 0 {
            let row = self.layout.row_in_plane(&plane.corner, place);
            self.each_officer_move(
                &row,
                place,
                #[inline(always)]
                |other, free| {
                    lost &= !(unwon[other] & free);
                    lost != 0
                },
            );
        }
        lost
    }

    /// Shows `visit` the row that each quiet move leads to or comes from, and the positions in
    /// which its way is free, for as long as it returns true.
    #[inline(always)]
    fn each_officer_move(
        &self,
        row: &Row,
        place: usize,
        mut visit: impl FnMut(usize, u64) -> bool,
    ) {
        let Layout { pawns, officers, .. } = *self.layout;
        let occupied = row.occupied();
        for (piece, shift) in row.pieces[pawns..pawns + officers].iter().rev().zip([0, 6, 12]) {
            if piece.side() == self.side {
                let without = place & !(63 << shift);
                for to in each(piece.attacks(occupied) & !occupied) {
                    if !visit(without | usize::from(to) << shift, unblocked(piece.square(), to)) {
                        return;
                    }
                }
            }
        }
    }
}

/// The fewest plies, from `ply` on, after which a position of a row is won or lost.
#[inline(always)]
fn first_ending_from(ply: u16, codes: &Codes) -> u16 {
    let mut first = NEVER;
    for &code in codes {
        // A hole wraps round to the most plies.
        let plies = code.0.min(Code::NO_MOVE.0 - code.0).wrapping_sub(1);
        first = first.min(if plies < ply || code == Code::DRAW { NEVER } else { plies });
    }
    first
}

#[inline(always)]
fn equal_to(wanted: Code, codes: &Codes) -> u64 {
    let mut found = 0;
    for (part, codes) in codes.as_chunks::<16>().0.iter().enumerate() {
        let mut bits = 0u16;
        for (place, &code) in codes.iter().enumerate() {
            bits |= if code == wanted { 1 << place } else { 0 };
        }
        found |= u64::from(bits) << (16 * part);
    }
    found
}

#[inline(always)]
fn set(codes: &mut Codes, positions: u64, value: Code) {
    for (code, is_chosen) in codes.iter_mut().zip(masks(positions)) {
        code.0 = code.0 & !is_chosen | value.0 & is_chosen;
    }
}
