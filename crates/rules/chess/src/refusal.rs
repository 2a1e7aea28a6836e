//! The slow path: says which rule a move breaks.

use dufresne_game::cpu::Portable;
use dufresne_game::{Cell, Game, Kind, Refusal, Rule};

use crate::generate::castling_paths;
use crate::moves::Special;
use crate::position::reach;
use crate::{Bitboard, Move, Position, Role, Square, attacks};

pub(crate) fn attempt_path(
    position: &Position,
    path: &[Cell],
    promotion: Option<Kind>,
) -> Result<Move, Refusal> {
    let square = |cell: Cell| {
        Square::from_cell(cell).ok_or_else(|| position.refuse(Rule::NoSuchSquare).with(cell))
    };
    let &[from, to] = path else {
        let names: Vec<String> = path.iter().map(Cell::to_string).collect();
        return Err(position.refuse(Rule::NotAMove).with(names.join("-").as_str()));
    };
    // No pawn can become a king, which is as impossible as becoming a draughts man.
    let promotion = promotion.map(|kind| Role::from_kind(kind).unwrap_or(Role::King));
    position.attempt_step(square(from)?, square(to)?, promotion)
}

impl Position {
    pub(crate) fn refuse(&self, rule: Rule) -> Refusal {
        Refusal::new(self.variant(), rule)
    }

    /// Adds "the bishop on b5" as two facts.
    fn naming(&self, refusal: Refusal, square: Square) -> Refusal {
        refusal.with(self.role_on(square)).with(square)
    }

    /// Adds the attacker as facts, and its attack as an arrow.
    fn blaming(&self, refusal: Refusal, attacker: Square, target: Square) -> Refusal {
        self.naming(refusal, attacker).along(&[attacker.cell(), target.cell()])
    }

