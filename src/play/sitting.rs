//! A game at the terminal: what each request does, and what is said in answer.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use dufresne_book::{Move, Position};
use dufresne_engine::{Analyst, Level, Limits, Opponent, OutsideError};
use dufresne_game::{Game, Notation, Rule, Side};

use super::contest::{Contest, Stop};
use super::request::{HELP, Request};
use super::save;
use crate::engines::with_analyst;
use crate::{board, files, moves};

const HINT_TIME: Duration = Duration::from_millis(400);

/// The program, when it is one of the players.
pub(super) struct Program {
    side: Side,
    level: Level,
    opponent: Opponent,
}

impl Program {
    pub(super) fn new(side: Side, level: Level, seed: u64) -> Self {
        Self { side, level, opponent: Opponent::new(level, seed) }
    }
}

pub(super) struct Sitting {
    contest: Contest,
    program: Option<Program>,
    notation: Notation,
    bottom: Side,
    /// Who has offered a draw to the other person.
    offer: Option<Side>,
    /// The file of `--output`.
    kept_in: Option<PathBuf>,
    /// The files that `save` has made, and so may replace.
    saved: Vec<PathBuf>,
}

fn think<T>(
    position: &Position,
    work: impl FnOnce(&mut Analyst) -> Result<T, OutsideError>,
) -> io::Result<T> {
    with_analyst(position.variant(), work).map_err(io::Error::other)
}

fn say(text: impl AsRef<str>) -> io::Result<()> {
    writeln!(io::stdout(), "{}", text.as_ref())
}

impl Sitting {
    pub(super) fn new(start: Position, program: Option<Program>, notation: Notation) -> Self {
        let bottom = program.as_ref().map_or(start.variant().starter(), |program| !program.side);
        let contest = Contest::new(start);
        Self { contest, program, notation, bottom, offer: None, kept_in: None, saved: Vec::new() }
    }

    pub(super) fn begin(&mut self) -> io::Result<()> {
        let game = self.contest.position().variant().title();
        say(match &self.program {
            Some(Program { side, level, .. }) => {
                let (you, number, title) = ((!*side).title(), level.number(), level.title());
                format!("{game}. You play {you} against level {number} ({title}).")
            }
            None => format!("{game}, between two players."),
        })?;
        say("Type a move, or `help`.")?;
        self.go_on()
    }

    pub(super) fn prompt(&self) -> String {
        let position = self.contest.position();
        match self.contest.ending() {
            Some(_) => "Game over".to_owned(),
            None => format!("{}, move {}", position.turn().title(), position.move_number()),
        }
    }

    pub(super) fn answer(&mut self, request: Request) -> io::Result<()> {
        let position = self.contest.position();
        match request {
            Request::Nothing | Request::Quit => Ok(()),
            Request::Help => say(HELP),
            Request::Board => self.show(),
            Request::Flip => {
                self.bottom = !self.bottom;
                self.show()
            }
            Request::Fen => say(position.fen()),
            Request::Record | Request::Save("-") => say(self.record().trim_end()),
            Request::Save(name) => say(match self.save(name) {
                Ok(path) => format!("Saved as {}.", path.display()),
                Err(error) => format!("Not saved: {error:#}."),
            }),
            Request::Undo => self.undo(),
            _ if self.contest.ending().is_some() => {
                say("The game is over. You can still `undo`, `save` or `quit`.")
            }
            Request::Move { text, with_draw } => self.try_move(text, with_draw),
            Request::Moves => self.list_moves(),
            Request::Hint => self.hint(),
            Request::Resign => self.stop(Stop::Resignation { side: position.turn() }),
            Request::Draw | Request::Accept if self.offer == Some(!position.turn()) => {
                self.stop(Stop::Agreement)
            }
            Request::Draw => match self.seek_draw(position.turn())? {
                Some(stop) => self.stop(stop),
                None => Ok(()),
            },
            Request::Accept if self.offer.is_some() => self.stop(Stop::Agreement),
            Request::Decline if self.offer.take().is_some() => say("The offer is declined."),
            Request::Accept | Request::Decline => say("No draw has been offered."),
        }
    }

    fn try_move(&mut self, text: &str, with_draw: bool) -> io::Result<()> {
        let position = self.contest.position();
        let played = match position.read_move(text) {
            Ok(played) => played,
            Err(refusal) => {
                let is_lost = refusal.rule() == Rule::NotAMove;
                let advice = if is_lost { " Type `moves` or `help`." } else { "" };
                return say(board::wrap(&format!("{}.{advice}", refusal.message(self.notation))));
            }
        };
        self.offer = self.offer.filter(|&side| side == position.turn());
        self.contest.record.play(played);
        if with_draw && self.contest.ending().is_none() {
            self.contest.stop = self.seek_draw(position.turn())?;
        }
        self.go_on()
    }

    /// Claims a draw for `side`, or offers one. Returns what ends the game, if anything does.
    fn seek_draw(&mut self, side: Side) -> io::Result<Option<Stop>> {
        if let Some(&reason) = self.contest.record.standing().claims.first() {
            return Ok(Some(Stop::Claim { reason }));
        }
        let history = self.contest.record.positions();
        match &self.program {
            Some(program) => {
                let (opponent, side) = (&program.opponent, program.side);
                if think(&history[0], |it| {
                    opponent.accepts_draw(it, history, side, Limits::default())
                })? {
                    return Ok(Some(Stop::Agreement));
                }
                say("Dufresne declines the draw.")?;
            }
            None => {
                self.offer = Some(side);
                let (offers, other) = (side.title(), (!side).title());
                say(format!("{offers} offers a draw. {other} may `accept` or `decline`."))?;
            }
        }
        Ok(None)
    }

