//! Takes connections, up to a cap, and closes each one whose client falls silent.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutWriter;

/// A client past the cap waits in the system's backlog, where it takes none of our file handles.
pub async fn serve(mut listener: TcpListener, router: Router, most: usize, timeout: Duration) {
    let room = Arc::new(Semaphore::new(most));
    while let Ok(permit) = room.clone().acquire_owned().await {
        // Unlike tokio's own, axum's `accept` waits and tries again after an error.
        let (socket, _) = Listener::accept(&mut listener).await;
        let router = router.clone();
        tokio::spawn(async move {
            converse(socket, router, timeout).await;
            drop(permit);
        });
    }
}

async fn converse(socket: TcpStream, router: Router, timeout: Duration) {
    // Otherwise a line of progress would wait until the one before it is acknowledged.
    _ = socket.set_nodelay(true);
    let mut socket = TimeoutWriter::new(socket);
    socket.set_timeout(Some(timeout));
    let mut http = http1::Builder::new();
    // This clock starts as soon as a connection has no request, so it closes an idle one too.
    http.timer(TokioTimer::new()).header_read_timeout(timeout);
    // Only the client could be told of an error, and it has gone.
    _ = http.serve_connection(TokioIo::new(Box::pin(socket)), TowerToHyperService::new(router)).await;
}
