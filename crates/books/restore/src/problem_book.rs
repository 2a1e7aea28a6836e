//! A restored book's problems as a book of their own. It holds facts only: positions, moves and
//! names. Every sentence in it is written here.

use dufresne_game::{Game, GameResult};
use dufresne_model::{Annotation, Book, Label, Level, Note, Section};
use dufresne_position::Position;

use crate::outcome::Outcome;
use crate::sections::{origin, tag};
use crate::task::{Aim, Task};

/// The contents list this many problems under one heading.
const PROBLEMS_PER_CHAPTER: usize = 25;

const FOREWORD: &str = "The diagrams of the source are lost, and only the solutions are known. Each \
position here is rebuilt from the moves of its solution, and is seldom the one that was printed. \
Pieces that the moves do not prove are added so that the solution is legal, wins and, where that \
could be done, is the only one. Which they are is shown with the solution.";

/// A problem with its position and moves, unless it has no position.
pub(crate) fn bare_problem(source: &Section, task: &Task, outcome: &Outcome) -> Option<Section> {
    let (problem, report) = (source.problem()?, &outcome.report);
    let mut section = Section::new(outcome.start?.into());
    let (goal, result) = match task.aim {
        Aim::Win(winner) if winner == task.turn => ("win", GameResult::won_by(winner)),
        Aim::Win(winner) => ("lose", GameResult::won_by(winner)),
        Aim::Draw => ("draw", GameResult::Draw),
    };
    let stipulation = format!("{} to play and {goal}", task.turn.title());
    (section.title, section.result) = (format!("Problem {}", problem.number), result);
    section.tags.set("Problem", problem.number.to_string());
    section.tags.set("Stipulation", &stipulation);
    let mut question = format!("{stipulation}.");
    if let Some(composer) = problem.composer {
        section.tags.set("Composer", composer);
        question += &format!(" By {composer}.");
    }
    for name in ["Duplicate", "Similar"] {
        source.tags.known(name).into_iter().for_each(|other| section.tags.set(name, other));
    }
    tag(&mut section, task, outcome);
    if report.label == Some(Label::Composed) {
        question +=
            " The source describes this ending in words, and the position is composed to fit them.";
    }
    let mut question = Note::new(question);
    question
        .annotations_mut()
        .extend(report.themes.first().map(|it| Annotation::Hint(it.hint().to_owned())));

    section.line = outcome.moves.clone();
    section.line.notes = vec![question, origin(report)?.diagram(None)];
    if let (false, Some(last)) = (report.cooks.is_empty(), section.line.steps.last_mut()) {
        let cooks = report.cooks.join(" or ");
        last.notes.push(Note::new(format!("The first move may also be {cooks}.")));
    }
    Some(section)
}

pub(crate) fn bind(source: &Book, problems: Vec<Section>, credit: Option<&str>) -> Book {
    let Some(variant) = problems.first().map(Section::variant) else { return Book::default() };
    let chapter = |title: String| {
        let mut section = Section::new(Position::start(variant));
        (section.title, section.level) = (title, Level::Chapter);
        section
    };
    let number = |section: &Section| section.problem().map_or(0, |it| it.number);
    let mut foreword = chapter("About these problems".to_owned());
    foreword.line.notes.extend(credit.into_iter().chain([FOREWORD]).map(Note::new));
    let mut sections = vec![foreword];
    for group in problems.chunks(PROBLEMS_PER_CHAPTER) {
        if problems.len() > PROBLEMS_PER_CHAPTER {
            let (first, last) = (number(&group[0]), number(&group[group.len() - 1]));
            sections.push(chapter(format!("Problems {first} to {last}")));
        }
        sections.extend_from_slice(group);
    }
    let mut book = Book::new(sections);
    book.title = match source.title.as_str() {
        "" => "Problems".to_owned(),
        title => format!("Problems from the {}", title.trim_start_matches("The ")),
    };
    book.author.clone_from(&source.author);
    book.summary = format!(
        "{} to solve, each rebuilt from its printed solution.",
        if problems.len() == 1 {
            "One problem".to_owned()
        } else {
            format!("{} problems", problems.len())
        }
    );
    book
}
