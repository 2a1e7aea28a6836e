//! `dufresne dxp`

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::sandbox::{Dialogue, Sandbox};

fn wait(sandbox: &Sandbox) -> (Dialogue, String) {
    let mut waiting =
        Dialogue::start(sandbox, &["dxp", "--port", "0", "--threads", "1", "-o", "followed.pdn"]);
    let address = waiting.ask("", "127.0.0.1:").trim().to_owned();
    (waiting, address)
}

#[test]
fn two_programs_play_with_each_colour() {
    let sandbox = Sandbox::new();
    let (mut follower, address) = wait(&sandbox);
    let (host, port) = address.split_once(':').unwrap();
    let terms = ["--games", "2", "--minutes", "1", "--fen", "W:W33,38,43:B22,24", "--moves", "999"];
    let arguments = [
        &["dxp", "--connect", host, "--port", port, "--threads", "1", "-o", "asked.pdn"],
        &terms[..],
    ];
    sandbox.run(&arguments.concat()).exits(0);
    follower.ask("", "Dufresne – ");

    let book = sandbox.run(&["show", "asked.pdn", "--json"]).exits(0).json();
    for (game, side) in [(0, "White"), (1, "Black")] {
        let game = &book["sections"][game];
        assert_eq!((&game["result"], &game["tags"][side]), (&json!("1-0"), &json!("Dufresne")));
    }
}

#[test]
fn a_follower_refuses_what_it_cannot_play_takes_back_and_stops_at_an_illegal_move() {
    let sandbox = Sandbox::new();
    let (_follower, address) = wait(&sandbox);
    let stream = TcpStream::connect(address).unwrap();
    let mut answers =
        BufReader::new(&stream).split(0).map(|it| String::from_utf8(it.unwrap()).unwrap());
    let mut ask = |message: &str| {
        (&stream).write_all(format!("{message}\0").as_bytes()).unwrap();
        answers.next()
    };
    let name = format!("{:32}", "A script");
    assert!(ask(&format!("R02{name}Z000000A")).unwrap().ends_with('1'));
    assert!(ask(&format!("R01{name}Z000000Bnonsense")).unwrap().ends_with('2'));
    let accepted = ask(&format!("R01{name}Z000000A")).unwrap();
    assert!(accepted.starts_with("ADufresne") && accepted.ends_with('0') && accepted.len() == 34);
    assert!(ask("Chello\0M0001322800").unwrap().starts_with('M'));
    assert_eq!(ask("B007W").unwrap(), "K2");
    assert_eq!(ask("B001W").unwrap(), "K0");
    assert!(ask("M0001322800").unwrap().starts_with('M'));
    assert_eq!(ask("M0001322800"), None);
}
