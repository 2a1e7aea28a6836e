//! What is done with the library as a whole, or with the games that a search finds.

use std::io::{Read, Write};
use std::path::PathBuf;

use dufresne_formats::write_section;
use dufresne_game::{Family, Notation};
use dufresne_library::{Added, Damage, Library, Query, Removal};
use dufresne_model::Book;

use crate::files::GameFiles;
use crate::{App, DataFolder, Error, Opened};

/// A book of search results is held in memory.
const BOOK_GAMES: usize = 5_000;

/// What an export wrote.
#[derive(Default)]
pub struct Exported {
    /// How many games.
    pub games: u64,
    /// How many of the user's own books.
    pub books: u64,
    /// What it had to leave out.
    pub lost: Vec<Damage>,
}

/// Gives `write` the text of each game that matches, and goes on past those that are damaged.
pub fn export_games(
    library: &Library,
    query: &Query,
    notation: Option<Notation>,
    mut write: impl FnMut(Family, &str) -> anyhow::Result<()>,
) -> anyhow::Result<Exported> {
    let mut games = 0;
    let lost = library.each_game(query, |section| {
        games += 1;
        write(section.variant().family(), &write_section(&section, notation))
    })?;
    Ok(Exported { games, books: 0, lost })
}

/// Writes the games that match, and without a filter the user's own books too. `tick` is called for
/// each game.
pub fn export(
    library: &Library,
    query: &Query,
    notation: Option<Notation>,
    files: &mut GameFiles,
    tick: impl Fn(),
) -> anyhow::Result<Exported> {
    let mut done = export_games(library, query, notation, |family, text| {
        tick();
        files.write(family, text)
    })?;
    for id in if *query == Query::default() { library.book_ids()? } else { Vec::new() } {
        match library.book(id) {
            Err(dufresne_library::Error::Damaged) => done.lost.push(Damage::Book(id)),
            own => {
                files.write_whole(&own?.book, notation)?;
                done.books += 1;
            }
        }
    }
    Ok(done)
}

/// Puts the games that match on the shelf, as a book.
pub fn read_as_book(app: &App, query: &Query) -> Result<Opened, Error> {
    let found = app.data.library()?.find(query, 0..BOOK_GAMES)?;
    if found.count > BOOK_GAMES as u64 {
        return Err(Error::TooManyGames(BOOK_GAMES));
    }
    let mut book = Book::new(found.games.into_iter().map(|(_, section)| section).collect());
    if book.title.is_empty() {
        book.title = query.source.as_deref().unwrap_or("Games from the library").to_owned();
    }
    app.shelf.keep(&book)
}

/// Adds the games of a book to the library.
pub fn add_book(app: &App, id: &str) -> Result<Added, Error> {
    let open = app.finished_book(id)?;
    Ok(app.data.library()?.add_sections(&open.book().title, &open.book().sections)?)
}

/// Moves the games that match to the trash.
pub fn remove_found(data: &DataFolder, query: &Query) -> Result<Removal, Error> {
    let mut library = data.library()?;
    let ids = library.find_ids(query)?;
    Ok(library.remove(&ids)?)
}

/// Writes a copy of the whole library.
pub fn back_up(data: &DataFolder, out: &mut dyn Write) -> Result<(), Error> {
    Ok(data.library()?.back_up(out)?)
}

/// Puts a backup in the library's place, and says where the one that stood there is kept.
pub fn restore(data: &DataFolder, backup: &mut dyn Read) -> Result<Option<PathBuf>, Error> {
    Ok(Library::restore(data.prepared()?, backup)?)
}
