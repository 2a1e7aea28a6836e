//! Where the lines of a PDF or a scan stand on its pages.

use std::fmt;
use std::sync::Arc;

use crate::picture::PictureFile;
use crate::place::Place;

/// From the left and from the top, in parts of [`WHOLE`] of a page's width and height.
pub type Point = [u16; 2];

/// The top left corner, and the bottom right one.
pub type Area = [Point; 2];

/// The far edge of a page.
pub const WHOLE: u16 = 10_000;

/// Draws the page with this number, from 1.
pub type Drawer = Arc<dyn Fn(u32) -> Option<PictureFile> + Send + Sync>;

/// The pages of a book. A [`Place`] in it counts the printed lines in reading order.
#[derive(Clone)]
pub struct Pages {
    /// How many there are.
    pub count: u32,
    /// How many have been read, from the first on.
    pub read: u32,
    /// In reading order. A diagram is a line without words.
    pub lines: Vec<PrintedLine>,
    /// Shows one as it is printed.
    pub drawer: Drawer,
}

/// One line of a page.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PrintedLine {
    /// From 1.
    pub page: u32,
    /// As it was read.
    pub text: String,
    /// The column in which each word begins, from 1, and where it stands.
    pub words: Vec<(u32, Area)>,
}

impl Pages {
    /// The line with this number, from 1.
    pub fn line(&self, number: u64) -> Option<&PrintedLine> {
        self.lines.get(usize::try_from(number).ok()?.checked_sub(1)?)
    }

    /// The page of a place, and the words there that reach into so many columns.
    pub fn area(&self, place: Place, columns: u32) -> Option<(u32, Area)> {
        let line = self.line(place.line.into())?;
        let first = line.words.partition_point(|it| it.0 <= place.column).saturating_sub(1);
        let later =
            line.words.iter().skip(first + 1).take_while(|it| it.0 < place.column + columns);
        let area = later.fold(line.words.get(first)?.1, |[start, end], (_, [from, to])| {
            [[0, 1].map(|it| start[it].min(from[it])), [0, 1].map(|it| end[it].max(to[it]))]
        });
        Some((line.page, area))
    }

    /// The place of the word that is nearest to a point of a page.
    pub fn place_at(&self, page: u32, point: Point) -> Option<Place> {
        let lines = (1..).zip(&self.lines).filter(|it| it.1.page == page);
        let words = lines.flat_map(|(line, it)| it.words.iter().map(move |word| (line, word)));
        let away = |[from, to]: &Area| -> u32 {
            let along = |it: usize| {
                from[it].saturating_sub(point[it]).max(point[it].saturating_sub(to[it]))
            };
            u32::from(along(0)) + u32::from(along(1))
        };
        words
            .min_by_key(|(_, word)| away(&word.1))
            .map(|(line, word)| Place { line, column: word.0 })
    }
}

impl PartialEq for Pages {
    fn eq(&self, other: &Self) -> bool {
        (self.count, self.read, &self.lines) == (other.count, other.read, &other.lines)
    }
}

impl Eq for Pages {}

impl fmt::Debug for Pages {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} of {} pages", self.read, self.count)
    }
}
