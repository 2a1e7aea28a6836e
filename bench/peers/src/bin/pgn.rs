//! Reads and replays a PGN file with pgn-reader and shakmaty, and prints the number of games.
//!
//! Like `dufresne check`, it honours FEN tags and replays every variation.

use std::fs::File;
use std::ops::ControlFlow;

use pgn_reader::{RawTag, Reader, SanPlus, Skip, Visitor};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position};

/// A position, and the one before it.
#[derive(Default)]
struct Line {
    now: Chess,
    before: Chess,
}

#[derive(Default)]
struct Replayer {
    outer: Vec<Line>,
}

impl Visitor for Replayer {
    type Tags = Option<Chess>;
    type Movetext = Line;
    type Output = bool;

    fn begin_tags(&mut self) -> ControlFlow<bool, Option<Chess>> {
        ControlFlow::Continue(None)
    }

    fn tag(
        &mut self,
        start: &mut Option<Chess>,
        name: &[u8],
        value: RawTag<'_>,
    ) -> ControlFlow<bool> {
        if name == b"FEN" {
            let fen = Fen::from_ascii(value.as_bytes()).ok();
            *start = fen.and_then(|fen| fen.into_position(CastlingMode::Chess960).ok());
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Option<Chess>) -> ControlFlow<bool, Line> {
        ControlFlow::Continue(Line { now: start.unwrap_or_default(), ..Line::default() })
    }

    fn san(&mut self, line: &mut Line, san: SanPlus) -> ControlFlow<bool> {
        let Ok(legal) = san.san.to_move(&line.now) else { return ControlFlow::Break(false) };
        line.before.clone_from(&line.now);
        line.now.play_unchecked(legal);
        ControlFlow::Continue(())
    }

    fn begin_variation(&mut self, line: &mut Line) -> ControlFlow<bool, Skip> {
        let inner = Line { now: line.before.clone(), before: line.before.clone() };
        self.outer.push(std::mem::replace(line, inner));
        ControlFlow::Continue(Skip(false))
    }

    fn end_variation(&mut self, line: &mut Line) -> ControlFlow<bool> {
        *line = self.outer.pop().unwrap_or_default();
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, _: Line) -> bool {
        true
    }
}

fn main() -> std::io::Result<()> {
    let path = std::env::args_os().nth(1).expect("the argument is a PGN file");
    let (mut reader, mut replayer) = (Reader::new(File::open(path)?), Replayer::default());
    let mut games = 0_u64;
    // A game with a move that shakmaty refuses is counted too, though it costs less.
    while reader.read_game(&mut replayer)?.is_some() {
        games += 1;
    }
    println!("{games}");
    Ok(())
}
