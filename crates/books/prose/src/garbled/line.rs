//! The lines of play that one reading of a text has followed.

use std::rc::Rc;

use dufresne_game::Game;
use dufresne_position::{Move, Position};

/// So many of the latest lines can be gone back to, each by up to so many plies.
const KEPT_LINES: usize = 10;
const FURTHEST_BACK: usize = 80;

pub(super) struct Node {
    pub(super) position: Position,
    /// The plies before it by the book's numbers.
    pub(super) ply: Option<usize>,
    /// The plies that were read on the way here.
    pub(super) depth: usize,
    /// How many more of them were plain than blurred.
    pub(super) lead: isize,
    parent: Option<Rc<Node>>,
}

impl Node {
    pub(super) fn start(position: Position, ply: Option<usize>) -> Rc<Self> {
        Rc::new(Self { position, ply, depth: 0, lead: 0, parent: None })
    }

    pub(super) fn after(self: &Rc<Self>, played: Move, is_plain: bool) -> Rc<Self> {
        let (position, ply) = (self.position.after(played), self.ply.map(|it| it + 1));
        let (depth, lead) = (self.depth + 1, self.lead + if is_plain { 1 } else { -1 });
        Rc::new(Self { position, ply, depth, lead, parent: Some(Rc::clone(self)) })
    }

    /// This, and those that led to it.
    pub(super) fn way_back(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> {
        std::iter::successors(Some(self), |it| it.parent.as_ref()).take(FURTHEST_BACK)
    }
}

/// The ends of lines that were left, the latest first.
#[derive(Clone, Default)]
pub(super) struct Ends(Rc<[Rc<Node>]>);

impl Ends {
    pub(super) fn with(&self, end: &Rc<Node>) -> Self {
        let others = self.0.iter().filter(|other| !end.way_back().any(|it| Rc::ptr_eq(it, other)));
        Self(
            Some(end)
                .filter(|it| it.depth > 0)
                .into_iter()
                .chain(others)
                .take(KEPT_LINES)
                .cloned()
                .collect(),
        )
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Rc<Node>> {
        self.0.iter()
    }
}
