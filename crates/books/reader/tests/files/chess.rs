use crate::outline::{clean, faulty, open};

const CASTLED: &str = "d4 Nf6 Nc3 g6 Bf4 Bg7 Qd2 O-O O-O-O";
const SPANISH: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 Qe2 Kd7 Rg1";

/// Each ending follows the same start, and means the same.
#[track_caller]
fn all_mean(start: &str, endings: &[&str], meant: &str) {
    let files: Vec<String> = endings.iter().map(|ending| format!("{start}{ending}")).collect();
    clean(&files.iter().map(|file| (file.as_str(), meant)).collect::<Vec<_>>());
}

#[test]
fn castling_has_many_spellings() {
    let endings = [
        "0-0 5. 0-0-0",
        "o-o 5. o-o-o",
        "O–O 5. O—O—O",
        "OO 5. OOO",
        "00 5. 000",
        "О-О 5. О-О-О",
        "0 - 0 5. 0 - 0 - 0",
        "O - O 5. O - O - O",
        "e8g8 5. e1c1",
        "e8h8 5. e1a1",
        "Ke8-g8 5. Ke1-c1",
        "Castles 5. Castles",
        "Castles KR 5. Castles (Q)",
        "0-O 5. O-0-O+",
        "O‑O 5.0−0−0",
        "0-0 5.0-0-0",
    ];
    all_mean("1. d4 Nf6 2. Nc3 g6 3. Bf4 Bg7 4. Qd2 ", &endings, CASTLED);
}

#[test]
fn a_capture_has_many_spellings() {
    let endings = [
        "e:d5 Q:d5",
        "e×d5 Q×d5",
        "ed5 Qd5",
        "ed Qd5:",
        "exd Qxd5",
        "e4xd5 Qd8xd5",
        "e4-d5 Qd8-d5",
        "e4d5 d8d5",
        "Pxd5 Qxd5",
        "eXd5 QXd5",
        "e x d5 Q x d5",
        "e4 x d5 Qd8 x d5",
        "PxP QxP",
        "exd5 Qdxd5",
        "exd5 Q8xd5",
        "e4:d5 Qd8:d5",
        "ed5: Qd5:",
        "ехd5 Qхd5",
        "e*d5 Q*d5",
        "exd5 Qx d5",
        "exd5 Q xd5",
    ];
    all_mean("1. e4 d5 2. ", &endings, "e4 d5 exd5 Qxd5");
}

#[test]
fn a_promotion_has_many_spellings() {
    let endings = [
        "e8Q b1N",
        "e8(Q) b1(N)",
        "e8=q b1=n",
        "e8/Q b1/N",
        "e7e8q b2b1n",
        "e7-e8Q b2-b1=N",
        "e8=♕ b1♞",
        "e8D b1S",
        "e8=D b1=C",
        "e8 = Q b1 = N",
        "e8 (Q) b1 (N)",
        "e8 Q b1 N",
        "e8=(Q) b1=(N)",
        "P-K8=Q P-N8(N)",
        "P-K8 (Q) P-Kt8 (Kt)",
        "e8Ф b1К",
        "e8=Q b1=Kt",
    ];
    all_mean("[FEN \"8/4P3/8/8/8/k7/1p5K/8 w - - 0 1\"]\n1. ", &endings, "e8=Q b1=N");
}

#[test]
fn en_passant_may_be_marked() {
    let endings = [
        "exd6 e.p. b5",
        "exd6e.p. b5",
        "exd6ep b5",
        "exd6 ep b5",
        "e5xd6EP b5",
        "exd6 (e.p.) b5",
        "exd6(ep) b5",
        "ed6 E.P. b5",
        "PxP e.p. P-QN4",
        "exd6 i.V. b5",
        "exd6 a.p. b5",
        "exd6 e.p b5",
        "exd6 ep. b5",
    ];
    all_mean("1. e4 a6 2. e5 d5 3. ", &endings, "e4 a6 e5 d5 exd6 b5");
}

