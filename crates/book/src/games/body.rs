//! Replays the moves of one game, with its comments and variations, into a sink.

use std::ops::Range;

use dufresne_game::{Family, Game, GameResult, Refusal, Rule};

use super::Located;
use super::lexer::{Lexer, Token, starts_line};
use super::replay::{Played, Replay};
use crate::{Action, Finding, FindingKind, Glyph, Note, limits};

/// Receives a game as it is read. `at` is an offset into the text.
pub(super) trait Sink {
    fn step(&mut self, _action: impl FnOnce() -> Action, _at: usize) {}
    fn glyph(&mut self, _glyph: Glyph) {}
    fn note(&mut self, _text: &str, _at: usize) {}
    /// Begins an alternative to the last step.
    fn open(&mut self) {}
    fn close(&mut self) {}
}

/// Keeps nothing, for when only the [`Summary`] is wanted.
impl Sink for () {}

/// How the reading of a game's moves went.
#[derive(Default)]
pub(super) struct Summary {
    /// The offset after the game.
    pub(super) end: usize,
    /// Of the main line.
    pub(super) plies: u64,
    /// Of all lines.
    pub(super) moves: u64,
    pub(super) foreign_moves: u64,
    /// The closing result as it is written, and where.
    pub(super) result: Option<(GameResult, Range<usize>)>,
    pub(super) findings: Vec<Located>,
}

impl Summary {
    pub(super) fn errors(&self) -> usize {
        self.findings.iter().filter(|(_, finding)| finding.is_error()).count()
    }
}

/// Where a line of play has got to.
pub(super) struct Cursor<B> {
    pub(super) board: B,
    /// The position before the last step.
    before: B,
    steps: u64,
    depth: usize,
    /// The offset of a move number that still waits for its move.
    pub(super) number: Option<usize>,
    /// The opening brackets of variations that stand before the move that they replace.
    early: Vec<usize>,
}

pub(super) struct Body<'a, 'b, R, S> {
    pub(super) lexer: Lexer<'a>,
    pub(super) rules: R,
    pub(super) sink: &'b mut S,
    pub(super) summary: Summary,
    /// The `Result` tag, which may be an odd score that ends the game.
    pub(super) score: Option<&'a str>,
}

