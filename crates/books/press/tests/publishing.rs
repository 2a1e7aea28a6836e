//! Whole books and single diagrams.

use std::io::{Cursor, Read};

use dufresne_formats::Options;
use dufresne_game::{Game, Side, Variant};
use dufresne_model::Book;
use dufresne_position::Position;
use dufresne_press::{Drawing, Edition, Format, Ink, Paper, publish};
use dufresne_reader::read;
use tiny_skia::Pixmap;

const FORMATS: [Format; 3] = [Format::Pdf, Format::Epub, Format::Html];
const EXERCISE: &str = r#"[Heading "Your <turn>"]
[Exercise "White"]
[FEN "6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 1"]

{Mate & be "done" </script>.} 1. Rd8# {The secret.} *

"#;

fn book(text: &str) -> Book {
    read(text.as_bytes(), &Options::default()).book
}

fn bytes(book: &Book, format: Format, edition: &Edition) -> Vec<u8> {
    publish(book, format, edition).unwrap().bytes
}

fn count(pdf: &[u8], part: &str) -> usize {
    String::from_utf8_lossy(pdf).matches(part).count()
}

#[test]
fn the_same_book_gives_the_same_bytes() {
    let (book, edition) = (book(&EXERCISE.repeat(3)), Edition::default());
    for format in FORMATS {
        assert!(bytes(&book, format, &edition) == bytes(&book, format, &edition), "{format:?}");
    }
}

#[test]
fn sheets_hold_their_number_of_problems_and_each_links_to_its_solution_and_back() {
    let book = book(&EXERCISE.repeat(13));
    for (sheet, pages) in [(4, 4), (6, 3), (12, 2)] {
        let mut edition = Edition::default();
        edition.sheet = Some(sheet);
        let pdf = bytes(&book, Format::Pdf, &edition);
        assert_eq!(count(&pdf, "/MediaBox"), pages + 1);
        // A diagram, a solution's heading, and the page number beside each.
        assert_eq!(count(&pdf, "/Link"), 13 * 4);
    }
}

#[test]
fn an_epub_describes_its_diagrams_and_keeps_solutions_apart() {
    let epub = bytes(&book(EXERCISE), Format::Epub, &Edition::default());
    assert_eq!(&epub[30..58], b"mimetypeapplication/epub+zip");
    let mut epub = zip::ZipArchive::new(Cursor::new(epub)).unwrap();
    let [question, answer] = ["section-1", "solution-1"].map(|name| {
        let mut text = String::new();
        epub.by_name(&format!("book/{name}.xhtml")).unwrap().read_to_string(&mut text).unwrap();
        text
    });
    assert!(question.contains(r#"alt="White: king on g1; rook on d1. Black: king on g8; pawns"#));
    assert!(question.contains("Mate &amp; be &quot;done&quot; &lt;/script&gt;."));
    assert!(question.contains(r#"href="solution-1.xhtml""#) && !question.contains("secret"));
    assert!(answer.contains(r#"href="section-1.xhtml""#) && answer.contains("The secret."));
}

#[test]
fn a_page_folds_the_solution_away_and_refers_to_no_other_file() {
    let html =
        String::from_utf8(bytes(&book(EXERCISE), Format::Html, &Edition::default())).unwrap();
    let (question, answer) = html.split_once("<summary>Solution</summary>").unwrap();
    assert!(question.contains("<h3>Your &lt;turn&gt;</h3>") && answer.contains("The secret."));
    assert!(!html.contains("src=") && !html.contains("<link") && !html.contains(r#"from \"./"#));
}

#[test]
fn odd_books_are_published_in_every_format_and_on_every_page() {
    let long = "word ".repeat(3000);
    let texts = [
        "[Event \"\"]\n\n*".to_owned(),
        format!("[Heading \"{long}\"]\n[HeadingLevel \"1\"]\n\n{{{}}} *", "x".repeat(5000)),
        format!(
            "1. e4 {{Call.¹}} {{¹ {long} [#] [%footnote 1]}} {{a\t\t{long}\n\tb [%unplaced]}} *"
        ),
        format!("1. e4 {} {} *", "(1. d4 {[#] [#] [#]}".repeat(60), ")".repeat(60)),
        "{\u{AD} \u{200B}\n\n\u{301}} 1. e4 {\t\n\t [%unplaced]} {[%footnote]} *".to_owned(),
    ];
    for text in texts {
        for (paper, columns) in [(Paper::A5, 2), (Paper::LETTER, 1)] {
            let mut edition = Edition::default();
            (edition.paper, edition.columns) = (paper, Some(columns));
            for format in FORMATS {
                assert!(bytes(&book(&text), format, &edition).len() > 1000);
            }
        }
    }
}

#[test]
fn a_picture_for_black_ink_has_only_greys_and_turns_with_the_board() {
    let mut drawing = Drawing::new(Position::start(Variant::German).diagram());
    drawing.ink = Ink::BlackAndWhite;
    let picture = |drawing: &Drawing| Pixmap::decode_png(&drawing.png(800)).unwrap();
    let from_white = picture(&drawing);
    assert!(from_white.pixels().iter().all(|it| it.red() == it.green() && it.red() == it.blue()));
    drawing.near = Side::Black;
    let near_left_man = |picture: &Pixmap| picture.pixel(50, 745).unwrap().red();
    assert_eq!((near_left_man(&from_white), near_left_man(&picture(&drawing))), (255, 0));
}
