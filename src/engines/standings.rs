//! How a match stands, in words and in JSON.

use std::io::{self, Write};
use std::time::Duration;

use dufresne_arena::{Decision, Ending, Hypotheses, Pair, Tally};
use serde_json::json;

const FORFEITS: [(Ending, &str); 3] =
    [(Ending::Time, "time"), (Ending::IllegalMove, "illegal_move"), (Ending::Failure, "failure")];

/// What one engine has done.
#[derive(Default)]
struct Conduct {
    forfeits: [u32; FORFEITS.len()],
    time: Duration,
    /// Those at which it had a choice.
    moves: u32,
}

impl Conduct {
    fn seconds_a_move(&self) -> f64 {
        self.time.as_secs_f64() / f64::from(self.moves.max(1))
    }
}

pub(super) struct Standings {
    pub(super) names: [String; 2],
    tally: Tally,
    conduct: [Conduct; 2],
    hypotheses: Option<Hypotheses>,
}

impl Standings {
    pub(super) fn new(names: [String; 2], hypotheses: Option<Hypotheses>) -> Self {
        Self { names, tally: Tally::default(), conduct: Default::default(), hypotheses }
    }

    /// Returns a sentence on each game that was forfeited.
    pub(super) fn add(&mut self, pair: &Pair) -> Vec<String> {
        self.tally.add(pair.half_points());
        let mut forfeits = Vec::new();
        for ((game, first), half) in pair.games.iter().zip(Pair::SIDES).zip(1..) {
            for (conduct, side) in self.conduct.iter_mut().zip([first, !first]) {
                let (time, moves) = game.thought[side as usize];
                (conduct.time, conduct.moves) = (conduct.time + time, conduct.moves + moves);
                let forfeit = FORFEITS.iter().position(|it| it.0 == game.ending);
                if let Some(kind) = forfeit.filter(|_| game.section.result.winner() == Some(!side))
                {
                    conduct.forfeits[kind] += 1;
                    let verdict =
                        game.section.line.numbered_notes().last().map_or("", |it| &it.1.text);
                    forfeits.push(format!(
                        "game {}.{half}: {}",
                        pair.number,
                        crate::report::printable(verdict)
                    ));
                }
            }
        }
        forfeits
    }

    pub(super) fn is_decided(&self) -> bool {
        self.hypotheses.is_some_and(|it| self.tally.test(it).1.is_some())
    }

    pub(super) fn brief(&self) -> String {
        let [wins, draws, losses] = self.tally.games();
        format!("+{wins} ={draws} -{losses}")
    }

    pub(super) fn print(&self) -> io::Result<()> {
        let (mut out, [first, second]) = (io::stdout().lock(), &self.names);
        let ((share, error), (elo, elo_error)) = (self.tally.share(), self.tally.elo());
        writeln!(out, "{first} against {second}")?;
        writeln!(out, "Games   {}: {}", self.tally.games().iter().sum::<u32>(), self.brief())?;
        writeln!(out, "Score   {:.1}% ± {:.1} (95% confidence)", 100.0 * share, 100.0 * error)?;
        match (elo.is_finite(), elo_error.is_finite()) {
            (true, true) => writeln!(out, "Elo     {elo:+.0} ± {elo_error:.0}")?,
            (true, false) => writeln!(out, "Elo     {elo:+.0}, too one-sided for an error")?,
            (false, _) => writeln!(out, "Elo     too one-sided to tell")?,
        }
        writeln!(out, "Pairs   {:?} with 0, ½, 1, 1½ and 2 points", self.tally.pairs())?;
        let [own, other] = self.conduct.each_ref().map(|it| 1_000.0 * it.seconds_a_move());
        writeln!(out, "Time    {own:.1} ms and {other:.1} ms a move")?;
        for (name, conduct) in
            self.names.iter().zip(&self.conduct).filter(|it| it.1.forfeits != [0; 3])
        {
            let [time, illegal, failed] = conduct.forfeits;
            writeln!(
                out,
                "Forfeits by {name}: {time} on time, {illegal} by illegal moves, {failed} by failing"
            )?;
        }
        if let Some(hypotheses @ Hypotheses { null, gain }) = self.hypotheses {
            let (ratio, decision) = self.tally.test(hypotheses);
            let verdict = match decision {
                Some(Decision::Gain) => format!("{gain} Elo is accepted over {null}"),
                Some(Decision::Null) => format!("{null} Elo is accepted over {gain}"),
                None => "undecided".into(),
            };
            writeln!(out, "SPRT    {ratio:.2} of ±{:.2}: {verdict}", hypotheses.bound())?;
        }
        Ok(())
    }

    /// What is infinite is null.
    pub(super) fn json(&self) -> serde_json::Value {
        let ([wins, draws, losses], (score, error), (elo, elo_error)) =
            (self.tally.games(), self.tally.share(), self.tally.elo());
        let engines = self.names.iter().zip(&self.conduct).map(|(name, conduct)| {
            let forfeits: serde_json::Map<_, _> = FORFEITS.iter().zip(conduct.forfeits).map(|(it, count)| (it.1.into(), count.into())).collect();
            json!({ "name": name, "seconds_per_move": conduct.seconds_a_move(), "forfeits": forfeits })
        });
        let sprt = self.hypotheses.map(|hypotheses| {
            let (ratio, decision) = self.tally.test(hypotheses);
            let accepted = decision
                .map(|it| if it == Decision::Gain { hypotheses.gain } else { hypotheses.null });
            json!({ "ratio": ratio, "bound": hypotheses.bound(), "accepted": accepted })
        });
        json!({
            "engines": engines.collect::<Vec<_>>(), "games": wins + draws + losses,
            "wins": wins, "draws": draws, "losses": losses, "pairs": self.tally.pairs(),
            "score": score, "score_error": error, "elo": elo, "elo_error": elo_error, "sprt": sprt,
        })
    }
}
