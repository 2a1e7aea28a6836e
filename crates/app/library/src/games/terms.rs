//! The index of all that games can share: results, ratings, themes, material, common positions.

use std::collections::BTreeSet;

use dufresne_model::Section;
use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use rusqlite::types::Assign;
use rusqlite::{Connection, Params, ToSql};

use super::bits::{pack_ascending, unpack_ascending};
use super::course::result_code;
use super::entry::Entry;
use super::keys::variant_code;
use super::material::Material;
use super::names::folded;
use super::segment::Segment;
use super::values::RATINGS;
use crate::Error;

/// What a term is about. The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Field {
    Position = 0,
    Game = 1,
    Result = 2,
    Rating = 4,
    Material = 5,
    Theme = 8,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Value {
    Number(i64),
    Name(Box<str>),
}

/// A fact about a game.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Term(Field, Value);

impl ToSql for Value {
    fn to_sql(&self, parameter: Assign<'_>) -> rusqlite::Result<()> {
        match self {
            Self::Number(number) => number.to_sql(parameter),
            Self::Name(name) => name.to_sql(parameter),
        }
    }
}

impl Term {
    const fn number(field: Field, number: u64) -> Self {
        Self(field, Value::Number(number.cast_signed()))
    }

    pub(super) fn material(material: Material) -> Self {
        Self::number(Field::Material, material.code())
    }
}

pub(super) fn of_tags(section: &Section) -> Vec<Term> {
    let tag = |name| section.tags.known(name);
    let rating = |name| Some(Term::number(Field::Rating, tag(name)?.parse().ok()?));
    let mut terms = Vec::with_capacity(20);
    terms.push(Term::number(Field::Game, variant_code(section.variant())));
    terms.push(Term::number(Field::Result, result_code(section.result) as u64));
    terms.extend(RATINGS.into_iter().filter_map(rating));
    let themes = ["Themes", "Theme"].into_iter().filter_map(tag).flat_map(themes);
    terms.extend(themes.map(|it| Term(Field::Theme, Value::Name(it.into()))));
    terms
}

/// The themes in a list of them.
pub(super) fn themes(list: &str) -> impl Iterator<Item = String> {
    list.split([' ', ',', ';']).filter(|it| !it.is_empty()).map(folded)
}

/// Sets the row for games that share something. They count from the segment's first.
pub(super) fn insert(
    db: &Connection,
    segment: &Segment,
    (field, value): (Field, &dyn ToSql),
    games: &[u32],
    tallies_and_choices: Option<[&[u8]; 2]>,
) -> Result<(), Error> {
    if games.is_empty() {
        let delete = "DELETE FROM terms WHERE segment = ? AND field = ? AND value = ?";
        db.prepare_cached(delete)?.execute((segment.first, field as u8, value))?;
        return Ok(());
    }
    let mut insert = db.prepare_cached("INSERT OR REPLACE INTO terms VALUES (?, ?, ?, ?, ?, ?)")?;
    let [moves, choices] = [0, 1].map(|at| tallies_and_choices.map(|it| it[at]));
    insert.execute((segment.first, field as u8, value, pack_ascending(games), moves, choices))?;
    Ok(())
}

pub(super) fn store(db: &Connection, segment: &Segment, entries: &[Entry]) -> Result<(), Error> {
    let mut sharing = HashMap::<Term, Vec<u32>>::default();
    for (game, entry) in (0..).zip(entries) {
        for term in &entry.terms {
            sharing.entry(term.clone()).or_default().push(game);
        }
    }
    // Rows that arrive in order fill their pages.
    let mut sharing: Vec<_> = sharing.into_iter().collect();
    sharing.sort_unstable_by(|one, other| one.0.cmp(&other.0));
    sharing.iter_mut().for_each(|(_, games)| games.dedup());
    let mut rows = sharing.iter();
    rows.try_for_each(|(Term(field, value), games)| {
        insert(db, segment, (*field, value), games, None)
    })
}

/// Gives one game of a segment the terms of another.
pub(super) fn replace(
    db: &Connection,
    segment: &Segment,
    game: u32,
    both: [&Entry; 2],
) -> Result<(), Error> {
    let [old, new] = both.map(|it| BTreeSet::from_iter(&it.terms));
    for &term @ Term(field, value) in old.symmetric_difference(&new) {
        let mut games = select(db, segment, "value = ?3", (segment.first, *field as u8, value))?;
        games.set(game as usize, new.contains(term));
        let games = Vec::from_iter(games.ones().map(|it| it as u32));
        insert(db, segment, (*field, value), &games, None)?;
    }
    Ok(())
}

/// The games with a number in this field from `low` to `high`.
pub(super) fn between(
    db: &Connection,
    segment: &Segment,
    field: Field,
    [low, high]: [u64; 2],
) -> Result<FixedBitSet, Error> {
    let values = (segment.first, field as u8, low.cast_signed(), high.cast_signed());
    select(db, segment, "value BETWEEN ?3 AND ?4", values)
}

pub(super) fn with_theme(
    db: &Connection,
    segment: &Segment,
    theme: &str,
) -> Result<FixedBitSet, Error> {
    select(db, segment, "value = ?3", (segment.first, Field::Theme as u8, theme))
}

pub(super) fn with_any_theme(db: &Connection, segment: &Segment) -> Result<FixedBitSet, Error> {
    select(db, segment, "TRUE", (segment.first, Field::Theme as u8))
}

fn select(
    db: &Connection,
    segment: &Segment,
    condition: &str,
    values: impl Params,
) -> Result<FixedBitSet, Error> {
    let query =
        format!("SELECT games FROM terms WHERE segment = ?1 AND field = ?2 AND {condition}");
    let mut query = db.prepare_cached(&query)?;
    let (mut rows, mut found) = (query.query(values)?, segment.no_games());
    while let Some(row) = rows.next()? {
        add_games(&mut found, row.get_ref(0)?.as_blob().map_err(|_| Error::Damaged)?)?;
    }
    Ok(found)
}

pub(super) fn add_games(found: &mut FixedBitSet, packed: &[u8]) -> Result<(), Error> {
    let mut fits = true;
    unpack_ascending(packed, |game| {
        fits = (game as usize) < found.len();
        if fits {
            found.insert(game as usize);
        }
        fits
    })?;
    if fits { Ok(()) } else { Err(Error::Damaged) }
}
