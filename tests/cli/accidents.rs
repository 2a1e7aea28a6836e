//! A closed pipe, a data folder that cannot be written, a full disk, and Ctrl-C.

#![cfg(unix)]

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::sandbox::Sandbox;

const GAME: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n\n";
/// A limit on the size of files refuses a write as a full disk does, and needs no privileges.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 8;";

fn names_in(sandbox: &Sandbox) -> Vec<String> {
    let names = fs::read_dir(sandbox.path("")).unwrap().map(|it| it.unwrap().file_name());
    let mut names = Vec::from_iter(names.map(|it| it.into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_closed_pipe_ends_any_command_in_silence() {
    let sandbox = Sandbox::new().with("games.pgn", GAME).with("wrong.pgn", "1. e4 e4 *");
    for line in [
        "show games.pgn",
        "show games.pgn --json",
        "convert games.pgn -o -",
        "check games.pgn --json",
        "publish games.pgn --to html -o -",
        "moves",
        "perft 1",
        "analyse --depth 2",
        "library add games.pgn",
        "library find",
        "exercises",
        "exercises rook",
        "play",
        "man",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(&Vec::from_iter(line.split(' ')));
        let ended = command.stdin(Stdio::null()).stdout(writer).output().unwrap();
        let message = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.success() && !message.contains("error"), "{line}: {message}");
    }
}

/// A file in the folder's place refuses even the superuser.
#[test]
fn a_data_folder_that_cannot_be_written_is_named_and_stops_only_what_must_be_stored() {
    let sandbox = Sandbox::new().with("data", "").with("games.pgn", GAME);
    sandbox.run_line("library add games.pgn").exits(2).says("data/library.sqlite");
    sandbox.run_line("tables build --material KQvK").exits(2).says("data/tables");
    sandbox.run_line("solve --fen W:WK1,K2:BK28").exits(0);
    sandbox.run_with_input(&["play", "--two-players"], "e4\nsave").exits(0).says("warning");
    assert!(sandbox.read("game.pgn").contains("1. e4"));
}

#[test]
fn a_full_disk_leaves_an_older_file_and_no_half_of_a_table() {
    let sandbox = Sandbox::new().with("games.pgn", GAME.repeat(999)).with("out.pgn", GAME);
    let converted = sandbox.shell(&format!("{FULL_DISK} dufresne convert games.pgn -o out.pgn"));
    converted.exits(2).says("cannot write out.pgn");
    assert_eq!((sandbox.read("out.pgn").as_str(), names_in(&sandbox).len()), (GAME, 2));

    let build = "tables build --material KPvK";
    sandbox.shell(&format!("{FULL_DISK} dufresne {build}")).exits(2).says(".table");
    assert!(!sandbox.run_line(build).exits(0).stderr.contains("warning"));
}

#[test]
fn ctrl_c_leaves_an_older_file_and_says_so() {
    let sandbox = Sandbox::new().with("out.pgn", GAME);
    let mut command = sandbox.command(&["convert", "-", "-o", "out.pgn"]);
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so it has begun to read by the time that this is written.
    let mut input = child.stdin.take().unwrap();
    input.write_all(GAME.repeat(20_000).as_bytes()).unwrap();
    while names_in(&sandbox).len() < 2 {
        std::thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("Stopped"));
    assert_eq!((sandbox.read("out.pgn").as_str(), names_in(&sandbox).len()), (GAME, 1));
}
