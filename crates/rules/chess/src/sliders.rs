//! Attacks of bishops, rooks and queens: portably, and with BMI2 and AVX2.

use std::sync::LazyLock;

use dufresne_game::cpu::{Modern, Portable, Processor};

use crate::attacks::{self, LINES};
use crate::{Bitboard, Square};

/// A way to find what sliding pieces attack.
pub(crate) trait Sliders: Processor {
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard;

    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// All that these pieces attack together.
    #[inline(always)]
    fn all(self, straight: Bitboard, diagonal: Bitboard, occupied: Bitboard) -> Bitboard {
        let mut attacked = Bitboard::EMPTY;
        for square in straight {
            attacked |= self.rook(square, occupied);
        }
        for square in diagonal {
            attacked |= self.bishop(square, occupied);
        }
        attacked
    }
}

/// Evaluates `$work` with `$sliders` bound to the fastest way that this processor has.
macro_rules! with_sliders {
    (|$sliders:ident| $work:expr) => {{
        use dufresne_game::cpu::{Portable, Processor};
        match $crate::sliders::Lookup::detect() {
            Some($sliders) => $sliders.run(
                #[inline(always)]
                || $work,
            ),
            None => Portable.run(
                #[inline(always)]
                || {
                    let $sliders = Portable;
                    $work
                },
            ),
        }
    }};
}
pub(crate) use with_sliders;

/// Subtracting the nearest blocker below from the blockers above flips exactly the bits between.
#[inline(always)]
fn along(line: usize, square: Square, occupied: Bitboard) -> Bitboard {
    let line = LINES[line][square.index()];
    let below = line & occupied.0 & (square.bit().0 - 1);
    let above = (line & occupied.0) ^ below;
    Bitboard(line & (above ^ above.wrapping_sub(1 << (below | 1).ilog2())))
}

impl Sliders for Portable {
    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        along(0, square, occupied) | along(1, square, occupied)
    }

    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        along(2, square, occupied) | along(3, square, occupied)
    }
}

/// Tables indexed by the blockers' bits, gathered in one instruction.
#[derive(Clone, Copy)]
pub(crate) struct Lookup {
    cpu: Modern,
    tables: &'static Tables,
}

struct Tables {
    rook: [Entry; 64],
    bishop: [Entry; 64],
}

/// The squares whose occupation matters, and the attacks for each subset of them.
struct Entry {
    blockers: u64,
    attacks: *const Bitboard,
}

// SAFETY: `attacks` points into a leaked table that is never written again.
unsafe impl Sync for Entry {}
// SAFETY: as for `Sync`.
unsafe impl Send for Entry {}

impl Entry {
    fn new(square: Square, rays: Bitboard, attacks: impl Fn(Bitboard) -> Bitboard) -> Self {
        let far_ranks = Bitboard::EDGE_RANKS & !Bitboard::rank(square.rank());
        let far_files = (Bitboard::file(0) | Bitboard::file(7)) & !Bitboard::file(square.file());
        let blockers = (rays & !far_ranks & !far_files).0;
        let mut subset = 0_u64;
        let table = (0..1_usize << blockers.count_ones()).map(|_| {
            let attacked = attacks(Bitboard(subset));
            subset = subset.wrapping_sub(blockers) & blockers;
            attacked
        });
        Self { blockers, attacks: table.collect::<Vec<_>>().leak().as_ptr() }
    }

    #[inline(always)]
    fn get(&self, cpu: Modern, occupied: Bitboard) -> Bitboard {
        // SAFETY: the index has as many bits as `blockers`, and the table an entry for each value.
        unsafe { *self.attacks.add(cpu.extract_bits(occupied.0, self.blockers) as usize) }
    }
}

impl Lookup {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        static LOOKUP: LazyLock<Option<Lookup>> =
            LazyLock::new(|| Modern::detect().map(Lookup::build));
        *LOOKUP
    }

    fn build(cpu: Modern) -> Self {
        let squares: [Square; 64] = std::array::from_fn(|index| Square::from_index(index as u8));
        let rook =
            squares.map(|at| Entry::new(at, attacks::rook_rays(at), |set| Portable.rook(at, set)));
        let bishop = squares
            .map(|at| Entry::new(at, attacks::bishop_rays(at), |set| Portable.bishop(at, set)));
        Self { cpu, tables: Box::leak(Box::new(Tables { rook, bishop })) }
    }
}

