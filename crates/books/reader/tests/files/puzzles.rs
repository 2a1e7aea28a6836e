//! Diagrams that only a number or a heading ties to their solutions, and main lines in bold.

use dufresne_formats::Options;
use dufresne_game::Notation;
use dufresne_reader::read;

const FIRST: &str = "6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 1";
const SECOND: &str = "3r2k1/8/8/8/8/8/5PPP/6K1 b - - 0 1";

/// The title and the main line of each section that has one, and how many errors there are.
fn lines(text: &str) -> (Vec<String>, usize) {
    let reading = read(text.as_bytes(), &Options::default());
    let played =
        reading.book.sections.iter().filter(|it| !it.line.steps.is_empty()).map(|section| {
            let steps = section.line.steps.iter().zip(section.positions());
            let moves: Vec<String> =
                steps.map(|(step, before)| step.action.text(&before, Notation::STANDARD)).collect();
            format!("{}: {}", section.title, moves.join(" "))
        });
    (played.collect(), reading.findings.iter().filter(|it| it.is_error()).count())
}

#[test]
fn a_bare_number_above_or_below_a_diagram_leads_to_its_solution() {
    for puzzles in
        [format!("7\n\n{FIRST}\n\n8\n\n{SECOND}"), format!("{FIRST}\n\n(7)\n\n{SECOND}\n\n(8)")]
    {
        let book = format!(
            "# Tactics\n\n## Mates\n\n{puzzles}\n\n## Solutions\n\n7. 1 Rd8#\n\n8. 1... Rd1#\n"
        );
        assert_eq!(lines(&book).0, ["Problem 7: Rd8#", "Problem 8: Rd1#"], "{book}");
    }
}

#[test]
fn a_solution_under_the_heading_of_its_exercise_goes_there() {
    let exercises = format!("## Open door\n\n{FIRST}\n\n## Shut door\n\n{SECOND}");
    let book = format!(
        "# Tactics\n\n{exercises}\n\n## Solutions\n\nShut door\n\n1... Rd1#\n\nOpen door\n\n1. Rd8#\n"
    );
    assert_eq!(lines(&book).0, ["Open door: Rd8#", "Shut door: Rd1#"]);
}

#[test]
fn a_caption_that_repeats_the_last_move_does_not_play_it_again() {
    let board = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    let book = format!(
        "# Openings\n\n## Game 1\n\n1. e4 e5\n2. Nf3\n\n{board}\n\n2. Nf3 ...\n\n2... Nc6\n3. Bb5 a6\n"
    );
    assert_eq!(lines(&book), (vec!["Game 1: e4 e5 Nf3 Nc6 Bb5 a6".to_owned()], 0));
}

#[test]
fn plain_moves_after_the_last_bold_one_are_a_variation() {
    let book =
        "# Openings\n\n## Game 1\n\n**1. e4 e5 2. Nf3 Nc6 3. Bb5**\n\n3. Bc4 Bc5 4. c3 Nf6 5. d4\n";
    assert_eq!(lines(book), (vec!["Game 1: e4 e5 Nf3 Nc6 Bb5".to_owned()], 0));
}

#[test]
fn a_heading_that_names_a_rule_set_holds_for_its_section() {
    let german = "## Our game\n\n1. 22-18 11-15 2. 18x11 8x15 3. 21-17 4-8 4. 23-19 8-11";
    let book = format!(
        "# Draughts\n\n{german}\n\n{german}\n\n## English draughts\n\n1. 11-15 22-18 2. 15x22 25x18\n"
    );
    assert_eq!(lines(&book).0.last().unwrap(), "English draughts: 11-15 22-18 15x22 25x18");
}

#[test]
fn a_first_move_shows_the_rights_that_a_diagram_cannot() {
    for (position, moves, read) in [
        ("White: Kg1, pawn a4. Black: Kg5, pawn b4.", "1... bxa3 2. Kf1 a2", "bxa3 Kf1 a2"),
        ("White: Kb1, Ra1, Rf1. Black: Kb8.", "1. O-O Kb7 2. Rf2", "O-O Kb7 Rf2"),
    ] {
        let book = format!("# Endings\n\n## One\n\n{position}\n\n{moves}\n");
        assert_eq!(lines(&book), (vec![format!("One: {read}")], 0));
    }
}

#[test]
fn a_bold_move_stays_in_the_game_though_a_longer_variation_repeats_it() {
    let moves =
        "**1. e4 e5 2. Nf3**\n\nIt attacks.\n\n**2... Nc6**\n\n2... Nc6 3. Bb5 a6 4. Ba4 Nf6";
    assert_eq!(lines(&format!("# Openings\n\n## One\n\n{moves}\n")).0, ["One: e4 e5 Nf3 Nc6"]);
}
