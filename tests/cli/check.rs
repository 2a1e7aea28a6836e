use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn main_lines_are_counted_over_all_files() {
    let sandbox = Sandbox::new()
        .with("a", "1. e4 (1. d4 d5) -- 2. d4 *")
        .with("b", "[GameType \"20\"] 32-28");
    let answer = sandbox.run(&["check", "a", "b", "--json"]).exits(0).json();
    assert_eq!(answer, json!({"games": 2, "plies": 4, "findings": []}));
    sandbox.run(&["check", "a", "b"]).exits(0).prints("2 games, 4 plies: 0 errors, 0 warnings");
}

#[test]
fn a_finding_has_the_promised_fields() {
    let sandbox = Sandbox::new().with("a.pgn", "1. d4 *\n\n1. e4 {é} e5 2. Zz9 *");
    let answer = sandbox.run(&["check", "a.pgn", "--json"]).exits(1).json();
    let finding = json!({
        "severity": "error",
        "kind": "unreadable-move",
        "message": "Unreadable move: `Zz9` is not a move",
        "line": 3,
        "column": 17,
        "section": 2,
        "printed": "Zz9",
        "repair": null,
        "fen": "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
        "file": "a.pgn",
    });
    assert_eq!(answer, json!({"games": 2, "plies": 3, "findings": [finding]}));
}

#[test]
fn a_message_underlines_its_text() {
    let sandbox = Sandbox::new().with("a.pgn", "[Event 'a']\n[Site \"b\"]\n1. e4 e5 3. Nf3 *");
    let done = sandbox.run(&["check", "a.pgn"]).exits(0).says("help: write `[Event \"a\"]`");
    done.says("a.pgn:3:10").says("3 | 1. e4 e5 3. Nf3 *\n  |          ^^").prints("2 warnings");
}

#[test]
fn a_file_that_cannot_be_opened_stops_the_command_before_any_json() {
    let sandbox = Sandbox::new().with("a", "1. e4");
    for name in ["missing.pgn", "."] {
        assert_eq!(sandbox.run(&["check", "a", name, "--json"]).exits(2).says(name).stdout, "");
    }
}

#[test]
fn a_file_of_unknown_kind_is_a_finding() {
    let done = Sandbox::new().run_with_input(&["check", "-", "--json"], b"{\\rtf1").exits(1);
    assert_eq!(done.json()["findings"][0]["kind"], "format");
}

#[test]
fn a_typed_book_says_how_much_of_it_was_placed() {
    let book = "CHAPTER I\n\nPlay over each of these games on your own board.\n\nGAME 1\n\n\
        1. e4 e5\n\nGAME 2\n\n21. Rd1 Qe7\n";
    let sandbox = Sandbox::new().with("a", book);
    for arguments in [&["check", "a"][..], &["check", "a", "--deep"]] {
        let run = sandbox.run(arguments).exits(0).says("a:11:1");
        run.prints("Placed: 1 of 2 runs of moves, 0 of 0 boards");
    }
    let coverage = json!({"runs": {"placed": 1, "total": 2}, "boards": {"placed": 0, "total": 0}});
    assert_eq!(sandbox.run(&["check", "a", "--json"]).json()["coverage"], coverage);
}

#[test]
fn a_web_page_is_corrected_within_its_markup() {
    let page = "<!DOCTYPE html><h2>Game 1</h2>\n<p>1. e4 e5 2. <i>Nf3</i>&nbsp;Nc6 3. Bb5 a6 \
        4. Ba5 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6</p>\n";
    let sandbox = Sandbox::new().with("a", page);
    sandbox.run(&["check", "a", "--fix", "-o", "b"]).prints("1 repair");
    assert_eq!(sandbox.read("b"), page.replace("Ba5", "Ba4"));
}
