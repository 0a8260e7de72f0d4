//! A request's body, within the limits on its size and its time.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;
use predalign_read::Limits;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout, timeout_at};

use crate::fault::Fault;

/// A body may take the timeout, and a second more for each so many bytes that arrive. So a trickle ends too.
const LEAST_BYTES_A_SECOND: f64 = 20_000.0;

/// What all the bodies that are arriving share.
#[derive(Clone)]
pub struct Uploads {
    limits: Limits,
    timeout: Duration,
    /// A permit for each byte. These bodies have no place in the queue yet, so this is what bounds their memory.
    room: Arc<Semaphore>,
}

impl Uploads {
    /// There is room for one body of the largest size more than the queue has places.
    pub fn new(limits: Limits, timeout: Duration, places: usize) -> Self {
        let bytes = limits.record_bytes.saturating_mul(places + 1).min(Semaphore::MAX_PERMITS);
        Self { limits, timeout, room: Arc::new(Semaphore::new(bytes)) }
    }

    pub fn start(&self, body: Body) -> Upload {
        Upload { rest: Some(body.into_data_stream()), shared: self.clone() }
    }

    fn check_size(&self, bytes: u64) -> Result<(), Fault> {
        if bytes <= self.limits.record_bytes as u64 {
            return Ok(());
        }
        Err(Fault::new(StatusCode::PAYLOAD_TOO_LARGE, format!("the body is too large: {}", self.limits.record_fault())))
    }

    fn room_for(&self, bytes: usize) -> Result<OwnedSemaphorePermit, Fault> {
        self.room.clone().try_acquire_many_owned(bytes as u32).map_err(|_| Fault::queue_is_full())
    }
}

pub struct Upload {
    /// None once there is nothing more to wait for.
    rest: Option<BodyDataStream>,
    shared: Uploads,
}

impl Upload {
    /// A body that is a file, whose owner is told of the limit in words that need no knowledge of HTTP.
    pub async fn read_file(self, name: &str) -> Result<Vec<u8>, Fault> {
        let most = self.shared.limits.record_bytes as f64 / 1e6;
        let cause = format!(
            "{name}: is larger than the limit of {most} MB; start predalign serve with a higher --max-record-mb to read it"
        );
        self.read().await.map_err(|fault| fault.reworded(StatusCode::PAYLOAD_TOO_LARGE, cause))
    }

    pub async fn read(mut self) -> Result<Vec<u8>, Fault> {
        let (started, mut bytes, mut room) = (Instant::now(), Vec::new(), self.shared.room_for(0)?);
        while let Some(rest) = &mut self.rest {
            self.shared.check_size(bytes.len() as u64 + HttpBody::size_hint(rest).lower())?;
            let earned = started + Duration::from_secs_f64(bytes.len() as f64 / LEAST_BYTES_A_SECOND);
            match timeout_at(earned.min(Instant::now()) + self.shared.timeout, rest.next()).await {
                Ok(Some(Ok(chunk))) => {
                    self.shared.check_size((bytes.len() + chunk.len()) as u64)?;
                    room.merge(self.shared.room_for(chunk.len())?);
                    bytes.extend_from_slice(&chunk);
                }
                Ok(Some(Err(error))) => return Err(Fault::bad_request(format!("the body cannot be read: {error}"))),
                Ok(None) => self.rest = None,
                Err(_) => {
                    self.rest = None;
                    let cause = "the body came too slowly; send it again, or raise --timeout";
                    return Err(Fault::new(StatusCode::REQUEST_TIMEOUT, cause));
                }
            }
        }
        Ok(bytes)
    }
}

/// Many clients send a whole body before they read. If the connection closed under them, they would report a broken
/// pipe and never see why they were refused, so what is left of the body is taken in and thrown away.
impl Drop for Upload {
    fn drop(&mut self) {
        if let Some(mut rest) = self.rest.take() {
            tokio::spawn(timeout(self.shared.timeout, async move { while let Some(Ok(_)) = rest.next().await {} }));
        }
    }
}
