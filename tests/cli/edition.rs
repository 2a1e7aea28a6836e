//! A typed book that has lost its diagrams, as a finished edition.

use std::fs;
use std::io::{Cursor, Read};

use serde_json::json;

use crate::http::Server;
use crate::sandbox::Sandbox;

const BOOK: &str = "Evenings at the Club\n\nBy\n\nThe Members\n\nPrinted for the Club\n\n\
Contents\n\nFirst Section\nThe Man\tPage 3\nThe Jump\tPage 4\nThe Crown\tPage 5\n\
Second Section\nProblems\tPage 7\nSolutions\tPage 8\nTwo Games\tPage 9\n\n\
First Section\n\nI. The Man\n\n\
Every man walks forwards along the dark squares, one at a time, and he never once turns back.\n\n\
I The Jump\n\nA man takes another by leaping over him to the empty square that lies behind.\n\n\
III. The Crown\n\nA man who has crossed the whole board is crowned, and may then go where he likes.\n\n\
Second Section Problems\n\nWhite to play and win.\n\nNo. 1\n\nNo. 2\n\n\
Solutions\n\nNo. 1. 22-18, 14-23, 31-27, 21-14, 27-4 and wins.\n\n\
No. 2. 22-18, 14-23, 31-27, 21-14, 27-4 and wins.\n\n\
Two Games\n\nGame 1\n\n22 – 18\t11 – 15\n18 – 11\t8 – 15\n\n\
Here 21 – 17 is playable as well, and the members liked it better.\n\n\
25 – 22\t4 – 8\n29 – 26\t8 – 11\n24 – 20\t9 – 13\n25 – 21\t5 – 9\n\n\
Game 2\n\n24 – 20\t11 – 16\n20 – 11\t7 – 16\n";

/// As `restore` writes a problem that has a cook.
const COOKED: &str = "[Heading \"Foreword\"]\n[GameType \"23\"]\n\n{Two problems.} *\n\n\
[Heading \"Problem 1\"]\n[Problem \"1\"]\n[Stipulation \"White to play and win\"]\n[Exercise \"White\"]\n\
[Cooks \"26-23\"]\n[GameType \"23\"]\n[FEN \"W:W22,26,31,32:B15\"]\n\n\
{[%diagram] [%origin rebuilt g1]} 1. 22-18 15x22 2. 26x17 *\n";

fn page(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let html = sandbox.run(&[&["publish", "-o", "-", "--to", "html"], arguments].concat()).stdout;
    html.split_once("<main>").expect("a page is made").1.to_owned()
}

#[test]
fn the_source_gives_way_to_one_table_of_contents_one_note_and_one_notation() {
    let page = page(&Sandbox::new().with("book.txt", BOOK), &["book.txt"]);
    for gone in
        ["Page 3", "Solutions", "White to move", "Rebuilt", "Printed as", " – 1", "dasharray"]
    {
        assert!(!page.contains(gone), "{gone}");
    }
    for said in [
        r#"<p class="imprint">Printed for the Club</p>"#,
        "A Note on This Edition</h2>",
        "In every problem the diagram is rebuilt",
        "A duplicate of Problem 1",
        ">21-17</span> is playable",
        "II. The Jump</h3>",
        "II, printed as I<",
        "29-25, printed as 29-26",
    ] {
        assert!(page.contains(said), "{said}: {}", page.split("<svg").next().unwrap());
    }
    // The games are no part of the problems.
    assert!(page.contains("Second Section</a><ol><li><a href=\"#section-8\">Problems</a></li>"));
}

#[test]
fn a_cook_and_the_added_pieces_are_stated_with_the_solution() {
    let page = page(&Sandbox::new().with("book.pdn", COOKED), &["book.pdn"]);
    let (question, solution) = page.split_once("<summary>Solution</summary>").unwrap();
    assert!(question.contains("A cook is a second way") && !question.contains("Added: 32"));
    assert!(solution.contains("Cook: 26-23 also wins in this position. Added: 32."));
}

#[test]
fn players_and_composers_are_indexed_by_surname() {
    let games = "[White \"Paul Morphy\"]\n[Black \"Adolf Anderssen\"]\n\n1. e4 *\n\n\
        [White \"Anderssen, Adolf\"]\n[Black \"Louis Paulsen\"]\n\n1. d4 *\n";
    let page = page(&Sandbox::new().with("games.pgn", games), &["games.pgn"]);
    let index = page.split_once("Index of Players and Composers</h2>").unwrap().1;
    let names = index
        .split("<li>")
        .skip(1)
        .map(|it| (it.split(':').next().unwrap(), it.matches("<a").count()));
    assert_eq!(
        Vec::from_iter(names),
        [("Anderssen, Adolf", 2), ("Morphy, Paul", 1), ("Paulsen, Louis", 1)]
    );
}