#[test]
fn check_marks_are_not_believed() {
    let endings = [
        "Qh4",
        "Qh4+",
        "Qh4++",
        "Qh4 #",
        "Qh4 mate",
        "Qh4 checkmate",
        "Qh4‡",
        "Qh4†",
        "Qh4x",
        "Qh4X",
        "Qh4≠",
        "Qh4#.",
        "Qh4 mate.",
        "Qh4+#",
        "Qh4 Mate",
        "Qh4 matt",
        "Qh4 (mate)",
    ];
    all_mean("1. f3 e5 2. g4 ", &endings, "f3 e5 g4 Qh4#");
}

#[test]
fn piece_letters_are_those_that_replay() {
    let endings = [
        "Sf3 Sc6 3. Lb5 a6 4. Lxc6 dxc6 5. De2 Kd7 6. Tg1",
        "Cf3 Cc6 3. Fb5 a6 4. Fxc6 dxc6 5. De2 Rd7 6. Tg1",
        "Cf3 Cc6 3. Ab5 a6 4. Axc6 dxc6 5. De2 Rd7 6. Tg1",
        "Cf3 Cc6 3. Bb5 a6 4. Bxc6 dxc6 5. De2 Rd7 6. Tg1",
        "Pf3 Pc6 3. Lb5 a6 4. Lxc6 dxc6 5. De2 Kd7 6. Tg1",
        "Sf3 Sc6 3. Gb5 a6 4. G:c6 d:c6 5. He2 Kd7 6. Wg1",
        "Jf3 Jc6 3. Sb5 a6 4. Sxc6 dxc6 5. De2 Kd7 6. Vg1",
        "Hf3 Hc6 3. Fb5 a6 4. Fxc6 dxc6 5. Ve2 Kd7 6. Bg1",
        "Rf3 Rc6 3. Lb5 a6 4. Lxc6 dxc6 5. De2 Kd7 6. Tg1",
        "Af3 Ac6 3. Fb5 a6 4. Fxc6 dxc6 5. Ve2 Şd7 6. Kg1",
        "Кf3 Кс6 3. Сb5 а6 4. С:с6 dc 5. Фе2 Крd7 6. Лg1",
        "Ktf3 Ktc6 3. Bb5 a6 4. Bxc6 dxc6 5. Qe2 Kd7 6. Rg1",
        "nf3 nc6 3. bb5 a6 4. bxc6 dxc6 5. qe2 kd7 6. rg1",
        "NF3 NC6 3. BB5 A6 4. BXC6 DXC6 5. QE2 KD7 6. RG1",
        "Nf3 nc6 3. Bb5 A6 4. Bxc6 dxc6 5. qe2 Kd7 6. Rg1",
        "♘f3 ♘c6 3. ♗b5 ♟a6 4. ♗xc6 dxc6 5. ♕e2 ♚\u{FE0E}d7 6. ♖g1",
        "♘ f3 ♞ c6 3. ♗ b5 a6 4. ♗ xc6 dxc6 5. ♕ e2 ♚ d7 6. ♖ g1",
        "¤f3 ¤c6 3. ¥b5 a6 4. ¥xc6 dxc6 5. £e2 ¢d7 6. ¦g1",
        "Sg1-f3 Sb8-c6 3. Lf1-b5 a7-a6 4. Lb5xc6 d7xc6 5. Dd1-e2 Ke8-d7 6. Th1-g1",
        "Ng1 - f3 Nb8 – c6 3. Bf1 - b5 a7 - a6 4. Bb5 x c6 d7 x c6 5. Qd1 - e2 Ke8-d7 6. Rh1-g1",
        "7163 2836 3. 6125 1716 4. 2536 4736 5. 4152 5847 6. 8171",
    ];
    all_mean("1. e4 e5 2. ", &endings, SPANISH);
}

