//! Compares seen boards with the positions that the lines around them reach.

use std::collections::{HashMap, HashSet};

use dufresne_game::{Cell, Game, Piece, Variant};
use dufresne_position::Position;
use dufresne_vision::letter;

use super::alike::Known;
use super::with_looks;
use crate::boards::Shown;
use crate::outline::Draft;
use crate::passage::Shape;
use crate::trunks::{Root, Tree};

/// A game overrules so many squares, none of which may cost more, nor all together. A piece that is
/// plainly printed costs about 6 to overrule, and must be reported.
const MOST_SQUARES: usize = 6;
const SQUARE_COST: f32 = 4.5;
/// Type and drawings are not smudged, and what is misread in them is put right by its look.
const DRAWN_COST: f32 = 2.5;
const BOARD_COST: f32 = 16.0;
/// The positions on each side of a board that it is compared with.
const NEAR_POSITIONS: usize = 120;
/// So many squares must show what a glyph is, and they must outnumber the others so many times.
const LEAST_VOTES: usize = 2;
const MAJORITY: usize = 4;

type Pieces = Vec<(Cell, Piece)>;
/// A cell, and what the game has on it.
type Difference = (Cell, Option<Piece>);

/// Gives a board its game's position, where it is all but seen to show that. Says whether any
/// pieces changed. Only the first time do those boards teach the others how pieces look.
pub(crate) fn follow_games<'a>(
    drafts: &mut [Draft],
    trees: impl Iterator<Item = &'a [Tree]>,
    rules: Variant,
    is_first: bool,
) -> bool {
    let (mut votes, mut is_changed) = (HashMap::<u64, HashMap<char, usize>>::new(), false);
    let mut alike = Known::default();
    for (draft, trees) in drafts
        .iter_mut()
        .zip(trees)
        .filter(|it| it.0.passages.iter().any(|it| it.board().is_some_and(|it| it.seen.is_some())))
    {
        let reached = reached(trees);
        let placements: HashSet<u64> = reached.iter().map(|it| it.1.placement()).collect();
        for (at, passage) in draft.passages.iter_mut().enumerate() {
            let Shape::Board(shown) = &mut passage.shape else { continue };
            let is_reached =
                shown.any_position(rules).is_some_and(|it| placements.contains(&it.placement()));
            let middle = reached.partition_point(|it| it.0 < at);
            let near = reached
                [middle.saturating_sub(NEAR_POSITIONS)..reached.len().min(middle + NEAR_POSITIONS)]
                .iter()
                .filter(|it| it.2 != Root::Board(Some(at)))
                .map(|it| it.1);
            let near = near.chain([Position::start(shown.variant(rules))]);
            let found = if is_reached { Some((0.0, Vec::new())) } else { nearest(shown, near) };
            let Some((cost, differences)) = found.filter(|_| shown.sighting().is_some()) else {
                continue;
            };
            let mut pieces: Pieces = shown
                .pieces
                .iter()
                .filter(|own| differences.iter().all(|it| it.0 != own.0))
                .copied()
                .collect();
            pieces.extend(differences.iter().filter_map(|it| Some((it.0, it.1?))));
            if pieces.len() == shown.pieces.len() && differences.iter().all(|it| it.1.is_some()) {
                vote(shown, &pieces, &mut votes);
            }
            if let Some(seen) = shown.seen.as_mut().filter(|_| cost <= BOARD_COST) {
                (seen.is_confirmed, shown.pieces) = (true, pieces);
                is_changed |= !differences.is_empty();
                alike.learn(shown);
            }
        }
    }
    let elected = |votes: &HashMap<char, usize>| {
        let (letter, &count) = votes.iter().max_by_key(|it| it.1)?;
        (count >= LEAST_VOTES && count >= MAJORITY * (votes.values().sum::<usize>() - count))
            .then_some(*letter)
    };
    let known: HashMap<u64, char> =
        votes.iter().filter_map(|(look, votes)| Some((*look, elected(votes)?))).collect();
    for passage in drafts.iter_mut().flat_map(|it| &mut it.passages) {
        if let Shape::Board(shown) = &mut passage.shape
            && shown.seen.as_ref().is_some_and(|it| !it.is_confirmed)
            && let Some(fresh) = with_looks(shown, |it| known.get(&it).copied())
                .or_else(|| alike.apply(shown).filter(|_| is_first))
        {
            is_changed |= !differences(&shown.pieces, &fresh.pieces).is_empty();
            **shown = fresh;
        }
    }
    is_changed
}

/// Each position with the passage that leads to it, and where its game began: what is played from a
/// board cannot overrule that board.
fn reached(trees: &[Tree]) -> Vec<(usize, Position, Root)> {
    let mut all = Vec::new();
    let trunks = trees.iter().flat_map(|tree| tree.trunks().map(|it| (it, tree.main.root)));
    for (trunk, root) in trunks.filter(|(it, _)| it.root == Root::Initial || it.moves.len() > 1) {
        let passages = trunk.moves.iter().scan(trunk.first_passage(), |last, it| {
            *last = it.source.map_or(*last, |it| it.0.passage);
            Some(*last)
        });
        all.extend(
            passages.zip(trunk.positions().into_iter().skip(1)).map(|it| (it.0, it.1, root)),
        );
    }
    all.sort_by_key(|it| it.0);
    all
}

fn differences(own: &[(Cell, Piece)], other: &[(Cell, Piece)]) -> Vec<Difference> {
    let gone = own.iter().filter(|own| other.iter().all(|it| it.0 != own.0)).map(|it| (it.0, None));
    other.iter().filter(|it| !own.contains(it)).map(|it| (it.0, Some(it.1))).chain(gone).collect()
}

/// What it costs to take a board for the position that is most like it, and where the two differ.
fn nearest(
    shown: &Shown,
    positions: impl Iterator<Item = Position>,
) -> Option<(f32, Vec<Difference>)> {
    let ((seen, sighting), family, size) =
        (shown.sighting()?, shown.game.family(), shown.game.board_size());
    let alike =
        positions.filter(|it| it.variant().family() == family && it.variant().board_size() == size);
    let near = alike
        .map(|it| differences(&shown.pieces, &it.diagram().pieces))
        .filter(|it| it.len() <= MOST_SQUARES);
    let cost = |&(cell, content): &Difference| {
        let own = shown.pieces.iter().find(|it| it.0 == cell).map(|it| it.1);
        let [new, old] =
            [content, own].map(|it| sighting.cost(family, seen.across(cell, size), it));
        let is_drawn = sighting.squares()[sighting.index(seen.across(cell, size))].look != 0;
        let most = if is_drawn { DRAWN_COST } else { SQUARE_COST };
        if new - old > most { BOARD_COST + new - old } else { new - old }
    };
    near.map(|it| (it.iter().map(cost).sum::<f32>(), it)).min_by(|a, b| a.0.total_cmp(&b.0))
}

fn vote(
    shown: &Shown,
    pieces: &[(Cell, Piece)],
    votes: &mut HashMap<u64, HashMap<char, usize>>,
) -> Option<()> {
    let (seen, sighting) = shown.sighting()?;
    for (cell, piece) in seen.all_across(pieces, sighting.size()) {
        let look = Some(sighting.squares()[sighting.index(cell)].look).filter(|&it| it != 0)?;
        *votes
            .entry(look)
            .or_default()
            .entry(letter(shown.game.family(), Some(piece)))
            .or_default() += 1;
    }
    Some(())
}
