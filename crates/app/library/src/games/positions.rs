//! The position index of a segment. It is small because it spells out only what many games share:
//!
//! - A position that a crowd of games reach is a term, with its games, their moves and tallies.
//! - For any other, a few bits of a key lead to the games that may reach it, and these are
//!   replayed. Where few games even share the skeleton, one lead serves all its positions.

use std::collections::BTreeMap;

use dufresne_game::GameResult;
use fixedbitset::FixedBitSet;
use rusqlite::{Connection, OptionalExtension, Row};

use super::bits::{BitReader, BitWriter, pack_ascending, unpack_ascending};
use super::blocks::Column;
use super::by_key::ByKey;
use super::course::{Course, Rank};
use super::entry::{Entry, Visit};
use super::keys::Indexed;
use super::segment::Segment;
use super::tally::{Tallies, Tally};
use super::terms::{self, Field};
use crate::Error;

/// More games than this are a crowd. A search replays about this many in a segment, at most.
const FEW_GAMES: usize = 12;
/// A lead is this many bits of a key, below those that choose the bucket, and then a game.
/// A bucket holds about as many leads as these bits have values, so a search follows about one
/// false lead in each.
const LEAD_KEY_BITS: u32 = 9;
const GAME_BITS: u32 = Segment::MOST_GAMES.ilog2();

/// A game that reaches some position.
struct Met {
    game: u32,
    ply: u32,
    next: Rank,
}

impl Met {
    /// Sorts by game, and then by ply.
    fn pack(self) -> u64 {
        let next = self.next.unwrap_or(u16::MAX);
        u64::from(self.game) << 48 | u64::from(self.ply) << 16 | u64::from(next)
    }

    fn unpack(word: u64) -> Self {
        let next = Some(word as u16).filter(|&it| it != u16::MAX);
        Self { game: (word >> 48) as u32, ply: (word >> 16) as u32, next }
    }
}

/// A position that a crowd of games reach.
struct Common {
    key: i64,
    games: Vec<u32>,
    tallies: Vec<u8>,
    /// For each game, the place of its move among the tallies.
    choices: Vec<u8>,
}

impl Common {
    /// `visits` has each game in order, with what it played here, and `tallies` counts them.
    fn new(key: u64, visits: impl Iterator<Item = (u32, Rank)> + Clone, tallies: &Tallies) -> Self {
        let (ranks, mut choices) = (Vec::from_iter(tallies.0.keys()), BitWriter::default());
        for (_, next) in visits.clone().filter(|_| ranks.len() > 1) {
            choices.put(ranks.partition_point(|it| **it < next) as u64, tallies.width());
        }
        let (key, games) = (key.cast_signed(), visits.map(|it| it.0).collect());
        Self { key, games, tallies: tallies.pack(), choices: choices.finish() }
    }

    fn store(&self, db: &Connection, segment: &Segment) -> Result<(), Error> {
        let Self { key, games, tallies, choices } = self;
        terms::insert(db, segment, (Field::Position, key), games, Some([tallies, choices]))
    }
}

/// A [`Common`] position as it is stored: its games, its tallies and, if they are wanted, its choices.
fn read_common(
    db: &Connection,
    segment: &Segment,
    key: u64,
    wants_choices: bool,
) -> Result<Option<[Vec<u8>; 3]>, Error> {
    let query = "SELECT games, moves, iif(?4, choices, x'') FROM terms
        WHERE segment = ?1 AND field = ?2 AND value = ?3";
    let values = (segment.first, Field::Position as u8, key.cast_signed(), wants_choices);
    let columns = |row: &Row<'_>| Ok([row.get(0)?, row.get(1)?, row.get(2)?]);
    Ok(db.prepare_cached(query)?.query_row(values, columns).optional()?)
}

/// Some games of a segment, and how all of its games ended.
#[derive(Clone)]
pub(super) struct Among {
    pub(super) games: FixedBitSet,
    pub(super) results: Vec<GameResult>,
}

/// The index of some games, ready to be stored.
pub(super) struct PositionIndex {
    common: Vec<Common>,
    /// The high bits of a key, then a game.
    leads: Vec<u64>,
}

impl PositionIndex {
    /// The games are far too many for a cache, so each pass takes them in their order.
    pub(super) fn new(entries: &[Entry]) -> Self {
        let mut index = Self { common: Vec::new(), leads: Vec::new() };
        let is_crowded = index.add_rare_skeletons(entries);
        let (mut visits, mut run) = (ByKey::new(), 0);
        for (game, entry) in (0..).zip(entries) {
            let mut start = 0;
            for &(_, end) in &entry.skeletons {
                for ply in (start..end).take_while(|_| is_crowded.contains(run)) {
                    let Visit { key, next } = entry.visits[ply as usize];
                    visits.push(key, Met { game, ply, next }.pack());
                }
                (start, run) = (end, run + 1);
            }
        }
        let results = Vec::from_iter(entries.iter().map(|it| it.result));
        let mut met = Vec::new();
        visits.each(|key, sharing| {
            met.clear();
            met.extend(sharing.map(Met::unpack));
            // Of a repeated position, the first time counts.
            met.dedup_by_key(|it| it.game);
            index.add_position(key, &met, &results);
        });
        index.common.sort_unstable_by_key(|position| position.key);
        // This sort only has to merge those of skeletons with those of positions.
        index.leads.sort();
        index
    }

