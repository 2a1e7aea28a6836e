//! How a book would print each legal move.

use dufresne_chess::{Letters, Role};
use dufresne_game::{Cell, Family, Game, Kind, Notation, Piece, Variant};
use dufresne_position::{Move, Position};

use super::signs::{self, Sign, Signs, is_figurine};
use crate::scan::{Choice, Style, Token, scan};

/// A notation counts if it has one in so many of the moves.
const SHARE: usize = 16;
const ROLES: [(Role, char); 5] = [
    (Role::King, '♔'),
    (Role::Queen, '♕'),
    (Role::Rook, '♖'),
    (Role::Bishop, '♗'),
    (Role::Knight, '♘'),
];
const FILES: [&str; 8] = ["QR", "QN", "QB", "Q", "K", "KB", "KN", "KR"];

/// A piece is its figurine in it, unless the notation is descriptive.
pub(super) type Spelling = Vec<char>;

pub(super) struct Speller {
    /// Those that the book's moves may be of.
    pub(super) games: Vec<Variant>,
    notations: Vec<Notation>,
    style: Style,
    has_figurines: bool,
    /// Of descriptive notation.
    knight: &'static str,
}

fn notation_of(text: &str, family: Option<Family>) -> Notation {
    let squares = text
        .as_bytes()
        .array_windows()
        .filter(|[file, rank]| (b'a'..=b'h').contains(file) && rank.is_ascii_digit())
        .count();
    match (family, squares) {
        (Some(Family::Draughts), 0) => Notation::Numeric,
        (Some(Family::Draughts) | None, _) => Notation::Algebraic,
        (_, 0) if !text.starts_with('O') => Notation::Descriptive,
        (_, 2) => Notation::Long,
        _ => Notation::Short,
    }
}

impl Speller {
    pub(super) fn of<'a>(
        texts: impl Iterator<Item = &'a str> + Clone,
        style: Style,
        game: Option<Variant>,
    ) -> Self {
        let tokens = texts.clone().flat_map(|it| scan(it, style));
        let moves: Vec<_> =
            tokens.filter_map(|it| it.phrase().map(|it| it.choices[0].clone())).collect();
        let count = |notation| {
            moves.iter().filter(|it| notation_of(&it.text, it.family) == notation).count()
        };
        let mut notations: Vec<Notation> =
            Notation::ALL.iter().copied().filter(|&it| count(it) * SHARE > moves.len()).collect();
        // Coordinates alone are a pawn's long move, unless the book has no other chess.
        if notations.contains(&Notation::Long) {
            notations.retain(|it| *it != Notation::Algebraic);
        }
        let is_large = |it: &&Choice| {
            it.text.split(['-', 'x']).any(|it| it.parse().is_ok_and(|it: u32| it > 32))
        };
        let draughts = match game.filter(|it| it.family() == Family::Draughts) {
            Some(given) => vec![given],
            None if moves.iter().filter(is_large).count() * 6 > count(Notation::Numeric) => {
                vec![Variant::International]
            }
            None => vec![Variant::English, Variant::Russian, Variant::German],
        };
        let chess = game.filter(|it| it.family() == Family::Chess).unwrap_or(Variant::Chess);
        let games = [chess]
            .into_iter()
            .chain(draughts)
            .filter(|game| notations.iter().any(|it| it.family() == game.family()))
            .collect();
        let knight = if texts.clone().any(|it| it.contains("Kt")) { "Kt" } else { "N" };
        Self {
            games,
            notations,
            style,
            has_figurines: texts.map(|it| it.matches(is_figurine).count()).sum::<usize>() * SHARE
                > moves.len(),
            knight,
        }
    }

    /// Whether the book may put spaces within a move.
    pub(super) fn is_spaced(&self) -> bool {
        self.notations.iter().any(|it| matches!(it, Notation::Descriptive | Notation::Numeric))
    }

    fn letters(&self) -> Letters {
        self.style.chess.unwrap_or(Letters::ENGLISH)
    }

    pub(super) fn signs(&self, text: &str, is_rows: bool) -> Signs {
        let (tokens, is_descriptive) =
            (scan(text, self.style), self.notations.contains(&Notation::Descriptive));
        let choices = tokens.iter().filter_map(Token::phrase).map(|it| &it.choices[0]);
        let is_sound = |it: &&Choice| {
            it.flaw.is_none()
                && (it.family == Some(Family::Draughts)
                    || dufresne_chess::Pattern::parse(&it.text, Letters::ENGLISH).is_some())
        };
        let starts: Vec<usize> = choices.filter(is_sound).map(|it| it.span.start).collect();
        let (mut all, mut at) = (Vec::new(), 0);
        while let Some((plain, length)) = signs::first(&text[at..], is_descriptive) {
            let named = self
                .letters()
                .strip_printed(&text[at..])
                .and_then(|(role, rest)| Some((ROLES.iter().find(|it| it.0 == role)?.1, rest)));
            let length =
                named.filter(|_| !is_descriptive).map_or(length, |it| text.len() - at - it.1.len());
            all.push(Sign {
                plain,
                piece: named.map(|it| it.0),
                bytes: at..at + length,
                opens_move: starts.binary_search(&at).is_ok(),
            });
            at += length;
        }
        let has_numbers = tokens.iter().filter_map(Token::phrase).any(|it| it.number.is_some());
        Signs { all, is_rows, has_numbers, length: text.len() }
    }

    /// A spelling in the book's own letters.
    pub(super) fn printed(&self, spelling: &[char]) -> String {
        let letter = |sign: &char| {
            ROLES
                .iter()
                .find(|it| it.1 == *sign && !self.has_figurines)
                .map(|it| self.letters().letter(it.0))
        };
        spelling.iter().map(|it| letter(it).map_or(it.to_string(), str::to_owned)).collect()
    }

    pub(super) fn spellings(&self, position: &Position, played: Move) -> Vec<Spelling> {
        let mut all = Vec::<String>::new();
        for &notation in
            self.notations.iter().filter(|it| it.family() == position.variant().family())
        {
            let text = position.write_move(played, notation).replace(':', "x");
            let bare = text.trim_end_matches(['+', '#']);
            let figured = || {
                bare.chars()
                    .map(|own| ROLES.iter().find(|it| it.0.letter() == own).map_or(own, |it| it.1))
                    .collect::<String>()
            };
            match notation {
                _ if bare.starts_with("O-O") => {
                    all.extend([bare.to_owned(), bare.replace('O', "0")]);
                    all.extend((notation == Notation::Descriptive).then(|| "Castles".to_owned()));
                }
                Notation::Descriptive => all.extend(
                    descriptive(position, played).iter().map(|it| it.replace('N', self.knight)),
                ),
                Notation::Numeric | Notation::Algebraic => {
                    let squares: Vec<&str> = bare.split(['-', 'x']).collect();
                    let ends = [squares[0], squares[squares.len() - 1]];
                    all.extend(
                        [bare.to_owned(), ends.join("-")]
                            .into_iter()
                            .chain(bare.contains('x').then(|| ends.join("x"))),
                    );
                }
                _ => {
                    let checks = (text.len() > bare.len()).then(|| figured() + &text[bare.len()..]);
                    all.extend([figured(), figured().replace('=', "")].into_iter().chain(checks));
                }
            }
        }
        all.dedup();
        all.iter().map(|it| it.chars().collect()).collect()
    }
}

