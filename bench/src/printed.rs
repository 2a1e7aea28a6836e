//! Opening a PDF or a scan that has not been seen before, beside Poppler's programs.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use pico_args::Arguments;
use tempfile::TempDir;

use crate::memory::{Measured, measured};
use crate::programs;
use crate::race::{Lap, Race};

pub fn opening(arguments: &mut Arguments) -> Result<Vec<Race>> {
    let (book, ours): (PathBuf, _) = (arguments.value_from_str("--pdf")?, programs::dufresne()?);
    let recognition: String = arguments.opt_value_from_str("--ocr")?.unwrap_or("none".into());
    let facts = programs::output(Command::new("pdfinfo").arg(&book))?;
    let pages = facts.lines().find_map(|it| it.strip_prefix("Pages:")?.trim().parse().ok());
    let count = pages.context("pdfinfo names no number of pages")?;

    let own = book.clone();
    let show = move || -> Result<Measured> {
        let (data, mut command) = (TempDir::new()?, Command::new(&ours));
        command.args(["show", "--json", "--ocr", &recognition, "--data"]).args([data.path(), &own]);
        measured(command.stderr(Stdio::null()))
    };
    println!("{count} pages in {:.0} MB", show()?.megabytes);
    let peer = |name: &'static str, options: &'static [&str], last: &'static [&str]| {
        let book = book.clone();
        move || {
            let mut command = Command::new(name);
            command.args(options).arg(&book).args(last).stdout(Stdio::null());
            Lap::of(|| Ok(command.status().map(|_| count)?))
        }
    };
    Ok(vec![
        Race::new("A PDF opened", "pages")
            .with("Dufresne", move || Ok(Lap { count, seconds: show()?.seconds }))
            .with("pdftotext", peer("pdftotext", &["-layout"], &["-"]))
            .with("pdftoppm", peer("pdftoppm", &["-r", "200", "-gray"], &[])),
    ])
}
