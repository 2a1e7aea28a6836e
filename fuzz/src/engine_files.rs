//! The engine's binary files: weights, a teacher's network, samples and Polyglot books.

use dufresne_engine::Network;
use dufresne_engine::openings::{Openings, Polyglot};
use dufresne_engine::train::{Nnue, Samples};
use dufresne_game::{Game, Variant};
use dufresne_position::Position;

/// Each is tried with the bytes alone, and behind what a sound file of its kind begins with.
pub fn engine_files(data: &[u8]) {
    let mut weights = Network::bundled(Variant::German).to_bytes();
    let changed = data.len().min(weights.len());
    weights[..changed].iter_mut().zip(data).for_each(|(byte, change)| *byte ^= change);
    drop([data, &weights].map(Network::from_bytes));
    drop(Nnue::from_bytes(&[&[0x20, 0x2F, 0xF3, 0x7A], data].concat()));
    drop(Samples::new(Variant::Chess).read(&[b"Dufresne samples", data].concat()[..]));

    let key = dufresne_chess::Position::start(Variant::Chess).polyglot_key().to_be_bytes();
    let start = Position::start(Variant::Chess);
    for bytes in [data.to_vec(), [&key, data].concat()] {
        Polyglot::recognises(&bytes);
        let moves = Polyglot::new(bytes).map(|book| book.moves(&start)).unwrap_or_default();
        assert!(moves.iter().all(|it| start.legal_moves().contains(&it.0)));
    }
}
