use crate::sandbox::Sandbox;

const CHESS: &str = "1. e4 e5 2. Sf3 Sc6 *\n";
const DRAUGHTS: &str = "[GameType \"25\"]\n1. 22-18 *\n";

#[test]
fn the_extension_or_an_option_gives_the_format() {
    let sandbox = Sandbox::new().with("a", CHESS).with("b", DRAUGHTS);
    sandbox.run(&["convert", "a", "-o", "a.PGN"]).exits(0);
    assert!(sandbox.read("a.PGN").contains("2. Nf3 Nc6"));
    sandbox.run(&["convert", "b", "-o", "b.txt", "--to", "pdn"]).exits(0);
    assert!(sandbox.read("b.txt").contains("1. c3-d4"));
    sandbox.run(&["convert", "a", "-o", "a.txt"]).exits(2).says("--to");
    sandbox
        .run(&["convert", "a", "-o", "a.pgn", "--notation", "numeric"])
        .exits(2)
        .says("draughts");
}

#[test]
fn a_pipe_is_read_and_written() {
    let arguments = ["convert", "-", "-o", "-", "--notation", "long"];
    Sandbox::new().run_with_input(&arguments, CHESS).exits(0).prints("2. Ng1-f3 Nb8-c6 *");
}

#[test]
fn a_book_of_both_games_becomes_two_files() {
    let sandbox = Sandbox::new().with("both", [CHESS, DRAUGHTS].concat());
    sandbox.run(&["convert", "both", "-o", "out.pgn"]).exits(0).says("out.pdn");
    assert!(sandbox.read("out.pgn").contains("e4") && sandbox.read("out.pdn").contains("c3-d4"));
}

#[test]
fn a_file_that_was_not_named_is_not_replaced() {
    let sandbox = Sandbox::new().with("both", [CHESS, DRAUGHTS].concat()).with("out.pdn", "mine");
    sandbox.run(&["convert", "both", "-o", "out.pgn"]).exits(2).says("out.pdn");
    assert_eq!(sandbox.read("out.pdn"), "mine");
}

#[test]
fn a_failure_leaves_the_older_file_and_nothing_else() {
    let sandbox = Sandbox::new().with("b", DRAUGHTS).with("c", "%PDF-1.7").with("out.pgn", "older");
    sandbox.run(&["convert", "b", "-o", "out.pgn"]).exits(2).says(".pdn");
    sandbox.run(&["convert", "c", "-o", "out.pgn"]).exits(1).says("damaged");
    sandbox.run(&["convert", "missing", "-o", "out.pgn"]).exits(2).says("missing");
    assert_eq!(sandbox.read("out.pgn"), "older");
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 3);
}

#[test]
fn a_faulty_file_is_converted_without_loss() {
    let sandbox = Sandbox::new().with("a.pgn", "1. e4 e5 2. Ke3 d5 1-0");
    sandbox.run(&["convert", "a.pgn", "-o", "b.pgn"]).exits(1).says("Ke3");
    assert!(sandbox.read("b.pgn").ends_with("1. e4 e5 {[%unread] 2. Ke3 d5} 1-0\n\n"));
}
