//! The diagrams of a section, as `show --json` lists them.

use dufresne_game::Game;
use dufresne_model::{Board, Line, Note, Place, Section, Surface};
use dufresne_position::Position;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct BoardJson<'a> {
    fen: String,
    /// Its place in the main line.
    ply: Option<usize>,
    origin: &'static str,
    image: Option<&'a str>,
    page: Option<u32>,
    line: Option<u32>,
    doubtful: Vec<String>,
}

/// One for each diagram that a section prints, in order.
pub(super) fn of(section: &Section) -> Vec<BoardJson<'_>> {
    if section.line.diagram_count() == 0 {
        return Vec::new();
    }
    let mut lister = Lister {
        main: section.positions(),
        unplayable: section.unplayable_start(),
        boards: Vec::new(),
    };
    lister.line(&section.line, section.start, None);
    lister.boards
}

struct Lister<'a> {
    main: Vec<Position>,
    unplayable: Option<&'a str>,
    boards: Vec<BoardJson<'a>>,
}

impl<'a> Lister<'a> {
    /// A variation leaves the main line after `fork` plies.
    fn line(&mut self, line: &'a Line, mut position: Position, fork: Option<usize>) {
        self.notes(&line.notes, &position, fork.unwrap_or(0));
        for (index, step) in line.steps.iter().enumerate() {
            let (next, near) = (step.action.apply(&position), fork.unwrap_or(index + 1));
            for _ in step.glyphs.iter().filter(|glyph| glyph.is_diagram()) {
                self.add(None, &next, near, step.place);
            }
            self.notes(&step.notes, &next, near);
            for variation in &step.variations {
                self.line(variation, position, fork.or(Some(index)));
                self.notes(&variation.trailing, &next, near);
            }
            position = next;
        }
    }

    fn notes(&mut self, notes: &'a [Note], position: &Position, near: usize) {
        for note in notes {
            note.boards().for_each(|board| self.add(Some(board), position, near, note.place));
        }
    }

    fn add(&mut self, board: Option<&'a Board>, here: &Position, near: usize, place: Place) {
        let given = board.and_then(|it| it.fen.as_deref()).or(self.unplayable);
        let shown = given.map_or(Some(*here), |fen| {
            Some(Position::from_fen(here.variant(), fen).ok()?.position)
        });
        let is_shown =
            |&ply: &usize| shown.is_some_and(|it| it.placement() == self.main[ply].placement());
        let ply = Some(near).filter(is_shown);
        let origin = board.and_then(|it| it.origin.as_ref());
        let (sight, doubtful) =
            (board.and_then(|it| it.sight.as_deref()), origin.iter().flat_map(|it| &it.added));
        self.boards.push(BoardJson {
            fen: given.map_or_else(|| here.fen(), str::to_owned),
            ply: ply.or_else(|| {
                (0..self.main.len()).filter(is_shown).min_by_key(|it| it.abs_diff(near))
            }),
            origin: match (origin, sight, given) {
                (Some(_), ..) => "rebuilt",
                (_, Some(sight), _) => sight.medium.name(),
                (.., Some(_)) => "text",
                _ => "game",
            },
            image: board.and_then(|it| it.picture.as_ref()).map(|it| it.name.as_str()),
            page: sight.and_then(|it| match it.print.as_ref()?.surface {
                Surface::Page(page) => Some(page),
                Surface::Picture(_) => None,
            }),
            line: Some(place.line).filter(|&line| line > 0),
            doubtful: doubtful
                .chain(sight.iter().flat_map(|it| &it.doubtful))
                .map(ToString::to_string)
                .collect(),
        });
    }
}
