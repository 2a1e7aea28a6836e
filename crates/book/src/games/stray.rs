//! Words among the moves: a move in a rarer spelling, a wrong one, or prose without braces.

use dufresne_game::{Family, Game, Refusal, Rule};

use super::body::{Body, Cursor, Sink};
use super::lexer::{Lexer, Token, is_dashes};
use super::replay::{Played, Replay, looks_like_any_move};
use crate::{Finding, FindingKind, limits};

/// Words that books print in the place of a move.
const LAST_WORDS: [&str; 9] =
    ["resigns", "resigned", "resign", "draw", "drawn", "stalemate", "white", "black", "and"];
/// What is left over when a move was read without its suffix, or stands between two moves.
const FILLERS: [&str; 14] =
    ["e.p.", "e.p", "ep", "EP", "E.P.", "ch", "ch.", "check", "mate", "dis", "dbl", "+", "++", "#"];

impl<'a, R: Replay, S: Sink> Body<'a, '_, R, S> {
    pub(super) fn word(&mut self, line: &mut Cursor<R::Board>, at: usize, word: &'a str) {
        if word.len() > limits::TOKEN_BYTES {
            let message =
                format!("This word is longer than the limit of {} bytes", limits::TOKEN_BYTES);
            return self.give_up(line, at, Finding::error(FindingKind::Limit, message));
        }
        let refusal = match self.rules.read(&line.board, word, self.lexer) {
            Ok(played) => return self.play(line, played, at),
            Err(refusal) => refusal,
        };
        if let Some(played) = self.spaced_move(&line.board, at) {
            return self.play(line, played, at);
        }
        let is_between_moves = is_dashes(word)
            && matches!(self.lexer.peek(), Token::Word(next) if self.rules.looks_like_move(next));
        if line.number.is_none()
            && (is_between_moves || word.split_whitespace().all(|it| FILLERS.contains(&it)))
        {
            return;
        }
        let is_last_word = LAST_WORDS.contains(&word.trim_end_matches('.').to_lowercase().as_str());
        let is_garbled = word.len() < 12 && word.contains(|c: char| c.is_ascii_digit())
            || word.len() <= 3
                && word.starts_with(char::is_uppercase)
                && self.lexer.peek() == Token::End
            || line.number.is_some() && word.contains(char::is_alphanumeric) && !is_last_word;
        if refusal.rule() != Rule::NotAMove || is_garbled {
            self.refuse(line, at, &refusal);
        } else {
            self.prose(line, at);
        }
    }

    /// Reads `e2 - e4` or `Q x P`, whose first word has just been taken.
    fn spaced_move(&mut self, board: &R::Board, at: usize) -> Option<Played<R>> {
        let mut lexer = self.lexer;
        for _ in 0..2 {
            let (start, Token::Word(_)) = lexer.next() else { return None };
            let joined = &lexer.text[at..lexer.at];
            let has_joint =
                joined.split(' ').any(|part| is_dashes(part) || matches!(part, "x" | ":" | "×"));
            if R::FAMILY == Family::Chess
                && has_joint
                && !joined[..start - at].contains('\n')
                && let Ok(played) = self.rules.read(board, joined, lexer)
            {
                self.lexer = lexer;
                return Some(played);
            }
        }
        None
    }

    /// Keeps words as a note until the moves plainly go on.
    fn prose(&mut self, line: &mut Cursor<R::Board>, start: usize) {
        let (mut skipped_move, mut is_numbered) = (None, false);
        loop {
            let mut ahead = self.lexer;
            let (at, token) = ahead.next();
            match token {
                Token::Word(_) | Token::Number { .. } if self.resumes(line, self.lexer) => break,
                Token::Word(word) if is_numbered && looks_like_any_move(word) => {
                    skipped_move.get_or_insert(at..ahead.at);
                }
                Token::Word(_) | Token::Number { .. } | Token::Glyph(_) | Token::Null => {}
                _ => break,
            }
            is_numbered = matches!(token, Token::Number { .. });
            self.lexer = ahead;
        }
        let from = line
            .number
            .take()
            .filter(|&number| !self.lexer.text[number..start].contains(['{', '(', ';']));
        let words = &self.lexer.text[from.unwrap_or(start)..self.lexer.at];
        self.sink.note(words, start);
        match skipped_move {
            Some(span) => {
                let message = "This move stands in text outside braces and does not fit the game there; it is kept as text";
                self.report(span, Finding::error(FindingKind::StrayText, message));
            }
            None => {
                let message = "Text outside braces is kept as a note";
                self.report(
                    start..self.lexer.at,
                    Finding::warning(FindingKind::StrayText, message),
                );
            }
        }
    }

    /// Whether a legal move comes next, with its right number or with more of the game after it.
    fn resumes(&self, line: &Cursor<R::Board>, mut lexer: Lexer<'a>) -> bool {
        let fits = |board: &R::Board, token: Token<'_>| match token {
            Token::Number { value, is_reply } => {
                is_reply != (board.turn() == board.variant().starter())
                    && (value == board.move_number() || R::FAMILY == Family::Draughts)
            }
            _ => false,
        };
        let play = |board: &R::Board, token: Token<'_>, following| match token {
            Token::Word(word) if word.len() <= limits::TOKEN_BYTES => {
                self.rules.read(board, word, following).map(|played| board.after(played))
            }
            _ => Err(Refusal::new(board.variant(), Rule::NotAMove)),
        };
        let first = lexer.next().1;
        if matches!(first, Token::Number { .. }) {
            return fits(&line.board, first) && play(&line.board, lexer.next().1, lexer).is_ok();
        }
        play(&line.board, first, lexer).is_ok_and(|next| {
            let second = lexer.next().1;
            fits(&next, second) || play(&next, second, lexer).is_ok()
        })
    }
}
