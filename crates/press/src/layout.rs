//! Puts a section in reading order: runs of moves, notes, diagrams and variations. Every output
//! format starts from this, so they all agree on what stands where.

use dufresne_book::{Action, Block, Glyph, Line, Mark, Move, Note, Position, Section, Step};
use dufresne_game::{Game, Notation, Side};

use crate::heading;
use crate::prose::{self, Prose};

/// A section's text, and the places on the board that it refers to by index.
pub(crate) struct Layout {
    pub(crate) items: Vec<Item>,
    /// The first is the start position.
    pub(crate) stops: Vec<Stop>,
    pub(crate) notation: Notation,
    /// The side at the bottom of the diagrams.
    pub(crate) near: Side,
}

pub(crate) enum Item {
    /// Moves that nothing interrupts.
    Moves(Vec<PrintedMove>),
    /// What is said of the position at a stop.
    Note {
        stop: usize,
        parts: Vec<Part>,
    },
    Variation(Vec<Item>),
    Result(&'static str),
}

pub(crate) struct PrintedMove {
    pub(crate) stop: usize,
    /// With its number, where one is due, and its glyphs.
    pub(crate) text: String,
    /// What the glyphs say, in words.
    pub(crate) meaning: String,
}

pub(crate) enum Part {
    Prose(Prose),
    Figure(Figure),
    /// Text that could not be read as moves, or why a diagram is missing.
    Unread(String),
}

pub(crate) struct Figure {
    pub(crate) position: Position,
    pub(crate) marks: Vec<Mark>,
    pub(crate) caption: String,
    /// Missing for a position that is not in the section's tree.
    pub(crate) stop: Option<usize>,
}

/// A place in the section's tree of moves.
pub(crate) struct Stop {
    pub(crate) parent: Option<usize>,
    /// The line's own continuation comes first.
    pub(crate) next: Vec<usize>,
    pub(crate) position: Position,
    pub(crate) played: Option<Move>,
    /// The move with its number and glyphs.
    pub(crate) label: String,
    pub(crate) marks: Vec<Mark>,
    /// A hint at the move that leads here.
    pub(crate) hint: Option<String>,
    /// Whether that move is marked `!` or `!!`.
    pub(crate) is_good: bool,
}

impl Stop {
    const fn new(position: Position) -> Self {
        Self {
            parent: None,
            next: Vec::new(),
            position,
            played: None,
            label: String::new(),
            marks: Vec::new(),
            hint: None,
            is_good: false,
        }
    }
}

impl Layout {
    pub(crate) fn new(section: &Section, notation: Notation) -> Self {
        let asked = section.tags.get("Orientation").and_then(|side| side.parse().ok());
        let near = section.exercise().or(asked).unwrap_or(Side::White);
        let mut layout =
            Self { items: Vec::new(), stops: vec![Stop::new(section.start)], notation, near };
        layout.stops[0].marks = layout.marks_for_board(&section.line.notes);
        layout.items = layout.line(&section.line, 0, None);
        let score = heading::score(section.result).filter(|_| !section.line.steps.is_empty());
        layout.items.extend(score.map(Item::Result));
        layout
    }

    /// Lays out a line that starts from the stop `from`. A variation's opening words belong to
    /// its first move, since they introduce it.
    fn line(&mut self, line: &Line, mut from: usize, first_stop: Option<usize>) -> Vec<Item> {
        let mut items = Vec::new();
        self.notes(&mut items, &line.notes, first_stop.unwrap_or(from), from);
        let mut notes_before = &line.notes;
        for step in &line.steps {
            let stop = self.add_stop(step, from, notes_before);
            self.print_move(&mut items, step, stop, from);
            if step.glyphs.iter().any(|glyph| glyph.is_diagram()) {
                let parts = vec![Part::Figure(self.figure_at(stop, Vec::new()))];
                items.push(Item::Note { stop, parts });
            }
            self.notes(&mut items, &step.notes, stop, stop);
            for variation in &step.variations {
                let first_stop = Some(self.stops.len());
                items.push(Item::Variation(self.line(variation, from, first_stop)));
                self.notes(&mut items, &variation.trailing, stop, stop);
            }
            (from, notes_before) = (stop, &step.notes);
        }
        items
    }

    fn add_stop(&mut self, step: &Step, from: usize, notes_before: &[Note]) -> usize {
        let (before, stop) = (self.stops[from].position, self.stops.len());
        let hint = notes_before.iter().find_map(|note| note.command("hint"));
        self.stops[from].next.push(stop);
        self.stops.push(Stop {
            parent: Some(from),
            played: if let Action::Move(played) = step.action { Some(played) } else { None },
            label: self.move_text(step, &before, true),
            marks: self.marks_for_board(&step.notes),
            hint: hint.map(|hint| hint.split_whitespace().collect::<Vec<_>>().join(" ")),
            is_good: step.glyphs.iter().any(|glyph| matches!(glyph, Glyph(1 | 3))),
            ..Stop::new(step.action.apply(&before))
        });
        stop
    }

