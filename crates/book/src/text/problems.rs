//! Problems, and the solutions that stand at the back of the book.

use super::footnotes::unmarked;
use super::headings::{is_titled, names_solutions};
use super::outline::Draft;
use super::paragraphs::{Paragraph, Shape};
use super::scan::{Style, after_words, opening_label, scan, split_word};
use crate::problem::{COMPOSER, NUMBER, STIPULATION};
use crate::{Finding, FindingKind, Level};

const NAMES: [&str; 11] = [
    "solution to problem",
    "solution of problem",
    "solution to",
    "solution",
    "answer",
    "problem",
    "puzzle",
    "exercise",
    "position",
    "diagram",
    "no",
];
/// A longer line explains something, and sets no task.
const STIPULATION_WORDS: usize = 10;

/// The start of an item of a list.
pub(super) struct Item<'a> {
    /// A bullet has none.
    pub(super) number: Option<u32>,
    /// Whether a word such as "Problem" stands before the number.
    is_named: bool,
    rest: &'a str,
}

pub(super) fn item(text: &str) -> Option<Item<'_>> {
    let text = text.trim_start();
    let bullet = ["- ", "* ", "• ", "+ "].iter().find_map(|it| text.strip_prefix(it));
    let plain = bullet.unwrap_or(text).trim_start_matches(['*', '_', '(']);
    let named = NAMES.iter().find_map(|name| after_words(plain, name));
    let numbered = named.map_or(plain, |it| after_words(it, "no").unwrap_or(it));
    let (digits, after) = split_word(numbered.trim_start_matches(['.', ' ', '#']));
    let closed = after.strip_prefix(['.', ')', ':']).filter(|it| !it.starts_with('.'));
    match (digits.parse().ok(), closed.or(named.map(|_| after))) {
        (Some(number), Some(rest)) => {
            let rest = rest.trim_start_matches(['*', '_', ' ', '\t', '—', '–', '-', ',', ':']);
            Some(Item { number: Some(number), is_named: named.is_some(), rest })
        }
        _ => Some(Item { number: None, is_named: false, rest: bullet? }),
    }
}

/// The first sentence of a text, if it sets a task such as "White to play and win".
pub(crate) fn stipulation(text: &str) -> Option<&str> {
    let sentence = unmarked(text.split(['\n', '.', '(']).next()?).trim_matches(['*', '_', ' ']);
    let lower = sentence.to_lowercase();
    let words: Vec<&str> = lower.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let is_goal =
        |word: &&str| matches!(word.trim_end_matches('s'), "win" | "draw" | "mate" | "checkmate");
    let has_task = words.iter().any(|it| matches!(*it, "to" | "in" | "plays" | "moves"));
    let is_set = matches!(*words.first()?, "white" | "black" | "red" | "mate") && has_task;
    (is_set && words.len() <= STIPULATION_WORDS && words.iter().any(is_goal)).then_some(sentence)
}

/// The task, wherever it stands among the sentences that give a position and its composer.
fn any_stipulation(text: &str) -> Option<&str> {
    text.split(['.', '\n']).find_map(stipulation)
}

pub(super) fn is_problem(draft: &Draft<'_>) -> bool {
    draft.tags.get(NUMBER).is_some()
}

fn is_solutions(paragraph: &Paragraph<'_>) -> bool {
    matches!(paragraph.shape, Shape::Short | Shape::Heading(_))
        && names_solutions(paragraph.stretch.text)
}

/// Begins a section for each problem.
pub(super) struct Setter {
    /// Only a book with a chapter of solutions may leave its problems unnumbered.
    has_solutions: bool,
    last_number: u32,
    /// The task that a chapter sets for all of its problems.
    general_task: Option<String>,
}

impl Setter {
    pub(super) fn new(paragraphs: &[Paragraph<'_>]) -> Self {
        let is_numbered = |it: &Paragraph<'_>| {
            item(it.stretch.text)
                .is_some_and(|it| it.number.is_some() && any_stipulation(it.rest).is_some())
        };
        let has_solutions =
            paragraphs.iter().any(is_solutions) && !paragraphs.iter().any(is_numbered);
        Self { has_solutions, last_number: 0, general_task: None }
    }

