//! What games are filtered and sorted by. A segment has a column for each fact: its different values
//! in order, and a code for each game. A filter so tests each value once, and a sort compares codes.

use std::fmt::Write;

use dufresne_game::GameResult;
use dufresne_model::Section;
use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use rusqlite::{Connection, OptionalExtension};

use super::course::{RESULTS, result_code};
use super::entry::Entry;
use super::names::{folded, spellings};
use super::segment::Segment;
use super::values::{self, Pace};
use crate::Error;

/// The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fact {
    White = 0,
    Black = 1,
    Event = 2,
    Date = 3,
    Eco = 4,
    Opening = 5,
    Clock = 6,
    Rating = 7,
    Length = 8,
    Result = 9,
}

const FACTS: u8 = Fact::Result as u8 + 1;
const END: char = '\0';
/// A value is what is compared, and after this perhaps what is shown. An unknown one is empty.
const SHOWN: char = '\t';
const COMPRESSION_LEVEL: i32 = 1;

/// Every fact of a game, each with its end. `opening` is the name that its moves give it.
pub(super) fn of(section: &Section, opening: Option<&str>) -> String {
    let (tag, mut all) = (|name| section.tags.known(name), String::with_capacity(192));
    let mut push = |key: Option<&str>, shown: Option<&str>| {
        let parts = [key, shown.map(|_| "\t"), shown].into_iter().flatten();
        for part in parts {
            match part.as_bytes().contains(&(END as u8)) {
                true => all.extend(part.split(END)),
                false => all.push_str(part),
            }
        }
        all.push(END);
    };
    for name in ["White", "Black", "Event"].map(tag) {
        push(name.map(spellings).as_deref(), name);
    }
    push(values::date_of(&section.tags).as_deref(), None);
    push(tag("ECO").map(|it| folded(it).to_uppercase()).as_deref(), None);
    let given = values::opening_of(&section.tags);
    let names = opening.into_iter().chain(given.as_deref()).map(values::opening_key);
    push(Some(&Vec::from_iter(names).join("\n")), opening.or(given.as_deref()));
    let clock = tag("TimeControl").or(section.tags.get("TimeControl").filter(|it| *it == "-"));
    let seconds = clock.and_then(Pace::seconds).map(|it| format!("{it:010}"));
    push(seconds.as_deref(), clock.filter(|_| seconds.is_some()));
    push(values::mean_rating(&section.tags).map(|it| format!("{it:05}")).as_deref(), None);
    let _ = write!(all, "{:06}{END}{}{END}", section.line.steps.len(), result_code(section.result));
    all
}

pub(super) fn store(db: &Connection, segment: &Segment, entries: &[Entry]) -> Result<(), Error> {
    let mut insert = db.prepare_cached("INSERT INTO facts VALUES (?, ?, ?, ?)")?;
    // For each fact, its values as they are first met, and which of them each game has.
    let mut columns = vec![(HashMap::<&str, u16>::default(), Vec::new()); FACTS.into()];
    for entry in entries {
        let mut values = entry.facts.split_terminator(END);
        for (met, own) in &mut columns {
            let next = met.len() as u16;
            own.push(*met.entry(values.next().unwrap_or("")).or_insert(next));
        }
    }
    for (fact, (met, own)) in (0..FACTS).zip(columns) {
        let mut values = Vec::from_iter(met);
        values.sort_unstable();
        let mut codes = vec![0_u16; values.len()];
        values.iter().enumerate().for_each(|(code, it)| codes[usize::from(it.1)] = code as u16);
        let codes = Vec::from_iter(own.iter().flat_map(|&it| codes[usize::from(it)].to_le_bytes()));
        insert.execute((segment.first, fact, dictionary(values.iter().map(|it| it.0))?, codes))?;
    }
    Ok(())
}

