//! A board that is typed in a chess font. The file has only the font's name, so the letters are read
//! as most such fonts lay them out, and only if each then stands on a square of its own colour.

/// The white and the black pieces on a light square. On a dark one they are capitals.
const TYPED: [&str; 2] = ["pnbrqk", "omvtwl"];
const PIECES: [&str; 2] = ["PNBRQK", "pnbrqk"];

/// Whether a font of this name draws boards.
pub(super) fn is_chess_font(name: &str) -> bool {
    name.to_lowercase().starts_with("chess")
}

/// The board's squares from the top, in the letters of a FEN and with a dot for an empty one. `lines`
/// may have a border on each side.
pub fn typed_board(lines: &[String]) -> Option<String> {
    let rows = match lines {
        [_, rows @ .., _] if rows.len() == 8 => rows,
        _ => Some(lines).filter(|it| it.len() == 8)?,
    };
    let row = |(rank, line): (usize, &String)| {
        // A symbol font has its letters in the private range.
        let letters: Vec<char> = line.chars().map(|it| char::from(it as u8)).collect();
        let border = usize::from(letters.len() >= 10);
        let squares = letters.get(border..border + 8).filter(|_| letters.len() <= 11)?;
        let squares =
            squares.iter().enumerate().map(|(file, &it)| square(it, (rank + file) % 2 == 1));
        squares.collect::<Option<String>>()
    };
    rows.iter().enumerate().map(row).collect()
}

fn square(letter: char, is_dark: bool) -> Option<&'static str> {
    match (letter, is_dark) {
        (' ' | '*' | '\u{A0}', false) | ('+', true) => Some("."),
        _ if letter.is_ascii_uppercase() != is_dark => None,
        _ => (0..2).find_map(|side| {
            TYPED[side].find(letter.to_ascii_lowercase()).map(|at| &PIECES[side][at..=at])
        }),
    }
}
