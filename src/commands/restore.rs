//! `dufresne restore`

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, bail, ensure};
use dufresne_actions::DataFolder;
use dufresne_actions::files;
use dufresne_game::{Diagram, Game, Side};
use dufresne_model::{Book, Finding, Label};
use dufresne_position::Position;
use dufresne_reader::source_text;
use dufresne_restore::{self as restore, NamedSquare, Report, Restored, Status as Soundness};

use super::arguments::{Reading, one_of};
use super::destination::{self, Destination};
use crate::terminal::report::{self, Status, counted};
use crate::terminal::{board, input, progress};

/// Rebuild the lost diagrams of a book from its moves and its prose
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dufresne restore textbook.txt -o restored.pdn
  dufresne restore --line '22-18 14-23 31-27 21-14 27-4'")]
pub(crate) struct Restore {
    /// A book whose problems have lost their diagrams, or - for standard input
    #[arg(value_name = "FILE", required_unless_present = "line")]
    file: Option<PathBuf>,

    /// One solution instead of a book, with any variations in brackets
    #[arg(long, value_name = "MOVES", conflicts_with = "file")]
    line: Option<String>,

    /// Who makes the line's first move [default: whoever fits it better]
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = one_of(Side::ALL), conflicts_with = "file")]
    turn: Option<Side>,

    /// How many more positions to search for each problem that has a cook, to find one without
    #[arg(long, value_name = "N", default_value_t = restore::NODES, value_parser = clap::value_parser!(u64).range(..=10_000_000_000))]
    nodes: u64,

    /// Write the restored book to this .pdn or .pgn file, or with - to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Write only the problems' positions, moves and composers, and none of the book's text
    #[arg(long, requires = "output")]
    facts_only: bool,

    /// Words of credit for the foreword of that book
    #[arg(long, value_name = "TEXT", requires = "facts_only")]
    credit: Option<String>,

    #[command(flatten)]
    reading: Reading,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Restore {
    pub(crate) fn run(self, data: &DataFolder) -> anyhow::Result<Status> {
        let is_piped = self.output.as_deref().is_some_and(files::is_standard);
        ensure!(!(is_piped && self.json), "standard output cannot take both the book and --json");
        let destination = self.output.clone().map(Destination::at);
        let outputs =
            destination.as_ref().map(|it| it.create(data, self.file.as_deref())).transpose()?;

        let (book, mut findings, source) = self.read(data)?;
        let (threads, never) = (self.reading.threads(), AtomicBool::new(false));
        let mut restored = progress::work(threads, &never, |work| {
            restore::restore(&book, data.tables(), self.nodes, work)
        })?;
        if self.file.is_some() {
            dufresne_actions::restored::keep(data, &book, &restored.book, &restored.findings);
        }
        Finding::excerpt_all(&mut restored.findings, &source, 1);
        findings.retain(|it| !restore::is_filled(it, &restored.book));
        restored.findings.append(&mut findings);
        restored.findings.sort_by_key(|it| (it.line, it.column));

        if let Some(mut outputs) = outputs {
            let facts = self.facts_only.then(|| restored.problem_book(self.credit.as_deref()));
            let written = facts.as_ref().unwrap_or(&restored.book);
            if written.sections.is_empty() {
                report::findings(
                    self.file.as_deref().map(files::name).as_deref(),
                    &restored.findings,
                );
                bail!("there is no restored problem to write");
            }
            outputs.write_divided(written)?;
            destination::finish(outputs)?;
        }
        if self.json {
            report::json(&restored)?;
        } else {
            let name = self.file.as_deref().map_or_else(|| "--line".to_owned(), files::name);
            report::findings(Some(&name), &restored.findings);
            match (is_piped, self.output.is_some()) {
                (true, _) => report::say(&summary(&restored)),
                (_, true) => write!(io::stdout(), "{}", summary(&restored))?,
                _ => write!(io::stdout(), "{}", report::printable(&describe_all(&restored)))?,
            }
        }
        Ok(Status::of(&restored.findings))
    }

    /// The book, what is wrong with it, and its text if findings can quote that.
    fn read(&self, data: &DataFolder) -> anyhow::Result<(Book, Vec<Finding>, String)> {
        let options = self.reading.options(data);
        let Some(path) = &self.file else {
            let line = self.line.clone().unwrap_or_default();
            let book = restore::book_of_line(&line, options.game, self.turn);
            return Ok((book.context("--line holds no move")?, Vec::new(), line));
        };
        let (book, findings) = input::load(path, &options)?;
        let is_quotable = path.is_file() && restore::has_lost_diagrams(&book);
        let source =
            is_quotable.then(|| source_text(&std::fs::read(path).ok()?, &options)).flatten();
        Ok((book, findings, source.unwrap_or_default()))
    }
}