#[test]
fn one_file_decides_what_a_letter_means() {
    // Alone, the first game's `Rf1` could be a rook's move in English.
    let french = "1. e4 e5 2. g1f3 a6 3. f1e2 a5 4. Rf1 *\n\n1. Cf3 Cf6 2. Tg1 Tg8 *";
    clean(&[
        (french, "e4 e5 Nf3 a6 Be2 a5 Kf1 | Nf3 Nf6 Rg1 Rg8"),
        ("1. Sf3 Sf6 *\n\n1. Nf3 Nf6 *\n\n1. Cf3 Cf6 *", "Nf3 Nf6 | Nf3 Nf6 | Nf3 Nf6"),
    ]);
}

#[test]
fn a_language_that_first_shows_after_many_faulty_games_is_still_read() {
    let file = "1. e4 e5 2. e6 *\n\n".repeat(20) + "1. Sf3 Sf6 2. Tg1 Tg8 *";
    let meant = "e4 e5 {[%unread] 2. e6} | ".repeat(20) + "Nf3 Nf6 Rg1 Rg8";
    let errors = Vec::from_iter((0..20).map(|game| format!("IllegalMove {}:13", 2 * game + 1)));
    faulty(&[(&file, &meant, &errors.join(", "))]);
}

#[test]
fn a_slip_of_the_pen_is_not_another_language() {
    faulty(&[
        ("1. e4 e5 2. Nf3 Nc6 3. Lb5", "e4 e5 Nf3 Nc6 {[%unread] 3. Lb5}", "UnreadableMove 1:24"),
        ("1. e4 e5 2. Kf3", "e4 e5 {[%unread] 2. Kf3}", "IllegalMove 1:13"),
        ("1. e4 e5 2. Rf3 Nc6", "e4 e5 {[%unread] 2. Rf3 Nc6}", "IllegalMove 1:13"),
        ("1. e4 e5 2. Sf3 Sc6 3. Lb6", "e4 e5 Nf3 Nc6 {[%unread] 3. Lb6}", "IllegalMove 1:24"),
    ]);
}

#[test]
fn moves_are_numbered_in_any_way() {
    let files = [
        "1.e4 e5 2.Nf3 Nc6",
        "1 e4 e5 2 Nf3 Nc6",
        "1) e4 e5 2) Nf3 Nc6",
        "1: e4 e5 2: Nf3 Nc6",
        "1.) e4 e5 2.) Nf3 Nc6",
        "(1) e4 e5 (2) Nf3 Nc6",
        "1- e4 e5 2- Nf3 Nc6",
        "e4 e5 Nf3 Nc6",
        "01. e4 e5 02. Nf3 Nc6",
        "1. e4 1... e5 2. Nf3 2... Nc6",
        "1. e4 1. e5 2. Nf3 2. Nc6",
        "1. e4 ... e5 2. Nf3 …Nc6",
        "1.\te4\te5\n2.\tNf3\tNc6\n",
        "1\ne4\ne5\n2\nNf3\nNc6",
        "1. e4, e5 2. Nf3, Nc6.",
        "1. e4, e5; 2. Nf3, Nc6;",
        "1.e4 e52.Nf3 Nc6",
        "1e4 e5 2Nf3 Nc6",
        "1. e4 ...\n1. ... e5\n2. Nf3 ...\n2. ... Nc6",
        "1. e4 - e5 2. Nf3 - Nc6",
        "1.\u{A0}e4\u{A0}e5 2.\u{202F}Nf3\u{2003}Nc6\u{200B}",
        "1. e4 e5 2. Nf3 Nc6 3.",
        "| 1 | e4 | e5 |\n| 2 | Nf3 | Nc6 |",
        "1. e4 / e5 2. Nf3 / Nc6",
        "1.e4,e5,2.Nf3,Nc6",
        "1. e4\n1. e5\n2. Nf3\n2. Nc6",
        "1 . e4 1 . . . e5 2 . Nf3 Nc6",
        "1. e4 e5;\n2. Nf3 Nc6;\n",
    ];
    all_mean("[Event \"?\"]\n\n", &files, "e4 e5 Nf3 Nc6");
    all_mean("", &files, "e4 e5 Nf3 Nc6");
}

