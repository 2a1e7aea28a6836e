//! Writing a book of one's own.

use std::sync::Arc;

use dufresne_game::{Game, Variant};
use dufresne_library::{Anchor, BookId, Cursor, Edit, Error as LibraryError};
use dufresne_model::{Book, Level, Section};
use dufresne_position::Position;
use serde::Deserialize;

use crate::{App, Error, Item, OpenBook};

/// What a new book begins as.
#[derive(Deserialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "the fields' names say it")]
pub enum Beginning {
    /// A copy of a book; of a long file, only the one section.
    Copy { copy: String, section: usize },
    /// One empty chapter.
    Blank { title: String, game: Variant },
}

/// Something that an author does.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// An edit, which is made on the book as it stands by then.
    Edit(Edit),
    /// Undoes the last change, if the book is still at this revision.
    Undo(u32),
    /// Makes the last undone change again, likewise.
    Redo(u32),
}

/// Makes a book, and gives its number and the section at which to go on.
pub fn create(app: &App, beginning: Beginning) -> Result<(BookId, usize), Error> {
    let (book, section) = match beginning {
        Beginning::Copy { copy, section } => match app.book(&copy)? {
            Item::Long(spool) => (spool.excerpt(section)?.unwrap_or_default(), 1),
            Item::Whole(_) => (app.finished_book(&copy)?.book().clone(), section),
        },
        Beginning::Blank { title, game } => {
            let mut first = Section::new(Position::start(game));
            (first.title, first.level) = ("Chapter 1".to_owned(), Level::Chapter);
            let mut book = Book::new(vec![first]);
            book.title = title;
            (book, 1)
        }
    };
    if book.sections.is_empty() {
        return Err(Error::NoSuchSection);
    }
    Ok((app.data.library()?.create_book(book)?, section))
}

/// The book as it stands.
pub fn open(app: &App, number: BookId) -> Result<Arc<OpenBook>, Error> {
    app.shelf.own(&app.data.library()?, number)
}

/// Makes a change once, however often its `request` comes. Says where the author is afterwards, if
/// the change has a say in that.
pub fn change(
    app: &App,
    number: BookId,
    change: Change,
    at: &Anchor,
    request: Option<&str>,
) -> Result<Option<Cursor>, Error> {
    let make = || {
        let mut library = app.data.library_for(request)?;
        let before = match (app.shelf.own(&library, number), &change) {
            // Words that were on their way when the book was removed bring it back.
            (Err(Error::Library(LibraryError::NoSuchBook)), Change::Edit(edit))
                if edit.has_words() =>
            {
                app.data.library()?.keep_book(number)?;
                app.shelf.own(&library, number)?
            }
            (found, _) => found?,
        };
        let own = before.own().ok_or(Error::NoSuchBook)?;
        let section = match change {
            Change::Edit(edit) => return Ok(Some(library.edit_book(number, own, edit, at)?)),
            Change::Undo(revision) => library.undo(number, revision)?,
            Change::Redo(revision) => library.redo(number, revision)?,
        };
        let is_elsewhere = section > 0 && own.keys.get(section - 1) != Some(&at.section);
        Ok(is_elsewhere.then_some(Cursor { section, step: 0 }))
    };
    make().or_else(|cause: Error| cause.repeated().map(|_| None).ok_or(cause))
}
