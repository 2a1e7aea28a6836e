//! Chess as a network sees it. A view is mirrored so that its own king is on the queen's side, and
//! its zone is where that king then stands.

use dufresne_chess::{Bitboard, Move, Position, Role, Square};
use dufresne_game::{Family, Game, Side, Variant};

use crate::network::{Change, Encoded, MOST_PIECES, Seen};

/// On the scale of the engine that scores the samples.
const MATERIAL: [(Role, i32); 5] = [
    (Role::Pawn, 70),
    (Role::Knight, 230),
    (Role::Bishop, 250),
    (Role::Rook, 370),
    (Role::Queen, 720),
];
const ROLES: usize = Role::ALL.len();
const FLIP_RANKS: usize = 56;
const FLIP_FILES: usize = 7;
/// By the king's rank and file. They are small where kings mostly stand.
const ZONES: [[u8; 4]; 8] =
    [[0, 1, 2, 3], [4, 4, 5, 5], [6; 4], [7; 4], [7; 4], [7; 4], [7; 4], [7; 4]];
/// What each code of a packed piece adds to the mover's lead.
const LEADS: [i32; 16] = {
    let (mut leads, mut at) = ([0; 16], 0);
    while at < MATERIAL.len() {
        let (role, worth) = MATERIAL[at];
        (leads[role as usize], leads[role as usize + ROLES]) = (worth, -worth);
        at += 1;
    }
    leads
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct View {
    side: Side,
    /// The bits of a square's index that are inverted.
    flips: usize,
    zone: u8,
}

impl View {
    #[inline(always)]
    fn new(side: Side, king: usize) -> Self {
        let flips = side.pick(0, FLIP_RANKS) | if king % 8 >= 4 { FLIP_FILES } else { 0 };
        Self { side, flips, zone: ZONES[(king ^ flips) / 8 % 8][(king ^ flips) % 4] }
    }

    #[inline(always)]
    fn input(self, side: Side, role: Role, square: Square) -> usize {
        (usize::from(side != self.side) * ROLES + role as usize) * 64
            + (square.index() ^ self.flips)
    }
}

#[inline(always)]
fn phase(pieces: usize) -> usize {
    (pieces.clamp(2, 32) - 2) / 4
}

impl Encoded for Position {
    const FAMILY: Family = Family::Chess;
    const INPUTS: usize = 2 * ROLES * 64;

    type View = View;

    #[inline(always)]
    fn view(&self, side: Side) -> View {
        View::new(side, self.king(side).index())
    }

    #[inline(always)]
    fn zone(&self, view: View) -> usize {
        view.zone.into()
    }

    #[inline(always)]
    fn each_input(&self, view: View, mut take: impl FnMut(usize)) {
        for side in [Side::White, Side::Black] {
            for role in Role::ALL {
                for square in self.pieces(side, role) {
                    take(view.input(side, role, square));
                }
            }
        }
    }

    #[inline(always)]
    fn change(&self, played: Move, view: View) -> Change<impl Iterator<Item = usize>> {
        let (us, from, to, role) = (self.turn(), played.from(), played.to(), played.role());
        let left = view.input(us, role, from);
        if played.is_castling() {
            let (king, rook) = played.castled_squares();
            return Change {
                left,
                arrived: view.input(us, Role::King, king),
                victims: Some(view.input(us, Role::Rook, to)).into_iter(),
                rook: Some(view.input(us, Role::Rook, rook)),
            };
        }
        let stood =
            if self.occupied().contains(to) { to } else { Square::new(to.file(), from.rank()) };
        Change {
            left,
            arrived: view.input(us, played.promotion().unwrap_or(role), to),
            victims: self.victim(played).map(|victim| view.input(!us, victim, stood)).into_iter(),
            rook: None,
        }
    }

    #[inline(always)]
    fn phase(&self) -> usize {
        phase(self.occupied().len() as usize)
    }

    #[inline(always)]
    fn material_lead(&self) -> i32 {
        let mut lead = 0;
        for (role, worth) in MATERIAL {
            let [own, other] = [self.pieces(self.turn(), role), self.pieces(!self.turn(), role)];
            lead += worth * (own.len() as i32 - other.len() as i32);
        }
        lead
    }

    /// The occupied squares, then four bits for each piece.
    fn pack(&self) -> [u64; 3] {
        let (us, occupied) = (self.turn(), self.occupied().0);
        let turned = Bitboard(us.pick(occupied, occupied.swap_bytes()));
        let pieces = turned.into_iter().filter_map(|square| {
            self.piece_on(Square::from_index((square.index() ^ us.pick(0, FLIP_RANKS)) as u8))
        });
        let codes = pieces.zip(0..32).fold(0_u128, |codes, ((side, role), place)| {
            codes | ((role as usize + ROLES * usize::from(side != us)) as u128) << (4 * place)
        });
        [turned.0, codes as u64, (codes >> 64) as u64]
    }

    /// Training does this for every sample, so no position is made on the way.
    #[inline(always)]
    fn unpack(_: Variant, [occupied, low, high]: [u64; 3]) -> Option<Seen> {
        const HALF: u16 = ROLES as u16 * 64;
        let mut codes = u128::from(low) | u128::from(high) << 64;
        let (mut plain, mut places, mut kinds, mut lead) = ([0; 32], [0; 16], 0_u16, 0);
        for (square, input) in Bitboard(occupied).into_iter().zip(&mut plain) {
            let code = codes as usize & 15;
            (*input, places[code]) = ((code * 64 + square.index()) as u16, square.index());
            (codes, kinds, lead) = (codes >> 4, kinds | 1 << code, lead + LEADS[code]);
        }
        let (pieces, kings) =
            (occupied.count_ones() as usize, [0, ROLES].map(|it| Role::King as usize + it));
        if pieces > plain.len()
            || kinds >> (2 * ROLES) != 0
            || kings.iter().any(|it| kinds >> it & 1 == 0)
        {
            return None;
        }
        let [own, other] =
            [View::new(Side::White, places[kings[0]]), View::new(Side::Black, places[kings[1]])];
        let mut inputs = [[0; MOST_PIECES]; 2];
        for (at, input) in plain.into_iter().enumerate() {
            let swapped = if input < HALF { input + HALF } else { input - HALF };
            let is_piece = u16::from((at as u16) < pieces as u16);
            inputs[0][at] = is_piece * (input ^ own.flips as u16);
            inputs[1][at] = is_piece * (swapped ^ other.flips as u16);
        }
        Some(Seen {
            inputs,
            pieces,
            zones: [own, other].map(|view| view.zone.into()),
            phase: phase(pieces),
            lead,
        })
    }
}
