//! What a PDF says of itself: its title, its author and its bookmarks.

use encoding_rs::WINDOWS_1252;
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{self, Dict};

/// Bookmarks may link in a circle.
const MOST_BOOKMARKS: usize = 20_000;

/// A mark at its start says if it is Unicode.
fn text(bytes: &[u8]) -> String {
    WINDOWS_1252
        .decode(bytes)
        .0
        .split(|it: char| it.is_whitespace() || it.is_control())
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// A title that is only the name of a file is none, and then the author is as little to be trusted.
pub(super) fn names(pdf: &Pdf) -> [String; 2] {
    let [title, author] = [&pdf.metadata().title, &pdf.metadata().author]
        .map(|it| text(it.as_deref().unwrap_or_default()));
    let is_file = title.rsplit_once('.').is_some_and(|it| {
        (2..=4).contains(&it.1.len()) && it.1.bytes().all(|it| it.is_ascii_alphabetic())
    });
    let is_none = title.is_empty() || is_file || title.to_lowercase().starts_with("untitled");
    if is_none { Default::default() } else { [title, author] }
}

/// Each title with its depth from 1.
pub(super) fn outline(pdf: &Pdf) -> Vec<(String, u8)> {
    let root = pdf.xref().get::<Dict<'_>>(pdf.xref().root_id());
    let first = root.and_then(|it| it.get::<Dict<'_>>("Outlines")?.get::<Dict<'_>>("First"));
    let (mut waiting, mut titles) = (Vec::from_iter(first.map(|it| (it, 1_u8))), Vec::new());
    while let Some((mark, depth)) = waiting.pop().filter(|_| titles.len() < MOST_BOOKMARKS) {
        titles.push((
            mark.get::<object::String<'_>>("Title")
                .map(|it| text(it.as_bytes()))
                .unwrap_or_default(),
            depth,
        ));
        waiting.extend(mark.get::<Dict<'_>>("Next").map(|it| (it, depth)));
        waiting.extend(mark.get::<Dict<'_>>("First").map(|it| (it, depth.saturating_add(1))));
    }
    titles
}
