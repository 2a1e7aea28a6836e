//! `dufresne convert`

use std::io;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use dufresne_actions::DataFolder;
use dufresne_actions::files;
use dufresne_formats::{write_for_pdn, write_section};
use dufresne_game::Family;
use dufresne_model::Section;

use super::arguments::Reading;
use super::destination::{self, Destination};
use crate::terminal::input;
use crate::terminal::report::{self, Status};

/// Write any book as PGN (chess) or PDN (draughts)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dufresne convert collection.bin -o collection.pgn
  dufresne convert games.pdn -o - --notation algebraic")]
pub(crate) struct Convert {
    /// A file of any format that Dufresne reads, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,

    #[command(flatten)]
    destination: Destination,

    /// Keep both games in one PDN file, in their order, instead of making a file for each
    #[arg(long)]
    one_file: bool,

    #[command(flatten)]
    reading: Reading,
}

impl Convert {
    pub(crate) fn run(self, data: &DataFolder) -> anyhow::Result<Status> {
        let is_pgn = self.destination.family()? == Some(Family::Chess);
        ensure!(!(self.one_file && is_pgn), "only PDN can hold both games, so write a .pdn file");
        let ((input, bar), file) = (input::open(&self.input)?, files::name(&self.input));
        let mut outputs = self.destination.create(data, Some(&self.input))?;
        let (mut status, mut failure) = (Status::Done, None);

        let notation = self.destination.writing.notation;
        let write = |section: Section| match self.one_file {
            true => (Family::Draughts, write_for_pdn(&section, notation)),
            false => (section.variant().family(), write_section(&section, notation)),
        };
        let done = dufresne_reader::stream(
            input,
            &self.reading.options(data).beside(&self.input),
            write,
            |batch| {
                status = status.max(Status::of(&batch.findings));
                if !batch.findings.is_empty() {
                    bar.suspend(|| report::findings(Some(&file), &batch.findings));
                }
                failure = batch
                    .sections
                    .iter()
                    .try_for_each(|(family, text)| outputs.write(*family, text))
                    .err();
                if failure.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
            },
        );
        failure.map_or_else(|| done.with_context(|| format!("cannot read {file}")), Err)?;
        destination::finish(outputs).map(|()| status)
    }
}