    /// Gives the other stretches of one skeleton, which count on through all games.
    fn add_rare_skeletons(&mut self, entries: &[Entry]) -> FixedBitSet {
        let (mut skeletons, mut runs) = (ByKey::new(), 0);
        for (game, entry) in (0..).zip(entries) {
            for &(skeleton, _) in &entry.skeletons {
                skeletons.push(skeleton, runs << GAME_BITS | game);
                runs += 1;
            }
        }
        let mut is_crowded = FixedBitSet::with_capacity(runs as usize);
        skeletons.each(|key, sharing| match sharing.len() > FEW_GAMES {
            true => sharing.for_each(|it| is_crowded.insert((it >> GAME_BITS) as usize)),
            false => self.leads.extend(sharing.map(|it| lead(key, game_of(it)))),
        });
        is_crowded
    }

    fn add_position(&mut self, key: u64, met: &[Met], results: &[GameResult]) {
        if met.len() <= FEW_GAMES {
            return self.leads.extend(met.iter().map(|it| lead(key, it.game)));
        }
        let mut tallies = Tallies::default();
        met.iter().for_each(|it| tallies.add_game(it.next, results[it.game as usize]));
        self.common.push(Common::new(key, met.iter().map(|it| (it.game, it.next)), &tallies));
    }

    /// How many bits of a key should choose its bucket.
    pub(super) fn bucket_bits(&self) -> u32 {
        (self.leads.len() >> LEAD_KEY_BITS).checked_ilog2().unwrap_or(0).min(GAME_BITS)
    }

    pub(super) fn store(&self, db: &Connection, segment: &Segment) -> Result<(), Error> {
        self.common.iter().try_for_each(|position| position.store(db, segment))?;
        let mut insert = db.prepare_cached("INSERT INTO buckets VALUES (?, ?)")?;
        let bucket = |lead: u64| locate(segment, lead).0;
        for sharing in self.leads.chunk_by(|&one, &other| bucket(one) == bucket(other)) {
            let mut leads: Vec<u32> = sharing
                .iter()
                .map(|&it| locate(segment, it).1 * segment.count + game_of(it))
                .collect();
            leads.sort_unstable();
            leads.dedup();
            insert.execute((bucket(sharing[0]), pack_ascending(&leads)))?;
        }
        Ok(())
    }
}

/// Gives one game of a segment the positions of another. Crowds stay as they are known: a position
/// that is no term is found through the leads, however many games come to reach it.
pub(super) fn replace(
    db: &Connection,
    segment: &Segment,
    game: u32,
    [old, new]: [&Entry; 2],
) -> Result<(), Error> {
    if old.stored.course == new.stored.course {
        return Ok(());
    }
    for (entry, is_added) in [(old, false), (new, true)] {
        // Of a repeated position, the first time counts.
        let firsts = BTreeMap::from_iter(entry.visits.iter().rev().map(|it| (it.key, it.next)));
        for (key, next) in firsts {
            if let Some(stored) = read_common(db, segment, key, true)? {
                let visit = is_added.then_some(next);
                recount(key, &stored, (game, entry.result), visit)?.store(db, segment)?;
            } else if !is_added {
                set_lead(db, segment, key, game, false)?;
            }
        }
        for &(skeleton, _) in &entry.skeletons {
            set_lead(db, segment, skeleton, game, is_added)?;
        }
    }
    Ok(())
}

/// A crowd with a game that plays this `visit` there, or else without it.
fn recount(
    key: u64,
    [games, moves, choices]: &[Vec<u8>; 3],
    (game, result): (u32, GameResult),
    visit: Option<Rank>,
) -> Result<Common, Error> {
    let (mut tallies, mut choices, mut visits) =
        (Tallies::default(), BitReader::new(choices), Vec::new());
    tallies.add_packed(moves)?;
    let (ranks, width) = (Vec::from_iter(tallies.0.keys().copied()), tallies.width());
    for game in unpacked(games)? {
        visits.push((game, *ranks.get(choices.take(width)? as usize).ok_or(Error::Damaged)?));
    }
    match (visits.binary_search_by_key(&game, |it| it.0), visit) {
        (Ok(place), None) => tallies.remove_game(visits.remove(place).1, result)?,
        (Err(place), Some(next)) => {
            visits.insert(place, (game, next));
            tallies.add_game(next, result);
        }
        _ => return Err(Error::Damaged),
    }
    Ok(Common::new(key, visits.into_iter(), &tallies))
}

