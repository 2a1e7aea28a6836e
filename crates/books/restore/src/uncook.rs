//! Rids a position of its cooks as a composer would: by adding, crowning or removing one piece at a
//! time, and going on from whichever change has left the fewest other first moves standing.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use dufresne_draughts::{Position, Rules, Square};
use dufresne_game::{Game, Side};

use crate::candidates::{Candidate, Candidates};
use crate::cost::{self, Cost};
use crate::judge::{Appraisal, Depth, Judge};
use crate::replay::Replay;
use crate::script::Script;
use crate::search::Trial;
use crate::task::Aim;

/// What counts against a position on the way to a sound one.
#[derive(Clone, Copy)]
struct Taste {
    /// The share of its implausibility, in hundredths.
    cost: Cost,
    cook: Cost,
    /// Each other first move that is not yet refuted, and more if it has been a cook before.
    open: Cost,
    suspect: Cost,
    /// Each man that the solver's side has to spare. A side that is behind cannot afford to wait.
    lead: Cost,
}

/// The first finds the positions that are near at hand, and the second those with more men.
const TASTES: [Taste; 2] = [
    Taste { cost: 20, cook: 110, open: 35, suspect: 40, lead: 0 },
    Taste { cost: 12, cook: 70, open: 30, suspect: 130, lead: 60 },
];
/// The first cook counts this much more.
const COOKED: Cost = 120;
/// A position whose main line is not proved ranks this far behind the one that it came from. The
/// man that stops a cook often stops the solution too, until the other side gets one as well.
const UNPROVED: Cost = 130;
/// How much less plausible than the cooked position a sound one may be.
const ALLOWANCE: Cost = 1400;
/// The rounds after which a position without a cook is stripped of the pieces that it can spare.
const QUICK_ROUNDS: usize = 3;
/// The replays for finding other readings of the moves, how many of those are looked at, and
/// how many are gone on from.
const REPLAYS: u64 = 30_000;
const MOST_READINGS: usize = 400;
const READINGS_TRIED: usize = 12;

/// A position that has no cook and bears out no less than `cooked`, if one is found in about these
/// nodes. Half of them go to that position, and half to others in which the moves take other men.
pub(crate) fn uncook(
    script: &Script,
    aim: Aim,
    cooked: &Trial,
    judge: &mut Judge,
    nodes: u64,
) -> Option<Trial> {
    let (faults, most_cost) =
        (cooked.appraisal.false_claims.len(), cooked.candidate.cost + ALLOWANCE);
    let mut composer = Composer { script, aim, judge, faults, most_cost };
    if let Some(sound) = TASTES.iter().find_map(|&taste| composer.descend(cooked, taste, nodes / 4))
    {
        return Some(sound);
    }
    let others = composer.other_readings(cooked);
    let mut starts = others.iter().take(READINGS_TRIED).zip(TASTES.iter().rev().cycle());
    starts.find_map(|(start, &taste)| {
        composer.descend(start, taste, nodes / 2 / READINGS_TRIED as u64)
    })
}

struct Composer<'a, 'j> {
    script: &'a Script<'a>,
    aim: Aim,
    judge: &'a mut Judge<'j>,
    /// How many of the book's claims the cooked position fails.
    faults: usize,
    most_cost: Cost,
}

impl Composer<'_, '_> {
    /// The plainest position for each other choice of the men that the moves take, the best first.
    fn other_readings(&mut self, cooked: &Trial) -> Vec<Trial> {
        let victims = |it: &Candidate| Vec::from_iter(it.replay.0.iter().map(|it| it.1.victims()));
        let (mut candidates, mut seen) =
            (Candidates::new(self.script, REPLAYS), HashSet::from([victims(&cooked.candidate)]));
        let most_cost = self.most_cost;
        let all = std::iter::from_fn(|| candidates.next_within(most_cost)).map(|it| it.1);
        let others = all.filter(|it| seen.insert(victims(it))).take(MOST_READINGS);
        let mut trials: Vec<Trial> = others.map(|it| self.first_look(it, usize::MAX)).collect();
        trials.sort_by_key(|it| (!it.is_proved(), TASTES[1].flaws(it)));
        trials
    }

    fn descend(&mut self, start: &Trial, taste: Taste, nodes: u64) -> Option<Trial> {
        let (end, mut trials) = (self.judge.spent + nodes, vec![start.clone()]);
        let mut waiting = BinaryHeap::from([Reverse((taste.flaws(start), 0))]);
        let mut seen = HashSet::from([start.candidate.replay.start().key()]);
        while let Some(Reverse((flaws, index))) = waiting.pop()
            && self.judge.spent < end
            && !self.judge.is_stopped()
        {
            let trial = &mut trials[index];
            if self.is_fit(trial) {
                if let Some(sound) = self.confirm(trial) {
                    return Some(sound);
                }
                waiting.extend(trial.is_proved().then(|| Reverse((taste.flaws(trial), index))));
                continue;
            }
            let (position, is_proved) = (*trial.candidate.replay.start(), trial.is_proved());
            for next in neighbours(&position).filter(|it| seen.insert(it.key())) {
                let Some(candidate) = self.candidate(&next) else { continue };
                let room = (flaws + UNPROVED).saturating_sub(taste.of_pieces(&candidate) + COOKED);
                let trial = self.first_look(candidate, 1 + (room / taste.cook) as usize);
                let rank = match trial.is_proved() {
                    true => taste.flaws(&trial),
                    false if is_proved => flaws + UNPROVED,
                    false => continue,
                };
                waiting.push(Reverse((rank, trials.len())));
                trials.push(trial);
            }
        }
        None
    }

