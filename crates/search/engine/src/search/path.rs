//! The line from the start of the game to the node that is being searched.

use dufresne_game::cpu::{Portable, Processor, Wide};
use dufresne_game::{MoveCounts, mix_key};
use dufresne_tables::move_counts;

use super::history::{Context, NO_ARRIVAL, Quiet};
use crate::knowledge::{Knowledge, idle_plies};
use crate::network::{Network, Sums, Vectors};
use crate::score::MAX_PLY;

/// The evaluation of a position in which the move is forced.
pub(super) const UNJUDGED: i32 = i16::MIN as i32;
/// Frames before the root, so that a node can look back without a test.
const BEFORE: usize = 5;
const FRAMES: usize = BEFORE + MAX_PLY + 3;

/// What is kept about one ply of the line.
pub(super) struct Frame<G: Knowledge> {
    pub(super) position: G,
    pub(super) idle: u32,
    /// Kept only if the path [counts](Path::is_counting).
    counts: MoveCounts,
    /// How far back an equal position can lie. A pass cuts this short.
    reach: u32,
    /// The move that led here, unless it was a pass.
    played: Option<G::Move>,
    arrival: usize,
    /// That move, if it was quiet.
    pub(super) quiet: Option<Quiet>,
    has_sums: bool,
    pub(super) evaluation: i32,
    /// The code of a quiet move that refuted a sibling.
    pub(super) killer: u16,
    /// How many siblings have failed high.
    pub(super) refutations: u32,
    /// The best play from here.
    pub(super) line: Vec<G::Move>,
}

pub(super) struct Path<G: Knowledge> {
    frames: Box<[Frame<G>]>,
    sums: Box<[Sums]>,
    /// The key of each position, those of the game first.
    keys: Vec<u64>,
    /// Whether all counts of moves are followed, and not only that of idle ones.
    is_counting: bool,
    /// Whether they decide the result, so that a position is only the same with the same counts.
    pub(super) is_pressed: bool,
    pub(super) ply: usize,
    /// Only the network gains from the widest vectors, so the search is not compiled for them.
    wide: Option<Wide>,
}

impl<G: Knowledge> Path<G> {
    pub(super) fn new(position: G) -> Self {
        let frame = |_| Frame {
            position,
            idle: 0,
            counts: MoveCounts::default(),
            reach: 0,
            played: None,
            arrival: NO_ARRIVAL,
            quiet: None,
            has_sums: false,
            evaluation: UNJUDGED,
            killer: 0,
            refutations: 0,
            line: Vec::new(),
        };
        let sums = vec![Sums::ZERO; MAX_PLY + 1].into();
        Self {
            frames: (0..FRAMES).map(frame).collect(),
            sums,
            keys: Vec::new(),
            is_counting: false,
            is_pressed: false,
            ply: 0,
            wide: Wide::detect(),
        }
    }

    /// Starts from the last position of a game.
    pub(super) fn set_root(&mut self, game: &[G], network: &Network, is_pressed: bool) {
        let (position, idle) = (game[game.len() - 1], idle_plies(game));
        let recent = &game[game.len().saturating_sub(idle as usize + 1)..];
        self.keys.clear();
        self.keys.extend(recent.iter().map(G::key));
        self.is_pressed = is_pressed;
        self.is_counting = is_pressed || G::MUST_CAPTURE && position.is_ending();
        self.ply = 0;
        self.sums[0] = Sums::new(Portable, network, &position);
        let root = self.now_mut();
        (root.position, root.idle, root.reach) = (position, idle, recent.len() as u32 - 1);
        (root.has_sums, root.counts) = (true, move_counts(game));
    }

    #[inline(always)]
    pub(super) fn now(&self) -> &Frame<G> {
        self.back(0)
    }

    #[inline(always)]
    pub(super) fn now_mut(&mut self) -> &mut Frame<G> {
        self.ahead(0)
    }

    #[inline(always)]
    pub(super) fn back(&self, plies: usize) -> &Frame<G> {
        &self.frames[BEFORE + self.ply - plies]
    }

    #[inline(always)]
    pub(super) fn ahead(&mut self, plies: usize) -> &mut Frame<G> {
        &mut self.frames[BEFORE + self.ply + plies]
    }

