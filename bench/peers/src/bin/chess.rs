//! `chess perft|walk LIBRARY FEN DEPTH` prints a count and the seconds that it took.

use std::hint::black_box;
use std::time::Instant;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, work, library, fen, depth] = &arguments[..] else {
        panic!("usage: chess perft|walk LIBRARY FEN DEPTH");
    };
    let depth = depth.parse().expect("a depth");
    match (work.as_str(), library.as_str()) {
        ("perft", "laura_core") => time(laura::perft, fen.parse().expect("a FEN"), depth),
        ("walk", "laura_core") => time(laura::walk, fen.parse().expect("a FEN"), depth),
        ("perft", "cozy-chess") => time(cozy::perft, fen.parse().expect("a FEN"), depth),
        ("walk", "cozy-chess") => time(cozy::walk, fen.parse().expect("a FEN"), depth),
        ("perft", "shakmaty") => {
            let fen: shakmaty::fen::Fen = fen.parse().expect("a FEN");
            let position = fen.into_position(shakmaty::CastlingMode::Standard).expect("a position");
            time(shakmaty::perft::<shakmaty::Chess>, position, depth);
        }
        _ => panic!("there is no {work} for {library}"),
    }
}

/// A shallower count comes first, to bring the library's tables into memory.
fn time<P>(count: impl Fn(&P, u32) -> u64, position: P, depth: u32) {
    black_box(count(&position, depth - 1));
    let start = Instant::now();
    let nodes = count(black_box(&position), depth);
    println!("{nodes} {}", start.elapsed().as_secs_f64());
}

mod laura {
    use laura_core::{AllMoves, Board, enumerate_legal_moves, gen_moves};

    /// Counting in the callback is faster than taking the length of a list.
    pub fn perft(board: &Board, depth: u32) -> u64 {
        let mut nodes = 0;
        if depth == 1 {
            enumerate_legal_moves::<AllMoves, _>(board, |_| {
                nodes += 1;
                true
            });
        } else {
            for &legal in gen_moves::<AllMoves>(board).as_slice() {
                nodes += perft(&board.make_move(legal), depth - 1);
            }
        }
        nodes
    }

    pub fn walk(board: &Board, depth: u32) -> u64 {
        let moves = gen_moves::<AllMoves>(board);
        let below = |&legal| {
            let next = board.make_move(legal);
            std::hint::black_box((&next, next.zobrist()));
            if depth == 1 { 1 } else { walk(&next, depth - 1) }
        };
        moves.as_slice().iter().map(below).sum()
    }
}

mod cozy {
    use cozy_chess::Board;

    pub fn perft(board: &Board, depth: u32) -> u64 {
        if depth > 1 {
            return sum_over_children(board, |next| perft(next, depth - 1));
        }
        let mut nodes = 0;
        board.generate_moves(|moves| {
            nodes += moves.len() as u64;
            false
        });
        nodes
    }

    pub fn walk(board: &Board, depth: u32) -> u64 {
        sum_over_children(board, |next| {
            std::hint::black_box((next, next.hash()));
            if depth == 1 { 1 } else { walk(next, depth - 1) }
        })
    }

    fn sum_over_children(board: &Board, count: impl Fn(&Board) -> u64) -> u64 {
        let mut nodes = 0;
        board.generate_moves(|moves| {
            for legal in moves {
                let mut next = board.clone();
                next.play_unchecked(legal);
                nodes += count(&next);
            }
            false
        });
        nodes
    }
}