    /// Takes the first of these paragraphs if it begins a problem, or heads a solution.
    pub(super) fn take<'a>(
        &mut self,
        ahead: &[Paragraph<'a>],
        drafts: &mut Vec<Draft<'a>>,
    ) -> bool {
        let paragraph = &ahead[0];
        let is_before_number = || {
            let next = ahead[1..].iter().find(|it| it.shape != Shape::Gap);
            next.and_then(|it| item(it.stretch.text)).is_some_and(|it| it.is_named)
        };
        let (text, item) = (paragraph.stretch.text, item(paragraph.stretch.text));
        let is_heading = matches!(paragraph.shape, Shape::Short | Shape::Heading(_));
        if let Some(solutions) = drafts.last_mut().filter(|last| names_solutions(&last.title)) {
            let is_item = item.is_some() || text.trim().parse::<u32>().is_ok();
            solutions.paragraphs.extend(is_item.then(|| paragraph.clone()));
            return is_item;
        }
        let lacks_task = drafts.last().is_some_and(|it| {
            is_problem(it) && it.tags.get(STIPULATION) == self.general_task.as_deref()
        });
        let (number, rest) = match item {
            Some(Item { number: Some(number), is_named, rest }) => {
                // Under "Problems", a bare "No. 7" is one.
                let chapter = drafts.last().map(|it| it.title.to_lowercase()).unwrap_or_default();
                let names_problem = ["problem", "puzzle", "exercise"].iter().any(|it| {
                    after_words(text.trim_start_matches('*'), it).is_some() || chapter.contains(it)
                }) || self.general_task.is_some();
                let is_set = is_heading && names_problem || any_stipulation(rest).is_some();
                if stipulation(rest).is_none() && !(is_named && is_set) {
                    return false;
                }
                (number, rest)
            }
            _ => match (stipulation(text), drafts.last_mut()) {
                (Some(task), Some(last)) if lacks_task => {
                    last.tags.set(STIPULATION, task);
                    return false;
                }
                (Some(task), last)
                    if !last.as_deref().is_some_and(is_problem) && is_before_number() =>
                {
                    self.general_task = Some(task.to_owned());
                    return false;
                }
                (Some(task), _)
                    if self.has_solutions
                        && (task.len() + 2 >= text.trim().len() || composer(text).is_some()) =>
                {
                    (self.last_number + 1, text)
                }
                _ => return false,
            },
        };
        self.last_number = number;
        let mut draft = Draft::under(paragraph, format!("Problem {number}"), Level::Game);
        draft.tags.set(NUMBER, number.to_string());
        if let Some(task) = any_stipulation(rest).or(self.general_task.as_deref()) {
            draft.tags.set(STIPULATION, task);
        }
        draft.paragraphs = Vec::from_iter(drafts.last_mut().and_then(diagram_above));
        let stretch = paragraph.stretch.ending(rest);
        draft.paragraphs.push(Paragraph { stretch, shape: Shape::Text, ..paragraph.clone() });
        drafts.push(draft);
        true
    }
}

/// The diagram that ends a section, unless it is that section's own.
fn diagram_above<'a>(above: &mut Draft<'a>) -> Option<Paragraph<'a>> {
    let is_spare =
        !is_problem(above) || above.paragraphs.iter().filter(|it| it.is_diagram()).count() > 1;
    above.paragraphs.pop_if(|last| last.is_diagram() && is_spare)
}

/// The name after "By", on a line of its own or after the task.
fn composer(text: &str) -> Option<&str> {
    text.lines().find_map(|line| {
        let after_task = stipulation(line).and_then(|task| line.split_once(task));
        let credit = after_task.map_or(line, |(_, rest)| rest.trim_matches(['.', ' ']));
        let credit = unmarked(credit).trim_matches(['*', '_', '(', ')']);
        let name = after_words(credit, "by").or_else(|| after_words(credit, "composed by"))?.trim();
        is_titled(name).then_some(name)
    })
}

/// Gives a problem its composer, and exactly one diagram before its solution.
fn complete(draft: &mut Draft<'_>) {
    let named = draft.paragraphs.iter().find_map(|it| composer(it.stretch.text));
    if let Some(name) = named {
        draft.tags.set(COMPOSER, name);
    }
    draft.paragraphs.retain(|it| it.shape != Shape::Gap);
    let is_given = draft.paragraphs.iter().any(|it| it.is_diagram());
    if let Some(first) = draft.paragraphs.first().filter(|_| !is_given) {
        let mut gap = Paragraph { shape: Shape::Gap, footnotes: Vec::new(), ..first.clone() };
        gap.stretch.text = "";
        draft.paragraphs.insert(0, gap);
    }
}

