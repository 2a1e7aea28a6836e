//! `dufresne tables probe`

use std::io::{self, Write};

use dufresne_book::{Finding, Position};
use dufresne_game::{Family, Game, Notation, Variant};
use dufresne_tables::{Answer, Endgame, Material, Value};

use crate::arguments::{Start, Threads, Writing};
use crate::data;
use crate::report::{self, Status, counted};

#[derive(clap::Args)]
pub(super) struct Probe {
    #[command(flatten)]
    start: Start,

    #[command(flatten)]
    writing: Writing,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    threads: Threads,
}

#[derive(serde::Serialize)]
struct Report {
    game: Variant,
    fen: String,
    verdict: &'static str,
    plies: Option<u16>,
    shortest: bool,
    keys: Vec<String>,
    keys_complete: bool,
    line: Vec<String>,
    draw_rule_first: bool,
    moves: Vec<Outcome>,
    findings: Vec<Finding>,
}

/// What a move leads to, for the side that plays it.
#[derive(serde::Serialize)]
struct Outcome {
    r#move: String,
    verdict: &'static str,
    plies: Option<u16>,
}

impl Probe {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let (position, findings) = self.start.position()?;
        match position {
            Position::Chess(position) => self.run_on(&position, findings),
            Position::Draughts(position) => self.run_on(&position, findings),
        }
    }

    fn run_on<G: Endgame>(&self, position: &G, findings: Vec<Finding>) -> anyhow::Result<Status> {
        let answer =
            super::work(&self.threads, |it| data::tables().prepare_and_answer(position, it))?;
        let notation = if self.json {
            Notation::STANDARD
        } else {
            self.writing.notation_for(position.variant())
        };
        let report = Report { findings, ..Report::of(position, answer.as_ref(), notation) };
        if self.json {
            report::json(&report)?;
        } else {
            report::findings(None, &report.findings);
            print(position, &report)?;
        }
        Ok(Status::Done)
    }
}

impl Report {
    fn of<G: Endgame>(position: &G, answer: Option<&Answer<G>>, notation: Notation) -> Self {
        let write = |&played: &G::Move| position.write_move(played, notation);
        let outcome = |(played, value): &(G::Move, Value)| Outcome {
            r#move: write(played),
            verdict: value.verdict(),
            plies: value.plies(),
        };
        let mut now = *position;
        let play = |&played: &G::Move| {
            let written = now.write_move(played, notation);
            now = now.after(played);
            written
        };
        let plies = answer.and_then(|it| it.value.plies());
        Self {
            game: position.variant(),
            fen: position.fen(),
            verdict: answer.map_or("unknown", |it| it.value.verdict()),
            plies,
            shortest: plies.is_some(),
            keys: answer.iter().flat_map(|it| &it.keys).map(write).collect(),
            keys_complete: answer.is_some(),
            line: answer.iter().flat_map(|it| &it.line).map(play).collect(),
            draw_rule_first: answer.is_some_and(|it| it.draw_rule_first),
            moves: answer.iter().flat_map(|it| &it.moves).map(outcome).collect(),
            findings: Vec::new(),
        }
    }
}

fn print<G: Endgame>(position: &G, report: &Report) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let (mover, is_chess) = (position.turn(), report.game.family() == Family::Chess);
    let winner = if report.verdict == "win" { mover } else { !mover }.title();
    match (report.verdict, report.plies) {
        ("unknown", _) => writeln!(out, "Unknown: {}", why_unknown(position)),
        ("draw", _) => writeln!(out, "{} to move: a draw", mover.title()),
        (_, Some(0)) => writeln!(out, "{winner} has won"),
        (_, plies) => writeln!(out, "{} to move: {winner} wins{}", mover.title(), distance(plies)),
    }?;
    if report.draw_rule_first {
        let rule = if is_chess { "The fifty-move rule" } else { "A draw rule of this game" };
        writeln!(out, "{rule} would come first.")?;
    }
    if report.plies.is_some_and(|plies| plies > 0) {
        let line = numbered(position, &report.line);
        writeln!(out, "\n{}", textwrap::fill(&line, 80).replace(GLUE, " "))?;
    }
    if !report.moves.is_empty() {
        writeln!(out)?;
    }
    let width = report.moves.iter().map(|it| it.r#move.chars().count()).max().unwrap_or(0);
    for Outcome { r#move, verdict, plies } in &report.moves {
        let verb = if *verdict == "loss" { "lose" } else { verdict };
        writeln!(out, "{move:width$}  {verb}s{}", distance(*plies))?;
    }
    out.flush()
}

/// The winner's moves, as players count them, and the plies.
fn distance(plies: Option<u16>) -> String {
    plies.map(u64::from).map_or_else(String::new, |plies| {
        let moves = counted(plies.div_ceil(2), "move", "moves");
        format!(" in {moves} ({})", counted(plies, "ply", "plies"))
    })
}

/// Keeps a move on the same line as its number.
const GLUE: char = '_';

fn numbered<G: Game>(position: &G, line: &[String]) -> String {
    let offset = usize::from(position.turn() != position.variant().starter());
    let label = |(index, played): (usize, &String)| {
        let number = position.move_number() as usize + (index + offset) / 2;
        match (index, (index + offset) % 2) {
            (_, 0) => format!("{number}.{GLUE}{played}"),
            (0, _) => format!("{number}...{GLUE}{played}"),
            _ => played.clone(),
        }
    };
    line.iter().enumerate().map(label).collect::<Vec<_>>().join(" ")
}

fn why_unknown<G: Endgame>(position: &G) -> String {
    let game = position.variant();
    match position.material() {
        None => {
            format!("tables go up to {} pieces; try `dufresne solve`", Material::most_pieces(game))
        }
        Some(ending) if ending.with_sequels().iter().all(|&it| data::tables().has(it)) => {
            "no table holds a position that no game can reach".to_owned()
        }
        Some(ending) => {
            format!("run `dufresne tables build --game {game} --material {ending}` first")
        }
    }
}
