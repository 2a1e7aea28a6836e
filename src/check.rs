//! `dufresne check`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;
use dufresne_book::{Finding, Severity};
use serde::Serialize;

use crate::arguments::Reading;
use crate::files;
use crate::report::{self, Status, counted};

/// Replay every move of some files, and report what is wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dufresne check games.pgn match.pdn
  dufresne check --json archive.pgn.zst")]
pub(crate) struct Check {
    /// Files of any format that Dufresne reads, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    reading: Reading,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct InFile<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    file: &'a str,
}

#[derive(Default)]
struct Totals {
    games: u64,
    plies: u64,
    findings: u64,
    errors: u64,
    warnings: u64,
}

impl Check {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        // A missing file must stop the command before half an object is printed. A pipe cannot be opened twice.
        for path in
            self.files.iter().filter(|path| !path.exists() || path.is_file() || path.is_dir())
        {
            files::open(path)?;
        }
        let (mut out, mut totals) = (BufWriter::new(io::stdout().lock()), Totals::default());
        // The findings come first, so that they need not be held until the counts are known.
        if self.json {
            write!(out, "{{\"findings\":[")?;
        }
        for path in &self.files {
            let ((input, bar), file) = (files::open(path)?, files::name(path));
            let done = dufresne_book::check(input, &self.reading.options(), |batch| {
                totals.games += batch.games;
                totals.plies += batch.plies;
                for finding in &batch.findings {
                    if self.json {
                        out.write_all(if totals.findings > 0 { b"," } else { b"" })?;
                        serde_json::to_writer(&mut out, &InFile { finding, file: &file })?;
                    }
                    totals.findings += 1;
                    totals.errors += u64::from(finding.is_error());
                    totals.warnings += u64::from(finding.severity == Severity::Warning);
                }
                if !self.json && !batch.findings.is_empty() {
                    bar.suspend(|| report::findings(Some(&file), &batch.findings));
                }
                Ok(())
            });
            done.with_context(|| format!("cannot check {file}"))?;
        }
        let Totals { games, plies, errors, warnings, .. } = totals;
        if self.json {
            writeln!(out, "],\"games\":{games},\"plies\":{plies}}}")?;
        } else {
            let (games, plies) = (counted(games, "game", "games"), counted(plies, "ply", "plies"));
            let (errors, warnings) =
                (counted(errors, "error", "errors"), counted(warnings, "warning", "warnings"));
            writeln!(out, "{games}, {plies}: {errors}, {warnings}")?;
        }
        out.flush()?;
        Ok(if errors > 0 { Status::InputHasErrors } else { Status::Done })
    }
}
