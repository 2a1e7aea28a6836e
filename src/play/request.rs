//! What a player can type.

pub(super) const HELP: &str = "\
Type a move in any notation, or one of these:
  moves         list the legal moves
  hint          suggest a move
  undo          take your last move back
  draw          claim a draw if the rules allow it, or else offer one
  MOVE draw     the same, with your move
  accept        agree to the other player's offer; a move declines it
  resign        give the game up
  board, flip   show the board, or turn it round
  fen, record   show the position as a FEN, or the game as PGN or PDN
  save [FILE]   write the game to a new file
  quit          leave";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Request<'a> {
    Nothing,
    Move { text: &'a str, with_draw: bool },
    Moves,
    Hint,
    Undo,
    Draw,
    Accept,
    Decline,
    Resign,
    Board,
    Flip,
    Fen,
    Record,
    Save(&'a str),
    Help,
    Quit,
}

impl<'a> Request<'a> {
    /// Whatever is not a command is taken for a move.
    pub(super) fn read(line: &'a str) -> Self {
        let line = line.trim();
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (first.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Self::Nothing,
            ("moves", "") => Self::Moves,
            ("hint", "") => Self::Hint,
            ("undo" | "back" | "takeback", "") => Self::Undo,
            ("draw" | "claim", "") => Self::Draw,
            ("accept" | "yes", "") => Self::Accept,
            ("decline" | "no", "") => Self::Decline,
            ("resign", "") => Self::Resign,
            ("board", "") => Self::Board,
            ("flip", "") => Self::Flip,
            ("fen", "") => Self::Fen,
            ("record" | "pgn" | "pdn", "") => Self::Record,
            ("save", name) => Self::Save(name),
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => match line.strip_suffix(" draw") {
                Some(text) => Self::Move { text: text.trim(), with_draw: true },
                None => Self::Move { text: line, with_draw: false },
            },
        }
    }
}