    /// Judges carrying the piece on `from` to `to`.
    pub(crate) fn attempt_step(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, Refusal> {
        let us = self.turn;
        let Some((side, role)) = self.piece_on(from) else {
            return Err(self.refuse(Rule::EmptySquare).with(from));
        };
        if side != us {
            return Err(self.naming(self.refuse(Rule::NotYourPiece).with(us), from).with(side));
        }
        if from == to {
            return Err(self.naming(self.refuse(Rule::MustMove), from));
        }
        if role == Role::King && promotion.is_none() && self.looks_like_castling(from, to) {
            let kingside = if self.side(us).contains(to) { to > from } else { to.file() == 6 };
            return self.attempt_castling(kingside);
        }
        let mut tried = Move::plain(role, from, to);
        if role == Role::Pawn {
            tried.special = self.judge_pawn(from, to)?;
        } else {
            self.judge_piece(role, from, to)?;
        }
        self.judge_king_safety(tried)?;
        match (role == Role::Pawn && to.rank_for(us) == 7, promotion) {
            (true, Some(role)) if Role::PROMOTIONS.contains(&role) => {
                Ok(Move::pawn(from, to, Special::Promotion(role)))
            }
            (true, _) => Err(self.refuse(Rule::ChoosePromotion).with(to)),
            (false, Some(_)) => Err(self.refuse(Rule::CannotPromote)),
            (false, None) => Ok(tried),
        }
    }

    /// The king is put on its own rook, or taken two or more squares to where castling ends.
    fn looks_like_castling(&self, from: Square, to: Square) -> bool {
        let is_castled_square = to.file() == if to > from { 6 } else { 2 };
        let is_usual_corner = !self.is_chess960 && matches!(to.file(), 0 | 7);
        let is_onto_rook = (self.castling & self.side(self.turn)).contains(to)
            || is_usual_corner && self.pieces(self.turn, Role::Rook).contains(to);
        self.is_king_at_home()
            && from.rank() == to.rank()
            && (is_onto_rook || is_castled_square && from.file().abs_diff(to.file()) > 1)
    }

    fn is_king_at_home(&self) -> bool {
        let king = self.king(self.turn);
        king.rank_for(self.turn) == 0 && (self.is_chess960 || king.file() == 4)
    }

    #[inline]
    pub(crate) fn attempt_castling(&self, kingside: bool) -> Result<Move, Refusal> {
        let (us, king) = (self.turn, self.king(self.turn));
        let rooks = self.wing_rooks(us, kingside);
        let Some(rook) = (self.castling & rooks).lowest() else {
            let lacks_rook = rooks.is_empty() && self.is_king_at_home();
            let rule = if lacks_rook { Rule::CastlingWithoutRook } else { Rule::CastlingRightLost };
            return Err(self.refuse(rule));
        };
        let castling = Move::castling(king, rook);
        let (king_path, rook_path) = castling_paths(castling);
        let others = self.occupied() ^ king.bit() ^ castling.to.bit();
        if let Some(blocker) = nearest(king, (king_path | rook_path) & others) {
            return Err(self.naming(self.refuse(Rule::CastlingBlocked), blocker));
        }
        if let Some(checker) = self.checkers().lowest() {
            return Err(self.blaming(self.refuse(Rule::CastlingOutOfCheck), checker, king));
        }
        let landing = castling.landing();
        let crossed = attacks::between(king, landing).into_iter();
        let crossed = crossed.map(|at| (Rule::CastlingThroughCheck, at, self.occupied()));
        for (rule, square, occupied) in crossed.chain([(Rule::IntoCheck, landing, others)]) {
            if let Some(attacker) = self.attackers(Portable, square, !us, occupied).lowest() {
                return Err(self.blaming(self.refuse(rule).with(square), attacker, square));
            }
        }
        Ok(castling)
    }

    fn judge_piece(&self, role: Role, from: Square, to: Square) -> Result<(), Refusal> {
        if !reach(Portable, from, self.turn, role, Bitboard::EMPTY).contains(to) {
            let rule = match role {
                Role::Knight => Rule::KnightJump,
                Role::Bishop => Rule::BishopLine,
                Role::Rook => Rule::RookLine,
                Role::Queen => Rule::QueenLine,
                Role::King | Role::Pawn => Rule::KingStep,
            };
            return Err(self.refuse(rule).with(from).with(to));
        }
        if let Some(blocker) = nearest(from, attacks::between(from, to) & self.occupied()) {
            return Err(self.naming(self.refuse(Rule::Blocked).with(role), blocker));
        }
        self.judge_target(to)
    }

    fn judge_target(&self, to: Square) -> Result<(), Refusal> {
        if self.side(self.turn).contains(to) {
            return Err(self.naming(self.refuse(Rule::OwnPiece), to));
        }
        Ok(())
    }

    fn judge_pawn(&self, from: Square, to: Square) -> Result<Special, Refusal> {
        let us = self.turn;
        let ahead = to.rank_for(us) as i8 - from.rank_for(us) as i8;
        let breaks = |rule| Err(self.refuse(rule).with(from).with(to));
        match (from.file().abs_diff(to.file()), ahead) {
            (_, ..=0) => breaks(Rule::PawnBackwards),
            (0, 2) if from.rank_for(us) != 1 => breaks(Rule::PawnDoubleStep),
            (0, 1 | 2) => {
                match nearest(from, (attacks::between(from, to) | to.bit()) & self.occupied()) {
                    Some(blocker) if blocker == to && self.side(!us).contains(to) => {
                        Err(self.naming(self.refuse(Rule::PawnBlocked), blocker))
                    }
                    Some(blocker) if blocker != to => {
                        Err(self.naming(self.refuse(Rule::Blocked).with(Role::Pawn), blocker))
                    }
                    _ => self.judge_target(to).map(|()| Special::Nothing),
                }
            }
            (0, _) => breaks(Rule::PawnTooFar),
            (1, 1) if self.occupied().contains(to) => {
                self.judge_target(to).map(|()| Special::Nothing)
            }
            (1, 1) => self.judge_en_passant(Move::pawn(from, to, Special::EnPassant)),
            _ => breaks(Rule::PawnStep),
        }
    }

    fn judge_en_passant(&self, tried: Move) -> Result<Special, Refusal> {
        let beside = tried.passed_pawn();
        if tried.to.rank_for(self.turn) != 5
            || !self.pieces(!self.turn, Role::Pawn).contains(beside)
        {
            return Err(self.refuse(Rule::PawnNeedsVictim).with(tried.to));
        }
        // A position forgets a double step that no pawn can answer, so safety is judged first.
        self.judge_king_safety(tried)?;
        if self.en_passant != Some(tried.to) {
            return Err(self.refuse(Rule::EnPassantTooLate).with(beside));
        }
        Ok(Special::EnPassant)
    }

    fn judge_king_safety(&self, tried: Move) -> Result<(), Refusal> {
        let (threats, king) = (self.threats_after(Portable, tried), self.king(self.turn));
        let unanswered = (threats & self.checkers()).lowest();
        let Some(attacker) = unanswered.or(threats.lowest()) else { return Ok(()) };
        Err(if attacker == self.king(!self.turn) {
            self.refuse(Rule::KingsTouch).with(tried.to).with(attacker)
        } else if tried.role == Role::King {
            self.blaming(self.refuse(Rule::IntoCheck).with(tried.to), attacker, tried.to)
        } else if unanswered.is_some() {
            self.blaming(self.refuse(Rule::StillInCheck), attacker, king)
        } else if attacks::between(king, attacker) & self.occupied() == tried.from.bit() {
            self.blaming(self.refuse(Rule::Pinned).with(tried.role), attacker, king)
        } else {
            self.blaming(self.refuse(Rule::UncoversKing), attacker, king)
        })
    }
}

fn nearest(origin: Square, squares: Bitboard) -> Option<Square> {
    squares.into_iter().min_by_key(|square| square.index().abs_diff(origin.index()))
}