impl<'a, R: Replay, S: Sink> Body<'a, '_, R, S> {
    /// Reads to the end of the game. Without a start position, the moves are kept as text.
    pub(super) fn read(mut self, start: Option<R::Board>) -> Summary {
        match start {
            Some(board) => self.line(board, 0),
            None => {
                while let (at, Token::Comment { text, is_closed: true }) = { self.lexer }.next() {
                    self.sink.note(text, at);
                    self.lexer.next();
                }
                let from = self.lexer.skip_space();
                self.keep_unread(from, false);
                if let (at, Token::Result(result)) = self.lexer.next() {
                    self.summary.result = Some((result, at..self.lexer.at));
                }
            }
        }
        Summary { end: self.lexer.at, ..self.summary }
    }

    pub(super) fn report(&mut self, span: Range<usize>, finding: Finding) {
        self.summary.findings.push((span, finding));
    }

    /// Reads one line of play, up to and including what closes it.
    fn line(&mut self, board: R::Board, depth: usize) {
        let opening = self.lexer.at.saturating_sub(1);
        let mut line =
            Cursor { board, before: board, steps: 0, depth, number: None, early: Vec::new() };
        let is_closed = loop {
            if line.early.is_empty() {
                self.quick_moves(&mut line);
            }
            let (at, token) = self.lexer.next();
            match token {
                Token::Comment { text, is_closed } => {
                    self.sink.note(text, at);
                    if !is_closed {
                        let message = "Unclosed comment: it has no `}`, so the rest of the game is part of it";
                        self.report(
                            at..at + 1,
                            Finding::error(FindingKind::UnclosedComment, message),
                        );
                    }
                }
                Token::Glyph(glyph) => self.sink.glyph(glyph),
                Token::Open => self.variation(&mut line, at),
                Token::Close if depth > 0 => break true,
                _ if self.ends_game(&line, at, token) => break depth == 0,
                _ => self.uncommon(&mut line, at, token),
            }
        };
        if !is_closed {
            let message = "Unclosed variation: the game ends before its `)`";
            self.report(
                opening..opening + 1,
                Finding::error(FindingKind::UnclosedVariation, message),
            );
        }
        for start in line.early {
            let mut lexer = Lexer::new(self.lexer.text, start + 1, R::FAMILY);
            lexer.skip_line(true);
            self.sink.note(&Note::unread_text(lexer.text[start + 1..lexer.at].trim()), start);
        }
    }

    /// The hot loop: plays numbered moves for as long as they are ordinary and legal.
    #[inline(always)]
    fn quick_moves(&mut self, line: &mut Cursor<R::Board>) {
        let bytes = self.lexer.text.as_bytes();
        let (mut done, mut count) = (self.lexer.at, 0);
        loop {
            let mut at = done;
            let byte = |at: usize| bytes.get(at).copied().unwrap_or(0);
            while matches!(byte(at), b' ' | b'\n') {
                at += 1;
            }
            if byte(at).is_ascii_digit() {
                let number = at;
                while byte(at).is_ascii_digit() {
                    at += 1;
                }
                let may_be_next_game =
                    at == number + 1 && byte(number) == b'1' && line.steps + count > 1;
                if byte(at) != b'.' || may_be_next_game {
                    break;
                }
                while matches!(byte(at), b'.' | b' ' | b'\n') {
                    at += 1;
                }
            }
            let before = line.board;
            let Some((played, length)) = self.rules.quick(&mut line.board, &bytes[at..]) else {
                break;
            };
            line.before = before;
            self.sink.step(|| Action::Move(played.into()), at);
            (done, count) = (at + length, count + 1);
        }
        if count > 0 {
            self.lexer.at = done;
            self.count(line, count);
        }
    }

    fn count(&mut self, line: &mut Cursor<R::Board>, moves: u64) {
        line.steps += moves;
        line.number = None;
        self.summary.moves += moves;
        self.summary.plies += if line.depth == 0 { moves } else { 0 };
    }

    /// Whether `token` ends the game. Unless it closes the main line, it is left unconsumed.
    fn ends_game(&mut self, line: &Cursor<R::Board>, at: usize, token: Token<'a>) -> bool {
        let text = self.lexer.text;
        let is_last = || self.lexer.peek() == Token::End;
        match token {
            Token::End => true,
            Token::Result(result) if line.depth == 0 && !self.is_star_on_move(at) => {
                self.summary.result = Some((result, at..self.lexer.at));
                true
            }
            Token::Result(_) if is_last() => {
                self.lexer.at = at;
                true
            }
            Token::Word(word) => line.depth == 0 && self.score == Some(word) && is_last(),
            // Games typed one under another, without tags or results.
            Token::Number { value: 1, is_reply: false }
                if line.depth == 0 && line.steps > 1 && starts_line(text, at) =>
            {
                self.lexer.at = at;
                true
            }
            _ => false,
        }
    }

    /// Books of English draughts put a star on the only move that holds.
    fn is_star_on_move(&self, at: usize) -> bool {
        R::FAMILY == Family::Draughts
            && self.lexer.text[at..].starts_with('*')
            && self.lexer.text[..at].ends_with(|c: char| c.is_ascii_digit())
            && !matches!(self.lexer.peek(), Token::End | Token::Number { value: 1, .. })
    }

    #[inline(never)]
    fn uncommon(&mut self, line: &mut Cursor<R::Board>, at: usize, token: Token<'a>) {
        let written = &self.lexer.text[at..self.lexer.at];
        match token {
            Token::Number { .. } => {
                line.number.get_or_insert(at);
                // `12)` numbers a move too.
                self.lexer.at += usize::from(
                    line.depth == 0 && self.lexer.text[self.lexer.at..].starts_with(')'),
                );
            }
            Token::Result(_) if self.is_star_on_move(at) => self.sink.glyph(Glyph::FORCED),
            Token::Result(_) => self.sink.note(written, at),
            Token::Null => match line.board.after_null() {
                Some(next) => self.advance(line, next, Action::Null, at),
                None => {
                    self.refuse(line, at, &Refusal::new(line.board.variant(), Rule::PassInCheck))
                }
            },
            Token::Edit(fen) => match R::Board::from_fen(line.board.variant(), fen) {
                Ok(setup) => {
                    for oddity in &setup.oddities {
                        self.report(at..self.lexer.at, Finding::odd_position(oddity));
                    }
                    self.advance(
                        line,
                        setup.position,
                        Action::Edit(Box::new(setup.position.into())),
                        at,
                    );
                    self.summary.plies -= u64::from(line.depth == 0);
                }
                Err(cause) => self.give_up(line, at, Finding::invalid_position(&cause)),
            },
            Token::Word(word) => self.word(line, at, word),
            _ => self.report(
                at..at + 1,
                Finding::warning(FindingKind::StrayText, "This `)` closes no variation"),
            ),
        }
    }

    pub(super) fn play(&mut self, line: &mut Cursor<R::Board>, played: Played<R>, at: usize) {
        self.summary.foreign_moves +=
            u64::from(self.rules.is_foreign(&self.lexer.text[at..self.lexer.at]));
        self.advance(line, line.board.after(played), Action::Move(played.into()), at);
    }

    fn advance(&mut self, line: &mut Cursor<R::Board>, next: R::Board, action: Action, at: usize) {
        line.before = std::mem::replace(&mut line.board, next);
        self.sink.step(|| action, at);
        self.count(line, 1);
        let resume = self.lexer.at;
        for opening in std::mem::take(&mut line.early) {
            self.lexer.at = opening + 1;
            self.nested(line.before, line.depth);
        }
        self.lexer.at = resume;
    }

    pub(super) fn refuse(&mut self, line: &Cursor<R::Board>, at: usize, refusal: &Refusal) {
        let finding =
            Finding::refused_move(&line.board, &self.lexer.text[at..self.lexer.at], refusal);
        self.give_up(line, at, finding);
    }

    /// Reports the token that begins at `at`, and keeps the rest of the line of play as text.
    pub(super) fn give_up(&mut self, line: &Cursor<R::Board>, at: usize, finding: Finding) {
        self.report(at..self.lexer.at, finding);
        let number =
            line.number.filter(|&number| !self.lexer.text[number..at].contains(['{', '(', ';']));
        self.keep_unread(number.unwrap_or(at), line.depth > 0);
    }

    fn keep_unread(&mut self, from: usize, is_variation: bool) {
        self.lexer.skip_line(is_variation);
        let unread = self.lexer.text[from..self.lexer.at].trim();
        if !unread.is_empty() {
            self.sink.note(&Note::unread_text(unread), from);
        }
    }

    fn variation(&mut self, line: &mut Cursor<R::Board>, at: usize) {
        let is_too_deep = line.depth >= limits::VARIATION_DEPTH;
        if !is_too_deep && line.steps > 0 && !self.continues(line) {
            return self.nested(line.before, line.depth);
        }
        if is_too_deep {
            let message = format!(
                "Variations are nested deeper than the limit of {}; this one is kept as text",
                limits::VARIATION_DEPTH
            );
            self.report(at..at + 1, Finding::error(FindingKind::Limit, message));
            self.keep_unread(at + 1, true);
        } else {
            let message =
                "This variation stands before the move that it replaces, instead of after it";
            self.report(at..at + 1, Finding::warning(FindingKind::MisplacedVariation, message));
            line.early.push(at);
            self.lexer.skip_line(true);
        }
        if self.lexer.peek() == Token::Close {
            self.lexer.next();
        } else {
            let message = "Unclosed variation: the game ends before its `)`";
            self.report(at..at + 1, Finding::error(FindingKind::UnclosedVariation, message));
        }
    }

    fn nested(&mut self, board: R::Board, depth: usize) {
        self.sink.open();
        self.line(board, depth + 1);
        self.sink.close();
    }

    /// Whether the variation just opened goes on from the last move instead of replacing it:
    /// its number says so, and its first move is legal only there.
    fn continues(&self, line: &Cursor<R::Board>) -> bool {
        let mut lexer = self.lexer;
        let is_starters_turn = line.board.turn() == line.board.variant().starter();
        let is_numbered_so = loop {
            match lexer.next().1 {
                Token::Comment { .. } | Token::Glyph(_) => {}
                Token::Number { is_reply, .. } => break is_reply != is_starters_turn,
                _ => break false,
            }
        };
        is_numbered_so
            && matches!(lexer.next().1, Token::Word(word)
                if self.rules.read(&line.before, word, lexer).is_err()
                    && self.rules.read(&line.board, word, lexer).is_ok())
    }
}
