//! `dufresne library add`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use dufresne_actions::DataFolder;
use dufresne_actions::files;
use dufresne_model::{Finding, Severity};
use serde::Serialize;

use crate::commands::arguments::Reading;
use crate::terminal::input;
use crate::terminal::report::{self, Status, counted};

/// More than this are only counted, so that a huge faulty file needs no more memory.
const MOST_LISTED: usize = 10_000;
const GAMES_NAMED: usize = 20;

/// Add the games of some files, except those that the library has
#[derive(clap::Args)]
#[command(after_help = "An import that was stopped goes on where it was when you run it again.

Example:
  dufresne library add club.pgn archive.pgn.zst match.pdn")]
pub(super) struct Add {
    /// Files of any format that Dufresne reads, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    reading: Reading,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Summary {
    added: u64,
    duplicates: u64,
    merged: u64,
    findings: Vec<InFile>,
}

#[derive(Serialize)]
struct InFile {
    #[serde(flatten)]
    finding: Finding,
    file: String,
}

impl Add {
    pub(super) fn run(self, data: &DataFolder) -> anyhow::Result<Status> {
        input::ensure_readable(&self.files)?;
        let mut library = data.library()?;
        let (mut summary, mut status) = (Summary::default(), Status::Done);
        for path in &self.files {
            let ((input, bar), file) = (input::open(path)?, files::name(path));
            let source = path.file_name().filter(|_| !files::is_standard(path));
            let source = source.map_or(file.as_str().into(), |name| name.to_string_lossy());
            let mut faulty = FaultyGames::default();
            let options = self.reading.options(data).beside(path);
            let done = library.add(&source, input, &options, |_, findings| {
                status = status.max(Status::of(findings));
                findings.iter().for_each(|finding| faulty.note(finding));
                if self.json {
                    let room = MOST_LISTED - summary.findings.len();
                    let listed = findings.iter().take(room).cloned();
                    summary
                        .findings
                        .extend(listed.map(|finding| InFile { finding, file: file.clone() }));
                } else if !findings.is_empty() {
                    bar.suspend(|| report::findings(Some(&file), findings));
                }
                Ok(())
            });
            bar.finish_and_clear();
            let done = done.with_context(|| format!("cannot add all of {file}"))?;
            summary.added += done.added;
            summary.duplicates += done.duplicates;
            summary.merged += done.merged;
            if !self.json {
                let added = counted(done.added, "game", "games");
                let skipped = counted(done.duplicates - done.merged, "duplicate", "duplicates");
                let merged = (done.merged > 0)
                    .then(|| format!(", {} merged", counted(done.merged, "copy", "copies")));
                let merged = merged.unwrap_or_default();
                writeln!(io::stdout(), "{file}: {added} added, {skipped} skipped{merged}{faulty}")?;
            }
        }
        if self.json {
            report::json(&summary)?;
        }
        Ok(status)
    }
}

/// The games of a file that have errors or warnings, by their numbers in it.
#[derive(Default)]
struct FaultyGames {
    named: Vec<String>,
    last: Option<u64>,
    count: u64,
}

impl FaultyGames {
    fn note(&mut self, finding: &Finding) {
        let game = finding.section.filter(|_| finding.severity != Severity::Note);
        if let Some(game) = game.filter(|&game| self.last.replace(game) != Some(game)) {
            self.count += 1;
            self.named.extend((self.named.len() < GAMES_NAMED).then(|| game.to_string()));
        }
    }
}

impl std::fmt::Display for FaultyGames {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (games, more) = (self.named.join(", "), self.count - self.named.len() as u64);
        match (self.count, more) {
            (0, _) => Ok(()),
            (1, _) => write!(out, "; findings in game {games}"),
            (_, 0) => write!(out, "; findings in games {games}"),
            _ => write!(out, "; findings in games {games} and {more} more"),
        }
    }
}
