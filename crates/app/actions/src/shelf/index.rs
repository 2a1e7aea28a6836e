//! Where a book's moves and diagrams are printed.

use dufresne_game::{Game, Variant};
use dufresne_model::{
    Area, Board, Book, Finding, FindingKind, Pages, Place, Print, Section, Surface,
};
use dufresne_position::Position;
use dufresne_press::{Mention, Mentioned, mentions};
use serde::Serialize;

/// A move in descriptive notation has no more words, and none of them more letters.
const MOVE_WORDS: usize = 6;
const WORD_LETTERS: usize = 5;

/// A move on a page, or the first of some that have no position.
#[derive(Debug, Clone, Serialize, ts_rs::TS)]
pub(super) struct Spot {
    #[serde(skip)]
    pub(super) page: u32,
    area: Area,
    words: String,
    /// From 1.
    pub(super) section: usize,
    pub(super) step: Option<usize>,
}

/// A diagram that was seen on a page or in a picture.
#[derive(Debug, Clone, Serialize, ts_rs::TS)]
pub struct SeenDiagram {
    #[serde(flatten)]
    pub(crate) print: Print,
    /// The names of the doubtful squares, in their order.
    doubtful: Vec<String>,
    game: Variant,
    fen: String,
    /// From 1.
    pub(super) section: usize,
    /// Missing if it cannot be played from.
    pub(super) step: Option<usize>,
}

/// All the spots and diagrams of a book.
#[derive(Default)]
pub(super) struct Index {
    pub(super) spots: Vec<Spot>,
    pub(super) diagrams: Vec<SeenDiagram>,
}

fn diagram(
    board: &Board,
    section: &Section,
    number: usize,
    step: Option<usize>,
) -> Option<SeenDiagram> {
    let (sight, fen) = (board.sight.as_ref()?, board.fen.clone()?);
    let is_own = Position::family_of_fen(&fen).is_none_or(|it| it == section.variant().family());
    let other = (!is_own).then(|| Position::from_any_fen(None, &fen).ok()).flatten();
    let game = other.map_or(section.variant(), |it| it.position.variant());
    let doubtful =
        sight.doubtful.iter().map(|&it| game.square_name(it, game.usual_notation())).collect();
    Some(SeenDiagram { print: sight.print.clone()?, doubtful, game, fen, section: number, step })
}

/// The columns of a move of the main line, which reaches to the `next` one at most.
fn columns(pages: &Pages, place: Place, next: Option<Place>) -> Option<u32> {
    let rest: String =
        pages.line(place.line.into())?.text.chars().skip(place.column as usize - 1).collect();
    let room = next
        .filter(|it| it.line == place.line)
        .map_or(usize::MAX, |it| (it.column - place.column) as usize);
    let mut words = rest.split(' ');
    let first = words.next()?.chars().count();
    let is_part = |it: &&str| {
        (1..=WORD_LETTERS).contains(&it.len())
            && !it.starts_with(char::is_lowercase)
            && !it.ends_with('.')
            || ["x", "to", "takes"].contains(it)
    };
    let later = words
        .take(if first <= 3 && !rest.starts_with(char::is_lowercase) { MOVE_WORDS } else { 0 })
        .take_while(is_part);
    Some((first + later.map(|it| it.chars().count() + 1).sum::<usize>()).min(room) as u32)
}

impl Index {
    pub(super) fn of(book: &Book, findings: &[Finding], pages: Option<&Pages>) -> Self {
        let sections = (1..).zip(&book.sections);
        let mut all: Vec<(usize, Mention)> = sections
            .flat_map(|(number, it)| mentions(it).into_iter().map(move |it| (number, it)))
            .collect();
        let gaps = findings.iter().filter(|it| {
            it.kind == FindingKind::UnplacedMoves || it.is_error() && it.repair.is_none()
        });
        all.extend(gaps.filter_map(|it| {
            let place = Place { line: u32::try_from(it.line?).ok()?, column: it.column? };
            Some((
                it.section? as usize,
                Mention { place, step: None, of: Mentioned::Unplaced(None) },
            ))
        }));
        let order =
            |it: &Mention| (it.place.line, it.place.column, matches!(it.of, Mentioned::Diagram(_)));
        all.sort_by_key(|it| {
            (order(&it.1), matches!(it.1.of, Mentioned::Move(None)), it.1.step.is_none())
        });
        all.dedup_by(|later, earlier| order(&later.1) == order(&earlier.1) && !order(&later.1).2);
        let mut index = Self::default();
        for (at, &(section, Mention { place, step, ref of })) in all.iter().enumerate() {
            if let Mentioned::Diagram(board) = of {
                index.diagrams.extend(diagram(board, &book.sections[section - 1], section, step));
            } else if let Some(pages) = pages {
                let known =
                    if let Mentioned::Move(it) | Mentioned::Unplaced(it) = of { *it } else { None };
                let columns = known
                    .or_else(|| columns(pages, place, all.get(at + 1).map(|it| it.1.place)))
                    .unwrap_or(1)
                    .max(1);
                let text = pages.line(place.line.into()).map_or("", |it| &it.text);
                let words =
                    text.chars().skip(place.column as usize - 1).take(columns as usize).collect();
                index.spots.extend(pages.area(place, columns).map(|(page, area)| Spot {
                    page,
                    area,
                    words,
                    section,
                    step,
                }));
            }
        }
        index
    }
}

impl SeenDiagram {
    pub(super) const fn page(&self) -> Option<u32> {
        if let Surface::Page(page) = self.print.surface { Some(page) } else { None }
    }
}
