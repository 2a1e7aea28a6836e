//! Groups millions of values by their keys, which are spread evenly.

/// The high bits of a key choose a pile, so that each is sorted within a cache.
const PILE_BITS: u32 = 9;

pub(super) struct ByKey(Vec<Vec<u128>>);

/// The values of one key.
type Values<'a> = std::iter::Map<std::slice::Iter<'a, u128>, fn(&u128) -> u64>;

impl ByKey {
    pub(super) fn new() -> Self {
        Self(vec![Vec::new(); 1 << PILE_BITS])
    }

    #[inline]
    pub(super) fn push(&mut self, key: u64, value: u64) {
        let pile = &mut self.0[(key >> (u64::BITS - PILE_BITS)) as usize];
        pile.push(u128::from(key) << u64::BITS | u128::from(value));
    }

    /// Shows `visit` each key with its values, both in ascending order.
    #[inline]
    pub(super) fn each(self, mut visit: impl FnMut(u64, Values<'_>)) {
        let key = |pair: &u128| (pair >> u64::BITS) as u64;
        for mut pile in self.0 {
            pile.sort_unstable();
            for sharing in pile.chunk_by(|one, other| key(one) == key(other)) {
                visit(key(&sharing[0]), sharing.iter().map(|&pair| pair as u64));
            }
        }
    }
}
