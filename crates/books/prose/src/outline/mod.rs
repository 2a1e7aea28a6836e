//! Sorts passages under their headings, and brings each problem's solution to it.

mod draft;
mod front;
mod headings;
mod numbered;
mod problems;
mod solutions;

use dufresne_game::{Family, Game};
use dufresne_model::{Finding, Level, Text};
use dufresne_position::Position;

pub(crate) use self::draft::Draft;
use self::headings::Rank;
pub(crate) use self::headings::{
    is_numbered_heading, is_titled, item, names_contents, names_solutions, run_in_heading,
};
use crate::claims::task;
use crate::habits::{reach, scripts_near};
use crate::passage::{Passage, Shape};
use crate::scan::{Style, opening_label, unmarked};
use crate::words::{List, after_word, rule_sets};

/// A book cut at its firm headings. The others are passages within.
pub(crate) struct Outline {
    pub(crate) title: String,
    pub(crate) author: String,
    pub(crate) drafts: Vec<Draft>,
    pub(crate) findings: Vec<Finding>,
}

/// `known` is the title that the file gives, if it does.
pub(crate) fn read(mut passages: Vec<Passage>, known: &str, style: Style) -> Outline {
    let [title, author] = front::take_title(&mut passages, known);
    front::quieten_title_page(&mut passages);
    front::quieten_contents(&mut passages);
    let depths = passages
        .iter()
        .filter_map(|it| if let Shape::Marked(depth) = it.shape { Some(depth) } else { None });
    let mut depths: Vec<u8> = depths.collect();
    let is_marked = depths.len() > 2;
    depths.sort_unstable();
    depths.dedup();
    let mut sorter = Sorter { drafts: Vec::new(), depths, is_marked, last_number: 0 };
    let numbered = numbered::gather(&mut passages);
    let mut setter = problems::Setter::new(&passages, style, !numbered.is_empty());
    for at in 0..passages.len() {
        let ahead = &passages[at..];
        if !setter.take(ahead, numbered.get(&at).copied(), &mut sorter.drafts)
            && !sorter.heading(ahead)
        {
            if sorter.drafts.is_empty() {
                let untitled = Draft::under(&ahead[0], String::new(), Level::NoHeading, true);
                sorter.drafts.push(Draft { passages: Vec::new(), ..untitled });
            }
            let passage =
                std::mem::replace(&mut passages[at], Passage::plain(Text::default(), Shape::Rule));
            sorter.drafts.last_mut().expect("one was just added").passages.push(passage);
        }
    }
    let mut drafts = sorter.drafts;
    for draft in &mut drafts {
        // Extra space around a heading is no lost diagram.
        while draft.passages.pop_if(|last| last.is_space() && last.footnotes.is_empty()).is_some() {
        }
        let spaces =
            draft.passages.iter().take_while(|it| it.is_space() && it.footnotes.is_empty()).count();
        draft.passages.drain(..spaces);
    }
    front::end_contents(&mut drafts);
    front::part_joined_headings(&mut drafts);
    let findings = solutions::tie(&mut drafts, style);
    name_rule_sets(&mut drafts);
    take_boards_above(&mut drafts);
    Outline { title, author, drafts: join(drafts), findings }
}

/// A heading that names a rule set holds for the draughts under it, up to the next chapter.
fn name_rule_sets(drafts: &mut [Draft]) {
    let mut rules = None;
    for draft in drafts {
        let has_draughts = draft
            .passages
            .iter()
            .flat_map(|it| &it.runs)
            .any(|it| it.family() == Some(Family::Draughts));
        let named = rule_sets(&draft.title)
            .next()
            .filter(|_| has_draughts || draft.passages.iter().all(|it| it.runs.is_empty()));
        draft.is_firm |= named.is_some() && named != rules && has_draughts;
        rules = named.or(rules.filter(|_| draft.level != Level::Chapter));
        draft.rules = rules;
    }
}

