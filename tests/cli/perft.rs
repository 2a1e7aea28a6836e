use crate::sandbox::{Sandbox, run};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn printed(arguments: &[&str]) -> String {
    run(&[&["perft"], arguments].concat()).exits(0).stdout
}

#[test]
fn the_count_stands_alone_and_is_of_chess_by_default() {
    assert_eq!(
        ["0", "1", "2", "3"].map(|depth| printed(&[depth])),
        ["1\n", "20\n", "400\n", "8902\n"]
    );
}

#[test]
fn each_rule_set_has_its_own_count() {
    for (game, count) in [
        ("german", "37986\n"),
        ("pool", "37986\n"),
        ("russian", "37986\n"),
        ("brazilian", "37628\n"),
        ("english", "36768\n"),
        ("international", "167140\n"),
    ] {
        assert_eq!(printed(&["6", "--game", game]), count, "{game}");
    }
}

#[test]
fn a_position_shows_which_game_it_is_of() {
    assert_eq!(printed(&["3", "--fen", KIWIPETE]), "97862\n");
    assert_eq!(printed(&["4", "--fen", "W:W31-50:B1-20"]), "4265\n");
}

#[test]
fn the_number_of_threads_does_not_change_the_count() {
    for threads in ["1", "3"] {
        assert_eq!(printed(&["5", "--threads", threads]), "4865609\n");
    }
}

#[test]
fn the_portable_path_gives_the_same_counts() {
    let sandbox = Sandbox::new();
    for arguments in [["4", "--fen", KIWIPETE], ["7", "--game", "russian"]] {
        let mut command = sandbox.command(&["perft"]);
        let portable = command.args(arguments).env("DUFRESNE_PORTABLE", "1").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&portable.stdout), printed(&arguments));
    }
}

#[test]
fn divide_lists_each_first_move_above_the_total() {
    let listing = printed(&["5", "--divide"]);
    let lines: Vec<&str> = listing.lines().collect();
    assert_eq!((lines.len(), lines[20]), (21, "4865609"));
    assert!(lines.contains(&"e4 405385") && lines.contains(&"Nf3 233491"), "{listing}");
}

#[test]
fn a_finished_game_has_no_sequences() {
    for depth in ["1", "6"] {
        assert_eq!(printed(&[depth, "--fen", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"]), "0\n");
    }
}

#[test]
fn a_warning_stays_out_of_the_count() {
    let odd = run(&["perft", "1", "--fen", "4k3/8/8/8/8/8/8/4K3 w K - 0 1"]).exits(0);
    assert_eq!(odd.says("castling right").stdout, "5\n");
}

#[test]
fn a_bad_position_or_depth_is_refused_without_a_count() {
    let kingless = run(&["perft", "1", "--fen", "8/8/8/8/8/8/8/4K3 w - - 0 1"]).exits(2);
    assert_eq!(kingless.says("Black has 0 kings").stdout, "");
    assert_eq!(run(&["perft", "65"]).exits(2).says("65").stdout, "");
}
