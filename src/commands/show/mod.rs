//! `dufresne show`

mod boards;
mod json;
mod text;

use std::path::PathBuf;

use dufresne_actions::{DataFolder, files};

use crate::commands::arguments::{Reading, Writing};
use crate::terminal::input;
use crate::terminal::report::{self, Status};

/// Print a book, with its diagrams
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dufresne show study.pgn --notation figurine
  dufresne show --json problems.pdn")]
pub(crate) struct Show {
    /// A file of any format that Dufresne reads, or - for standard input
    file: PathBuf,

    #[command(flatten)]
    writing: Writing,

    #[command(flatten)]
    reading: Reading,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    pub(crate) fn run(self, data: &DataFolder) -> anyhow::Result<Status> {
        let (book, findings) = input::load(&self.file, &self.reading.options(data))?;
        if self.json {
            report::json(&json::BookJson::new(&book, &findings))?;
        } else {
            text::print(&book, &self.writing)?;
            report::findings(Some(&files::name(&self.file)), &findings);
        }
        Ok(Status::of(&findings))
    }
}
