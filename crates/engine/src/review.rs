//! Goes through a game for its mistakes, and writes them in as an annotator would.

use std::sync::atomic::Ordering::Relaxed;

use dufresne_book::{Action, Glyph, Move, Note, Position, Section, Step};
use dufresne_game::line::numbered;
use dufresne_game::{Game, Side};

use crate::score::{DRAW, lost_at};
use crate::{Analyst, Limits, Line, OutsideError, Score};

/// A line is shown for this many plies, and on until the captures end.
const SHOWN_PLIES: usize = 5;
const MOST_SHOWN_PLIES: usize = 12;
/// To overlook a win in this many moves is worth a remark, however well one still stands.
const SHORT_WIN: i32 = 3;

const VERDICTS: [&str; 3] = ["An inaccuracy", "A mistake", "A blunder"];

/// How bad a move is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Slip {
    /// Each, from the least.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Its name, in small letters.
    pub const fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// The name of several.
    pub const fn plural(self) -> &'static str {
        ["inaccuracies", "mistakes", "blunders"][self as usize]
    }

    /// Its mark.
    pub const fn glyph(self) -> Glyph {
        Glyph([6, 2, 4][self as usize])
    }

    /// By the share of the point that is given away, when the best move in `position` has one score
    /// and the move played another.
    pub fn of(position: &Position, best: Score, played: Score) -> Option<Self> {
        let family = position.variant().family();
        let loss = best.expectation(family) - played.expectation(family);
        let is_win =
            |score: Score, within: i32| score.mate().is_some_and(|it| (1..=within).contains(&it));
        let overlooks = is_win(best, SHORT_WIN) && !is_win(played, i32::MAX);
        let slip = Self::ALL.into_iter().zip([0.08, 0.15, 0.25]).rfind(|it| loss >= it.1);
        slip.map(|it| it.0).or(overlooks.then_some(Self::Inaccuracy))
    }
}

/// A move that gave something away.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lapse {
    /// How many plies were played before it.
    pub ply: usize,
    /// How bad it is.
    pub slip: Slip,
    /// What should have been played.
    pub better: Line,
    /// The move, then the play that punishes it.
    pub refutation: Line,
}

/// What was found in a game's main line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// For White: at the start, and after each ply.
    pub scores: Vec<Score>,
    /// In the order of the game.
    pub lapses: Vec<Lapse>,
}

/// Searches each position within `limits`, and tells `report` how many are done. It goes backwards,
/// so that each search can use what is known of the game's future. There is no review if it is
/// stopped.
pub fn review(
    analyst: &mut Analyst,
    section: &Section,
    limits: Limits,
    report: &mut dyn FnMut(usize),
) -> Result<Option<Review>, OutsideError> {
    // A game's review must not depend on which games came before it.
    analyst.new_game(section.variant())?;
    let positions = section.positions();
    let mut found = Review { scores: vec![Score(DRAW); positions.len()], lapses: Vec::new() };
    for (ply, position) in positions.iter().enumerate().rev() {
        let (game, turn) = (&positions[..=ply], position.turn());
        let outcome = Position::standing(game)
            .outcome
            .filter(|it| it.result.winner().is_some() || ply + 1 == positions.len());
        let best = if outcome.is_some() {
            None
        } else {
            analyst.search(game, limits)?.map(|it| it.best().clone())
        };
        let is_lost = outcome.is_some_and(|it| it.result.winner().is_some());
        let score =
            best.as_ref().map_or(Score(if is_lost { lost_at(0) } else { DRAW }), |it| it.score);
        found.scores[ply] = for_white(score, turn);

        if let (Some(better), Some(Action::Move(played))) =
            (best, section.line.steps.get(ply).map(|it| &it.action))
            && better.moves[0] != *played
            && Slip::of(position, score, for_white(found.scores[ply + 1], turn)).is_some()
        {
            // The next position is searched again, since a deeper look may have changed its score.
            let reply = analyst.search(&positions[..=ply + 1], limits)?.map(|it| it.best().clone());
            let (after, sequel) = reply
                .map_or((for_white(found.scores[ply + 1], turn), Vec::new()), |it| {
                    (-it.score, it.moves)
                });
            let refutation = Line { score: after, moves: [vec![*played], sequel].concat() };
            found.scores[ply + 1] = for_white(after, turn);
            found.lapses.extend(Slip::of(position, score, after).map(|slip| Lapse {
                ply,
                slip,
                better,
                refutation,
            }));
        }
        if limits.stop.is_some_and(|flag| flag.load(Relaxed)) {
            return Ok(None);
        }
        report(positions.len() - ply);
    }
    found.lapses.reverse();
    Ok(Some(found))
}