#[test]
fn black_may_start_behind_any_placeholder() {
    let endings = [
        "1... Ra1",
        "1. ... Ra1",
        "1…Ra1",
        "...Ra1",
        "Ra1",
        "1. Ra1",
        "1. - Ra1",
        "1. — Ra1",
        "1. -- Ra1",
        "27. .. Ra1",
    ];
    all_mean("[FEN \"6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 1\"]\n", &endings, "Ra1#");
}

#[test]
fn a_numbered_pass_ends_a_remark_without_braces() {
    clean(&[("1. e4 a good move 1... -- 2. d4", "e4 {a good move} -- d4")]);
}

#[test]
fn a_result_has_many_spellings() {
    let wins = [
        "1-0", "1:0", "1–0", "1 - 0", "1 : 0", "1-0.", "(1-0)", "2. 1-0", "1—0", "1-O", "[1-0]",
        "1-0 1-0",
    ];
    all_mean("1. e4 e5 ", &wins, "e4 e5 1-0");
    let draws = [
        "½-½",
        "1/2",
        "½",
        "½:½",
        "0.5-0.5",
        "0,5:0,5",
        "1/2 - 1/2",
        "1/2–1/2",
        "½–½",
        "1/2 1/2",
        ".5-.5",
        "=-=",
    ];
    all_mean("1. e4 e5 ", &draws, "e4 e5 1/2-1/2");
    clean(&[
        ("1. f3 e5 2. g4 Qh4#0-1", "f3 e5 g4 Qh4# 0-1"),
        ("[Result \"0-1\"]\n1. e4 e5", "e4 e5 0-1"),
        ("[Result \"*\"]\n1. e4 e5 0-1", "e4 e5 0-1"),
        ("[Result \"1-0\"]\n1. e4 e5 0-1", "e4 e5 1-0"),
        ("[Result \"0-0\"]\n\n0-0\n\n[Result \"*\"]\n1. e4 *", " | e4"),
        ("[Result \"+/-\"]\n\n+/-\n\n[Result \"*\"]\n1. e4 *", "1-0 | e4"),
        ("[Result \"-:+\"]\n\n-:+\n\n[Result \"*\"]\n1. e4 *", "0-1 | e4"),
        ("1. e4 e5 2. Resigns", "e4 e5 {2. Resigns}"),
        ("1. e4 e5 White resigns 0-1", "e4 e5 {White resigns} 0-1"),
        ("1. e4 e5 1-0 {on time}", "e4 e5 {on time} 1-0"),
        ("1. e4 e5 1-0 (on time)", "e4 e5 {(on time)} 1-0"),
        ("1. e4 (1. d4 d5 1-0) e5 *", "e4 (d4 d5 {1-0}) e5"),
    ]);
}

#[test]
fn signs_become_glyphs() {
    clean(&[
        ("1. e4! e5?? 2. f4 !? d5 ?!", "e4 $1 e5 $4 f4 $5 d5 $6"),
        ("1. e4$1$14 e5 $255", "e4 $1 $14 e5 $255"),
        ("1. e4+= e5=+ 2. f4± d5∞ 3. a3+- a6-+", "e4 $14 e5 $15 f4 $16 d5 $13 a3 $18 a6 $19"),
        ("1. e4 +/- e5 -/+ 2. f4 +/= d5 =/+ 3. a3=", "e4 $16 e5 $17 f4 $14 d5 $15 a3 $10"),
        ("1. e4!± e5!= 2. f4 N d5 (!)", "e4 $1 $16 e5 $1 $10 f4 $146 d5 $1"),
        ("1. e4 f5 2. Qh5+! g6□ 3. Qxg6++-", "e4 f5 Qh5+ $1 g6 $7 Qxg6+ $18"),
        ("1. e4 f5 2. Qh5!+ g6", "e4 f5 Qh5+ $1 g6"),
        ("1. e4 e5 2. Nf3N Nc6‼", "e4 e5 Nf3 $146 Nc6 $3"),
        ("1. e4!!! e5 $999", "e4 {!!!} e5 {$999}"),
        ("1. e4 ($142 1. d4) e5", "e4 (d4 $142) e5"),
    ]);
}