fn describe_all(restored: &Restored) -> String {
    let mut reports: Vec<_> = restored.problems.iter().chain(&restored.examples).collect();
    reports.sort_by_key(|report| report.section);
    let mut out: String = reports.iter().map(|it| describe(&restored.book, it) + "\n").collect();
    if reports.len() == 1 {
        out.pop();
    } else {
        out += &summary(restored);
    }
    out
}

fn describe(book: &Book, report: &Report) -> String {
    let (section, notation) = (&book.sections[report.section - 1], report.game.usual_notation());
    let title = match report.number {
        Some(number) => format!("Problem {number}"),
        None => format!("The example in section {}", report.section),
    };
    let mut out = format!("{title}: {}\n", verdict(report));
    let (Some(fen), Some(label)) = (&report.fen, report.label) else { return out };
    let diagram = match label {
        Label::Partial => Diagram::of_chess_placement(report.game, fen),
        _ => Position::from_fen(report.game, fen).ok().map(|it| it.position.diagram()),
    };
    out.extend(diagram.map(|it| board::draw(&it, notation, Side::White)));

    let named = |squares: &[NamedSquare]| {
        squares
            .iter()
            .map(|it| report.game.square_name(it.cell, notation))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut position = section.start;
    let played = section.line.steps.iter().map(|step| {
        let text = step.action.text(&position, notation);
        position = step.action.apply(&position);
        text
    });
    let moves = if label == Label::Partial { report.moves.clone() } else { played.collect() };
    let themes: Vec<_> = report.themes.iter().map(|theme| theme.name()).collect();
    for (name, value) in [
        ("Position", format!("{fen} ({}, {})", label.name(), report.game.title())),
        ("Solution", if report.allowed.is_empty() { moves.join(" ") } else { String::new() }),
        ("Allowed", report.allowed.join(" ")),
        ("Forbidden", report.forbidden.join(" ")),
        ("Certain", named(&report.certain)),
        ("Added", named(&report.added)),
        ("Themes", themes.join(", ")),
        ("Difficulty", report.difficulty.map(|it| format!("{it} of 5")).unwrap_or_default()),
        ("Candidates", report.candidates.join("\n            ")),
    ] {
        if !value.is_empty() {
            let _ = writeln!(out, "{name:<11} {value}");
        }
    }
    out
}

fn verdict(report: &Report) -> String {
    match report.status {
        Soundness::Sound if report.undecided > 0 => {
            let moves =
                counted(report.undecided.into(), "other first move is", "other first moves are");
            format!("sound; {moves} undecided after {} nodes", report.nodes)
        }
        Soundness::Cooked => format!("cooked by {}", report.cooks.join(", ")),
        status => status.name().to_owned(),
    }
}

fn summary(restored: &Restored) -> String {
    let line = |reports: &[Report], one, several| {
        let statuses =
            [Soundness::Sound, Soundness::Cooked, Soundness::Unproved, Soundness::Impossible];
        let counts = statuses
            .map(|status| (reports.iter().filter(|it| it.status == status).count(), status));
        let counts: Vec<_> = counts
            .iter()
            .filter(|it| it.0 > 0)
            .map(|(count, status)| format!("{count} {}", status.name()))
            .collect();
        let total = counted(reports.len() as u64, one, several);
        (!reports.is_empty()).then(|| format!("{total}: {}\n", counts.join(", ")))
    };
    let lines = [
        line(&restored.problems, "problem", "problems"),
        line(&restored.examples, "example", "examples"),
    ];
    let text: String = lines.into_iter().flatten().collect();
    if text.is_empty() { "No problem or example has lost its diagram.\n".to_owned() } else { text }
}