/// Moves each solution to its problem, by its number or else by order.
pub(super) fn tie_solutions(drafts: &mut [Draft<'_>], styles: &[Style]) -> Vec<Finding> {
    let (mut unsolved, mut findings) = (Vec::new(), Vec::new());
    for at in 0..drafts.len() {
        let (above, [draft, ..]) = drafts.split_at_mut(at) else { break };
        if let Some(number) = draft.tags.get(NUMBER).and_then(|it| it.parse::<u32>().ok()) {
            complete(draft);
            unsolved.push((number, at));
        } else if names_solutions(&draft.title) && !unsolved.is_empty() {
            let mut paragraphs = std::mem::take(&mut draft.paragraphs);
            paragraphs.retain(|it| it.shape != Shape::Gap);
            let (starts, mut owner) = (starts(&paragraphs, &unsolved, styles), None);
            for (mut paragraph, start) in paragraphs.into_iter().zip(&starts) {
                if let Some((index, skipped)) = *start {
                    owner = Some(unsolved[index].1);
                    paragraph.stretch =
                        paragraph.stretch.ending(&paragraph.stretch.text[skipped..]);
                }
                owner.map_or(&mut *draft, |it| &mut above[it]).paragraphs.push(paragraph);
            }
            let solved: Vec<usize> = starts.iter().flatten().map(|(index, _)| *index).collect();
            let last = solved.last().copied().unwrap_or(0);
            for (_, (number, at)) in unsolved
                .drain(..)
                .enumerate()
                .filter(|it| it.0 < last && solved.binary_search(&it.0).is_err())
            {
                let message = format!("Problem {number} has no solution");
                let finding = Finding::warning(FindingKind::MissingSolution, message);
                findings.push(finding.on_line(above[at].place.line.into()));
            }
        }
    }
    findings
}

/// For each paragraph that begins a solution: which problem's it is, and the length of its label.
fn starts(
    paragraphs: &[Paragraph<'_>],
    problems: &[(u32, usize)],
    styles: &[Style],
) -> Vec<Option<(usize, usize)>> {
    let first_number = |text: &str| {
        let opening = &text[..text.floor_char_boundary(60)];
        styles.iter().find_map(|&it| scan(opening, it).first()?.phrase().map(|it| it.number))
    };
    // "1." is then a move's number, since every solution begins with it.
    let from_move_one =
        paragraphs.iter().filter(|it| first_number(it.stretch.text) == Some(Some(1)));
    let is_label = |it: &Paragraph<'_>| {
        item(it.stretch.text).is_some_and(|item| item.number.is_none_or(|number| number > 1))
    };
    let is_unlabelled = !paragraphs.iter().any(is_label)
        && (problems.len() == 1 || from_move_one.count() != 1 || paragraphs.len() > 1);
    let (mut next, mut last_move) = (0, None);
    let starts = paragraphs.iter().map(|paragraph| {
        let text = paragraph.stretch.text;
        let alone = text.trim().parse().ok().map(|number| Item {
            number: Some(number),
            is_named: true,
            rest: "",
        });
        let (index, rest) = match item(text).or(alone).filter(|it| !is_unlabelled || it.is_named) {
            Some(Item { number: Some(number), is_named, rest }) => {
                let goes_on = last_move.is_some_and(|last| number == last + 1)
                    && first_number(text) == Some(Some(number));
                let index = problems.iter().skip(next).position(|it| it.0 == number);
                (index.filter(|_| is_named || !goes_on).map(|it| it + next), rest)
            }
            Some(Item { rest, .. }) => (opening_label(rest).is_none().then_some(next), rest),
            None => {
                let is_first = matches!(first_number(text), Some(None | Some(1)));
                ((is_unlabelled && is_first && last_move != Some(0)).then_some(next), text)
            }
        };
        let index = index.filter(|&index| index < problems.len());
        let own = if index.is_some() { rest } else { text };
        let numbers = styles
            .iter()
            .filter_map(|&it| scan(own, it).iter().rev().find_map(|it| it.phrase()?.number));
        // After a label alone, the next paragraph is still the same solution.
        last_move = if own.trim().is_empty() { Some(0) } else { numbers.max() };
        next = index.map_or(next, |index| index + 1);
        index.map(|index| (index, text.len() - rest.len()))
    });
    starts.collect()
}
