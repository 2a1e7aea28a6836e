//! The generator, the refusals and every notation must agree, in seeded random games.

use dufresne_chess::{Letters, Move, Position, SanSource, Square};
use dufresne_game::{Cell, Family, Game, Kind, Notation, Variant};

fn positions(games: u64) -> impl Iterator<Item = Position> {
    (0..games).flat_map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let start = match seed % 2 {
            0 => Position::start(Variant::Chess),
            _ => Position::chess960(random.u32(..)),
        };
        let game = std::iter::successors(Some(start), move |position| {
            random.choice(position.legal_moves()).map(|played| position.after(played))
        });
        game.take(200)
    })
}

#[test]
fn every_move_survives_every_notation_and_every_position_its_fen() {
    for position in positions(6) {
        let setup = Position::from_fen(position.variant(), &position.fen()).unwrap();
        assert_eq!((setup.position, setup.oddities), (position, vec![]));
        for legal in position.legal_moves() {
            for &notation in Notation::ALL.iter().filter(|it| it.family() == Family::Chess) {
                let text = position.write_move(legal, notation);
                assert_eq!(position.read_move(&text), Ok(legal), "{text} in {position:?}");
            }
            let motion = position.motion(legal);
            for path in &motion.paths {
                assert_eq!(position.attempt(path, motion.promotion), Ok(legal), "{position:?}");
            }
        }
    }
}

#[test]
fn the_slow_path_allows_only_what_the_generator_lists() {
    let cells = || (0..64).map(|index| Cell::new(index % 8, index / 8));
    for position in positions(20).step_by(3) {
        let legal = position.legal_moves();
        for (from, _) in position.diagram().pieces {
            for (to, promotion) in cells().flat_map(|to| [(to, None), (to, Some(Kind::Rook))]) {
                match position.attempt(&[from, to], promotion) {
                    Ok(allowed) => assert!(legal.contains(&allowed), "{from}{to} in {position:?}"),
                    Err(refusal) => assert!(!refusal.to_string().contains("  ")),
                }
            }
        }
    }
}

/// Words to hand over, and the moves that were played for them.
struct Words<'a>(&'a [String], Vec<Move>);

impl SanSource for Words<'_> {
    fn word(&mut self) -> Option<[u8; 8]> {
        format!("{:8}", self.0.get(self.1.len())?).as_bytes().first_chunk().copied()
    }

    fn played(&mut self, legal: Move, length: usize) {
        assert_eq!(length, self.0[self.1.len()].len());
        self.1.push(legal);
    }
}

/// The standard's spelling, unless it names the whole square of origin.
fn spelt(position: &Position, played: Move) -> Option<String> {
    let text = position.write_move(played, Notation::Short);
    (text.bytes().filter(|it| matches!(it, b'a'..=b'h' | b'1'..=b'8')).count() < 4).then_some(text)
}

#[test]
fn the_fast_reader_agrees_with_the_lenient_one() {
    let mut random = fastrand::Rng::with_seed(7);
    for position in positions(40) {
        let legal = position.legal_moves();
        let mut texts: Vec<String> = legal.iter().filter_map(|&it| spelt(&position, it)).collect();
        texts.extend((0..60).map(|_| {
            let head = random
                .choice(["", "", "ax", "dx", "hx", "N", "Bx", "Ra", "R1x", "Q", "Qx", "K", "Kx"])
                .unwrap();
            let tail = random.choice(["", "", "", "", "+", "#", "=Q", "=N+"]).unwrap();
            format!("{head}{}{tail}", Square::from_index(random.u8(..)))
        }));
        for text in texts.chunks(1) {
            let has_true_marks = |&legal: &Move| {
                let after = position.after(legal);
                text[0].contains('x') == position.victim(legal).is_some()
                    && (!text[0].ends_with(['+', '#']) || after.is_check())
                    && (!text[0].ends_with('#') || after.legal_moves().is_empty())
            };
            let lenient =
                position.read_move_with(&text[0], Letters::ENGLISH).ok().filter(has_true_marks);
            let mut next = position;
            let source = next.play_all(&mut { position }, Words(text, Vec::new()));
            assert_eq!(source.1.first(), lenient.as_ref(), "{text:?} in {position:?}");
            assert_eq!(next, lenient.map_or(position, |legal| position.after(legal)));
        }
    }
}

#[test]
fn many_moves_at_once_leave_the_rights_and_counts_that_single_ones_do() {
    let all: Vec<Position> = positions(60).collect();
    let written = |pair: &[Position]| {
        let played = pair[0].legal_moves().into_iter().find(|&it| pair[0].after(it) == pair[1])?;
        Some((spelt(&pair[0], played)?, played))
    };
    let moves: Vec<_> = all.windows(2).map(written).collect();
    for start in 0..moves.len() {
        for most in [2, 3, 4, start % 140] {
            let run = moves[start..].iter().take(most).map_while(Clone::clone);
            let (mut words, expected): (Vec<String>, Vec<Move>) = run.unzip();
            let end = all[start + expected.len()];
            // A legal move with a false mark is tried, and must leave no trace.
            let quiet = end.legal_moves().into_iter().find(|&it| !end.after(it).is_check());
            words.extend(quiet.and_then(|it| spelt(&end, it)).map(|it| it + "+"));
            let (mut position, mut before) = (all[start], all[start]);
            assert_eq!(position.play_all(&mut before, Words(&words, Vec::new())).1, expected);
            assert_eq!((before, position), (all[start + expected.len().saturating_sub(1)], end));
        }
    }
}

#[test]
fn castling_in_a_run_minds_what_the_run_has_moved_taken_and_attacked() {
    for (text, legal) in [
        ("O-O O-O-O Kg2", 3),
        ("O-O-O O-O", 2),
        ("O-O O-O", 1),
        ("O-O-O O-O-O", 1),
        ("Rh2 Rh7 Rh1 Rh8 O-O", 4),
        ("Rh2 Rh7 Rh1 Rh8 O-O-O O-O", 5),
        ("Ke2 Ke7 Ke1 Ke8 O-O-O", 4),
        ("Rxa8+ O-O", 1),
        ("Rb1 O-O-O", 2),
        ("Rg1 O-O", 1),
        ("Rb1 Rb8 O-O-O", 2),
        ("Rh2 Rh3 Rxh3 O-O-O O-O", 4),
    ] {
        let fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
        let start = Position::from_fen(Variant::Chess, fen).unwrap().position;
        let (words, mut position) = (Vec::from_iter(text.split(' ').map(String::from)), start);
        let played = position.play_all(&mut { start }, Words(&words, Vec::new())).1;
        let by_one =
            words[..legal].iter().fold(start, |at, it| at.after(at.read_move(it).unwrap()));
        assert_eq!((played.len(), position), (legal, by_one), "{text}");
    }
}

#[test]
fn a_long_run_without_a_capture_keeps_its_count() {
    let words = ["Nf3", "Nf6", "Ng1", "Ng8"].map(String::from);
    for plies in 55..140 {
        let words = Vec::from_iter(words.iter().cycle().take(plies).cloned());
        let mut position = Position::start(Variant::Chess);
        position.play_all(&mut { position }, Words(&words, Vec::new()));
        assert_eq!(position.quiet_plies() as usize, plies);
    }
}