#[test]
fn comments_hold_anything() {
    clean(&[
        ("1.e4{a}e5{b}{c}2.Nf3{}", "e4 {a} e5 {b} {c} Nf3"),
        ("1. e4 ; to the end { 1-0\ne5", "e4 {to the end { 1-0} e5"),
        ("1. e4 {a {nested} one} e5", "e4 {a {nested} one} e5"),
        ("1. e4 {a {nested}\none} e5", "e4 {a {nested}\none} e5"),
        ("1. e4 {not d4 {sic} e5", "e4 {not d4 {sic} e5"),
        ("1. e4 {a { alone} e5 {b}", "e4 {a { alone} e5 {b}"),
        (
            "1. e4 {see\n[Event \"x\"]\n1. d4 *\nthere} e5",
            "e4 {see\n[Event \"x\"]\n1. d4 *\nthere} e5",
        ),
        ("1. e4 {sad :( } e5 {happy :) }", "e4 {sad :(} e5 {happy :)}"),
        ("1. {first} e4 e5 2. {second} Nf3", "{first} e4 e5 {second} Nf3"),
        ("1. e4 (the best by test) e5", "e4 {the best by test} e5"),
        ("1. e4 (0:03) e5 (1:10.5) 2. Nf3 (2s)", "e4 {0:03} e5 {1:10.5} Nf3 {2s}"),
        ("1. e4 [best by test] e5", "e4 {[best by test]} e5"),
        ("1. e4 [%clk 0:03:00] e5 [#]", "e4 {[%clk 0:03:00]} e5 {[#]}"),
        ("1. e4 <reserved> e5", "e4 {<reserved>} e5"),
        ("1. e4 // king's pawn, not d4\ne5", "e4 {king's pawn, not d4} e5"),
        ("1. e4 e5 (D) 2. Nf3 (diagram)", "e4 e5 {D} Nf3 {diagram}"),
        ("{Before}\n[Event \"?\"]\n{Among}\n[Site \"?\"]\n\n1. e4", "{Before} {Among} e4"),
    ]);
}

#[test]
fn variations_nest_and_stand_side_by_side() {
    clean(&[
        ("1.e4(1.d4(1.c4)d5)(1.f4)e5", "e4 (d4 (c4) d5) (f4) e5"),
        ("1. e4 (d4 d5) {back} e5 ()", "e4 (d4 d5) {back} e5"),
        ("1. e4 (1... c5 2. Nf3) 1... e5", "e4 e5 (c5 Nf3)"),
        ("1. e4 e5 (or 1... c5 2. Nf3) 2. f4", "e4 e5 ({or} c5 Nf3) f4"),
        ("1. e4 e5 (better is 1... c5) 2. f4", "e4 e5 ({better is} c5) f4"),
        ("1. e4 e5 [1... c5 2. Nf3] 2. f4", "e4 e5 (c5 Nf3) f4"),
        ("1.e4 e5 [1...c5 2.Nf3 (2.c3) 2...d6; 1...e6] 2.f4", "e4 e5 (c5 Nf3 (c3) d6) (e6) f4"),
        ("1. e4 e5 (1... c5 2. Nf3; 1... e6) 2. f4", "e4 e5 (c5 Nf3) (e6) f4"),
        ("1. e4 -- 2. d4 Z0 3. c4 null 4. f4 0000 5. g4 pass", "e4 -- d4 -- c4 -- f4 -- g4 --"),
    ]);
}

