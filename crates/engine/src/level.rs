//! How well the opponent plays.

use std::time::Duration;

/// A playing strength. The weaker levels err as people do: they look only a little way ahead,
/// misjudge quiet moves, and now and then forget to ask what the other side threatens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

/// What makes a level.
pub(crate) struct Habits {
    title: &'static str,
    summary: &'static str,
    pub(crate) depth: u32,
    pub(crate) time: Duration,
    /// The most by which a move is misjudged, in hundredths of a pawn.
    pub(crate) doubt: i32,
    /// The share of moves that are chosen at a glance.
    pub(crate) careless_percent: u32,
}

const HABITS: [Habits; 6] = [
    Habits {
        title: "Beginner",
        summary: "Often overlooks your threats.",
        depth: 1,
        time: Duration::from_millis(300),
        doubt: 110,
        careless_percent: 60,
    },
    Habits {
        title: "Learner",
        summary: "Takes what you leave, but slips too.",
        depth: 1,
        time: Duration::from_millis(300),
        doubt: 60,
        careless_percent: 20,
    },
    Habits {
        title: "Casual",
        summary: "Sees simple tactics, with the odd lapse.",
        depth: 2,
        time: Duration::from_millis(400),
        doubt: 40,
        careless_percent: 5,
    },
    Habits {
        title: "Club",
        summary: "Looks two moves ahead.",
        depth: 4,
        time: Duration::from_millis(600),
        doubt: 25,
        careless_percent: 0,
    },
    Habits {
        title: "Strong",
        summary: "Finds most combinations.",
        depth: 7,
        time: Duration::from_millis(1_000),
        doubt: 10,
        careless_percent: 0,
    },
    Habits {
        title: "Full strength",
        summary: "Its best, in two seconds a move.",
        depth: 64,
        time: Duration::from_millis(2_000),
        doubt: 0,
        careless_percent: 0,
    },
];

impl Level {
    /// Every level, from the weakest.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=HABITS.len() as u8).map(Self)
    }

    /// The level with this number, counted from 1.
    pub fn new(number: u8) -> Option<Self> {
        Self::all().find(|level| level.0 == number)
    }

    /// Its number, counted from 1.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Its name in a menu.
    pub const fn title(self) -> &'static str {
        self.habits().title
    }

    /// A sentence on how it plays.
    pub const fn summary(self) -> &'static str {
        self.habits().summary
    }

    pub(crate) const fn habits(self) -> &'static Habits {
        &HABITS[self.0 as usize - 1]
    }
}
