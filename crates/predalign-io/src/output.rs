//! Where results go: standard output, or a file that appears only when it is complete.

use std::io::{BufWriter, Write};
use std::path::Path;

use same_file::Handle;

use crate::error::{Error, Result};
use crate::replacement::{self, Replacement};

enum Target {
    Stream(Box<dyn Write + Send>),
    File(Replacement),
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::File(replacement) => replacement.file().write(bytes),
        }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        match self {
            Self::Stream(stream) => stream.flush(),
            Self::File(_) => Ok(()),
        }
    }
}

/// A stream that the caller has opened, where a path such as `/dev/stdout` or `/dev/fd/3` leads to a file. That file may
/// be a log, so it is added to and never replaced.
fn open_stream(path: &Path) -> std::io::Result<Option<Box<dyn Write + Send>>> {
    let file = Handle::from_path(path).ok();
    let is_same = |stream: std::io::Result<Handle>| file.is_some() && stream.ok() == file;
    Ok(if is_same(Handle::stdout()) {
        Some(Box::new(std::io::stdout()))
    } else if is_same(Handle::stderr()) {
        Some(Box::new(std::io::stderr()))
    } else if path.starts_with("/dev/fd") || path.starts_with("/proc") {
        Some(Box::new(std::fs::File::options().append(true).open(path)?))
    } else {
        None
    })
}

pub struct Output {
    name: String,
    writer: BufWriter<Target>,
}

impl Output {
    /// The start of the name of a file that is still being written. Readers of Parquet folders skip such names.
    pub const PARTIAL: &str = replacement::PREFIX;

    /// No path, or `-`, is standard output.
    pub fn create(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self {
                name: "standard output".into(),
                writer: BufWriter::with_capacity(1 << 16, Target::Stream(Box::new(std::io::stdout()))),
            });
        };
        let failed = |error: std::io::Error| Error::io(path, &error);
        let target = match path.metadata().ok() {
            Some(found) if found.is_dir() => return Err(Error::file(path, "is a folder, not a file")),
            // A device or a named pipe cannot be replaced.
            Some(found) if !found.is_file() => Target::Stream(Box::new(std::fs::File::create(path).map_err(failed)?)),
            _ => match open_stream(path).map_err(failed)? {
                Some(stream) => Target::Stream(stream),
                None => Target::File(Replacement::of(path)?),
            },
        };
        Ok(Self { name: path.display().to_string(), writer: BufWriter::with_capacity(1 << 16, target) })
    }

    pub fn put(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.writer.write_all(bytes.as_ref()).map_err(|error| Error::io(&self.name, &error))
    }

    /// One line of JSON Lines.
    pub fn json(&mut self, record: &impl serde::Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.writer, record).map_err(|error| Error::io(&self.name, &error.into()))?;
        self.put("\n")
    }

    /// Lets a reader at the other end of a pipe see what there is so far.
    pub fn flush(&mut self) -> Result<()> {
        self.writer.flush().map_err(|error| Error::io(&self.name, &error))
    }

    /// Without this call, no file appears and an existing one stays as it was.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        match self.writer.into_parts().0 {
            Target::File(file) => file.finish().map_err(|error| Error::io(&self.name, &error)),
            Target::Stream(_) => Ok(()),
        }
    }
}
