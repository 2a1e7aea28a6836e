//! Prints what is read on the pages of a file, or of several pictures.

use dufresne_document::Block;
use dufresne_formats::Options;
use dufresne_pages::{Original, read};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).map(std::path::PathBuf::from).collect();
    let original = match &paths[..] {
        [path] => Original::open(std::fs::read(path)?)?,
        _ => Original::of_pictures(paths, None)?,
    };
    let mut options = Options::default();
    options.pages.cache = std::env::var_os("PAGES").map(Into::into);
    let document = read(original, &options)?;
    for block in &document.blocks {
        match block {
            Block::Heading(depth, text) => {
                println!("{} {}", "#".repeat((*depth).into()), text.words())
            }
            Block::Paragraph(text) => println!("¶ {}", text.words()),
            Block::Lines(text) => println!("≡\n{}", text.words()),
            Block::Diagram(diagram, _) => diagram.sighting.iter().for_each(|it| {
                let pieces = it.likeliest();
                let doubts = it.doubts(&pieces).len();
                println!(
                    "▦ {:?} {} {doubts} {:?} {:?}",
                    diagram.surface,
                    it.letters(&pieces),
                    it.below(),
                    it.mover()
                );
            }),
            Block::Picture(picture, _) => println!("▣ {}", picture.name),
            other => println!("{other:?}"),
        }
    }
    document.faults.iter().for_each(|it| println!("! {}", it.kind));
    Ok(())
}
