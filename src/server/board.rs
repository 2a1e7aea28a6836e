//! What a live board asks: the legal moves of a position, and why a move is not among them.

use axum::Json;
use axum::extract::Query;
use axum::routing::{get, post};
use dufresne_game::{Cell, Game, Kind};
use dufresne_press::{PositionView, RefusalView};
use serde::{Deserialize, Serialize};

use super::Routes;
use super::reply::Reply;
use super::request::Asked;

pub(super) fn routes() -> Routes {
    Routes::new().route("/api/position", get(position)).route("/api/attempt", post(attempt))
}

async fn position(Query(asked): Query<Asked>) -> Reply<PositionView> {
    Ok(Json(PositionView::new(&[asked.position()?], asked.notation())))
}

#[derive(Deserialize)]
struct Attempt {
    #[serde(flatten)]
    asked: Asked,
    path: Vec<Cell>,
    promotion: Option<Kind>,
}

#[derive(Serialize)]
struct Ruling {
    refusal: Option<RefusalView>,
}

async fn attempt(Json(Attempt { asked, path, promotion }): Json<Attempt>) -> Reply<Ruling> {
    let refusal = asked.position()?.attempt(&path, promotion).err();
    Ok(Json(Ruling { refusal: refusal.map(|it| RefusalView::new(&it, asked.notation())) }))
}
