//! The hash table: what earlier searches of a position found.

use crate::score::is_decisive;

/// What a stored score says about the true one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub(super) score: i32,
    pub(super) bound: Bound,
    pub(super) depth: i32,
    /// The best move's place among the legal moves, which serves every game alike.
    pub(super) best: Option<usize>,
}

impl Entry {
    /// Whether the score answers a search with this window.
    pub(super) fn settles(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::AtMost => self.score <= alpha,
            Bound::AtLeast => self.score >= beta,
            Bound::Exact => true,
        }
    }
}

/// A key and a packed entry. All zeros is empty, so the system need not touch unused memory.
type Slot = [u64; 2];

/// Each position has a pair of slots: one keeps the deepest entry of this search, one the latest.
pub(crate) struct Table {
    slots: Vec<Slot>,
    age: u8,
}

impl Table {
    pub(crate) fn new(megabytes: usize) -> Self {
        let pairs = (megabytes.saturating_mul(1 << 20) / size_of::<[Slot; 2]>()).max(1);
        Self { slots: vec![[0; 2]; 2 * pairs], age: 0 }
    }

    pub(crate) fn clear(&mut self) {
        self.slots.fill([0; 2]);
    }

    pub(super) fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    fn pair(&self, key: u64) -> usize {
        2 * ((u128::from(key) * (self.slots.len() / 2) as u128) >> 64) as usize
    }

    pub(super) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let pair = &self.slots[self.pair(key)..][..2];
        let (entry, _) = unpack(pair.iter().find(|slot| slot[0] == key)?[1]);
        Some(Entry { score: nearer_by(entry.score, -(ply as i32)), ..entry })
    }

    pub(super) fn put(&mut self, key: u64, ply: usize, entry: Entry) {
        let first = self.pair(key);
        let [kept_key, kept] = self.slots[first];
        let (kept, age) = unpack(kept);
        let replaces = kept_key == key || age != self.age || entry.depth >= kept.depth;
        let entry = Entry { score: nearer_by(entry.score, ply as i32), ..entry };
        self.slots[first + usize::from(!replaces)] = [key, pack(entry, self.age)];
    }
}

/// The search counts a win's distance from the root, and the table from the stored position.
fn nearer_by(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

fn pack(entry: Entry, age: u8) -> u64 {
    let best = entry.best.map_or(0, |index| index as u16 + 1);
    u64::from(entry.score as u16)
        | u64::from(best) << 16
        | u64::from(entry.depth as u8) << 32
        | (entry.bound as u64) << 40
        | u64::from(age) << 48
}

fn unpack(word: u64) -> (Entry, u8) {
    let entry = Entry {
        score: (word as i16).into(),
        best: usize::from((word >> 16) as u16).checked_sub(1),
        depth: ((word >> 32) as u8).into(),
        bound: [Bound::AtMost, Bound::AtLeast, Bound::Exact, Bound::Exact]
            [(word >> 40) as usize & 3],
    };
    (entry, (word >> 48) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::lost_at;

    #[test]
    fn a_loss_keeps_its_distance_from_the_stored_position() {
        let mut table = Table::new(1);
        table.put(7, 4, Entry { score: lost_at(9), bound: Bound::Exact, depth: 5, best: Some(0) });
        let entry = table.get(7, 2).unwrap();
        assert_eq!((entry.score, entry.depth, entry.best), (lost_at(7), 5, Some(0)));
        assert!(table.get(8, 2).is_none());
    }
}
