//! A request's body, up to the limit.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;
use predalign_read::Limits;

use crate::fault::Fault;

/// How long the rest of a refused body is let in.
const GRACE: Duration = Duration::from_secs(10);

pub struct Upload(BodyDataStream);

impl Upload {
    pub fn new(body: Body) -> Self {
        Self(body.into_data_stream())
    }

    pub async fn read(mut self, limits: &Limits) -> Result<Vec<u8>, Fault> {
        let too_large =
            || Fault::new(StatusCode::PAYLOAD_TOO_LARGE, format!("the body is too large: {}", limits.record_fault()));
        if HttpBody::size_hint(&self.0).lower() > limits.record_bytes as u64 {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        while let Some(chunk) = self.0.next().await {
            let chunk = chunk.map_err(|error| Fault::bad_request(format!("the body cannot be read: {error}")))?;
            if bytes.len() + chunk.len() > limits.record_bytes {
                return Err(too_large());
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }
}

/// Many clients send a whole body before they read. If the connection closed under them, they would report a broken
/// pipe and never see why they were refused, so what is left of the body is taken in and thrown away.
impl Drop for Upload {
    fn drop(&mut self) {
        let mut rest = std::mem::replace(&mut self.0, Body::empty().into_data_stream());
        tokio::spawn(tokio::time::timeout(GRACE, async move { while let Some(Ok(_)) = rest.next().await {} }));
    }
}
