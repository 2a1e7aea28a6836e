//! The published perft counts. Setting `DUFRESNE_DEEP` takes every depth.

use dufresne_chess::Position;
use dufresne_game::{Game, Variant};

fn read(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/chess/perft/");
    std::fs::read_to_string(format!("{folder}{name}")).unwrap()
}

fn check(variant: Variant, fen: &str, depth_and_count: &str) {
    let (depth, count) = depth_and_count.trim().split_once(' ').unwrap();
    let count: u64 = count.parse().unwrap();
    if count < 2_000_000 || std::env::var_os("DUFRESNE_DEEP").is_some() {
        let position = Position::from_fen(variant, fen).unwrap().position;
        assert_eq!(position.perft(depth.parse().unwrap()), count, "{fen} at depth {depth}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_standard_and_chess960_counts_are_met() {
    for (name, positions) in [("standard.epd", 128), ("chess960.epd", 960)] {
        let text = read(name);
        assert_eq!(text.lines().count(), positions);
        for line in text.lines() {
            let mut fields = line.split(";D");
            let fen = fields.next().unwrap();
            fields.for_each(|field| check(Variant::Chess, fen, field));
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_tricky_counts_are_met() {
    let (text, mut fen) = (read("tricky.perft"), "");
    for line in text.lines() {
        match line.split_once(' ') {
            Some(("epd", position)) => fen = position,
            Some(("perft", depth_and_count)) => check(Variant::Chess, fen, depth_and_count),
            _ => {}
        }
    }
}
