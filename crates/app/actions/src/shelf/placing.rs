//! How much of a typed book is on the live board.

use std::collections::BTreeMap;

use dufresne_model::{Coverage, FindingKind, Section};
use dufresne_press::Heading;
use dufresne_restore::is_rebuilt;
use serde::Serialize;

use super::OpenBook;

/// How much of a typed book has a position, and where the rest is.
#[derive(Serialize, ts_rs::TS)]
pub struct Placing {
    #[serde(flatten)]
    coverage: Coverage,
    /// The lost diagrams that have been rebuilt since. The counts leave them out.
    rebuilt: usize,
    gaps: Vec<Gap>,
}

/// A section with something that has no position.
#[derive(Serialize, ts_rs::TS)]
struct Gap {
    /// From 1.
    section: usize,
    title: String,
    /// How it begins, since many sections may stand under one title.
    opening: String,
    has_moves: bool,
    boards: usize,
}

fn opening(section: &Section) -> String {
    const WORDS: usize = 9;
    let texts = section.line.notes.iter().flat_map(|note| note.texts());
    let words = texts.flat_map(|text| text.words().split_whitespace());
    words.take(WORDS).collect::<Vec<_>>().join(" ")
}

fn rebuilt_diagrams(section: &Section) -> usize {
    let boards = section.line.notes.iter().flat_map(|note| note.boards());
    let described = boards.filter(|it| it.origin.is_some() && it.fen.is_some() && !it.is_partial());
    described.count() + usize::from(is_rebuilt(section))
}

impl Placing {
    /// There is none for a file of games.
    pub fn of(open: &OpenBook) -> Option<Self> {
        let (book, OpenBook { findings, coverage, .. }) = (open.book(), open);
        if *coverage == Coverage::default() {
            return None;
        }
        let mut gaps = BTreeMap::new();
        for finding in findings.iter().filter(|it| it.is_gap()) {
            let section = finding.section.unwrap_or(0) as usize;
            if (1..=book.sections.len()).contains(&section) {
                let gap = gaps.entry(section).or_insert_with(|| {
                    let title = Heading::new(book, section - 1).title;
                    let opening = opening(&book.sections[section - 1]);
                    Gap { section, title, opening, has_moves: false, boards: 0 }
                });
                gap.has_moves |= finding.kind == FindingKind::UnplacedMoves;
                gap.boards += usize::from(finding.kind == FindingKind::UnreadBoard);
            }
        }
        let rebuilt = book.sections.iter().map(rebuilt_diagrams).sum();
        Some(Self { coverage: *coverage, rebuilt, gaps: gaps.into_values().collect() })
    }
}
