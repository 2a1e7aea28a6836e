//! A review of each game in a file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dufresne_book::{Position, Section, write_section};
use dufresne_engine::review::{Review, Slip, review};
use dufresne_game::{Game, Notation, Side};
use serde_json::json;

use super::Analyse;
use super::position::line_json;
use crate::destination::Destination;
use crate::files::{self, Output};
use crate::report::{self, Status, counted};

const USUAL_TIME: Duration = Duration::from_millis(200);
/// The graph in a terminal, from Black winning to White winning.
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const GRAPH_WIDTH: usize = 72;

impl Analyse {
    /// After Ctrl-C, the rest of the games are written as they were.
    pub(super) fn review(&self, path: &Path) -> anyhow::Result<Status> {
        let limits = self.limits(USUAL_TIME);
        let (mut book, findings) = files::load(path, &self.reading.options())?;
        report::findings(Some(&files::name(path)), &findings);
        self.substitutes.adopt()?;
        let file = self.output.clone().filter(|it| !files::is_standard(it)).map(Destination::at);
        let mut outputs = file.as_ref().map(Destination::create).transpose()?;

        let bar = files::progress_bar(
            book.sections.iter().map(|it| it.line.steps.len() as u64 + 1).sum(),
        );
        let mut games = Vec::new();
        for (section, number) in
            book.sections.iter_mut().zip(1..).filter(|it| !it.0.line.steps.is_empty())
        {
            let found = self.with_analyst(section.variant(), |it| {
                review(it, section, limits, &mut |_| bar.inc(1))
            });
            let Some(found) = found? else {
                bar.suspend(|| {
                    report::warning(&format!(
                        "stopped, so section {number} and the rest are not reviewed"
                    ))
                });
                break;
            };
            found.annotate(section);
            match self.json {
                true => games.push(game_json(section, number, &found)),
                false => bar.suspend(|| report::say(&summary(section, &found))),
            }
        }
        bar.finish_and_clear();

        let mut texts =
            book.sections.iter().map(|it| (it.variant().family(), write_section(it, None)));
        match outputs.as_mut() {
            Some(outputs) => texts.try_for_each(|(family, text)| outputs.write(family, &text))?,
            None if self.json => {}
            None => Output::save(
                &PathBuf::from("-"),
                texts.map(|it| it.1).collect::<String>().as_bytes(),
            )?,
        }
        outputs.map(|it| it.finish(Some(path))).transpose()?;
        if self.json {
            report::json(&json!({ "games": games, "findings": findings }))?;
        }
        Ok(Status::of(&findings))
    }
}

fn position_before(section: &Section, ply: usize) -> Position {
    section.line.steps[..ply]
        .iter()
        .fold(section.start, |position, step| step.action.apply(&position))
}

fn game_json(section: &Section, number: usize, found: &Review) -> serde_json::Value {
    let scores =
        found.scores.iter().map(|it| json!({ "score": it.hundredths(), "mate": it.mate() }));
    let mistakes = found.lapses.iter().map(|lapse| {
        let before = position_before(section, lapse.ply);
        json!({
            "ply": lapse.ply + 1, "side": before.turn(), "kind": lapse.slip.name(),
            "move": before.write_move(lapse.refutation.moves[0], Notation::STANDARD),
            "better": line_json(&before, &lapse.better), "refutation": line_json(&before, &lapse.refutation),
        })
    });
    json!({
        "section": number, "title": section.label(),
        "scores": scores.collect::<Vec<_>>(), "mistakes": mistakes.collect::<Vec<_>>(),
    })
}

fn summary(section: &Section, found: &Review) -> String {
    let family = section.variant().family();
    let bar = |score: &dufresne_engine::Score| {
        BARS[(score.expectation(family) * (BARS.len() - 1) as f32).round() as usize]
    };
    let graph: String =
        found.scores.iter().step_by(found.scores.len().div_ceil(GRAPH_WIDTH)).map(bar).collect();
    let mut text = format!("{}\n  {graph}\n", report::printable(&section.label()));
    for &side in Side::ALL {
        let own =
            || found.lapses.iter().filter(|it| position_before(section, it.ply).turn() == side);
        let counts = Slip::ALL.map(|slip| {
            counted(own().filter(|it| it.slip == slip).count() as u64, slip.name(), slip.plural())
        });
        text += &format!("  {}: {}\n", side.title(), counts.join(", "));
    }
    text
}
