//! An answer that comes as JSON Lines: the share of the work that is done, again and again, and then the result.

use std::convert::Infallible;
use std::task::Poll;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::sync::mpsc::Receiver;

use crate::fault::Fault;

/// The response owns the work, so the work is dropped when the client leaves.
pub fn stream(
    work: impl Future<Output = Result<Value, Fault>> + Send + 'static,
    mut shares: Receiver<f64>,
) -> Response {
    let line = |record: Value| Poll::Ready(Some(Ok::<_, Infallible>(format!("{record}\n"))));
    let (mut work, mut told) = (Some(Box::pin(work)), None);
    let lines = futures_util::stream::poll_fn(move |context| {
        let Some(running) = &mut work else { return Poll::Ready(None) };
        if let Poll::Ready(result) = running.as_mut().poll(context) {
            work = None;
            return line(result.unwrap_or_else(|fault| fault.record()));
        }
        // Threads report out of order, and far more often than a bar can show.
        while let Poll::Ready(Some(share)) = shares.poll_recv(context) {
            let percent = (share * 100.0) as u8;
            if told < Some(percent) {
                told = Some(percent);
                return line(json!({"progress": f64::from(percent) / 100.0}));
            }
        }
        Poll::Pending
    });
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}
