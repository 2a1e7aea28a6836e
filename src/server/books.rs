//! The shelf, a book's contents and its sections. `web/books.js` mirrors these answers.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::StatusCode;
use axum::routing::get;
use dufresne_book::{Finding, Options, Position, Section};
use dufresne_game::Game;
use dufresne_press::{Heading, SectionView};
use serde::{Deserialize, Serialize};

use super::reply::{Failure, Reply, in_background};
use super::request::Notations;
use super::shelf::Volume;
use super::{App, Routes};

const UPLOAD_MEGABYTES: usize = 64;
/// More than anyone reads in a dialog.
const FINDINGS_LISTED: usize = 200;

pub(super) fn routes() -> Routes {
    Routes::new()
        .route("/api/books", get(shelf).post(open))
        .layer(DefaultBodyLimit::max(UPLOAD_MEGABYTES << 20))
        .route("/api/books/{id}", get(contents))
        .route("/api/books/{id}/sections/{number}", get(section))
}

pub(super) fn volume(app: &App, id: &str) -> Result<Arc<Volume>, Failure> {
    app.shelf.find(id).ok_or_else(|| Failure::not_found("This book is not on the shelf."))
}

#[derive(Serialize)]
struct Spines {
    books: Vec<Spine>,
}

#[derive(Serialize)]
struct Spine {
    id: String,
    title: String,
    author: Option<String>,
    summary: Option<String>,
    bundled: bool,
    games: Vec<&'static str>,
    sections: usize,
    exercises: usize,
    errors: usize,
    cover: Option<String>,
}

async fn shelf(State(app): State<Arc<App>>) -> Json<Spines> {
    Json(Spines { books: app.shelf.all().iter().map(|volume| Spine::new(volume)).collect() })
}

impl Spine {
    fn new(Volume { id, book, findings, is_bundled }: &Volume) -> Self {
        let mut games = Vec::new();
        for game in book.sections.iter().map(|section| section.variant().title()) {
            if !games.contains(&game) {
                games.push(game);
            }
        }
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        Self {
            id: id.clone(),
            title: book.title.clone(),
            author: given(&book.author),
            summary: given(&book.summary),
            bundled: *is_bundled,
            games,
            sections: book.sections.len(),
            exercises: book.sections.iter().filter_map(Section::exercise).count(),
            errors: findings.iter().filter(|finding| finding.is_error()).count(),
            cover: cover(&book.sections).map(|it| dufresne_press::thumbnail(&it.diagram())),
        }
    }
}

/// The book's first set-up position, or else one from the middle of its first game.
fn cover(sections: &[Section]) -> Option<Position> {
    let first = sections.iter().find(|it| is_set_up(it) || !it.line.steps.is_empty())?;
    let steps = &first.line.steps;
    let played = if is_set_up(first) { 0 } else { steps.len().div_ceil(2) };
    Some(steps[..played].iter().fold(first.start, |position, step| step.action.apply(&position)))
}

fn is_set_up(section: &Section) -> bool {
    section.start != Position::start(section.variant())
}

#[derive(Deserialize)]
struct Upload {
    name: Option<String>,
}

#[derive(Serialize)]
struct Opened {
    id: String,
}

async fn open(
    State(app): State<Arc<App>>,
    Query(Upload { name }): Query<Upload>,
    body: Result<Bytes, BytesRejection>,
) -> Reply<Opened> {
    let bytes = body.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => Failure::new(
            status,
            format!("A page can send {UPLOAD_MEGABYTES} MB at most. Open a larger file with “dufresne FILE”."),
        ),
        status => Failure::new(status, rejection.body_text()),
    })?;
    in_background(move || {
        let reading = dufresne_book::read(&bytes, &dufresne_proof::proofread::repairing(Options::default()));
        if reading.book.sections.is_empty() {
            let failure =
                Failure::new(StatusCode::UNPROCESSABLE_ENTITY, "Nothing in it could be read.");
            return Err(failure.with_findings(worst_first(&reading.findings)));
        }
        Ok(Opened { id: app.shelf.add(name.as_deref(), reading.book, reading.findings) })
    })
    .await
}

fn worst_first(findings: &[Finding]) -> Vec<Finding> {
    let mut sorted: Vec<&Finding> = findings.iter().collect();
    sorted.sort_by_key(|finding| finding.severity as u8);
    sorted.into_iter().take(FINDINGS_LISTED).cloned().collect()
}

#[derive(Serialize)]
struct Contents {
    id: String,
    title: String,
    sections: Vec<Entry>,
    findings: Vec<Finding>,
    finding_count: usize,
}

#[derive(Serialize)]
struct Entry {
    id: String,
    #[serde(flatten)]
    heading: Heading,
    level: u8,
    exercise: bool,
}

async fn contents(State(app): State<Arc<App>>, Path(id): Path<String>) -> Reply<Contents> {
    let volume = volume(&app, &id)?;
    in_background(move || {
        let Volume { book, findings, .. } = &*volume;
        let entries = book.sections.iter().enumerate().map(|(index, section)| Entry {
            id: section.id.clone(),
            heading: Heading::new(book, index),
            level: section.level as u8,
            exercise: section.exercise().is_some(),
        });
        Ok(Contents {
            id,
            title: book.title.clone(),
            sections: entries.collect(),
            findings: worst_first(findings),
            finding_count: findings.len(),
        })
    })
    .await
}

#[derive(Deserialize)]
struct Spelling {
    #[serde(default)]
    notation: Notations,
}

#[derive(Serialize)]
struct OpenSection {
    #[serde(flatten)]
    view: SectionView,
    findings: Vec<Finding>,
}

async fn section(
    State(app): State<Arc<App>>,
    Path((id, number)): Path<(String, usize)>,
    Query(Spelling { notation }): Query<Spelling>,
) -> Reply<OpenSection> {
    let volume = volume(&app, &id)?;
    in_background(move || {
        let Volume { book, findings, .. } = &*volume;
        let index = number.wrapping_sub(1);
        let section = book.sections.get(index);
        let section = section.ok_or_else(|| Failure::not_found("The book has no such section."))?;
        let own = findings.iter().filter(|finding| finding.section == Some(number as u64));
        Ok(OpenSection {
            view: SectionView::new(book, index, notation.of(section.variant())),
            findings: own.take(FINDINGS_LISTED).cloned().collect(),
        })
    })
    .await
}