/// A picture may stand above the heading of the example that is played from it.
fn take_boards_above(drafts: &mut [Draft]) {
    for at in 1..drafts.len() {
        let ([.., above], [below, ..]) = drafts.split_at_mut(at) else { continue };
        let last = above.passages.last().and_then(Passage::board);
        let Some(board) = last.filter(|it| it.sighting().is_some()) else { continue };
        let until = below.passages.iter().position(Passage::is_diagram);
        let scripts =
            scripts_near(&below.passages[..until.unwrap_or(below.passages.len())], 0, board.game);
        let start = Position::start(board.game);
        let from_start = scripts.iter().map(|it| it.replay(&start, 0).len()).max().unwrap_or(0);
        if !above.is_problem()
            && !below.is_problem()
            && below.level != Level::Chapter
            && reach(board, &scripts, &[board.game]) > from_start.max(1)
        {
            below.passages.splice(..0, above.passages.pop());
        }
    }
}

/// Puts each draft whose heading is not firm into the one above.
fn join(drafts: Vec<Draft>) -> Vec<Draft> {
    let mut joined = Vec::<Draft>::new();
    for draft in drafts {
        match joined.last_mut().filter(|last| !draft.is_firm && !last.is_problem()) {
            Some(last) => {
                let title = Passage::plain(draft.title.into(), Shape::Title(draft.level));
                last.passages.push(Passage { place: draft.place, ..title });
                last.passages.extend(draft.passages);
            }
            None => joined.push(draft),
        }
    }
    joined
}

struct Sorter {
    drafts: Vec<Draft>,
    /// The depths of the headings that the file marks.
    depths: Vec<u8>,
    /// Whether it marks so many that a short line is no heading for being short.
    is_marked: bool,
    last_number: u32,
}

impl Sorter {
    /// Takes the first of these passages if it is a heading, or a part of one.
    fn heading(&mut self, ahead: &[Passage]) -> bool {
        let passage = &ahead[0];
        if !matches!(passage.shape, Shape::Marked(_) | Shape::Short)
            || passage.is_caption()
            || passage.names_sides()
        {
            return false;
        }
        let text = Text::from(unmarked(passage.words())).unwrapped();
        let (words, rank) = (text.words(), headings::rank(unmarked(passage.words())));
        let is_label = opening_label(words)
            .is_some_and(|it| it.1.trim().is_empty() && !matches!(it.0, "I" | "V" | "X"));
        if is_label || rank.is_some_and(|rank| self.completes_last(passage, words, rank)) {
            return !is_label;
        }
        let is_in_problem = self.drafts.last().is_some_and(Draft::is_problem);
        let (title, level) = match (&passage.shape, rank) {
            (Shape::Marked(_), None)
                if is_in_problem || after_word(words, &[List::Solution]).is_some() =>
            {
                return false;
            }
            (Shape::Marked(depth), _) if self.is_remark(*depth, passage.words().trim()) => {
                return false;
            }
            (Shape::Marked(_), Some(Rank::Game)) => (words.to_owned(), Level::Game),
            (Shape::Marked(depth), _) => {
                let is_top = self.depths.first() == Some(depth) && self.depths.len() > 1;
                (
                    words.to_owned(),
                    if is_top || rank == Some(Rank::Chapter) {
                        Level::Chapter
                    } else {
                        Level::Section
                    },
                )
            }
            (_, Some(rank)) if !self.is_marked || rank != Rank::Plain || is_in_capitals(words) => {
                let Some(found) = self.plain_heading(words, rank, &ahead[1..]) else {
                    return false;
                };
                found
            }
            _ => return false,
        };
        let is_firm = matches!(rank, Some(Rank::Chapter | Rank::Game))
            || level == Level::Chapter
            || names_solutions(words);
        self.drafts.push(Draft::under(
            passage,
            title.trim_end_matches('.').to_owned(),
            level,
            is_firm,
        ));
        true
    }

    /// Some books mark a verdict or an instruction as their least heading, to centre it.
    fn is_remark(&self, depth: u8, words: &str) -> bool {
        let is_numbered = words.starts_with(char::is_numeric)
            || is_titled(words.split('.').next().unwrap_or(words));
        let is_sentence = words.trim_end_matches(')').ends_with('.') && !is_titled(words);
        is_sentence && !is_numbered && self.depths.len() > 1 && self.depths.last() == Some(&depth)
    }

