//! The messages of the pages. See `web/words.js`.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::Query;
use axum::routing::get;
use dufresne_game::Messages;
use serde::{Deserialize, Serialize};

use super::Routes;
use crate::language;

pub(super) fn routes() -> Routes {
    Routes::new().route("/api/languages", get(languages))
}

#[derive(Deserialize)]
struct Wish {
    /// Codes with commas between them, the best first.
    #[serde(default)]
    wanted: String,
}

#[derive(Serialize)]
struct Chosen {
    code: &'static str,
    messages: &'static Messages,
    /// Every language's name, by its code.
    names: BTreeMap<&'static str, &'static str>,
}

async fn languages(Query(Wish { wanted }): Query<Wish>) -> Json<Chosen> {
    let (code, chosen) = language::choose(wanted.split(','));
    let names = language::all().iter().map(|(code, it)| (&**code, &*it.name)).collect();
    Json(Chosen { code, messages: &chosen.messages, names })
}
