//! `dufresne analyse`, and an outside engine in the place of ours

use serde_json::json;

use crate::sandbox::{Sandbox, run};

const SCHOLAR: &str = "1. e4 {Best by test.} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

#[test]
fn a_position_has_its_best_lines_for_the_side_to_move() {
    let found =
        run(&["analyse", "--fen", "W:W22,26,30:B14,16", "--depth", "8", "--lines", "2", "--json"])
            .exits(0)
            .json();
    assert_eq!((&found["depth"], &found["lines"][0]["mate"]), (&json!(8), &json!(2)));
    assert_eq!(found["lines"][0]["moves"], json!(["22-18", "14x23", "26x19x12"]));
    assert!(found["lines"][1]["score"].as_i64() < found["lines"][0]["score"].as_i64());

    run(&["analyse", "--fen", "7k/8/6K1/8/8/8/8/R7 b - - 0 1", "--depth", "5"])
        .prints("#-1  1... Kg8 2. Ra8#");
    let over = ["analyse", "--fen", "R6k/8/6K1/8/8/8/8/8 b - - 0 1"];
    run(&over).exits(0).prints("The game is over: checkmate.");
    assert_eq!(run(&[&over[..], &["--json"]].concat()).json()["lines"], json!([]));
}

#[test]
fn a_review_writes_each_mistake_with_its_better_move_and_refutation() {
    let sandbox = Sandbox::new().with("game.pgn", SCHOLAR);
    let review = |from, to| {
        sandbox.run(&["analyse", from, "--depth", "8", "--threads", "1", "-o", to]).exits(0)
    };
    review("game.pgn", "once.pgn").says("Black: 0 inaccuracies, 0 mistakes, 1 blunder");
    let text = sandbox.read("once.pgn").replace('\n', " ");
    for part in
        ["{Best by test.}", "[%eval #1]", "A blunder, because of 4. Qxf7#. Better was 3... "]
    {
        assert!(text.contains(part), "{part} in {text}");
    }
    let game = &sandbox.run(&["show", "once.pgn", "--json"]).exits(0).json()["sections"][0];
    assert!(
        game["variations"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| ["g6", "Qe7", "Qf6"].contains(&it["moves"][0].as_str().unwrap()))
    );

    review("once.pgn", "twice.pgn");
    assert_eq!(sandbox.read("twice.pgn"), sandbox.read("once.pgn"));
}

#[test]
fn a_review_of_draughts_finds_the_man_that_was_given_away() {
    let sandbox = Sandbox::new().with(
        "game.pdn",
        "[GameType \"20\"]\n1. 32-28 18-23 2. 37-32 12-18 3. 41-37 7-12 4. 28-22 *",
    );
    let found = sandbox.run(&["analyse", "game.pdn", "--depth", "8", "--json"]).exits(0).json();
    let game = &found["games"][0];
    let last = game["mistakes"].as_array().unwrap().last().unwrap();
    assert_eq!(
        (&last["ply"], &last["side"], &last["move"]),
        (&json!(7), &json!("white"), &json!("28-22"))
    );
    assert_eq!((&last["kind"], game["scores"].as_array().unwrap().len()), (&json!("blunder"), 8));
}

#[cfg(unix)]
#[test]
fn an_outside_engine_analyses_and_plays() {
    let sandbox = Sandbox::new().with_engine(
        "mock",
        "echo info depth 9 score cp -77 pv h2h4 a7a5 junk; echo bestmove h2h4",
    );
    let found = sandbox.run(&["analyse", "--engine", "sh mock", "--json"]).exits(0).json();
    assert_eq!(found["lines"], json!([{"score": -77, "mate": null, "moves": ["h4", "a5"]}]));

    let play = ["play", "--engine", "sh mock", "--side", "black", "-o", "game.pgn"];
    sandbox
        .run_with_input(&play, "e5\n")
        .exits(2)
        .prints("1. h4")
        .says("played `h2h4`, which is not legal");
    assert!(sandbox.read("game.pgn").contains("[White \"Mock (level 2)\"]"));
    sandbox
        .run(&["analyse", "--engine", "sh mock", "--game", "pool"])
        .exits(2)
        .says("plays Pool checkers");
}

#[test]
fn a_hub_engine_can_stand_in_too() {
    let hub = format!("'{}' hub", env!("CARGO_BIN_EXE_dufresne"));
    let found = run(&[
        "analyse",
        "--engine",
        &hub,
        "--fen",
        "W:W22,26,30:B14,16",
        "--depth",
        "8",
        "--json",
    ])
    .json();
    assert_eq!(
        (&found["lines"][0]["mate"], &found["lines"][0]["moves"][0]),
        (&json!(2), &json!("22-18"))
    );
}

#[test]
fn the_smallest_tables_are_built_when_a_search_nears_them() {
    let sandbox = Sandbox::new();
    sandbox.run(&["analyse", "--game", "english", "--depth", "3"]).exits(0);
    assert!(!sandbox.path("data/tables").exists());
    let ending =
        ["analyse", "--game", "english", "--fen", "W:WK29,K30:BK1", "--depth", "2", "--json"];
    let best = &sandbox.run(&ending).exits(0).json()["lines"][0];
    assert_eq!(
        best["moves"].as_array().unwrap().len() as u64,
        2 * best["mate"].as_u64().unwrap() - 1
    );
}
