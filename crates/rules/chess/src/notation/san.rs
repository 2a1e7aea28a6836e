//! The fast path for standard algebraic notation, which is nearly all that files hold.

use crate::{Bitboard, Role, Square};

/// A move in standard algebraic notation with English letters, up to its target.
#[derive(Clone, Copy)]
pub(super) struct San {
    pub(super) head: &'static Head,
    pub(super) to: Square,
    pub(super) length: usize,
    /// The bytes that follow.
    pub(super) rest: u64,
}

/// What can stand before a move's target: nothing, `N`, `ex` or `Rax`.
#[derive(Clone, Copy)]
pub(super) struct Head {
    /// Its letters, and a 1 after them.
    key: u32,
    pub(super) origins: Bitboard,
    pub(super) role: Role,
    pub(super) says_capture: bool,
    /// Whether the count towards the fifty-move rule begins again.
    pub(super) resets_count: bool,
}

const HEAD_BITS: u32 = 9;

/// The factor was found by trial: no two heads share a slot.
#[inline(always)]
const fn slot(key: u32) -> usize {
    (key.wrapping_mul(0x355A_7B9B) >> (u32::BITS - HEAD_BITS)) as usize
}

/// The kind of move cannot be predicted, so it is looked up, and no branch asks for it.
static HEADS: [Head; 1 << HEAD_BITS] = {
    const LINES: &[u8] = b"abcdefgh12345678\0";
    let (origins, role) = (Bitboard::EMPTY, Role::Pawn);
    let none = Head { key: 0, origins, role, says_capture: false, resets_count: false };
    let (mut table, mut entry) = ([none; 1 << HEAD_BITS], 0);
    while entry < Role::ALL.len() * LINES.len() * 2 {
        let (role, line) = (Role::ALL[entry / 2 / LINES.len()], LINES[entry / 2 % LINES.len()]);
        let (is_pawn, says_capture) = (matches!(role, Role::Pawn), entry % 2 == 1);
        let mut key = if says_capture { 1 << 8 | b'x' as u32 } else { 1 };
        key = if line == 0 { key } else { key << 8 | line as u32 };
        key = if is_pawn { key } else { key << 8 | role.letter() as u32 };
        let origins = match line {
            b'a'..=b'h' => Bitboard::file(line - b'a'),
            b'1'..=b'8' => Bitboard::rank(line - b'1'),
            _ => Bitboard::ALL,
        };
        if !is_pawn || key == 1 || says_capture && line.is_ascii_lowercase() {
            assert!(table[slot(key)].key == 0);
            let resets_count = is_pawn || says_capture;
            table[slot(key)] = Head { key, origins, role, says_capture, resets_count };
        }
        entry += 1;
    }
    table
};

impl San {
    /// Reads the start of these bytes, the first being the lowest. Castling is left out.
    #[inline(always)]
    pub(super) fn scan(word: u64) -> Option<Self> {
        const LETTER_BITS: u64 = u64::from_le_bytes([0x40; 8]);
        // The target's file should be the first letter that no other follows within two places.
        let head_bits = (word & !(word >> 8 | word >> 16) & LETTER_BITS).trailing_zeros() & 56;
        let key = word & ((1 << head_bits) - 1) | 1 << head_bits;
        let (head, rest) = (&HEADS[slot(key as u32)], word >> head_bits);
        let target = (rest as u32).wrapping_sub(u16::from_le_bytes(*b"a1").into());
        (u64::from(head.key) == key && target & 0xF8F8 == 0).then(|| Self {
            head,
            to: Square::from_index((target | target >> 5) as u8),
            length: head_bits as usize / 8 + 2,
            rest: rest >> 16,
        })
    }
}

/// Whether a word begins with castling on the king's side or the queen's, and that length.
#[inline(always)]
pub(super) const fn castling(word: [u8; 8]) -> Option<(bool, usize)> {
    match word {
        [b'O', b'-', b'O', b'-', b'O', ..] => Some((false, 5)),
        [b'O', b'-', b'O', ..] => Some((true, 3)),
        _ => None,
    }
}

/// Whether a move is complete if this byte follows it.
#[inline(always)]
pub(super) fn ends_move(byte: u8) -> bool {
    static ENDS: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < table.len() {
            table[byte] = matches!(byte as u8, b' ' | b'\n' | b')' | b'!' | b'?' | b'{');
            byte += 1;
        }
        table
    };
    ENDS[usize::from(byte)]
}
