//! Puts a game in a file.

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::ensure;
use dufresne_game::Variant;

use super::contest::extension;
use crate::files::Output;

const SECONDS_IN_A_DAY: u64 = 86_400;

pub(super) fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    Output::save(path, text.as_bytes())
}

/// Refuses a name that promises the other game's format.
pub(super) fn check_name(path: &Path, variant: Variant) -> anyhow::Result<()> {
    let (given, own) =
        (path.extension().unwrap_or_default().to_ascii_lowercase(), extension(variant));
    let is_other = given != own && (given == "pgn" || given == "pdn");
    let better = path.with_extension(own);
    ensure!(
        !is_other,
        "{} is saved as {}: try {}",
        variant.title(),
        own.to_uppercase(),
        better.display()
    );
    Ok(())
}

/// The first of `game.pgn`, `game-2.pgn` and so on that is not taken.
pub(super) fn free_name(variant: Variant) -> PathBuf {
    let numbered = (2..).map(|number| format!("game-{number}"));
    let stems = ["game".to_owned()].into_iter().chain(numbered);
    let mut names = stems.map(|stem| PathBuf::from(stem).with_extension(extension(variant)));
    names.find(|name| !name.exists()).unwrap_or_default()
}

/// Today in UTC, as a `Date` tag has it.
pub(crate) fn today() -> String {
    let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    date(seconds / SECONDS_IN_A_DAY)
}

fn date(mut days_since_1970: u64) -> String {
    let (mut year, mut month) = (1970_u32, 1);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days_since_1970 < length {
            return format!("{year}.{month:02}.{:02}", days_since_1970 + 1);
        }
        days_since_1970 -= length;
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_know_leap_years() {
        assert_eq!(
            [0, 11_016, 20_088].map(super::date),
            ["1970.01.01", "2000.02.29", "2024.12.31"]
        );
    }
}
