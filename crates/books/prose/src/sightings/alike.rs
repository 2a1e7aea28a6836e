//! A piece looks the same throughout a book, so the boards that games confirm teach the others.

use std::collections::HashMap;

use dufresne_vision::{Square, letter};

use super::reread;
use crate::boards::Shown;

/// So many squares are kept for each piece.
const MOST_KNOWN: usize = 150;
/// A square is compared with them if something else on it would cost less than this much more.
const UNSURE: f32 = 4.0;
/// So many of those that are most like it are asked, so many must agree, and each be this like it.
const ASKED: usize = 5;
const AGREEING: usize = 4;
const LIKENESS: f32 = 0.9;
/// What their word is worth.
const WORTH: f32 = 4.0;

/// The squares of pictures whose content is known, by its letter.
#[derive(Default)]
pub(super) struct Known(HashMap<char, Vec<(f32, Square)>>);

impl Known {
    /// Takes in a board whose pieces are certain. What was hardest to read teaches most.
    pub(super) fn learn(&mut self, shown: &Shown) -> Option<()> {
        let ((seen, sighting), family) = (shown.sighting()?, shown.game.family());
        let letters = sighting.letters(&seen.all_across(&shown.pieces, sighting.size()));
        for (own, square) in letters.chars().zip(sighting.squares()).filter(|it| it.1.look == 0) {
            let others = square.choices(family).filter(|it| letter(family, it.0) != own);
            let (margin, known) =
                (others.map(|it| it.1).fold(f32::MAX, f32::min), self.0.entry(own).or_default());
            known.insert(known.partition_point(|it| it.0 < margin), (margin, *square));
            known.truncate(MOST_KNOWN);
        }
        Some(())
    }

    /// The board as it is read with their help, if they have anything to say.
    pub(super) fn apply(&self, shown: &Shown) -> Option<Shown> {
        let family = shown.game.family();
        reread(shown, |square| {
            if square.look != 0 || square.choices(family).filter(|it| it.1 < UNSURE).count() < 2 {
                return;
            }
            let all = self.0.iter().flat_map(|(letter, known)| {
                known.iter().map(|it| (it.1.likeness(square), *letter))
            });
            let mut near: Vec<(f32, char)> = all.filter(|it| it.0 >= LIKENESS).collect();
            near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            near.truncate(ASKED);
            if let Some(&(_, letter)) =
                near.iter().find(|own| near.iter().filter(|it| it.1 == own.1).count() >= AGREEING)
            {
                square.favour(letter, WORTH);
            }
        })
    }
}
