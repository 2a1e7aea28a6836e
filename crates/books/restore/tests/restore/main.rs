//! Rebuilding lost diagrams: single lines, generated combinations and a real book.

mod combinations;
mod described;
mod lines;
mod shared_data;

use std::sync::LazyLock;

use dufresne_draughts::Position;
use dufresne_formats::Options;
use dufresne_game::Game;
use dufresne_model::Book;
use dufresne_proofread::repairing;
use dufresne_reader::read;
use dufresne_restore::{NODES, Report, Restored, restore};
use dufresne_tables::{Tables, Work};

/// They outlast the run, since building them takes longer than most of these tests.
static TABLES: LazyLock<Tables> =
    LazyLock::new(|| Tables::open(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables")));

fn typed(text: &str) -> Book {
    read(text.as_bytes(), &repairing(Options::default())).book
}

fn restored(book: &Book) -> Restored {
    restore(book, &TABLES, NODES, Work::default()).unwrap()
}

fn start_of(report: &Report) -> Position {
    Position::from_fen(report.game, report.fen.as_ref().unwrap()).unwrap().position
}

fn is_legal<'a>(start: Position, moves: impl IntoIterator<Item = &'a str>) -> bool {
    moves.into_iter().try_fold(start, |at, text| Some(at.after(at.read_move(text).ok()?))).is_some()
}
