//! `predalign serve`: the JSON API and the web app, on this machine only. It keeps and logs no text.
//!
//! This crate serves the `predalign` command. Its interface is the command's to change; the stable one is HTTP, which
//! `docs/serve.md` describes.

mod app;
mod fault;
mod guard;
mod job;
mod progress;
mod query;
mod queue;
mod routes;
mod upload;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use predalign::Aligner;
use predalign_read::Reading;

use crate::queue::Queue;
use crate::routes::Shared;

/// As on a main thread, so that JSON and HTML may nest as deeply as they may in the commands.
const STACK_BYTES: usize = 8 << 20;

pub struct Server {
    listener: TcpListener,
    shared: Shared,
}

impl Server {
    /// Takes a port of 127.0.0.1; 0 takes a free one. `queue` is the most requests that may run or wait at once.
    pub fn bind(port: u16, aligner: Aligner, reading: Reading, queue: usize) -> std::io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, shared: Shared { aligner, reading, queue: Queue::new(queue) } })
    }

    pub fn address(&self) -> std::io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Answers requests until the process ends. This thread only moves bytes, and others do the work.
    pub fn run(self) -> std::io::Result<()> {
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes::router(self.shared)).await
        })
    }
}