    /// The position's key in the hash table.
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        let key = self.keys[self.keys.len() - 1];
        if self.is_pressed {
            let runs = self.now().counts.runs.iter().fold(1, |all, &it| all << 8 | u64::from(it));
            return mix_key([key, runs]);
        }
        key
    }

    /// The plies until a count of moves draws, unless it starts again.
    pub(super) fn plies_left(&self) -> u32 {
        let Frame { position, idle, counts, .. } = self.now();
        let counts = if self.is_counting { *counts } else { position.move_counts(None) };
        position.idle_limit().saturating_sub(*idle).min(counts.plies_left.into())
    }

    /// The moves before a move that was played so many plies ago.
    #[inline(always)]
    pub(super) fn context(&self, plies_ago: usize) -> Context {
        [
            self.back(plies_ago).arrival,
            self.back(plies_ago + 1).arrival,
            self.back(plies_ago + 3).arrival,
        ]
    }

    #[inline(always)]
    pub(super) fn follows_pass(&self) -> bool {
        self.now().played.is_none()
    }

    /// Steps to `next`, by a move or else by a pass.
    #[inline(always)]
    pub(super) fn push(&mut self, played: Option<G::Move>, quiet: Option<Quiet>, next: &G) {
        let now = self.now();
        let idle = next.idle_plies(Some((&now.position, now.idle)));
        let (arrival, reach) = match played {
            Some(played) => (now.position.arrival(played), idle.min(now.reach + 1)),
            None => (NO_ARRIVAL, 0),
        };
        if self.is_counting {
            self.ahead(1).counts = next.move_counts(Some((&now.position, now.counts)));
        }
        self.keys.push(next.key());
        self.ply += 1;
        let frame = self.now_mut();
        (frame.position, frame.idle, frame.reach) = (*next, idle, reach);
        (frame.played, frame.arrival, frame.quiet, frame.has_sums) =
            (played, arrival, quiet, false);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.keys.pop();
        self.ply -= 1;
    }

    /// Makes `played` and the line after it the best play from here.
    pub(super) fn extend_line(&mut self, played: G::Move) {
        let [now, next, ..] = &mut self.frames[BEFORE + self.ply..] else { return };
        now.line.clear();
        now.line.push(played);
        now.line.extend_from_slice(&next.line);
    }

    /// Whether the game is drawn by a count of moves or by repetition. Within the search a second
    /// occurrence is enough, since whoever could force it can force the third.
    #[inline(always)]
    pub(super) fn is_drawn(&self) -> bool {
        let Frame { position, idle, reach, counts, .. } = self.now();
        let is_out =
            if self.is_counting { counts.have_run_out() } else { *idle >= position.idle_limit() };
        if is_out {
            return !position.legal_moves().is_empty();
        }
        let (last, mut was_met) = (self.keys.len() - 1, false);
        for plies in (4..=*reach as usize).step_by(2) {
            if self.keys[last - plies] == self.keys[last] {
                if plies < self.ply || was_met {
                    return true;
                }
                was_met = true;
            }
        }
        false
    }

    /// The worth of the position to the side to move. Sums are only brought up to date here, since
    /// many positions are left without being judged.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, cpu: impl Vectors, network: &Network) -> i32 {
        if let Some(known) = self.now().position.evaluate_by_rule() {
            return known;
        }
        match self.wide {
            Some(wide) => wide.run(
                #[inline(always)]
                || self.ask(wide, network),
            ),
            None => cpu.run(
                #[inline(always)]
                || self.ask(cpu, network),
            ),
        }
    }

    #[inline(always)]
    fn ask(&mut self, cpu: impl Vectors, network: &Network) -> i32 {
        let frames = &mut self.frames[BEFORE..=BEFORE + self.ply];
        let fresh = frames.iter().rposition(|frame| frame.has_sums).unwrap_or_default();
        for ply in fresh..self.ply {
            let [earlier, sums, ..] = &mut self.sums[ply..] else { break };
            let [before, after, ..] = &mut frames[ply..] else { break };
            match after.played {
                Some(played) => {
                    sums.follow(cpu, network, earlier, (&before.position, played, &after.position));
                }
                None => *sums = *earlier,
            }
            after.has_sums = true;
        }
        let position = &self.now().position;
        let score = network.output(cpu, position, &self.sums[self.ply]);
        // All wins look alike in training, so far ahead the network makes light of more material.
        let far = position.tuning().far_ahead;
        let beyond = (score.abs() - far).min(far);
        if beyond <= 0 {
            return score;
        }
        let lead = (position.material_lead() * score.signum()).max(0);
        score + score.signum() * lead * beyond / (2 * far)
    }
}
