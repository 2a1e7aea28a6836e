//! The best lines of one position.

use std::io::{self, Write};
use std::time::Duration;

use dufresne_actions::DataFolder;
use dufresne_engine::{Analysis, Line};
use dufresne_game::line::{along, numbered};
use dufresne_game::{Game, Notation};
use dufresne_position::Position;
use serde_json::json;

use super::Analyse;
use crate::commands::arguments::Start;
use crate::terminal::progress;
use crate::terminal::report::{self, Status};

const USUAL_TIME: Duration = Duration::from_secs(3);

impl Analyse {
    pub(super) fn analyse_position(&self, data: &DataFolder) -> anyhow::Result<Status> {
        let (position, findings) =
            Start { game: self.reading.game(), fen: self.fen.clone() }.position()?;
        report::findings(None, &findings);
        let engines = self.substitutes.engines_for(data, position.variant())?;
        let (limits, bar) = (self.limits(USUAL_TIME), progress::bar(1));
        let mut tell = |found: &Analysis| {
            bar.set_message(format!("depth {} {}", found.depth, found.best().score))
        };
        let found = engines.lend(position.variant(), |it| {
            it.set_threads(self.reading.threads())?;
            it.search_aloud(&[position], limits, &mut tell)
        })?;
        bar.finish_and_clear();
        if self.json {
            let lines =
                found.iter().flat_map(|it| &it.lines).map(|line| line_json(&position, line));
            let (depth, nodes) = found.as_ref().map_or((0, 0), |it| (it.depth, it.nodes));
            report::json(
                &json!({ "depth": depth, "nodes": nodes, "lines": lines.collect::<Vec<_>>() }),
            )?;
        } else {
            print(&position, found.as_ref())?;
        }
        Ok(Status::Done)
    }
}

pub(super) fn line_json(start: &Position, line: &Line) -> serde_json::Value {
    let moves = along(start, &line.moves).map(|(at, it)| at.write_move(it, Notation::STANDARD));
    json!({ "score": line.score.hundredths(), "mate": line.score.mate(), "moves": Vec::from_iter(moves) })
}

fn print(position: &Position, found: Option<&Analysis>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let Some(Analysis { lines, depth, nodes, time, .. }) = found else {
        let reason = Position::standing(&[*position]).outcome.map_or("", |it| it.reason.words());
        return writeln!(out, "The game is over: {reason}.");
    };
    let (mover, time) = (position.turn().title(), time.as_secs_f64());
    writeln!(out, "Depth {depth}, {nodes} positions in {time:.1} s. Scores are for {mover}.")?;
    lines.iter().try_for_each(|line| {
        writeln!(
            out,
            "{:>7}  {}",
            line.score,
            numbered(position, &line.moves, position.variant().usual_notation())
        )
    })
}
