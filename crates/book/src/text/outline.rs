//! Sorts paragraphs under their headings.

use super::footnotes::unmarked;
use super::headings::{self, Rank};
use super::paragraphs::{Paragraph, Shape};
use super::scan::{Style, after_words, scan};
use super::{problems, start};
use crate::{Level, Place, Tags};

/// A heading with its paragraphs.
pub(super) struct Draft<'a> {
    pub(super) title: String,
    pub(super) level: Level,
    pub(super) place: Place,
    pub(super) tags: Tags,
    pub(super) paragraphs: Vec<Paragraph<'a>>,
}

impl<'a> Draft<'a> {
    /// A section whose heading is this paragraph, of which only the footnotes remain.
    pub(super) fn under(heading: &Paragraph<'a>, title: String, level: Level) -> Self {
        let mut draft = Self {
            title,
            level,
            place: heading.stretch.place,
            tags: Tags::default(),
            paragraphs: Vec::new(),
        };
        draft.keep_footnotes(heading);
        draft
    }

    pub(super) fn keep_footnotes(&mut self, of: &Paragraph<'a>) {
        let mut empty = Paragraph { shape: Shape::Text, ..of.clone() };
        empty.stretch.text = "";
        self.paragraphs.extend((!of.footnotes.is_empty()).then_some(empty));
    }

    fn is_bare(&self) -> bool {
        self.paragraphs.iter().all(|it| it.stretch.text.is_empty())
    }
}

/// The title and the author, if the text opens with them, and the paragraphs that follow.
pub(super) fn title_page<'a, 'b>(
    all: &'b [Paragraph<'a>],
) -> (&'a str, &'a str, &'b [Paragraph<'a>]) {
    let [first, rest @ ..] = all else { return ("", "", all) };
    let is_title = match first.shape {
        Shape::Heading(1) => !rest.iter().any(|it| it.shape == Shape::Heading(1)),
        Shape::Short => headings::rank(first.stretch.text) == Some(Rank::Plain),
        _ => false,
    };
    let has_headings = rest.iter().any(|it| matches!(it.shape, Shape::Short | Shape::Heading(_)));
    if !is_title || !has_headings || !first.footnotes.is_empty() {
        return ("", "", all);
    }
    let rest = &rest[rest.iter().take_while(|it| it.shape == Shape::Gap).count()..];
    let plain = |it: &Paragraph<'a>| it.stretch.text.trim_matches([' ', '\t', '*', '_']);
    let title = first.stretch.text.trim();
    match rest.first().and_then(|it| after_words(plain(it), "by")).map(str::trim) {
        Some("") if rest.get(1).is_some_and(|it| it.shape == Shape::Short) => {
            (title, plain(&rest[1]), &rest[2..])
        }
        Some(name)
            if headings::is_titled(name) || (1..=4).contains(&name.split_whitespace().count()) =>
        {
            (title, name, &rest[1..])
        }
        _ => (title, "", rest),
    }
}

pub(super) fn read<'a>(paragraphs: &[Paragraph<'a>], styles: &[Style]) -> Vec<Draft<'a>> {
    let mut depths: Vec<usize> = (paragraphs.iter())
        .filter_map(|it| if let Shape::Heading(depth) = it.shape { Some(depth) } else { None })
        .collect();
    depths.sort_unstable();
    depths.dedup();
    let mut outline = Outline { drafts: Vec::new(), styles, depths, last_number: 0 };
    let mut problems = problems::Setter::new(paragraphs);
    for (at, paragraph) in paragraphs.iter().enumerate() {
        let ahead = &paragraphs[at..];
        if !problems.take(ahead, &mut outline.drafts) && !outline.heading(ahead) {
            if outline.drafts.is_empty() {
                let untitled = Draft::under(paragraph, String::new(), Level::NoHeading);
                outline.drafts.push(Draft { paragraphs: Vec::new(), ..untitled });
            }
            if let Some(last) = outline.drafts.last_mut() {
                last.paragraphs.push(paragraph.clone());
            }
        }
    }
    let mut drafts = outline.drafts;
    for draft in &mut drafts {
        // Extra space around a heading is no lost diagram.
        draft.paragraphs.pop_if(|last| last.shape == Shape::Gap);
        if draft.paragraphs.first().is_some_and(|first| first.shape == Shape::Gap) {
            draft.paragraphs.remove(0);
        }
    }
    drafts
}

struct Outline<'a, 'b> {
    drafts: Vec<Draft<'a>>,
    styles: &'b [Style],
    /// The depths of Markdown headings that the text uses.
    depths: Vec<usize>,
    last_number: u32,
}

