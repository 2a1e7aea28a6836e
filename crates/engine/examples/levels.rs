//! Plays each level against the one below it, and prints its share of the points.
//!
//! `cargo run --release -p dufresne-engine --example levels -- GAMES GAME…`

use dufresne_book::Position;
use dufresne_engine::{Level, Limits, Opponent};
use dufresne_game::{Game, Record, Side, Variant};

/// A limit in nodes rather than time makes the games the same on any machine.
const NODES: u64 = 60_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let games: u64 = arguments.next().ok_or("usage: levels GAMES GAME…")?.parse()?;
    for name in arguments {
        let variant: Variant = name.parse()?;
        print!("{variant:<14}");
        for (weaker, stronger) in Level::all().zip(Level::all().skip(1)) {
            let points: f64 = (0..games).map(|seed| play(variant, stronger, weaker, seed)).sum();
            print!("  level {}: {:>3.0}%", stronger.number(), 100.0 * points / games as f64);
        }
        println!();
    }
    Ok(())
}

/// The stronger level's points from one game. It has White in every other one.
fn play(variant: Variant, stronger: Level, weaker: Level, seed: u64) -> f64 {
    let side = if seed.is_multiple_of(2) { Side::White } else { Side::Black };
    let mut players = [Opponent::new(weaker, !seed), Opponent::new(stronger, seed)];
    let mut record = Record::new(Position::start(variant));
    loop {
        let player = &mut players[usize::from(record.position().turn() == side)];
        let decision = player.decide(record.positions(), Limits::default().nodes(NODES));
        match decision.filter(|it| it.claim.is_none()).and_then(|it| it.played) {
            Some(played) => record.play(played),
            None => break,
        }
    }
    let winner = record.standing().outcome.and_then(|outcome| outcome.result.winner());
    winner.map_or(0.5, |winner| f64::from(winner == side))
}
