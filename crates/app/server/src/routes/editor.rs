//! Writing a book. A change names only what the author has touched, and where.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::routing::{get, post};
use dufresne_actions::edit::{self, Beginning, Change};
use dufresne_actions::{Error, own_book_id, own_book_number, sentence};
use dufresne_game::{Game, GameResult, Variant};
use dufresne_library::{
    Anchor, Cursor, Edit, MadeDiagram, OwnBook, Revision, StepNotes, made_diagrams, step_notes,
};
use dufresne_position::Position;
use dufresne_press::{SceneView, SectionView};
use serde::{Deserialize, Serialize};

use super::contents::Entry;
use crate::Server;
use crate::reply::{Failure, Reply, in_background};
use crate::request::{Notations, RequestId, Speech};
use crate::state::{Routes, Shared};

pub(super) fn routes() -> Routes {
    Routes::new()
        .route("/api/drafts", post(create))
        .route("/api/drafts/{id}", get(open).post(change))
        .route("/api/set-up", post(judge_set_up))
}

#[derive(Serialize)]
struct Created {
    id: String,
    section: usize,
}

async fn create(State(server): Shared, Json(beginning): Json<Beginning>) -> Reply<Created> {
    in_background(move || {
        let (number, section) = edit::create(&server.app, beginning)?;
        Ok(Created { id: own_book_id(number), section })
    })
    .await
}

/// A book, open at one section. It is all that the editor shows.
#[derive(Serialize, ts_rs::TS)]
pub(super) struct Draft {
    title: String,
    author: String,
    summary: String,
    revision: Revision,
    outline: Vec<Entry>,
    /// One for each section, which keeps it while it is changed or moved.
    keys: Vec<u64>,
    cursor: Cursor,
    view: SectionView,
    /// The section's own title, which may be empty.
    heading: String,
    tags: Vec<(String, String)>,
    result: GameResult,
    /// One for each step that is in the section's tree.
    annotations: Vec<StepNotes>,
    diagrams: Vec<MadeDiagram>,
}

/// Where to open a book: at an anchor, if that is still there, or else by numbers.
#[derive(Deserialize)]
struct Place {
    section: usize,
    step: usize,
    section_key: Option<u64>,
    step_key: Option<String>,
}

impl Draft {
    fn new(OwnBook { book, revision, keys }: &OwnBook, at: &Place, notation: &Notations) -> Self {
        let anchored = keys.iter().position(|&key| Some(key) == at.section_key);
        let index = anchored.unwrap_or(at.section.clamp(1, book.sections.len()) - 1);
        let (section, annotations) = (&book.sections[index], step_notes(&book.sections[index]));
        let step = match &at.step_key {
            Some(key) => annotations.iter().position(|it| it.key == *key).unwrap_or(0),
            None => at.step.min(annotations.len() - 1),
        };
        let tags = section.tags.iter().filter(|tag| !Edit::is_derived_tag(tag.0));
        Self {
            title: book.title.clone(),
            author: book.author.clone(),
            summary: book.summary.clone(),
            revision: *revision,
            outline: (0..book.sections.len()).map(|index| Entry::new(book, index)).collect(),
            keys: keys.clone(),
            cursor: Cursor { section: index + 1, step },
            view: SectionView::new(book, index, notation.of(section.variant())),
            heading: section.title.clone(),
            tags: tags.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            result: section.result,
            annotations,
            diagrams: made_diagrams(section),
        }
    }

    fn of(server: &Server, id: &str, at: &Place, notation: &Notations) -> Result<Self, Failure> {
        let open = edit::open(&server.app, own_book_number(id).ok_or(Error::NoSuchBook)?)?;
        Ok(Self::new(open.own().ok_or(Error::NoSuchBook)?, at, notation))
    }
}

async fn open(
    State(server): Shared,
    Path(id): Path<String>,
    Query(at): Query<Place>,
    Query(speech): Query<Speech>,
) -> Reply<Draft> {
    in_background(move || Draft::of(&server, &id, &at, &speech.notation)).await
}

#[derive(Deserialize)]
struct Changing {
    at: Anchor,
    #[serde(flatten)]
    change: Change,
    #[serde(default)]
    notation: Notations,
}

async fn change(
    State(server): Shared,
    Path(id): Path<String>,
    request: RequestId,
    Json(Changing { at, change, notation }): Json<Changing>,
) -> Reply<Draft> {
    in_background(move || {
        let number = own_book_number(&id).ok_or(Error::NoSuchBook)?;
        let place = match edit::change(&server.app, number, change, &at, request.get())? {
            Some(Cursor { section, step }) => {
                Place { section, step, section_key: None, step_key: None }
            }
            None => Place {
                section: 1,
                step: 0,
                section_key: Some(at.section),
                step_key: Some(at.step),
            },
        };
        Draft::of(&server, &id, &place, &notation)
    })
    .await
}

#[derive(Deserialize)]
struct Arranged {
    game: Variant,
    fen: Option<String>,
}

#[derive(Serialize, ts_rs::TS)]
pub(super) struct Judged {
    /// Missing if nobody could play from it.
    scene: Option<SceneView>,
    error: Option<String>,
    warnings: Vec<String>,
}

/// Says what is impossible about a position that is being set up.
async fn judge_set_up(Json(Arranged { game, fen }): Json<Arranged>) -> Json<Judged> {
    Json(match Position::from_fen(game, &fen.unwrap_or_else(|| Position::start(game).fen())) {
        Ok(setup) => Judged {
            scene: Some(SceneView::new(&setup.position)),
            error: None,
            warnings: setup.oddities.iter().map(sentence).collect(),
        },
        Err(cause) => Judged { scene: None, error: Some(sentence(cause)), warnings: Vec::new() },
    })
}
