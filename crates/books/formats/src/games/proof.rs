//! A second look at a game that has an impossible move or a doubtful mark. Sound games never
//! come here.

use std::collections::{HashMap, HashSet};

use dufresne_chess::{Letters, Role};
use dufresne_game::{Game, GameResult, Variant, mix_key};
use dufresne_model::Finding;
use dufresne_position::Position;
use dufresne_replay::{Placer, Repairer, UnplacedLine, UnplacedMove, replay, wrong_marks};

use super::lexer::{Lexer, Token};
use super::locate::Locator;
use super::{Games, Read};
use crate::limits;
use crate::options::Options;
use crate::repeats::PROBLEM_PLIES;

impl<'a> Games<'a> {
    /// Adds what only the whole game shows. Gives the key and the line of a problem.
    #[inline]
    pub(super) fn look_again(
        &self,
        read: &Read,
        options: &Options,
        locator: &mut Locator<'a>,
        findings: &mut Vec<Finding>,
    ) -> Option<(u64, u64)> {
        let (start, summary) = (read.start?, &read.summary);
        let is_refused = findings.iter().any(Finding::is_refusal);
        let repairer = options.repairer.filter(|_| options.is_proofreading);
        let is_doubted = summary.doubts_marks || is_refused && repairer.is_some();
        if is_doubted && !read.dialect.is_turned {
            let lexer = Lexer::new(&self.text[..summary.end], self.moves, read.dialect.family);
            let refusals = findings.iter().enumerate().filter(|it| it.1.is_refusal());
            let refusals = refusals.rev().map(|(at, it)| ((it.line, it.column), at)).collect();
            let (letters, replaced) = (read.dialect.letters, HashSet::new());
            Proof { lexer, locator, letters, repairer, findings, refusals, replaced }.read(start);
        }
        if findings.iter().any(|it| it.excerpt.is_none()) {
            let first_line = locator.place(self.start).line.into();
            let line_start = self.text[..self.start].rfind('\n').map_or(0, |end| end + 1);
            Finding::excerpt_all(findings, &self.text[line_start..summary.end], first_line);
        }
        let last = summary.last.as_ref().filter(|_| !is_refused && summary.plies > 0)?;
        if let Some(finding) =
            may_belie(last, read.result).then(|| Finding::wrong_result(last, read.result)).flatten()
        {
            let at = summary.result.clone().map_or(self.start..self.start + 1, |(_, span)| span);
            findings.push(locator.pin(at, finding));
        }
        let is_problem = self.header.fen.is_some() && summary.plies <= PROBLEM_PLIES;
        let key = || mix_key([start.variant() as u64, start.key(), last.key()]);
        is_problem.then(|| (key(), locator.place(self.start).line.into()))
    }
}

/// Listing the moves of every game's last position would slow the reading of a large file.
fn may_belie(last: &Position, result: GameResult) -> bool {
    const STALEMATED_PIECES: u32 = 5;
    match last {
        Position::Chess(it) => {
            let (us, king) = (it.turn(), it.king(it.turn()));
            let is_safe = |to| it.attackers_among(to, !us, it.occupied() ^ king.bit()).is_empty();
            let would_belie = match it.is_check() {
                true => result != GameResult::won_by(!us),
                false => result != GameResult::Draw && it.side(us).len() <= STALEMATED_PIECES,
            };
            let steps = it.attacks_from(king, us, Role::King) & !it.side(us);
            would_belie && !steps.into_iter().any(is_safe)
        }
        Position::Draughts(_) => true,
    }
}

struct Proof<'a, 'b> {
    lexer: Lexer<'a>,
    locator: &'b mut Locator<'a>,
    letters: Letters,
    repairer: Option<Repairer>,
    /// The game's findings so far.
    findings: &'b mut Vec<Finding>,
    /// Which of them refuses the move in a line and column, and those that better ones replace.
    refusals: HashMap<(Option<u64>, Option<u32>), usize>,
    replaced: HashSet<usize>,
}

impl Proof<'_, '_> {
    /// Gives the refused moves their repairs, and adds what is wrong with the moves after them
    /// and with the marks.
    fn read(mut self, start: Position) {
        let line = self.written_line(start.variant(), 0);
        self.prove(start, line, false);
        let mut places = 0..;
        self.findings.retain(|_| places.next().is_some_and(|at| !self.replaced.contains(&at)));
        self.findings.sort_by_key(|it| (it.line, it.column));
    }

    fn refusal_at(&self, written: &UnplacedMove) -> Option<usize> {
        self.refusals.get(&(Some(written.place.line.into()), Some(written.place.column))).copied()
    }

    fn written_line(&mut self, variant: Variant, depth: usize) -> UnplacedLine {
        let mut line = UnplacedLine::default();
        loop {
            let (at, token) = self.lexer.next();
            let printed = &self.lexer.text[at..self.lexer.at];
            match token {
                Token::Word(_) | Token::Null if printed.len() <= limits::TOKEN_BYTES => {
                    let known = match token {
                        Token::Null => Some(UnplacedMove::new("--")),
                        _ => UnplacedMove::read(printed, variant, self.letters),
                    };
                    let is_move = known.is_some();
                    let (printed, place) = (printed.to_owned(), self.locator.place(at));
                    let text = known.unwrap_or_else(|| UnplacedMove::new(&printed));
                    let written = UnplacedMove { printed, place, ..text };
                    if is_move || self.refusal_at(&written).is_some() {
                        line.moves.push(written);
                    }
                }
                Token::Open if depth < limits::VARIATION_DEPTH => {
                    let variation = self.written_line(variant, depth + 1);
                    if let Some(last) = line.moves.last_mut() {
                        last.variations.push(variation);
                    }
                }
                Token::Edit(_) => self.lexer.skip_line(depth > 0),
                Token::Open => {
                    self.lexer.skip_line(true);
                    self.lexer.next();
                }
                Token::Close if depth > 0 => return line,
                Token::End => return line,
                _ => {}
            }
        }
    }

    /// `is_unread` if the reader has kept this line as text.
    fn prove(&mut self, start: Position, mut line: UnplacedLine, is_unread: bool) {
        let mut played = replay(&start, &line.moves);
        let stuck = played.len();
        // The reader knows more spellings than this, so a move that it took is no fault.
        let refusal = line.moves.get(stuck).and_then(|it| self.refusal_at(it));
        if refusal.is_some() || is_unread {
            let mut placer = Placer::new(self.repairer);
            played = placer.mend(&start, &mut line.moves);
            if played.len() > stuck
                || is_unread
                || placer.findings.iter().any(|it| it.repair.is_some())
            {
                self.replaced.extend(refusal);
                self.findings.append(&mut placer.findings);
            } else if let (Some(at), Some(own)) = (refusal, placer.findings.pop()) {
                self.findings[at].fen = own.fen;
            }
        }
        self.findings.extend(wrong_marks(&start, &line.moves, &played));
        let mut position = start;
        for (ply, (written, action)) in line.moves.into_iter().zip(played).enumerate() {
            for variation in written.variations {
                self.prove(position, variation, is_unread || ply >= stuck);
            }
            position = action.apply(&position);
        }
    }
}
