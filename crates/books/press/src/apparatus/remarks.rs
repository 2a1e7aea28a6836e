//! What an editor says under a solution.

use dufresne_game::{Game, Goal, Notation};
use dufresne_model::{Label, Section};

use super::listed;

/// More cooks than this are counted, and not listed.
const MOST_COOKS: usize = 4;

/// Its cooks, the problem that it repeats, and the pieces that a rebuilt diagram adds.
pub(crate) fn remarks(section: &Section, notation: Notation) -> String {
    let (start, origin) = (section.start, section.origin());
    let mut sentences = Vec::new();

    let cooks = section.tags.known("Cooks").unwrap_or_default().split_whitespace();
    let written = |text: &str| start.read_move(text).ok().map(|it| start.write_move(it, notation));
    let mut cooks: Vec<String> = cooks.filter_map(written).collect();
    if !cooks.is_empty() {
        let (name, ending) = if cooks.len() == 1 { ("Cook", "s") } else { ("Cooks", "") };
        let verb = if section.goal() == Some(Goal::Draw) { "draw" } else { "win" };
        if cooks.len() > MOST_COOKS {
            let others = cooks.drain(MOST_COOKS - 1..).count();
            cooks.push(format!("{others} other moves"));
        }
        let place = if origin.is_some() { " in this position" } else { "" };
        sentences.push(format!("{name}: {} also {verb}{ending}{place}.", listed(&cooks, "and")));
    }
    if let Some(other) = section.tags.known("Duplicate") {
        sentences.push(format!("A duplicate of Problem {other}, which has the same solution."));
    }
    if let Some(other) = section.tags.known("Similar") {
        sentences.push(format!("Almost a duplicate of Problem {other}."));
    }
    let added = origin.iter().filter(|it| it.label != Label::Composed).flat_map(|it| &it.added);
    let added: Vec<String> = added.map(|&it| section.variant().square_name(it, notation)).collect();
    if !added.is_empty() {
        sentences.push(format!("Added: {}.", added.join(", ")));
    }
    sentences.join(" ")
}
