//! Takes the coordinates away from around the boards. They tell who plays from the bottom.

use dufresne_game::Side;

use crate::sheet::{Board, Sheet, Word, Wording};

/// How far from its board the middle of a coordinate may stand, in squares.
const REACH: f32 = 0.95;
/// So many of them show that a side of a board has any.
const LEAST_LABELS: usize = 3;

pub(super) fn take(sheet: &mut Sheet) {
    let is_exact = sheet.wording == Wording::Typeset;
    for board in &mut sheet.boards {
        let (pitch, area) = (board.pitch(), board.area);
        let is_near = |it: &Word| area.widened(REACH * pitch).holds(it.area().middle());
        let near: Vec<Word> = sheet.words.extract_if(.., |it| is_near(it)).collect();
        let side_of = |word: &Word| {
            let [x, y] = word.area().middle();
            [x < area.left, x > area.right, y < area.top, y > area.bottom].iter().position(|&it| it)
        };
        let mut votes = 0;
        for side in 0..4 {
            let own: Vec<&Word> = near.iter().filter(|it| side_of(it) == Some(side)).collect();
            // The files stand in the line that is nearest to the board, and a caption beyond that.
            let away = |it: &Word| (it.base - if side == 2 { area.top } else { area.bottom }).abs();
            let nearest = own.iter().map(|it| away(it)).fold(f32::MAX, f32::min);
            let is_label = |it: &Word| match side {
                0 | 1 => {
                    it.text.chars().count() <= 2
                        && !sheet.words.iter().any(|other| adjoins(it, other))
                }
                _ => away(it) < nearest + 0.4 * it.size,
            };
            let labels: Vec<&Word> = own.iter().copied().filter(|it| is_label(it)).collect();
            let are_labels = if side < 2 {
                labels.len() >= LEAST_LABELS || !is_exact
            } else {
                are_files(&labels, board, is_exact)
            };
            votes += labels
                .iter()
                .filter(|_| are_labels)
                .map(|it| vote(it, board, side < 2))
                .sum::<i32>();
            let kept = own
                .into_iter()
                .filter(|it| !(are_labels && is_label(it)))
                .cloned()
                .collect::<Vec<_>>();
            sheet.words.extend(kept);
        }
        if votes.unsigned_abs() as usize >= LEAST_LABELS {
            board.sighting.set_below(if votes > 0 { Side::White } else { Side::Black });
        }
    }
}

/// Whether two words are of one line of text.
fn adjoins(word: &Word, other: &Word) -> bool {
    (word.base - other.base).abs() < 0.15 * word.size
        && word.area().shared_width(other.area()) > -0.45 * word.size
}

fn are_files(words: &[&Word], board: &Board, is_exact: bool) -> bool {
    let letters: String = words.iter().flat_map(|it| it.text.chars()).collect();
    let named = letters.chars().filter(|it| matches!(it.to_ascii_lowercase(), 'a'..='j')).count();
    let are_short = words.iter().all(|it| it.text.chars().count() <= 2 && !it.text.contains('.'));
    let width = crate::sheet::Area::of(words.iter().map(|it| it.area())).width();
    let is_spread = width > 0.6 * board.area.width()
        && width / letters.chars().count() as f32 > 0.35 * board.pitch();
    let is_close =
        words.iter().all(|it| board.area.widened(0.62 * board.pitch()).holds(it.area().middle()));
    let is_faint = !is_exact
        && is_close
        && letters.len() <= 12
        && (is_spread || !letters.contains(char::is_numeric) && are_short);
    is_faint
        || is_spread
            && (are_short && words.len() >= 4
                || named * 10 >= letters.chars().count() * 7 && letters.len() <= 12)
}

/// 1 if a coordinate stands where it would with White at the bottom, and -1 with Black.
fn vote(word: &Word, board: &Board, is_rank: bool) -> i32 {
    let ([x, y], size) = (word.area().middle(), i32::from(board.sighting.size()));
    let (place, named) = match (is_rank, word.text.to_lowercase().as_bytes()) {
        (true, &[digit @ b'1'..=b'8']) if size == 8 => {
            ((board.area.bottom - y) / board.pitch(), digit - b'1')
        }
        (false, &[letter @ b'a'..=b'j']) => ((x - board.area.left) / board.pitch(), letter - b'a'),
        _ => return 0,
    };
    i32::from(place as i32 == i32::from(named))
        - i32::from(size - 1 - place as i32 == i32::from(named))
}
