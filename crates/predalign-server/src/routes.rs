//! The routes, and the way of a request through the queue.

use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::post;
use base64::prelude::{BASE64_STANDARD, Engine};
use predalign::Aligner;
use predalign_read::{self as read, Reading};
use serde_json::json;

use crate::fault::{Fault, JSON};
use crate::job::Job;
use crate::query::{self, Asked, Command, Format, Named};
use crate::queue::Queue;
use crate::upload::Uploads;
use crate::{app, guard, progress};

const WORD: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

pub struct Shared {
    pub aligner: Aligner,
    pub reading: Reading,
    pub uploads: Uploads,
    pub queue: Queue,
}

pub fn router(shared: Shared) -> Router {
    let comparing = |command| post(move |State(shared), request: Request| compare(command, shared, request));
    Router::new()
        .route("/v1/diff", comparing(Command::Diff))
        .route("/v1/check", comparing(Command::Check))
        .route("/v1/align", comparing(Command::Align))
        .route("/v1/fragments", comparing(Command::Fragments))
        .route("/v1/read", post(read_file))
        .merge(app::router())
        .fallback(async |uri: Uri| {
            let routes = "/v1/diff, /v1/check, /v1/align, /v1/fragments and /v1/read";
            Fault::new(StatusCode::NOT_FOUND, format!("there is no {}; the routes are {routes}", uri.path()))
        })
        .method_not_allowed_fallback(async |method: Method, uri: Uri| {
            let wanted = if uri.path().starts_with("/v1/") { Method::POST } else { Method::GET };
            Fault::new(StatusCode::METHOD_NOT_ALLOWED, format!("{} takes {wanted}, not {method}", uri.path()))
        })
        .layer(axum::middleware::from_fn(guard::guard))
        .with_state(Arc::new(shared))
}

async fn compare(command: Command, shared: Arc<Shared>, request: Request) -> Result<Response, Fault> {
    let (head, body) = request.into_parts();
    let (upload, limits) = (shared.uploads.start(body), shared.reading.limits);
    let asked: Asked = query::parse(&head.uri)?;
    let (format, options) = (asked.format, asked.options(command, shared.aligner.options().clone())?);
    let (gate, body) = (asked.gate(command)?, upload.read().await?);
    let place = shared.queue.enter()?;
    let (size, engine) = (body.len(), shared.clone());
    let read = move || {
        let job = Job::read(command, &body, &limits)?;
        let warnings = if format == Format::Progress { job.warnings() } else { Vec::new() };
        Ok((job, warnings, engine.aligner.with_options(options)?))
    };
    let (job, warnings, aligner) = shared.queue.bodies.run(size, read).await?;

    let ((tell, shares), stop) = (tokio::sync::mpsc::channel(16), place.stop.clone());
    let watcher = move |share| {
        _ = tell.try_send(share);
        !stop.load(Ordering::Relaxed)
    };
    let (lanes, size) = (shared.queue.comparisons.clone(), job.size());
    let work = async move {
        let _place = place;
        let run = move || {
            // A first report of 0 tells the client that its wait is over.
            watcher(0.0);
            job.run(&aligner.watched(watcher), format, gate)
        };
        lanes.run(size, run).await
    };
    Ok(match format {
        Format::Json => ([(header::CONTENT_TYPE, JSON)], work.await?.json).into_response(),
        Format::Html => Html(work.await?.html).into_response(),
        Format::Docx => ([(header::CONTENT_TYPE, WORD)], work.await?.docx.unwrap_or_default()).into_response(),
        Format::Junit => ([(header::CONTENT_TYPE, "application/xml")], work.await?.junit).into_response(),
        Format::Progress => {
            let last = async move {
                let answer = work.await?;
                let docx = answer.docx.map(|bytes| BASE64_STANDARD.encode(bytes));
                Ok(json!({"json": answer.json, "html": answer.html, "docx": docx, "warnings": warnings}))
            };
            progress::stream(last, shares)
        }
    })
}

async fn read_file(State(shared): State<Arc<Shared>>, request: Request) -> Result<Response, Fault> {
    let (head, body) = request.into_parts();
    let (upload, limits) = (shared.uploads.start(body), shared.reading.limits);
    let name = query::parse::<Named>(&head.uri)?.name.unwrap_or_else(|| "the file".into());
    let bytes = upload.read_file(&name).await?;
    let (place, size) = (shared.queue.enter()?, bytes.len());
    // Warnings may quote the file, so they go to the client and not to the server's console.
    let (tell, warnings) = mpsc::channel();
    let warn = Arc::new(move |warning: &str| _ = tell.send(warning.to_owned()));
    let reading = Reading { warn, stop: place.stop.clone(), ..shared.reading.clone() };
    let read = move || {
        let document = read::document_from_bytes(&name, bytes, &reading)
            .map_err(|error| Fault::unreadable(error.to_string(), &limits))?;
        let mut record = read::record_of(&document);
        record["warnings"] = warnings.try_iter().collect();
        Ok(format!("{record}\n"))
    };
    Ok(([(header::CONTENT_TYPE, JSON)], shared.queue.files.run(size, read).await?).into_response())
}