fn set_lead(
    db: &Connection,
    segment: &Segment,
    key: u64,
    game: u32,
    is_wanted: bool,
) -> Result<(), Error> {
    let (bucket, known) = locate(segment, key);
    let mut leads = read_bucket(db, bucket)?.map_or(Ok(Vec::new()), |it| unpacked(&it))?;
    let lead = known * segment.count + game;
    match (leads.binary_search(&lead), is_wanted) {
        (Ok(place), false) => _ = leads.remove(place),
        (Err(place), true) => leads.insert(place, lead),
        _ => return Ok(()),
    }
    let mut write = db.prepare_cached("INSERT OR REPLACE INTO buckets VALUES (?, ?)")?;
    Ok(write.execute((bucket, pack_ascending(&leads))).map(drop)?)
}

fn unpacked(packed: &[u8]) -> Result<Vec<u32>, Error> {
    let mut numbers = Vec::new();
    unpack_ascending(packed, |number| {
        numbers.push(number);
        true
    })?;
    Ok(numbers)
}

fn read_bucket(db: &Connection, id: i64) -> Result<Option<Vec<u8>>, Error> {
    let mut query = db.prepare_cached("SELECT leads FROM buckets WHERE id = ?")?;
    Ok(query.query_row([id], |row| row.get(0)).optional()?)
}

const fn lead(key: u64, game: u32) -> u64 {
    key >> GAME_BITS << GAME_BITS | game as u64
}

const fn game_of(lead: u64) -> u32 {
    (lead % (1 << GAME_BITS)) as u32
}

/// The ids of a segment's buckets start here.
pub(super) fn first_bucket(first_game: u32) -> i64 {
    i64::from(first_game) << GAME_BITS
}

/// The id of a key's bucket, and the bits by which it is known there.
fn locate(segment: &Segment, key: u64) -> (i64, u32) {
    let known = key >> (u64::BITS - LEAD_KEY_BITS - segment.bucket_bits.min(GAME_BITS));
    let bucket = first_bucket(segment.first) + (known >> LEAD_KEY_BITS).cast_signed();
    (bucket, (known % (1 << LEAD_KEY_BITS)) as u32)
}

/// Adds the segment's games that reach `target` to `found`, and how they went on to `tallies`.
/// Only those `among` some count. Without that or `found`, a crowd is not unpacked.
pub(super) fn search<G: Indexed>(
    db: &Connection,
    segment: &Segment,
    target: &G,
    among: Option<&Among>,
    mut found: Option<&mut FixedBitSet>,
    tallies: &mut Tallies,
) -> Result<(), Error> {
    if let Some([games, moves, choices]) =
        read_common(db, segment, target.exact_key(), among.is_some())?
    {
        if let Some(among) = among {
            return among.count([&games, &moves, &choices], found, tallies);
        }
        found.map_or(Ok(()), |found| terms::add_games(found, &games))?;
        return tallies.add_packed(&moves);
    }
    let mut suspects = leads_from(db, segment, target.exact_key())?;
    suspects.extend(leads_from(db, segment, target.skeleton_key())?);
    suspects.sort_unstable();
    suspects.dedup();
    suspects.retain(|&game| among.is_none_or(|it| it.games.contains(game as usize)));
    for game in suspects {
        let courses = Column::courses(db, segment.first + game)?;
        let course = Course::new(courses.of(segment.first + game)?)?;
        let result = course.result;
        if let Some(next) = course.reaches(target)? {
            tallies.add_game(next, result);
            found.iter_mut().for_each(|found| found.insert(game as usize));
        }
    }
    Ok(())
}

impl Among {
    /// Goes through a [`Common`] position as it is stored.
    fn count(
        &self,
        [games, moves, choices]: [&[u8]; 3],
        mut found: Option<&mut FixedBitSet>,
        tallies: &mut Tallies,
    ) -> Result<(), Error> {
        let (mut all, mut choices, mut is_sound) =
            (Tallies::default(), BitReader::new(choices), true);
        all.add_packed(moves)?;
        let (width, mut own) = (all.width(), vec![Tally::default(); all.0.len()]);
        unpack_ascending(games, |game| {
            let choice = if width == 0 { Some(0) } else { choices.take(width).ok() };
            match choice.and_then(|it| own.get_mut(it as usize)) {
                Some(tally) if self.games.contains(game as usize) => {
                    *tally += self.results[game as usize].into();
                    found.iter_mut().for_each(|found| found.insert(game as usize));
                }
                other => is_sound = other.is_some(),
            }
            is_sound
        })?;
        for (next, tally) in all.0.into_keys().zip(own).filter(|it| it.1.count > 0) {
            *tallies.0.entry(next).or_default() += tally;
        }
        if is_sound { Ok(()) } else { Err(Error::Damaged) }
    }
}

fn leads_from(db: &Connection, segment: &Segment, key: u64) -> Result<Vec<u32>, Error> {
    let ((bucket, known), mut games) = (locate(segment, key), Vec::new());
    if let Some(leads) = read_bucket(db, bucket)? {
        let wanted = known * segment.count..(known + 1) * segment.count;
        unpack_ascending(&leads, |lead| {
            games.extend(wanted.contains(&lead).then(|| lead - wanted.start));
            lead < wanted.end
        })?;
    }
    Ok(games)
}