impl<'a> Outline<'a, '_> {
    /// Takes the first of these paragraphs if it is a heading, or a part of one.
    fn heading(&mut self, ahead: &[Paragraph<'a>]) -> bool {
        let paragraph = &ahead[0];
        let words = unmarked(paragraph.stretch.text).trim_matches(['*', '_']);
        let is_in_problem = self.drafts.last().is_some_and(problems::is_problem);
        let (title, level) = match (&paragraph.shape, headings::rank(words)) {
            (Shape::Heading(_), None) if is_in_problem => return false,
            (Shape::Heading(_), Some(Rank::Game)) => (words.to_owned(), Level::Game),
            (Shape::Heading(depth), _) => {
                let is_top = self.depths.first() == Some(depth) && self.depths.len() > 1;
                (words.to_owned(), if is_top { Level::Chapter } else { Level::Section })
            }
            (Shape::Short, Some(rank)) if self.depths.len() < 2 || rank == Rank::Game => {
                if self.completes_last(paragraph, words, rank) {
                    return true;
                }
                let Some(found) = self.plain_heading(words, rank, &ahead[1..]) else {
                    return false;
                };
                found
            }
            _ => return false,
        };
        self.drafts.push(Draft::under(paragraph, title, level));
        true
    }

    /// "IV" and the line after it are one heading.
    fn completes_last(&mut self, paragraph: &Paragraph<'a>, words: &str, rank: Rank) -> bool {
        let Some(last) = self.drafts.last_mut().filter(|it| it.is_bare() && rank == Rank::Plain)
        else {
            return false;
        };
        let label = last.title.split(". ").next().unwrap_or_default();
        let goes_on = label == last.title || words.ends_with('.');
        let completes = headings::is_only_label(label) && goes_on && last.level != Level::Game;
        if completes {
            last.title = format!("{}. {}", last.title, words.trim_end_matches('.'));
            last.keep_footnotes(paragraph);
        }
        completes
    }

    fn plain_heading(
        &mut self,
        words: &str,
        rank: Rank,
        ahead: &[Paragraph<'a>],
    ) -> Option<(String, Level)> {
        let shorts =
            ahead.iter().take(8).take_while(|it| matches!(it.shape, Shape::Short | Shape::Gap));
        let (shorts, body) = ahead.split_at(shorts.count());
        let next = shorts.iter().find_map(|it| headings::rank(it.stretch.text));
        let last = self.drafts.last();
        let names_player = last.is_some_and(|last| {
            last.level == Level::Game
                && last
                    .paragraphs
                    .iter()
                    .all(|it| it.shape != Shape::Text || it.stretch.text.is_empty())
        });
        let is_gap = |it: Option<&Paragraph<'_>>| it.is_some_and(|it| it.shape == Shape::Gap);
        let has_moves_next = body.first().is_some_and(|it| self.opens_with_move(it));
        let opens_game = || has_moves_next && start::opens_game(body, self.styles);
        let level = match rank {
            Rank::Chapter => Level::Chapter,
            Rank::Game => Level::Game,
            Rank::Plain | Rank::Numbered if headings::names_solutions(words) => Level::Section,
            Rank::Numbered if names_player && has_moves_next => return None,
            Rank::Numbered if has_moves_next && next.is_none() && !opens_game() => return None,
            Rank::Numbered => Level::Section,
            Rank::Number(number) => {
                if !has_moves_next || number != 1 && number != self.last_number + 1 || !opens_game()
                {
                    return None;
                }
                self.last_number = number;
                let parent = self.drafts.iter().rfind(|it| it.level != Level::Game);
                let title = headings::item_title(parent.map_or("", |it| &it.title), number);
                return Some((title, Level::Game));
            }
            // Words that lead into a diagram have the gap below them, and none above.
            Rank::Plain
                if is_gap(ahead.first())
                    && last.is_some_and(|it| !is_gap(it.paragraphs.last()))
                    && !has_moves_next =>
            {
                return None;
            }
            Rank::Plain if names_player && !last.is_some_and(problems::is_problem) => return None,
            Rank::Plain if matches!(next, Some(Rank::Game | Rank::Number(_))) => Level::Section,
            Rank::Plain if matches!(next, Some(Rank::Chapter | Rank::Numbered)) => return None,
            Rank::Plain if has_moves_next && opens_game() => Level::Game,
            Rank::Plain if has_moves_next && self.has_moves() => return None,
            Rank::Plain if next.is_some() || body.is_empty() => return None,
            Rank::Plain if words.contains(|c: char| c.is_ascii_digit()) && words.contains(',') => {
                return None;
            }
            Rank::Plain => Level::Section,
        };
        Some((words.trim_end_matches('.').to_owned(), level))
    }

    fn has_moves(&self) -> bool {
        let last = self.drafts.last().map_or(&[][..], |last| &last.paragraphs);
        last.iter().rev().take(3).any(|it| self.opens_with_move(it))
    }

    fn opens_with_move(&self, paragraph: &Paragraph<'_>) -> bool {
        let text = paragraph.stretch.text;
        let opening = &text[..text.floor_char_boundary(80)];
        self.styles
            .iter()
            .any(|&it| scan(opening, it).first().is_some_and(|it| it.phrase().is_some()))
    }
}

/// Takes the names that stand between a game's heading and its moves: the first player's first.
/// "White" and "Black" over the columns name nobody.
pub(super) fn take_players<'a>(draft: &mut Draft<'a>) -> Option<[&'a str; 2]> {
    let lines = draft.paragraphs.iter().take_while(|it| it.shape == Shape::Short).count();
    let text = |at: usize| draft.paragraphs[at].stretch.text;
    let is_name = |at: usize| !text(at).contains(|c: char| c.is_ascii_digit());
    let on_one_line = (0..lines).find_map(|at| Some((at..at + 1, headings::players(text(at))?)));
    let (taken, names) = match on_one_line {
        Some(found) if is_name(found.0.start) => found,
        None if lines == 2 && is_name(0) && is_name(1) => {
            (0..2, [0, 1].map(|at| unmarked(text(at))))
        }
        _ => return None,
    };
    for paragraph in &mut draft.paragraphs[taken] {
        paragraph.stretch.text = "";
    }
    let is_side = |name: &str| {
        ["white", "black", "red"].contains(&name.trim_end_matches('.').to_lowercase().as_str())
    };
    let bare = |name: &'a str| {
        name.split_once(':').filter(|it| is_side(it.0)).map_or(name, |it| it.1.trim())
    };
    (!names.into_iter().all(is_side)).then(|| names.map(bare))
}
