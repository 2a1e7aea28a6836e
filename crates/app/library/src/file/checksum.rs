//! The checksum at the end of each page of the file.

use std::cell::RefCell;
use std::collections::HashSet;

use twox_hash::XxHash3_64;

pub(super) const PAGE_BYTES: usize = 4096;
pub(super) const SUM_BYTES: usize = 8;
const SUM_AT: usize = PAGE_BYTES - SUM_BYTES;

pub(super) type Page = [u8; PAGE_BYTES];

thread_local! {
    /// Pages that no bit mends, by their true and stored sums, since one may be read thousands of times.
    static HOPELESS: RefCell<HashSet<[u64; 2]>> = RefCell::default();
}

/// What a page was found to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Sound,
    /// One bit was wrong, and has been put right.
    Mended,
    Damaged,
}

/// The page's number counts too, so a page that was written to the wrong place is noticed.
fn sum(page: &Page, number: u64) -> u64 {
    XxHash3_64::oneshot_with_seed(number, &page[..SUM_AT])
}

pub(super) fn stamp(page: &mut Page, number: u64) {
    let sum = sum(page, number);
    page[SUM_AT..].copy_from_slice(&sum.to_le_bytes());
}

/// SQLite and its log hold pages without their sums.
pub(super) fn unstamp(page: &mut Page) {
    page[SUM_AT..].fill(0);
}

pub(super) fn is_unstamped(page: &Page) -> bool {
    page[SUM_AT..] == [0; SUM_BYTES]
}

/// Tests a page. A single flipped bit is found by trying each, which takes some milliseconds.
pub(super) fn test(page: &mut Page, number: u64) -> State {
    let stored = page.last_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
    let own = sum(page, number);
    match (own ^ stored).count_ones() {
        0 => return State::Sound,
        1 => return State::Mended,
        _ if HOPELESS.with_borrow(|it| it.contains(&[own, stored])) => return State::Damaged,
        _ => {}
    }
    for bit in 0..SUM_AT * 8 {
        page[bit / 8] ^= 1 << (bit % 8);
        if sum(page, number) == stored {
            return State::Mended;
        }
        page[bit / 8] ^= 1 << (bit % 8);
    }
    HOPELESS.with_borrow_mut(|it| it.insert([own, stored]));
    State::Damaged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_flipped_bit_is_mended_and_two_or_a_wrong_place_are_damage() {
        let mut sound: Page = std::array::from_fn(|at| (at * 7) as u8);
        stamp(&mut sound, 5);
        for byte in [0, 2000, SUM_AT - 1, SUM_AT] {
            let mut page = sound;
            page[byte] ^= 4;
            assert_eq!(test(&mut page, 5), State::Mended);
            assert_eq!(page[..SUM_AT], sound[..SUM_AT]);
        }
        assert_eq!([5, 6].map(|it| test(&mut { sound }, it)), [State::Sound, State::Damaged]);
        sound[9] ^= 3;
        assert_eq!(test(&mut sound, 5), State::Damaged);
    }
}
