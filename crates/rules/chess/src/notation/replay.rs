//! Plays moves in standard algebraic notation, without listing the legal ones.

use dufresne_game::cpu::quickly;
use dufresne_game::{Game, Side};

use super::run::Run;
use super::san::{Head, San, castling, ends_move};
use crate::moves::Special;
use crate::{Move, Position, Role};

/// Hands [`Position::play_all`] one word after another.
pub trait SanSource {
    /// The bytes where the next move should begin, the same until it is played.
    fn word(&mut self) -> Option<[u8; 8]>;

    /// Says that so many of those bytes were this move.
    fn played(&mut self, legal: Move, length: usize);
}

impl Position {
    /// Plays moves for as long as they are spelt by the standard, exactly one legal move fits each,
    /// and their `x`, `+` or `#` is true. Leaves the position `before` the last of them there, and gives
    /// the source back. [`read_move_with`](Self::read_move_with) can judge the next word.
    #[inline]
    pub fn play_all<S: SanSource>(&mut self, before: &mut Self, source: S) -> S {
        quickly(
            #[inline(always)]
            || self.play_runs(before, source),
        )
    }

    #[inline(always)]
    fn play_runs<S: SanSource>(&mut self, before: &mut Self, mut source: S) -> S {
        loop {
            let mut run = Run::new(self);
            let unusual = loop {
                let word = play_usual(&mut run, self, &mut source);
                match word.filter(|_| run.has_room()).and_then(|it| run.castle(self, it)) {
                    Some((legal, length)) => source.played(legal, length),
                    None => break word,
                }
            };
            if let Some((position, last)) = run.end(self) {
                (*before, *self) = (position, position.after(last));
            }
            let Some((legal, length, next)) = unusual.and_then(|it| self.after_any(it)) else {
                return source;
            };
            *before = std::mem::replace(self, next);
            source.played(legal, length);
        }
    }

    #[inline(never)]
    fn after_any(&self, word: [u8; 8]) -> Option<(Move, usize, Self)> {
        let (legal, length) = match castling(word) {
            Some((is_kingside, length)) => (self.attempt_castling(is_kingside).ok()?, length),
            None => self.listed(San::scan(u64::from_le_bytes(word))?)?,
        };
        let next = self.after(legal);
        let length = match word.get(length)? {
            b'+' if next.is_check() => length + 1,
            b'#' if next.is_check() && next.list_moves().is_empty() => length + 1,
            _ => length,
        };
        ends_move(*word.get(length)?).then_some((legal, length, next))
    }

    /// The one legal move that fits, and its length with the promotion.
    fn listed(&self, San { head, to, length, rest }: San) -> Option<(Move, usize)> {
        let &Head { origins, role, says_capture, .. } = head;
        let [sign, letter, ..] = rest.to_le_bytes();
        let promotion =
            Role::PROMOTIONS.into_iter().find(|it| sign == b'=' && it.letter() as u8 == letter);
        let mut fitting = self.list_moves();
        fitting.retain(|legal| {
            (legal.to, legal.role, legal.promotion()) == (to, role, promotion)
                && origins.contains(legal.from)
                && legal.special != Special::Castling
                && self.victim(*legal).is_some() == says_capture
        });
        let legal = *fitting.first().filter(|_| fitting.len() == 1)?;
        Some((legal, length + 2 * usize::from(promotion.is_some())))
    }
}

/// Gives the word that a run from `start` cannot play, unless the words end first.
#[inline(always)]
fn play_usual(run: &mut Run, start: &Position, source: &mut impl SanSource) -> Option<[u8; 8]> {
    // With each side's turn spelled out, the compiler knows whose pieces are meant.
    macro_rules! turn {
        ($us:expr) => {
            let san = San::scan(u64::from_le_bytes(source.word()?));
            let Some(san) = san else { break };
            let Some((legal, length)) = run.play($us, san) else { break };
            source.played(legal, length);
        };
    }
    let mut skips_white = run.turn(start) == Side::Black;
    while run.has_room() {
        if !std::mem::take(&mut skips_white) {
            turn!(Side::White);
        }
        turn!(Side::Black);
    }
    source.word()
}