#[test]
fn games_need_no_tags_results_or_blank_lines() {
    let files = [
        "1. e4 e5\n\n1. d4 d5",
        "1. e4 e5\n1. d4 d5",
        "1. e4 e5 * 1. d4 d5 *",
        "e4 e5 *\nd4 d5 *",
        "[Event \"a\"] 1. e4 e5 * [Event \"b\"] 1. d4 d5 *",
        "[White \"a\"]\n1. e4 e5\n[White \"b\"]\n1. d4 d5",
        "[Event \"a\"]\n1. e4 e5 *\n\u{FEFF}[Event \"b\"]\n1. d4 d5 *\n\u{1A}",
        "[Event \"a\"]\n1. e4 e5 *\n\u{C}\n1. d4 d5 *\0\0\0",
        "[Event \"a\"]\r\r\n1. e4 e5 *\r\r\n1. d4 d5",
        "[Event \"a\"]\u{2028}1. e4 e5\u{2028}\u{2028}[Event \"b\"]\u{85}1. d4 d5",
    ];
    all_mean("", &files, "e4 e5 | d4 d5");
    clean(&[
        ("[Event \"a\"]\n\n[Event \"b\"]\n\n1. e4", " | e4"),
        ("[Event \"a\"]\n[Site \"b\"]\n[Event \"c\"]\n[Site \"d\"]\n1. e4", " | e4"),
        ("1. e4\n\n1. d4\n\n1. c4", "e4 | d4 | c4"),
    ]);
}

