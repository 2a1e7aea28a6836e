//! The note on the edition, which says once what was done to the source.

use dufresne_game::{Family, Game, Notation};
use dufresne_model::{Board, Colour, Label, Note, Section};

use super::{all_notes, listed, ranges};
use crate::passage::{Volume, is_task};

/// There is none for a book that is printed just as it stands.
pub(super) fn note(volume: &Volume<'_>, errata: usize) -> Vec<String> {
    let sections = &volume.book.sections;
    let mut paragraphs = diagrams(sections);
    let count =
        |tag| sections.iter().filter(|it| is_task(it) && it.tags.known(tag).is_some()).count();
    let (cooked, repeated) = (count("Cooks"), count("Duplicate") + count("Similar"));
    let mut faults = Vec::new();
    if cooked > 0 {
        let problems = counted(cooked, "problem", "problems");
        faults.push(format!(
            "A cook is a second way to solve a problem. Cooks were found in {problems}, and are named with the solutions."
        ));
    }
    if repeated > 0 {
        let problems = counted(repeated, "problem", "problems");
        faults.push(format!("The solutions also point out {problems} that the book has set before, wholly or nearly."));
    }
    paragraphs.extend((!faults.is_empty()).then(|| faults.join(" ")));
    if errata > 0 {
        let misprints = counted(errata, "misprint", "misprints");
        paragraphs
            .push(format!("The errata at the back list {misprints}, which the text corrects."));
    }
    if !paragraphs.is_empty() {
        paragraphs.push(notation(volume));
    }
    paragraphs
}

fn counted(count: usize, one: &str, several: &str) -> String {
    if count == 1 { format!("one {one}") } else { format!("{count} {several}") }
}

fn diagrams(sections: &[Section]) -> Vec<String> {
    let made = |note: &Note| note.boards().any(|it| it.origin.is_some());
    let notes = || sections.iter().flat_map(all_notes).filter(|it| made(it));
    let boards = || notes().flat_map(Note::boards);
    let has = |label| boards().any(|it| it.origin.as_ref().is_some_and(|it| it.label == label));
    let is_described = |it: &&Board| it.fen.is_some() && !it.is_partial();
    let (all, described) = (notes().count(), boards().filter(is_described).count());
    if all == 0 {
        return Vec::new();
    }

    let mut first = match all {
        1 => "One diagram is missing from the source of this edition, and has been rebuilt"
            .to_owned(),
        _ => format!(
            "The source of this edition lacks {all} of its diagrams. They have been rebuilt"
        ),
    };
    first += &match described {
        0 => " from the moves that are played.".to_owned(),
        _ if described == all => " from what the text says.".to_owned(),
        _ => format!(
            ": {described} from what the text says of them, and the rest from the moves that are played."
        ),
    };
    if let Some(problems) = problems(sections, |_| true) {
        first += &format!(" In {problems} the diagram is rebuilt; elsewhere a label says so.");
    }
    if let Some(problems) = problems(sections, |it| it == Label::Composed) {
        first += &format!(
            " For {problems} the source has only words, to which a position was composed."
        );
    }
    if has(Label::Partial) {
        first += " A partial diagram shows only the pieces that the moves prove.";
    }
    first += " A rebuilt position fits the text, but need not be the one that was printed.";

    let mut second = Vec::new();
    if boards().any(|it| it.origin.as_ref().is_some_and(|it| !it.added.is_empty())) {
        second.push(
            "A boxed piece is one that the text does not prove: it is added so that the moves are \
            legal and do what the author says.",
        );
    }
    if sections.iter().any(|it| is_task(it) && it.origin().is_some_and(|it| !it.added.is_empty())) {
        second.push("In a problem the boxes would hint at the answer, so the added pieces are listed with its solution.");
    }
    let has_mark = |colour| notes().flat_map(Note::marks).any(|it| it.colour == colour);
    second.extend(
        has_mark(Colour::Green).then_some("A dark or green arrow shows a move that is allowed."),
    );
    second.extend(has_mark(Colour::Red).then_some(
        "A hollow or red arrow shows one that is not, and a ring marks a piece that may not be taken.",
    ));
    [first, second.join(" ")].into_iter().filter(|it| !it.is_empty()).collect()
}

/// Names the problems whose diagrams have such a label.
fn problems(sections: &[Section], is_meant: impl Fn(Label) -> bool) -> Option<String> {
    let all =
        || sections.iter().filter_map(|it| Some((it.problem()?.number as usize, it.origin())));
    let meant = all().filter(|it| it.1.as_ref().is_some_and(|origin| is_meant(origin.label)));
    let numbers: Vec<usize> = meant.map(|it| it.0).collect();
    match numbers.len() {
        0 => None,
        1 => Some(format!("Problem {}", numbers[0])),
        count if count == all().count() => Some("every problem".to_owned()),
        _ => Some(format!("Problems {}", listed(&ranges(&numbers), "and"))),
    }
}

fn notation(volume: &Volume<'_>) -> String {
    let played = volume.book.sections.iter().filter(|it| !it.line.steps.is_empty());
    let is_draughts = |it: &&Section| it.variant().family() == Family::Draughts;
    let how = match played.clone().find(is_draughts).map(|it| volume.notation(it.start.variant())) {
        Some(Notation::Numeric) => {
            " In draughts a dash stands for a plain move and an x for a capture, with every square on which the piece lands."
        }
        _ => "",
    };
    format!(
        "Every move that can be followed on the board is given in one notation, whichever the source has.{how}"
    )
}
