//! What the network's outputs mean.

use dufresne_game::{Family, Kind, Piece, Side};
use serde::{Deserialize, Serialize};

use crate::network::{OUTPUTS, TRAITS};

pub(crate) const CHESSMEN: [Kind; 6] =
    [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen, Kind::King];
const DRAUGHTSMEN: [Kind; 2] = [Kind::Man, Kind::King];
/// Empty, White's chessmen and Black's, White's draughtsmen and Black's.
const CONTENTS: usize = 17;
/// The outputs for a figurine, and then for a margin, follow those for a square.
const SIGNS: usize = 7;
/// Costs are kept in this many parts of one.
const STEPS: f32 = 8.0;

/// The cost of each class, which is the negative logarithm of its chance.
fn costs<const COUNT: usize>(scores: &[f32]) -> [f32; COUNT] {
    let best = scores[..COUNT].iter().copied().fold(f32::MIN, f32::max);
    let sum: f32 = scores[..COUNT].iter().map(|it| (it - best).exp()).sum();
    std::array::from_fn(|at| best + sum.ln() - scores[at])
}

/// The costs of no figurine, and of each of the chessmen.
pub(crate) fn figurine(scores: &[f32; OUTPUTS]) -> [f32; SIGNS] {
    costs(&scores[CONTENTS..])
}

/// The letter of each thing that may stand on a square, in the order of the outputs.
const LETTERS: &[u8; CONTENTS] = b".PNBRQKpnbrqkMDmd";
/// What it costs to overrule something that is certain.
const CERTAIN: u8 = 30 * STEPS as u8;

/// The letter of a square's content: a capital for White, `M` for a man and `D` for his king.
pub fn letter(family: Family, content: Option<Piece>) -> char {
    let at = Square::EMPTY.choices(family).position(|it| it.0 == content).unwrap_or(0);
    let skipped = if family == Family::Draughts && at > 0 { 2 * CHESSMEN.len() } else { 0 };
    LETTERS[at + skipped].into()
}

/// What may stand on a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Square {
    costs: [u8; CONTENTS],
    /// Squares that are drawn with the very same shapes share this. It is 0 in a picture.
    pub look: u64,
    /// Of length 127, and all 0 if nothing was seen.
    traits: [i8; TRAITS],
}

impl Square {
    /// One that is plainly blank.
    pub const EMPTY: Self = {
        let mut costs = [12 * STEPS as u8; CONTENTS];
        costs[0] = 0;
        Self { costs, look: 0, traits: [0; TRAITS] }
    };

    pub(crate) fn new(scores: &[f32; OUTPUTS], traits: &[f32; TRAITS]) -> Self {
        let length = traits.iter().map(|it| it * it).sum::<f32>().sqrt();
        let traits = traits.map(|it| (it * 127.0 / length).round() as i8);
        Self { costs: costs(scores).map(|it| (it * STEPS).round() as u8), look: 0, traits }
    }

    /// 1 if two squares of a picture look just alike, and less if not.
    pub fn likeness(&self, other: &Self) -> f32 {
        let product: i32 =
            self.traits.iter().zip(other.traits).map(|(a, b)| i32::from(*a) * i32::from(b)).sum();
        product as f32 / (127.0 * 127.0)
    }

    /// Makes all but what this [`letter`] stands for dearer by so much.
    pub fn favour(&mut self, letter: char, by: f32) {
        let others = self.costs.iter_mut().zip(LETTERS).filter(|it| char::from(*it.1) != letter);
        others.for_each(|(cost, _)| *cost = cost.saturating_add((by * STEPS) as u8));
        let least = self.costs.into_iter().min().unwrap_or(0);
        self.costs = self.costs.map(|it| it - least);
    }

    /// One that is known to hold what this [`letter`] stands for.
    pub fn certain(letter: char) -> Option<Self> {
        let costs = LETTERS.map(|it| if char::from(it) == letter { 0 } else { CERTAIN });
        costs.contains(&0).then_some(Self { costs, ..Self::EMPTY })
    }

    /// Each thing that may stand on it in a game, with the cost of taking it for that.
    pub fn choices(&self, family: Family) -> impl Iterator<Item = (Option<Piece>, f32)> {
        let (kinds, first) = match family {
            Family::Chess => (&CHESSMEN[..], 1),
            Family::Draughts => (&DRAUGHTSMEN[..], 1 + 2 * CHESSMEN.len()),
        };
        let pieces = [Side::White, Side::Black]
            .into_iter()
            .flat_map(|side| kinds.iter().map(move |&kind| Some(Piece { side, kind })));
        let costs =
            self.costs[..1].iter().chain(&self.costs[first..]).map(|&it| f32::from(it) / STEPS);
        [None].into_iter().chain(pieces).zip(costs)
    }
}

/// What stands beside a square at the edge of a board, or in its corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Margin {
    /// Nothing that tells.
    #[default]
    Blank,
    /// 1, 2, 7 or 8.
    Rank(u8),
    /// A hollow or a filled sign, which says who moves.
    Mark(Side),
}

impl Margin {
    const SURE_COST: f32 = 0.25;
    const ALL: [Self; SIGNS] = [
        Self::Blank,
        Self::Rank(1),
        Self::Rank(2),
        Self::Rank(7),
        Self::Rank(8),
        Self::Mark(Side::White),
        Self::Mark(Side::Black),
    ];

    pub(crate) fn new(scores: &[f32; OUTPUTS]) -> Self {
        let costs: [f32; SIGNS] = costs(&scores[CONTENTS + SIGNS..]);
        costs.iter().position(|&it| it < Self::SURE_COST).map_or(Self::Blank, |at| Self::ALL[at])
    }
}
