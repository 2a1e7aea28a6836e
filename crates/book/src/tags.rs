//! A section's tags, and the standard ones that follow from its other fields.

use dufresne_game::{Family, Game, GameResult, Variant};

use crate::games::declared::{self, Declared};
use crate::{Position, Section};

/// The first game's tags for the book's title, author and summary.
pub(crate) const BOOK: [&str; 3] = ["Book", "BookAuthor", "BookSummary"];
pub(crate) const HEADING: &str = "Heading";
pub(crate) const HEADING_LEVEL: &str = "HeadingLevel";
/// Says that the space at the edges of this game's comments belongs to them.
pub(crate) const VERBATIM_NOTES: &str = "VerbatimNotes";

/// The tags that PGN requires, in their order, and how each says "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// A name with a meaning to us, in its standard spelling. Any other is left as it is.
pub(crate) fn standard_name(name: &str) -> &str {
    let mut known = ROSTER.iter().map(|tag| tag.0).chain(["FEN", "SetUp", "GameType", "Variant"]);
    known.find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name)
}

/// Names and values, in order. A name that a file repeats is kept twice, and the last one counts.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tags(pub(crate) Vec<(String, String)>);

impl Tags {
    /// A tag's value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|tag| tag.0 == name).map(|tag| tag.1.as_str())
    }

    /// A tag's value, unless it is empty or only says "unknown", as `?` and `????.??.??` do.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| value.contains(|c| !"?.-*".contains(c)))
    }

    /// Replaces a tag's value, or adds the tag. A name is ASCII letters, digits and `_`.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.0.iter_mut().rfind(|tag| tag.0 == name) {
            Some(tag) => tag.1 = value.into(),
            None => self.0.push((name.to_owned(), value.into())),
        }
    }

    /// Takes a tag out, and gives its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.0.extract_if(.., |tag| tag.0 == name).last().map(|tag| tag.1)
    }

    /// Every name and value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The title of a game that has no heading of its own.
    pub(crate) fn title(&self) -> String {
        match (self.known("ChapterName"), self.known("White"), self.known("Black")) {
            (Some(chapter), _, _) => chapter.to_owned(),
            (None, Some(white), Some(black)) => format!("{white} – {black}"),
            (None, white, black) => {
                let named = white.or(black).or(self.known("id")).or(self.known("Event"));
                named.unwrap_or_default().to_owned()
            }
        }
    }
}

impl serde::Serialize for Tags {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut seen = std::collections::HashSet::new();
        let last: Vec<_> = self.0.iter().rev().filter(|tag| seen.insert(&tag.0)).collect();
        out.collect_map(last.into_iter().rev().map(|(name, value)| (name, value)))
    }
}

/// English draughts gives the score of Black, who starts, first. Applied twice it changes nothing.
pub(crate) fn from_first_named(result: GameResult, variant: Variant) -> GameResult {
    match result.winner() {
        Some(winner) if variant == Variant::English => GameResult::won_by(!winner),
        _ => result,
    }
}

fn result_text(result: GameResult, variant: Variant) -> &'static str {
    match (variant, result) {
        (Variant::International, GameResult::WhiteWins) => "2-0",
        (Variant::International, GameResult::BlackWins) => "0-2",
        (Variant::International, GameResult::Draw) => "1-1",
        _ => from_first_named(result, variant).name(),
    }
}

/// Makes the tags say the section's game, start and result as other programs expect. Readers
/// and the writer both do this, so a book that is written and read again has the same tags.
///
/// What could not be understood, such as an invalid FEN or a score of `4-6`, is left as it is.
pub(crate) fn standardise(tags: &mut Tags, section: &Section) {
    let variant = section.variant();
    let is_unsupported =
        [declared::by_game_type, declared::by_variant].iter().zip(["GameType", "Variant"]).any(
            |(read, name)| matches!(tags.get(name).and_then(read), Some(Declared::Unsupported(_))),
        );
    if is_unsupported {
        let tagged = tags.get("Result").and_then(crate::games::read_result);
        if tagged.is_none() && section.result != GameResult::Unknown {
            tags.set("Result", result_text(section.result, variant));
        }
        return;
    }

    let is_odd = |text: &str| crate::games::read_result(text).is_none();
    if section.result != GameResult::Unknown || !tags.known("Result").is_some_and(is_odd) {
        tags.set("Result", result_text(section.result, variant));
    }
    let says = |declared: Option<Declared>| matches!(declared, Some(Declared::Game(it, starter)) if it == variant && starter == it.starter());
    match variant.family() {
        Family::Draughts if !says(tags.get("GameType").and_then(declared::by_game_type)) => {
            tags.set("GameType", declared::game_type(variant));
        }
        Family::Draughts => {}
        Family::Chess => {
            if tags.get("GameType").is_some() {
                tags.set("GameType", declared::game_type(variant));
            }
            if variant == Variant::Chess960 {
                tags.set("Variant", "Chess960");
            }
            put_roster_first(tags);
        }
    }

    let is_set_up = section.start != Position::start(variant) || variant == Variant::Chess960;
    let given = tags.get("FEN").filter(|fen| !fen.trim().is_empty());
    let is_invalid = given.is_some_and(|fen| Position::from_fen(variant, fen).is_err());
    if !is_invalid && (is_set_up || given.is_some()) {
        tags.set("SetUp", "1");
        tags.set("FEN", section.start.fen());
    }
}

fn put_roster_first(tags: &mut Tags) {
    for (name, unknown) in ROSTER {
        if tags.get(name).is_none() {
            tags.set(name, unknown);
        }
    }
    tags.0.sort_by_key(|tag| {
        ROSTER.iter().position(|known| known.0 == tag.0).unwrap_or(ROSTER.len())
    });
}

impl Section {
    pub(crate) fn with_standard_tags(mut self) -> Self {
        let mut tags = std::mem::take(&mut self.tags);
        standardise(&mut tags, &self);
        Self { tags, ..self }
    }

    /// Lets the book's title, author and summary travel with this, its first section.
    pub(crate) fn carry_book_tags(&mut self, values: [&str; 3]) {
        for (name, value) in BOOK.into_iter().zip(values).filter(|(_, value)| !value.is_empty()) {
            self.tags.set(name, value);
        }
    }
}
