//! `dufresne convert`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use dufresne_book::{Section, write_section};
use dufresne_game::Family;

use crate::arguments::{Reading, Writing};
use crate::files::{self, Output};
use crate::report::{self, Status};

/// Write any book as PGN (chess) or PDN (draughts)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dufresne convert collection.bin -o collection.pgn
  dufresne convert games.pdn -o - --notation algebraic")]
pub(crate) struct Convert {
    /// A file of any format that Dufresne reads, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// The format, where OUT's extension does not give it
    #[arg(long, ignore_case = true, value_name = "FORMAT")]
    to: Option<Format>,

    #[command(flatten)]
    writing: Writing,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Pgn,
    Pdn,
}

impl Format {
    const fn of(family: Family) -> Self {
        match family {
            Family::Chess => Self::Pgn,
            Family::Draughts => Self::Pdn,
        }
    }

    const fn extension(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Pdn => "pdn",
        }
    }
}

/// The file that was asked for, and a sibling for the sections of the other game.
struct Outputs<'a> {
    command: &'a Convert,
    /// Missing when standard output takes whatever comes.
    format: Option<Format>,
    main: Output,
    has_written: bool,
    sibling: Option<(Family, PathBuf, Output)>,
}

impl Convert {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let format = self.format()?;
        let ((input, bar), file) = (files::open(&self.input)?, files::name(&self.input));
        let main = Output::create(&self.output)?;
        let mut outputs =
            Outputs { command: &self, format, main, has_written: false, sibling: None };
        let (mut status, mut failure) = (Status::Done, None);

        let notation = self.writing.notation;
        let write =
            |section: Section| (section.variant().family(), write_section(&section, notation));
        let done = dufresne_book::stream(input, &self.reading.options(), write, |batch| {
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
        });
        failure.map_or_else(|| done.with_context(|| format!("cannot read {file}")), Err)?;
        outputs.finish().map(|()| status)
    }

    fn format(&self) -> anyhow::Result<Option<Format>> {
        let extension = self.output.extension().unwrap_or_default();
        let named = [Format::Pgn, Format::Pdn]
            .into_iter()
            .find(|it| extension.eq_ignore_ascii_case(it.extension()));
        let format = self.to.or(named);
        ensure!(
            format.is_some() || files::is_standard(&self.output),
            "cannot tell the format of {}: end its name in .pgn or .pdn, or give --to",
            self.output.display()
        );
        if let (Some(format), Some(notation)) = (format, self.writing.notation) {
            let family = notation.family();
            ensure!(
                Format::of(family) == format,
                "{notation} notation is for {family}, and this is a .{} file",
                format.extension()
            );
        }
        Ok(format)
    }
}

impl Outputs<'_> {
    fn write(&mut self, family: Family, text: &str) -> anyhow::Result<()> {
        if self.format.is_none_or(|format| format == Format::of(family)) {
            self.has_written = true;
            return self.main.write(text.as_bytes());
        }
        let (_, _, sibling) = match &mut self.sibling {
            Some(sibling) => sibling,
            missing => {
                let (out, extension) = (&self.command.output, Format::of(family).extension());
                ensure!(
                    !files::is_standard(out),
                    "the book holds {family}, which is written with --to {extension}"
                );
                let path = out.with_extension(extension);
                missing.insert((family, path.clone(), Output::create(&path)?))
            }
        };
        sibling.write(text.as_bytes())
    }

    /// Where nothing could be read, an older file is not replaced by an empty one.
    fn finish(self) -> anyhow::Result<()> {
        let Some((family, path, sibling)) = self.sibling else {
            return if self.has_written { self.main.finish() } else { Ok(()) };
        };
        let Convert { input, output, .. } = self.command;
        if !self.has_written {
            bail!(
                "the book is {family}, so write it to a .{} file",
                Format::of(family).extension()
            );
        }
        // The user did not name the sibling, so only an earlier conversion's may be replaced.
        let is_free = !path.exists() || output.exists() && !is_same_file(&path, input);
        ensure!(
            is_free && path != *output,
            "the book also holds {family}, which would replace {}; choose another name",
            path.display()
        );
        sibling.finish()?;
        self.main.finish()?;
        report::say(&format!(
            "note: the book holds both games, so its {family} is in {}\n",
            path.display()
        ));
        Ok(())
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
