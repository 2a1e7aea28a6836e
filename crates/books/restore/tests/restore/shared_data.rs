//! The 1884 textbook, against its known readings and the bundled problem book.

use dufresne_formats::Options;
use dufresne_game::Game;
use dufresne_reader::read;
use dufresne_restore::Status;

use crate::{is_legal, restored, start_of, typed};

fn text(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../../{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
#[ignore = "needs ../shared, and takes minutes"]
fn slow_trial_of_giving_the_textbook_its_diagrams_back() {
    let done = restored(&typed(&text("../shared/books/textbook-of-draughts.txt")));
    let count = |status| done.problems.iter().filter(|it| it.status == status).count();
    let (sound, cooked) = (count(Status::Sound), count(Status::Cooked));
    assert!(
        done.problems.len() == 205 && sound >= 150 && sound + cooked >= 201,
        "{sound} {cooked}"
    );

    let solutions = text("../shared/books/textbook-solutions.tsv");
    for (report, row) in done.problems.iter().zip(solutions.lines().skip(1)) {
        assert!(is_legal(start_of(report), report.moves.iter().map(String::as_str)), "{row}");
        let printed = row.split('\t').nth(2).unwrap().split_whitespace();
        let differs = |(printed, played): &(&str, &String)| {
            let squares: Vec<_> = played.split(['-', 'x']).collect();
            !printed.contains('*') && *printed != [squares[0], squares[squares.len() - 1]].join("-")
        };
        assert!(
            printed.zip(&report.moves).filter(differs).count() <= report.repairs.len(),
            "{row}"
        );
    }

    let errata = text("../shared/books/textbook-errata.tsv");
    let rows = errata.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    for row in rows.filter(|row| row[4] == "likely" && !row[1].starts_with("Actual")) {
        let is_it = |it: &&dufresne_model::Finding| it.line == row[0].parse().ok();
        assert!(done.findings.iter().filter(is_it).any(|it| it.repair.is_some()), "{row:?}");
    }

    let bundled = read(text("books/draughts-problems.pdn").as_bytes(), &Options::default()).book;
    let bundled = bundled.sections.iter().filter(|it| it.problem().is_some());
    let rebuilt = done.problems.iter().map(|it| it.fen.clone().unwrap());
    assert!(
        bundled.map(|it| it.start.fen()).eq(rebuilt),
        "docs/internals/restoring.md says how to renew it"
    );
}
