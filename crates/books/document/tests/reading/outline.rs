//! A document in a form that a test can spell, and files that it can list.

use dufresne_document::{Block, Document, Files};
use dufresne_model::Text;

pub(crate) const PNG: &[u8] = b"\x89PNG picture";

/// Files by their paths, and the paths that were asked for.
#[derive(Default)]
pub(crate) struct Listed {
    pub(crate) files: Vec<(String, Vec<u8>)>,
    pub(crate) asked: Vec<String>,
}

impl Listed {
    pub(crate) fn with(mut self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.files.push((path.to_owned(), bytes.as_ref().to_vec()));
        self
    }
}

impl Files for Listed {
    fn read(&mut self, path: &str) -> Option<Vec<u8>> {
        self.asked.push(path.to_owned());
        self.files.iter().rfind(|it| it.0 == path).map(|it| it.1.clone())
    }
}

/// A string for each block. Spans follow their text, as in `P a b <Emphasis b>`.
pub(crate) fn outline(document: &Document) -> Vec<String> {
    document.blocks.iter().map(block).collect()
}

fn block(it: &Block) -> String {
    match it {
        Block::Heading(depth, it) => format!("H{depth} {}", text(it)),
        Block::Paragraph(it) => format!("P {}", text(it)),
        Block::Lines(it) => format!("L {}", text(it)),
        Block::Table(rows) => {
            let rows = rows.iter().map(|row| row.iter().map(text).collect::<Vec<_>>().join("|"));
            format!("T {}", rows.collect::<Vec<_>>().join(" / "))
        }
        Block::Picture(it, _) => format!("Picture {}: {}", it.name, it.description),
        Block::Footnote(it) => {
            format!(
                "Note {}: {}",
                it.mark,
                it.blocks.iter().map(block).collect::<Vec<_>>().join(" + ")
            )
        }
        Block::Gap(place) => format!("Gap {}", place.line),
        Block::Diagram(it, _) => it
            .sighting
            .iter()
            .map(|it| format!("Diagram {}", it.letters(&it.likeliest())))
            .collect(),
        Block::Rule => "Rule".to_owned(),
    }
}

fn text(text: &Text) -> String {
    let spans = text
        .spans()
        .iter()
        .map(|it| format!(" <{:?} {}>", it.role, &text.words()[it.range.clone()]));
    text.words().to_owned() + &spans.collect::<String>()
}

/// The line and the column that a document gives for a word.
pub(crate) fn place_of(document: &Document, word: &str) -> (u32, u32) {
    fn texts(block: &Block) -> Vec<&Text> {
        match block {
            Block::Heading(_, text) | Block::Paragraph(text) | Block::Lines(text) => vec![text],
            Block::Table(rows) => rows.iter().flatten().collect(),
            Block::Footnote(note) => note.blocks.iter().flat_map(texts).collect(),
            _ => Vec::new(),
        }
    }
    let mut texts = document.blocks.iter().flat_map(texts);
    let place = texts.find_map(|it| Some(it.place_of(it.words().find(word)?))).expect(word);
    (place.line, place.column)
}
