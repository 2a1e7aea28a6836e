//! From a comment to a note.

use dufresne_game::{Cell, Game, Variant};
use dufresne_model::{
    Annotation, Block, Board, Colour, Label, Link, Mark, Medium, Note, Origin, Picture, Place,
    Role, Sight, Text,
};
use dufresne_position::Position;

use super::commands::{CLAIMS, COLOURS, ESCAPES, UNPLACED, UNREAD, commands};
use super::foreign;

/// The note that a comment spells, in a game of `variant`. The comment begins at `place`.
pub fn read_note(comment: &str, variant: Variant, place: Place) -> Note {
    if !comment.contains('[') && comment.trim().len() == comment.len() && !comment.is_empty() {
        return Note::of(vec![Block::Prose(Text::at(comment, place))], Vec::new()).at(place);
    }
    if let Some(unread) = comment.strip_prefix(UNREAD) {
        return Note::from(Block::Unread(unread.to_owned())).at(place);
    }
    if let Some(moves) = comment.strip_suffix(UNPLACED) {
        return Note::from(Block::Unplaced(Text::at(moves, place))).at(place);
    }
    let (mut reader, mut done) = (Reader { place, ..Reader::default() }, 0);
    for command in commands(comment) {
        reader.words(&comment[done..command.span.start]);
        reader.command(command.name, command.argument, variant);
        done = command.span.end;
        // A command within a sentence leaves one space, not two.
        let (rest, before) = (&comment[done..], reader.text.words());
        if rest.starts_with([' ', '\n']) && before.ends_with([' ', '\n']) {
            done += usize::from(!rest.starts_with("\n\n"));
        }
        if done < comment.trim_end().len() {
            reader.place = reader.place.after(&comment[command.span.start..done]);
        }
    }
    reader.words(&comment[done..]);
    reader.finish().at(place).spelt_as(comment)
}

/// What the words under way will become.
#[derive(Default, Clone, Copy)]
enum Kind {
    #[default]
    Prose,
    Subheading,
    Lines,
    Cell,
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    annotations: Vec<Annotation>,
    text: Text,
    kind: Kind,
    place: Place,
    /// Each counts the characters that are not spaces, and so outlasts rewrapping.
    spans: Vec<(usize, usize, Role)>,
}

impl Reader {
    fn words(&mut self, words: &str) {
        if words.is_empty() || self.text.words().is_empty() && words == " " {
            self.place.column += u32::from(self.place.line > 0 && !words.is_empty());
            return;
        }
        for part in words.split_inclusive('\u{2060}') {
            let kept = part.strip_suffix('\u{2060}').filter(|it| it.ends_with('['));
            self.text.push_at(kept.unwrap_or(part), self.place);
            self.place = self.place.after(part);
        }
    }

    /// Ends the words under way.
    fn begin(&mut self, next: Kind) {
        let text = std::mem::take(&mut self.text);
        let words = text.words().trim_end();
        // The first line keeps its indentation only if it really begins a line.
        let indent = words.len() - words.trim_start().len();
        let start = words[..indent].rfind('\n').map_or(indent, |line_end| line_end + 1);
        let text = text.part(start..words.len());
        match (std::mem::replace(&mut self.kind, next), self.blocks.last_mut()) {
            (Kind::Cell, Some(Block::Table(rows))) => {
                rows.last_mut().into_iter().for_each(|row| row.push(text.clone()));
            }
            _ if words.is_empty() => {}
            (Kind::Subheading, _) => self.blocks.push(Block::Subheading(text)),
            (Kind::Lines, _) => self.blocks.push(Block::Lines(text)),
            _ => self.blocks.push(Block::Prose(text)),
        }
    }

    fn block(&mut self, block: Block, next: Kind) {
        self.begin(next);
        self.blocks.push(block);
    }

    fn command(&mut self, name: &str, argument: &str, variant: Variant) {
        if self.known_command(name, argument, variant).is_none() {
            let (name, argument) = (name.into(), argument.into());
            self.annotations.push(Annotation::Foreign { name, argument });
        }
    }

    fn known_command(&mut self, name: &str, argument: &str, variant: Variant) -> Option<()> {
        match name {
            "diagram" => {
                let fen = (!argument.is_empty()).then(|| argument.replace('\n', " "));
                self.block(Block::Board(Board { fen, ..Board::default() }), Kind::Prose);
            }
            "origin" => self.last_board()?.origin = Some(origin(argument)?),
            "image" => self.last_board()?.picture = Some(picture(argument)),
            "seen" => self.last_board()?.sight = Some(sight(argument)?),
            "picture" => self.block(Block::Picture(picture(argument)), Kind::Prose),
            "lost" => self.block(Block::LostDiagram, Kind::Prose),
            "prose" => self.begin(Kind::Prose),
            "subheading" => self.begin(Kind::Subheading),
            "lines" => self.begin(Kind::Lines),
            "table" => self.block(Block::Table(vec![Vec::new()]), Kind::Cell),
            "cell" | "row" => {
                matches!(self.kind, Kind::Cell).then(|| self.begin(Kind::Cell))?;
                if let (Some(Block::Table(rows)), "row") = (self.blocks.last_mut(), name) {
                    rows.push(Vec::new());
                }
            }
            "em" | "strong" | "move" | "meant" => self.spans.push(span(name, argument, variant)?),
            "tqu" => {
                let (question, hint) = foreign::training_question(argument)?;
                self.begin(Kind::Prose);
                self.text.push_at(&question, self.place);
                self.begin(Kind::Prose);
                self.annotations.push(Annotation::Question(argument.to_owned()));
                self.annotations.extend((!hint.is_empty()).then_some(Annotation::Hint(hint)));
            }
            "csl" | "cal" => {
                for word in argument.split(',').map(str::trim) {
                    let kept = || Annotation::Foreign { name: name.into(), argument: word.into() };
                    self.annotations.push(
                        mark(word, name == "cal", variant).map_or_else(kept, Annotation::Mark),
                    );
                }
            }
            _ => self.annotations.push(annotation(name, argument)?),
        }
        Some(())
    }

