//! From a picture to what its boards show.

use dufresne_game::Family;

use crate::classes::{Margin, Square};
use crate::find::{self, Mesh};
use crate::grey::{Grey, Point, Pyramid};
use crate::network::{self, OUTPUTS, TRAITS};
use crate::sighting::Sighting;
use crate::tiles::{self, Levels, SQUARE, TILE, Tile};
use crate::{kings, possible};

/// Where a board of 8 may number its ranks or mark who moves: the middle of each tile, in squares
/// from the top left corner, and its side. The last are within the squares, as on screens.
pub const MARGINS: [(Point, f32); 16] = {
    let mut all = [([0.0; 2], 0.0); 16];
    let mut at = 0;
    while at < all.len() {
        let (x, down, side) =
            [(-0.38, 0.5, 0.8), (8.42, 0.5, 0.9), (0.13, 0.17, 0.36), (7.87, 0.17, 0.36)][at / 4];
        all[at] = ([x, [0.0, 1.0, 6.0, 7.0][at % 4] + down], side);
        at += 1;
    }
    all
};

/// A board in a picture.
#[derive(Debug, Clone)]
pub struct Found {
    /// Top left and right, then bottom left and right.
    pub corners: [Point; 4],
    /// What it shows.
    pub sighting: Sighting,
}

/// The boards of a picture, in no order.
pub fn read_boards(picture: &Grey) -> Vec<Found> {
    let picture = Pyramid::new(picture);
    let chequered = find::boards(&picture);
    let found = |mesh: &Mesh| Found { corners: mesh.corners(), sighting: read(&picture, mesh) };
    let framed = find::frames(&picture, &chequered)
        .into_iter()
        .filter_map(|sizes| sizes.iter().map(found).find(|it| possible::is_evident(&it.sighting)));
    chequered.iter().map(found).chain(framed).collect()
}

fn read(picture: &Pyramid<'_>, mesh: &Mesh) -> Sighting {
    let cut = |(middle, side): (Point, f32)| tiles::cut(picture, mesh.around(middle, side));
    let middle = |at: usize| [at % mesh.size, at / mesh.size].map(|it| it as f32 + 0.5);
    let mut squares: Vec<Tile> = (0..mesh.size * mesh.size)
        .map(|at| cut((middle(at), TILE as f32 / SQUARE as f32)))
        .collect();
    let mut margins: Vec<Tile> = MARGINS.into_iter().filter(|_| mesh.size == 8).map(cut).collect();
    let levels = Levels::of(&squares);
    levels.apply(&mut squares);
    levels.apply(&mut margins);
    let mut sighting = Sighting::new(read_squares(&squares), &read_margins(&margins))
        .expect("a mesh has 8 or 10 squares a side");
    if sighting.family() == Family::Draughts {
        kings::crown_marked(sighting.squares_mut(), &squares);
    }
    sighting
}

/// What stands on squares whose ink is black and whose paper is white.
fn read_squares(tiles: &[Tile]) -> Vec<Square> {
    unless_blank(tiles, Square::EMPTY, |it| Square::new(&it.0, &it.1))
}

/// What stands on one square, of which these are several views.
pub fn read_square(views: &[Tile]) -> Square {
    if views.iter().all(tiles::is_blank) {
        return Square::EMPTY;
    }
    let scores = network::scores(views);
    Square::new(
        &std::array::from_fn(|at| scores.iter().map(|it| it[at]).sum::<f32>() / views.len() as f32),
        &[0.0; TRAITS],
    )
}

/// What stands in the [`MARGINS`].
pub fn read_margins(tiles: &[Tile]) -> Vec<Margin> {
    unless_blank(tiles, Margin::Blank, |it| Margin::new(&it.0))
}

fn unless_blank<T: Copy>(
    tiles: &[Tile],
    blank: T,
    read: impl Fn(&([f32; OUTPUTS], [f32; TRAITS])) -> T,
) -> Vec<T> {
    let (places, marked): (Vec<usize>, Vec<Tile>) = tiles
        .iter()
        .enumerate()
        .filter(|it| !tiles::is_blank(it.1))
        .map(|it| (it.0, *it.1))
        .unzip();
    let mut all = vec![blank; tiles.len()];
    places
        .into_iter()
        .zip(network::scores_and_traits(&marked))
        .for_each(|(at, scores)| all[at] = read(&scores));
    all
}
