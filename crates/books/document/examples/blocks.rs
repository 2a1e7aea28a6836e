//! Prints the blocks of a text, a page of Markdown or HTML, or an unpacked EPUB's folder.

use std::path::PathBuf;
use std::time::Instant;

use dufresne_document::{self as document, Block, Folder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("name a file or a folder")?);
    let start = Instant::now();
    let book = if path.is_dir() {
        document::from_epub(&mut Folder::new(path))?
    } else {
        let bytes = std::fs::read(&path)?;
        let source = document::decode(&bytes, document::declared_encoding(&bytes)).0;
        eprintln!("decoded after {:?}", start.elapsed());
        let mut files = Folder::new(path.with_file_name(""));
        if document::is_html(&source) {
            document::from_html(&source, "", &mut files)
        } else if document::is_markdown(&source) {
            document::from_markdown(&source, &mut files)
        } else {
            document::from_text(&source)
        }
    };
    eprintln!("{:?} by {:?}, read after {:?}", book.title, book.author, start.elapsed());
    for fault in &book.faults {
        eprintln!("{}:{}: {}", fault.file, fault.place.line, fault.kind);
    }
    print(&book.blocks, "");
    Ok(())
}

fn print(blocks: &[Block], indent: &str) {
    for block in blocks {
        let (kind, text) = match block {
            Block::Heading(_, text) => ("Heading", text),
            Block::Paragraph(text) => ("Paragraph", text),
            Block::Lines(text) => ("Lines", text),
            Block::Table(rows) => {
                let rows = rows.iter().map(|row| row.iter().map(|it| it.words()).collect());
                println!("{indent}Table {:?}", rows.collect::<Vec<Vec<_>>>());
                continue;
            }
            Block::Picture(picture, _) => {
                println!("{indent}Picture {:?} {:?}", picture.name, picture.description);
                continue;
            }
            Block::Footnote(note) => {
                println!("{indent}Footnote {:?}", note.mark);
                print(&note.blocks, "    ");
                continue;
            }
            Block::Diagram(..) | Block::Gap(_) | Block::Rule => {
                println!("{indent}{block:?}");
                continue;
            }
        };
        println!("{indent}{kind} {}:{} {:?}", text.place().line, text.place().column, text.words());
    }
}
