//! Plays written moves from a position, and so makes a section's tree of them.

use dufresne_game::{Game, Notation};
use dufresne_model::{Action, Annotation, Block, Board, Line, Note, Step};
use dufresne_position::Position;

use crate::marks::wrong_marks;
use crate::mend::{Placer, refusal};
use crate::script::replay;
use crate::unplaced::{UnplacedLine, UnplacedMove};

impl Placer {
    /// The tree of a main line. What cannot be played is reported, and kept as text.
    pub fn place(&mut self, start: Position, written: UnplacedLine) -> Line {
        self.line(start, written, true)
    }

    fn line(&mut self, start: Position, written: UnplacedLine, is_main: bool) -> Line {
        let UnplacedLine { notes, mut moves, claim } = written;
        let played = self.mend(&start, &mut moves);
        self.findings.extend(wrong_marks(&start, &moves, &played));
        let mut line = Line { notes, ..Line::default() };
        let (mut position, mut others) =
            (start, self.alternatives(start, &moves, &played).into_iter());
        let mut unplayed = moves.split_off(played.len());
        let mut continuations = Vec::new();
        for (written, action) in moves.into_iter().zip(played) {
            let next = action.apply(&position);
            let mut step =
                Step { place: written.place, glyphs: written.glyphs.clone(), ..Step::new(action) };
            step.notes.extend(remark(&written));
            step.notes.extend(written.notes);
            step.variations = others.next().unwrap_or_default();
            for variation in
                std::mem::take(&mut continuations).into_iter().chain(written.variations)
            {
                // Some books mark the move before the one that a variation replaces.
                let reach = |from: &Position| replay(from, &variation.moves).len();
                if reach(&position) == 0 && reach(&next) > 1.min(variation.moves.len() - 1) {
                    continuations.push(variation);
                } else {
                    self.variation(&mut step, position, variation);
                }
            }
            line.steps.push(step);
            position = next;
        }
        for variation in continuations {
            self.continuation(&mut line, start, variation);
        }
        if let (Some(claim), Some(last)) =
            (claim.filter(|_| unplayed.is_empty()), line.steps.last_mut())
        {
            last.notes.push(Annotation::Claim(claim).into());
        }
        // Among known moves, a gap shows the position there.
        let later = line.steps.iter_mut().flat_map(|step| &mut step.notes);
        for note in later.chain(line.notes.iter_mut().filter(|_| !is_main)) {
            if note.blocks().first() == Some(&Block::LostDiagram) {
                note.blocks_mut()[0] = Block::Board(Board::default());
            }
        }
        keep_as_text(&mut unplayed).into_iter().for_each(|note| line.push_note(note));
        line
    }

    fn variation(&mut self, step: &mut Step, before: Position, mut variation: UnplacedLine) {
        // "Any other move" is not the one that was played.
        if let Some(first) = variation.moves.first().filter(|it| it.is_wildcard()) {
            let others =
                first.choices().flat_map(|it| it.fitting(&before)).filter(|it| *it != step.action);
            let best =
                others.max_by_key(|it| replay(&it.apply(&before), &variation.moves[1..]).len());
            if let Some(best) = best {
                let (remark, first) = (remark(first), &mut variation.moves[0]);
                first.notes.splice(..0, remark);
                (first.text, first.alternatives) =
                    (best.text(&before, Notation::STANDARD), Vec::new());
            }
        }
        let placed = self.line(before, variation, false);
        if placed.steps.is_empty() {
            step.variations
                .last_mut()
                .map_or(&mut step.notes, |it| &mut it.trailing)
                .extend(placed.notes);
        } else {
            step.variations.push(placed);
        }
    }

    /// A variation that goes on from a line's last move repeats that move.
    fn continuation(&mut self, line: &mut Line, start: Position, mut variation: UnplacedLine) {
        let Some((last, earlier)) = line.steps.split_last_mut() else { return };
        let before = earlier.iter().fold(start, |position, step| step.action.apply(&position));
        variation.moves.insert(0, UnplacedMove::new(last.action.text(&before, Notation::STANDARD)));
        self.variation(last, before, variation);
    }

    /// For each ply, the other moves of its "A or B" as variations. One goes on for as long as it
    /// calls for other moves than the line's own.
    fn alternatives(
        &mut self,
        start: Position,
        moves: &[UnplacedMove],
        played: &[Action],
    ) -> Vec<Vec<Line>> {
        let (mut position, mut all, mut used) = (start, Vec::new(), Vec::new());
        for (ply, (written, action)) in moves.iter().zip(played).enumerate() {
            let mut lines = Vec::new();
            for choice in
                written.choices().filter(|it| !written.alternatives.is_empty() && !it.is_wildcard())
            {
                let fitting = choice.fitting(&position);
                match fitting.first() {
                    _ if fitting.contains(action) => {}
                    Some(first) => lines.push(branch(
                        position,
                        first,
                        choice,
                        &moves[ply + 1..],
                        &played[ply + 1..],
                        &mut used,
                    )),
                    None if used.contains(&std::ptr::from_ref(choice)) => {}
                    None => {
                        let mut alone = vec![UnplacedMove {
                            alternatives: Vec::new(),
                            notes: Vec::new(),
                            variations: Vec::new(),
                            ..choice.clone()
                        }];
                        let mended =
                            self.mend_alternative(&position, &mut alone, moves, ply, action);
                        lines.extend(
                            mended.map(|it| branch(position, &it, &alone[0], &[], &[], &mut used)),
                        );
                    }
                }
            }
            all.push(lines);
            position = action.apply(&position);
        }
        all
    }