    fn stop(&mut self, stop: Stop) -> io::Result<()> {
        self.contest.stop = Some(stop);
        self.report()
    }

    /// Lets the program move if it is its turn, then shows where the game stands.
    fn go_on(&mut self) -> io::Result<()> {
        let (position, is_open) = (self.contest.position(), self.contest.ending().is_none());
        let mover = self.program.as_mut().filter(|it| is_open && it.side == position.turn());
        let history = self.contest.record.positions();
        let decide = |mover: &mut Program| {
            think(&position, |it| mover.opponent.decide(it, history, Limits::default()))
        };
        if let Some(decision) = mover.map(decide).transpose()?.flatten() {
            self.contest.follow(decision);
            if let Some(played) = decision.played {
                say(format!("Dufresne plays {}", self.numbered(&position, played)))?;
            }
            if decision.claim.is_some() {
                say("Dufresne claims a draw.")?;
            }
        }
        self.show()
    }

    /// Reopens a game that was given up, or else goes back to a person's last turn.
    fn undo(&mut self) -> io::Result<()> {
        let is_person = |at: &Position| self.program.as_ref().is_none_or(|it| it.side != at.turn());
        let record = &mut self.contest.record;
        self.offer = None;
        if self.contest.stop.take().is_some() && is_person(record.position()) {
            say("The game goes on.")?;
            return self.show();
        }
        let Some(ply) = record.positions()[..record.moves().len()].iter().rposition(is_person)
        else {
            say("There is no move to take back.")?;
            return self.go_on();
        };
        let (before, played) = (record.positions()[ply], record.moves()[ply]);
        while record.moves().len() > ply {
            record.take_back();
        }
        say(format!("Took back {}", self.numbered(&before, played)))?;
        self.show()
    }

    fn list_moves(&self) -> io::Result<()> {
        let position = self.contest.position();
        let legal = position.legal_moves().into_iter();
        let mut texts: Vec<_> = legal.map(|it| position.write_move(it, self.notation)).collect();
        texts.sort_by_cached_key(|text| moves::reading_order(text));
        say(board::wrap(&texts.join(", ")))
    }

    fn hint(&self) -> io::Result<()> {
        let limits = Limits::default().time(HINT_TIME);
        let found = think(&self.contest.position(), |it| {
            it.search(self.contest.record.positions(), limits)
        })?;
        let best =
            found.map(|it| self.contest.position().write_move(it.best_move(), self.notation));
        best.map_or(Ok(()), |text| say(format!("Try {text}.")))
    }

    fn numbered(&self, before: &Position, played: Move) -> String {
        let dots = if before.turn() == before.variant().starter() { "." } else { "..." };
        format!("{}{dots} {}", before.move_number(), before.write_move(played, self.notation))
    }

    fn show(&self) -> io::Result<()> {
        let diagram = self.contest.position().diagram();
        say(format!("\n{}", board::draw(&diagram, self.notation, self.bottom)))?;
        self.report()
    }

    /// Says what the board does not show.
    fn report(&self) -> io::Result<()> {
        if let Some(ending) = self.contest.ending() {
            return say(format!("{}.", ending.verdict));
        }
        let diagram = self.contest.position().diagram();
        if diagram.check.is_some() {
            say(format!("{} is in check.", diagram.turn.title()))?;
        }
        let claim = self.contest.record.standing().claims.first().map(|claim| claim.words());
        claim.map_or(Ok(()), |why| say(format!("Type `draw` to claim a draw: {why}.")))
    }

    fn record(&self) -> String {
        let program = self.program.as_ref().map(|program| (program.side, program.level));
        self.contest.write(program, [("Date", save::today())])
    }

    fn save(&mut self, name: &str) -> anyhow::Result<PathBuf> {
        let variant = self.contest.position().variant();
        let path = match name {
            "" => self.saved.last().cloned().unwrap_or_else(|| save::free_name(variant)),
            _ => PathBuf::from(name),
        };
        save::check_name(&path, variant)?;
        let is_free = !path.exists() || self.saved.contains(&path);
        ensure!(is_free, "{} exists already, so choose another name", path.display());
        save::write(&path, &self.record())?;
        self.saved.push(path.clone());
        Ok(path)
    }

    pub(super) fn keep_in(&mut self, path: &Path) -> anyhow::Result<()> {
        save::check_name(path, self.contest.position().variant())?;
        ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
        self.kept_in = Some(path.to_owned());
        self.keep()
    }

    /// Brings the file of `--output` up to date, so that Ctrl-C loses nothing. A pipe can be
    /// written only once, and waits for [`leave`](Self::leave).
    pub(super) fn keep(&self) -> anyhow::Result<()> {
        let is_file = |path: &Path| !files::is_standard(path) && (path.is_file() || !path.exists());
        if self.kept_in.as_deref().is_some_and(is_file) { self.leave() } else { Ok(()) }
    }

    pub(super) fn leave(&self) -> anyhow::Result<()> {
        self.kept_in.as_ref().map_or(Ok(()), |path| save::write(path, &self.record()))
    }
}
