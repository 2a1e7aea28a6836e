//! What is said at one place in a line of moves.

use compact_str::CompactString;

use crate::annotation::{Annotation, Mark};
use crate::block::{Block, Board, Origin};
use crate::place::Place;
use crate::text::Text;

/// Blocks to read, and annotations that go with them.
#[derive(Debug, Clone, Default, Eq)]
pub struct Note {
    blocks: Vec<Block>,
    annotations: Vec<Annotation>,
    spelling: Option<CompactString>,
    /// Where it stands in its file.
    pub place: Place,
}

impl PartialEq for Note {
    fn eq(&self, other: &Self) -> bool {
        (&self.blocks, &self.annotations) == (&other.blocks, &other.annotations)
    }
}

impl From<Block> for Note {
    fn from(block: Block) -> Self {
        let place = match &block {
            Block::Unplaced(text) => Some(text.place()),
            _ => block.texts().next().map(Text::place),
        };
        Self::of(vec![block], Vec::new()).at(place.unwrap_or_default())
    }
}

impl From<Annotation> for Note {
    fn from(annotation: Annotation) -> Self {
        Self::of(Vec::new(), vec![annotation])
    }
}

impl From<Board> for Note {
    fn from(board: Board) -> Self {
        Block::Board(board).into()
    }
}

impl Note {
    /// A note of words alone.
    pub fn new(words: impl Into<Text>) -> Self {
        Block::Prose(words.into()).into()
    }

    /// A note of these parts, which comes from no file.
    pub fn of(blocks: Vec<Block>, annotations: Vec<Annotation>) -> Self {
        Self { blocks, annotations, ..Self::default() }
    }

    /// The note at this place.
    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    /// The note with one more annotation.
    #[must_use]
    pub fn with(mut self, annotation: Annotation) -> Self {
        self.annotations_mut().push(annotation);
        self
    }

    /// Remembers the comment that this note was read from, for as long as it is not changed.
    #[must_use]
    pub fn spelt_as(self, comment: &str) -> Self {
        Self { spelling: Some(comment.into()), ..self }
    }

    /// That comment, which a writer gives back to the letter.
    pub fn spelling(&self) -> Option<&str> {
        self.spelling.as_deref()
    }

    /// What a reader sees, in order. A note of only a clock has none.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The blocks, to be changed.
    pub fn blocks_mut(&mut self) -> &mut Vec<Block> {
        self.spelling = None;
        &mut self.blocks
    }

    /// What it records beside its blocks.
    pub fn annotations(&self) -> &[Annotation] {
        &self.annotations
    }

    /// The annotations, to be changed.
    pub fn annotations_mut(&mut self) -> &mut Vec<Annotation> {
        self.spelling = None;
        &mut self.annotations
    }

    /// The author's words, block by block.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.blocks.iter().flat_map(Block::texts)
    }

    /// The words that it begins with, which may be none.
    pub fn opening(&self) -> &str {
        self.texts().next().map_or("", Text::words)
    }

    /// Whether any move in its words can be shown on the board.
    pub fn has_links(&self) -> bool {
        self.texts().any(|text| text.links().next().is_some())
    }

    /// Its diagrams.
    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.blocks.iter().filter_map(|it| if let Block::Board(it) = it { Some(it) } else { None })
    }

    /// Where its diagram comes from, if that is not the book's own.
    pub fn origin(&self) -> Option<Origin> {
        self.boards().find_map(|board| board.origin.clone())
    }

    /// The moves that it holds, if their position is not known.
    pub fn unplaced(&self) -> Option<&Text> {
        if let [Block::Unplaced(moves)] = &self.blocks[..] { Some(moves) } else { None }
    }

    /// The circles and arrows.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        let all = self.annotations.iter();
        all.filter_map(|it| if let Annotation::Mark(mark) = it { Some(*mark) } else { None })
    }

    /// The mark of the footnote that this note is.
    pub fn footnote(&self) -> Option<&str> {
        self.find(|it| if let Annotation::Footnote(mark) = it { Some(mark) } else { None })
    }

    /// Its hint at the next move.
    pub fn hint(&self) -> Option<&str> {
        self.find(|it| if let Annotation::Hint(hint) = it { Some(hint) } else { None })
    }

    /// What an engine said.
    pub fn evaluation(&self) -> Option<&str> {
        self.find(|it| if let Annotation::Evaluation(score) = it { Some(score) } else { None })
    }

    /// The move against the rules that it records.
    pub fn played(&self) -> Option<&str> {
        self.find(|it| if let Annotation::Played(text) = it { Some(text) } else { None })
    }

    /// Whether it asks for the next move.
    pub fn is_question(&self) -> bool {
        self.annotations.iter().any(|it| matches!(it, Annotation::Question(_)))
    }

    pub(crate) fn is_quoted(&self) -> bool {
        self.annotations.contains(&Annotation::Quoted)
    }

    fn find(&self, pick: impl Fn(&Annotation) -> Option<&String>) -> Option<&str> {
        self.annotations.iter().find_map(pick).map(String::as_str)
    }
}

impl Origin {
    /// A note of one diagram with this origin. Without a FEN it shows the position at the note.
    pub fn diagram(&self, fen: Option<&str>) -> Note {
        Board { fen: fen.map(str::to_owned), origin: Some(self.clone()), ..Board::default() }.into()
    }
}