    /// Reports an alternative that cannot be played. If just one other move shares a square with
    /// it and lets the line go on, that is its repair.
    fn mend_alternative(
        &mut self,
        position: &Position,
        alone: &mut [UnplacedMove],
        moves: &[UnplacedMove],
        ply: usize,
        played: &Action,
    ) -> Option<Action> {
        let mut finding = refusal(position, alone);
        let (variant, next) = (position.variant(), &moves[ply + 1..moves.len().min(ply + 2)]);
        let squares = alone[0].squares(variant);
        let mut near = position.legal_moves().into_iter().filter(|&it| {
            let motion = position.motion(it);
            (squares[0] == Some(motion.from) || squares[squares.len() - 1] == Some(motion.to))
                && Action::Move(it) != *played
                && replay(&position.after(it), next).len() == next.len()
        });
        let only = near.next().filter(|_| near.next().is_none() && self.repairer.is_some());
        if let Some(only) = only {
            let motion = position.motion(only);
            let notation = if alone[0].text.starts_with(char::is_alphabetic) {
                Notation::Algebraic
            } else {
                Notation::Numeric
            };
            let sign = if alone[0].text.contains('x') { "x" } else { "-" };
            alone[0].repair(
                [motion.from, motion.to].map(|it| variant.square_name(it, notation)).join(sign),
            );
            finding.repair = Some(alone[0].text.clone());
        }
        self.findings.push(finding);
        only.map(Action::Move)
    }
}

/// The variation of one alternative. `used` collects the later alternatives that it needs.
fn branch(
    before: Position,
    first: &Action,
    choice: &UnplacedMove,
    later: &[UnplacedMove],
    played: &[Action],
    used: &mut Vec<*const UnplacedMove>,
) -> Line {
    let mut steps = vec![Step {
        place: choice.place,
        notes: Vec::from_iter(remark(choice)),
        ..Step::new(first.clone())
    }];
    let (mut position, mut length) = (first.apply(&before), 1);
    for ((written, main), action) in later.iter().zip(played).zip(replay(&position, later)) {
        let own = written.choices().find(|it| it.fitting(&position).contains(&action));
        used.extend(own.map(std::ptr::from_ref));
        position = action.apply(&position);
        if !written.alternatives.is_empty() && action != *main {
            length = steps.len() + 1;
        }
        // The main line has the remark on a move that both share.
        let repaired = own.filter(|it| it.is_repaired && action != *main);
        let (place, notes) =
            (own.unwrap_or(written).place, Vec::from_iter(repaired.and_then(remark)));
        steps.push(Step { place, notes, ..Step::new(action) });
    }
    steps.truncate(length);
    Line { notes: vec![Note::new("or")], steps, ..Line::default() }
}

/// What a reader must be told about a move that is not simply as printed.
pub fn remark(written: &UnplacedMove) -> Option<Note> {
    let printed = UnplacedMove::name;
    let open = written.choices().find(|it| it.is_wildcard());
    let text = match (written.is_repaired, open) {
        (true, _) if written.printed.is_empty() => "(Missing in the text.)".to_owned(),
        (true, _) => format!("(Printed as {}.)", printed(written)),
        (_, Some(open)) if open.printed.is_empty() => "(The text gives no move here.)".to_owned(),
        (_, Some(open)) if written.is_wildcard() => format!("({})", printed(open)),
        (_, Some(open)) => format!("(or {})", printed(open)),
        (_, None) => return None,
    };
    let note = Note::new(text);
    Some(if written.is_repaired { note.with(Annotation::Repaired) } else { note })
}

/// Moves that could not be played, and all that is said of them, as notes.
fn keep_as_text(moves: &mut [UnplacedMove]) -> Vec<Note> {
    let mut notes = Vec::new();
    for run in moves.split_inclusive_mut(|it| !it.notes.is_empty() || !it.variations.is_empty()) {
        let texts = run
            .iter()
            .map(|it| it.choices().map(|it| it.printed.as_str()).collect::<Vec<_>>().join(" or "));
        let unread = Block::Unread(texts.collect::<Vec<_>>().join(", "));
        notes.push(Note::from(unread).at(run[0].place));
        let last = &mut run[run.len() - 1];
        notes.append(&mut last.notes);
        for variation in &mut last.variations {
            notes.append(&mut variation.notes);
            notes.extend(keep_as_text(&mut variation.moves));
        }
    }
    notes
}
