//! An error, as its status and `{"error": "…"}`.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use predalign_read::Limits;
use serde_json::{Value, json};

pub const JSON: &str = "application/json";

#[derive(Debug)]
pub struct Fault {
    status: StatusCode,
    cause: String,
}

impl Fault {
    pub fn new(status: StatusCode, cause: impl ToString) -> Self {
        Self { status, cause: cause.to_string() }
    }

    pub fn bad_request(cause: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    /// What a reader found wrong with a body: that it holds too much, or anything else.
    pub fn unreadable(cause: String, limits: &Limits) -> Self {
        let faults = [limits.document_fault(), limits.record_fault(), limits.file_fault()];
        let is_too_large = faults.iter().any(|fault| cause.contains(fault));
        Self::new(if is_too_large { StatusCode::PAYLOAD_TOO_LARGE } else { StatusCode::BAD_REQUEST }, cause)
    }

    pub fn queue_is_full() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the queue is full; try again shortly, or raise --queue")
    }

    pub fn internal(cause: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }

    /// With another cause, if it has this status.
    pub fn reworded(self, status: StatusCode, cause: String) -> Self {
        if self.status == status { Self::new(status, cause) } else { self }
    }

    pub fn record(&self) -> Value {
        json!({"error": self.cause})
    }
}

impl From<predalign::Error> for Fault {
    fn from(error: predalign::Error) -> Self {
        match error {
            predalign::Error::Option(_) | predalign::Error::Input(_) => Self::bad_request(error),
            _ => Self::internal(error),
        }
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let mut response =
            (self.status, [(header::CONTENT_TYPE, JSON)], format!("{}\n", self.record())).into_response();
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
