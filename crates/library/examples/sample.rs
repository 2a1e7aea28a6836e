//! Writes the sample library of the current version into a folder, for `tests/stored.rs`.

use std::error::Error;
use std::path::PathBuf;

use dufresne_book::{Options, read};
use dufresne_library::Library;

const GAMES: [&[u8]; 2] =
    [include_bytes!("../tests/samples/games.pgn"), include_bytes!("../tests/samples/games.pdn")];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).map(PathBuf::from).ok_or("name an empty folder")?;
    let mut library = Library::open(&folder)?;
    let book = |text: &[u8]| read(text, &Options::default()).book;
    library.add_sections("samples", &GAMES.map(|file| book(file).sections).concat())?;
    let [before, after] =
        ["*", "1. e4 *"].map(|moves| book(format!("[Book \"Sample\"]\n\n{moves}").as_bytes()));
    let id = library.create_book(&before)?;
    library.change_book(id, library.revision(id)?.number, &before, &after)?;
    library.remember("settings", "{}")?;
    Ok(())
}
