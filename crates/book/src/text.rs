//! Plain text and Markdown, as headings and prose.

use dufresne_draughts::WrittenMove;
use dufresne_game::{Game, Variant};

use crate::{Batch, Finding, FindingKind, Level, Note, Place, Position, Section, games};

/// A longer line is a sentence, however it is capitalised.
const HEADING_WORDS: usize = 10;
/// Words that name a part of a book, in the order of their rank.
const CHAPTER_WORDS: [&str; 4] = ["book", "part", "chapter", "section"];

/// Lines between blank lines.
struct Paragraph<'a> {
    text: &'a str,
    line: u32,
}

pub(crate) fn read(text: &str, game: Option<Variant>) -> Batch<Section> {
    let start = Position::start(game.unwrap_or_else(|| guess_game(text)));
    let paragraphs = paragraphs(text);
    let is_markdown = paragraphs.iter().any(|it| markdown_heading(it.text).is_some());
    let (title, author, body) = title_page(&paragraphs, is_markdown);

    let mut sections: Vec<Section> = Vec::new();
    for paragraph in body {
        let place = Place { line: paragraph.line, column: 1 };
        let heading = if is_markdown {
            markdown_heading(paragraph.text)
        } else {
            plain_heading(paragraph.text)
        };
        let mut prose = paragraph.text;
        let bare = sections.last_mut().filter(|last| last.line.notes.is_empty() && !is_markdown);
        match (heading, bare) {
            // "IV" and the line after it are one heading.
            (Some((_, words)), Some(last))
                if is_label(&last.title) && !starts_with_label(words) =>
            {
                last.title = format!("{}. {words}", last.title);
                continue;
            }
            // Names under a heading are not headings themselves.
            (Some((_, words)), Some(last))
                if last.level != Level::Chapter && starts_with_label(words) =>
            {
                last.level = Level::Chapter;
                sections.push(Section {
                    title: words.to_owned(),
                    level: Level::Section,
                    place,
                    ..Section::new(start)
                });
                continue;
            }
            (Some(_), Some(last)) if last.level != Level::Chapter => {}
            (Some((level, words)), _) => {
                sections.push(Section {
                    title: words.to_owned(),
                    level,
                    place,
                    ..Section::new(start)
                });
                prose = prose.split_once('\n').map_or("", |(_, rest)| rest);
            }
            (None, _) => {}
        }
        if sections.is_empty() {
            sections.push(Section { level: Level::NoHeading, place, ..Section::new(start) });
        }
        if let Some(last) = sections.last_mut().filter(|_| !prose.is_empty()) {
            last.line.notes.push(Note { text: prose.to_owned(), place });
        }
    }

    let mut sections: Vec<Section> =
        sections.into_iter().map(Section::with_standard_tags).collect();
    if let Some(first) = sections.first_mut() {
        first.carry_book_tags([title, author, ""]);
    }
    let remark =
        "This is not PGN or PDN, so it is read as headings and prose, and no moves are replayed";
    Batch { sections, ..Finding::note(FindingKind::Format, remark).into() }
}

fn paragraphs(text: &str) -> Vec<Paragraph<'_>> {
    let (mut found, mut open, mut offset) = (Vec::new(), None, 0);
    for (line, words) in (1..).zip(text.split_inclusive('\n').chain([""])) {
        let is_blank = words.trim().is_empty();
        if let Some((start, line)) = open.take_if(|_| is_blank || markdown_heading(words).is_some())
        {
            found.push(Paragraph { text: text[start..offset].trim_end(), line });
        }
        if !is_blank {
            open.get_or_insert((offset, line));
        }
        offset += words.len();
    }
    found
}

