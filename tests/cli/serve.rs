use serde_json::json;

use crate::http::Server;
use crate::sandbox::{Sandbox, run};

#[test]
fn files_named_without_a_command_stand_on_the_shelf_beside_the_courses() {
    let sandbox = Sandbox::new().with("mine.pgn", "1. e4 e5 *");
    let server = Server::start(&sandbox, &["mine.pgn"]);
    assert!(server.host.starts_with("127.0.0.1:"));
    assert!(server.get("/").head.contains("content-security-policy: default-src 'self'"));

    let shelf = server.get("/api/books").json();
    let books = shelf["books"].as_array().unwrap();
    assert_eq!(books[0]["title"], "A First Course in Chess");
    let id = books.iter().find(|book| book["title"] == "mine.pgn").unwrap()["id"].as_str().unwrap();
    let section = server.get(&format!("/api/books/{id}/sections/1?notation=long")).json();
    assert_eq!(section["steps"][2]["motion"]["text"], "e7-e5");
    assert_eq!(server.get(&format!("/api/books/{id}/sections/0")).status, 404);

    let again = Server::start(&sandbox, &["serve", "mine.pgn"]);
    assert_eq!(again.get(&format!("/api/books/{id}")).status, 200, "the address lasts");
}

#[test]
fn a_position_comes_with_its_moves_and_a_refusal_with_its_squares() {
    let server = Server::start(&Sandbox::new(), &["serve"]);
    let start = server.get("/api/position?game=international").json();
    assert_eq!(start["moves"].as_array().unwrap().len(), 9);
    assert_eq!(server.get("/api/position?game=chess&fen=8/8").status, 400);

    let attempt = json!({"game": "german", "fen": "W:W22,32:B17", "path": ["g1", "h2"]});
    let refusal = &server.post("/api/attempt", &attempt).json()["refusal"];
    assert_eq!(refusal["message"], "You must capture: 22 takes 17");
    assert_eq!(
        (&refusal["rule"], &refusal["squares"]),
        (&json!("must-capture"), &json!(["c3", "b4"]))
    );
    for path in [json!([]), json!(["j10"]), json!(["a1", "j10"])] {
        for game in ["chess", "german"] {
            let ruling = server.post("/api/attempt", &json!({"game": game, "path": path})).json();
            assert!(ruling["refusal"].is_object(), "{game} {path}");
        }
    }
}

#[test]
fn only_its_own_pages_are_answered_and_only_with_its_own_files() {
    let sandbox = Sandbox::new().with("private.js", "secret");
    let server = Server::start(&sandbox, &["serve"]);
    let status = |headers: &[(&str, &str)]| server.send("GET /api/books", headers, b"").status;
    assert_eq!(status(&[("Origin", &format!("http://{}", server.host))]), 200);
    assert_eq!(status(&[("Origin", "http://site.example")]), 403);
    assert_eq!(status(&[("Origin", "null")]), 403);
    assert_eq!(status(&[("Host", "site.example")]), 403);
    assert_eq!(status(&[("Host", "localhost.site.example:80")]), 403);
    assert_eq!(status(&[("Sec-Fetch-Site", "cross-site")]), 403);

    assert_eq!(server.get("/press/board.js").status, 200);
    for path in ["/private.js", "/../tests/browser/harness.js", "/press/../pieces/man.svg"] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}

#[test]
fn a_missing_file_or_a_busy_port_stops_it_with_the_cause() {
    run(&["nowhere.pgn", "--no-open"]).exits(2).says("cannot read nowhere.pgn");
    let server = Server::start(&Sandbox::new(), &["serve"]);
    let port = server.host.split_once(':').unwrap().1;
    run(&["serve", "--no-open", "--port", port]).exits(2).says("--port 0 picks a free one");
}

#[test]
fn an_option_before_a_command_is_not_ignored() {
    run(&["--game", "german", "moves"]).exits(2).says("after the command 'moves'");
    run(&["--data", "elsewhere", "moves"]).exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn the_server_takes_no_huge_pages() {
    let status = Server::start(&Sandbox::new(), &["serve"]).status();
    assert!(status.contains("THP_enabled:\t0"), "{status}");
}
