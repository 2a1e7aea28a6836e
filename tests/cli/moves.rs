use serde_json::json;

use crate::sandbox::run;

#[test]
fn a_mate_ends_the_game() {
    let answer = run(&["moves", "f3", "e5", "g4", "Qh4", "--json"]).exits(0).json();
    assert_eq!(answer["outcome"], json!({"result": "0-1", "reason": "checkmate"}));
    assert_eq!(answer["moves"], json!([]));
}
