//! What the standards do not allow in a tag is written another way, and restored on reading.

use std::collections::HashSet;

use dufresne_game::{Family, GameResult};
use dufresne_model::{Section, Tags};

use crate::dates::standard_date;
use crate::escape::push_tag_value;

/// `DateAsGiven` has a date that the standard spells otherwise, and likewise `ResultAsGiven`.
const AS_GIVEN: &str = "AsGiven";
/// `OtherTag1` has `name=value`, for a name that is not allowed or that a later tag has too.
const OTHER: &str = "OtherTag";
/// `Site_Continued1` has more of a value that is too long for one line.
const CONTINUED: &str = "_Continued";
const DATES: [&str; 3] = ["Date", "EventDate", "UTCDate"];
const VALUE_BYTES: usize = 180;
const NAME_BYTES: usize = 40;

fn is_allowed(name: &str, family: Family) -> bool {
    let begins_well = match family {
        Family::Chess => name.starts_with(|it: char| it.is_ascii_alphanumeric()),
        Family::Draughts => name.starts_with(|it: char| it.is_ascii_uppercase()),
    };
    let is_ours = name.starts_with(OTHER) || name.contains(CONTINUED);
    let is_plain = name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    begins_well && is_plain && !is_ours && name.len() <= NAME_BYTES
}

/// Appends a section's tags, a line for each.
pub(crate) fn write(out: &mut String, tags: &Tags, section: &Section) {
    let (family, mut later) = (section.variant().family(), HashSet::new());
    let mut all = Vec::from_iter(tags.iter().map(|it| (it, true)));
    all.iter_mut().rev().for_each(|((name, _), is_last)| *is_last = later.insert(*name));
    let (mut others, mut as_given) = (0, String::new());
    for ((name, value), is_last) in all {
        let standard = match name {
            _ if !is_last || !is_allowed(name, family) => {
                others += 1;
                push_tag(out, &format!("{OTHER}{others}"), &format!("{name}={value}"));
                continue;
            }
            "Result" if family == Family::Chess => section.result.name().to_owned(),
            _ if DATES.contains(&name) => standard_date(value),
            _ => {
                push_tag(out, name, value);
                continue;
            }
        };
        push_tag(out, name, &standard);
        if standard != value && !later.contains(&*format!("{name}{AS_GIVEN}")) {
            push_tag(&mut as_given, &format!("{name}{AS_GIVEN}"), value);
        }
    }
    *out += &as_given;
}

fn push_tag(out: &mut String, name: &str, mut value: &str) {
    for part in 0.. {
        let mut length = value.floor_char_boundary(VALUE_BYTES);
        let start = out.len();
        loop {
            out.extend(["[", name]);
            out.extend((part > 0).then(|| format!("{CONTINUED}{part}")));
            *out += " \"";
            let opening = out.len();
            push_tag_value(out, &value[..length]);
            if out.len() - opening <= VALUE_BYTES {
                break;
            }
            out.truncate(start);
            length = value.floor_char_boundary(length / 2);
        }
        *out += "\"]\n";
        value = &value[length..];
        if value.is_empty() {
            return;
        }
    }
}

/// The tags as they were before [`write`]. A tag that is only said again is dropped.
pub(crate) fn restore(written: impl Iterator<Item = (String, String)>) -> Tags {
    const MOST_COMPARED: usize = 50;
    let is_numbered = |it: &str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit());
    let mut all: Vec<(String, String)> = Vec::with_capacity(written.size_hint().0);
    for (name, value) in written {
        let whole = name.contains('_').then(|| name.rsplit_once(CONTINUED)).flatten();
        let whole = whole.filter(|it| is_numbered(it.1)).map(|it| it.0);
        let is_said =
            all.len() < MOST_COMPARED && all.iter().any(|it| it.0 == name && it.1 == value);
        match all.last_mut() {
            Some(last) if whole == Some(&last.0) => last.1 += &value,
            _ if is_said => {}
            _ => all.push((name, value)),
        }
    }
    let mut has_given = false;
    for tag in &mut all {
        has_given |= tag.0.ends_with(AS_GIVEN);
        if tag.0.strip_prefix(OTHER).is_some_and(is_numbered)
            && let Some((name, value)) = tag.1.split_once('=')
        {
            *tag = (name.to_owned(), value.to_owned());
        }
    }
    let mut tags = Tags::from_iter(all);
    for name in DATES.into_iter().chain(["Result"]).filter(|_| has_given) {
        let given_name = format!("{name}{AS_GIVEN}");
        // Another program may have changed the tag since.
        let still_holds = |given: &&str| match name {
            "Result" => tags.get(name) == Some(GameResult::Unknown.name()),
            _ => tags.get(name) == Some(&standard_date(given)),
        };
        if let Some(given) = tags.get(&given_name).filter(still_holds).map(str::to_owned) {
            tags.remove(&given_name);
            tags.set(name, given);
        }
    }
    tags
}
