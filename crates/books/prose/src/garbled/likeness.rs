//! How nearly a recognised text reads as a spelling. Costs are tenths of the logarithm of the odds against.

use dufresne_document::UNCLEAR_FIGURINE;

use super::signs::{Sign, Signs, is_figurine};

/// For each printed sign, those that it is often taken for.
const CONFUSED: [(char, &str); 31] = [
    ('0', "OoQD"),
    ('1', "lI|i!7t]L"),
    ('2', "Zz?7"),
    ('3', "85§sS$"),
    ('4', "Ad+1h"),
    ('5', "Ss$§368H"),
    ('6', "Gb058é"),
    ('7', "T?/1z"),
    ('8', "3B&S§s6$"),
    ('9', "gq"),
    ('a', "sedo42&"),
    ('b', "h6D5"),
    ('c', "e¢€<(o©"),
    ('d', "a4cl0"),
    ('e', "c€é¢o2@a"),
    ('f', "£t{[1lirI/"),
    ('g', "98qes2z¢&"),
    ('h', "bnkl"),
    ('x', "*«<zX%:>"),
    ('-', "~=_."),
    ('+', "t4-f#*†"),
    ('O', "0oQD"),
    ('K', "XRE"),
    ('Q', "O0@G9Y"),
    ('R', "KBPE"),
    ('B', "8R3EH"),
    ('N', "MWH"),
    ('P', "FpR"),
    ('t', "ilf1r{"),
    ('=', "-:"),
    ('#', "+H"),
];

const SIMILAR: i32 = 9;
const UNLIKE: i32 = 33;
/// For a piece that is taken for some sign, for another figurine, and for another piece's letter.
const BLURRED_PIECE: i32 = 16;
const OTHER_FIGURINE: i32 = 20;
/// For a move that runs into the next word.
const GLUED: i32 = 18;
pub(super) const NEVER: i32 = 1_000;
/// No spelling has more signs, nor is any stretched over more.
const LONGEST: usize = 20;

fn exchange(printed: char, seen: &Sign) -> i32 {
    let plain = seen.plain;
    match printed {
        _ if printed == plain || seen.piece == Some(printed) => 0,
        _ if plain.is_whitespace() => NEVER,
        _ if is_figurine(printed) && plain == UNCLEAR_FIGURINE => 2,
        _ if is_figurine(printed) && is_figurine(plain) => OTHER_FIGURINE,
        _ if is_figurine(printed) && seen.piece.is_none() && !matches!(plain, 'a'..='h') => {
            BLURRED_PIECE
        }
        _ if printed.eq_ignore_ascii_case(&plain) && !is_figurine(printed) => SIMILAR,
        _ if CONFUSED.iter().any(|it| it.0 == printed && it.1.contains(plain)) => SIMILAR,
        _ => UNLIKE,
    }
}

/// For a sign that was seen where none is printed, after `before` and before `next`.
fn surplus(seen: char, [before, next]: [Option<char>; 2], is_spaced: bool) -> i32 {
    // One sign is often seen twice, as two that are like it.
    let echoes = |own: char| {
        own.eq_ignore_ascii_case(&seen)
            || CONFUSED.iter().any(|it| it.0 == own && it.1.contains(seen))
    };
    match seen {
        '\n' | '\t' => NEVER,
        '-' if before == Some('-') => 3,
        ' ' if before.is_none() || next.is_none() => NEVER,
        ' ' => {
            if is_spaced {
                0
            } else {
                6
            }
        }
        '.' if is_spaced && next.is_some() && before.is_some() => 0,
        _ if is_figurine(seen) => UNLIKE,
        _ if before
            .into_iter()
            .chain(next)
            .any(|it| echoes(it) || is_figurine(it) && !matches!(seen, 'a'..='h' | 'x')) =>
        {
            11
        }
        _ if seen.is_alphanumeric() => 24,
        _ => 10,
    }
}

const fn lack(printed: char) -> i32 {
    match printed {
        '-' | '=' => 8,
        'x' => 18,
        '♔'..='♙' => 24,
        _ => 30,
    }
}

/// The least cost at which the signs from `at` on read as `spelling`, and where they then end.
/// `is_spaced` if the book may put spaces within a move.
pub(super) fn cost(spelling: &[char], signs: &Signs, at: usize, is_spaced: bool) -> (i32, usize) {
    let spelling = &spelling[..spelling.len().min(LONGEST)];
    // For each beginning of the spelling, its cost by the signs so far.
    let mut costs = [0; LONGEST + 1];
    (0..spelling.len()).for_each(|index| costs[index + 1] = costs[index] + lack(spelling[index]));
    let mut best = (NEVER, at + 1);
    for (end, seen) in (at + 1..).zip(&signs.all[at..]).take(2 * spelling.len() + 2) {
        let around = |index: usize| {
            [index.checked_sub(1).map(|it| spelling[it]), spelling.get(index).copied()]
        };
        let mut before = costs[0];
        costs[0] += surplus(seen.plain, around(0), is_spaced);
        for (index, &printed) in spelling.iter().enumerate() {
            let ways = [
                before + exchange(printed, seen),
                costs[index] + lack(printed),
                costs[index + 1] + surplus(seen.plain, around(index + 1), is_spaced),
            ];
            before =
                std::mem::replace(&mut costs[index + 1], ways.into_iter().fold(NEVER, i32::min));
        }
        let next = signs.plain(end);
        let is_glued = next.is_alphanumeric() && !(next == 'c' && signs.plain(end + 1) == 'h')
            || next == '-'
                && signs.plain(end + 1).is_alphanumeric()
                && signs.plain(end + 2).is_alphanumeric();
        let own = costs[spelling.len()] + if is_glued { GLUED } else { 0 };
        if own < best.0 && !seen.plain.is_whitespace() {
            best = (own, end);
        }
        if costs[..=spelling.len()].iter().all(|&it| it >= best.0) {
            break;
        }
    }
    best
}
