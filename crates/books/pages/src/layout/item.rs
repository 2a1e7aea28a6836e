//! Words, boards and pictures, as far as only their places matter.

use crate::sheet::{Area, Board, Plate, Sheet, Word};

#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Word(&'a Word),
    Board(&'a Board),
    Plate(&'a Plate),
}

impl<'a> Item<'a> {
    pub(super) fn all(sheet: &'a Sheet) -> Vec<Self> {
        let figures =
            sheet.boards.iter().map(Self::Board).chain(sheet.plates.iter().map(Self::Plate));
        sheet.words.iter().map(Self::Word).chain(figures).collect()
    }

    pub(super) fn area(&self) -> Area {
        match self {
            Self::Word(word) => word.area(),
            Self::Board(board) => board.area,
            Self::Plate(plate) => plate.area,
        }
    }

    pub(super) const fn word(&self) -> Option<&'a Word> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

pub(super) fn area(items: &[Item<'_>]) -> Area {
    Area::of(items.iter().map(Item::area))
}

/// The items from the top, cut wherever nothing reaches across.
pub(super) fn bands(mut items: Vec<Item<'_>>) -> Vec<Vec<Item<'_>>> {
    items.sort_by(|a, b| a.area().top.total_cmp(&b.area().top));
    let (mut bands, mut bottom) = (Vec::<Vec<Item<'_>>>::new(), f32::MIN);
    for item in items {
        match bands.last_mut().filter(|_| item.area().top < bottom) {
            Some(band) => band.push(item),
            None => bands.push(vec![item]),
        }
        bottom = bottom.max(item.area().bottom);
    }
    bands
}

/// The words line by line, each from the left.
pub(super) fn rows<'a>(words: impl IntoIterator<Item = &'a Word>) -> Vec<Vec<&'a Word>> {
    let mut words = Vec::from_iter(words);
    words.sort_by(|a, b| a.base.total_cmp(&b.base));
    let mut rows = Vec::<Vec<&Word>>::new();
    for word in words {
        let is_level = |row: &&mut Vec<&Word>| {
            word.base - row[row.len() / 2].base
                < 0.5 * word.size.max(row[0].size).min(2.0 * word.size)
        };
        match rows.last_mut().filter(is_level) {
            Some(row) => row.push(word),
            None => rows.push(vec![word]),
        }
    }
    rows.iter_mut().for_each(|row| row.sort_by(|a, b| a.left.total_cmp(&b.left)));
    rows
}

/// The number that a word is, as before a move or beside a diagram.
pub(super) fn number(word: &str) -> Option<u32> {
    word.trim_start_matches(['(', '#', '№'])
        .trim_end_matches(['.', ',', ')', ':', '…'])
        .parse()
        .ok()
}

/// Whether a word may be a move of either game.
pub(super) fn is_like_move(word: &str) -> bool {
    let letters: Vec<char> = word.chars().collect();
    let names_square = letters
        .array_windows()
        .any(|[file, rank]| ('a'..='h').contains(file) && ('1'..='8').contains(rank));
    let joins = letters.array_windows().any(|[from, sign, to]| {
        let is_end = |it: &char| it.is_ascii_digit() || "KQRBNPOt".contains(*it);
        is_end(from) && is_end(to) && (dufresne_game::is_dash(*sign) || "x×".contains(*sign))
    });
    let digits: String = letters.iter().filter(|it| it.is_ascii_digit()).collect();
    names_square || joins && digits.len() <= 6 && !matches!(&*digits, "10" | "01" | "1212")
}
