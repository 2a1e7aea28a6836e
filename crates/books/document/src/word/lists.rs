//! The numbers of a list's items. Word makes a list of "1. e4 e5" as it is typed, and then keeps the
//! move numbers nowhere in the text.

use std::collections::HashMap;

use super::{attribute, children, name, value};
use crate::markup::{Element, item_number};

const LEVELS: usize = 9;

pub(super) struct Lists<'a> {
    lists: HashMap<&'a str, &'a Element>,
    patterns: HashMap<&'a str, &'a Element>,
    /// The last number at each level, by the list's pattern, or by the list if it starts anew.
    counts: HashMap<(bool, &'a str), [Option<i64>; LEVELS]>,
}

impl<'a> Lists<'a> {
    pub(super) fn new(part: &'a Element) -> Self {
        let by_id =
            |kind, id| part.named(kind).filter_map(|it| Some((attribute(it, id)?, it))).collect();
        let (lists, patterns) = (by_id("num", "numid"), by_id("abstractnum", "abstractnumid"));
        Self { lists, patterns, counts: HashMap::new() }
    }

    /// What stands before the next item of a list. A bullet is left out.
    pub(super) fn next(&mut self, id: &str, level: usize) -> Option<String> {
        let (&id, &list) = self.lists.get_key_value(id).filter(|_| level < LEVELS)?;
        let (&pattern_id, &pattern) =
            self.patterns.get_key_value(value(list, &["abstractnumid"])?)?;
        let at = |parent: &'a Element, kind, level: usize| {
            children(parent)
                .find(|it| name(it) == kind && attribute(it, "ilvl") == Some(&level.to_string()))
        };
        let setting = |level, name| {
            let own = at(list, "lvloverride", level).and_then(|it| value(it, &["lvl", name]));
            own.or_else(|| value(at(pattern, "lvl", level)?, &[name]))
        };
        let anew = |level| value(at(list, "lvloverride", level)?, &["startoverride"]);
        let start = |level| {
            anew(level).or(setting(level, "start")).and_then(|it| it.parse().ok()).unwrap_or(1)
        };
        let is_own = (0..LEVELS).any(|level| anew(level).is_some());
        let counts = self.counts.entry((is_own, if is_own { id } else { pattern_id })).or_default();
        counts[level] = Some(counts[level].map_or(start(level), |last| last.saturating_add(1)));
        counts[level + 1..].fill(None);

        let is_numbered = !matches!(setting(level, "numfmt"), Some("bullet" | "none"));
        let mut text = setting(level, "lvltext").filter(|_| is_numbered)?.to_owned();
        for (level, count) in counts.iter().enumerate().take(level + 1) {
            let kind = match setting(level, "numfmt") {
                Some("lowerLetter") => "a",
                Some("upperLetter") => "A",
                Some("lowerRoman") => "i",
                Some("upperRoman") => "I",
                _ => "1",
            };
            let number = item_number(count.unwrap_or(start(level)), Some(kind));
            text =
                text.replacen(&format!("%{}", level + 1), number.trim_end_matches([' ', '.']), 1);
        }
        Some(text + " ")
    }
}