/// Gives one game of a segment the facts of another.
pub(super) fn replace(
    db: &Connection,
    segment: &Segment,
    game: u32,
    new: &Entry,
) -> Result<(), Error> {
    let mut update = db.prepare_cached(
        "UPDATE facts SET dictionary = coalesce(?, dictionary), codes = ? WHERE segment = ? AND fact = ?",
    )?;
    let mut own = new.facts.split_terminator(END);
    for fact in 0..FACTS {
        let (value, Facts { text, mut codes, .. }) =
            (own.next().unwrap_or(""), Facts::numbered(db, segment, fact)?);
        let (mut values, old) = (Vec::from_iter(text.split_terminator(END)), codes[game as usize]);
        let is_last_use = codes.iter().filter(|&&it| it == old).count() == 1;
        if is_last_use {
            values.remove(old.into());
            codes.iter_mut().for_each(|it| *it -= u16::from(*it > old));
        }
        let found = values.binary_search(&value);
        codes[game as usize] = found.unwrap_or_else(|place| {
            values.insert(place, value);
            codes
                .iter_mut()
                .for_each(|it| *it = it.wrapping_add(u16::from(usize::from(*it) >= place)));
            place
        }) as u16;
        let dictionary = (is_last_use || found.is_err()).then(|| dictionary(values)).transpose()?;
        let codes = Vec::from_iter(codes.into_iter().flat_map(u16::to_le_bytes));
        update.execute((dictionary, codes, segment.first, fact))?;
    }
    Ok(())
}

fn dictionary<'a>(values: impl IntoIterator<Item = &'a str>) -> std::io::Result<Vec<u8>> {
    let text = String::from_iter(values.into_iter().flat_map(|it| [it, "\0"]));
    zstd::bulk::compress(text.as_bytes(), COMPRESSION_LEVEL)
}

/// One fact of a segment's games.
pub(super) struct Facts {
    text: String,
    /// Where each value begins, and where one after the last would.
    starts: Vec<usize>,
    pub(super) codes: Vec<u16>,
}

/// One of the values of a fact.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    /// Empty if it is not known.
    pub(super) key: &'a str,
    pub(super) shown: &'a str,
}

impl Facts {
    pub(super) fn read(db: &Connection, segment: &Segment, fact: Fact) -> Result<Self, Error> {
        Self::numbered(db, segment, fact as u8)
    }

    fn numbered(db: &Connection, segment: &Segment, fact: u8) -> Result<Self, Error> {
        let query = "SELECT dictionary, codes FROM facts WHERE segment = ? AND fact = ?";
        let mut query = db.prepare_cached(query)?;
        let row = query.query_row((segment.first, fact), |row| row.try_into()).optional()?;
        let (dictionary, codes): (Vec<u8>, Vec<u8>) = row.ok_or(Error::Damaged)?;
        let text = zstd::decode_all(&dictionary[..]).ok().and_then(|it| String::from_utf8(it).ok());
        let text = text.ok_or(Error::Damaged)?;
        let starts =
            Vec::from_iter([0].into_iter().chain(text.match_indices(END).map(|it| it.0 + 1)));
        let codes = Vec::from_iter(codes.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it)));
        let highest = codes.iter().copied().fold(0, u16::max);
        let fits = codes.len() == segment.count as usize && usize::from(highest) + 1 < starts.len();
        fits.then_some(Self { text, starts, codes }).ok_or(Error::Damaged)
    }

    pub(super) fn value(&self, code: u16) -> Value<'_> {
        let code = usize::from(code);
        let whole = &self.text[self.starts[code]..self.starts[code + 1] - 1];
        let (key, shown) = whole.split_once(SHOWN).unwrap_or((whole, whole));
        Value { key, shown }
    }

    /// In the order of their codes.
    pub(super) fn values(&self) -> impl Iterator<Item = Value<'_>> {
        (0..self.starts.len() - 1).map(|code| self.value(code as u16))
    }

    /// The games whose value is known, and fits.
    pub(super) fn games(&self, fits: impl Fn(Value<'_>) -> bool) -> FixedBitSet {
        let fitting = Vec::from_iter(self.values().map(|it| !it.key.is_empty() && fits(it)));
        if !fitting.contains(&true) {
            return FixedBitSet::with_capacity(self.codes.len());
        }
        let block = |codes: &[u16]| {
            codes
                .iter()
                .rev()
                .fold(0, |bits, &it| bits << 1 | usize::from(fitting[usize::from(it)]))
        };
        let blocks = self.codes.chunks(usize::BITS as usize).map(block);
        FixedBitSet::with_capacity_and_blocks(self.codes.len(), blocks)
    }
}

/// How each game of a segment ended.
pub(super) fn results(db: &Connection, segment: &Segment) -> Result<Vec<GameResult>, Error> {
    let facts = Facts::read(db, segment, Fact::Result)?;
    let result = |it: Value<'_>| RESULTS.get(it.key.parse::<usize>().ok()?).copied();
    let known = Vec::from_iter(facts.values().map(|it| result(it).unwrap_or(GameResult::Unknown)));
    Ok(facts.codes.iter().map(|&it| known[usize::from(it)]).collect())
}