#[test]
fn tags_are_read_however_they_are_quoted() {
    for (tag, value) in [
        (r#"[Event "a \"b\" \\ c"]"#, r#"a "b" \ c"#),
        (r#"[Event "a "b" c"]"#, r#"a "b" c"#),
        (r#"[Event "a [b] c"]"#, "a [b] c"),
        (r#"[Event "C:\games\"]"#, r"C:\games\"),
        (r#"[ Event   "a" ]"#, "a"),
        (r#"[Event"a"]"#, "a"),
        (r#"[event "a"]"#, "a"),
        (r#"[EVENT "a"]"#, "a"),
        (r#"[Event: "a"]"#, "a"),
        (r#"[Event = "a"]"#, "a"),
        ("[Event “a”]", "a"),
        ("[Event «a»]", "a"),
        ("[Event 'a']", "a"),
        ("[Event a b]", "a b"),
        ("[Event \"a\"", "a"),
        ("[Event \"a]", "a"),
        ("[Event \"a\nb\"]", "a\nb"),
        ("[Event\n\"a\"]", "a"),
    ] {
        let reading = open(format!("{tag}\n[Round \"1\"]\n\n1. e4 *"));
        let [game] = &reading.book.sections[..] else { panic!("{tag}: {reading:?}") };
        let found = (game.tags.get("Event"), game.tags.get("Round"), game.line.steps.len());
        assert_eq!(found, (Some(value), Some("1"), 1), "{tag}");
        assert!(!reading.findings.iter().any(|finding| finding.is_error()), "{tag}");
    }
}

#[test]
fn a_position_may_be_given_loosely() {
    let starts = [
        "[FEN \"7k/8/5K2/8/8/8/8/R7 w - -\"]",
        "[FEN \"7k/8/5K2/8/8/8/8/R7 w\"]",
        "[FEN \"7k/8/5K2/8/8/8/8/R7\"]",
        "[fen \" 7k/8/5K2/8/8/8/8/R7  w  -  -  0  0 \"]",
        "[FEN \"7k/8/5K2/8/8/8/8/R7 w KQkq - 0 1\"]",
        "[SetUp \"0\"][FEN \"7k/8/5K2/8/8/8/8/R7 w – – 0 1\"]",
        "[FEN \"7k/8/5K2/8/8/8/8/R7/ W - - 0 1\"]",
        "[Variant \"From Position\"][FEN \"7k/8/5K2/8/8/8/8/R7_w_-_-_0_1\"]",
        "7k/8/5K2/8/8/8/8/R7 w - - 0 1",
        "FEN: 7k/8/5K2/8/8/8/8/R7 w - - 0 1",
        "[FEN 7k/8/5K2/8/8/8/8/R7 w - - 0 1]",
    ];
    let files = starts.map(|start| format!("{start}\n1. Kg6 Kg8 2. Ra8#"));
    all_mean("", &files.each_ref().map(String::as_str), "Kg6 Kg8 Ra8#");
}

#[test]
fn what_cannot_be_played_is_kept_and_the_next_game_is_read() {
    faulty(&[
        (
            "1. e4 e5\n2. Ke3 {odd} d5 1-0\n1. d4",
            "e4 e5 {[%unread] 2. Ke3 {odd} d5} 1-0 | d4",
            "IllegalMove 2:4",
        ),
        (
            "1. e4 e5 2. Ke3 d5\n\n1. d4 d5",
            "e4 e5 {[%unread] 2. Ke3 d5} | d4 d5",
            "IllegalMove 1:13",
        ),
        ("1. e4 (1. e5 (1. d4) d5) e5", "e4 {[%unread] 1. e5 (1. d4) d5} e5", "IllegalMove 1:11"),
        ("1. d4 d5 2. Nf3 a6 3. Nd2", "d4 d5 Nf3 a6 {[%unread] 3. Nd2}", "AmbiguousMove 1:23"),
        ("1. e4 2. d4 d5", "e4 {[%unread] 2. d4 d5}", "IllegalMove 1:10"),
        ("1. e4 e5 2. Nf9 d6", "e4 e5 {[%unread] 2. Nf9 d6}", "UnreadableMove 1:13"),
        ("1. e4 e5 2. Nf3 Nc", "e4 e5 Nf3 {[%unread] Nc}", "UnreadableMove 1:17"),
        (
            "1. e4 e5 2. Nf3 Nc 3. Bb5 a6",
            "e4 e5 Nf3 {[%unread] Nc 3. Bb5 a6}",
            "UnreadableMove 1:17",
        ),
        ("1. e4 e5 2. ??? d6", "e4 e5 {???} {[%unread] 2. ??? d6}", "IllegalMove 1:17"),
        ("1. e4 f5 2. Qh5+ --", "e4 f5 Qh5+ {[%unread] --}", "IllegalMove 1:18"),
        ("[FEN \"8/4P3/8/8/8/k7/7K/8 w\"]\n1. e8 *", "{[%unread] 1. e8}", "IllegalMove 2:4"),
        ("[FEN \"8/8/8 w\"]\n1. e4 *\n1. d4", "{[%unread] 1. e4} | d4", "InvalidPosition 1:7"),
        ("[Variant \"Atomic\"]\n1. e4 *\n1. d4", "{[%unread] 1. e4} | d4", "UnsupportedGame 1:11"),
        ("1. e4 (1. d4 d5 *\n[Event \"?\"]\n1. c4", "e4 (d4 d5) | c4", "UnclosedVariation 1:7"),
        (
            "1. e4 {open\n\n[Event \"?\"]\n1. c4 {shut}",
            "e4 {open} | c4 {shut}",
            "UnclosedComment 1:7",
        ),
        (
            "1. e4 {open e5 2. Nf3 {shut} 2... Nc6 *",
            "e4 {open e5 2. Nf3} {[%unread] {shut} 2... Nc6}",
            "UnclosedComment 1:7",
        ),
        ("1. e4 e5 1-0 2. Nf3 Nc6", "e4 e5 {2. Nf3 Nc6} 1-0", "StrayText 1:14"),
        ("[Event \"a\"]\n1. e4 *\n[Event \"b", "e4 | ", "MalformedTag 3:1"),
    ]);
}
