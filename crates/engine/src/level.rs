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

const fn habits(
    (title, summary): (&'static str, &'static str),
    depth: u32,
    milliseconds: u64,
    doubt: i32,
    careless_percent: u32,
) -> Habits {
    let time = Duration::from_millis(milliseconds);
    Habits { title, summary, depth, time, doubt, careless_percent }
}

const HABITS: [Habits; 6] = [
    habits(("Beginner", "Knows the moves, and often overlooks your threats."), 1, 300, 110, 60),
    habits(
        ("Learner", "Takes what you leave, and sometimes leaves something too."),
        1,
        300,
        60,
        20,
    ),
    habits(("Casual", "Sees simple tactics, with the odd lapse."), 2, 400, 40, 5),
    habits(("Club", "Looks two moves ahead and gives nothing away."), 4, 600, 25, 0),
    habits(("Strong", "Finds most combinations."), 7, 1_000, 10, 0),
    habits(("Full strength", "Plays the best move it can find in two seconds."), 64, 2_000, 0, 0),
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
