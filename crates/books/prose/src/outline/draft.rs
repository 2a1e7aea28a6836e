//! A heading with its passages.

use dufresne_game::Variant;
use dufresne_model::{Level, Place, Tags, Text};

use crate::passage::{Passage, Shape};

pub(super) const NUMBER: &str = "Problem";

pub(crate) struct Draft {
    pub(crate) title: String,
    pub(crate) level: Level,
    pub(crate) place: Place,
    pub(crate) tags: Tags,
    /// Whether its heading stands even if a game seems to run on across it.
    pub(crate) is_firm: bool,
    /// The rule set of its draughts, if that is not the book's.
    pub(crate) rules: Option<Variant>,
    pub(crate) passages: Vec<Passage>,
}

impl Draft {
    /// A section whose heading is this passage, of which only the footnotes remain.
    pub(super) fn under(heading: &Passage, title: String, level: Level, is_firm: bool) -> Self {
        let mut draft = Self {
            title,
            level,
            place: heading.place,
            tags: Tags::default(),
            is_firm,
            rules: None,
            passages: Vec::new(),
        };
        draft.keep_footnotes(heading);
        draft
    }

    pub(super) fn keep_footnotes(&mut self, of: &Passage) {
        let empty = Passage {
            footnotes: of.footnotes.clone(),
            ..Passage::plain(Text::default(), Shape::Prose)
        };
        self.passages.extend((!of.footnotes.is_empty()).then_some(empty));
    }

    pub(super) fn is_bare(&self) -> bool {
        self.passages.iter().all(|it| it.text.is_blank() && (it.is_space() || !it.is_diagram()))
    }

    pub(crate) fn is_problem(&self) -> bool {
        self.tags.get(NUMBER).is_some()
    }
}
