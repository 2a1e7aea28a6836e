//! `dufresne exercises`

use crate::sandbox::Sandbox;

#[test]
fn exercises_are_a_book_without_faults_or_a_sheet() {
    let sandbox = Sandbox::new();
    sandbox.run_line("exercises --game english").exits(0).prints("breeches");
    sandbox.run_line("exercises shot --game pool --count 3 -o shots.pdn").exits(0);
    let book = sandbox.run_line("show shots.pdn --json").exits(0).json();
    assert_eq!(book["sections"].as_array().unwrap().len(), 3);
    assert_eq!(book["sections"][2]["game"], "pool");
    sandbox.run_line("exercises mate-in-1 --language de").exits(0).prints("Matt in einem Zug");
    sandbox.run_line("exercises castling -o sheet.pdf").exits(0);
    assert!(std::fs::read(sandbox.path("sheet.pdf")).unwrap().starts_with(b"%PDF"));
    sandbox.run_line("exercises castling --game pool").exits(2).says("no exercise of Pool");
}