/// The title and the author, if the text opens with them, and the paragraphs that follow.
fn title_page<'a, 'b>(
    all: &'b [Paragraph<'a>],
    is_markdown: bool,
) -> (&'a str, &'a str, &'b [Paragraph<'a>]) {
    let [first, rest @ ..] = all else { return ("", "", all) };
    let chapters = all.iter().filter(|it| it.text.starts_with("# ")).count();
    let title = match is_markdown {
        true => {
            markdown_heading(first.text).filter(|_| chapters == 1 && first.text.starts_with("# "))
        }
        false => plain_heading(first.text).filter(|(_, words)| !starts_with_label(words)),
    };
    let Some((_, title)) = title.filter(|_| rest.len() > 2 && !first.text.contains('\n')) else {
        return ("", "", all);
    };
    let is_name = |text: &str| plain_heading(text).is_some();
    match rest[0].text.trim().split_at_checked(2) {
        Some(("By" | "by" | "BY", "")) if is_name(rest[1].text) => {
            (title, rest[1].text.trim(), &rest[2..])
        }
        Some(("By" | "by" | "BY", name)) if name.starts_with(' ') && is_name(name) => {
            (title, name.trim(), &rest[1..])
        }
        _ => (title, "", rest),
    }
}

fn markdown_heading(paragraph: &str) -> Option<(Level, &str)> {
    let line = paragraph.lines().next()?;
    let words = line.trim_start_matches('#');
    let level = match line.len() - words.len() {
        1 => Level::Chapter,
        2..=6 => Level::Section,
        _ => return None,
    };
    words.starts_with(' ').then(|| (level, words.trim().trim_end_matches(" #")))
}

/// A short line by itself, capitalised like a title.
fn plain_heading(paragraph: &str) -> Option<(Level, &str)> {
    let line = paragraph.trim().trim_end_matches('.');
    let words: Vec<&str> = line.split(' ').collect();
    let is_titled =
        |word: &&str| word.chars().count() <= 4 || !word.starts_with(char::is_lowercase);
    let is_initial = |word: &&str| {
        matches!(word.trim_end_matches('.'), "Dr" | "Mr" | "Mrs" | "v")
            || word.len() == 2 && word.ends_with('.')
    };
    let is_heading = words.len() <= HEADING_WORDS
        && line.starts_with(char::is_uppercase)
        && line.chars().all(|c| c.is_alphanumeric() || " .,:'’()&-".contains(c))
        && words.iter().all(is_titled)
        && words.last().is_some_and(|last| {
            !last.starts_with(char::is_lowercase) && !last.ends_with([',', ':'])
        })
        && !words[1..].iter().any(is_initial)
        && (words.len() > 1
            || is_label(line)
            || line.len() > 4 && !matches!(line, "White" | "Black" | "Drawn" | "After"))
        && (is_label(line)
            || !line.contains(|c: char| c.is_ascii_digit())
            || starts_with_label(line));
    let names_chapter = words
        .iter()
        .take(2)
        .any(|word| CHAPTER_WORDS.contains(&word.to_lowercase().trim_end_matches('.')));
    is_heading.then_some((if names_chapter { Level::Chapter } else { Level::Section }, line))
}

/// A Roman numeral that numbers a heading.
fn is_label(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| matches!(c, 'I' | 'V' | 'X'))
}

fn starts_with_label(words: &str) -> bool {
    let mut words = words.split([' ', '.', ':']);
    let is_part = |word: &str| {
        CHAPTER_WORDS.iter().chain(&["game", "lesson"]).any(|it| it.eq_ignore_ascii_case(word))
    };
    words.next().is_some_and(|first| is_label(first) || is_part(first))
        || words.next().is_some_and(is_part)
}

/// The game whose moves the text mentions most.
fn guess_game(text: &str) -> Variant {
    let (mut chess, mut small, mut large) = (0, 0, 0);
    for word in games::words(text) {
        match WrittenMove::parse(word) {
            Some(written) if written.fits_board(8) => small += 1,
            Some(written) if written.fits_board(10) => large += 1,
            _ => chess += usize::from(games::looks_like_chess_move(word)),
        }
    }
    if small + large <= chess {
        Variant::Chess
    } else if large * 4 > small {
        Variant::International
    } else {
        Variant::German
    }
}
