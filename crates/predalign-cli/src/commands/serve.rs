use std::io::ErrorKind;
use std::time::Duration;

use clap::Args;
use predalign::{Aligner, Effort};
use predalign_io::Output;
use predalign_io::{Error, Result};
use predalign_server::{Capacity, Server};

use crate::flags::{RunFlags, SourceFlags, efforts};

/// Serves a web app for comparing texts, and a JSON API, to this machine only
#[derive(Args)]
#[command(after_help = "Example:
  predalign serve
  curl http://127.0.0.1:8417/v1/diff --data '{\"a\": \"Four people were hurt.\", \"b\": \"Nine were hurt.\"}'")]
pub struct Serve {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8417)]
    port: u16,
    /// The most requests that may run or wait at once. More are answered with status 503
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..))]
    queue: u16,
    /// The most connections that may be open beside those of a full queue. More wait until one closes
    // With the queue, the default fits the 256 file handles that macOS gives a process.
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..))]
    spare_connections: u16,
    /// How long a client may be silent while it sends a request, takes an answer, or keeps a connection open
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    timeout: u16,
    /// The effort of a request that names none [default: that of each command]
    #[arg(long, value_parser = efforts())]
    effort: Option<Effort>,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    run: RunFlags,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let failed = |error: std::io::Error| {
            let place = format!("port {}", self.port);
            match error.kind() {
                ErrorKind::AddrInUse => {
                    Error::file(place, "is in use; choose another with --port, or a free one with --port 0")
                }
                _ => Error::io(place, &error),
            }
        };
        // With no cache, no text outlives its request.
        let aligner = Aligner::new(self.run.builder().effort(self.effort).cache_words(0).build()?)?;
        let capacity = Capacity {
            queue: self.queue.into(),
            spare_connections: self.spare_connections.into(),
            timeout: Duration::from_secs(self.timeout.into()),
        };
        let server = Server::bind(self.port, aligner, self.source.reading(), capacity).map_err(failed)?;
        let mut output = Output::create(None)?;
        output.put(format!("predalign is serving at http://{}\n", server.address().map_err(failed)?))?;
        output.finish()?;
        server.run().map_err(failed)
    }
}