    fn last_board(&mut self) -> Option<&mut Board> {
        let mut blocks = self.blocks.iter_mut().rev();
        blocks.find_map(|it| if let Block::Board(board) = it { Some(board) } else { None })
    }

    fn finish(mut self) -> Note {
        if self.blocks.is_empty() && self.text.words().is_empty() {
            return Note::of(self.blocks, self.annotations);
        }
        self.begin(Kind::Prose);
        self.spans.sort_by_key(|it| it.0);
        let (mut spans, mut passed) = (self.spans.into_iter().peekable(), 0);
        for text in self.blocks.iter_mut().flat_map(Block::texts_mut) {
            if spans.peek().is_none() {
                break;
            }
            let visible = text.words().char_indices().filter(|(_, c)| !c.is_whitespace());
            let visible: Vec<_> = visible.map(|(at, c)| at..at + c.len_utf8()).collect();
            let mut linked = 0;
            while let Some((start, end, role)) = spans.next_if(|it| it.0 < passed + visible.len()) {
                let Some(own @ [first, ..]) = visible.get(start - passed..end - passed) else {
                    continue;
                };
                let is_move = matches!(role, Role::Move(_));
                if !is_move || start >= linked {
                    text.mark(first.start..own[own.len() - 1].end, role);
                    linked = if is_move { end } else { linked };
                }
            }
            passed += visible.len();
        }
        Note::of(self.blocks, self.annotations)
    }
}

fn annotation(name: &str, argument: &str) -> Option<Annotation> {
    Some(match name {
        "footnote" => Annotation::Footnote(argument.to_owned()),
        "hint" => Annotation::Hint(argument.to_owned()),
        "question" => Annotation::Question(argument.to_owned()),
        "eval" => Annotation::Evaluation(foreign::evaluation(argument)),
        "played" => Annotation::Played(argument.to_owned()),
        "claim" => Annotation::Claim(
            CLAIMS.iter().find(|it| it.1.split(' ').eq(argument.split_whitespace()))?.0,
        ),
        "quoted" => Annotation::Quoted,
        "repaired" => Annotation::Repaired,
        _ => return None,
    })
}

/// `START LENGTH`, and for a move `MOVE FEN`.
fn span(name: &str, argument: &str, variant: Variant) -> Option<(usize, usize, Role)> {
    let mut words = argument.split_whitespace();
    let start: usize = words.next()?.parse().ok()?;
    let end = start.checked_add(words.next()?.parse().ok()?)?;
    let role = match name {
        "em" => Role::Emphasis,
        "strong" => Role::Strong,
        _ => {
            let (played, fen) = (words.next()?, words.collect::<Vec<_>>().join(" "));
            let before = Position::from_fen(variant, &fen).ok()?.position;
            let played = before.read_move(played).ok()?;
            Role::Move(Box::new(Link { before, played, is_repaired: name == "meant" }))
        }
    };
    Some((start, end, role))
}

fn origin(argument: &str) -> Option<Origin> {
    let mut words = argument.split([' ', '\n', ',']);
    let name = words.next()?;
    let labels = [Label::Rebuilt, Label::Partial, Label::Composed];
    let label = labels.into_iter().find(|label| label.name() == name)?;
    Some(Origin { label, added: words.filter_map(Cell::parse).collect() })
}

fn sight(argument: &str) -> Option<Box<Sight>> {
    let mut words = argument.split([' ', '\n', ',']);
    let name = words.next()?;
    let medium = [Medium::Font, Medium::Picture].into_iter().find(|it| it.name() == name)?;
    Some(Box::new(Sight { medium, doubtful: words.filter_map(Cell::parse).collect(), print: None }))
}

fn picture(argument: &str) -> Box<Picture> {
    let (name, description) = argument.split_once(char::is_whitespace).unwrap_or((argument, ""));
    let plain =
        |text: &str| ESCAPES.iter().rfold(text.to_owned(), |all, it| all.replace(it.1, it.0));
    Box::new(Picture { name: plain(name), description: plain(description), file: None })
}

/// `Ge2e4`, or by the numbers of draughts `G28` and `G1923`.
fn mark(text: &str, is_arrow: bool, variant: Variant) -> Option<Mark> {
    let (letter, squares) = text.split_at_checked(1)?;
    let colour =
        COLOURS.iter().find(|it| letter.starts_with(it.1)).map_or(Colour::Green, |it| it.0);
    if squares.bytes().all(|it| it.is_ascii_digit()) {
        let (from, to) = match is_arrow {
            true if squares.len().is_multiple_of(2) => squares.split_at(squares.len() / 2),
            true => return None,
            false => (squares, squares),
        };
        return Some(Mark {
            colour,
            from: variant.parse_square(from)?,
            to: variant.parse_square(to)?,
        });
    }
    let second = squares.rfind(|c: char| c.is_ascii_alphabetic())?;
    let to = Cell::parse(&squares[second..])?;
    let from = if second == 0 { to } else { Cell::parse(&squares[..second])? };
    Some(Mark { colour, from, to })
}
