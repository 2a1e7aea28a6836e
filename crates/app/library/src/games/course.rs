//! A game's course: its rule set, result and main line, in about five bits a move. A move is its
//! rank among the legal moves. The rank after the last announces something that is not a move.

use dufresne_game::{Game, GameResult, Variant};
use dufresne_model::{Action, Section};
use dufresne_position::{Move, Position};

use super::bits::{BitReader, BitWriter};
use super::keys::{Indexed, in_its_game, variant_code};
use crate::Error;

/// In the order of their stored codes.
pub(super) const RESULTS: [GameResult; 4] =
    [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins, GameResult::Unknown];

const END: u64 = 0;
const PASS: u64 = 1;
/// The position that the game starts from, or a board that is edited on the way.
const SET_UP: u64 = 2;
const EDIT: u64 = 3;
/// A course's head has three bits for its game. A later game is stored as this one, set up from no
/// text, and then its own code.
const LAST_IN_HEAD: Variant = Variant::International;

/// The rank of the move played from a position, if one was.
pub(super) type Rank = Option<u16>;

pub(super) fn result_code(result: GameResult) -> usize {
    RESULTS.iter().take_while(|&&other| other != result).count()
}

/// Packs a section that begins at `start`, and shows `visit` each position on the way.
#[inline(always)]
pub(super) fn pack<G: Indexed>(
    section: &Section,
    start: G,
    mut visit: impl FnMut(&G, Rank),
) -> Vec<u8> {
    let mut out = BitWriter::with_capacity(section.line.steps.len() + 8);
    let variant = start.variant();
    let named =
        if variant_code(variant) > variant_code(LAST_IN_HEAD) { LAST_IN_HEAD } else { variant };
    out.put(variant_code(named), 3);
    out.put(result_code(section.result) as u64, 2);
    let has_edits = section.line.steps.iter().any(|step| matches!(step.action, Action::Edit(_)));
    out.put(has_edits.into(), 1);
    if named != variant {
        put_board(&mut out, &G::start(named), SET_UP, "");
        out.put_number(variant_code(variant) as u32);
    }
    let mut position = G::start(variant);
    if start != position {
        position = put_board(&mut out, &position, SET_UP, &start.fen());
    }
    for step in &section.line.steps {
        let mut rank = None;
        let next = match &step.action {
            Action::Move(played) if let Some(played) = G::narrow(*played) => {
                let (earlier, legal) = position.rank(played);
                out.put(earlier as u64, width(legal));
                rank = Some(earlier as u16);
                position.after(played)
            }
            Action::Edit(board) => put_board(&mut out, &position, EDIT, &board.fen()),
            _ => {
                announce(&mut out, &position, PASS);
                position.after_null().unwrap_or(position)
            }
        };
        visit(&position, rank);
        position = next;
    }
    visit(&position, None);
    announce(&mut out, &position, END);
    out.finish()
}

/// Enough bits for each legal move and the announcement.
const fn width(legal_moves: usize) -> u32 {
    usize::BITS - legal_moves.leading_zeros()
}

fn announce(out: &mut BitWriter, position: &impl Game, what: u64) {
    let legal_moves = position.legal_moves().len();
    out.put(legal_moves as u64, width(legal_moves));
    out.put(what, 2);
}

fn put_board<G: Game>(out: &mut BitWriter, position: &G, what: u64, fen: &str) -> G {
    announce(out, position, what);
    out.put_number(fen.len() as u32);
    fen.bytes().for_each(|byte| out.put(byte.into(), 7));
    G::from_fen(position.variant(), fen).map_or(*position, |setup| setup.position)
}

/// The legal move with this rank.
pub(super) fn ranked<G: Indexed>(legal: &mut [G::Move], rank: usize) -> Option<G::Move> {
    (rank < legal.len()).then(|| *legal.select_nth_unstable_by_key(rank, |&it| G::order(it)).1)
}