/// With as much as is needed, and with more: `N-B3`, `N-KB3`, `KN-B3`, `PxP`, `BPxP`, `PxQP`.
fn descriptive(position: &Position, played: Move) -> Vec<String> {
    let (motion, diagram) = (position.motion(played), position.diagram());
    let files = |cell: Cell| {
        [
            FILES[usize::from(cell.file)],
            &FILES[usize::from(cell.file)][usize::from(!matches!(cell.file, 3 | 4))..],
        ]
    };
    let names = |cell: Cell| match diagram.piece_on(cell) {
        Some(Piece { kind: Kind::King, .. }) => vec!["K".to_owned()],
        Some(Piece { kind: Kind::Queen, .. }) => vec!["Q".to_owned()],
        Some(Piece { kind: Kind::Rook, .. }) => ["R", "KR", "QR"].map(str::to_owned).into(),
        Some(Piece { kind: Kind::Bishop, .. }) => ["B", "KB", "QB"].map(str::to_owned).into(),
        Some(Piece { kind: Kind::Knight, .. }) => ["N", "KN", "QN"].map(str::to_owned).into(),
        _ => ["", files(cell)[1], files(cell)[0]].map(|it| format!("{it}P")).into(),
    };
    let rank = position.turn().pick(motion.to.rank + 1, 8 - motion.to.rank);
    let targets: Vec<String> = match motion.victims.first() {
        Some(&victim) => names(victim).iter().map(|it| format!("x{it}")).collect(),
        None => files(motion.to)
            .iter()
            .flat_map(|it| [Some(format!("-{it}{rank}")), (rank == 1).then(|| format!("-{it}sq"))])
            .flatten()
            .collect(),
    };
    let movers = names(motion.from);
    let movers =
        &movers[..if motion.victims.is_empty() && movers[0] == "P" { 1 } else { movers.len() }];
    movers.iter().flat_map(|mover| targets.iter().map(move |it| format!("{mover}{it}"))).collect()
}
