//! Begins a section for each problem.

use dufresne_game::Side;
use dufresne_model::{Goal, Level, Tags};

use super::draft::{Draft, NUMBER};
use super::headings::{Item, is_range, is_titled, item, names_solutions};
use crate::claims::{read_goal, side_to_move, task};
use crate::passage::{Passage, Shape};
use crate::scan::{Style, unmarked};
use crate::words::{List, after_word, after_words, words};

const STIPULATION: &str = "Stipulation";

/// The task, wherever it stands among the sentences that give a position and its composer.
fn any_task(text: &str) -> Option<&str> {
    text.split(['.', '\n']).find_map(task)
}

fn set_task(tags: &mut Tags, task: &str) {
    tags.set(STIPULATION, task);
    // The model reads English alone.
    let is_english = task.is_ascii()
        && words(task).any(|it| matches!(&*it.text, "white" | "black" | "in"))
        && words(task)
            .any(|it| matches!(&*it.text, "to" | "and" | "mate" | "mates" | "checkmates"));
    if let Some((side, goal)) = read_goal(task).filter(|_| !is_english) {
        let goal = match goal {
            Goal::Win => "win".to_owned(),
            Goal::Draw => "draw".to_owned(),
            Goal::Mate(moves) => format!("mate {moves}"),
        };
        tags.set("Goal", format!("{} {goal}", side.unwrap_or(Side::White).title()));
    }
}

pub(super) struct Setter {
    style: Style,
    /// Only a book with a chapter of solutions may leave its problems unnumbered.
    has_solutions: bool,
    last_number: u32,
    /// The task that a chapter sets for all of its problems.
    general_task: Option<String>,
}

impl Setter {
    pub(super) fn new(passages: &[Passage], style: Style, has_numbers: bool) -> Self {
        let is_numbered = |it: &Passage| {
            item(it.words()).is_some_and(|item| {
                item.number.is_some()
                    && (any_task(item.rest).is_some()
                        || after_word(it.words(), &[List::Problem]).is_some())
            })
        };
        let is_solutions = |it: &Passage| {
            matches!(it.shape, Shape::Short | Shape::Marked(_)) && names_solutions(it.words())
        };
        let has_solutions =
            passages.iter().any(is_solutions) && !has_numbers && !passages.iter().any(is_numbered);
        Self { style, has_solutions, last_number: 0, general_task: None }
    }

    /// Takes the first of these passages if it begins a problem, or heads a solution. It is
    /// `numbered` if it is known to be a problem's caption: with this number, in so many bytes.
    pub(super) fn take(
        &mut self,
        ahead: &[Passage],
        numbered: Option<(u32, usize)>,
        drafts: &mut Vec<Draft>,
    ) -> bool {
        let passage = &ahead[0];
        let (text, item) = (passage.words(), item(passage.words()));
        let is_solution = item.as_ref().is_some_and(|it| it.is_solution);
        if let Some(last) = drafts
            .last_mut()
            .filter(|last| numbered.is_none() && (is_solution || names_solutions(&last.title)))
        {
            let is_item = item.is_some() || text.trim().parse::<u32>().is_ok();
            last.passages.extend(is_item.then(|| passage.clone()));
            return is_item;
        }
        let known = numbered.map(|(number, length)| (number, &text[length..]));
        let Some((number, rest)) = known.or_else(|| self.opening(ahead, item, drafts)) else {
            return false;
        };
        self.last_number = number;
        // The book's own word for it, if it has one.
        let name = after_word(text, &[List::Problem])
            .map_or("Problem", |rest| text[..text.len() - rest.len()].trim());
        let mut characters = name.chars();
        let name: String =
            characters.next().into_iter().chain(characters.flat_map(char::to_lowercase)).collect();
        let mut draft = Draft::under(passage, format!("{name} {number}"), Level::Game, true);
        draft.tags.set(NUMBER, number.to_string());
        if let Some(task) = any_task(rest).or(self.general_task.as_deref()) {
            set_task(&mut draft.tags, task);
        }
        let has_own = ahead[1..]
            .iter()
            .take(4)
            .take_while(|it| !item_is_numbered(it))
            .any(|it| it.board().is_some());
        draft.passages = Vec::from_iter(
            drafts
                .last_mut()
                .filter(|_| known.is_none())
                .and_then(|above| diagram_above(above, has_own)),
        );
        draft.passages.push(passage.ending(rest, self.style));
        drafts.push(draft);
        true
    }

