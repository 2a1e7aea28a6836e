//! `dufresne tables`

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;

use crate::sandbox::{Sandbox, run};

const ROOK: &str = "k7/8/2K5/8/8/8/8/7R w - - 0 1";

#[test]
fn a_probe_builds_a_small_table_and_rates_every_move() {
    let sandbox = Sandbox::new();
    let probed = sandbox.run(&["tables", "probe", "--fen", ROOK, "--json"]).exits(0).json();
    assert_eq!((&probed["verdict"], &probed["plies"]), (&json!("win"), &json!(3)));
    assert_eq!((&probed["shortest"], &probed["keys_complete"]), (&json!(true), &json!(true)));
    assert_eq!(probed["line"].as_array().unwrap().len(), 3);
    assert!(sandbox.path("data/tables/chess/KRvK.table").exists());
    sandbox
        .run(&["tables", "probe", "--fen", ROOK])
        .prints("White wins in 2 moves (3 plies)")
        .prints("Kb6   wins in 2 moves");
}

#[test]
fn a_probe_of_a_large_ending_says_what_to_build() {
    run(&["tables", "probe", "--game", "german", "--fen", "W:WK1,K2,K3:BK29,K30"])
        .exits(0)
        .prints("tables build --game german --material KKKvKK");
    assert_eq!(run(&["tables", "probe", "--json"]).exits(0).json()["verdict"], "unknown");
}

#[test]
fn stats_give_the_counts_and_the_longest_win() {
    let stats = run(&["tables", "stats", "--material", "KQvK", "--json"]).exits(0).json();
    let queen = &stats["tables"][0];
    assert_eq!((&queen["wins"], &queen["longest_win"]["plies"]), (&json!(144_508), &json!(19)));
}

#[test]
fn a_killed_build_goes_on_where_it_was() {
    let (sandbox, four) = (Sandbox::new(), ["--game", "german", "--pieces", "4"]);
    let build = [&["tables", "build", "--threads", "1"], &four[..]].concat();
    let early = sandbox.path("data/tables/german/KKvKK.table");
    let mut builder = sandbox.command(&build).stdout(Stdio::null()).spawn().unwrap();
    while !early.exists() && builder.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    builder.kill().unwrap();
    builder.wait().unwrap();
    let written = || fs::metadata(&early).unwrap().modified().unwrap();
    let before = written();

    sandbox.run(&build).exits(0).prints("23 tables are ready").prints("6,408,836 positions");
    assert_eq!(written(), before);
    sandbox.run(&["tables", "verify", "--game", "german", "--material", "mmvmm"]).exits(0);
}

#[test]
fn a_damaged_file_fails_verification_and_is_rebuilt_when_it_is_needed() {
    let sandbox = Sandbox::new();
    let probe = ["tables", "probe", "--fen", ROOK];
    let answer = sandbox.run(&probe).exits(0).stdout;
    let path = sandbox.path("data/tables/chess/KRvK.table");
    let mut bytes = fs::read(&path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(&path, bytes).unwrap();

    sandbox.run(&["tables", "verify"]).exits(1).says("KRvK.table is damaged");
    sandbox.run(&probe).exits(0).says("KRvK.table is damaged").prints(&answer);
    assert_eq!(sandbox.run(&["tables", "verify", "--json"]).exits(0).json()["ok"], true);
}

#[test]
fn requests_that_cannot_be_met_are_refused() {
    run(&["tables", "build"]).exits(2).says("--pieces or --material");
    run(&["tables", "build", "--pieces", "6"]).exits(2).says("up to 5 pieces");
    run(&["tables", "build", "--material", "KXvK"]).exits(2).says("like KQvKR");
    run(&["tables", "stats", "--game", "english"]).exits(2).says("no tables");
    run(&["tables", "verify", "--material", "KRBvKR"]).exits(2).says("has not been built");
    run(&["tables", "probe", "--fen", ROOK, "--syzygy", "."]).exits(2).says("no .rtbw file");
}
