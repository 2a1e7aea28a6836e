//! What the pages remember: settings, places in books, progress. See `web/store.js`.

use axum::Json;
use axum::extract::Path;
use axum::routing::{get, put};
use serde_json::{Map, Value};

use super::Routes;
use super::reply::{Reply, in_background};
use crate::data;

pub(super) fn routes() -> Routes {
    Routes::new().route("/api/memory", get(recall)).route("/api/memory/{name}", put(remember))
}

async fn recall() -> Reply<Map<String, Value>> {
    in_background(|| {
        let all = data::library()?.memories()?.into_iter();
        Ok(all.filter_map(|(name, text)| Some((name, text.parse().ok()?))).collect())
    })
    .await
}

async fn remember(Path(name): Path<String>, Json(value): Json<Value>) -> Reply<Map<String, Value>> {
    in_background(move || {
        data::library()?.remember(&name, &value.to_string())?;
        Ok(Map::new())
    })
    .await
}
