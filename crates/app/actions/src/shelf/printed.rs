//! What can be clicked on the pages of a PDF or a scan, and in a book's pictures.

use serde::Serialize;

use super::OpenBook;
use super::index::{Index, SeenDiagram, Spot};

/// One page.
#[derive(Serialize, ts_rs::TS)]
pub struct PrintedPage {
    number: u32,
    spots: Vec<Spot>,
    diagrams: Vec<SeenDiagram>,
}

impl OpenBook {
    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self.book(), &self.findings, self.pages.as_deref()))
    }

    pub(crate) fn seen_diagrams(&self) -> &[SeenDiagram] {
        &self.index().diagrams
    }

    /// The page with this number, from 1.
    pub fn page(&self, number: u32) -> Option<PrintedPage> {
        (1..=self.pages.as_ref()?.count).contains(&number).then_some(())?;
        let spots = self.index().spots.iter().filter(|it| it.page == number).cloned().collect();
        let diagrams =
            self.seen_diagrams().iter().filter(|it| it.page() == Some(number)).cloned().collect();
        Some(PrintedPage { number, spots, diagrams })
    }

    /// For a section by its number: each step that is printed, with its page. Step 0 always is.
    pub fn pages_of(&self, section: usize) -> Vec<(usize, u32)> {
        let Some((pages, own)) =
            self.pages.as_ref().zip(self.book().sections.get(section.wrapping_sub(1)))
        else {
            return Vec::new();
        };
        let moves = self
            .index()
            .spots
            .iter()
            .filter(|it| it.section == section)
            .filter_map(|it| Some((it.step?, it.page)));
        let diagrams = self
            .seen_diagrams()
            .iter()
            .filter(|it| it.section == section)
            .filter_map(|it| Some((it.step?, it.page()?)));
        let first = pages.line(own.place.line.into()).map_or(1, |it| it.page);
        moves.chain(diagrams).chain([(0, first)]).collect()
    }

    /// The diagrams of a section, by its number, that stand in pictures within its text.
    pub fn pictured_in(&self, section: usize) -> Vec<SeenDiagram> {
        let all = if self.pages.is_none() && self.is_seen { self.seen_diagrams() } else { &[] };
        all.iter().filter(|it| it.section == section).cloned().collect()
    }
}