    /// "IV" and the line after it are one heading.
    fn completes_last(&mut self, passage: &Passage, words: &str, rank: Rank) -> bool {
        let Some(last) = self.drafts.last_mut().filter(|it| it.is_bare() && rank == Rank::Plain)
        else {
            return false;
        };
        let label = last.title.split(". ").next().unwrap_or_default();
        let goes_on =
            (label == last.title || words.ends_with('.')) && !words.starts_with(char::is_numeric);
        let completes = headings::is_only_label(label)
            && goes_on
            && last.level != Level::Game
            && !label.is_empty();
        if completes {
            last.title = format!("{}. {}", last.title, words.trim_end_matches('.'));
            last.keep_footnotes(passage);
        }
        completes
    }

    fn plain_heading(
        &mut self,
        words: &str,
        rank: Rank,
        ahead: &[Passage],
    ) -> Option<(String, Level)> {
        let shorts = ahead.iter().take(8).take_while(|it| it.is_short() || it.is_space());
        let (shorts, body) = ahead.split_at(shorts.count());
        let ranks = shorts.iter().filter(|it| it.is_short() && !it.is_caption());
        let next = ranks.clone().find_map(|it| headings::rank(it.words()));
        let last = self.drafts.last();
        let names_player = last.is_some_and(|last| {
            last.level == Level::Game
                && !last.is_problem()
                && last
                    .passages
                    .iter()
                    .rev()
                    .take(8)
                    .all(|it| it.is_short() || it.text.is_blank() && !it.is_diagram())
        });
        let is_gap = |it: Option<&Passage>| it.is_some_and(|it| matches!(it.shape, Shape::Gap));
        let first_run = body.first().filter(|it| it.opens_with_move()).map(|it| &it.runs[0]);
        let may_open_game = first_run.is_some_and(|run| run.ply.is_none_or(|ply| ply == 0));
        let follows_sides =
            last.and_then(|it| it.passages.last()).is_some_and(Passage::names_sides);
        let is_dated = words.contains(char::is_numeric)
            && words.contains(',')
            && !words.starts_with(char::is_numeric);
        let level = match rank {
            Rank::Chapter => Level::Chapter,
            Rank::Game => Level::Game,
            Rank::Plain | Rank::Numbered if names_solutions(words) => Level::Section,
            _ if follows_sides && first_run.is_some() => return None,
            Rank::Numbered if names_player && first_run.is_some() => return None,
            Rank::Numbered => Level::Section,
            Rank::Number(number) => {
                if !may_open_game || number != 1 && number != self.last_number + 1 {
                    return None;
                }
                self.last_number = number;
                let parent = self.drafts.iter().rfind(|it| it.level != Level::Game);
                return Some((
                    headings::item_title(parent.map_or("", |it| &it.title), number),
                    Level::Game,
                ));
            }
            // Words that lead into a diagram have the gap below them, and none above.
            Rank::Plain
                if is_gap(ahead.first())
                    && last.is_some_and(|it| !is_gap(it.passages.last()))
                    && first_run.is_none()
                    && !is_in_capitals(words) =>
            {
                return None;
            }
            Rank::Plain if names_player || is_dated || task(words).is_some() => return None,
            Rank::Plain if matches!(next, Some(Rank::Game | Rank::Number(_))) => Level::Section,
            Rank::Plain if matches!(next, Some(Rank::Chapter | Rank::Numbered)) => return None,
            Rank::Plain if may_open_game && next.is_none() => Level::Game,
            Rank::Plain
                if body.is_empty()
                    || next.is_some()
                        && (last.is_none_or(|it| it.title.is_empty())
                            || !is_in_capitals(words)) =>
            {
                return None;
            }

            Rank::Plain => Level::Section,
        };
        Some((words.to_owned(), level))
    }
}

fn is_in_capitals(words: &str) -> bool {
    !words.contains(char::is_lowercase)
}