    fn print_move(&self, items: &mut Vec<Item>, step: &Step, stop: usize, from: usize) {
        let starts_run = !matches!(items.last(), Some(Item::Moves(_)));
        let meanings: Vec<_> = step.glyphs.iter().filter_map(|glyph| glyph.meaning()).collect();
        let text = self.move_text(step, &self.stops[from].position, starts_run);
        let printed = PrintedMove { stop, text, meaning: meanings.join(", ") };
        match items.last_mut() {
            Some(Item::Moves(run)) => run.push(printed),
            _ => items.push(Item::Moves(vec![printed])),
        }
    }

    fn move_text(&self, step: &Step, before: &Position, starts_run: bool) -> String {
        if matches!(step.action, Action::Edit(_)) {
            return "(new position)".to_owned();
        }
        let mut text = match (opens_move(before), starts_run) {
            (true, _) => format!("{}.\u{A0}", before.move_number()),
            (false, true) => format!("{}…\u{A0}", before.move_number()),
            (false, false) => String::new(),
        };
        text += &step.action.text(before, self.notation);
        for (glyph, sign) in step.glyphs.iter().filter_map(|glyph| Some((glyph, glyph.sign()?))) {
            text.extend([if glyph.judges_move() { "" } else { "\u{A0}" }, sign]);
        }
        text
    }

    /// Adds notes that light up at `stop`, and whose diagrams show the position at `shown`.
    fn notes(&self, items: &mut Vec<Item>, notes: &[Note], stop: usize, shown: usize) {
        let parts: Vec<Part> = notes.iter().flat_map(|note| self.parts(note, shown)).collect();
        items.extend((!parts.is_empty()).then_some(Item::Note { stop, parts }));
    }

    fn parts(&self, note: &Note, shown: usize) -> Vec<Part> {
        let mut parts = Vec::new();
        for block in note.blocks() {
            match block {
                Block::Prose(text) => {
                    parts.extend(prose::divide(&text).into_iter().map(Part::Prose))
                }
                Block::Unread(text) => parts.push(Part::Unread(text)),
                Block::Diagram(None) => {
                    parts.push(Part::Figure(self.figure_at(shown, self.marks(note))))
                }
                Block::Diagram(Some(fen)) => parts.push(self.figure_of(&fen, self.marks(note))),
            }
        }
        parts
    }

    /// The marks of a note that shows another position belong to that diagram alone.
    fn marks_for_board(&self, notes: &[Note]) -> Vec<Mark> {
        let is_foreign = |block: &Block| matches!(block, Block::Diagram(Some(_)));
        let own = notes.iter().filter(|note| !note.blocks().iter().any(is_foreign));
        own.flat_map(|note| self.marks(note)).collect()
    }

    fn marks(&self, note: &Note) -> Vec<Mark> {
        let size = self.stops[0].position.variant().board_size();
        note.marks().into_iter().filter(|it| it.from.is_on(size) && it.to.is_on(size)).collect()
    }

    fn figure_at(&self, stop: usize, marks: Vec<Mark>) -> Figure {
        let Stop { position, label, played, .. } = &self.stops[stop];
        let caption = match played {
            Some(_) => format!("After {label} · {}", situation(position)),
            None => situation(position),
        };
        Figure { position: *position, marks, caption, stop: Some(stop) }
    }

    fn figure_of(&self, fen: &str, marks: Vec<Mark>) -> Part {
        match Position::from_fen(self.stops[0].position.variant(), fen) {
            Ok(setup) => {
                let (position, caption) = (setup.position, situation(&setup.position));
                Part::Figure(Figure { position, marks, caption, stop: None })
            }
            Err(cause) => Part::Unread(format!("No diagram can be drawn for {fen}: {cause}.")),
        }
    }
}

/// Whether the side that begins a numbered move is to play.
pub(crate) fn opens_move(position: &Position) -> bool {
    position.turn() == position.variant().starter()
}

/// Who is to move or, if nobody can, who has won.
fn situation(position: &Position) -> String {
    let ended = position.legal_moves().is_empty().then(|| Position::standing(&[*position]));
    match ended.and_then(|standing| standing.outcome) {
        Some(outcome) => crate::view::verdict(outcome),
        None => format!("{} to move", position.turn().title()),
    }
}
