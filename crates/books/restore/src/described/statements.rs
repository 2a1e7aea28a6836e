//! What prose says of a position, and whether a position makes it true.

use dufresne_draughts::{Move, Position, Square};
use dufresne_game::{Side, Variant};

/// How a move is spoken of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mood {
    #[default]
    May,
    /// Its side has no move but those that the prose names.
    Must,
    /// No other move does as well.
    Best,
    MayNot,
}

/// One move that is allowed or forbidden. What is not said of it is left open.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Statement {
    pub(super) mood: Mood,
    pub(super) from: Option<Square>,
    pub(super) side: Option<Side>,
    /// The side that an earlier sentence spoke of.
    pub(super) likely_side: Option<Side>,
    pub(super) is_king: bool,
    pub(super) to: Option<Square>,
    pub(super) captures: Option<bool>,
    pub(super) victims: u64,
    /// The one that is named last.
    pub(super) last_victim: Option<Square>,
    pub(super) victim_count: Option<u32>,
    /// Whether it may take more than the `victims`.
    pub(super) goes_on: bool,
    pub(super) crowns: Option<bool>,
    /// Who wins after it.
    pub(super) winner: Option<Side>,
}

/// All that is said of one diagram. Sets of squares are White's, then Black's.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Description {
    pub(super) statements: Vec<Statement>,
    pub(super) occupied: u64,
    pub(super) sides: [u64; 2],
    pub(super) kings: u64,
    pub(super) men: u64,
    pub(super) empty: u64,
    /// How many captures a side can choose from.
    pub(super) choices: Option<(Side, u32)>,
}

/// A position with no side to move yet.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Scene {
    pub(super) pieces: [u64; 2],
    pub(super) kings: u64,
    /// For each side, the piece that the prose speaks of without naming its square.
    pub(super) unnamed: [u64; 2],
}

impl Scene {
    pub(super) fn occupied(&self) -> u64 {
        self.pieces[0] | self.pieces[1]
    }

    pub(super) fn side_on(&self, square: Square) -> Option<Side> {
        [Side::White, Side::Black].into_iter().find(|&it| self.of(it) & square.bit() != 0)
    }

    pub(super) fn of(&self, side: Side) -> u64 {
        self.pieces[side as usize]
    }

    pub(super) fn position(&self, variant: Variant, turn: Side) -> Option<Position> {
        Position::from_bitboards(variant, turn, self.pieces[0], self.pieces[1], self.kings)
    }
}

impl Statement {
    pub(super) fn is_allowed(&self) -> bool {
        self.mood != Mood::MayNot
    }

    /// Whose piece it is, if its square is not named.
    pub(super) fn supposed_side(&self) -> Side {
        self.side.or(self.likely_side).unwrap_or(Side::White)
    }

    /// The piece that it is about, once that is on the board.
    pub(super) fn mover(&self, scene: &Scene) -> Option<(Square, Side)> {
        let unnamed = || Square::each(scene.unnamed[self.supposed_side() as usize]).next();
        let square = self.from.or_else(unnamed)?;
        Some((square, scene.side_on(square)?))
    }

    /// Whether the words are about this move of the piece on `from`.
    pub(super) fn fits(&self, from: Square, played: Move) -> bool {
        let is_whole = self.is_allowed() && !self.goes_on && self.victims != 0;
        played.from() == from
            && self.to.is_none_or(|to| to == played.to())
            && self.captures.is_none_or(|captures| captures == played.is_capture())
            && played.victims() & self.victims == self.victims
            && (!is_whole || played.victims() == self.victims)
            && self.victim_count.is_none_or(|count| count == played.victim_count())
            && self.crowns.is_none_or(|crowns| crowns == played.crowns())
    }

    /// The legal moves that the words fit. `legal` has those of each side.
    pub(super) fn moves(&self, scene: &Scene, legal: [&[Move]; 2]) -> impl Iterator<Item = Move> {
        let mover = self.mover(scene);
        let moves = mover.map_or(&[][..], |(_, side)| legal[side as usize]).iter().copied();
        moves.filter(move |&played| mover.is_some_and(|(from, _)| self.fits(from, played)))
    }

    /// Whether only a search can tell that it is true.
    pub(super) fn needs_proof(&self) -> bool {
        self.mood == Mood::Best || self.winner.is_some()
    }
}

impl Description {
    pub(super) fn is_empty(&self) -> bool {
        self.statements.is_empty() && self.occupied == 0
    }

    /// The squares on which the words put a piece.
    pub(super) fn named(&self) -> u64 {
        let of = |it: &Statement| it.victims | it.from.map_or(0, Square::bit);
        self.statements.iter().fold(self.occupied, |named, it| named | of(it))
    }

    /// Whether the words speak of this legal move.
    pub(super) fn allows(&self, scene: &Scene, played: Move) -> bool {
        let fits = |it: &Statement| it.mover(scene).is_some_and(|(from, _)| it.fits(from, played));
        self.statements.iter().any(|it| it.is_allowed() && fits(it))
    }

    /// How many of its statements the rules do not bear out, once each named piece is in place.
    pub(super) fn falsehoods(&self, scene: &Scene, legal: [&[Move]; 2]) -> u32 {
        let is_false = |it: &&Statement| it.moves(scene, legal).next().is_some() != it.is_allowed();
        let mut count = self.statements.iter().filter(is_false).count();
        for side in [Side::White, Side::Black] {
            let moves = legal[side as usize];
            let is_forced = |it: &Statement| {
                it.mood == Mood::Must && it.mover(scene).is_some_and(|it| it.1 == side)
            };
            if self.statements.iter().any(is_forced) {
                count += usize::from(!moves.iter().all(|&it| self.allows(scene, it)));
            }
            if let Some((_, choices)) = self.choices.filter(|it| it.0 == side) {
                let captures = moves.iter().filter(|it| it.is_capture()).count();
                count += usize::from(captures != choices as usize);
            }
        }
        count as u32
    }
}