/// It also turns White's score into that of `side`.
fn for_white(score: Score, side: Side) -> Score {
    side.pick(score, -score)
}

impl Review {
    /// Writes into the section that was reviewed: an `[%eval]` after each move, and at each lapse
    /// its mark, a sentence and variations. Only earlier evaluations are replaced.
    pub fn annotate(&self, section: &mut Section) {
        let (positions, steps) = (section.positions(), &mut section.line.steps);
        for (step, &score) in steps.iter_mut().zip(self.scores.iter().skip(1)) {
            set_evaluation(step, score);
        }
        for lapse in &self.lapses {
            let (Some(before), Some(step)) = (positions.get(lapse.ply), steps.get_mut(lapse.ply))
            else {
                continue;
            };
            if !step.glyphs.iter().any(|glyph| glyph.judges_move()) {
                step.glyphs.insert(0, lapse.slip.glyph());
            }
            if !step.notes.iter().any(|note| VERDICTS.iter().any(|it| note.text.contains(it))) {
                step.notes.push(Note::new(lapse.sentence(before)));
            }
            add_variation(step, shown(before, &lapse.better.moves));
            let after = &positions[lapse.ply + 1];
            if let Some(reply) = steps.get_mut(lapse.ply + 1) {
                add_variation(reply, shown(after, &lapse.refutation.moves[1..]));
            }
        }
    }
}

impl Lapse {
    /// What an annotator would say, given the position before the move.
    pub fn sentence(&self, before: &Position) -> String {
        let verdict = VERDICTS[self.slip as usize];
        let after = before.after(self.refutation.moves[0]);
        let notation = before.variant().usual_notation();
        let punishment = numbered(&after, shown(&after, &self.refutation.moves[1..]), notation);
        let better = numbered(before, &self.better.moves[..1], notation);
        match self.better.score.mate().filter(|&moves| moves > 0) {
            Some(1) => format!("{verdict}: {better} would have won at once."),
            Some(moves) if moves <= SHORT_WIN => {
                format!("{verdict}: {better} would have won in {moves} moves.")
            }
            _ if punishment.is_empty() => format!("{verdict}. Better was {better}."),
            _ => format!("{verdict}, because of {punishment}. Better was {better}."),
        }
    }
}

/// The start of a line, which does not break off in the middle of an exchange.
fn shown<'a>(start: &Position, moves: &'a [Move]) -> &'a [Move] {
    let end = moves.iter().fold(*start, |position, &played| position.after(played));
    let (mut position, ends_game) =
        (*start, moves.len() <= MOST_SHOWN_PLIES && end.legal_moves().is_empty());
    let is_wanted = |&(ply, &played): &(usize, &Move)| {
        let is_capture = !position.motion(played).victims.is_empty();
        position = position.after(played);
        ends_game || ply < SHOWN_PLIES || ply < MOST_SHOWN_PLIES && is_capture
    };
    &moves[..moves.iter().enumerate().take_while(is_wanted).count()]
}

/// Unless its first move is there already.
fn add_variation(step: &mut Step, moves: &[Move]) {
    let Some(first) = moves.first().map(|&it| Action::Move(it)) else { return };
    let mut alternatives = step.variations.iter().filter_map(|line| line.steps.first());
    if step.action != first && alternatives.all(|it| it.action != first) {
        step.variations.push(dufresne_book::Line::of(moves));
    }
}

fn set_evaluation(step: &mut Step, score: Score) {
    // The end of the game speaks for itself.
    if score.mate() == Some(0) {
        return;
    }
    let command = format!("[%eval {}]", score.to_string().trim_start_matches('+'));
    for note in &mut step.notes {
        if let Some(start) = note.text.find("[%eval ")
            && let Some(length) = note.text[start..].find(']')
        {
            return note.text.replace_range(start..=start + length, &command);
        }
    }
    step.notes.insert(0, Note::new(command));
}