#[test]
fn a_full_stop_in_a_name_does_not_end_the_title() {
    for (name, title) in [
        ("Dr. Lasker games.pgn", "Dr. Lasker games"),
        ("Openings vol.II.PGN", "Openings vol.II"),
        ("Lasker-Tarrasch 1908", "Lasker-Tarrasch 1908"),
    ] {
        let page = page(&Sandbox::new().with(name, "1. e4 *\n\n1. d4 *"), &[name]);
        assert!(page.contains(&format!("<h1>{title}</h1>")), "{name}");
    }
}

#[test]
fn an_author_sets_the_cover_the_front_matter_and_the_trim_size() {
    let sandbox =
        Sandbox::new().with("book.pdn", COOKED).with("thanks.txt", "# Thanks\r\n\r\nTo <all>.\r\n");
    sandbox.run(&["diagram", "--fen", "W:W22:B15", "-o", "cover.png"]).exits(0);
    let options = "book.pdn --cover cover.png --subtitle Second --imprint One --imprint Two --dedication Yours --foreword thanks.txt --trim 6x9in";
    let page = page(&sandbox, &Vec::from_iter(options.split(' ')));
    for said in
        ["data:image/png", ">Second<", ">One\nTwo<", ">Yours<", "Thanks</h2>", "To &lt;all&gt;."]
    {
        assert!(page.contains(said), "{said}");
    }

    sandbox.run_line(&format!("publish {options} -o book.pdf")).exits(0);
    let pdf = String::from_utf8_lossy(&fs::read(sandbox.path("book.pdf")).unwrap()).into_owned();
    assert!(pdf.contains("/MediaBox[0 0 432 648]") && pdf.contains("/Subtype/Image"));

    sandbox.run_line(&format!("publish {options} -o book.epub")).exits(0);
    let mut epub =
        zip::ZipArchive::new(Cursor::new(fs::read(sandbox.path("book.epub")).unwrap())).unwrap();
    let mut cover = Vec::new();
    epub.by_name("book/cover.png").unwrap().read_to_end(&mut cover).unwrap();
    assert_eq!(cover, fs::read(sandbox.path("cover.png")).unwrap());

    sandbox.run_line("publish book.pdn -o a.pdf --trim 6x9").exits(2).says("such as 6x9in");
    sandbox.run_line("publish book.pdn -o a.pdf --cover thanks.txt").exits(2).says("no PNG");
    sandbox.run_line("publish book.pdn --to pdf -o cover.png --cover cover.png").exits(2);
}

#[test]
fn fix_takes_only_what_is_certain_and_lists_the_rest() {
    let games = "1. e4 e5 2. Nf3 d6 3. d4 Bg5 4. dxe5 Bxf3 5. Qxf3 dxe5 *\n\n\
        1. e4 e5 2. Nf3 Nc6 3. Bb6 *\n";
    let sandbox = Sandbox::new().with("a.pgn", games);
    let run = sandbox.run_line("check a.pgn --fix -o b.pgn").prints("The copy has 1 repair");
    run.prints("1 fault is left as printed").prints("line 3: Bb5 for Bb6, or ");
    assert_eq!(sandbox.read("b.pgn"), games.replace("Bg5", "Bg4"));
    sandbox.run_line("check a.pgn --fix --likeliest -o c.pgn").prints("The copy has 2 repairs");
}

#[test]
fn publishing_and_copying_wait_for_the_diagrams() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &[]);
    let client = server.client();
    let id = client.drop_file("club.txt", BOOK);
    assert!(!client.get(&format!("/api/books/{id}/restoring")).json().is_null());
    std::thread::scope(|scope| {
        let page = scope
            .spawn(|| client.post(&format!("/api/books/{id}/publish"), &json!({"format": "html"})));
        let proofs = scope.spawn(|| client.get(&format!("/api/books/{id}/proofs")));
        let copy = client.post("/api/drafts", &json!({"copy": id, "section": 1})).json();
        let text = client.text_of(copy["id"].as_str().unwrap());
        assert!(text.contains("[%origin rebuilt") && !text.contains("[%lost]"));
        let page = page.join().unwrap().body;
        assert!(page.contains("every problem") && !page.contains("Diagram lost"));
        assert_eq!(
            proofs.join().unwrap().body,
            client.get(&format!("/api/books/{id}/proofs")).body
        );
    });
}
