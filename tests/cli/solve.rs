//! `dufresne solve`

use serde_json::{Value, json};

use crate::sandbox::run;

const MATE_IN_TWO: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn solve(arguments: &[&str]) -> Value {
    run(&[&["solve", "--json"], arguments].concat()).exits(0).json()
}

#[test]
fn a_mate_comes_with_its_distance_key_and_line() {
    let solved = solve(&["--fen", MATE_IN_TWO, "--mate", "2"]);
    assert_eq!((&solved["verdict"], &solved["plies"]), (&json!("win"), &json!(3)));
    assert_eq!((&solved["shortest"], &solved["keys_complete"]), (&json!(true), &json!(true)));
    assert_eq!((&solved["keys"], &solved["draw_rule_first"]), (&json!(["Ra6"]), &json!(false)));
    assert_eq!(solved["line"].as_array().unwrap().len(), 3);

    run(&["solve", "--fen", MATE_IN_TWO, "--mate", "2"])
        .prints("White wins in 2 moves (3 plies)\n")
        .prints("1. Ra6")
        .prints("Key: Ra6. There is no other.");
}

#[test]
fn no_mate_within_the_limit_is_not_a_draw() {
    let solved = solve(&["--fen", MATE_IN_TWO, "--mate", "1"]);
    assert_eq!((&solved["verdict"], &solved["plies"]), (&json!("unknown"), &Value::Null));
    assert_eq!((&solved["keys"], &solved["keys_complete"]), (&json!([]), &json!(true)));
    run(&["solve", "--fen", MATE_IN_TWO, "--mate", "1"])
        .prints("White cannot force a win within 1 move");
}

#[test]
fn out_of_time_the_verdict_is_unknown() {
    let solved = solve(&["--seconds", "0.05"]);
    assert_eq!((&solved["verdict"], &solved["line"]), (&json!("unknown"), &json!([])));
    assert_eq!((&solved["shortest"], &solved["keys_complete"]), (&json!(false), &json!(false)));
}

#[test]
fn a_cook_shows_among_the_keys() {
    let fen = "W:W9,11,24,27,28,31,32:B2,6,17,18,25";
    let solved = solve(&["--game", "german", "--fen", fen, "--mate", "12", "--nodes", "2000000"]);
    let keys = solved["keys"].as_array().unwrap();
    assert!(keys.contains(&json!("31-26")) && keys.contains(&json!("24-20")), "{keys:?}");
}

#[test]
fn a_small_ending_is_answered_from_the_tables() {
    let position = ["--game", "german", "--fen", "W:WK29:BK1"];
    let probed = run(&[&["tables", "probe", "--json"], &position[..]].concat()).exits(0).json();
    assert_eq!(probed["verdict"], "draw");
    assert_eq!(solve(&position), probed);
}

#[test]
fn the_fifty_move_rule_is_pointed_out() {
    let fen = MATE_IN_TWO.replace("0 1", "99 80");
    assert_eq!(solve(&["--fen", &fen, "--mate", "2"])["draw_rule_first"], true);
}

#[test]
fn limits_that_make_no_sense_are_refused() {
    for seconds in ["0", "NaN", "inf", "soon"] {
        run(&["solve", "--seconds", seconds]).exits(2).says("seconds above 0");
    }
    run(&["solve", "--mate", "0"]).exits(2);
    run(&["solve", "--fen", "8/8 w"]).exits(2).says("invalid position");
}

#[test]
fn a_long_mate_with_few_pieces_is_settled_by_the_tables() {
    let fen = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1";
    let plies = solve(&["--fen", fen])["plies"].as_u64().unwrap();
    let within = |moves: u64| solve(&["--fen", fen, "--mate", &moves.to_string()]);
    let (enough, too_few) = (within(plies.div_ceil(2)), within(plies / 2));
    assert_eq!((&enough["plies"], &enough["shortest"]), (&json!(plies), &json!(true)));
    assert_eq!((&too_few["verdict"], &too_few["keys_complete"]), (&json!("unknown"), &json!(true)));
}
