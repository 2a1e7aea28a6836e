//! Long mates: `dufresne solve --mate` and Stockfish's `go mate`, side by side on a thread each.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use pico_args::Arguments;
use tempfile::TempDir;

use crate::programs;
use crate::race::Race;

/// Shorter mates are tests, in which every one must be solved.
const FEWEST_MOVES: u64 = 5;
/// Mates longer than this share one row.
const LAST_ROW: u64 = 11;

struct Problem<'a> {
    fen: &'a str,
    moves: u64,
    seconds: f64,
}

pub fn mates(arguments: &mut Arguments) -> Result<Vec<Race>> {
    let file: PathBuf = arguments.value_from_str("--epd")?;
    let stockfish: PathBuf = arguments.value_from_str("--stockfish")?;
    let seconds = arguments.opt_value_from_str("--seconds")?.unwrap_or(1.0);
    let every: usize = arguments.opt_value_from_str("--every")?.unwrap_or(1);
    let text = std::fs::read_to_string(&file).with_context(|| format!("cannot read {file:?}"))?;
    let problems = text.lines().filter_map(|line| {
        let (fen, rest) = line.split_once(" bm #")?;
        Some(Problem { fen, moves: rest.split(';').next()?.parse().ok()?, seconds })
    });

    let (ours, no_tables) = (programs::dufresne()?, TempDir::new()?);
    let mut rows: BTreeMap<u64, [u32; 3]> = BTreeMap::new();
    for problem in problems.filter(|it| it.moves >= FEWEST_MOVES).step_by(every.max(1)) {
        let (we_solve, they_solve) = std::thread::scope(|scope| {
            let theirs = scope.spawn(|| problem.is_solved_by_engine(&stockfish));
            (problem.is_solved_by_us(&ours, no_tables.path()), theirs.join().expect("no panic"))
        });
        let row = rows.entry(problem.moves.min(LAST_ROW)).or_default();
        *row = [row[0] + 1, row[1] + u32::from(we_solve?), row[2] + u32::from(they_solve?)];
    }

    println!("Mate in  Problems  Dufresne  Stockfish");
    let print = |name: &str, [all, ours, theirs]: [u32; 3]| {
        println!("{name:<7}{all:>10}{ours:>10}{theirs:>11}");
    };
    for (&moves, &row) in &rows {
        print(&format!("{moves}{}", if moves == LAST_ROW { "+" } else { "" }), row);
    }
    print("All", [0, 1, 2].map(|column| rows.values().map(|row| row[column]).sum()));
    Ok(Vec::new())
}

impl Problem<'_> {
    fn is_solved_by_us(&self, program: &Path, data: &Path) -> Result<bool> {
        let mut command = Command::new(program);
        command.args(["solve", "--json", "--threads=1", "--fen", self.fen, "--data"]).arg(data);
        command.args([format!("--mate={}", self.moves), format!("--seconds={}", self.seconds)]);
        let report: serde_json::Value = serde_json::from_str(&programs::output(&mut command)?)?;
        let is_in_time = report["plies"].as_u64().is_some_and(|plies| plies < 2 * self.moves);
        Ok(report["verdict"] == "win" && is_in_time)
    }

    /// Whether it announces such a mate at any time. Its clock starts once it is ready.
    fn is_solved_by_engine(&self, program: &Path) -> Result<bool> {
        let mut engine =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) =
            engine.stdin.take().zip(engine.stdout.take()).context("no pipes")?;
        writeln!(input, "uci\nisready")?;
        let mut is_solved = false;
        for line in BufReader::new(output).lines() {
            let line = line?;
            if line == "readyok" {
                let (fen, moves, time) = (self.fen, self.moves, (self.seconds * 1000.0) as u64);
                writeln!(input, "position fen {fen} 0 1\ngo mate {moves} movetime {time}")?;
            } else if let Some((_, score)) = line.split_once(" score mate ") {
                let moves = score.split(' ').next().and_then(|it| it.parse().ok());
                is_solved |= moves.is_some_and(|moves| (1..=self.moves).contains(&moves));
            } else if line.starts_with("bestmove") {
                drop(input);
                engine.wait()?;
                return Ok(is_solved);
            }
        }
        bail!("the engine ended with {} in {}", engine.wait()?, self.fen)
    }
}
