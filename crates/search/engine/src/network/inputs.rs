//! What a network is told about a position.

use dufresne_game::{Family, Game, Side, Variant};

/// No board has room for more.
pub(crate) const MOST_PIECES: usize = 64;
pub(super) const MOST_BLOCKS: usize = 2;

/// A game whose positions a network can judge.
pub(crate) trait Encoded: Game {
    const FAMILY: Family;
    /// How many different inputs a view has.
    const INPUTS: usize;

    /// How the board is turned for one side.
    type View: Copy + Eq;

    fn view(&self, side: Side) -> Self::View;

    /// Which of the sets of input weights a view uses, in a network that has several.
    fn zone(&self, view: Self::View) -> usize;

    /// Names the input of every piece.
    fn each_input(&self, view: Self::View, take: impl FnMut(usize));

    /// What a move does to the inputs.
    fn change(&self, played: Self::Move, view: Self::View) -> Change<impl Iterator<Item = usize>>;

    /// Which of the sets of output weights applies.
    fn phase(&self) -> usize;

    /// The mover's lead by a plain count. The network learns what this leaves out, and so stays
    /// sensible where it has seen nothing like the position.
    fn material_lead(&self) -> i32;

    /// The pieces as the side to move sees them, if there are no more than a game starts with.
    fn pack(&self) -> [u64; 3];

    /// What a network sees of the position of [`Self::pack`]. It is none if there is no such position.
    fn unpack(variant: Variant, words: [u64; 3]) -> Option<Seen>;
}

/// The size of a network.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shape {
    /// How many different inputs a view has.
    pub(crate) inputs: usize,
    /// How many sets of input weights there are: one, or one for each of the game's zones.
    pub(crate) zones: usize,
    /// How many blocks of hidden units there are.
    pub(crate) blocks: usize,
}

impl Shape {
    pub(crate) const fn largest(family: Family) -> Self {
        let (inputs, zones) = match family {
            Family::Chess => (dufresne_chess::Position::INPUTS, 8),
            Family::Draughts => (dufresne_draughts::Position::INPUTS, 16),
        };
        Self { inputs, zones, blocks: MOST_BLOCKS }
    }

    pub(crate) const fn smallest(family: Family) -> Self {
        Self { zones: 1, blocks: 1, ..Self::largest(family) }
    }

    /// The set of input weights that serves a zone.
    #[inline(always)]
    pub(crate) const fn set_for(self, zone: usize) -> usize {
        if self.zones == 1 { 0 } else { zone }
    }
}

/// The inputs that a move adds and removes.
pub(crate) struct Change<Victims> {
    pub(crate) left: usize,
    pub(crate) arrived: usize,
    pub(crate) victims: Victims,
    /// Where a castling rook lands. It counts as a victim where it stood.
    pub(crate) rook: Option<usize>,
}

/// All that a network uses of a position. Of each pair, the mover's view is the first.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Seen {
    pub(crate) inputs: [[u16; MOST_PIECES]; 2],
    pub(crate) pieces: usize,
    pub(crate) zones: [usize; 2],
    pub(crate) phase: usize,
    pub(crate) lead: i32,
}

impl Seen {
    #[inline(always)]
    pub(crate) fn of<G: Encoded>(position: &G) -> Self {
        let views = [position.turn(), !position.turn()].map(|side| position.view(side));
        let (mut inputs, mut pieces) = ([[0; MOST_PIECES]; 2], 0);
        for (view, inputs) in views.into_iter().zip(&mut inputs) {
            pieces = list_inputs(position, view, inputs).len();
        }
        let (phase, lead) = (position.phase(), position.material_lead());
        Self { inputs, pieces, zones: views.map(|view| position.zone(view)), phase, lead }
    }
}

#[inline(always)]
pub(super) fn list_inputs<'a, G: Encoded>(
    position: &G,
    view: G::View,
    room: &'a mut [u16; MOST_PIECES],
) -> &'a [u16] {
    let mut count = 0;
    position.each_input(
        view,
        #[inline(always)]
        |input| {
            room[count % MOST_PIECES] = input as u16;
            count += 1;
        },
    );
    &room[..count]
}
