//! What a reader has put right in a printed book. Each correction is a remembered field of its own,
//! so that two tabs never undo each other's.

use std::collections::BTreeMap;

use dufresne_game::{Game, Variant};
use dufresne_model::{Correction, Point, Print, Surface};
use dufresne_position::Position;
use serde::Deserialize;
use serde_json::Value;

use super::OpenBook;
use crate::memory::{self, Change, Fields};
use crate::{DataFolder, Error};

/// What a reader does at a point of a page or a picture.
#[derive(Debug, Deserialize, ts_rs::TS)]
pub struct Mend {
    surface: Surface,
    point: Point,
    #[serde(flatten)]
    act: Act,
}

#[derive(Debug, Deserialize, ts_rs::TS)]
#[serde(tag = "to", rename_all = "kebab-case")]
enum Act {
    /// Says what stands on a square of the diagram there.
    Put { square: usize, letter: char },
    /// Gives that diagram, or the moves there, a position.
    SetUp { game: Variant, fen: String },
    /// Takes back all that was done to it.
    Undo,
}

fn name(book: &str) -> String {
    format!("corrections.{book}")
}

fn fields(data: &DataFolder, book: &str) -> Result<Vec<(String, Correction)>, Error> {
    let fields = memory::recall(data, Some(&name(book)))?.into_values().flatten();
    Ok(fields.filter_map(|(key, value)| Some((key, serde_json::from_value(value).ok()?))).collect())
}

pub(super) fn stored(data: &DataFolder, book: &str) -> Result<Vec<Correction>, Error> {
    Ok(fields(data, book)?.into_iter().map(|it| it.1).collect())
}

fn covers(print: &Print, surface: &Surface, point: Point) -> bool {
    let [first, .., last] = print.corners;
    print.surface == *surface && (0..2).all(|it| (first[it]..=last[it]).contains(&point[it]))
}

/// Stores what a reader has done, once however often its `request` comes.
pub(super) fn store(
    data: &DataFolder,
    open: &OpenBook,
    Mend { surface, point, act }: Mend,
    request: Option<&str>,
) -> Result<(), Error> {
    let print =
        open.seen_diagrams().iter().map(|it| &it.print).find(|it| covers(it, &surface, point));
    let is_on_page = matches!((&surface, &open.pages), (Surface::Page(page), Some(pages)) if (1..=pages.read).contains(page));
    let seen = print.map(|it| it.seen.clone()).unwrap_or_default();
    let own = Correction { surface, point, seen, squares: BTreeMap::new(), position: None };
    let own = match act {
        Act::Put { square, letter } => {
            let letters = if print.is_some_and(|it| {
                it.squares.contains(['M', 'D', 'm', 'd']) || it.squares.len() > 64
            }) {
                ".MDmd"
            } else {
                ".PNBRQKpnbrqk"
            };
            let fits = square < own.seen.len() && letters.contains(letter);
            Some(Correction {
                squares: [(square, letter)].into(),
                ..fits.then_some(own).ok_or(Error::NoSuchSquare)?
            })
        }
        Act::SetUp { game, fen } if print.is_some() || is_on_page => {
            let position =
                Position::from_fen(game, &fen).map_err(dufresne_library::Error::from)?.position;
            Some(Correction { position: Some((game, position.fen())), ..own })
        }
        Act::SetUp { .. } => return Err(Error::NoSuchSquare),
        Act::Undo => None,
    };
    let is_replaced = |old: &Correction| {
        let is_kept = own.as_ref().is_some_and(|it| {
            it.position.is_none()
                && old.position.is_none()
                && !old.squares.keys().eq(it.squares.keys())
        });
        print.is_some_and(|it| covers(it, &old.surface, old.point)) && !is_kept
    };
    let mut set: Fields = fields(data, &open.id)?
        .into_iter()
        .filter(|it| is_replaced(&it.1))
        .map(|it| (it.0, Value::Null))
        .collect();
    set.extend(own.map(|it| {
        (
            serde_json::json!([it.surface, it.point, it.squares.keys().next()]).to_string(),
            serde_json::json!(it),
        )
    }));
    memory::remember(data, &name(&open.id), Change { set, ..Change::default() }, request)
}
