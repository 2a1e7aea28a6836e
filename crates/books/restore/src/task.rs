//! One lost diagram, and all that the book says about it.

use dufresne_draughts::Square;
use dufresne_game::{Family, Side, Variant};
use dufresne_model::{Block, Claim, Goal, Note, Section};
use dufresne_prose::{Aside, asides, unplaced, unplaced_side};
use dufresne_replay::{UnplacedLine, UnplacedMove};

use crate::compose::Wish;
use crate::described::captures_before_moves;
use crate::partial::proved_pieces;
use crate::script::Ply;

/// What the book says that its solution achieves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// A win for this side, which need not be the one to move.
    Win(Side),
    /// A draw for the side to move.
    Draw,
}

impl Aim {
    /// What a claim made after a move of `mover` says of the position.
    pub(crate) fn of(claim: Claim, mover: Side) -> Option<Self> {
        match claim {
            Claim::Win(winner) => Some(Self::Win(winner.unwrap_or(mover))),
            Claim::Mate => Some(Self::Win(mover)),
            Claim::Draw => Some(Self::Draw),
            Claim::NoWin => None,
        }
    }

    /// What a line claims at its end. Without a claim, the side that opens it wins.
    pub(crate) fn of_line(line: &UnplacedLine, turn: Side) -> Self {
        let last_mover = if line.moves.len() % 2 == 1 { turn } else { !turn };
        line.claim.and_then(|claim| Self::of(claim, last_mover)).unwrap_or(Self::Win(turn))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Task {
    pub(crate) variant: Variant,
    pub(crate) turn: Side,
    pub(crate) aim: Aim,
    /// A problem should have one solution. A worked example may have several.
    pub(crate) is_problem: bool,
    /// It has no moves if the book gives only words.
    pub(crate) solution: UnplacedLine,
    /// Moves in the prose and the footnotes, which may or may not belong to the solution.
    pub(crate) asides: Vec<Aside>,
    /// The squares of the pieces that the prose says are taken in the main line.
    pub(crate) named: u64,
    /// What those words ask for.
    pub(crate) wish: Option<Wish>,
}

impl Task {
    /// A worked example: a line that claims what it says at its end.
    pub(crate) fn of_line(variant: Variant, turn: Side, solution: UnplacedLine) -> Self {
        let (aim, asides) = (Aim::of_line(&solution, turn), asides(&solution, variant));
        Self { variant, turn, aim, is_problem: false, solution, asides, named: 0, wish: None }
    }

    /// "The king on 18 must take 27" says what one of the first two moves does.
    fn heed_prose(&mut self, section: &Section) {
        for (from, victims) in captures_before_moves(section) {
            let starts_there =
                |it: &&mut UnplacedMove| Ply::read(it, self.variant, false).from == Some(from);
            if let Some(printed) = self.solution.moves.iter_mut().take(2).find(starts_there) {
                printed.victims = printed.victims.or(Some(victims.count_ones() as u8));
                self.named |= victims;
            }
        }
        // A piece that has only just moved there is no part of the diagram.
        let first = self.solution.moves.first().map(|it| Ply::read(it, self.variant, false));
        self.named &= !first.and_then(|it| it.to).map_or(0, Square::bit);
    }

    /// There is none if the section has its position, or is neither a problem nor has moves.
    pub(crate) fn of(section: &Section) -> Option<Self> {
        let (variant, problem) = (section.variant(), section.problem());
        let blocks = || section.line.notes.iter().flat_map(Note::blocks);
        let is_lost = blocks().any(|block| *block == Block::LostDiagram);
        // A picture is not lost, though it cannot be read.
        let is_pictured = blocks().any(|block| matches!(block, Block::Picture(_)));
        if !section.line.steps.is_empty() || section.origin().is_some() || is_pictured {
            return None;
        }
        let mut task = match unplaced(section) {
            Some(solution) => Self::of_line(variant, unplaced_side(section), solution),
            None => {
                let mut words = UnplacedLine::default();
                words.notes.clone_from(&section.line.notes);
                let prose = blocks().flat_map(Block::texts).map(|text| text.words());
                let text = prose.collect::<Vec<_>>().join(". ");
                let wish =
                    (variant.family() == Family::Draughts).then(|| Wish::read(&text, variant));
                Self {
                    wish: wish.flatten(),
                    ..Self::of_line(variant, problem.filter(|_| is_lost)?.side, words)
                }
            }
        };
        if variant.family() == Family::Draughts {
            task.heed_prose(section);
        }
        if let Some(problem) = problem {
            task.is_problem = true;
            task.aim = match problem.goal {
                Goal::Draw => Aim::Draw,
                _ if problem.stipulation.ends_with("lose") => Aim::Win(!task.turn),
                Goal::Win | Goal::Mate(_) => Aim::Win(task.turn),
            };
        }
        let is_hopeless = variant.family() == Family::Chess
            && !task.is_problem
            && proved_pieces(&task.solution, task.turn).is_empty();
        (!is_hopeless).then_some(task)
    }
}
