//! Searching and exploring the library's games.

use anyhow::Context;
use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query as Parameters, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use dufresne_actions::files::extension;
use dufresne_actions::{Import, Opened, game_book_id, games};
use dufresne_game::{Family, Game, Variant};
use dufresne_library::{Added, GameId, Query, Removal, Source, Tally, opening_name};
use dufresne_model::Section;
use dufresne_press::{Heading, MoveView};
use serde::{Deserialize, Serialize};

use crate::reply::{Failure, Reply, aside, in_background};
use crate::request::Line;
use crate::state::{Routes, Shared};
use crate::upload;

const PAGE_GAMES: usize = 50;
const EXPLORED_GAMES: usize = 8;
/// A download is held in memory.
const DOWNLOAD_GAMES: usize = 200_000;

pub(super) fn routes() -> Routes {
    Routes::new()
        .route("/api/library/sources", get(sources))
        .route("/api/library/games", get(find).delete(remove))
        .route("/api/library/book", post(as_book))
        .route("/api/library/export", get(export))
        .route("/api/library/explore", post(explore))
        .route("/api/library/imports", get(imports).post(import))
        .route("/api/books/{id}/keep", post(keep_book))
}

/// A search, with a message fit to show if it cannot be read.
type Search = Result<Parameters<Query>, axum::extract::rejection::QueryRejection>;

fn query(search: Search) -> Result<Query, Failure> {
    search.map(|Parameters(query)| query).map_err(|rejection| {
        let text = rejection.body_text();
        Failure::bad_request(format!("{}.", text.find('`').map_or(&text[..], |at| &text[at..])))
    })
}

async fn sources(State(server): Shared) -> Reply<Vec<Source>> {
    in_background(move || Ok(server.app.data.library()?.sources()?)).await
}

#[derive(Serialize, ts_rs::TS)]
struct Listed {
    /// The game's id as a book.
    book: String,
    game: Variant,
    plies: usize,
    #[serde(flatten)]
    heading: Heading,
}

fn listed(games: Vec<(GameId, Section)>) -> Vec<Listed> {
    let list = |(id, section): (GameId, Section)| Listed {
        book: game_book_id(id),
        game: section.variant(),
        plies: section.line.steps.len(),
        heading: Heading::alone(&section, id as usize),
    };
    games.into_iter().map(list).collect()
}

#[derive(Deserialize)]
struct Page {
    #[serde(default)]
    from: usize,
}

#[derive(Serialize, ts_rs::TS)]
pub(super) struct Found {
    count: u64,
    games: Vec<Listed>,
}

async fn find(
    State(server): Shared,
    search: Search,
    Parameters(Page { from }): Parameters<Page>,
) -> Reply<Found> {
    in_background(move || {
        let found = server
            .app
            .data
            .library()?
            .find(&query(search)?, from..from.saturating_add(PAGE_GAMES))?;
        Ok(Found { count: found.count, games: listed(found.games) })
    })
    .await
}

async fn remove(State(server): Shared, search: Search) -> Reply<Removal> {
    in_background(move || Ok(games::remove_found(&server.app.data, &query(search)?)?)).await
}

async fn as_book(State(server): Shared, search: Search) -> Reply<Opened> {
    in_background(move || Ok(games::read_as_book(&server.app, &query(search)?)?)).await
}

#[derive(Deserialize)]
struct Part {
    family: Family,
}

/// The matching games of chess, or those of draughts, as a file.
async fn export(
    State(server): Shared,
    search: Search,
    Parameters(Part { family }): Parameters<Part>,
) -> Result<Response, Failure> {
    let text = aside(move || {
        let (library, query, mut text) =
            (server.app.data.library()?, query(search)?, String::new());
        if library.find(&query, 0..0)?.count > DOWNLOAD_GAMES as u64 {
            return Err(Failure::bad_request(
                "So many games are exported with “dufresne library export”.",
            ));
        }
        let exported = games::export_games(&library, &query, None, |own, game| {
            text.extend((own == family).then_some(game));
            Ok(())
        })?;
        if exported.lost.is_empty() {
            Ok(text)
        } else {
            Err(dufresne_library::Error::Damaged.into())
        }
    })
    .await?;
    let name = format!("attachment; filename=library.{}", extension(family));
    Ok(([(header::CONTENT_DISPOSITION, name)], Body::from(text)).into_response())
}

#[derive(Serialize, ts_rs::TS)]
pub(super) struct Explored {
    opening: Option<&'static str>,
    #[serde(flatten)]
    tally: Tally,
    moves: Vec<Continuation>,
    games: Vec<Listed>,
}

#[derive(Serialize, ts_rs::TS)]
struct Continuation {
    played: MoveView,
    #[serde(flatten)]
    tally: Tally,
    opening: Option<&'static str>,
}

async fn explore(State(server): Shared, Json(line): Json<Line>) -> Reply<Explored> {
    in_background(move || {
        let record = line.record()?;
        let position = record.position();
        let found = server.app.data.library()?.explore(position, EXPLORED_GAMES)?;
        let moves = found.moves.iter().map(|it| Continuation {
            played: MoveView::new(position, it.played, line.asked.notation()),
            tally: it.tally,
            opening: opening_name(&[position.after(it.played)]),
        });
        let (opening, moves) = (opening_name(record.positions()), moves.collect());
        Ok(Explored { opening, tally: found.tally, moves, games: listed(found.games) })
    })
    .await
}

/// Adds the games of a book.
async fn keep_book(State(server): Shared, Path(id): Path<String>) -> Reply<Added> {
    in_background(move || Ok(games::add_book(&server.app, &id)?)).await
}

async fn imports(State(server): Shared) -> Json<Vec<Import>> {
    Json(server.app.imports.list())
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

async fn import(
    State(server): Shared,
    Parameters(Named { name }): Parameters<Named>,
    body: Body,
) -> Reply<Vec<Import>> {
    let file = upload::receive(body).await?.reopen().context("cannot read the file")?;
    server.app.imports.start(name, file, || {});
    Ok(imports(State(server)).await)
}