    /// The number of the problem that begins here, and the words after it.
    fn opening<'a>(
        &mut self,
        ahead: &'a [Passage],
        item: Option<Item<'a>>,
        drafts: &mut [Draft],
    ) -> Option<(u32, &'a str)> {
        let (passage, text) = (&ahead[0], ahead[0].words());
        if let Some(own @ Item { number: Some(number), is_named, rest, .. }) = item {
            // Under "Problems", a bare "No. 7" is one.
            let is_under_problems =
                drafts.last().is_some_and(|it| words(&it.title).any(|it| it.is(List::Problem)));
            let names_problem = after_word(text, &[List::Problem]).is_some()
                || is_under_problems
                || self.general_task.is_some();
            let is_heading = matches!(passage.shape, Shape::Short | Shape::Marked(_));
            // A caption sets a task only in a book that solves it elsewhere.
            let is_set = task(rest).is_some()
                || is_named && (is_heading && names_problem || any_task(rest).is_some());
            return (is_set && !is_range(&own) && after_word(text, &[List::Diagram]).is_none())
                .then_some((number, rest));
        }
        let is_before_number =
            || ahead[1..].iter().find(|it| !it.is_space()).is_some_and(item_is_numbered);
        match (task(text)?, drafts.last_mut()) {
            (task, Some(last))
                if last.is_problem()
                    && last.tags.get(STIPULATION) == self.general_task.as_deref() =>
            {
                set_task(&mut last.tags, task);
            }
            (task, last)
                if !last.as_deref().is_some_and(Draft::is_problem) && is_before_number() =>
            {
                self.general_task = Some(task.to_owned());
            }
            (task, _)
                if self.has_solutions
                    && (task.len() + 2 >= text.trim().len() || composer(text).is_some()) =>
            {
                return Some((self.last_number + 1, text));
            }
            _ => {}
        }
        None
    }
}

fn item_is_numbered(passage: &Passage) -> bool {
    !passage.is_caption() && item(passage.words()).is_some_and(|it| it.is_named && !it.is_solution)
}

/// The diagram that ends a section, unless it is that section's own.
fn diagram_above(above: &mut Draft, has_own: bool) -> Option<Passage> {
    let count = above.passages.iter().filter(|it| it.is_diagram()).count();
    let is_first_of_its_kind = !above.is_problem() && !has_own;
    let took_its_own = above.passages.first().is_some_and(Passage::is_diagram);
    above.passages.pop_if(|last| {
        last.is_diagram() && (is_first_of_its_kind || above_is_full(count, took_its_own, last))
    })
}

const fn above_is_full(count: usize, took_its_own: bool, last: &Passage) -> bool {
    count > 1 && (took_its_own || last.hides_position())
}

/// The name after "By", on a line of its own or after the task.
fn composer(text: &str) -> Option<&str> {
    text.lines().find_map(|line| {
        let after_task = task(line).and_then(|task| line.split_once(task));
        let credit = after_task.map_or(line, |(_, rest)| rest.trim_matches(['.', ' ']));
        let credit = unmarked(credit).trim_matches(['*', '_', '(', ')']);
        let name =
            after_word(after_words(credit, "composed").unwrap_or(credit), &[List::By])?.trim();
        is_titled(name).then_some(name)
    })
}

/// Gives a problem its composer, its task, and exactly one diagram before its solution.
pub(super) fn complete(draft: &mut Draft) {
    if let Some(name) = draft.passages.iter().find_map(|it| composer(it.words())) {
        draft.tags.set("Composer", name);
    }
    let task = draft.passages.iter().find_map(|it| any_task(it.words()));
    if let Some(task) = task.filter(|_| draft.tags.get(STIPULATION).is_none()) {
        set_task(&mut draft.tags, task);
    }
    draft.passages.retain(|it| !it.is_space() || !it.footnotes.is_empty());
    if !draft.passages.iter().any(Passage::is_diagram) {
        draft.passages.insert(0, Passage::mark(Shape::LostDiagram, draft.place));
    }
    let named = draft.tags.get(STIPULATION).and_then(read_goal).and_then(|it| it.0);
    let caption = draft.passages.first().filter(|it| it.runs.is_empty());
    let named = named.or_else(|| side_to_move(caption?.words()));
    for passage in &mut draft.passages {
        if let Shape::Board(board) = &mut passage.shape {
            board.turn = named.or(board.turn);
        }
    }
}
