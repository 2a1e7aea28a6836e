//! Ties each footnote to the word or move that calls it.

use super::{Item, Layout, Part, Role, Span, Text};

pub(crate) struct Footnote {
    /// As the book numbers it, such as `12`.
    pub(crate) mark: String,
    pub(crate) stop: usize,
    /// Without the mark.
    pub(crate) parts: Vec<Part>,
}

impl Layout {
    /// Adds a footnote on the last of `items`.
    pub(super) fn add_footnote(
        &mut self,
        items: &mut [Item],
        mark: &str,
        stop: usize,
        mut parts: Vec<Part>,
    ) {
        let opening = texts(&mut parts).next().and_then(|text| text.first_mut());
        let printed = opening.map(|span| take_mark(span, mark)).unwrap_or_default();
        let index = self.footnotes.len();
        self.footnotes.push(Footnote { mark: mark.to_owned(), stop, parts });
        let call = Span { role: Role::Call(index), ..Span::plain(mark) };

        let mut last_text = None;
        for item in items.iter_mut().rev() {
            match item {
                Item::Note { parts, .. } => {
                    for text in texts(parts).rev() {
                        if replace_mark(text, &printed, &call) {
                            return;
                        }
                        last_text.get_or_insert(text);
                    }
                }
                Item::Moves(run) => {
                    return run.last_mut().into_iter().for_each(|last| last.calls.push(index));
                }
                Item::Variation(_) | Item::Result(_) => {}
            }
        }
        match last_text {
            Some(text) => text.push(call),
            None => self.heading_calls.push(index),
        }
    }
}

pub(super) fn texts(parts: &mut [Part]) -> impl DoubleEndedIterator<Item = &mut Text> {
    parts.iter_mut().flat_map(|part| {
        let (texts, rows): (&mut [Text], &mut [Vec<Text>]) = match part {
            Part::Prose(prose) => (prose.texts_mut(), &mut []),
            Part::Unplaced(text) | Part::Typewritten(text) | Part::Caption(text) => {
                (std::slice::from_mut(text), &mut [])
            }
            Part::Table(rows) => (&mut [], rows),
            _ => (&mut [], &mut []),
        };
        texts.iter_mut().chain(rows.iter_mut().flatten())
    })
}

/// Takes the mark off the start of a footnote, and gives it as the book prints it.
fn take_mark(opening: &mut Span, mark: &str) -> String {
    let raised = opening.text.len() - opening.text.trim_start_matches(is_raised).len();
    let word = opening.text.split_whitespace().next().filter(|word| word.contains(mark));
    let length = if raised > 0 { raised } else { word.map_or(0, str::len) };
    let printed = opening.text[..length].to_owned();
    opening.text = opening.text[length..].trim_start().to_owned();
    printed
}

/// Puts the call where the text prints the mark, if it does.
fn replace_mark(text: &mut Text, printed: &str, call: &Span) -> bool {
    let is_digit = |it: char| is_raised(it) || it.is_ascii_digit() && !printed.contains(is_raised);
    let place = |words: &str| {
        words.rmatch_indices(printed).map(|(at, _)| (at, at + printed.len())).find(|&(at, end)| {
            at < end && !words[..at].ends_with(is_digit) && !words[end..].starts_with(is_digit)
        })
    };
    let spans = text.iter().enumerate().rev();
    let mut words = spans.filter(|(_, span)| span.role == Role::Plain);
    let Some((index, (at, end))) = words.find_map(|(index, it)| Some((index, place(&it.text)?)))
    else {
        return false;
    };
    let span = text[index].clone();
    let before = span.with(span.text[..at].trim_end_matches(' '));
    text.splice(index..=index, [before, call.clone(), span.with(&span.text[end..])]);
    true
}

const fn is_raised(character: char) -> bool {
    matches!(character, '¹' | '²' | '³' | '⁰' | '⁴'..='⁹')
}
