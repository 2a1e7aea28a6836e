//! A game between two players, as the terminal and the app both keep it: the moves, the ways of
//! ending it that the rules leave to the players, and its record.

use dufresne_book::{Action, Note, Position, Section, Step, write_section};
use dufresne_engine::{Decision, Level};
use dufresne_game::{Family, Game, GameResult, Outcome, Reason, Record, Side, Variant};
use serde::{Deserialize, Serialize};

const CHESS960_STARTS: u32 = 960;

/// How the players or the clock end a game that could go on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "kebab-case")]
pub(crate) enum Stop {
    Resignation { side: Side },
    FlagFall { side: Side },
    Agreement,
    Claim { reason: Reason },
}

/// The end of a game, whatever brought it.
#[derive(Debug, Serialize)]
pub(crate) struct Ending {
    pub(crate) result: GameResult,
    /// Such as "Black resigned".
    cause: String,
    /// Such as "White wins: Black resigned".
    pub(crate) verdict: String,
}

pub(crate) struct Contest {
    pub(crate) record: Record<Position>,
    pub(crate) stop: Option<Stop>,
}

/// The position that a new game starts from. In Chess960 it is drawn by lot.
pub(crate) fn opening_position(variant: Variant, chance: &mut fastrand::Rng) -> Position {
    match variant {
        Variant::Chess960 => {
            dufresne_chess::Position::chess960(chance.u32(..CHESS960_STARTS)).into()
        }
        _ => Position::start(variant),
    }
}

/// The extension of a game's files.
pub(crate) fn extension(variant: Variant) -> &'static str {
    if variant.family() == Family::Chess { "pgn" } else { "pdn" }
}

impl Contest {
    pub(crate) fn new(start: Position) -> Self {
        Self { record: Record::new(start), stop: None }
    }

    pub(crate) fn position(&self) -> Position {
        *self.record.position()
    }

    /// Does what the program has decided.
    pub(crate) fn follow(&mut self, decision: Decision) {
        if let Some(played) = decision.played {
            self.record.play(played);
        }
        self.stop = decision.claim.map(|reason| Stop::Claim { reason });
    }

    /// Missing while the game goes on. What happened on the board comes before any [`Stop`].
    pub(crate) fn ending(&self) -> Option<Ending> {
        let (result, cause) = match (self.record.standing().outcome, self.stop) {
            (Some(Outcome { result, reason }), _) => (result, reason.words().to_owned()),
            (None, None) => return None,
            (None, Some(Stop::Resignation { side })) => self.forfeit(side, "resigned"),
            (None, Some(Stop::FlagFall { side })) => self.forfeit(side, "ran out of time"),
            (None, Some(Stop::Agreement)) => (GameResult::Draw, "by agreement".to_owned()),
            (None, Some(Stop::Claim { reason })) => (GameResult::Draw, reason.words().to_owned()),
        };
        let verdict = match result.winner() {
            Some(winner) => format!("{} wins: {cause}", winner.title()),
            None => format!("Draw: {cause}"),
        };
        Some(Ending { result, cause, verdict })
    }

    /// In chess, nobody loses to a side that could never give mate.
    fn forfeit(&self, side: Side, how: &str) -> (GameResult, String) {
        let (loser, other) = (side.title(), (!side).title());
        match self.position() {
            Position::Chess(position) if !position.could_mate(!side) => {
                (GameResult::Draw, format!("{loser} {how}, but {other} could never give mate"))
            }
            _ => (GameResult::won_by(!side), format!("{loser} {how}")),
        }
    }

    /// The game in PGN or PDN, with these tags. `program` is its side and level, if it played.
    pub(crate) fn write<'a>(
        &self,
        program: Option<(Side, Level)>,
        tags: impl IntoIterator<Item = (&'a str, String)>,
    ) -> String {
        let mut section = Section::new(self.record.positions()[0]);
        section.tags.set("Event", "Casual game");
        for (name, value) in tags {
            section.tags.set(name, value);
        }
        for &side in Side::ALL {
            let name = match program {
                Some((own, level)) if own == side => {
                    format!(
                        "{} (level {})",
                        crate::engines::name_for(section.variant()),
                        level.number()
                    )
                }
                Some(_) => "You".to_owned(),
                None => side.title().to_owned(),
            };
            section.tags.set(side.title(), name);
        }
        section.title_from_tags();
        let steps = self.record.moves().iter().map(|&played| Step::new(Action::Move(played)));
        section.line.steps = steps.collect();
        if let Some(Ending { result, verdict, .. }) = self.ending() {
            section.result = result;
            section.line.push_note(Note::new(verdict + "."));
            if matches!(self.stop, Some(Stop::FlagFall { .. })) {
                section.tags.set("Termination", "time forfeit");
            }
        }
        write_section(&section, None)
    }
}