impl Processor for Lookup {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.cpu.run(work)
    }
}

impl Sliders for Lookup {
    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.tables.rook[square.index()].get(self.cpu, occupied)
    }

    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.tables.bishop[square.index()].get(self.cpu, occupied)
    }

    /// Floods all eight directions at once, four to a vector, with no branch to mispredict.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn all(self, straight: Bitboard, diagonal: Bitboard, occupied: Bitboard) -> Bitboard {
        use std::arch::x86_64::*;

        use crate::attacks::{NOT_FILE_A, NOT_FILE_H};

        let (not_a, not_h) = (NOT_FILE_A.0 as i64, NOT_FILE_H.0 as i64);
        let (straight, diagonal) = (straight.0 as i64, diagonal.0 as i64);
        // SAFETY: `self.cpu` proves that the processor has AVX2.
        unsafe {
            let pieces = _mm256_setr_epi64x(straight, straight, diagonal, diagonal);
            let occupied = _mm256_set1_epi64x(occupied.0 as i64);
            let one = _mm256_setr_epi64x(1, 8, 7, 9);
            let (two, four) = (_mm256_slli_epi64::<1>(one), _mm256_slli_epi64::<2>(one));
            macro_rules! flood {
                ($shift:ident, $on_board:expr) => {{
                    let open = _mm256_andnot_si256(occupied, $on_board);
                    let set = _mm256_or_si256(pieces, _mm256_and_si256(open, $shift(pieces, one)));
                    let open = _mm256_and_si256(open, $shift(open, one));
                    let set = _mm256_or_si256(set, _mm256_and_si256(open, $shift(set, two)));
                    let open = _mm256_and_si256(open, $shift(open, two));
                    let set = _mm256_or_si256(set, _mm256_and_si256(open, $shift(set, four)));
                    _mm256_and_si256($shift(set, one), $on_board)
                }};
            }
            let up = flood!(_mm256_sllv_epi64, _mm256_setr_epi64x(not_a, !0, not_h, not_a));
            let down = flood!(_mm256_srlv_epi64, _mm256_setr_epi64x(not_h, !0, not_a, not_h));
            let four = _mm256_or_si256(up, down);
            let two =
                _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
            Bitboard(_mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64)
        }
    }
}

/// Some way without its tables, for work between which other data push them out of the cache.
#[derive(Clone, Copy)]
pub(crate) struct Computed<S>(pub(crate) S);

impl<S: Sliders> Processor for Computed<S> {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.run(work)
    }
}

impl<S: Sliders> Sliders for Computed<S> {
    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        Portable.rook(square, occupied)
    }

    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        Portable.bishop(square, occupied)
    }

    #[inline(always)]
    fn all(self, straight: Bitboard, diagonal: Bitboard, occupied: Bitboard) -> Bitboard {
        self.0.all(straight, diagonal, occupied)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_finds_the_squares_with_nothing_between() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let occupied = Bitboard(random.u64(..) & random.u64(..));
            let at = Square::from_index(random.u8(..));
            let open = |rays: Bitboard| {
                let seen =
                    rays.into_iter().filter(|&to| (attacks::between(at, to) & occupied).is_empty());
                seen.fold(Bitboard::EMPTY, |set, to| set | to.bit())
            };
            let expected = (open(attacks::rook_rays(at)), open(attacks::bishop_rays(at)));
            assert_eq!((Portable.rook(at, occupied), Portable.bishop(at, occupied)), expected);
            assert_eq!(
                with_sliders!(|it| (it.rook(at, occupied), it.bishop(at, occupied))),
                expected
            );

            let [straight, diagonal] =
                [(); 2].map(|()| occupied & Bitboard(random.u64(..) & random.u64(..)));
            assert_eq!(
                with_sliders!(|it| it.all(straight, diagonal, occupied)),
                Portable.all(straight, diagonal, occupied)
            );
        }
    }
}