    fn candidate(&self, start: &Position) -> Option<Candidate> {
        let (replay, (pieces, kings)) = (Replay::of(self.script, start).ok()?, pieces_of(start));
        let cost =
            cost::of_material(pieces[0] | pieces[1], kings) + cost::of_play(self.script, &replay);
        (cost <= self.most_cost).then_some(Candidate { cost, replay })
    }

    /// Its first round, which ends with so many cooks.
    fn first_look(&mut self, candidate: Candidate, cooks: usize) -> Trial {
        let mut trial = Trial::new(candidate);
        trial.test(self.script, self.aim, true, self.judge, Depth::Cooks(cooks));
        trial
    }

    fn is_fit(&self, trial: &Trial) -> bool {
        let Appraisal { cooks, false_claims, .. } = &trial.appraisal;
        trial.is_proved() && cooks.is_empty() && false_claims.len() <= self.faults
    }

    /// Whether it is still without a cook after this many rounds.
    fn lasts(&mut self, trial: &mut Trial, rounds: usize) -> bool {
        while self.is_fit(trial) && !trial.is_final() && trial.rounds < rounds {
            trial.test(self.script, self.aim, true, self.judge, Depth::Cooks(1));
        }
        self.is_fit(trial)
    }

    /// The position with as few pieces as it needs, if it stands up to every round.
    fn confirm(&mut self, trial: &mut Trial) -> Option<Trial> {
        if !self.lasts(trial, QUICK_ROUNDS) {
            return None;
        }
        let plainest = std::iter::successors(self.plainer(trial), |it| self.plainer(it)).last();
        let plainest = plainest.and_then(|mut it| self.lasts(&mut it, usize::MAX).then_some(it));
        plainest.or_else(|| self.lasts(trial, usize::MAX).then(|| trial.clone()))
    }

    /// One that is as good with a piece or a pair less, or with a man for a king.
    fn plainer(&mut self, trial: &Trial) -> Option<Trial> {
        let start = trial.candidate.replay.start();
        let ((pieces, kings), each) = (pieces_of(start), |it| Square::each(it).map(Square::bit));
        let pairs =
            each(pieces[0]).flat_map(|white| each(pieces[1]).map(move |black| white | black));
        let spared = each(pieces[0] | pieces[1]).chain(pairs);
        let fewer = spared.map(|gone| (pieces.map(|it| it & !gone), kings & !gone));
        fewer.chain(each(kings).map(|king| (pieces, kings & !king))).find_map(|(pieces, kings)| {
            let candidate = self.candidate(&with_pieces(start, pieces, kings)?);
            let mut plainer =
                self.first_look(candidate.filter(|it| it.cost < trial.candidate.cost)?, 1);
            let is_as_good = self.lasts(&mut plainer, QUICK_ROUNDS)
                && plainer.appraisal.open_rivals <= trial.appraisal.open_rivals;
            is_as_good.then_some(plainer)
        })
    }
}

impl Taste {
    fn of_pieces(&self, candidate: &Candidate) -> Cost {
        let start = candidate.replay.start();
        let [own, other] = [start.turn(), !start.turn()].map(|side| cost::strength(start, side));
        candidate.cost * self.cost / 100 + self.lead * (own + 4).saturating_sub(other)
    }

    fn flaws(&self, trial: &Trial) -> Cost {
        let Appraisal { cooks, open_rivals, open_suspects, false_claims, .. } = &trial.appraisal;
        self.of_pieces(&trial.candidate)
            + self.cook * cooks.len() as Cost
            + if cooks.is_empty() { 0 } else { COOKED }
            + self.open * open_rivals
            + self.suspect * open_suspects
            + cost::FALSE_VARIATION * false_claims.len() as Cost
    }
}

/// White's and Black's, and the kings among them.
fn pieces_of(position: &Position) -> ([u64; 2], u64) {
    let sides = [Side::White, Side::Black];
    (sides.map(|side| position.pieces(side)), sides.iter().map(|&side| position.kings(side)).sum())
}

/// The positions that differ by one piece or one crown.
fn neighbours(start: &Position) -> impl Iterator<Item = Position> {
    let (pieces @ [white, black], kings) = pieces_of(start);
    let changes = move |square: u64| match (white | black) & square {
        0 => [([white | square, black], kings), ([white, black | square], kings)],
        _ => [(pieces.map(|it| it & !square), kings & !square), (pieces, kings ^ square)],
    };
    let squares = Square::each(Rules::of(start.variant()).squares).map(Square::bit);
    squares.flat_map(changes).filter_map(|(pieces, kings)| with_pieces(start, pieces, kings))
}

/// There is none if a side has more pieces than it starts a game with.
fn with_pieces(like: &Position, [white, black]: [u64; 2], kings: u64) -> Option<Position> {
    let rules = Rules::of(like.variant());
    let crowned = white & rules.crowning_row(Side::White) | black & rules.crowning_row(Side::Black);
    let position =
        Position::from_bitboards(like.variant(), like.turn(), white, black, kings | crowned);
    position.filter(|_| {
        white.count_ones().max(black.count_ones()) <= rules.home(Side::White).count_ones()
    })
}
