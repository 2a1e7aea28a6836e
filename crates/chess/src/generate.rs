//! The legal move generator. It hands out whole sets of targets, so counting costs no more than
//! a population count, and listing allocates nothing.

use dufresne_game::Side;

use crate::attacks::{self, NOT_FILE_A, NOT_FILE_H};
use crate::moves::Special;
use crate::sliders::{Sliders, with_sliders};
use crate::{Bitboard, Move, MoveList, Position, Role, Square};

/// Receives legal moves.
pub(crate) trait Sink {
    fn one(&mut self, legal: Move);

    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::plain(role, from, to));
        }
    }

    /// Pawn moves that each change the square's index by `step`.
    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.one(Move::plain(Role::Pawn, to.offset(-step), to));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            for role in Role::PROMOTIONS {
                self.one(Move::pawn(to.offset(-step), to, Special::Promotion(role)));
            }
        }
    }
}

impl Sink for MoveList {
    #[inline(always)]
    fn one(&mut self, legal: Move) {
        self.push(legal);
    }
}

/// The lines on which pieces are pinned to their king, each including its pinner.
#[derive(Clone, Copy)]
struct Pins {
    straight: Bitboard,
    diagonal: Bitboard,
}

impl Position {
    pub(crate) fn list_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        with_sliders!(|sliders| match self.turn {
            Side::White => self.generate(sliders, Side::White, &mut moves),
            Side::Black => self.generate(sliders, Side::Black, &mut moves),
        });
        moves
    }

    /// Gives `sink` every legal move. `us` is the side to move, as a constant.
    #[inline(always)]
    pub(crate) fn generate(&self, sliders: impl Sliders, us: Side, sink: &mut impl Sink) {
        let (ours, theirs, king) = (self.side(us), self.side(!us), self.king(us));
        let occupied = ours | theirs;
        let (straight, diagonal) = (self.straight & theirs, self.diagonal & theirs);
        let attacked = sliders.all(straight, diagonal, occupied ^ king.bit())
            | attacks::of_pawns(!us, self.pawns & theirs)
            | attacks::of_knights(self.knights & theirs)
            | attacks::king(self.king(!us));
        sink.piece(Role::King, king, attacks::king(king) & !ours & !attacked);

        let mut allowed = !ours;
        if attacked.contains(king) {
            let checkers = self.attackers(sliders, king, !us, occupied);
            match checkers.lowest() {
                Some(checker) if !checkers.has_several() => {
                    allowed = attacks::between(king, checker) | checkers;
                }
                _ => return,
            }
        } else {
            for rook in sliders.rook(king, occupied) & self.castling & ours {
                let castling = Move::castling(king, rook);
                if self.can_castle(sliders, us, castling, attacked) {
                    sink.one(castling);
                }
            }
        }

        let pins = Pins {
            straight: pin_lines(king, sliders.rook(king, theirs) & straight, ours),
            diagonal: pin_lines(king, sliders.bishop(king, theirs) & diagonal, ours),
        };
        self.pawn_moves(us, allowed, pins, sink);
        for from in self.knights & ours & !(pins.straight | pins.diagonal) {
            sink.piece(Role::Knight, from, attacks::knight(from) & allowed);
        }
        for from in self.diagonal & ours & !pins.straight {
            let role = if self.straight.contains(from) { Role::Queen } else { Role::Bishop };
            let free = pins.diagonal | Bitboard::ALL.when(!pins.diagonal.contains(from));
            sink.piece(role, from, sliders.bishop(from, occupied) & allowed & free);
        }
        for from in self.straight & ours & !pins.diagonal {
            let role = if self.diagonal.contains(from) { Role::Queen } else { Role::Rook };
            let free = pins.straight | Bitboard::ALL.when(!pins.straight.contains(from));
            sink.piece(role, from, sliders.rook(from, occupied) & allowed & free);
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, us: Side, allowed: Bitboard, pins: Pins, sink: &mut impl Sink) {
        let (ahead, west, east) = attacks::pawn_steps(us);
        let (pawns, empty) = (self.pawns & self.side(us), !self.occupied());
        let free = pawns & !(pins.straight | pins.diagonal);
        let (mut single, mut to_west, mut to_east) =
            (free.shift(ahead), (free & NOT_FILE_A).shift(west), (free & NOT_FILE_H).shift(east));
        if free != pawns {
            let slanted = pawns & pins.diagonal;
            single |= (pawns & pins.straight).shift(ahead) & pins.straight;
            to_west |= (slanted & NOT_FILE_A).shift(west) & pins.diagonal;
            to_east |= (slanted & NOT_FILE_H).shift(east) & pins.diagonal;
        }
        let double = (single & empty & Bitboard::rank_for(us, 2)).shift(ahead) & empty & allowed;
        single &= empty & allowed;
        to_west &= self.side(!us) & allowed;
        to_east &= self.side(!us) & allowed;

        let last_rank = Bitboard::rank_for(us, 7);
        if ((single | to_west | to_east) & last_rank).any() {
            for (step, targets) in
                [(west, &mut to_west), (east, &mut to_east), (ahead, &mut single)]
            {
                sink.promotions(step, *targets & last_rank);
                *targets &= !last_rank;
            }
        }
        sink.pawns(west, to_west);
        sink.pawns(east, to_east);
        sink.pawns(ahead, single);
        sink.pawns(2 * ahead, double);

        if let Some(target) = self.en_passant {
            for from in { *self }.en_passant_captors(target) {
                sink.one(Move::pawn(from, target, Special::EnPassant));
            }
        }
    }

    /// Whether a king that is not in check may castle with a rook that has the right.
    #[inline(always)]
    fn can_castle(
        &self,
        sliders: impl Sliders,
        us: Side,
        castling: Move,
        attacked: Bitboard,
    ) -> bool {
        let (king_path, rook_path) = castling_paths(castling);
        let others = self.occupied() ^ castling.from.bit() ^ castling.to.bit();
        ((king_path | rook_path) & others | king_path & attacked).is_empty()
            // In Chess960 the rook itself can be what shields the king's new square.
            && (!self.is_chess960
                || self.attackers(sliders, castling.castled_squares().0, !us, others).is_empty())
    }
}

/// The squares that the king and the rook pass or land on.
#[inline(always)]
pub(crate) fn castling_paths(castling: Move) -> (Bitboard, Bitboard) {
    let (king, rook) = castling.castled_squares();
    (
        attacks::between(castling.from, king) | king.bit(),
        attacks::between(castling.to, rook) | rook.bit(),
    )
}

/// The lines to those `snipers` that have exactly one of our pieces between them and the king.
#[inline(always)]
fn pin_lines(king: Square, snipers: Bitboard, ours: Bitboard) -> Bitboard {
    let mut lines = Bitboard::EMPTY;
    for sniper in snipers {
        let line = attacks::between(king, sniper);
        lines |= (line | sniper.bit()).when((line & ours).len() == 1);
    }
    lines
}
