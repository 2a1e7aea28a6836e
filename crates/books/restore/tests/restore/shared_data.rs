//! The 1884 textbook, against its known readings and the bundled problem book.

use dufresne_formats::Options;
use dufresne_game::{Game, Variant};
use dufresne_reader::read;
use dufresne_restore::{Status, has_lost_diagrams, restore};
use dufresne_solver::solve::{Budget, Solver};
use dufresne_tables::{Material, Work};

use crate::{TABLES, is_legal, start_of, typed};

fn text(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../../{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
#[ignore = "needs ../shared, and takes minutes"]
fn slow_trial_of_giving_the_textbook_its_diagrams_back() {
    let book = typed(&text("../shared/books/textbook-of-draughts.txt"));
    let done = restore(&book, &TABLES, 32_000_000, Work::default()).unwrap();
    let count = |status| done.problems.iter().filter(|it| it.status == status).count();
    let (sound, cooked) = (count(Status::Sound), count(Status::Cooked));
    assert!(
        done.problems.len() == 205 && sound >= 175 && sound + cooked >= 201,
        "{sound} {cooked}"
    );

    assert!(done.examples.len() == 24 && !has_lost_diagrams(&done.book));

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

#[test]
#[ignore = "takes minutes"]
fn slow_trial_of_finding_a_second_key_in_a_sound_problem() {
    let book = read(text("books/draughts-problems.pdn").as_bytes(), &Options::default()).book;
    let endings = Material::up_to(Variant::German, 5).unwrap();
    TABLES.prepare_endings(&endings, Work::default()).unwrap();
    for section in book.sections.iter().filter(|it| it.tags.get("Status") == Some("sound")) {
        // `solve` builds the smaller tables, and uses the larger if they are there.
        for pieces in [4, 5] {
            let mut solver = Solver::new().with_memory(6).with_tables(&TABLES, pieces);
            let keys = solver.solve(&section.start, Budget::nodes(3_000_000)).keys;
            assert!(keys.len() <= 1, "{}", section.title);
        }
    }
}