/// A stored course, ready to be replayed.
pub(super) struct Course<'a> {
    /// The start position of its rule set.
    pub(super) opening: Position,
    pub(super) result: GameResult,
    has_edits: bool,
    moves: BitReader<'a>,
}

impl<'a> Course<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut moves = BitReader::new(bytes);
        let (mut variant, result) =
            (Variant::ALL[moves.take(3)? as usize], RESULTS[moves.take(2)? as usize]);
        let (has_edits, mut ahead) = (moves.take(1)? == 1, moves.clone());
        const FIRST_MOVES: usize = 9;
        if variant == LAST_IN_HEAD
            && ahead.take(width(FIRST_MOVES))? == FIRST_MOVES as u64
            && ahead.take(2)? == SET_UP
            && ahead.take_number()? == 0
        {
            variant = *Variant::ALL.get(ahead.take_number()? as usize).ok_or(Error::Damaged)?;
            moves = ahead;
        }
        Ok(Self { opening: Position::start(variant), result, has_edits, moves })
    }

    /// The moves of the main line.
    pub(super) fn moves(self) -> Result<Vec<Move>, Error> {
        fn collect<G: Indexed>(course: Course<'_>, opening: G) -> Result<Vec<Move>, Error> {
            let mut moves = Vec::new();
            course.replay(opening, |_, next| {
                moves.extend(next.map(|(_, played)| G::widen(played)));
                true
            })?;
            Ok(moves)
        }
        in_its_game!(self.opening, |opening| collect(self, opening))
    }

    /// The first position, and up to so many of the moves that follow it without a break.
    pub(super) fn beginning(self, plies: usize) -> Result<(Position, Vec<Move>), Error> {
        fn collect<G: Indexed>(
            course: Course<'_>,
            opening: G,
            plies: usize,
        ) -> Result<(Position, Vec<Move>), Error> {
            let (mut start, mut moves) = (None, Vec::new());
            course.replay(opening, |position, next| {
                start.get_or_insert(*position);
                moves.extend(next.map(|(_, played)| G::widen(played)));
                next.is_some() && moves.len() < plies
            })?;
            Ok((start.unwrap_or(opening).into(), moves))
        }
        in_its_game!(self.opening, |opening| collect(self, opening, plies))
    }

    /// What was played when the game first reached `target`, if it did.
    pub(super) fn reaches<G: Indexed>(self, target: &G) -> Result<Option<Rank>, Error> {
        let (key, mut found) = (target.key(), None);
        let has_edits = self.has_edits;
        if self.opening.variant() == target.variant() {
            self.replay(G::start(target.variant()), |position, next| {
                found = (position.key() == key).then_some(next.map(|(rank, _)| rank));
                found.is_none() && (has_edits || position.may_lead_to(target))
            })?;
        }
        Ok(found)
    }

    /// Shows `visit` each position with the move played from it, until it answers false.
    fn replay<G: Indexed>(
        mut self,
        mut position: G,
        mut visit: impl FnMut(&G, Option<(u16, G::Move)>) -> bool,
    ) -> Result<(), Error> {
        loop {
            let mut legal = position.legal_moves();
            let rank = self.moves.take(width(legal.len()))? as usize;
            if let Some(played) = ranked::<G>(&mut legal, rank) {
                if !visit(&position, Some((rank as u16, played))) {
                    return Ok(());
                }
                position = position.after(played);
                continue;
            }
            let what = self.moves.take(2)?;
            if what != SET_UP && !visit(&position, None) || what == END {
                return Ok(());
            }
            position = match what {
                PASS => position.after_null().unwrap_or(position),
                _ => self.take_board(&position)?,
            };
        }
    }

    fn take_board<G: Game>(&mut self, position: &G) -> Result<G, Error> {
        let letters =
            (0..self.moves.take_number()?).map(|_| Ok(char::from(self.moves.take(7)? as u8)));
        let fen = letters.collect::<Result<String, Error>>()?;
        Ok(G::from_fen(position.variant(), &fen).map_or(*position, |setup| setup.position))
    }
}
