//! Works out a text's game and rule set, and the position that its moves start from.

use dufresne_game::{Cell, Family, Game, Variant};

use super::paragraphs::Paragraph;
use super::scan::{Kind, Style, Token, closing, scan};
use super::script::written;
use crate::{Block, Note, Position, Section, UnplacedLine, UnplacedMove, replay};

/// The plies that show whether moves begin a game.
const OPENING_PLIES: usize = 10;
/// A later rule set must replay so many more plies. Fewer, and a misprint is the likelier cause.
const CONVINCING_PLIES: usize = 4;

/// The game whose moves these texts mention most, if they mention any. For draughts it only
/// tells the board.
pub(super) fn game<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Option<(Variant, usize)> {
    let choices = |variant| {
        let style = Style::of(variant, texts.clone());
        let tokens = texts.clone().flat_map(move |text| scan(text, style));
        tokens.filter_map(|it| Some(UnplacedMove::new(&it.phrase()?.choices[0].text)))
    };
    let fits = |written: &UnplacedMove, variant| {
        written.squares(variant).iter().all(|it| it.is_some_and(Cell::is_dark))
    };
    let (mut small, mut large) = (0, 0);
    for written in choices(Variant::International) {
        small += usize::from(fits(&written, Variant::German));
        large +=
            usize::from(!fits(&written, Variant::German) && fits(&written, Variant::International));
    }
    let chess = choices(Variant::Chess).filter(|it| !fits(it, Variant::International)).count();
    match small + large {
        draughts if draughts <= chess => (chess > 0).then_some((Variant::Chess, chess)),
        draughts if large * 6 > small => Some((Variant::International, draughts)),
        draughts => Some((Variant::German, draughts)),
    }
}

/// Whether the moves at the head of these paragraphs can be played from the start of a game.
pub(super) fn opens_game(paragraphs: &[Paragraph<'_>], styles: &[Style]) -> bool {
    styles.iter().any(|&style| {
        let leads = |tokens: &Vec<Token>| tokens.first().is_some_and(|it| it.phrase().is_some());
        let mut moves = Vec::new();
        for (at, paragraph) in paragraphs.iter().take(OPENING_PLIES).enumerate() {
            let tokens = scan(paragraph.stretch.text, style);
            if at > 0 && !leads(&tokens) {
                break;
            }
            let mut at = 0;
            while let Some(token) = tokens.get(at).filter(|_| moves.len() < OPENING_PLIES) {
                if moves.is_empty() && token.phrase().is_some_and(|it| it.ply() > Some(0)) {
                    return false;
                }
                moves.extend(
                    token.phrase().map(|it| written(&it.choices[0], paragraph.stretch.part(0..0))),
                );
                at += 1 + if token.kind == Kind::Open { closing(&tokens[at..]) } else { 0 };
            }
        }
        rivals(style.variant).any(|variant| is_opening(&moves, variant, false))
    })
}

/// The rule sets that share a game's board, in the order of preference.
fn rivals(variant: Variant) -> impl Iterator<Item = Variant> {
    let is_small = variant.family() == Family::Draughts && variant.board_size() == 8;
    let others = Variant::RULE_SETS
        .into_iter()
        .filter(move |it| is_small && *it != variant && it.board_size() == 8);
    [variant].into_iter().chain(others)
}

/// Whether most of the first moves are legal from the start, so that a misprint does no harm.
fn is_opening(moves: &[UnplacedMove], variant: Variant, has_diagram: bool) -> bool {
    let (moves, mut position) =
        (&moves[..moves.len().min(OPENING_PLIES)], Position::start(variant));
    let legal = moves.iter().filter(|written| {
        let action = written.fitting(&position).into_iter().next();
        position = action
            .as_ref()
            .map_or_else(|| position.after_null().unwrap_or(position), |it| it.apply(&position));
        action.is_some()
    });
    let legal = legal.count();
    match has_diagram {
        true => legal > 3 && legal * 10 >= moves.len() * 7,
        false => legal > 0 && legal * 2 >= moves.len() || legal >= 3,
    }
}

/// The position before a section's moves, if the text tells it.
pub(super) fn position(
    section: &Section,
    line: &UnplacedLine,
    variant: Variant,
) -> Option<Position> {
    let mut blocks = line.notes.iter().filter(|it| it.footnote().is_none()).flat_map(Note::blocks);
    let diagram = blocks.rfind(|it| matches!(it, Block::Diagram(_) | Block::LostDiagram));
    let start = Position::start(variant);
    if let Some(Block::Diagram(Some(fen))) = &diagram
        && let Ok(given) = Position::from_fen(variant, fen)
    {
        // Words and drawings need not say who moves.
        let sides = [given.position.after_null(), Some(given.position)].into_iter().flatten();
        let best = sides.max_by_key(|it| replay(it, &line.moves).len())?;
        let is_opening = replay(&start, &line.moves).len() > replay(&best, &line.moves).len() + 3;
        return Some(if is_opening { start } else { best });
    }
    // A game may be long enough to outlast a misprint in its first moves.
    let has_diagram = diagram == Some(Block::LostDiagram);
    let is_game = is_opening(&line.moves, variant, has_diagram)
        || !has_diagram
            && line.moves.len() > 2 * OPENING_PLIES
            && is_opening(&line.moves[..2], variant, false);
    (is_game && section.problem().is_none()).then_some(start)
}

/// Starts a problem that has no solution from the position that it gives.
pub(super) fn adopt_diagram(section: &mut Section) {
    let line = UnplacedLine { notes: section.line.notes.clone(), ..UnplacedLine::default() };
    let given = position(section, &line, section.variant());
    if let (Some(given), Some(side)) = (given, section.problem().map(|it| it.side)) {
        section.start = given.after_null().filter(|it| it.turn() == side).unwrap_or(given);
    }
}

/// The rule set under which most of the moves replay.
pub(super) fn rule_set(guess: Variant, lines: &[(&Section, &UnplacedLine)]) -> Variant {
    let reach = |variant| {
        let starts =
            lines.iter().filter_map(|(it, line)| Some((position(it, line, variant)?, line)));
        starts.map(|(start, line)| replay(&start, &line.moves).len()).sum::<usize>()
    };
    let first = (guess, reach(guess));
    let best = rivals(guess).skip(1).fold(first, |best, rival| match reach(rival) {
        plies if plies >= best.1 + CONVINCING_PLIES || best.1 == 0 && plies > 0 => (rival, plies),
        _ => best,
    });
    best.0
}
