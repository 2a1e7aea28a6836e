//! The pages of a PDF or a scan as they are printed, and corrections to what was read on them.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use dufresne_actions::{Mend, PrintedPage};

use crate::reply::{Failure, Reply, aside, in_background};
use crate::request::RequestId;
use crate::state::{Routes, Shared};

pub(super) fn routes() -> Routes {
    Routes::new()
        .route("/api/books/{id}/pages/{number}", get(page))
        .route("/api/books/{id}/pages/{number}/picture", get(picture))
        .route("/api/books/{id}/corrections", post(mend))
}

fn missing() -> Failure {
    Failure::not_found("The book has no such page.")
}

async fn page(
    State(server): Shared,
    Path((id, number)): Path<(String, u32)>,
) -> Reply<PrintedPage> {
    in_background(move || server.app.whole_book(&id)?.page(number).ok_or_else(missing)).await
}

async fn picture(
    State(server): Shared,
    Path((id, number)): Path<(String, u32)>,
) -> Result<impl IntoResponse, Failure> {
    let drawn = move || {
        server
            .app
            .whole_book(&id)?
            .pages
            .as_ref()
            .and_then(|it| (it.drawer)(number))
            .ok_or_else(missing)
    };
    let file = aside(drawn).await?;
    Ok(([(CONTENT_TYPE, file.media_type())], file.bytes().to_vec()))
}

async fn mend(
    State(server): Shared,
    Path(id): Path<String>,
    request: RequestId,
    Json(mend): Json<Mend>,
) -> Reply<()> {
    in_background(move || Ok(server.app.shelf.mend(&id, mend, request.get())?)).await
}
