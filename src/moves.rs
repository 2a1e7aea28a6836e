//! `dufresne moves`

use std::io::{self, Write};

use dufresne_book::{Action, Finding, FindingKind, Position, Severity};
use dufresne_game::{Family, Game, Notation, Outcome, Reason, Refusal, Rule, Side, Variant};
use serde::Serialize;

use crate::arguments::{Start, Writing};
use crate::board;
use crate::report::{self, Status};

/// Play some moves, then show the position and its legal moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dufresne moves e4 e5 Nf3
  dufresne moves --game russian c3-d4 f6-e5 --json")]
pub(crate) struct Moves {
    /// Moves in any notation
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,

    #[command(flatten)]
    start: Start,

    #[command(flatten)]
    writing: Writing,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    game: Variant,
    fen: String,
    outcome: Option<Outcome>,
    claims: Vec<Reason>,
    moves: Vec<Choice>,
    findings: Vec<Finding>,
}

#[derive(Serialize)]
struct Choice {
    r#move: String,
    fen: String,
}

/// Every position reached, and what is wrong.
struct Replay {
    history: Vec<Position>,
    findings: Vec<Finding>,
}

impl Moves {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let Replay { history, findings } = self.best_replay()?;
        let (position, standing) = (history[history.len() - 1], Position::standing(&history));
        let notation = if self.json {
            Notation::STANDARD
        } else {
            self.writing.notation_for(position.variant())
        };
        let choice = |legal| Choice {
            r#move: position.write_move(legal, notation),
            fen: position.after(legal).fen(),
        };
        let mut moves: Vec<Choice> = position.legal_moves().into_iter().map(choice).collect();
        moves.sort_by_cached_key(|choice| reading_order(&choice.r#move));
        let status = Status::of(&findings);
        let (game, fen) = (position.variant(), position.fen());
        let answer = Answer {
            game,
            fen,
            outcome: standing.outcome,
            claims: standing.claims,
            moves,
            findings,
        };
        if self.json {
            report::json(&answer)?;
        } else {
            report::findings(None, &answer.findings);
            print(&position, &answer, notation)?;
        }
        Ok(status)
    }

    /// Without `--game`, the first game that replays the most moves is the one.
    fn best_replay(&self) -> anyhow::Result<Replay> {
        let (start, oddities) = self.start.position()?;
        let mut best = self.replay(start, oddities);
        if self.start.game.is_some() {
            return Ok(best);
        }
        if self.start.fen.is_none() || start.variant().family() == Family::Draughts {
            let merit = |replay: &Replay| {
                let is_legible =
                    replay.findings.iter().all(|it| it.kind != FindingKind::UnreadableMove);
                (replay.history.len(), is_legible)
            };
            for rules in Variant::RULE_SETS {
                let other = self
                    .start
                    .position_in(Some(rules))
                    .map(|(start, oddities)| self.replay(start, oddities));
                best = other.into_iter().find(|other| merit(other) > merit(&best)).unwrap_or(best);
            }
        }
        let game = best.history[0].variant();
        if game.family() == Family::Draughts {
            let message =
                format!("This is read as {}; --game names another rule set", game.title());
            best.findings.push(Finding::new(Severity::Note, FindingKind::RuleSet, message));
        }
        Ok(best)
    }

    fn replay(&self, start: Position, mut findings: Vec<Finding>) -> Replay {
        let mut history = vec![start];
        let is_move = |text: &str| {
            !start.read_move(text).is_err_and(|refusal| refusal.rule() == Rule::NotAMove)
        };
        // An argument is one move, perhaps with spaces in it, or a whole numbered line.
        let words = self.moves.iter().flat_map(|argument| match is_move(argument) {
            true => vec![argument.as_str()],
            false => argument
                .split_whitespace()
                .map(without_number)
                .filter(|word| !word.is_empty())
                .collect(),
        });
        for text in words {
            let position = history[history.len() - 1];
            let action = match text {
                "--" | "Z0" | "0000" if position.after_null().is_some() => Ok(Action::Null),
                "--" | "Z0" | "0000" => Err(Refusal::new(position.variant(), Rule::PassInCheck)),
                _ => position.read_move(text).map(Action::Move),
            };
            match action {
                Ok(action) => history.push(action.apply(&position)),
                Err(refusal) => {
                    findings.push(Finding::refused_move(&position, text, &refusal));
                    break;
                }
            }
        }
        Replay { history, findings }
    }
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// Sorts numbered squares by their value, and all else by the alphabet.
pub(crate) fn reading_order(text: &str) -> (Vec<u8>, String) {
    (text.split(['-', 'x']).map_while(|square| square.parse().ok()).collect(), text.to_owned())
}

fn print(position: &Position, answer: &Answer, notation: Notation) -> io::Result<()> {
    let (mut out, diagram) = (io::stdout().lock(), position.diagram());
    writeln!(
        out,
        "{}\n{}: {}",
        board::draw(&diagram, notation, Side::White),
        answer.game.title(),
        answer.fen
    )?;
    if let Some(Outcome { result, reason }) = answer.outcome {
        let verdict =
            result.winner().map_or("Draw".to_owned(), |winner| format!("{} wins", winner.title()));
        return writeln!(out, "{verdict}: {}.", reason.words());
    }
    for claim in &answer.claims {
        writeln!(out, "A draw may be claimed: {}.", claim.words())?;
    }
    let check = if diagram.check.is_some() { ", in check," } else { "" };
    let count = report::counted(answer.moves.len() as u64, "move", "moves");
    let moves: Vec<&str> = answer.moves.iter().map(|choice| choice.r#move.as_str()).collect();
    writeln!(
        out,
        "{}{check} has {count}:\n{}",
        position.turn().title(),
        board::wrap(&moves.join(", "))
    )
}
