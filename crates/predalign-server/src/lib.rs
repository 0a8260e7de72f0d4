//! `predalign serve`: the JSON API and the web app, on this machine only. It keeps and logs no text.
//!
//! This crate serves the `predalign` command. Its interface is the command's to change; the stable one is HTTP, which
//! `docs/serve.md` describes.

mod app;
mod connections;
mod fault;
mod guard;
mod job;
mod progress;
mod query;
mod queue;
mod routes;
mod upload;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use predalign::Aligner;
use predalign_read::Reading;

use crate::queue::Queue;
use crate::routes::Shared;
use crate::upload::Uploads;

/// As on a main thread, so that JSON and HTML may nest as deeply as they may in the commands.
const STACK_BYTES: usize = 8 << 20;

/// How much the server lets its clients take.
#[derive(Clone, Copy)]
pub struct Capacity {
    /// The most requests that may run or wait at once.
    pub queue: usize,
    /// The most connections that may be open beside those of a full queue.
    pub spare_connections: usize,
    /// How long a client may keep the server waiting.
    pub timeout: Duration,
}

pub struct Server {
    listener: TcpListener,
    capacity: Capacity,
    shared: Shared,
}

impl Server {
    /// Takes a port of 127.0.0.1; 0 takes a free one.
    pub fn bind(port: u16, aligner: Aligner, reading: Reading, capacity: Capacity) -> std::io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let uploads = Uploads::new(reading.limits, capacity.timeout, capacity.queue);
        Ok(Self { listener, capacity, shared: Shared { aligner, reading, uploads, queue: Queue::new(capacity.queue) } })
    }

    pub fn address(&self) -> std::io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Answers requests until the process ends. This thread only moves bytes, and others do the work.
    pub fn run(self) -> std::io::Result<()> {
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
        let Capacity { queue, spare_connections, timeout } = self.capacity;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            connections::serve(listener, routes::router(self.shared), queue + spare_connections, timeout).await;
            Ok(())
        })
    }
}
