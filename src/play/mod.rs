//! `dufresne play`

pub(crate) mod contest;
mod request;
mod save;
mod sitting;

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;

use dufresne_engine::Level;
use dufresne_game::{Game, Side, Variant};

use self::contest::opening_position;
use self::request::Request;
pub(crate) use self::save::today;
use self::sitting::{Program, Sitting};
use crate::arguments::{Start, Writing};
use crate::engines::Substitutes;
use crate::report::{self, Status};

/// Play a game in the terminal, against the program or a second person
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dufresne play --side black --level 3
  dufresne play --game english --side lot -o game.pdn
  dufresne play --game chess960 --two-players

Type a move in any notation, or `help`.")]
pub(crate) struct Play {
    #[command(flatten)]
    start: Start,

    /// The side that you play [default: the side to move]
    #[arg(long, ignore_case = true)]
    side: Option<Seat>,

    /// How well the program plays, from 1 (a beginner) to 8 (full strength)
    #[arg(long, value_name = "N", default_value = "2", value_parser = parse_level)]
    level: Level,

    /// Two people play each other
    #[arg(long, conflicts_with_all = ["side", "level"])]
    two_players: bool,

    /// Keep the game in this file, as PGN or PDN
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Fix the lots and the program's whims, to repeat a game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    substitutes: Substitutes,

    #[command(flatten)]
    writing: Writing,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Seat {
    White,
    Black,
    Lot,
}

fn parse_level(text: &str) -> Result<Level, String> {
    let level = text.parse().ok().and_then(Level::new);
    level.ok_or_else(|| format!("the levels run from 1 to {}", Level::all().count()))
}

impl Play {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let mut sitting = self.sit_down()?;
        if let Some(path) = &self.output {
            sitting.keep_in(path)?;
        }
        let played = converse(&mut sitting);
        sitting.leave()?;
        played.map(|()| Status::Done)
    }

    fn sit_down(&self) -> anyhow::Result<Sitting> {
        let mut chance = self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let (mut start, oddities) = self.start.position()?;
        report::findings(None, &oddities);
        if self.start.fen.is_none() {
            start = opening_position(self.start.game.unwrap_or(Variant::Chess), &mut chance);
        }
        self.substitutes.adopt_for(start.variant())?;
        let person = match self.side {
            None => start.turn(),
            Some(Seat::White) => Side::White,
            Some(Seat::Lot) if chance.bool() => Side::White,
            Some(Seat::Black | Seat::Lot) => Side::Black,
        };
        let program =
            (!self.two_players).then(|| Program::new(!person, self.level, chance.u64(..)));
        Ok(Sitting::new(start, program, self.writing.notation_for(start.variant())))
    }
}

/// Answers each line of input, until `quit` or the end.
fn converse(sitting: &mut Sitting) -> anyhow::Result<()> {
    let (mut input, mut out) = (io::stdin().lock(), io::stdout());
    let is_typed = input.is_terminal();
    sitting.begin()?;
    loop {
        sitting.keep()?;
        write!(out, "{}> ", sitting.prompt())?;
        out.flush()?;
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(writeln!(out)?);
        }
        let line = String::from_utf8_lossy(&line).replace(char::is_control, " ");
        if !is_typed {
            writeln!(out, "{}", line.trim())?;
        }
        match Request::read(&line) {
            Request::Quit => return Ok(()),
            request => sitting.answer(request)?,
        }
    }
}
